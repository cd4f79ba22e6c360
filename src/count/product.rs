//! One unit: the sum, over its column sets, of major placements x minor placements x weight.
//!
//! A unit fixes the rows that each colour holds, and takes many sets of even columns and many of
//! odd columns. Each colour has two quarters, and the [join](super::join) wants one of them
//! *sliced* into bits and the other as a *list*. Which is which goes by the parity of the columns,
//! so that the counts of both colours come by the same two sets. Where light is the major colour:
//!
//! | | even columns, sliced | odd columns, listed |
//! | --- | --- | --- |
//! | even rows | major | minor |
//! | odd rows | minor | major |
//!
//! Where dark is, the odd columns are sliced. Either way:
//!
//! ```text
//! minor[X, Y] = join(the odd rows, sliced, with the even rows, listed)
//! for each part of join(the even rows, sliced, with the odd rows, listed), on the sets X and Y
//!     sum += part * minor[X, Y] * weight[X, Y]
//! ```
//!
//! So the major colour's counts are multiplied in as they come, and never stored. A *crowded* major
//! colour has so few placements that the [sparse join](super::sparse) finds them one by one.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::cut::Unit;
use super::grid::Grid;
use super::join::{Joiner, Sink};
use super::lines::{ByParity, EVEN, Lines};
use super::list::List;
use super::quarter::{Allowed, Quarter};
use super::sieve::{into_mixed_strips, into_strips};
use super::sparse::{EachPair, Pair, PairSink, Pairs};
use super::split::Split;
use super::strips::{LANE_BITS, LANES, Strip};
use crate::kernel::{Routine, Simd, Words};
use crate::{Context, Result};

/// Into how many groups the placements on rows of each parity are sieved. More take longer to find
/// and make a join shorter; those on the even rows serve more units, so they repay more.
const GROUPS: ByParity<usize> = ByParity { even: 256, odd: 32 };

/// Allows no queen anywhere, so that a quarter that no join reads costs nothing to list.
const NOTHING_ALLOWED: Allowed = [0; _];

/// The two quarters on the rows of one parity: one of each colour.
pub(super) struct Quarters {
    pub sliced: Vec<Strip>,
    pub listed: List,
}

impl Quarters {
    pub(super) fn bytes(&self) -> u64 {
        (self.sliced.iter().map(Strip::bytes).sum::<usize>() + self.listed.bytes()) as u64
    }
}

/// A unit's column sets of one parity, less those that outrank its even rows.
#[derive(Clone)]
pub(super) struct Columns {
    pub parity: u32,
    /// Their positions in the split.
    pub sets: Range<usize>,
}

/// A unit that may hold solutions.
#[derive(Clone)]
pub(super) struct Product<'a> {
    pub split: &'a Split,
    pub unit: Unit,
    /// The columns whose placements are sliced.
    pub sliced: Columns,
    /// The columns whose placements are listed.
    pub listed: Columns,
    /// The [spread](Lines::spread) that two column sets need between them to hold any major
    /// placement. Lines that keep close to the middle have too few diagonals for their queens.
    least_spread: u32,
}

impl<'a> Product<'a> {
    /// None if the unit plainly has no solution.
    pub(super) fn new(split: &'a Split, unit: Unit) -> Option<Self> {
        let columns = |parity| {
            let band: &Range<usize> = &unit.bands[parity];
            Columns { parity, sets: band.start..band.end.min(split.limit(unit.rows.even, parity)) }
        };
        // The major colour's cells on the even rows are in the columns whose parity is its number.
        let (sliced, listed) = (columns(split.colour), columns(1 - split.colour));
        let spread_of_rows = split.spreads.even[unit.rows.even] + split.spreads.odd[unit.rows.odd];
        let least_spread = split.least_spread.saturating_sub(spread_of_rows);
        let widest = |columns: &Columns| split.widest(columns.parity, columns.sets.clone());
        let may_hold_solutions = split.counts_rows(unit.rows)
            && !sliced.sets.is_empty()
            && !listed.sets.is_empty()
            && widest(&sliced) + widest(&listed) >= least_spread;
        may_hold_solutions.then_some(Self { split, unit, sliced, listed, least_spread })
    }

    /// The same unit, with the sliced columns listed and the listed ones sliced.
    pub(super) fn swapped(&self) -> Self {
        Self { sliced: self.listed.clone(), listed: self.sliced.clone(), ..self.clone() }
    }

    /// Whether the major colour has the cells of these columns on the rows of this parity.
    fn is_major(&self, row_parity: u32, columns: &Columns) -> bool {
        row_parity ^ columns.parity == self.split.colour
    }

    /// Whether this is the [swapped](Self::swapped) form of its unit.
    fn is_swapped(&self) -> bool {
        !self.is_major(EVEN, &self.sliced)
    }

    /// Whether the sparse join takes the quarter of these rows and columns.
    fn is_sparse(&self, row_parity: u32, columns: &Columns) -> bool {
        self.split.is_crowded() && self.is_major(row_parity, columns)
    }

    /// Lists the placements on the rows of this parity.
    pub(super) fn quarters(&self, row_parity: u32, allowed: &Allowed) -> Quarters {
        let is_sparse = self.is_sparse(row_parity, &self.sliced);
        let sieve = if is_sparse { into_mixed_strips } else { into_strips };
        Quarters {
            sliced: sieve(&self.quarter(row_parity, &self.sliced, allowed), GROUPS[row_parity]),
            listed: List::new(self.quarter(row_parity, &self.listed, allowed)),
        }
    }

    /// The placements on the rows of this parity, for each set of these columns.
    fn quarter(&self, row_parity: u32, columns: &Columns, allowed: &Allowed) -> Quarter {
        let Self { split, unit, .. } = self;
        // The split's sets are the major colour's, and the minor colour holds all other lines.
        let is_major = self.is_major(row_parity, columns);
        let own = |lines: &Lines| if is_major { *lines } else { lines.complement(split.n) };
        let rows = own(&split.sets[row_parity][unit.rows[row_parity]]);
        // The odd rows also go with other even rows, so they need the whole band.
        let sets = if row_parity == EVEN { &columns.sets } else { &unit.bands[columns.parity] };
        let sets: Vec<_> = split.sets[columns.parity][sets.clone()].iter().map(own).collect();
        // The sparse join tells the queens of both its quarters, so it never needs the swapped form.
        let is_needless = self.is_swapped() && self.is_sparse(row_parity, columns);
        Quarter::list(split.n, if is_needless { &NOTHING_ALLOWED } else { allowed }, rows, &sets)
    }

    /// The solutions that the unit stands for.
    pub(super) fn sum(&self, quarters: &ByParity<Arc<Quarters>>, cx: &Context) -> Result<u128> {
        thread_local!(static SPACE: Cell<(Joiner, Grid<u32>)> = Cell::default());
        let (mut joiner, mut minor) = SPACE.take();
        let (ByParity { even, odd }, listed_sets) = (quarters, self.listed.sets.len());
        minor.reset(self.sliced.sets.len(), listed_sets);
        joiner.join(&odd.sliced, (&even.listed, listed_sets), &mut minor, cx)?;

        let (strips, list) = (&even.sliced[..], &odd.listed);
        let sum = if self.split.is_crowded() {
            let (minor, joiner) = (&mut minor, &mut joiner);
            cx.kernel().run(SparseSum { product: self, strips, list, minor, joiner, cx })?
        } else {
            let mut total = Total { product: self, minor: &minor, weights: self.weights(), sum: 0 };
            joiner.join(strips, (list, listed_sets), &mut total, cx)?;
            total.sum
        };
        SPACE.set((joiner, minor));
        Ok(sum)
    }

    /// The weight of every sliced set with every listed set.
    pub(super) fn weights(&self) -> Weights {
        let Self { split, unit, sliced, listed, .. } = self;
        let class = |columns: &Columns, set| split.class(unit.rows.even, columns.parity, set);
        let weight = |sliced_class, listed_class| {
            let of = |parity| if parity == sliced.parity { sliced_class } else { listed_class };
            split.weight(unit.rows, ByParity::new(of))
        };
        // There are only a few classes, so each gets its row when it is first met.
        let (mut classes, mut rows) = (Vec::new(), Vec::new());
        let row_start = |set| {
            let own = class(sliced, set);
            let row = classes.iter().position(|&known| known == own).unwrap_or_else(|| {
                rows.extend(listed.sets.clone().map(|set| weight(own, class(listed, set))));
                rows.extend([0; LANES]);
                classes.push(own);
                classes.len() - 1
            });
            row * (listed.sets.len() + LANES)
        };
        let starts = sliced.sets.clone().map(row_start).collect();
        Weights { rows, starts }
    }

    /// The listed sets that are spread widely enough to hold a major placement with one of these
    /// sliced sets, and perhaps some more.
    #[inline(always)]
    pub(super) fn wide_enough(&self, sliced_sets: &[u16]) -> Range<usize> {
        let spreads = |columns: &Columns| &self.split.spreads[columns.parity][columns.sets.clone()];
        let (sliced, listed) = (spreads(&self.sliced), spreads(&self.listed));
        // The odd rows' strips may have sets that this unit lacks.
        let own = sliced_sets.iter().filter_map(|&set| sliced.get(usize::from(set)));
        let Some(widest) = own.max() else { return 0..0 };
        // Only the narrow sets at the start are left out. In a crowded split, that is all of them.
        let too_narrow = |spread: &&u32| widest + **spread < self.least_spread;
        listed.iter().take_while(too_narrow).count()..listed.len()
    }
}

/// A row of weights for each sliced set. Sets of one class share their row.
pub(super) struct Weights {
    /// One row for each class, each followed by a block of zeros.
    rows: Vec<u32>,
    /// For each sliced set, where its row starts.
    starts: Vec<usize>,
}

impl Weights {
    /// The weights with each listed set, then at least [`LANES`] zeros, by which a block of counts
    /// that overhangs the row is multiplied.
    #[inline(always)]
    pub(super) fn row(&self, sliced_set: usize) -> &[u32] {
        &self.rows[self.starts[sliced_set]..]
    }
}

/// Multiplies the major counts by the minor ones and the weights, and adds all up.
struct Total<'a> {
    product: &'a Product<'a>,
    minor: &'a Grid<u32>,
    weights: Weights,
    sum: u128,
}

impl Sink for Total<'_> {
    #[inline(always)]
    fn wanted(&self, sets: &[u16]) -> Range<usize> {
        self.product.wide_enough(sets)
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, set: usize, first: usize, counts: &[Words]) {
        let minor = &self.minor.rows_from(set)[first..];
        let weights = &self.weights.row(set)[first..];
        let mut sum = 0;
        for ((major, weight), minor) in counts.as_flattened().iter().zip(weights).zip(minor) {
            sum += u64::from(major * weight) * u64::from(*minor);
        }
        self.sum += u128::from(sum);
    }
}

/// The sum of a unit whose major colour is crowded, from the counts of its `minor` colour.
struct SparseSum<'a> {
    product: &'a Product<'a>,
    /// The major colour's two quarters.
    strips: &'a [Strip],
    list: &'a List,
    minor: &'a mut Grid<u32>,
    joiner: &'a mut Joiner,
    cx: &'a Context,
}

impl Routine for SparseSum<'_> {
    type Out = Result<u128>;

    // The compiler uses the kernel's vectors for the weights, and its bit instructions for the pairs.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Result<u128> {
        let Self { product, strips, list, minor, joiner, cx } = self;
        // The minor colour has few queens, so its counts fit in 32 bits with their weights too.
        let weights = product.weights();
        for set in 0..minor.height {
            let row = minor.row_mut(set).iter_mut();
            row.zip(weights.row(set)).for_each(|(minor, weight)| *minor *= weight);
        }
        let mut total = SparseTotal { product, weighted_minor: minor, sum: 0 };
        let mut each_pair = EachPair { kernel: cx.kernel(), sink: &mut total };
        joiner.meet(strips, (list, minor.width), &mut each_pair, cx)?;
        Ok(total.sum)
    }
}

/// For each major placement, adds the solutions that it stands for.
struct SparseTotal<'a> {
    product: &'a Product<'a>,
    weighted_minor: &'a Grid<u32>,
    sum: u128,
}

impl PairSink for SparseTotal<'_> {
    fn wanted(&self, sets: &[u16]) -> Range<usize> {
        self.product.wide_enough(sets)
    }

    fn take(&mut self, strip: &Strip, pairs: Pairs) {
        let (solutions, stride) = (self.weighted_minor.rows_from(0), self.weighted_minor.stride());
        // With its length known here, the loop need not check the bit against it.
        let sliced_sets = &strip.mixed.sets[..LANES * LANE_BITS];
        let mut sum = 0;
        pairs.for_each(|Pair { bit, listed_set, .. }| {
            sum += u64::from(solutions[usize::from(sliced_sets[bit]) * stride + listed_set]);
        });
        self.sum += u128::from(sum);
    }
}
