//! The values by which a program says that there is no solution: `none`, `null`, `false` and `-1`.

use crate::error::Hint;
use crate::io::block::{Block, DECLINED, Found, Shape, Taken};
use crate::io::hints::Note;
use crate::io::tokens::Token::{self, *};

pub(in crate::io) fn is_none(cell: &Token) -> bool {
    matches!(cell, Null | Sign('0')) || cell.is_minus_one()
}

/// Each line is one such answer, or one follows its size.
pub(in crate::io) fn read(block: Block) -> Taken {
    let is_answer = |cells: &[Token]| matches!(cells, [cell] if is_none(cell));
    let is_bare = !(block.is_bracketed || block.is_given);
    let after = |size: &Token, answer| Ok(vec![Shape::Lone(size.clone()).at(block.line()), answer]);
    match Vec::from_iter(block.cells().take(3))[..] {
        [(_, size @ Number(2..)), (line, cell)]
            if is_bare && is_none(cell) && (block.n.is_none() || block.rows.len() == 2) =>
        {
            return after(size, Shape::NoSolution.at(line));
        }
        // A size and then 0, on one line or two, counts no queens or no solutions.
        [(_, size @ &Number(n @ 2..)), (line, Number(0))]
            if is_bare
                && !block.is_paired
                && block.n.is_none()
                && (n > 3 || block.rows.len() == 2) =>
        {
            let note = Note::new("took these numbers for a size and a count of 0");
            let note = Some(note.unless(Hint::Notation("from-zero"), "makes them columns"));
            return after(size, Found { line, shape: Shape::Nothing, note });
        }
        // `[-1]` is also the empty board with n = 1, which is written under a title.
        [(line, cell)] if cell.is_minus_one() && block.is_bracketed && !block.has_first => {
            return Ok(vec![Shape::Nothing.at(line)]);
        }
        _ => {}
    }
    // In brackets, or with one for each row of a board, these are the empty rows of a list.
    let is_list = block.rows.len() > 1 && block.n == Some(block.rows.len() as u32);
    if block.is_bracketed || is_list || !block.filled_rows().all(|row| is_answer(row.filled())) {
        return DECLINED;
    }
    Ok(block.filled_rows().map(|row| Shape::NoSolution.at(row.line)).collect())
}
