//! The stored summary of a stretch of units, and the choice of records that cover a job.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use ciborium::Value;
use serde::{Deserialize, Serialize};

use super::summary::Summary;
use crate::{Error, Result};

/// The units `from..to` of a job.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub from: u64,
    pub to: u64,
    /// The kernels that had a part in it.
    pub kernels: Vec<String>,
    pub bytes: u64,
    pub crc32: u32,
    /// In CBOR. Empty where only the file's index has been read.
    #[serde(skip)]
    pub summary: Arc<[u8]>,
    #[serde(skip)]
    pub file: Arc<PathBuf>,
}

impl Record {
    pub(super) fn units(&self) -> Range<u64> {
        self.from..self.to
    }

    pub(super) fn decode<S: Summary>(&self) -> Result<S> {
        ciborium::from_reader(&*self.summary).map_err(|cause| {
            Error::Fault(format!(
                "{self} hold another kind of summary ({cause}); \
                 a pass whose summary changes needs a new version in its id"
            ))
        })
    }

    /// Whether `summary` is this record's, in whatever order its maps were written.
    pub(super) fn holds(&self, summary: &[u8]) -> bool {
        *self.summary == *summary
            || canonical(summary).is_some_and(|other| canonical(&self.summary) == Some(other))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "units {} to {} in {}", self.from, self.to - 1, self.file.display())
    }
}

pub(super) fn encode(summary: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(summary, &mut bytes)
        .map_err(|cause| Error::Invalid(format!("a summary cannot be stored: {cause}")))?;
    Ok(bytes)
}

fn canonical(summary: &[u8]) -> Option<Vec<u8>> {
    fn sort(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(sort),
            Value::Map(entries) => {
                entries.iter_mut().for_each(|(_, value)| sort(value));
                entries.sort_by_cached_key(|(key, _)| encode(key).ok());
            }
            _ => {}
        }
    }
    let mut value = ciborium::from_reader(summary).ok()?;
    sort(&mut value);
    encode(&value).ok()
}

/// The records that cover the most units with none twice, in order; of such choices, the finest.
/// Records overlap where the same work was done twice, perhaps under another number of shards.
pub(super) fn choose(records: &[Record]) -> Vec<&Record> {
    let mut sorted: Vec<&Record> = records.iter().collect();
    sorted.sort_by_key(|record| record.to);
    let before = |record: &Record| sorted.partition_point(|other| other.to <= record.from);
    // The units and records of the best choice among the first i.
    let mut best = vec![(0, 0)];
    for (i, record) in sorted.iter().enumerate() {
        let (units, count) = best[before(record)];
        best.push(best[i].max((units + (record.to - record.from), count + 1)));
    }
    let (mut chosen, mut i) = (Vec::new(), sorted.len());
    while i > 0 {
        if best[i] == best[i - 1] {
            i -= 1;
        } else {
            chosen.push(sorted[i - 1]);
            i = before(sorted[i - 1]);
        }
    }
    chosen.reverse();
    chosen
}

/// The number of units in these stretches.
pub(super) fn units_in(stretches: impl IntoIterator<Item = Range<u64>>) -> u64 {
    stretches.into_iter().map(|stretch| stretch.end - stretch.start).sum()
}

/// The stretches of `units` that the `chosen` inside it leave out.
pub(super) fn gaps(chosen: &[&Record], units: Range<u64>) -> Vec<Range<u64>> {
    let starts = [units.start].into_iter().chain(chosen.iter().map(|record| record.to));
    let ends = chosen.iter().map(|record| record.from).chain([units.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
}
