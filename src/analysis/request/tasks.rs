//! From a request to its tasks, each job once and the quick ones first.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Request;
use crate::analysis::{BuiltInPass, Growth, Method, Pass, Run, Sampling, Settings, Task};
use crate::job::{Outline, Store};
use crate::{Context, Result, Sizes, Variant};

/// The passes of a request, each with its settings and sizes. Their tasks borrow them.
pub(super) struct Passes(Vec<Configured>);

struct Configured {
    built_in: &'static BuiltInPass,
    pass: Box<dyn Pass>,
    sizes: Sizes,
    variant: Variant,
}

/// A task, and the passes whose tables are wanted of it.
pub(super) struct SharedTask<'a> {
    pub task: Task<'a>,
    pub passes: Vec<&'static BuiltInPass>,
}

impl Request {
    /// Work that the first release began in `store` goes on as the jobs that it began as.
    pub(super) fn configure(&self, store: Option<&Store>, threads: usize) -> Result<Passes> {
        let runs = &self.runs()?;
        let mut by_variant = HashMap::<&Variant, Vec<Run>>::new();
        runs.iter().for_each(|run| by_variant.entry(&run.variant).or_default().push(run.clone()));
        let configure = |run: &Run, first_release: bool| {
            let method = match self.method {
                Method::Auto if first_release => Method::Walk,
                method => method,
            };
            let Run { pass: built_in, sizes, sampling, variant } = run.clone();
            let runs = &by_variant[&variant];
            let settings =
                Settings { sampling, method, first_release, variant: &variant, runs, threads };
            Configured { built_in, pass: (built_in.pass)(&settings), sizes, variant }
        };
        if self.first_release {
            return Ok(Passes(runs.iter().map(|run| configure(run, true)).collect()));
        }

        let (mut passes, mut rest) = (Vec::new(), unite(runs));
        if let Some(begun) = store.map(Begun::in_store).transpose()?.flatten() {
            for run in runs.iter().filter(|run| run.variant.is_default()) {
                for sizes in begun.parts(&configure(run, true), &configure(run, false))? {
                    for other in rest.iter_mut().filter(|other| key(other) == key(run)) {
                        other.sizes = other.sizes.without(&sizes);
                    }
                    passes.push(configure(&Run { sizes, ..run.clone() }, true));
                }
            }
        }
        passes.extend(rest.iter().map(|run| configure(run, false)));
        Ok(Passes(passes))
    }

    /// Its jobs. A search has only the one that it stands at in `store`.
    pub(super) fn outlines(&self, store: Option<&Arc<Store>>) -> Result<Vec<Outline>> {
        if self.wanted().is_some() {
            return Ok(vec![Context::present_job(store, |cx| self.search_quietly(cx))?]);
        }
        let passes = self.configure(store.map(Arc::as_ref), 1)?;
        passes.tasks()?.iter().map(|shared| shared.task.present_job(store)).collect()
    }
}

/// Runs with the same key differ only in their sizes.
fn key(run: &Run) -> (&str, Sampling, &Variant) {
    (run.pass.name, run.sampling, &run.variant)
}

/// One run for each pass, sampling and variant, with all its sizes.
fn unite(runs: &[Run]) -> Vec<Run> {
    let (mut united, mut places) = (Vec::<Run>::new(), HashMap::new());
    for run in runs {
        let place = *places.entry(key(run)).or_insert(united.len());
        match united.get_mut(place) {
            Some(same) => same.sizes.extend(run.sizes.ranges()),
            None => united.push(run.clone()),
        }
    }
    united
}

/// The jobs of the requests that the first release stored.
struct Begun<'a> {
    store: &'a Store,
    jobs: HashSet<String>,
}

impl<'a> Begun<'a> {
    fn in_store(store: &'a Store) -> Result<Option<Self>> {
        let stored: HashSet<_> = store.sources.iter().filter_map(|s| s.request.as_ref()).collect();
        let requests = stored.into_iter().filter_map(|stored| Request::from_stored(stored).ok());
        let mut jobs = HashSet::new();
        for request in requests.filter(|request| request.first_release) {
            jobs.extend(request.outlines(None)?.into_iter().map(|job| job.id));
        }
        Ok((!jobs.is_empty()).then_some(Self { store, jobs }))
    }

    /// The sizes of each task that goes on as it was `earlier`. Where `today`'s job has been begun
    /// too, that prevails, so that shards in separate folders come to agree.
    fn parts(&self, earlier: &Configured, today: &Configured) -> Result<Vec<Sizes>> {
        let mut parts = Vec::new();
        for task in earlier.pass.tasks(&earlier.sizes)? {
            let prevails = |other: &Task| other.job != task.job && self.store.has(&other.job);
            if self.jobs.contains(&task.job.id)
                && !today.pass.tasks(&task.sizes)?.iter().any(prevails)
            {
                parts.push(task.sizes);
            }
        }
        Ok(parts)
    }
}

impl Passes {
    pub(super) fn tasks(&self) -> Result<Vec<SharedTask<'_>>> {
        let (mut tasks, mut places) = (Vec::<SharedTask>::new(), HashMap::new());
        for Configured { built_in, pass, sizes, variant } in &self.0 {
            for mut task in pass.tasks(sizes)? {
                debug_assert!(task.job.id.contains(&variant.id_suffix()), "{}", task.job.id);
                task.variant = variant.clone();
                let place = *places.entry(task.job.id.clone()).or_insert(tasks.len());
                match tasks.get_mut(place) {
                    Some(same) if same.passes.contains(built_in) => {}
                    Some(same) => same.passes.push(built_in),
                    None => tasks.push(SharedTask { task, passes: vec![built_in] }),
                }
            }
        }
        tasks.sort_by_key(|SharedTask { task, passes }| match passes[0].growth {
            Growth::Slow => None,
            Growth::Exponential => task.sizes.largest(),
        });
        Ok(tasks)
    }
}
