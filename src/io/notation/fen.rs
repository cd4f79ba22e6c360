//! FEN: `1Q2/3Q/Q3/2Q1 w - - 0 1`. A number may have several digits, and `*` is a blocked cell.

use crate::Result;
use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Found, Shape, Taken, refuse_cell};
use crate::io::tokens::Token;

/// Each word is a board.
pub(in crate::io) fn read(block: Block) -> Taken {
    if !block.is_given && !matches!(block.cells().next(), Some((_, Token::Fen(_)))) {
        return DECLINED;
    }
    block.cells().map(|(line, word)| board(line, &word.to_string())).collect()
}

fn board(line: u32, text: &str) -> Result<Found> {
    let (side, mut queens, mut blocked) = (text.split('/').count(), Vec::new(), Vec::new());
    for (rank, row) in text.split('/').zip(1..) {
        let mut column = 0u32;
        for part in rank.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let digits = part.trim_end_matches(|c: char| !c.is_ascii_digit());
            let empty = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u32::MAX) };
            column = column.saturating_add(empty).saturating_add((digits != part).into());
            match &part[digits.len()..] {
                "" => {}
                "Q" | "q" => queens.push(Cell { row, column }),
                "*" => blocked.push(Cell { row, column }),
                piece => {
                    return refuse_cell(line, &piece, "is not a queen; leave other pieces out");
                }
            }
        }
        if column as usize != side {
            let cause = format!("has {column} cells, in a FEN of {side} rows; give a square board");
            return refuse_cell(line, &rank, &cause);
        }
    }
    Ok(Shape::Drawn(Position::new(side as u32, queens, blocked)).at(line))
}

pub(super) fn write(position: &Position) -> String {
    let mut signs: Vec<_> = position.queens().iter().map(|&cell| (cell, 'Q')).collect();
    signs.extend(position.blocked().iter().map(|&cell| (cell, '*')));
    signs.sort_by_key(|&(cell, _)| cell);
    signs.dedup_by_key(|&mut (cell, _)| cell);
    let mut signs = signs.into_iter().peekable();
    let empty = |count: u32| if count == 0 { String::new() } else { count.to_string() };
    let rank = |row| {
        let (mut rank, mut passed) = (String::new(), 0);
        while let Some((cell, sign)) = signs.next_if(|(cell, _)| cell.row == row) {
            rank += &empty(cell.column - passed - 1);
            rank.push(sign);
            passed = cell.column;
        }
        rank + &empty(position.n() - passed)
    };
    (1..=position.n()).map(rank).collect::<Vec<_>>().join("/") + " w - - 0 1\n"
}
