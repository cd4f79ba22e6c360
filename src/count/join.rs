//! Counts, for every two column sets, the pairs of two quarters' placements that do not clash.
//!
//! One quarter comes as strips, the other as a list:
//!
//! ```text
//! for each strip: 32 half lanes, each of 16 placements on one column set    strips.rs
//!     drop the listed placements that clash with all of the strip           list.rs
//!     for every two queens on successive rows of the list
//!         table[the two] = the strip's placements that survive them         lookup.rs
//!     for each listed placement
//!         alive = table[its queens 1, 2] & table[its queens 3, 4] & ...
//!         running += the bits of alive, counted for each half lane
//!         after[its column set] = running
//!     for each listed column set Y
//!         count[each half lane's set][Y] += after[Y] - after[the set before Y]
//! ```
//!
//! A set has only some tens of placements, so a loop for each set would end in a mispredicted
//! branch too often. Hence the running sum. It may wrap, since the differences fit.

use std::ops::Range;

use super::blocks::{Blocks, block, block_mut, offset};
use super::list::{Filter, List};
use super::lookup::{Tabulate, alive};
use super::strips::{HALVES, LANES, Strip};
use crate::kernel::{Ints, Routine, Simd, Words};
use crate::{Context, Kernel, Result};

/// Receives the counts of a join, in parts that add up.
pub(super) trait Sink {
    /// The listed sets that matter to a strip with these sets.
    fn wanted(&self, sets: &[u16]) -> Range<usize>;
    /// Some of the pairs between the sliced `set` and the listed sets from `first` on. The last
    /// block is padded with 0.
    fn take<S: Simd>(&mut self, simd: S, set: usize, first: usize, counts: &[Words]);
}

/// The working space of a join, worth keeping from one to the next.
#[derive(Default)]
pub(super) struct Joiner {
    tables: Blocks,
    /// The positions of the listed placements that the strip has to meet.
    kept: Vec<u32>,
    space: VisitSpace,
}

/// The working space of a [`Visitor`].
#[derive(Default)]
pub(super) struct VisitSpace {
    /// Room for a block for each listed set of a batch.
    pub by_set: Blocks,
    /// The counts of one strip, half lane after half lane.
    counts: Vec<Words>,
}

/// A tabulated strip, and the listed placements that it has to meet.
pub(super) struct Meeting<'a> {
    pub strip: &'a Strip,
    pub tables: &'a Blocks,
    pub list: &'a List,
    /// The placements' positions in the list.
    pub kept: &'a [u32],
    pub listed_sets: Range<usize>,
}

/// What is done with each [`Meeting`] of a join.
pub(super) trait Visitor {
    /// The listed sets that matter to a strip with these sets.
    fn wanted(&self, sets: &[u16]) -> Range<usize>;
    fn visit(&mut self, meeting: &Meeting, space: &mut VisitSpace);
}

/// Calls a function with the length of a list's codes as a constant, so that its loops unroll.
macro_rules! with_code_length {
    ($list:expr, $function:ident $arguments:tt) => {
        match $list.tables() {
            1 => $function::<_, 2> $arguments,
            2 => $function::<_, 3> $arguments,
            3 => $function::<_, 4> $arguments,
            4 => $function::<_, 5> $arguments,
            5 => $function::<_, 6> $arguments,
            6 => $function::<_, 7> $arguments,
            7 => $function::<_, 8> $arguments,
            _ => $function::<_, 9> $arguments,
        }
    };
}
pub(super) use with_code_length;

impl Joiner {
    /// Counts the pairs between the strips and the first `sets` sets of the list.
    pub(super) fn join(
        &mut self,
        strips: &[Strip],
        (list, sets): (&List, usize),
        sink: &mut impl Sink,
        cx: &Context,
    ) -> Result<()> {
        cx.kernel().run(Join { joiner: self, strips, list, sets, sink, cx })
    }

    /// Has each strip meet the first `sets` sets of the list, a batch at a time.
    #[inline(always)]
    pub(super) fn meet(
        &mut self,
        strips: &[Strip],
        (list, sets): (&List, usize),
        visitor: &mut impl Visitor,
        cx: &Context,
    ) -> Result<()> {
        let (Self { tables, kept, space }, bounds) = (self, &list.bounds[..=sets]);
        let batches = list.batches.windows(2).map(|ends| ends[0]..ends[1].min(bounds[sets]));
        for batch in batches.filter(|batch| !batch.is_empty()) {
            let first = bounds.partition_point(|&bound| bound <= batch.start) - 1;
            let last = bounds.partition_point(|&bound| bound < batch.end);
            let (mut filtered_by, mut len) = (None, 0);
            for strip in strips {
                let wanted = visitor.wanted(strip.sets());
                let listed_sets = wanted.start.max(first)..wanted.end.min(last);
                if listed_sets.is_empty() {
                    continue;
                }
                cx.check()?;
                if filtered_by.replace(strip.common) != Some(strip.common) {
                    let (batch, common) = (batch.clone(), strip.common);
                    len = run(cx.kernel(), Filter { list, batch, common, kept });
                }
                run(cx.kernel(), Tabulate { tables, strip, list });
                let before =
                    |set: usize| kept[..len].partition_point(|&at| (at as usize) < bounds[set]);
                let start = if listed_sets.start == first { 0 } else { before(listed_sets.start) };
                let end = if listed_sets.end == last { len } else { before(listed_sets.end) };
                let kept = &kept[start..end];
                visitor.visit(&Meeting { strip, tables, list, kept, listed_sets }, space);
            }
        }
        Ok(())
    }
}

/// Runs a step of the join out of line, so that it is compiled once for all who join.
#[inline(never)]
pub(super) fn run<R: Routine>(kernel: Kernel, step: R) -> R::Out {
    kernel.run(step)
}

/// [`Joiner::join`] on the kernel, so that the sink adds with its vectors too.
struct Join<'a, T> {
    joiner: &'a mut Joiner,
    strips: &'a [Strip],
    list: &'a List,
    sets: usize,
    sink: &'a mut T,
    cx: &'a Context,
}

impl<T: Sink> Routine for Join<'_, T> {
    type Out = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Self { joiner, strips, list, sets, sink, cx } = self;
        joiner.meet(strips, (list, sets), &mut Counter { simd, kernel: cx.kernel(), sink }, cx)
    }
}

struct Counter<'a, S, T> {
    simd: S,
    kernel: Kernel,
    sink: &'a mut T,
}

impl<S: Simd, T: Sink> Visitor for Counter<'_, S, T> {
    #[inline(always)]
    fn wanted(&self, sets: &[u16]) -> Range<usize> {
        self.sink.wanted(sets)
    }

    #[inline(always)]
    fn visit(&mut self, meeting: &Meeting, space: &mut VisitSpace) {
        let stride = meeting.listed_sets.len().div_ceil(LANES);
        space.counts.resize(space.counts.len().max(HALVES * stride), [0; LANES]);
        run(self.kernel, CountPairs { meeting, space, stride });
        for (&set, counts) in meeting.strip.sets().iter().zip(space.counts.chunks_exact(stride)) {
            self.sink.take(self.simd, set.into(), meeting.listed_sets.start, counts);
        }
    }
}

/// Writes a row of `stride` blocks for each half lane: its pairs with each listed set.
struct CountPairs<'a> {
    meeting: &'a Meeting<'a>,
    space: &'a mut VisitSpace,
    stride: usize,
}

impl Routine for CountPairs<'_> {
    type Out = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { meeting, space: VisitSpace { by_set, counts }, stride } = self;
        let (after, sets) = (by_set.words_mut(), &meeting.listed_sets);
        // The first set alone may have lost its first placement, to the batch before.
        *block_mut(after, offset(sets.start)) = [0; LANES];
        with_code_length!(meeting.list, running_sums(simd, meeting, after));

        let (mut before, low_half) = (Ints::all(0), Ints::all(0xffff));
        let (low, high) = counts[..HALVES * stride].split_at_mut(LANES * stride);
        for at in 0..stride {
            let (first, mut square) = (sets.start + at * LANES, [Ints::all(0); LANES]);
            let bounds = meeting.list.bounds[first..=sets.end].windows(2);
            for ((pairs, ends), set) in square.iter_mut().zip(bounds).zip(first..) {
                if ends[0] < ends[1] {
                    let after = Ints::load(simd, block(after, offset(set)));
                    (*pairs, before) = (after - before, after);
                }
            }
            Ints::transpose(&mut square);
            for (lane, &pairs) in square.iter().enumerate() {
                low[lane * stride + at] = (pairs & low_half).words();
                high[lane * stride + at] = (pairs.halved(16) & low_half).words();
            }
        }
    }
}

#[inline(always)]
fn running_sums<S: Simd, const CODE: usize>(simd: S, meeting: &Meeting, after: &mut [u32]) {
    let (tables, codes) = (meeting.tables.words(), meeting.list.codes.as_chunks::<CODE>().0);
    let mut running = Ints::all(0);
    for &at in meeting.kept {
        let code = &codes[at as usize];
        running = running + alive(simd, tables, &code[..CODE - 1]).count_ones_in_halves();
        *block_mut(after, code[CODE - 1]) = running.words();
    }
}
