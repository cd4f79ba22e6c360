//! The first solution's step, with the placements and backtracks that lead to it.
//!
//! A search for it cannot know how far it has to go. But where the arrangement can be proved at once,
//! all that comes before it is known too: the subtrees left of the way to it. Counting those is a job
//! of a known size, which can be planned and shared out.

use super::PartialBoard;
use super::engine::LARGEST_WALKED_FIRST;
use super::subtree_job::SubtreeJob;
use crate::generator::Generator;
use crate::job::Store;
use crate::tree::{FirstSearch, FirstSolution, Prober, between};
use crate::{Arrangement, Context, Result, Search, Tree};

/// The count by sides goes through about so many leaves in the time that a walk takes for one. It
/// only chooses the words of a note.
const BY_SIDES_FOR_ONE_WALKED: f64 = 6.0;

impl Tree {
    /// Runs the search as far as its first solution, or to its end if there is none. For the default
    /// variant, that takes minutes at most up to n = 45, and years from about n = 56 on.
    ///
    /// ```
    /// let first = queens::Tree::classic(10)?.first_solution(&Default::default())?;
    /// assert_eq!((first.step(), first.placements, first.backtracks()), (Some(36), 102, 92));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn first_solution(&self, cx: &Context) -> Result<FirstSolution> {
        // The checkpoint is opened first, since the work in it may decide the job.
        let count = |cx: &Context| {
            if !self.proves_first(cx.store()) {
                return cx.run(&FirstSearch::new(self)).map(FirstSolution::finished);
            }
            let (arrangement, before) = self.prove_first(cx)?;
            Ok(FirstSolution::after(&cx.run(&before)?, arrangement))
        };
        cx.for_request(&FirstSearch::id_for(self), || Ok(None), count)
    }

    /// Whether the arrangement is proved first. That is faster for a large n, where there is such a
    /// proof; but where `stored` work has begun only a search, that goes on.
    pub(crate) fn proves_first(&self, stored: Option<&Store>) -> bool {
        let is_begun = |id: String| stored.is_some_and(|it| it.has_id(&id));
        self.n() > LARGEST_WALKED_FIRST
            && self.variant().has_proof_of_first()
            && (is_begun(self.first_step_id()) || !is_begun(FirstSearch::id_for(self)))
    }

    /// The id of the job that [`prove_first`](Self::prove_first) gives.
    pub(crate) fn first_step_id(&self) -> String {
        format!("first-step v1 {}", self.id())
    }

    /// The first arrangement, and the job that counts all before it. On an empty board the proof takes a
    /// few seconds at most, so each shard does it for itself, and no checkpoint keeps it.
    pub(crate) fn prove_first(&self, cx: &Context) -> Result<(Option<Arrangement>, SubtreeJob)> {
        let board = PartialBoard::of(self.n(), self.variant())?;
        let first = board.first(&cx.clone().without_checkpoint())?;
        let before = match &first {
            Some(found) => {
                let columns = Vec::from_iter(found.columns().iter().map(|&column| column as u8));
                between(&self.root(), &[], &columns)
            }
            None => vec![self.root()],
        };
        Ok((first, SubtreeJob::new(self.first_step_id(), self.n() as usize, before)))
    }

    /// [`first_solution`](Self::first_solution) takes roughly as long as a walk of so many leaves. It
    /// is 0 where it is sure to be short, or where nothing is known.
    #[doc(hidden)]
    pub fn first_solution_cost(&self, cx: &Context) -> Result<f64> {
        if self.variant().is_default() && self.n() < 40 || !self.proves_first(None) {
            return Ok(0.0);
        }
        let cx = &cx.clone().without_checkpoint();
        let probes = match PartialBoard::of(self.n(), self.variant())?.first(cx)? {
            Some(first) => Prober::of(self).before(&first),
            None => Prober::of(self),
        };
        let leaves: f64 = probes.run(&mut Generator::new(0, 0), cx.kernel()).leaves.iter().sum();
        let is_by_sides = self.variant().search() == Search::Plain;
        Ok(leaves / if is_by_sides { BY_SIDES_FOR_ONE_WALKED } else { 1.0 })
    }
}
