//! Puts the cells of a shape, and the blocked cells that came with it, on a board counted from 1.

use std::mem::take;

use super::Boards;
use crate::Result;
use crate::board::{Cell, Position};
use crate::io::block::{Shape, largest, refuse};
use crate::io::choose::survey::{Known, Survey};
use crate::io::remarks::{Name, Said};

/// The most cells that excluded diagonals may block: 256 MB of them.
const MOST_BLOCKED: usize = 1 << 25;

impl Boards {
    pub(super) fn position(
        &mut self,
        shape: Shape,
        name: Name,
        mut known: Known,
    ) -> Result<Position> {
        let mut blocked = self.blocked.take().unwrap_or_default();
        let Said { is_essence, is_swapped, .. } = self.standing;
        // CSPLib counts given queens from 0, and blocked cells from 1.
        let first_blocked = is_essence.then_some(known.first.unwrap_or(1));
        known.first =
            known.first.or((has_zero(&blocked) || (is_essence && name == Name::Init)).then_some(0));
        let (count, reach) = shape.extent();
        let (position, first) = match shape {
            Shape::List { columns, has_minus_one } => {
                Survey::of_list(&columns, has_minus_one, known, &mut self.notes)?
            }
            Shape::Pairs(mut queens) => {
                for cell in queens.iter_mut().chain(&mut blocked).filter(|_| is_swapped) {
                    (cell.row, cell.column) = (cell.column, cell.row);
                }
                let reach = reach.max(largest(&blocked));
                let first = match known.first.or(first_blocked.filter(|_| count == 0)) {
                    Some(first) => first,
                    None if counts_unalike(&queens) => {
                        return refuse(
                            0,
                            "one side counts from 0, the other from 1; count both alike",
                        );
                    }
                    None if has_zero(&queens) => 0,
                    None => known.first_without_zero(reach, count, &mut self.notes),
                };
                let n = known.size(reach.saturating_add(1 - first), count, &mut self.notes);
                count_from_one(&mut queens, first);
                (Position::new(n, queens, Vec::new()), first)
            }
            Shape::Squares(cells) => {
                let n = known.size(reach, count, &mut self.notes);
                if let Some(cell) = cells.iter().find(|cell| cell.row > n) {
                    return refuse(0, format!("rank {} is off a board with n = {n}", cell.row));
                }
                let queens = cells.iter().map(|cell| Cell { row: n - cell.row + 1, ..*cell });
                (Position::new(n, queens.collect(), Vec::new()), known.first.unwrap_or(1))
            }
            Shape::Drawn(position) | Shape::Starred(position) => {
                (position, known.first.unwrap_or(1))
            }
            Shape::Lone(_) | Shape::NoSolution | Shape::Nothing => {
                unreachable!("these are no boards")
            }
        };
        count_from_one(&mut blocked, first_blocked.unwrap_or(first));
        for diagonal in take(&mut self.diagonals) {
            block_diagonal(diagonal, position.n(), &mut blocked)?;
        }
        if blocked.is_empty() {
            return Ok(position);
        }
        blocked.extend(position.blocked());
        Ok(Position::new(position.n(), position.queens().into(), blocked))
    }
}

fn has_zero(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.row == 0 || cell.column == 0)
}

fn count_from_one(cells: &mut [Cell], first: u32) {
    for Cell { row, column } in cells {
        (*row, *column) = (row.saturating_add(1 - first), column.saturating_add(1 - first));
    }
}

/// Whether the rows of a whole board run from 0 and its columns from 1, or the other way round.
fn counts_unalike(queens: &[Cell]) -> bool {
    let count = queens.len() as u32;
    let runs_from = |side: fn(&Cell) -> u32, first: u32| {
        let values = || queens.iter().map(side);
        count > 3 && (values().min(), values().max()) == (Some(first), Some(first + count - 1))
    };
    (0..2)
        .any(|first| runs_from(|cell| cell.row, first) && runs_from(|cell| cell.column, 1 - first))
}

/// Blocks a diagonal of CSPLib's problem 79. From 0, `[d,1]` is row + column = d, and `[d,0]` is
/// row - column = d - (n - 1).
fn block_diagonal(
    Cell { row: d, column: kind }: Cell,
    n: u32,
    blocked: &mut Vec<Cell>,
) -> Result<()> {
    let (d, n) = (i64::from(d), i64::from(n));
    if kind > 1 || d > 2 * n - 2 || blocked.len() + n as usize > MOST_BLOCKED {
        return refuse(
            0,
            format!("[{d},{kind}] is no diagonal for n = {n}, or blocks too many cells"),
        );
    }
    let column = |row| if kind == 1 { d - row } else { row - d + n - 1 };
    let rows = (d + 1 - n).max(0)..=d.min(n - 1);
    blocked.extend(rows.map(|row| Cell { row: row as u32 + 1, column: column(row) as u32 + 1 }));
    Ok(())
}
