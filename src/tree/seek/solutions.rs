//! The solutions alone, in lexicographic order.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use super::number::{self as seek, Counted};
use crate::board::{Symmetry, is_least_image};
use crate::error::check_size;
use crate::job::{append, in_order};
use crate::tree::walk::expansion::{LARGEST_EXPANSION, batches_below};
use crate::tree::{LeafKind, LeafSelection, Leaves, Node, Tree};
use crate::{Context, Result, Rules};

/// The pieces that a thread may list ahead of the slowest. Each holds up to a few megabytes.
const PIECES_AHEAD: usize = 8;

thread_local! {
    /// Its buffers are kept from one piece to the next.
    static BATCH: Cell<Option<Leaves>> = const { Cell::new(None) };
}

/// Which solutions to list.
///
/// ```
/// let mut rows = Vec::new();
/// let solutions = queens::Solutions::new(8, Default::default())?.unique();
/// solutions.for_each_batch(&Default::default(), |batch| Ok(rows.extend_from_slice(batch)))?;
/// assert_eq!((rows.len() / 8, &rows[..8]), (12, &[1, 5, 8, 6, 3, 7, 2, 4][..]));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solutions {
    tree: Tree,
    /// Those under which a solution has to be the least of its images, less the identity.
    symmetries: Vec<Symmetry>,
    from: u128,
    limit: u128,
}

impl Solutions {
    /// All of them, for `n` from 1 to 32.
    pub fn new(n: u32, rules: Rules) -> Result<Self> {
        check_size("the list of solutions", n, LARGEST_EXPANSION as u32)?;
        Ok(Self {
            tree: Tree::new(n, &rules.into())?,
            symmetries: vec![],
            from: 1,
            limit: u128::MAX,
        })
    }

    /// Takes only the least of each class of symmetric images.
    pub fn unique(self) -> Self {
        Self { symmetries: self.tree.variant().symmetries(self.n()).split_off(1), ..self }
    }

    /// Starts at this `rank`, from 1. The solutions before it are counted on the kernel; only
    /// [unique](Self::unique) ones have to be listed.
    pub fn starting_at(self, rank: u128) -> Self {
        Self { from: rank, ..self }
    }

    /// Stops after so many.
    pub fn with_limit(self, solutions: u128) -> Self {
        Self { limit: solutions, ..self }
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.tree.n()
    }

    /// Gives `visit` some solutions at a time, with their n columns end to end, and returns their
    /// number.
    pub fn for_each_batch(
        &self,
        cx: &Context,
        visit: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<u128> {
        self.encode(|columns, out| out.extend_from_slice(columns), cx, visit)
    }

    /// All of them, end to end. A list that cannot fit is refused before it is begun.
    pub fn to_vec(&self, cx: &Context) -> Result<Vec<u8>> {
        let (in_class, passed) = (1 + self.symmetries.len(), self.from.saturating_sub(1));
        let kept = |solutions: f64| solutions / in_class as f64 - passed as f64;
        LeafSelection::of(&self.tree)
            .only(LeafKind::Complete)
            .check_memory(self.limit, kept, cx)?;
        let mut rows = Vec::new();
        self.for_each_batch(cx, |batch| append(&mut rows, batch)).map(|_| rows)
    }

    /// Gives `visit` the bytes that `encode` appends, which must be as many for each solution.
    pub(crate) fn encode(
        &self,
        encode: impl Fn(&[u8], &mut Vec<u8>) + Sync,
        cx: &Context,
        mut visit: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<u128> {
        let (root, is_empty) = (self.tree.root(), self.tree.variant().rules().rule_out(self.n()));
        let (first, mut skipped) = match self.from {
            rank @ 2.. if self.symmetries.is_empty() && !is_empty => {
                (seek::leaf_at(&root, Counted::Solutions, rank, cx)?, 0)
            }
            0 => return Err(Counted::Solutions.out_of_range(0, root.n(), 0)),
            rank => (root, rank - 1),
        };
        // Past the middle of the first row, a solution's mirror image comes before it.
        let has_mirror = self.symmetries.contains(&Symmetry::MIRROR);
        let last = if has_mirror { self.n().div_ceil(2) } else { self.n() };
        let is_needed = |piece: &Node| {
            self.limit > 0
                && !is_empty
                && piece.columns().first().is_none_or(|&c| u32::from(c) <= last)
        };
        let pieces = seek::pieces(&root).starting_at(&first).take_while(is_needed);
        let list = |piece: Node, cx: &Context| self.list(&piece, first.columns(), &encode, cx);
        let mut listed = 0;
        in_order(cx, pieces, PIECES_AHEAD, list, |(count, bytes): (usize, Vec<u8>)| {
            let start = skipped.min(count as u128) as usize;
            let taken = (self.limit - listed).min((count - start) as u128) as usize;
            if taken > 0 {
                let width = bytes.len() / count;
                visit(&bytes[start * width..][..taken * width])?;
            }
            (skipped, listed) = (skipped - start as u128, listed + taken as u128);
            cx.report("solutions listed", listed as u64, None);
            Ok(if listed == self.limit { Break(()) } else { Continue(()) })
        })?;
        match (self.from, listed, self.limit) {
            (rank @ 2.., 0, 1..) => {
                Err(Counted::Solutions.out_of_range(rank, root.n(), rank - 1 - skipped))
            }
            _ => Ok(listed),
        }
    }

    /// The solutions of one piece from `first` on: their number, and their bytes.
    fn list(
        &self,
        piece: &Node,
        first: &[u8],
        encode: &impl Fn(&[u8], &mut Vec<u8>),
        cx: &Context,
    ) -> Result<(usize, Vec<u8>)> {
        let (mut count, mut bytes) = (0, Vec::new());
        let mut batch = BATCH.take().unwrap_or_else(|| Leaves::new(piece));
        let first = if first.starts_with(piece.columns()) { first } else { &[] };
        for root in batches_below(piece) {
            cx.check()?;
            batch.expand(&root, cx.kernel());
            for columns in batch.solutions().map(|solution| solution.columns) {
                if (first.is_empty() || columns >= first)
                    && is_least_image(columns, &self.symmetries)
                {
                    encode(columns, &mut bytes);
                    count += 1;
                }
            }
        }
        BATCH.set(Some(batch));
        Ok((count, bytes))
    }
}
