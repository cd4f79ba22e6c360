//! Sixteen lanes in four registers.

use std::arch::aarch64::*;

use super::Neon;
use super::narrow::U16x16;
use crate::kernel::Vector;
use crate::kernel::sixteen::{Ints, Mask, Operation, Sixteen, WIDTH};

#[inline(always)]
fn apply_to_quarter(operation: Operation, a: int32x4_t, b: int32x4_t) -> int32x4_t {
    // SAFETY: the target has NEON.
    unsafe {
        let (x, y) = (vreinterpretq_f32_s32(a), vreinterpretq_f32_s32(b));
        match operation {
            Operation::Add => vaddq_s32(a, b),
            Operation::Sub => vsubq_s32(a, b),
            Operation::Mul => vmulq_s32(a, b),
            Operation::And => vandq_s32(a, b),
            Operation::Or => vorrq_s32(a, b),
            Operation::Xor => veorq_s32(a, b),
            Operation::Without => vbicq_s32(a, b),
            Operation::CountOnesInHalves => {
                vreinterpretq_s32_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_s32(a))))
            }
            Operation::Min => vminq_s32(a, b),
            Operation::Max => vmaxq_s32(a, b),
            Operation::Shr => vshlq_s32(a, vnegq_s32(b)),
            Operation::ToReal => vreinterpretq_s32_f32(vcvtq_f32_s32(a)),
            Operation::AddReals => vreinterpretq_s32_f32(vaddq_f32(x, y)),
            Operation::SubReals => vreinterpretq_s32_f32(vsubq_f32(x, y)),
            Operation::MulReals => vreinterpretq_s32_f32(vmulq_f32(x, y)),
            Operation::DivReals => vreinterpretq_s32_f32(vdivq_f32(x, y)),
        }
    }
}

/// The mask of a comparison, in which each lane has all bits or none.
#[inline(always)]
fn mask_of([a, b, c, d]: [uint32x4_t; 4]) -> Mask {
    // SAFETY: the target has NEON.
    let narrow = unsafe {
        [
            vuzp1q_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)),
            vuzp1q_u16(vreinterpretq_u16_u32(c), vreinterpretq_u16_u32(d)),
        ]
    };
    U16x16(narrow).nonzero() as Mask
}

/// Exchanges lane i of register j with lane j of register i, by two perfect shuffles.
#[inline(always)]
fn transpose_four(mut rows: [int32x4_t; 4]) -> [int32x4_t; 4] {
    for _ in 0..2 {
        let [a, b, c, d] = rows;
        // SAFETY: the target has NEON.
        rows = unsafe { [vzip1q_s32(a, c), vzip2q_s32(a, c), vzip1q_s32(b, d), vzip2q_s32(b, d)] };
    }
    rows
}

impl Sixteen for Neon {
    type Register = [int32x4_t; 4];
    type Wide = uint64x2_t;

    #[inline(always)]
    fn splat(value: i32) -> Self::Register {
        // SAFETY: the target has NEON.
        [unsafe { vdupq_n_s32(value) }; 4]
    }

    #[inline(always)]
    fn apply(operation: Operation, a: Self::Register, b: Self::Register) -> Self::Register {
        [
            apply_to_quarter(operation, a[0], b[0]),
            apply_to_quarter(operation, a[1], b[1]),
            apply_to_quarter(operation, a[2], b[2]),
            apply_to_quarter(operation, a[3], b[3]),
        ]
    }

    #[inline(always)]
    fn less(a: Self::Register, b: Self::Register) -> Mask {
        // SAFETY: the target has NEON.
        mask_of(std::array::from_fn(|i| unsafe { vcltq_s32(a[i], b[i]) }))
    }

    #[inline(always)]
    fn equal(a: Self::Register, b: Self::Register) -> Mask {
        // SAFETY: the target has NEON.
        mask_of(std::array::from_fn(|i| unsafe { vceqq_s32(a[i], b[i]) }))
    }

    #[inline(always)]
    fn is_zero([a, b, c, d]: Self::Register) -> bool {
        // SAFETY: the target has NEON.
        unsafe {
            let any = vreinterpretq_u32_s32(vorrq_s32(vorrq_s32(a, b), vorrq_s32(c, d)));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u32(vpmaxq_u32(any, any))) == 0
        }
    }

    #[inline(always)]
    fn pick(mask: Mask, yes: Self::Register, mut no: Self::Register) -> Self::Register {
        // SAFETY: the target has NEON.
        unsafe {
            let (mask, mut bits) = (vdupq_n_u32(mask.into()), vld1q_u32([1, 2, 4, 8].as_ptr()));
            for quarter in 0..4 {
                no[quarter] = vbslq_s32(vtstq_u32(mask, bits), yes[quarter], no[quarter]);
                bits = vshlq_n_u32::<4>(bits);
            }
        }
        no
    }

    // Sixteen squares of four. Each is transposed, and takes the place of its mirror image.
    #[inline(always)]
    fn transpose(square: &mut [Ints<Self>; WIDTH]) {
        for down in 0..4 {
            for across in down..4 {
                let upper = transpose_four(std::array::from_fn(|i| square[4 * down + i].0[across]));
                let lower = transpose_four(std::array::from_fn(|i| square[4 * across + i].0[down]));
                for i in 0..4 {
                    square[4 * across + i].0[down] = upper[i];
                    square[4 * down + i].0[across] = lower[i];
                }
            }
        }
    }

    #[inline(always)]
    fn dot(a: Self::Register, b: Self::Register) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe {
            let (mut low, mut high) = (vdupq_n_s64(0), vdupq_n_s64(0));
            for quarter in 0..4 {
                low = vmlal_s32(low, vget_low_s32(a[quarter]), vget_low_s32(b[quarter]));
                high = vmlal_high_s32(high, a[quarter], b[quarter]);
            }
            vreinterpretq_u64_s64(vaddq_s64(low, high))
        }
    }

    #[inline(always)]
    fn dot_of_halves(a: Self::Register, b: Self::Register) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe {
            // Four products of 15 bits by 15 fit an unsigned lane.
            let (mut low, mut high) = (vdupq_n_u32(0), vdupq_n_u32(0));
            for quarter in 0..4 {
                let (a, b) = (vreinterpretq_u16_s32(a[quarter]), vreinterpretq_u16_s32(b[quarter]));
                low = vmlal_u16(low, vget_low_u16(a), vget_low_u16(b));
                high = vmlal_high_u16(high, a, b);
            }
            vpadalq_u32(vpaddlq_u32(low), high)
        }
    }

    #[inline(always)]
    fn add_wide(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vaddq_u64(a, b) }
    }

    #[inline(always)]
    fn total(wide: uint64x2_t) -> u64 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u64(wide) }
    }
}
