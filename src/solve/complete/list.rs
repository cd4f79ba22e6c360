//! The completions in order, each handed over as soon as those before it are known.
//!
//! Under a checkpoint the list is a row of stretches, and each round works on the first that are
//! still open:
//!
//! ```text
//! stretches = [the whole board, open]
//! while a stretch is left:
//!     for each of the first few open prefixes:                      a unit
//!         list its completions for a few seconds, and put in its place
//!             those that were found, and what is still open; or
//!             if they are many, a note that the prefix is dense
//!     hand over the stretches before the first open one
//! ```
//!
//! A run that resumes has to give the whole list again. It reads the completions that were hard to
//! find, and lists a dense prefix afresh, since to store all its completions would take memory and
//! disk without bound.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::endgame::is_plainly_impossible;
use super::every::{Explored, explore};
use super::partial::Partial;
use super::path::Goal;
use super::rounds::alone;
use super::{Question, SearchStats, checked, ordered, tally};
use crate::{Arrangement, Context, Job, Result};

/// The units of the second round. Each later one may have twice as many, so that a round holds the
/// list back for no longer than the search has taken so far.
const FEWEST_UNITS: usize = 16;
/// More would make fewer rounds for shards, and hold more completions that wait for their turn.
const MOST_UNITS: usize = 4096;

/// The columns of the first open rows of the board, from 0.
type Prefix = Vec<u16>;

/// Some neighbouring completions.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stretch {
    /// These, each as a prefix that fills all the open rows.
    Kept { completions: Vec<Prefix>, nodes: u64 },
    /// All that have this prefix, which are too many to keep.
    Dense(Prefix),
    /// All that have this prefix, and in the next row a column `from` this one on. They have not
    /// been searched for yet.
    Open { prefix: Prefix, from: u16 },
}

type Visit<'a> = dyn FnMut(Arrangement) -> Result<ControlFlow<()>> + 'a;

struct List<'a> {
    question: &'a Question<'a>,
    start: &'a Partial,
    open_rows: Vec<usize>,
}

/// Gives `visit` the completions of `start` in order, until it breaks or fails.
pub(super) fn each(
    question: &Question,
    start: Option<&Partial>,
    stats: &mut SearchStats,
    visit: &mut Visit,
    cx: &Context,
) -> Result<()> {
    let list = start.map(|start| List { question, start, open_rows: start.open_rows() });
    if !cx.is_batch_run() {
        return list.map_or(Ok(()), |list| list.stream(&[], stats, visit, cx).map(drop));
    }
    cx.search(question.id, |cx| match list {
        None => alone(question.id.into(), |_| Ok(Vec::<Arrangement>::new()), cx).map(drop),
        Some(list) if tally::has_begun(question, cx) => list.finish_held_whole(stats, visit, cx),
        Some(list) => list.in_rounds(stats, visit, cx),
    })
}

impl List<'_> {
    fn in_rounds(&self, stats: &mut SearchStats, visit: &mut Visit, cx: &Context) -> Result<()> {
        let mut stretches =
            VecDeque::from_iter(self.round(1, &[Prefix::new()], cx)?.into_iter().flatten());
        // The pruned tree refutes a board far sooner whole than row by row.
        let is_barren = |stretch: &Stretch| match stretch {
            Stretch::Kept { completions, .. } => completions.is_empty(),
            Stretch::Dense(_) => false,
            Stretch::Open { .. } => true,
        };
        if stretches.iter().any(Stretch::is_open)
            && stretches.iter().all(is_barren)
            && ordered::find(self.question, self.start, false, stats, cx)?.is_none()
        {
            stretches.retain(|stretch| !stretch.is_open());
        }
        let mut units = FEWEST_UNITS;
        for number in 2.. {
            while let Some(stretch) = stretches.pop_front_if(|stretch| !stretch.is_open()) {
                if cx.gives_results() && self.hand_over(stretch, stats, visit, cx)?.is_break() {
                    return Ok(());
                }
            }
            if stretches.is_empty() {
                break;
            }
            self.advance(&mut stretches, number, units, cx)?;
            units = (2 * units).min(MOST_UNITS);
        }
        Ok(())
    }

    /// Makes a round of the first open prefixes, and puts its results in their places.
    fn advance(
        &self,
        stretches: &mut VecDeque<Stretch>,
        number: u32,
        units: usize,
        cx: &Context,
    ) -> Result<()> {
        // For each unit, the stretches between the unit before and itself.
        let (mut prefixes, mut before) = (Vec::new(), vec![Vec::new()]);
        while prefixes.len() < units
            && let Some(stretch) = stretches.pop_front()
        {
            let Stretch::Open { prefix, from } = stretch else {
                before[prefixes.len()].push(stretch);
                continue;
            };
            let (position, row) = (self.with(&prefix), self.open_rows[prefix.len()]);
            let mut columns = from..position.n() as u16;
            if let Some(column) = columns.find(|&column| position.is_free(row, column.into())) {
                prefixes.push([&prefix[..], &[column]].concat());
                before.push(Vec::new());
                stretches.push_front(Stretch::Open { prefix, from: column + 1 });
            }
        }
        let mut results = self.round(number, &prefixes, cx)?.into_iter();
        let with_result =
            |before: Vec<_>| before.into_iter().chain(results.next().unwrap_or_default());
        *stretches = before.into_iter().flat_map(with_result).chain(stretches.drain(..)).collect();
        Ok(())
    }

    /// For each prefix, the stretches that take its place.
    fn round(&self, number: u32, prefixes: &[Prefix], cx: &Context) -> Result<Vec<Vec<Stretch>>> {
        if prefixes.is_empty() {
            return Ok(Vec::new());
        }
        let id = format!("{} in-order round={number}", self.question.id);
        cx.labelled(format!("completions; round {number}")).run(&Round { id, list: self, prefixes })
    }

    /// Lists the completions of a prefix for as long as a unit may take.
    fn unit(&self, prefix: &[u16], cx: &Context) -> Result<Vec<Stretch>> {
        let (settings, mut completions) = (self.question.settings, Vec::new());
        let mut keep = |found: Arrangement| {
            let column = |&row: &usize| found.columns()[row] as u16 - 1;
            completions.push(self.open_rows.iter().map(column).collect());
            Ok(if completions.len() > settings.kept { Break(()) } else { Continue(()) })
        };
        let mut effort = Effort::up_to(settings.unit);
        let explored = self.explore(prefix, (&mut 0, &mut effort), &mut keep, &cx.unwatched())?;
        let mut stretches = vec![Stretch::Kept { completions, nodes: effort.nodes }];
        match explored {
            Explored::All => {}
            Explored::Declined => return Ok(vec![Stretch::Dense(prefix.to_vec())]),
            Explored::UpTo(next_columns) => {
                // What is left of the deepest row comes first in the list.
                for (depth, &from) in next_columns.iter().enumerate().rev() {
                    let above = next_columns[..depth].iter().map(|next| next - 1);
                    let prefix = prefix.iter().copied().chain(above).collect();
                    stretches.push(Stretch::Open { prefix, from });
                }
            }
        }
        Ok(stretches)
    }

    fn hand_over(
        &self,
        stretch: Stretch,
        stats: &mut SearchStats,
        visit: &mut Visit,
        cx: &Context,
    ) -> Result<ControlFlow<()>> {
        match stretch {
            Stretch::Kept { completions, nodes } => {
                stats.nodes += nodes;
                for columns in completions {
                    let queens = self.open_rows.iter().zip(columns).map(|(&r, c)| (r, c.into()));
                    stats.completions += 1;
                    if visit(self.start.completed_by(queens)?)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                Ok(Continue(()))
            }
            Stretch::Dense(prefix) => self.stream(&prefix, stats, visit, cx),
            Stretch::Open { .. } => unreachable!("an open stretch waits for its round"),
        }
    }

    /// Lists all the completions of a prefix, and saves nothing.
    fn stream(
        &self,
        prefix: &[u16],
        stats: &mut SearchStats,
        visit: &mut Visit,
        cx: &Context,
    ) -> Result<ControlFlow<()>> {
        let mut effort = Effort::unlimited();
        let explored = self.explore(prefix, (&mut stats.completions, &mut effort), visit, cx);
        stats.nodes += effort.nodes;
        Ok(if let Explored::Declined = explored? { Break(()) } else { Continue(()) })
    }

    fn explore(
        &self,
        prefix: &[u16],
        tally: (&mut u128, &mut Effort),
        visit: &mut Visit,
        cx: &Context,
    ) -> Result<Explored> {
        if prefix.is_empty() && is_plainly_impossible(self.start, cx)? {
            return Ok(Explored::All);
        }
        explore(&mut self.with(prefix), Goal::List, self.question.settings, tally, visit, cx)
    }

    fn with(&self, prefix: &[u16]) -> Partial {
        let mut position = self.start.clone();
        for (&row, &column) in self.open_rows.iter().zip(prefix) {
            position.place(row, column.into());
        }
        position
    }

    /// Goes on from a checkpoint of version 0.1.1. Its jobs are those of a count, and hold every
    /// completion. So they are left unfinished if the first of them shows that the board is dense.
    fn finish_held_whole(
        &self,
        stats: &mut SearchStats,
        visit: &mut Visit,
        cx: &Context,
    ) -> Result<()> {
        let (question, start) = (self.question, self.start);
        let first_try = tally::try_whole(question, start, Goal::List, stats, cx)?;
        if first_try.found.completions > question.settings.kept as u128 {
            *stats = SearchStats::default();
            return match cx.gives_results() {
                true => self.stream(&[], stats, visit, cx).map(drop),
                false => Ok(()),
            };
        }
        let mut kept = tally::finish(question, start, Goal::List, first_try, stats, cx)?.kept;
        kept.sort_unstable();
        for completion in kept.into_iter().filter(|_| cx.gives_results()) {
            if visit(checked(completion)?)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Stretch {
    fn is_open(&self) -> bool {
        matches!(self, Self::Open { .. })
    }
}

struct Round<'a> {
    id: String,
    list: &'a List<'a>,
    prefixes: &'a [Prefix],
}

impl Job for Round<'_> {
    type Out = Vec<Vec<Stretch>>;
    const ROUND: bool = true;

    fn id(&self) -> String {
        self.id.clone()
    }

    fn units(&self) -> u64 {
        self.prefixes.len() as u64
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<Self::Out> {
        Ok(vec![self.list.unit(&self.prefixes[unit as usize], cx)?])
    }
}
