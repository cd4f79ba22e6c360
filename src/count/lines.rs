//! Sets of rows or columns of one parity, and the diagonals of one colour.
//!
//! Lines count from 0 here. Rows and columns are interchangeable, so one type serves both.

use std::ops::Index;

use crate::board::set_bits;

pub(super) const EVEN: u32 = 0;
pub(super) const ODD: u32 = 1;

/// One value for the even lines, and one for the odd. A parity indexes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ByParity<T> {
    pub even: T,
    pub odd: T,
}

impl<T> ByParity<T> {
    pub(super) fn new(mut of: impl FnMut(u32) -> T) -> Self {
        Self { even: of(EVEN), odd: of(ODD) }
    }
}

impl<T> Index<u32> for ByParity<T> {
    type Output = T;

    fn index(&self, parity: u32) -> &T {
        if parity == EVEN { &self.even } else { &self.odd }
    }
}

/// Rows, or columns, of one parity: bit `i` stands for line `2 * i + parity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lines {
    pub bits: u16,
    pub parity: u32,
}

/// How many of the `n` lines have this parity.
pub(super) fn width(n: u32, parity: u32) -> u32 {
    (n + 1 - parity) / 2
}

impl Lines {
    /// Every set of `size` lines of this parity.
    pub(super) fn subsets(n: u32, parity: u32, size: u32) -> impl Iterator<Item = Self> {
        (0..1u32 << width(n, parity))
            .filter(move |bits| bits.count_ones() == size)
            .map(move |bits| Self { bits: bits as u16, parity })
    }

    pub(super) fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// The positions of the set bits, rising.
    pub(super) fn indices(self) -> impl Iterator<Item = u32> {
        set_bits(self.bits.into()).map(|bit| bit as u32)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = u32> {
        self.indices().map(move |i| 2 * i + self.parity)
    }

    /// The other lines of the same parity.
    pub(super) fn complement(self, n: u32) -> Self {
        let all = ((1u32 << width(n, self.parity)) - 1) as u16;
        Self { bits: all & !self.bits, ..self }
    }

    /// The reflection in the middle of the board, which changes the parity when `n` is even.
    pub(super) fn mirror(self, n: u32) -> Self {
        let reversed = u32::from(self.bits.reverse_bits()) >> (16 - width(n, self.parity));
        Self { bits: reversed as u16, parity: (self.parity + n + 1) % 2 }
    }

    /// The sum of the squared distances from the middle, in half cells.
    pub(super) fn spread(self, n: u32) -> u32 {
        self.iter().map(|line| (2 * line).abs_diff(n - 1).pow(2)).sum()
    }
}

/// The numbers, each below 32, of a cell's two diagonals among the diagonals of its colour.
pub(super) struct Diagonals {
    /// The one that runs down to the right.
    pub down: usize,
    pub up: usize,
}

pub(super) fn diagonals(n: u32, row: u32, column: u32) -> Diagonals {
    Diagonals { down: (row + n - 1 - column) as usize / 2, up: (row + column) as usize / 2 }
}

/// The middle 16 diagonals of each direction, out of a mask that gives each direction 32 bits.
pub(super) fn central(n: u32, diagonals: u64) -> u32 {
    let middle = diagonals >> (n / 2).saturating_sub(8);
    middle as u32 & 0xffff | (middle >> 16) as u32 & 0xffff_0000
}

/// The diagonals of a colour (0 is light) from the longest to the shortest, as the distance from
/// the middle and the position in a mask that gives each direction 32 bits.
pub(super) fn central_diagonals(n: u32, colour: u32) -> Vec<(u32, u32)> {
    let direction = |parity: u32, shift: u32| {
        (parity..2 * n - 1).step_by(2).map(move |d| (d.abs_diff(n - 1), shift + d / 2))
    };
    let mut all: Vec<_> = direction((colour + n - 1) % 2, 0).chain(direction(colour, 32)).collect();
    all.sort_unstable();
    all
}

/// The least spread that the rows and columns of `queens` queens on one colour can have together.
///
/// A queen's squared distances from the middle along the two diagonals add up to twice those along
/// its row and column, and the best that the queens can do is to take the longest diagonals.
pub(super) fn least_spread(n: u32, colour: u32, queens: usize) -> u32 {
    let diagonals = central_diagonals(n, colour);
    let direction = |shift: u32| {
        let own = diagonals.iter().filter(|&&(_, bit)| bit / 32 == shift);
        own.take(queens).map(|&(distance, _)| distance * distance).sum::<u32>()
    };
    2 * (direction(0) + direction(1))
}
