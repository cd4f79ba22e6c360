//! A digit for each row, as in `2413`.

use super::Notation;
use crate::Result;
use crate::board::Position;
use crate::io::block::{Block, DECLINED, Row, Shape, Taken, refuse_cell};
use crate::io::tokens::Token;

/// Each word is a board.
pub(in crate::io) fn read(block: Block) -> Taken {
    let is_numbered = |row: &Row| matches!(row.filled(), [_, word] if is_likely(word));
    if block.rows.len() > 1
        && block.rows.iter().all(is_numbered)
        && !block.is_paired
        && block.n < Some(1000)
        && block
            .rows
            .iter()
            .map(|row| row.filled()[0].number().map_or(-2, i64::from))
            .is_sorted_by(|a, b| a + 1 == *b)
        && block.rows[0].filled()[0].number() < Some(1000)
    {
        // Each stands after its number.
        let found = |(line, cell): (u32, &Token)| match is_likely(cell) {
            true => shape(&cell.to_string()).at(line),
            false => Shape::Lone(cell.clone()).at(line),
        };
        return Ok(block.cells().map(found).collect());
    }
    let words = || block.cells().filter(|(_, cell)| **cell != Token::Null);
    let Some(length) = words().next().map(|(_, word)| word.to_string().len()) else {
        return DECLINED;
    };
    let is_of_size = |word: &Token| block.n == Some(length as u32) && fits(word);
    let is_claimed = match words().count() {
        _ if block.is_given => true,
        // One word may as well be a size or a count, unless something tells.
        1 if block.rows.len() == 1 => words().all(|(_, word)| {
            (is_of_size(word) && !block.is_bracketed) || (is_likely(word) && block.is_bracketed)
        }),
        count => {
            4 * words().filter(|(_, word)| is_likely(word)).count() > 3 * count
                || words().all(|(_, word)| {
                    (2..4).contains(&length)
                        && is_of_size(word)
                        && word.to_string().contains(['2', '3'])
                })
        }
    };
    if !is_claimed {
        return DECLINED;
    }
    let board = |(line, word): (u32, &Token)| match word.digits() {
        _ if *word == Token::Null => Ok(Shape::NoSolution.at(line)),
        Some(digits) if digits.len() == length && (length > 1 || words().count() == 1) => {
            Ok(shape(&digits).at(line))
        }
        _ => refuse_cell(line, word, "is no word of packed digits, such as 2413, of one length"),
    };
    block.cells().map(board).collect()
}

/// Whether each digit is a column of a board with a row for each digit.
fn fits(word: &Token) -> bool {
    word.digits().is_some_and(|all| all.bytes().all(|digit| usize::from(digit - b'0') <= all.len()))
}

/// Whether a number looks like a whole board, with n from 4 to 10.
pub(in crate::io) fn is_likely(word: &Token) -> bool {
    let is_board = |digits: String| {
        (4..=10).contains(&digits.len()) && 2 * digits.matches('0').count() < digits.len()
    };
    fits(word) && word.digits().is_some_and(is_board)
}

pub(in crate::io) fn shape(digits: &str) -> Shape {
    Shape::list(digits.chars().map(|digit| digit.to_digit(10)).collect())
}

pub(super) fn write(position: &Position) -> Result<String> {
    let columns = super::columns_of(position, Notation::Packed)?;
    if columns.contains(&0) {
        return Err(super::unfit(Notation::Packed, "an empty row"));
    }
    Ok(columns.iter().map(u32::to_string).collect::<String>() + "\n")
}
