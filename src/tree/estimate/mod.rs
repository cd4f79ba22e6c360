//! Random probes of a tree that is too large to walk, and a chain that goes on from their solutions.

pub(super) mod chain;
pub(super) mod descents;
pub(super) mod probe;
mod ranked;
