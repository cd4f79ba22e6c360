//! The notations. Each has one file, with its reader and its writer.
//!
//! The reader of a text notation takes the whole of a [`Block`](super::block::Block) or declines
//! it. JSON, tables and pages are containers: they are taken apart into
//! [`Part`](super::block::Part)s, whose cells may be in any other notation.

pub(super) mod columns;
pub(super) mod csv;
pub(super) mod fen;
pub(super) mod grid;
pub(crate) mod html;
pub(super) mod json;
pub(super) mod mat;
pub(super) mod matrix;
pub(super) mod none;
pub(super) mod npy;
pub(super) mod packed;
pub(super) mod pairs;
pub(super) mod squares;

use std::io::Write;

use super::array::{Kind, write_words};
use crate::board::Position;
use crate::board::columns::{Columns, mapped};
use crate::error::check_size;
use crate::text::name_choices;
use crate::{Error, Result};
use columns::Style;

/// Past this n, a board is handled as a list of columns only.
pub(crate) const LARGEST_POSITION: u32 = 1_000_000;

/// A way to write a board down. It parses from its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `2 4 1 3`
    Columns,
    /// `[1, 3, 0, 2]`
    FromZero,
    /// `2413`
    Packed,
    /// `(1,2), (2,4), (3,1), (4,3)`
    Pairs,
    /// `b4 d3 a2 c1`
    Squares,
    /// `1Q2/3Q/Q3/2Q1`
    Fen,
    /// A JSON array of columns, or an object where that cannot hold the board.
    Json,
    /// A table of rows and columns.
    Csv,
    /// `.Q..` for each row.
    Grid,
    /// `| |Q| | |` for each row.
    Bars,
    /// A numbered grid for the terminal.
    Unicode,
    /// `[[0, 1, 0, 0], ...]`
    Matrix,
    /// A page with the board as a table.
    Html,
    /// A NumPy array.
    Npy,
    /// A MATLAB file: version 5 where that holds the board, else 7.3.
    Mat,
    /// A MATLAB file of version 7.3.
    Mat73,
}

name_choices!(Notation, "notation", {
    Columns => "columns",
    FromZero => "from-zero",
    Packed => "packed",
    Pairs => "pairs",
    Squares => "squares",
    Fen => "fen",
    Json => "json",
    Csv => "csv",
    Grid => "grid",
    Bars => "bars",
    Unicode => "unicode",
    Matrix => "matrix",
    Html => "html",
    Npy => "npy",
    Mat => "mat",
    Mat73 => "mat73",
});

impl Notation {
    /// Whether it is no text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Npy | Self::Mat | Self::Mat73)
    }

    /// Whether it has a sign for a blocked cell.
    pub fn shows_blocked(self) -> bool {
        use Notation::*;
        matches!(self, Json | Fen | Grid | Bars | Unicode | Html)
    }

    /// Whether it is a list of columns, which can be streamed.
    pub(crate) fn is_list(self) -> bool {
        matches!(self, Self::Columns | Self::FromZero | Self::Json) || self.is_binary()
    }

    /// The largest n that is written in this notation.
    pub fn largest(self) -> u32 {
        match self {
            Self::Packed => 9,
            Self::Html => 200,
            // Files run from `a` to `z`, then from `aa` to `zz`.
            Self::Squares => 26 + 26 * 26,
            Self::Grid | Self::Bars | Self::Unicode | Self::Matrix => 1000,
            Self::Pairs | Self::Fen | Self::Csv => LARGEST_POSITION,
            _ => u32::MAX,
        }
    }

    /// Refuses an n that is too large to be written in this notation.
    pub fn check_size(self, n: u32) -> Result<()> {
        let refusal = |error| format!("{error}; use columns, npy, mat or png");
        check_size(&format!("the format {self}"), n, self.largest())
            .map_err(|error| Error::Invalid(refusal(error)))
    }

    /// About the least room that a solution for `n` takes. It is close for a list of columns.
    pub fn least_bytes(self, n: u32) -> u64 {
        let n = u64::from(n);
        let digits: u64 = (0..10).map(|power| (n + 1).saturating_sub(10u64.pow(power))).sum();
        match self {
            _ if self.is_binary() => 4 * n + 4096,
            Self::FromZero => digits + 2 * n,
            _ => digits + n,
        }
    }
}

/// `position` in a notation that is text. It ends with a newline.
pub(crate) fn write(position: &Position, notation: Notation) -> Result<String> {
    write_stating(position, notation, false)
}

/// The same. A title states the size where the queens alone leave it open, or if it `is_stated`.
pub(super) fn write_stating(
    position: &Position,
    notation: Notation,
    is_stated: bool,
) -> Result<String> {
    use Notation::*;
    let (n, queens) = (position.n(), position.queens());
    notation.check_size(n)?;
    let text = match notation {
        Json => return Ok(json::write(position, is_stated)),
        Fen => return Ok(fen::write(position)),
        Html => return Ok(html::write(position)),
        Columns => Style::COLUMNS.text(&columns_of(position, notation)?),
        // Between two titles, no text at all would not show that there is a board.
        Pairs | Squares | Csv if queens.is_empty() && is_stated => {
            Style::COLUMNS.text(&columns_of(position, notation)?)
        }
        FromZero => Style::FROM_ZERO.text(&columns_of(position, notation)?),
        Packed => packed::write(position)?,
        Pairs => pairs::write(position),
        Squares => squares::write(position),
        Csv => csv::write(position),
        Grid => grid::write(position),
        Bars => grid::write_bars(position),
        Unicode => grid::write_unicode(position),
        Matrix => matrix::write(position),
        Npy | Mat | Mat73 => unreachable!("{notation:?} is no text"),
    };
    let is_size_open = match notation {
        Pairs | Squares | Csv => !has_queen_for_each_line(position),
        Bars => n == 1 && queens.is_empty(),
        _ => false,
    };
    let size = if is_stated || is_size_open { format!("# n = {n}\n") } else { String::new() };
    let remark = match notation {
        FromZero if position.fault().is_some() => FROM_ZERO_TITLE,
        Matrix if n <= 2 && position.fault().is_some() => "# matrix\n",
        _ => "",
    };
    Ok(size + remark + &text)
}

const FROM_ZERO_TITLE: &str = "# from 0\n";

/// Whether each row and each column has one queen.
pub(super) fn has_queen_for_each_line(position: &Position) -> bool {
    let mut columns = Vec::from_iter(position.queens().iter().map(|queen| queen.column));
    columns.sort_unstable();
    let all = || 1..=position.n();
    position.queens().iter().map(|queen| queen.row).eq(all()) && columns.into_iter().eq(all())
}

/// Writes the `n` columns of a stream, which count from 1 and have 0 for an empty row.
pub(super) fn write_list(
    out: &mut (dyn Write + Send),
    notation: Notation,
    n: u32,
    has_empty_rows: bool,
    mut columns: Box<dyn Columns>,
) -> Result<()> {
    // In an array a 0 would read as the first column, so an empty row is -1.
    let kind = if has_empty_rows { Kind::Signed } else { Kind::Unsigned };
    if has_empty_rows && notation.is_binary() {
        check_size("an array with empty rows", n, i32::MAX as u32)?;
        columns =
            mapped(columns, |column| if column == 0 { (-1i32).cast_unsigned() } else { column });
    }
    let (before, after) = match notation {
        Notation::Npy => {
            (npy::header(if has_empty_rows { "<i4" } else { "<u4" }, &[n.into()]), &[][..])
        }
        Notation::Mat if n <= mat::v5::LARGEST => mat::v5::frame(n, kind),
        Notation::Mat | Notation::Mat73 => return mat::v73::write(out, n, kind, columns),
        Notation::FromZero => {
            out.write_all(if has_empty_rows { FROM_ZERO_TITLE.as_bytes() } else { &[] })?;
            return Style::FROM_ZERO.write(out, columns);
        }
        Notation::Json => return Style::JSON.write(out, columns),
        _ => return Style::COLUMNS.write(out, columns),
    };
    out.write_all(&before)?;
    columns.for_each(|piece| Ok(write_words(out, piece)?))?;
    Ok(out.write_all(after)?)
}

/// The column of each row, for a notation that has room for only one.
pub(super) fn columns_of(position: &Position, notation: Notation) -> Result<Vec<u32>> {
    // A few queens on a vast board would otherwise ask for gigabytes of empty rows.
    if position.n() as usize > position.queens().len() + LARGEST_POSITION as usize {
        let cause = "this board has too many empty rows for a list; use png";
        return Err(Error::Invalid(cause.into()));
    }
    position.columns().map_err(|row| unfit(notation, &format!("the two queens of row {row}")))
}

fn unfit(notation: Notation, what: &str) -> Error {
    Error::Invalid(format!("the format {notation} cannot show {what}; use grid or pairs"))
}
