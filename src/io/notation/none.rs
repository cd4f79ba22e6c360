//! The values by which a program says that there is no solution: `none`, `null`, `false` and `-1`.

use crate::error::Hint;
use crate::io::block::{Block, DECLINED, Found, Shape, Taken};
use crate::io::hints::Note;
use crate::io::tokens::Token::{self, *};

pub(in crate::io) fn is_none(cell: &Token) -> bool {
    matches!(cell, Null | Sign('0')) || cell.is_minus_one()
}

/// Each line is one such answer, or one follows its size. In brackets, the same word is the empty
/// row of a list.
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
    // A size and then 0, on one line or two, counts no queens or no solutions.
    if let [(line, size @ &Number(n @ 2..)), (_, Number(0))] =
        Vec::from_iter(block.cells().take(3))[..]
        && !(block.is_bracketed || block.is_paired || block.is_given)
        && block.n.is_none()
        && (n > 3 || block.rows.len() == 2)
    {
        let note = Note::new("took these numbers for a size and a count of 0");
        let note = Some(note.unless(Hint::Notation("from-zero"), "makes them columns"));
        return Ok(vec![
            Shape::Lone(size.clone()).at(line),
            Found { line, shape: Shape::Nothing, note },
        ]);
    }
    // One for each row of a board is a list without queens.
    let is_list = block.rows.len() > 1 && block.n == Some(block.rows.len() as u32);
    if block.is_bracketed || is_list || !block.filled_rows().all(|row| is_answer(row.filled())) {
        return DECLINED;
    }
    Ok(block.filled_rows().map(|row| Shape::NoSolution.at(row.line)).collect())
}
