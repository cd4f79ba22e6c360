//! A program that uses each item of the released library. If it has to change, so do users'.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use queens::{
    Arrangement, Context, DataFolder, Enumerator, Error, FirstSolution, Job, Kernel, Leaf, Leaves,
    PartialBoard, Pass, Progress, Result, Solution, SolutionCounts, Summary, Table, Task, Tree,
    closed_form, count_solutions, first_arrangement, first_solution, locate, random_solution,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::common::Folder;

/// Compiles only if each type has these traits, and can be shared between threads.
macro_rules! implements {
    ($($type:ty: $($trait:path),+;)+) => {$(
        const _: () = {
            const fn check<T: Send + Sync + Unpin + Debug $(+ $trait)+>() {}
            check::<$type>()
        };
    )+};
}

implements! {
    Arrangement: Clone, Ord, Hash, Display, Serialize, DeserializeOwned, From<Vec<u32>>, From<Leaf>;
    Context: Clone, Default;
    Enumerator: Clone, FusedIterator<Item = Leaf>, UnwindSafe, RefUnwindSafe;
    Error: std::error::Error, From<std::io::Error>;
    FirstSolution: Clone, Eq, Summary;
    Kernel: Copy, Eq, Default, Display, std::str::FromStr<Err = Error>;
    Leaf: Copy, Eq, Display;
    Leaves: Sized;
    PartialBoard: Clone, UnwindSafe, RefUnwindSafe;
    Progress<'static>: Copy;
    Solution<'static>: Copy;
    SolutionCounts: Copy, Eq, Summary;
    Table: Clone, UnwindSafe, RefUnwindSafe;
    u128: Summary;
    Vec<String>: Summary;
}

const FIRST: [u32; 8] = [1, 5, 8, 6, 3, 7, 2, 4];

#[test]
fn leaves_and_steps() -> Result<()> {
    let cx = Context::default();
    assert_eq!(Enumerator::new(8u32)?.count(), 736);
    let leaf: Leaf = Enumerator::from_step(8u32, 43u128, &cx)?.next().unwrap();
    let (step, columns): (u128, &[u8]) = (leaf.step(), leaf.columns());
    assert_eq!((step, leaf.is_complete(), leaf.to_string()), (43, true, "1 5 8 6 3 7 2 4".into()));
    assert_eq!([locate(8, columns, &cx)?, locate(8, &FIRST, &cx)?], [43u128; 2]);

    let first: FirstSolution = first_solution(8u32, &cx)?;
    assert_eq!(first.arrangement, Some(Arrangement::from(leaf)));
    assert_eq!([first.short_before, first.placements, first.backtracks()], [42u128, 113, 105]);
    assert_eq!(first.step(), Some(43u128));
    let stored = json!({"arrangement": FIRST, "short_before": 42, "placements": 113});
    assert_eq!(json!(first), stored);
    Ok(())
}

#[test]
fn counts_and_boards() -> Result<()> {
    let cx = Context::default();
    let counts: SolutionCounts = count_solutions(8u32, &cx)?;
    let SolutionCounts { total, half_turn, quarter_turn, .. } = counts;
    assert_eq!([total, half_turn, quarter_turn, counts.unique()], [92u128, 4, 0, 12]);
    assert_eq!(json!(counts), json!({"total": 92, "half_turn": 4, "quarter_turn": 0}));

    let first: Arrangement = first_arrangement(8u32, &cx)?.unwrap();
    assert_eq!((first.columns(), first.is_solution()), (&FIRST[..], true));
    assert!(!Arrangement::from(vec![1u32, 2]).is_solution());
    assert_eq!(closed_form(8u32, &cx)?.unwrap().to_string(), "2 4 6 8 3 1 7 5");
    assert_eq!(random_solution(8u32, 1u64, &cx)?.unwrap().to_string(), "7 2 4 1 8 5 3 6");
    assert_eq!(closed_form(3, &cx)?, None);
    Ok(())
}

#[test]
fn partial_boards() -> Result<()> {
    let cx = Context::default();
    let board = PartialBoard::new(8u32)?.with_queen(4u32, 2u32)?.with_queen(5, 4)?;
    let mut all = Vec::new();
    board.for_each(&cx, |completion: Arrangement| {
        all.push(completion);
        Ok(ControlFlow::Continue(()))
    })?;
    assert_eq!((board.count(&cx)?, all.len()), (2u128, 2));
    assert_eq!(board.first(&cx)?.as_ref(), all.first());
    assert!(all.contains(&board.any(&cx)?.unwrap()));
    assert_eq!(board.with_blocked(1u32, 6u32)?.count(&cx)?, 1);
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
        for Solution { index, columns, .. } in leaves.solutions() {
            assert_eq!(columns.len() as u32, leaves.n());
            batch.solutions.push((index + 1, columns[0]));
        }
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
    run("shard", cx().with_shard(&saved, 1u32, 2u32)?)?;
    assert!(!folder.path("shard/steps.csv").exists());
    run("merged", cx().with_merge(vec![PathBuf::from(&saved)])?)?;
    run("verified", cx().with_verified_merge([&saved], 1.0f64, 1u64)?)?;
    run("resumed", cx().with_checkpoint(&saved))?;
    folder.assert_no_work_redone("shards/own-pass");
    for data in ["whole", "merged", "verified", "resumed"] {
        assert_eq!(folder.read(&format!("{data}/steps.csv")), STEPS);
    }
    Ok(())
}
