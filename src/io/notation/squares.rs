//! The squares of chess: `b4 d3 a2 c1`. Files run from `a` to `z`, then from `aa` to `zz`.

use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Shape, Taken, refuse_cell};
use crate::io::tokens::{Token, square_names};

pub(in crate::io) fn read(block: Block) -> Taken {
    let is_square = |(_, word): &(u32, &Token)| matches!(word, Token::Square(_));
    if !block.is_given && 2 * block.cells().filter(is_square).count() <= block.cells().count() {
        return DECLINED;
    }
    let words = || block.cells().map(|(line, word)| (line, word.to_string()));
    // `Qe7` names the piece too.
    let names_piece = words().all(|(_, word)| matches!(word.as_bytes(), [b'Q', b'A'..=b'z', ..]));
    let mut cells = Vec::new();
    for (line, word) in words() {
        let Some(names) = square_names(&word) else {
            return refuse_cell(line, &word, "is not the name of a square, such as e7");
        };
        for (file, rank) in names {
            let letters = file.bytes().skip(names_piece.into());
            let column = letters.fold(0, |sum, letter| 26 * sum + u32::from(letter & 31));
            cells.push(Cell { row: rank, column });
        }
    }
    Ok(vec![Shape::Squares(cells).at(block.line())])
}

pub(super) fn write(position: &Position) -> String {
    let letter = |index: u32| char::from(b'a' + (index % 26) as u8);
    let name = |queen: &Cell| {
        let first = ((queen.column - 1) / 26).checked_sub(1).map(letter);
        let file: String = first.into_iter().chain([letter(queen.column - 1)]).collect();
        format!("{file}{}", position.n() - queen.row + 1)
    };
    position.queens().iter().map(name).collect::<Vec<_>>().join(" ") + "\n"
}
