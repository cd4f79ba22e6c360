//! Plain backtracking on a board of any size that has few free cells.
//!
//! ```text
//! search(cells, open rows):
//!     no row is open: a completion
//!     take the open row or column that has the fewest of `cells`
//!     for each of them: search(the cells that a queen there spares, open rows - 1)
//! ```
//!
//! Once every row has few cells, [`lanes`](super::lanes) takes over. Until then the search filters
//! the list of cells.

use std::ops::ControlFlow::{self, Break, Continue};

use super::effort::Effort;
use super::lanes::{CELLS_IN_LANE, LANES_IN_BLOCK, LaneSearch, Lanes, MOST_LANES};
use super::partial::Partial;
use super::path::{Goal, Limits, NODES_BETWEEN_CHECKS, Outcome, Search, Square, Step, UNLIMITED};
use crate::{Arrangement, Context, Result};

/// The most open rows on which plain search finds a first completion sooner than the bound does.
pub(super) const MOST_ROWS: usize = 16;

/// More would reach roomier boards, which plain search does not finish, with larger masks.
const MOST_CELLS: usize = 4096;

/// The free cells of a position, row by row.
pub(super) struct Endgame {
    cells: Vec<Square>,
    open_rows: usize,
}

/// The work of one node, which grows with the lanes.
pub(super) fn node_work(open_rows: usize) -> u64 {
    8 + open_rows as u64 / 4
}

/// The first completion of a position with at most [`MOST_ROWS`] open rows.
pub(super) fn first(
    position: &Partial,
    effort: &mut Effort,
    cx: &Context,
) -> Result<Option<Arrangement>> {
    let endgame = Endgame::new(position).expect("so few rows have few cells");
    let Outcome { completions, columns, nodes, .. } = endgame.search(Goal::First, UNLIMITED, cx)?;
    effort.add(nodes, nodes * node_work(endgame.open_rows));
    let added = position.open_rows().into_iter().zip(columns.into_iter().map(usize::from));
    (completions > 0).then(|| position.completed_by(added)).transpose()
}

/// Whether the rows and columns with few free cells cannot all be filled, as far as a moment's
/// search shows. A line with none is the simplest case.
pub(super) fn is_plainly_impossible(position: &Partial, cx: &Context) -> Result<bool> {
    /// More proves more, and delays every board that has narrow lines.
    const LIMITS: Limits = Limits { patience: NODES_BETWEEN_CHECKS, ..UNLIMITED };
    /// More would see more, with masks that grow as the square.
    const NARROWEST: usize = 128;

    let (rows, columns) = (position.open_rows(), position.open_columns());
    if rows.len() <= MOST_ROWS {
        return Ok(false);
    }
    let free = |(row, column)| position.is_free(row, column).then(|| Square::new(row, column));
    let mut lines: Vec<Vec<Square>> = Vec::new();
    for (&row, &column) in rows.iter().zip(&columns) {
        let along = columns.iter().filter_map(|&column| free((row, column)));
        let down = rows.iter().filter_map(|&row| free((row, column)));
        lines.push(along.take(CELLS_IN_LANE + 1).collect());
        lines.push(down.take(CELLS_IN_LANE + 1).collect());
    }
    lines.retain(|line| line.len() <= CELLS_IN_LANE);
    lines.sort_by_key(Vec::len);
    lines.truncate(NARROWEST);
    let mut search = Search::new(Goal::Any, LIMITS, cx);
    let lines: Vec<_> = lines.iter().map(Vec::as_slice).collect();
    let ended = cx.kernel().run(LaneSearch { lanes: &Lanes::new(&lines), search: &mut search })?;
    Ok(ended.is_continue())
}

impl Endgame {
    /// `None` if there are too many free cells or open rows.
    pub(super) fn new(position: &Partial) -> Option<Self> {
        let (rows, columns) = (position.open_rows(), position.open_columns());
        if 2 * rows.len() > MOST_LANES {
            return None;
        }
        let mut cells = Vec::new();
        for &row in &rows {
            let free = columns.iter().filter(|&&column| position.is_free(row, column));
            cells.extend(free.map(|&column| Square::new(row, column)));
            if cells.len() > MOST_CELLS {
                return None;
            }
        }
        Some(Self { cells, open_rows: rows.len() })
    }

    /// The cells of each row that has any.
    fn rows(&self) -> impl Iterator<Item = &[Square]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    /// The row with the fewest cells, of those that have any.
    pub(super) fn narrowest_row(&self) -> Option<usize> {
        self.rows().min_by_key(|row| row.len()).map(|row| row[0].row.into())
    }

    fn with_queen(&self, queen: Square) -> Self {
        let cells = self.cells.iter().copied().filter(|&cell| queen.spares(cell)).collect();
        Self { cells, open_rows: self.open_rows - 1 }
    }

    pub(super) fn search(&self, goal: Goal, limits: Limits, cx: &Context) -> Result<Outcome> {
        let mut search = Search::new(goal, limits, cx);
        for (above, row) in self.rows().enumerate() {
            search.open_above.resize(usize::from(row[0].row) + 1, above);
        }
        self.extend(&mut search, cx).map(|_| search.outcome)
    }

    /// Searches on lists of cells, until every row fits a lane.
    fn extend(&self, search: &mut Search, cx: &Context) -> Result<ControlFlow<()>> {
        let mut lines: Vec<_> = self.rows().collect();
        if lines.len() < self.open_rows {
            return Ok(Continue(()));
        }
        let cells = self.cells.len();
        if lines.iter().all(|row| row.len() <= CELLS_IN_LANE) {
            let mut by_column = self.cells.clone();
            by_column.sort_unstable_by_key(|cell| cell.column);
            lines.extend(by_column.chunk_by(|a, b| a.column == b.column));
            if lines.len() < 2 * self.open_rows {
                return Ok(Continue(()));
            }
            lines.retain(|line| line.len() <= CELLS_IN_LANE);
            // A cell's mask takes about as long as a node.
            search.outcome.nodes += cells as u64;
            return cx.kernel().run(LaneSearch { lanes: &Lanes::new(&lines), search });
        }
        let narrowest =
            lines.iter().min_by_key(|row| row.len()).filter(|_| search.goal != Goal::First);
        let row = *narrowest.unwrap_or(&lines[0]);
        for (tried, &queen) in (0..).zip(row) {
            search.outcome.nodes += (cells / LANES_IN_BLOCK) as u64;
            search.path.push(Step { queen, choices: row.len() as u16, tried });
            if search.check()?.is_break() || self.with_queen(queen).extend(search, cx)?.is_break() {
                return Ok(Break(()));
            }
            search.path.pop();
        }
        Ok(Continue(()))
    }
}
