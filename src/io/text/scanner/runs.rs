//! Decides whether a run is cells, and cuts it into rows. A run is a stretch of tokens with no word
//! or bracket in it.
//!
//! It is cells if nothing but brackets is around it, or if it is long enough to be a board. A short
//! run beside a word is that word's value, as in `n = 8`, and stays with the remark.

use super::{Line, Scanner};
use crate::Result;
use crate::io::block::{number, refuse};
use crate::io::notation::{none, packed};
use crate::io::pattern::pattern;
use crate::io::remarks::{Name, Said};
use crate::io::tokens::Token::{self, *};

impl Scanner {
    /// Takes the run that starts at the line's token `at`, and gives its length.
    pub(super) fn run(&mut self, line: &mut Line, at: usize) -> Result<usize> {
        let (before, rest) = line.tokens.split_at(at);
        let length = rest.iter().take_while(|it| !matches!(it, Word(_) | Open(_) | Close)).count();
        let (is_inside, previous, next) = (!self.is_outside(), before.last(), rest.get(length));
        let follows_word = previous.is_some_and(Token::is_word);
        let (mut run, is_linked) = after_label(&rest[..length], follows_word);
        // The separator after a word, a closing bracket or the row so far leaves no empty cell.
        if self.joins || follows_word || previous == Some(&Close) {
            run = &run[run.iter().take_while(|&it| *it == Separator('\t')).count()..];
            run = if let [Separator(',' | ';'), cells @ ..] = run { cells } else { run };
        }
        let tokens = at + length - run.len()..at + length;
        let meets_word =
            next.is_some_and(Token::is_word) && !matches!(run, [.., Separator(_) | Link]);
        let is_value = is_linked && !meets_word && !matches!(next, Some(Open(_)));
        let cells = count(run, Token::is_cell);
        let is_cells = if !is_inside && previous.is_none() && next.is_none() {
            cells > 0 || (!is_linked && !run.is_empty())
        } else if is_inside && !follows_word && !meets_word {
            // But not the `(3)` or `(0.3)` of a remark, or `["a", "b"]`.
            let is_listed = self.brackets.len() > 1 || before.ends_with(&[Link, Open('[')]);
            let is_aside = cells == 1 && line.has_words && next.is_some() && !is_listed;
            !is_aside && count(run, is_foreign) < cells
        } else {
            let name = self.label.as_ref().map(|&(_, name)| name);
            let is_named = matches!(name, Some(Name::Board | Name::Column | Name::Blocked));
            is_board(run) || (is_value && is_short_board(run, is_named, line.before(tokens.start)))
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
            let is_paired = pairs_up(run, &Link);
            if !is_paired
                && !is_chain(run)
                && run.iter().skip_while(|it| **it != Link).any(Token::is_cell)
            {
                return refuse(self.line, "these numbers are neither all pairs nor one list");
            }
            let (rows, is_one) = rows_of(run, is_inside || next.is_some());
            self.joins &= is_one;
            for cells in rows.into_iter().filter(|cells| !cells.is_empty()) {
                self.push(cells, is_one, Some((line, tokens.clone())))?;
            }
            self.blocks.open.is_paired |= is_paired;
        } else if is_two_numbers(run)
            && !run.contains(&Link)
            && !Said::states_size(line.before(tokens.end))
        {
            self.blocks.boards.said.stray_pair = Some(self.line);
        }
        // A label that has had its value labels nothing else.
        self.label.take_if(|_| is_value && cells > 0);
        Ok(length)
    }
}

/// A run without the end of its label, as in `Solution 1: 2 4 1 3`, and whether a link ended that.
fn after_label(run: &[Token], follows_word: bool) -> (&[Token], bool) {
    // There is room for the numbers of `Run 1 2:` and `1/92:`, but `2 4= 1 3` is a mistyped list.
    let most_in_label = if follows_word || run.get(1) == Some(&Link) { 2 } else { 1 };
    let unlinked = run.strip_prefix(&[Link]).unwrap_or(run);
    let is_pairs = pairs_up(unlinked, &Link) && (!follows_word || numbers(run) > 2);
    match run.iter().rposition(|token| *token == Link) {
        Some(last) if !is_pairs && count(&run[..last], Token::is_cell) <= most_in_label => {
            (&run[last + 1..], true)
        }
        _ => (unlinked, unlinked.len() < run.len()),
    }
}

/// Whether a link stands between each two cells of a list, as in `2 -> 4 -> 1 -> 3`.
fn is_chain(run: &[Token]) -> bool {
    run.len() > 5 && run.iter().skip(1).step_by(2).all(|token| *token == Link)
}

/// Whether this token joins the cells two by two, as in `1:2 2:4` or `1,2 2,4`.
fn pairs_up(run: &[Token], joint: &Token) -> bool {
    let is_joint =
        |three: &&[Token]| three[1] == *joint && three[0].is_cell() && three[2].is_cell();
    let joints = run.windows(3).filter(is_joint).count();
    joints > 0 && 2 * joints == count(run, Token::is_cell)
}

/// The rows in a run, and whether that is simply one row. Its strongest separator parts its fields,
/// or else spaces. Where more `follows`, a separator at the end leaves no empty cell.
fn rows_of(mut run: &[Token], follows: bool) -> (Vec<Vec<Token>>, bool) {
    let cells = |tokens: &[Token]| Vec::from_iter(tokens.iter().filter(|it| it.is_cell()).cloned());
    let (all, bar) = (cells(run), [Separator('|')]);
    let separator = ['|', ';', ',', '\t'].map(Separator).into_iter().find(|it| run.contains(it));
    let has_bars = run.contains(&bar[0]);
    if has_bars {
        run = &run[run.iter().take_while(|&token| *token == Separator('\t')).count()..];
        run = run.strip_prefix(&bar).unwrap_or(run);
        run = run.strip_suffix(&bar).unwrap_or(run);
    }
    let mut fields = Vec::from_iter(run.split(|token| Some(token) == separator.as_ref()));
    let has_no_blank = fields.iter().all(|field| !field.is_empty());
    if pairs_up(run, &Link) || (all.len() > 2 && has_no_blank && pairs_up(run, &Separator(','))) {
        (all.chunks(2).map(<[_]>::to_vec).collect(), false)
    } else if separator.is_none() {
        (vec![all], true)
    } else if fields.iter().all(|field| count(field, Token::is_cell) <= 1) {
        if fields.len() > 1 {
            fields.pop_if(|field| follows && field.is_empty());
        }
        let cell = |field: &[Token]| field.iter().find(|it| it.is_cell()).unwrap_or(&Blank).clone();
        (vec![fields.into_iter().map(cell).collect()], true)
    } else {
        let rows = Vec::from_iter(fields.into_iter().map(cells));
        // In `5 | Q . . |` the bars only frame a row.
        (if has_bars && rows.iter().any(|row| row.len() == 1) { vec![all] } else { rows }, false)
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
fn is_short_board(run: &[Token], is_named: bool, label: &str) -> bool {
    // In `3x3: none` the label states a size, while in `n = 3` the value does.
    let is_sized = || pattern!(r"(\d|queens)[ :=]*$").is_match(label) && Said::states_size(label);
    match Vec::from_iter(run.iter().filter(|token| token.is_cell()))[..] {
        _ if count(run, has_queen) > 0 || count(run, |token| *token == Separator('|')) > 1 => true,
        [cell] if none::is_none(cell) || packed::is_likely(cell) => is_named || is_sized(),
        [Number(1)] => is_sized(),
        [Square(_)] => is_named,
        _ if is_two_numbers(run) => is_named,
        // A list with a space that did not decode has to be refused, and not skipped.
        [cell] if cell.is_undecoded() => cell.to_string().matches(char::is_numeric).count() > 3,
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
