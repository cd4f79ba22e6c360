//! Sixteen lanes in one register.
//!
//! These functions are reached only through a type that `Kernel::run` hands out once it has seen
//! the instruction set.

use std::arch::x86_64::*;

use super::Avx512;
use crate::kernel::sixteen::{Ints, Mask, Operation, Sixteen, WIDTH};

impl Sixteen for Avx512 {
    type Register = __m512i;
    type Wide = __m512i;

    #[inline(always)]
    fn splat(value: i32) -> __m512i {
        // SAFETY: the CPU has AVX-512; see the top of the file.
        unsafe { _mm512_set1_epi32(value) }
    }

    #[inline(always)]
    fn apply(operation: Operation, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as in `splat`.
        unsafe {
            let (x, y) = (_mm512_castsi512_ps(a), _mm512_castsi512_ps(b));
            match operation {
                Operation::Add => _mm512_add_epi32(a, b),
                Operation::Sub => _mm512_sub_epi32(a, b),
                Operation::Mul => _mm512_mullo_epi32(a, b),
                Operation::And => _mm512_and_si512(a, b),
                Operation::Or => _mm512_or_si512(a, b),
                Operation::Xor => _mm512_xor_si512(a, b),
                Operation::Without => _mm512_andnot_si512(b, a),
                Operation::CountOnesInHalves => _mm512_popcnt_epi16(a),
                Operation::Min => _mm512_min_epi32(a, b),
                Operation::Max => _mm512_max_epi32(a, b),
                Operation::Shr => _mm512_srav_epi32(a, b),
                Operation::ToReal => _mm512_castps_si512(_mm512_cvtepi32_ps(a)),
                Operation::AddReals => _mm512_castps_si512(_mm512_add_ps(x, y)),
                Operation::SubReals => _mm512_castps_si512(_mm512_sub_ps(x, y)),
                Operation::MulReals => _mm512_castps_si512(_mm512_mul_ps(x, y)),
                Operation::DivReals => _mm512_castps_si512(_mm512_div_ps(x, y)),
            }
        }
    }

    #[inline(always)]
    fn less(a: __m512i, b: __m512i) -> Mask {
        // SAFETY: as in `splat`.
        unsafe { _mm512_cmplt_epi32_mask(a, b) }
    }

    #[inline(always)]
    fn equal(a: __m512i, b: __m512i) -> Mask {
        // SAFETY: as in `splat`.
        unsafe { _mm512_cmpeq_epi32_mask(a, b) }
    }

    #[inline(always)]
    fn is_zero(a: __m512i) -> bool {
        // SAFETY: as in `splat`.
        unsafe { _mm512_test_epi32_mask(a, a) == 0 }
    }

    #[inline(always)]
    fn pick(mask: Mask, yes: __m512i, no: __m512i) -> __m512i {
        // SAFETY: as in `splat`.
        unsafe { _mm512_mask_blend_epi32(mask, no, yes) }
    }

    // A perfect shuffle of the 256 lanes rotates their 8-bit address by one; four swap its halves.
    #[inline(always)]
    fn transpose(square: &mut [Ints<Self>; WIDTH]) {
        // SAFETY: as in `splat`.
        unsafe {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            for _ in 0..4 {
                let old = *square;
                for i in 0..8 {
                    square[2 * i].0 = _mm512_permutex2var_epi32(old[i].0, low, old[i + 8].0);
                    square[2 * i + 1].0 = _mm512_permutex2var_epi32(old[i].0, high, old[i + 8].0);
                }
            }
        }
    }

    #[inline(always)]
    fn dot(a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as in `splat`.
        unsafe {
            let odd = _mm512_mul_epi32(_mm512_srli_epi64::<32>(a), _mm512_srli_epi64::<32>(b));
            _mm512_add_epi64(_mm512_mul_epi32(a, b), odd)
        }
    }

    #[inline(always)]
    fn dot_of_halves(a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as in `splat`.
        unsafe {
            let sums = _mm512_madd_epi16(a, b);
            let even = _mm512_and_si512(sums, _mm512_set1_epi64(0xffff_ffff));
            _mm512_add_epi64(even, _mm512_srli_epi64::<32>(sums))
        }
    }

    #[inline(always)]
    fn add_wide(a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: as in `splat`.
        unsafe { _mm512_add_epi64(a, b) }
    }

    #[inline(always)]
    fn total(wide: __m512i) -> u64 {
        // SAFETY: as in `splat`.
        unsafe { _mm512_reduce_add_epi64(wide) as u64 }
    }
}
