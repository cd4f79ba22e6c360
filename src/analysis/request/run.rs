//! Runs a request, or plans it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::tasks::SharedTask;
use super::{Output, Request};
use crate::analysis::provenance::{self, Computed, PROVENANCE};
use crate::analysis::task::each;
use crate::analysis::{BuiltInPass, PASSES, Task};
use crate::job::search_cost;
use crate::{Context, Cost, DataFolder, Error, Result, Shard, Sizes, Table, Tables, Variant};

/// Quick tasks of one size are saved together, for at most this long. Longer would spare the
/// files more rewriting, and lose more work to a kill.
const LONGEST_UNSAVED: Duration = Duration::from_secs(1);

/// What a pass has computed in a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The pass.
    pub pass: &'static BuiltInPass,
    /// The variant.
    pub variant: Variant,
    /// The sizes that it has finished.
    pub sizes: Sizes,
    /// What it found at the largest, in a few words; none if there is nothing to measure.
    pub text: Option<String>,
}

impl Request {
    /// The ids of its jobs, in the order that they run in; of a search, the first. This also checks the request.
    pub fn jobs(&self) -> Result<Vec<String>> {
        Ok(self.outlines(None)?.into_iter().map(|job| job.id).collect())
    }

    /// Estimates what each job would cost, by timing a sample of its units.
    pub fn plan(&self, cx: &Context) -> Result<Vec<Cost>> {
        if self.wanted().is_some() {
            let id = self.jobs()?.concat();
            return Ok(vec![search_cost(id, |cx| self.search_quietly(cx), cx)?]);
        }
        self.configure(None, cx.threads())?
            .tasks()?
            .iter()
            .map(|shared| shared.task.cost(cx))
            .collect()
    }

    /// Runs the passes, and gives their tables. It writes no file, but for the checkpoint that
    /// `cx` may have. A shard, or a merge that lacks one, ends with [`Error::Incomplete`].
    pub fn run(&self, cx: &Context) -> Result<Tables> {
        if self.variants()?.len() > 1 {
            let cause =
                "the study has several variants, whose rows cannot share tables; choose one";
            return Err(Error::Invalid(cause.into()));
        }
        Ok(self.run_all(cx)?.pop().unwrap_or_default())
    }

    /// The same, with the tables of each of its [`variants`](Self::variants).
    pub fn run_all(&self, cx: &Context) -> Result<Vec<Tables>> {
        let mut tables = BTreeMap::<Variant, Vec<Table>>::new();
        self.each_task(cx, |shared, cx| {
            let variant = shared.task.variant.clone();
            let parts = shared.run(cx)?;
            tables.entry(variant).or_default().extend(parts.into_iter().map(|part| part.table));
            Ok(())
        })?;
        tables.into_values().map(Tables::join).collect()
    }

    /// Runs the passes, and saves each size as it ends, with its provenance, in its variant's
    /// folder of `data`. A merge saves the sizes that are complete, and a shard none; the findings
    /// tell which were.
    pub fn save(&self, data: &DataFolder, cx: &Context) -> Result<Vec<Finding>> {
        if !cx.is_shard() {
            let runs = self.runs()?;
            for variant in &self.variants()? {
                let is_run =
                    |pass| runs.iter().any(|run| run.pass == pass && run.variant == *variant);
                let tables =
                    PASSES.iter().filter(|&&pass| is_run(pass)).flat_map(|pass| pass.tables);
                data.variant(variant).prepare(tables.copied().chain([&PROVENANCE]))?;
            }
        }
        let (mut findings, mut unsaved, mut since) = (Vec::new(), Vec::new(), Instant::now());
        let outcome = self.each_task(cx, |shared, cx| {
            let Task { sizes, variant, .. } = &shared.task;
            let is_other =
                |last: &Computed| last.sizes != *sizes || last.table.variant() != variant;
            let is_late = since.elapsed() >= LONGEST_UNSAVED;
            if unsaved.last().is_some_and(|last| is_late || is_other(last)) {
                provenance::save(data, std::mem::take(&mut unsaved))?;
                since = Instant::now();
            }
            let passes = shared.passes.clone();
            let computed = shared.run(cx)?;
            passes.into_iter().for_each(|pass| add_finding(&mut findings, pass, &computed));
            unsaved.extend(computed);
            Ok(())
        });
        provenance::save(data, unsaved)?;
        findings.sort_by_key(|finding| PASSES.iter().position(|&pass| pass == finding.pass));
        findings.sort_by(|a, b| a.variant.cmp(&b.variant));
        match outcome {
            Ok(()) | Err(Error::Incomplete(_)) => Ok(findings),
            Err(error) => Err(error),
        }
    }

    /// Writes a checkpoint of `shard` that holds no work, so that `folder` has a
    /// [`Status`](super::Status) before any shard has started.
    pub fn announce(&self, folder: &std::path::Path, shard: Shard) -> Result<()> {
        let cx = Context::default().with_shard(folder, shard.index, shard.count)?;
        self.in_checkpoint(&cx, |_| Ok(()))
    }

    /// Under a checkpoint, all the jobs of `work` share a file that holds the request.
    pub(super) fn in_checkpoint(
        &self,
        cx: &Context,
        work: impl FnOnce(&Context) -> Result<()>,
    ) -> Result<()> {
        let name = match self.output {
            Output::Tables => "analyze",
            Output::Total | Output::Unique => "count",
            Output::Search(_) => "search",
        };
        cx.for_request(name, || self.to_stored().map(Some), work)
    }

    fn each_task(
        &self,
        cx: &Context,
        mut work: impl FnMut(SharedTask, &Context) -> Result<()>,
    ) -> Result<()> {
        self.in_checkpoint(cx, |cx| {
            each(self.configure(cx.store(), cx.threads())?.tasks()?, |shared| work(shared, cx))
        })
    }
}

impl SharedTask<'_> {
    fn run(self, cx: &Context) -> Result<Vec<Computed>> {
        let Self { task, passes } = self;
        let (sizes, is_comparable) = (task.sizes.clone(), task.method.is_some());
        let method = task.method.unwrap_or(passes[0].method);
        let mut tables = task.run(cx)?;
        tables.retain(|table| passes.iter().flat_map(|p| p.tables()).any(|t| t == table.name()));
        let computed = |table| Computed { table, sizes: sizes.clone(), method, is_comparable };
        Ok(tables.into_iter().map(computed).collect())
    }
}

fn add_finding(findings: &mut Vec<Finding>, pass: &'static BuiltInPass, computed: &[Computed]) {
    let is_first_table = |part: &&Computed| part.table.name() == pass.tables[0].name;
    let Some(Computed { table, sizes, .. }) = computed.iter().find(is_first_table) else { return };
    let variant = table.variant().clone();
    let earlier = findings.extract_if(.., |it| it.pass == pass && it.variant == variant).next();
    let mut finding = earlier.unwrap_or(Finding { pass, variant, sizes: Sizes::NONE, text: None });
    if sizes.largest() >= finding.sizes.largest() {
        finding.text = (pass.finding)(&table.only(&Sizes::from_iter(sizes.largest())));
    }
    finding.sizes.extend(sizes.ranges());
    findings.push(finding);
}
