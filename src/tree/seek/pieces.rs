//! Cuts a stretch of the list of leaves into whole subtrees, which threads can take side by side.

use crate::tree::{Descent, Node};

/// Cuts the tree below `root`, lazily and in order, into subtrees of about a million nodes.
pub(crate) fn pieces(root: &Node) -> Descent {
    Descent::new(root, root.n().saturating_sub(root.rows_like(7 + root.n() * 3 / 8)))
}

/// The largest subtrees that make up a stretch of the list, in order. It has the leaves below `root`
/// whose further choices sort from `from` up to, but not including, `to`.
///
/// At n = 5, the stretch from `1 4` to `3 5` is made of the subtrees `1 4`, `1 5`, `2` and `3 1`.
pub(crate) fn between(root: &Node, from: &[u8], to: &[u8]) -> Vec<Node> {
    let mut subtrees = Vec::new();
    collect(root, from, Some(to), &mut subtrees);
    subtrees
}

/// An empty `from`, and no `to`, leave the stretch open on that side.
fn collect(node: &Node, from: &[u8], to: Option<&[u8]>, subtrees: &mut Vec<Node>) {
    if to.is_some_and(<[u8]>::is_empty) {
        return;
    }
    if from.is_empty() && (to.is_none() || node.is_leaf()) {
        return subtrees.push(*node);
    }
    let first = from.first().copied().unwrap_or(0);
    let last = to.map_or(u8::MAX, |to| to[0]);
    for column in node.free_columns().filter(|column| (first..=last).contains(column)) {
        let from = if column == first { &from[1..] } else { &[] };
        let to = to.filter(|_| column == last).map(|to| &to[1..]);
        collect(&node.child(column), from, to, subtrees);
    }
}
