//! The number of queens above the main diagonal, as steps of a proof.
//!
//! "At least k are above it" is a variable that the proof defines, and then assumes or denies.
//!
//! The rule of [`triangles`](crate::solve::complete::triangles) is a sum. On one side of the main diagonal, give
//! each row, column and diagonal a key, so that the three keys of any cell add up to 0: above it,
//! r, -c and c - r. Then k queens there, whose lines are distinct, need the k least keys of the three
//! families to add up to at most 0. To show that, take each line's "at most one" as many times as
//! its key lies below the k-th of its family. Each queen on that side is then counted at least as
//! often as the three k-th keys add up to.

use std::ops::Range;

use super::log::Log;
use super::tree::{Factors, Limit, Node, Tree};
use crate::Result;
use crate::solve::complete::effort::Effort;
use crate::solve::complete::nodes::upper_queens;

/// The key of a diagonal that is not there. It outweighs all the rows and columns together.
const MISSING: i64 = 4 * (super::LARGEST as i64).pow(2);

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Upper,
    /// The main diagonal, and what lies below it.
    Lower,
}

impl Tree<'_> {
    /// Refutes the whole position: first the numbers of upper queens that the rule of triangles
    /// rules out, and then the others.
    pub(super) fn refute(&self, log: &mut Log) -> Result<()> {
        let (open, mut node) = (self.model.rows.len(), self.whole());
        for side in [Side::Upper, Side::Lower] {
            let too_many = self.most_on(side) + 1;
            let refute = |log: &mut Log, node| {
                self.apply_triangle(log, &node, side, too_many);
                Ok(())
            };
            // The queens that the other side cannot take may be too many already.
            if open - node.most.queens >= too_many {
                return refute(log, node);
            }
            if too_many <= open {
                node = self.rule_out(log, node, side, too_many, refute)?;
            }
            if log.is_refuted() {
                return Ok(());
            }
        }
        // As in the search, the position stays whole if many numbers are possible.
        match &self.problem.roots(&mut Effort::unlimited(), self.cx)?[..] {
            [root] if upper_queens(root).count() > 1 => self.refute_root(log, node),
            _ => self.refute_each_number(log, node),
        }
    }

    /// Splits the node's numbers of upper queens at the likeliest, until the bound refutes them all
    /// or one is left.
    fn refute_each_number(&self, log: &mut Log, mut node: Node) -> Result<()> {
        while node.least.queens < node.most.queens {
            let likeliest = self.bound_afresh(log, &mut node)?.ceil() as usize;
            if log.is_refuted() {
                return Ok(());
            }
            let queens = likeliest.clamp(node.least.queens + 1, node.most.queens);
            let refute = |log: &mut Log, node| self.refute_each_number(log, node);
            node = self.rule_out(log, node, Side::Upper, queens, refute)?;
        }
        let upper = node.least.queens;
        for (side, queens) in [(Side::Upper, upper), (Side::Lower, self.model.rows.len() - upper)] {
            // One sum drops the cells on lines that are too far, and the other those that would leave
            // a near line empty.
            self.apply_triangle(log, &node, side, queens);
            self.apply_triangle(log, &node, side, queens + 1);
        }
        self.refute_root(log, node)
    }

    /// Assumes at least so many `queens` on one side, for `refute`. Returns the node with fewer.
    fn rule_out(
        &self,
        log: &mut Log,
        node: Node,
        side: Side,
        queens: usize,
        refute: impl FnOnce(&mut Log, Node) -> Result<()>,
    ) -> Result<Node> {
        let upper = if side == Side::Upper { queens } else { self.model.rows.len() - queens + 1 };
        let cells = self.model.cells.iter().zip(&self.variables);
        let cells = cells.filter(|(lines, _)| self.model.groups[0].contains(&lines[2].into()));
        let terms: Vec<_> = cells.map(|(_, &variable)| (1, variable)).collect();
        let (is_reached, meaning) = log.define(&terms, upper as i64, terms.len() as i64)?;
        let (mut more, mut fewer) = (node.clone(), node);
        more.least = Limit { queens: upper, reason: Some(meaning.at_least) };
        fewer.most = Limit { queens: upper - 1, reason: Some(meaning.at_most) };
        let (assumed, left) = if side == Side::Upper { (more, fewer) } else { (fewer, more) };
        log.assume(is_reached, side == Side::Upper, |log| refute(log, assumed))?;
        Ok(left)
    }

    /// The most queens that the rule of triangles allows on one side.
    fn most_on(&self, side: Side) -> usize {
        let (families, mut sum) = (self.families(side).map(|family| self.rising_keys(family)), 0);
        let fits = |&queen: &usize| {
            sum += families.iter().map(|keys| keys.get(queen).unwrap_or(&MISSING)).sum::<i64>();
            sum <= 0
        };
        (0..self.model.rows.len()).take_while(fits).count()
    }

    /// Applies the sum that is tightest for so many `queens` on one side.
    fn apply_triangle(&self, log: &mut Log, node: &Node, side: Side, queens: usize) {
        if !(1..=self.model.rows.len()).contains(&queens) {
            return;
        }
        let (mut lines, mut counted) = (vec![0; self.model.lines()], 0);
        for family in self.families(side) {
            let last = *self.rising_keys(family.clone()).get(queens - 1).unwrap_or(&MISSING);
            let (family, sign) = family;
            family.for_each(|line| lines[line] = (sign * self.model.values[line] - last).min(0));
            counted += last;
        }
        // The lower queens are those of all the rows, less the upper ones.
        if side == Side::Lower {
            lines[self.model.rows.clone()].iter_mut().for_each(|factor| *factor += counted);
        }
        let upper = if side == Side::Upper { counted } else { -counted };
        log.apply_sum(self.addends(Factors { lines, upper }, node));
    }

    /// The rows, the columns and the diagonals of one side, each with the sign that makes a line's
    /// value its key.
    fn families(&self, side: Side) -> [(Range<usize>, i64); 3] {
        let (model, sign) = (self.model, if side == Side::Upper { 1 } else { -1 });
        let diagonals = model.groups[usize::from(side == Side::Lower)].clone();
        [(model.rows.clone(), sign), (model.columns.clone(), -sign), (diagonals, -sign)]
    }

    fn rising_keys(&self, (lines, sign): (Range<usize>, i64)) -> Vec<i64> {
        let mut keys: Vec<_> = self.model.values[lines].iter().map(|value| sign * value).collect();
        keys.sort_unstable();
        keys
    }
}
