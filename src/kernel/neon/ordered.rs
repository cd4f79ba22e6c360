//! The operations that keep the nodes of a tree in order.
//!
//! Listing bits needs no compression, since it is known beforehand where each lane's list starts.
//! Each lane writes four items there, and the next lane overwrites those that were too many:
//!
//! ```text
//! lane   its bits   starts at   out
//! 0      1, 5       0           1  5  .  .
//! 1      none       2                 .  .  .  .
//! 2      0, 2, 3    2                 64 66 67 .
//! ```
//!
//! Deep in a tree few lanes have over four bits. If one has, the next four bits of every lane are
//! written in the same way, and so on. The highest ranks are written first, so that an item too
//! many always falls on a place that is still to be written.

use std::arch::aarch64::*;

use super::{Neon, ONES, U32x8, shift};
use crate::kernel::{LIST_SLACK, Ordered, Vector};

impl Ordered for U32x8 {
    #[inline(always)]
    fn permute(self, indices: Self) -> Self {
        let Self([low, high]) = indices & Self::all(7);
        // SAFETY: the target has NEON.
        unsafe {
            // Lane i is the bytes from 4 i to 4 i + 3.
            let (first, step) = (vdupq_n_u32(0x0302_0100), vdupq_n_u32(0x0404_0404));
            Self([self.pick(vmlaq_u32(first, low, step)), self.pick(vmlaq_u32(first, high, step))])
        }
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { [shift(self.0[0], counts.0[0]), shift(self.0[1], counts.0[1])] })
    }

    #[inline(always)]
    fn list_bits(self, first: Self, out: &mut [u32]) -> usize {
        let counts = self.bits_in_each_lane();
        // Each byte becomes the sum of those below it, which is at most 7 times 32.
        let starts = counts.wrapping_mul(ONES << 8).to_le_bytes();
        let len = usize::from(starts[7]) + usize::from(counts.to_le_bytes()[7]);
        let out = &mut out[..len + LIST_SLACK];

        // Adding 123 sets the top bit of each count that is over 4.
        let has_more = (counts + 123 * ONES) & (128 * ONES) != 0;
        const { assert!(LIST_SLACK >= 32) };
        // SAFETY: no start is past `len`, so `out` has the slack after each.
        unsafe {
            if has_more {
                let Self([low, high]) = self;
                write_many_bits(low, high, first.0[0], starts, out);
            } else {
                self.four_lowest().0.write_bytes(first.0[0], starts, out);
            }
        }
        len
    }
}

/// Lists the bits of two registers, any number in a lane. It is out of line so that the usual case
/// keeps its values in registers.
///
/// # Safety
///
/// `out` has 32 items from each start on.
#[cold]
#[inline(never)]
unsafe fn write_many_bits(
    low: uint32x4_t,
    high: uint32x4_t,
    first: uint32x4_t,
    starts: [u8; 8],
    out: &mut [u32],
) {
    let mut rest = U32x8([low, high]);
    let (mut fours, mut rounds) = ([rest; 8], 0);
    while rest.nonzero() != 0 {
        (fours[rounds], rest) = rest.four_lowest();
        rounds += 1;
    }
    for round in (0..rounds).rev() {
        // SAFETY: at most 28 of those 32 items are skipped, which leaves 4.
        unsafe { fours[round].write_bytes(first, starts, &mut out[4 * round..]) };
    }
}

impl U32x8 {
    /// A byte for each lane, with the number of its bits.
    #[inline(always)]
    fn bits_in_each_lane(self) -> u64 {
        let Self([low, high]) = self;
        // SAFETY: the target has NEON.
        unsafe {
            let (low, high) = (vreinterpretq_u8_u32(low), vreinterpretq_u8_u32(high));
            let halves = vpaddq_u8(vcntq_u8(low), vcntq_u8(high));
            vget_lane_u64::<0>(vreinterpret_u64_u8(vmovn_u16(vpaddlq_u8(halves))))
        }
    }

    /// A byte for each of a lane's four lowest bits, and the other bits. The byte is the bit's
    /// distance from the vector's last bit, and means nothing where there is no such bit.
    #[inline(always)]
    fn four_lowest(self) -> (Self, Self) {
        let (mut rest, mut zeros) = (self, [self; 4]);
        for zeros in &mut zeros {
            let less = rest - Self::all(1);
            let Self([low, high]) = rest ^ less;
            // SAFETY: the target has NEON.
            *zeros = Self(unsafe { [vclzq_u32(low), vclzq_u32(high)] });
            rest = rest & less;
        }
        let mut bytes = zeros[0];
        for half in 0..2 {
            // SAFETY: the target has NEON.
            bytes.0[half] = unsafe {
                let low = vsliq_n_u32::<8>(zeros[0].0[half], zeros[1].0[half]);
                let high = vsliq_n_u32::<8>(zeros[2].0[half], zeros[3].0[half]);
                vsliq_n_u32::<16>(low, high)
            };
        }
        let later = [7, 6, 5, 4, 3, 2, 1, 0].map(|lanes| u32::from_le_bytes([32 * lanes; 4]));
        (Self::load(Neon, &later) + bytes, rest)
    }

    /// Writes the bits that these bytes of [`four_lowest`](Self::four_lowest) stand for.
    ///
    /// # Safety
    ///
    /// `out` has four items from each start on.
    #[inline(always)]
    unsafe fn write_bytes(self, first: uint32x4_t, starts: [u8; 8], out: &mut [u32]) {
        debug_assert!(starts.iter().all(|&start| usize::from(start) + 4 <= out.len()));
        let out = out.as_mut_ptr();
        for half in 0..2 {
            // SAFETY: the target has NEON, and the caller has made room for the stores.
            unsafe {
                let last = vaddq_u32(first, vdupq_n_u32(8 * 32 - 1));
                let bytes = vreinterpretq_u8_u32(self.0[half]);
                let (low, high) = (vmovl_u8(vget_low_u8(bytes)), vmovl_high_u8(bytes));
                let lanes = [
                    vsubw_u16(last, vget_low_u16(low)),
                    vsubw_high_u16(last, low),
                    vsubw_u16(last, vget_low_u16(high)),
                    vsubw_high_u16(last, high),
                ];
                for lane in 0..4 {
                    vst1q_u32(out.add(starts[4 * half + lane].into()), lanes[lane]);
                }
            }
        }
    }
}
