//! The kernel for any CPU: a vector of one lane. It still gains on a plain search, because the
//! algorithms that run on it have no branch to mispredict.

mod sixteen;

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::{Ordered, Simd, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type U32 = Scalar<u32>;
    type Narrow = Scalar<u32>;
}

#[derive(Clone, Copy)]
pub(crate) struct Scalar<T>(T);

macro_rules! scalar {
    ($lane:ty: $($trait:ident $method:ident),*) => {
        $(impl $trait for Scalar<$lane> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(Wrapping(self.0).$method(Wrapping(other.0)).0)
            }
        })*

        impl Vector for Scalar<$lane> {
            type Simd = Portable;
            type Lane = $lane;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(_: Portable, value: $lane) -> Self {
                Self(value)
            }

            #[inline(always)]
            fn load(_: Portable, from: &[$lane]) -> Self {
                Self(from[0])
            }

            #[inline(always)]
            fn store(self, to: &mut [$lane]) {
                to[0] = self.0;
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            #[inline(always)]
            fn nonzero(self) -> u32 {
                u32::from(self.0 != 0)
            }

            #[inline(always)]
            fn store_lanes(self, _: u32, to: &mut [$lane]) {
                self.store(to);
            }

            #[inline(always)]
            fn lowest_bit(self) -> Self {
                Self(self.0 & self.0.wrapping_neg())
            }
        }
    };
}

scalar!(u32: BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub);
scalar!(u64: BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub);

impl<T: Not<Output = T>> Not for Scalar<T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<T: Shl<u32, Output = T>> Shl<u32> for Scalar<T> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(self.0 << count)
    }
}

impl<T: Shr<u32, Output = T>> Shr<u32> for Scalar<T> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(self.0 >> count)
    }
}

impl Ordered for Scalar<u32> {
    #[inline(always)]
    fn permute(self, _: Self) -> Self {
        self
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        Self(self.0 << counts.0)
    }

    #[inline(always)]
    fn list_bits(self, first: Self, out: &mut [u32]) -> usize {
        let (mut bits, mut len) = (self.0, 0);
        // Few nodes have over three children, so three at a time makes the loop predictable.
        loop {
            for slot in &mut out[len..][..3] {
                *slot = first.0 + bits.trailing_zeros();
                len += usize::from(bits != 0);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                return len;
            }
        }
    }
}
