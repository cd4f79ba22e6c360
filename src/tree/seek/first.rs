//! Searches for the enumerator's first complete leaf, and counts what it took to get there.
//!
//! A subtree with no solution adds the same leaves and placements in whatever order it is
//! walked. So for a large n such subtrees are counted on the kernel, in parallel, and the
//! enumerator runs only in the small one that holds the answer.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::pieces::pieces;
use crate::job::lock;
use crate::tree::{Descent, Enumerator, Leaf, Node, Profile, Tree};
use crate::{Arrangement, Context, Error, Job, Result, Search, Summary};

/// Up to this n, the search of the default variant is some minutes of work at most. The next has some
/// 3e13 nodes before its first solution.
pub(crate) const LARGEST_SEARCHED: u32 = 41;
/// Up to this n the default variant's enumerator is done before threads could start.
const LARGEST_PLAIN: u32 = 19;
/// A subtree with this few rows left goes to the enumerator, which stops at the first solution.
/// The sweep is faster for each node, but goes some thousands of nodes past it.
const PLAIN_ROWS: usize = 8;
/// A search that is likely to be short counts pieces with about so many rows. More spread the cost of
/// starting a sweep, and waste more on the piece that holds the solution.
const SMALL_PIECE_ROWS: usize = 11;
/// Until such a search has made so many placements, its next piece is too likely to hold a solution.
const SOON: u128 = 100;
/// More pieces than lie before the default variant's first solution, up to [`LARGEST_SEARCHED`].
const MOST_PIECES: u64 = 1 << 24;
/// For a larger n, or any other variant: more than anybody could wait for.
const ENDLESS_PIECES: u64 = 1 << 52;
/// The pieces that are kept for threads that took their unit, but have not asked for it yet. With
/// more threads than this, the list might have to start again.
const WAITING_PIECES: u64 = 1024;

/// The search up to its first solution, or to its end if there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstSolution {
    /// The first solution. Where the rows are filled from the top, it is the lexicographically first.
    pub arrangement: Option<Arrangement>,
    /// The short leaves before it.
    pub short_before: u128,
    /// The queens put down until it stands.
    pub placements: u128,
    /// Whether the job has passed the tree's last leaf.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    past_the_end: bool,
}

impl FirstSolution {
    /// The largest n that [`Tree::first_solution`] takes.
    pub const LARGEST: u32 = crate::tree::LARGEST_TREE;

    /// The search that meets this `arrangement` first, after the nodes and leaves `before` it. Those
    /// on the way to it are not among them. Without one, they are the whole tree.
    pub(crate) fn after(before: &Profile, arrangement: Option<Arrangement>) -> Self {
        let placements = match &arrangement {
            Some(found) => before.all_nodes() + found.columns().len() as u128,
            None => before.all_nodes() - 1,
        };
        Self { arrangement, short_before: before.all_leaves(), ..Self::placing(placements) }
    }

    /// The search below `root` on one thread, as far as the first solution, or until it has made more
    /// than so many placements.
    pub(crate) fn within(root: &Node, placements: u128, cx: &Context) -> Result<Self> {
        let ceiling = root.n().saturating_sub(root.rows_like(SMALL_PIECE_ROWS + root.n() / 8));
        let (mut search, mut pieces) = (Self::default(), Descent::new(root, ceiling));
        while search.arrangement.is_none()
            && search.placements <= placements
            && let Some(kept) = pieces.advance()
        {
            cx.check()?;
            search.merge(Self::placing((pieces.path().length() - kept) as u128));
            search.merge(match search.placements < SOON {
                true => Self::plain(&pieces.node()),
                false => Self::below(&pieces.node(), cx)?,
            });
        }
        Ok(search)
    }

    /// The same, without what only its job needs to know.
    pub(crate) fn finished(self) -> Self {
        Self { past_the_end: false, ..self }
    }

    /// The solution's position in the list of leaves.
    pub fn step(&self) -> Option<u128> {
        self.arrangement.as_ref().map(|_| self.short_before + 1)
    }

    /// The queens taken back.
    pub fn backtracks(&self) -> u128 {
        self.placements - self.arrangement.as_ref().map_or(0, |a| a.columns().len() as u128)
    }

    fn placing(placements: u128) -> Self {
        Self { placements, ..Self::default() }
    }

    /// The plain twin of [`below`](Self::below).
    pub(crate) fn plain(root: &Node) -> Self {
        let mut leaves = Enumerator::below(root);
        let found = leaves.find(Leaf::is_complete);
        Self {
            arrangement: found.map(Arrangement::from),
            short_before: leaves.step - u128::from(found.is_some()),
            ..Self::placing(leaves.descent.placements().into())
        }
    }

    /// The search below `root`, on one thread.
    pub(crate) fn below(root: &Node, cx: &Context) -> Result<Self> {
        if root.rows_left() <= PLAIN_ROWS {
            return Ok(Self::plain(root));
        }
        if let Some(profile) = Profile::unless_solved(root, cx)? {
            return Ok(Self::after(&profile, None));
        }
        let mut search = Self::default();
        for child in root.children() {
            if search.arrangement.is_none() {
                search.merge(Self::placing(1));
                search.merge(Self::below(&child, cx)?);
            }
        }
        Ok(search)
    }
}

impl Summary for FirstSolution {
    fn merge(&mut self, later: Self) {
        if self.arrangement.is_none() {
            self.arrangement = later.arrangement;
            self.short_before += later.short_before;
            self.placements += later.placements;
            self.past_the_end |= later.past_the_end;
        }
    }
}

/// A unit is a piece of the tree.
pub(crate) struct FirstSearch {
    tree: Tree,
    pieces: Mutex<Pieces>,
}

/// The pieces are listed only as far as units are asked for, which is nearly in order.
struct Pieces {
    waiting: BTreeMap<u64, Piece>,
    listed: u64,
    rest: Descent,
}

struct Piece {
    root: Node,
    /// Those that lead to it from the piece before.
    placements: usize,
}

impl Pieces {
    fn new(tree: &Tree) -> Self {
        Self { waiting: BTreeMap::new(), listed: 0, rest: pieces(&tree.root()) }
    }
}

impl FirstSearch {
    pub(crate) fn new(tree: &Tree) -> Self {
        Self { tree: tree.clone(), pieces: Mutex::new(Pieces::new(tree)) }
    }

    /// The id of the job for a `tree`.
    pub(crate) fn id_for(tree: &Tree) -> String {
        format!("first-solution v1 {}", tree.id())
    }

    fn piece(&self, unit: u64) -> Option<Piece> {
        let pieces = &mut *lock(&self.pieces);
        if unit < pieces.listed && !pieces.waiting.contains_key(&unit) {
            *pieces = Pieces::new(&self.tree);
        }
        let Pieces { waiting, listed, rest } = pieces;
        while *listed <= unit {
            let kept = rest.advance()?;
            if unit - *listed < WAITING_PIECES {
                let placements = rest.path().length() - kept;
                waiting.insert(*listed, Piece { root: rest.node(), placements });
            }
            if waiting.len() as u64 > WAITING_PIECES {
                waiting.pop_first();
            }
            *listed += 1;
        }
        waiting.remove(&unit)
    }
}

impl Job for FirstSearch {
    type Out = FirstSolution;
    const OPEN_ENDED: bool = true;

    fn id(&self) -> String {
        Self::id_for(&self.tree)
    }

    fn units(&self) -> u64 {
        match self.tree.n() {
            n if n > LARGEST_SEARCHED || !self.tree.variant().is_default() => ENDLESS_PIECES,
            ..=LARGEST_PLAIN => 1,
            _ => MOST_PIECES,
        }
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<FirstSolution> {
        if self.units() == 1 {
            return Ok(FirstSolution::plain(&self.tree.root()));
        }
        if unit == self.units() - 1 {
            // A search that ran out of pieces must not read as "no solution".
            return Err(Error::Fault(format!("`{}` has too few units", self.id())));
        }
        let Some(piece) = self.piece(unit) else {
            return Ok(FirstSolution { past_the_end: true, ..Default::default() });
        };
        let mut search = FirstSolution::placing(piece.placements as u128);
        search.merge(FirstSolution::below(&piece.root, cx)?);
        Ok(search)
    }

    fn done(&self, so_far: &FirstSolution) -> bool {
        so_far.arrangement.is_some() || so_far.past_the_end
    }
}

impl Tree {
    /// The cells that the plain search tests, attacked or not, on its way to the `first` solution
    /// (OEIS A140450). The other searches have no such number.
    ///
    /// ```
    /// let tree = queens::Tree::classic(8)?;
    /// assert_eq!(tree.cells_tried(&tree.first_solution(&Default::default())?), Some(876));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn cells_tried(&self, first: &FirstSolution) -> Option<u128> {
        let (n, order) = (self.n(), self.variant().column_order());
        // The search tests a whole row below each queen that it takes back. On the way to the
        // solution it tests each row up to its queen, and without a solution the whole first row.
        let up_to = |(row, &queen): (u32, &u32)| {
            1 + order.columns(n, row).iter().take_while(|&&column| column != queen).count() as u128
        };
        let on_the_way = match &first.arrangement {
            Some(found) => (1..).zip(found.columns()).map(up_to).sum(),
            None => u128::from(n),
        };
        (self.variant().search() == Search::Plain)
            .then(|| u128::from(n) * first.backtracks() + on_the_way)
    }
}
