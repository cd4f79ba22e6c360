//! Compares the leaves of a subtree with those of its partner in the other half of the list.
//!
//! Both were walked from the left. A subtree is determined by its levels: each node's parent, row and
//! column, and which nodes live. If each level is its partner's read backwards, with parents,
//! columns and places all counted from the other end, then every pair of leaves matches. Only where
//! that fails are the leaves compared one by one.

use serde::{Deserialize, Serialize};

use super::level::Link;
use crate::kernel::{Routine, Simd};
use crate::tree::Leaves;
use crate::tree::length_of;
use crate::{Kernel, Summary};

/// What came of comparing step i with step m - i + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pairs {
    pub checked: u128,
    pub length_mismatches: u128,
    pub complement_mismatches: u128,
}

impl Summary for Pairs {
    fn merge(&mut self, later: Self) {
        self.checked += later.checked;
        self.length_mismatches += later.length_mismatches;
        self.complement_mismatches += later.complement_mismatches;
    }
}

/// Whether two leaves add up to n + 1 in every row that either of them fills.
#[inline]
pub(crate) fn are_complements(n: u32, a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| u32::from(a + b) == n + 1 || a + b == 0)
}

impl Pairs {
    pub(crate) fn compare(left: &Leaves, right: &Leaves, kernel: Kernel) -> Self {
        let roots = are_complements(left.n(), left.root.columns(), right.root.columns());
        if roots && kernel.run(LevelsMirror { left, right }) {
            return Self { checked: left.count().into(), ..Self::default() };
        }
        Self::leaf_by_leaf(left, right)
    }

    /// A leaf with no partner is a mismatch of both kinds.
    pub(crate) fn leaf_by_leaf(left: &Leaves, right: &Leaves) -> Self {
        let mut partners = Vec::new();
        right.for_each(|columns| partners.push(columns.to_vec()));
        let mut pairs = Self::default();
        left.for_each(|leaf| pairs.add(left.n(), leaf, &partners.pop().unwrap_or_default()));
        partners.iter().for_each(|partner| pairs.add(left.n(), &[], partner));
        pairs
    }

    #[inline]
    pub(crate) fn add(&mut self, n: u32, leaf: &[u8], partner: &[u8]) {
        self.checked += 1;
        self.length_mismatches += u128::from(length_of(leaf) != length_of(partner));
        self.complement_mismatches += u128::from(!are_complements(n, leaf, partner));
    }
}

struct LevelsMirror<'a> {
    left: &'a Leaves,
    right: &'a Leaves,
}

impl Routine for LevelsMirror<'_> {
    type Out = bool;

    // The compiler turns the loops into the kernel's vectors.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> bool {
        let (left, right) = (self.left.expansion.levels(), self.right.expansion.levels());
        let mut same = left.len() == right.len();
        for ([above, left], right) in left.array_windows().zip(&right[1..]) {
            let last_link = Link::new(above.places().len() - 1, self.left.n());
            let last_place = left.links().len() as u32 - 1;
            same &= add_up_to(last_link.0, left.links(), right.links());
            same &= add_up_to(last_place, left.places(), right.places());
            same &= left.rows.iter().eq(right.rows.iter().rev());
        }
        same
    }
}

/// Whether each item of `left`, with the one as far from the end of `right`, makes `sum`.
#[inline(always)]
fn add_up_to(sum: u32, left: &[u32], right: &[u32]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let mut differences = 0;
    for (a, b) in left.iter().zip(right.iter().rev()) {
        differences |= a.wrapping_add(*b) ^ sum;
    }
    differences == 0
}
