//! Sixteen lanes in two registers.
//!
//! These functions are reached only through a type that `Kernel::run` hands out once it has seen
//! the instruction set.

use std::arch::x86_64::*;

use super::Avx2;
use crate::kernel::sixteen::{Ints, Mask, Operation, Sixteen, WIDTH};

#[inline(always)]
fn apply_to_half(operation: Operation, a: __m256i, b: __m256i) -> __m256i {
    // SAFETY: only `Avx2` calls this.
    unsafe {
        let (x, y) = (_mm256_castsi256_ps(a), _mm256_castsi256_ps(b));
        match operation {
            Operation::Add => _mm256_add_epi32(a, b),
            Operation::Sub => _mm256_sub_epi32(a, b),
            Operation::Mul => _mm256_mullo_epi32(a, b),
            Operation::And => _mm256_and_si256(a, b),
            Operation::Or => _mm256_or_si256(a, b),
            Operation::Xor => _mm256_xor_si256(a, b),
            Operation::Without => _mm256_andnot_si256(b, a),
            Operation::CountOnesInHalves => count_ones_in_halves(a),
            Operation::Min => _mm256_min_epi32(a, b),
            Operation::Max => _mm256_max_epi32(a, b),
            Operation::Shr => _mm256_srav_epi32(a, b),
            Operation::ToReal => _mm256_castps_si256(_mm256_cvtepi32_ps(a)),
            Operation::AddReals => _mm256_castps_si256(_mm256_add_ps(x, y)),
            Operation::SubReals => _mm256_castps_si256(_mm256_sub_ps(x, y)),
            Operation::MulReals => _mm256_castps_si256(_mm256_mul_ps(x, y)),
            Operation::DivReals => _mm256_castps_si256(_mm256_div_ps(x, y)),
        }
    }
}

/// Each half byte is looked up, and neighbouring bytes are then added.
#[inline(always)]
fn count_ones_in_halves(half: __m256i) -> __m256i {
    // SAFETY: only `Avx2` calls this.
    unsafe {
        let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let (ones, nibble) = (_mm256_broadcastsi128_si256(ones), _mm256_set1_epi8(15));
        let low = _mm256_and_si256(half, nibble);
        let high = _mm256_and_si256(_mm256_srli_epi16::<4>(half), nibble);
        let bytes =
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high));
        _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1))
    }
}

#[inline(always)]
fn signs(low: __m256i, high: __m256i) -> Mask {
    // SAFETY: only `Avx2` calls this.
    unsafe {
        let (low, high) = (_mm256_castsi256_ps(low), _mm256_castsi256_ps(high));
        (_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8) as Mask
    }
}

impl Sixteen for Avx2 {
    type Register = [__m256i; 2];
    type Wide = __m256i;

    #[inline(always)]
    fn splat(value: i32) -> Self::Register {
        // SAFETY: the CPU has AVX2; see the top of the file.
        [unsafe { _mm256_set1_epi32(value) }; 2]
    }

    #[inline(always)]
    fn apply(operation: Operation, a: Self::Register, b: Self::Register) -> Self::Register {
        [apply_to_half(operation, a[0], b[0]), apply_to_half(operation, a[1], b[1])]
    }

    #[inline(always)]
    fn less(a: Self::Register, b: Self::Register) -> Mask {
        // SAFETY: as in `splat`.
        unsafe { signs(_mm256_cmpgt_epi32(b[0], a[0]), _mm256_cmpgt_epi32(b[1], a[1])) }
    }

    #[inline(always)]
    fn equal(a: Self::Register, b: Self::Register) -> Mask {
        // SAFETY: as in `splat`.
        unsafe { signs(_mm256_cmpeq_epi32(a[0], b[0]), _mm256_cmpeq_epi32(a[1], b[1])) }
    }

    #[inline(always)]
    fn is_zero(a: Self::Register) -> bool {
        // SAFETY: as in `splat`.
        unsafe {
            let either = _mm256_or_si256(a[0], a[1]);
            let zeros = _mm256_cmpeq_epi32(either, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zeros)) == 0xff
        }
    }

    #[inline(always)]
    fn pick(mask: Mask, yes: Self::Register, mut no: Self::Register) -> Self::Register {
        // SAFETY: as in `splat`.
        unsafe {
            // Each lane moves its own bit of the mask into its sign, which the blend reads.
            let mut places = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
            for half in 0..2 {
                let signs = _mm256_sllv_epi32(_mm256_set1_epi16(mask as i16), places);
                no[half] = _mm256_castps_si256(_mm256_blendv_ps(
                    _mm256_castsi256_ps(no[half]),
                    _mm256_castsi256_ps(yes[half]),
                    _mm256_castsi256_ps(signs),
                ));
                places = _mm256_sub_epi32(places, _mm256_set1_epi32(8));
            }
        }
        no
    }

    // Four squares of eight: two rounds inside the 128-bit parts, and one that moves whole parts.
    #[inline(always)]
    fn transpose(square: &mut [Ints<Self>; WIDTH]) {
        let old = *square;
        for (from, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut rows = [old[0].0[0]; 8];
            for i in 0..8 {
                rows[i] = old[8 * from + i].0[half];
            }
            // SAFETY: as in `splat`.
            unsafe {
                for _ in 0..2 {
                    let old = rows;
                    for (i, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
                        rows[to] = _mm256_unpacklo_epi32(old[i], old[i + 2]);
                        rows[to + 1] = _mm256_unpackhi_epi32(old[i], old[i + 2]);
                    }
                }
                for i in 0..4 {
                    let (a, b) = (rows[i], rows[i + 4]);
                    square[8 * half + i].0[from] = _mm256_permute2x128_si256::<0x20>(a, b);
                    square[8 * half + i + 4].0[from] = _mm256_permute2x128_si256::<0x31>(a, b);
                }
            }
        }
    }

    #[inline(always)]
    fn dot(a: Self::Register, b: Self::Register) -> __m256i {
        // SAFETY: as in `splat`.
        unsafe {
            let mut sum = _mm256_setzero_si256();
            for (a, b) in [(a[0], b[0]), (a[1], b[1])] {
                let odd = _mm256_mul_epi32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
                sum = _mm256_add_epi64(sum, _mm256_add_epi64(_mm256_mul_epi32(a, b), odd));
            }
            sum
        }
    }

    #[inline(always)]
    fn dot_of_halves(a: Self::Register, b: Self::Register) -> __m256i {
        // SAFETY: as in `splat`.
        unsafe {
            // Four products of 15 bits by 15 fit an unsigned lane.
            let sums =
                _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
            let even = _mm256_and_si256(sums, _mm256_set1_epi64x(0xffff_ffff));
            _mm256_add_epi64(even, _mm256_srli_epi64::<32>(sums))
        }
    }

    #[inline(always)]
    fn add_wide(a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: as in `splat`.
        unsafe { _mm256_add_epi64(a, b) }
    }

    #[inline(always)]
    fn total(wide: __m256i) -> u64 {
        // SAFETY: both are 32 bytes of plain integers.
        let parts = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(wide) };
        parts.into_iter().fold(0, u64::wrapping_add)
    }
}
