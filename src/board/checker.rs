//! Finds the first clash of a huge board in one pass, with a bit for each line.
//!
//! Queen by queen, each bit would be a cache miss. So a batch of rows is first sorted into buckets
//! by column, and the queens of a bucket then meet only a short stretch of each bit set. The bits
//! are toggled: a batch with a clash is undone by a second toggling, and replayed in row order.

use std::hint::black_box;

use rayon::prelude::*;

use super::{Cell, Fault, Line};

/// A batch: the queens of consecutive rows, in buckets by column.
#[derive(Default)]
pub(crate) struct SortedRows {
    cells: Vec<Cell>,
    /// Where each bucket ends.
    ends: Vec<u32>,
    /// A bucket is 2 to this power columns wide.
    shift: u32,
    /// The rows above the batch.
    above: u32,
    largest: u32,
}

impl SortedRows {
    /// Few enough for the end of each to stay in the first cache.
    const BUCKETS: usize = 256;

    /// The rows that suit a board as wide as `n`. Each batch reads most of the bit sets once.
    pub(crate) fn rows(n: u32) -> usize {
        (n as usize / 40).clamp(1 << 20, 1 << 23)
    }

    /// Takes the `columns` of the rows after `above`; the `largest` of them is known.
    pub(crate) fn fill(&mut self, above: u32, columns: &[u32], largest: u32) {
        let bits = u32::BITS - largest.leading_zeros();
        let shift = bits.saturating_sub(Self::BUCKETS.ilog2()).max(6);
        let bucket = |column: u32| (column >> shift) as usize % Self::BUCKETS;
        let mut next = [0u32; Self::BUCKETS];
        // Eight are loaded before any is stored, for CPUs whose loads wait on earlier stores.
        let (groups, rest) = columns.as_chunks::<8>();
        for &group in groups {
            group.map(bucket).into_iter().for_each(|bucket| next[bucket] += 1);
        }
        rest.iter().for_each(|&column| next[bucket(column)] += 1);
        let mut start = 0;
        for next in &mut next {
            start += std::mem::replace(next, start);
        }
        self.cells.resize(columns.len(), Cell { row: 0, column: 0 });
        let mut places = [0; 256];
        for (part, index) in columns.chunks(places.len()).zip(0..) {
            for (place, &column) in places.iter_mut().zip(part) {
                *place = next[bucket(column)];
                next[bucket(column)] += 1;
            }
            for (offset, (&place, &column)) in places.iter().zip(part).enumerate() {
                let row = above + 1 + 256 * index + offset as u32;
                self.cells[place as usize] = Cell { row, column };
            }
        }
        (self.ends, self.shift, self.above, self.largest) = (next.into(), shift, above, largest);
    }

    /// The side of the least board that holds these rows.
    pub(crate) fn reach(&self) -> u32 {
        self.largest.max(self.above + self.cells.len() as u32)
    }
}

/// The lines that are taken. Columns may count from 0 or from 1: that changes no clash.
#[derive(Default)]
pub(crate) struct Checker {
    /// Rows and columns are less than this multiple of 64.
    room: usize,
    /// Columns, diagonals and anti-diagonals.
    sets: [Vec<u64>; 3],
}

impl Checker {
    const LINES: [Line; 3] = [Line::Column, Line::Diagonal, Line::AntiDiagonal];

    /// The memory for a board of side `n`, with two batches and the columns of one.
    pub(crate) fn bytes(n: u32) -> u64 {
        u64::from(n) * 5 / 8 + 20 * SortedRows::rows(n) as u64
    }

    pub(crate) fn holds(&self, n: u32) -> bool {
        (n as usize) < self.room
    }

    /// Makes room for a larger board, of side `n`.
    pub(crate) fn grow(&mut self, n: u32) {
        let words = n as usize / 64 + 1;
        // The main diagonal stays in the middle of its set.
        let moves = [0, words - self.room / 64, 0];
        for ((set, moved), size) in self.sets.iter_mut().zip(moves).zip([1, 2, 2]) {
            let mut grown = vec![0; size * words];
            grown[moved..][..set.len()].copy_from_slice(set);
            *set = grown;
        }
        self.room = 64 * words;
    }

    /// Adds a batch, which must fit, unless there is a clash in it. Then it gives the first.
    pub(crate) fn add(&mut self, batch: &mut SortedRows) -> Option<Fault> {
        if !self.toggle(batch) {
            return None;
        }
        self.toggle(batch);
        batch.cells.sort_unstable();
        let mut sets = self.sets();
        batch.cells.iter().enumerate().find_map(|(index, &later)| {
            let were_taken = sets.each_mut().map(|set| set.toggle(&[later]));
            let line = Self::LINES[were_taken.iter().position(|&was_taken| was_taken)?];
            sets.iter_mut().for_each(|set| _ = set.toggle(&batch.cells[..=index]));
            let shares = |cell: &Cell| line.through(*cell) == line.through(later);
            let earlier = batch.cells[..index].iter().copied().find(shares);
            Some(Fault::Clash { earlier, later, line })
        })
    }

    /// Adds a batch, which must fit, whatever its clashes. `repeat` gets the direction and the
    /// number of each line that a queen finds taken.
    pub(crate) fn add_all(&mut self, batch: &SortedRows, mut repeat: impl FnMut(Line, i64)) {
        for (mut set, line) in self.sets().into_iter().zip(Self::LINES) {
            for &cell in &batch.cells {
                if set.toggle(&[cell]) {
                    set.toggle(&[cell]);
                    repeat(line, line.through(cell));
                }
            }
        }
    }

    fn sets(&mut self) -> [Set<'_>; 3] {
        let [columns, diagonals, anti_diagonals] = &mut self.sets;
        [
            Set { words: columns, origin: 0, slope: 0 },
            Set { words: diagonals, origin: self.room as i64, slope: -1 },
            Set { words: anti_diagonals, origin: 0, slope: 1 },
        ]
    }

    /// Whether any bit was set already. One set at a time fits the cache best.
    fn toggle(&mut self, batch: &SortedRows) -> bool {
        let clashes = self.sets().into_par_iter().map(|mut set| set.toggle_batch(batch));
        clashes.reduce(|| false, |a, b| a | b)
    }
}

/// The lines of one direction.
struct Set<'a> {
    words: &'a mut [u64],
    origin: i64,
    slope: i64,
}

impl Set<'_> {
    fn bit(&self, Cell { row, column }: Cell) -> usize {
        (self.origin + self.slope * i64::from(row) + i64::from(column)) as usize
    }

    fn toggle_batch(&mut self, batch: &SortedRows) -> bool {
        let (mut start, mut fetched, mut clashes) = (0, 0, false);
        // The row whose lines lie furthest ahead.
        let row = batch.above + if self.slope < 0 { 1 } else { batch.cells.len() as u32 };
        for (&end, bucket) in batch.ends.iter().zip(1u64..) {
            let cells = &batch.cells[start..end as usize];
            // Memory that is read in order comes much faster than on demand.
            if !cells.is_empty() {
                let column = ((bucket << batch.shift) - 1).min(batch.largest.into()) as u32;
                let last = self.bit(Cell { row, column }) / 64;
                let first = last.saturating_sub(16 * cells.len()).max(fetched);
                black_box(
                    self.words[first..last].iter().step_by(8).fold(0, |any, word| any | word),
                );
                fetched = last;
            }
            clashes |= self.toggle(cells);
            start = end as usize;
        }
        clashes
    }

    /// Whether one of these bits was set.
    fn toggle(&mut self, cells: &[Cell]) -> bool {
        let mut taken = 0;
        for &cell in cells {
            let bit = self.bit(cell);
            let (word, mask) = (&mut self.words[bit / 64], 1 << (bit % 64));
            taken |= *word & mask;
            *word ^= mask;
        }
        taken != 0
    }
}
