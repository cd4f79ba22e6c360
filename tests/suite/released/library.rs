//! The programs that the released manual shows, and the names that it gives. If this file has to
//! change, so do users' programs.

use std::ops::ControlFlow::Continue;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use queens::draw::{Chart, ChartFolder, Plot, Style};
use queens::job::Progress;
use queens::{
    Checkpoints, Claims, Context, DataFolder, Error, Job, Kernel, Leaves, PartialBoard, Pass,
    Request, Result, Rules, Search, Summary, Table, Task, Tree, Variant, count_solutions,
    first_arrangement,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::common::Folder;

#[test]
fn tables_charts_and_claims() -> Result<()> {
    let (cx, folder) = (Context::default(), Folder::new());
    let request = Request::passes(["leaf-counts", "gaps"], 8..=9)?;
    let tables = request.run(&cx)?;
    let leaves = tables["leaf_counts"].rows().map(|row| (row.n(), row.count("leaves")));
    assert!(leaves.eq([(8, Some(736)), (9, Some(2936))]));

    let figure = Chart::named("gaps")?.figure(&tables, Some(8.into()))?;
    figure.save(folder.path("gaps.pdf"), &Style::default())?;
    assert!(std::fs::read(folder.path("gaps.pdf"))?.starts_with(b"%PDF"));
    let plots = Plot::of_request(&Request::passes(["gaps"], 8)?)?;
    assert!(!ChartFolder::new(folder.path("plots")).save(&plots, &[tables], &cx)?.is_empty());

    folder.copy_fixture("data", "data");
    let claims = Claims::judge(&DataFolder::new(folder.path("data")).tables()?);
    assert!(claims.judgements.iter().any(|claim| claim.verdict.to_string() == "holds"));
    Ok(())
}

#[test]
fn a_variant() -> Result<()> {
    let variant = Variant::from(Rules::Torus).with_search(Search::FewestOptions).with_blocked(1, 1);
    let leaves = Tree::new(7, &variant)?.leaves().count();
    let mut request = Request::passes(["leaf-counts"], 7)?;
    request.variant = variant;
    let tables = request.run(&Context::default())?;
    assert_eq!(tables["leaf_counts"].rows().next().unwrap().count("leaves"), Some(leaves as u128));
    Ok(())
}

#[test]
fn a_batch_run() -> Result<()> {
    let folder = Folder::new();
    let (request, saved) = (Request::passes(["leaf-counts"], 8..=9)?, folder.path("saved"));
    assert_eq!(request.plan(&Context::default())?.len(), 2);
    let shard = request.run(&Context::default().with_shard(&saved, 0, 2)?);
    assert!(matches!(shard, Err(Error::Incomplete(_))));
    assert!(Checkpoints::read([&saved])?.statuses()[0].missing_shards().into_iter().eq([1]));
    let resumed = request.run(&Context::default().with_checkpoint(&saved))?;
    let merged = request.run(&Context::default().with_merge([&saved])?)?;
    assert_eq!(resumed["leaf_counts"].to_csv(), merged["leaf_counts"].to_csv());
    Ok(())
}

/// Checkpoints store these answers as serde writes them, so their fields stay too.
#[test]
fn single_answers() -> Result<()> {
    const FIRST: [u32; 8] = [1, 5, 8, 6, 3, 7, 2, 4];
    let cx = Context::default();
    let counts = json!({"total": 92, "half_turn": 4, "quarter_turn": 0});
    assert_eq!(json!(count_solutions(8, &cx)?), counts);
    let first = json!({"arrangement": FIRST, "short_before": 42, "placements": 113});
    assert_eq!(json!(Tree::classic(8)?.first_solution(&cx)?), first);
    assert_eq!(first_arrangement(8, &cx)?.unwrap().columns(), FIRST);

    let (board, mut all) = (PartialBoard::new(8)?.with_queen(4, 2)?.with_queen(5, 4)?, Vec::new());
    board.search(queens::query::Completions::All, &mut Default::default(), &cx, |completion| {
        all.push(completion.to_string());
        Ok(Continue(()))
    })?;
    assert_eq!(all.len(), 2);
    Ok(())
}

/// A job with only the required items.
struct Squares;

impl Job for Squares {
    type Out = u128;

    fn id(&self) -> String {
        "squares v1".into()
    }

    fn units(&self) -> u64 {
        4
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<u128> {
        cx.check()?;
        Ok((unit * unit).into())
    }
}

/// A job with every item. It ends after three units, and claims this many bytes.
struct FirstThree(u64);

impl Job for FirstThree {
    type Out = Vec<u64>;
    const OPEN_ENDED: bool = true;

    fn id(&self) -> String {
        "first-three v1".into()
    }

    fn units(&self) -> u64 {
        1000
    }

    fn run(&self, unit: u64, _: &Context) -> Result<Vec<u64>> {
        Ok(vec![unit])
    }

    fn done(&self, so_far: &Vec<u64>) -> bool {
        so_far.len() == 3
    }

    fn memory(&self, _threads: usize) -> u64 {
        self.0
    }
}

#[test]
fn jobs_and_contexts() -> Result<()> {
    let seen = Arc::new(Mutex::new(Vec::<(String, u64, Option<u64>)>::new()));
    let log = seen.clone();
    let kernel: Kernel = "portable".parse()?;
    let cx = Context::default().with_threads(2usize).with_kernel(kernel).with_progress(
        move |Progress { label, done, total, .. }| {
            log.lock().unwrap().push((label.to_owned(), done, total));
        },
    );
    assert_eq!((cx.threads(), cx.kernel().to_string()), (2, "portable".into()));
    assert!(Kernel::available().contains(&kernel));
    assert_eq!(cx.run(&Squares)?, 14);
    assert!(seen.lock().unwrap().contains(&("squares v1".into(), 4, Some(4))));
    assert_eq!(cx.run(&FirstThree(0))?, [0, 1, 2]);
    assert!(matches!(cx.run(&FirstThree(u64::MAX / 2)), Err(Error::OutOfMemory(_))));

    let cancelled = cx.clone().with_cancel(Arc::new(AtomicBool::new(true)));
    assert!(matches!(cancelled.run(&Squares), Err(Error::Interrupted)));
    assert!(matches!(cx.with_timeout(Duration::ZERO).run(&Squares), Err(Error::TimedOut)));
    Ok(())
}

#[test]
fn errors() {
    let (cx, folder) = (Context::default(), Folder::new());
    folder.write("file", "");
    let Error::Invalid(message) = count_solutions(0, &cx).unwrap_err() else { panic!() };
    assert!(message.contains("not 0"));
    let missing = cx.clone().with_merge([folder.path("missing")]).unwrap_err();
    let Error::Unreadable { place, cause, .. } = missing else { panic!("{missing:?}") };
    assert!(place.ends_with("missing") && !cause.is_empty());
    let refused = cx.with_checkpoint(folder.path("file")).run(&Squares).unwrap_err();
    let Error::Io { action, source, .. } = refused else { panic!("{refused:?}") };
    assert!(action.contains("file") && source.raw_os_error().is_some());
    assert!(matches!(std::io::Error::other("mine").into(), Error::Other(_)));
    for made in [Error::Fault("mine".into()), Error::Incomplete("mine".into())] {
        let result: Result<(), Error> = Err(made);
        assert!(result.is_err_and(|error| error.to_string() == "mine"));
    }
    assert_eq!(Error::Other("mine".into()).to_string(), "mine");
}

/// The leaves, their queens, and the step and first column of each solution.
#[derive(Default, Serialize, Deserialize)]
struct Steps {
    leaves: u64,
    queens: u64,
    solutions: Vec<(u64, u8)>,
}

impl Summary for Steps {
    fn merge(&mut self, later: Self) {
        let moved = later.solutions.iter().map(|&(step, column)| (self.leaves + step, column));
        self.solutions.extend(moved);
        self.leaves += later.leaves;
        self.queens += later.queens;
    }
}

impl Steps {
    fn visit(&mut self, leaves: &Leaves) {
        let mut batch = Self { leaves: leaves.count(), ..Self::default() };
        leaves.for_each(|columns: &[u8]| batch.queens += columns.len() as u64);
        batch.solutions.extend(leaves.solutions().map(|it| (it.index + 1, it.columns[0])));
        self.merge(batch);
    }

    fn tables(self, n: u32) -> Vec<Table> {
        let mut table = Table::new("steps", n, &["leaves", "queens", "first", "last column"]);
        let (first, last) = (self.solutions[0], self.solutions.last().unwrap());
        table.push(&[&self.leaves, &self.queens, &first.0, &format!("{}, at last", last.1)]);
        assert!(table.to_csv().starts_with("n,leaves,queens,first,last column\n"));
        vec![table]
    }
}

const STEPS: &str = "n,leaves,queens,first,last column\n8,736,4634,43,\"8, at last\"\n";

/// The shard was stored by a pass of the released `LeafPass` kind, with the same id.
#[test]
fn a_users_pass_finishes_the_releases_shard() -> Result<()> {
    let folder = Folder::new();
    let (cx, saved) = (Context::default, folder.path("saved"));
    let pass = |n| Task::walk(&Tree::classic(n)?, "steps v1", Steps::visit, move |it| it.tables(n));
    let run = |data: &str, cx: Context| pass.save(8, &DataFolder::new(folder.path(data)), &cx);
    run("whole", cx())?;
    folder.copy_fixture("shards/own-pass", "saved");
    assert!(folder.ok("status saved").contains("steps v1 n=8"));
    assert!(matches!(run("merged", cx().with_merge([&saved])?), Err(Error::Incomplete(_))));
    run("shard", cx().with_shard(&saved, 1, 2)?)?;
    assert!(!folder.path("shard/steps.csv").exists());
    run("merged", cx().with_merge([&saved])?)?;
    run("verified", cx().with_verified_merge([&saved], 1.0, 1)?)?;
    run("resumed", cx().with_checkpoint(&saved))?;
    folder.assert_no_work_redone("shards/own-pass");
    for data in ["whole", "merged", "verified", "resumed"] {
        assert_eq!(folder.read(&format!("{data}/steps.csv")), STEPS);
    }
    Ok(())
}
