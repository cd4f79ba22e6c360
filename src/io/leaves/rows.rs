//! Leaves as the rows of an array in memory, as many at a time as are asked for.

use std::fmt;
use std::ops::ControlFlow::Continue;

use super::encoder::Layout;
use super::lines::LARGEST_IN_A_BYTE;
use super::{LeafFormat, Lines, PIECES_AHEAD};
use crate::job::{append, in_order};
use crate::tree::{Piece, Pieces};
use crate::{Context, Error, LeafSelection, Result};

/// The selected leaves, each as n bytes that are padded with 0. No work goes on between two calls.
///
/// A list of [solutions](LeafSelection::solutions) is made whole by the first call, and past n = 127
/// has two bytes for each column, the low one first. To go through a longer one, select the complete
/// leaves.
///
/// ```
/// let mut rows = queens::LeafRows::new(&queens::LeafSelection::of(&queens::Tree::classic(4)?));
/// assert_eq!(rows.take(2, &Default::default())?, [1, 3, 0, 0, 1, 4, 2, 0]);
/// assert_eq!(rows.take(usize::MAX, &Default::default())?.len(), 4 * 4);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct LeafRows {
    selection: LeafSelection,
    pieces: Option<Pieces>,
    /// Rows that are listed, and from `taken` on not yet handed out.
    spare: Vec<u8>,
    taken: usize,
    /// Whether a call failed on its way, and so has lost rows.
    is_broken: bool,
}

impl LeafRows {
    /// Nothing is listed yet.
    pub fn new(selection: &LeafSelection) -> Self {
        let selection = selection.clone().without_steps();
        Self { selection, pieces: None, spare: Vec::new(), taken: 0, is_broken: false }
    }

    /// The next rows, end to end: `most` of them, or all that are left. More than would fit in memory
    /// are refused before they are listed. After any other error, every call fails.
    pub fn take(&mut self, most: usize, cx: &Context) -> Result<Vec<u8>> {
        if self.is_broken {
            return Err(Error::Invalid(
                "an earlier error has ended this list; start it again".into(),
            ));
        }
        let (n, selection) = (self.selection.n() as usize, &self.selection);
        if selection.is_of_solutions() {
            return self.take_solutions(most, cx);
        }
        let wanted = most.saturating_mul(n);
        if let Some(rows) = self.spare[self.taken..].get(..wanted) {
            self.taken += wanted;
            return Ok(rows.to_vec());
        }
        let pieces = match &mut self.pieces {
            Some(pieces) => pieces,
            none => {
                selection.check_memory(most as u128, cx)?;
                none.insert(selection.cut(cx)?)
            }
        };
        self.is_broken = true;
        let mut rows = self.spare.split_off(self.taken);
        let mut planned = rows.len();
        let next = || {
            let piece = (planned < wanted).then(|| pieces.next(cx).transpose())??;
            planned += piece.as_ref().map_or(0, |piece| piece.leaves * n);
            Some(piece)
        };
        let layout = Layout { format: LeafFormat::Npy, n, steps: false };
        let encode = |piece: Result<Piece>, cx: &Context| Ok(layout.encode(&piece?, cx.kernel()));
        in_order(cx, std::iter::from_fn(next), 8 * PIECES_AHEAD, encode, |bytes| {
            cx.report("leaves", (rows.len() / n) as u64, None);
            append(&mut rows, &bytes).map(Continue)
        })?;
        (self.spare, self.taken) = (rows.split_off(wanted.min(rows.len())), 0);
        self.is_broken = false;
        rows.shrink_to_fit();
        Ok(rows)
    }

    fn take_solutions(&mut self, most: usize, cx: &Context) -> Result<Vec<u8>> {
        let (n, mut rows) = (self.selection.n() as usize, Vec::new());
        self.selection.check_memory(u128::MAX, cx)?;
        let lines = Lines::new(n, LeafFormat::Npy);
        if self.selection.encode_solutions(&lines, cx, &mut |more| append(&mut rows, more))? > 0 {
            // Nothing is left to list, and later calls only hand out the spare rows.
            (self.spare, self.selection) = (rows, self.selection.clone().with_limit(0));
        }
        let wanted = most.saturating_mul(if n <= LARGEST_IN_A_BYTE { n } else { 2 * n });
        if self.taken == 0 && wanted >= self.spare.len() {
            return Ok(std::mem::take(&mut self.spare));
        }
        let rest = &self.spare[self.taken..];
        let rows = &rest[..wanted.min(rest.len())];
        self.taken += rows.len();
        Ok(rows.to_vec())
    }
}

impl fmt::Debug for LeafRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LeafRows").field("of", &self.selection).finish_non_exhaustive()
    }
}
