//! The values by which a program says that there is no solution: `none`, `null`, `false` and `-1`.

use crate::io::block::{Block, DECLINED, Shape, Taken};
use crate::io::tokens::Token::{self, *};

pub(in crate::io) fn is_none(cell: &Token) -> bool {
    matches!(cell, Null | Sign('0')) || cell.is_minus_one()
}

/// Each line is one such answer, or one follows its size. In brackets, the same word is the empty row of a list.
pub(in crate::io) fn read(block: Block) -> Taken {
    let is_answer = |cells: &[Token]| matches!(cells, [cell] if is_none(cell));
    if let [size, answer] = block.rows
        && let [size @ Number(2..)] = size.filled()
        && is_answer(answer.filled())
    {
        return Ok(vec![
            Shape::Lone(size.clone()).at(block.line()),
            Shape::NoSolution.at(answer.line),
        ]);
    }
    // One for each row of a board is a list without queens.
    let is_list = block.rows.len() > 1 && block.n == Some(block.rows.len() as u32);
    if block.is_bracketed || is_list || !block.filled_rows().all(|row| is_answer(row.filled())) {
        return DECLINED;
    }
    Ok(block.filled_rows().map(|row| Shape::NoSolution.at(row.line)).collect())
}
