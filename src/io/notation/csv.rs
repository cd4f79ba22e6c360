//! A table with a header, whose rows are each a queen or each a board.
//!
//! Commas, semicolons, tabs or bars part its fields, or else spaces.

use std::collections::HashMap;
use std::io::{Cursor, SeekFrom};

use super::{columns, packed};
use crate::Result;
use crate::board::Position;
use crate::io::block::{Part, Shape, counts, refuse, refuse_cell};
use crate::io::remarks::{Name, Said};
use crate::io::tokens::Token::{self, *};
use crate::io::tokens::{plain_numbers, split};
use crate::text::quote;

/// What a column of the table holds.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Row,
    Column,
    /// A whole board, in any notation.
    Board,
    /// One of a series of columns that together hold a board, as `q1,q2,q3,q4` do.
    Series,
    Size,
    /// Whether a leaf is complete.
    Complete,
    /// The step and the length of a leaf, which number the board and count its queens.
    Count,
    Other,
}

pub(in crate::io) struct Table {
    /// It is given one line at a time. Where there is none, spaces part the fields.
    parser: Option<csv::Reader<Cursor<Vec<u8>>>>,
    names: Vec<String>,
    roles: Vec<Role>,
    /// The places of the series, from the first row of the board to the last.
    series: Vec<usize>,
    /// In a table of queens: the number of the solution that the last of them belongs to.
    solution: Option<String>,
    has_records: bool,
}

impl Table {
    /// The table that this line may be the header of. Only a record below it makes that sure.
    pub(in crate::io) fn new(text: &str, tokens: &[Token]) -> Option<Self> {
        let numbers = || tokens.iter().filter(|token| token.number().is_some());
        let is_name = |token: &Token| match token {
            Sign(letter) => {
                letter.is_alphabetic() && Name::of(&letter.to_string()) != Name::Unknown
            }
            _ => matches!(token, Word(_) | Square(_)),
        };
        let is_possible = match numbers().next() {
            Some(_) => counts(numbers()) && tokens[0].number().is_none(),
            None => tokens.iter().any(is_name),
        };
        if !is_possible || tokens.contains(&Link) || matches!(tokens[0], Open(_)) {
            return None;
        }
        let separator = b"|;,\t".iter().find(|&&sign| tokens.contains(&Separator(sign.into())));
        let parser = separator.map(|&separator| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        let (names, roles, series, solution) = Default::default();
        let mut table = Self { parser, names, roles, series, solution, has_records: false };
        // NumPy writes a header as a comment.
        let names = table.fields(text.trim_start_matches(' ').trim_start_matches('#'));
        table.series = series_of(&names);
        // Between spaces, `a3 a2 a1` are squares.
        if separator.is_none() && !table.series.is_sorted() {
            return None;
        }
        (table.roles, table.names) = (roles_of(&names, &table.series), names);
        let has = |role| table.roles.contains(&role);
        // A row of a grid may hold an `x`, so one letter names a column only beside its partner.
        let has_words = tokens.iter().any(|token| matches!(token, Word(_) | Square(_) | Number(_)));
        let is_indexed = matches!(&table.names[..], [index, _] if index.is_empty());
        let is_table = (has(Role::Series)
            && (has_words || (separator.is_some() && table.names.len() > 3)))
            || match has(Role::Row) && has(Role::Column) {
                true => separator.is_some() || table.names.len() <= 4,
                false => {
                    (has(Role::Board) || has(Role::Column))
                        && separator.is_some()
                        && (table.names.iter().filter(|name| !name.is_empty()).count() > 1
                            || is_indexed)
                        && has_words
                        && !text.starts_with('#')
                }
            };
        is_table.then_some(table)
    }

    fn fields(&mut self, text: &str) -> Vec<String> {
        let Some(parser) = &mut self.parser else {
            return text.split_whitespace().map(|field| field.trim_matches('"').into()).collect();
        };
        // A Markdown table has a frame of bars.
        let text = text.trim_matches(' ');
        let text =
            text.strip_prefix('|').map_or(text, |text| text.strip_suffix('|').unwrap_or(text));
        *parser.get_mut() = Cursor::new(text.into());
        let mut record = csv::StringRecord::new();
        let read = parser.seek_raw(SeekFrom::Start(0), csv::Position::new());
        read.and_then(|()| parser.read_record(&mut record)).expect("text in memory can be read");
        record.iter().map(|field| field.trim().trim_matches('"').into()).collect()
    }

    /// Names the columns whose numbers are not used.
    pub(in crate::io) fn note(&self, line: u32) -> Option<String> {
        let skipped = self.names.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Other);
        let name = |(name, _): (&String, _)| {
            if name.is_empty() { "one with no name".into() } else { quote(name) }
        };
        let skipped = skipped.map(name).collect::<Vec<_>>().join(", ");
        (!skipped.is_empty())
            .then(|| format!("took line {line} for a header, and skipped these columns: {skipped}"))
    }

    /// Appends the parts of a record. It gives `false` for a line that is no record of this table.
    pub(in crate::io) fn read(
        &mut self,
        text: &str,
        line: u32,
        parts: &mut Vec<Part>,
    ) -> Result<bool> {
        let mut fields = self.fields(text);
        let width = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1);
        // A line of units may stand under the header, with a dash for each column.
        if width == 0 || (!self.has_records && fields.iter().all(|field| field == "-")) {
            return Ok(true);
        } else if ["total", "sum", "count"].contains(&&*fields[0].to_lowercase()) {
            parts.push(Part::Remark(text.into()));
            return Ok(true);
        } else if !self.has_records && self.parser.is_none() && width == self.roles.len() + 1 {
            // pandas and R print an index with no name over it.
            self.names.insert(0, String::new());
            self.roles.insert(0, Role::Other);
            self.series.iter_mut().for_each(|at| *at += 1);
        }
        if fields.len() < 2
            || text.starts_with("# ")
            || (width > self.roles.len() && !self.has_records)
        {
            return Ok(false);
        } else if width > self.roles.len() {
            return refuse(line, format!("{width} fields stand under {} names", self.roles.len()));
        }
        fields.resize(self.roles.len(), String::new());
        let field = |role| Some(&*fields[self.roles.iter().position(|&each| each == role)?]);
        let size = field(Role::Size).map(|size| (cell(size).number(), size));
        parts.extend(size.map(|(n, text)| n.map_or_else(|| Part::Remark(text.into()), Part::Size)));
        let is_leaf = field(Role::Complete).is_some();
        parts.extend(
            field(Role::Complete).filter(|it| cell(it) == Sign('0')).map(|_| Part::ShortLeaf),
        );
        let is_record = match (field(Role::Row), field(Role::Column), field(Role::Board)) {
            _ if self.roles.contains(&Role::Series) => self.series(&fields, line, parts)?,
            (Some(row), Some(column), _) => {
                let solution =
                    self.names.iter().position(|name| name.to_lowercase().starts_with("sol"));
                let solution = solution.map(|at| fields[at].clone());
                if std::mem::replace(&mut self.solution, solution) != self.solution
                    && self.has_records
                {
                    parts.insert(0, Part::End);
                }
                pair([cell(row), cell(column)], line, parts)?
            }
            (_, Some(field), None) | (_, _, Some(field)) => {
                board(field, is_leaf, size.is_some(), parts)
            }
            _ => false,
        };
        parts.truncate(if is_record { parts.len() } else { 0 });
        self.has_records |= is_record;
        Ok(is_record)
    }

    fn series(&self, fields: &[String], line: u32, parts: &mut Vec<Part>) -> Result<bool> {
        let mut cells = Vec::from_iter(self.series.iter().map(|&at| cell(&fields[at])));
        // `row 3 1 4 2` under `column 1 2 3 4` is a table on its side, and `q 1 2 3 4` is a board.
        let is_label = self.roles[0] == Role::Other
            && (Name::of(&fields[0]) <= Name::Column
                || fields[0].eq_ignore_ascii_case(&self.names[0]));
        // A word among numbers is a mistyped cell, which is refused below.
        let numbers = cells.iter().filter(|cell| cell.number().is_some()).count();
        if is_label
            || (!cells.iter().all(Token::is_cell) && 2 * numbers <= cells.len())
            || cells.iter().all(|it| *it == Blank)
        {
            return Ok(false);
        }
        // Boards of several sizes leave the last columns blank.
        if let [Part::Size(n)] = parts[..] {
            while cells.len() > n as usize && cells.pop_if(|cell| cell.is_gap()).is_some() {}
        }
        let is_list = cells.len() > 2 && cells.iter().any(|cell| cell.number() > Some(1));
        if is_list
            && let Shape::List { columns, .. } = columns::list(cells.iter().map(|it| (line, it)))?
        {
            parts.extend([Part::List(columns), Part::End]);
        } else {
            parts.push(Part::Row(cells));
        }
        Ok(true)
    }
}

fn roles_of(names: &[String], series: &[usize]) -> Vec<Role> {
    let role = |name: &String| match (&*name.to_lowercase(), Name::of(name)) {
        ("complete", _) => Role::Complete,
        ("step" | "length", _) if names.iter().any(|name| name == "complete") => Role::Count,
        ("queens", _) => Role::Board,
        _ if Said::states_size(&format!("{name} = 1")) => Role::Size,
        // `c11 i11` are squares.
        _ if name.contains(char::is_numeric) => Role::Other,
        (_, Name::Row) => Role::Row,
        (_, Name::Column) => Role::Column,
        (_, Name::Board) => Role::Board,
        _ => Role::Other,
    };
    let mut roles = Vec::from_iter(names.iter().map(role));
    // Each role has one column. Beside a series or pairs, `solution` and `queen` are numbers.
    let is_pairs = roles.contains(&Role::Row) && roles.contains(&Role::Column);
    let last_board = roles.iter().rposition(|&role| role == Role::Board);
    for at in 0..roles.len() {
        roles[at] = match roles[at] {
            _ if series.contains(&at) => Role::Series,
            Role::Row | Role::Column | Role::Board if !series.is_empty() => Role::Other,
            Role::Board if !is_pairs && last_board != Some(at) && names[at] == "queens" => {
                Role::Size
            }
            Role::Board if is_pairs || last_board != Some(at) => Role::Other,
            Role::Row | Role::Column if !is_pairs && last_board.is_some() => Role::Other,
            Role::Row if !is_pairs => Role::Other,
            role if role != Role::Count && roles[..at].contains(&role) => Role::Other,
            role => role,
        };
    }
    roles
}

/// The places of the names that differ only in a number, which counts from 0 or 1, in its order.
/// `a,b,c` are such a series too, and so is the one column beside a pandas index.
fn series_of(names: &[String]) -> Vec<usize> {
    let has_letters = names.windows(3).any(|three| three.concat().eq_ignore_ascii_case("abc"));
    let numbered = |name: &String| {
        if let ([letter], true) = (name.as_bytes(), has_letters) {
            return Some((String::new(), usize::from(letter & 31)));
        }
        let name = name.trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<usize>().ok()?))
    };
    let places = HashMap::<_, _>::from_iter(
        names.iter().zip(0..).filter_map(|(name, at)| Some((numbered(name)?, at))),
    );
    let (stem, first) =
        places.keys().min_by_key(|(stem, number)| (*number, stem)).cloned().unwrap_or_default();
    let series = Vec::from_iter(
        (first..=first.saturating_add(names.len()))
            .map_while(|number| places.get(&(stem.clone(), number)).copied()),
    );
    let is_indexed = names.len() > 1 && names[0].is_empty();
    if is_indexed && names.len() == 2 && Name::of(&names[1]) != Name::Board {
        vec![1]
    } else if first <= 1 && (series.len() > 2 || (is_indexed && series.len() + 1 == names.len())) {
        series
    } else {
        Vec::new()
    }
}

/// The token of a field that holds one cell. Anything more is a word.
fn cell(field: &str) -> Token {
    // A spreadsheet may write 7.0 as `7,0`.
    let number = field.split_once(',').filter(|(_, zeros)| zeros.bytes().all(|it| it == b'0'));
    if field.is_empty() { Blank } else { Token::new(number.map_or(field, |(whole, _)| whole)) }
}

fn pair(pair: [Token; 2], line: u32, parts: &mut Vec<Part>) -> Result<bool> {
    match pair.each_ref().map(|half| matches!(half, Number(_) | Numeral(_))) {
        [true, true] => parts.push(Part::Pair(pair)),
        [false, false] => return Ok(false),
        _ => {
            return refuse_cell(
                line,
                &format!("{},{}", pair[0], pair[1]),
                "is not a row and a column",
            );
        }
    }
    Ok(true)
}

/// Appends a field that holds a board, or the column of one row; `false` if it holds words.
fn board(field: &str, is_leaf: bool, has_size: bool, parts: &mut Vec<Part>) -> bool {
    let mut columns = Vec::new();
    if is_leaf && (field.is_empty() || plain_numbers(field.as_bytes(), &mut columns)) {
        parts.extend([Part::List(columns), Part::End]);
        return true;
    }
    match &split(field).0[..] {
        [] if !has_size => parts.push(Part::Row(vec![Blank])),
        [number @ Number(_)] if !packed::is_likely(number) && !has_size => {
            parts.push(Part::Row(vec![number.clone()]))
        }
        [Number(2..1000)] => return false,
        [] => parts.extend([Part::Value(Name::Board, "none".into()), Part::End]),
        tokens if tokens.iter().any(Token::is_word) && !has_size => return false,
        _ => parts.extend([Part::Value(Name::Board, field.into()), Part::End]),
    }
    true
}

pub(super) fn write(position: &Position) -> String {
    let records = position.queens().iter().map(|queen| format!("{},{}\n", queen.row, queen.column));
    "row,column\n".to_owned() + &records.collect::<String>()
}
