//! Splits a line of text into tokens.

use std::fmt::{self, Display};
use std::ops::Range;

use super::pattern::{first_group, pattern};
use super::spellings::PAIR_SIGN;
use crate::text::number::whole;

/// What a byte that is not UTF-8 becomes.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(u32),
    /// Digits that are more, or other, than a plain number: `0100`, `-1`, `5.5`.
    Numeral(Box<str>),
    /// `null`, `None` or `NaN`.
    Null,
    /// Nothing between two separators, or between two quotation marks.
    Blank,
    /// One character. `true` and `false` are the signs `1` and `0`.
    Sign(char),
    /// A row of a grid, such as `.Q..`.
    Signs(Box<str>),
    /// The names of chess squares, such as `e7`.
    Square(Box<str>),
    Fen(Box<str>),
    /// In lower case.
    Word(Box<str>),
    Open(char),
    Close,
    /// `:`, `=`, an arrow, or the stroke in `1/3` and `1-3`.
    Link,
    Separator(char),
}
use Token::*;

impl Token {
    /// The token of one word, which has no space, bracket or separator in it.
    pub(super) fn new(word: &str) -> Self {
        let is = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
        let is_sign = |c: char| !c.is_alphanumeric() || "QqXxOo01".contains(c);
        let is_numeric = word.trim_start_matches(['+', '-']).starts_with(char::is_numeric);
        let first = word.chars().next().unwrap_or(' ');
        let mut others = word.chars().filter(|&c| c != first);
        let second = others.next();
        match word.parse::<f64>() {
            _ if is_digits(word) && word.len() > 1 && (first == '0' || word.len() > 9) => {
                Numeral(word.into())
            }
            Ok(-1.0) => Numeral("-1".into()),
            Ok(_) if is_numeric => whole(word).map_or_else(|_| Numeral(word.into()), Number),
            _ if word.len() == first.len_utf8() => Sign(first),
            _ if is(&["null", "none", "nan", "na", "n/a", "nil"]) => Null,
            _ if is(&["true"]) => Sign('1'),
            _ if is(&["false"]) => Sign('0'),
            _ if word.contains(['Q', 'q', '*']) && word.contains('/') && is_fen(word) => {
                Fen(word.into())
            }
            _ if word.contains(PAIR_SIGN) => Word(word.into()),
            _ if square_names(word).is_some() => Square(word.into()),
            // Undecoded bytes are in a board if only its numbers or queens stand beside them.
            _ if word.contains(UNDECODED) => {
                let is_cell = |c: char| c.is_ascii_digit() || c == 'Q';
                match word.contains(is_cell) && word.chars().all(|c| is_cell(c) || is_sign(c)) {
                    true => Signs(word.into()),
                    false => Word(word.into()),
                }
            }
            _ if word.chars().all(is_sign) => Signs(word.into()),
            // Any two letters may draw a row, as in `EEKE`.
            _ if word.chars().nth(3).is_some() && others.all(|c| Some(c) == second) => {
                Signs(word.into())
            }
            _ => Word(word.to_lowercase().into()),
        }
    }

    pub(super) fn number(&self) -> Option<u32> {
        if let Number(number) = *self { Some(number) } else { None }
    }

    /// Its digits, if it has nothing else.
    pub(super) fn digits(&self) -> Option<String> {
        matches!(self, Number(_) | Numeral(_)).then(|| self.to_string()).filter(|it| is_digits(it))
    }

    /// Whether it stands for an empty row in a list.
    pub(super) fn is_gap(&self) -> bool {
        matches!(self, Blank | Null | Sign('.' | '_' | '-' | '?')) || self.is_minus_one()
    }

    pub(super) fn is_minus_one(&self) -> bool {
        matches!(self, Numeral(text) if &**text == "-1")
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self, Word(_))
    }

    /// Whether it can be a part of a board.
    pub(super) fn is_cell(&self) -> bool {
        !matches!(self, Word(_) | Open(_) | Close | Link | Separator(_))
    }

    pub(super) fn is_undecoded(&self) -> bool {
        matches!(self, Sign(UNDECODED)) || matches!(self, Signs(text) if text.contains(UNDECODED))
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number(number) => number.fmt(f),
            Sign(sign) | Open(sign) | Separator(sign) => sign.fmt(f),
            Numeral(text) | Signs(text) | Square(text) | Fen(text) | Word(text) => text.fmt(f),
            Null => f.write_str("none"),
            Blank | Close | Link => Ok(()),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_fen(word: &str) -> bool {
    pattern!(r"^[\d*kqrbnp][\d*kqrbnp/]*$").is_match(word)
}

/// The file and the rank of each name in a word such as `e7`, `Qe7` or `b4d3`.
pub(super) fn square_names(word: &str) -> Option<Vec<(&str, u32)>> {
    let (mut names, mut rest) = (Vec::new(), word.strip_suffix('.').unwrap_or(word));
    while !rest.is_empty() {
        let (file, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic())?);
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        let is_name = (1..=2).contains(&file.len()) && !after.starts_with('0');
        names.push((file, after[..digits].parse().ok().filter(|_| is_name)?));
        rest = &after[digits..];
    }
    Some(names)
}

#[inline]
fn ends_word(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b'\''..=b')' | b',' | b':'..=b'>' | b'`')
        || matches!(byte, b'['..=b']' | b'{'..=b'}')
}

/// Appends the numbers of a line that has nothing else but spaces, or else single commas.
/// It gives what [`split`] would, and is faster on the bulk of a long input.
pub(super) fn plain_numbers(line: &[u8], numbers: &mut Vec<Option<u32>>) -> bool {
    let (start, mut at, mut commas, mut is_after_comma) = (numbers.len(), 0, 0, false);
    while let Some(&byte) = line.get(at) {
        if byte.is_ascii_digit() {
            let mut value = 0u64;
            while let Some(digit @ b'0'..=b'9') = line.get(at).filter(|_| value >> 32 == 0) {
                (value, at) = (10 * value + u64::from(digit - b'0'), at + 1);
            }
            let Ok(value) = u32::try_from(value) else {
                numbers.truncate(start);
                return false;
            };
            numbers.push(Some(value));
            (at, is_after_comma) = (at + usize::from(line.get(at) == Some(&b' ')), false);
        } else if byte == b' ' {
            at += 1;
        } else if byte == b',' && !is_after_comma {
            (at, commas, is_after_comma) = (at + 1, commas + 1, true);
        } else {
            break;
        }
    }
    let count = numbers.len() - start;
    let is_plain = at == line.len() && count > 0 && (commas == 0 || commas + 1 >= count);
    numbers.truncate(if is_plain { start + count } else { start });
    is_plain
}

/// The places of the phrases that are words, although they consist of numbers and signs.
/// In each pattern the group is the phrase, and the rest is what has to stand beside it.
fn phrases(line: &str, is_outside: bool) -> impl Iterator<Item = Range<usize>> {
    let at_start = pattern!(
        // The numbering of a line: `1.`, `1)`, `#1`, `(1)`, and R's `[1]` and `[1,]`.
        r"^\s*(\d+\.)\s(?u-i:[^.]){4,}$",
        r"^\s*(\d+\))\s*(?:[\w\[({]|$)",
        r"^\s*(#\d+|[\[(][1-9]\d*,?[\])])\s+\d",
        // R numbers the columns of a matrix as `[,1] [,2]`.
        r"^\s*((?:\[,\d+\]\s*){2,})$",
        // One letter before numbers.
        r"^\s*(n)\s+\d+\s*$",
        r"^\s*([a-z])[\s,][\d\s,]*[2-9][\d\s,]+[2-9][\d\s,]*$",
        // A verdict, or a time in seconds.
        r"^\s*(true|0\.\d*[1-9]\d*)\s*$",
    );
    let anywhere = pattern!(
        r"(\d+:[0-5]\d:[0-5]\d[\d.]*)",
        r"\b([01]\.\.[1-9]\d*)[),]",
        r"\b(1x1|(?:[2-9]|[1-9]\d+) ?x ?(?:[2-9]|[1-9]\d+))\b",
        r"(?:^|\s)([2-9]\d* ?\* ?[2-9]\d*)(?:[\s:]|$)",
        // In `n = 4, 2 4 1 3` the list starts after the comma.
        r"\b(n *= *\d+) *[,;\t]",
        r"(?-i: (w -(?: \d+ \d+)?))",
    );
    let found = is_outside.then(|| at_start.captures(line)).flatten();
    let all = found.into_iter().chain(anywhere.captures_iter(line));
    all.filter_map(|found| Some(first_group(&found)?.range()))
}

/// The tokens of `line`, and the byte at which each starts. The length of the line ends the latter.
pub(super) fn split(line: &str, is_outside: bool) -> (Vec<Token>, Vec<usize>) {
    let (mut tokens, mut starts, mut rest) = (Vec::new(), Vec::new(), line);
    let mut phrases = phrases(line, is_outside).peekable();
    // The open quotation mark, and the number of tokens before it.
    let mut quote = None;
    while let Some(&byte) = rest.as_bytes().first() {
        let start = line.len() - rest.len();
        while phrases.next_if(|phrase| phrase.start < start).is_some() {}
        if let Some(phrase) = phrases.next_if(|phrase| phrase.start == start) {
            rest = &line[phrase.end..];
            tokens.push(Word(line[phrase].into()));
        } else if !ends_word(byte) {
            rest = word(rest, &mut tokens);
        } else {
            rest = &rest[1..];
            match byte {
                b'"' | b'\'' => match quote.take_if(|(mark, _)| *mark == byte) {
                    Some((_, before)) => tokens.extend((before == tokens.len()).then_some(Blank)),
                    None => quote = quote.or(Some((byte, tokens.len()))),
                },
                b',' if matches!(quote, Some((b'"', _))) => {}
                b',' | b';' | b'|' | b'\t' => tokens.push(Separator(byte.into())),
                b'(' | b'[' | b'{' => tokens.push(Open(byte.into())),
                b')' | b']' | b'}' => tokens.push(Close),
                b':' | b'=' if tokens.last() != Some(&Link) => tokens.push(Link),
                _ => {}
            }
        }
        starts.resize(tokens.len(), start);
    }
    starts.push(line.len());
    (tokens, starts)
}

/// Appends the word that starts `text`, which what follows may explain, and gives the rest.
fn word<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let (word, rest) = text.split_at(text.bytes().position(ends_word).unwrap_or(text.len()));
    let is_number = |part: &str| part.trim_end_matches('.').parse::<u32>().is_ok();
    let is_named = || {
        rest.starts_with(['[', '('])
            || rest.starts_with(" be ")
            || rest.trim_start_matches([' ', '"', '\'']).starts_with([':', '='])
    };
    let parts = || word.split(['/', '-']);
    if rest.starts_with(" w -") && is_fen(word) {
        tokens.push(Fen(word.into()));
    } else if let (1..10, b'1'..=b'9', Ok(number)) = (word.len(), text.as_bytes()[0], word.parse())
    {
        tokens.push(Number(number));
    } else if word.starts_with(char::is_alphabetic) && is_named() {
        tokens.push(Word(word.to_lowercase().into()));
    } else if parts().all(is_number) && parts().count() != 3 {
        // `1/3` is a pair, and `2-4-1-3` a list. Three parts are a date.
        let cells = Vec::from_iter(parts().map(|part| vec![Token::new(part)]));
        tokens.extend(if cells.len() == 2 { cells.join(&Link) } else { cells.concat() });
    } else {
        tokens.push(Token::new(word));
    }
    rest
}
