//! The instruction sets of x86-64, and what their code has in common.

/// Gives a token type its `detect` and `run`, for one list of the CPU's extensions.
macro_rules! extensions {
    ($token:ident: $($name:tt),*) => {
        impl $token {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($name))&&*).then_some(Self(()))
            }

            #[inline]
            pub(super) fn run<R: Routine>(self, routine: R) -> R::Out {
                #[target_feature($(enable = $name),*)]
                fn enabled<R: Routine>(simd: $token, routine: R) -> R::Out {
                    routine.run(simd)
                }
                // SAFETY: `self` comes from `detect`, which saw each of these extensions.
                unsafe { enabled(self, routine) }
            }
        }
    };
}

/// Implements these binary operators, and `!`, on a wrapper of an x86 register.
macro_rules! operators {
    ($vector:ident: $($trait:ident $method:ident($other:ident: $type:ty) = $intrinsic:ident($with:expr);)*) => {
        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.all(!0)
            }
        }

        $(impl std::ops::$trait<$type> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                // SAFETY: the vector was made from a token, so the CPU has the instruction.
                Self(unsafe { $intrinsic(self.0, $with) })
            }
        })*
    };
}

mod avx2;
mod avx512;

use super::Routine;
use avx2::Avx2;
use avx512::Avx512;

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Native(Token);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Avx512(Avx512),
    Avx2(Avx2),
}

impl Native {
    /// Fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let tokens = [Avx512::detect().map(Token::Avx512), Avx2::detect().map(Token::Avx2)];
        tokens.into_iter().flatten().map(Self)
    }

    pub(super) fn name(self) -> &'static str {
        match self.0 {
            Token::Avx512(_) => "avx512",
            Token::Avx2(_) => "avx2",
        }
    }

    #[inline]
    pub(super) fn run<R: Routine>(self, routine: R) -> R::Out {
        match self.0 {
            Token::Avx512(simd) => simd.run(routine),
            Token::Avx2(simd) => simd.run(routine),
        }
    }
}
