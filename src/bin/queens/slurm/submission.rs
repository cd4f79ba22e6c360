//! Runs a command's shards as a Slurm job array, followed by their merge.
//!
//! Slurm does the scheduling, and the checkpoints know what is done. All that is kept here is
//! what was submitted, so that the shards that are missing can be submitted again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, Instant};

use queens::internal::decode;
use queens::{AtomicFile, Error, Request, Result};
use serde::{Deserialize, Serialize};

use super::order::{Order, SbatchOption};
use super::queue::{self, State};
use super::script::{self, Scripts};
use crate::output;

const FILE: &str = "slurm.json";
const FORMAT: u32 = 1;
/// By default, Slurm refuses an array index past 1000.
const ARRAY_LENGTH: u32 = 1000;
/// How long a task may take to end: Slurm's default `KillWait`, and a little for its epilog.
const LONGEST_ENDING: Duration = Duration::from_secs(40);
/// A shorter pause between two looks at the queue would burden the controller.
const PAUSE: Duration = Duration::from_secs(1);

/// An order, and the Slurm jobs that were made of it.
#[derive(Serialize, Deserialize)]
pub struct Submission {
    format: u32,
    pub order: Order,
    /// Each array's job, with the shard of its index 0.
    arrays: BTreeMap<u64, u32>,
    merge: Option<u64>,
}

/// The jobs of a submission that Slurm has not ended.
#[derive(Default)]
pub struct Queued {
    pub shards: BTreeSet<u32>,
    pub running: usize,
    pub merge: Option<u64>,
    arrays: BTreeSet<u64>,
    /// Those of the `shards` whose task is ending, and may or may not be queued again.
    completing: BTreeSet<u32>,
}

impl Submission {
    /// Takes over the jobs of an `earlier` submission of the same work.
    pub fn new(order: Order, earlier: Option<Self>) -> Self {
        let same = |old: &Self| old.serves(&order.request, order.shards);
        let (arrays, merge) =
            earlier.filter(same).map(|old| (old.arrays, old.merge)).unwrap_or_default();
        Self { format: FORMAT, order, arrays, merge }
    }

    pub fn serves(&self, request: &Request, shards: u32) -> bool {
        self.order.request == *request && self.order.shards == shards
    }

    /// The last submission for this checkpoint folder.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Format {
            format: u32,
        }
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let text = decode(&std::fs::read(&path).map_err(|e| Error::unreadable(path.display(), e))?);
        let damaged = |cause: String| {
            Error::unreadable(path.display(), format!("{cause}; delete it and submit again"))
        };
        match serde_json::from_str(&text).map_err(|e| damaged(e.to_string()))? {
            Format { format: FORMAT } => {}
            Format { format } => {
                return Err(Error::unreadable(
                    path.display(),
                    format!("format {format} is new; update queens"),
                ));
            }
        }
        let read: Self = serde_json::from_str(&text).map_err(|e| damaged(e.to_string()))?;
        queens::job::Shard::new(0, read.order.shards).map_err(|e| damaged(e.to_string()))?;
        Ok(Some(read))
    }

    fn save(&self, folder: &Path) -> Result<()> {
        let path = folder.join(FILE);
        let json =
            serde_json::to_string_pretty(self).map_err(|e| Error::io("write", &path)(e.into()))?;
        AtomicFile::replace(&path, format!("{json}\n").as_bytes())
    }

    /// Asks Slurm, unless nothing was submitted.
    pub fn queued(&self) -> Result<Queued> {
        let mut queued = Queued::default();
        if self.arrays.is_empty() && self.merge.is_none() {
            return Ok(queued);
        }
        for task in queue::tasks()? {
            if let Some((first, index)) = self.arrays.get(&task.job).zip(task.index) {
                let shard = first.saturating_add(index);
                queued.shards.insert(shard);
                queued.running += usize::from(task.state == State::Running);
                queued.completing.extend((task.state == State::Completing).then_some(shard));
                queued.arrays.insert(task.job);
            } else if self.merge == Some(task.job) && task.state != State::Completing {
                queued.merge = self.merge;
            }
        }
        Ok(queued)
    }

    /// The same, once the tasks that are ending now have left the queue or gone back into it. One
    /// that takes too long counts as queued.
    pub fn queued_once_settled(&self) -> Result<Queued> {
        let (started, mut queued) = (Instant::now(), self.queued()?);
        let mut ending = queued.completing.clone();
        while !ending.is_empty() && started.elapsed() < LONGEST_ENDING {
            std::thread::sleep(PAUSE);
            queued = self.queued()?;
            ending = &ending & &queued.completing;
        }
        Ok(queued)
    }

    /// The scripts of the arrays for `shards`, with the merge's as a closing comment.
    pub fn dry_run(&self, folder: &Path, shards: &BTreeSet<u32>) -> Result<String> {
        let scripts = Scripts::new(&self.order, folder)?;
        let arrays = arrays(shards).map(|(first, indices)| scripts.array(first, &indices));
        let arrays = arrays.collect::<Result<Vec<_>>>()?.join("\n");
        let merge = scripts.merge()?;
        if arrays.is_empty() {
            return Ok(merge);
        }
        let merge: String = merge.lines().map(|line| format!("#   {line}\n")).collect();
        Ok(format!("{arrays}\n# Then this, with --dependency=afterany on the array:\n{merge}"))
    }

    /// Submits `shards`, and a merge that waits for them and for those still `queued`.
    /// Returns the jobs of the new arrays, and of the merge.
    pub fn submit(
        &mut self,
        folder: &Path,
        shards: &BTreeSet<u32>,
        queued: &Queued,
    ) -> Result<(Vec<u64>, u64)> {
        let scripts = Scripts::new(&self.order, folder)?;
        // Slurm would take the first arrays, and only then refuse the last one or the merge.
        let jobs = shards.len() + queued.shards.len() + 1;
        if let Some(most) = queue::max_job_count().filter(|&most| most < jobs) {
            return Err(Error::Invalid(format!(
                "the shards and their merge are {jobs} jobs, and this cluster holds {most} of all \
                 its users (MaxJobCount); give fewer --shards"
            )));
        }
        output::make_folder(&folder.join(script::LOGS))?;
        // An SBATCH_ variable overrides a script's lines, but not the command line.
        let mut options: Vec<String> =
            self.order.sbatch.iter().flat_map(SbatchOption::words).collect();
        self.arrays.retain(|job, _| queued.arrays.contains(job));
        let mut jobs = Vec::new();
        for (first, indices) in arrays(shards) {
            let job = queue::submit(&scripts.array(first, &indices)?, &options)?;
            jobs.push(job);
            self.arrays.insert(job, first);
            self.save(folder)?;
        }
        // `afterok` would stay pending for ever after a task that failed.
        let after: String = self.arrays.keys().map(|job| format!(":{job}")).collect();
        options.extend((!after.is_empty()).then(|| format!("--dependency=afterany{after}")));
        let merge = queue::submit(&scripts.merge()?, &options)?;
        self.merge = Some(merge);
        self.save(folder)?;
        queued.merge.map_or(Ok(()), queue::cancel_if_pending)?;
        Ok((jobs, merge))
    }
}

/// `shards` as arrays: the shard of index 0, and the indices.
fn arrays(shards: &BTreeSet<u32>) -> impl Iterator<Item = (u32, Vec<u32>)> {
    let mut arrays = BTreeMap::<u32, Vec<u32>>::new();
    for shard in shards {
        arrays.entry(shard - shard % ARRAY_LENGTH).or_default().push(shard % ARRAY_LENGTH);
    }
    arrays.into_iter()
}
