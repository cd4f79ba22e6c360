//! Sixteen lanes as an array, in loops that the compiler turns into whatever vectors the CPU is
//! sure to have.

use super::Portable;
use crate::kernel::sixteen::{Ints, Mask, Operation, Sixteen, WIDTH};

/// Adds neighbouring bits, then neighbouring pairs, and so on.
#[inline(always)]
fn count_ones_in_halves(word: u32) -> u32 {
    let pairs = word - (word >> 1 & 0x5555_5555);
    let fours = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
    let bytes = (fours + (fours >> 4)) & 0x0f0f_0f0f;
    (bytes + (bytes >> 8)) & 0x00ff_00ff
}

impl Sixteen for Portable {
    type Register = [i32; WIDTH];
    type Wide = u64;

    #[inline(always)]
    fn splat(value: i32) -> Self::Register {
        [value; WIDTH]
    }

    #[inline(always)]
    fn apply(operation: Operation, mut a: Self::Register, b: Self::Register) -> Self::Register {
        for (a, b) in a.iter_mut().zip(b) {
            let (x, y) = (f32::from_bits(*a as u32), f32::from_bits(b as u32));
            *a = match operation {
                Operation::Add => a.wrapping_add(b),
                Operation::Sub => a.wrapping_sub(b),
                Operation::Mul => a.wrapping_mul(b),
                Operation::And => *a & b,
                Operation::Or => *a | b,
                Operation::Xor => *a ^ b,
                Operation::Without => *a & !b,
                Operation::CountOnesInHalves => count_ones_in_halves(*a as u32) as i32,
                Operation::Min => b.min(*a),
                Operation::Max => b.max(*a),
                Operation::Shr => a.wrapping_shr(b as u32),
                Operation::ToReal => (*a as f32).to_bits() as i32,
                Operation::AddReals => (x + y).to_bits() as i32,
                Operation::SubReals => (x - y).to_bits() as i32,
                Operation::MulReals => (x * y).to_bits() as i32,
                Operation::DivReals => (x / y).to_bits() as i32,
            };
        }
        a
    }

    #[inline(always)]
    fn less(a: Self::Register, b: Self::Register) -> Mask {
        (0..WIDTH).fold(0, |mask, lane| mask | Mask::from(a[lane] < b[lane]) << lane)
    }

    #[inline(always)]
    fn equal(a: Self::Register, b: Self::Register) -> Mask {
        (0..WIDTH).fold(0, |mask, lane| mask | Mask::from(a[lane] == b[lane]) << lane)
    }

    #[inline(always)]
    fn is_zero(a: Self::Register) -> bool {
        a.into_iter().fold(0, |all, lane| all | lane) == 0
    }

    #[inline(always)]
    fn pick(mask: Mask, yes: Self::Register, mut no: Self::Register) -> Self::Register {
        for lane in 0..WIDTH {
            no[lane] ^= (no[lane] ^ yes[lane]) & -i32::from(u32::from(mask) & 1 << lane != 0);
        }
        no
    }

    #[inline(always)]
    fn transpose(square: &mut [Ints<Self>; WIDTH]) {
        for i in 0..WIDTH {
            let (above, rest) = square.split_at_mut(i);
            for (row, lane) in above.iter_mut().zip(&mut rest[0].0) {
                std::mem::swap(&mut row.0[i], lane);
            }
        }
    }

    #[inline(always)]
    fn dot(a: Self::Register, b: Self::Register) -> u64 {
        let products = a.into_iter().zip(b).map(|(a, b)| i64::from(a) * i64::from(b));
        products.fold(0, u64::wrapping_add_signed)
    }

    #[inline(always)]
    fn dot_of_halves(a: Self::Register, b: Self::Register) -> u64 {
        let mut sum = 0;
        for (a, b) in a.into_iter().zip(b) {
            sum += ((a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16)) as u64;
        }
        sum
    }

    #[inline(always)]
    fn add_wide(a: u64, b: u64) -> u64 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn total(wide: u64) -> u64 {
        wide
    }
}
