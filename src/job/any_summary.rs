//! A summary whose type is hidden, for an [`AnyJob`](super::any_job::AnyJob).

use std::any::Any;

use super::record::{Record, encode};
use super::summary::Summary;
use crate::Result;

/// What the runner and the checkpoints do with a summary.
pub(super) trait AnySummary: Any + Send {
    /// Appends the stretch that comes next, which is a summary of the same job.
    fn append(&mut self, later: Box<dyn AnySummary>);
    /// The same for a stretch that was stored.
    fn append_record(&mut self, later: &Record) -> Result<()>;
    /// The bytes that a record of it holds.
    fn encoded(&self) -> Result<Vec<u8>>;
}

impl<S: Summary> AnySummary for S {
    fn append(&mut self, later: Box<dyn AnySummary>) {
        self.merge(later.into_typed());
    }

    fn append_record(&mut self, later: &Record) -> Result<()> {
        later.decode().map(|later| self.merge(later))
    }

    fn encoded(&self) -> Result<Vec<u8>> {
        encode(self)
    }
}

const ONE_TYPE: &str = "all summaries of a job have the job's type";

impl dyn AnySummary {
    pub(super) fn typed<S: Summary>(&self) -> &S {
        <dyn Any>::downcast_ref(self).expect(ONE_TYPE)
    }

    pub(super) fn into_typed<S: Summary>(self: Box<Self>) -> S {
        *Box::<dyn Any>::downcast(self).expect(ONE_TYPE)
    }
}

/// Makes the summary of no work, of one job's type.
pub(super) type NewSummary = fn() -> Box<dyn AnySummary>;

/// Merges the summaries of consecutive records.
pub(super) fn fold(records: &[&Record], new: NewSummary) -> Result<Box<dyn AnySummary>> {
    let mut whole = new();
    records.iter().try_for_each(|record| whole.append_record(record))?;
    Ok(whole)
}
