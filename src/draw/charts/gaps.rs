//! How many short leaves lie between consecutive solutions.

use super::by_size::size_name;
use crate::analysis::passes::gaps::GAPS;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Axis, Figure, Series};
use crate::draw::theme::{self, INK, SKY};
use crate::table::Row;
use crate::text::number::grouped;

pub(super) static COUNTS: Chart = Chart {
    name: "gaps",
    about: "How often each gap between solutions occurs",
    tables: &[&GAPS],
    each_size: true,
    figure: counts,
    ..Chart::USUAL
};

pub(super) static LAW: Chart = Chart {
    name: "gap-law",
    about: "The tail of the gaps beside that of random order, a line for each n",
    tables: &[&GAPS],
    figure: law,
    ..Chart::USUAL
};

const GAP: &str = "Gap: the short leaves between two solutions";

/// The bars stop where no later gap has this part of the tallest bar's count.
const LEAST_BAR: f64 = 1.0 / 200.0;
/// More bars than this would be thinner than a pixel.
const MOST_BARS: usize = 2000;
/// A step of a tail that is shorter and lower than this part of its place cannot be seen.
const LEAST_STEP: f64 = 0.002;

/// How often a gap occurs.
#[derive(Clone, Copy)]
struct Gap {
    length: f64,
    count: f64,
}

/// The gaps of one size, the shortest first.
fn gaps<'a>(rows: &Rows<'a>, n: u32) -> impl Iterator<Item = Gap> + Clone + use<'a> {
    let gap = |row: Row| Some(Gap { length: row.real("gap")?, count: row.real("count")? });
    rows.table(&GAPS).rows_of(n).filter_map(gap)
}

fn total(gaps: impl Iterator<Item = Gap>) -> f64 {
    gaps.map(|gap| gap.count).sum()
}

fn mean(gaps: impl Iterator<Item = Gap> + Clone) -> f64 {
    gaps.clone().map(|gap| gap.length * gap.count).sum::<f64>() / total(gaps)
}

fn counts(rows: &Rows) -> Figure {
    let gaps = gaps(rows, rows.n());
    let tallest = gaps.clone().map(|gap| gap.count).fold(0.0, f64::max);
    let mut shown: Vec<_> = gaps.clone().take(MOST_BARS).collect();
    let last = shown.iter().rposition(|gap| gap.count >= LEAST_BAR * tallest);
    shown.truncate(last.map_or(0, |last| last + 1));
    let bars = shown.iter().map(|gap| [(gap.length - 0.4, 0.0), (gap.length + 0.4, gap.count)]);

    // Were the leaves shuffled, each would end a gap with the same chance.
    let (all, chance) = (total(gaps.clone()), 1.0 / (1.0 + mean(gaps.clone())));
    let expected = |gap: &Gap| (gap.length, all * chance * libm::pow(1.0 - chance, gap.length));
    let random = Series::guide("Random order", shown.iter().map(expected)).colored(INK);

    let y = Axis::new("Pairs of consecutive solutions").whole().with_zero();
    let figure = Figure::new(rows.title("Gaps between solutions"), Axis::new(GAP).whole(), y)
        .with([Series::boxes("In the list", SKY, bars.collect()), random]);
    let rest = gaps.skip(shown.len());
    let Some(longest) = rest.clone().last() else { return figure };
    let [rest, all, longest] = [total(rest), all, longest.length].map(|x| grouped(x as u128));
    figure.note(format!("Not shown: the longest {rest} of the {all} gaps, which reach {longest}."))
}

/// For each gap that occurs, in units of the mean, the share of the gaps that are as long.
fn tail(gaps: impl Iterator<Item = Gap> + Clone) -> Vec<Point> {
    let (all, mean) = (total(gaps.clone()), mean(gaps.clone()));
    let (mut left, mut tail) = (all, Vec::<Point>::new());
    for gap in gaps {
        let (length, share) = (gap.length / mean, left / all);
        let is_apart = |&(x, y): &Point| f64::max(length / x, y / share) > 1.0 + LEAST_STEP;
        if length > 0.0 && share > 0.0 && tail.last().is_none_or(is_apart) {
            tail.push((length, share));
        }
        left -= gap.count;
    }
    tail
}

fn law(rows: &Rows) -> Figure {
    let tails = rows.sizes.iter().map(|n| (n, tail(gaps(rows, n))));
    let tails: Vec<_> = tails.filter(|(_, tail)| !tail.is_empty()).collect();
    let points = || tails.iter().flat_map(|(_, tail)| tail);
    let shortest = points().map(|point| point.0).fold(1.0, f64::min);
    let rarest = points().map(|point| point.1).fold(0.1, f64::min);

    // Where solutions are rare and fall independently, gaps are exponential.
    let growth = -libm::log(rarest) / shortest;
    let gaps = (0..=200).map(|step| shortest * libm::pow(growth, f64::from(step) / 200.0));
    let random = Series::guide("Random order", gaps.map(|gap| (gap, libm::exp(-gap))));
    let count = tails.len();
    let lines = tails.into_iter().enumerate().map(|(index, (n, tail))| {
        Series::steps(&size_name(index, n), theme::ordered(index, count), tail)
    });
    let x = Axis::new("Gap, as a multiple of the mean gap").log();
    Figure::new("The tail of the gaps", x, Axis::new("Share of gaps at least this long").log())
        .note("The dashed line is the limit for rare solutions shuffled among the leaves.")
        .with(lines)
        .with([random])
}
