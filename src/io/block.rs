//! What a notation is given, a [`Block`] of rows, and what it finds there, a [`Shape`].

use std::fmt::Display;

use super::hints::Note;
use super::remarks::Name;
use super::tokens::Token::{self, *};
use crate::board::{Cell, Position};
use crate::text::{number::whole, quote};
use crate::{Error, Result};

/// The cells of one line, or of one pair of brackets.
#[derive(Clone)]
pub(super) struct Row {
    /// 0 in an array or a page.
    pub(super) line: u32,
    pub(super) cells: Vec<Token>,
}

/// Rows that stand together, with no remark between them. There is at least one row or rule.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row],
    /// Lines such as `-----`, each with the number of rows above it. They may be rows of a grid.
    pub(super) rules: &'a [(usize, Row)],
    /// Whether a row has brackets of its own.
    pub(super) is_bracketed: bool,
    /// Whether brackets, names or a count have shown that two cells are a pair.
    pub(super) is_paired: bool,
    /// The size, if the user or a remark has stated it.
    pub(super) n: Option<u32>,
    /// Whether a remark has said from which number the columns count.
    pub(super) has_first: bool,
    /// Whether the user has named the notation, which then takes all that it can.
    pub(super) is_given: bool,
    /// The lines just above, if each of them was a board.
    pub(super) run: Option<Run>,
}

/// A run of lines that are each a board. It is too long to hold, so it is read block by block.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The cells in a line.
    pub(super) width: usize,
    /// Whether the first of them is the number of the board.
    pub(super) is_numbered: bool,
}

/// What a notation makes of a block: all that is in it; nothing, if the block is of another
/// notation; or an error, if it is of this notation but has a flaw.
pub(super) type Taken = Result<Vec<Found>>;

pub(super) const DECLINED: Taken = Ok(Vec::new());

/// A board as it was written. Its size, and the number of its first column, are still open.
pub(super) enum Shape {
    /// A column or a gap for each row. `has_minus_one` tells that a gap was written as -1.
    List {
        columns: Vec<Option<u32>>,
        has_minus_one: bool,
    },
    Pairs(Vec<Cell>),
    /// Their rows are ranks, which count from the bottom.
    Squares(Vec<Cell>),
    Drawn(Position),
    /// A grid whose only sign is a `*` or `#` in each row. Here those are its blocked cells.
    Starred(Position),
    /// A number on its own. What stands around it tells whether it is a size, a count or a board.
    Lone(Token),
    NoSolution,
    /// `[]` or `0`: a board without queens, or no board at all.
    Nothing,
}

pub(super) struct Found {
    pub(super) line: u32,
    pub(super) shape: Shape,
    pub(super) note: Option<Note>,
}

/// What a JSON object, a row of a table, a page or an array consists of.
pub(super) enum Part {
    /// Words and numbers that are no cells, such as `seed = 7`.
    Remark(String),
    /// Text in any notation, under a name.
    Value(Name, String),
    /// A row of a block.
    Row(Vec<Token>),
    Pair([Token; 2]),
    /// A board as a list of columns. If it `is_short`, it is a leaf that ends above the last row.
    List {
        columns: Vec<Option<u32>>,
        n: Option<u32>,
        is_short: bool,
    },
    /// The start of a board. Nothing that follows is about an earlier one.
    Start,
    /// The end of one board, and of all that is said about it.
    End,
}

impl Shape {
    pub(super) fn list(columns: Vec<Option<u32>>) -> Self {
        Self::List { columns, has_minus_one: false }
    }

    pub(super) fn at(self, line: u32) -> Found {
        Found { line, shape: self, note: None }
    }

    /// The number of its rows or queens, and the largest number in it.
    pub(super) fn extent(&self) -> (u32, u32) {
        match self {
            Self::List { columns, .. } => {
                (columns.len() as u32, columns.iter().fold(0, |most, c| most.max(c.unwrap_or(0))))
            }
            Self::Pairs(cells) | Self::Squares(cells) => (cells.len() as u32, largest(cells)),
            Self::Drawn(position) | Self::Starred(position) => (position.n(), position.n()),
            Self::Lone(_) | Self::NoSolution | Self::Nothing => (0, 0),
        }
    }

    /// Its n, if it has all the rows or queens that its numbers call for.
    pub(super) fn whole_size(&self) -> Option<u32> {
        let (count, largest) = self.extent();
        (count > 0 && largest <= count).then_some(count)
    }
}

pub(super) fn largest(cells: &[Cell]) -> u32 {
    cells.iter().fold(0, |most, cell| cell.row.max(cell.column).max(most))
}

impl<'a> Block<'a> {
    pub(super) fn line(self) -> u32 {
        self.rows.first().or(self.rules.first().map(|(_, rule)| rule)).map_or(0, |row| row.line)
    }

    /// The rows that are not all blank.
    pub(super) fn filled_rows(self) -> impl Iterator<Item = &'a Row> + Clone {
        self.rows.iter().filter(|row| !row.filled().is_empty())
    }

    /// Each cell with its line, but for the blanks at the ends of the rows.
    pub(super) fn cells(self) -> impl Iterator<Item = (u32, &'a Token)> + Clone {
        self.rows.iter().flat_map(|row| row.filled().iter().map(|cell| (row.line, cell)))
    }

    pub(super) fn largest(self) -> u32 {
        self.rows.iter().map(Row::largest).max().unwrap_or(0)
    }

    /// Whether most rows have two cells.
    pub(super) fn is_in_twos(self) -> bool {
        let twos = self.filled_rows().filter(|row| row.filled().len() == 2).count();
        2 * twos > self.filled_rows().count()
    }
}

impl Row {
    /// Without the blanks at its ends.
    pub(super) fn filled(&self) -> &[Token] {
        let cells = &self.cells[self.cells.iter().take_while(|&cell| *cell == Blank).count()..];
        &cells[..cells.len() - cells.iter().rev().take_while(|&cell| *cell == Blank).count()]
    }

    pub(super) fn largest(&self) -> u32 {
        self.cells.iter().filter_map(Token::number).max().unwrap_or(0)
    }

    /// Whether it has numbers that no row of a grid has, not even as labels at its ends.
    pub(super) fn has_columns(&self) -> bool {
        let is_column = |cell: &Token| cell.number() > Some(1);
        let [first, inner @ .., last] = self.filled() else { return false };
        inner.iter().any(is_column) || (first != last && is_column(first) && is_column(last))
    }

    /// Whether it has signs that no list has.
    pub(super) fn has_signs(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Sign(_) | Signs(_)) && !cell.is_gap())
    }

    /// Whether it could number the columns of a grid or a table.
    pub(super) fn is_header(&self) -> bool {
        self.filled().len() > 1 && counts(self.filled())
    }

    /// The number of cells that it would have in a grid.
    pub(super) fn width(&self) -> usize {
        let width = |cell: &Token| if let Signs(signs) = cell { signs.chars().count() } else { 1 };
        self.cells.iter().map(width).sum()
    }
}

/// Whether the cells count up from 0, 1 or `a`, or down to it.
pub(super) fn counts<'a>(cells: impl IntoIterator<Item = &'a Token>) -> bool {
    let value = |cell: &Token| match *cell {
        Sign(letter) if letter.is_ascii_alphabetic() => Some(letter as i64 & 31),
        _ => cell.number().map(i64::from),
    };
    let values: Vec<_> = cells.into_iter().map(value).collect::<Option<_>>().unwrap_or_default();
    let steps_by = |step| values.windows(2).all(|pair| pair[1] - pair[0] == step);
    values.iter().any(|&value| value <= 1) && (steps_by(1) || steps_by(-1))
}

/// An error that has yet to be told the name of its input. Line 0 is no line.
pub(super) fn refuse<T>(line: u32, cause: impl Display) -> Result<T> {
    Err(Error::unreadable(if line == 0 { String::new() } else { format!(", line {line}") }, cause))
}

pub(super) fn refuse_cell<T>(line: u32, cell: &impl Display, cause: &str) -> Result<T> {
    refuse(line, format_args!("{} {cause}", quote(&cell.to_string())))
}

/// The cell as a whole number, or the reason why it is none.
#[inline]
pub(super) fn number(line: u32, cell: &Token) -> Result<u32> {
    cell.number().map_or_else(|| whole(&cell.to_string()).or_else(|cause| refuse(line, cause)), Ok)
}
