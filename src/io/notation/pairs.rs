//! The row and the column of each queen: `(1,2), (2,4)`, or in words, as `row 1, column 2`.

use crate::board::{Cell, Position};
use crate::io::block::{Block, DECLINED, Row, Shape, Taken, counts, number, refuse, refuse_cell};
use crate::io::remarks::Name;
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

/// The row and column that `tokens` start by naming, and the number of tokens that this takes.
pub(in crate::io) fn in_words(tokens: &[Token]) -> Option<([u32; 2], usize)> {
    // A number that more numbers follow starts a list.
    let ends = |rest: &[Token]| match rest {
        [Separator(_), next, ..] | [next, ..] => !next.is_cell() && *next != Link,
        [] => true,
    };
    let word = match tokens.first()? {
        word @ (Word(_) | Sign(_)) => word.to_string(),
        // `[0] => 1`, as PHP prints it.
        _ => match *tokens {
            [Open('['), Number(row), Close, Link, Number(column)] => {
                return Some(([row, column], 5));
            }
            _ => return None,
        },
    };
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_variable = matches!(stem.trim_end_matches('_'), "q" | "x" | "queen" | "queens" | "row");
    let (pair, rest) = match tokens[1..] {
        // `Q_5 = 1`
        [Link, Number(column), ref rest @ ..]
            if is_variable && let Ok(row) = word[stem.len()..].parse() =>
        {
            ([row, column], rest)
        }
        // `q[5] = 1` and `Row 5: 1`
        [Open(_), Number(row), Close, Link, Number(column), ref rest @ ..] => ([row, column], rest),
        [Number(row), Link, Number(column), ref rest @ ..] if is_variable && word != "queens" => {
            ([row, column], rest)
        }
        _ => in_halves(tokens)?,
    };
    ends(rest).then_some((pair, tokens.len() - rest.len()))
}

/// `row 1, column 2`, `col=2 row=1`, or `queen 1 is in column 2`; and the tokens after it.
fn in_halves(tokens: &[Token]) -> Option<([u32; 2], &[Token])> {
    /// Room for words such as `is placed in` between the halves.
    const MOST_BETWEEN: usize = 5;
    let name = |token: &Token| match token {
        Word(word) if !word.ends_with('s') => Name::of(word),
        _ => Name::Unknown,
    };
    let half = |at: usize| match *tokens.get(at..)? {
        [ref word, Number(value), ..] => Some((name(word), value, at + 2)),
        [ref word, Link, Number(value), ..] => Some((name(word), value, at + 3)),
        _ => None,
    };
    let (first_name, first, end) = half(0).filter(|half| half.0 != Name::Unknown)?;
    let between = tokens[end..].iter().take(MOST_BETWEEN).take_while(|token| !token.is_cell());
    let (second_name, second, end) = (end..end + between.count()).find_map(half)?;
    let rest = &tokens[end..];
    let has_row = || rest.iter().take(MOST_BETWEEN).any(|token| name(token) == Name::Row);
    match (first_name, second_name) {
        (Name::Row, Name::Column) => Some(([first, second], rest)),
        (Name::Column, Name::Row) => Some(([second, first], rest)),
        (Name::Board, Name::Column) if tokens[0] == Word("queen".into()) && !has_row() => {
            Some(([first, second], rest))
        }
        _ => None,
    }
}

pub(super) fn write(position: &Position) -> String {
    position.queens().iter().map(Cell::to_string).collect::<Vec<_>>().join(", ") + "\n"
}
