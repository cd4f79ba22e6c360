//! The result of a join: a number for each sliced set of columns and each listed one.

use std::ops::Range;

use super::join::Sink;
use super::strips::LANES;
use crate::kernel::{Ints, Simd, Words};

/// A row for each sliced set, with a number for each listed set.
///
/// A join hands its counts over in blocks of [`LANES`], which may start at any listed set. So the
/// last block may overhang its row, or the whole grid. It holds zeros there, and the grid has room
/// for them.
#[derive(Default)]
pub(super) struct Grid<T> {
    numbers: Vec<T>,
    /// Where the first row starts, so that no block of a row straddles two of the CPU's cache lines.
    start: usize,
    pub height: usize,
    pub width: usize,
}

impl<T: Copy + Default> Grid<T> {
    /// A grid of zeros.
    pub(super) fn new(height: usize, width: usize) -> Self {
        let mut grid = Self::default();
        grid.reset(height, width);
        grid
    }

    /// Makes it a grid of zeros, in the memory that it has.
    pub(super) fn reset(&mut self, height: usize, width: usize) {
        (self.height, self.width) = (height, width);
        self.numbers.clear();
        // One more block leaves room to move the start, and another for the overhang.
        self.numbers.resize(height * self.stride() + 2 * LANES, T::default());
        self.start = self.numbers.as_ptr().align_offset(size_of::<Words>()) % LANES;
    }

    /// The distance from one row to the next: the width, filled up with zeros to whole blocks.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    /// All the rows from this one on, a [stride](Self::stride) apart, and then room for a block.
    #[inline(always)]
    pub(super) fn rows_from(&self, row: usize) -> &[T] {
        &self.numbers[self.start + row * self.stride()..]
    }

    #[inline(always)]
    fn rows_from_mut(&mut self, row: usize) -> &mut [T] {
        let start = self.start + row * self.stride();
        &mut self.numbers[start..]
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[T] {
        &self.rows_from(row)[..self.width]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [T] {
        let width = self.width;
        &mut self.rows_from_mut(row)[..width]
    }

    /// The numbers of a row for the listed sets from `block * LANES` on.
    #[inline(always)]
    pub(super) fn block(&self, row: usize, block: usize) -> &[T; LANES] {
        &self.rows_from(0).as_chunks().0[row * (self.stride() / LANES) + block]
    }
}

/// Adds up the counts of a join. The strips may have more sets than the grid has rows, since other
/// units share them. Those sets are left out.
impl Sink for Grid<u32> {
    #[inline(always)]
    fn wanted(&self, sets: &[u16]) -> Range<usize> {
        let has_row = sets.iter().any(|&set| usize::from(set) < self.height);
        if has_row { 0..self.width } else { 0..0 }
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, set: usize, first: usize, counts: &[Words]) {
        if set < self.height {
            let blocks = self.rows_from_mut(set)[first..].as_chunks_mut().0;
            for (sums, counts) in blocks.iter_mut().zip(counts) {
                *sums = (Ints::load(simd, sums) + Ints::load(simd, counts)).words();
            }
        }
    }
}
