//! Which rows are unconfirmed. Everything that shows a mark asks [`Table::unconfirmed_sizes`].
//!
//! An exact row is confirmed in one of two ways. Either the tests hold its size against published
//! values or a second route, or two methods have computed that very row.

use std::collections::BTreeSet;

use super::rows::Table;
use crate::{Order, Sizes, Variant};

/// The largest n up to which the tests check a table. They take their sizes from here, so a larger
/// number makes them check more: see `tests/suite/marks.rs`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checked {
    /// For the default variant.
    pub default: u32,
    /// For each other choice of rules and search, and for queens in the named orders. No test can know
    /// a user's own board or order.
    pub variants: u32,
}

/// A method that has computed some of a table's rows.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub method: String,
    pub version: String,
    pub sizes: Sizes,
    /// Whether a checksum shows that the rows still are what it computed.
    pub has_checksum: bool,
}

impl Table {
    /// The sizes whose exact rows nothing has confirmed: the tests do not reach them, and
    /// `provenance.csv` does not have two methods for them. Estimates and your own tables have none.
    pub fn unconfirmed_sizes(&self) -> Sizes {
        let mut sizes = self.unchecked_sizes();
        let unedited = || self.sources.iter().filter(|source| source.has_checksum);
        // This takes each pair of different methods once.
        for one in unedited() {
            for other in unedited().filter(|other| other.method < one.method) {
                sizes = sizes.without(&one.sizes.within(&other.sizes));
            }
        }
        sizes
    }

    /// The largest n that the tests check for its variant; none if its rows take no mark.
    #[doc(hidden)]
    pub fn checked_to(&self) -> Option<u32> {
        let (rules, search) = (self.variant.rules(), self.variant.search());
        let is_named = |order: &Order| !matches!(order, Order::Listed(_) | Order::Random(_));
        let is_of_queens_in_named_orders = self.variant.has_default_solutions()
            && is_named(self.variant.row_order())
            && is_named(self.variant.column_order());
        self.checked.map(|checked| match &self.variant {
            variant if variant.is_default() => checked.default,
            variant if *variant == Variant::from(rules).with_search(search) => checked.variants,
            _ if is_of_queens_in_named_orders => checked.variants,
            _ => 0,
        })
    }

    /// The sizes that only a second method can confirm.
    pub(crate) fn unchecked_sizes(&self) -> Sizes {
        self.checked_to().map_or(Sizes::NONE, |n| self.sizes().without(&(0..=n).into()))
    }

    pub(crate) fn with_sources(self, sources: Vec<Source>) -> Self {
        Self { sources, ..self }
    }

    /// In words, what has computed these sizes: `split in version 0.1.1`.
    pub(super) fn methods_of(&self, sizes: &Sizes) -> BTreeSet<String> {
        let sources = self.sources.iter().filter(|it| !it.sizes.within(sizes).is_empty());
        sources.map(|it| format!("{} in version {}", it.method, it.version)).collect()
    }
}
