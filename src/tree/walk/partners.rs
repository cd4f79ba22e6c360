//! Pairs step k with step m + 1 - k in a tree that has no mirror.
//!
//! The partners of a unit's leaves then lie anywhere, so the leaves of all units are counted first.
//! That tells which unit holds the first partner, and how far from its end. From there the list is
//! read backwards, a batch at a time. With units of 4, 2, 3 and 2 leaves, so that m = 11:
//!
//! | unit | its steps up to the middle | their partners | found in |
//! | --- | --- | --- | --- |
//! | 0 | 1 2 3 4 | 11 10 9 8 | unit 3, then unit 2 |
//! | 1 | 5 6 | 7 6 | unit 2 less its last two leaves, then unit 1 |

use std::ops::ControlFlow::Continue;

use super::expansion::{LARGEST_EXPANSION, batch_rows};
use crate::job::in_order;
use crate::tree::{Cut, Leaves, Node, Pairs, Profile};
use crate::{Context, Error, Result};

/// The units that a thread may count ahead of the slowest. A count is small, so there can be many.
const UNITS_AHEAD: usize = 1024;

/// For each unit the leaves before it, and last those of the whole tree.
pub(crate) fn leaves_before(cut: &Cut, cx: &Context) -> Result<Vec<u128>> {
    let count = |unit, cx: &Context| Ok(Profile::of(&cut.subtree(unit), cx)?.all_leaves());
    let (mut before, label) = (vec![0], format!("counting the leaves of {cut}"));
    in_order(cx, 0..cut.units(), UNITS_AHEAD, count, |leaves| {
        cx.report(&label, before.len() as u64, Some(cut.units()));
        before.push(before[before.len() - 1] + leaves);
        Ok(Continue(()))
    })?;
    Ok(before)
}

/// The partners of one unit's leaves, in their order, and so from right to left.
pub(crate) struct Partners<'a> {
    cut: &'a Cut,
    /// The unit's leaves that are still to be compared.
    wanted: u128,
    /// The leaves right of the first partner that have not been passed yet.
    skipped: u128,
    /// What is left of the list: some whole units, then subtrees, then single leaves.
    units: u64,
    subtrees: Vec<Node>,
    leaves: Vec<Leaf>,
    batch: Leaves,
}

struct Leaf {
    columns: [u8; LARGEST_EXPANSION],
    end: u8,
}

impl<'a> Partners<'a> {
    /// `before` is from [`leaves_before`].
    pub(crate) fn new(cut: &'a Cut, before: &[u128], unit: u64) -> Self {
        let (start, end) = (before[unit as usize], before[unit as usize + 1]);
        let all = before[before.len() - 1];
        let first_partner = all - start;
        let units = before.partition_point(|&leaves| leaves < first_partner);
        Self {
            cut,
            wanted: end.min(all.div_ceil(2)).saturating_sub(start),
            skipped: before[units] - first_partner,
            units: units as u64,
            subtrees: Vec::new(),
            leaves: Vec::new(),
            batch: Leaves::new(&cut.root()),
        }
    }

    /// Compares the unit's next leaves, as far as they lie in the list's left half.
    pub(crate) fn compare(&mut self, batch: &Leaves, cx: &Context) -> Result<Pairs> {
        let (mut pairs, count) = (Pairs::default(), self.wanted.min(batch.count().into()));
        self.wanted -= count;
        while (self.leaves.len() as u128) < count {
            self.read_more(cx)?;
        }
        if count > 0 {
            let first = self.leaves.len() - count as usize;
            let mut partners = self.leaves.drain(first..).rev();
            batch.for_each(|leaf| {
                if let Some(Leaf { columns, end }) = partners.next() {
                    pairs.add(batch.n(), leaf, &columns[..end.into()]);
                }
            });
        }
        Ok(pairs)
    }

    /// Passes over the last subtree, or cuts it up, or puts its leaves before the others.
    fn read_more(&mut self, cx: &Context) -> Result<()> {
        cx.check()?;
        let Some(root) = self.subtrees.pop() else {
            let fault = || Error::Fault(format!("{} has fewer leaves than were counted", self.cut));
            self.units = self.units.checked_sub(1).ok_or_else(fault)?;
            self.subtrees.push(self.cut.subtree(self.units));
            return Ok(());
        };
        if self.skipped > 0
            && let Some(rest) = self.skipped.checked_sub(Profile::of(&root, cx)?.all_leaves())
        {
            self.skipped = rest;
        } else if root.rows_left() > batch_rows(&root) && !root.is_leaf() {
            self.subtrees.extend(root.children());
        } else {
            self.batch.expand(&root, cx.kernel());
            let mut leaves = Vec::with_capacity(self.batch.count() as usize + self.leaves.len());
            self.batch.for_each(|columns| {
                let mut leaf = Leaf { columns: [0; _], end: columns.len() as u8 };
                leaf.columns[..columns.len()].copy_from_slice(columns);
                leaves.push(leaf);
            });
            leaves.truncate(leaves.len() - std::mem::take(&mut self.skipped) as usize);
            leaves.append(&mut self.leaves);
            self.leaves = leaves;
        }
        Ok(())
    }
}
