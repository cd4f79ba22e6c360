//! The leftmost descent, which ends at the first leaf, on boards far wider than a mask.

pub(super) mod first_leaf;
pub(super) mod greedy;
