//! The sets of columns of one parity, numbered, and how to sum over their subsets.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use super::inverted::InvertedBoard;
use crate::count::lines::{Lines, width};

/// Adds the value of one set to that of another. Both are numbered from the first set in use.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub from: u16,
    pub to: u16,
}

pub(super) struct Sets {
    pub n: u32,
    /// By size. Within a size, those that are [`listed`](Self::listed) come first.
    pub all: Vec<Lines>,
    /// The position in `all` of each set, by its bits.
    numbers: Vec<u16>,
    sizes: Vec<Size>,
}

/// The sets of one size.
struct Size {
    numbers: Range<usize>,
    listed: usize,
    /// The additions that sum into these sets, by the size of the smallest subsets.
    additions: Vec<OnceLock<Vec<Addition>>>,
}

impl Sets {
    pub(super) fn new(board: &InvertedBoard, parity: u32) -> Self {
        let n = board.n;
        let skipped = |set: &Lines| board.halves_sets() && set.mirror(n).bits < set.bits;
        let (mut all, mut sizes) = (Vec::new(), Vec::new());
        for size in 0..=width(n, parity) {
            let mut sets: Vec<_> = Lines::subsets(n, parity, size).collect();
            sets.sort_by_key(skipped);
            sizes.push(Size {
                numbers: all.len()..all.len() + sets.len(),
                listed: sets.partition_point(|set| !skipped(set)),
                additions: vec![OnceLock::new(); size as usize + 1],
            });
            all.extend(sets);
        }
        let mut numbers = vec![0; all.len()];
        all.iter().zip(0..).for_each(|(set, number)| numbers[usize::from(set.bits)] = number);
        Self { n, all, numbers, sizes }
    }

    pub(super) fn number(&self, bits: u16) -> usize {
        self.numbers[usize::from(bits)].into()
    }

    /// The numbers of the sets of these sizes.
    pub(super) fn sized(&self, sizes: RangeInclusive<usize>) -> Range<usize> {
        self.sizes[*sizes.start()].numbers.start..self.sizes[*sizes.end()].numbers.end
    }

    /// The sets that a quarter of `size` queens is listed on. Where the mirror keeps each cell's
    /// colour, only one of a set and its image is.
    pub(super) fn listed(&self, size: usize) -> &[Lines] {
        let Size { numbers, listed, .. } = &self.sizes[size];
        &self.all[numbers.start..][..*listed]
    }

    /// Given a value for each set of these `sizes`, the additions that leave each of the largest
    /// sets with the sum over its subsets.
    ///
    /// This is Yates's method: for each column in turn, a set that has it takes in the value of the
    /// set without it. Sets that the later columns cannot bring to the largest size are passed over.
    pub(super) fn additions(&self, sizes: RangeInclusive<usize>) -> &[Addition] {
        let (least, most) = (*sizes.start(), *sizes.end());
        self.sizes[most].additions[least].get_or_init(|| {
            let numbers = self.sized(sizes);
            let number = |bits| (self.number(bits) - numbers.start) as u16;
            let mut additions = Vec::new();
            for column in 0..self.sizes.len() - 1 {
                for set in &self.all[self.sizes[least].numbers.end..numbers.end] {
                    let to_come = (set.complement(self.n).bits >> column).count_ones() as usize;
                    if set.bits >> column & 1 == 1 && set.len() + to_come >= most {
                        let (from, to) = (number(set.bits ^ 1 << column), number(set.bits));
                        additions.push(Addition { from, to });
                    }
                }
            }
            additions
        })
    }
}
