//! Boards in and out: text in any notation, NumPy's `.npy` and MATLAB's `.mat`.
//!
//! A [`Reader`] gives the boards of an input one by one, or checks them. A [`Board`] of any size
//! can be turned and written; a huge one passes through a little memory.
//!
//! ```
//! use queens::io::{Hints, Notation, Reader};
//!
//! let cx = queens::Context::default();
//! let mut reader = Reader::from_text("queens = [2, 4, 1, 3];", &Hints::default())?;
//! let board = reader.next_answer(&cx)?.unwrap().board().unwrap();
//! let mut fen = Vec::new();
//! board.write(&mut fen, Notation::Fen, &cx)?;
//! assert_eq!(fen, b"1Q2/3Q/Q3/2Q1 w - - 0 1\n");
//!
//! let verdict = Reader::from_text("1 3 2", &Hints::default())?.check_next(&cx)?.unwrap();
//! assert!(!verdict.holds());
//! # Ok::<(), queens::Error>(())
//! ```

mod array;
mod board;
mod check;
mod checked;
mod hints;
mod input;
pub(crate) mod leaves;
mod mat;
pub(crate) mod notation;
mod npy;
mod reader;
mod study;
mod survey;
mod text;

pub use board::Board;
pub use checked::Checked;
pub use hints::{Hints, Note};
pub use notation::Notation;
pub use reader::{Answer, Reader};
