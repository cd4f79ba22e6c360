//! Reads or checks the boards of an input.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::array::{Array, Element, Kind, write_words};
use super::board::Board;
use super::check;
use super::checked::{Checked, attacking_pairs, is_solvable};
use super::choose::boards::Item;
use super::choose::survey::{LongList, Reading, Survey};
use super::hints::{Hints, Note};
use super::input::{Input, named};
use super::notation::LARGEST_POSITION;
use crate::board::columns::{Columns, PIECE};
use crate::board::{EmptyRows, Fault, Position};
use crate::error::Hint;
use crate::solve::watched;
use crate::{Context, Error, Result};

/// What a solver may say.
#[derive(Debug)]
pub enum Answer {
    /// A board, which need not be a solution.
    Board(Board),
    /// `none`: that there is no solution.
    NoSolution,
}

impl Answer {
    /// The board, unless the answer is `none`.
    pub fn board(self) -> Option<Board> {
        match self {
            Self::Board(board) => Some(board),
            Self::NoSolution => None,
        }
    }
}

/// The boards of a file or a stream, in any notation, one after another.
///
/// An input holds at least one answer. Where it can be read in two ways, the error is
/// [`Error::Ambiguous`], and names the [`Hints`] that choose.
pub struct Reader {
    input: Input,
    /// The file, if it can be read a second time.
    path: Option<PathBuf>,
    hints: Hints,
    /// The first answer, until it is handed out.
    first: Option<Item>,
    /// Whether an error, or a long list, has ended the input.
    has_ended: bool,
    description: Option<String>,
}

impl Reader {
    /// Opens a file, and reads as far as its second board.
    pub fn open(path: impl AsRef<Path>, hints: &Hints) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let fail = |cause| Error::unreadable(&name, cause);
        let file = File::open(path).map_err(fail)?;
        let kind = file.metadata().map_err(fail)?;
        if kind.is_dir() {
            return Err(Error::unreadable(name, "this is a folder; give a file"));
        }
        let again = kind.is_file().then(|| file.try_clone()).transpose().map_err(fail)?;
        let reader = Self::start(Input::new(&name, Box::new(file), again, hints)?, hints)?;
        Ok(Self { path: kind.is_file().then(|| path.to_owned()), ..reader })
    }

    /// The same for a stream, which errors call by `name`.
    pub fn new(name: &str, source: impl Read + Send + 'static, hints: &Hints) -> Result<Self> {
        Self::start(Input::new(name, Box::new(source), None, hints)?, hints)
    }

    /// The same for text in memory.
    pub fn from_text(text: impl Into<String>, hints: &Hints) -> Result<Self> {
        Self::new("the text", Cursor::new(text.into()), hints)
    }

    fn start(input: Input, hints: &Hints) -> Result<Self> {
        if hints.n == Some(0) || hints.count_from > Some(1) {
            return Err(Error::Invalid("n is at least 1, and counting starts at 0 or 1".into()));
        }
        let (path, first, has_ended, description) = Default::default();
        let mut reader = Self { input, path, hints: hints.clone(), first, has_ended, description };
        reader.first = reader.next_item()?;
        Ok(reader)
    }

    /// Whether the input holds more than one answer.
    pub fn holds_several(&self) -> bool {
        self.input.boards().count > 1
    }

    /// The size of the first board, where that is known without reading a long list through.
    pub fn first_size(&self) -> Option<u32> {
        match self.first.as_ref()? {
            Item::NoSolution { n, is_empty, .. } => n.filter(|_| *is_empty),
            Item::Board { position, .. } => Some(position.n()),
            Item::Long => self.input.rows(),
        }
    }

    /// The notes that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.input.boards_mut().notes.take()
    }

    fn next_item(&mut self) -> Result<Option<Item>> {
        let item = match self.first.take() {
            None if !self.has_ended => self.input.next_item(),
            first => Ok(first),
        };
        self.has_ended |= matches!(item, Err(_) | Ok(Some(Item::Long)));
        item
    }

    /// The next item of an input that gives boards to work on, and no answers to check. There `[]`
    /// is a board without queens, and a `*` is a blocked cell.
    fn next_board(&mut self) -> Result<Option<Item>> {
        Ok(match self.next_item()? {
            Some(Item::NoSolution { n: Some(n), line, is_empty: true }) => {
                let position = Position::from_columns(n, &[]);
                Some(Item::Board { position, line, form: "an empty list", is_starred: false })
            }
            Some(Item::Board { position, line, form, is_starred }) => {
                let note = "took the * or # in each row for a blocked cell; write Q for a queen";
                self.input.boards_mut().notes.add(is_starred.then(|| Note::new(note)));
                Some(Item::Board {
                    position: self.on_board(position, line)?,
                    line,
                    form,
                    is_starred,
                })
            }
            other => other,
        })
    }

    /// The next answer; `None` after the last. A cell off the board is an error.
    ///
    /// A list of over a million columns is read twice, so that of a stream is kept in a temporary
    /// file.
    pub fn next_answer(&mut self, cx: &Context) -> Result<Option<Answer>> {
        cx.check()?;
        Ok(Some(match self.next_board()? {
            None => return Ok(None),
            Some(Item::NoSolution { .. }) => Answer::NoSolution,
            Some(Item::Board { position, .. }) => Answer::Board(Board::new(position)?),
            Some(Item::Long) => Answer::Board(self.long_board(cx)?),
        }))
    }

    /// The one board of the input, whole, as a puzzle is given. Several boards, `none` and a list
    /// of over a million columns are errors, and so is a lone number that may be a size.
    pub fn position(&mut self) -> Result<Position> {
        let cause = match (self.next_board()?, self.input.boards().maybe_size) {
            _ if self.holds_several() => "there are several boards here; give one".into(),
            (_, Some(n)) => {
                let cause = format!("a lone {n} may be the size of an empty board, or queens");
                return Err(Error::ambiguous(
                    &self.input.name,
                    cause,
                    &[Hint::Size, Hint::Notation("packed")],
                ));
            }
            (Some(Item::Board { position, form, .. }), _) => {
                self.description = Some(describe(form, &position));
                return Ok(position);
            }
            (Some(Item::NoSolution { is_empty: true, .. }), _) => {
                let cause = "nothing here tells the size of the board";
                return Err(Error::ambiguous(&self.input.name, cause, &[Hint::Size]));
            }
            (Some(Item::Long), _) => {
                format!("this list has over {LARGEST_POSITION} rows; give a smaller board")
            }
            _ => "`none` is not a board; give one".into(),
        };
        Err(Error::unreadable(&self.input.name, cause))
    }

    /// What [`position`](Self::position) has read, for a caller whose answer does not show the
    /// board: `read a grid: n = 8, 2 queens, 1 blocked cell`.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// Checks the next answer; `None` after the last. A list of any length is read once, with
    /// about 5 bits of memory for each row of a solution.
    pub fn check_next(&mut self, cx: &Context) -> Result<Option<Checked>> {
        cx.check()?;
        let rules = self.hints.rules;
        let (n, none, fault, attacking_pairs, line) = match self.next_item()? {
            None => return Ok(None),
            Some(Item::NoSolution { n, line, .. }) => (n, true, None, None, line),
            Some(Item::Board { mut position, line, is_starred, .. }) => {
                rules.check_size(position.n())?;
                if is_starred {
                    position = Position::new(position.n(), position.blocked().into(), Vec::new());
                    let note = Note::new("took the * or # in each row for a queen");
                    let note = note.unless(Hint::Notation("grid"), "makes it a blocked cell");
                    self.input.boards_mut().notes.add(note);
                }
                let fault = position.fault_under(rules);
                let pairs =
                    if fault.is_some() { attacking_pairs(&position, rules) } else { Some(0) };
                (Some(position.n()), false, fault, pairs, line)
            }
            Some(Item::Long) => {
                rules.check_size(LARGEST_POSITION)?;
                let (n, fault, pairs) = self.check_long(cx)?;
                (Some(n), false, fault, pairs, 0)
            }
        };
        let solvable = n.filter(|_| none).map(|n| is_solvable(rules, n, cx)).transpose()?.flatten();
        let line = (line > 0).then_some(line.into());
        Ok(Some(Checked { n, none, fault, line, attacking_pairs, rules, solvable }))
    }

    /// The size of the long list, its fault, and its attacking pairs.
    fn check_long(&mut self, cx: &Context) -> Result<(u32, Option<Fault>, Option<u64>)> {
        let n = self.input.boards().known().n;
        let (clashes, survey) = check::clashes(&mut self.input, n, cx)?;
        let reading = self.settle(&survey)?;
        let mut fault = check::fault(clashes.first, &survey, reading);
        if let Some(Fault::Clash { earlier: earlier @ None, later, line }) = &mut fault
            && let Some(again) = self.reopen()?
        {
            let again = Settled::columns(again, &survey, reading);
            *earlier = check::attacker(watched(again, "find the other queen", cx), *later, *line)?;
        }
        // An empty row went into the count as a queen, and a cell off the board ended it.
        let pairs = clashes.pairs.filter(|_| matches!(fault, None | Some(Fault::Clash { .. })));
        Ok((reading.n, fault, pairs))
    }

    fn on_board(&self, position: Position, line: u32) -> Result<Position> {
        let Some(cell) = position.off_board() else { return Ok(position) };
        let cause =
            format!("{cell} is off a board with n = {}; correct the cell or n", position.n());
        let line =
            if self.holds_several() && line > 0 { format!(", line {line}") } else { String::new() };
        Err(Error::unreadable(format_args!("{}{line}", self.input.name), cause))
    }

    /// The long list once more, unless it came through a pipe.
    fn reopen(&self) -> Result<Option<Box<dyn LongList>>> {
        let Some(path) = &self.path else { return Ok(None) };
        match Self::open(path, &self.hints)? {
            Self { first: Some(Item::Long), input, .. } => Ok(Some(Box::new(input))),
            _ => Err(Error::unreadable(&self.input.name, "it has changed")),
        }
    }

    fn settle(&mut self, survey: &Survey) -> Result<Reading> {
        let boards = self.input.boards_mut();
        let settled = survey.settle(boards.known(), &mut boards.notes);
        let name = &self.input.name;
        let reading = settled.map_err(named(name))?;
        if survey.rows > reading.n {
            let cause =
                format!("the list has {} rows, but n = {}; correct either", survey.rows, reading.n);
            return Err(Error::unreadable(name, cause));
        }
        Ok(reading)
    }

    /// Reads a long list through, since only all of it tells n and its first column.
    fn long_board(&mut self, cx: &Context) -> Result<Board> {
        let name = self.input.name.clone();
        let fail = Error::io("keep a copy of", name.as_ref());
        let (mut survey, mut piece) = (Survey::default(), Vec::new());
        let mut copy = self.path.is_none().then(tempfile::tempfile).transpose().map_err(&fail)?;
        while self.input.next(&mut piece, &mut survey).map(|()| !piece.is_empty())? {
            cx.check()?;
            cx.report("read", survey.rows.into(), self.input.rows().map(u64::from));
            copy.iter_mut().try_for_each(|out| write_words(out, &piece)).map_err(&fail)?;
        }
        let reading @ Reading { n, first } = self.settle(&survey)?;
        // Only the first few zeros are remembered, which is all that a board has.
        let loses_zeros = first == 0 && survey.gaps.count > 0 && survey.zeros.unlisted() > 0;
        if n - survey.rows > LARGEST_POSITION || survey.off_board(reading).is_some() || loses_zeros
        {
            let cause = format!("this list is no board with n = {n}; check it to see why");
            return Err(Error::unreadable(&name, cause));
        }
        let list: Box<dyn LongList> = match copy {
            Some(mut file) => {
                file.rewind().map_err(fail)?;
                let word = Element::new(Kind::Unsigned, 4, false).expect("this size is read");
                Box::new(Array::new(
                    &name,
                    (&[survey.rows.into()], false),
                    word,
                    Box::new(file),
                    None,
                )?)
            }
            None => self.reopen()?.expect("a file has a path"),
        };
        let has_empty_rows = survey.empty_rows(reading).is_some();
        Ok(Board::streamed(n, has_empty_rows, Settled::columns(list, &survey, reading)))
    }
}

fn describe(form: &str, position: &Position) -> String {
    let counted =
        |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let queens = counted(position.queens().len(), "queen");
    let blocked = counted(position.blocked().len(), "blocked cell");
    format!("read {form}: n = {}, {queens}, {blocked}", position.n())
}

/// A long list on its second reading: n columns that count from 1, with 0 for an empty row.
struct Settled {
    list: Box<dyn LongList>,
    reading: Reading,
    /// Where the list has gaps: the rows whose 0 is no gap.
    zeros: Option<EmptyRows>,
    survey: Survey,
}

impl Settled {
    fn columns(list: Box<dyn LongList>, survey: &Survey, reading: Reading) -> Box<dyn Columns> {
        let zeros = (survey.gaps.count > 0).then(|| survey.zeros.clone());
        Box::new(Self { list, reading, zeros, survey: Survey::default() })
    }
}

impl Columns for Settled {
    fn rows(&self) -> Option<u32> {
        Some(self.reading.n)
    }

    fn next(&mut self, piece: &mut Vec<u32>) -> Result<()> {
        let above = self.survey.rows;
        self.list.next(piece, &mut self.survey)?;
        if piece.is_empty() {
            piece.resize((self.reading.n.saturating_sub(above) as usize).min(PIECE), 0);
            self.survey.rows += piece.len() as u32;
        } else if self.reading.first == 0 {
            let is_zero = |row| self.zeros.as_ref().is_none_or(|zeros| zeros.lists(row));
            for (column, row) in piece.iter_mut().zip(above + 1..=u32::MAX) {
                *column = column.wrapping_add(u32::from(*column > 0 || is_zero(row)));
            }
        }
        Ok(())
    }
}
