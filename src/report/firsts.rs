//! The first arrangement of each size: computed where that is instant, and stored beyond.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::analysis::passes::estimate_first::FIRST_ESTIMATES;
use crate::analysis::passes::first_solution::{self, FIRST_SOLUTION};
use crate::analysis::{MissingRows, PASSES};
use crate::table::{Row, rounding};
use crate::text::number::grouped;
use crate::{Arrangement, Context, Error, Request, Result, Tables};

const LARGEST_COMPUTED: u32 = 20;

#[derive(Serialize)]
pub(super) struct First {
    n: u32,
    /// Empty if there is no solution.
    columns: Vec<u32>,
    /// Whether no table that holds it has it confirmed.
    unconfirmed: bool,
    /// What it took to find, where that is known.
    facts: Vec<Fact>,
}

/// A name and a number.
type Fact = (String, String);

pub(super) fn all(
    tables: &Tables,
    cx: &Context,
    command: impl Fn(&MissingRows) -> String,
) -> Result<Vec<First>> {
    let small = Request::passes([first_solution::PASS.name], 1..=LARGEST_COMPUTED)?.run(cx)?;
    let small = small.of(&FIRST_SOLUTION).rows().map(|row| (row.n(), First::of(row, false)));
    let mut firsts = BTreeMap::from_iter(small);
    for &pass in PASSES {
        let schema = pass.tables[0];
        if schema.columns.iter().all(|&(name, _)| name != "arrangement") {
            continue;
        }
        let unconfirmed = tables.of(schema).unconfirmed_sizes();
        for row in tables.of(schema).rows().filter(|row| row.n() > LARGEST_COMPUTED) {
            let (n, first) = (row.n(), First::of(row, unconfirmed.contains(row.n())));
            let fail = |cause: &str| {
                let command = command(&MissingRows::new(pass, Some(n.into())));
                let cause = format!("the arrangement of n = {n} {cause}; run `{command}`");
                Err(Error::unreadable(format!("{}.csv", schema.name), cause))
            };
            if !Arrangement::from(first.columns.clone()).is_solution() {
                return fail("is no solution");
            }
            // The first table to hold a size is the one that knows its step.
            let shown = firsts.entry(n).or_insert(first);
            if shown.columns != columns(row) {
                return fail(&format!("differs from that in {}.csv", FIRST_SOLUTION.name));
            }
            shown.unconfirmed &= unconfirmed.contains(n);
        }
    }
    for first in firsts.values_mut().filter(|first| first.facts.is_empty()) {
        first.facts.extend(estimated_step(tables, first.n));
    }
    Ok(firsts.into_values().collect())
}

/// By the run with the most samples.
fn estimated_step(tables: &Tables, n: u32) -> Option<Fact> {
    let row = tables.of(&FIRST_ESTIMATES).rows_of(n).max_by_key(|row| row.count("samples"))?;
    let step = rounding::with_error(row.real("step")?, row.real("standard_error")?)?;
    let [value, error] = [step.value, step.error].map(|number| rounding::in_groups(&number));
    Some(("Step in the list, estimated".into(), format!("{value} ± {error}")))
}

/// The least size that the page has no board of.
pub(super) fn least_absent(firsts: &[First]) -> u32 {
    1 + (1..).zip(firsts).take_while(|(n, first)| first.n == *n).count() as u32
}

fn columns(row: Row) -> Vec<u32> {
    row.text("arrangement")
        .unwrap_or_default()
        .split(' ')
        .filter_map(|column| column.parse().ok())
        .collect()
}

impl First {
    fn of(row: Row, unconfirmed: bool) -> Self {
        let facts = [
            ("Step in the list", "step"),
            ("Queens put down", "placements"),
            ("Queens taken back", "backtracks"),
        ];
        let mark = if unconfirmed { ", unconfirmed" } else { "" };
        let fact = |(name, column)| Some((format!("{name}{mark}"), grouped(row.count(column)?)));
        let facts = facts.into_iter().filter_map(fact).collect();
        Self { n: row.n(), columns: columns(row), unconfirmed, facts }
    }
}
