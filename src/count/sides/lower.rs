//! Searches the lower side, for thousands of placements of the upper side at once.

use std::cell::Cell;

use super::upper::{NO_LINE, Placements, TOGETHER};
use super::{Sides, lower_side};
use crate::board::{Attacks, set_bits};
use crate::count::strips::{LANE_BITS, LANES, transpose_bits};
use crate::kernel::{Ints, Routine, Simd, Words};
use crate::tree::Profile;
use crate::{Context, Kernel, Rules};

/// The placements that one block has a bit for.
const BLOCK: usize = LANES * LANE_BITS;
const BLOCKS: usize = TOGETHER / BLOCK;

/// The turns between two looks at the context. Fewer would cost time, and more delay an interrupt.
const TURNS_BETWEEN_CHECKS: u32 = 1 << 14;

/// Ends a search early once its context is cancelled, since one search may take minutes. Its result is
/// then incomplete, so the caller has to check the context afterwards.
struct Watch<'a> {
    cx: &'a Context,
    turns_left: u32,
}

impl<'a> Watch<'a> {
    fn new(cx: &'a Context) -> Self {
        Self { cx, turns_left: TURNS_BETWEEN_CHECKS }
    }

    #[inline]
    fn allows_a_turn(&mut self) -> bool {
        match self.turns_left {
            0 if self.cx.check().is_err() => return false,
            0 => self.turns_left = TURNS_BETWEEN_CHECKS,
            _ => self.turns_left -= 1,
        }
        true
    }
}

/// One bit for each placement of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bits(Words);

/// For each line, the placements of a block that use it. The last is for [`NO_LINE`].
#[derive(Clone)]
#[repr(align(64))]
struct Slices([Words; NO_LINE + 1]);

/// The next row that the lower side has to fill, and what its queens attack there.
#[derive(Clone, Copy)]
struct Turn {
    row: usize,
    attacks: Attacks<u64, 3>,
}

impl Turn {
    fn first(sides: &Sides, upper_rows: u64) -> Self {
        Self { row: sides.root.length(), attacks: Attacks::none(!0) }.past(upper_rows)
    }

    /// The turn after a queen in this `column`.
    #[inline]
    fn next(self, column: usize, upper_rows: u64) -> Self {
        self.below(1 << column).past(upper_rows)
    }

    #[inline]
    fn below(self, queen: u64) -> Self {
        Self { row: self.row + 1, attacks: Rules::Queens.below(self.attacks, queen, u64::BITS) }
    }

    #[inline]
    fn past(mut self, upper_rows: u64) -> Self {
        while self.upper_rows_left(upper_rows) & 1 == 1 {
            self = self.below(0);
        }
        self
    }

    #[inline]
    fn upper_rows_left(self, upper_rows: u64) -> u64 {
        upper_rows.unbounded_shr(self.row as u32)
    }

    /// The cells of the row, on both sides, that no lower queen attacks; and those on the lower side.
    #[inline]
    fn free(self, sides: &Sides) -> (u64, u64) {
        let Some(open) = sides.root.free_cells().get(self.row) else { return (0, 0) };
        let free = open & self.attacks.free();
        (free, free & lower_side(self.row))
    }
}

/// Whether the lower side alone can fill all other rows above the last of the `upper_rows`. If not, the
/// upper side's placements on those rows need not be listed, which spares about half of them.
pub(super) fn can_fill(sides: &Sides, upper_rows: u64, cx: &Context) -> bool {
    fn from(turn: Turn, sides: &Sides, upper_rows: u64, watch: &mut Watch) -> bool {
        let goes_on = |column| {
            watch.allows_a_turn() && from(turn.next(column, upper_rows), sides, upper_rows, watch)
        };
        turn.upper_rows_left(upper_rows) == 0 || set_bits(turn.free(sides).1).any(goes_on)
    }
    from(Turn::first(sides, upper_rows), sides, upper_rows, &mut Watch::new(cx))
}

/// Adds to `profile` the nodes whose upper queens are one of these `placements` on the `upper_rows`.
pub(super) fn count(
    sides: &Sides,
    upper_rows: u64,
    placements: Placements,
    profile: &mut Profile,
    cx: &Context,
) {
    thread_local!(static SPACE: Cell<(Vec<Slices>, Vec<Bits>)> = Cell::default());
    let (mut slices, mut stack) = SPACE.take();
    slices.resize(BLOCKS, Slices([[0; _]; _]));
    // Each free cell on the way down needs its own blocks.
    stack.resize(stack.len().max(BLOCKS * (1 + sides.root.rows_left().pow(2))), Bits([0; _]));
    let (present, rest) = stack.split_at_mut(placements[0].len().div_ceil(BLOCK));
    let (kernel, watch) = (cx.kernel(), Watch::new(cx));
    kernel.run(Slice { placements, slices: &mut slices, present });
    let mut search = Search { sides, upper_rows, slices: &slices, profile, kernel, watch };
    search.visit(Turn::first(sides, upper_rows), (present, placements[0].len() as u16), rest);
    SPACE.set((slices, stack));
}

struct Search<'a> {
    sides: &'a Sides,
    upper_rows: u64,
    slices: &'a [Slices],
    profile: &'a mut Profile,
    kernel: Kernel,
    watch: Watch<'a>,
}

impl Search<'_> {
    /// Goes on from a `turn`, at which so many placements are `alive`.
    fn visit(&mut self, turn: Turn, (alive, count): (&[Bits], u16), stack: &mut [Bits]) {
        if !self.watch.allows_a_turn() {
            return;
        }
        let Self { sides, upper_rows, slices, kernel, .. } = *self;
        let ((free, lower), is_node) = (turn.free(sides), turn.upper_rows_left(upper_rows) == 0);
        // The upper cells only tell whether a node is a leaf. What lies below them has another set of rows.
        let (cells, mut parents) = (if is_node { free } else { lower }, 0);
        if cells != 0 {
            let (children, stack) = stack.split_at_mut(cells.count_ones() as usize * alive.len());
            let (row, counts) = (turn.row, &mut [0; u64::BITS as usize]);
            parents = kernel.run(Narrow { sides, slices, row, cells, alive, children, counts });
            for (rank, column) in set_bits(lower).enumerate().filter(|&(rank, _)| counts[rank] > 0)
            {
                let child = &children[rank * alive.len()..][..alive.len()];
                self.visit(turn.next(column, upper_rows), (child, counts[rank]), stack);
            }
        }
        if is_node {
            self.profile.nodes[turn.row] += u128::from(count);
            self.profile.leaves[turn.row] += u128::from(count - parents);
        }
    }
}

/// Turns some placements into `slices`, and marks the bits that are `present`.
struct Slice<'a> {
    placements: Placements<'a>,
    slices: &'a mut [Slices],
    present: &'a mut [Bits],
}

impl Routine for Slice<'_> {
    type Out = ();

    // The compiler turns the transposition into the kernel's vectors.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { placements, slices, present } = self;
        for (block, (Slices(lines), Bits(present))) in slices.iter_mut().zip(present).enumerate() {
            let len = BLOCK.min(placements[0].len() - block * BLOCK);
            for (lines, words) in lines.as_chunks_mut::<LANE_BITS>().0.iter_mut().zip(placements) {
                lines.as_flattened_mut()[..len].copy_from_slice(&words[block * BLOCK..][..len]);
                transpose_bits(lines);
            }
            // The placements were dealt to the lanes in turn.
            for (lane, present) in present.iter_mut().enumerate() {
                *present = ((1u64 << ((len + LANES - 1 - lane) / LANES)) - 1) as u32;
            }
        }
    }
}

/// For each of some `cells` of a row, from the left, leaves in `children` the placements that are
/// `alive` and do not attack it, and their number in `counts`. It tells how many leave any cell free.
struct Narrow<'a> {
    sides: &'a Sides,
    slices: &'a [Slices],
    row: usize,
    cells: u64,
    alive: &'a [Bits],
    children: &'a mut [Bits],
    counts: &'a mut [u16; u64::BITS as usize],
}

impl Routine for Narrow<'_> {
    type Out = u16;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u16 {
        let Self { sides, slices, row, cells, alive, children, counts } = self;
        let mut rest = &mut *children;
        for (column, count) in set_bits(cells).zip(&mut *counts) {
            let ([column, down, up], mut ones) = (sides.lines_through(row, column), Ints::all(0));
            let child = rest.split_off_mut(..alive.len()).expect("each cell has its blocks");
            for ((alive, Slices(lines)), child) in alive.iter().zip(slices).zip(child) {
                let attacked = Ints::load(simd, &lines[column])
                    | Ints::load(simd, &lines[down])
                    | Ints::load(simd, &lines[up]);
                let left = Ints::load(simd, &alive.0).without(attacked);
                (child.0, ones) = (left.words(), ones + left.count_ones_in_halves());
            }
            *count = sum_of_halves(ones);
        }
        if cells.is_power_of_two() {
            return counts[0];
        }
        let mut ones = Ints::all(0);
        for block in 0..alive.len() {
            let (mut any, mut at) = (Ints::all(0), block);
            while let Some(child) = children.get(at) {
                (any, at) = (any | Ints::load(simd, &child.0), at + alive.len());
            }
            ones = ones + any.count_ones_in_halves();
        }
        sum_of_halves(ones)
    }
}

#[inline(always)]
fn sum_of_halves<S: Simd>(counts: Ints<S>) -> u16 {
    const { assert!(TOGETHER <= u16::MAX as usize) };
    counts.dot_of_halves(Ints::all(0x0001_0001)).total() as u16
}
