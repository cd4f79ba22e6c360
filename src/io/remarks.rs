//! What is not a cell: titles, labels, keys and comments.
//!
//! All such text goes through [`Said::add`], which leaves each of its numbers in one of two places.
//! Either the number is a fact, as in `n = 8`, `8x8` or `0-based`, or it is kept as [`Loose`]. A
//! loose number is named in a note, unless it turns out to be the size, the number of queens, or
//! the number of the board. So a word that is missing from the patterns here costs a note, and never
//! hides a number.

use regex::Captures;

use super::pattern::{first_group, pattern};
use crate::text::{quote, whole};

const NUMBER_WORDS: [&str; 9] =
    ["four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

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
        let named = |word: &str| match word {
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
        words(name).split(' ').map(named).min().unwrap_or(Self::Unknown)
    }
}

/// The words, numbers and commas of a remark, in lower case and with one space between each two.
/// So `boardSize=7`, `board_size: 7` and `Board size 7` come out the same.
fn words(text: &str) -> String {
    let piece = pattern!(
        // The start of a range, and the digits of `int64` and `array2d`, belong to a language.
        r"[01]\.\.|u?int\d+|float\d+|array\d",
        r"(?u-i:[A-Z]*[a-z\x{80}-\x{10FFFF}]+|[A-Z]+)",
        r"\d{1,3}(?:[,_]\d{3})+\b|\d+(?:\.\d+)?(?:e\d+)?",
        r"[,;*]",
    );
    Vec::from_iter(piece.find_iter(text).map(|piece| piece.as_str())).join(" ").to_lowercase()
}

/// A whole number, which may have commas, or be a word.
fn number(word: &str) -> Option<u32> {
    let in_words = NUMBER_WORDS.iter().zip(4..).find(|(known, _)| **known == word);
    in_words.map(|(_, n)| n).or_else(|| whole(&word.replace(',', "")).ok())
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
        let all = words(text);
        self.is_matrix |= text.trim() == "# matrix";
        self.is_essence |= all.starts_with("letting");
        self.is_short_leaf |= all.contains("complete false");
        self.is_swapped |= pattern!(r"\bcol(umn)? (, )?row\b").is_match(&all);
        self.is_paired |= self.is_swapped || pattern!(r"\brow (, )?col(umn)?\b").is_match(&all);
        self.bare_number = all.parse().ok().or(self.bare_number);
        let likely_size = likely_size(&all, text);
        self.likely_size = self.likely_size.max(likely_size);

        let rest = self.without_facts(&all);
        let tells = rest != all || likely_size.is_some() || all.contains("numdiags");
        let is_number = |word: &&str| word.starts_with(char::is_numeric) && !word.ends_with("..");
        let numbers = rest.split(' ').filter(is_number).map(String::from).collect();
        let skipped_line = (is_whole_line && !tells).then(|| quote(text.trim()));
        let mut loose = Loose { line, numbers, skipped_line };
        self.loose.extend(loose.keep(&[]).then_some(loose));
    }

    /// Takes the size and the first column out of the [`words`] of a remark, and gives the rest.
    fn without_facts(&mut self, words: &str) -> String {
        let product = pattern!(r"\b(\d+) (?:x|by|\*) (\d+)\b");
        // After any other word, `size` is that of something else, as in `population size`.
        let size = pattern!(concat!(
            r"(?:(?:^| )(?:n|boardsize|gridsize|dimension)",
            r"|(?:^|[,;] +|(?<number>[\d.]+ )|\b(?:a|board|chessboard|config|enter|for|grid|input|instance|matrix|meta",
            r"|of|parameters|params|problem|puzzle|queens?|solutions?|solving|the|with) )",
            r"(?:size|sz|dim|dimensions|order|side))",
            r"(?: (?:is|be|of|the|board|chessboard))* (?<n>\d[\w.,]*)",
        ));
        let first = pattern!(
            r"\b(?<not>not (?:\w+ ){0,2})?(?:(?<zero>(?:0|zero) (?:based|indexed)|from 0)",
            r"(?:1|one) (?:based|indexed)|from 1)\b",
        );
        let mut state = |n: Option<u32>, found: &Captures| {
            n.into_iter().for_each(|n| self.state_size(n));
            // What is no size stays, after a comma that ends the phrase before it.
            let before = found.name("number").map_or("", |digit| digit.as_str());
            if n.is_some() { format!("{before} , ") } else { format!(", {}", &found[0]) }
        };
        let rest = product.replace_all(words, |it: &Captures| {
            state(number(&it[1]).filter(|_| it[1] == it[2]), it)
        });
        let rest = size.replace_all(&rest, |it: &Captures| state(number(&it["n"]), it));
        match first.captures(&rest).filter(|found| found.name("not").is_none()) {
            Some(found) => {
                self.first = Some(found.name("zero").is_none().into());
                rest.replacen(&found[0], "", 1)
            }
            None => rest.into(),
        }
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

/// A number that may be the size. It stays loose, since it may as well be a count.
fn likely_size(words: &str, text: &str) -> Option<u32> {
    let size = pattern!(
        r"(?:^| )(\d+|four|five|six|seven|eight|nine|ten|eleven|twelve) queens?\b",
        concat!(
            r"(?:queens|\bnqueen|\bqueen count|\blength|\bwidth|\bheight|\brows|\bcols|\bcolumns)",
            r"(?: (?:is|be|of|the|board|to|place|count))* (\d[\w.,]*)",
        ),
    );
    // `Board: 8` may be a size, while `Board 8:` is the eighth.
    let named = pattern!(r"^\s*(?:board|grid) *[:=] *(\d+)[\s:]*$").captures(text);
    size.captures_iter(words)
        .chain(named)
        .filter_map(|found| number(first_group(&found)?.as_str()))
        .max()
}

/// Whether a line of words says that there is no solution, as `=====UNSATISFIABLE=====` does.
pub(super) fn says_none(text: &str) -> bool {
    /// A longer sentence is more likely an explanation.
    const MOST_WORDS: usize = 12;
    let phrase = pattern!(
        r"unsat|infeasible|impossible|unsolvable|no (solution|valid|feasible|answer|result)",
        r"n(o|')t (exist|possible|found|solvable|be solved)",
        r"(found|solved|solvable|feasible|satisfiable) *[:=] *(false|no)\b",
        r"^\s*fail(ed|ure)?[.!]?\s*$",
    );
    let zero = pattern!(r"(^|[\s:=(])0 solutions|solutions[a-z ]*[:=] *0[[:punct:]\s]*$");
    // `Infeasible nodes: 12` counts something else, while `no solution for n = 3` states a size.
    let is_count = pattern!(r"[:=] *\d+[[:punct:]\s]*$").is_match(text) && !Said::states_size(text);
    let is_denial = pattern!(r"^[[:punct:]\s]*(no|false|none)[[:punct:]\s]*$").is_match(text)
        || (pattern!(r"[:=] *(no|false|none)[[:punct:]\s]*$").is_match(text)
            && Said::states_size(text));
    is_denial
        || (text.split_whitespace().count() <= MOST_WORDS
            && (zero.is_match(text) || (phrase.is_match(text) && !is_count)))
}
