//! `activity`: how many solutions have a queen on each cell.

use serde::{Deserialize, Serialize};

use super::{Method, Settings, Task};
use crate::job::{ForVariant, add_counts};
use crate::table::Kind::{Count, Share};
use crate::table::{Schema, Shape, share};
use crate::{Error, Leaves, Pass, Result, Summary, Table, Tree};

pub(crate) static ACTIVITY: Schema = Schema {
    name: "activity",
    columns: &[("n", Count), ("row", Count), ("column", Count), ("count", Count), ("share", Share)],
    key: &["n", "row", "column"],
    shape: Shape::ByCell,
};

/// The largest n that `auto` always walks. The split is faster, but relies on the board's
/// symmetries, and the article's claims about these sizes should rest on nothing assumed.
const ALWAYS_WALKED: u32 = 16;

/// Whether the pass takes a size from the walk.
pub(super) fn walks(settings: &Settings) -> impl Fn(u32) -> bool + use<> {
    let (method, has_split) = (settings.method, settings.variant.has_default_solutions());
    let walked_anyway = settings.sizes_of("symmetry");
    move |n| match method {
        Method::Walk => true,
        Method::Split => false,
        _ => n <= ALWAYS_WALKED || walked_anyway.contains(n) || !has_split,
    }
}

/// The pass, given the `walk` that it shares with `symmetry`.
pub(super) fn pass(
    settings: &Settings,
    walk: impl Fn(&Tree) -> Result<Task<'static>> + 'static,
) -> Box<dyn Pass> {
    let (walks, threads) = (walks(settings), settings.threads);
    settings.each_tree(move |tree| {
        let (n, variant) = (tree.n(), tree.variant());
        if walks(n) {
            return walk(tree);
        }
        if !variant.has_default_solutions() {
            return Err(Error::Invalid(format!(
                "the colour split gives activity only for queens on an empty board, not for this \
                 variant ({variant}); use the walk"
            )));
        }
        let job = ForVariant::new(crate::count::Activity::new(n, threads)?, variant);
        Ok(Task::new(n, job, move |orbits| vec![table(n, &orbits.cells(n))]).by("split"))
    })
}

/// The cells, row by row. All the solutions of the largest n allowed fit 64 bits.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Activity(Vec<u64>);

impl Summary for Activity {
    fn merge(&mut self, later: Self) {
        add_counts(&mut self.0, later.0);
    }
}

impl Activity {
    pub(super) fn visit(&mut self, leaves: &Leaves) {
        let n = leaves.n() as usize;
        self.0.resize(n * n, 0);
        let (prefix, solutions) = (leaves.prefix(), leaves.stretch().solutions.len() as u64);
        let (top, rest) = self.0.split_at_mut(prefix.len() * n);
        for (row, &column) in top.chunks_exact_mut(n).zip(prefix) {
            row[usize::from(column) - 1] += solutions;
        }
        for solution in leaves.solutions() {
            let mut row_start = 0;
            for &column in &solution.columns[prefix.len()..] {
                rest[row_start + usize::from(column) - 1] += 1;
                row_start += n;
            }
        }
    }

    pub(super) fn table(&self, n: u32) -> Table {
        table(n, &self.0)
    }
}

fn table(n: u32, cells: &[impl Copy + Into<u128>]) -> Table {
    let counts = cells.iter().map(|&count| count.into());
    let solutions = counts.clone().take(n as usize).sum();
    let mut table = ACTIVITY.table(n);
    for (cell, count) in (0..).zip(counts) {
        table.push(&[&(cell / n + 1), &(cell % n + 1), &count, &share(count, solutions)]);
    }
    table
}

pub(super) fn finding(table: &Table) -> Option<String> {
    let percents = || table.rows().filter_map(|row| Some(100.0 * row.real("share")?));
    let (least, most) = (percents().reduce(f64::min)?, percents().reduce(f64::max)?);
    Some(format!("a cell lies on {least:.2}% to {most:.2}% of the solutions"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Run;
    use crate::analysis::passes::shared_walk::{ACTIVITY_PASS, SYMMETRY_PASS};

    #[test]
    fn auto_walks_up_to_16_and_beside_symmetry() {
        let runs = &[Run::new(&SYMMETRY_PASS, 18.into(), &Default::default())];
        for (method, expected) in [
            (Method::Auto, ["walk", "split", "walk", "split"]),
            (Method::Walk, ["walk"; 4]),
            (Method::Split, ["split"; 4]),
        ] {
            let pass = (ACTIVITY_PASS.pass)(&Settings::of(runs, method));
            assert_eq!([16, 17, 18, 19].map(|n| pass.task(n).unwrap().method.unwrap()), expected);
        }
    }
}
