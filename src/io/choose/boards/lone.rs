//! Numbers that stand alone. Each has to state a size, count the queens, number or count the boards,
//! or be a board itself. Any other is a refusal.

use super::{Boards, Lone};
use crate::error::Hint;
use crate::io::block::{Shape, number, refuse, refuse_cell};
use crate::io::hints::Note;
use crate::io::notation::packed;
use crate::io::remarks::{Name, Said};
use crate::io::tokens::Token;
use crate::{Error, Result};

impl Boards {
    /// Makes a board of the last lone number, if it looks like packed digits that pass the `test`,
    /// and is neither the total of the boards so far nor the number of the next.
    pub(in crate::io) fn take_packed_lead(&mut self, test: impl Fn(&str) -> bool) -> Result<()> {
        let total = self.count + u64::from(self.held.is_some());
        let is_board = |lead: &mut Lone| {
            packed::is_likely(&lead.1)
                && lead.1.number().is_none_or(|it| !(total..=total + 1).contains(&it.into()))
                && test(&lead.1.to_string())
        };
        let Some((line, digits)) = self.leads.pop_if(is_board) else { return Ok(()) };
        self.hold(packed::shape(&digits.to_string()).at(line), Name::Absent)
    }

    /// A number that is all there is: packed digits, the first column, or a count of 0.
    pub(super) fn only_number(&mut self, line: u32, lone: &Token) -> Result<Shape> {
        let (n, is_open) = (self.known().n.or(self.lead()), self.hints.notation.is_none());
        let digits =
            lone.digits().map_or_else(|| number(line, lone).map(|it| it.to_string()), Ok)?;
        if digits.len() > 10 {
            let cause = "has too many digits to be packed; put spaces between the columns";
            return refuse_cell(line, lone, cause);
        } else if is_open && lone.number().is_some_and(|column| column > 9 && Some(column) <= n) {
            let choices = [Hint::Notation("packed"), Hint::Notation("columns")];
            return Err(Error::ambiguous(
                "",
                "this reads as packed digits or as one column",
                &choices,
            ));
        } else if is_open && digits == "0" && n > Some(1) {
            let note = Note::new("took 0 for the number of queens or of solutions");
            self.notes.add(note.unless(Hint::Notation("from-zero"), "makes it the first column"));
            return Ok(Shape::Nothing);
        }
        let is_board = digits.len() > 5
            || digits == "1"
            || (packed::is_likely(lone) && !digits.contains("00"));
        self.maybe_size = lone.number().filter(|_| is_open && n.is_none() && !is_board);
        Ok(packed::shape(&digits))
    }

    /// Finds the meaning of a number that stood alone before `shape`.
    pub(super) fn account(
        &mut self,
        lead: Lone,
        shape: &Shape,
        is_only: bool,
        said: &mut Said,
    ) -> Result<()> {
        let Some(value) = lead.1.number() else { return left_over(&lead) };
        let ((count, largest), whole) = (shape.extent(), shape.whole_size());
        let (has_room, counts_signs) = match shape {
            Shape::Drawn(grid) | Shape::Starred(grid) => {
                let counts = [grid.queens().len(), grid.blocked().len()];
                (false, value > 0 && counts.contains(&(value as usize)))
            }
            Shape::List { .. } => (is_only && count.max(largest) <= value, false),
            _ => ((is_only || whole.is_none()) && largest <= value, false),
        };
        // Boards are numbered from 0 or from 1. The number of the last one is also their total.
        let is_ordinal = (self.count..=self.count + 1).contains(&value.into());
        let is_total = self.count > 0 && u64::from(value) == self.count - self.totalled;
        let is_sized = whole.is_some() || said.size.is_some() || count == 0;
        if is_total {
            self.totalled = self.count;
        }
        if value == count || said.size.or(self.hints.n) == Some(value) {
            said.likely_size = said.likely_size.max(whole);
        } else if is_total || (is_ordinal && is_sized) || (is_only && counts_signs) {
            return Ok(());
        } else if has_room {
            said.state_size(value);
        } else if whole.is_some() || value == 1 {
            self.check_promise()?;
            self.promise = Some((lead, self.count));
        } else {
            return left_over(&lead);
        }
        Ok(())
    }

    fn check_promise(&mut self) -> Result<()> {
        let is_broken = |(lead, above): &(Lone, u64)| {
            lead.1.number().map(u64::from) != Some(self.count - above)
        };
        self.promise.take().filter(is_broken).map_or(Ok(()), |(lead, _)| left_over(&lead))
    }

    /// Accounts for the numbers after the last of `total` boards.
    pub(super) fn check_totals(&mut self, total: u64) -> Result<()> {
        let accounted =
            [total, total - self.totalled, self.last.map_or(total, |last| last.n.into())];
        let is_accounted =
            |(_, lead): &&Lone| lead.number().is_some_and(|it| accounted.contains(&it.into()));
        self.leads.iter().find(|lead| !is_accounted(lead)).map_or(Ok(()), left_over)?;
        self.check_promise()
    }
}

pub(super) fn left_over<T>((line, _): &Lone) -> Result<T> {
    refuse(*line, "this is neither a size nor a count of queens or boards; remove it")
}
