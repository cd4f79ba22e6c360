//! How many solutions, nodes and leaves there are: below one node, or in a whole tree.

use std::ops::ControlFlow::Continue;

use super::PartialBoard;
use super::engine::{Engine, splits_leaves};
use super::seek::Counted;
use super::variant_count::{Kept, VariantCount, symmetric_units};
use crate::count::{self, Activity, Count, SplitProfile, Version};
use crate::error::check_size;
use crate::job::{ForVariant, Outline, Store};
use crate::solve::{Completions, SearchStats};
use crate::tree::{Cut, LARGEST_TREE, LARGEST_WALK, Node, Profile, Profiles};
use crate::{Context, Error, Job, Result, Rules, Search, Summary, Tree, Variant};

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SolutionCounts {
    /// All solutions.
    pub total: u128,
    /// Those that a half turn leaves as they are.
    pub half_turn: u128,
    /// Those that a quarter turn leaves as they are; they count in `half_turn` too.
    pub quarter_turn: u128,
    #[serde(skip)]
    pub(super) unique: u128,
}

impl SolutionCounts {
    /// The solutions up to those rotations and reflections that keep the rules and the open cells.
    pub fn unique(&self) -> u128 {
        self.unique
    }
}

impl From<count::Counts> for SolutionCounts {
    fn from(counts @ count::Counts { total, half_turn, quarter_turn }: count::Counts) -> Self {
        Self { total, half_turn, quarter_turn, unique: counts.unique() }
    }
}

/// Counts the solutions of the empty `n` x `n` board, for `n` from 1 to 32.
///
/// ```
/// let counts = queens::count_solutions(8, &queens::Context::default())?;
/// assert_eq!((counts.total, counts.unique()), (92, 12));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count_solutions(n: u32, cx: &Context) -> Result<SolutionCounts> {
    PartialBoard::to_count(n, &Variant::default())?.counts(cx)
}

/// The largest n whose solutions some engine can count.
fn largest_total(variant: &Variant) -> u32 {
    match variant.rules() {
        Rules::Queens if variant.has_board() => crate::solve::Completer::LARGEST,
        Rules::Queens => count::LARGEST,
        _ => LARGEST_WALK,
    }
}

/// The same, where the symmetric solutions are wanted too.
pub(crate) fn largest_count(variant: &Variant) -> u32 {
    largest_total(variant).min(LARGEST_TREE)
}

fn check_count(n: u32, variant: &Variant) -> Result<()> {
    let what = match variant.rules() {
        Rules::Queens => "count".into(),
        rules => format!("count for {rules}"),
    };
    check_size(&what, n, largest_total(variant))
}

/// The job of the colour split that `make` gives: by the first cut if `stored` work has got further on
/// that one, and otherwise by the latest.
fn as_begun<J: Job>(stored: Option<&Store>, make: impl Fn(Version) -> Result<J>) -> Result<J> {
    let latest = make(Version::Latest)?;
    match stored.is_some_and(|it| it.is_further_in_another_version(&Outline::of(&latest))) {
        true => make(Version::First),
        false => Ok(latest),
    }
}

/// The way that a board's solutions are counted.
pub(crate) enum Counting {
    /// One job, for the empty board under the default rules.
    Split(Box<ForVariant<Count>>),
    /// One job, for any other.
    Variant(Box<VariantCount>),
    /// The search for completions, whose jobs are known only as it goes.
    Completer,
}

impl PartialBoard {
    /// The number of solutions in all, up to symmetry, and of those that a turn keeps. It takes n
    /// up to 64.
    ///
    /// ```
    /// let corner = queens::PartialBoard::new(8)?.with_queen(1, 1)?;
    /// let counts = corner.counts(&Default::default())?;
    /// assert_eq!((counts.total, counts.unique()), (4, 2));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn counts(&self, cx: &Context) -> Result<SolutionCounts> {
        let (tree, mut stats) = (self.tree(Search::Plain)?, SearchStats::default());
        if let Some(counts) = self.count_into(&mut stats, cx)? {
            return Ok(counts);
        }
        // The search for the symmetric solutions is half as deep, and too short to be worth saving.
        let mut kept = Kept::of_total(stats.completions);
        if stats.completions > 0 && cx.gives_results() {
            for unit in 0..symmetric_units(&tree) {
                kept.merge(Kept::symmetric(&tree, unit, cx)?);
            }
        }
        Ok(kept.counts(&self.variant().symmetries(self.n())))
    }

    /// The board of a variant, unless no engine can count its solutions.
    pub(crate) fn to_count(n: u32, variant: &Variant) -> Result<Self> {
        check_count(n, variant)?;
        Self::of(n, variant)
    }

    /// The fastest way, unless `stored` work has begun on another.
    pub(crate) fn counting(&self, stored: Option<&Store>, threads: usize) -> Result<Counting> {
        check_count(self.n(), self.variant())?;
        Ok(match self.engine(Completions::Count, stored)? {
            Engine::Completer => Counting::Completer,
            Engine::Split if self.variant().has_default_solutions() => {
                let count = |version| Count::new(self.n(), threads, version);
                Counting::Split(Box::new(as_begun(stored, |version| {
                    Ok(ForVariant::new(count(version)?, self.variant()))
                })?))
            }
            engine => Counting::Variant(Box::new(VariantCount::new(self, engine, threads)?)),
        })
    }

    /// Leaves the number of solutions in `stats`, or a lower bound if it is cut short. It returns
    /// the other counts too, where the engine has found them on its way.
    pub(super) fn count_into(
        &self,
        stats: &mut SearchStats,
        cx: &Context,
    ) -> Result<Option<SolutionCounts>> {
        // The checkpoint is opened first, since the work in it may decide the engine.
        cx.for_request(
            &self.count_id(),
            || Ok(None),
            |cx| {
                let counts = match self.counting(cx.store(), cx.threads())? {
                    Counting::Split(job) => cx.run(&*job)?.into(),
                    Counting::Variant(job) => {
                        let kept = cx.run(&*job);
                        stats.completions = job.found_so_far();
                        kept?.counts(job.symmetries())
                    }
                    Counting::Completer => {
                        let no_list = &mut |_| Ok(Continue(()));
                        return self
                            .completer()
                            .search(Completions::Count, stats, cx, no_list)
                            .map(|()| None);
                    }
                };
                stats.completions = counts.total;
                Ok(Some(counts))
            },
        )
    }

    /// The id of the job that counts by the plain walk, which also names any count's checkpoint.
    pub(super) fn count_id(&self) -> String {
        format!("count v1 n={}{}", self.n(), self.variant().id_suffix())
    }
}

/// The leaves or the solutions below one node, on one thread.
pub(super) fn count_below(node: &Node, counted: Counted, cx: &Context) -> Result<u128> {
    Ok(counted.of(&Profile::of(node, cx)?))
}

/// The job that counts the nodes and leaves of a whole tree.
pub(crate) enum LeafCounting {
    Walk(Box<Profiles>),
    Split(Box<SplitProfile>),
}

impl LeafCounting {
    /// The faster one, for a run on this many threads.
    pub(crate) fn fastest(tree: &Tree, stored: Option<&Store>, threads: usize) -> Result<Self> {
        match splits_leaves(tree.n(), tree.variant()) {
            true => Self::split(tree, stored, threads),
            false => Self::walk(tree),
        }
    }

    pub(crate) fn walk(tree: &Tree) -> Result<Self> {
        Ok(Self::Walk(Box::new(Profiles(Cut::for_counts(tree)?))))
    }

    pub(crate) fn split(tree: &Tree, stored: Option<&Store>, threads: usize) -> Result<Self> {
        let job = as_begun(stored, |version| {
            SplitProfile::new(tree.n(), tree.variant(), threads, version)
        })?;
        Ok(Self::Split(Box::new(job)))
    }
}

/// The nodes and leaves of each length in a whole tree.
pub(super) fn profile(tree: &Tree, cx: &Context) -> Result<Profile> {
    match LeafCounting::fastest(tree, None, cx.threads())? {
        LeafCounting::Walk(job) => cx.run(&*job),
        LeafCounting::Split(job) => cx.run(&*job).map(Profile::from),
    }
}

/// The job that counts the solutions through each cell without a walk.
pub(crate) fn activity_by_split(
    tree: &Tree,
    stored: Option<&Store>,
    threads: usize,
) -> Result<ForVariant<Activity>> {
    let variant = tree.variant();
    if !variant.has_default_solutions() {
        return Err(Error::Invalid(format!(
            "the colour split gives activity only for queens on an empty board, not for this \
             variant ({variant}); use the walk"
        )));
    }
    as_begun(stored, |version| {
        Ok(ForVariant::new(Activity::new(tree.n(), threads, version)?, variant))
    })
}
