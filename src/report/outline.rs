//! A whole tree laid out for a diagram: leaves side by side in order, each parent above the middle
//! of its leaves.

use serde::Serialize;

use crate::tree::Leaf;
use crate::{Result, Tree};

#[derive(Serialize)]
pub(super) struct Outline {
    n: u32,
    leaves: usize,
    nodes: Vec<Node>,
}

#[derive(Serialize)]
struct Node {
    columns: Vec<u8>,
    /// Its place and its parent's, where the leaf of step s stands at s.
    x: f64,
    parent_x: f64,
    /// Its step, if it is a leaf.
    step: Option<u64>,
}

impl Outline {
    pub(super) fn of(n: u32) -> Result<Self> {
        let leaves: Vec<Leaf> = Tree::classic(n)?.leaves().collect();
        let place = |columns: &[u8]| {
            let below = leaves.iter().filter(|leaf| leaf.columns().starts_with(columns));
            below.clone().map(|leaf| leaf.step() as f64).sum::<f64>() / below.count() as f64
        };
        let mut nodes: Vec<Node> = Vec::new();
        for leaf in &leaves {
            for length in 0..=leaf.columns().len() {
                let columns = &leaf.columns()[..length];
                if nodes.iter().all(|node| node.columns != columns) {
                    nodes.push(Node {
                        columns: columns.to_vec(),
                        x: place(columns),
                        parent_x: place(&columns[..length.saturating_sub(1)]),
                        step: (columns == leaf.columns()).then_some(leaf.step() as u64),
                    });
                }
            }
        }
        Ok(Self { n, leaves: leaves.len(), nodes })
    }
}
