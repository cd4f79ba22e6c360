//! Some completion, or the first: one question after another, each whether a prefix has any.
//!
//! A completion is a witness for all its prefixes, so only the columns to its left need a search:
//!
//! ```text
//! witness = a completion of the board, or there is none
//! for each open row, until few are left:
//!     for each free column left of the witness's:
//!         if a queen there leaves a completion, that is the witness; break
//!     put a queen on the witness's column
//! plain search finds the first completion of the rest
//! ```
//!
//! Quick questions are answered in one unit, many at a time. A hard one gets rounds of its own.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::decide::decide;
use super::effort::{Effort, in_time};
use super::partial::Partial;
use super::rounds::{Rounds, Searched, alone};
use super::search::Problem;
use super::settings::Cut;
use super::{Question, SearchStats, Settings, endgame};
use crate::board::spaced;
use crate::job::lock;
use crate::{Arrangement, Context, Result};

/// The columns that fit beside a progress bar.
const SHOWN_COLUMNS: usize = 8;

/// How far the search has come. Rows and columns count from 0.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Stage {
    /// `None` until the board is known to have a completion.
    witness: Option<Arrangement>,
    /// The first completion has the witness's columns above this row, and in it no earlier column.
    row: usize,
    column: usize,
    /// Whether the witness is the answer.
    has_ended: bool,
    /// Whether the next question has been tried, and took too long.
    is_hard: bool,
    nodes: u64,
}

struct Ordered<'a> {
    question: &'a Question<'a>,
    start: &'a Partial,
    wants_first: bool,
}

/// A completion of `start`, which is the first if it `wants_first`.
pub(super) fn find(
    question: &Question,
    start: &Partial,
    wants_first: bool,
    stats: &mut SearchStats,
    cx: &Context,
) -> Result<Option<Arrangement>> {
    let mut stage = Stage::default();
    if wants_first && question.settings.is_transposed {
        // Only refutations need a second tree, and the usual one finds the witness far sooner.
        let id = &format!("{} witness", question.id);
        let settings = Settings { is_transposed: false, ..question.settings };
        stage.witness = find(&Question { id, settings }, start, true, stats, cx)?;
    }
    let before = stats.nodes;
    let (search, stats) = (Ordered { question, start, wants_first }, Mutex::new(stats));
    let note = |stage: &Stage| {
        let mut stats = lock(&stats);
        stats.nodes = before + stage.nodes;
        if wants_first {
            stats.proved = stage.proved().to_vec();
        }
    };
    while !stage.has_ended {
        cx.check()?;
        let id = match stage.witness {
            None => question.id.to_owned(),
            Some(_) => format!("{} row={} column={}", question.id, stage.row + 1, stage.column + 1),
        };
        stage = match stage.is_hard {
            true => search.answer_in_rounds(stage, &id, cx)?,
            false => {
                let Cut { id, settings } = Cut::of_unit(&id, question.settings, cx);
                let unit = |cx: &Context| search.answer_quickly(stage.clone(), settings, &note, cx);
                alone(id, |cx| Ok(unit(cx)?.0), cx)?
            }
        };
        note(&stage);
    }
    Ok(stage.witness)
}

impl Ordered<'_> {
    /// One unit of questions. Returns the stage that it reached, and the work that it did.
    fn answer_quickly(
        &self,
        mut stage: Stage,
        settings: Settings,
        note: &dyn Fn(&Stage),
        cx: &Context,
    ) -> Result<(Stage, u64)> {
        let (mut position, mut work) = (self.start.clone(), 0);
        if stage.witness.is_none() && endgame::is_plainly_impossible(&position, cx)? {
            return Ok((Stage { has_ended: true, ..stage }, work));
        }
        while !stage.has_ended && !stage.is_hard {
            cx.check()?;
            let mut effort = Effort::up_to(settings.alone);
            if self.pose(&mut stage, &mut position) {
                if work > settings.questions {
                    break;
                }
                note(&stage);
                let cx = &cx.labelled(stage.label());
                cx.report("", 0, None);
                match in_time(decide(&position, settings, &mut effort, cx))? {
                    Some(answer) => self.take(&mut stage, answer),
                    None => stage.is_hard = true,
                }
            } else {
                let first = endgame::first(&position, &mut effort, cx)?;
                (stage.witness, stage.has_ended) = (first, true);
            }
            (stage.nodes, work) = (stage.nodes + effort.nodes, work + effort.work);
        }
        Ok((stage, work))
    }

    fn answer_in_rounds(&self, mut stage: Stage, id: &str, cx: &Context) -> Result<Stage> {
        let (mut position, mut searched) = (self.start.clone(), Searched::default());
        self.pose(&mut stage, &mut position);
        let rounds = Rounds { id, label: &stage.label(), settings: self.question.settings };
        if let Some(problem) = Problem::new(&position, self.question.settings)? {
            rounds.run(&problem, &mut searched, cx)?;
        }
        (stage.nodes, stage.is_hard) = (stage.nodes + searched.nodes, false);
        self.take(&mut stage, searched.found.kept.pop());
        Ok(stage)
    }

    /// Moves to the next question, and makes `position` the one that it is about. `false` if it is
    /// left to plain search, and `position` then has the proved columns.
    fn pose(&self, stage: &mut Stage, position: &mut Partial) -> bool {
        position.clone_from(self.start);
        let rows = self.start.open_rows();
        let searched = &rows[..rows.len().saturating_sub(self.question.settings.endgame)];
        let Some(witness) = &stage.witness else { return !searched.is_empty() };
        for &row in searched {
            let own = witness.columns()[row] as usize - 1;
            if row > stage.row {
                (stage.row, stage.column) = (row, 0);
            }
            if row == stage.row
                && let Some(column) = (stage.column..own).find(|&at| position.is_free(row, at))
            {
                stage.column = column;
                position.place(row, column);
                return true;
            }
            position.place(row, own);
        }
        false
    }

    /// Takes the `answer` to the question that was last posed. The stage always moves on, since it
    /// names the next job, and a checkpoint would give an old result for an old name.
    fn take(&self, stage: &mut Stage, answer: Option<Arrangement>) {
        match (&stage.witness, &answer) {
            (None, _) => stage.has_ended = answer.is_none() || !self.wants_first,
            (Some(_), Some(_)) => (stage.row, stage.column) = (stage.row + 1, 0),
            (Some(_), None) => stage.column += 1,
        }
        stage.witness = answer.or(stage.witness.take());
    }
}

impl Stage {
    fn proved(&self) -> &[u32] {
        self.witness.as_ref().map_or(&[], |witness| &witness.columns()[..self.row])
    }

    fn label(&self) -> String {
        let proved = self.proved();
        if proved.is_empty() {
            return "searching for a completion".into();
        }
        let hidden = proved.len().saturating_sub(SHOWN_COLUMNS);
        let dots = if hidden > 0 { "… " } else { "" };
        format!("proved to row {}: {dots}{}", proved.len(), spaced(&proved[hidden..]))
    }
}

#[cfg(test)]
mod tests {
    use super::super::settings::USUAL;
    use super::*;

    /// With all limits a hundredth of the usual, n = 42 is to its units what n = 115 is to those.
    #[test]
    fn a_unit_of_quick_questions_is_no_longer_than_one_of_a_round() {
        let [alone, questions, unit] =
            [USUAL.alone, USUAL.questions, USUAL.unit].map(|it| it / 100);
        let settings = Settings { alone, questions, unit, descents: 0, turn: 1, ..USUAL };
        let (question, start) = (&Question { id: "first", settings }, &Partial::new(42, &[], &[]));
        let (search, cx) = (Ordered { question, start, wants_first: true }, &Context::default());
        let (mut stage, mut units) = (Stage::default(), Vec::new());
        while !stage.has_ended {
            if stage.is_hard {
                stage = search.answer_in_rounds(stage, "hard", cx).unwrap();
            } else {
                let (reached, work) = search.answer_quickly(stage, settings, &|_| (), cx).unwrap();
                stage = reached;
                units.push(work);
            }
        }
        assert!(units.iter().sum::<u64>() > 3 * unit, "{units:?}");
        assert!(units.iter().all(|&work| work <= unit), "{units:?}");
    }
}
