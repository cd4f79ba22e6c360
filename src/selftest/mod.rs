//! Compares each kernel of this CPU with plain code, on every engine.

mod engines;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Serialize, Serializer};

use crate::{Context, Error, Kernel, Result};

/// How one engine did on one kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KernelCheck {
    /// Such as `sweep` or `count`.
    pub engine: &'static str,
    /// The kernel that it ran on.
    #[serde(serialize_with = "by_name")]
    pub kernel: Kernel,
    /// The first case in which it differs from plain code, if there is one.
    pub difference: Option<String>,
}

impl KernelCheck {
    /// Fails with [`Error::Fault`] if any of the checks has a difference, and names them all.
    pub fn require_all(checks: &[Self]) -> Result<()> {
        let line = |Self { engine, kernel, difference }: &Self| {
            Some(format!("the {kernel} kernel fails on `{engine}`: {}\n", difference.as_ref()?))
        };
        match checks.iter().filter_map(line).collect::<String>() {
            lines if lines.is_empty() => Ok(()),
            lines => Err(Error::Fault(format!("{lines}report this, and use a kernel that passes"))),
        }
    }
}

fn by_name<S: Serializer>(kernel: &Kernel, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(kernel)
}

/// Runs every engine on small boards with each kernel of this CPU, and compares the results with
/// those of plain code. It takes a few seconds, and looks no answer up.
///
/// A difference is no error, but a part of the result. The kernel and the checkpoint of `cx` are
/// not used.
///
/// ```no_run
/// let checks = queens::selftest(&queens::Context::default())?;
/// queens::internal::KernelCheck::require_all(&checks)?;
/// # Ok::<(), queens::Error>(())
/// ```
pub fn selftest(cx: &Context) -> Result<Vec<KernelCheck>> {
    let mut tester = Tester { cx: cx.clone().without_checkpoint(), checks: Vec::new() };
    engines::compare_all(&mut tester)?;
    Ok(tester.checks)
}

struct Tester {
    cx: Context,
    checks: Vec<KernelCheck>,
}

impl Tester {
    /// Compares `fast` on each kernel with `plain`, on boards of these sizes.
    fn compare<T: PartialEq + Debug>(
        &mut self,
        engine: &'static str,
        sizes: impl IntoIterator<Item = u32>,
        plain: impl Fn(u32) -> Result<T>,
        fast: impl Fn(u32, &Context) -> Result<T>,
    ) -> Result<()> {
        let cases: Vec<_> = sizes.into_iter().map(|n| Ok((n, plain(n)?))).collect::<Result<_>>()?;
        self.on_each_kernel(engine, |cx| {
            for (n, expected) in &cases {
                cx.check()?;
                let found = fast(*n, cx)?;
                if found != *expected {
                    return Ok(Some(format!("at n = {n}, {}", describe(&found, expected))));
                }
            }
            Ok(None)
        })
    }

    /// Records the `difference` on each kernel. A faulty one may also fail or panic.
    fn on_each_kernel(
        &mut self,
        engine: &'static str,
        difference: impl Fn(&Context) -> Result<Option<String>>,
    ) -> Result<()> {
        for kernel in Kernel::available() {
            let cx = self.cx.clone().with_kernel(kernel);
            let difference = match catch_unwind(AssertUnwindSafe(|| difference(&cx))) {
                Ok(Err(Error::Fault(cause))) => Some(cause),
                Ok(outcome) => outcome?,
                Err(_) => Some("it panicked".into()),
            };
            self.checks.push(KernelCheck { engine, kernel, difference });
        }
        Ok(())
    }
}

/// Quotes two values, which may be long, around the first place where they differ.
fn describe(found: &impl Debug, expected: &impl Debug) -> String {
    const AROUND: usize = 30;
    let (found, expected) = (format!("{found:?}"), format!("{expected:?}"));
    let same = found.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
    let part = |text: &str| -> String {
        text.chars().skip(same.saturating_sub(AROUND)).take(2 * AROUND).collect()
    };
    format!("it gives `{}` where plain code gives `{}`", part(&found), part(&expected))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_wrong_result_a_fault_and_a_panic_are_each_laid_to_their_kernel() {
        let mut tester = Tester { cx: Context::default(), checks: Vec::new() };
        let faulty = Kernel::default();
        type Fault = fn() -> Result<u32>;
        let faults: [(Fault, &str); 3] = [
            (|| Ok(10), "at n = 3, it gives `10` where plain code gives `9`"),
            (|| Err(Error::Fault("no solution".into())), "no solution"),
            (|| panic!("out of bounds"), "it panicked"),
        ];
        for (fault, expected) in faults {
            let fast =
                |n, cx: &Context| if (n, cx.kernel()) == (3, faulty) { fault() } else { Ok(n * n) };
            tester.compare("squares", 1..=4, |n| Ok(n * n), fast).unwrap();
            assert_eq!(tester.checks.len(), Kernel::available().len());
            let Err(Error::Fault(message)) = KernelCheck::require_all(&tester.checks) else {
                panic!("no fault")
            };
            assert!(
                message
                    .starts_with(&format!("the {faulty} kernel fails on `squares`: {expected}\n"))
            );
            for check in tester.checks.drain(..) {
                assert_eq!(
                    check.difference.as_deref(),
                    (check.kernel == faulty).then_some(expected)
                );
            }
        }
    }

    #[test]
    fn a_cancelled_test_is_no_difference() {
        let cancelled = Context::default().with_cancel(Arc::new(true.into()));
        assert!(matches!(selftest(&cancelled), Err(Error::Interrupted)));
    }
}
