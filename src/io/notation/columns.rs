//! A list with the column of each row: `2 4 1 3`, `[1, 3, 0, 2]` or `[2,4,1,3]`.
//!
//! A list runs across a line, down many, or is wrapped. Lines that are each a list are several
//! boards, perhaps under a header and after their numbers.

use std::io::Write;

use crate::Result;
use crate::board::columns::{Columns, PIECE};
use crate::io::block::{Block, DECLINED, Found, Row, Run, Shape, Taken, counts, number, refuse};
use crate::io::hints::Note;
use crate::io::tokens::Token::{self, *};

/// Each line is a board.
pub(in crate::io) fn read_lines(block: Block) -> Taken {
    let rows: Vec<_> = block.filled_rows().collect();
    let Some(top) = rows.first() else { return DECLINED };
    let width = block.run.map_or(top.cells.len(), |run| run.width);
    let is_pairs = !block.is_given
        && block.run.is_none()
        && block.is_in_twos()
        && (block.is_paired || rows.len() > 1);
    // Several rows of only 0 and 1 are a matrix, or a part of one.
    let is_bits = !block.is_given && rows.len() > 1 && block.largest() <= 1;
    let are_leaves = are_leaves(block);
    let is_marked_off =
        block.is_bracketed || block.run.is_some() || block.n == Some(width as u32) || are_leaves;
    if is_pairs || is_bits || is_down(block) || !(rows.len() == 1 || is_marked_off || fit(block)) {
        return DECLINED;
    } else if let Some(odd) = rows.iter().find(|row| row.cells.len() != width && !are_leaves) {
        let found = format!("a line of {} numbers, among boards of {width}", odd.cells.len());
        return refuse(odd.line, format!("{found}; give boards of one size"));
    }
    rows.iter().map(|row| unpadded(row.line, &row.cells, row.filled(), block.n)).collect()
}

/// The first cell of each line is the number of its board.
pub(in crate::io) fn read_numbered(block: Block) -> Taken {
    let rows = || block.filled_rows();
    let ids: Vec<_> = rows().map(|row| number(0, &row.cells[0]).map_or(-1, i64::from)).collect();
    let is_counted = match block.run {
        Some(run) => run.is_numbered,
        None => ids.len() > 1 && matches!(ids[0], 0 | 1) && ids.is_sorted_by(|a, b| a + 1 == *b),
    };
    if !is_counted {
        return DECLINED;
    }
    let rest =
        Vec::from_iter(rows().map(|row| Row { line: row.line, cells: row.cells[1..].into() }));
    // The other cells have to fit a board of their own width, from 0 or from 1.
    let (boards, width) = (Block { rows: &rest, ..block }, rest[0].cells.len() as u32);
    let has_zero = boards.cells().any(|(_, cell)| *cell == Number(0));
    let fits = width > 3
        && (2..=width - u32::from(has_zero)).contains(&boards.largest())
        && boards.cells().all(|(_, cell)| cell.number().is_some())
        && block.n.is_none_or(|n| n != width + 1);
    if block.run.is_none() && !fits {
        return DECLINED;
    }
    let run = block.run.map(|run| Run { width: run.width - 1, ..run });
    let ids = rows().map(|row| {
        Shape::Lone(number(0, &row.cells[0]).map_or_else(|_| row.cells[0].clone(), Number))
            .at(row.line)
    });
    Ok(ids.zip(read_lines(Block { run, ..boards })?).flat_map(<[_; 2]>::from).collect())
}

/// The first line counts the rows, as `0,1,2,3` or `a b c d`, and each later one is a board.
pub(in crate::io) fn read_headed(block: Block) -> Taken {
    let [header, rows @ ..] = block.rows else { return DECLINED };
    let boards = Block { rows, ..block };
    let Some(below) = boards.filled_rows().next() else { return DECLINED };
    let (names, width) = (header.filled(), below.filled().len());
    let is_header = names.len() > 2 && counts(names) && names[0].number() <= Some(1);
    if !is_header || block.is_bracketed || block.run.is_some() || boards.largest() <= 1 {
        return DECLINED;
    } else if width == names.len() + 1 {
        // pandas and R print an index with no name over it.
        let run = Run { width: below.cells.len(), is_numbered: true };
        let is_index = counts(boards.filled_rows().map(|row| &row.cells[0]));
        return if is_index { read_numbered(Block { run: Some(run), ..boards }) } else { DECLINED };
    }
    let is_fit = width == names.len() && (boards.largest() as usize <= width || fit(boards));
    if is_fit { read_lines(boards) } else { DECLINED }
}

/// All lines are one list, with a cell on each or wrapped.
pub(in crate::io) fn read_joined(block: Block) -> Taken {
    let rows: Vec<_> = block.filled_rows().collect();
    if is_down(block) {
        return read_down(block);
    } else if rows.len() < 2 || block.is_bracketed || block.run.is_some() || fit(block) {
        return DECLINED;
    }
    let widest = rows.iter().map(|row| row.filled().len()).max().unwrap_or(0);
    if block.n == Some(widest as u32) || are_leaves(block) {
        return DECLINED;
    }
    let (largest, count) = (block.largest() as usize, block.cells().count());
    let is_each_once = {
        let mut numbers = Vec::from_iter(block.cells().map(|(_, cell)| cell.number()));
        numbers.sort_unstable();
        numbers[0].is_some() && numbers.is_sorted_by(|a, b| a < b) && largest <= count
    };
    let is_list = if block.is_in_twos() {
        !block.is_paired && is_each_once && block.n.is_none_or(|n| n as usize == count)
    } else {
        // Lines of three are more likely a table, and a whole board is more likely one of two.
        let is_whole =
            |row: &&Row| row.cells.len() > 3 && row.largest() as usize <= row.cells.len();
        let is_wrapped = largest > widest
            && !(widest == 3 && largest <= rows.len())
            && rows[..rows.len() - 1].iter().all(|row| 2 * row.cells.len() > widest)
            && (count > 4 * widest || !rows.iter().any(is_whole));
        is_wrapped || (is_each_once && largest + 1 >= count)
    };
    if is_list || block.is_given {
        Ok(vec![list(block.cells())?.at(block.line())])
    } else {
        DECLINED
    }
}

/// A list with a cell on each line. One letter above the cells is their name.
fn read_down(mut block: Block) -> Taken {
    let height = block.rows.len();
    if height > 2 && matches!(block.rows[0].filled(), [Sign(letter)] if letter.is_alphabetic()) {
        block.rows = &block.rows[1..];
    }
    // Words such as `0010` are the rows of a grid, unless the list is long enough to be padded so.
    let is_row = |digits: &str| digits.starts_with("00") && digits.len() > height.to_string().len();
    if block.cells().any(|(_, cell)| matches!(cell, Numeral(digits) if is_row(digits))) {
        return DECLINED;
    }
    // A number that is mistyped is named with its own line.
    list(block.cells())?;
    let cell = |row: &Row| row.filled().first().unwrap_or(&Blank).clone();
    let filled = Vec::from_iter(block.cells().map(|(_, cell)| cell.clone()));
    let all = Vec::from_iter(block.rows.iter().map(cell));
    Ok(vec![unpadded(block.line(), &all, &filled, block.n)?])
}

/// One list whose first number is its size, as in `4 2 4 1 3`.
pub(in crate::io) fn read_sized(block: Block) -> Taken {
    let size = block.cells().next().and_then(|(_, cell)| cell.number());
    let count = block.cells().count() as u32;
    let is_one = block.rows.len() == 1 || is_down(block);
    let is_open = block.n.is_none_or(|n| Some(n) == size) && block.run.is_none();
    if !(is_one && is_open && count > 4 && size == Some(count - 1) && block.largest() < count) {
        return DECLINED;
    }
    Ok(vec![list(block.cells().skip(1))?.at(block.line())])
}

/// Whether there are several lines, with at most one cell on each.
fn is_down(block: Block) -> bool {
    block.rows.len() > 1
        && block.rows.iter().all(|row| row.filled().len() <= 1)
        && block.cells().next().is_some()
        && (block.cells().count() > 1 || block.rows.iter().all(|row| row.cells.len() == 1))
}

/// Whether the size is stated, and the lines are too many for one list but each short enough. Then
/// they may differ in length, as leaves do.
fn are_leaves(block: Block) -> bool {
    block.n.is_some_and(|n| {
        block.rows.iter().all(|row| row.cells.len() <= n as usize && row.largest() <= n)
            && (block.run.is_some() || (block.cells().count() > n as usize && !block.is_in_twos()))
    })
}

/// Whether most lines fit a board of their own length. However one list is wrapped, that cannot be,
/// since it has each column once.
fn fit(block: Block) -> bool {
    let fits = |row: &&Row| (1..=row.cells.len()).contains(&(row.largest() as usize));
    let width = block.filled_rows().next().map_or(0, |row| row.cells.len());
    2 * block.filled_rows().filter(fits).count() > block.filled_rows().count()
        && block.cells().nth(width).is_some()
}

/// The list of these cells, each with its line.
pub(in crate::io) fn list<'a>(cells: impl IntoIterator<Item = (u32, &'a Token)>) -> Result<Shape> {
    let (mut columns, mut has_minus_one) = (Vec::new(), false);
    for (line, cell) in cells {
        has_minus_one |= cell.is_minus_one();
        columns.push(if cell.is_gap() { None } else { Some(number(line, cell)?) });
    }
    Ok(Shape::List { columns, has_minus_one })
}

/// Blank cells are empty rows, unless the `filled` ones are a whole board without them.
fn unpadded(line: u32, all: &[Token], filled: &[Token], n: Option<u32>) -> Result<Found> {
    let read = |cells: &[Token]| Ok(list(cells.iter().map(|cell| (line, cell)))?.at(line));
    let found: Found = read(filled)?;
    if all.len() == filled.len() {
        Ok(found)
    } else if found.shape.whole_size().is_some_and(|size| n.map_or(size > 3, |n| n == size)) {
        let note = "took the empty cells for padding, since the rest is a whole board";
        Ok(Found { note: Some(Note::new(note)), ..found })
    } else {
        read(all)
    }
}

/// How a list is written.
#[derive(Clone, Copy)]
pub(in crate::io) struct Style<'a> {
    /// The number of the first column.
    pub(in crate::io) first: u32,
    /// What stands before the list, between two rows, for an empty row, and after the list.
    pub(in crate::io) signs: [&'a str; 4],
}

impl Style<'_> {
    pub(super) const COLUMNS: Self = Self { first: 1, signs: ["", " ", ".", "\n"] };
    pub(super) const FROM_ZERO: Self = Self { first: 0, signs: ["[", ", ", "-1", "]\n"] };
    pub(super) const JSON: Self = Self { first: 1, signs: ["[", ",", "null", "]\n"] };

    /// The text of these columns, which count from 1 and have 0 for an empty row.
    pub(super) fn text(self, columns: &[u32]) -> String {
        let mut text = self.signs[0].to_owned();
        self.append(columns, true, &mut text);
        text + self.signs[3]
    }

    /// Writes the same for a stream.
    pub(in crate::io) fn write(
        self,
        out: &mut (dyn Write + Send),
        mut columns: Box<dyn Columns>,
    ) -> Result<()> {
        let (mut text, mut is_top) = (self.signs[0].to_owned(), true);
        columns.for_each(|piece| {
            for part in piece.chunks(PIECE) {
                self.append(part, std::mem::take(&mut is_top), &mut text);
                out.write_all(text.as_bytes())?;
                text.clear();
            }
            Ok(())
        })?;
        Ok(out.write_all(self.signs[3].as_bytes())?)
    }

    fn append(self, columns: &[u32], is_top: bool, text: &mut String) {
        let ([_, separator, gap, _], mut digits) = (self.signs, itoa::Buffer::new());
        let mut before = if is_top { "" } else { separator };
        for &column in columns {
            // A separator has a byte or two, which are pushed faster than a slice is copied.
            std::mem::replace(&mut before, separator).chars().for_each(|c| text.push(c));
            text.push_str(if column == 0 { gap } else { digits.format(column - 1 + self.first) });
        }
    }
}
