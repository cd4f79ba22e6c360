//! What a list of columns shows as it goes by: its length, its zeros, its gaps and its largest
//! number. They settle its size and whether it counts from 0, however long it is.

use crate::board::{Cell, EmptyRows, Position};
use crate::error::Hint;
use crate::io::hints::{Note, Notes};
use crate::{Error, Result};

/// A list that is too long to hold, with its numbers as they stand.
pub(in crate::io) trait LongList: Send {
    /// The number of rows in all, where that is known from the start.
    fn rows(&self) -> Option<u32>;

    /// Replaces `piece` with the next numbers, and 0 for each gap. It is empty only at the end.
    fn next(&mut self, piece: &mut Vec<u32>, survey: &mut Survey) -> Result<()>;
}

/// What the user or the text has said about a board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    pub(in crate::io) n: Option<u32>,
    /// A number that is the size if the board fits in it.
    pub(in crate::io) likely_n: Option<u32>,
    /// The number of the first row and column.
    pub(in crate::io) first: Option<u32>,
    /// The same from a remark, which settles only what the numbers leave open.
    pub(in crate::io) remarked_first: Option<u32>,
}

impl Known {
    /// The size that was stated, for a board with this many rows or columns in use.
    pub(in crate::io) fn size_for(self, reach: u32) -> Option<u32> {
        self.n.or(self.likely_n.filter(|&n| n >= reach.max(1)))
    }

    /// The first column of `count` rows or queens, if none of their numbers is 0.
    pub(in crate::io) fn first_without_zero(
        self,
        largest: u32,
        count: u32,
        notes: &mut Notes,
    ) -> u32 {
        if largest == 0 || self.n.map_or(largest == count, |n| largest >= n) {
            return 1;
        }
        self.remarked_first.unwrap_or_else(|| {
            let note = Note::new("took rows and columns to count from 1");
            notes.add(note.unless(Hint::CountFrom(0), "counts them from 0"));
            1
        })
    }

    /// The size, or else the least that has room for the number `reach` and `count` rows.
    pub(in crate::io) fn size(self, reach: u32, count: u32, notes: &mut Notes) -> u32 {
        if self.n.is_none() && reach > count {
            let note = Note::new(format!("took n = {reach}, the least that fits"));
            notes.add(note.unless(Hint::Size, "sets another"));
        }
        self.n.unwrap_or(reach.max(1))
    }
}

#[derive(Default)]
pub(in crate::io) struct Survey {
    pub(in crate::io) rows: u32,
    pub(in crate::io) largest: u32,
    row_of_largest: u32,
    /// The rows with a 0, those that are written as empty, and both together.
    pub(in crate::io) zeros: EmptyRows,
    pub(in crate::io) gaps: EmptyRows,
    either: EmptyRows,
    /// Whether a gap was written as -1, as is usual when counting from 0.
    pub(in crate::io) has_minus_one: bool,
}

/// What a survey settles.
#[derive(Clone, Copy)]
pub(in crate::io) struct Reading {
    pub(in crate::io) n: u32,
    /// The number of the first column. Where that is 1, a 0 is an empty row.
    pub(in crate::io) first: u32,
}

impl Survey {
    /// Adds numbers among which there is no gap.
    pub(in crate::io) fn add(&mut self, piece: &[u32]) {
        // Less 1, a zero is the largest number, so one quick pass clears almost every piece.
        let is_news = |column: &u32| column.wrapping_sub(1) >= self.largest;
        if piece.iter().fold(false, |any, column| any | is_news(column)) {
            for (&column, row) in piece.iter().zip(self.rows + 1..=u32::MAX) {
                self.see(row, Some(column));
            }
        }
        self.rows += piece.len() as u32;
    }

    fn add_with_gaps(&mut self, columns: &[Option<u32>]) {
        for (&column, row) in columns.iter().zip(self.rows.saturating_add(1)..=u32::MAX) {
            self.see(row, column);
        }
        self.rows += columns.len() as u32;
    }

    /// Adds `columns`, and moves them to `piece`.
    pub(in crate::io) fn take(
        &mut self,
        columns: &mut Vec<Option<u32>>,
        piece: &mut Vec<u32>,
    ) -> Result<()> {
        if columns.len() > (u32::MAX - self.rows) as usize {
            let cause = format!("the list is past the largest n, {}", u32::MAX);
            return Err(Error::unreadable("", cause));
        }
        self.add_with_gaps(columns);
        piece.clear();
        piece.extend(columns.drain(..).map(Option::unwrap_or_default));
        Ok(())
    }

    #[inline]
    fn see(&mut self, row: u32, column: Option<u32>) {
        match column {
            Some(column) if column > self.largest => {
                (self.largest, self.row_of_largest) = (column, row)
            }
            Some(1..) => {}
            _ => {
                if column.is_some() { &mut self.zeros } else { &mut self.gaps }.add(row, row);
                self.either.add(row, row);
            }
        }
    }

    /// The board of a list that is held, and the number of its first column.
    pub(in crate::io) fn of_list(
        columns: &[Option<u32>],
        has_minus_one: bool,
        known: Known,
        notes: &mut Notes,
    ) -> Result<(Position, u32)> {
        let mut survey = Self { has_minus_one, ..Self::default() };
        survey.add_with_gaps(columns);
        let Reading { n, first } = survey.settle(known, notes)?;
        let counted = |column: &Option<u32>| column.map_or(0, |c| c.saturating_add(1 - first));
        let cell = |(column, row)| Cell { row, column: counted(column) };
        let mut queens = Vec::from_iter(columns.iter().zip(1..columns.len() as u32 + 1).map(cell));
        queens.retain(|queen| queen.column > 0);
        Ok((Position::new(n, queens, Vec::new()), first))
    }

    /// The size of the list, and whether it counts from 0.
    pub(in crate::io) fn settle(&self, mut known: Known, notes: &mut Notes) -> Result<Reading> {
        /// A list from 0 has one zero, or two if it is slightly wrong. More are empty rows.
        const MOST_ZEROS: u32 = 2;
        known.n = known.size_for(self.rows.max(self.largest));
        let (n, zeros) = (known.n.unwrap_or(self.rows), self.zeros.count);
        let (is_within, [from_zero, from_one]) = (self.largest < n, [0, 1].map(Hint::CountFrom));
        let ambiguous = |other| {
            let cause = format!("this reads as columns from 0 or as columns from 1{other}");
            Err(Error::ambiguous("", cause, &[from_zero, from_one]))
        };
        let first = match (known.first, known.remarked_first) {
            (Some(first), _) => first,
            (_, None) if zeros == 0 && self.has_minus_one && is_within && self.largest > 0 => {
                return ambiguous("");
            }
            _ if zeros == 0 => known.first_without_zero(self.largest, self.rows, notes),
            // Empty rows have a sign of their own.
            _ if self.has_minus_one || (self.gaps.count > 0 && is_within && zeros == 1) => 0,
            (_, Some(first)) if self.largest != n => first,
            _ if zeros <= MOST_ZEROS && known.n.is_none() && self.largest > n => {
                return ambiguous(" with 0 for an empty row");
            }
            _ if zeros <= MOST_ZEROS && self.largest != n => {
                let note = Note::new("took 0 for the first column");
                notes.add(note.unless(from_one, "makes it an empty row"));
                0
            }
            _ => {
                notes.add(
                    Note::new("took 0 for an empty row").unless(from_zero, "makes it a column"),
                );
                1
            }
        };
        let reach = self.largest.saturating_add(1 - first).max(self.rows);
        Ok(Reading { n: known.size(reach, self.rows, notes), first })
    }

    /// The queen furthest to the right, if it is off the board.
    pub(in crate::io) fn off_board(&self, Reading { n, first }: Reading) -> Option<Cell> {
        let column = self.largest.saturating_add(1 - first);
        (column > n).then_some(Cell { row: self.row_of_largest, column })
    }

    pub(in crate::io) fn empty_rows(&self, Reading { n, first }: Reading) -> Option<EmptyRows> {
        let mut rows = if first == 1 { &self.either } else { &self.gaps }.clone();
        if self.rows < n {
            rows.add(self.rows + 1, n);
        }
        (rows.count > 0).then_some(rows)
    }
}
