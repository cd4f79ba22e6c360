//! The one place that chooses among the readings of an input.
//!
//! This file chooses the notation of a block, [`boards`] settles the size of each board, and
//! [`survey`] whether it counts from 0. None of them asks whether queens attack each other, so a
//! check cannot favour the reading that passes.

pub(super) mod boards;
pub(super) mod survey;

use super::block::{Block, DECLINED, Found, Row, Shape, Taken, refuse};
use super::hints::Note;
use super::notation::Notation::{self, *};
use super::notation::{columns, fen, grid, matrix, none, packed, pairs, squares};
use super::tokens::Token::{Number, Numeral, Sign};
use crate::error::Hint;
use crate::{Error, Result};

/// How a reading fares against others that take the same block.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    /// It is taken only if there is no other. Otherwise a note names it.
    Unlikely,
    /// Two of these are a refusal that names both.
    Equal,
    /// It is taken, and a note names the others. The manual lists these defaults.
    Default,
    /// Its signs belong to no other notation, so no other is tried.
    Sole,
}

/// A reading: its rank, its words in a message, the notations that choose it, and its reader.
struct Reading(Rank, &'static str, &'static [Notation], fn(Block) -> Taken);

const GRIDS: &[Notation] = &[Grid, Bars, Unicode, Matrix];
const LISTS: &[Notation] = &[Columns, FromZero];

/// In the order of their ranks.
const READINGS: [Reading; 17] = [
    Reading(Rank::Sole, "none", Notation::ALL, none::read),
    Reading(Rank::Sole, "packed digits", &[Packed], packed::read),
    Reading(Rank::Sole, "a number", &[Pairs, Squares, Fen, Grid, Bars, Unicode, Matrix], lone),
    Reading(Rank::Sole, "FEN", &[Fen], fen::read),
    Reading(Rank::Sole, "squares", &[Squares], squares::read),
    Reading(Rank::Default, "a grid", GRIDS, grid::read),
    Reading(Rank::Default, "the cells of a matrix", &[Matrix], matrix::read_flat),
    Reading(Rank::Default, "a header and boards", &[], columns::read_headed),
    Reading(Rank::Default, "numbered boards", &[], columns::read_numbered),
    Reading(Rank::Default, "a width, a height and pairs", &[], pairs::read_sized),
    Reading(Rank::Equal, "a matrix", &[Matrix, Grid], matrix::read),
    Reading(Rank::Equal, "a list of columns", LISTS, columns::read_joined),
    Reading(Rank::Equal, "a list of columns on each line", LISTS, columns::read_lines),
    Reading(Rank::Equal, "a size and a count, then cells", &[], pairs::read_counted),
    Reading(Rank::Equal, "pairs of row and column", &[Pairs], pairs::read),
    Reading(Rank::Unlikely, "pairs of row and column", &[Pairs], pairs::read_flat),
    Reading(Rank::Unlikely, "a size and then a list", &[], columns::read_sized),
];

impl Reading {
    fn hint(&self) -> Option<Hint> {
        self.2.first().map(|notation| Hint::Notation(notation.name()))
    }
}

/// All that a block holds, and the notes on the readings that were passed over. The user may have
/// `given` the notation.
pub(super) fn choose(block: Block, given: Option<Notation>) -> Result<(Vec<Found>, Vec<Note>)> {
    // These are containers, whose cells may be in any notation.
    let given = given.filter(|given| !matches!(given, Json | Csv | Html) && !given.is_binary());
    let (above, rows, below) = without_counts(block.rows);
    let block = Block { rows, is_given: given.is_some(), ..block };
    let (mut taken, mut flaw) = (Vec::new(), None);
    for reading @ &Reading(rank, _, notations, read) in &READINGS {
        match given.is_none_or(|given| notations.contains(&given)).then(|| read(block)) {
            Some(Ok(found)) if !found.is_empty() => taken.push((reading, found)),
            Some(Err(error)) if taken.is_empty() && rank >= Rank::Default => return Err(error),
            Some(Err(error)) => flaw = flaw.or(Some(error)),
            _ => {}
        }
        if rank == Rank::Sole && !taken.is_empty() {
            break;
        }
    }
    let mut taken = taken.into_iter();
    let Some((chosen, found)) = taken.next() else {
        return flaw.map_or_else(|| unread(block).map(|()| Default::default()), Err);
    };
    let note = |(other, _): (&Reading, _)| {
        if chosen.0 == Rank::Equal && other.0 == Rank::Equal {
            let cause = format!("this reads as {} or as {}", chosen.1, other.1);
            let hints = Vec::from_iter([chosen.hint(), other.hint()].into_iter().flatten());
            return Err(Error::ambiguous("", cause, &hints));
        }
        let note = Note::new(format!("read this as {}, not as {}", chosen.1, other.1));
        Ok(other.hint().into_iter().fold(note, |note, hint| note.unless(hint, "reads it so")))
    };
    let lone = |row: &Row| Shape::Lone(row.cells[0].clone()).at(row.line);
    let all = above.iter().map(lone).chain(found).chain(below.iter().map(lone));
    Ok((all.collect(), taken.map(note).collect::<Result<_>>()?))
}

fn lone(block: Block) -> Taken {
    match block.rows {
        [Row { line, cells }]
            if !block.is_bracketed
                && let [number @ (Number(_) | Numeral(_))] = &cells[..] =>
        {
            Ok(vec![Shape::Lone(number.clone()).at(*line)])
        }
        _ => DECLINED,
    }
}

/// Sets apart the short numbers above and below words of digits, such as `2413` or `0100`. They are
/// sizes and counts: a list with columns past 999 has more lines than these words.
fn without_counts(rows: &[Row]) -> (&[Row], &[Row], &[Row]) {
    let is_short = |row: &&Row| matches!(row.cells[..], [Number(..1000)]);
    let (above, rest) = rows.split_at(rows.iter().take(3).take_while(is_short).count());
    let (words, below) = rest.split_at(rest.len() - rest.last().filter(is_short).iter().count());
    let is_word = |row: &Row| match &row.cells[..] {
        [cell] => {
            cell.digits().is_some_and(|it| it.len() > 3 && (it.len() > 10 || rows.len() < 1000))
        }
        _ => false,
    };
    if !words.is_empty() && words.iter().all(is_word) {
        (above, words, below)
    } else {
        (&[], rows, &[])
    }
}

/// Refuses a block that no notation takes, unless it has only rules and blanks.
fn unread(block: Block) -> Result<()> {
    let Some(widest) = block.filled_rows().map(|row| row.filled().len()).max() else {
        return Ok(());
    };
    if block.filled_rows().all(|row| row.cells[0] == Sign('v')) {
        let cause = "this is the model of a SAT solver; give the cells of its true variables";
        return refuse(block.line(), cause);
    }
    let lines = block.filled_rows().count();
    let mend = match block.is_given {
        true => "let the notation be detected",
        false => "name a table's columns `row` and `column`",
    };
    refuse(block.line(), format!("{lines} lines of up to {widest} cells are not one board; {mend}"))
}
