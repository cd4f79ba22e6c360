//! A square of 0 and 1, with a 1 for each queen.

use super::grid;
use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Found, Row, Shape, Taken, counts};
use crate::io::tokens::Token::{self, Number};

/// Each row of the block is a row of the board.
pub(in crate::io) fn read(block: Block) -> Taken {
    let side = block.rows.len();
    let is_row = |row: &Row| row.cells.len() == side && row.cells.iter().all(is_bit);
    if side < 2
        || !block.rows.iter().all(is_row)
        || (block.is_paired && !block.is_given && side == 2)
    {
        return DECLINED;
    }
    Ok(board(block, &Vec::from_iter(block.cells().map(|(_, cell)| cell))))
}

/// All n² cells stand in one list, or each after its index, as a solver gives its variables.
pub(in crate::io) fn read_flat(block: Block) -> Taken {
    let is_indexed = block.is_in_twos() && counts(block.filled_rows().map(|row| &row.filled()[0]));
    let bits: Vec<_> = match is_indexed {
        true => block.filled_rows().flat_map(|row| &row.filled()[1..]).collect(),
        false
            if block.rows.iter().all(|row| row.cells.len() == block.rows.len())
                && block.rows.len() > 1 =>
        {
            return DECLINED;
        }
        false => block.cells().map(|(_, cell)| cell).collect(),
    };
    let (side, queens) =
        (bits.len().isqrt(), bits.iter().filter(|&&bit| *bit == Number(1)).count());
    let is_one_line = is_indexed || block.rows.len() == 1 || block.rows.len() == bits.len();
    let is_likely = side > 2
        && is_one_line
        && 2 * queens < bits.len()
        && !block.has_first
        && block.n.is_none_or(|n| n as usize == side);
    let is_square = side > 0 && side * side == bits.len() && bits.iter().all(|bit| is_bit(bit));
    if is_square && (is_likely || block.is_given) { Ok(board(block, &bits)) } else { DECLINED }
}

fn is_bit(cell: &Token) -> bool {
    matches!(cell, Number(0 | 1))
}

fn board(block: Block, bits: &[&Token]) -> Vec<Found> {
    let n = bits.len().isqrt() as u32;
    let queens =
        Cell::all(n).zip(bits).filter(|(_, bit)| ***bit == Number(1)).map(|(cell, _)| cell);
    vec![Shape::Drawn(Position::new(n, queens.collect(), Vec::new())).at(block.line())]
}

pub(super) fn write(position: &Position) -> String {
    let rows = grid::drawn(position, ["1", "0", "0"]).map(|row| format!("[{}]", row.join(", ")));
    format!("[{}]\n", rows.collect::<Vec<_>>().join(",\n "))
}
