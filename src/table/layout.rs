//! Tables as a reader wants them. Two are laid out as the article's Tables 1 and 2.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use super::b_file::b_file;
use super::cell::Kind;
use super::listing::{Entry, Line, Listing, Markup};
use super::rounding;
use super::rows::{Row, Shape, Table};
use super::value::Value;
use crate::text::{choose, name_choices};
use crate::{Error, Result, Sizes};

/// What a table is printed as. It is read from its name, such as `"latex"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns.
    #[default]
    Text,
    /// A table with pipes.
    Markdown,
    /// A `tabular` that needs no package, or several where one would not fit the class `article`.
    Latex,
    /// One column as a b-file of the OEIS: a line `INDEX VALUE` for each term.
    BFile,
    /// An array with an object for each row, in which nothing is rounded.
    Json,
}

name_choices!(TableFormat, "format", {
    Text => "text",
    Markdown => "markdown",
    Latex => "latex",
    BFile => "bfile",
    Json => "json",
});

/// How a table is printed. Counts are exact, and other numbers keep six digits. Every format marks
/// the rows that are [unconfirmed](Table::unconfirmed_sizes).
///
/// ```
/// use queens::table::TableFormat;
/// use queens::{Context, Request, TableLayout};
///
/// let tables = Request::passes(["leaf-counts"], 9)?.run(&Context::default())?;
/// let mut layout = TableLayout::new(TableFormat::Text);
/// (layout.columns, layout.readable) = (vec!["leaves".into(), "complete=Q".into()], true);
/// assert_eq!(layout.table(&tables["leaf_counts"])?.to_string(), "Leaves    Q\n 2,936  352");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableLayout {
    /// What it is printed as.
    pub format: TableFormat,
    /// The columns in their order, each as `NAME` or `NAME=HEADER`. If there are none, it has all,
    /// and `leaf_lengths` and `activity` are laid out as the article's Tables 1 and 2.
    pub columns: Vec<String>,
    /// For a paper: headers in words, digits in groups of three, and a standard error rounded to two
    /// figures, with its value rounded to the same place.
    pub readable: bool,
}

/// The cells of a row, and whether it is unconfirmed.
type Marked<'a> = (Vec<Value<'a>>, bool);

/// A column that is shown.
#[derive(Clone, Copy)]
struct Chosen<'a> {
    index: usize,
    name: &'a str,
    /// The user's own.
    header: Option<&'a str>,
}

impl TableLayout {
    /// All columns, as they are named.
    pub fn new(format: TableFormat) -> Self {
        Self { format, ..Self::default() }
    }

    /// The table as text, with no line end after its last line. The text is made as it is written.
    pub fn table<'a>(&'a self, table: &'a Table) -> Result<Box<dyn Display + 'a>> {
        let names: Vec<_> = table.column_names().collect();
        match self.format {
            TableFormat::BFile => {
                let columns: Vec<_> = self.chosen(&names)?.iter().map(|it| it.name).collect();
                Ok(Box::new(b_file(table, &columns)?))
            }
            TableFormat::Json => Ok(json(self.chosen(&names)?, marked(table, table.rows()))),
            _ => Ok(self.marked_up(self.listings(table, None)?)),
        }
    }

    /// The same for any rows of cells. A row that is shorter than `names` ends in empty cells.
    pub fn rows<'a>(
        &'a self,
        names: &[&'a str],
        rows: impl Iterator<Item = Vec<Value<'a>>> + Clone + 'a,
    ) -> Result<Box<dyn Display + 'a>> {
        let rows = rows.map(|values| (values, false));
        match self.format {
            TableFormat::BFile => Err(Error::Invalid(
                "these rows have no n to number a b-file by; choose another format".into(),
            )),
            TableFormat::Json => Ok(json(self.chosen(names)?, rows)),
            _ => Ok(self.marked_up(vec![self.listing(names, self.chosen(names)?, rows)])),
        }
    }

    /// The rows of these sizes, or of all.
    pub(crate) fn listings<'a>(
        &'a self,
        table: &'a Table,
        sizes: Option<&'a Sizes>,
    ) -> Result<Vec<Listing<'a>>> {
        let rows = table.rows().filter(move |row| sizes.is_none_or(|it| it.contains(row.n())));
        Ok(match table.shape {
            Shape::ByLength if self.columns.is_empty() => vec![lengths(table, rows)],
            Shape::ByCell if self.columns.is_empty() => {
                let sizes: Sizes = rows.map(|row| row.n()).collect();
                let unconfirmed = table.unconfirmed_sizes();
                sizes
                    .iter()
                    .map(|n| activity(table, n, unconfirmed.contains(n), self.readable))
                    .collect()
            }
            _ => {
                let names = Vec::from_iter(table.column_names());
                let mut chosen = self.chosen(&names)?;
                // A column that was added after all these rows were stored is shown only if it is asked for.
                let is_unused = |column: &Chosen| {
                    table.columns[column.index].kind == Kind::LaterCount
                        && rows.clone().all(|row| row.real(column.name).is_none())
                };
                chosen.retain(|column| !self.columns.is_empty() || !is_unused(column));
                vec![self.listing(&names, chosen, marked(table, rows))]
            }
        })
    }

    fn chosen<'a>(&'a self, names: &[&'a str]) -> Result<Vec<Chosen<'a>>> {
        let all = (0..).zip(names).map(|(index, name)| Chosen { index, name, header: None });
        if self.columns.is_empty() {
            return Ok(all.collect());
        }
        let named = |name: &str| match all.clone().find(|column| column.name == name) {
            Some(column) => Ok(column),
            None => choose("column", name, all.clone().map(|column| (column.name, column))),
        };
        let each = self.columns.iter().map(|words| match words.split_once('=') {
            Some((name, header)) => Ok(Chosen { header: Some(header), ..named(name)? }),
            None => named(words),
        });
        each.collect()
    }

    fn listing<'a>(
        &'a self,
        names: &[&'a str],
        chosen: Vec<Chosen<'a>>,
        rows: impl Iterator<Item = Marked<'a>> + Clone + 'a,
    ) -> Listing<'a> {
        let readable = self.readable;
        let header = chosen.iter().map(|column| match column.header {
            Some(own) if own.contains('$') => Entry::Formula(own.into()),
            Some(own) => Entry::Text(own.into()),
            None if readable => heading(column.name),
            None => Entry::Text(column.name.into()),
        });
        let header = header.collect();
        // A standard error is that of the column before it.
        let error = names.iter().position(|&name| name == "standard_error").filter(|&at| at > 0);
        let entries = move |(values, is_unconfirmed): Marked| {
            let value = |index: usize| values.get(index).copied().unwrap_or(Value::Empty);
            let estimate = error.filter(|_| readable).and_then(|at| {
                Some((at, rounding::with_error(value(at - 1).real()?, value(at).real()?)?))
            });
            let each = chosen.iter().map(|column| match &estimate {
                Some((at, rounded)) if column.index == *at => Entry::Number(rounded.error.clone()),
                Some((at, rounded)) if column.index + 1 == *at => {
                    Entry::Number(rounded.value.clone())
                }
                // A seed is a name, and no amount.
                _ => entry(value(column.index), readable && column.name != "seed"),
            });
            Line { cells: each.collect(), is_unconfirmed }
        };
        Listing::new(None, header, rows.map(entries))
    }

    fn marked_up<'a>(&self, listings: Vec<Listing<'a>>) -> Box<dyn Display + 'a> {
        let markup = match self.format {
            TableFormat::Markdown => Markup::Markdown,
            TableFormat::Latex => Markup::Latex,
            _ => Markup::Text,
        };
        Box::new(fmt::from_fn(move |out| {
            (0..).zip(&listings).try_for_each(|(index, listing)| {
                out.write_str(if index > 0 { "\n\n" } else { "" })?;
                listing.write(out, markup)
            })
        }))
    }
}

fn marked<'a>(
    table: &'a Table,
    rows: impl Iterator<Item = Row<'a>> + Clone,
) -> impl Iterator<Item = Marked<'a>> + Clone {
    let unconfirmed = table.unconfirmed_sizes();
    rows.map(move |row| (row.values().collect(), unconfirmed.contains(row.n())))
}

fn json<'a>(
    columns: Vec<Chosen<'a>>,
    rows: impl Iterator<Item = Marked<'a>> + Clone + 'a,
) -> Box<dyn Display + 'a> {
    Box::new(fmt::from_fn(move |out| {
        let encoded = |value: Value| serde_json::to_string(&value).expect("any value is JSON");
        out.write_str("[")?;
        for (index, (values, is_unconfirmed)) in rows.clone().enumerate() {
            let pairs = columns.iter().map(|column| {
                let name = Value::Text(column.header.unwrap_or(column.name));
                let value = values.get(column.index).copied().unwrap_or(Value::Empty);
                format!("{}:{}", encoded(name), encoded(value))
            });
            let pairs = pairs.chain(is_unconfirmed.then(|| r#""unconfirmed":true"#.into()));
            let comma = if index > 0 { "," } else { "" };
            write!(out, "{comma}{{{}}}", pairs.collect::<Vec<_>>().join(","))?;
        }
        out.write_str("]")
    }))
}

/// A column's name in words: `standard_error` is "Standard error".
fn heading(name: &str) -> Entry {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    match letters.next() {
        Some(letter) if name.len() == 1 && letter.is_ascii_alphabetic() => Entry::Symbol(letter),
        first => {
            Entry::Text(first.into_iter().flat_map(char::to_uppercase).chain(letters).collect())
        }
    }
}

fn entry(value: Value, is_grouped: bool) -> Entry {
    let number = match value {
        Value::Text(text) => return Entry::Text(text.into()),
        Value::Bool(_) => return Entry::Text(value.to_string()),
        Value::Real(real) => rounding::six_digits(real),
        exact => exact.to_string(),
    };
    Entry::Number(if is_grouped { rounding::in_groups(&number) } else { number })
}

/// Sets out `cells` by their row and column numbers.
fn crossed<'a>(
    caption: String,
    corner: &str,
    cells: BTreeMap<(u128, u128), Entry>,
    is_unconfirmed: impl Fn(u128) -> bool,
) -> Listing<'a> {
    let (rows, columns): (BTreeSet<u128>, BTreeSet<u128>) = cells.keys().copied().unzip();
    let number = |number: &u128| Entry::Number(number.to_string());
    let line = |row: &u128| {
        let cell = |&column| cells.get(&(*row, column)).cloned();
        let cells = columns.iter().map(|column| cell(column).unwrap_or(Entry::Number("".into())));
        let cells = [number(row)].into_iter().chain(cells).collect();
        Line { cells, is_unconfirmed: is_unconfirmed(*row) }
    };
    let header = [Entry::Text(corner.into())].into_iter().chain(columns.iter().map(number));
    Listing::new(Some(caption), header.collect(), Vec::from_iter(rows.iter().map(line)).into_iter())
}

fn lengths<'a>(table: &Table, rows: impl Iterator<Item = Row<'a>>) -> Listing<'a> {
    let leaves = |row: Row| row.real("leaves").unwrap_or_default();
    let cell = |row: Row| {
        let all = || table.rows_of(row.n()).map(leaves);
        let percent = match 100.0 * leaves(row) / all().sum::<f64>() {
            small @ ..0.005 => format!("{small:.0e}"),
            percent => format!("{percent:.2}"),
        };
        let kind =
            if all().all(|other| other <= leaves(row)) { Entry::Peak } else { Entry::Number };
        Some(((row.n().into(), row.count("length")?), kind(percent)))
    };
    let cells = rows.filter(|&row| leaves(row) > 0.0).filter_map(cell).collect();
    let (caption, unconfirmed) = ("Leaves of each length, in percent", table.unconfirmed_sizes());
    crossed(caption.into(), "n / length", cells, |n| unconfirmed.contains(n as u32))
}

fn activity(table: &Table, n: u32, is_unconfirmed: bool, is_grouped: bool) -> Listing<'_> {
    let cell = |row: Row| {
        Some(((row.count("row")?, row.count("column")?), entry(row.get("count")?, is_grouped)))
    };
    let caption = format!("Solutions with a queen on each cell, n = {n}");
    crossed(caption, "row / column", table.rows_of(n).filter_map(cell).collect(), |_| {
        is_unconfirmed
    })
}
