//! Vector operations, and the choice of an instruction set at run time.
//!
//! An algorithm is written once, as a [`Routine`], and [`Kernel::run`] compiles it for each
//! instruction set. The routine is handed that set's token, which exists only after asking the
//! CPU, and nothing outside this module can name its type otherwise; so the operations are safe to
//! call. This is the library's only module with `unsafe`.
//!
//! Each architecture has a folder, and the target's becomes the module `native`.
//! `--cfg portable_only` leaves it out, as on an architecture that has none.
//!
//! | operations | width | for |
//! | --- | --- | --- |
//! | [`Vector`] | As many lanes as a register has | Compressing batches of the tree's nodes |
//! | [`Ints`], [`Reals`] | 16 lanes | The count's bit slices; completion, whose path must not depend on the kernel |

#![allow(unsafe_code)]

#[cfg_attr(all(not(portable_only), target_arch = "x86_64"), path = "x86/mod.rs")]
#[cfg_attr(
    all(not(portable_only), target_arch = "aarch64", target_endian = "little"),
    path = "neon/mod.rs"
)]
mod native;
pub(crate) mod oracle;
mod portable;
mod sixteen;
mod vector;

use std::fmt;
use std::str::FromStr;

pub(crate) use portable::{Portable, Scalar};
pub(crate) use sixteen::{Ints, Mask, Reals, WIDTH, Wide, Words};
pub(crate) use vector::{LIST_SLACK, Lane, MAX_LANES, Ordered, Routine, Simd, Vector};

use crate::{Error, Result};
use native::Native;

/// The vector kernels of all architectures, and what each needs of the CPU.
const NEEDS: [(&str, &str); 3] = [
    ("avx512", "AVX-512 with VBMI2"),
    ("avx2", "AVX2 with BMI2 and FMA"),
    ("neon", "the NEON of 64-bit ARM"),
];

/// An instruction set that this CPU supports. The choice never changes a result.
///
/// ```
/// let kernel: queens::Kernel = "portable".parse()?;
/// assert!(queens::Kernel::available().contains(&kernel));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Token);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Native(Native),
    Portable,
}

impl Kernel {
    pub(crate) const PORTABLE: Self = Self(Token::Portable);

    /// The kernels that this CPU supports, fastest first.
    pub fn available() -> Vec<Self> {
        Native::available().map(Token::Native).chain([Token::Portable]).map(Self).collect()
    }

    /// The names of all kernels, whether this CPU supports them or not.
    pub fn names() -> Vec<&'static str> {
        NEEDS.iter().map(|&(name, _)| name).chain([Self::PORTABLE.name()]).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Token::Native(native) => native.name(),
            Token::Portable => "portable",
        }
    }

    /// Runs `routine` as compiled for this instruction set.
    #[inline]
    pub(crate) fn run<R: Routine>(self, routine: R) -> R::Out {
        match self.0 {
            Token::Native(native) => native.run(routine),
            Token::Portable => routine.run(Portable),
        }
    }

    fn choose(name: &str, available: &[Self]) -> Result<Self> {
        let wanted = name.to_ascii_lowercase();
        let found = available.iter().find(|kernel| wanted == "auto" || kernel.name() == wanted);
        found.copied().ok_or_else(|| {
            let cause = match NEEDS.iter().find(|&&(name, _)| name == wanted) {
                Some((_, needs)) => format!("this CPU lacks {needs}"),
                None => format!("there is no kernel `{name}`"),
            };
            let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
            Error::Invalid(format!("{cause}; use one of: auto, {}", names.join(", ")))
        })
    }
}

/// The fastest kernel.
impl Default for Kernel {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// Reads `auto` or one of the [names](Kernel::names), and refuses a kernel that the CPU lacks.
impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::choose(name, &Self::available())
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_do_what_plain_arithmetic_does_on_every_kernel() {
        for kernel in Kernel::available() {
            assert_eq!(oracle::difference(kernel), None, "{kernel}");
        }
    }

    #[test]
    fn every_kernel_is_among_the_names() {
        for kernel in Kernel::available() {
            assert!(Kernel::names().contains(&kernel.name()), "{kernel}");
        }
    }

    #[test]
    fn a_kernel_that_the_cpu_lacks_is_refused_with_the_mend() {
        let error = Kernel::choose("avx512", &[Kernel::PORTABLE]).unwrap_err().to_string();
        assert!(error.contains("lacks AVX-512") && error.ends_with("auto, portable"), "{error}");
    }
}
