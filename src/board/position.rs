//! Any queens on a board: some rows may be empty, some cells blocked, and queens may clash.

use super::{Cell, Contents, Fault, Rules};
use crate::Result;

/// A board of n by n cells, with any queens and any blocked cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    n: u32,
    contents: Contents,
}

impl Position {
    /// The cells may come in any order, and may lie off the board.
    pub fn new(n: u32, queens: Vec<Cell>, blocked: Vec<Cell>) -> Self {
        Self { n, contents: Contents::new(queens, blocked) }
    }

    /// The board with a queen in these columns of row 1, row 2, and so on; 0 leaves a row empty.
    pub fn from_columns(n: u32, columns: &[u32]) -> Self {
        let cells = columns.iter().zip(1..=u32::MAX).map(|(&column, row)| Cell { row, column });
        let mut queens = Vec::from_iter(cells);
        queens.retain(|cell| cell.column > 0);
        Self::new(n, queens, Vec::new())
    }

    /// The number of rows, and of columns.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> &[Cell] {
        self.contents.queens()
    }

    /// The blocked cells, in reading order.
    pub fn blocked(&self) -> &[Cell] {
        self.contents.blocked()
    }

    /// The column of each row, with 0 for an empty one; or the first row that has two queens.
    pub(crate) fn columns(&self) -> Result<Vec<u32>, u32> {
        let mut columns = vec![0; self.n as usize];
        for queen in self.queens() {
            if std::mem::replace(&mut columns[queen.row as usize - 1], queen.column) > 0 {
                return Err(queen.row);
            }
        }
        Ok(columns)
    }

    /// The first queen, or else blocked cell, that lies outside the board.
    pub fn off_board(&self) -> Option<Cell> {
        self.contents.off_board(self.n)
    }

    /// Refuses a cell that lies outside the board.
    pub(crate) fn check_cells(&self) -> Result<()> {
        self.contents.check(self.n)
    }

    /// Why this is no solution, if it is none.
    // The plain twin of `Checker`.
    pub fn fault(&self) -> Option<Fault> {
        self.fault_under(Rules::Queens)
    }

    /// The same under any `rules`. For the others, each two queens are compared.
    pub(crate) fn fault_under(&self, rules: Rules) -> Option<Fault> {
        let off_board = self.off_board().map(|cell| Fault::OffBoard { cell });
        off_board.or_else(|| self.contents.conflict(rules, self.n)).or_else(|| self.empty_rows())
    }

    /// For queens that lie on the board, each in a row of its own.
    fn empty_rows(&self) -> Option<Fault> {
        if self.queens().len() == self.n as usize {
            return None;
        }
        let taken = || self.queens().iter().map(|queen| u64::from(queen.row));
        let gaps = [0].into_iter().chain(taken()).zip(taken().chain([u64::from(self.n) + 1]));
        let mut rows = super::EmptyRows::default();
        for (above, below) in gaps.filter(|(above, below)| above + 1 < *below) {
            rows.add(above as u32 + 1, (below - 1) as u32);
        }
        (rows.count > 0).then_some(Fault::Empty(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_is_named() {
        let named = |n, columns: &[u32]| Position::from_columns(n, columns).fault().unwrap();
        let faults: [(u32, &[u32], &str); 7] = [
            (999, &[999, 1, 999], "the queens at (1,999) and (3,999) share column 999"),
            (4, &[2, 4, 2], "the queens at (1,2) and (3,2) share column 2"),
            (4, &[2, 0, 4], "the queens at (1,2) and (3,4) share the diagonal row - column = -1"),
            (4, &[3, 2], "the queens at (1,3) and (2,2) share the anti-diagonal row + column = 4"),
            (4, &[2, 4, 1], "row 4 is empty"),
            (8, &[0, 1, 0, 2], "rows 1, 3, 5..8 are empty"),
            (4, &[2, 5], "(2,5) is off the board"),
        ];
        for (n, columns, words) in faults {
            assert_eq!(named(n, columns).to_string(), words);
        }
        assert_eq!(Position::from_columns(4, &[2, 4, 1, 3]).fault(), None);
    }
}
