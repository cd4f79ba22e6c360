//! The files that one run writes: one for all its jobs, replaced whole at each save.
//!
//! Once that file is large, the newest records wait in a second, small one, so that a save costs
//! as little on the last day as on the first.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::file::{Contents, EXTENSION, Entry, StoredRequest};
use super::record::{Record, encode};
use super::shard::{Outline, Shard};
use crate::file::Lock;
use crate::{Error, Result};

/// A file below this size is cheap enough to write at every save.
const SMALL: u64 = 1 << 20;
/// The second file holds no more records than this. More would make each save dearer, and the
/// writing of the main file rarer.
const MOST_RECENT: usize = 3;
/// A kill loses no more than this, and the units under way. Shorter would burden a shared disk.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);

type Jobs = BTreeMap<String, Entry>;

pub(super) struct Journal {
    request: Option<StoredRequest>,
    shard: Shard,
    pub main_file: Arc<PathBuf>,
    pub recent_file: Arc<PathBuf>,
    settled: Jobs,
    recent: Jobs,
    unsaved: bool,
    started: Instant,
    /// When the next save is due.
    pub due: Instant,
    /// Without it, a second copy of a run would replace the work of the first by its own.
    _lock: Lock,
}

/// What a save has to write, taken so that work can go on meanwhile.
pub(super) struct Snapshot {
    contents: Contents,
    path: Arc<PathBuf>,
    obsolete: Option<Arc<PathBuf>>,
}

impl Journal {
    /// The same request, or without one the same `id`, finds the same files again. While another
    /// run holds them, this waits for as long as `keep_waiting` succeeds.
    pub(super) fn open(
        folder: &Path,
        shard: Shard,
        request: Option<StoredRequest>,
        id: &str,
        keep_waiting: impl Fn() -> Result<()>,
    ) -> Result<Self> {
        let name: String =
            id.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').take(40).collect();
        let hash = crc32fast::hash(&encode(&(id, &request))?);
        let stem = format!("{name}-{hash:08x}.{}-of-{}", shard.index, shard.count);
        let [main_file, recent_file] =
            ["", ".recent"].map(|kind| Arc::new(folder.join(format!("{stem}{kind}.{EXTENSION}"))));
        let _lock = Lock::take(&folder.join(format!(".{stem}.lock")), keep_waiting)?;
        let [settled, recent] = [&main_file, &recent_file].map(|path| {
            let entries = Contents::read(path, |_| true)?.into_iter().flat_map(|read| read.jobs);
            Ok::<Jobs, Error>(entries.map(|entry| (entry.job.id.clone(), entry)).collect())
        });
        let (settled, mut recent, started) = (settled?, recent?, Instant::now());
        // A second file that stayed behind may be older than the first.
        for (id, entry) in &mut recent {
            let older = settled.get(id).map_or(&[][..], |entry| &entry.records);
            entry.records.retain(|r| !older.iter().any(|old| old.from == r.from && old.to >= r.to));
        }
        let (unsaved, due) = (!main_file.exists(), started + SHORTEST_PAUSE);
        Ok(Self {
            request,
            shard,
            main_file,
            recent_file,
            settled,
            recent,
            unsaved,
            started,
            due,
            _lock,
        })
    }

    pub(super) fn records(&self, job: &Outline) -> impl Iterator<Item = &Record> {
        let entries =
            [&self.settled, &self.recent].into_iter().filter_map(|jobs| jobs.get(&job.id));
        entries.flat_map(|entry| &entry.records)
    }

    pub(super) fn put(&mut self, job: &Outline, record: Record) {
        put(&mut self.recent, job, record);
        self.unsaved = true;
    }

    /// What is left to write, if anything. After the `last` one there is no second file.
    pub(super) fn snapshot(&mut self, last: bool) -> Option<Snapshot> {
        // A short run saves often, and a long one spares the file system.
        self.due =
            Instant::now() + (self.started.elapsed() / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        if !std::mem::take(&mut self.unsaved) && (!last || self.recent.is_empty()) {
            return None;
        }
        let settled = self.settled.values().flat_map(|entry| &entry.records);
        let recent: usize = self.recent.values().map(|entry| entry.records.len()).sum();
        let settle = last || recent > MOST_RECENT || settled.map(|r| r.bytes).sum::<u64>() < SMALL;
        if settle {
            for Entry { job, records } in std::mem::take(&mut self.recent).into_values() {
                records.into_iter().for_each(|record| put(&mut self.settled, &job, record));
            }
        }
        let (main, second) = (self.main_file.clone(), self.recent_file.clone());
        let (jobs, path, obsolete) = match settle {
            true => (&self.settled, main, Some(second)),
            false => (&self.recent, second, None),
        };
        let (request, jobs) = (self.request.clone(), jobs.values().cloned().collect());
        Some(Snapshot { contents: Contents { request, shard: self.shard, jobs }, path, obsolete })
    }
}

/// Adds a record, in place of one with the same start: that has grown, or fits no others.
fn put(jobs: &mut Jobs, job: &Outline, record: Record) {
    let new = || Entry { job: job.clone(), records: Vec::new() };
    let records = &mut jobs.entry(job.id.clone()).or_insert_with(new).records;
    match records.binary_search_by_key(&record.from, |other| other.from) {
        Ok(place) => records[place] = record,
        Err(place) => records.insert(place, record),
    }
}

impl Snapshot {
    pub(super) fn write(self) -> Result<()> {
        self.contents.write(&self.path)?;
        // One that stays behind only repeats records.
        let _ = self.obsolete.map(|path| fs::remove_file(&*path));
        Ok(())
    }
}
