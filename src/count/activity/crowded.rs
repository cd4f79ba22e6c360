//! The solutions through the cells of a crowded major colour, whose pairs are found one by one.

use std::ops::Range;

use super::weigh::add_entries;
use crate::count::blocks::number;
use crate::count::grid::Grid;
use crate::count::join::Joiner;
use crate::count::lines::ByParity;
use crate::count::product::{Product, Quarters, Weights};
use crate::count::sparse::{EachPair, Pair, PairSink, Pairs};
use crate::count::strips::Strip;
use crate::{Context, Result};

/// Counts the major placements into `major`, and calls `add` with a row, a column, and some of the
/// solutions with a major queen there.
pub(super) fn join_and_weigh(
    joiner: &mut Joiner,
    product: &Product,
    quarters: ByParity<&Quarters>,
    (minor, major): (&Grid<u64>, &mut Grid<u64>),
    cx: &Context,
    add: &mut impl FnMut(u32, u32, u128),
) -> Result<()> {
    let (list, rows) = (&quarters.odd.listed, product.split.sets.even[product.unit.rows.even]);
    let (sliced, listed) = (vec![[0; 16]; rows.len()], vec![0; list.entries()]);
    let mut sink = Through { product, weights: product.weights(), minor, major, sliced, listed };
    let mut each_pair = EachPair { kernel: cx.kernel(), sink: &mut sink };
    joiner.meet(&quarters.even.sliced, (list, minor.width), &mut each_pair, cx)?;
    for (row, sums) in rows.iter().zip(sink.sliced) {
        let columns = (product.sliced.parity..product.split.n).step_by(2);
        columns.zip(sums).for_each(|(column, sum)| add(row, column, sum));
    }
    add_entries(list, |entry| sink.listed[entry], add);
    Ok(())
}

struct Through<'a> {
    product: &'a Product<'a>,
    weights: Weights,
    minor: &'a Grid<u64>,
    major: &'a mut Grid<u64>,
    /// The solutions through each row and column index of the sliced quarter.
    sliced: Vec<[u128; 16]>,
    /// The solutions through each table entry of the listed quarter.
    listed: Vec<u128>,
}

impl PairSink for Through<'_> {
    fn wanted(&self, sets: &[u16]) -> Range<usize> {
        self.product.wide_enough(sets)
    }

    fn take(&mut self, strip: &Strip, pairs: Pairs) {
        let (sliced, listed) = (&mut self.sliced[..], &mut self.listed[..]);
        pairs.for_each(|Pair { bit, listed_set, entries }| {
            let sliced_set = strip.mixed.sets[bit].into();
            self.major.row_mut(sliced_set)[listed_set] += 1;
            let weight = u64::from(self.weights.row(sliced_set)[listed_set]);
            let solutions = u128::from(self.minor.row(sliced_set)[listed_set] * weight);
            let mut columns = strip.mixed.columns[bit];
            for row in &mut *sliced {
                row[columns as usize % 16] += solutions;
                columns >>= 4;
            }
            entries.iter().for_each(|&entry| listed[number(entry)] += solutions);
        });
    }
}
