//! What the queens above a row mean for it, as masks.
//!
//! A mask has a bit for each column, and bit 0 is column 1. It is one node's in an integer of any
//! width, or that of a vector of nodes with one in each lane.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Some cells of a row, or of one row in each lane of a vector.
pub(crate) trait Cells:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<M> Cells for M where
    M: Copy
        + BitAnd<Output = M>
        + BitOr<Output = M>
        + BitXor<Output = M>
        + Not<Output = M>
        + Shl<u32, Output = M>
        + Shr<u32, Output = M>
{
}

/// The places of a mask's set bits, from the lowest, which is 0.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The masks of the rules that have most, which serve any rules.
pub(crate) const MOST_MASKS: usize = 5;

/// The first mask has the columns that hold no queen, so where it is 0 no cell is free. The next
/// three, or as many as there are, have attacked cells. Any more are for the rules to remember.
#[derive(Clone, Copy)]
pub(crate) struct Attacks<M, const K: usize = MOST_MASKS>(pub [M; K]);

impl<M: Cells, const K: usize> Attacks<M, K> {
    /// The first row of an empty board that has these `columns`.
    #[inline(always)]
    pub(crate) fn none(columns: M) -> Self {
        let mut masks = [columns & !columns; K];
        masks[0] = columns;
        Self(masks)
    }

    /// As `array::from_fn`, which a kernel cannot rely on being inlined.
    #[inline(always)]
    pub(crate) fn from_fn(mut mask: impl FnMut(usize) -> M) -> Self {
        let mut masks = [mask(0); K];
        for (index, later) in masks.iter_mut().enumerate().skip(1) {
            *later = mask(index);
        }
        Self(masks)
    }

    /// The cells where a queen may go.
    #[inline(always)]
    pub(crate) fn free(self) -> M {
        let mut attacked = self.0[1];
        for &mask in &self.0[2..K.min(4)] {
            attacked = attacked | mask;
        }
        self.0[0] & !attacked
    }
}
