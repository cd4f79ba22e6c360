//! Runs the units that a folder still lacks, while a thread of its own saves them.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::any_job::AnyJob;
use super::any_summary::{AnySummary, fold};
use super::context::Context;
use super::file::StoredRequest;
use super::journal::{Journal, Snapshot};
use super::mode::Checkpoint;
use super::record::{Record, choose, gaps, units_in};
use super::runner::{each_unit, lock};
use super::shard::{Blocks, Outline, Shard};
use super::store::{Store, add_up};
use crate::file::atomic;
use crate::{Error, Result};

/// The record in the making.
struct Stretch {
    units: Range<u64>,
    kernels: Vec<String>,
    summary: Box<dyn AnySummary>,
    /// The end that the journal knows.
    noted: u64,
}

impl Checkpoint {
    /// `id` and `request` name the files.
    pub(super) fn open(
        folder: &Path,
        shard: Option<Shard>,
        request: Option<StoredRequest>,
        id: &str,
        cx: &Context,
    ) -> Result<Self> {
        atomic::prepare_folder(folder)?;
        let journal = Journal::open(folder, shard.unwrap_or(Shard::WHOLE), request, id, || {
            cx.report("waiting for another run of the same command", 0, None);
            cx.check()
        })?;
        let store = match shard {
            Some(shard) => Store::read_for_shard(folder, shard)?,
            None => Store::read([folder])?,
        };
        Ok(Self { shard, store, journal: Mutex::new(journal) })
    }

    /// Writes all that is unsaved.
    pub(super) fn save(&self) -> Result<()> {
        lock(&self.journal).snapshot(true).map_or(Ok(()), Snapshot::write)
    }

    /// The journal's come first, so that they are chosen before copies without their summary.
    fn records(&self, job: &Outline) -> Result<Vec<Record>> {
        let stored = self.store.records(job)?;
        Ok(lock(&self.journal).records(job).chain(stored).cloned().collect())
    }

    pub(super) fn run(&self, job: &AnyJob, cx: &Context) -> Result<Box<dyn AnySummary>> {
        let outline = &job.outline;
        // The sender's end, by a panic too, ends the saving thread.
        let (working, ended) = mpsc::channel::<()>();
        let stretch = &Mutex::new(Stretch::after(job, None, 0, cx)?);
        let failed = Arc::new(AtomicBool::new(false));
        let cx = &cx.clone().with_cancel(failed.clone());
        let keep_saving = || {
            let ended = ended;
            let pause = || lock(&self.journal).due.saturating_duration_since(Instant::now());
            while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                self.note(outline, &mut lock(stretch))?;
                let snapshot = lock(&self.journal).snapshot(false);
                snapshot.map_or(Ok(()), Snapshot::write)?;
            }
            self.note(outline, &mut lock(stretch))
        };
        std::thread::scope(|scope| {
            let saver = scope
                .spawn(|| keep_saving().inspect_err(|_| failed.store(true, Ordering::Relaxed)));
            let worked = self.work(job, stretch, cx);
            drop(working);
            saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(worked)
        })?;
        match self.shard {
            Some(shard) if !outline.round => {
                Err(Error::Incomplete(format!("shard {shard} of `{}` is saved", outline.id)))
            }
            _ => Ok(add_up(outline, &self.records(outline)?, job.new_summary)?.0),
        }
    }

    fn work(&self, job: &AnyJob, stretch: &Mutex<Stretch>, cx: &Context) -> Result<()> {
        let outline = &job.outline;
        let shard = self.shard.filter(|_| !outline.is_for_every_shard());
        let Shard { index, count } = shard.unwrap_or(Shard::WHOLE);
        let blocks = Blocks::new(outline, count);
        let own =
            |units| blocks.split(units).filter(|(shard, _)| *shard == index).map(|(_, part)| part);
        let records = self.records(outline)?;
        let chosen = choose(&records);
        let parts: Vec<_> = gaps(&chosen, 0..outline.units).into_iter().flat_map(own).collect();
        let done = units_in(own(0..outline.units)) - units_in(parts.iter().cloned());

        each_unit(job, &parts, &outline.id, done, cx, &mut |unit, part, summary| {
            let mut stretch = lock(stretch);
            if unit == part.start {
                // A record that ends here, inside this block, grows on.
                let earlier =
                    chosen.binary_search_by_key(&unit, |record| record.to).ok().map(|i| chosen[i]);
                let grows = |r: &&Record| {
                    r.from / blocks.length == unit / blocks.length && !r.summary.is_empty()
                };
                *stretch = Stretch::after(job, earlier.filter(grows), unit, cx)?;
            }
            stretch.summary.append(summary);
            // The units that a job does not need count as done.
            let ended = job.has_ended(&*stretch.summary)?;
            stretch.units.end = if ended { outline.units } else { unit + 1 };
            if stretch.units.end >= part.end {
                self.note(outline, &mut stretch)?;
            }
            Ok(ended)
        })
    }

    /// Hands the stretch to the journal, if it has grown.
    fn note(&self, job: &Outline, stretch: &mut Stretch) -> Result<()> {
        let Range { start: from, end: to } = stretch.units;
        if std::mem::replace(&mut stretch.noted, to) == to {
            return Ok(());
        }
        let summary: Arc<[u8]> = stretch.summary.encoded()?.into();
        let (bytes, crc32) = (summary.len() as u64, crc32fast::hash(&summary));
        let mut journal = lock(&self.journal);
        let (kernels, file) = (stretch.kernels.clone(), journal.main_file.clone());
        journal.put(job, Record { from, to, kernels, bytes, crc32, summary, file });
        Ok(())
    }
}

impl Stretch {
    /// The stretch that goes on at `unit`: an `earlier` record that ends there, or else a new one.
    fn after(job: &AnyJob, earlier: Option<&Record>, unit: u64, cx: &Context) -> Result<Self> {
        let mut kernels = earlier.map_or(Vec::new(), |record| record.kernels.clone());
        if !kernels.iter().any(|name| name == cx.kernel().name()) {
            kernels.push(cx.kernel().to_string());
        }
        let summary = fold(earlier.as_slice(), job.new_summary)?;
        Ok(Self {
            units: earlier.map_or(unit, |record| record.from)..unit,
            kernels,
            summary,
            noted: unit,
        })
    }
}
