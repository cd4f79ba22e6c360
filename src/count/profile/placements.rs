//! The quarters' placements, which are made on demand and shared between threads.

use std::sync::Arc;

use super::colouring::Colouring;
use super::cut::TILE;
use super::ghosts::Sliced;
use super::inverted::InvertedBoard;
use super::sets::Sets;
use crate::Rules;
use crate::count::cache::Cache;
use crate::count::lines::{ByParity, EVEN, Lines, width};
use crate::count::list::List;
use crate::count::quarter::Quarter;
use crate::count::sieve::into_strips;
use crate::count::strips::Strip;

/// The bytes of lists that are kept for reuse. With less, each tile lists them again.
const LIST_BYTES: u64 = 160 << 20;
/// The most groups that the sieve makes of a quarter. More take longer to find, and gain little.
const GROUPS: usize = 128;

pub(super) struct Placements {
    pub board: InvertedBoard,
    /// The sets of columns.
    pub columns: ByParity<Sets>,
    /// Both caches go by the board's [shift](InvertedBoard::shift) too.
    strips: Cache<(Sliced, Option<u32>), Vec<Strip>>,
    strip_budget: u64,
    /// By the rows and the colour.
    lists: Cache<(Lines, u32, Option<u32>), List>,
}

/// About the most bytes in the strips, or the list, of one set of rows. Each further column of a
/// quarter makes them some four times as many, and with one direction of diagonals some seven times.
pub(super) fn quarter_bytes(board: &InvertedBoard) -> u64 {
    let columns = width(board.n, EVEN);
    if board.rules == Rules::SemiQueens { 7u64.pow(columns) / 16 } else { 4u64.pow(columns) }
}

impl Placements {
    pub(super) fn new(board: InvertedBoard, threads: usize) -> Self {
        // A unit has about ten sets of strips, most of them far below the largest.
        let strip_budget = (3 * TILE + threads) as u64 * quarter_bytes(&board);
        let columns = ByParity::new(|parity| Sets::new(&board, parity));
        Self { board, columns, strips: Cache::new(), strip_budget, lists: Cache::new() }
    }

    /// About the most bytes that are held.
    pub(super) fn memory(&self) -> u64 {
        let all_lists = (quarter_bytes(&self.board) << width(self.board.n, EVEN)) / 8;
        self.strip_budget + all_lists.min(LIST_BYTES)
    }

    /// The quarter on a colour's even rows, with its ghosts.
    pub(super) fn strips(&self, colouring: Colouring, colour: u32) -> Arc<Vec<Strip>> {
        let (sliced, shift) = (colouring.sliced(colour), self.board.shift(colouring.length));
        self.strips.get((sliced, shift), self.strip_budget, || {
            let attack = |row, column| self.board.attack(shift, row, column);
            let strips = into_strips(&sliced.list(&attack, &self.columns[colour]), GROUPS);
            let bytes = size_of_val(&strips[..]) as u64;
            (strips, bytes)
        })
    }

    /// The quarter on a colour's odd rows.
    pub(super) fn list(&self, colouring: Colouring, colour: u32) -> Arc<List> {
        let (rows, shift) = (colouring.rows(colour).odd, self.board.shift(colouring.length));
        self.lists.get((rows, colour, shift), LIST_BYTES, || {
            let attack = |row, column| self.board.attack(shift, row, column);
            let columns = self.listed_sets(rows, colour);
            let list = List::new(Quarter::list_by(self.board.n, &attack, rows, columns));
            let bytes = list.bytes() as u64;
            (list, bytes)
        })
    }

    /// The sets of columns in that list.
    pub(super) fn listed_sets(&self, rows: Lines, colour: u32) -> &[Lines] {
        self.columns[1 - colour].listed(rows.len())
    }
}
