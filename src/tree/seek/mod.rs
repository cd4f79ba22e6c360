//! Goes to one place in the list of leaves, by counting the subtrees before it.

pub(super) mod first;
pub(super) mod number;
pub(super) mod selection;
pub(super) mod solutions;
