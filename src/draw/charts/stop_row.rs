//! Where the leftmost descent gets stuck, beside the golden section.

use std::f64::consts::GOLDEN_RATIO;

use super::by_variant::with_each;
use crate::analysis::passes::stop_row::STOP_ROW;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Axis, Figure, Marker, Series};
use crate::draw::theme::{BLUE, Color};
use crate::{Rules, Variant};

pub(super) static RATIO: Chart = Chart {
    name: "stop-row",
    about: "The stop row over n, beside the golden section",
    tables: &[&STOP_ROW],
    figure: |rows| ratio(&[*rows]),
    compared: Some(ratio),
    ..Chart::USUAL
};

pub(super) static DISTANCE: Chart = Chart {
    name: "stop-row-limit",
    about: "The distance of the stop row from the golden section, in rows",
    tables: &[&STOP_ROW],
    figure: |rows| distance(&[*rows]),
    compared: Some(distance),
    ..Chart::USUAL
};

const GOLDEN_SECTION: f64 = GOLDEN_RATIO - 1.0;

const UNPROVED: &str = "The golden section is for comparison: it is proved only for the plain \
    search of queens or semi-queens on an empty board.";

/// What `shown` makes of n and its stop row. Only consecutive sizes are joined, since a line over
/// any others would hide the sawtooth between them.
fn series(rows: &Rows, name: &str, color: Color, shown: fn(f64, f64) -> f64) -> [Series; 2] {
    let mut points = rows.points(&STOP_ROW, "n", "stop_row");
    points.iter_mut().for_each(|(n, row)| *row = shown(*n, *row));
    let runs = points.chunk_by(|a, b| a.0 + 1.0 == b.0);
    let lines: Vec<Vec<Point>> = runs.clone().filter(|run| run.len() > 1).map(Vec::from).collect();
    let lone = runs.filter(|run| run.len() == 1).map(|run| run[0]);
    let dots = Series::dots(if lines.is_empty() { name } else { "" }, color, lone);
    [Series::lines(name, color, lines).marked(Marker::Circle), dots]
}

/// Adds the stop rows of each variant, under `name` if there is only one.
fn with_stops(figure: Figure, all: &[Rows], name: &str, shown: fn(f64, f64) -> f64) -> Figure {
    // analyses/findings.md has both proofs.
    let proved = [Variant::default(), Rules::SemiQueens.into()];
    let is_proved = all.iter().all(|rows| proved.contains(rows.variant()));
    let has_none =
        all.iter().flat_map(|rows| rows.of(&STOP_ROW)).any(|row| row.count("stop_row").is_none());
    let figure = figure
        .note_if(has_none, "A size whose first leaf is complete has no stop row.")
        .note_if(!is_proved, UNPROVED);
    match all {
        [rows] => figure.with(series(rows, name, BLUE, shown)),
        _ => with_each(figure, all, |rows, look| series(rows, &look.name, look.color, shown)),
    }
}

fn ratio(all: &[Rows]) -> Figure {
    let (title, ends) = (all[0].title("Where the search first gets stuck"), all[0].ends());
    let figure =
        Figure::new(title, Axis::sizes().log_beyond(100.0, ends), Axis::new("Stop row / n"));
    let golden = format!("Golden section, 1/φ = {GOLDEN_SECTION:.4}…");
    // From the counts: a spreadsheet keeps too few digits of the stored ratio.
    with_stops(figure, all, "Stop row / n", |n, row| row / n)
        .with([Series::guide(&golden, ends.map(|n| (n, GOLDEN_SECTION)))])
}

fn distance(all: &[Rows]) -> Figure {
    let ends = all[0].ends();
    let (x, y) = (Axis::sizes().log_beyond(100.0, ends), Axis::new("Stop row − n/φ, in rows"));
    let figure = Figure::new("The stop row's distance from the golden section", x, y)
        .note("Only consecutive sizes are joined.");
    with_stops(figure, all, "Distance", |n, row| row - n * GOLDEN_SECTION)
        .with([Series::guide("Golden section", ends.map(|n| (n, 0.0)))])
}
