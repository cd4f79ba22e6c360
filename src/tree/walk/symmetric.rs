//! The solutions of any variant that a symmetry leaves as they are.
//!
//! Each queen is put down with her images, so the search is at most half as deep as the tree.

use crate::board::{Cell, Symmetry};
use crate::tree::Tree;
use crate::tree::path::LARGEST;
use crate::{Context, Result};

/// Fewer open rows than this take well under a millisecond.
const CHECKED_ROWS: u32 = 12;

/// The free cells of each row, and a bit for each row that has no queen.
#[derive(Clone, Copy)]
struct Unfilled {
    free: [u64; LARGEST as usize],
    open_rows: u64,
}

impl Tree {
    /// Counts those whose first queen is in this `column`.
    pub(crate) fn solutions_kept_by(
        &self,
        symmetry: Symmetry,
        column: u32,
        cx: &Context,
    ) -> Result<u128> {
        let mut board = Unfilled { free: [0; _], open_rows: u64::MAX >> (LARGEST - self.n()) };
        board.free[..self.n() as usize].copy_from_slice(self.root().free_cells());
        self.count_with(board, Cell { row: 1, column }, symmetry, cx)
    }

    /// Adds a `queen` and her images, and counts the ways to go on.
    fn count_with(
        &self,
        mut board: Unfilled,
        queen: Cell,
        symmetry: Symmetry,
        cx: &Context,
    ) -> Result<u128> {
        let next = |&cell: &Cell| Some(symmetry.cell(self.n(), cell)).filter(|&it| it != queen);
        for Cell { row, column } in std::iter::successors(Some(queen), next) {
            let (row, column) = (row as usize - 1, column as usize - 1);
            if board.free[row] >> column & 1 == 0 {
                return Ok(0);
            }
            let attacked = self.reach().from(row, column);
            board.free.iter_mut().zip(attacked).for_each(|(free, attacked)| *free &= !attacked);
            board.open_rows ^= 1 << row;
        }
        if board.open_rows.count_ones() >= CHECKED_ROWS {
            cx.check()?;
        }
        let open_rows = (0..self.n()).filter(|row| board.open_rows >> row & 1 == 1);
        let Some(row) = open_rows.min_by_key(|&row| board.free[row as usize].count_ones()) else {
            return Ok(1);
        };
        let columns = (0..self.n()).filter(|column| board.free[row as usize] >> column & 1 == 1);
        let cells = columns.map(|column| Cell { row: row + 1, column: column + 1 });
        cells.map(|queen| self.count_with(board, queen, symmetry, cx)).sum()
    }
}
