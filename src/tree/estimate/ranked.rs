//! Masks of a row of up to 256 cells, from which a random probe picks a cell by its rank.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::board::Cells;

/// The cells of a row, which can be counted and picked by rank.
pub(crate) trait Ranked: Cells {
    /// The first `n` cells, for an `n` from 1 to the width.
    fn row(n: u32) -> Self;
    /// The place of the first cell, from 0.
    fn first(self) -> u32;
    fn count(self) -> u32;
    /// The cell that has `rank` cells before it, alone.
    fn cell(self, rank: u32) -> Self;
}

impl Ranked for u64 {
    #[inline(always)]
    fn row(n: u32) -> Self {
        Self::MAX >> (Self::BITS - n)
    }

    #[inline(always)]
    fn first(self) -> u32 {
        self.trailing_zeros()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    // Vigna's broadword selection: running counts find the byte, and a table the bit.
    #[inline(always)]
    fn cell(self, rank: u32) -> Self {
        const ONES: u64 = u64::MAX / 255;
        let pairs = self - (self >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        let running = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
        let passed = ((u64::from(rank) | 0x80) * ONES - running) & (0x80 * ONES);
        let shift = 8 * passed.count_ones();
        let rank = rank - u32::from((running << 8 >> shift) as u8);
        Self::from(BITS[usize::from((self >> shift) as u8)][rank as usize % 8]) << shift
    }
}

/// For each byte, its bits alone, in order.
static BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut rank) = (byte as u8, 0);
        while rest != 0 {
            table[byte][rank] = rest & rest.wrapping_neg();
            (rest, rank) = (rest & (rest - 1), rank + 1);
        }
        byte += 1;
    }
    table
};

impl Ranked for u128 {
    #[inline(always)]
    fn row(n: u32) -> Self {
        Self::MAX >> (Self::BITS - n)
    }

    #[inline(always)]
    fn first(self) -> u32 {
        self.trailing_zeros()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn cell(self, rank: u32) -> Self {
        let (low, high) = (self as u64, (self >> 64) as u64);
        let (in_high, above) = (rank >= low.count(), rank.wrapping_sub(low.count()));
        let word = select_unpredictable(in_high, high, low);
        let cell = word.cell(select_unpredictable(in_high, above, rank));
        select_unpredictable(in_high, Self::from(cell) << 64, cell.into())
    }
}

/// 256 cells, the first ones in the first word. It shifts by 1 to 63 places.
#[derive(Clone, Copy)]
pub(crate) struct Wide([u64; 4]);

impl Ranked for Wide {
    #[inline(always)]
    fn row(n: u32) -> Self {
        Self([0, 64, 128, 192].map(|start| !u64::MAX.unbounded_shl(n.saturating_sub(start))))
    }

    #[inline(always)]
    fn first(self) -> u32 {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word as u32 + self.0[word].trailing_zeros()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0[0].count() + self.0[1].count() + self.0[2].count() + self.0[3].count()
    }

    #[inline(always)]
    fn cell(self, rank: u32) -> Self {
        let (mut word, mut before, mut running) = (0, 0, 0);
        for bits in &self.0[..3] {
            running += bits.count();
            word += usize::from(rank >= running);
            before = select_unpredictable(rank >= running, running, before);
        }
        let cell = self.0[word].cell(rank - before);
        Self(from_fn(|i| select_unpredictable(i == word, cell, 0)))
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 4])
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        let lower = [0, self.0[0], self.0[1], self.0[2]];
        Self(from_fn(|i| self.0[i] << by | lower[i] >> (u64::BITS - by)))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        let higher = [self.0[1], self.0[2], self.0[3], 0];
        Self(from_fn(|i| self.0[i] >> by | higher[i] << (u64::BITS - by)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Generator;

    #[test]
    fn selection_agrees_with_counting_bit_by_bit() {
        let mut random = Generator::new(1, 0);
        for round in 0..200 {
            let words = from_fn(|_| (0..round % 7).fold(!0, |bits, _| bits & random.bits()));
            let places =
                (0..256).filter(|place| words[*place as usize / 64] >> (place % 64) & 1 == 1);
            for (rank, place) in (0..).zip(places) {
                let cell = Wide(words).cell(rank);
                assert_eq!((cell.first(), cell.count()), (place, 1));
                if place < 128 {
                    assert_eq!(
                        (u128::from(words[1]) << 64 | u128::from(words[0])).cell(rank),
                        1 << place
                    );
                }
            }
        }
    }

    #[test]
    fn a_wide_mask_shifts_across_its_words() {
        for n in 1..256 {
            let last = Wide::row(n).cell(n - 1);
            assert_eq!((Wide::row(n).count(), (last << 1).first()), (n, n));
            assert_eq!((last << 1 >> 1).0, last.0);
        }
    }
}
