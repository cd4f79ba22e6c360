//! Sixteen integers or floats side by side, on every kernel.
//!
//! The width is fixed and no operation is fused, so every kernel computes the same bits. So all
//! kernels share one layout of bit-sliced data, and a search that floats steer takes the same path
//! everywhere. The one exception is a NaN, whose sign differs between x86 and ARM. So a routine
//! must make none: it may divide 1 by 0, but not 0 by 0.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

/// Bit i stands for lane i.
pub(crate) type Mask = u16;
pub(crate) const WIDTH: usize = Mask::BITS as usize;

/// Sixteen lanes in memory.
pub(crate) type Words = [u32; WIDTH];

/// How an instruction set holds sixteen lanes of 32 bits, and works on them. There is no token to
/// pass: outside this module, only [`Kernel::run`](super::Kernel::run) can name such a type.
pub(crate) trait Sixteen: Copy {
    /// Sixteen plain integers, in order.
    type Register: Copy;
    /// Lanes of 64 bits, as many as suits the instruction set.
    type Wide: Copy;

    fn splat(value: i32) -> Self::Register;
    fn apply(operation: Operation, a: Self::Register, b: Self::Register) -> Self::Register;
    fn less(a: Self::Register, b: Self::Register) -> Mask;
    fn equal(a: Self::Register, b: Self::Register) -> Mask;
    fn is_zero(a: Self::Register) -> bool;
    fn pick(mask: Mask, yes: Self::Register, no: Self::Register) -> Self::Register;
    fn transpose(square: &mut [Ints<Self>; WIDTH]);
    /// The products of [`Ints::dot`] and [`Ints::dot_of_halves`], shared out in any way.
    fn dot(a: Self::Register, b: Self::Register) -> Self::Wide;
    fn dot_of_halves(a: Self::Register, b: Self::Register) -> Self::Wide;
    fn add_wide(a: Self::Wide, b: Self::Wide) -> Self::Wide;
    fn total(wide: Self::Wide) -> u64;

    #[inline(always)]
    fn lanes(register: &Self::Register) -> &[i32; WIDTH] {
        const { assert!(size_of::<Self::Register>() == size_of::<Words>()) };
        // SAFETY: a register is sixteen plain integers, and is aligned at least as they are.
        unsafe { &*std::ptr::from_ref(register).cast() }
    }

    #[inline(always)]
    fn lanes_mut(register: &mut Self::Register) -> &mut [i32; WIDTH] {
        const { assert!(size_of::<Self::Register>() == size_of::<Words>()) };
        // SAFETY: as in `lanes`; and any bits make a valid register.
        unsafe { &mut *std::ptr::from_mut(register).cast() }
    }
}

/// Always a constant, so the `match` on it compiles to nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    /// The bits of the first operand that the second lacks.
    Without,
    /// Of the first operand alone.
    CountOnesInHalves,
    Min,
    Max,
    Shr,
    /// Of the first operand alone.
    ToReal,
    AddReals,
    SubReals,
    MulReals,
    DivReals,
}

/// Arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct Ints<S: Sixteen>(pub(super) S::Register);

/// Single-precision floats, held as their bits.
#[derive(Clone, Copy)]
pub(crate) struct Reals<S: Sixteen>(S::Register);

/// A sum of 64 bits, held in parts so that adding to it is quick. It wraps.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Sixteen>(S::Wide);

impl<S: Sixteen> Wide<S> {
    #[inline(always)]
    pub(crate) fn zero() -> Self {
        Ints::all(0).dot_of_halves(Ints::all(0))
    }

    #[inline(always)]
    pub(crate) fn total(self) -> u64 {
        S::total(self.0)
    }
}

impl<S: Sixteen> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(S::add_wide(self.0, other.0))
    }
}

macro_rules! operators {
    ($($type:ident $trait:ident $method:ident $operation:ident;)*) => {$(
        impl<S: Sixteen> $trait for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(S::apply(Operation::$operation, self.0, other.0))
            }
        }
    )*};
}

operators! {
    Ints Add add Add;
    Ints Sub sub Sub;
    Ints Mul mul Mul;
    Ints BitAnd bitand And;
    Ints BitOr bitor Or;
    Ints BitXor bitxor Xor;
    Reals Add add AddReals;
    Reals Sub sub SubReals;
    Reals Mul mul MulReals;
    Reals Div div DivReals;
}

/// The order is that of integers. For floats it is right unless both are negative.
macro_rules! ordered {
    ($($type:ident)*) => {$(
        impl<S: Sixteen> $type<S> {
            #[inline(always)]
            pub(crate) fn min(self, other: Self) -> Self {
                Self(S::apply(Operation::Min, self.0, other.0))
            }

            #[inline(always)]
            pub(crate) fn max(self, other: Self) -> Self {
                Self(S::apply(Operation::Max, self.0, other.0))
            }

            #[inline(always)]
            pub(crate) fn below(self, other: Self) -> Mask {
                S::less(self.0, other.0)
            }

            /// This, with the lanes of `mask` taken from `other`.
            #[inline(always)]
            pub(crate) fn with(self, mask: Mask, other: Self) -> Self {
                Self(S::pick(mask, other.0, self.0))
            }

            /// This in the lanes of `mask`, and 0 in the others. Adding that to memory is much
            /// faster than `with`, which may compile to a masked store.
            #[inline(always)]
            pub(crate) fn only(self, mask: Mask) -> Self {
                Self(S::pick(mask, self.0, S::splat(0)))
            }

            #[inline(always)]
            pub(crate) fn lanes(&self) -> &[i32; WIDTH] {
                S::lanes(&self.0)
            }

            #[inline(always)]
            pub(crate) fn lanes_mut(&mut self) -> &mut [i32; WIDTH] {
                S::lanes_mut(&mut self.0)
            }
        }
    )*};
}

ordered!(Ints Reals);

impl<S: Sixteen> Ints<S> {
    #[inline(always)]
    pub(crate) fn all(value: i32) -> Self {
        Self(S::splat(value))
    }

    /// The token only tells the compiler which kernel is meant.
    #[inline(always)]
    pub(crate) fn load(_: S, from: &Words) -> Self {
        const { assert!(size_of::<S::Register>() == size_of::<Words>()) };
        // SAFETY: a register is sixteen plain integers.
        Self(unsafe { std::mem::transmute_copy(from) })
    }

    #[inline(always)]
    pub(crate) fn words(self) -> Words {
        // SAFETY: both are sixteen plain integers.
        unsafe { std::mem::transmute::<[i32; WIDTH], Words>(*self.lanes()) }
    }

    /// The bits that `other` lacks.
    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(S::apply(Operation::Without, self.0, other.0))
    }

    /// Each half of a lane becomes the number of its bits.
    #[inline(always)]
    pub(crate) fn count_ones_in_halves(self) -> Self {
        Self(S::apply(Operation::CountOnesInHalves, self.0, self.0))
    }

    /// Exchanges lane i of item j with lane j of item i.
    #[inline(always)]
    pub(crate) fn transpose(square: &mut [Self; WIDTH]) {
        S::transpose(square);
    }

    /// The sum of the 16 products of the lanes, with their signs.
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Wide<S> {
        Wide(S::dot(self.0, other.0))
    }

    /// The sum of the 32 products of the lanes' halves, each of which is below 2^15.
    #[inline(always)]
    pub(crate) fn dot_of_halves(self, other: Self) -> Wide<S> {
        Wide(S::dot_of_halves(self.0, other.0))
    }

    /// Whether every lane is 0.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        S::is_zero(self.0)
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Mask {
        S::equal(self.0, other.0)
    }

    /// Divides by 2 to the power of `places`, which is below 32, and rounds down.
    #[inline(always)]
    pub(crate) fn halved(self, places: i32) -> Self {
        Self(S::apply(Operation::Shr, self.0, S::splat(places)))
    }

    #[inline(always)]
    pub(crate) fn real(self) -> Reals<S> {
        Reals(S::apply(Operation::ToReal, self.0, self.0))
    }

    /// The inverse of [`Reals::log`].
    #[inline(always)]
    pub(crate) fn exp(self) -> Reals<S> {
        Reals((self + Self(Reals::<S>::all(1.0).0)).0)
    }
}

impl<S: Sixteen> Reals<S> {
    #[inline(always)]
    pub(crate) fn all(value: f32) -> Self {
        Self(S::splat(value.to_bits() as i32))
    }

    /// This where it is below `limit`, and 0 elsewhere. Neither is negative.
    #[inline(always)]
    pub(crate) fn if_below(self, limit: Self) -> Self {
        Self(((Ints::<S>(self.0) - Ints(limit.0)).halved(31) & Ints(self.0)).0)
    }

    /// 2^23 times the binary logarithm of a positive number, linear between powers of two.
    #[inline(always)]
    pub(crate) fn log(self) -> Ints<S> {
        Ints(self.0) - Ints(Self::all(1.0).0)
    }
}
