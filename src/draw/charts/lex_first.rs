//! The queens of the first arrangement, and how long it keeps to the leftmost free cell.

use std::collections::HashSet;

use crate::analysis::passes::lex_first::LEX_FIRST;
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Dash, Figure, Series};
use crate::draw::theme::{BLUE, RED};

pub(super) static CHART: Chart = Chart {
    name: "lex-first",
    about: "The queens of the first arrangement",
    tables: &[&LEX_FIRST],
    each_size: true,
    figure,
    ..Chart::USUAL
};

fn figure(rows: &Rows) -> Figure {
    let words = rows
        .of(&LEX_FIRST)
        .filter_map(|row| row.text("arrangement"))
        .flat_map(str::split_whitespace);
    let columns: Vec<u32> = words.filter_map(|word| word.parse().ok()).collect();
    let mut greedy: Vec<_> = (1u32..)
        .zip(&columns)
        .map(|(row, &column)| [-0.5, 0.5].map(|to| (f64::from(column) + to, f64::from(row) + to)))
        .collect();
    let rest = greedy.split_off(greedy_rows(&columns));
    let (near, far) = (0.5, columns.len() as f64 + 0.5);
    let outline = [(near, near), (far, near), (far, far), (near, far), (near, near)];
    Figure::of_cells(rows.title("The first arrangement")).with([
        Series::boxes(&format!("The leftmost descent, to row {}", greedy.len()), RED, greedy),
        Series::boxes("The other queens", BLUE, rest),
        Series::guide("", outline).dashed(Dash::Solid),
    ])
}

/// How many rows, from the top, have their queen on the leftmost free cell.
fn greedy_rows(columns: &[u32]) -> usize {
    let mut taken = HashSet::new();
    let leftmost = |&(row, &column): &(i64, &u32)| {
        let lines = |column: i64| [-1, 0, 1].map(|slope| (slope, column + slope * row));
        let free = (1..).find(|&at| lines(at).iter().all(|line| !taken.contains(line)));
        taken.extend(lines(column.into()));
        free == Some(column.into())
    };
    (1..).zip(columns).take_while(leftmost).count()
}
