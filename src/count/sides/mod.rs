//! Counts a subtree whose queens have taken the middle diagonals, as they have on the way to the first
//! solution of a large board.
//!
//! Its free cells lie on two *sides* of the main diagonal, with a wide band between them. Here are
//! the rows that are left to fill, where `u` is a free cell of the upper side, `l` one of the lower
//! side, and `\` the main diagonal:
//!
//! ```text
//! . . l . . \ . . . u u u u u        The upper side lies in a triangle, whose *corner* is the
//! . . l . l . \ . . . u u u u        first u of the first row.
//! . . . . l l . \ . . . u u u
//! . . l . l l l . \ . . . u u
//! . . l . . l l l . \ . . . u
//! . . l . l l l l l . \ . . .
//! ```
//!
//! Queens on different sides never share a diagonal that runs down. They share few others, and fewer
//! columns. So once it is settled which rows each side has, a good part of all pairs of their
//! placements go together, and it pays to test thousands of pairs at once, with one bit for each.
//!
//! ```text
//! for each set of rows that the upper side may have
//!     list its placements on those rows                                       upper.rs
//!     for each few thousand of them
//!         for each column and diagonal, make a *slice*: a bit for each placement that uses it
//!         search the lower side on all other rows                             lower.rs
//!             alive = the bits of the upper placements that no lower queen attacks
//!             past the last upper row, each bit of alive is a node of the subtree
//!             it is a leaf if each cell of the next row, on either side, is attacked
//! ```
//!
//! A node has one set of rows with an upper queen, so it is met once. Rows and columns count from 0.

mod lower;
#[cfg(test)]
mod tests;
mod upper;

use crate::board::set_bits;
use crate::tree::{Node, Profile};
use crate::{Context, Result, Rules};

/// Of the rows that have an upper cell, a unit tries both sides in so many of the last, and has one
/// side in each of the others. More make fewer and longer units. The units of stored jobs depend on
/// this constant and on the next.
const ROWS_IN_A_UNIT: usize = 3;
/// A subtree with fewer free cells is swept sooner.
const FEWEST_CELLS: u32 = 250;
/// Choices of side that are alike take about as long, and a shard gets neighbouring units. Multiplying
/// by this odd number sends those far apart, and meets every choice once. Stored jobs depend on it too.
const SCATTER: u64 = 0x9e37_79b1;

/// One subtree, and how it is cut into units.
pub(crate) struct Sides {
    root: Node,
    /// The upper side lies within a triangle. Its corner is in this column of the first row to fill.
    corner: usize,
    /// The row after the last that has an upper cell.
    end: usize,
}

/// The cells of a `row` that lie left of the main diagonal.
fn lower_side(row: usize) -> u64 {
    (1 << row) - 1
}

impl Sides {
    /// None unless the subtree is large, of the plain search under the default rules, and has a
    /// band at least a third as wide as it has rows.
    pub(crate) fn new(root: &Node) -> Option<Self> {
        let free = root.free_cells();
        let cells: u32 = free.iter().map(|row| row.count_ones()).sum();
        if !root.is_plain_from_the_top() || root.rules() != Rules::Queens || cells < FEWEST_CELLS {
            return None;
        }
        let sides = Self::of_any(root)?;
        // The band is the diagonals between the upper corner's and the nearest with a lower cell.
        let to_lower = |row: usize| {
            let nearest = (free[row] & lower_side(row)).checked_ilog2()?;
            Some(row - 1 - nearest as usize)
        };
        let band = sides.corner - root.length() + (0..root.n()).filter_map(to_lower).min()?;
        (3 * band >= root.rows_left()).then_some(sides)
    }

    /// None if there is no upper cell, or if the triangle is wider than a lane.
    pub(crate) fn of_any(root: &Node) -> Option<Self> {
        let to_upper = |row: usize| set_bits(root.free_cells()[row] >> row).next();
        let corner = root.length() + (0..root.n()).filter_map(to_upper).min()?;
        let end = 1 + (0..root.n()).rfind(|&row| to_upper(row).is_some())?;
        (root.n() - corner <= u32::BITS as usize).then_some(Self { root: *root, corner, end })
    }

    /// The rows whose side a unit settles.
    fn settled_rows(&self) -> usize {
        (self.end - self.root.length()).saturating_sub(ROWS_IN_A_UNIT)
    }

    /// There is one for each choice of side in the settled rows.
    pub(crate) fn units(&self) -> u64 {
        1 << self.settled_rows()
    }

    /// What one unit adds to the subtree's profile.
    pub(crate) fn count(&self, unit: u64, cx: &Context) -> Result<Profile> {
        let (first, settled) = (self.root.length(), self.settled_rows());
        // A choice has a bit for each row, which is set if the upper side has it.
        let choice = unit.wrapping_mul(SCATTER) % self.units();
        let mut profile = Profile::empty(self.root.n());
        for rest in 0..1 << (self.end - first - settled) {
            let upper_rows = (rest << settled | choice) << first;
            if lower::can_fill(self, upper_rows, cx) {
                upper::list(self, upper_rows, cx, &mut |placements| {
                    lower::count(self, upper_rows, placements, &mut profile, cx);
                })?;
            }
        }
        // A search of the lower side that was cancelled has left the profile incomplete.
        cx.check().map(|()| profile)
    }
}
