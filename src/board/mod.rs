//! Queens on a board: positions, their symmetries, and whether they are solutions.
//!
//! ```
//! use queens::board::{Position, Symmetry};
//!
//! let position = Position::from_columns(4, &[2, 4, 1, 3]);
//! assert_eq!(position.fault(), None);
//! assert_eq!(Symmetry::ROTATE_90.position(&position), position);
//! ```

mod arrangement;
mod attacks;
mod cell;
mod checker;
pub(crate) mod columns;
mod contents;
mod fault;
mod orbit;
mod order;
mod position;
pub(crate) mod rules;
mod symmetry;
pub(crate) mod variant;

pub use arrangement::Arrangement;
pub(crate) use arrangement::spaced;
pub(crate) use attacks::{Attacks, Cells, MOST_MASKS, set_bits};
pub use cell::Cell;
pub(crate) use checker::{Checker, SortedRows};
use contents::Contents;
pub use fault::{EmptyRows, Fault, Line};
pub(crate) use orbit::{orbit, orbits};
pub use order::Order;
pub(crate) use order::RandomKeys;
pub use position::Position;
pub(crate) use rules::{Rules, SubtreeSize, for_rules};
pub use symmetry::Symmetry;
pub(crate) use symmetry::{Images, Permutation, is_least_image};
