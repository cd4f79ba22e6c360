//! A small tree in full: every leaf, why each short one is stuck, and the moves to the first
//! solution.

use serde::Serialize;

use super::images::Images;
use super::small::packed;
use super::trace::Trace;
use crate::board::{Cell, Position};
use crate::tree::Leaf;
use crate::{Arrangement, Result, Rules, Search};

#[derive(Serialize)]
pub(super) struct Tree {
    n: u32,
    /// The columns of each leaf, packed.
    leaves: Vec<String>,
    /// For each leaf, packed: for each cell of its dead row, the row of a queen that attacks it.
    attackers: Vec<String>,
    /// The steps of the complete leaves.
    solutions: Vec<u128>,
    /// One for each search, the plain one first.
    traces: Vec<Trace>,
    images: Vec<Images>,
}

impl Tree {
    pub(super) fn of(n: u32) -> Result<Self> {
        let leaves: Vec<Leaf> = crate::Tree::classic(n)?.leaves().collect();
        let solutions: Vec<_> = leaves.iter().filter(|leaf| leaf.is_complete()).collect();
        let position = |leaf: &Leaf| Position::from_columns(n, Arrangement::from(*leaf).columns());
        let attackers = |leaf: &Leaf| {
            let (board, row) = (position(leaf), leaf.length() as u32 + 1);
            let cells = (1..=n).map(|column| Cell { row, column }).filter(|_| row <= n);
            packed(cells.filter_map(|cell| Some(attacker(&board, cell)?.row)))
        };
        Ok(Self {
            n,
            leaves: leaves.iter().map(|leaf| packed(leaf.columns().iter().copied())).collect(),
            attackers: leaves.iter().map(attackers).collect(),
            solutions: solutions.iter().map(|leaf| leaf.step()).collect(),
            traces: Search::ALL
                .iter()
                .map(|&search| Trace::of(n, search))
                .collect::<Result<_>>()?,
            images: Images::all(n, &Vec::from_iter(solutions.into_iter().map(position))),
        })
    }
}

/// The lowest queen that attacks a cell below them all.
fn attacker(board: &Position, cell: Cell) -> Option<Cell> {
    board.queens().iter().copied().rfind(|&queen| Rules::Queens.attack(board.n(), queen, cell))
}
