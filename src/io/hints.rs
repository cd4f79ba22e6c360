//! What the user tells the reader about an input, and what the reader tells the user.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::notation::Notation;
use crate::Rules;
use crate::error::Hint;

/// What is known about an input, where it cannot be seen or should not be guessed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The size of the board.
    pub n: Option<u32>,
    /// The notation.
    pub notation: Option<Notation>,
    /// The number of the first row and column: 0 or 1.
    pub count_from: Option<u32>,
    /// The variable of a MAT file.
    pub variable: Option<String>,
    /// The rules that a check goes by. Those other than queens take n up to 10,000.
    pub rules: Rules,
}

/// Something that the reader skipped or took for granted. The user should see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: Cow<'static, str>,
    /// A hint that changes the reading, and the words for what it does.
    otherwise: Option<(Hint, &'static str)>,
}

impl Note {
    pub(super) fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), otherwise: None }
    }

    pub(super) fn unless(self, hint: Hint, effect: &'static str) -> Self {
        Self { otherwise: Some((hint, effect)), ..self }
    }

    /// The note, with the caller's own `name` for a hint, such as the flag that gives it.
    pub fn worded(&self, name: impl Fn(Hint) -> String) -> String {
        match self.otherwise {
            Some((hint, effect)) => format!("{}; {} {effect}", self.text, name(hint)),
            None => self.text.to_string(),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|hint| hint.to_string()))
    }
}

/// Each note once, since many boards may raise the same.
#[derive(Default)]
pub(crate) struct Notes {
    all: Vec<Note>,
    taken: usize,
}

impl Notes {
    /// More than this would bury the result.
    const MOST: usize = 10;

    pub(super) fn add(&mut self, note: impl Into<Option<Note>>) {
        let is_new = |note: &Note| self.all.len() < Self::MOST && !self.all.contains(note);
        self.all.extend(note.into().filter(is_new));
    }

    /// Adds the note that ends an input, for which there is always room.
    pub(super) fn add_last(&mut self, note: Option<Note>) {
        self.all.extend(note);
    }

    /// Those that were added since the last call.
    pub(super) fn take(&mut self) -> Vec<Note> {
        self.all[std::mem::replace(&mut self.taken, self.all.len())..].to_vec()
    }
}
