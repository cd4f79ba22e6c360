//! What is not a cell: titles, labels, keys and comments.
//!
//! All such text goes through [`Said::add`], which leaves each of its numbers in one of two places.
//! Either the number is a fact, as in `n = 8`, `8x8` or `0-based`, or it is kept as [`Loose`]. A
//! loose number is named in a note, unless it turns out to be the size, the number of queens, or
//! the number of the board. So a word that is missing from the tables here costs a note, and never
//! hides a number.

use crate::text::quote;

/// Words that state the size whatever stands before them.
const SIZE_WORDS: [&str; 4] = ["n", "boardsize", "gridsize", "dimension"];
/// Words that state it at the start of a phrase, or after one of [`BEFORE_SIZE`]. After another
/// word they are the size of something else, as in `population size`.
const OTHER_SIZE_WORDS: [&str; 6] = ["size", "sz", "dim", "dimensions", "order", "side"];
const BEFORE_SIZE: &str = "a board chessboard config enter for grid input instance matrix meta \
    of parameters params problem puzzle queen queens solution solutions solving the with";
const NUMBER_WORDS: [&str; 9] =
    ["four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
/// How programs say that there is no solution.
const NO_SOLUTION: &str = "unsat,infeasible,impossible,unsolvable,no solution,no valid,no answer,\
    no result,not exist,n't exist,not possible,not found,not solvable";

/// What a label, a key or a header calls the cells under it. The more telling names come first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Blocked,
    /// CSPLib's excluded diagonals.
    Diagonals,
    /// CSPLib's given queens.
    Init,
    Row,
    Column,
    Board,
    Unknown,
    /// The cells have no label.
    #[default]
    Absent,
}

impl Name {
    /// Of a name in several words, such as `queen_row`, the most telling word counts.
    pub(super) fn of(name: &str) -> Self {
        let named = |piece: &Piece| match piece.word() {
            word if word.starts_with("block") || word.starts_with("forbid") => Self::Blocked,
            "holes" | "obstacles" | "walls" => Self::Blocked,
            "diags" => Self::Diagonals,
            "init" => Self::Init,
            "row" | "rows" | "r" | "y" | "i" => Self::Row,
            "column" | "columns" | "col" | "cols" | "c" | "x" | "j" => Self::Column,
            "arrangement" | "queen" | "queens" | "solution" | "solutions" | "board" | "boards"
            | "fen" | "grid" | "prefix" | "answer" | "result" | "placement" => Self::Board,
            _ => Self::Unknown,
        };
        pieces(name).iter().map(named).min().unwrap_or(Self::Unknown)
    }
}

/// A remark is read in finer pieces than cells are, so that `7x7` and `boardSize7` come apart.
#[derive(PartialEq)]
enum Piece {
    /// In lower case.
    Word(String),
    /// As it was written, with any fraction.
    Number(String),
    /// A comma or the like, which ends a phrase.
    Stop,
}

impl Piece {
    fn word(&self) -> &str {
        if let Self::Word(word) = self { word } else { "" }
    }

    fn number(&self) -> Option<u32> {
        if let Self::Number(digits) = self { crate::text::whole(digits).ok() } else { None }
    }
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn pieces(text: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first.is_ascii_digit() {
            length = leading_digits(rest);
            let fraction = rest[length..].strip_prefix('.').map_or(0, leading_digits);
            length += if fraction > 0 { 1 + fraction } else { 0 };
            // The start of a range, as in `1..8`, and the digits of `int64` and `array2d`, are
            // parts of a programming language.
            let before = &text[..text.len() - rest.len()];
            let is_syntax = ["0..", "1.."].iter().any(|start| rest.starts_with(start))
                || ["int", "Int", "float", "array"].iter().any(|stem| before.ends_with(stem));
            pieces.extend((!is_syntax).then(|| Piece::Number(rest[..length].into())));
        } else if first.is_alphabetic() {
            let mut was_lower = false;
            let ends = |c: char| {
                let is_hump =
                    std::mem::replace(&mut was_lower, c.is_lowercase()) && c.is_uppercase();
                is_hump || !c.is_alphabetic()
            };
            length = rest.find(ends).unwrap_or(rest.len());
            pieces.push(Piece::Word(rest[..length].to_lowercase()));
        } else if "×*".contains(first) {
            pieces.push(Piece::Word("x".into()));
        } else if ",;".contains(first) {
            pieces.push(Piece::Stop);
        }
        rest = &rest[length..];
    }
    pieces
}

/// Where the value of the first piece stands, as in `size of the board is 8`.
fn value_place(pieces: &[Piece]) -> usize {
    const BETWEEN: [&str; 9] =
        ["is", "be", "of", "the", "board", "chessboard", "to", "place", "count"];
    1 + pieces[1..].iter().take(5).take_while(|piece| BETWEEN.contains(&piece.word())).count()
}

/// A remark, or some numbers in one, that may have to be named in a note.
pub(super) struct Loose {
    line: u32,
    numbers: Vec<String>,
    /// The text, if it is a whole line that tells nothing about the board.
    skipped_line: Option<String>,
}

impl Loose {
    /// Drops the numbers that are `accounted` for, and tells whether anything is left to name.
    fn keep(&mut self, accounted: &[u64]) -> bool {
        self.numbers.retain(|number| !number.parse().is_ok_and(|it| accounted.contains(&it)));
        self.has_numbers() || self.skipped_line.is_some()
    }

    /// The line and its text, if all of it was skipped.
    pub(super) fn skipped_line(&self) -> Option<(u32, &str)> {
        Some((self.line, self.skipped_line.as_ref()?))
    }

    fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    fn named(&self) -> String {
        match (&self.skipped_line, self.line) {
            (Some(text), line) => format!("line {line} ({text})"),
            (None, 0) => quote(&self.numbers.join(" ")),
            (None, line) => format!("{} in line {line}", quote(&self.numbers.join(" "))),
        }
    }
}

/// What has to be named in the note on skipped text.
#[derive(Default)]
pub(super) struct Skipped {
    first: Vec<Loose>,
    more: u64,
}

impl Skipped {
    /// More than this would bury the result.
    const MOST_NAMED: usize = 8;

    /// Adds what is left of these remarks without the numbers that are `accounted` for.
    pub(super) fn add(&mut self, remarks: Vec<Loose>, accounted: &[u64]) {
        self.first
            .extend(remarks.into_iter().filter_map(|mut it| it.keep(accounted).then_some(it)));
        while self.first.len() > Self::MOST_NAMED {
            // Numbers matter more than words.
            let words = self.first.iter().rposition(|loose| !loose.has_numbers());
            self.first.remove(words.unwrap_or(self.first.len() - 1));
            self.more += 1;
        }
    }

    /// The note, once the number of the `boards` is known.
    pub(super) fn named(mut self, boards: u64) -> Option<String> {
        self.first.retain_mut(|loose| loose.keep(&[boards]));
        let more = (self.more > 0).then(|| format!("{} more remarks", self.more));
        let all = Vec::from_iter(self.first.iter().map(Loose::named).chain(more));
        (!all.is_empty()).then(|| format!("skipped {}", all.join(", ")))
    }
}

/// What the remarks around one board have said.
#[derive(Default)]
pub(super) struct Said {
    /// The size, as in `n = 8` or `8x8`.
    pub(super) size: Option<u32>,
    /// A second size, which contradicts the first.
    pub(super) other_size: Option<u32>,
    /// A number that is the size if the board fits in it, as in `8 queens`.
    pub(super) likely_size: Option<u32>,
    /// A label that is only a number, as in `7: 2 5 3 1 4`.
    pub(super) bare_number: Option<u32>,
    /// The number of columns and of rows. If they agree, they are the size.
    sides: [Option<u32>; 2],
    /// The number of the first row and column, as in `0-based`.
    pub(super) first: Option<u32>,
    /// Whether two numbers are a pair, as under `(row, column)`.
    pub(super) is_paired: bool,
    /// Whether pairs have their column first, as under `(column, row)`.
    pub(super) is_swapped: bool,
    pub(super) is_matrix: bool,
    /// Whether the text is in Essence, the language of CSPLib.
    pub(super) is_essence: bool,
    pub(super) is_short_leaf: bool,
    /// The line of a remark with two numbers, which are left over if the board is pairs.
    pub(super) stray_pair: Option<u32>,
    pub(super) loose: Vec<Loose>,
}

impl Said {
    /// Takes in a remark. One that `is_whole_line` is named even if it has no number.
    pub(super) fn add(&mut self, line: u32, text: &str, is_whole_line: bool) {
        if !text.contains(char::is_alphanumeric) {
            return;
        }
        let all = pieces(text);
        self.is_matrix |= text.trim() == "# matrix";
        match &all[..] {
            [number] => self.bare_number = number.number().or(self.bare_number),
            // `Board: 8` may be a size, while `Board 8:` is the eighth.
            [name, number]
                if matches!(name.word(), "board" | "grid")
                    && text.trim_end_matches([':', '=', ' ']).contains([':', '=']) =>
            {
                self.likely_size = self.likely_size.max(number.number())
            }
            _ => {}
        }
        let (mut numbers, mut tells, mut at) = (Vec::new(), false, 0);
        while at < all.len() {
            let (before, rest) = all.split_at(at);
            let used = self.take_fact(before, rest);
            tells |= used > 0 || self.take_likely_size(rest);
            if let (0, Piece::Number(digits)) = (used, &rest[0]) {
                numbers.push(digits.clone());
            }
            at += used.max(1);
        }
        let skipped_line = (is_whole_line && !tells).then(|| quote(text.trim()));
        let mut loose = Loose { line, numbers, skipped_line };
        self.loose.extend(loose.keep(&[]).then_some(loose));
    }

    /// Takes the fact that starts `rest`, if there is one, and gives the number of its pieces.
    fn take_fact(&mut self, before: &[Piece], rest: &[Piece]) -> usize {
        let word = |at: usize| rest.get(at).map_or("", Piece::word);
        let number = |at: usize| rest.get(at).and_then(Piece::number);
        let previous = before.last().map_or("", Piece::word);
        let is_size_word = SIZE_WORDS.contains(&word(0))
            || (OTHER_SIZE_WORDS.contains(&word(0))
                && (previous.is_empty() || BEFORE_SIZE.split(' ').any(|it| it == previous)));
        let value = value_place(rest);
        let is_product = |at: usize| matches!(word(at + 1), "x" | "by") && number(at + 2).is_some();
        let first = match (word(0), word(1)) {
            _ if before.iter().rev().take(3).any(|piece| piece.word() == "not") => None,
            ("zero", "based" | "indexed") => Some(0),
            ("one", "based" | "indexed") => Some(1),
            (_, "based" | "indexed") => number(0),
            ("from", _) => number(1),
            _ => None,
        };
        self.is_essence |= word(0) == "letting";
        match (word(0), word(1 + usize::from(rest.get(1) == Some(&Piece::Stop)))) {
            ("row", "col" | "column") => self.is_paired = true,
            ("col" | "column", "row") => (self.is_paired, self.is_swapped) = (true, true),
            _ => {}
        }
        if let Some(first @ ..=1) = first {
            self.first = Some(first);
            2
        } else if let Some(n) = number(0).filter(|&n| is_product(0) && number(2) == Some(n)) {
            self.state_size(n);
            3
        } else if let Some(n) = number(value).filter(|_| is_size_word && !is_product(value)) {
            self.state_size(n);
            value + 1
        } else if (word(0), word(1)) == ("complete", "false") {
            self.is_short_leaf = true;
            2
        } else {
            0
        }
    }

    /// Notes a number that may be the size. It stays loose, since it may as well be a count.
    fn take_likely_size(&mut self, rest: &[Piece]) -> bool {
        let [this, next, ..] = rest else { return false };
        let in_words = NUMBER_WORDS.iter().zip(4..).find(|(word, _)| **word == this.word());
        let (n, word) = match this.number().or(in_words.map(|(_, n)| n)) {
            Some(n) if matches!(next.word(), "queen" | "queens") => (n, "queens"),
            None if let Some(n) = rest.get(value_place(rest)).and_then(Piece::number) => {
                (n, this.word())
            }
            _ => return false,
        };
        match word {
            "width" | "columns" | "cols" => self.sides[0] = Some(n),
            "height" | "rows" => self.sides[1] = Some(n),
            "queen" if next.word() == "count" => self.likely_size = self.likely_size.max(Some(n)),
            // CSPLib counts its diagonals.
            "numdiags" => {}
            _ if word.ends_with("queens") || matches!(word, "nqueen" | "length") => {
                self.likely_size = self.likely_size.max(Some(n))
            }
            _ => return false,
        }
        if self.sides == [Some(n); 2] || word == "width" {
            self.likely_size = self.likely_size.max(Some(n));
        }
        true
    }

    pub(super) fn state_size(&mut self, n: u32) {
        if *self.size.get_or_insert(n) != n {
            self.other_size = Some(n);
        }
    }

    /// Adds what was said after the board.
    pub(super) fn merge(&mut self, later: Self) {
        [later.size, later.other_size].into_iter().flatten().for_each(|n| self.state_size(n));
        self.likely_size = self.likely_size.max(later.likely_size);
        self.first = later.first.or(self.first);
        self.is_short_leaf |= later.is_short_leaf;
        self.stray_pair = self.stray_pair.or(later.stray_pair);
        self.loose.extend(later.loose);
    }

    /// Keeps those facts about a board that hold for the next ones too.
    pub(super) fn take_over(&mut self, said: &Self) {
        self.size = said.size.or(self.size);
        self.likely_size = said.likely_size.or(self.likely_size);
        self.first = said.first.or(self.first);
        self.is_essence |= said.is_essence;
        self.is_swapped |= said.is_swapped;
    }

    pub(super) fn of(text: &str) -> Self {
        let mut said = Self::default();
        said.add(0, text, false);
        said
    }

    /// Whether a remark with this text would state the size.
    pub(super) fn states_size(text: &str) -> bool {
        let said = Self::of(text);
        said.size.or(said.likely_size).is_some()
    }
}

/// Whether a line of words says that there is no solution, as `=====UNSATISFIABLE=====` does.
pub(super) fn says_none(text: &str) -> bool {
    /// A longer sentence is more likely an explanation.
    const MOST_PIECES: usize = 12;
    let (text, all) = (text.to_lowercase(), pieces(text));
    let value = text.rsplit([':', '=']).next().unwrap_or_default().trim().trim_end_matches('.');
    let is_counted = value.parse::<u64>().is_ok() && !Said::states_size(&text);
    let counts_none = value == "0" && text.contains("solutions");
    let is_zero =
        all.windows(2).any(|two| two[0].number() == Some(0) && two[1].word() == "solutions");
    matches!(value, "no" | "false" | "none") && (all.len() == 1 || Said::states_size(&text))
        || (all.len() <= MOST_PIECES
            && (counts_none || !is_counted)
            && (is_zero
                || counts_none
                || NO_SOLUTION.split(',').any(|phrase| text.contains(phrase))))
}
