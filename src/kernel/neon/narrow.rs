//! Sixteen lanes of 16 bits, in two registers.

use std::arch::aarch64::*;

use super::{BY_MASK, Neon};
use crate::kernel::Vector;

#[derive(Clone, Copy)]
pub(in crate::kernel) struct U16x16(pub(super) [uint16x8_t; 2]);

operators! { U16x16:
    BitAnd bitand(other: Self) = vandq_u16(other);
    BitOr bitor(other: Self) = vorrq_u16(other);
    BitXor bitxor(other: Self) = veorq_u16(other);
    Add add(other: Self) = vaddq_u16(other);
    Sub sub(other: Self) = vsubq_u16(other);
    Shl shl(count: u32) = shift(Self::all(count as u16));
    Shr shr(count: u32) = shift(Self::all(count.wrapping_neg() as u16));
}

/// Shifts left by a positive count, and right by a negative one.
#[target_feature(enable = "neon")]
#[inline]
fn shift(lanes: uint16x8_t, counts: uint16x8_t) -> uint16x8_t {
    vshlq_u16(lanes, vreinterpretq_s16_u16(counts))
}

impl U16x16 {
    #[inline(always)]
    fn all(value: u16) -> Self {
        Self::splat(Neon, value)
    }
}

impl Vector for U16x16 {
    type Simd = Neon;
    type Lane = u16;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(_: Neon, value: u16) -> Self {
        // SAFETY: the target has NEON.
        Self([unsafe { vdupq_n_u16(value) }; 2])
    }

    #[inline(always)]
    fn load(_: Neon, from: &[u16]) -> Self {
        let from = from[..16].as_ptr();
        // SAFETY: the target has NEON, and the slice has eight items for each register.
        Self(unsafe { [vld1q_u16(from), vld1q_u16(from.add(8))] })
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        let to = to[..16].as_mut_ptr();
        // SAFETY: as in `load`.
        unsafe {
            vst1q_u16(to, self.0[0]);
            vst1q_u16(to.add(8), self.0[1]);
        }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { [vminq_u16(self.0[0], other.0[0]), vminq_u16(self.0[1], other.0[1])] })
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        let Self([low, high]) = self;
        // SAFETY: the target has NEON.
        unsafe {
            let bits = vdupq_n_u16(0x0101);
            let bits = vshlq_u16(bits, vld1q_s16([0, 1, 2, 3, 4, 5, 6, 7].as_ptr()));
            // The first register gives each lane its low byte, and the second its high byte.
            let (low, high) = (vtstq_u16(low, low), vtstq_u16(high, high));
            let set = vtrn1q_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high));
            vaddvq_u16(vandq_u16(vreinterpretq_u16_u8(set), bits)).into()
        }
    }

    // A table for all sixteen lanes would not fit a cache, so each register is stored apart.
    #[inline(always)]
    fn store_lanes(self, mask: u32, to: &mut [u16]) {
        let mut to = to[..16].as_mut_ptr();
        for half in 0..2 {
            let mask = usize::from(mask.to_le_bytes()[half]);
            // SAFETY: the target has NEON. A pick is eight lanes, and so is each store. The second
            // starts at most eight lanes into the sixteen, and comes after the first.
            unsafe {
                let pick = vld1q_u8(BY_MASK.pick_16[mask].as_ptr().cast());
                vst1q_u8(to.cast(), vqtbl1q_u8(vreinterpretq_u8_u16(self.0[half]), pick));
                to = to.add(BY_MASK.count[mask].into());
            }
        }
    }

    #[inline(always)]
    fn count_lanes(mask: u32) -> usize {
        let [low, high, ..] = mask.to_le_bytes();
        usize::from(BY_MASK.count[usize::from(low)]) + usize::from(BY_MASK.count[usize::from(high)])
    }

    // It saturates for the same reason as in lanes of 32 bits.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        // SAFETY: the target has NEON.
        self & !Self(self.0.map(|half| unsafe { vqsubq_u16(half, vdupq_n_u16(1)) }))
    }
}
