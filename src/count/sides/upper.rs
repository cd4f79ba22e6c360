//! Lists the placements of the upper side on some of its rows, by [sweeps](crate::tree::batches).
//!
//! A placement is the lines that it uses, in four words: its columns, its diagonals that run down, and
//! two for those that run up. Each kind counts from the line through the triangle's corner.

use std::ops::ControlFlow::Continue;

use super::{Sides, lower_side};
use crate::board::{Attacks, set_bits};
use crate::kernel::{MAX_LANES, Routine, Simd, Vector};
use crate::tree::batches::{BATCH, Batches, Row, use_up};
use crate::{Context, Result};

pub(super) const WORDS: usize = 4;
/// The number of a line is its bit, counted word after word. This one stands for any line that no
/// placement can use.
pub(super) const NO_LINE: usize = 32 * WORDS;
/// The placements that are handed over together. More spread the cost of each node of the lower
/// side's search, and fewer stay in the CPU's cache, and are sooner found to have nothing alive.
pub(super) const TOGETHER: usize = 8192;

/// For each word, that of each of some placements.
pub(super) type Placements<'a> = [&'a [u32]; WORDS];

impl Sides {
    /// The numbers of the three lines through a cell, on either side.
    #[inline]
    pub(super) fn lines_through(&self, row: usize, column: usize) -> [usize; 3] {
        let (down, right) = (row - self.root.length(), column.wrapping_sub(self.corner));
        let line =
            |first, offset: usize, lines| if offset < lines { first + offset } else { NO_LINE };
        [
            line(0, right, 32),
            line(32, right.wrapping_sub(down), 32),
            line(64, right.wrapping_add(down), 64),
        ]
    }
}

/// Lets `take` have all placements on the `rows` of a mask, at most [`TOGETHER`] at a time.
pub(super) fn list(
    sides: &Sides,
    rows: u64,
    cx: &Context,
    take: &mut dyn FnMut(Placements),
) -> Result<()> {
    if rows == 0 {
        take([&[0]; WORDS]);
        return Ok(());
    }
    Batches::with(|batches| cx.kernel().run(List { sides, rows, batches, cx, take }))
}

struct List<'a> {
    sides: &'a Sides,
    rows: u64,
    batches: &'a mut Batches,
    cx: &'a Context,
    take: &'a mut dyn FnMut(Placements),
}

impl Routine for List<'_> {
    type Out = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Self { sides, rows: mask, batches, cx, take } = self;
        let mut rows = Vec::new();
        for row in set_bits(mask) {
            let open = (sides.root.free_cells()[row] & !lower_side(row)) >> sides.corner;
            let down = (row - sides.root.length()) as u32;
            // The narrow rows come first, so that few nodes lie above the placements.
            rows.insert(0, UpperRow { open: S::U32::splat(simd, open as u32), down });
        }
        let batches = batches.empty::<u32>(rows.len());
        batches[0].push(Attacks::<u64, WORDS>::none(!0), rows[0].open.nonzero() != 0);
        let (mut words, mut len) = ([[0; TOGETHER + BATCH + MAX_LANES]; WORDS], 0);
        use_up(
            batches,
            cx,
            #[inline(always)]
            |depth, parents, children| {
                let here = rows[depth];
                if let Some(children) = children {
                    let next = rows[depth + 1];
                    parents.sweep_into(
                        simd,
                        here,
                        children,
                        #[inline(always)]
                        |nodes| next.free(nodes),
                    );
                    return Continue(());
                }
                let mut at = len;
                len += parents.sweep(
                    simd,
                    here,
                    BATCH,
                    #[inline(always)]
                    |Attacks([unused, down, up, further_up])| {
                        for (words, lines) in words.iter_mut().zip([!unused, down, up, further_up])
                        {
                            lines.store(&mut words[at..]);
                        }
                        at += S::U32::LANES;
                    },
                );
                if len >= TOGETHER {
                    take(words.each_ref().map(|words| &words[..TOGETHER]));
                    words.iter_mut().for_each(|words| words.copy_within(TOGETHER..len, 0));
                    len -= TOGETHER;
                }
                Continue(())
            },
        )?;
        if len > 0 {
            take(words.each_ref().map(|words| &words[..len]));
        }
        Ok(())
    }
}

/// A row of the triangle, so many rows `down` from its corner.
#[derive(Clone, Copy)]
struct UpperRow<V> {
    open: V,
    down: u32,
}

// The shifts that cross from one word to the next take two steps, since none may be by a whole word.
impl<V: Vector<Lane = u32>> Row<V, WORDS> for UpperRow<V> {
    #[inline(always)]
    fn free(self, Attacks([unused, down, up, further_up]): Attacks<V, WORDS>) -> V {
        let rising = up >> self.down | further_up << 1 << (31 - self.down);
        unused & self.open & !(down << self.down | rising)
    }

    #[inline(always)]
    fn below(
        self,
        Attacks([unused, down, up, further_up]): Attacks<V, WORDS>,
        queen: V,
    ) -> Attacks<V, WORDS> {
        Attacks([
            unused ^ queen,
            down | queen >> self.down,
            up | queen << self.down,
            further_up | queen >> 1 >> (31 - self.down),
        ])
    }
}
