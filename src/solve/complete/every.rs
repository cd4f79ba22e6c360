//! Every completion of a position, counted or listed in order.
//!
//! Plain search is far faster for each node, and the bound needs far fewer nodes where completions
//! are scarce. So plain search goes first, and gives up soon where it is losing:
//!
//! ```text
//! explore(position):
//!     plain search ends within its limits: hand over its completions, sorted
//!     it found none, and `decide` proves that there is none: return
//!     for each free cell of one open row: explore(position with a queen there)
//! ```
//!
//! That row is the top one for a list, which keeps it in order, and the narrowest for a count.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Continue};

use super::Settings;
use super::decide::decide;
use super::effort::{Effort, in_time};
use super::endgame::{Endgame, node_work};
use super::partial::Partial;
use super::path::{Goal, Limits, Outcome};
use crate::job::in_order;
use crate::{Arrangement, Context, Result};

/// The nodes that one plain search may forecast, at first and once as many have been searched.
/// More split less, which saves nodes, and hold back a list's start, more memory and other threads.
const FIRST_PIECE: u64 = 1 << 21;
const LARGEST_PIECE: u64 = 1 << 23;
/// Plain searches that are started together. More keep more threads busy, and each may hold some
/// megabytes of a list.
const PIECES_AT_ONCE: usize = 16;

/// A position that is split on a row.
struct Split {
    row: usize,
    /// The columns before this one have been started.
    next_column: usize,
    started: VecDeque<Child>,
}

struct Child {
    column: usize,
    /// Plain search, unless there are too many cells for it.
    outcome: Option<Outcome>,
}

/// How far a position has been searched.
pub(super) enum Explored {
    All,
    /// The visitor wanted no more.
    Declined,
    /// The work ran out. For each row that it had split on, this is the first column that it had not
    /// begun; in all but the last, it was at work below the column before.
    UpTo(Vec<u16>),
}

/// Adds the completions to `count` as it finds them. For a list it also gives them to `visit`, in
/// order, until that breaks or fails.
pub(super) fn explore(
    position: &mut Partial,
    goal: Goal,
    settings: Settings,
    (count, effort): (&mut u128, &mut Effort),
    visit: &mut dyn FnMut(Arrangement) -> Result<ControlFlow<()>>,
    cx: &Context,
) -> Result<Explored> {
    let limits = |effort: &Effort| Limits {
        patience: settings.patience,
        remaining: effort.nodes.clamp(FIRST_PIECE, LARGEST_PIECE),
    };
    let work = node_work(position.open_rows().len());
    let mut witness: Option<Arrangement> = None;
    let mut splits: Vec<Split> = Vec::new();
    let search = |endgame: Endgame| endgame.search(goal, limits(effort), cx);
    let mut outcome = Endgame::new(position).map(search).transpose()?;
    loop {
        let nodes = outcome.as_ref().map_or(0, |outcome| outcome.nodes);
        effort.add(nodes, nodes * work);
        cx.report("completions", u64::try_from(*count).unwrap_or(u64::MAX), None);
        match outcome {
            Some(outcome) if !outcome.gave_up => {
                *count += u128::from(outcome.completions);
                if goal == Goal::List && outcome.each(position, visit, cx)?.is_break() {
                    return Ok(Explored::Declined);
                }
            }
            _ => {
                let mut has_any = outcome.is_some_and(|outcome| outcome.completions > 0)
                    || witness.as_ref().is_some_and(|witness| position.leads_to(witness));
                if !has_any {
                    match in_time(decide(position, settings, effort, &cx.unwatched()))? {
                        Some(None) => {}
                        Some(found) => (has_any, witness) = (true, found),
                        None => {
                            splits.push(Split::new(position, goal));
                            return Ok(stopped_at(&splits, position));
                        }
                    }
                }
                if has_any {
                    splits.push(Split::new(position, goal));
                }
            }
        }
        outcome = loop {
            if effort.left() == 0 && !splits.is_empty() {
                return Ok(stopped_at(&splits, position));
            }
            let Some(split) = splits.last_mut() else { return Ok(Explored::All) };
            position.lift(split.row);
            if split.started.is_empty() {
                split.start_children(position, goal, limits(effort), cx)?;
            }
            if let Some(Child { column, outcome }) = split.started.pop_front() {
                position.place(split.row, column);
                break outcome;
            }
            splits.pop();
        };
    }
}

fn stopped_at(splits: &[Split], position: &Partial) -> Explored {
    let next_column = |split: &Split| position.queen(split.row).map_or(0, |at| at as u16 + 1);
    Explored::UpTo(splits.iter().map(next_column).collect())
}

/// The open row with the fewest free cells; on a roomy board, the top one.
pub(super) fn narrow_row(position: &Partial) -> usize {
    let narrowest = Endgame::new(position).and_then(|endgame| endgame.narrowest_row());
    narrowest.unwrap_or_else(|| position.open_rows()[0])
}

impl Split {
    fn new(position: &Partial, goal: Goal) -> Self {
        let row = if goal == Goal::Count { narrow_row(position) } else { position.open_rows()[0] };
        Self { row, next_column: 0, started: VecDeque::new() }
    }

    /// Searches below the next few cells of the row, side by side.
    fn start_children(
        &mut self,
        position: &mut Partial,
        goal: Goal,
        limits: Limits,
        cx: &Context,
    ) -> Result<()> {
        let free = (self.next_column..position.n()).filter(|&at| position.is_free(self.row, at));
        let columns: Vec<_> = free.take(PIECES_AT_ONCE).collect();
        self.next_column = columns.last().map_or(position.n(), |last| last + 1);
        let children = columns.into_iter().map(|column| {
            position.place(self.row, column);
            let endgame = Endgame::new(position);
            position.lift(self.row);
            (column, endgame)
        });
        let search = |(column, endgame): (usize, Option<Endgame>), cx: &Context| {
            let outcome = endgame.map(|endgame| endgame.search(goal, limits, cx)).transpose()?;
            Ok(Child { column, outcome })
        };
        in_order(cx, children, PIECES_AT_ONCE, search, |child| {
            self.started.push_back(child);
            Ok(Continue(()))
        })
    }
}
