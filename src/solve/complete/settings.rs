//! When each method of the search takes over.

use super::endgame;
use crate::Context;
use crate::kernel::WIDTH;

/// Tests change these, to reach every rule on small boards. Stored checkpoints depend on them all,
/// and on the branching, so a change needs a new [cut](Cut) in the ids.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    /// The most open rows that are left to plain search.
    pub(super) endgame: usize,
    /// The fewest open rows on which local search is tried.
    pub(super) repair_from: usize,
    /// The least work in one turn of a stack, in batches.
    pub(super) turn: u64,
    /// The nodes that plain search may take for each completion of a count or list. More spare
    /// the bound some calls, and delay it where it wins.
    pub(super) patience: u64,
    /// The [work](super::effort) of a first try. More would spare shards some rounds, and each of them
    /// would have to do it.
    pub(super) alone: u64,
    /// A unit of quick questions begins no further one after so much work. With one first try on
    /// top, it is as long as a round's unit.
    pub(super) questions: u64,
    /// The work of a round's unit. A kill loses that much, and less makes more rounds.
    pub(super) unit: u64,
    /// The most completions that a unit of a list keeps. With more it is cheaper to find them again
    /// than to store them: each has taken under a millisecond.
    pub(super) kept: usize,
    /// Either limit allows for at least so many ways down the pruned tree.
    pub(super) descents: u64,
    /// The parts of a split, and the pruned tree's nodes in each.
    pub(super) parts: usize,
    pub(super) nodes_in_part: usize,
    /// The most [patterns](super::squares) that a hard position is cut into. Each is a far smaller search
    /// than the whole, but many together are a larger one.
    pub(super) patterns: usize,
    /// Whether the pruned tree is that of the transposed board. Its branching favours one side of the
    /// main diagonal, so this is another tree with the same answers.
    pub(super) is_transposed: bool,
}

pub(super) const USUAL: Settings = Settings {
    endgame: endgame::MOST_ROWS,
    repair_from: 0,
    turn: 32,
    patience: 4000,
    alone: 1_000_000_000,
    questions: 500_000_000,
    unit: 1_500_000_000,
    kept: 4096,
    descents: 40,
    parts: 64,
    nodes_in_part: WIDTH,
    patterns: 2000,
    is_transposed: false,
};

/// Scaling, the bound and forced moves decide every node, and stacks are divided at once.
pub(super) const TREE_ALONE: Settings =
    Settings { endgame: 0, repair_from: usize::MAX, turn: 1, patience: 0, ..USUAL };

/// The id of some jobs, and the settings that go with it.
///
/// Version 0.1.1 had units up to four times as long. The same id has to mean the same work, so the
/// ids of today's units have the word `cut=2`, and work that was begun without it goes on as it was.
pub(super) struct Cut {
    pub(super) id: String,
    pub(super) settings: Settings,
}

impl Cut {
    /// For the job of one unit that is called `id`.
    pub(super) fn of_unit(id: &str, settings: Settings, cx: &Context) -> Self {
        Self::new(id, settings, is_saved(id.to_owned(), cx))
    }

    /// For the rounds whose names start with `id`.
    pub(super) fn of_rounds(id: &str, settings: Settings, cx: &Context) -> Self {
        Self::new(id, settings, is_saved(format!("{id} round=1"), cx))
    }

    /// The id of work that begins now.
    pub(super) fn todays_id(id: &str) -> String {
        format!("{id} cut=2")
    }

    fn new(id: &str, settings: Settings, has_long_units: bool) -> Self {
        if !has_long_units {
            return Self { id: Self::todays_id(id), settings };
        }
        let (alone, questions, unit) = (2_000_000_000, 4_000_000_000, 4_000_000_000);
        Self { id: id.to_owned(), settings: Settings { alone, questions, unit, ..settings } }
    }
}

/// Whether the checkpoint of `cx` holds any work on the job of this `id`.
pub(super) fn is_saved(id: String, cx: &Context) -> bool {
    cx.store().is_some_and(|store| store.has_id(&id))
}
