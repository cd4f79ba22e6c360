//! The solutions that a half turn, or a quarter turn, leaves as they are.
//!
//! Such a solution is fixed by its upper half, so a plain search is quick. Those with a quarter
//! turn are picked out from those with a half turn.

use super::Counts;

/// The search, in units that each fix the queens of its first rows.
#[derive(Debug)]
pub(super) struct Symmetric {
    n: u32,
    /// The rows after the first that a unit fixes.
    fixed: u32,
}

/// The columns and the diagonals of each direction that are in use.
#[derive(Clone, Copy)]
struct Taken {
    columns: u64,
    down: u64,
    up: u64,
}

impl Symmetric {
    pub(super) fn new(n: u32) -> Self {
        Self { n, fixed: n.saturating_sub(20) / 4 }
    }

    /// The mirror lets the first row keep to the left half.
    pub(super) fn units(&self) -> u64 {
        u64::from(self.n / 2).max(1) * u64::from(self.n).pow(self.fixed)
    }

    pub(super) fn count(&self, unit: u64) -> Counts {
        let n = self.n;
        if n == 1 {
            return Counts { total: 0, half_turn: 1, quarter_turn: 1 };
        }
        // A queen on a main diagonal would attack its own image, unless it has the middle cell.
        let mut taken =
            Taken { columns: u64::from(n % 2) << (n / 2), down: 1 << (n - 1), up: 1 << (n - 1) };
        let mut columns = [n / 2; 32];
        let mut found = Counts::default();
        for step in 0..=self.fixed {
            let column = (unit / u64::from(n).pow(self.fixed - step) % u64::from(n)) as u32;
            let row = n / 2 - 1 - step;
            if self.free(taken, row) >> column & 1 == 0 {
                return found;
            }
            taken = self.place(taken, row, column, &mut columns);
        }
        self.search(taken, n / 2 - 1 - self.fixed, &mut columns, &mut found);
        found
    }

    /// Fills the first `rows` rows, from the middle of the board outwards.
    fn search(&self, taken: Taken, rows: u32, columns: &mut [u32; 32], found: &mut Counts) {
        let Some(row) = rows.checked_sub(1) else {
            let turned = |row: u32| columns[columns[row as usize] as usize] == self.n - 1 - row;
            found.half_turn += 2;
            found.quarter_turn += 2 * u128::from((0..self.n).all(turned));
            return;
        };
        let mut free = self.free(taken, row);
        while free != 0 {
            let taken = self.place(taken, row, free.trailing_zeros(), columns);
            self.search(taken, row, columns, found);
            free &= free - 1;
        }
    }

    fn free(&self, Taken { columns, down, up }: Taken, row: u32) -> u64 {
        !(columns | down >> (self.n - 1 - row) | up >> row) & ((1 << self.n) - 1)
    }

    /// Places a queen and its image.
    fn place(&self, mut taken: Taken, row: u32, column: u32, columns: &mut [u32; 32]) -> Taken {
        let last = self.n - 1;
        for (row, column) in [(row, column), (last - row, last - column)] {
            columns[row as usize] = column;
            taken.columns |= 1 << column;
            taken.down |= 1 << (column + last - row);
            taken.up |= 1 << (column + row);
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Summary;

    /// Only large boards fix further rows.
    #[test]
    fn the_rows_that_a_unit_fixes_do_not_change_the_counts() {
        // OEIS A032522 and A033148.
        for (n, half_turn, quarter_turn) in [(16, 3000, 64), (17, 8152, 128)] {
            for fixed in 0..=Symmetric::new(32).fixed {
                let (search, mut found) = (Symmetric { n, fixed }, Counts::default());
                (0..search.units()).for_each(|unit| found.merge(search.count(unit)));
                assert_eq!(found, Counts { total: 0, half_turn, quarter_turn });
            }
        }
    }
}
