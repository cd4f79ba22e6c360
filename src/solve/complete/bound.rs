//! Prunes the tree by a certificate that is checked in exact integers.
//!
//! Give each column, diagonal and group any whole price, with no diagonal dearer than its group.
//! A cell costs the prices of its column and its two diagonals. A completion uses
//!
//! - each column once, which costs the sum of the columns' prices;
//! - k distinct diagonals of a group, with k in its quota. Each costs the group's price less a
//!   discount, so they cost at least k times that price less all the discounts in the group.
//!
//! That is a floor under its cost. It also uses one cell in each row, so the rows' dearest cells
//! are a ceiling. With the ceiling below the floor there is no completion; and none uses a cell
//! that is cheaper than its row's dearest by more than ceiling less floor.
//!
//! The prices are the weights' logarithms, rounded, but the argument holds whatever they are. So a
//! line whose cells all fall short of their rows' dearest may cost more by the least shortfall:
//! the ceiling still holds, and the floor rises by as much.

use super::Completer;
use super::model::{CellLines, GROUPS};
use super::nodes::{NodeLanes, Quota};
use super::scale::OCTAVES;
use crate::kernel::{Ints, Simd};

/// A doubling of a weight adds 2 to this power to its price.
const PRECISION: i32 = 7;
const DEAREST: i32 = OCTAVES << PRECISION;
/// Below the cost of any cell.
const NO_CELL: i32 = -4 * DEAREST;

// No sum wraps. For each row of the board, ceiling and floor add up less than 20 prices: 4 for the
// row, 2 for a column, 2 for each of 4 diagonals, 3 for the quotas.
const _: () = assert!(20 * (DEAREST as i64) * (Completer::LARGEST as i64) < i32::MAX as i64);

#[inline(always)]
fn cost<S: Simd>(prices: &[Ints<S>], cell: &CellLines) -> Ints<S> {
    prices[usize::from(cell[1])] + prices[usize::from(cell[2])] + prices[usize::from(cell[3])]
}

/// Rows have no price, so their places hold the costs of their dearest cells.
#[inline(always)]
fn shortfall<S: Simd>(prices: &[Ints<S>], cell: &CellLines) -> Ints<S> {
    prices[usize::from(cell[0])] - cost(prices, cell)
}

impl<S: Simd> NodeLanes<'_, S> {
    /// Ends the lanes that have no completion, and drops the cells that none can use.
    #[inline(always)]
    pub(super) fn bound(&mut self) {
        self.set_prices();
        self.raise_prices::<1>();
        self.raise_prices::<2>();
        self.raise_prices::<3>();

        let (model, prices) = (self.model, &self.spare_ints[..]);
        // Ceiling less floor.
        let mut slack = Ints::all(0);
        for &dearest in &prices[model.rows.clone()] {
            slack = slack + dearest;
            self.live &= Ints::all(NO_CELL).below(dearest);
        }
        for &price in &prices[model.columns.clone()] {
            slack = slack - price;
        }
        for (group, Quota { least, most }) in self.quotas().into_iter().enumerate() {
            let full = prices[model.lines() + group];
            slack = slack - (full * least).min(full * most);
            for &price in &prices[model.groups[group].clone()] {
                slack = slack + (full - price);
            }
        }
        self.live &= !slack.below(Ints::all(0));

        let mut kept = 0;
        for index in 0..self.entries.len() {
            let mut entry = self.entries[index];
            entry.present &= self.live & !slack.below(shortfall(prices, &entry.lines));
            self.entries[kept] = entry;
            kept += usize::from(entry.present != 0);
        }
        self.entries.truncate(kept);
    }

    #[inline(always)]
    fn set_prices(&mut self) {
        let (model, prices) = (self.model, &mut self.spare_ints[..]);
        for (price, weight) in prices.iter_mut().zip(&self.weights) {
            *price = weight.log().halved(23 - PRECISION);
        }
        for group in 0..GROUPS {
            let full = prices[model.lines() + group];
            for price in &mut prices[model.groups[group].clone()] {
                *price = price.min(full);
            }
        }
        prices[model.rows.clone()].fill(Ints::all(NO_CELL));
        for entry in &self.entries {
            let cost = Ints::all(NO_CELL).with(entry.present, cost(prices, &entry.lines));
            let dearest = &mut prices[usize::from(entry.lines[0])];
            *dearest = dearest.max(cost);
        }
    }

    /// Raises the prices of one family of lines, as far as no cell gets dearer than its row's
    /// dearest, and no diagonal dearer than its group. A cell is on one line of the family.
    #[inline(always)]
    fn raise_prices<const FAMILY: usize>(&mut self) {
        let (model, prices, rises) = (self.model, &mut self.spare_ints, &mut self.price_rises);
        let rises = &mut rises[..prices.len()];
        let (lines, groups) = match FAMILY {
            1 => (model.columns.clone(), 0..0),
            2 => (model.groups[0].start..model.groups[1].end, 0..2),
            _ => (model.groups[2].clone(), 2..3),
        };
        rises[lines.clone()].fill(Ints::all(DEAREST));
        for group in groups {
            for line in model.groups[group].clone() {
                rises[line] = prices[model.lines() + group] - prices[line];
            }
        }
        for entry in &self.entries {
            let room = Ints::all(i32::MAX).with(entry.present, shortfall(prices, &entry.lines));
            let rise = &mut rises[usize::from(entry.lines[FAMILY])];
            *rise = rise.min(room);
        }
        for line in lines {
            prices[line] = prices[line] + rises[line];
        }
    }
}
