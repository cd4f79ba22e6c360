//! A pass of your own: how many complete leaves can stand in a row in the list?
//!
//! `cargo run --release --example longest_run` writes `longest_run.csv` in the current folder.

use queens::{Context, DataFolder, Leaves, Pass, Result, Summary, Table, Task, Tree};
use serde::{Deserialize, Serialize};

/// A stretch of the list, with its runs of complete leaves at each end and at their longest.
#[derive(Default, Serialize, Deserialize)]
struct Runs {
    leaves: u64,
    head: u64,
    tail: u64,
    longest: u64,
}

impl Summary for Runs {
    fn merge(&mut self, later: Self) {
        self.longest = self.longest.max(later.longest).max(self.tail + later.head);
        self.head += if self.head == self.leaves { later.head } else { 0 };
        self.tail = later.tail + if later.tail == later.leaves { self.tail } else { 0 };
        self.leaves += later.leaves;
    }
}

fn visit(runs: &mut Runs, leaves: &Leaves) {
    leaves.for_each(|columns| {
        let run = u64::from(columns.len() as u32 == leaves.n() && !columns.contains(&0));
        runs.merge(Runs { leaves: 1, head: run, tail: run, longest: run });
    });
}

/// A function from n to a task is a pass.
fn longest_run(n: u32) -> Result<Task<'static>> {
    Task::walk(&Tree::classic(n)?, "longest-run v1", visit, move |runs| {
        let mut table = Table::new("longest_run", n, &["run"]);
        table.push(&[&runs.longest]);
        vec![table]
    })
}

fn main() -> Result<()> {
    longest_run.save(1..=14, &DataFolder::new("."), &Context::default())
}
