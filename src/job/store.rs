//! All that some checkpoint folders hold, by job, and how far that takes each job.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::any_summary::{AnySummary, NewSummary, fold};
use super::file::{Contents, EXTENSION, Entry, StoredRequest};
use super::record::{Record, choose, gaps, units_in};
use super::shard::{Blocks, Outline, Shard};
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct Store {
    /// From the file that was written first to the one written last.
    pub sources: Vec<Source>,
    /// By id.
    jobs: BTreeMap<String, Entry>,
    /// For each [question](Outline::question), the id of some stored version of it.
    versions: BTreeMap<String, String>,
}

/// Who wrote a file.
pub(crate) struct Source {
    pub folder: PathBuf,
    pub request: Option<StoredRequest>,
    pub shard: Shard,
    pub jobs: Vec<Outline>,
}

/// How far a job is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JobStatus {
    /// The job's id.
    pub id: String,
    /// Its units, unless it is a search whose end nobody knows.
    pub units: Option<u64>,
    /// The units that are saved.
    pub units_done: u64,
    /// The shards that have work left; none if the job is complete.
    pub missing_shards: BTreeSet<u32>,
}

/// The checkpoint files in `folder`, oldest first. Hidden files are drafts, or a system's own.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
    let mut files: Vec<PathBuf> =
        listed.map_err(|cause: std::io::Error| Error::unreadable(folder.display(), cause))?;
    let hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    files.retain(|file| {
        file.extension() == Some(EXTENSION.as_ref()) && !file.file_name().is_some_and(hidden)
    });
    files.sort_by_cached_key(|file| {
        (fs::metadata(file).and_then(|m| m.modified()).ok(), file.clone())
    });
    Ok(files)
}

impl Store {
    /// Reads and checks every file. The error names all that are at fault.
    pub(crate) fn read(folders: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let (mut store, mut faults) = (Self::default(), Vec::new());
        for folder in folders {
            for file in files_in(folder.as_ref())? {
                let add = |read: Option<_>| read.map_or(Ok(()), |read| store.add(&file, read));
                faults.extend(Contents::read(&file, |_| true).and_then(add).err());
            }
        }
        faults.extend(store.jobs.values().flat_map(disagreements));
        if faults.is_empty() {
            return Ok(store);
        }
        Err(Error::Fault(faults.iter().map(Error::to_string).collect::<Vec<_>>().join("\n")))
    }

    /// What a shard needs of a folder that a thousand others may share: which units are done, and
    /// how an open-ended job or a round stands. Another shard's damaged file is no reason to stop;
    /// a merge names it.
    pub(super) fn read_for_shard(folder: &Path, shard: Shard) -> Result<Self> {
        let (mut store, own) = (Self::default(), format!(".{}-of-{}.", shard.index, shard.count));
        for file in files_in(folder)? {
            let is_own = file.file_name().is_some_and(|name| name.to_string_lossy().contains(&own));
            match Contents::read(&file, |job| is_own || job.open_ended || job.round) {
                Ok(Some(contents)) => store.add(&file, contents)?,
                Err(error) if is_own => return Err(error),
                Ok(None) | Err(_) => {}
            }
        }
        Ok(store)
    }

    fn add(&mut self, file: &Path, contents: Contents) -> Result<()> {
        let Contents { request, shard, jobs } = contents;
        let outlines = jobs.iter().map(|entry| entry.job.clone()).collect();
        for Entry { job, records } in jobs {
            let new = || Entry { job: job.clone(), records: Vec::new() };
            let entry = self.jobs.entry(job.id.clone()).or_insert_with(new);
            if entry.job != job {
                return Err(does_not_fit(file, &job, &entry.job));
            }
            entry.records.extend(records);
            self.versions.insert(job.question(), job.id);
        }
        let folder = file.parent().unwrap_or(file).to_owned();
        self.sources.push(Source { folder, request, shard, jobs: outlines });
        Ok(())
    }

    /// The records of `job`. Work on it that this release cannot use is a fault.
    pub(super) fn records(&self, job: &Outline) -> Result<&[Record]> {
        let other_version = || self.jobs.get(self.versions.get(&job.question())?);
        match self.jobs.get(&job.id).or_else(other_version) {
            Some(entry) if entry.job == *job => Ok(&entry.records),
            Some(Entry { job: other, records }) if !records.is_empty() => {
                Err(does_not_fit(&records[0].file, other, job))
            }
            _ => Ok(&[]),
        }
    }

    /// Whether any work on the job with this `id` is saved.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.outline(id).is_some()
    }

    /// The job with this `id`, if any work on it is saved.
    pub(crate) fn outline(&self, id: &str) -> Option<&Outline> {
        self.jobs.get(id).map(|entry| &entry.job)
    }

    /// Whether the work on `job` has got further in another version of it.
    pub(crate) fn is_further_in_another_version(&self, job: &Outline) -> bool {
        let share_done = |Entry { job, records }: &Entry| {
            units_in(choose(records).iter().map(|it| it.units())) as f64 / job.units as f64
        };
        let (question, own) = (job.question(), self.jobs.get(&job.id).map(share_done));
        self.jobs.values().any(|it| it.job.question() == question && Some(share_done(it)) > own)
    }

    /// How far `job` is, and which of so many `shards` would finish it.
    pub(crate) fn status(&self, job: &Outline, shards: u32) -> Result<JobStatus> {
        let gaps = gaps(&choose(self.records(job)?), 0..job.units);
        let blocks = Blocks::new(job, shards);
        let units_done = job.units - units_in(gaps.clone());
        let missing = gaps.into_iter().flat_map(|gap| blocks.split(gap)).map(|(shard, _)| shard);
        let missing_shards = match job.is_for_every_shard() {
            true => missing.flat_map(|_| 0..shards).collect(),
            false => missing.collect(),
        };
        let (id, units) = (job.id.clone(), (!job.open_ended).then_some(job.units));
        Ok(JobStatus { id, units, units_done, missing_shards })
    }
}

fn does_not_fit(file: &Path, stored: &Outline, job: &Outline) -> Error {
    let [stored, job] = [stored, job].map(|job| format!("`{}` in {} units", job.id, job.units));
    Error::Fault(format!(
        "{} holds {stored}, which does not fit {job}; \
         use the release that wrote it, or another folder",
        file.display()
    ))
}

/// Records of the very same units that differ: one fault for each two files.
fn disagreements(entry: &Entry) -> Vec<Error> {
    let mut sorted: Vec<&Record> = entry.records.iter().collect();
    sorted.sort_by_key(|record| (record.from, record.to));
    let mut named = BTreeSet::new();
    let pairs = sorted.windows(2).map(|pair| (pair[0], pair[1]));
    pairs
        .filter(|(a, b)| a.units() == b.units() && !a.holds(&b.summary))
        .filter(|(a, b)| named.insert((&a.file, &b.file)))
        .map(|(a, b)| disagreement(&entry.job.id, a, b))
        .collect()
}

fn disagreement(id: &str, record: &Record, other: &Record) -> Error {
    let other = other.file.display();
    Error::Fault(format!(
        "`{id}`: {record} disagree with the same units in {other}; \
         move one away and verify the whole merge to see which is right"
    ))
}

/// The summary of the whole job, and the records that hold each of its units exactly once.
pub(super) fn add_up<'a>(
    job: &Outline,
    records: &'a [Record],
    new: NewSummary,
) -> Result<(Box<dyn AnySummary>, Vec<&'a Record>)> {
    let (id, chosen) = (&job.id, choose(records));
    if let Some(gap) = gaps(&chosen, 0..job.units).first() {
        let (first, last) = (gap.start, gap.end - 1);
        let cause = format!("`{id}` is not complete: units {first} to {last} are missing");
        return Err(Error::Incomplete(cause));
    }
    // Work that was done twice in different blocks is compared wherever the ends meet.
    for record in records {
        let start = chosen.partition_point(|other| other.from < record.from);
        let inside =
            &chosen[start..chosen.partition_point(|other| other.to <= record.to).max(start)];
        if inside.len() > 1
            && gaps(inside, record.units()).is_empty()
            && !record.holds(&fold(inside, new)?.encoded()?)
        {
            return Err(disagreement(id, record, inside[0]));
        }
    }
    Ok((fold(&chosen, new)?, chosen))
}
