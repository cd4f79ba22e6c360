//! The count of completions as jobs: one quick try, and then rounds.
//!
//! The same jobs can keep what they count, which is how a checkpoint of version 0.1.1 holds a list.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use super::effort::{Effort, Stop, in_time};
use super::endgame::is_plainly_impossible;
use super::every::{Explored, explore, narrow_row};
use super::partial::Partial;
use super::path::Goal;
use super::rounds::{Divisible, Found, Rounds, Searched, alone};
use super::settings::{Cut, is_saved};
use super::{Question, SearchStats, Settings, ordered};
use crate::job::lock;
use crate::{Context, Result};

/// What came of searching the whole board for a few seconds.
pub(super) struct FirstTry {
    pub(super) found: Found,
    /// Whether that is all.
    is_whole: bool,
}

/// Leaves the number of completions of `start` in `stats`.
pub(super) fn count(
    question: &Question,
    start: &Partial,
    stats: &mut SearchStats,
    cx: &Context,
) -> Result<()> {
    let first_try = try_whole(question, start, Goal::Count, stats, cx)?;
    finish(question, start, Goal::Count, first_try, stats, cx).map(drop)
}

/// Whether the checkpoint holds a first try that version 0.1.1 made.
pub(super) fn has_begun(question: &Question, cx: &Context) -> bool {
    is_saved(first_try_id(question), cx)
}

fn first_try_id(question: &Question) -> String {
    format!("{} whole", question.id)
}

pub(super) fn try_whole(
    question: &Question,
    start: &Partial,
    goal: Goal,
    stats: &mut SearchStats,
    cx: &Context,
) -> Result<FirstTry> {
    let Cut { id, settings } = Cut::of_unit(&first_try_id(question), question.settings, cx);
    let least = Mutex::new(0);
    let tree = Positions { start, goal, settings };
    let search = |cx: &Context| {
        let (mut effort, mut found) = (Effort::up_to(settings.alone), Found::default());
        let ended = match is_plainly_impossible(start, cx)? {
            true => Ok(()),
            false => tree.add(start, &mut found, &mut effort, cx),
        };
        *lock(&least) = found.completions;
        let is_whole = in_time(ended)?.is_some();
        found.kept.retain(|_| is_whole);
        Ok((found, is_whole, effort.nodes))
    };
    let tried = alone(id, search, cx);
    stats.completions = *lock(&least);
    let (found, is_whole, nodes) = tried?;
    (stats.completions, stats.nodes) = (found.completions, nodes);
    Ok(FirstTry { found, is_whole })
}

/// All that `start` holds, by rounds if the first try did not find it.
pub(super) fn finish(
    question: &Question,
    start: &Partial,
    goal: Goal,
    FirstTry { found, is_whole }: FirstTry,
    stats: &mut SearchStats,
    cx: &Context,
) -> Result<Found> {
    // The pruned tree refutes a board far sooner whole than row by row.
    if is_whole
        || (found.completions == 0 && ordered::find(question, start, false, stats, cx)?.is_none())
    {
        return Ok(found);
    }
    let (id, settings) = (&format!("{} parts", question.id), question.settings);
    let (tree, mut searched) = (Positions { start, goal, settings }, Searched::default());
    let ended = Rounds { id, label: "completions", settings }.run(&tree, &mut searched, cx);
    stats.completions = stats.completions.max(searched.found.completions);
    stats.nodes += searched.nodes;
    ended.map(|()| searched.found)
}

/// The tree of plain search: a part is a position with more queens.
struct Positions<'a> {
    start: &'a Partial,
    goal: Goal,
    settings: Settings,
}

/// The rows and columns of the queens that are added to the start.
type Queens = Vec<(u16, u16)>;

impl Positions<'_> {
    fn with(&self, queens: &Queens) -> Partial {
        let mut position = self.start.clone();
        queens.iter().for_each(|&(row, column)| position.place(row.into(), column.into()));
        position
    }

    fn add(
        &self,
        position: &Partial,
        found: &mut Found,
        effort: &mut Effort,
        cx: &Context,
    ) -> Result<(), Stop> {
        let mut keep = |completion| {
            found.kept.push(completion);
            Ok(Continue(()))
        };
        let tally = (&mut found.completions, effort);
        match explore(&mut position.clone(), self.goal, self.settings, tally, &mut keep, cx)? {
            Explored::UpTo(_) => Err(Stop::TooLong),
            Explored::All | Explored::Declined => Ok(()),
        }
    }
}

impl Divisible for Positions<'_> {
    type Part = Queens;
    const WANTS_ONE: bool = false;

    /// Fills one row after another, level by level, until there are enough parts.
    fn split(&self, part: Option<&Queens>, _: &mut Effort, cx: &Context) -> Result<Vec<Queens>> {
        let mut parts = VecDeque::from([part.cloned().unwrap_or_default()]);
        let open = self.start.open_rows().len();
        while parts.len() < self.settings.parts
            && let Some(queens) = parts.pop_front_if(|queens| queens.len() < open)
        {
            cx.check()?;
            let position = self.with(&queens);
            let row = narrow_row(&position);
            let free = (0..position.n()).filter(|&column| position.is_free(row, column));
            parts.extend(free.map(|column| [&queens[..], &[(row as u16, column as u16)]].concat()));
        }
        Ok(parts.into())
    }

    fn search(&self, queens: &Queens, effort: &mut Effort, cx: &Context) -> Result<Found, Stop> {
        let mut found = Found::default();
        self.add(&self.with(queens), &mut found, effort, cx).map(|()| found)
    }
}
