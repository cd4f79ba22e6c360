//! Decides whether a run is cells. A run is a stretch of tokens with no word or bracket in it.
//!
//! It is cells if nothing but brackets is around it, or if it is long enough to be a board. A short
//! run beside a word is that word's value, as in `n = 8`, and stays with the remark.

use super::{Line, Scanner};
use crate::Result;
use crate::io::block::number;
use crate::io::notation::{none, packed};
use crate::io::remarks::{Name, Said};
use crate::io::text::rows::{after_label, rows_of};
use crate::io::tokens::Token::{self, *};

impl Scanner {
    /// Takes the first `length` tokens of `rest`, which starts at the line's token `at`.
    pub(super) fn run(
        &mut self,
        before: &[Token],
        rest: &[Token],
        length: usize,
        line: &mut Line,
        at: usize,
    ) -> Result<()> {
        let (is_inside, previous, next) = (!self.is_outside(), before.last(), rest.get(length));
        let (run, is_linked) = after_label(&rest[..length], previous, self.joins);
        let tokens = at + length - run.len()..at + length;
        let meets_word = next.is_some_and(Token::is_word) && !matches!(run, [.., Separator(_)]);
        let is_value = is_linked && !meets_word && !matches!(next, Some(Open(_)));
        let (cells, label) = (count(run, Token::is_cell), line.before(tokens.start));
        let is_cells = if !is_inside && previous.is_none() && next.is_none() {
            cells > 0 || (!is_linked && !run.is_empty())
        } else if is_inside && !previous.is_some_and(Token::is_word) && !meets_word {
            // But not the `(3)` or `(0.3)` of a remark, or `["a", "b"]`.
            let is_listed = self.brackets.len() > 1 || before.ends_with(&[Link, Open('[')]);
            let is_aside = cells == 1 && line.has_words && next.is_some() && !is_listed;
            !is_aside && count(run, is_foreign) < cells
        } else {
            let name = self.label.as_ref().map(|&(_, name)| name);
            let is_named = matches!(name, Some(Name::Board | Name::Column | Name::Blocked));
            is_board(run) || (is_value && is_board_as_value(run, is_named, label))
        };
        // In `2 4 1 3 5 ms` nothing tells where the board ends.
        let ends_board = match &rest[length..] {
            [Word(_), Number(_)] => false,
            [Word(_), Link, ..] => true,
            [Word(word), ..] if meets_word => ["is", "was", "and", "for"].contains(&&**word),
            _ => true,
        };
        if is_cells && meets_word && !ends_board && numbers(run) > 0 {
            number(self.line, &rest[length])?;
        } else if is_cells {
            let (rows, is_one) = rows_of(run, is_inside || next.is_some());
            self.joins &= is_one;
            for cells in rows.into_iter().filter(|cells| !cells.is_empty()) {
                self.push(cells, is_one, Some((line, tokens.clone())))?;
            }
            self.blocks.open.is_paired |= !is_one && run.contains(&Link);
        } else if is_two_numbers(run)
            && !run.contains(&Link)
            && !Said::states_size(line.before(tokens.end))
        {
            self.blocks.boards.said.stray_pair = Some(self.line);
        }
        // A label that has had its value labels nothing else.
        self.label.take_if(|_| is_value && cells > 0);
        Ok(())
    }
}

/// Whether a run is too much to be a part of a remark, whatever words stand around it.
fn is_board(run: &[Token]) -> bool {
    (numbers(run) > 2 && !is_thousands(run))
        || (count(run, has_queen) > 0 && count(run, Token::is_cell) > 3)
        || count(run, |cell| matches!(cell, Square(_))) > 1
        || count(run, |cell| matches!(cell, Fen(_))) > 0
}

/// Whether a shorter run is a board, or the answer that there is none, as the value of this `label`.
/// That `is_named` if it has a word such as `queens` or `solution`.
fn is_board_as_value(run: &[Token], is_named: bool, label: &str) -> bool {
    // In `3x3: none` the label states a size, while in `n = 3` the value does.
    let last_word = label.trim_end_matches([' ', ':', '=']).rsplit([' ', '=', ',', ';']).next();
    let is_sized = || {
        last_word.is_some_and(|word| word.contains(char::is_numeric) || word.ends_with("ueens"))
            && Said::states_size(label)
    };
    match Vec::from_iter(run.iter().filter(|token| token.is_cell()))[..] {
        _ if count(run, has_queen) > 0 || count(run, |token| *token == Separator('|')) > 1 => true,
        [cell] if none::is_none(cell) || packed::is_likely(cell) => is_named || is_sized(),
        [Number(1)] => is_sized(),
        [Square(_)] => is_named,
        _ if is_two_numbers(run) => is_named,
        // A list with a space that did not decode has to be refused, and not skipped.
        ref cells if count(run, Token::is_undecoded) > 0 => {
            cells
                .iter()
                .map(|cell| cell.to_string().matches(char::is_numeric).count())
                .sum::<usize>()
                > 3
        }
        _ => numbers(run) > 0 && numbers(run) + count(run, Token::is_gap) > 2 && !is_thousands(run),
    }
}

fn count(run: &[Token], test: impl Fn(&Token) -> bool) -> usize {
    run.iter().filter(|token| test(token)).count()
}

fn numbers(run: &[Token]) -> usize {
    count(run, |token| token.number().is_some())
}

fn is_two_numbers(run: &[Token]) -> bool {
    numbers(run) == 2 && count(run, Token::is_cell) == 2 && !is_thousands(run)
}

/// Whether it is one number in groups, such as `1,234,567`.
fn is_thousands(run: &[Token]) -> bool {
    let is_group = |part: &[Token]| matches!(part, [Separator(','), Number(100..1000)]);
    (3..=7).contains(&run.len()) && run[1..].chunks(2).all(is_group)
}

fn has_queen(cell: &Token) -> bool {
    matches!(cell, Sign(_) | Signs(_)) && cell.to_string().contains(['Q', '♛', '♕'])
}

/// Whether it is a letter or a fraction, which no list or grid consists of.
fn is_foreign(cell: &Token) -> bool {
    matches!(cell, Sign('a'..='n')) || matches!(cell, Numeral(digits) if digits.contains('.'))
}
