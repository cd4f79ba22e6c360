//! A request for the first arrangement, for completions, or for their number.

use std::ops::ControlFlow::{self, Continue};

use super::{Question, Request};
use crate::analysis::Task;
use crate::error::check_size;
use crate::job::Store;
use crate::query::{Counting, LARGEST_PROVED};
use crate::solve::{Completions, SearchStats};
use crate::{Arrangement, Context, PartialBoard, Result, Rules, Variant};

/// A question about one board. As a [`Request`] it can be planned and sharded, and has a status.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The size of the board.
    pub n: u32,
    /// The rules, and the given queens and blocked cells.
    pub variant: Variant,
    /// Which arrangements are wanted.
    pub wanted: Completions,
    /// Whether the nodes have to be counted, as [`PartialBoard::search`] does, even where that
    /// takes longer. A checkpoint does not store this.
    pub counts_nodes: bool,
}

impl SearchRequest {
    /// What is `wanted` of a variant's board. A size that no engine takes is refused.
    pub fn new(n: u32, variant: Variant, wanted: Completions) -> Result<Self> {
        match wanted {
            Completions::Count => PartialBoard::to_count(n, &variant)?,
            _ => PartialBoard::of(n, &variant)?,
        };
        Ok(Self { n, variant, wanted, counts_nodes: false })
    }

    /// The first arrangement. The empty board takes n up to 1000.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let request = queens::internal::SearchRequest::first(7, queens::Rules::Torus.into())?;
    /// let mut found = Vec::new();
    /// request.run(&mut Default::default(), &Default::default(), |it| Ok(Continue(found.push(it))))?;
    /// assert_eq!(found[0].to_string(), "1 3 5 7 2 4 6");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn first(n: u32, variant: Variant) -> Result<Self> {
        if variant.rules() == Rules::Queens && !variant.has_board() {
            check_size("the search for the first arrangement", n, LARGEST_PROVED)?;
        }
        Self::new(n, variant, Completions::First)
    }

    /// Its board.
    pub fn board(&self) -> Result<PartialBoard> {
        PartialBoard::of(self.n, &self.variant)
    }

    /// Runs it, as [`PartialBoard::search`] does. A checkpoint also keeps the request, so that
    /// [`Checkpoints`](crate::Checkpoints) can tell what is left.
    pub fn run(
        &self,
        stats: &mut SearchStats,
        cx: &Context,
        visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let stored = || self.task(None, 1).map(|_| Some(Request::from(self.clone()).to_stored()));
        cx.for_request("search", stored, |cx| self.ask(stats, cx, visit))
    }

    fn ask(
        &self,
        stats: &mut SearchStats,
        cx: &Context,
        visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        match self.counts_nodes {
            true => self.board()?.search(self.wanted, stats, cx, visit),
            false => self.board()?.answer(self.wanted, stats, cx, visit),
        }
    }

    /// Runs it for its jobs alone, under the id of the first. Making the task checks the search.
    pub(super) fn task(&self, stored: Option<&Store>, threads: usize) -> Result<Task<'static>> {
        // A count that is one job can be planned from a sample of its units.
        if self.wanted == Completions::Count {
            match self.board()?.counting(stored, threads)? {
                Counting::Split(job) => return Ok(Task::new(self.n, *job, |_| Vec::new())),
                Counting::Variant(job) => return Ok(Task::new(self.n, *job, |_| Vec::new())),
                Counting::Completer => {}
            }
        }
        let search = self.clone();
        let run =
            move |cx: &Context| search.ask(&mut SearchStats::default(), cx, |_| Ok(Continue(())));
        let first_job = Context::present_job(None, &run)?;
        Ok(Task::search(self.n, first_job.id, move |cx| run(cx).map(|()| Vec::new())))
    }
}

impl From<SearchRequest> for Request {
    fn from(SearchRequest { n, variant, wanted, .. }: SearchRequest) -> Self {
        Self { question: Question::Search { n, wanted }, variant }
    }
}

impl Request {
    /// The search that it asks for, if it is one.
    pub fn search(&self) -> Option<SearchRequest> {
        let Question::Search { n, wanted } = self.question else { return None };
        Some(SearchRequest { n, variant: self.variant.clone(), wanted, counts_nodes: false })
    }
}
