//! The work that a search has done, and how much it may do.
//!
//! Work is counted, never timed, so a search stops at the same node on every machine. Its unit is
//! one or two nanoseconds of one core.

use crate::Error;

pub(super) struct Effort {
    pub(super) nodes: u64,
    pub(super) work: u64,
    limit: u64,
}

/// Why a search has no result.
pub(super) enum Stop {
    /// It has done all the work that it may.
    TooLong,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of a search, or `None` if it took too long.
pub(super) fn in_time<T>(result: Result<T, Stop>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::TooLong) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Effort {
    pub(super) fn up_to(limit: u64) -> Self {
        Self { nodes: 0, work: 0, limit }
    }

    pub(super) fn unlimited() -> Self {
        Self::up_to(u64::MAX)
    }

    pub(super) fn add(&mut self, nodes: u64, work: u64) {
        self.nodes += nodes;
        self.work = self.work.saturating_add(work);
    }

    /// Raises the limit, if it is lower.
    pub(super) fn allow(&mut self, limit: u64) {
        self.limit = self.limit.max(limit);
    }

    pub(super) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.work)
    }

    pub(super) fn is_half_spent(&self) -> bool {
        self.work > self.limit / 2
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.left() == 0 { Err(Stop::TooLong) } else { Ok(()) }
    }
}
