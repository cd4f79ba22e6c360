//! Turns leaves into the bytes of a format.
//!
//! This writes gigabytes, so it keeps the text of the last leaf and its step, changes only what
//! differs, and copies in blocks of fixed size, which may overshoot into slack.

use super::lines::LARGEST_IN_A_BYTE;
use crate::Kernel;
use crate::io::notation::npy;
use crate::tree::Piece;

/// The most rows that a leaf has.
const ROWS: usize = 64;
/// The unit of copying. A larger one takes more texts in one copy, and overshoots further.
const BLOCK: usize = 48;
/// A line's start, middle and columns, each with all its room.
const LONGEST_LINE: usize = (2 + 1 + 7) * BLOCK;

/// A way to write leaves.
///
/// A list of [solutions](crate::LeafSelection::solutions) has no steps, and in JSON Lines each is
/// such as `{"n":4,"arrangement":[2,4,1,3]}`. Past n = 127 their array is of `int16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeafFormat {
    /// A header, then `step,length,complete,arrangement` for each leaf. An empty row above a filled
    /// one is `.`.
    Csv,
    /// JSON Lines: an object with the same fields for each leaf. Such a row is `null`.
    Jsonl,
    /// A NumPy array with an `int8` row for each leaf, padded with 0. It has no steps.
    Npy,
    /// A line for each leaf, with a column for each row and `.` for an empty one: `1 4 2 .`.
    Text,
}

impl LeafFormat {
    /// Whether it has a place for a leaf's step.
    pub fn has_steps(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }
}

/// All that decides a leaf's bytes.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub format: LeafFormat,
    pub n: usize,
    pub steps: bool,
}

impl Layout {
    pub(super) fn encode(self, piece: &Piece, kernel: Kernel) -> Vec<u8> {
        let mut encoder = Encoder::new(self, piece.leaves);
        let mut padded = [0; ROWS];
        piece.for_each(kernel, |step, columns, length, shared| {
            let mut columns = columns;
            // With nothing else on the line, only the empty rows tell a reader the board's size.
            if self.format == LeafFormat::Text {
                padded[..columns.len()].copy_from_slice(columns);
                padded[columns.len()..self.n].fill(0);
                columns = &padded[..self.n];
            }
            encoder.write(step, columns, length, shared)
        });
        encoder.finish()
    }

    /// What comes before the leaves. Its length does not depend on their `count`.
    pub(super) fn header(self, count: u64) -> Vec<u8> {
        match self.format {
            LeafFormat::Csv if self.steps => b"step,length,complete,arrangement\n".to_vec(),
            LeafFormat::Csv => b"length,complete,arrangement\n".to_vec(),
            LeafFormat::Jsonl | LeafFormat::Text => Vec::new(),
            LeafFormat::Npy if self.n > LARGEST_IN_A_BYTE => {
                npy::header("<i2", &[count, self.n as u64])
            }
            LeafFormat::Npy => npy::header("|i1", &[count, self.n as u64]),
        }
    }
}

/// A short text, padded to a whole number of blocks.
#[derive(Clone)]
struct Text<const ROOM: usize> {
    bytes: [u8; ROOM],
    len: usize,
}

impl<const ROOM: usize> Text<ROOM> {
    fn new(parts: &[&str]) -> Self {
        let mut text = Self { bytes: [0; ROOM], len: 0 };
        for part in parts {
            text.bytes[text.len..][..part.len()].copy_from_slice(part.as_bytes());
            text.len += part.len();
        }
        text
    }

    /// Copies the text to `out` at `at`, and returns where it ends.
    #[inline]
    fn put(&self, out: &mut [u8], at: usize) -> usize {
        out[at..][..BLOCK].copy_from_slice(&self.bytes[..BLOCK]);
        if self.len > BLOCK {
            out[at..][..self.len].copy_from_slice(&self.bytes[..self.len]);
        }
        at + self.len
    }
}

/// Collects the bytes of a known number of leaves.
struct Encoder {
    layout: Layout,
    out: Vec<u8>,
    len: usize,
    /// The line's start, up to the last two digits of the steps from `century` on.
    start: Text<{ 2 * BLOCK }>,
    century: u128,
    /// By length: what stands between the step and the columns.
    middles: Vec<Text<BLOCK>>,
    columns: Text<{ 7 * BLOCK }>,
    /// By column, or 0 for an empty row: its text and what follows it, and last their length.
    words: [[u8; 8]; ROWS + 1],
    /// Where the text of each row's column starts.
    starts: [usize; ROWS + 1],
}

impl Encoder {
    fn new(layout: Layout, leaves: usize) -> Self {
        let Layout { format, n, steps } = layout;
        let middle = |length: usize| {
            let complete = if length == n { "true" } else { "false" };
            let mut digits = itoa::Buffer::new();
            let length = digits.format(length);
            match format {
                LeafFormat::Jsonl => Text::new(&[
                    if steps { "," } else { "{" },
                    "\"length\":",
                    length,
                    ",\"complete\":",
                    complete,
                    ",\"arrangement\":[",
                ]),
                // Without a title, lines of two columns would read as a list of pairs.
                LeafFormat::Text if n == 2 => Text::new(&["# n = 2\n"]),
                LeafFormat::Text => Text::new(&[]),
                _ => Text::new(&[if steps { "," } else { "" }, length, ",", complete, ","]),
            }
        };
        let between = if format == LeafFormat::Jsonl { b',' } else { b' ' };
        let word = |column: usize| match column as u8 {
            0 if format == LeafFormat::Jsonl => *b"null,\0\0\x05",
            0 => [b'.', between, 0, 0, 0, 0, 0, 2],
            column @ ..10 => [b'0' + column, between, 0, 0, 0, 0, 0, 2],
            column => [b'0' + column / 10, b'0' + column % 10, between, 0, 0, 0, 0, 3],
        };
        let room = match format {
            LeafFormat::Npy => leaves * n,
            // Enough for most; `write` makes more room for very long steps.
            LeafFormat::Csv | LeafFormat::Text => leaves * (3 * n + 10),
            LeafFormat::Jsonl => leaves * (3 * n + 56),
        };
        Self {
            layout,
            out: vec![0; room + LONGEST_LINE],
            len: 0,
            start: Text::new(&[]),
            century: 0,
            middles: (0..=n).map(middle).collect(),
            columns: Text::new(&[]),
            words: std::array::from_fn(word),
            starts: [0; _],
        }
    }

    /// Adds a leaf whose first `shared` columns are those of the leaf before. Steps only grow.
    #[inline]
    fn write(&mut self, step: u128, columns: &[u8], length: usize, shared: usize) {
        if self.layout.format == LeafFormat::Npy {
            self.out[self.len..][..columns.len()].copy_from_slice(columns);
            self.len += self.layout.n;
            return;
        }
        if self.out.len() < self.len + LONGEST_LINE {
            self.out.resize(self.len * 3 / 2 + LONGEST_LINE, 0);
        }
        let json = self.layout.format == LeafFormat::Jsonl;
        let mut end = self.starts[shared];
        for (&column, next) in columns[shared..].iter().zip(&mut self.starts[shared + 1..]) {
            let word = self.words[usize::from(column)];
            self.columns.bytes[end..][..8].copy_from_slice(&word);
            end += usize::from(word[7]);
            *next = end;
        }
        self.columns.len = end.saturating_sub(1);

        let mut at = if self.layout.steps { self.put_step(step) } else { self.len };
        at = self.middles[length].put(&mut self.out, at);
        at = self.columns.put(&mut self.out, at);
        self.out[at..][..3].copy_from_slice(if json { b"]}\n" } else { b"\n  " });
        self.len = at + if json { 3 } else { 1 };
    }

    #[inline]
    fn put_step(&mut self, step: u128) -> usize {
        if self.len == 0 || step - self.century >= 100 {
            let key = if self.layout.format == LeafFormat::Jsonl { "{\"step\":" } else { "" };
            let mut digits = itoa::Buffer::new();
            self.start = Text::new(&[key, if step < 100 { "" } else { digits.format(step / 100) }]);
            self.century = step / 100 * 100;
        }
        let mut at = self.start.put(&mut self.out, self.len);
        let last = (step - self.century) as u8;
        self.out[at] = b'0' + last / 10;
        at += usize::from(step >= 10);
        self.out[at] = b'0' + last % 10;
        at + 1
    }

    fn finish(mut self) -> Vec<u8> {
        self.out.truncate(self.len);
        self.out
    }
}
