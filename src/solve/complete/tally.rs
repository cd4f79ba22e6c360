//! The count or the list of completions as jobs: one quick try, and then rounds.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use super::effort::{Effort, Stop, in_time};
use super::endgame::is_plainly_impossible;
use super::every::{explore, narrow_row};
use super::partial::Partial;
use super::path::Goal;
use super::rounds::{Divisible, Found, Rounds, Searched, alone};
use super::{Known, Question, Settings, ordered};
use crate::job::lock;
use crate::{Context, Result};

/// The completions of `start`: their number, and for a list all of them, in order.
pub(super) fn find_all(
    question: &Question,
    start: &Partial,
    goal: Goal,
    known: &mut Known,
    cx: &Context,
) -> Result<Found> {
    let (settings, least) = (question.settings, Mutex::new(0));
    let tree = Positions { start, goal, settings };
    let try_whole = |cx: &Context| {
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
    let tried = alone(format!("{} whole", question.id), try_whole, cx);
    known.completions = *lock(&least);
    let (mut found, is_whole, nodes) = tried?;
    (known.completions, known.nodes) = (found.completions, nodes);

    // The pruned tree refutes a board far sooner whole than row by row.
    if !is_whole
        && (found.completions > 0 || ordered::find(question, start, false, known, cx)?.is_some())
    {
        let (id, mut searched) = (&format!("{} parts", question.id), Searched::default());
        let ended =
            Rounds { id, label: "completions", limit: settings.unit }.run(&tree, &mut searched, cx);
        known.completions = known.completions.max(searched.found.completions);
        known.nodes += searched.nodes;
        found = ended.map(|()| searched.found)?;
    }
    found.kept.sort_unstable();
    Ok(found)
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
        explore(&mut position.clone(), self.goal, self.settings, tally, &mut keep, cx)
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
