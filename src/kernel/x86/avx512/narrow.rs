//! Thirty-two lanes of 16 bits.

use std::arch::x86_64::*;

use super::Avx512;
use crate::kernel::Vector;

#[derive(Clone, Copy)]
pub(in crate::kernel::native) struct U16x32(__m512i);

operators! { U16x32:
    BitAnd bitand(other: Self) = _mm512_and_si512(other.0);
    BitOr bitor(other: Self) = _mm512_or_si512(other.0);
    BitXor bitxor(other: Self) = _mm512_xor_si512(other.0);
    Add add(other: Self) = _mm512_add_epi16(other.0);
    Sub sub(other: Self) = _mm512_sub_epi16(other.0);
    Shl shl(count: u32) = _mm512_sll_epi16(_mm_cvtsi32_si128(count as i32));
    Shr shr(count: u32) = _mm512_srl_epi16(_mm_cvtsi32_si128(count as i32));
}

impl U16x32 {
    /// A vector is itself proof of the instruction set.
    #[inline(always)]
    fn all(self, value: u16) -> Self {
        Self::splat(Avx512(()), value)
    }
}

impl Vector for U16x32 {
    type Simd = Avx512;
    type Lane = u16;
    const LANES: usize = 32;

    #[inline(always)]
    fn splat(_: Avx512, value: u16) -> Self {
        // SAFETY: the token proves AVX-512.
        Self(unsafe { _mm512_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn load(_: Avx512, from: &[u16]) -> Self {
        // SAFETY: the token proves AVX-512, and the slice is 64 bytes long.
        Self(unsafe { _mm512_loadu_si512(from[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u16]) {
        // SAFETY: `self` proves AVX-512, and the slice is 64 bytes long.
        unsafe { _mm512_storeu_si512(to[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512 with BW.
        Self(unsafe { _mm512_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: `self` proves AVX-512 with BW.
        unsafe { _mm512_test_epi16_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn store_lanes(self, mask: u32, to: &mut [u16]) {
        // SAFETY: `self` proves AVX-512 with VBMI2.
        Self(unsafe { _mm512_mask_compress_epi16(self.0, mask, self.0) }).store(to);
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & (self.all(0) - self)
    }
}
