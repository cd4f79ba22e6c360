//! What checkpoint folders hold, how far it is, and its merge.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Request;
use crate::job::{JobStatus, Outline, Store};
use crate::{Context, Error, Result};

/// The contents of some checkpoint folders, with every record checked. They are only read.
///
/// ```
/// use queens::{Checkpoints, Context, Request};
///
/// let (folder, request) = (tempfile::tempdir()?, Request::passes(["gaps"], 10)?);
/// let shard = |index| Context::default().with_shard(&folder, index, 2);
/// assert!(request.run(&shard(0)?).is_err(), "a shard has no result");
/// assert!(Checkpoints::read([&folder])?.statuses()[0].missing_shards().contains(&1));
///
/// assert!(request.run(&shard(1)?).is_err());
/// let merge = Context::default().with_merge([&folder])?;
/// assert_eq!(request.run(&merge)?["gaps"].rows().next().unwrap().count("count"), Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checkpoints {
    store: Arc<Store>,
    statuses: Vec<Status>,
}

/// How far a stored request is, or one job of a user's own program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Status {
    /// None for a program's own job, which only that program can finish.
    pub request: Option<Request>,
    /// The folder that it was last run with.
    pub folder: PathBuf,
    /// The number of shards that it was last run with.
    pub shards: u32,
    /// Its jobs, in the order that they run in. A search has only the one that it stands at.
    pub jobs: Vec<JobStatus>,
    /// All the folders that hold a part of it.
    folders: BTreeSet<PathBuf>,
}

impl Checkpoints {
    /// Reads the folders. The error names every file that is at fault.
    pub fn read(folders: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        Self::of(Arc::new(Store::read(folders)?))
    }

    /// What a context from [`Context::with_merge`] has read; nothing for any other context.
    /// A folder that shares no kind of job with the others was named by mistake, and is refused.
    #[doc(hidden)]
    pub fn merged_by(cx: &Context) -> Result<Self> {
        let checkpoints = Self::of(cx.merged_store().unwrap_or_default())?;
        checkpoints.check_folders_belong_together().map(|()| checkpoints)
    }

    fn of(store: Arc<Store>) -> Result<Self> {
        let (mut statuses, mut seen) = (Vec::<Status>::new(), HashSet::new());
        for source in store.sources.iter().rev() {
            if source.request.is_some() && !seen.insert((&source.request, &source.folder)) {
                continue;
            }
            let request = source.request.as_ref().map(Request::from_stored).transpose()?;
            let is_same = |status: &&mut Status| {
                let ids = || status.jobs.iter().map(|job| &job.id);
                status.request == request
                    && (request.is_some() || ids().eq(source.jobs.iter().map(|job| &job.id)))
            };
            if let Some(same) = statuses.iter_mut().find(is_same) {
                same.folders.insert(source.folder.clone());
                continue;
            }
            let jobs = match &request {
                Some(request) => request.outlines(Some(&store))?,
                None if source.jobs.is_empty() => continue,
                None => source.jobs.clone(),
            };
            statuses.push(Status::new(&store, request, &source.folder, source.shard.count, &jobs)?);
        }
        Ok(Self { store, statuses })
    }

    /// All that the folders hold, the latest work first.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// How far `request` would be with so many `shards` in `folder`, whether it is stored or not.
    pub fn status_of(&self, request: &Request, folder: &Path, shards: u32) -> Result<Status> {
        crate::job::Shard::new(0, shards)?;
        let jobs = request.outlines(Some(&self.store))?;
        Status::new(&self.store, Some(request.clone()), folder, shards, &jobs)
    }

    /// Whether any work on `request` is saved.
    pub fn has_begun(&self, request: &Request) -> Result<bool> {
        let jobs = [request.outlines(None)?, request.outlines(Some(&self.store))?].concat();
        Ok(jobs.iter().any(|job| self.store.has_id(&job.id)))
    }

    fn check_folders_belong_together(&self) -> Result<()> {
        let mut jobs_by_folder = BTreeMap::<&Path, Vec<&str>>::new();
        for Status { folders, jobs, .. } in &self.statuses {
            for folder in folders {
                jobs_by_folder.entry(folder).or_default().extend(jobs.iter().map(|job| &*job.id));
            }
        }
        let kinds = |ids: &[&str]| -> BTreeSet<String> {
            ids.iter().flat_map(|id| id.split(' ').next()).map(str::to_owned).collect()
        };
        let mut held = jobs_by_folder.iter().filter(|(_, ids)| !ids.is_empty());
        if let Some((first, ours)) = held.next()
            && let Some((other, theirs)) =
                held.find(|(_, ids)| kinds(ids).is_disjoint(&kinds(ours)))
        {
            return Err(Error::Fault(format!(
                "{} is another job's folder: it holds `{}`, and {} holds `{}`; merge each on its own",
                other.display(),
                theirs[0],
                first.display(),
                ours[0],
            )));
        }
        Ok(())
    }
}

impl std::fmt::Debug for Checkpoints {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(&self.statuses).finish()
    }
}

impl Status {
    fn new(
        store: &Store,
        request: Option<Request>,
        folder: &Path,
        shards: u32,
        jobs: &[Outline],
    ) -> Result<Self> {
        let jobs = jobs.iter().map(|job| store.status(job, shards)).collect::<Result<_>>()?;
        Ok(Self { request, folder: folder.into(), shards, jobs, folders: [folder.into()].into() })
    }

    /// The shards that have work left; none if all its jobs are complete.
    pub fn missing_shards(&self) -> BTreeSet<u32> {
        self.jobs.iter().flat_map(|job| &job.missing_shards).copied().collect()
    }
}
