//! The leftmost descent of superqueens or semi-queens, on a board with no right edge.
//!
//! As for the [greedy queens](super::greedy), all columns left of some point are used, and so are
//! all diagonals near the main one. So a row tries the few cells between those two, and then the
//! cells past the used diagonals. Rows and columns count from 0.

use super::greedy::{Bits, ROWS_BETWEEN_CHECKS};
use crate::{Context, Result, Rules, Search, Variant};

pub(crate) struct Scan {
    rules: Rules,
    largest: u64,
    row: u64,
    /// The columns of the queens one row up and two rows up.
    above: [Option<u64>; 2],
    columns: Lines,
    /// By row - column - 1 below the main diagonal, and by column - row on and above it.
    lower_diagonals: Lines,
    upper_diagonals: Lines,
    /// By row + column.
    anti_diagonals: Bits,
}

/// Which lines of one direction hold a queen.
struct Lines {
    used: Bits,
    lowest_unused: u64,
}

impl Lines {
    fn new(len: u64) -> Self {
        Self { used: Bits::new(len), lowest_unused: 0 }
    }

    fn take(&mut self, line: u64) {
        self.used.set(line);
        while self.used.has(self.lowest_unused) {
            self.lowest_unused += 1;
        }
    }
}

impl Scan {
    /// Whether it knows the variant, whose descent is then the same for every n.
    pub(crate) fn takes(variant: &Variant) -> bool {
        matches!(variant.rules(), Rules::Superqueens | Rules::SemiQueens)
            && variant.search() == Search::Plain
            && !variant.has_board()
    }

    /// The memory that [`new`](Self::new) comes to use: 3.3 bits a column.
    pub(crate) fn bytes(columns: u64) -> u64 {
        columns / 2
    }

    /// Good for boards of up to `largest` columns.
    pub(crate) fn new(rules: Rules, largest: u64) -> Self {
        // A queen lies at most a few cells past twice her row. Untouched pages cost nothing.
        let lines = || Lines::new(2 * largest + 64);
        let (columns, lower_diagonals, upper_diagonals) = (lines(), lines(), lines());
        let (anti_diagonals, above) = (Bits::new(3 * largest + 64), [None; 2]);
        Self {
            rules,
            largest,
            row: 0,
            above,
            columns,
            lower_diagonals,
            upper_diagonals,
            anti_diagonals,
        }
    }

    /// The first row, from 1, whose queen lies past column `n`, from 1. Ask in ascending order.
    pub(crate) fn row_past(&mut self, n: u64, cx: &Context) -> Result<u64> {
        while self.above[0].is_none_or(|column| column < n) {
            self.place();
            if self.row.is_multiple_of(ROWS_BETWEEN_CHECKS) {
                cx.check()?;
                let reached = self.row + self.upper_diagonals.lowest_unused;
                cx.report("stop-row", reached, Some(self.largest));
            }
        }
        Ok(self.row)
    }

    fn place(&mut self) {
        let row = self.row;
        let lower =
            self.columns.lowest_unused..row.saturating_sub(self.lower_diagonals.lowest_unused);
        let upper = row + self.upper_diagonals.lowest_unused..;
        let column = lower.chain(upper).find(|&column| self.is_free(column)).unwrap_or(u64::MAX);
        self.columns.take(column);
        match column.checked_sub(row) {
            Some(diagonal) => self.upper_diagonals.take(diagonal),
            None => self.lower_diagonals.take(row - column - 1),
        }
        if self.rules != Rules::SemiQueens {
            self.anti_diagonals.set(row + column);
        }
        (self.row, self.above) = (row + 1, [Some(column), self.above[0]]);
    }

    fn is_free(&self, column: u64) -> bool {
        let on_diagonal = match column.checked_sub(self.row) {
            Some(diagonal) => self.upper_diagonals.used.has(diagonal),
            None => self.lower_diagonals.used.has(self.row - column - 1),
        };
        let [one_up, two_up] = self.above.map(|queen| queen.map(|it| it.abs_diff(column)));
        let by_knight =
            self.rules == Rules::Superqueens && (one_up == Some(2) || two_up == Some(1));
        !(on_diagonal
            || by_knight
            || self.columns.used.has(column)
            || self.anti_diagonals.has(self.row + column))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::first_leaf_length;

    #[test]
    fn it_stops_where_the_descent_of_each_board_does() {
        let cx = Context::default();
        for rules in [Rules::Queens, Rules::Superqueens, Rules::SemiQueens] {
            let mut scan = Scan::new(rules, 1000);
            for n in (1..=200).chain([1000]) {
                let length = first_leaf_length(n, &rules.into(), &cx).unwrap();
                let row = scan.row_past(n.into(), &cx).unwrap();
                assert_eq!(row, u64::from(length) + 1, "{rules}, n = {n}");
            }
        }
    }
}
