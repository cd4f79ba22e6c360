//! The inner loop of plain search, where each row and column is a lane of 16 bits.
//!
//! One bit says that the line is open, and the others stand for its free cells. A queen then clears
//! all that she attacks with one mask, and one minimum over the lanes finds both a line left empty
//! and the next line to fill. A column with too many cells for a lane is left out.

use std::ops::ControlFlow::{self, Break, Continue};

use super::path::{Goal, Search, Square, Step};
use crate::Result;
use crate::kernel::{Routine, Simd};

/// A lane's number and its count of cells share 16 bits.
pub(super) const MOST_LANES: usize = 1 << 11;
pub(super) const CELLS_IN_LANE: usize = 15;
const OPEN: u16 = 1 << CELLS_IN_LANE;
pub(super) const LANES_IN_BLOCK: usize = 16;

type Block = [u16; LANES_IN_BLOCK];

/// Lines that each need a queen, as lanes.
pub(super) struct Lanes {
    /// The open lanes with all their cells. Lanes past the last are filled.
    start: Vec<Block>,
    /// For each lane and bit, the number of its cell.
    cell_at: Vec<[u16; CELLS_IN_LANE + 1]>,
    cells: Vec<Square>,
    /// For each cell, the bits that a queen there leaves: none in its own lanes.
    spared: Vec<Block>,
}

impl Lanes {
    pub(super) fn new(lines: &[&[Square]]) -> Self {
        let mut cells = lines.concat();
        cells.sort_unstable();
        cells.dedup();
        let blocks = lines.len().div_ceil(LANES_IN_BLOCK).max(1);
        let mut start = vec![Block::default(); blocks];
        let mut cell_at = vec![[0; CELLS_IN_LANE + 1]; lines.len()];
        let mut spared = vec![Block::default(); cells.len() * blocks];
        for (lane, line) in lines.iter().enumerate() {
            start.as_flattened_mut()[lane] = OPEN | ((1 << line.len()) - 1);
            let mut column = vec![OPEN; cells.len()];
            for (bit, &cell) in line.iter().enumerate() {
                for (mask, queen) in column.iter_mut().zip(&cells) {
                    *mask |= u16::from(queen.spares(cell)) << bit;
                }
                cell_at[lane][bit] = cells.partition_point(|&other| other < cell) as u16;
            }
            for &cell in &cell_at[lane][..line.len()] {
                column[usize::from(cell)] = 0;
            }
            for (masks, mask) in spared.chunks_exact_mut(blocks).zip(column) {
                masks.as_flattened_mut()[lane] = mask;
            }
        }
        Self { start, cell_at, cells, spared }
    }
}

/// The open lane with the fewest cells, and the first of those.
#[derive(Clone, Copy)]
struct Narrowest(u16);

impl Narrowest {
    /// Writes to `left` what `spared` leaves of `free`, and finds its narrowest lane.
    #[inline(always)]
    fn after(free: &[Block], spared: &[Block], left: &mut [Block]) -> Self {
        let mut least = [u16::MAX; LANES_IN_BLOCK];
        let mut lanes: Block = std::array::from_fn(|lane| lane as u16);
        for ((free, spared), left) in free.iter().zip(spared).zip(left) {
            let both: Block = std::array::from_fn(|lane| free[lane] & spared[lane]);
            *left = both;
            for lane in 0..LANES_IN_BLOCK {
                // A filled lane has no bit at all, so its count wraps round to the largest.
                let cells = (both[lane].count_ones() as u16).wrapping_sub(1);
                least[lane] = least[lane].min(cells << MOST_LANES.ilog2() | lanes[lane]);
                lanes[lane] += LANES_IN_BLOCK as u16;
            }
        }
        Self(least.into_iter().fold(u16::MAX, u16::min))
    }

    #[inline(always)]
    fn cells(self) -> usize {
        usize::from(self.0) / MOST_LANES
    }

    #[inline(always)]
    fn lane(self) -> usize {
        usize::from(self.0) % MOST_LANES
    }
}

/// The line that a level of the search fills.
#[derive(Clone, Copy, Default)]
struct Level {
    lane: u16,
    untried: u16,
    /// The cell that has the queen.
    cell: u16,
}

pub(super) struct LaneSearch<'a, 'b> {
    pub(super) lanes: &'a Lanes,
    pub(super) search: &'a mut Search<'b>,
}

impl LaneSearch<'_, '_> {
    /// Calls `look` with the queens of `levels` on the path. The loop is faster without one.
    #[inline(never)]
    fn with_path<T>(&mut self, levels: &[Level], free: &[Block], look: fn(&mut Search) -> T) -> T {
        let above = self.search.path.len();
        let free = free.chunks(self.lanes.start.len());
        self.search.path.extend(levels.iter().zip(free).map(|(level, free)| {
            let choices =
                (free.as_flattened()[usize::from(level.lane)] & !OPEN).count_ones() as u16;
            let tried = choices - 1 - level.untried.count_ones() as u16;
            Step { queen: self.lanes.cells[usize::from(level.cell)], choices, tried }
        }));
        let seen = look(self.search);
        self.search.path.truncate(above);
        seen
    }
}

impl Routine for LaneSearch<'_, '_> {
    type Out = Result<ControlFlow<()>>;

    #[inline(always)]
    fn run<S: Simd>(mut self, _: S) -> Self::Out {
        let Lanes { start, cell_at, spared, .. } = self.lanes;
        let (blocks, goal) = (start.len(), self.search.goal);
        // For each depth, the lanes before its queen.
        let mut free = vec![Block::default(); (cell_at.len() + 1) * blocks];
        let mut levels = vec![Level::default(); cell_at.len()];
        let mut narrowest = Narrowest::after(start, start, &mut free);
        let mut depth = 0;
        loop {
            if narrowest.cells() > CELLS_IN_LANE {
                self.search.outcome.completions += 1;
                if goal != Goal::Count
                    && self.with_path(&levels[..depth], &free, |search| search.keep()).is_break()
                {
                    return Ok(Break(()));
                }
            } else if narrowest.cells() > 0 {
                // The rows are the first lanes.
                let lane = if goal == Goal::First { depth } else { narrowest.lane() };
                let untried = free[depth * blocks..].as_flattened()[lane] & !OPEN;
                levels[depth] = Level { lane: lane as u16, untried, cell: 0 };
                depth += 1;
            }
            while depth > 0 && levels[depth - 1].untried == 0 {
                depth -= 1;
            }
            let Some(level) = levels[..depth].last_mut() else { return Ok(Continue(())) };
            level.cell =
                cell_at[usize::from(level.lane)][level.untried.trailing_zeros() as usize % 16];
            level.untried &= level.untried - 1;
            let (above, left) = free.split_at_mut(depth * blocks);
            let spared = &spared[usize::from(level.cell) * blocks..][..blocks];
            narrowest = Narrowest::after(&above[above.len() - blocks..], spared, left);
            self.search.outcome.nodes += 1;
            if self.search.outcome.nodes >= self.search.next_check
                && self.with_path(&levels[..depth], &free, |search| search.check())?.is_break()
            {
                return Ok(Break(()));
            }
        }
    }
}
