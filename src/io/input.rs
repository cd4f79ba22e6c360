//! Tells by its first bytes what an input holds: an array, a page, or other text.

use std::fs::File;
use std::io::{Cursor, Read};

use super::array::{Array, column, damaged};
use super::block::Part;
use super::choose::boards::{Boards, Item};
use super::choose::survey::{LongList, Survey};
use super::hints::{Hints, Note};
use super::notation::{LARGEST_POSITION, Notation, html, mat, npy};
use super::text::{LONGEST_PART, Scanner, Text};
use super::tokens::Token;
use crate::board::columns::PIECE;
use crate::error::Hint;
use crate::text::decoder;
use crate::{Error, Result};

/// Enough for every mark by which a format is known, and for a page's head to show a tag.
const SIGNATURE: u64 = 1024;

/// Formats that are not read: how they start, what they are, and the way to convert them.
const UNREAD: [(&[u8], &str, &str); 9] = [
    (b"PK\x03\x04", "a zip archive, such as .xlsx or .npz", "save it as CSV, or unzip the .npy"),
    (b"\xd0\xcf\x11\xe0", "an old Office file, such as .xls", "save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip", "pipe it in from gunzip -c"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", "pipe it in from zstd -dc"),
    (b"\xfd7zXZ", "compressed with xz", "pipe it in from xz -dc"),
    (b"\x89PNG", "a picture", "give the board as text"),
    (b"\xff\xd8\xff", "a picture", "give the board as text"),
    (b"%PDF", "a PDF", "give the board as text"),
    (b"Octave-1-", "in Octave's binary format", "save it with save -v7"),
];

pub(super) struct Input {
    pub(super) name: String,
    source: Source,
    scanner: Scanner,
}

enum Source {
    Text(Text),
    /// An array, and whether it has a board in each row, once its first rows have shown that.
    Array(Array, Option<bool>),
    /// A vector that is too long to hold.
    LongArray(Array),
    Page(Vec<Part>),
    Ended,
}

impl Input {
    /// `file` is the source again, if it can seek.
    pub(super) fn new(
        name: &str,
        mut source: Box<dyn Read + Send>,
        file: Option<File>,
        hints: &Hints,
    ) -> Result<Self> {
        let mut head = Vec::new();
        (&mut source)
            .take(SIGNATURE)
            .read_to_end(&mut head)
            .map_err(|cause| damaged(name, cause))?;
        // A terminal that has ended would wait for more if it were asked again.
        let more = if head.len() as u64 == SIGNATURE { u64::MAX } else { 0 };
        let source = Box::new(Cursor::new(head.clone()).chain(source.take(more)));
        let fail = |cause: String| Err(Error::unreadable(name, cause));
        if let Some((_, what, mend)) = UNREAD.iter().find(|(start, ..)| head.starts_with(start)) {
            return fail(format!("this is {what}, which is not read; {mend}"));
        }
        let start = crate::text::decode(&head).to_ascii_lowercase();
        let mut choice = mat::Choice { wanted: hints.variable.as_deref(), note: None };
        let source = if head.starts_with(npy::MAGIC) || mat::is_mat(&head) {
            let array = match head.starts_with(npy::MAGIC) {
                true => npy::open(
                    name,
                    source,
                    file.and_then(|file| file.metadata().ok()).map(|about| about.len()),
                )?,
                false => mat::open(name, &head, source, file, &mut choice)?,
            };
            if array.shape[0] == 1 && array.len() > LARGEST_POSITION {
                Source::LongArray(array)
            } else {
                Source::Array(array, None)
            }
        } else if start.contains('\0') {
            let what = "binary, but neither .npy nor a MAT file of version 5 or later";
            return fail(format!(
                "this is {what}; save it with numpy.save or MATLAB's save -v7, or save as UTF-8"
            ));
        } else if let Some(given) = hints.notation.filter(|given| given.is_binary()) {
            return fail(format!("this is not in the format {given}; let it be detected"));
        } else if hints.notation == Some(Notation::Html)
            || ["<!doctype html", "<html", "<table", "<td"].iter().any(|tag| start.contains(tag))
        {
            let mut page = String::new();
            decoder(source)
                .take(LONGEST_PART as u64)
                .read_to_string(&mut page)
                .map_err(|cause| damaged(name, cause))?;
            if page.len() == LONGEST_PART {
                return fail(format!(
                    "a page of over {} MiB is not read; give text",
                    LONGEST_PART >> 20
                ));
            }
            Source::Page(html::read(&page))
        } else if start.contains("<svg") {
            return fail("this is a picture; give the board as text, .npy or .mat".into());
        } else {
            Source::Text(Text::new(Box::new(decoder(source))))
        };
        let mut scanner = Scanner::default();
        scanner.blocks.boards.hints = hints.clone();
        scanner.blocks.boards.notes.add(choice.note);
        Ok(Self { name: name.to_owned(), source, scanner })
    }

    pub(super) fn boards(&self) -> &Boards {
        &self.scanner.blocks.boards
    }

    pub(super) fn boards_mut(&mut self) -> &mut Boards {
        &mut self.scanner.blocks.boards
    }

    /// The next answer. The one after it is read first, since it may show this one to be a part.
    pub(super) fn next_item(&mut self) -> Result<Option<Item>> {
        while !matches!(self.source, Source::Ended) && self.boards().ready.len() < 2 {
            self.advance()?;
            if matches!(self.source, Source::LongArray(_)) || self.scanner.blocks.long.is_some() {
                return Ok(Some(Item::Long));
            }
        }
        Ok(self.boards_mut().ready.pop_front())
    }

    /// Takes in more of the source.
    fn advance(&mut self) -> Result<()> {
        let scanner = &mut self.scanner;
        let has_more = match &mut self.source {
            Source::Text(text) => text.advance(scanner),
            Source::Page(parts) => {
                scanner.take_parts(parts.drain(..)).and_then(|()| scanner.finish()).map(|()| false)
            }
            Source::Array(array, is_lists) => match array.next_rows()? {
                values if values.is_empty() => scanner.finish().map(|()| false),
                values => take_rows(&values, array, is_lists, scanner).map(|()| true),
            },
            Source::LongArray(_) | Source::Ended => return Ok(()),
        };
        if !has_more.map_err(named(&self.name))? {
            self.source = Source::Ended;
        }
        Ok(())
    }
}

/// Takes some rows of an array. They are read as the same numbers in text would be, but for boards
/// in each row: one rule for the whole file tells whether those count from 0.
fn take_rows(
    values: &[f64],
    array: &Array,
    is_lists: &mut Option<bool>,
    scanner: &mut Scanner,
) -> Result<()> {
    let cells = values.iter().map(|&value| column(value)).collect::<Result<Vec<_>, _>>();
    let cells = cells.map_err(|cause| Error::unreadable("", cause))?;
    let ([height, width], boards) = (array.shape, &mut scanner.blocks.boards);
    let rows = || cells.chunks(width as usize);
    if is_lists.is_none() {
        let largest = cells.iter().flatten().copied().max().unwrap_or(0);
        let is_open = boards.hints.notation.is_none_or(Notation::is_binary);
        let is_matrix = height == width && width > 1 && largest <= 1;
        let is_leaves = array.may_be_leaves && largest <= width;
        let is_boards = is_open
            && !is_matrix
            && (is_leaves || (height > 1 && width > 2 && (2..=width).contains(&largest)));
        if is_boards && boards.hints.count_from.is_none() && cells.contains(&Some(0)) {
            // A leaf is padded with zeros, while a board from 0 has one zero in any place.
            let zeros = |row: &[Option<u32>]| row.iter().filter(|&&it| it == Some(0)).count();
            let is_from_zero = largest < width
                && (!is_leaves || rows().all(|row| zeros(row) == 1))
                && rows()
                    .any(|row| row.windows(2).any(|two| two[0] == Some(0) && two[1] > Some(0)));
            let (text, other) = match is_from_zero {
                true => {
                    ("took 0 for the first column", (Hint::CountFrom(1), "makes it an empty row"))
                }
                false => ("took 0 for an empty row", (Hint::CountFrom(0), "makes it a column")),
            };
            boards.hints.count_from = Some((!is_from_zero).into());
            boards.notes.add(Note::new(text).unless(other.0, other.1));
        }
        *is_lists = Some(is_boards || (is_open && height == 1));
    }
    let token = |cell: &Option<u32>| cell.map_or(Token::Null, Token::Number);
    scanner.take_parts(rows().map(|row| match *is_lists {
        Some(true) => Part::List { columns: row.into(), n: None, is_short: false },
        _ => Part::Row(row.iter().map(token).collect()),
    }))
}

/// For `map_err`: puts the input's name before the place in an error of its text.
pub(super) fn named(name: &str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Unreadable { place, cause } => {
            Error::unreadable(format_args!("{name}{place}"), cause)
        }
        Error::Ambiguous { cause, choices, .. } => Error::ambiguous(name, cause, &choices),
        Error::Io { source, .. } => damaged(name, source),
        other => other,
    }
}

impl LongList for Input {
    fn rows(&self) -> Option<u32> {
        if let Source::LongArray(array) = &self.source { Some(array.len()) } else { None }
    }

    /// After the last piece of a text, the rest of that text has been read as well.
    fn next(&mut self, piece: &mut Vec<u32>, survey: &mut Survey) -> Result<()> {
        while self.scanner.blocks.long.as_ref().is_none_or(|long| long.len() < PIECE) {
            match &mut self.source {
                Source::LongArray(array) => return array.next(piece, survey),
                Source::Ended => break,
                _ => self.advance()?,
            }
        }
        let blocks = &mut self.scanner.blocks;
        survey.has_minus_one = blocks.has_minus_one;
        survey.take(blocks.long.get_or_insert_default(), piece).map_err(named(&self.name))
    }
}
