//! A numeric array as NumPy and MATLAB store it: a shape, an element type and a stream of bytes.

use std::io::{self, ErrorKind, Read, Write};

use super::choose::survey::{LongList, Survey};
use crate::board::columns::PIECE;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    kind: Kind,
    pub(super) size: usize,
    big_endian: bool,
}

impl Element {
    /// `None` for a size that is not read.
    pub(super) fn new(kind: Kind, size: usize, big_endian: bool) -> Option<Self> {
        let known = matches!(size, 4 | 8) || (matches!(size, 1 | 2) && kind != Kind::Float);
        known.then_some(Self { kind, size, big_endian })
    }

    /// Appends `convert` of each little-endian element. A double holds every column exactly.
    fn decode<T>(self, bytes: &[u8], out: &mut Vec<T>, mut convert: impl FnMut(f64) -> T) {
        macro_rules! each {
            ($type:ty) => {
                out.extend(
                    bytes.as_chunks().0.iter().map(|&b| convert(<$type>::from_le_bytes(b) as f64)),
                )
            };
        }
        match (self.kind, self.size) {
            (Kind::Unsigned, 1) => each!(u8),
            (Kind::Unsigned, 2) => each!(u16),
            (Kind::Unsigned, 4) => each!(u32),
            (Kind::Unsigned, _) => each!(u64),
            (Kind::Signed, 1) => each!(i8),
            (Kind::Signed, 2) => each!(i16),
            (Kind::Signed, 4) => each!(i32),
            (Kind::Signed, _) => each!(i64),
            (Kind::Float, 4) => each!(f32),
            (Kind::Float, _) => each!(f64),
        }
    }
}

pub(super) struct Array {
    name: String,
    /// Rows and columns; a vector has one row.
    pub(super) shape: [u32; 2],
    /// Whether it has the form of the files of `queens leaves`: two dimensions, and narrow numbers.
    pub(super) may_be_leaves: bool,
    column_major: bool,
    element: Element,
    source: Box<dyn Read + Send>,
    done: u64,
    bytes: Vec<u8>,
}

impl Array {
    /// Refuses a shape that is no board's, or that needs more than the `stored` bytes.
    pub(super) fn new(
        name: &str,
        (dimensions, column_major): (&[u64], bool),
        element: Element,
        source: Box<dyn Read + Send>,
        stored: Option<u64>,
    ) -> Result<Self> {
        let fail = |cause: String| Error::unreadable(name, cause);
        let shape = match dimensions.iter().filter(|&&side| side != 1).collect::<Vec<_>>()[..] {
            _ if dimensions.contains(&0) => return Err(fail("the array is empty".into())),
            [] => [1, 1],
            [&length] => [1, length],
            [&rows, &columns] => [rows, columns],
            _ => {
                return Err(fail(format!(
                    "the shape {dimensions:?} is no board's; save one board"
                )));
            }
        };
        let Some(count) = shape[0].checked_mul(shape[1]).filter(|&c| c <= u32::MAX.into()) else {
            return Err(fail(format!(
                "the shape {dimensions:?} is past the largest n, {}",
                u32::MAX
            )));
        };
        let promised = count * element.size as u64;
        if let Some(stored) = stored.filter(|&stored| stored < promised) {
            return Err(cut_short(name, promised, stored));
        }
        let (name, shape) = (name.to_owned(), shape.map(|side| side as u32));
        let (may_be_leaves, done, bytes) = Default::default();
        Ok(Self { name, shape, may_be_leaves, column_major, element, source, done, bytes })
    }

    pub(super) fn len(&self) -> u32 {
        self.shape[0] * self.shape[1]
    }

    /// Reads the bytes of the next `most` elements, or of all that are left.
    fn fill(&mut self, most: usize) -> Result<()> {
        let count = (u64::from(self.len()) - self.done).min(most as u64);
        self.bytes.resize(count as usize * self.element.size, 0);
        self.done += count;
        let mut read = self.source.read_exact(&mut self.bytes);
        if read.is_ok() && count > 0 && self.done == u64::from(self.len()) {
            // A compressed stream ends with its checksum, after a few bytes of padding.
            read = io::copy(&mut (&mut self.source).take(8), &mut io::sink()).map(drop);
        }
        if self.element.big_endian {
            self.bytes.chunks_exact_mut(self.element.size).for_each(<[u8]>::reverse);
        }
        read.map_err(|cause| damaged(&self.name, cause))
    }

    /// The elements of the next rows, row by row: all that are left, or about two million.
    pub(super) fn next_rows(&mut self) -> Result<Vec<f64>> {
        /// Room for the pairs of the largest position.
        const MOST: usize = 2_000_000;
        /// Only an array with a board in each row can be read in parts. No list has wider boards.
        const WIDEST: usize = 10_000;
        let [height, width] = self.shape.map(|side| side as usize);
        if height * width > MOST && (self.column_major || !(3..=WIDEST).contains(&width)) {
            let cause =
                format!("an array of {height} by {width} is not read; save a vector, or text");
            return Err(Error::unreadable(&self.name, cause));
        }
        let mut values = Vec::new();
        self.fill(MOST / width * width)?;
        self.element.decode(&self.bytes, &mut values, |value| value);
        let transposed = |at: usize| values[at % width * height + at / width];
        Ok(if self.column_major { (0..values.len()).map(transposed).collect() } else { values })
    }
}

/// The column that an element gives; `None` for -1 and NaN, which leave a row empty.
pub(super) fn column(value: f64) -> Result<Option<u32>, String> {
    match value as u32 {
        column if f64::from(column) == value => Ok(Some(column)),
        _ if value == -1.0 || value.is_nan() => Ok(None),
        _ => Err(format!("{value} is no column; give whole numbers from 1 to n")),
    }
}

impl LongList for Array {
    fn rows(&self) -> Option<u32> {
        Some(self.len())
    }

    fn next(&mut self, piece: &mut Vec<u32>, survey: &mut Survey) -> Result<()> {
        self.fill(PIECE)?;
        piece.clear();
        let mut is_plain = true;
        if let Element { kind: Kind::Unsigned, size: 4, big_endian: false } = self.element {
            piece.extend(self.bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        } else {
            self.element.decode(&self.bytes, piece, |value| {
                is_plain &= f64::from(value as u32) == value;
                value as u32
            });
        }
        if is_plain {
            survey.add(piece);
            return Ok(());
        }
        let (mut values, mut columns) = (Vec::new(), Vec::new());
        self.element.decode(&self.bytes, &mut values, |value| value);
        for (value, row) in values.into_iter().zip(u64::from(survey.rows) + 1..) {
            let fail =
                |cause| Error::unreadable(format_args!("{}, element {row}", self.name), cause);
            columns.push(column(value).map_err(fail)?);
        }
        survey.take(&mut columns, piece)
    }
}

/// Writes each column as four little-endian bytes.
pub(super) fn write_words(out: &mut dyn Write, columns: &[u32]) -> io::Result<()> {
    let mut words = Vec::new();
    // In parts that stay in the cache.
    columns.chunks(PIECE / 4).try_for_each(|part| {
        words.clear();
        words.extend(part.iter().map(|column| column.to_le_bytes()));
        out.write_all(words.as_flattened())
    })
}

const MEND: &str = "copy or save the file again";

pub(super) fn cut_short(name: &str, promised: u64, stored: u64) -> Error {
    let found = format!("the header promises {promised} bytes, but {stored} follow");
    Error::unreadable(name, format!("the file is cut short: {found}; {MEND}"))
}

/// The error of a read that failed in the middle of a file.
pub(super) fn damaged(name: &str, cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::UnexpectedEof => {
            Error::unreadable(name, format!("the file is cut short; {MEND}"))
        }
        ErrorKind::InvalidData | ErrorKind::InvalidInput => {
            Error::unreadable(name, format!("the file is damaged ({cause}); {MEND}"))
        }
        _ => Error::io("read", name.as_ref())(cause),
    }
}
