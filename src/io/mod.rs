//! Boards in and out: text in any notation, NumPy's `.npy` and MATLAB's `.mat`.
//!
//! A [`Reader`] gives the boards of an input one by one, or checks them. A [`Board`] of any size
//! can be turned and written; a huge one passes through a little memory.
//!
//! ```
//! use queens::io::{Hints, Notation, Reader};
//!
//! let cx = queens::Context::default();
//! let mut reader = Reader::from_text("queens = [2, 4, 1, 3];", &Hints::default())?;
//! let board = reader.next_answer(&cx)?.unwrap().board().unwrap();
//! let mut fen = Vec::new();
//! board.write(&mut fen, Notation::Fen, &cx)?;
//! assert_eq!(fen, b"1Q2/3Q/Q3/2Q1 w - - 0 1\n");
//!
//! let verdict = Reader::from_text("1 3 2", &Hints::default())?.check_next(&cx)?.unwrap();
//! assert!(!verdict.holds());
//! # Ok::<(), queens::Error>(())
//! ```

// No list of guesses about people's files will ever be complete, so the reader's safety comes from
// six rules that hold for every input. Each has its place:
//
// 1. Bytes become text by one library call, `text::decoder`. JSON goes through `serde_json` and
//    tables through `csv`.
// 2. Each notation, in `notation/`, takes the whole of a block of rows or declines it.
// 3. `choose/` alone chooses among the readings, and settles the size and the first column. Two
//    readings that differ are a refusal, unless one is a default; then a note names the other.
// 4. No number is dropped unseen. `text/` cuts each line into cells and remarks, and `remarks`
//    either finds the meaning of a number or keeps it for a note.
// 5. A command whose answer does not show the board prints `Reader::description`.
// 6. Whatever is written reads back as the same boards. The tests hold each writer to that.

mod array;
mod block;
mod board;
mod check;
mod checked;
mod choose;
mod hints;
mod input;
pub(crate) mod leaves;
mod list_writer;
pub(crate) mod notation;
mod pattern;
mod reader;
mod remarks;
mod spellings;
mod study;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

pub use crate::error::Hint;
pub use board::Board;
pub use checked::Checked;
pub use hints::{Hints, Note};
pub use list_writer::ListWriter;
pub use notation::Notation;
pub use reader::{Answer, Reader};
