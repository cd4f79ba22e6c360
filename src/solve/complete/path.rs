//! What plain search keeps as it goes: the queens on its path, the completions that it has found,
//! and the limits at which it gives up. [`endgame`](super::endgame) and [`lanes`](super::lanes)
//! each extend the same path.

use std::ops::ControlFlow::{self, Break, Continue};

use super::partial::Partial;
use crate::{Arrangement, Context, Result};

/// Nodes between two looks at the clock and the limits. Fewer stop sooner, and forecast worse.
pub(super) const NODES_BETWEEN_CHECKS: u64 = 4096;

/// A cell, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Square {
    pub(super) row: u16,
    pub(super) column: u16,
}

impl Square {
    pub(super) fn new(row: usize, column: usize) -> Self {
        Self { row: row as u16, column: column as u16 }
    }

    /// Whether two queens can stand on these cells.
    #[inline(always)]
    pub(super) fn spares(self, other: Self) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        (down != 0) & (across != 0) & (down != across)
    }
}

/// When a search gives up. All are numbers of nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// For each completion found, and for the first.
    pub(super) patience: u64,
    /// What is forecast to be left. Four times this ends the search whatever the forecast.
    pub(super) remaining: u64,
}

pub(super) const UNLIMITED: Limits = Limits { patience: u64::MAX, remaining: u64::MAX };

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Count,
    /// Each completion is kept, and counts as a node for each of its queens. So the limits bound
    /// the memory too.
    List,
    /// Whether there is a completion.
    Any,
    /// The first completion: rows are filled from the top.
    First,
}

/// What a search came to.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) gave_up: bool,
    pub(super) completions: u64,
    pub(super) nodes: u64,
    /// Unless they are only counted, the completions' columns in the open rows, end to end.
    pub(super) columns: Vec<u16>,
}

impl Outcome {
    /// Gives `visit` the completions that were kept, in order. `position` is the one that was
    /// searched.
    pub(super) fn each(
        &self,
        position: &mut Partial,
        visit: &mut dyn FnMut(Arrangement) -> Result<ControlFlow<()>>,
        cx: &Context,
    ) -> Result<ControlFlow<()>> {
        let rows = position.open_rows();
        let kept = |index: usize| &self.columns[index * rows.len()..][..rows.len()];
        let mut all: Vec<_> = (0..self.completions as usize).map(kept).collect();
        all.sort_unstable();
        let Some(first) = all.first() else { return Ok(Continue(())) };
        let added = rows.iter().copied().zip(first.iter().map(|&column| column.into()));
        // The given queens may be far more than the added ones, so they are checked only here.
        let first = position.completed_by(added)?;
        for added in all {
            cx.check()?;
            let mut columns = first.columns().to_vec();
            let mut is_legal = true;
            for (&row, &column) in rows.iter().zip(added) {
                is_legal &= position.is_free(row, column.into());
                position.place(row, column.into());
                columns[row] = u32::from(column) + 1;
            }
            for &row in &rows {
                position.lift(row);
            }
            let found = if is_legal { columns.into() } else { return Err(super::failed_check()) };
            if visit(found)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }
}

/// A queen that the search has put down.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) queen: Square,
    /// The choices that its line had, and how many came before this one.
    pub(super) choices: u16,
    pub(super) tried: u16,
}

/// A plain search that is under way.
pub(super) struct Search<'a> {
    pub(super) goal: Goal,
    limits: Limits,
    cx: &'a Context,
    /// For each open row, how many open rows are above it.
    pub(super) open_above: Vec<usize>,
    pub(super) path: Vec<Step>,
    pub(super) next_check: u64,
    pub(super) outcome: Outcome,
}

impl<'a> Search<'a> {
    pub(super) fn new(goal: Goal, limits: Limits, cx: &'a Context) -> Self {
        let (open_above, path, outcome) = Default::default();
        Self {
            goal,
            limits,
            cx,
            open_above,
            path,
            next_check: NODES_BETWEEN_CHECKS.min(limits.patience),
            outcome,
        }
    }

    /// Keeps the completion that the path has reached.
    pub(super) fn keep(&mut self) -> ControlFlow<()> {
        if self.goal != Goal::Any {
            let columns = &mut self.outcome.columns;
            let start = columns.len();
            columns.resize(start + self.path.len(), 0);
            for Step { queen, .. } in &self.path {
                columns[start + self.open_above[usize::from(queen.row)]] = queen.column;
            }
            self.outcome.nodes += self.path.len() as u64;
        }
        if self.goal == Goal::List { Continue(()) } else { Break(()) }
    }

    /// Now and then, fails if the work is cancelled, and breaks if a limit is passed.
    pub(super) fn check(&mut self) -> Result<ControlFlow<()>> {
        let Outcome { nodes, completions, .. } = self.outcome;
        if nodes < self.next_check {
            return Ok(Continue(()));
        }
        self.next_check = nodes + NODES_BETWEEN_CHECKS;
        self.cx.check()?;
        // The share of the tree that is done, if siblings are alike.
        let steps = self.path.iter().rev();
        let done = steps
            .fold(0.5, |below, step| (f64::from(step.tried) + below) / f64::from(step.choices));
        let left = (nodes as f64 * (1.0 / done - 1.0)) as u64;
        self.outcome.gave_up = nodes / (completions + 1) > self.limits.patience
            || left.max(nodes / 4) > self.limits.remaining;
        Ok(if self.outcome.gave_up { Break(()) } else { Continue(()) })
    }
}
