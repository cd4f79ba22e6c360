//! The greedy queens: the leftmost descent on a board with no right edge (OEIS A065188).
//!
//! A queen lands either in a small window below the main diagonal, between the lowest unused
//! column and the lowest unused diagonal, or on the next diagonal above. That cell is always
//! free, being right of and below every earlier queen. So a row takes constant time.

use crate::kernel::{Routine, Simd};
use crate::{Context, Error, Result};

/// The widest window that can be read at once. It has never been seen to pass 5.
const WINDOW: u64 = 32;
/// Some 20 ms of work: fewer rows answer a cancellation sooner, and report progress more often.
pub(crate) const ROWS_BETWEEN_CHECKS: u64 = 1 << 22;

pub(crate) struct Greedy {
    largest: u64,
    upper: Upper,
    front: Front,
}

/// The queens on or above the main diagonal: their columns, and their rows + columns.
struct Upper {
    columns: Bits,
    anti_diagonals: Bits,
}

/// All that changes with each row, small enough for registers. Rows and columns count from 0.
#[derive(Clone, Copy, Default)]
struct Front {
    row: u64,
    /// The last queen's column, from 1.
    column: u64,
    lowest_column: u64,
    /// The lines of the queens below the main diagonal, from the window's first cell on.
    columns: u64,
    anti_diagonals: u64,
    /// The lowest unused row - column from 1 up, and from the top bit down, which of the
    /// diagonals from that one on are used.
    lowest_diagonal: u64,
    diagonals: u64,
    /// The next column - row from 0 up.
    upper_diagonal: u64,
}

pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(crate) fn new(len: u64) -> Self {
        Self(vec![0; len as usize / 64 + 2])
    }

    #[inline(always)]
    fn from(&self, start: u64) -> u64 {
        let words = &self.0[start as usize / 64..][..2];
        ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (start % 64)) as u64
    }

    #[inline(always)]
    pub(crate) fn has(&self, at: u64) -> bool {
        self.0[at as usize / 64] >> (at % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, at: u64) {
        self.0[at as usize / 64] |= 1 << (at % 64);
    }
}

impl Greedy {
    /// The memory that [`new`](Self::new) comes to use: 1 + 1.62 bits a column.
    pub(crate) fn bytes(columns: u64) -> u64 {
        columns / 3
    }

    /// Good for boards of up to `largest` columns.
    pub(crate) fn new(largest: u64) -> Self {
        // One of the first `largest + 1` queens lies past it. Untouched pages cost nothing.
        let room = 2 * largest + 2;
        let upper =
            Upper { columns: Bits::new(room), anti_diagonals: Bits::new(room + largest + 1) };
        Self { largest, upper, front: Front { lowest_diagonal: 1, ..Front::default() } }
    }

    /// The first row, from 1, whose queen lies past column `n`. Ask in ascending order.
    pub(crate) fn row_past(&mut self, n: u64, cx: &Context) -> Result<u64> {
        while self.front.column <= n {
            if self.front.row > 0 && self.front.row.is_multiple_of(ROWS_BETWEEN_CHECKS) {
                cx.check()?;
                cx.report(
                    "stop-row",
                    self.front.row + self.front.upper_diagonal,
                    Some(self.largest),
                );
            }
            cx.kernel().run(PlaceQueens { greedy: self, n })?;
        }
        Ok(self.front.row)
    }
}

/// Places queens until one lies past column `n`, or a check is due.
struct PlaceQueens<'a> {
    greedy: &'a mut Greedy,
    n: u64,
}

impl Routine for PlaceQueens<'_> {
    type Out = Result<()>;

    // Only the kernel's bit instructions are used.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Result<()> {
        let Self { greedy, n } = self;
        let mut front = greedy.front;
        let end = (front.row + 1).next_multiple_of(ROWS_BETWEEN_CHECKS);
        while front.column <= n && front.row < end {
            front.place(&mut greedy.upper)?;
        }
        greedy.front = front;
        Ok(())
    }
}

impl Front {
    #[inline(always)]
    fn place(&mut self, upper: &mut Upper) -> Result<()> {
        let (row, low) = (self.row, self.lowest_column);
        let width = (row + 1).saturating_sub(low + self.lowest_diagonal);
        if width > WINDOW {
            return Err(too_wide(row, width));
        }
        self.columns |= upper.columns.from(low);
        self.anti_diagonals |= upper.anti_diagonals.from(row + low);
        let diagonals = self.diagonals >> (63 - width) >> 1;
        let offset = u64::from((self.columns | self.anti_diagonals | diagonals).trailing_ones());
        if offset < width {
            self.column = low + offset + 1;
            self.columns |= 1 << offset;
            self.anti_diagonals |= 1 << offset;
            self.diagonals |= 1 << (64 - width + offset);
            let used = self.diagonals.leading_ones();
            self.diagonals <<= used;
            self.lowest_diagonal += u64::from(used);
        } else {
            upper.columns.set(row + self.upper_diagonal);
            upper.anti_diagonals.set(2 * row + self.upper_diagonal);
            self.upper_diagonal += 1;
            self.column = row + self.upper_diagonal;
        }
        let used = self.columns.trailing_ones();
        self.columns >>= used;
        self.anti_diagonals >>= used + 1;
        self.lowest_column += u64::from(used);
        self.row += 1;
        Ok(())
    }
}

#[cold]
fn too_wide(row: u64, width: u64) -> Error {
    Error::Fault(format!("the window at row {row} is {width} cells wide"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queens_are_those_of_the_definition() {
        let mut plain: Vec<u64> = Vec::new();
        let mut greedy = Greedy::new(2000);
        for row in 0..1200 {
            let safe =
                |c: &u64| (0..).zip(&plain).all(|(r, q)| q != c && q.abs_diff(*c) != row - r);
            plain.push((1..).find(safe).unwrap());
            greedy.front.place(&mut greedy.upper).unwrap();
            assert_eq!(greedy.front.column, plain[row as usize], "row {row}");
        }
        for kernel in crate::Kernel::available() {
            let (mut greedy, cx) = (Greedy::new(1900), Context::default().with_kernel(kernel));
            for n in 1..=1900 {
                let past = plain.iter().position(|&column| column > n).unwrap() as u64;
                assert_eq!(greedy.row_past(n, &cx).unwrap(), past + 1);
            }
        }
        // OEIS A065188.
        assert_eq!(plain[..14], [1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 8, 19, 7, 22]);
    }
}
