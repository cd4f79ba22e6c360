//! How many leaves and solutions there are: counted where that was done, and estimated beyond.

use super::by_variant::with_each;
use super::limit::{caveat, predicted};
use crate::analysis::passes::estimate::{ESTIMATES, Estimate};
use crate::analysis::passes::leaf_counts::{COUNTS, LENGTHS};
use crate::analysis::passes::limit::LIMIT;
use crate::analysis::passes::solution_counts;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, NO_SOLUTION, Rows};
use crate::draw::figure::{Axis, BARS, ErrorBar, Figure, Marker, Series};
use crate::draw::theme::{BLUE, Color, INK, RED};

pub(super) static GROWTH: Chart = Chart {
    name: "growth",
    about: "ln n!, ln m and ln Q against n",
    tables: &[&COUNTS, &ESTIMATES],
    beside: &[&solution_counts::COUNTS, &LIMIT],
    figure: growth,
    compared: Some(growth_compared),
    ..Chart::USUAL
};

pub(super) static GROWTH_RATE: Chart = Chart {
    name: "growth-rate",
    about: "The n-th roots of m / n! and Q / n!, against n",
    figure: growth_rate,
    compared: Some(growth_rate_compared),
    ..GROWTH
};

pub(super) static COMPLETE_SHARE: Chart = Chart {
    name: "complete-share",
    about: "The share of the leaves that are complete, against n",
    tables: &[&COUNTS, &ESTIMATES],
    beside: &[&LIMIT],
    figure: complete_share,
    compared: Some(share_compared),
    ..Chart::USUAL
};

pub(super) static SHARE_LIMIT: Chart = Chart {
    name: "share-limit",
    about: "The share of complete leaves against 1 / n, beside its predicted limit",
    on_request: true,
    figure: share_limit,
    compared: None,
    ..COMPLETE_SHARE
};

pub(super) static SHORTFALL_LIMIT: Chart = Chart {
    name: "shortfall-limit",
    about: "The mean shortfall against 1 / n, beside its predicted limit",
    tables: &[&LENGTHS, &ESTIMATES],
    figure: shortfall_limit,
    ..SHARE_LIMIT
};

/// Past this n, ln m and ln Q are too close to tell apart on an axis that holds ln n!.
const LARGEST_APART: u32 = 40;

/// A quantity against n.
struct Values {
    counted: Vec<Point>,
    /// Of the sizes that have no count.
    estimated: Vec<ErrorBar>,
}

impl Values {
    fn new(rows: &Rows, counted: Vec<Point>, estimate: impl Fn(u32) -> Option<Estimate>) -> Self {
        let is_counted = |n| counted.binary_search_by(|point| point.0.total_cmp(&n)).is_ok();
        let bar = |n| estimate(n).map(|it| ErrorBar::new((n.into(), it.value), it.error));
        let estimated =
            rows.sizes.iter().filter(|&n| !is_counted(n.into())).filter_map(bar).collect();
        Self { counted, estimated }
    }

    fn leaves(rows: &Rows) -> Self {
        Self::new(rows, rows.points(&COUNTS, "n", "leaves"), |n| best(rows, n, "leaves"))
    }

    /// Solutions have been counted for larger n than leaves.
    fn solutions(rows: &Rows) -> Self {
        let mut counted = rows.points(&COUNTS, "n", "complete");
        counted.extend(rows.points(&solution_counts::COUNTS, "n", "total"));
        counted.sort_by(|a, b| a.0.total_cmp(&b.0));
        counted.dedup_by_key(|point| point.0);
        Self::new(rows, counted, |n| best(rows, n, "complete"))
    }

    fn complete_share(rows: &Rows) -> Self {
        // Some stored runs hold only the two counts. They rise and fall together, so to take their
        // errors as independent overstates the ratio's.
        let ratio = |n| {
            let (complete, leaves) = (best(rows, n, "complete")?, best(rows, n, "leaves")?);
            let value = complete.value / leaves.value;
            let relative =
                libm::hypot(complete.error / complete.value, leaves.error / leaves.value);
            Some(Estimate { value, error: value * relative })
        };
        let counted = rows.points(&COUNTS, "n", "complete_share");
        Self::new(rows, counted, |n| best(rows, n, "complete_share").or_else(|| ratio(n)))
    }

    fn mean_shortfall(rows: &Rows) -> Self {
        let counted = rows.by_size(&LENGTHS).filter_map(|(n, lengths)| {
            let parts = lengths.map(|row| Some(row.real("length")? * row.real("share")?));
            Some((n.into(), f64::from(n) - parts.sum::<Option<f64>>()?))
        });
        Self::new(rows, counted.collect(), |n| best(rows, n, "mean_shortfall"))
    }

    /// Moves every point, and the ends of every bar.
    fn map(self, moved: impl Fn(Point) -> Point) -> Self {
        let estimated = self.estimated.into_iter().map(|bar| bar.map(&moved)).collect();
        Self { counted: self.counted.into_iter().map(moved).collect(), estimated }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.counted.iter().copied().chain(self.estimated.iter().map(|bar| (bar.x, bar.y)))
    }

    fn has_estimates(&self) -> bool {
        !self.estimated.is_empty()
    }

    fn has_zero(&self) -> bool {
        self.points().any(|(_, value)| value == 0.0)
    }

    /// Adds them as the only quantity of a figure.
    fn add_alone(self, figure: Figure, color: Color) -> Figure {
        let counted = if self.has_estimates() { "Counted" } else { "" };
        figure.note_if(self.has_estimates(), BARS).with([
            Series::line(counted, color, self.counted),
            Series::estimates("Estimated", color, self.estimated),
        ])
    }
}

fn best(rows: &Rows, n: u32, quantity: &str) -> Option<Estimate> {
    Estimate::best(rows.table(&ESTIMATES), n, quantity)
}

/// Adds the leaves and the solutions, as `shown` gives them from n and a count.
fn with_totals(figure: Figure, rows: &Rows, shown: impl Fn(f64, f64) -> f64) -> Figure {
    let (leaves, solutions) = (Values::leaves(rows), Values::solutions(rows));
    let mut figure = figure
        .note_if(leaves.has_estimates() || solutions.has_estimates(), BARS)
        .note_if(solutions.has_zero(), "A size with no solution has no Q.");
    let totals = [
        ("Leaves, m", "m, estimated", leaves, BLUE, Marker::Circle),
        ("Solutions, Q", "Q, estimated", solutions, RED, Marker::Square),
    ];
    for (name, estimate_name, values, color, marker) in totals {
        let values = values.map(|(n, count)| (n, shown(n, count)));
        figure = figure.with([
            Series::line(name, color, values.counted).marked(marker),
            Series::estimates(estimate_name, color, values.estimated).marked(marker),
        ]);
    }
    figure
}

/// Adds one quantity of each variant.
fn with_variants(figure: Figure, all: &[Rows], values: impl Fn(&Rows) -> Values) -> Figure {
    let has_estimates = all.iter().any(|rows| values(rows).has_estimates());
    let figure = figure.note_if(has_estimates, &format!("Hollow markers are estimates. {BARS}"));
    with_each(figure, all, |rows, look| {
        let Values { counted, estimated } = values(rows);
        let is_named = counted.iter().any(|&(_, value)| value > 0.0);
        [
            Series::line(&look.name, look.color, counted),
            Series::estimates(if is_named { "" } else { &look.name }, look.color, estimated),
        ]
    })
}

fn ln_factorial(n: f64) -> f64 {
    libm::lgamma(n + 1.0)
}

/// A level guide from the least size to the largest.
fn level(rows: &Rows, name: &str, value: f64) -> Series {
    Series::guide(name, rows.ends().map(|n| (n, value))).colored(INK)
}

/// A figure with n along the bottom, whose title tells the sizes.
fn against_n(rows: &Rows, title: &str, y: Axis) -> Figure {
    Figure::new(rows.title(title), Axis::sizes(), y)
}

const GROWTH_OF_THE_TREE: &str = "Growth of the tree";

fn growth(rows: &Rows) -> Figure {
    let figure = |label| against_n(rows, GROWTH_OF_THE_TREE, Axis::new(label));
    let Some(alpha) = predicted(rows, "alpha").filter(|_| rows.n() > LARGEST_APART) else {
        let factorials = rows.sizes.iter().map(f64::from).map(|n| (n, ln_factorial(n)));
        let figure = figure("Natural logarithm of the count");
        let figure = figure.with([Series::guide("Permutations, n!", factorials)]);
        return with_totals(figure, rows, |_, count| libm::log(count));
    };
    let figure = figure("ln count − n (ln n − α)")
        .note("The leading term of Simkin's law, ln Q ≈ n (ln n − α), is taken out.");
    with_totals(figure, rows, |n, count| libm::log(count) - n * (libm::log(n) - alpha))
        .with([level(rows, &format!("Simkin's term, α = {alpha:.4}"), 0.0)])
}

fn growth_compared(all: &[Rows]) -> Figure {
    let y = Axis::new("Leaves, m").whole().log();
    let figure = against_n(&all[0], GROWTH_OF_THE_TREE, y);
    with_variants(figure, all, Values::leaves)
}

const GROWTH_PER_ROW: &str = "Growth per row, relative to n!";

/// The n-th root of count / n!. A count of 0 has no rate of growth, and so no place on an axis.
fn root(n: f64, count: f64) -> f64 {
    if count > 0.0 { libm::exp((libm::log(count) - ln_factorial(n)) / n) } else { f64::NAN }
}

fn growth_rate_compared(all: &[Rows]) -> Figure {
    let y = Axis::new("The n-th root of m / n!");
    let figure = against_n(&all[0], GROWTH_PER_ROW, y);
    with_variants(figure, all, |rows| Values::leaves(rows).map(|(n, count)| (n, root(n, count))))
}

fn growth_rate(rows: &Rows) -> Figure {
    let y = Axis::new("The n-th root of count / n!");
    let figure = against_n(rows, GROWTH_PER_ROW, y);
    // Q is about (n exp(-alpha))^n, and n! about (n / e)^n.
    let limit = predicted(rows, "alpha").map(|alpha| libm::exp(1.0 - alpha));
    with_totals(figure, rows, root)
        .with(limit.map(|root| level(rows, &format!("Simkin's limit, {root:.4}"), root)))
}

const AMONG_THE_LEAVES: &str = "Solutions among the leaves";
const SHARE: &str = "Complete leaves, Q / m";

fn predicted_share(share: f64) -> String {
    format!("Predicted limit, {:.3}%", 100.0 * share)
}

fn complete_share(rows: &Rows) -> Figure {
    let values = Values::complete_share(rows);
    let shares = values.points().map(|(_, share)| share);
    let y = Axis::new(SHARE).percent().with_zero().log_beyond(15.0, shares);
    let figure = against_n(rows, AMONG_THE_LEAVES, y);
    let limit = predicted(rows, "complete_share");
    values.add_alone(figure, RED).with(limit.map(|it| level(rows, &predicted_share(it), it)))
}

fn share_compared(all: &[Rows]) -> Figure {
    let y = Axis::new(SHARE).percent().log();
    let has_none = all.iter().any(|rows| Values::complete_share(rows).has_zero());
    let figure = against_n(&all[0], AMONG_THE_LEAVES, y);
    with_variants(figure.note_if(has_none, NO_SOLUTION), all, Values::complete_share)
}

/// Values against 1 / n, whose 0 stands for the limit.
fn towards(limit: Option<(String, f64)>, values: Values, figure: Figure, color: Color) -> Figure {
    let values = values.map(|(n, value)| (1.0 / n, value));
    let right = values.points().map(|point| point.0).fold(0.0, f64::max);
    let guide = |(name, value): (String, f64)| Series::guide(&name, [(0.0, value), (right, value)]);
    values.add_alone(figure, color).with(limit.map(|limit| guide(limit).colored(INK)))
}

fn share_limit(rows: &Rows) -> Figure {
    let (x, y) = (Axis::new("1 / n").with_zero(), Axis::new(SHARE).percent().with_zero());
    let figure = Figure::new(rows.title("Where the share of solutions leads"), x, y);
    let limit = predicted(rows, "complete_share").map(|share| (predicted_share(share), share));
    let figure = figure.note(caveat(rows, limit.is_some()));
    towards(limit, Values::complete_share(rows), figure, RED)
}

fn shortfall_limit(rows: &Rows) -> Figure {
    let (x, y) = (Axis::new("1 / n").with_zero(), Axis::new("Mean shortfall, n − length"));
    let figure = Figure::new(rows.title("Where the mean shortfall leads"), x, y);
    let limit =
        predicted(rows, "mean_shortfall").map(|it| (format!("Predicted limit, {it:.3}"), it));
    let figure = figure.note(caveat(rows, limit.is_some()));
    towards(limit, Values::mean_shortfall(rows), figure, BLUE)
}
