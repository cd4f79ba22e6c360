//! Sixteen lanes of 16 bits.

use std::arch::x86_64::*;

use super::{Avx2, BY_MASK, entry};
use crate::kernel::Vector;

#[derive(Clone, Copy)]
pub(in crate::kernel::native) struct U16x16(__m256i);

operators! { U16x16:
    BitAnd bitand(other: Self) = _mm256_and_si256(other.0);
    BitOr bitor(other: Self) = _mm256_or_si256(other.0);
    BitXor bitxor(other: Self) = _mm256_xor_si256(other.0);
    Add add(other: Self) = _mm256_add_epi16(other.0);
    Sub sub(other: Self) = _mm256_sub_epi16(other.0);
    Shl shl(count: u32) = _mm256_sll_epi16(_mm_cvtsi32_si128(count as i32));
    Shr shr(count: u32) = _mm256_srl_epi16(_mm_cvtsi32_si128(count as i32));
}

impl U16x16 {
    /// A vector is itself proof of the instruction set.
    #[inline(always)]
    fn all(self, value: u16) -> Self {
        Self::splat(Avx2(()), value)
    }
}

impl Vector for U16x16 {
    type Simd = Avx2;
    type Lane = u16;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(_: Avx2, value: u16) -> Self {
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn load(_: Avx2, from: &[u16]) -> Self {
        // SAFETY: the token proves AVX2, and the slice is 32 bytes long.
        Self(unsafe { _mm256_loadu_si256(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: `self` proves AVX2, and the slice is 32 bytes long.
        unsafe { _mm256_storeu_si256(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        let twice = unsafe {
            let zeros = _mm256_cmpeq_epi16(self.0, self.all(0).0);
            _mm256_movemask_epi8(_mm256_packs_epi16(zeros, zeros))
        };
        // Each half's eight bits come twice, so the middle sixteen are all the lanes.
        u32::from(!((twice >> 8) as u16))
    }

    // A shuffle of bytes cannot cross the middle of the register, so each half is stored apart.
    #[inline(always)]
    fn store_lanes(self, mask: u32, to: &mut [u16]) {
        let [low, high, ..] = mask.to_le_bytes();
        let (low_pick, high_pick) =
            (BY_MASK.pick_16[entry(low)].as_ptr(), BY_MASK.pick_16[entry(high)].as_ptr());
        let to = to[..16].as_mut_ptr();
        // SAFETY: `self` proves AVX2. A pick is eight lanes, and so is each store. The second
        // starts at most eight lanes into the sixteen, and comes after the first.
        unsafe {
            let pick = _mm256_loadu2_m128i(high_pick.cast(), low_pick.cast());
            let picked = _mm256_shuffle_epi8(self.0, pick);
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(picked));
            let after = to.add(BY_MASK.count[entry(low)]);
            _mm_storeu_si128(after.cast(), _mm256_extracti128_si256::<1>(picked));
        }
    }

    #[inline(always)]
    fn count_lanes(mask: u32) -> usize {
        let [low, high, ..] = mask.to_le_bytes();
        BY_MASK.count[entry(low)] + BY_MASK.count[entry(high)]
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & (self.all(0) - self)
    }
}
