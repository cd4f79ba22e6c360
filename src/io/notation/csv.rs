//! A table with a header, whose records are each a queen or each a board.
//!
//! Commas, semicolons, tabs or bars part its fields, or else spaces.

use std::collections::HashMap;
use std::io::{Cursor, SeekFrom};

use super::{columns, packed};
use crate::Result;
use crate::board::Position;
use crate::io::block::{Part, Shape, refuse, refuse_cell};
use crate::io::pattern::pattern;
use crate::io::remarks::{Name, Said};
use crate::io::tokens::Token::{self, *};
use crate::io::tokens::{plain_numbers, split};
use crate::text::quote;

/// It is given one line at a time. Where there is none, spaces part the fields.
type Parser = Option<csv::Reader<Cursor<Vec<u8>>>>;

/// What the fields with the cells of a record are.
enum Layout {
    /// A row and a column.
    Pair,
    /// A whole board in any notation, or the column of one row.
    Field,
    /// The column of each row, as under `q1,q2,q3,q4`.
    Series,
}

pub(in crate::io) struct Table {
    parser: Parser,
    names: Vec<String>,
    layout: Layout,
    /// The places of the fields with the cells, and of the one with the size.
    places: Vec<usize>,
    size: Option<usize>,
    /// In a table of leaves: the field that tells whether one is complete.
    complete: Option<usize>,
    /// Whether each record starts with an index that has no name, as pandas and R print it.
    is_indexed: bool,
    /// The last record.
    last: Option<Vec<String>>,
}

impl Table {
    /// The table that this line may be the header of. Only a record below it makes that sure.
    pub(in crate::io) fn new(text: &str) -> Option<Self> {
        // `Unnamed: 0` is what pandas calls an index that it has read back.
        let text = text.strip_prefix("Unnamed: 0").unwrap_or(text);
        // A header has words, the letters of a pair or a series, or pandas' numbers.
        let has_words = pattern!(r"[a-z][\w\[(]").is_match(text);
        let may_be = has_words || pattern!(r#"[cyj]|^ *[#|"]*[,;\t| ]+"?[01]\b"#).is_match(text);
        if !may_be || pattern!(r"[:=]|^\s*[\[({]").is_match(text) {
            return None;
        }
        let separator = b"|;,\t".iter().find(|sign| text.as_bytes().contains(sign));
        let mut parser = separator.map(|&separator| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        // NumPy writes a header as a comment.
        let names = fields(&mut parser, text.trim_start_matches(' ').trim_start_matches('#'));
        let is_size = |name: &str| Said::states_size(&format!("{name} = 1"));
        // `board_size` and `queen` hold no board, and `row 1` holds no row.
        let is_named = |at: &usize, name| {
            Name::of(&names[*at]) == name
                && !pattern!(r"\d|size|dim|^num|count|^n_|^queen$").is_match(&names[*at])
        };
        let find = |name| (0..names.len()).find(|at| is_named(at, name));
        let (series, is_parted) = (series(&names), separator.is_some());
        // Between spaces, `a3 a2 a1` are squares, and `1 2 3` has to follow a name.
        let is_series = match is_parted {
            true => !series.is_empty(),
            false => (has_words || text.contains('#')) && series.is_sorted() && !series.is_empty(),
        };
        // `Board,,,` is the title of a spreadsheet.
        let has_two = names.iter().skip(1).any(|name| !name.is_empty());
        let (layout, places) = match (find(Name::Row), find(Name::Column)) {
            _ if is_series => (Layout::Series, series),
            (Some(row), Some(column)) if is_parted || names.len() <= 4 => {
                (Layout::Pair, vec![row, column])
            }
            (_, column) if is_parted && has_words && has_two && !text.starts_with('#') => {
                let board = (0..names.len()).rfind(|at| is_named(at, Name::Board));
                (Layout::Field, vec![board.or(column)?])
            }
            _ => return None,
        };
        let complete = names.iter().position(|name| name == "complete");
        let size = (0..names.len()).find(|&at| {
            !places.contains(&at)
                && is_size(&names[at])
                && (complete.is_none() || names[at] != "length")
        });
        Some(Self { parser, names, layout, places, size, complete, is_indexed: false, last: None })
    }

    /// Whether the header has names such as `q1,q2,q3`, which alone would read as squares.
    pub(in crate::io) fn names_rows(&self) -> bool {
        matches!(self.layout, Layout::Series)
            && matches!(cell(&self.names[self.places[0]]), Square(_))
            && self.places.is_sorted()
    }

    /// Names the columns whose numbers are not used.
    pub(in crate::io) fn note(&self, line: u32) -> Option<String> {
        // The step and the length of a leaf number the board and count its queens.
        let is_used = |at: usize| {
            self.places.contains(&at)
                || [self.size, self.complete].contains(&Some(at))
                || (self.complete.is_some() && matches!(&*self.names[at], "step" | "length"))
        };
        let skipped = (0..self.names.len()).filter(|&at| !is_used(at)).map(|at| &*self.names[at]);
        let named =
            |name: &str| if name.is_empty() { "one with no name".into() } else { quote(name) };
        let skipped =
            Vec::from_iter(self.is_indexed.then_some("").into_iter().chain(skipped).map(named))
                .join(", ");
        (!skipped.is_empty())
            .then(|| format!("took line {line} for a header, and skipped these columns: {skipped}"))
    }

    /// The parts of a record; `None` for a line that is no record of this table.
    pub(in crate::io) fn read(&mut self, text: &str, line: u32) -> Result<Option<Vec<Part>>> {
        let mut fields = fields(&mut self.parser, text);
        let width = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1);
        // A line of units may stand under the header, with a dash for each column.
        if width == 0 || (self.last.is_none() && fields.iter().all(|it| matches!(&**it, "-" | "")))
        {
            return Ok(Some(Vec::new()));
        } else if ["total", "sum", "count"].iter().any(|it| fields[0].eq_ignore_ascii_case(it)) {
            return Ok(Some(vec![Part::Remark(text.into())]));
        } else if self.last.is_none() {
            self.is_indexed = self.parser.is_none() && width == self.names.len() + 1;
        }
        let is_wide = width > self.names.len() + usize::from(self.is_indexed);
        // pandas ends a table with `[92 rows x 8 columns]`.
        let is_remark = pattern!(r"^(# |\[\d+ rows )").is_match(text);
        if fields.len() < 2 || is_remark || (is_wide && self.last.is_none()) {
            return Ok(None);
        } else if is_wide {
            return refuse(line, format!("{width} fields stand under {} names", self.names.len()));
        }
        fields.drain(..usize::from(self.is_indexed));
        fields.resize(self.names.len(), String::new());
        let parts = match self.layout {
            Layout::Pair => self.pair(&fields, line)?,
            Layout::Field => self.field(&fields),
            Layout::Series => self.series(&fields, line)?,
        };
        let Some(mut parts) = parts else { return Ok(None) };
        if let Some(at) = self.size {
            let size = Part::Remark(format!("{} = {}", self.names[at], fields[at]));
            parts.insert(usize::from(matches!(parts[0], Part::End)), size);
        }
        self.last = Some(fields);
        Ok(Some(parts))
    }

    fn pair(&self, fields: &[String], line: u32) -> Result<Option<Vec<Part>>> {
        let [row, column] = [0, 1].map(|half| cell(&fields[self.places[half]]));
        // Where a column numbers the solutions, a new number starts a new board.
        let solution = self.names.iter().position(|name| pattern!("^sol").is_match(name));
        let is_new =
            solution.zip(self.last.as_ref()).is_some_and(|(at, last)| last[at] != fields[at]);
        match [&row, &column].map(|half| matches!(half, Number(_) | Numeral(_))) {
            [true, true] if is_new => Ok(Some(vec![Part::End, Part::Pair([row, column])])),
            [true, true] => Ok(Some(vec![Part::Pair([row, column])])),
            [false, false] => Ok(None),
            _ => refuse_cell(line, &format!("{row},{column}"), "is not a row and a column"),
        }
    }

    fn field(&self, fields: &[String]) -> Option<Vec<Part>> {
        let field = &fields[self.places[0]];
        let (mut columns, has_size) = (Vec::new(), self.size.is_some());
        let is_short = self.complete.is_some_and(|at| cell(&fields[at]) == Sign('0'));
        if self.complete.is_some()
            && (field.is_empty() || plain_numbers(field.as_bytes(), &mut columns))
        {
            return Some(vec![Part::List { columns, n: None, is_short }, Part::End]);
        }
        let board = |text: &str| Some(vec![Part::Value(Name::Board, text.into()), Part::End]);
        // Under `solution`, and beside other named fields, a small number only numbers the board.
        let is_column =
            self.names[0].is_empty() || Name::of(&self.names[self.places[0]]) == Name::Column;
        match &split(field, false).0[..] {
            [] if has_size => board("none"),
            [] => Some(vec![Part::Row(vec![Blank])]),
            [number @ Number(_)] if !packed::is_likely(number) && !has_size => {
                is_column.then(|| vec![Part::Row(vec![number.clone()])])
            }
            [Number(2..1000)] => None,
            tokens if tokens.iter().any(Token::is_word) && !has_size => None,
            _ => board(field),
        }
    }

    fn series(&self, fields: &[String], line: u32) -> Result<Option<Vec<Part>>> {
        // `row 3 1 4 2` under `column 1 2 3 4` is a table on its side, and `q 1 2 3 4` is a board.
        let is_label = !self.places.contains(&0)
            && (Name::of(&fields[0]) <= Name::Column
                || fields[0].eq_ignore_ascii_case(&self.names[0]));
        let mut cells = Vec::from_iter(self.places.iter().map(|&at| cell(&fields[at])));
        // A word among numbers is a mistyped cell, which is refused below.
        let numbers = cells.iter().filter(|cell| cell.number().is_some()).count();
        let is_words = !cells.iter().all(Token::is_cell) && 2 * numbers <= cells.len();
        if is_label || is_words || cells.iter().all(|it| *it == Blank) {
            return Ok(None);
        }
        // Boards of several sizes leave the last columns blank.
        if let Some(n) = self.size.and_then(|at| cell(&fields[at]).number()) {
            while cells.len() > n as usize && cells.pop_if(|cell| cell.is_gap()).is_some() {}
        }
        let is_list = cells.len() > 2 && cells.iter().any(|cell| cell.number() > Some(1));
        Ok(Some(
            match is_list.then(|| columns::list(cells.iter().map(|it| (line, it)))).transpose()? {
                Some(Shape::List { columns, .. }) => {
                    vec![Part::List { columns, n: None, is_short: false }, Part::End]
                }
                _ => vec![Part::Row(cells)],
            },
        ))
    }
}

fn fields(parser: &mut Parser, text: &str) -> Vec<String> {
    let Some(parser) = parser else {
        return text.split_whitespace().map(|field| field.trim_matches('"').into()).collect();
    };
    // A Markdown table has a frame of bars.
    let text = text.trim_matches(' ');
    let text = text.strip_prefix('|').map_or(text, |text| text.strip_suffix('|').unwrap_or(text));
    *parser.get_mut() = Cursor::new(text.into());
    let mut record = csv::StringRecord::new();
    let read = parser.seek_raw(SeekFrom::Start(0), csv::Position::new());
    read.and_then(|()| parser.read_record(&mut record)).expect("text in memory can be read");
    record.iter().map(|field| field.trim().trim_matches('"').into()).collect()
}

/// The places of the names that differ only in a number, which counts from 0 or 1, in its order.
/// `a,b,c` are such a series too.
fn series(names: &[String]) -> Vec<usize> {
    let has_letters = names.windows(3).any(|three| three.concat().eq_ignore_ascii_case("abc"));
    let numbered = |at: usize| {
        let name = names[at].trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        match name.as_bytes() {
            [letter] if has_letters => Some(((usize::from(letter & 31), ""), at)),
            _ => Some(((name[stem.len()..].parse().ok()?, stem), at)),
        }
    };
    let places = HashMap::<_, _>::from_iter((0..names.len()).filter_map(numbered));
    let Some(&(first @ ..=1, stem)) = places.keys().min() else { return Vec::new() };
    let series = Vec::from_iter((first..).map_while(|number| places.get(&(number, stem)).copied()));
    // Bare numbers are a header only if they count in order, and no other number is beside them.
    let is_list = stem.is_empty()
        && (!series.is_sorted() || series.len() < (0..names.len()).filter_map(numbered).count());
    // pandas leaves the name of its index empty.
    let is_after_index = names[0].is_empty() && series.len() + 1 == names.len();
    if (series.len() > 2 || is_after_index) && (has_letters || !is_list) {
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

pub(super) fn write(position: &Position) -> String {
    let records = position.queens().iter().map(|queen| format!("{},{}\n", queen.row, queen.column));
    "row,column\n".to_owned() + &records.collect::<String>()
}
