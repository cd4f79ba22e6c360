//! AVX-512 as on Ice Lake, Zen 4 and later: sixteen lanes.

mod narrow;
mod sixteen;

use std::arch::x86_64::*;

use crate::kernel::{Ordered, Routine, Simd, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

// No intrinsic here needs DQ or the last four, but the compiler uses them in the routines.
extensions! { Avx512:
    "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2",
    "avx512vpopcntdq", "avx512bitalg", "bmi1", "bmi2", "lzcnt", "popcnt"
}

impl Simd for Avx512 {
    type U32 = U32x16;
    type Narrow = narrow::U16x32;

    #[inline(always)]
    fn count_nonzero(self, words: &[u16; 16]) -> usize {
        // SAFETY: the token proves AVX-512, and the array is 32 bytes long.
        unsafe {
            let words = _mm256_loadu_si256(words.as_ptr().cast());
            _mm256_test_epi16_mask(words, words).count_ones() as usize
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct U32x16(__m512i);

operators! { U32x16:
    BitAnd bitand(other: Self) = _mm512_and_si512(other.0);
    BitOr bitor(other: Self) = _mm512_or_si512(other.0);
    BitXor bitxor(other: Self) = _mm512_xor_si512(other.0);
    Add add(other: Self) = _mm512_add_epi32(other.0);
    Sub sub(other: Self) = _mm512_sub_epi32(other.0);
    Shl shl(count: u32) = _mm512_sllv_epi32(_mm512_set1_epi32(count as i32));
    Shr shr(count: u32) = _mm512_srlv_epi32(_mm512_set1_epi32(count as i32));
}

impl U32x16 {
    /// A vector is itself proof of the instruction set.
    #[inline(always)]
    fn all(self, value: u32) -> Self {
        Self::splat(Avx512(()), value)
    }
}

impl Vector for U32x16 {
    type Simd = Avx512;
    type Lane = u32;
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(_: Avx512, value: u32) -> Self {
        // SAFETY: the token proves AVX-512.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(_: Avx512, from: &[u32]) -> Self {
        // SAFETY: the token proves AVX-512, and the slice is 64 bytes long.
        Self(unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: `self` proves AVX-512, and the slice is 64 bytes long.
        unsafe { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_min_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }.into()
    }

    // In a register: the form that writes to memory is slow on Zen 4. Merging into `self`
    // avoids the false dependency that the zeroing form has on Zen 4 and 5.
    #[inline(always)]
    fn store_lanes(self, mask: u32, to: &mut [u32]) {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, mask as u16, self.0) }).store(to);
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & (self.all(0) - self)
    }
}

impl Ordered for U32x16 {
    #[inline(always)]
    fn permute(self, indices: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_permutexvar_epi32(indices.0, self.0) })
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_sllv_epi32(self.0, counts.0) })
    }

    // Deep in a tree few lanes have over four bits, and hardly any over eight. Then each bit's
    // position fits a byte, and the bytes fit one register or two.
    #[inline(always)]
    fn list_bits(self, first: Self, out: &mut [u32]) -> usize {
        let (low, rest) = self.four_positions();
        if rest.nonzero() == 0 {
            return low.list_bytes::<4>(first, out);
        }
        let (high, rest) = rest.four_positions();
        if rest.nonzero() != 0 {
            return self.list_many_bits(first, out);
        }
        // SAFETY: `self` proves AVX-512.
        let [front, back] = unsafe {
            let front = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let back = _mm512_add_epi32(front, self.all(8).0);
            [
                Self(_mm512_permutex2var_epi32(low.0, front, high.0)),
                Self(_mm512_permutex2var_epi32(low.0, back, high.0)),
            ]
        };
        let len = front.list_bytes::<8>(first, out);
        len + back.list_bytes::<8>(first + self.all(8 << 5), &mut out[len..])
    }
}

impl U32x16 {
    /// A byte for each of a lane's four lowest bits, and the other bits. The byte is the bit's
    /// position, or 32 where there is no such bit.
    #[inline(always)]
    fn four_positions(self) -> (Self, Self) {
        let (mut rest, mut positions) = (self, self.all(0));
        for byte in 0..4 {
            let less = rest - self.all(1);
            // SAFETY: `self` proves AVX-512 with VPOPCNTDQ.
            let position = Self(unsafe { _mm512_popcnt_epi32((less & !rest).0) });
            positions = positions | position << (8 * byte);
            rest = rest & less;
        }
        (positions, rest)
    }

    /// Lists the bytes that are positions. Each `EACH` of them belong to one lane, from `first` on.
    #[inline(always)]
    fn list_bytes<const EACH: usize>(self, first: Self, out: &mut [u32]) -> usize {
        /// The first byte of each lane.
        const LOW_BYTES: u64 = 0x1111_1111_1111_1111;
        let lanes: [u8; 64] = std::array::from_fn(|byte| (byte / EACH) as u8);
        // SAFETY: `self` proves AVX-512 with VBMI and VBMI2, and `lanes` is 64 bytes long.
        unsafe {
            let set = _mm512_cmplt_epu8_mask(self.0, _mm512_set1_epi8(32));
            let lanes = _mm512_loadu_si512(lanes.as_ptr().cast());
            let lanes = _mm512_mask_compress_epi8(lanes, set, lanes);
            let positions = _mm512_mask_compress_epi8(self.0, set, self.0);
            let len = set.count_ones() as usize;
            for half in 0..1 + usize::from(len > 32) {
                for at in [32 * half, 32 * half + 16] {
                    let pick = (Self::lane_numbers(Avx512(())) + self.all(at as u32)).0;
                    let lane = Self(_mm512_maskz_permutexvar_epi8(LOW_BYTES, pick, lanes));
                    let position = Self(_mm512_maskz_permutexvar_epi8(LOW_BYTES, pick, positions));
                    (first + (lane << 5 | position)).store(&mut out[at..at + 16]);
                }
            }
            len
        }
    }

    #[inline(always)]
    fn list_many_bits(self, first: Self, out: &mut [u32]) -> usize {
        let mut lanes = [0; 16];
        self.store(&mut lanes);
        let mut all = Self::lane_numbers(Avx512(())) + first;
        let mut len = 0;
        for half in lanes.into_iter().flat_map(|bits| [bits & 0xffff, bits >> 16]) {
            all.store_lanes(half, &mut out[len..]);
            all = all + self.all(16);
            len += half.count_ones() as usize;
        }
        len
    }
}
