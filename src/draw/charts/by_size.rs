//! A line for each n, as several charts have.

use crate::draw::canvas::Point;
use crate::draw::figure::{MARKERS, Series};
use crate::draw::theme;

/// A line for each size that has points: the larger, the darker.
pub(super) fn line_for_each_size(
    lines: impl IntoIterator<Item = (u32, Vec<Point>)>,
) -> Vec<Series> {
    let lines: Vec<_> = lines.into_iter().filter(|(_, points)| !points.is_empty()).collect();
    let count = lines.len();
    let line = |(index, (n, points))| {
        Series::line(&size_name(index, n), theme::ordered(index, count), points)
            .marked(MARKERS[index % MARKERS.len()])
    };
    lines.into_iter().enumerate().map(line).collect()
}

/// A size's entry in a legend that reads "n = 7, 8, 9".
pub(super) fn size_name(index: usize, n: u32) -> String {
    if index == 0 { format!("n = {n}") } else { n.to_string() }
}
