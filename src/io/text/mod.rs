//! Reads text as it streams by, a line at a time.
//!
//! | step | file | for `Solution 1: q = [2, 4, 1, 3];` |
//! | --- | --- | --- |
//! | Cut the text into lines and JSON objects | this one | one line |
//! | Rewrite other spellings of numbers and pairs | `spellings` | the same line |
//! | Tell cells from remarks | `scanner` | the row 2 4 1 3, and the remark `Solution 1: q =` |
//! | Gather the rows that stand together | `blocks` | one block, of one row |
//!
//! An error's place lacks only the name of the input.

mod blocks;
mod scanner;

use std::io::Read;

pub(super) use scanner::Scanner;

use super::block::{Part, refuse};
use super::notation::json;
use super::spellings::plain;
use super::tokens::UNDECODED;
use crate::{Error, Result};

/// A longer line is taken in parts. More would be held for nothing, and less would be no quicker.
const PART: usize = 1 << 16;
/// Room for the FEN of the largest position, which is one word.
pub(super) const LONGEST_PART: usize = 32 << 20;
/// A longer JSON object is not held. It is read as lines of labels and lists, and may hold a list
/// of any length. A shorter one has room for no list of over a million columns.
const LONGEST_OBJECT: usize = 1 << 20;

pub(super) struct Text {
    /// Gives valid UTF-8.
    source: Box<dyn Read + Send>,
    /// What has been read. The bytes before `done` have been scanned.
    buffer: Vec<u8>,
    done: usize,
    is_drained: bool,
    /// The byte that ended the last line; or `None` within a line.
    line_end: Option<u8>,
    /// Whether the last thing scanned was a part of a long line.
    is_continued: bool,
    has_undecoded: bool,
    /// Room for the parts of a JSON object.
    parts: Vec<Part>,
}

impl Text {
    pub(super) fn new(source: Box<dyn Read + Send>) -> Self {
        let (buffer, done, is_drained, is_continued, has_undecoded, parts) = Default::default();
        let line_end = Some(b'\n');
        Self { source, buffer, done, is_drained, line_end, is_continued, has_undecoded, parts }
    }

    /// Reads more into the buffer; `false` at the end of the source.
    fn read_more(&mut self) -> Result<bool> {
        self.buffer.drain(..std::mem::take(&mut self.done));
        let held = self.buffer.len();
        self.buffer.resize(held + PART, 0);
        let count = match self.is_drained {
            true => 0,
            false => self
                .source
                .read(&mut self.buffer[held..])
                .map_err(Error::io("read", "".as_ref()))?,
        };
        self.buffer.truncate(held + count);
        self.is_drained = count == 0;
        Ok(count > 0)
    }

    /// The length of the next line, or of a part of a long one that ends after a cell.
    fn line_length(&mut self, line: u32) -> Result<usize> {
        let mut searched = 0;
        loop {
            let ahead = &self.buffer[self.done..];
            let end = memchr::memchr2(b'\n', b'\r', &ahead[searched..]).map(|at| searched + at);
            // A cut stays clear of the line's end, where the fields of a FEN stand, and of pairs.
            let is_cut = |&at: &usize| {
                let bracket = || ahead[at..at + 16].iter().find(|byte| b"([{}])".contains(byte));
                b" ,;\t".contains(&ahead[at])
                    && !b" ,;\t:".contains(&ahead[at - 1])
                    && bracket().is_none_or(|bracket| b"([{".contains(bracket))
            };
            let clear = end.unwrap_or(ahead.len()).saturating_sub(32);
            if let Some(length) =
                (searched.saturating_sub(32).max(PART)..clear).find(is_cut).or(end)
            {
                return Ok(length);
            } else if ahead.len() > LONGEST_PART {
                return refuse(
                    line,
                    format!("a word of over {} MiB is no board", LONGEST_PART >> 20),
                );
            }
            searched = ahead.len();
            if !self.read_more()? {
                return Ok(searched);
            }
        }
    }

    /// Reads the JSON object that starts `offset` bytes ahead into `parts`, and gives its end.
    fn object(&mut self, offset: usize, mut length: usize, line: u32) -> Result<Option<usize>> {
        loop {
            let ahead = &self.buffer[self.done..];
            let is_all = length >= ahead.len();
            match json::read(&ahead[offset..length.min(ahead.len())], &mut self.parts) {
                Ok(end) => return Ok(Some(offset + end)),
                Err(error) if error.is_data() => return refuse(line, error),
                Err(error)
                    if error.is_eof()
                        && length < LONGEST_OBJECT
                        && !(is_all && self.is_drained) =>
                {
                    length *= 2
                }
                Err(_) => return Ok(None),
            }
            while self.buffer.len() - self.done < length && self.read_more()? {}
        }
    }

    /// Scans one more line or object; `false` once the text has ended.
    pub(super) fn advance(&mut self, scanner: &mut Scanner) -> Result<bool> {
        self.scan_next(scanner).map_err(|error| match error {
            Error::Unreadable { place, cause } if self.has_undecoded => Error::unreadable(
                place,
                format!("{cause}; some bytes are not UTF-8, so save the file as UTF-8"),
            ),
            other => other,
        })
    }

    fn scan_next(&mut self, scanner: &mut Scanner) -> Result<bool> {
        let length = self.line_length(scanner.line)?;
        let (bytes, after) = self.buffer[self.done..].split_at(length);
        let end = after.first().copied().filter(|byte| b"\n\r".contains(byte));
        let last_end = self.line_end.take();
        if bytes.is_empty() && after.is_empty() {
            return scanner.finish().map(|()| false);
        }
        // The LF of a CRLF, and the line end after an object, are no blank lines.
        let is_spent = bytes.is_empty()
            && (last_end.is_none() || (last_end, end) == (Some(b'\r'), Some(b'\n')));
        scanner.line = scanner.line.saturating_add((last_end.is_some() && !is_spent).into());
        let is_cut = end.is_none() && !after.is_empty();
        let is_continued = std::mem::replace(&mut self.is_continued, is_cut);
        let is_outside = scanner.is_outside() && !is_continued && !is_cut;
        if !is_spent
            && (scanner.table.is_some()
                || !scanner.blocks.push_plain(bytes, scanner.line, is_outside)?)
        {
            // An object may stand in an array, whose brackets are scanned as any others are.
            let offset = bytes.iter().take_while(|byte| b"[], \t".contains(byte)).count();
            if bytes.get(offset) == Some(&b'{')
                && let Some(end) = self.object(offset, length, scanner.line)?
            {
                return self.take_object(offset, end, scanner).map(|()| true);
            }
            let mut text = String::from_utf8_lossy(&self.buffer[self.done..][..length]);
            if !text.is_ascii() || text.contains('\x1b') {
                self.has_undecoded |= text.contains(UNDECODED);
                text = plain(&text).into();
            }
            scanner.scan(&text, is_continued || last_end.is_none())?;
        }
        self.line_end = end;
        self.done += length + usize::from(end.is_some());
        Ok(true)
    }

    fn take_object(&mut self, offset: usize, end: usize, scanner: &mut Scanner) -> Result<()> {
        let (before, object) = self.buffer[self.done..][..end].split_at(offset);
        scanner.drop_header()?;
        if offset > 0 {
            scanner.scan(&String::from_utf8_lossy(before).replace(',', ""), true)?;
        }
        let has_board = matches!(self.parts.last(), Some(Part::End));
        scanner
            .take_parts(has_board.then_some(Part::Start).into_iter().chain(self.parts.drain(..)))?;
        // The size in an object is that of its own boards.
        scanner.blocks.boards.standing.size.take_if(|_| has_board);
        scanner.line =
            scanner.line.saturating_add(memchr::memchr_iter(b'\n', object).count() as u32);
        (self.done, self.is_continued) = (self.done + end, false);
        Ok(())
    }
}
