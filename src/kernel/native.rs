//! The module `native` on an architecture that has no vector kernel.

use super::Routine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Native {}

impl Native {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run<R: Routine>(self, _: R) -> R::Out {
        match self {}
    }
}
