//! A chart of any table, for those that no built-in chart shows.

use super::canvas::Point;
use super::figure::{Axis, Figure, MARKERS, Series};
use super::theme::{self, DISTINCT};
use crate::table::{Row, Value};
use crate::text::{choose, quote};
use crate::{Error, Result, Table};

/// A chart of some columns of a table against another, such as the rows of your own pass.
///
/// Each `y` column gets a line. If `x` is not `n`, and a size has several rows, each size gets
/// lines of its own. Where two points of a line share their x, its points are left unjoined. An
/// empty cell has no point.
///
/// The title is the table's name, and the labels are the columns' names. A [`Style`](super::Style)
/// replaces them with your own words.
///
/// ```
/// use queens::draw::{Style, TableChart};
/// use queens::{Table, Tree, Variant};
/// # let scratch = tempfile::tempdir()?;
/// # std::env::set_current_dir(&scratch)?;
///
/// let tree = Tree::new(8, &Variant::default())?;
/// let mut table = Table::new("first_queen", 8, &["column", "leaves", "solutions"]);
/// for column in 1..=8 {
///     let leaves: Vec<_> = tree.leaves().filter(|it| it.columns()[0] == column).collect();
///     let solutions = leaves.iter().filter(|leaf| leaf.is_complete()).count();
///     table.push(&[&column, &leaves.len(), &solutions]);
/// }
///
/// let mut chart = TableChart::new("column", &["leaves", "solutions"]);
/// chart.log_y = true;
/// chart.figure(&table)?.save("first_queen.png", &Style::default())?;
/// # assert!(std::fs::read("first_queen.png")?.starts_with(b"\x89PNG"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableChart {
    /// The column along the bottom.
    pub x: String,
    /// The columns that are set against it.
    pub y: Vec<String>,
    /// Whether the x axis is logarithmic. It then has no place for values of 0 or less.
    pub log_x: bool,
    /// The same for the y axis.
    pub log_y: bool,
}

/// The points of one `y` column, for one size or for all.
struct Line {
    /// The place of its column among the `y` columns.
    column: usize,
    /// The place of its size among those that have lines of their own.
    size: usize,
    name: String,
    /// From left to right.
    points: Vec<Point>,
}

impl TableChart {
    /// The columns `y` against the column `x`, on linear axes.
    pub fn new(x: &str, y: &[&str]) -> Self {
        let y = y.iter().map(|&column| column.into()).collect();
        Self { x: x.into(), y, log_x: false, log_y: false }
    }

    /// What it shows of all the rows of `table`. [`Table::only`] picks some sizes first.
    ///
    /// # Errors
    ///
    /// If there is no `y` column, if the table lacks a column, or if one of them holds text.
    pub fn figure(&self, table: &Table) -> Result<Figure> {
        if self.y.is_empty() {
            return Err(Error::Invalid("a chart needs a y column; name one or more".into()));
        }
        let x = column(table, &self.x)?;
        let ys = self.y.iter().map(|y| column(table, y)).collect::<Result<Vec<_>>>()?;
        let sizes = table.sizes();
        let is_by_size = x != "n" && sizes.iter().any(|n| table.rows_of(n).len() > 1);
        let groups: Vec<(Option<u32>, Vec<Row>)> = match is_by_size && sizes.len() > 1 {
            true => sizes.iter().map(|n| (Some(n), table.rows_of(n).collect())).collect(),
            false => vec![(None, table.rows().collect())],
        };
        let mut lines = Vec::new();
        for (column, &y) in ys.iter().enumerate() {
            for (size, (n, rows)) in groups.iter().enumerate() {
                // A lone column is named by its axis, and needs no entry in the legend.
                let parts = [(ys.len() > 1).then(|| y.to_owned()), n.map(|n| format!("n = {n}"))];
                let name = Vec::from_iter(parts.into_iter().flatten()).join(", ");
                lines.push(Line { column, size, name, points: points(table, rows, x, y)? });
            }
        }

        let all = || lines.iter().flat_map(|line| &line.points);
        let x_axis = if x == "n" { Axis::sizes() } else { Axis::new(x) };
        let x_axis = fitted(x_axis, self.log_x, all().map(|point| point.0));
        let y_axis = fitted(Axis::new(&ys.join(", ")), self.log_y, all().map(|point| point.1));
        let has_no_place = |&(x, y): &Point| (self.log_x && x <= 0.0) || (self.log_y && y <= 0.0);
        let title = match sizes.largest() {
            Some(n) if sizes.len() == 1 => format!("{}, n = {n}", table.name()),
            _ => table.name().to_owned(),
        };
        let figure = Figure::new(title, x_axis, y_axis)
            .note_if(all().any(has_no_place), "Values of 0 or less are not shown.")
            .with(lines.into_iter().map(|line| line.series(groups.len())));
        Ok(if table.variant().is_default() { figure } else { figure.of(table.variant()) })
    }
}

impl Line {
    /// Where there are several `sizes`, the colour tells the size and the marker the column.
    fn series(self, sizes: usize) -> Series {
        let Self { column, size, name, points } = self;
        let color = match sizes {
            1 => DISTINCT[column % DISTINCT.len()],
            _ => theme::ordered(size, sizes),
        };
        let series = match points.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            true => Series::dots(&name, color, points),
            false => Series::line(&name, color, points),
        };
        series.marked(MARKERS[column % MARKERS.len()])
    }
}

/// The table's own spelling of a column's name.
fn column<'a>(table: &'a Table, name: &str) -> Result<&'a str> {
    // Two columns may differ only in case, so the exact name comes first.
    match table.column_names().find(|&known| known == name) {
        Some(known) => Ok(known),
        None => choose("column", name, table.column_names().map(|known| (known, known))),
    }
}

/// The points of those rows that have both numbers, from left to right.
fn points(table: &Table, rows: &[Row], x: &str, y: &str) -> Result<Vec<Point>> {
    let number = |row: &Row, column: &str| match row.get(column) {
        Some(word @ (Value::Text(_) | Value::Bool(_))) => {
            let (text, column) = (quote(&word.to_string()), quote(column));
            let (table, n) = (table.name(), row.n());
            let place = format!("under {column} in {table}, for n = {n},");
            Err(Error::Invalid(format!("{text} {place} is not a number, so it cannot be drawn")))
        }
        value => Ok(value.and_then(Value::real)),
    };
    let mut points = Vec::new();
    for row in rows {
        points.extend(number(row, x)?.zip(number(row, y)?));
    }
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(points)
}

/// The axis on the scale that was asked for, with whole ticks if all its `values` are whole.
fn fitted(axis: Axis, is_log: bool, mut values: impl Iterator<Item = f64>) -> Axis {
    let axis = if values.all(|value| value.fract() == 0.0) { axis.whole() } else { axis };
    if is_log { axis.log() } else { axis }
}
