//! Joins one colour's two quarters, into a table.

use std::cell::Cell;

use super::colouring::Colouring;
use super::placements::Placements;
use crate::count::grid::Grid;
use crate::count::join::Joiner;
use crate::count::strips::{LANE_BITS, LANES};
use crate::{Context, Result};

/// The pairs of placements that do not clash, for each sliced set and each listed set.
pub(super) type Pairs = Grid<u32>;

/// The most pairs that one listed set may form in one table. A factor counts each of them once at
/// most, with a sign and a weight of at most 2, so it fits in an `i32`. A test shows that a single
/// strip never forms more.
pub(super) const MOST_PAIRS: usize = i32::MAX as usize / 2;

/// The colour's pairs, in as many tables as it takes to keep each within `most_pairs`: seldom more
/// than one.
pub(super) fn join(
    colouring: Colouring,
    colour: u32,
    placements: &Placements,
    most_pairs: usize,
    cx: &Context,
) -> Result<Vec<Pairs>> {
    let sliced = colouring.sliced(colour);
    let strips = placements.strips(colouring, colour);
    let list = &*placements.list(colouring, colour);
    let sets = list.bounds.windows(2).map(|ends| ends[1] - ends[0]);
    let (height, width) = (placements.columns[colour].sized(sliced.sizes()).len(), sets.len());
    let most_strips = most_pairs / (LANES * LANE_BITS * sets.fold(1, usize::max));
    let join = |strips| {
        thread_local!(static JOINER: Cell<Joiner> = Cell::default());
        let (mut joiner, mut pairs) = (JOINER.take(), Pairs::new(height, width));
        joiner.join(strips, (list, width), &mut pairs, cx)?;
        JOINER.set(joiner);
        Ok(pairs)
    };
    strips.chunks(most_strips.max(1)).map(join).collect()
}
