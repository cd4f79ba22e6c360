//! Turns solutions into the bytes of a format. Every solution of a board has the same columns in
//! some order, so each takes as many bytes.

use super::LeafFormat;
use crate::query::solutions::Encode;

/// The largest n whose columns fit one signed byte of an array. Larger boards take two.
pub(super) const LARGEST_IN_A_BYTE: usize = i8::MAX as usize;

/// Writes many times faster than `Display` would, by copying each column's bytes from a table.
pub struct Lines {
    start: String,
    /// For each column: its bytes with what parts it from the next, and last their number.
    words: Vec<[u8; 8]>,
    /// It takes the place of what follows the last column.
    end: &'static str,
    /// The bytes of all the words together.
    length: usize,
}

impl Lines {
    /// For the solutions of size `n`.
    pub fn new(n: usize, format: LeafFormat) -> Self {
        let (start, between, end) = match format {
            LeafFormat::Text => (String::new(), " ", "\n"),
            LeafFormat::Csv => (format!("{n},true,"), " ", "\n"),
            LeafFormat::Jsonl => (format!(r#"{{"n":{n},"arrangement":["#), ",", "]}\n"),
            LeafFormat::Npy => (String::new(), "", ""),
        };
        let word = |column: usize| {
            let bytes = match format {
                LeafFormat::Npy if n <= LARGEST_IN_A_BYTE => vec![column as u8],
                LeafFormat::Npy => (column as i16).to_le_bytes().into(),
                _ => format!("{column}{between}").into_bytes(),
            };
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(&bytes);
            word[7] = bytes.len() as u8;
            word
        };
        let words = Vec::from_iter((0..=n).map(word));
        let all: usize = words[1..].iter().map(|word| usize::from(word[7])).sum();
        Self { start, words, end, length: all - between.len() }
    }
}

impl Encode for Lines {
    #[inline]
    fn encode(&self, columns: &[impl Copy + Into<u32>], out: &mut Vec<u8>) {
        out.extend_from_slice(self.start.as_bytes());
        let start = out.len();
        // A word is copied whole, and so may overshoot.
        out.resize(start + self.length + 8, 0);
        let (words, line, mut at) = (&self.words[..], &mut out[start..], 0);
        for &column in columns {
            let word = words[column.into() as usize];
            line[at..][..8].copy_from_slice(&word);
            at += usize::from(word[7]);
        }
        out.truncate(start + self.length);
        out.extend_from_slice(self.end.as_bytes());
    }
}
