//! A request for the first arrangement, or for completions.

use std::ops::ControlFlow::{self, Continue};

use super::{Question, Request};
use crate::analysis::Task;
use crate::board::Position;
use crate::error::check_size;
use crate::solve::{LARGEST_PROVED, first_under};
use crate::tree::LARGEST_TREE;
use crate::{Arrangement, Context, Error, Known, PartialBoard, Result, Rules, Variant, Wanted};

/// A search for arrangements. As a [`Request`] it can be planned and sharded, and has a status.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchRequest {
    /// The size of the board.
    pub n: u32,
    /// The rules, and the given queens and blocked cells.
    pub variant: Variant,
    /// Which arrangements are wanted.
    pub wanted: Wanted,
}

impl SearchRequest {
    /// The lexicographically first arrangement: for n up to 1000, or under other rules to 64.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let (request, mut found) = (queens::SearchRequest::first(7, queens::Rules::Torus)?, Vec::new());
    /// request.run(&mut Default::default(), &Default::default(), |it| Ok(Continue(found.push(it))))?;
    /// assert_eq!(found[0].to_string(), "1 3 5 7 2 4 6");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn first(n: u32, rules: Rules) -> Result<Self> {
        let what = "the search for the first arrangement";
        match rules {
            Rules::Queens => check_size(what, n, LARGEST_PROVED)?,
            _ => check_size(&format!("for {rules}, {what}"), n, LARGEST_TREE)?,
        }
        Ok(Self { n, variant: rules.into(), wanted: Wanted::First })
    }

    /// Completions of a board, as [`PartialBoard::search`] gives them.
    pub fn complete(board: &Position, wanted: Wanted) -> Result<Self> {
        check_size("completion", board.n(), PartialBoard::LARGEST)?;
        board.check_cells()?;
        let variant = Variant::default().with_cells(board.queens(), board.blocked());
        Ok(Self { n: board.n(), variant, wanted })
    }

    /// Its board.
    pub fn board(&self) -> Position {
        Position::new(self.n, self.variant.queens().to_vec(), self.variant.blocked().to_vec())
    }

    /// Runs it, as [`PartialBoard::search`] does. A checkpoint also keeps the request, so that
    /// [`Checkpoints`](crate::Checkpoints) can tell what is left.
    pub fn run(
        &self,
        known: &mut Known,
        cx: &Context,
        visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let stored = || self.task().map(|_| Some(Request::from(self.clone()).to_stored()));
        cx.for_request("search", stored, |cx| self.call_engine(known, cx, visit))
    }

    fn call_engine(
        &self,
        known: &mut Known,
        cx: &Context,
        mut visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (n, rules) = (self.n, self.variant.rules());
        match self.wanted {
            Wanted::First if !self.variant.has_board() && n <= LARGEST_PROVED => {
                let found = first_under(rules, n, known, cx)?;
                found.map_or(Ok(()), |found| visit(found).map(drop))
            }
            wanted if rules == Rules::Queens => {
                PartialBoard::from_position(self.board())?.search(wanted, known, cx, visit)
            }
            _ => {
                Err(Error::Invalid(format!("for {rules}, only the first arrangement is searched")))
            }
        }
    }

    /// Runs it for its jobs alone, under the id of the first. Making the task checks the search.
    pub(super) fn task(&self) -> Result<Task<'static>> {
        let search = self.clone();
        let run =
            move |cx: &Context| search.call_engine(&mut Known::default(), cx, |_| Ok(Continue(())));
        let first_job = Context::present_job(None, &run)?;
        Ok(Task::search(self.n, first_job.id, move |cx| run(cx).map(|()| Vec::new())))
    }
}

impl From<SearchRequest> for Request {
    fn from(SearchRequest { n, variant, wanted }: SearchRequest) -> Self {
        Self { question: Question::Search { n, wanted }, variant }
    }
}

impl Request {
    /// The search that it asks for, if it is one.
    pub fn search(&self) -> Option<SearchRequest> {
        let Question::Search { n, wanted } = self.question else { return None };
        Some(SearchRequest { n, variant: self.variant.clone(), wanted })
    }
}
