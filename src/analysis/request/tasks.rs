//! From runs to tasks: each job once, and the quick ones first.

use std::collections::HashMap;

use crate::analysis::{BuiltInPass, Growth, Run, Sampling, Settings, Task};
use crate::{Result, Variant};

/// The tasks of these `runs`, in the order that they run in.
pub(super) fn of_runs(runs: &[Run], settings: &Settings) -> Result<Vec<Task<'static>>> {
    let mut tasks = Vec::new();
    for run in unite(runs) {
        tasks.extend(run.tasks(settings)?);
    }
    Ok(in_order(tasks))
}

/// Runs with the same key differ only in their sizes.
pub(super) fn key(run: &Run) -> (&str, Sampling, &Variant) {
    (run.pass.name, run.sampling, &run.variant)
}

/// One run for each pass, sampling and variant, with all its sizes.
pub(super) fn unite(runs: &[Run]) -> Vec<Run> {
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

/// Makes one task of those that have the same job. The passes whose time grows slowly come first,
/// and then the others size by size.
pub(super) fn in_order(tasks: Vec<Task<'static>>) -> Vec<Task<'static>> {
    let (mut distinct, mut places) = (Vec::<Task>::new(), HashMap::new());
    for task in tasks {
        let place = *places.entry(task.job.id.clone()).or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some(same) => same.wanted.extend(task.wanted),
            None => distinct.push(task),
        }
    }
    distinct.sort_by_cached_key(|task| match BuiltInPass::that_makes(task.wanted[0].name).growth {
        Growth::Slow => None,
        Growth::Exponential => task.sizes.largest(),
    });
    distinct
}
