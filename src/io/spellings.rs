//! Rewrites the many ways to spell a number, a pair or a cell as one, before a line is split.
//!
//! A rewrite keeps every number of its line, but for the fixed fields of a FEN.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::pattern::{compile, pattern};

/// It joins the halves of a pair that was in words. No line has it after [`plain`].
pub(super) const PAIR_SIGN: char = '↦';

/// Each pattern with its replacement.
const SPELLINGS: [(&str, &str); 6] = [
    // `np.int64(2)`
    (r"\b(np\.)?(u?int|float)\d*\((-?\d+\.?\d*)\)", "$3"),
    // `1 --> 2` and `1 => 2`
    (r"-+>|=>", ":"),
    // A line end inside a string, as Python prints it.
    (r"\\n", ";"),
    // The fields after a FEN. Counters other than those of a start are left for a note.
    (r"(?-i)([\d*Qq]) [wb] [-KQkq]+ -( 0 1\b)?|(/[\d*Qq]+) [wb]$", "$1$3 w -"),
    // `Solution 1 - 2 4 1 3`
    (r"([a-z]{2}( #?\d+)?) - ", "$1: "),
    // An item of a list in YAML.
    (r"^\s*- (\d+)\s*$", "$1"),
];

/// Pairs in words, in the order in which they are tried.
fn pairs_in_words() -> [Regex; 5] {
    let row = r#"["']?\b(row["' :=]*|[ry]["' ]*[:=] *)(?<row>\d+)"#;
    let column = r#"["']?\b(col(umn)?["' :=]*|[cx]["' ]*[:=] *)(?<column>\d+)"#;
    // Room for words such as `is placed in`.
    let between = r"[ ,;:\t(a-z-]{1,24}?";
    let value = r" *[:=]+ *(?<column>\d+(\.0*)?)";
    let patterns = [
        // `row 1, column 2`, `col=2 row=1`, and `queen 1 is in column 2`
        format!("{row}{between}{column}"),
        format!("{column}{between}{row}"),
        format!(r"\bqueen[ :=]*(?<row>\d+){between}{column}"),
        // `Q_1 = 2` and `Row 1: 2`
        format!(r#"["']?\b((q|x|queen|row)[_ ]?|queens_?)(?<row>\d+)["']?{value}"#),
        // `q[1] = 2`, and PHP's `[0] => 1`
        format!(r"(\w*\[|\w+\()(?<row>\d+)[\])]{value}"),
    ];
    patterns.map(|pattern| compile(&pattern))
}

/// `text` without colour codes, and with the plain form of what word processors put in.
pub(super) fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '“' | '”' | '„' | '‘' | '’' => Some('"'),
        '−' | '–' | '—' => Some('-'),
        '│' | '║' | '┃' => Some('|'),
        '→' | PAIR_SIGN => Some(':'),
        '×' => Some('x'),
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        _ => Some(if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }),
    };
    pattern!(r"\x1b[\[(][\d;?]*[a-z]").replace_all(text, "").chars().filter_map(plain).collect()
}

/// `line` with its numbers bare, its pairs in words as `1↦2`, and no brackets around single cells.
pub(super) fn respelled(line: &str, is_outside: bool) -> String {
    static REWRITES: LazyLock<[Regex; 6]> = LazyLock::new(|| SPELLINGS.map(|it| compile(it.0)));
    static IN_WORDS: LazyLock<[Regex; 5]> = LazyLock::new(pairs_in_words);
    let mut line = line.to_owned();
    if !line.contains(|c: char| !c.is_ascii_digit() && !" .Q".contains(c)) {
        return line;
    }
    for (pattern, (_, replacement)) in REWRITES.iter().zip(SPELLINGS) {
        if let Cow::Owned(rewritten) = pattern.replace_all(&line, replacement) {
            line = rewritten;
        }
    }
    for pattern in IN_WORDS.iter() {
        if let Cow::Owned(rewritten) = pattern.replace_all(&line, |it: &Captures| pair(it, &line)) {
            line = rewritten;
        }
    }
    if line.contains([';', '\t', '"']) && pattern!(r#"^([\d\s;"]|\d,0+\b)*$"#).is_match(&line) {
        // Spreadsheets in many languages write 7.0 as `7,0`, and then part their cells otherwise.
        line.replace(',', ".")
    } else if line.contains('Q') && pattern!(r"^[Q.|, ]*([=:][Q.|, ]*){2,}$").is_match(&line) {
        // In `= Q = =` the signs of a label are empty cells.
        line.replace(['=', ':'], ".")
    } else {
        unboxed(&line).filter(|_| is_outside).unwrap_or(line)
    }
}

/// A pair in words as `1↦2`. A number that more numbers follow starts a list instead.
fn pair(found: &Captures, line: &str) -> String {
    let after = line[found.get_match().end()..].trim_start_matches([' ', ',', ';', '\t', '.']);
    match after.starts_with(|c: char| c.is_ascii_digit() || [':', '/', PAIR_SIGN].contains(&c)) {
        true => found[0].into(),
        false => format!(" {}{PAIR_SIGN}{} ", &found["row"], &found["column"]),
    }
}

/// A row such as `[Q][ ]` or `| (@) |` without its brackets; `None` for any other line.
fn unboxed(line: &str) -> Option<String> {
    let boxes = pattern!(r"[\[({] *(?u-i:([^ \t,;])?) *[\])}]");
    let first = boxes.find(line).filter(|first| first.as_str() != line.trim())?;
    // `[1] 2 4 1 3` is a numbered line.
    let is_numbering = first.as_str().contains(char::is_numeric) && boxes.split(line).count() == 2;
    let cell = |found: &Captures| format!(" {} ", found.get(1).map_or(".", |sign| sign.as_str()));
    let bare = boxes.replace_all(line, cell);
    let has_more = pattern!(r"[a-z]{2}|[\[\](){}:=]").is_match(&bare);
    (!is_numbering && !has_more).then(|| bare.into())
}
