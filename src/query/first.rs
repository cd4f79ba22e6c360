//! One solution of a board: any, or the first.

use super::PartialBoard;
use super::engine::Engine;
use crate::error::check_size;
use crate::job::Single;
use crate::solve::{Completions, SearchStats, Stage, failed_check};
use crate::tree::FirstSearch;
use crate::{Arrangement, Context, Result, Tree};

/// The largest empty board whose cells the search for completions can hold.
pub(crate) const LARGEST_PROVED: u32 = 1000;

/// The lexicographically first solution for `n`, from 1 to 1000, without its step.
///
/// Past n = 74 it may take minutes or far longer, so give the context a timeout or a checkpoint.
///
/// ```
/// let first = queens::first_arrangement(34, &Default::default())?.unwrap();
/// assert_eq!(first.columns()[..11], [1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 18]);
/// assert_eq!(queens::first_arrangement(3, &Default::default())?, None);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn first_arrangement(n: u32, cx: &Context) -> Result<Option<Arrangement>> {
    check_size("the search for the first arrangement", n, LARGEST_PROVED)?;
    PartialBoard::new(n)?.first(cx)
}

/// The same arrangement from the pruned tree of the transposed board, which is slower. It is
/// another tree, and so serves to confirm the first.
pub(crate) fn first_transposed(n: u32, cx: &Context) -> Result<Option<Arrangement>> {
    let completer = PartialBoard::new(n)?.completer().by_the_transposed_tree();
    completer.one(Completions::First, &mut SearchStats::default(), cx)
}

impl PartialBoard {
    pub(super) fn one(
        &self,
        wanted: Completions,
        stats: &mut SearchStats,
        cx: &Context,
    ) -> Result<Option<Arrangement>> {
        match self.engine(wanted, cx.store())? {
            Engine::Theorem => {
                // There is nothing to compute, but a batch run needs a job that it can finish.
                stats.stage = Some(Stage::Inspection);
                let id = format!("first v1 n={}{}", self.n(), self.variant().id_suffix());
                cx.run(&Single::new(id, |_: &Context| Ok(0))).map(|_: u128| None)
            }
            Engine::Walk(_)
                if wanted == Completions::First && !self.variant().is_lexicographic() =>
            {
                self.first_in(&Tree::new(self.n(), self.variant())?, stats, cx)
            }
            Engine::Walk(search) => self.first_in(&self.tree(search)?, stats, cx),
            Engine::Completer | Engine::Split => self.completer().one(wanted, stats, cx),
        }
    }

    /// The first solution under the default rules and search, for a task that goes on to further jobs.
    /// So a shard gets it too, where it would leave the answer of a search to the merge.
    pub(crate) fn first_in_any_shard(&self, cx: &Context) -> Result<Option<Arrangement>> {
        self.completer().first_in_any_shard(cx)
    }

    fn first_in(
        &self,
        tree: &Tree,
        stats: &mut SearchStats,
        cx: &Context,
    ) -> Result<Option<Arrangement>> {
        let first = cx.run(&FirstSearch::new(tree))?;
        stats.completions = first.arrangement.is_some().into();
        (stats.nodes, stats.stage) = (first.placements as u64, Some(Stage::PlainSearch));
        match first.arrangement {
            Some(found) if !found.is_solution_under(self.variant().rules())? => Err(failed_check()),
            found => Ok(found),
        }
    }
}
