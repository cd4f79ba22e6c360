//! Where in the list the first solution stands.

use super::by_variant::with_each;
use crate::analysis::passes::first_solution::FIRST_SOLUTION;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, NO_SOLUTION, Rows};
use crate::draw::figure::{Axis, Figure, Marker, Series};
use crate::draw::theme::{BLUE, RED};

pub(super) static CHART: Chart = Chart {
    name: "first-solution",
    about: "The step of the first solution, for odd and even n",
    tables: &[&FIRST_SOLUTION],
    figure,
    compared: Some(compared),
    ..Chart::USUAL
};

/// A size with no solution has step 0, which has no place on the axis, and so breaks its line.
fn steps(rows: &Rows) -> Vec<Point> {
    rows.of(&FIRST_SOLUTION).map(|row| (row.n().into(), row.real("step").unwrap_or(0.0))).collect()
}

fn frame(all: &[Rows]) -> Figure {
    let y = Axis::new("Step of the first solution").whole().log();
    let has_none = all.iter().flat_map(steps).any(|(_, step)| step == 0.0);
    Figure::new("Where the first solution stands in the list", Axis::sizes(), y)
        .note_if(has_none, NO_SOLUTION)
}

fn figure(rows: &Rows) -> Figure {
    let of_parity = |parity| steps(rows).into_iter().filter(move |(n, _)| n % 2.0 == parity);
    frame(&[*rows]).with([
        Series::line("Odd n", BLUE, of_parity(1.0)),
        Series::line("Even n", RED, of_parity(0.0)).marked(Marker::Square),
    ])
}

fn compared(all: &[Rows]) -> Figure {
    with_each(frame(all), all, |rows, look| [Series::line(&look.name, look.color, steps(rows))])
}
