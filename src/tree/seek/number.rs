//! From a step to its leaf and back, or from a rank to its solution and back, by counting the subtrees on the left on the kernel.

use std::ops::ControlFlow::{Break, Continue};

use crate::generator::Generator;
use crate::job::in_order;
use crate::tree::path::text_of;
use crate::tree::{Descent, Node, Profile, Tree};
use crate::{Context, Error, Result, Search};

/// The pieces that a thread may count ahead of the slowest. More keep threads busy, and are
/// counted in vain once the step is found.
const PIECES_AHEAD: usize = 16;
/// The random descents that size up a subtree. More are closer, and delay the answer.
const DESCENTS: u32 = 16;

/// Cuts the tree below `root`, lazily and in order, into subtrees of about a million nodes.
pub(crate) fn pieces(root: &Node) -> Descent {
    Descent::new(root, root.n().saturating_sub(root.rows_like(7 + root.n() * 3 / 8)))
}

/// The leaves that are numbered: all, by their steps, or the complete ones, by their ranks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Counted {
    Leaves,
    Solutions,
}

impl Counted {
    fn below(self, node: &Node, cx: &Context) -> Result<u128> {
        let profile = Profile::of(node, cx)?;
        Ok(if self == Self::Leaves { profile.all_leaves() } else { profile.complete() })
    }

    fn label(self) -> &'static str {
        if self == Self::Leaves { "leaves" } else { "solutions" }
    }

    /// The error for a `number` that is not among `all`.
    pub(crate) fn out_of_range(self, number: u128, n: usize, all: u128) -> Error {
        let word = if self == Self::Leaves { "step" } else { "rank" };
        Error::Invalid(match (number, all) {
            (0, _) => format!("there is no {word} 0; {word}s count from 1"),
            (_, 0) => format!("there is no {word} {number} at n = {n}, which has no solution"),
            _ => format!("there is no {word} {number} at n = {n}; give a {word} from 1 to {all}"),
        })
    }
}

/// Where a pass over some pieces ended.
struct Passed {
    leaves: u128,
    /// The piece after those leaves, which holds the one wanted, unless the pieces ran out.
    holder: Option<Node>,
}

/// Counts `pieces` in parallel until one holds leaf number `wanted`, counting from 1 over them all.
fn pass_over(
    pieces: impl Iterator<Item = Node> + Send,
    (counted, wanted): (Counted, u128),
    cx: &Context,
    report: impl Fn(u128) + Sync,
) -> Result<Passed> {
    let (mut before, mut holder) = (0, None);
    let count = |piece, cx: &Context| Ok((piece, counted.below(&piece, cx)?));
    in_order(cx, pieces, PIECES_AHEAD, count, |(piece, leaves)| {
        if before + leaves >= wanted {
            holder = Some(piece);
            return Ok(Break(()));
        }
        before += leaves;
        report(before);
        Ok(Continue(()))
    })?;
    Ok(Passed { leaves: before, holder })
}

/// The leaves under the next child of the tree's `root`, if its mirror is among those `counted`.
fn mirrored(root: &Node, counted: &[u128]) -> Option<u128> {
    let mirror = root.free().count_ones() as usize - 1 - counted.len();
    counted.get(mirror).copied().filter(|_| root.has_mirror())
}

/// The leaf of this `number`, below the tree's `root`.
pub(crate) fn leaf_at(root: &Node, kind: Counted, number: u128, cx: &Context) -> Result<Node> {
    if number == 0 || root.is_leaf() {
        let all = u128::from(kind == Counted::Leaves);
        return if number == 1 && all == 1 {
            Ok(*root)
        } else {
            Err(kind.out_of_range(number, root.n(), all))
        };
    }
    let mut counted = Vec::new();
    for branch in root.children() {
        let passed: u128 = counted.iter().sum();
        if let Some(leaves) = mirrored(root, &counted).filter(|leaves| passed + leaves < number) {
            counted.push(leaves);
            continue;
        }
        let report =
            |leaves| cx.report(kind.label(), (passed + leaves) as u64, number.try_into().ok());
        match pass_over(pieces(&branch), (kind, number - passed), cx, report)? {
            Passed { leaves, holder: Some(piece) } => {
                return leaf_below(piece, kind, number - passed - leaves, cx);
            }
            Passed { leaves, holder: None } => counted.push(leaves),
        }
    }
    Err(kind.out_of_range(number, root.n(), counted.iter().sum()))
}

/// Leaf number `wanted` of a piece that has so many.
fn leaf_below(mut node: Node, kind: Counted, mut wanted: u128, cx: &Context) -> Result<Node> {
    while let Passed { leaves, holder: Some(child) } =
        pass_over(node.children(), (kind, wanted), cx, drop)?
    {
        (node, wanted) = (child, wanted - leaves);
    }
    Ok(node)
}

/// The number of the first leaf below `node`, in the tree of `root`.
pub(crate) fn first_number(root: &Node, kind: Counted, node: &Node, cx: &Context) -> Result<u128> {
    let Some(first) = node.path().choices().next() else { return Ok(1) };
    let mut counted = Vec::new();
    let count = |subtrees: Vec<Node>, passed: u128| {
        let report = |leaves| cx.report(kind.label(), (passed + leaves) as u64, None);
        Ok(pass_over(subtrees.iter().flat_map(pieces), (kind, u128::MAX), cx, report)?.leaves)
    };
    for branch in root.children().take(root.free_columns().filter(|&c| c < first).count()) {
        let known = mirrored(root, &counted);
        counted.push(known.map_or_else(|| count(vec![branch], counted.iter().sum()), Ok)?);
    }
    let passed = counted.iter().sum();
    count(on_the_left(root.child(first), node), passed).map(|leaves| 1 + passed + leaves)
}

/// The subtrees below `above` that branch off to the left of the way down to `node`.
fn on_the_left(mut above: Node, node: &Node) -> Vec<Node> {
    let mut subtrees = Vec::new();
    for column in node.path().choices().skip(above.length()) {
        subtrees.extend(above.free_columns().filter(|&c| c < column).map(|c| above.child(c)));
        above = above.child(column);
    }
    subtrees
}

/// Roughly the leaves that come before `node`, below the tree's `root`.
pub(crate) fn estimate_before(root: &Node, node: &Node) -> f64 {
    on_the_left(*root, node).iter().map(estimate_leaves).sum()
}

/// Knuth's estimate: a random descent stands for as many leaves as it had ways to choose.
pub(crate) fn estimate_leaves(root: &Node) -> f64 {
    let mut random = Generator::new(0, root.unused());
    let descend = |_| {
        let (mut node, mut ways) = (*root, 1.0);
        loop {
            let choices = node.free().count_ones();
            match node.free_columns().nth(random.below(choices.into()) as usize) {
                Some(column) => (node, ways) = (node.child(column), ways * f64::from(choices)),
                None => return ways,
            }
        }
    };
    (0..DESCENTS).map(descend).sum::<f64>() / f64::from(DESCENTS)
}

/// The step of the leaf with these columns, or the reason why they are not a leaf.
///
/// ```
/// let columns: [u32; 8] = [1, 5, 8, 6, 3, 7, 2, 4];
/// assert_eq!(queens::locate(8, &columns, &Default::default())?, 43);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn locate(n: u32, columns: &[impl Copy + Into<u32>], cx: &Context) -> Result<u128> {
    Tree::classic(n)?.locate(columns, cx)
}

impl Tree {
    /// The step of the leaf with these [columns](crate::Leaf::columns), or the reason why they are
    /// not a leaf.
    pub fn locate(&self, columns: &[impl Copy + Into<u32>], cx: &Context) -> Result<u128> {
        let columns: &Vec<u32> = &columns.iter().map(|&column| column.into()).collect();
        let node = self.root().with_columns(columns)?;
        if !node.is_leaf() {
            let (columns, free) = (text_of(columns), node.describe_free());
            let cause = format!("`{columns}` is not a leaf, since it goes on: {free}");
            return Err(Error::Invalid(cause));
        }
        first_number(&self.root(), Counted::Leaves, &node, cx)
    }

    /// The place of a solution among the solutions, from 1, or the reason why these columns are
    /// none. The order is lexicographic, whatever the search.
    ///
    /// ```
    /// let tree = queens::Tree::classic(8)?;
    /// assert_eq!(tree.rank(&[8u32, 4, 1, 3, 6, 2, 7, 5], &Default::default())?, 92);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn rank(&self, columns: &[impl Copy + Into<u32>], cx: &Context) -> Result<u128> {
        let columns: &Vec<u32> = &columns.iter().map(|&column| column.into()).collect();
        let root = Self::new(self.n(), &self.variant().clone().with_search(Search::Plain))?.root();
        let node = root.with_columns(columns)?;
        if node.rows_left() > 0 {
            let (columns, length, n) = (text_of(columns), node.length(), self.n());
            return Err(Error::Invalid(format!(
                "`{columns}` has {length} queens of {n}, and only a solution has a rank"
            )));
        }
        first_number(&root, Counted::Solutions, &node, cx)
    }
}
