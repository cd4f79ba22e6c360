//! Checks a board of any size as it streams by. It shares no code with the solvers.
//!
//! One thread reads a batch of rows and sorts it, while another adds the batch before to the
//! [`Checker`]'s bit sets. From the first clash on, each queen whose line is taken is counted in
//! [`Repeats`], which gives the attacking pairs.

use std::collections::HashMap;

use super::choose::survey::{LongList, Reading, Survey};
use crate::board::columns::Columns;
use crate::board::{Cell, Checker, Fault, Line, SortedRows};
use crate::job::check_memory;
use crate::{Context, Result};

/// The clashes among a list's numbers as they stand.
pub(super) struct Clashes {
    pub(super) first: Option<Fault>,
    /// `None` if the memory had no room to count them.
    pub(super) pairs: Option<u64>,
}

/// For each line, the queens on it after the first. The k-th of those adds k attacking pairs.
///
/// The counts are bytes, in pages that are made when they are first needed. So a board with few
/// clashes takes almost no memory, and any board at most 5n bytes.
#[derive(Default)]
struct Repeats {
    /// For each direction, and for the lines with negative numbers apart.
    pages: [Vec<Option<Box<[u8; Self::PAGE]>>>; 8],
    made: usize,
    /// Whether the memory has run short, which ends the count.
    is_full: bool,
    /// What a byte cannot hold.
    overflow: HashMap<(Line, i64), u64>,
    pairs: u64,
}

impl Repeats {
    const PAGE: usize = 1024;
    /// The system is asked for its free memory once for so many pages.
    const PAGES_AT_A_TIME: usize = 1 << 16;

    fn add(&mut self, line: Line, number: i64) {
        let pages = &mut self.pages[2 * line as usize + usize::from(number < 0)];
        let (page, at) = (
            number.unsigned_abs() as usize / Self::PAGE,
            number.unsigned_abs() as usize % Self::PAGE,
        );
        if pages.len() <= page {
            pages.resize(page + 1, None);
        }
        if pages[page].is_none() {
            self.made += 1;
            let room = (2 * Self::PAGES_AT_A_TIME * Self::PAGE) as u64;
            self.is_full |= self.made.is_multiple_of(Self::PAGES_AT_A_TIME)
                && check_memory("the count", room, "").is_err();
        }
        if self.is_full {
            return;
        }
        let count = &mut pages[page].get_or_insert_with(|| Box::new([0; _]))[at];
        if *count == u8::MAX {
            let more = self.overflow.entry((line, number)).or_default();
            *more += 1;
            self.pairs += *more;
        }
        *count = count.saturating_add(1);
        self.pairs += u64::from(*count);
    }

    /// The attacking pairs so far, unless the memory has run short.
    fn pairs(&self) -> Option<u64> {
        (!self.is_full).then_some(self.pairs)
    }
}

/// The clashes of a list, and its survey. `n` is the size, if known.
pub(super) fn clashes(
    list: &mut dyn LongList,
    n: Option<u32>,
    cx: &Context,
) -> Result<(Clashes, Survey)> {
    let rows = list.rows();
    let mut source = Source { list, cx, survey: Survey::default(), piece: vec![], rows: vec![] };
    let limit = n.or(rows).unwrap_or(u32::MAX);
    let (mut checker, mut repeats, mut first) = (Checker::default(), Repeats::default(), None);
    let (mut batch, mut next) = (SortedRows::default(), SortedRows::default());
    cx.pool()?.install(|| {
        let mut more = source.fill(&mut batch)?;
        while more && !repeats.is_full && batch.reach() <= limit {
            let reach = batch.reach();
            if !checker.holds(reach) {
                let n = rows.unwrap_or(reach.saturating_add(reach / 4)).clamp(reach, limit);
                let what = format!("checking a board that reaches {reach}");
                check_memory(&what, Checker::bytes(n), "free some, or use a larger machine")?;
                checker.grow(n);
            }
            let add = || {
                first = first.take().or_else(|| checker.add(&mut batch));
                if first.is_some() {
                    checker.add_all(&batch, |line, number| repeats.add(line, number));
                }
            };
            more = rayon::join(|| source.fill(&mut next), add).0?;
            std::mem::swap(&mut batch, &mut next);
        }
        // Only all of the list tells whether it counts from 0.
        while source.read()? {}
        Ok::<_, crate::Error>(())
    })?;
    Ok((Clashes { first, pairs: repeats.pairs() }, source.survey))
}

/// The first thing wrong with a list, once it is settled how to read it.
pub(super) fn fault(clash: Option<Fault>, survey: &Survey, reading: Reading) -> Option<Fault> {
    let counted =
        |cell: Cell| Cell { column: cell.column.saturating_add(1 - reading.first), ..cell };
    let clash = match clash {
        Some(Fault::Clash { earlier, later, line }) => {
            Some(Fault::Clash { earlier: earlier.map(counted), later: counted(later), line })
        }
        other => other,
    };
    // An empty row went into the bit sets as column 0, so it comes before the clash.
    (survey.off_board(reading).map(|cell| Fault::OffBoard { cell }))
        .or_else(|| survey.empty_rows(reading).map(Fault::Empty))
        .or(clash)
}

struct Source<'a> {
    list: &'a mut dyn LongList,
    cx: &'a Context,
    survey: Survey,
    piece: Vec<u32>,
    rows: Vec<u32>,
}

impl Source<'_> {
    fn read(&mut self) -> Result<bool> {
        self.cx.check()?;
        self.cx.report("check", self.survey.rows.into(), self.list.rows().map(u64::from));
        self.list.next(&mut self.piece, &mut self.survey)?;
        Ok(!self.piece.is_empty())
    }

    /// `false` at the end.
    fn fill(&mut self, batch: &mut SortedRows) -> Result<bool> {
        let above = self.survey.rows;
        self.rows.clear();
        while self.rows.len() < SortedRows::rows(self.survey.largest) && self.read()? {
            self.rows.extend_from_slice(&self.piece);
        }
        batch.fill(above, &self.rows, self.survey.largest);
        Ok(!self.rows.is_empty())
    }
}

/// The first queen on the `line` through `later`.
pub(super) fn attacker(
    mut columns: Box<dyn Columns>,
    later: Cell,
    line: Line,
) -> Result<Option<Cell>> {
    let (mut piece, mut rows) = (Vec::new(), 1..later.row);
    while !rows.is_empty() && columns.next(&mut piece).map(|()| !piece.is_empty())? {
        let mut cells = piece.iter().zip(&mut rows).map(|(&column, row)| Cell { row, column });
        if let Some(earlier) = cells.find(|&cell| line.through(cell) == line.through(later)) {
            return Ok(Some(earlier));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::board::columns::{by_row, from_vec};
    use crate::generator::Generator;
    use crate::io::checked::attacking_pairs;
    use crate::solve::solution;

    /// A list that does not tell its length, as a text does not.
    struct Unsized(Box<dyn Columns>);

    impl LongList for Unsized {
        fn rows(&self) -> Option<u32> {
            None
        }

        fn next(&mut self, piece: &mut Vec<u32>, survey: &mut Survey) -> Result<()> {
            self.0.next(piece).map(|()| survey.add(piece))
        }
    }

    /// The fault. Where that is a clash, the attacking pairs have to be those of the plain count.
    fn check(columns: &[u32], first: u32, cx: &Context) -> Option<Fault> {
        let (found, survey) = clashes(&mut Unsized(from_vec(columns.to_vec())), None, cx).unwrap();
        let fault = fault(found.first, &survey, Reading { n: survey.rows, first });
        if let Some(Fault::Clash { .. }) = fault {
            let from_one = Vec::from_iter(columns.iter().map(|column| column + 1 - first));
            let position = Position::from_columns(survey.rows, &from_one);
            assert_eq!(found.pairs, attacking_pairs(&position, crate::Rules::Queens));
        }
        fault
    }

    #[test]
    fn the_check_finds_what_the_plain_one_finds() {
        let mut generator = Generator::new(0, 0);
        let cx = Context::default().with_threads(1);
        for case in 0..1500 {
            let n = 4 + generator.below(if case % 10 == 0 { 900 } else { 20 });
            let mut columns = solution(n as u32, Some(case)).unwrap().unwrap().collect().unwrap();
            let [a, b] = [(); 2].map(|()| generator.below(n) as usize);
            match case % 4 {
                0 | 1 => columns.swap(a, b),
                2 => columns[a] = 1 + generator.below(n + 1) as u32,
                _ => columns[a] = 0,
            }
            let expected = Position::from_columns(n as u32, &columns).fault();
            assert_eq!(check(&columns, 1, &cx), expected, "{columns:?}");
            if case % 4 < 2 {
                columns.iter_mut().for_each(|column| *column -= 1);
                assert_eq!(check(&columns, 0, &cx), expected);
            }
        }
    }

    #[test]
    fn a_clash_between_batches_is_found_while_the_sets_grow() {
        const N: u32 = 3_000_000;
        // Knight's moves to the right, and then a queen on the diagonal of the first.
        let list = || by_row(N, |row| if row < N { 2 * row } else { N + 1 });
        let mut columns = list().collect().unwrap();
        columns.resize(2 * N as usize, 1);
        let found = check(&columns, 1, &Context::default().with_threads(2));
        let Some(Fault::Clash { earlier: None, later, line }) = found else {
            panic!("no clash with a queen of an earlier batch");
        };
        let earlier = attacker(list(), later, line).unwrap();
        assert_eq!(
            Fault::Clash { earlier, later, line }.to_string(),
            "the queens at (1,2) and (3000000,3000001) share the diagonal row - column = -1"
        );
    }
}
