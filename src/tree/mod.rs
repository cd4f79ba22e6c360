//! The search tree: its leaves in order, and fast ways to count and pass over its subtrees.
//!
//! The [`Enumerator`] defines the list. Everything else here is a faster route to something
//! that it could tell, and is tested against it.

mod depth_first;
mod descent;
mod enumerator;
mod estimate;
mod given;
mod node;
mod path;
mod reach;
mod root;
mod seek;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use depth_first::Descent;
pub(crate) use descent::first_leaf::{LARGEST_FIRST_LEAF, first_leaf_length};
pub(crate) use descent::greedy::Greedy;
pub use enumerator::{Enumerator, Leaf};
pub(crate) use estimate::chain::Chain;
pub(crate) use estimate::probe::{LARGEST_PROBE, Probe, Prober};
pub(crate) use node::Node;
pub(crate) use path::{LARGEST as LARGEST_TREE, length_of};
pub use root::Tree;
pub(crate) use seek::first::{FirstSearch, LARGEST_FIRST};
pub use seek::first::{FirstSolution, first_solution};
pub use seek::number::locate;
pub use seek::selection::{LeafKind, LeafSelection};
pub(crate) use seek::selection::{Piece, Pieces};
pub use seek::solutions::Solutions;
pub(crate) use walk::cut::{Cut, LARGEST_WALK};
pub(crate) use walk::jobs::{HalfWalk, Walk};
pub(crate) use walk::leaves::Stretch;
pub use walk::leaves::{Leaves, Solution};
pub(crate) use walk::mirror::{Pairs, are_complements};
pub(crate) use walk::profile::{Profile, Profiles};
