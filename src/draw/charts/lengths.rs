//! How long the leaves are.

use super::by_size::{line_for_each_size, size_name};
use super::limit::{caveat, predicted};
use crate::analysis::passes::estimate::LENGTH_ESTIMATES;
use crate::analysis::passes::leaf_counts::LENGTHS;
use crate::analysis::passes::limit::LIMIT;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, Rows, point};
use crate::draw::figure::{Axis, BARS, Dash, ErrorBar, Figure, MARKERS, Marker, Series};
use crate::draw::theme::{self, BLUE, GREEN, INK, PURPLE};
use crate::table::Row;

pub(super) static DISTRIBUTION: Chart = Chart {
    name: "lengths",
    about: "The distribution of leaf lengths, a line for each n",
    tables: &[&LENGTHS],
    figure: distribution,
    ..Chart::USUAL
};

pub(super) static RANGE: Chart = Chart {
    name: "length-range",
    about: "The shortest, the commonest and the mean length, against n",
    tables: &[&LENGTHS],
    figure: range,
    ..Chart::USUAL
};

pub(super) static SHORTFALLS: Chart = Chart {
    name: "shortfalls",
    about: "The lengths counted back from n, beside the predicted Poisson law",
    tables: &[&LENGTHS, &LENGTH_ESTIMATES],
    beside: &[&LIMIT],
    on_request: true,
    figure: shortfalls,
    ..Chart::USUAL
};

/// Rarer shortfalls would only stretch the axis.
const LEAST_SHARE: f64 = 1e-4;

/// For each size, the lengths from the shortest to the longest that occurs, with their shares.
fn shares(rows: &Rows) -> Vec<(u32, Vec<Point>)> {
    let each = rows.by_size(&LENGTHS).filter_map(|(n, rows)| {
        let points: Vec<Point> = rows.filter_map(|row| point(row, "length", "share")).collect();
        let occurs = |point: &Point| point.1 > 0.0;
        let (first, last) = (points.iter().position(occurs)?, points.iter().rposition(occurs)?);
        Some((n, points[first..=last].to_vec()))
    });
    each.collect()
}

fn distribution(rows: &Rows) -> Figure {
    let x = Axis::new("Length: the queens on the board").whole();
    Figure::new(
        "The lengths of the leaves",
        x,
        Axis::new("Share of the leaves").percent().with_zero(),
    )
    .note("A leaf of length n is a solution.")
    .with(line_for_each_size(shares(rows)))
}

/// The share of the leaves with each shortfall, at one size.
struct Shortfalls {
    n: u32,
    shares: Vec<ErrorBar>,
    is_counted: bool,
}

impl Shortfalls {
    fn of(rows: &Rows, n: u32) -> Option<Self> {
        let share = |row: Row| {
            let point = (f64::from(n) - row.real("length")?, row.real("share")?);
            let error = row.real("standard_error").unwrap_or(0.0);
            (point.1 >= LEAST_SHARE).then(|| ErrorBar::new(point, error))
        };
        let counted = rows.table(&LENGTHS).rows_of(n);
        let is_counted = counted.len() > 0;
        let shares: Vec<_> = match is_counted {
            true => counted.filter_map(share).collect(),
            false => rows.best_run(&LENGTH_ESTIMATES, n).filter_map(share).collect(),
        };
        (!shares.is_empty()).then_some(Self { n, shares, is_counted })
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.shares.iter().map(|share| (share.x, share.y))
    }
}

fn shortfalls(rows: &Rows) -> Figure {
    let sizes: Vec<_> = rows.sizes.iter().filter_map(|n| Shortfalls::of(rows, n)).collect();
    let limit = predicted(rows, "mean_shortfall");
    let x = Axis::new("Shortfall: n − length").whole();
    let y = Axis::new("Share of the leaves").percent().with_zero();
    let mut figure = Figure::new("How far short the leaves fall", x, y)
        .note(caveat(rows, limit.is_some()))
        .note_if(sizes.iter().any(|size| !size.is_counted), BARS);
    for ((index, size), marker) in sizes.iter().enumerate().zip(MARKERS.into_iter().cycle()) {
        let (name, color) = (size_name(index, size.n), theme::ordered(index, sizes.len()));
        figure = match size.is_counted {
            true => figure.with([Series::line(&name, color, size.points()).marked(marker)]),
            false => figure.with([
                Series::lines("", color, vec![size.points().collect()]),
                Series::estimates(&name, color, size.shares.clone()).marked(marker),
            ]),
        };
    }
    // The mean nears its limit slowly, so the shape of the law is also tried on its own.
    let own = sizes.last().map(|size| {
        let mean = size.points().map(|(shortfall, share)| shortfall * share).sum();
        poisson(&format!("Poisson with the mean of n = {}", size.n), mean).dashed(Dash::Short)
    });
    let limit =
        limit.map(|mean| poisson(&format!("Predicted limit: Poisson, mean {mean:.3}"), mean));
    figure.with(own).with(limit.map(|limit| limit.colored(INK)))
}

fn poisson(name: &str, mean: f64) -> Series {
    let chance = |k: f64| libm::exp(k * libm::log(mean) - mean - libm::lgamma(k + 1.0));
    // Three deviations past the mean hold all that can be seen.
    let last = (mean + 3.0 * mean.sqrt()).ceil() as u8;
    Series::guide(name, (0..=last).map(f64::from).map(|k| (k, chance(k))))
}

fn range(rows: &Rows) -> Figure {
    let shares = shares(rows);
    let measured = |measure: fn(&[Point]) -> f64| {
        shares.iter().map(move |(n, points)| (f64::from(*n), measure(points)))
    };
    let commonest = |points: &[Point]| {
        points.iter().fold(points[0], |top, &point| if point.1 > top.1 { point } else { top }).0
    };
    let mean = |points: &[Point]| points.iter().map(|(length, share)| length * share).sum();
    let y = Axis::new("Length").whole().with_zero();
    Figure::new("How far the search gets before it is stuck", Axis::sizes(), y).with([
        Series::guide(
            "n, a full board",
            shares.iter().map(|(n, _)| (f64::from(*n), f64::from(*n))),
        ),
        Series::line("Commonest", PURPLE, measured(commonest)).marked(Marker::Square),
        Series::line("Mean", BLUE, measured(mean)),
        Series::line("Shortest", GREEN, measured(|points| points[0].0)).marked(Marker::Triangle),
    ])
}
