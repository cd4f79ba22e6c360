//! Counts a subtree a vector of nodes at a time, without a branch to mispredict.
//!
//! Counting needs no order. So each depth keeps a batch of live nodes, those that have a child, and
//! one *sweep* of a batch gives every node in it its next child:
//!
//! ```text
//! sweep(batch, rank):                      rank is 0 for the first child, 1 for the second, ...
//!     for each vector of parents in batch:
//!         untried  = the parents' free cells, less the `rank` leftmost
//!         children = the parents with a queen on the leftmost untried cell
//!         append the children that have a free cell to the batch of the next depth
//!         keep in this batch only the parents that have another untried cell
//!
//! count(root):
//!     until every batch is empty:
//!         sweep the current batch, pausing if the next one fills up
//!         go down when the next batch is well filled, and up when this one is empty
//! ```
//!
//! A batch of the nodes A, B and C, with 2, 1 and 3 free cells, is used up in three sweeps:
//!
//! | rank | batch | children made | parents kept |
//! | --- | --- | --- | --- |
//! | 0 | A B C | A0 B0 C0 | A C |
//! | 1 | A C | A1 C1 | C |
//! | 2 | C | C2 | |
//!
//! The leaves of a depth are the nodes made there, less those that live. Stores limit the speed.
//! So a node is only its attacks, since the rank is the same for a whole sweep; and the last two
//! rows are finished in registers.

use std::any::Any;
use std::cell::RefCell;

use crate::board::{Attacks, MOST_MASKS, Rules, for_rules};
use crate::kernel::{Lane, MAX_LANES, Portable, Routine, Scalar, Simd, Vector};
use crate::tree::Node;
use crate::tree::path::LARGEST;
use crate::{Context, Result};

/// One sweep, and the two rows that finish it.
pub(crate) const FEWEST_ROWS: usize = 3;
/// The nodes in a full batch. More spread the cost of a sweep's start and end, and fewer let two
/// batches stay in the first-level cache.
const BATCH: usize = 1024;
/// A batch with more nodes than this is swept before it gets more. A higher mark makes longer
/// sweeps of it, and leaves less room, so shorter stretches, for the sweep that fills it.
const WELL_FILLED: usize = BATCH * 5 / 8;
/// Some milliseconds of work: fewer answer a cancellation sooner, and read the clock more often.
const SWEEPS_BETWEEN_CHECKS: u32 = 1 << 14;

thread_local! {
    /// A `Vec<Batch<T>>` for each `T` that has been used, kept from one subtree to the next.
    static BATCHES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

fn batches_of<T: Lane>(kept: &mut Vec<Box<dyn Any>>) -> &mut Vec<Batch<T>> {
    if !kept.iter().any(|batches| batches.is::<Vec<Batch<T>>>()) {
        kept.push(Box::new(Vec::<Batch<T>>::new()));
    }
    kept.iter_mut().find_map(|batches| batches.downcast_mut()).expect("it was just added")
}

/// The nodes of a subtree by their depth below its root, and those among them that have a child.
pub(crate) struct Counts {
    pub nodes: [u64; LARGEST as usize + 1],
    pub alive: [u64; LARGEST as usize + 1],
}

/// Counts below `root`, which is not a leaf and has at least [`FEWEST_ROWS`] to fill.
pub(crate) fn count(root: &Node, cx: &Context) -> Result<Counts> {
    // Only the span of the unused columns matters, and narrower lanes make more in a vector.
    let (n, unused) = (root.n() as u32, root.unused());
    let shift = if root.rules().wrap() { 0 } else { unused.trailing_zeros() };
    let span = if root.rules().wrap() { n } else { (unused >> shift).ilog2() + 1 };
    let mut open = [0; LARGEST as usize];
    for (open, free) in open.iter_mut().zip(&root.free_cells()[root.length()..]) {
        *open = free >> shift;
    }
    let open = &open[..root.rows_left()];
    BATCHES.with_borrow_mut(|kept| {
        for_rules!(root.rules(), |RULES, K| {
            let subtree = Subtree::<RULES, K> { n, open, cx };
            match span {
                ..=16 => cx.kernel().run(Count::<RULES, K, true> { subtree, kept }),
                17..=32 => cx.kernel().run(Count::<RULES, K, false> { subtree, kept }),
                _ => subtree.count::<Scalar<u64>>(Portable, batches_of(kept)),
            }
        })
    })
}

/// The rows below a root, as a board of their own with some cells blocked.
struct Subtree<'a, const RULES: usize, const K: usize> {
    n: u32,
    /// For each row to fill, the cells that the board and the root's queens leave free.
    open: &'a [u64],
    cx: &'a Context,
}

struct Count<'a, const RULES: usize, const K: usize, const NARROW: bool> {
    subtree: Subtree<'a, RULES, K>,
    kept: &'a mut Vec<Box<dyn Any>>,
}

impl<const RULES: usize, const K: usize, const NARROW: bool> Routine
    for Count<'_, RULES, K, NARROW>
{
    type Out = Result<Counts>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Out {
        if NARROW {
            self.subtree.count::<S::Narrow>(simd, batches_of(self.kept))
        } else {
            self.subtree.count::<S::U32>(simd, batches_of(self.kept))
        }
    }
}

impl<const RULES: usize, const K: usize> Subtree<'_, RULES, K> {
    #[inline(always)]
    fn count<V: Vector>(self, simd: V::Simd, batches: &mut Vec<Batch<V::Lane>>) -> Result<Counts> {
        let last = self.open.len() - FEWEST_ROWS;
        if batches.len() <= last {
            batches.resize_with(last + 1, Batch::new);
        }
        batches[..=last].iter_mut().for_each(Batch::clear);
        batches[0].push_root();

        let (mut nodes, mut alive) = ([0; LARGEST as usize + 1], [0; LARGEST as usize + 1]);
        (nodes[0], alive[0]) = (1, 1);
        // All batches above `top` are empty for good.
        let (mut top, mut depth, mut sweeps) = (0, 0, 0u32);
        while top <= last {
            if batches[depth].len == 0 {
                if depth == top {
                    top += 1;
                    depth += 1;
                } else {
                    depth -= 1;
                }
                continue;
            }
            sweeps += 1;
            if sweeps.is_multiple_of(SWEEPS_BETWEEN_CHECKS) {
                self.cx.check()?;
            }
            let (here, next) = (self.row::<V>(simd, depth), self.row::<V>(simd, depth + 1));
            let (above, below) = batches.split_at_mut(depth + 1);
            if depth == last {
                let mut finish = Finish::new(simd, next, self.row(simd, depth + 2));
                while above[depth].len > 0 {
                    nodes[depth + 1] += above[depth].sweep(simd, here, BATCH, &mut finish);
                }
                let (firsts, complete) = (finish.firsts.sum(), finish.complete.sum());
                alive[depth + 1] += firsts;
                nodes[depth + 2] += firsts + finish.seconds.sum();
                alive[depth + 2] += complete;
                nodes[depth + 3] += complete;
            } else {
                let children = &mut below[0];
                let mut push = Push { row: next, masks: &mut children.masks, len: children.len };
                let room = (BATCH - children.len) / V::LANES * V::LANES;
                nodes[depth + 1] += above[depth].sweep(simd, here, room, &mut push);
                alive[depth + 1] += (push.len - children.len) as u64;
                children.len = push.len;
                if children.len > WELL_FILLED {
                    depth += 1;
                }
            }
        }
        Ok(Counts { nodes, alive })
    }

    #[inline(always)]
    fn row<V: Vector>(&self, simd: V::Simd, depth: usize) -> Row<V, K> {
        let open = V::splat(simd, Lane::truncate(self.open[depth]));
        Row { rules: const { Rules::ALL[RULES] }, n: self.n, open }
    }
}

/// A row of the subtree, the same in every lane.
#[derive(Clone, Copy)]
struct Row<V, const K: usize> {
    rules: Rules,
    n: u32,
    open: V,
}

impl<V: Vector, const K: usize> Row<V, K> {
    #[inline(always)]
    fn free(self, nodes: Attacks<V, K>) -> V {
        nodes.free() & self.open
    }

    #[inline(always)]
    fn below(self, nodes: Attacks<V, K>, queen: V) -> Attacks<V, K> {
        self.rules.below(nodes, queen, self.n)
    }
}

/// A list for each mask of the nodes' [`Attacks`].
type Masks<T> = [[T; BATCH + MAX_LANES]; MOST_MASKS];

/// Writes the lanes `keep` of `nodes` at `len`, and returns how many they are.
#[inline(always)]
fn append<V: Vector, const K: usize>(
    nodes: Attacks<V, K>,
    keep: u32,
    masks: &mut Masks<V::Lane>,
    len: usize,
) -> usize {
    // No lane is ever appended to a full batch; the remainder only spares a bounds check.
    let at = len % BATCH;
    for (lanes, masks) in nodes.0.iter().zip(masks) {
        lanes.store_lanes(keep, &mut masks[at..]);
    }
    V::count_lanes(keep)
}

/// Live nodes of one depth.
#[repr(C, align(64))]
struct Batch<T> {
    masks: Masks<T>,
    len: usize,
    /// The sweep in progress gives each node its child of this rank, from 0.
    rank: u32,
    /// How far that sweep has come, and how many parents it has kept.
    read: usize,
    kept: usize,
}

impl<T: Lane> Batch<T> {
    fn new() -> Self {
        Self { masks: [[T::default(); _]; _], len: 0, rank: 0, read: 0, kept: 0 }
    }

    fn clear(&mut self) {
        (self.len, self.rank, self.read, self.kept) = (0, 0, 0, 0);
    }

    fn push_root(&mut self) {
        for (masks, mask) in self.masks.iter_mut().zip(Attacks::<u64>::none(!0).0) {
            masks[0] = T::truncate(mask);
        }
        self.len = 1;
    }

    /// Hands `sink` one child of each of at most `room` nodes, and returns how many that was.
    #[inline(always)]
    fn sweep<V: Vector<Lane = T>, const K: usize>(
        &mut self,
        simd: V::Simd,
        row: Row<V, K>,
        room: usize,
        sink: &mut impl Sink<V, K>,
    ) -> u64 {
        if self.read == 0 {
            // The lanes past the end become nodes with every column taken.
            V::splat(simd, T::default()).store(&mut self.masks[0][self.len..]);
        }
        let (start, end) = (self.read, self.len.min(self.read + room));
        // Most sweeps are of the first two ranks. As constants, they need no inner loop.
        match self.rank {
            0 => self.hand_over(simd, row, 0, end, sink),
            1 => self.hand_over(simd, row, 1, end, sink),
            rank => self.hand_over(simd, row, rank, end, sink),
        }
        if end == self.len {
            self.rank = if self.kept == 0 { 0 } else { self.rank + 1 };
            (self.len, self.read, self.kept) = (self.kept, 0, 0);
        }
        (end - start) as u64
    }

    #[inline(always)]
    fn hand_over<V: Vector<Lane = T>, const K: usize>(
        &mut self,
        simd: V::Simd,
        row: Row<V, K>,
        rank: u32,
        end: usize,
        sink: &mut impl Sink<V, K>,
    ) {
        let (mut read, mut kept) = (self.read, self.kept);
        let one = V::splat(simd, T::truncate(1));
        while read < end.min(BATCH) {
            let parents = Attacks::from_fn(
                #[inline(always)]
                |mask| V::load(simd, &self.masks[mask][read..]),
            );
            let mut untried = row.free(parents);
            for _ in 0..rank {
                untried = untried & (untried - one);
            }
            let queen = untried.lowest_bit();
            kept += append(parents, (untried ^ queen).nonzero(), &mut self.masks, kept);
            sink.take(row.below(parents, queen));
            read += V::LANES;
        }
        (self.read, self.kept) = (read, kept);
    }
}

/// Where the children of a sweep go.
trait Sink<V, const K: usize> {
    fn take(&mut self, children: Attacks<V, K>);
}

/// Adds the children that are alive to the next batch.
struct Push<'a, V: Vector, const K: usize> {
    row: Row<V, K>,
    masks: &'a mut Masks<V::Lane>,
    len: usize,
}

impl<V: Vector, const K: usize> Sink<V, K> for Push<'_, V, K> {
    #[inline(always)]
    fn take(&mut self, children: Attacks<V, K>) {
        self.len += append(children, self.row.free(children).nonzero(), self.masks, self.len);
    }
}

/// Counts all below children that have two rows left, and so at most two free cells in each.
struct Finish<V, const K: usize> {
    row: Row<V, K>,
    last_row: Row<V, K>,
    one: V,
    /// In each lane: the nodes that have a first child, those with a second, and the solutions.
    firsts: V,
    seconds: V,
    complete: V,
}

impl<V: Vector, const K: usize> Finish<V, K> {
    #[inline(always)]
    fn new(simd: V::Simd, row: Row<V, K>, last_row: Row<V, K>) -> Self {
        let (zero, one) = (V::splat(simd, Lane::truncate(0)), V::splat(simd, Lane::truncate(1)));
        Self { row, last_row, one, firsts: zero, seconds: zero, complete: zero }
    }
}

impl<V: Vector, const K: usize> Sink<V, K> for Finish<V, K> {
    #[inline(always)]
    fn take(&mut self, nodes: Attacks<V, K>) {
        let free = self.row.free(nodes);
        let (first, second) = (free.lowest_bit(), free ^ free.lowest_bit());
        let (has_first, has_second) = (first.min(self.one), second.min(self.one));
        self.firsts = self.firsts + has_first;
        self.seconds = self.seconds + has_second;
        self.complete = self.complete
            + has_first.min(self.last_row.free(self.row.below(nodes, first)))
            + has_second.min(self.last_row.free(self.row.below(nodes, second)));
    }
}
