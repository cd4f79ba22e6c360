//! A sign for each cell: `.Q..`, `| |Q| | |`, a numbered diagram, or the cells of a spreadsheet.

use std::collections::BTreeMap;

use crate::Result;
use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Found, Row, Shape, Taken, counts, refuse, refuse_cell};
use crate::io::hints::Note;
use crate::io::tokens::Token::{self, *};

const QUEENS: &str = "Qq1♛♕👑";
const BLOCKED: &str = "*#";
/// These are empty cells, unless one stands in each row, among one other sign.
const EMPTY: &str = " .0-_·";
/// These are empty cells beside a known queen. Otherwise they may be the queens.
const SHADES: &str = "xXoO+•□■⬜⬛░▒▓█";
const NO_CELL: &str =
    "is no cell; write Q for a queen, . for an empty cell and * for a blocked one";

pub(in crate::io) fn read(block: Block) -> Taken {
    // Rules are rows of the grid if it is square only with them.
    let with_rules = with_rules(block);
    if with_rules.len() > block.rows.len() {
        match grids(&with_rules, block) {
            Ok(found) if !found.is_empty() => return Ok(found),
            _ => {}
        }
    }
    grids(block.rows, block)
}

/// The rows, with those rules among them that look like rows.
fn with_rules(block: Block) -> Vec<Row> {
    let is_like_rows = |rule: &Row| {
        let Some(top) = block.rows.first() else {
            return block.rules.len() > 1 || block.n == Some(1);
        };
        let sign = rule.cells[0].to_string().chars().next().unwrap_or(' ');
        top.width() == rule.width()
            && (BLOCKED.contains(sign)
                || block.cells().any(|(_, it)| it.to_string().contains(sign)))
    };
    let mut rules = block.rules.iter().filter(|(_, rule)| is_like_rows(rule)).rev().peekable();
    let mut all = rules.peek().map_or(Vec::new(), |_| block.rows.to_vec());
    rules.for_each(|(above, rule)| all.insert(*above, rule.clone()));
    all
}

fn grids(rows: &[Row], block: Block) -> Taken {
    // Two rows of numbers may be the labels above and below a grid, but no more.
    if rows.is_empty()
        || (!block.is_given && rows.iter().filter(|row| is_list(row)).nth(2).is_some())
    {
        return DECLINED;
    }
    let is_bits = |row: &Row| row.cells.iter().all(|cell| matches!(cell, Number(0 | 1)));
    if rows.iter().all(|row| row.cells.len() == rows.len() && is_bits(row)) {
        // A bare square of 0 and 1 is a matrix, which has a reader of its own.
        return DECLINED;
    }
    let rows = without_labels(rows);
    match spelled(&rows) {
        Some(grids) => grids.into_iter().map(|rows| board(rows, block.is_given)).collect(),
        None if block.is_given || is_drawn(&rows, block) => Ok(vec![board(rows, block.is_given)?]),
        None => DECLINED,
    }
}

fn is_list(row: &Row) -> bool {
    row.has_columns() && row.cells.iter().filter(|cell| cell.number() > Some(1)).count() > 1
}

/// Whether these rows of a block, which have lost their labels, have a token for each cell.
fn is_drawn(rows: &[Row], block: Block) -> bool {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let side = rows.len().min(rows.iter().map(|row| row.cells.len()).max().unwrap_or(0));
    let has_rules = !block.rules.is_empty();
    if rows.iter().any(Row::has_signs) {
        return !rows.iter().any(is_list) && (side > 1 || cells().all(|it| it.number() <= Some(1)));
    } else if !cells().all(|cell| matches!(cell, Number(..=1) | Blank | Null | Sign(_))) {
        // Any digit may be the queen, if it is alone in its row.
        let queens = |row: &Row| row.cells.iter().filter(|it| it.number() > Some(0)).count();
        return side > 3
            && rows.iter().all(|row| row.cells.len() == rows.len() && queens(row) <= 1);
    }
    match (rows.len(), side) {
        (1, _) => rows[0].cells == [Blank] && has_rules,
        // Two rows of two numbers may as well be pairs, and spreadsheets have many blank rows.
        (2, 2) => {
            cells().any(|cell| cell.is_gap() && (*cell != Blank || has_rules))
                || (block.cells().count() == 2 && block.largest() == 1)
        }
        _ => side > 2,
    }
}

/// The rows without the numbers or letters that count them, on any of the four sides.
fn without_labels(rows: &[Row]) -> Vec<Row> {
    let mut rows = rows.to_vec();
    let is_bare = |rows: &[Row]| {
        rows.iter().all(|row| row.cells.len() == rows.len() && row.largest() <= 1)
            && !rows.first().is_some_and(|top| top.filled().len() > 2 && top.is_header())
    };
    for _bottom_then_top in 0..2 {
        if rows.len() > 1 && !is_bare(&rows) {
            rows.pop_if(|row| row.is_header());
        }
        rows.reverse();
    }
    for _right_then_left in 0..2 {
        if !is_bare(&rows)
            && rows.iter().all(|row| row.cells.len() > 1)
            && counts(rows.iter().flat_map(|row| row.cells.last()))
        {
            rows.iter_mut().for_each(|row| drop(row.cells.pop()));
        }
        rows.iter_mut().for_each(|row| row.cells.reverse());
    }
    rows
}

/// The grids whose rows are words such as `.Q..` or `0100`, with a cell for each sign.
fn spelled(rows: &[Row]) -> Option<Vec<Vec<Row>>> {
    let words = rows.iter().flat_map(|row| row.filled().iter().map(|word| (row.line, word)));
    let count = words.clone().count();
    let spell = |(line, word): (u32, &Token)| {
        // Digits are a row if they are bits or mostly 0. Otherwise they are a packed board.
        let is_row = |digits: &String| {
            (digits.len() == count || (digits.len() > 3 && count.is_multiple_of(digits.len())))
                && count > 1
                && (digits.bytes().all(|digit| digit <= b'1')
                    || (count > 3 && 2 * digits.matches('0').count() >= digits.len()))
        };
        let text =
            if let Signs(text) = word { text.to_string() } else { word.digits().filter(is_row)? };
        Some(Row { line, cells: text.chars().map(Sign).collect() })
    };
    let words: Vec<_> = words.map(spell).collect::<Option<_>>()?;
    let side = words.first()?.cells.len();
    // Without a leading 0, digits are numbers, as in `(10,11)`.
    if words.iter().all(|word| {
        matches!(word.cells[0], Sign('1'..='9'))
            && word.cells.iter().all(|it| matches!(it, Sign('0'..='9')))
    }) {
        return None;
    }
    let across = count / rows.len();
    if rows.len() > 1
        && rows.iter().all(|row| row.filled().len() == rows.len())
        && side < rows.len()
    {
        // Each word is one wide cell, such as `__` or `QQ`.
        None
    } else if !count.is_multiple_of(side) {
        Some(vec![words])
    } else if rows.len() == side && rows.iter().all(|row| row.filled().len() == across) {
        let beside = |at| words.iter().skip(at).step_by(across).cloned().collect();
        Some((0..across).map(beside).collect())
    } else {
        Some(words.chunks(side).map(<[_]>::to_vec).collect())
    }
}

/// Makes a square of a spreadsheet's cells, if it can; `true` if that cut off a margin.
fn fit_blanks(rows: &mut Vec<Row>) -> bool {
    /// A larger square would be more cells than a block may have.
    const LARGEST_SIDE: usize = 2000;
    let places =
        || rows.iter().flat_map(|row| (0..).zip(&row.cells).filter(|&(_, cell)| *cell != Blank));
    let (left, right) =
        places().fold((usize::MAX, 0), |(l, r), (at, _)| (l.min(at), r.max(at + 1)));
    let is_filled = |row: &Row| !row.filled().is_empty();
    let (width, height) = (rows.iter().map(|row| row.cells.len()).max().unwrap_or(0), rows.len());
    // Spreadsheets drop the empty cells that end a row, or add one, or add empty rows.
    let is_square = width == height
        || (width == height + 1 && right < width)
        || (height > width && is_filled(&rows[0]) && !rows[width..].iter().any(is_filled));
    let has_margin = !is_square
        && right.saturating_sub(left) > 2
        && right.checked_sub(left) == Some(rows.iter().filter(|row| is_filled(row)).count());
    let (left, side) = if has_margin { (left, right - left) } else { (0, width.min(height)) };
    if side <= LARGEST_SIDE && (is_square || has_margin) {
        rows.retain(|row| !has_margin || is_filled(row));
        rows.truncate(side);
        for row in rows {
            row.cells.drain(..left);
            row.cells.resize(side, Blank);
        }
    }
    has_margin
}

/// The cells that have each sign. The rows have to make a square.
fn places(rows: &[Row]) -> Result<BTreeMap<char, Vec<Cell>>> {
    let (side, mut places) = (rows.len(), BTreeMap::<char, Vec<Cell>>::new());
    for (Row { line, cells }, row) in rows.iter().zip(1..) {
        if cells.len() != side {
            let found = format!("a row of {} cells, in a grid of {side} rows", cells.len());
            let mend = match side > 3 && cells.len() >= 2 * side {
                true => "if grids stand side by side, put each below the other",
                false => "give a square board",
            };
            return refuse(*line, format!("{found}; {mend}"));
        }
        for (cell, column) in cells.iter().zip(1..) {
            let sign = match cell {
                Blank | Null => ' ',
                Sign(sign) => *sign,
                Number(number) => char::from_digit(*number.min(&9), 10).unwrap_or('9'),
                // A wide cell, such as `__`, `_Q_` or `Q1`.
                Signs(wide) | Square(wide) if wide.chars().count() <= 3 => {
                    let queen = wide.chars().find(|&sign| QUEENS.contains(sign));
                    queen.or(wide.trim_matches('_').chars().next()).unwrap_or('_')
                }
                _ => return refuse_cell(*line, cell, NO_CELL),
            };
            places.entry(sign).or_default().push(Cell { row, column });
        }
    }
    Ok(places)
}

/// Tells the queens from the other signs. With `is_given`, a `*` is surely a blocked cell.
fn board(mut rows: Vec<Row>, is_given: bool) -> Result<Found> {
    let has_margin = rows.iter().any(|row| row.cells.contains(&Blank)) && fit_blanks(&mut rows);
    let mut note: Option<String> =
        has_margin.then(|| "took the blank cells around the grid for a margin".into());
    let (n, line, mut places) = (rows.len() as u32, rows[0].line, places(&rows)?);
    let is_in_each_row = |cells: &[Cell]| cells.iter().map(|cell| cell.row).eq(1..=n);
    // The queens may be numbered, from the top or in the order in which they were placed.
    let mut digits = Vec::from_iter(places.range('1'..='9').flat_map(|(_, cells)| cells).copied());
    digits.sort_unstable();
    let are_numbered = is_in_each_row(&digits) && !places.contains_key(&'Q');
    // If `*` and `#` are all there is, one of them is the queen.
    let is_two_signs =
        places.keys().eq(&['#', '*']) && places.values().any(|cells| is_in_each_row(cells));
    let mut take = |signs: &str| {
        Vec::from_iter(signs.chars().filter_map(|sign| places.remove(&sign)).flatten())
    };
    let (mut blocked, mut queens) = (take(if is_two_signs { "" } else { BLOCKED }), take(QUEENS));
    if are_numbered {
        queens.extend(take("23456789"));
    }
    let is_cross = |sign: &char| sign.eq_ignore_ascii_case(&'x');
    // With no known queen, the one rare sign is the queen. A digit is more likely an obstacle.
    let mut rare = places.iter().filter(|&(&sign, cells)| match EMPTY.contains(sign) {
        true => places.len() == 2 && n > 2 && is_in_each_row(cells),
        false if places.len() == 1 && blocked.len() > n as usize => is_in_each_row(cells),
        false => {
            cells.len() <= n as usize
                && !sign.is_ascii_digit()
                && (places.len() > 1 || is_cross(&sign))
        }
    });
    if let (true, Some((&sign, cells)), None) = (queens.is_empty(), rare.next(), rare.next()) {
        if !is_in_each_row(cells) {
            note = Some(format!("took {sign} for a queen; write * or # for a blocked cell"));
        }
        queens = places.remove(&sign).unwrap_or_default();
    } else if places.keys().any(is_cross) && queens.is_empty() {
        return refuse(line, "the grid has no Q, and too many X for queens; write them as Q");
    } else if places.keys().any(is_cross) && places.len() > 1 {
        note = Some("took X for an empty cell; write * or # for a blocked cell".into());
    }
    blocked.sort_unstable();
    let is_starred = queens.is_empty() && n > 3 && is_in_each_row(&blocked) && !is_given;
    // Any other sign is the empty cell only if there is no other.
    let odd = places.iter().find(|&(&sign, _)| !EMPTY.contains(sign) && !SHADES.contains(sign));
    if let Some((sign, cells)) =
        odd.filter(|_| places.len() > 1 || (queens.is_empty() && !is_starred))
    {
        return refuse_cell(rows[cells[0].row as usize - 1].line, sign, NO_CELL);
    }
    let position = Position::new(n, queens, blocked);
    let shape = if is_starred { Shape::Starred(position) } else { Shape::Drawn(position) };
    Ok(Found { line, shape, note: note.map(Note::new) })
}

/// The rows of a board, with these signs for a queen, a blocked cell and an empty one.
pub(super) fn drawn(
    position: &Position,
    [queen, blocked, empty]: [&'static str; 3],
) -> impl Iterator<Item = Vec<&'static str>> {
    let sign = move |cell| match cell {
        _ if position.queens().binary_search(&cell).is_ok() => queen,
        _ if position.blocked().binary_search(&cell).is_ok() => blocked,
        _ => empty,
    };
    let n = position.n();
    (1..=n).map(move |row| (1..=n).map(|column| sign(Cell { row, column })).collect())
}

pub(super) fn write(position: &Position) -> String {
    drawn(position, ["Q", "*", "."]).map(|row| row.concat() + "\n").collect()
}

pub(super) fn write_bars(position: &Position) -> String {
    let rule = "-".repeat(2 * position.n() as usize + 1);
    drawn(position, ["Q", "*", " "]).map(|row| format!("|{}|\n{rule}\n", row.join("|"))).collect()
}

pub(super) fn write_unicode(position: &Position) -> String {
    let numbers = Vec::from_iter((1..=position.n()).map(|number| number.to_string()));
    let width = position.n().to_string().len();
    let line = |label: &str, cells: Vec<&str>| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
        format!("{label:>width$}{cells}\n")
    };
    let rows = drawn(position, ["♛", "*", "·"]).zip(&numbers).map(|(row, label)| line(label, row));
    line("", numbers.iter().map(String::as_str).collect()) + &rows.collect::<String>()
}
