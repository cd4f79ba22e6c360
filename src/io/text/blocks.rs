//! Gathers the rows that stand together into a block, and hands on the boards that are in it.
//!
//! A remark or a new label ends a block. A blank line, a rule, a closing bracket or a row of
//! another kind is only a pause: it ends the block if that is whole boards by then, since a board
//! may have blank lines or rules inside it.

use std::mem::take;

use crate::Result;
use crate::io::block::{Block, Found, Row, Run, Shape, refuse};
use crate::io::choose::boards::Boards;
use crate::io::choose::choose;
use crate::io::hints::Note;
use crate::io::notation::{LARGEST_POSITION, Notation, columns, none};
use crate::io::remarks::Name;
use crate::io::tokens::Token::*;
use crate::io::tokens::plain_numbers;

/// A block of this many rows is tried as several boards. Fewer would be less sure.
const SEVERAL: usize = 64;
/// A longer block is tried at only this many pauses, so that a spaced-out board takes linear time.
const MOST_LONG_TRIALS: u32 = 4;
/// Room for a matrix of 2000 rows, or the pairs of the largest position, in about 100 MB.
const MOST_CELLS: usize = 1 << 22;
/// No grid has more rules or blank rows than this.
const MOST_EMPTY_ROWS: usize = 4000;

/// The block that is being gathered. Its fields are those of [`Block`], and counters.
#[derive(Default)]
pub(super) struct Open {
    pub(super) rows: Vec<Row>,
    rules: Vec<(usize, Row)>,
    pub(super) is_bracketed: bool,
    pub(super) is_paired: bool,
    run: Option<Run>,
    pub(super) is_paused: bool,
    /// Whether its outer bracket has closed. It waits only for a remark on the same line.
    pub(super) is_closed: bool,
    cells: usize,
    empty_rows: usize,
    long_trials: u32,
}

#[derive(Default)]
pub(in crate::io) struct Blocks {
    pub(in crate::io) boards: Boards,
    pub(super) open: Open,
    pub(super) name: Name,
    /// The columns of a long list that have not yet been handed on.
    pub(in crate::io) long: Option<Vec<Option<u32>>>,
    pub(in crate::io) has_minus_one: bool,
    /// Whether more of that list may come.
    pub(super) is_in_long: bool,
}

/// What a row looks like. A board has rows of one kind, but for its labels.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Number,
    /// `none`, or an empty row of a list that runs down.
    None,
    Pair,
    Numbers,
    Drawn,
    Chess,
}

impl Kind {
    /// Whether such a row may be a part of a list that runs down.
    fn is_one_cell(self) -> bool {
        matches!(self, Self::Number | Self::None | Self::Blank)
    }
}

fn kind(row: &Row) -> Kind {
    match row.filled() {
        [] => Kind::Blank,
        [cell] if none::is_none(cell) => Kind::None,
        _ if row.has_signs() => Kind::Drawn,
        [Square(_) | Fen(_), ..] => Kind::Chess,
        [_] if row.cells.len() > 2 && row.largest() <= 1 => Kind::Drawn,
        [_] => Kind::Number,
        [_, _] => Kind::Pair,
        _ if row.largest() <= 1 => Kind::Drawn,
        _ => Kind::Numbers,
    }
}

impl Open {
    /// Whether the rows are only sizes and counts, as `8` or `8 8`, above a board that `next` starts.
    fn leads(&self, next: &Row, n: Option<u32>) -> bool {
        // A spreadsheet's row of a matrix may end at its 1, and `1 2` may label a grid's columns.
        let has_blanks = next.cells.contains(&Blank);
        let are_leads = match &self.rows[..] {
            [top] if kind(top) == Kind::Pair => {
                !matches!(kind(next), Kind::Pair | Kind::Blank | Kind::Number)
                    && !top.is_header()
                    && !has_blanks
                    && n.is_none_or(|n| top.largest() == n)
            }
            [.., last] if self.rows.len() <= 3 => {
                self.rows.iter().all(|row| kind(row) == Kind::Number)
                    && !kind(next).is_one_cell()
                    && !(last.largest() == 1 && has_blanks)
            }
            _ => false,
        };
        are_leads
            && !(self.is_bracketed || self.is_paired || self.is_closed)
            && self.rows.iter().flat_map(Row::filled).all(|cell| cell.number().is_some())
    }

    /// Whether the block could be whole, by a quick look.
    fn is_worth_a_trial(&self) -> bool {
        let Some(last) = self.rows.last() else { return true };
        let is_header = self.rows.len() == 1 && last.is_header() && !self.is_bracketed;
        if is_header || (self.rows.len() > SEVERAL && self.long_trials == MOST_LONG_TRIALS) {
            return false;
        }
        // One line may hold a whole grid, as `['.Q..', '...Q', ...]` does.
        let is_one_line = self.rows.len() == 1 && (last.has_signs() || last.largest() > 1);
        if is_one_line || !matches!(kind(last), Kind::Drawn | Kind::Blank) {
            return true;
        }
        // A grid has as many rows as cells in a row, but for a label at each end of that.
        let ends = [&last.cells[0], &last.cells[last.cells.len() - 1]];
        let labels = match last.cells.contains(&Blank) {
            _ if last.cells.iter().all(|cell| matches!(cell, Number(0 | 1))) => 0,
            true => ends.iter().filter(|end| end.number().is_some()).count(),
            false => 2,
        };
        let like_rules = self.rules.iter().filter(|(_, rule)| rule.width() == last.width());
        self.rows.len() + like_rules.count() + labels >= last.width()
    }

    /// Whether a shape that was found in the block cannot be the start of a larger board.
    fn is_surely_whole(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Drawn(position) | Shape::Starred(position) => position.n() > 1,
            Shape::List { .. } => {
                // Rows of only 0 and 1, with their labels, may be the top of a matrix.
                let is_list = |row: &Row| row.has_columns() || row.filled().len() < 3;
                let ends_in_comma =
                    self.rows.last().and_then(|row| row.cells.last()) == Some(&Blank);
                shape.whole_size() > Some(2)
                    && shape.extent().1 > 1
                    && self.rows.iter().any(is_list)
                    && !(ends_in_comma && self.is_paused && !self.is_bracketed)
            }
            Shape::NoSolution => self.rows.len() == SEVERAL,
            _ => shape.whole_size() > Some(2),
        }
    }
}

impl Blocks {
    pub(super) fn push_rule(&mut self, rule: Row) -> Result<()> {
        if self.open.is_closed {
            self.end()?;
        } else if self.open.is_paused {
            self.end_if_whole()?;
        }
        (self.is_in_long, self.open.is_paused) = (false, true);
        if self.open.rules.len() < MOST_EMPTY_ROWS {
            self.open.rules.push((self.open.rows.len(), rule));
        }
        Ok(())
    }

    /// Ends the block if `row` cannot belong to it, or if it is known to hold whole boards.
    pub(super) fn make_way(&mut self, row: &Row) -> Result<()> {
        let is_paused = take(&mut self.open.is_paused);
        let Open { ref rows, ref rules, is_closed, .. } = self.open;
        let Some(last) = rows.last() else {
            return if is_paused && rules.len() > 1 { self.end_if_whole() } else { Ok(()) };
        };
        let (above, below) = (kind(last), kind(row));
        // Labels below a grid belong to it, unless they are the top of the next one.
        let is_labels = row.is_header()
            && above != Kind::Numbers
            && above != Kind::Pair
            && !(is_paused && rules.is_empty() && rows[0].is_header());
        if self.open.leads(row, self.boards.hints.n) {
            let lones = self.block().cells().map(|(line, lone)| Shape::Lone(lone.clone()).at(line));
            self.hand_on((lones.collect(), Vec::new()))
        } else if is_closed
            || ([above, below].contains(&Kind::None)
                && !(above.is_one_cell() && below.is_one_cell()))
        {
            self.end()
        } else if rows.len() == SEVERAL
            || (!is_labels && (is_paused || (above != below && below != Kind::Blank)))
        {
            self.open.is_paused = is_paused || above != below;
            self.end_if_whole().map(|()| self.open.is_paused = false)
        } else {
            Ok(())
        }
    }

    /// Adds a row, for which [`make_way`](Self::make_way) has been called; or, if it `joins`, the
    /// rest of the last one.
    pub(super) fn push(&mut self, row: Row, joins: bool) -> Result<()> {
        let (line, length) = (row.line, row.cells.len());
        if self.is_in_long {
            let cells = row.cells.strip_suffix(&[Blank]).filter(|rest| !rest.is_empty());
            self.push_long(columns::list(cells.unwrap_or(&row.cells).iter().map(|it| (line, it)))?);
            return Ok(());
        }
        let is_empty = length > 1 && row.filled().is_empty();
        self.open.empty_rows += usize::from(is_empty);
        match self.open.rows.last_mut() {
            Some(last) if joins => last.cells.extend(row.cells),
            _ if is_empty && self.open.empty_rows > MOST_EMPTY_ROWS => return Ok(()),
            _ => self.open.rows.push(row),
        }
        let before = self.open.cells;
        self.open.cells += length;
        if (before..self.open.cells).contains(&(LARGEST_POSITION as usize))
            && let Ok([Found { shape: list @ Shape::List { .. }, .. }]) =
                <[_; 1]>::try_from(self.read().unwrap_or_default().0)
            && list.extent().0 > LARGEST_POSITION / 3
        {
            self.boards.check_alone(line, self.long.is_some())?;
            (self.open, self.is_in_long) = (Open::default(), true);
            self.push_long(list);
        } else if self.open.cells > MOST_CELLS {
            let mend = "give a board of this size as a plain list of columns, .npy or .mat";
            return refuse(line, format!("over {MOST_CELLS} cells stand together; {mend}"));
        }
        Ok(())
    }

    /// Takes a line of plain numbers that goes on with a long list, or with a run of boards. This
    /// spares the bulk of a long input the tokens. It gives `false` for any other line.
    pub(super) fn push_plain(&mut self, text: &[u8], line: u32, is_outside: bool) -> Result<bool> {
        if let Some(long) = self.long.as_mut().filter(|_| self.is_in_long) {
            return Ok(plain_numbers(text, long));
        }
        let Some(run) = self.open.run.filter(|run| is_outside && !run.is_numbered) else {
            return Ok(false);
        };
        let mut columns = Vec::with_capacity(run.width);
        let text = if let [b'[', inside @ .., b']'] = text { inside } else { text };
        if !(text.first().is_some_and(u8::is_ascii_digit) && plain_numbers(text, &mut columns))
            || columns.len() != run.width
            || !columns.iter().any(|&column| column > Some(1))
        {
            return Ok(false);
        } else if !self.open.rows.is_empty() {
            self.end()?;
            self.open.run = Some(run);
        }
        self.boards.add_list(columns, line).map(|()| true)
    }

    fn push_long(&mut self, list: Shape) {
        if let Shape::List { columns, has_minus_one } = list {
            self.long.get_or_insert_default().extend(columns);
            self.has_minus_one |= has_minus_one;
        }
    }

    pub(super) fn end(&mut self) -> Result<()> {
        self.is_in_long = false;
        if self.open.rows.is_empty() && self.open.rules.is_empty() {
            self.open = Open::default();
            return Ok(());
        }
        let read = self.read()?;
        self.hand_on(read)?;
        // With no board directly below it, a number such as 2413 is neither a size nor a count.
        self.boards.take_packed_lead(|digits| !digits.contains('0') || self.name == Name::Board)
    }

    /// Ends the block if it is whole boards. Unless it is paused, there have to be several.
    fn end_if_whole(&mut self) -> Result<()> {
        if !self.open.is_worth_a_trial() {
            return Ok(());
        }
        self.open.long_trials += u32::from(self.open.rows.len() > SEVERAL);
        let (found, notes) = self.read().unwrap_or_default();
        let Open { ref rows, is_paused, is_bracketed, run, .. } = self.open;
        let width = rows.last().map_or(0, |last| last.cells.len());
        // With a stated size, lines of any length may be boards, as leaves are.
        let are_leaves =
            rows.len() == SEVERAL && found.len() == SEVERAL && self.boards.known().n.is_some();
        let is_whole = found.iter().any(|found| self.open.is_surely_whole(&found.shape));
        if !(are_leaves || (is_whole && (is_paused || found.len() > 1))) {
            return Ok(());
        }
        let is_numbered = matches!(found[0].shape, Shape::Lone(_));
        let are_lines = found.len() + 1 >= rows.len()
            && matches!(found[found.len() - 1].shape, Shape::List { .. });
        // A few lines before a pause start a run only in brackets, since a list may be wrapped.
        let goes_on = match is_paused {
            _ if are_leaves => width > 1 + usize::from(is_numbered),
            true => width > 3 && (is_bracketed || run.is_some()),
            false => width > 2,
        };
        self.hand_on((found, notes))?;
        self.open.run = (are_lines && goes_on).then_some(Run { width, is_numbered });
        Ok(())
    }

    fn hand_on(&mut self, (found, notes): (Vec<Found>, Vec<Note>)) -> Result<()> {
        self.open = Open::default();
        notes.into_iter().for_each(|note| self.boards.notes.add(note));
        found.into_iter().try_for_each(|found| self.add(found))
    }

    pub(super) fn add(&mut self, found: Found) -> Result<()> {
        if self.long.is_some() && !matches!(found.shape, Shape::Lone(_)) {
            self.boards.check_alone(found.line, true)?;
        }
        self.boards.add(found, self.name)
    }

    fn block(&self) -> Block<'_> {
        let Open { ref rows, ref rules, is_bracketed, is_paired, run, .. } = self.open;
        let (known, name) = (self.boards.known(), self.name);
        let is_counted = rows.len() > 1 && self.boards.lead() == Some(rows.len() as u32);
        Block {
            rows,
            rules,
            is_bracketed,
            is_paired: is_paired || self.boards.said.is_paired || name <= Name::Init || is_counted,
            n: known.n,
            has_first: known.first.or(known.remarked_first).is_some(),
            is_given: false,
            // A run goes on in rows of another width only if their size is stated.
            run: run.filter(|run| {
                rows.first().is_some_and(|top| {
                    top.cells.len() == run.width
                        || (known.n.is_some() && !is_bracketed && !is_paired && top.cells.len() > 1)
                })
            }),
        }
    }

    fn read(&self) -> Result<(Vec<Found>, Vec<Note>)> {
        let remarked = self.boards.said.is_matrix.then_some(Notation::Matrix);
        choose(self.block(), self.boards.hints.notation.or(remarked))
    }
}
