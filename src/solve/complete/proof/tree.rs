//! The pruned tree of one position, as steps of a proof.
//!
//! The search's own [`scale`](crate::solve::complete::scale) and [`bound`](crate::solve::complete::bound) put prices on
//! the lines of each node. Those prices are the factors of a sum of the lines' constraints, and that
//! sum forces what the bound would drop. The search's own rule then chooses a cell to split on.

use super::claim::Grid;
use super::log::{Addend, Log, Place, Variable};
use crate::kernel::{Routine, Simd};
use crate::solve::complete::model::{CellLines, GROUPS, Model};
use crate::solve::complete::nodes::{NodeLanes, Stack};
use crate::solve::complete::roots::ROOT_SWEEPS;
use crate::solve::complete::search::Problem;
use crate::{Context, Error, Result};

/// Sweeps of scaling at each node. The search has fewer, but here a node costs far more than they do.
const SWEEPS: i32 = 10;

/// The tree of a position whose free cells are the log's open variables.
pub(super) struct Tree<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) model: &'a Model,
    pub(super) grid: Grid,
    /// For each cell of the model, its variable.
    pub(super) variables: Vec<Variable>,
    pub(super) cx: &'a Context,
}

/// What a node has beside the log's values.
#[derive(Clone)]
pub(super) struct Node {
    /// As the search stores it, for its weights.
    stored: Stack,
    /// The least and the most queens above the main diagonal.
    pub(super) least: Limit,
    pub(super) most: Limit,
}

/// A limit on the queens above the main diagonal.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) queens: usize,
    /// The constraint that says so. None is needed for 0 queens at least, or for all at most.
    pub(super) reason: Option<Place>,
}

/// The factors of a sum. A positive one is for "at least", and a negative one for "at most".
pub(super) struct Factors {
    /// For the queens on each line of the model. No diagonal's is positive.
    pub(super) lines: Vec<i64>,
    /// For the queens above the main diagonal.
    pub(super) upper: i64,
}

/// What the search would do at a node.
struct Advice {
    factors: Factors,
    /// The model's cell to split on, unless the node is refuted.
    cell: Option<usize>,
    /// The fractional number of queens above the main diagonal.
    upper_queens: f32,
}

/// What ends a proof that has come upon a model of its claim.
pub(super) fn wrong_answer() -> Error {
    Error::Invalid("the answer has no proof, since it passes over a completion of the board".into())
}

impl<'a> Tree<'a> {
    pub(super) fn new(problem: &'a Problem, grid: Grid, cx: &'a Context) -> Self {
        let model = &problem.model;
        let place = |line: u16| model.values[usize::from(line)] as usize;
        let variable = |cell: &CellLines| grid.variable(place(cell[0]), place(cell[1]));
        Self { problem, model, grid, variables: model.cells.iter().map(variable).collect(), cx }
    }

    /// The node that holds every completion.
    pub(super) fn whole(&self) -> Node {
        let [least, most] = [0, self.model.rows.len()].map(|queens| Limit { queens, reason: None });
        Node { stored: self.model.root(), least, most }
    }

    /// Reports how far the proof is, and fails if it is to stop.
    pub(super) fn note_progress(&self, log: &Log) -> Result<()> {
        self.cx.report("", log.steps(), None);
        self.cx.check()
    }

    /// Splits on one cell after another.
    pub(super) fn refute_by_cells(&self, log: &mut Log, mut node: Node) -> Result<()> {
        while !log.is_refuted() {
            let advice = self.advice(log, &mut node, SWEEPS)?;
            log.apply_sum(self.addends(advice.factors, &node));
            let is_open = |cell: &Variable| log.value(*cell).is_none();
            let cell = match advice.cell.map(|cell| self.variables[cell]) {
                _ if log.is_refuted() => break,
                Some(cell) if is_open(&cell) => cell,
                // Forced moves have gone beyond the advice, so it is asked again.
                Some(_) => continue,
                None => self.variables.iter().copied().find(is_open).ok_or_else(wrong_answer)?,
            };
            log.assume(cell, true, |log| self.refute_by_cells(log, node.clone()))?;
        }
        Ok(())
    }

    /// Applies the bound to a node whose weights are still far from right. Returns the fractional
    /// number of queens above the main diagonal.
    pub(super) fn bound_afresh(&self, log: &mut Log, node: &mut Node) -> Result<f32> {
        let advice = self.advice(log, node, ROOT_SWEEPS)?;
        log.apply_sum(self.addends(advice.factors, node));
        Ok(advice.upper_queens)
    }

    /// The node as the search would have it now.
    pub(super) fn stored(&self, log: &Log, node: &Node) -> Stack {
        let is_left = |cell: usize| log.value(self.variables[cell]) != Some(false);
        self.model.rebuilt(&node.stored, node.least.queens..=node.most.queens, is_left)
    }

    /// The constraints that these factors stand for.
    pub(super) fn addends(&self, mut factors: Factors, node: &Node) -> Vec<Addend> {
        let (model, grid, upper) = (self.model, self.grid, factors.upper);
        let limit = if upper > 0 { node.least } else { node.most };
        if upper < 0 && limit.reason.is_none() {
            // The rows say that there are no more queens than all.
            factors.lines[model.rows.clone()].iter_mut().for_each(|factor| *factor += upper);
        }
        let addend = |(line, (&value, factor)): (usize, (&i64, i64))| match line {
            _ if model.rows.contains(&line) => grid.row(value as usize).times(factor),
            _ if model.columns.contains(&line) => grid.column(value as usize).times(factor),
            _ => (self.diagonal(line), -factor),
        };
        let lines = model.values.iter().zip(factors.lines).enumerate().map(addend);
        lines.chain(limit.reason.map(|reason| (reason, upper.abs()))).collect()
    }

    /// The claim's constraint for a diagonal or an anti-diagonal of the model.
    pub(super) fn diagonal(&self, line: usize) -> Place {
        match self.model.groups[GROUPS - 1].contains(&line) {
            true => self.grid.anti_diagonal(self.model.values[line]),
            false => self.grid.diagonal(self.model.values[line]),
        }
    }

    fn advice(&self, log: &Log, node: &mut Node, sweeps: i32) -> Result<Advice> {
        self.note_progress(log)?;
        node.stored = self.stored(log, node);
        let (model, cx) = (self.model, self.cx);
        cx.kernel().run(Advise { model, stored: &mut node.stored, sweeps, cx })
    }
}

/// Works on one node as the search does, and leaves the new weights in it.
struct Advise<'a> {
    model: &'a Model,
    stored: &'a mut Stack,
    sweeps: i32,
    cx: &'a Context,
}

impl Routine for Advise<'_> {
    type Out = Result<Advice>;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Self::Out {
        let mut batch = NodeLanes::<S>::new(self.model);
        batch.load(self.stored);
        batch.scale(self.sweeps, self.cx)?;
        for (stored, weight) in self.stored[self.model.words()..].iter_mut().zip(&batch.weights) {
            *stored = weight.lanes()[0];
        }
        let upper_queens = batch.upper_queens();
        batch.bound();
        let prices = batch.spare_ints.iter().map(|price| price.lanes()[0].into());
        let factors = factors(self.model, prices.collect());
        let cell = usize::try_from(batch.cells_to_split_on().lanes()[0]).ok();
        Ok(Advice { factors, cell, upper_queens })
    }
}

/// The bound's argument as a sum, from its prices: of each row's dearest cell, of the other lines,
/// and last of the groups.
fn factors(model: &Model, mut lines: Vec<i64>) -> Factors {
    let groups = lines.split_off(model.lines());
    // Each queen pays for the anti-diagonals' group and for the lower one, which the rows count.
    // An upper queen pays the difference to her own.
    let (upper, lower, anti) = (groups[0], groups[1], groups[2]);
    lines[model.rows.clone()].iter_mut().for_each(|price| *price = lower + anti - *price);
    for (group, full) in model.groups.iter().zip(groups) {
        lines[group.clone()].iter_mut().for_each(|price| *price -= full);
    }
    Factors { lines, upper: upper - lower }
}
