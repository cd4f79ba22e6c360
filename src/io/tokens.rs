//! Splits a line of text into tokens.

use std::fmt::{self, Display};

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
        let is_fen = |c: char| "0123456789/*qkrbnp".contains(c.to_ascii_lowercase());
        let is_numeric = word.trim_start_matches(['+', '-']).starts_with(char::is_numeric);
        // `1..8` and `10x10` consist of signs, but are no rows of a grid.
        let joins_numbers = |joint| {
            word.split_once(joint).is_some_and(|(a, b)| is_digits(a) && (a == b || joint == ".."))
                && !word.starts_with("0x")
                && !word.starts_with("00")
                && word.ends_with(char::is_numeric)
        };
        let first = word.chars().next().unwrap_or(' ');
        let mut others = word.chars().filter(|&c| c != first);
        let second = others.next();
        match word.parse::<f64>() {
            _ if is_digits(word) && word.len() > 1 && (first == '0' || word.len() > 9) => {
                Numeral(word.into())
            }
            Ok(-1.0) => Numeral("-1".into()),
            Ok(_) if is_numeric => whole(word).map_or_else(|_| Numeral(word.into()), Number),
            _ if is_numeric
                && !word.ends_with('_')
                && let Ok(number) = whole(word) =>
            {
                Number(number)
            }
            _ if word.len() == first.len_utf8() => Sign(first),
            _ if is(&["null", "none", "nan", "na", "n/a", "nil"]) => Null,
            _ if is(&["true"]) => Sign('1'),
            _ if is(&["false"]) => Sign('0'),
            _ if word.trim_matches('/').contains('/')
                && word.contains(['Q', 'q', '*'])
                && word.chars().all(is_fen) =>
            {
                Fen(word.into())
            }
            _ if square_names(word).is_some() => Square(word.into()),
            _ if joins_numbers("..") || joins_numbers("x") => Word(word.into()),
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

/// `text` without colour codes, and with the plain form of what word processors put in.
pub(super) fn plain(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        match c {
            '\x1b' if chars.as_str().starts_with(['[', '(']) => {
                _ = chars.find(char::is_ascii_alphabetic)
            }
            '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '“' | '”' | '„' | '‘' | '’' => plain += "\"",
            '−' | '–' | '—' => plain += "-",
            '│' | '║' | '┃' => plain += "|",
            '→' | '↦' => plain += ":",
            '！'..='～' => plain.push(char::from((c as u32 - '！' as u32) as u8 + b'!')),
            _ => plain.push(if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }),
        }
    }
    plain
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

/// The tokens of `line`, and the byte at which each starts. The length of the line ends the latter.
pub(super) fn split(line: &str) -> (Vec<Token>, Vec<usize>) {
    // In `= Q = =` the links are empty cells.
    if line.chars().all(|c| "Q=:.|, ".contains(c))
        && line.contains('Q')
        && line.matches(['=', ':']).count() > 1
    {
        return split(&line.replace(['=', ':'], "."));
    }
    let (mut tokens, mut starts, mut rest) = (Vec::new(), Vec::new(), line);
    // The open quotation mark, and the number of tokens before it.
    let mut quote = None;
    // Spreadsheets in many languages write 7.0 as `7,0`, and then part their cells otherwise.
    let is_zeros = |after: &str| after.trim_start_matches('0').bytes().next().is_none_or(ends_word);
    let has_decimal_commas = line.contains([';', '\t', '"'])
        && !line.contains(['[', '(', '{'])
        && line.split(',').skip(1).all(|after| after.starts_with(['0', '"']) && is_zeros(after));
    while let Some(&byte) = rest.as_bytes().first() {
        let start = line.len() - rest.len();
        rest = if ends_word(byte) { &rest[1..] } else { word(rest, &mut tokens) };
        match byte {
            b',' if has_decimal_commas
                && rest.starts_with('0')
                && matches!(tokens.last(), Some(Number(_))) =>
            {
                rest = rest.trim_start_matches('0');
            }
            b'"' | b'\'' => match quote.take_if(|(mark, _)| *mark == byte) {
                Some((_, before)) => tokens.extend((before == tokens.len()).then_some(Blank)),
                None => quote = quote.or(Some((byte, tokens.len()))),
            },
            b',' if matches!(quote, Some((b'"', _))) => {}
            b',' | b';' | b'|' | b'\t' => tokens.push(Separator(byte.into())),
            b'(' | b'[' | b'{' => tokens.push(Open(byte.into())),
            b')' | b']' | b'}' => tokens.push(Close),
            b':' | b'=' if tokens.last() != Some(&Link) => tokens.push(Link),
            // A line end inside a string, as Python prints it.
            b'\\' if rest.starts_with('n') => {
                rest = &rest[1..];
                tokens.push(Separator(';'));
            }
            _ => {}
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
    let is_type =
        || word.trim_end_matches(char::is_numeric).ends_with("int") || word.starts_with("np.float");
    let is_named = || {
        rest.starts_with(['[', '('])
            || rest.starts_with(" be ")
            || rest.trim_start_matches([' ', '"', '\'']).starts_with([':', '='])
    };
    let parts = || word.split(['/', '-']);
    let has_fen_fields = rest.starts_with(" w - ")
        || ((rest.starts_with(" w ") || rest.starts_with(" b ")) && word.contains('/'));
    if has_fen_fields {
        tokens.push(Fen(word.into()));
        let after = rest.trim_start_matches(|c: char| " -wbKQkq".contains(c) || c.is_ascii_digit());
        // Counters of moves other than those of a start are left to be named as a remark.
        let fields = rest[..rest.len() - after.len()].trim_end();
        return if fields.ends_with(" 0 1") { after } else { rest };
    } else if matches!(word, "w" | "b") && matches!(tokens.last(), Some(Fen(_))) {
        tokens.push(Word(word.into()));
        return rest.trim_start_matches(|c: char| " -KQkq".contains(c) || c.is_ascii_digit());
    } else if matches!(rest.as_bytes(), [b':', b'0'..=b'5', _, b':', b'0'..=b'5', ..])
        && is_number(word)
    {
        // A time of day.
        tokens.push(Word(word.into()));
        return rest.trim_start_matches(|c: char| c.is_ascii_digit() || ":.".contains(c));
    } else if let (1..10, b'1'..=b'9', Ok(number)) = (word.len(), text.as_bytes()[0], word.parse())
    {
        tokens.push(Number(number));
    } else if let Some(arrow) = word.strip_suffix('-').filter(|_| rest.starts_with('>')) {
        let word = arrow.trim_end_matches('-');
        tokens.extend((!word.is_empty()).then(|| Token::new(word)).into_iter().chain([Link]));
    } else if let Some((value, rest)) =
        rest.strip_prefix('(').filter(|_| is_type()).and_then(|rest| rest.split_once(')'))
    {
        // `np.int64(2)`
        tokens.push(Token::new(value));
        return rest;
    } else if word.starts_with(char::is_alphabetic) && is_named() {
        tokens.push(Word(word.to_lowercase().into()));
    } else if parts().all(is_number) && parts().count() != 3 {
        // `1/3` or `2-4-1-3`. Three parts are a date.
        tokens.extend(parts().flat_map(|part| [Link, Token::new(part)]).skip(1));
    } else {
        tokens.push(Token::new(word));
    }
    rest
}
