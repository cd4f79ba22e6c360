//! A job, and the way from its summary to tables.

use std::sync::Arc;
use std::time::Duration;

use crate::job::{self, Cost, Outline, Store};
use crate::table::Schema;
use crate::tree::{Cut, Walk};
use crate::{Context, Error, Job, Leaves, Result, Sizes, Summary, Table, Tree, Variant};

/// A plan waits so long for a task to be made. If that takes longer, it gives only a lower bound.
const LONGEST_PLANNED_MAKING: Duration = Duration::from_secs(20);

/// The work that a [`Pass`](crate::Pass) does for some sizes. Making one runs nothing.
pub struct Task<'a> {
    pub(super) sizes: Sizes,
    pub(super) variant: Variant,
    pub(super) job: Outline,
    /// Set where the pass has several methods, which have to agree.
    pub(super) method: Option<&'static str>,
    /// A job that serves several built-in passes makes the tables of them all. These are the ones
    /// that a request asked for.
    pub(super) wanted: Vec<&'static Schema>,
    /// Whether it goes in rounds, each a job whose result decides the next.
    pub(super) is_search: bool,
    work: Box<dyn Work + 'a>,
}

/// Hides the types of a job and of its summary, so that all tasks fit in one list.
trait Work {
    fn cost(&self, time: Option<Duration>, cx: &Context) -> Result<Cost>;
    fn run(self: Box<Self>, cx: &Context) -> Result<Vec<Table>>;
    /// The first of its jobs that is not complete in `store`, or else the last.
    fn present_job(&self, store: Option<&Arc<Store>>) -> Result<Outline>;
}

/// One job after another, where the result of each decides the next.
struct Search<F> {
    id: String,
    tables: F,
}

impl<F: Fn(&Context) -> Result<Vec<Table>> + Sync> Work for Search<F> {
    fn cost(&self, time: Option<Duration>, cx: &Context) -> Result<Cost> {
        job::search_cost(self.id.clone(), |cx| (self.tables)(cx).map(drop), time, cx)
    }

    fn run(self: Box<Self>, cx: &Context) -> Result<Vec<Table>> {
        (self.tables)(cx)
    }

    fn present_job(&self, store: Option<&Arc<Store>>) -> Result<Outline> {
        Context::present_job(store, |cx| (self.tables)(cx).map(drop))
    }
}

/// A task that takes some work to make, which is put off until it is needed. No checkpoint keeps that work.
struct Later<F> {
    id: String,
    make: F,
}

impl<F: Fn(&Context) -> Result<Task<'static>> + Sync> Work for Later<F> {
    fn cost(&self, time: Option<Duration>, cx: &Context) -> Result<Cost> {
        match (self.make)(&cx.clone().within(LONGEST_PLANNED_MAKING)) {
            // The time that ran out may be the caller's.
            Err(Error::TimedOut) => {
                cx.check().map(|()| Cost::at_least(self.id.clone(), LONGEST_PLANNED_MAKING))
            }
            task => task?.cost(time, cx),
        }
    }

    fn run(self: Box<Self>, cx: &Context) -> Result<Vec<Table>> {
        (self.make)(cx)?.run(cx)
    }

    fn present_job(&self, store: Option<&Arc<Store>>) -> Result<Outline> {
        let stored = store.and_then(|store| store.outline(&self.id));
        Ok(stored.cloned().unwrap_or_else(|| Outline::for_every_shard(self.id.clone())))
    }
}

struct JobThenTables<J, F> {
    job: J,
    tables: F,
}

impl<J: Job, F: FnOnce(J::Out) -> Vec<Table>> Work for JobThenTables<J, F> {
    fn cost(&self, time: Option<Duration>, cx: &Context) -> Result<Cost> {
        job::cost(&self.job, time, cx)
    }

    fn run(self: Box<Self>, cx: &Context) -> Result<Vec<Table>> {
        cx.run(&self.job).map(self.tables)
    }

    fn present_job(&self, _: Option<&Arc<Store>>) -> Result<Outline> {
        Ok(Outline::of(&self.job))
    }
}

impl<'a> Task<'a> {
    /// Runs any `job`. `tables` turns its summary into the rows of `sizes`.
    pub fn new<J: Job + 'a>(
        sizes: impl Into<Sizes>,
        job: J,
        tables: impl FnOnce(J::Out) -> Vec<Table> + 'a,
    ) -> Self {
        Self::of_work(sizes.into(), Outline::of(&job), JobThenTables { job, tables })
    }

    fn of_work(sizes: Sizes, job: Outline, work: impl Work + 'a) -> Self {
        let work = Box::new(work);
        Self {
            sizes,
            variant: Variant::DEFAULT,
            job,
            method: None,
            wanted: Vec::new(),
            is_search: false,
            work,
        }
    }

    /// Walks the whole list of a `tree`, for n up to 28. `visit` appends a batch of leaves to the summary
    /// of a stretch, and `tables` turns the summary of the whole list into rows.
    ///
    /// `id` holds the pass's name, its version and every parameter, such as `corner v1 row=2`, so
    /// that a checkpoint of other work is never taken for this.
    pub fn walk<S: Summary + 'a>(
        tree: &Tree,
        id: &str,
        visit: impl Fn(&mut S, &Leaves) + Sync + 'a,
        tables: impl FnOnce(S) -> Vec<Table> + 'a,
    ) -> Result<Self> {
        let walk = Walk::new(id, Cut::new(tree)?, visit).unpaired();
        let task = Self::new(tree.n(), walk, |halves| tables(halves.whole()));
        Ok(Self { variant: tree.variant().clone(), ..task })
    }

    /// Runs a search, whose jobs are known only as it goes. `id` stands for them all.
    pub(super) fn search(
        n: u32,
        id: String,
        tables: impl Fn(&Context) -> Result<Vec<Table>> + Sync + 'a,
    ) -> Self {
        let job = Outline { id: id.clone(), units: 1, open_ended: true, round: false };
        Self { is_search: true, ..Self::of_work(n.into(), job, Search { id, tables }) }
    }

    /// Runs the task that `make` gives. Its job has this `id`, and its units are not known until then.
    pub(super) fn later(
        n: u32,
        id: String,
        make: impl Fn(&Context) -> Result<Task<'static>> + Sync + 'a,
    ) -> Self {
        Self::of_work(n.into(), Outline::for_every_shard(id.clone()), Later { id, make })
    }

    pub(super) fn present_job(&self, store: Option<&Arc<Store>>) -> Result<Outline> {
        self.work.present_job(store)
    }

    /// Names the method, for `provenance.csv`.
    pub(crate) fn by(self, method: &'static str) -> Self {
        Self { method: Some(method), ..self }
    }

    pub(super) fn cost(&self, time: Option<Duration>, cx: &Context) -> Result<Cost> {
        self.work.cost(time, cx)
    }

    pub(super) fn run(self, cx: &Context) -> Result<Vec<Table>> {
        let tables = self.work.run(cx)?;
        if self.variant.is_default() {
            return Ok(tables);
        }
        Ok(tables.into_iter().map(|table| table.with_variant(&self.variant)).collect())
    }
}

impl std::fmt::Debug for Task<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Task").field("job", &self.job.id).finish_non_exhaustive()
    }
}

/// Does `work` on each item, and goes on past those whose job has no result yet: in a shard, or in
/// a merge that lacks one. It then ends with [`Error::Incomplete`], which names them all.
pub(super) fn each<T>(
    items: impl IntoIterator<Item = T>,
    mut work: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut incomplete = Vec::new();
    for item in items {
        match work(item) {
            Err(Error::Incomplete(cause)) => incomplete.push(cause),
            outcome => outcome?,
        }
    }
    if incomplete.is_empty() { Ok(()) } else { Err(Error::Incomplete(incomplete.join("\n"))) }
}
