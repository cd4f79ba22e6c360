//! Completes a partial board, or proves that nothing does.
//!
//! [`decide`] settles one position: by local search ([`repair`]) if it is roomy, and otherwise by a
//! tree ([`search`]) whose nodes are weighed ([`scale`]), pruned ([`bound`], [`force`]) and split
//! ([`branch`]) sixteen at a time. [`ordered`] asks that of one prefix after another, down to an
//! [`endgame`] of plain search. [`every`] counts and lists, by plain search where that is faster.
//! [`triangles`] narrows the tree's [`roots`]. What takes long goes on in [`rounds`], which are jobs,
//! after [`squares`] has narrowed it further. A [`list`] has rounds of its own, which keep its order.

mod bound;
mod branch;
mod decide;
mod effort;
mod endgame;
mod every;
mod force;
mod lanes;
mod list;
mod model;
mod nodes;
mod ordered;
mod partial;
mod path;
mod repair;
mod roots;
mod rounds;
mod scale;
mod search;
mod settings;
mod squares;
mod tally;
#[cfg(test)]
mod tests;
mod triangles;

use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Fault, Position};
use crate::error::check_size;
use crate::{Arrangement, Context, Error, Result, Variant, count_solutions};
use partial::Partial;
use settings::{Settings, TREE_ALONE, USUAL};

/// What is wanted of a board's completions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wanted {
    /// Any one. Which may change from release to release.
    Any,
    /// The lexicographically first.
    First,
    /// Each, in order.
    All,
    /// Their number.
    Count,
}

/// What a search has found out, whether it has ended or was cut short.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Known {
    /// For [`Wanted::First`], columns that the first completion is proved to begin with.
    pub proved: Vec<u32>,
    /// There are at least so many completions. For a count or a list that has ended, exactly.
    pub completions: u128,
    /// The nodes searched, of plain search and of the pruned tree alike. Local search has none,
    /// nor has the count of an empty board.
    pub nodes: u64,
}

/// A search of one board, as its jobs know it.
struct Question<'a> {
    id: &'a str,
    settings: Settings,
}

/// A board with some queens given and some cells blocked. Rows and columns count from 1.
///
/// No answer depends on the threads or the kernel. A hard board may take very long, so give the
/// context a timeout, or a [checkpoint](Context::with_checkpoint).
///
/// ```
/// let cx = queens::Context::default();
/// let board = queens::PartialBoard::new(8)?.with_queen(4, 2)?.with_queen(5, 4)?;
/// assert_eq!(board.count(&cx)?, 2);
/// assert_eq!(board.with_blocked(1, 6)?.any(&cx)?.unwrap().columns()[3], 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PartialBoard {
    n: u32,
    queens: Vec<Cell>,
    blocked: Vec<Cell>,
    settings: Settings,
}

impl PartialBoard {
    /// The largest n.
    // Lines are numbered in 16 bits, six for each row.
    pub(crate) const LARGEST: u32 = 10_000;

    /// The empty board, for `n` from 1 to 10,000.
    pub fn new(n: u32) -> Result<Self> {
        Self::from_position(Position::from_columns(n, &[]))
    }

    /// The board with these queens and blocked cells, which must lie on it.
    pub fn from_position(position: Position) -> Result<Self> {
        check_size("completion", position.n(), Self::LARGEST)?;
        position.check_cells()?;
        let (n, queens, blocked) =
            (position.n(), position.queens().into(), position.blocked().into());
        Ok(Self { n, queens, blocked, settings: USUAL })
    }

    /// Adds a queen. If it attacks another, the board has no completion.
    pub fn with_queen(mut self, row: u32, column: u32) -> Result<Self> {
        self.queens.push(self.cell(row, column)?);
        Ok(self)
    }

    /// Keeps queens off a cell.
    pub fn with_blocked(mut self, row: u32, column: u32) -> Result<Self> {
        self.blocked.push(self.cell(row, column)?);
        Ok(self)
    }

    /// Leaves even a small board to the search that runs on the kernel.
    pub(crate) fn by_the_tree_alone(self) -> Self {
        Self { settings: TREE_ALONE, ..self }
    }

    /// Searches another tree, to confirm an answer.
    pub(crate) fn by_the_transposed_tree(self) -> Self {
        Self { settings: Settings { is_transposed: true, ..self.settings }, ..self }
    }

    /// Some completion. Which one may change from release to release.
    pub fn any(&self, cx: &Context) -> Result<Option<Arrangement>> {
        self.one(Wanted::Any, &mut Known::default(), cx)
    }

    /// The lexicographically first completion.
    pub fn first(&self, cx: &Context) -> Result<Option<Arrangement>> {
        self.one(Wanted::First, &mut Known::default(), cx)
    }

    /// Gives `visit` the completions in order, until it breaks or fails.
    pub fn for_each(
        &self,
        cx: &Context,
        visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.search(Wanted::All, &mut Known::default(), cx, visit)
    }

    /// The number of completions.
    pub fn count(&self, cx: &Context) -> Result<u128> {
        let mut known = Known::default();
        self.search(Wanted::Count, &mut known, cx, |_| Ok(Continue(())))?;
        Ok(known.completions)
    }

    /// Any of the above. It gives `visit` the completions that are `wanted`, and leaves in `known`
    /// what it has found out, even if it is cut short.
    pub fn search(
        &self,
        wanted: Wanted,
        known: &mut Known,
        cx: &Context,
        mut visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        *known = Known::default();
        if wanted == Wanted::Count && self.queens.is_empty() && self.blocked.is_empty() {
            return count_solutions(self.n, cx).map(|counts| known.completions = counts.total);
        }
        let question = &Question { id: &self.id(wanted), settings: self.settings };
        if wanted == Wanted::All {
            return list::each(question, self.start().as_ref(), known, &mut visit, cx);
        }
        let mut found = cx.search(question.id, |cx| match self.start() {
            None => rounds::alone(question.id.into(), |_| Ok(Vec::new()), cx),
            Some(start) if wanted == Wanted::Count => {
                tally::count(question, &start, known, cx).map(|()| Vec::new())
            }
            Some(start) => {
                let found = ordered::find(question, &start, wanted == Wanted::First, known, cx)?;
                known.completions = found.is_some().into();
                Ok(Vec::from_iter(found))
            }
        })?;
        found.pop().map_or(Ok(()), |completion| visit(checked(completion)?).map(drop))
    }

    /// Why the given queens cannot all stand.
    pub fn conflict(&self) -> Option<Fault> {
        let position = Position::new(self.n, self.queens.clone(), self.blocked.clone());
        position.fault().filter(|fault| !matches!(fault, Fault::Empty(_)))
    }

    pub(super) fn one(
        &self,
        wanted: Wanted,
        known: &mut Known,
        cx: &Context,
    ) -> Result<Option<Arrangement>> {
        let mut one = None;
        let keep = |found| {
            one = Some(found);
            Ok(Break(()))
        };
        self.search(wanted, known, cx, keep).map(|()| one)
    }

    /// Starts the ids of a search's jobs, such as `first v1 n=48`.
    fn id(&self, wanted: Wanted) -> String {
        let name = match wanted {
            Wanted::Any => "complete",
            Wanted::First => "first",
            Wanted::All => "list-completions",
            Wanted::Count => "count-completions",
        };
        let board = Variant::default().with_cells(&self.queens, &self.blocked);
        let tree = if self.settings.is_transposed { " transposed" } else { "" };
        format!("{name}{tree} v1 n={}{}", self.n, board.id_suffix())
    }

    /// The position to search from, unless there is a conflict.
    fn start(&self) -> Option<Partial> {
        self.conflict().is_none().then(|| Partial::new(self.n, &self.queens, &self.blocked))
    }

    fn cell(&self, row: u32, column: u32) -> Result<Cell> {
        let cell = Cell { row, column };
        Position::new(self.n, vec![cell], Vec::new()).check_cells().map(|()| cell)
    }
}

/// The last step of every answer.
fn checked(answer: Arrangement) -> Result<Arrangement> {
    if answer.is_solution() { Ok(answer) } else { Err(failed_check()) }
}

pub(super) fn failed_check() -> Error {
    Error::Fault("an answer failed its check; please report this bug".into())
}
