//! The row and the column of each queen: `(1,2), (2,4)`.

use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Row, Shape, Taken, counts, number, refuse, refuse_cell};
use crate::io::tokens::Token::{self, *};

/// Each row is a pair.
pub(in crate::io) fn read(block: Block) -> Taken {
    let rows = || block.filled_rows();
    if !block.is_in_twos()
        || !(block.is_paired || block.is_given || (rows().count() > 1 && block.run.is_none()))
    {
        return DECLINED;
    }
    let is_bare = !(block.is_paired || block.is_given || block.is_bracketed);
    if is_bare && rows().count() > 2 && rows().all(|row| row.filled().last() == Some(&Number(0))) {
        let cause = "these may be decimals or pairs; remove each `,0`, or put pairs in brackets";
        return refuse(block.line(), cause);
    }
    let pair = |row: &Row| match row.filled() {
        [a, b] if !a.is_gap() && !b.is_gap() => {
            Ok(Cell { row: number(row.line, a)?, column: number(row.line, b)? })
        }
        cells => {
            let text = cells.iter().map(Token::to_string).collect::<Vec<_>>().join(",");
            refuse_cell(row.line, &text, "is not a row and a column")
        }
    };
    Ok(vec![Shape::Pairs(rows().map(pair).collect::<Result<_, _>>()?).at(block.line())])
}

/// The pairs follow each other with nothing between them, as in `1 2 2 4 3 1 4 3`.
pub(in crate::io) fn read_flat(block: Block) -> Taken {
    if block.is_in_twos() || !(block.is_given || block.rows.len() == 1) {
        return DECLINED;
    }
    let cells: Vec<_> = block.cells().collect();
    let row = |two: &[(u32, &Token)]| Row {
        line: two[0].0,
        cells: two.iter().map(|&(_, cell)| cell.clone()).collect(),
    };
    let is_in_order = || counts(cells.iter().step_by(2).map(|&(_, row)| row));
    if !(block.is_given
        || (cells.len() >= 8 && 2 * block.largest() as usize <= cells.len() && is_in_order()))
    {
        return DECLINED;
    }
    read(Block { rows: &Vec::from_iter(cells.chunks(2).map(row)), is_paired: true, ..block })
}

/// A first line with the width and the height, and then a pair for each row.
pub(in crate::io) fn read_sized(block: Block) -> Taken {
    let is_square = block.rows.first().is_some_and(|top| matches!(top.filled(), [a, b] if a == b));
    if is_square && block.rows.len() > 4 { read_counted(block) } else { DECLINED }
}

/// A first line with the size and the number of the pairs below it, as online judges give it.
/// A last line `0 0` may end the input.
pub(in crate::io) fn read_counted(block: Block) -> Taken {
    let [header, rows @ ..] = block.rows else { return DECLINED };
    let [Number(n), Number(count)] = *header.filled() else { return DECLINED };
    let is_end = |row: &Row| row.filled() == [Number(0), Number(0)];
    let is_ended = rows.len() == count as usize + 1 && rows.last().is_some_and(is_end);
    let pairs = Block { rows: &rows[..rows.len() - usize::from(is_ended)], ..block };
    let fits = pairs.rows.len() == count as usize && count > 0 && pairs.largest() <= n;
    // If that makes a queen for each row, from 1 or from 0, the first line is a queen as well.
    let has_zero = pairs.cells().any(|(_, cell)| *cell == Number(0));
    let is_whole = n as usize == block.rows.len() || (has_zero && pairs.largest() == n);
    if !fits
        || is_whole
        || block.is_paired
        || block.is_bracketed
        || block.n.is_some_and(|it| it != n)
    {
        return DECLINED;
    }
    let mut found = read(Block { is_paired: true, ..pairs })?;
    if !found.is_empty() {
        found.insert(0, Shape::Lone(Number(n)).at(header.line));
    }
    Ok(found)
}

pub(super) fn write(position: &Position) -> String {
    position.queens().iter().map(Cell::to_string).collect::<Vec<_>>().join(", ") + "\n"
}
