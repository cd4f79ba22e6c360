//! `gaps`: how many short leaves lie between consecutive solutions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Task;
use crate::job::add_counts;
use crate::table::Kind::Count;
use crate::table::{Checked, Schema, Shape};
use crate::text::number::grouped;
use crate::tree::{Cut, HalfWalk, Stretch};
use crate::{Result, Summary, Table, Tree};

pub(crate) static GAPS: Schema = Schema {
    name: "gaps",
    columns: &[("n", Count), ("gap", Count), ("count", Count)],
    key: &["n", "gap"],
    shape: Shape::Histogram { of: "gap", empty_with: "fewer than two solutions" },
    checked: Some(Checked { default: 16, variants: 10 }),
};

/// Walks one half of a tree that has a mirror. Each leaf's complement then stands as far from the
/// list's other end, which is proved, and which `symmetry` checks.
pub(super) fn half_walk(tree: &Tree) -> Result<Task<'static>> {
    let (n, cut) = (tree.n(), Cut::new(tree)?);
    let (has_mirror, middle) = (cut.has_mirror(), cut.has_middle_leaf().into());
    let whole = move |walked: Gaps| if has_mirror { walked.with_mirror(middle) } else { walked };
    let walk = HalfWalk { id: "gaps v1", cut, visit: Gaps::visit };
    let task = Task::new(n, walk, move |walked| vec![whole(walked).table(n)]);
    Ok(task.by(if has_mirror { "half-walk" } else { "walk" }))
}

/// Gaps below this are counted in an array, which is quicker than a map but larger to store.
const COMMON: u64 = 512;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Gaps {
    /// The short leaves before the stretch's first solution, if it has one.
    head: Option<u64>,
    /// The short leaves after its last solution, or all of them.
    tail: u64,
    common: Vec<u64>,
    rare: BTreeMap<u64, u64>,
}

impl Summary for Gaps {
    fn merge(&mut self, mut later: Self) {
        if let Some(head) = later.head {
            self.solution_after(head);
        }
        self.tail += later.tail;
        add_counts(&mut self.common, later.common);
        if self.rare.len() < later.rare.len() {
            std::mem::swap(&mut self.rare, &mut later.rare);
        }
        later.rare.into_iter().for_each(|(gap, count)| *self.rare.entry(gap).or_default() += count);
    }
}

impl Gaps {
    /// Appends `short` short leaves and a solution.
    #[inline]
    fn solution_after(&mut self, short: u64) {
        let gap = std::mem::take(&mut self.tail) + short;
        match self.common.get_mut(gap.min(COMMON) as usize) {
            // The array is made for the stretch's first gap, so it has its head by now.
            Some(count) => *count += 1,
            None => self.add_unusual(gap),
        }
    }

    #[cold]
    fn add_unusual(&mut self, gap: u64) {
        if self.head.is_none() {
            self.head = Some(gap);
        } else if gap < COMMON {
            self.common.resize(COMMON as usize, 0);
            self.common[gap as usize] += 1;
        } else {
            *self.rare.entry(gap).or_default() += 1;
        }
    }

    pub(super) fn visit(&mut self, stretch: Stretch) {
        let mut seen = 0;
        for &index in stretch.solutions {
            self.solution_after((index - seen).into());
            seen = index + 1;
        }
        self.tail += stretch.leaves - u64::from(seen);
    }

    /// The stretch, followed by `middle` short leaves and then by itself backwards.
    fn with_mirror(mut self, middle: u64) -> Self {
        let (head, tail) = (self.head.map(|_| self.tail), self.head.unwrap_or(self.tail));
        self.tail += middle;
        self.merge(Self { head, tail, ..self.clone() });
        self
    }

    pub(super) fn table(self, n: u32) -> Table {
        let mut table = GAPS.table(n);
        for (gap, count) in (0..).zip(self.common).chain(self.rare).filter(|(_, count)| *count > 0)
        {
            table.push(&[&gap, &count]);
        }
        table
    }
}

pub(super) fn finding(table: &Table) -> Option<String> {
    let commonest = table.rows().min_by_key(|row| Reverse(row.count("count")))?.count("gap")?;
    let longest = table.rows().next_back()?.count("gap")?;
    Some(format!("the commonest gap is {commonest}, the longest {}", grouped(longest)))
}
