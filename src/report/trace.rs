//! The moves of one search up to its first solution, with the board after each.

use serde::Serialize;

use super::small::packed;
use crate::analysis::passes::trace;
use crate::board::Cell;
use crate::tree::Leaf;
use crate::{Result, Search, Tree, Variant};

#[derive(Serialize)]
pub(super) struct Trace {
    name: &'static str,
    /// The empty board, then the board after each move.
    moves: Vec<Move>,
    /// The number of leaves in the whole tree.
    leaves: usize,
}

#[derive(Serialize)]
struct Move {
    /// The column of the queen in each row, or 0, packed.
    queens: String,
    /// Where a queen was put down, or taken `back` from.
    cell: Option<Cell>,
    back: bool,
    /// For each row, the columns that no queen attacks, packed.
    free: Vec<String>,
    /// The row whose cells are being tried, unless the board is a leaf.
    next: Option<u32>,
    /// The step of the leaf that the move has reached, if it has.
    leaf: Option<u128>,
}

impl Trace {
    pub(super) fn of(n: u32, search: Search) -> Result<Self> {
        let tree = Tree::new(n, &search.into())?;
        let mut leaves = tree.leaves().peekable();
        let mut queens = Vec::new();
        let mut moves = vec![Move::to(n, &queens)];
        for (forward, row, column) in trace::moves(&tree)? {
            let cell = Cell { row: row as u32, column: column.into() };
            if forward {
                queens.push(cell);
                moves.last_mut().expect("the empty board comes first").next = Some(cell.row);
            } else {
                queens.pop();
            }
            moves.push(Move {
                cell: Some(cell),
                back: !forward,
                next: (!forward).then_some(cell.row),
                leaf: leaves.next_if(|leaf| consists_of(leaf, &queens)).map(|leaf| leaf.step()),
                ..Move::to(n, &queens)
            });
        }
        Ok(Self { name: search.name(), moves, leaves: tree.leaves().count() })
    }
}

impl Move {
    /// The board alone.
    fn to(n: u32, queens: &[Cell]) -> Self {
        let open = Vec::from_iter(Variant::default().with_cells(queens, &[]).open_cells(n));
        let column = |row| queens.iter().find(|it| it.row == row).map_or(0, |it| it.column);
        let free = |row| packed(open.iter().filter(|it| it.row == row).map(|it| it.column));
        Self {
            queens: packed((1..=n).map(column)),
            cell: None,
            back: false,
            free: (1..=n).map(free).collect(),
            next: None,
            leaf: None,
        }
    }
}

fn consists_of(leaf: &Leaf, queens: &[Cell]) -> bool {
    let column = |row: u32| leaf.columns().get(row as usize - 1).map(|&column| column.into());
    leaf.length() == queens.len() && queens.iter().all(|it| column(it.row) == Some(it.column))
}
