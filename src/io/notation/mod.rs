//! The notations, and a writer for each.

pub(crate) mod html;
mod list;
mod write;

use crate::error::check_size;
use crate::text::name_choices;
use crate::{Error, Result};
pub(super) use list::{write_list, write_numbers, write_words};
pub(crate) use write::{columns, write};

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
