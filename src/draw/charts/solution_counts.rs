//! How many solutions there are, and how few of them are symmetric.

use crate::analysis::passes::solution_counts::COUNTS;
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Axis, Figure, MARKERS, Series};
use crate::draw::theme::{BLUE, GREEN, PURPLE, RED};

pub(super) static CHART: Chart = Chart {
    name: "solution-counts",
    about: "Solutions in all, up to symmetry, and those that a turn keeps, against n",
    tables: &[&COUNTS],
    figure,
    ..Chart::USUAL
};

fn figure(rows: &Rows) -> Figure {
    let columns = [
        ("total", "All", RED),
        ("unique", "Up to symmetry", BLUE),
        ("half_turn", "Kept by a half turn", GREEN),
        ("quarter_turn", "Kept by a quarter turn", PURPLE),
    ];
    let y = Axis::new("Solutions").whole().log();
    let mut figure = Figure::new("Solutions and their symmetries", Axis::sizes(), y);
    for ((column, name, color), marker) in columns.into_iter().zip(MARKERS) {
        let points = rows.points(&COUNTS, "n", column);
        figure = figure.with([Series::line(name, color, points).marked(marker)]);
    }
    figure.note("Counts of 0 are not shown.")
}
