//! Knuth's estimate of a subtree, rough but ready in microseconds: a node on a random descent
//! stands for as many nodes as the descent had ways to choose.

use crate::generator::Generator;
use crate::tree::Node;

/// The descents that size up a subtree for a note or a plan. More are closer, and take longer.
const FEW_DESCENTS: u32 = 16;

/// Roughly the leaves below `root`.
pub(crate) fn estimate_leaves(root: &Node) -> f64 {
    estimate(root, FEW_DESCENTS).1
}

/// Roughly the nodes below `root`, from so many `descents`.
pub(crate) fn estimate_nodes(root: &Node, descents: u32) -> f64 {
    estimate(root, descents).0
}

/// The nodes and the leaves. The seed is fixed, so they are the same on every machine.
fn estimate(root: &Node, descents: u32) -> (f64, f64) {
    let mut random = Generator::new(0, root.unused());
    let (mut nodes, mut leaves) = (0.0, 0.0);
    for _ in 0..descents {
        let (mut node, mut ways) = (*root, 1.0);
        while let choices @ 1.. = node.free().count_ones() {
            let rank = random.below(choices.into()) as usize;
            node.put(node.free_columns().nth(rank).expect("the rank is that of a free cell"));
            ways *= f64::from(choices);
            nodes += ways;
        }
        leaves += ways;
    }
    (nodes / f64::from(descents), leaves / f64::from(descents))
}
