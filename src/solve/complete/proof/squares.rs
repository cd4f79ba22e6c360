//! The rule of [`squares`], as steps of a proof.
//!
//! Each diagonal gets a variable that says whether it has a queen. Sums of the rows and columns then
//! give equations on these variables alone: how many diagonals and anti-diagonals are used, the sum
//! of each family, the sum of the squares of both, and that both have as many odd ones.
//!
//! The search lists the solutions of those equations from tables, which would make a long proof.
//! Here they are the leaves of a tree that splits on one diagonal after another:
//!
//! ```text
//! choose(family, a limit on its squares):
//!     take the run of open lines whose sum is just below what is left; a is its first, b the next
//!     limit + (a + b) * the sum - a * b * the count: a line v now costs (v - a)(v - b)
//!     follow what that forces; a contradiction ends it
//!     assume that a has a queen, and choose the rest; go on without a
//!
//! refute "the anti-diagonals' squares are less than the table's least":  choose(anti-diagonals)
//! choose(diagonals), with that much less for their squares; and below each choice
//!     choose(anti-diagonals); and below each choice, which is a pattern
//!         split on cells
//! ```
//!
//! For example, let two of the lines 1, 2, 3, 4 and 5 be used, with a sum of 6. The run 2 3 has the
//! sum 5, just below that, and the next line is 4. So a = 2 and b = 4, and the five lines cost 3, 0,
//! -1, 0 and 3. A tight limit on the squares now rules out the outer two.
//!
//! Without the first step, the diagonals could seem to have all the slack to themselves.

use std::ops::Range;

use super::log::{Equation, Log, Place, Variable};
use super::tree::{Node, Tree};
use crate::Result;
use crate::kernel::WIDTH;
use crate::solve::complete::squares;

/// A tree of fewer nodes than about this is written as it is. The rule's definitions and tables
/// would cost as much.
const FEW_NODES: usize = 1000;

/// The weights of a row, a column, a diagonal and an anti-diagonal, each from the line's value. The
/// last two of any cell weigh as much as its first two.
type Weights = [fn(i64) -> i64; 4];

const DIAGONAL_COUNT: Weights = [|_| 1, |_| 0, |_| 1, |_| 0];
const DIAGONAL_SUM: Weights = [|r| r, |c| -c, |d| d, |_| 0];
const ANTI_COUNT: Weights = [|_| 1, |_| 0, |_| 0, |_| 1];
const ANTI_SUM: Weights = [|r| r, |c| c, |_| 0, |s| s];
const SQUARES: Weights = [|r| 2 * r * r, |c| 2 * c * c, |d| d * d, |s| s * s];
const ODD_ONES: Weights = [|_| 0, |_| 0, |d| d & 1, |s| -(s & 1)];

/// A diagonal or an anti-diagonal.
#[derive(Clone, Copy)]
struct Line {
    value: i64,
    has_queen: Variable,
    /// It says that the variable is the sum of the line's cells.
    meaning: Equation,
}

/// The diagonals of one direction.
struct Family<'a> {
    /// Their values rise.
    lines: &'a [Line],
    /// The equations for the number of those with a queen, and for the sum of their values.
    count: Equation,
    sum: Equation,
    /// What that number and that sum are.
    totals: (usize, i64),
}

impl Tree<'_> {
    /// Refutes a root of the tree, by the rule of squares if that promises the shorter proof.
    pub(super) fn refute_root(&self, log: &mut Log, mut node: Node) -> Result<()> {
        if !log.is_refuted() {
            self.bound_afresh(log, &mut node)?;
        }
        if log.is_refuted() {
            return Ok(());
        }
        // The search is a hundred times faster than the proof, so it can try the tree beforehand.
        let stored = self.stored(log, &node);
        let ends_within = |nodes: usize| {
            let work = nodes.div_ceil(WIDTH) as u64 * self.problem.batch_work();
            let turn = self.problem.work(stored.clone(), work, self.cx)?;
            Result::<_>::Ok(turn.left.is_empty() || turn.found.is_some())
        };
        if !ends_within(FEW_NODES)?
            && let Some(outlook) = squares::outlook(self.model, &self.model.lines_of(&stored))
            && !ends_within(outlook.pairs_of_choices)?
        {
            return self.refute_by_squares(log, &node, outlook.least_of_antis);
        }
        self.refute_by_cells(log, node)
    }

    fn refute_by_squares(&self, log: &mut Log, node: &Node, least_of_antis: i64) -> Result<()> {
        let model = self.model;
        let define = |line: usize| {
            let cells = log.constraint(self.diagonal(line)).terms.iter();
            let cells: Vec<_> = cells.map(|&(_, cell)| (1, cell)).collect();
            let (has_queen, meaning) = log.define(&cells, 1, 1)?;
            Ok(Line { value: model.values[line], has_queen, meaning })
        };
        let lines = (model.columns.end..model.lines()).map(define).collect::<Result<Vec<_>>>()?;
        log.watch(lines.iter().map(|line| line.meaning));
        let (diagonals, antis) = lines.split_at(lines.len() - model.groups[2].len());

        let total = |lines: &Range<usize>| model.values[lines.clone()].iter().sum::<i64>();
        let (open, rows, columns) = (model.rows.len(), total(&model.rows), total(&model.columns));
        let mut equation = |weights| self.equation(log, [diagonals, antis], weights);
        let squares = equation(SQUARES);
        // No later sum names this equation. It is made only so that the log follows what it forces.
        equation(ODD_ONES);
        let [count, sum] = [DIAGONAL_COUNT, DIAGONAL_SUM].map(&mut equation);
        let diagonals = &Family { lines: diagonals, count, sum, totals: (open, rows - columns) };
        let [count, sum] = [ANTI_COUNT, ANTI_SUM].map(&mut equation);
        let antis = &Family { lines: antis, count, sum, totals: (open, rows + columns) };
        if log.is_refuted() {
            return Ok(());
        }

        let by_cells = |log: &mut Log| self.refute_by_cells(log, node.clone());
        let off_the_corner = antis.lines.iter().filter(|line| line.value > 0);
        let terms: Vec<_> = off_the_corner.map(|it| (it.value.pow(2), it.has_queen)).collect();
        let highest = terms.iter().map(|(square, _)| square).sum();
        let (is_reached, meaning) = log.define(&terms, least_of_antis, highest)?;
        log.assume(is_reached, false, |log| self.choose(log, antis, meaning.at_most, &by_cells))?;

        let limit = log.sum(vec![squares.times(-1), meaning.times(1)]);
        let by_antis = |log: &mut Log| self.choose(log, antis, squares.at_most, &by_cells);
        self.choose(log, diagonals, limit, &by_antis)
    }

    /// Adds up all the lines with these weights, so that the cells cancel. The equation that is left
    /// is on the variables of the two `families`, and is watched from now on.
    fn equation(&self, log: &mut Log, families: [&[Line]; 2], weights: Weights) -> Equation {
        let (model, [of_row, of_column, of_diagonal, of_anti]) = (self.model, weights);
        let mut parts = Vec::new();
        for (&row, &column) in model.values.iter().zip(&model.values[model.columns.clone()]) {
            parts.push((self.grid.row(row as usize), of_row(row)));
            parts.push((self.grid.column(column as usize), of_column(column)));
        }
        for (family, weight) in families.into_iter().zip([of_diagonal, of_anti]) {
            parts.extend(family.iter().map(|line| (line.meaning, -weight(line.value))));
        }
        let half = |sign: i64| {
            log.sum(parts.iter().map(|(part, weight)| part.times(sign * weight)).collect())
        };
        let [at_least, at_most] = [1, -1].map(half);
        let equation = Equation { at_least, at_most };
        log.watch([equation]);
        equation
    }

    /// Splits on the lines of a family until all are decided, and leaves each such choice to `refute`.
    /// The constraint `limit` keeps the squares of the chosen values small.
    fn choose(
        &self,
        log: &mut Log,
        family: &Family,
        limit: Place,
        refute: &dyn Fn(&mut Log) -> Result<()>,
    ) -> Result<()> {
        while !log.is_refuted() {
            self.note_progress(log)?;
            let ((mut count, mut sum), mut open) = (family.totals, Vec::new());
            for line in family.lines {
                match log.value(line.has_queen) {
                    None => open.push(line),
                    Some(true) => (count, sum) = (count - 1, sum - line.value),
                    Some(false) => {}
                }
            }
            if open.is_empty() {
                log.apply_sum(vec![(limit, 1)]);
                return refute(log);
            }
            // The count is watched, so some of the open lines have a queen, and not all.
            let runs =
                open.windows(count).map(|run| run.iter().map(|line| line.value).sum::<i64>());
            let runs_within_sum = runs.take_while(|&run| run <= sum).count();
            let first = open[runs_within_sum.saturating_sub(1)];
            let (a, by_sum, by_count) = (first.value, family.sum, family.count);
            let after_the_run = open.get(runs_within_sum.saturating_sub(1) + count);
            log.apply_sum(match after_the_run {
                // Even the first run has too large a sum.
                _ if runs_within_sum == 0 => {
                    vec![by_sum.times(-1), by_count.times(open[count - 1].value)]
                }
                // Only the last run can reach the sum.
                None => vec![by_sum.times(1), by_count.times(-a)],
                Some(&&Line { value: b, .. }) => {
                    vec![(limit, 1), by_sum.times(a + b), by_count.times(-a * b)]
                }
            });
            if !log.is_refuted() && log.value(first.has_queen).is_none() {
                log.assume(first.has_queen, true, |log| self.choose(log, family, limit, refute))?;
            }
        }
        Ok(())
    }
}
