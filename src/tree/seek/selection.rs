//! A part of the list of leaves, cut into pieces that threads can go through side by side.
//!
//! The kernel counts each small subtree ahead, which gives the step of the next one.

use super::number as seek;
use super::number::Counted;
use crate::generator::Generator;
use crate::job::check_memory;
use crate::tree::path::text_of;
use crate::tree::walk::expansion::{LARGEST_EXPANSION, batches_below};
use crate::tree::{Descent, Leaves, Node, Prober, Profile, Tree};
use crate::{Context, Error, Kernel, Result, Search};

/// Whether a leaf fills every row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafKind {
    /// It does, and so is a solution.
    Complete,
    /// It does not.
    Short,
}

/// Which leaves to list, in order: those that meet all the conditions given.
#[derive(Clone, Copy, Debug)]
pub struct LeafSelection {
    root: Node,
    prefix: Node,
    from: Option<u128>,
    only: Option<LeafKind>,
    limit: Option<u128>,
    steps: bool,
}

/// Selected leaves of one small subtree, from the first leaf below `start` on.
pub(crate) struct Piece {
    root: Node,
    start: Node,
    /// That of the first leaf below `start`.
    step: u128,
    only: Option<LeafKind>,
    pub leaves: usize,
}

impl LeafSelection {
    /// All leaves for a board of size `n`, from 1 to 64.
    pub fn new(n: u32) -> Result<Self> {
        Ok(Self::of(&Tree::classic(n)?))
    }

    /// All leaves of a tree.
    pub fn of(tree: &Tree) -> Self {
        let root = tree.root();
        Self { root, prefix: root, from: None, only: None, limit: None, steps: true }
    }

    /// Takes the leaves that start with these columns. It fails if they are no node of the tree, or
    /// if the search does not fill the rows from the top.
    pub fn with_prefix(self, columns: &[impl Copy + Into<u32>]) -> Result<Self> {
        if self.root.search() == Search::FewestOptions && !columns.is_empty() {
            return Err(Error::Invalid(
                "fewest-options does not fill the rows from the top, so its list has no prefixes; \
                 start at a step instead"
                    .into(),
            ));
        }
        self.below(columns)
    }

    /// Takes the leaves below the node with these [columns](crate::Leaf::columns), for any search.
    pub fn below(self, columns: &[impl Copy + Into<u32>]) -> Result<Self> {
        let columns: Vec<u32> = columns.iter().map(|&column| column.into()).collect();
        Ok(Self { prefix: self.root.with_columns(&columns)?, ..self })
    }

    /// Takes the leaves from this step on.
    pub fn starting_at(self, step: u128) -> Self {
        Self { from: Some(step), ..self }
    }

    /// Takes one kind of leaf.
    pub fn only(self, kind: LeafKind) -> Self {
        Self { only: Some(kind), ..self }
    }

    /// Stops after this many leaves that meet the other conditions.
    pub fn with_limit(self, leaves: u128) -> Self {
        Self { limit: Some(leaves), ..self }
    }

    /// Leaves out the steps, so that the leaves before a prefix need not be counted.
    pub fn without_steps(self) -> Self {
        Self { steps: false, ..self }
    }

    /// Whether the prefix is itself a leaf.
    pub fn is_one_leaf(&self) -> bool {
        self.prefix.is_leaf()
    }

    /// Roughly how many earlier leaves must be counted before the first can be listed. This takes
    /// a few random descents, and tells a wait of seconds from one of years.
    pub fn estimate_skipped(&self) -> f64 {
        let before_step = self.from.map_or(0.0, |step| {
            seek::estimate_leaves(&self.root).min(step.saturating_sub(1) as f64)
        });
        match self.steps {
            true => before_step.max(seek::estimate_before(&self.root, &self.prefix)),
            false => before_step,
        }
    }

    /// Fails if `most` leaves of the selection, or all of it, would not fit in memory as an array.
    /// `kept` gives the rows that so many leaves make. A probe of some milliseconds tells their
    /// number to a few percent.
    pub(crate) fn check_memory(
        &self,
        most: u128,
        kept: impl FnOnce(f64) -> f64,
        cx: &Context,
    ) -> Result<()> {
        /// Fewer leaves than this are not worth a probe.
        const FEW: f64 = 2e7;
        let most = self.limit.unwrap_or(u128::MAX).min(most) as f64;
        if self.is_ruled_out() || most.min(seek::estimate_leaves(&self.prefix)) < FEW {
            return Ok(());
        }
        let leaves = Prober::below(&self.prefix).run(&mut Generator::new(0, 0), cx.kernel()).leaves;
        let (all, complete) = (leaves.iter().sum::<f64>(), leaves[leaves.len() - 1]);
        let share = match self.only {
            None => 1.0,
            Some(LeafKind::Complete) => complete / all,
            Some(LeafKind::Short) => 1.0 - complete / all,
        };
        let start = seek::estimate_before(&self.root, &self.prefix);
        let skipped = self.from.map_or(0.0, |step| (step as f64 - start).max(0.0));
        let rows = most.min(kept((all - skipped) * share));
        let what = format!("an array of about {rows:.1e} rows");
        check_memory(&what, (rows * self.n() as f64) as u64, "take it in batches")
    }

    /// Whether it asks for the solutions of a board that plainly has none.
    fn is_ruled_out(&self) -> bool {
        let root = &self.root;
        self.only == Some(LeafKind::Complete)
            && (root.rules().rule_out(root.n() as u32) || root.free_cells().contains(&0))
    }

    pub(crate) fn n(&self) -> usize {
        self.root.n()
    }

    pub(crate) fn has_steps(&self) -> bool {
        self.steps
    }

    /// The node where the list starts, and its step.
    fn start(&self, cx: &Context) -> Result<(Node, u128)> {
        if let Some(from) = self.from {
            let leaf = seek::leaf_at(&self.root, Counted::Leaves, from, cx)?;
            if leaf.path().starts_with(self.prefix.path()) {
                return Ok((leaf, from));
            }
            if leaf.path().choices().gt(self.prefix.path().choices()) {
                let prefix = text_of(self.prefix.columns());
                return Err(Error::Invalid(format!(
                    "step {from} is past the last leaf that starts with `{prefix}`; give an \
                     earlier one"
                )));
            }
        }
        let step = if self.steps {
            seek::first_number(&self.root, Counted::Leaves, &self.prefix, cx)?
        } else {
            1
        };
        Ok((self.prefix, step))
    }

    /// The pieces, in order. A selection that is not sound fails here, before the first.
    pub(crate) fn pieces(self, cx: &Context) -> Result<impl Iterator<Item = Result<Piece>> + Send> {
        let mut pieces = Pieces::new(self, cx)?;
        Ok(std::iter::from_fn(move || pieces.next(cx).transpose()))
    }
}

/// What is left of a selection.
pub(crate) struct Pieces {
    roots: Descent,
    first: Node,
    step: u128,
    wanted: u128,
    only: Option<LeafKind>,
}

impl Pieces {
    pub(crate) fn new(selection: LeafSelection, cx: &Context) -> Result<Self> {
        let (first, step) = selection.start(cx)?;
        let roots = batches_below(&selection.prefix).starting_at(&first);
        Ok(Self {
            roots,
            first,
            step,
            wanted: if selection.is_ruled_out() { 0 } else { selection.limit.unwrap_or(u128::MAX) },
            only: selection.only,
        })
    }

    pub(crate) fn next(&mut self, cx: &Context) -> Result<Option<Piece>> {
        while self.wanted > 0
            && let Some(root) = self.roots.next()
        {
            cx.check()?;
            let start = if self.first.path().starts_with(root.path()) { self.first } else { root };
            let profile = match start == root {
                true => Profile::of(&root, cx)?,
                false => Profile::of_rest(Descent::new(&root, root.n()).starting_at(&start)),
            };
            let leaves = self.wanted.min(match self.only {
                None => profile.all_leaves(),
                Some(LeafKind::Complete) => profile.complete(),
                Some(LeafKind::Short) => profile.all_leaves() - profile.complete(),
            });
            let piece =
                Piece { root, start, step: self.step, only: self.only, leaves: leaves as usize };
            self.wanted -= leaves;
            self.step += profile.all_leaves();
            if leaves > 0 {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }
}

impl Piece {
    /// Calls `visit` with each leaf's step, columns and length, and with a number of first columns
    /// that it shares with the leaf before. Without steps, the selection is numbered from any step.
    #[inline]
    pub(crate) fn for_each(
        &self,
        kernel: Kernel,
        mut visit: impl FnMut(u128, &[u8], usize, usize),
    ) {
        let Self { root, start, mut step, only, mut leaves } = *self;
        if only == Some(LeafKind::Complete) && start == root && root.n() <= LARGEST_EXPANSION {
            let mut batch = Leaves::new(&root);
            batch.expand(&root, kernel);
            for solution in batch.solutions().take(leaves) {
                visit(step + u128::from(solution.index), solution.columns, root.n(), 0);
            }
            return;
        }
        let mut descent = Descent::new(&root, root.n()).starting_at(&start);
        let (mut shared, from_the_top) = (0, root.search() != Search::FewestOptions);
        while leaves > 0
            && let Some(kept) = descent.advance()
        {
            let leaf = descent.path();
            shared = kept.min(shared);
            if only.is_none_or(|kind| (kind == LeafKind::Complete) == (leaf.length() == root.n())) {
                visit(step, leaf.columns(), leaf.length(), shared);
                shared = if from_the_top { leaf.length() } else { 0 };
                leaves -= 1;
            }
            step += 1;
        }
    }
}
