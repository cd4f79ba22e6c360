//! Goes to one place in the list of leaves, or through a part of it, a small subtree at a time.

pub(super) mod first;
pub(super) mod listing;
pub(super) mod pieces;
