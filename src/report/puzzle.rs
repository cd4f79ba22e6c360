//! What it takes to judge queens that are placed by hand: every solution, and every attack.

use serde::Serialize;

use super::small::packed;
use crate::board::Cell;
use crate::tree::Leaf;
use crate::{Result, Rules, Tree};

/// The solutions of this size take 200 kB, and those of the next over 1 MB.
pub(super) const LARGEST: u32 = 12;

#[derive(Serialize)]
pub(super) struct Puzzle {
    n: u32,
    /// The columns of each, packed.
    solutions: Vec<String>,
    /// For each cell, row by row: 1 for each cell that a queen on it attacks, and else 0, packed.
    attacks: Vec<String>,
}

impl Puzzle {
    pub(super) fn of(n: u32) -> Result<Self> {
        let solutions = Tree::classic(n)?.leaves().filter(Leaf::is_complete);
        let attacks = |queen| packed(Cell::all(n).map(|cell| Rules::Queens.attack(n, queen, cell)));
        Ok(Self {
            n,
            solutions: solutions.map(|leaf| packed(leaf.columns().iter().copied())).collect(),
            attacks: Cell::all(n).map(attacks).collect(),
        })
    }
}
