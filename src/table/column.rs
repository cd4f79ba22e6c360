//! Cells in memory. Most counts take four bytes, so a table is about as large as its file.

use std::fmt::Write;

use super::cell::Kind;
use super::value::Value;

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub name: String,
    pub kind: Kind,
    cells: Cells,
}

#[derive(Clone, Debug)]
enum Cells {
    /// A count below [`RARE`] stands for itself, and `RARE + i` for `rare[i]`.
    Counts { counts: Vec<u32>, rare: Vec<Value<'static>> },
    /// NaN stands for an empty cell.
    Reals(Vec<f64>),
    /// The cells one after another, and where each ends.
    Texts { text: String, ends: Vec<usize> },
}

const RARE: u32 = 1 << 31;

impl Column {
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        let cells = match kind {
            _ if kind.is_count() => Cells::Counts { counts: Vec::new(), rare: Vec::new() },
            Kind::Share | Kind::Real => Cells::Reals(Vec::new()),
            _ => Cells::Texts { text: String::new(), ends: Vec::new() },
        };
        Self { name: name.to_owned(), kind, cells }
    }

    pub(super) fn len(&self) -> usize {
        match &self.cells {
            Cells::Counts { counts, .. } => counts.len(),
            Cells::Reals(reals) => reals.len(),
            Cells::Texts { ends, .. } => ends.len(),
        }
    }

    /// The cell as it is kept: in a user's column, that is its very text.
    pub(super) fn kept(&self, row: usize) -> Value<'_> {
        match &self.cells {
            Cells::Counts { counts, rare } => match counts[row].checked_sub(RARE) {
                None => Value::Count(counts[row].into()),
                Some(index) => rare[index as usize],
            },
            Cells::Reals(reals) if reals[row].is_nan() => Value::Empty,
            Cells::Reals(reals) => Value::Real(reals[row]),
            Cells::Texts { text, ends } => {
                match &text[row.checked_sub(1).map_or(0, |before| ends[before])..ends[row]] {
                    "" => Value::Empty,
                    text => Value::Text(text),
                }
            }
        }
    }

    /// The cell's value. A user's column has no one type, so there each cell tells its own.
    pub(super) fn get(&self, row: usize) -> Value<'_> {
        match self.kept(row) {
            Value::Text(text) if self.kind == Kind::Any => match (text.parse(), text.parse()) {
                (Ok(count), _) => Value::Count(count),
                (_, Ok(real)) if f64::is_finite(real) => Value::Real(real),
                _ => Value::Text(text),
            },
            Value::Text(text) if self.kind == Kind::Bool => Value::Bool(text == "true"),
            value => value,
        }
    }

    pub(super) fn push(&mut self, value: Value) {
        match &mut self.cells {
            Cells::Counts { counts, rare } => {
                rare.push(match value {
                    Value::Count(count) if count < RARE.into() => return counts.push(count as u32),
                    Value::Count(count) => Value::Count(count),
                    Value::Rounded(count) => Value::Rounded(count),
                    _ => Value::Empty,
                });
                counts.push(RARE + rare.len() as u32 - 1);
            }
            Cells::Reals(reals) => reals.push(value.real().unwrap_or(f64::NAN)),
            Cells::Texts { text, ends } => {
                write!(text, "{value}").expect("a string takes any text");
                ends.push(text.len());
            }
        }
    }

    /// A column of these rows, in this order.
    pub(super) fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let mut column = Self::new(&self.name, self.kind);
        rows.for_each(|row| column.push(self.kept(row)));
        column
    }
}
