//! NEON, as on every 64-bit ARM: eight lanes of 32 bits in two registers, or sixteen of 16 bits.
//!
//! NEON has no instruction that gathers a mask from the lanes, and none that compresses them. So a
//! mask is the sum of a bit from each lane, and a table has the bytes that each mask picks:
//!
//! ```text
//! lanes             7     0     0     9     5     0     0     0
//! each one's bit    1     2     4     8    16    32    64   128
//! the mask          1  +              8  + 16                      = 25
//! picked by 25      7     9     5     and then anything
//! ```
//!
//! That sum is slow, and two registers share one; so vectors are wider than a register.

/// Implements these binary operators, and `!`, on a wrapper of an array of registers.
macro_rules! operators {
    ($vector:ident: $($trait:ident $method:ident($other:ident: $type:ty) = $intrinsic:ident($with:expr);)*) => {
        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::all(!0)
            }
        }

        $(impl std::ops::$trait<$type> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                let (Self([a, b]), Self([c, d])) = (self, $with);
                // SAFETY: the target has NEON.
                Self(unsafe { [$intrinsic(a, c), $intrinsic(b, d)] })
            }
        })*
    };
}

mod narrow;
mod ordered;
mod sixteen;

use std::arch::aarch64::*;

use crate::kernel::{Routine, Simd, Vector};

const _: () = assert!(cfg!(target_feature = "neon"), "build with `--cfg portable_only`");

/// The lowest bit of each byte.
const ONES: u64 = 0x0101_0101_0101_0101;

/// The architecture's one instruction set. The target promises it, so the CPU need not be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Native;

use Native as Neon;

impl Native {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        std::iter::once(Self)
    }

    pub(super) fn name(self) -> &'static str {
        "neon"
    }

    /// Out of line, as on x86, so that a routine has the registers to itself.
    #[inline(never)]
    pub(super) fn run<R: Routine>(self, routine: R) -> R::Out {
        routine.run(self)
    }
}

impl Simd for Neon {
    type U32 = U32x8;
    type Narrow = narrow::U16x16;

    #[inline(always)]
    fn count_nonzero(self, words: &[u16; 16]) -> usize {
        let ones = narrow::U16x16::load(self, words).min(narrow::U16x16::splat(self, 1));
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u16(vaddq_u16(ones.0[0], ones.0[1])) }.into()
    }
}

/// What each mask of eight lanes asks for. One static takes one register to address.
#[repr(C, align(32))]
struct ByMask {
    /// The four bytes of each of its 32-bit lanes. The first four are picked from both registers.
    /// The others can only come from the second, and are numbered within it.
    pick_32: [[u32; 8]; 256],
    /// The two bytes of each of its 16-bit lanes.
    pick_16: [[u16; 8]; 256],
    /// To count its bits, a mask would have to go back to the vector registers.
    count: [u8; 256],
}

static BY_MASK: ByMask = {
    let mut tables = ByMask { pick_32: [[0; _]; _], pick_16: [[0; _]; _], count: [0; _] };
    let mut mask = 0;
    while mask < 256 {
        let mut rest = mask;
        while rest != 0 {
            let (lane, rank) = (usize::trailing_zeros(rest), tables.count[mask] as usize);
            let source = if rank < 4 { lane } else { lane - 4 };
            tables.pick_32[mask][rank] = 0x0302_0100 + 0x0404_0404 * source;
            tables.pick_16[mask][rank] = 0x0100 + 0x0202 * lane as u16;
            tables.count[mask] += 1;
            rest &= rest - 1;
        }
        mask += 1;
    }
    tables
};

#[derive(Clone, Copy)]
pub(super) struct U32x8([uint32x4_t; 2]);

operators! { U32x8:
    BitAnd bitand(other: Self) = vandq_u32(other);
    BitOr bitor(other: Self) = vorrq_u32(other);
    BitXor bitxor(other: Self) = veorq_u32(other);
    Add add(other: Self) = vaddq_u32(other);
    Sub sub(other: Self) = vsubq_u32(other);
    Shl shl(count: u32) = shift(Self::all(count));
    Shr shr(count: u32) = shift(Self::all(count.wrapping_neg()));
}

/// Shifts left by a positive count, and right by a negative one.
#[target_feature(enable = "neon")]
#[inline]
fn shift(lanes: uint32x4_t, counts: uint32x4_t) -> uint32x4_t {
    vshlq_u32(lanes, vreinterpretq_s32_u32(counts))
}

impl U32x8 {
    #[inline(always)]
    fn all(value: u32) -> Self {
        Self::splat(Neon, value)
    }

    /// Each byte of `bytes` is replaced by the byte of that number among these 32.
    #[inline(always)]
    fn pick(self, bytes: uint32x4_t) -> uint32x4_t {
        // SAFETY: the target has NEON.
        unsafe {
            let from =
                uint8x16x2_t(vreinterpretq_u8_u32(self.0[0]), vreinterpretq_u8_u32(self.0[1]));
            vreinterpretq_u32_u8(vqtbl2q_u8(from, vreinterpretq_u8_u32(bytes)))
        }
    }
}

impl Vector for U32x8 {
    type Simd = Neon;
    type Lane = u32;
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(_: Neon, value: u32) -> Self {
        // SAFETY: the target has NEON.
        Self([unsafe { vdupq_n_u32(value) }; 2])
    }

    #[inline(always)]
    fn load(_: Neon, from: &[u32]) -> Self {
        let from = from[..8].as_ptr();
        // SAFETY: the target has NEON, and the slice has four items for each register.
        Self(unsafe { [vld1q_u32(from), vld1q_u32(from.add(4))] })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        let to = to[..8].as_mut_ptr();
        // SAFETY: as in `load`.
        unsafe { vst1q_u32_x2(to, uint32x4x2_t(self.0[0], self.0[1])) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { [vminq_u32(self.0[0], other.0[0]), vminq_u32(self.0[1], other.0[1])] })
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        let Self([low, high]) = self;
        // Each lane becomes a byte, and the two registers take turns. If they were narrowed in order
        // instead, the compiler would split each test into two instructions.
        // SAFETY: the target has NEON.
        let bytes = unsafe {
            let (low, high) = (vtstq_u32(low, low), vtstq_u32(high, high));
            let set = vtrn1q_u8(vreinterpretq_u8_u32(low), vreinterpretq_u8_u32(high));
            vget_lane_u64::<0>(vreinterpret_u64_u16(vmovn_u32(vreinterpretq_u32_u8(set))))
        };
        // The product's top byte is the sum of all eight, which spares the busy vector units.
        let bits = bytes & u64::from_le_bytes([1, 16, 2, 32, 4, 64, 8, 128]);
        (bits.wrapping_mul(ONES) >> 56) as u32
    }

    #[inline(always)]
    fn store_lanes(self, mask: u32, to: &mut [u32]) {
        let Self([first, second]) = Self::load(Neon, &BY_MASK.pick_32[usize::from(mask as u8)]);
        // SAFETY: the target has NEON.
        let rest = unsafe {
            let high = vreinterpretq_u8_u32(self.0[1]);
            vreinterpretq_u32_u8(vqtbl1q_u8(high, vreinterpretq_u8_u32(second)))
        };
        Self([self.pick(first), rest]).store(to);
    }

    #[inline(always)]
    fn count_lanes(mask: u32) -> usize {
        BY_MASK.count[usize::from(mask as u8)].into()
    }

    // With `self - 1` at hand, one instruction tests for a second bit, as the sweep does. The
    // subtraction saturates only because the compiler would turn a plain one into a negation.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        // SAFETY: the target has NEON.
        self & !Self(self.0.map(|half| unsafe { vqsubq_u32(half, vdupq_n_u32(1)) }))
    }
}
