//! `queens table`: a stored table, for reading or for a paper.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use queens::analysis::{BuiltInPass, MissingRows};
use queens::table::{TableFormat, Value};
use queens::{Claims, DataFolder, Error, Result, Sizes, Table, TableLayout};

use crate::{Globals, claims, commands, output, variant};

/// Print a stored table as text, Markdown, LaTeX or a b-file
///
/// `leaf_lengths` and `activity` are laid out as the article's Tables 1 and 2. Counts are exact;
/// other numbers are rounded, except with --json. A row is marked as unconfirmed if no test checks
/// its size and only one method has computed it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens table leaf_counts\n  \
                        queens table leaf_lengths -n 7..12 --format latex\n  \
                        queens table estimates -n 27 --columns quantity,estimate,standard_error --readable\n  \
                        queens table solution_counts --columns total --format bfile")]
pub struct Args {
    /// A table in the data folder, the pass that makes it, or `claims`
    name: String,
    /// Only these sizes: 12, 7..16, or a comma list of these
    #[arg(short = 'n', long, value_name = "SIZES", allow_negative_numbers = true)]
    sizes: Option<Sizes>,
    /// text, markdown, latex, or bfile for the OEIS's `index value` lines
    #[arg(long, default_value = "text")]
    format: TableFormat,
    /// Only these columns, in this order: a comma list of NAME or NAME=HEADER. In LaTeX and
    /// Markdown, a header may hold mathematics, such as 'leaves=$m_n$'
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<String>,
    /// For a paper: headers in words, grouped digits, and errors rounded to two figures
    #[arg(long, conflicts_with = "json")]
    readable: bool,
    /// Leave out the unconfirmed rows
    #[arg(long)]
    confirmed: bool,
    /// The folder of tables
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Print the rows as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    variant: variant::Args,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let data =
            DataFolder::new(&self.data).variant(&self.variant.get(self.sizes.as_ref(), globals)?);
        let mut layout = TableLayout::new(if self.json { TableFormat::Json } else { self.format });
        (layout.columns, layout.readable) = (with_whole_formulas(&self.columns), self.readable);
        let name = self.name.trim_end_matches(".csv");
        if name.eq_ignore_ascii_case("claims") {
            return self.claims(&data, &layout);
        }
        let mut table = self.read(name, &data, globals)?;
        if self.confirmed {
            table = confirmed_rows(table, globals)?;
        }
        let values: Vec<_> = table.column_names().skip(1).collect();
        if layout.format == TableFormat::BFile && self.columns.is_empty() && values.len() > 1 {
            return Err(Error::Invalid(format!(
                "a b-file holds one column; give --columns with one of: {}",
                values.join(", ")
            )));
        }
        if layout.format == TableFormat::BFile && self.sizes.is_none() {
            table = up_to_first_gap(table, globals);
        }
        print(layout.table(&table)?)
    }

    fn claims(&self, data: &DataFolder, layout: &TableLayout) -> Result<()> {
        if self.sizes.is_some() {
            return Err(Error::Invalid("the claims have no sizes to choose; leave out -n".into()));
        }
        if self.confirmed {
            let cause = "the claims are judged by all stored rows; leave out --confirmed";
            return Err(Error::Invalid(cause.into()));
        }
        let claims = claims::judge(data)?;
        print(
            layout
                .rows(&Claims::columns(), claims.rows().map(|row| row.map(Value::Text).into()))?,
        )
    }

    /// The rows asked for. It is an error if there is none, and a note if some are missing.
    fn read(&self, name: &str, data: &DataFolder, globals: &Globals) -> Result<Table> {
        let mut table = data.table(name)?;
        if table.rows_span_sizes() && self.sizes.is_some() {
            let name = table.name();
            return Err(Error::Invalid(format!(
                "a row of {name} spans several sizes; leave out -n"
            )));
        }
        let lacking = self.sizes.as_ref().map(|sizes| sizes.without(&table.sizes()));
        if let Some(sizes) = &self.sizes {
            table = table.only(sizes);
        }
        let mut cause = format!("{} has no rows", data.file(table.name()).display());
        cause.extend(lacking.iter().map(|sizes| format!(" for n = {sizes}")));
        cause.extend(BuiltInPass::of_table(name).map(|pass| {
            if pass.largest_for(data.held()) == 0 {
                return format!("; {} does not apply to this variant", pass.name);
            }
            let rows = MissingRows::new(pass, lacking.clone());
            format!("; run `{}`", commands::for_rows(&rows, data))
        }));
        cause.extend(table.empty_with().map(|what| format!(" (a size with {what} has none)")));
        if table.rows().next().is_none() {
            return Err(Error::Invalid(cause));
        }
        if lacking.is_some_and(|sizes| !sizes.is_empty()) {
            globals.note(format_args!("note: {cause}"));
        }
        Ok(table)
    }
}

/// Joins what was split at a comma inside a formula, as in `$Q(n,k)$`. Outside the formula's brackets,
/// a `NAME=` starts a column, so that the dollar signs of two headers are not taken for one formula.
fn with_whole_formulas(mut pieces: &[String]) -> Vec<String> {
    let has_lone_dollar = |piece: &String| piece.matches('$').count() % 2 == 1;
    let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || it == '_');
    let is_named = |piece: &String| piece.split_once('=').is_some_and(|(name, _)| is_name(name));
    let is_in_brackets = |before: &[String]| {
        let text = before.concat();
        let formula = text.rsplit('$').next().unwrap_or_default();
        formula.matches(['(', '[', '{']).count() > formula.matches([')', ']', '}']).count()
    };
    let mut columns = Vec::new();
    while let [first, ..] = pieces {
        let closing = (1..pieces.len())
            .take_while(|&at| !is_named(&pieces[at]) || is_in_brackets(&pieces[..at]))
            .find(|&at| has_lone_dollar(&pieces[at]));
        let length = closing.filter(|_| has_lone_dollar(first)).map_or(1, |at| at + 1);
        columns.push(pieces[..length].join(","));
        pieces = &pieces[length..];
    }
    columns
}

/// It is an error if no row is left.
fn confirmed_rows(table: Table, globals: &Globals) -> Result<Table> {
    let unconfirmed = table.unconfirmed_sizes();
    let confirmed = table.sizes().without(&unconfirmed);
    if confirmed.is_empty() {
        return Err(Error::Invalid(format!(
            "the rows of n = {unconfirmed} are all unconfirmed; leave out --confirmed"
        )));
    }
    if !unconfirmed.is_empty() {
        globals.note(format_args!("note: the unconfirmed rows of n = {unconfirmed} are left out"));
    }
    Ok(table.only(&confirmed))
}

/// The rows that a b-file can hold, since it may leave out no index.
fn up_to_first_gap(table: Table, globals: &Globals) -> Table {
    let sizes = table.sizes();
    let first = sizes.iter().next().unwrap_or_default();
    match sizes.iter().find(|&n| !sizes.contains(n.saturating_add(1))) {
        Some(last) if Some(last) != sizes.largest() => {
            let next = last + 1;
            globals.note(format_args!(
                "note: the b-file ends at n = {last}, since n = {next} has no row"
            ));
            table.only(&(first..=last).into())
        }
        _ => table,
    }
}

/// Without a buffer, each of a million lines would cost a system call.
fn print(table: impl Display) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{table}").and_then(|()| out.flush()).map_err(output::stdout_error)
}
