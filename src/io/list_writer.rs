//! Writes boards one after another, so that they read back as the same boards.

use std::io::Write;

use super::Board;
use super::notation::{self, Notation, has_queen_for_each_line};
use crate::board::Position;
use crate::{Context, Result};

/// Writes several boards to one text.
///
/// A board gets a title with its size, such as `# n = 4`, where it could be taken for a part of
/// another: two lines `1 2` and `2 1` are also a board of two pairs.
#[derive(Debug, Default)]
pub struct ListWriter {
    /// The size of the last board, and whether it needed a title.
    last: Option<(u32, bool)>,
}

impl ListWriter {
    /// Writes the next board.
    pub fn write(
        &mut self,
        board: Board,
        mut out: impl Write + Send,
        notation: Notation,
        cx: &Context,
    ) -> Result<()> {
        use Notation::*;
        let Some(position) = board.held() else { return board.write(out, notation, cx) };
        let needs_title = needs_title(position, notation);
        let last = self.last.replace((position.n(), needs_title));
        if last.is_some() && matches!(notation, Csv | Grid | Bars | Unicode | Matrix) {
            writeln!(out)?;
        }
        // A title also ends the board above it.
        let is_stated = needs_title || last.is_some_and(|(n, needed)| needed || n != position.n());
        Ok(out.write_all(notation::write_stating(position, notation, is_stated)?.as_bytes())?)
    }
}

fn needs_title(position: &Position, notation: Notation) -> bool {
    use Notation::*;
    let (n, queens) = (position.n(), position.queens());
    let largest = queens.iter().map(|queen| queen.column).max().unwrap_or(0);
    match notation {
        _ if n <= 3 => true,
        Pairs | Squares | Csv => !has_queen_for_each_line(position),
        // Such lists look like the rows of a grid, like numbered boards, or like a header.
        Columns | FromZero | Packed | Json => {
            queens.len() <= 1
                || largest <= 2
                || (queens.len() == n as usize && largest < n)
                || queens.iter().all(|queen| queen.column == queen.row)
        }
        // A row with every cell blocked looks like a rule.
        _ => position.blocked().len() >= n as usize,
    }
}
