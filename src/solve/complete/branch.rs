//! Splits each node in two on one cell: with a queen there, and without.
//!
//! Any cell that shares its row would do, so nothing here bears on soundness. The choice is one
//! with a large share of a queen, on lines that are full, dear and nearly decided, near the middle
//! anti-diagonal. The factors were fitted to the sizes of the trees that n = 42..58 lead to.

use super::model::{CellLines, GROUPS};
use super::nodes::{NodeLanes, Stack};
use crate::kernel::{Ints, Reals, Simd};

/// What each measure of a diagonal adds to its rating.
struct Factors {
    /// The sum of the squares of its cells' shares: 1 once it is decided.
    certainty: f32,
    /// The sum of the shares.
    load: f32,
    /// The logarithm of its discount.
    discount: f32,
    /// The price of the whole group, which is high in the more crowded triangle.
    crowding: f32,
    bonus: f32,
}

const DIAGONALS: Factors =
    Factors { certainty: 0.6, load: 1.35, discount: 0.45, crowding: 0.1, bonus: 0.0 };
const FACTORS: [Factors; GROUPS] = [
    Factors { bonus: 1.05, ..DIAGONALS },
    DIAGONALS,
    Factors { certainty: 0.8, load: 0.45, discount: 0.7, crowding: 0.0, bonus: 0.0 },
];
/// The factor of certainty for a row or a column.
const CERTAINTY: f32 = 2.2;
/// How fast the rating falls toward the top left corner, and toward the bottom right one.
const SLOPE_UP: f32 = 4.3;
const SLOPE_DOWN: f32 = 1.3;
/// A queen on a cell with more than this share would change little.
const NEARLY_WHOLE: f32 = 0.85;

#[inline(always)]
fn share<S: Simd>(weights: &[Reals<S>], cell: &CellLines) -> Reals<S> {
    let weight = |family: usize| weights[usize::from(cell[family])];
    (weight(1) * weight(2) * weight(3) * weight(0)).min(Reals::all(1.0))
}

#[inline(always)]
fn log2<S: Simd>(value: Reals<S>) -> Reals<S> {
    value.log().real() * Reals::all(1.0 / (1 << 23) as f32)
}

impl<S: Simd> NodeLanes<'_, S> {
    /// Pushes the children of the live lanes, or returns the cells of one that is a completion.
    #[inline(always)]
    pub(super) fn branch(&mut self, stack: &mut Stack) -> Option<Vec<CellLines>> {
        let chosen = self.cells_to_split_on();
        self.children.split(self.model, &self.entries, self.live, chosen.lanes());
        let found = self.children.force(self.model);
        self.store(stack);
        found
    }

    /// For each lane, the number of the cell to split on, or -1 if no row has two.
    #[inline(always)]
    pub(super) fn cells_to_split_on(&mut self) -> Ints<S> {
        self.rate_lines();
        self.choose()
    }

    /// Leaves each row's number of cells in `spare_ints`, and each line's rating in `spare_reals`.
    #[inline(always)]
    fn rate_lines(&mut self) {
        let (model, weights, one) = (self.model, &self.weights[..], Reals::all(1.0));
        let counts = &mut self.spare_ints[..weights.len()];
        let rating = &mut self.spare_reals[..weights.len()];
        counts[model.rows.clone()].fill(Ints::all(0));
        rating.fill(Reals::all(0.0));
        for entry in &self.entries {
            let share = share(weights, &entry.lines).only(entry.present);
            let count = &mut counts[usize::from(entry.lines[0])];
            *count = *count + Ints::all(1).only(entry.present);
            for line in entry.lines.map(usize::from) {
                rating[line] = rating[line] + share * share;
            }
        }
        for rating in &mut rating[..model.columns.end] {
            *rating = *rating * Reals::all(CERTAINTY);
        }
        for (group, (lines, factors)) in model.groups.iter().zip(&FACTORS).enumerate() {
            let price = log2(weights[model.lines() + group]);
            let start = price * Reals::all(factors.crowding) + Reals::all(factors.bonus);
            for line in lines.clone() {
                rating[line] = start
                    + rating[line] * Reals::all(factors.certainty)
                    + (weights[line] * self.sums[line]).min(one) * Reals::all(factors.load)
                    + log2(one + price - log2(weights[line])) * Reals::all(factors.discount);
            }
        }
        for (rating, &offset) in rating[model.groups[2].clone()].iter_mut().zip(&model.offsets) {
            *rating = *rating
                - Reals::all(offset.abs() * if offset > 0.0 { SLOPE_DOWN } else { SLOPE_UP });
        }
    }

    /// For each lane, the best rated cell that shares its row.
    #[inline(always)]
    fn choose(&self) -> Ints<S> {
        let weights = &self.weights[..];
        let counts = &self.spare_ints[..weights.len()];
        let rating = &self.spare_reals[..weights.len()];
        let (mut best, mut chosen) = (Reals::all(0.0), Ints::all(-1));
        for entry in &self.entries {
            let share = share(weights, &entry.lines);
            let whole = Reals::all(NEARLY_WHOLE).below(share);
            let mut score = Reals::all(1020.0).with(whole, Reals::all(1000.0)) + log2(share);
            for line in entry.lines.map(usize::from) {
                score = score + rating[line];
            }
            // Above 0, so that some cell is chosen whatever the weights are.
            let score = score.max(Reals::all(1.0));
            let contested = Ints::all(1).below(counts[usize::from(entry.lines[0])]);
            let better = entry.present & contested & best.below(score);
            best = best.with(better, score);
            chosen = chosen.with(better, Ints::all(entry.id as i32));
        }
        chosen
    }
}
