//! Cells laid out for a reader: as aligned text, as Markdown, or as LaTeX.

use std::fmt::{self, Formatter};

use super::formula::{self, Part};
use super::latex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    Text,
    Markdown,
    Latex,
}

#[derive(Clone)]
pub(crate) enum Entry {
    /// Words, which stay words in any markup.
    Text(String),
    /// A header that the user has typed. What stands between dollar signs is mathematics.
    Formula(String),
    /// A letter that stands for a number, as n does.
    Symbol(char),
    /// Digits, perhaps with commas, a point and an exponent; or nothing.
    Number(String),
    /// A number that stands out.
    Peak(String),
}

#[derive(Clone)]
pub(crate) struct Line {
    /// As many as the header has.
    pub cells: Vec<Entry>,
    pub is_unconfirmed: bool,
}

type Rows<'a> = Box<dyn Iterator<Item = Line> + 'a>;

pub(crate) struct Listing<'a> {
    pub caption: Option<String>,
    pub header: Vec<Entry>,
    /// Makes the rows anew each time, so that a long table is never held as text.
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// In characters.
    width: usize,
    pub is_numeric: bool,
}

/// In text and Markdown, this ends an unconfirmed row.
const MARK: &str = "unconfirmed";

impl<'a> Listing<'a> {
    pub(crate) fn new(
        caption: Option<String>,
        header: Vec<Entry>,
        rows: impl Iterator<Item = Line> + Clone + 'a,
    ) -> Self {
        Self { caption, header, rows: Box::new(move || Box::new(rows.clone())) }
    }

    pub(crate) fn rows(&self) -> Rows<'a> {
        (self.rows)()
    }

    /// Writes it with no line end after the last line.
    pub(crate) fn write(&self, out: &mut Formatter, markup: Markup) -> fmt::Result {
        if markup == Markup::Latex {
            return latex::write(self, out);
        }
        let mut columns = self.columns(markup);
        let has_marks = self.rows().any(|line| line.is_unconfirmed);
        columns.extend(has_marks.then_some(Column { width: MARK.len(), is_numeric: false }));
        let line = |cells: &[Entry], is_unconfirmed: bool| {
            let mark = if is_unconfirmed { MARK } else { "" };
            let cells = cells.iter().map(|entry| entry.render(markup)).chain([mark.into()]);
            let cells = Vec::from_iter(cells.zip(&columns).map(|(text, column)| column.pad(text)));
            match markup {
                Markup::Markdown => format!("| {} |", cells.join(" | ")),
                _ => cells.join("  ").trim_end().to_owned(),
            }
        };
        let gap = if markup == Markup::Markdown { "\n" } else { "" };
        self.caption.iter().try_for_each(|caption| writeln!(out, "{caption}{gap}"))?;
        out.write_str(&line(&self.header, false))?;
        if markup == Markup::Markdown {
            write!(out, "\n| {} |", markdown_rule(&columns))?;
        }
        self.rows().try_for_each(|row| write!(out, "\n{}", line(&row.cells, row.is_unconfirmed)))
    }

    pub(super) fn columns(&self, markup: Markup) -> Vec<Column> {
        let width = |entry: &Entry| entry.render(markup).chars().count();
        // Markdown's rule needs room for a hyphen and a colon.
        let least = if markup == Markup::Markdown { 2 } else { 0 };
        let start = |name| Column { width: width(name).max(least), is_numeric: true };
        let mut columns: Vec<_> = self.header.iter().map(start).collect();
        for row in self.rows() {
            for (column, entry) in columns.iter_mut().zip(&row.cells) {
                column.width = column.width.max(width(entry));
                column.is_numeric &= !matches!(entry, Entry::Text(_));
            }
        }
        columns
    }
}

fn markdown_rule(columns: &[Column]) -> String {
    let rule =
        |column: &Column| "-".repeat(column.width - 1) + if column.is_numeric { ":" } else { "-" };
    columns.iter().map(rule).collect::<Vec<_>>().join(" | ")
}

impl Column {
    pub(super) fn pad(self, text: String) -> String {
        let padding = " ".repeat(self.width - text.chars().count());
        if self.is_numeric { padding + &text } else { text + &padding }
    }
}

impl Entry {
    pub(crate) fn render(&self, markup: Markup) -> String {
        match (self, markup) {
            (Self::Text(text), _) => escape(text, markup),
            (Self::Formula(text), _) => {
                let each = formula::parts(text).into_iter().map(|part| match part {
                    Part::Words(words) => escape(words, markup),
                    Part::Formula(own) => formula::render(own, markup),
                });
                each.collect()
            }
            (Self::Symbol(letter), Markup::Text) => letter.to_string(),
            (Self::Symbol(letter), Markup::Markdown) => format!("*{letter}*"),
            (Self::Symbol(letter), Markup::Latex) => format!("${letter}$"),
            (Self::Peak(number), Markup::Markdown) => format!("**{number}**"),
            (Self::Peak(number), Markup::Latex) => format!("\\textbf{{{number}}}"),
            (Self::Number(number), Markup::Latex) => match number.split_once(['e', 'E']) {
                Some((digits, power)) => {
                    format!("${digits} \\times 10^{{{}}}$", power.trim_start_matches('+'))
                }
                None => number.clone(),
            },
            (Self::Number(number) | Self::Peak(number), _) => number.clone(),
        }
    }
}

fn escape(text: &str, markup: Markup) -> String {
    let each = text.char_indices().map(|(at, c)| match (markup, c) {
        (_, c) if c.is_control() => " ".into(),
        // Between two letters, an underscore is no emphasis.
        (Markup::Markdown, '_') if is_inside_word(text, at) => c.into(),
        (Markup::Markdown, '\\' | '|' | '*' | '_' | '`' | '<' | '[' | '&' | '~' | '$')
        | (Markup::Latex, '&' | '%' | '$' | '#' | '_' | '{' | '}') => format!("\\{c}"),
        (Markup::Latex, '\\') => "\\textbackslash{}".into(),
        (Markup::Latex, '~') => "\\textasciitilde{}".into(),
        (Markup::Latex, '^') => "\\textasciicircum{}".into(),
        (Markup::Latex, '<' | '>' | '|') => format!("${c}$"),
        (Markup::Latex, c) if !c.is_ascii() => {
            latex::math_command(c).map_or(c.into(), |command| format!("${command}$"))
        }
        _ => c.to_string(),
    });
    each.collect()
}

fn is_inside_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric)
}
