//! Settles what a shape leaves open: its size, its first column, and how many boards there are.
//!
//! A board is held until the next one comes, since its size or its blocked cells may follow it.

mod cells;
mod lone;

use std::collections::VecDeque;
use std::mem::take;

use super::survey::{Known, Survey};
use crate::board::{Cell, Position};
use crate::error::Hint;
use crate::io::block::{Found, Shape, number, refuse};
use crate::io::hints::{Hints, Note, Notes};
use crate::io::notation::Notation;
use crate::io::remarks::{Name, Said, Skipped};
use crate::io::tokens::Token;
use crate::{Error, Result};
use lone::left_over;

/// The count of the boards above, that of those below, a width, a height and a count of queens.
const MOST_LEADS: usize = 5;

const LIST: &str = "a list of columns";

/// One answer of an input.
pub(crate) enum Item {
    /// With a stated size, its cells may lie off the board. `form` is such as `a grid`.
    Board { position: Position, line: u32, form: &'static str, is_starred: bool },
    /// If it `is_empty`, as `[]` is, it may as well be a board without queens.
    NoSolution { n: Option<u32>, line: u32, is_empty: bool },
    /// A list that is too long to hold, and has yet to be read.
    Long,
}

/// A number on its own, with its line.
type Lone = (u32, Token);

/// The board in hand, with what was said about it and the numbers that stood before it.
struct Draft {
    found: Found,
    name: Name,
    said: Said,
    leads: Vec<Lone>,
}

/// What tells whether two boards belong in one input.
#[derive(Clone, Copy)]
struct Likeness {
    n: u32,
    form: &'static str,
    /// Whether it could be a part of a board, or the numbers of a remark.
    is_doubtful: bool,
    may_differ_in_size: bool,
}

#[derive(Default)]
pub(crate) struct Boards {
    pub(crate) hints: Hints,
    /// What has been said, and the numbers that have stood alone, since the last board.
    pub(in crate::io) said: Said,
    leads: Vec<Lone>,
    held: Option<Draft>,
    blocked: Option<Vec<Cell>>,
    diagonals: Vec<Cell>,
    /// What was said about earlier boards, and holds until something else is said.
    pub(in crate::io) standing: Said,
    /// A number that has to count the boards below it, and the number of those above it.
    promise: Option<(Lone, u64)>,
    /// The boards above the last total.
    totalled: u64,
    /// The answer if there turns out to be no other, such as a remark `UNSATISFIABLE`.
    pub(in crate::io) spare: Option<Found>,
    last: Option<Likeness>,
    skipped: Skipped,
    /// The input's one number, if it was read as a board but may be a size.
    pub(crate) maybe_size: Option<u32>,
    pub(crate) count: u64,
    pub(crate) ready: VecDeque<Item>,
    pub(crate) notes: Notes,
}

impl Boards {
    /// What is known about the next board.
    pub(crate) fn known(&self) -> Known {
        self.known_with(&self.said)
    }

    fn known_with(&self, said: &Said) -> Known {
        let from_zero = (self.hints.notation == Some(Notation::FromZero)).then_some(0);
        Known {
            n: self.hints.n.or(said.size).or(self.standing.size),
            likely_n: said.likely_size.or(self.standing.likely_size),
            first: from_zero.or(self.hints.count_from),
            remarked_first: said.first.or(self.standing.first),
        }
    }

    /// The last number that stood alone, if no board has come since.
    pub(in crate::io) fn lead(&self) -> Option<u32> {
        self.leads.last().and_then(|(_, lead)| lead.number())
    }

    fn is_empty(&self) -> bool {
        self.count == 0 && self.held.is_none() && self.blocked.is_none()
    }

    /// Takes in a remark. One that `is_whole_line` is named even if it has no number.
    pub(in crate::io) fn say(&mut self, line: u32, text: &str, is_whole_line: bool) {
        /// More than this are a log, which is not held.
        const MOST_LOOSE: usize = 64;
        self.said.add(line, text, is_whole_line);
        if self.said.loose.len() > MOST_LOOSE {
            self.skipped.add(take(&mut self.said.loose), &[]);
        }
    }

    /// Refuses a board beside a long list. A number before the list is its size.
    pub(in crate::io) fn check_alone(&mut self, line: u32, has_other: bool) -> Result<()> {
        if has_other || !self.is_empty() {
            return refuse(line, "a list of over a million columns has to be the only board");
        }
        for (line, lead) in take(&mut self.leads) {
            self.said.state_size(number(line, &lead)?);
        }
        self.check_size(&self.said, line)
    }

    pub(in crate::io) fn add(&mut self, found: Found, name: Name) -> Result<()> {
        let Found { line, shape, note } = found;
        self.notes.add(note);
        match (shape, name) {
            (Shape::Lone(lone), _) => {
                self.take_packed_lead(|_| true)?;
                self.leads.push((line, lone));
                if self.leads.len() > MOST_LEADS {
                    return left_over(&self.leads[0]);
                }
            }
            (Shape::Pairs(cells), Name::Blocked) => {
                self.blocked.get_or_insert_default().extend(cells)
            }
            (Shape::Pairs(cells), Name::Diagonals) => {
                self.blocked.get_or_insert_default();
                self.diagonals.extend(cells);
            }
            (Shape::Nothing | Shape::NoSolution, Name::Blocked | Name::Diagonals) => {
                self.blocked.get_or_insert_default();
            }
            (Shape::List { .. } | Shape::Squares(_), Name::Blocked | Name::Diagonals) => {
                return refuse(line, "give blocked cells as pairs of row and column");
            }
            (Shape::Drawn(drawn), Name::Blocked) if drawn.blocked().is_empty() => {
                return refuse(line, "give blocked cells as pairs, or as `*` in the grid");
            }
            (Shape::Nothing, Name::Unknown) => self.spare = Some(Shape::Nothing.at(line)),
            (shape, _)
                if let Some(held) = &mut self.held
                    && let Some(pairs) = zipped((&held.found.shape, held.name), (&shape, name)) =>
            {
                (held.found.shape, held.name) = (pairs, Name::Board);
            }
            (shape, _) => {
                self.take_packed_lead(|digits| digits.len() as u32 == shape.extent().0)?;
                self.hold(shape.at(line), name)?;
            }
        }
        Ok(())
    }

    /// Adds a list. The bulk of a long input is lists of the size of the last board, with no remark
    /// around them. Those need not be held, and nothing about their size is open.
    pub(in crate::io) fn add_list(&mut self, columns: Vec<Option<u32>>, line: u32) -> Result<()> {
        self.settle(false)?;
        let mut known = self.known();
        let is_bare = self.said.loose.is_empty()
            && self.said.other_size.is_none()
            && self.leads.is_empty()
            && self.blocked.is_none();
        let is_sized = known.n.is_some() || (known.likely_n.is_none() && !self.said.is_short_leaf);
        let n = *known.n.get_or_insert(columns.len() as u32);
        let is_alike =
            self.last.is_some_and(|last| (last.n, last.form, last.is_doubtful) == (n, LIST, false));
        if !(is_bare && is_sized && is_alike && self.said.size.is_none_or(|size| size == n)) {
            return self.add(Shape::list(columns).at(line), Name::Absent);
        }
        let (position, _) = Survey::of_list(&columns, false, known, &mut self.notes)?;
        self.standing.take_over(&take(&mut self.said));
        self.count += 1;
        self.ready.push_back(Item::Board { position, line, form: LIST, is_starred: false });
        Ok(())
    }

    fn hold(&mut self, found: Found, name: Name) -> Result<()> {
        if self.held.is_some() {
            self.settle(false)?;
        }
        self.held =
            Some(Draft { found, name, said: take(&mut self.said), leads: take(&mut self.leads) });
        Ok(())
    }

    /// Ends the board in hand. All that has been said since is about it.
    pub(in crate::io) fn end_board(&mut self, is_last: bool) -> Result<()> {
        if let Some(held) = &mut self.held {
            held.said.merge(take(&mut self.said));
        } else if self.blocked.is_some() {
            self.hold(Shape::Pairs(Vec::new()).at(0), Name::Absent)?;
        }
        self.settle(is_last)
    }

    /// Ends the input, which may have been one long list.
    pub(in crate::io) fn finish(&mut self, has_long_list: bool) -> Result<()> {
        if self.is_empty() && !has_long_list {
            self.only_answer()?;
        }
        self.take_packed_lead(|_| true)?;
        self.end_board(true)?;
        let total = self.count + u64::from(has_long_list);
        self.check_totals(total)?;
        self.check_size(&self.said, 0)?;
        if let (Some(last), Some(_)) = (self.last, self.said.size) {
            agree(last.n, self.said.size, 0)?;
        }
        self.skipped.add(take(&mut self.said.loose), &[]);
        self.notes.add_last(take(&mut self.skipped).named(total).map(Note::new));
        Ok(())
    }

    /// Finds the answer of an input that has shown no board.
    fn only_answer(&mut self) -> Result<()> {
        const MEND: &str = "give one such as `2 4 1 3`";
        let first_skipped = self.said.loose.iter().find_map(|loose| loose.skipped_line());
        let found = if let Some(spare) = self.spare.take() {
            self.said
                .loose
                .retain(|loose| loose.skipped_line().is_none_or(|it| it.0 != spare.line));
            spare
        } else if let Some((line, lone)) = self.leads.pop() {
            self.only_number(line, &lone)?.at(line)
        } else if let Some((line, words)) = first_skipped {
            return refuse(line, format!("{words} is not a board; {MEND}"));
        } else if self.said.size.is_some() && self.said.loose.is_empty() {
            Shape::Pairs(Vec::new()).at(1)
        } else {
            return refuse(0, format!("there is no board here; {MEND}"));
        };
        self.hold(found, Name::Absent)
    }

    /// Refuses sizes that contradict each other.
    fn check_size(&self, said: &Said, line: u32) -> Result<()> {
        said.size.map_or(Ok(()), |n| agree(n, said.other_size.or(self.hints.n), line))
    }

    /// Makes an answer of the board in hand.
    pub(in crate::io) fn settle(&mut self, is_last: bool) -> Result<()> {
        let Some(Draft { found: Found { line, mut shape, .. }, name, mut said, leads }) =
            self.held.take()
        else {
            return Ok(());
        };
        if matches!(shape, Shape::Nothing) && (self.blocked.is_some() || name == Name::Init) {
            shape = Shape::Pairs(Vec::new());
        }
        let is_only = is_last && self.count == 0;
        for lead in leads {
            self.account(lead, &shape, is_only, &mut said)?;
        }
        self.check_size(&said, line)?;
        let ((count, largest), whole) = (shape.extent(), shape.whole_size());
        let mut known = self.known_with(&said);
        // Among several boards, a label's number is more likely that of the board.
        let is_ordinal =
            |n: u32| self.count > 0 && (self.count..=self.count + 1).contains(&n.into());
        known.likely_n = known
            .likely_n
            .or(said.bare_number.filter(|_| is_only))
            .filter(|&n| !is_ordinal(n) || n == count);
        known.n = known.size_for(count.max(largest));
        let own_size = self.hints.n.or(said.size);
        self.standing.take_over(&said);
        let form = match &shape {
            Shape::List { .. } => LIST,
            Shape::Pairs(_) => "pairs",
            Shape::Squares(_) => "squares",
            Shape::Drawn(position) | Shape::Starred(position) => {
                agree(position.n(), own_size, line)?;
                "a grid"
            }
            Shape::NoSolution | Shape::Nothing | Shape::Lone(_) => {
                let (n, is_empty) =
                    (own_size.or(said.likely_size), matches!(shape, Shape::Nothing));
                self.count += 1;
                self.skipped.add(said.loose, &[self.count, n.unwrap_or(0).into()]);
                self.ready.push_back(Item::NoSolution { n: n.filter(|&n| n > 0), line, is_empty });
                return Ok(());
            }
        };
        let is_stated = known.n.is_some();
        if (said.is_short_leaf || count == 0) && !is_stated {
            return Err(Error::ambiguous(
                "",
                "nothing here tells the size of the board",
                &[Hint::Size],
            ));
        } else if let (Shape::Pairs(_), Some(line)) = (&shape, said.stray_pair) {
            return refuse(
                line,
                "two numbers are left over; remove them, or the words around them",
            );
        } else if let Shape::List { .. } = shape {
            // A number that is off the board does not make one of several lists larger.
            known.n = known.n.or(self.last.map(|last| last.n).filter(|&n| n == count));
        }
        let (is_starred, diagonals) = (matches!(shape, Shape::Starred(_)), self.diagonals.len());
        let position = self.position(shape, name, known)?;
        let (n, is_named) = (position.n(), name != Name::Unknown);
        if !said.loose.is_empty() {
            let counted = [n as usize, position.queens().len(), diagonals].map(|it| it as u64);
            let accounted =
                Vec::from_iter(counted.into_iter().chain([self.count + 1]).filter(|&it| it > 0));
            self.skipped.add(said.loose, &accounted);
        }
        let is_doubtful =
            name == Name::Row || !(whole == Some(n) || (known.n.is_some() && is_named));
        let may_differ_in_size = is_stated || form == "a grid" || (n > 3 && is_named);
        if self.is_new(Likeness { n, form, is_doubtful, may_differ_in_size }, &position, line)? {
            self.count += 1;
            self.ready.push_back(Item::Board { position, line, form, is_starred });
        }
        Ok(())
    }

    /// Refuses a board that does not go with the last. It is not new if it repeats the last in
    /// another form, as a grid under its list does.
    fn is_new(&mut self, this: Likeness, position: &Position, line: u32) -> Result<bool> {
        if let Some(last) = self.last {
            let is_repeat = match self.ready.back() {
                Some(Item::Board { position: above, .. }) => {
                    last.form != this.form && above == position
                }
                _ => false,
            };
            let sizes_agree =
                last.n == this.n || (last.may_differ_in_size && this.may_differ_in_size);
            if is_repeat {
                return Ok(false);
            } else if last.is_doubtful || this.is_doubtful || !sizes_agree {
                let mend = "give whole boards of one size, with no remark inside a board";
                return refuse(line, format!("these cells do not go with the board above; {mend}"));
            }
        }
        self.last = Some(this);
        Ok(true)
    }
}

fn agree(n: u32, other: Option<u32>, line: u32) -> Result<()> {
    match other.filter(|&other| other != n) {
        _ if n == 0 => refuse(line, format!("n = 0 is not from 1 to {}", u32::MAX)),
        Some(other) => refuse(
            line,
            format!("this board has n = {n}, but n = {other} was given; correct either"),
        ),
        None => Ok(()),
    }
}

/// The pairs of a list named `row` and one named `column`, in either order.
fn zipped(first: (&Shape, Name), second: (&Shape, Name)) -> Option<Shape> {
    let (
        (Shape::List { columns: rows, .. }, Name::Row),
        (Shape::List { columns, .. }, Name::Column),
    ) = (if first.1 == Name::Row { (first, second) } else { (second, first) })
    else {
        return None;
    };
    let cells =
        rows.iter().zip(columns).map(|(&row, &column)| Some(Cell { row: row?, column: column? }));
    cells.collect::<Option<_>>().filter(|_| rows.len() == columns.len()).map(Shape::Pairs)
}
