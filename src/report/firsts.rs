//! The first arrangement of each size: computed where that is instant, and stored beyond.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::analysis::passes::first_solution::{self, FIRST_SOLUTION};
use crate::analysis::{MissingRows, PASSES};
use crate::board::Position;
use crate::io::notation::{self, Notation};
use crate::table::Row;
use crate::text::number::grouped;
use crate::{Arrangement, Context, Error, Request, Result, Tables};

const LARGEST_COMPUTED: u32 = 20;
/// On a phone, the cells of a larger board are too small to hold a queen.
const LARGEST_SHOWN: u32 = 64;

#[derive(Serialize)]
pub(super) struct First {
    n: u32,
    /// Empty if there is no solution.
    columns: Vec<u32>,
    /// The board as a grid of text.
    text: String,
    /// What it took to find, where that is known.
    facts: Vec<Fact>,
}

/// A name and a number.
type Fact = (&'static str, String);

pub(super) fn all(
    tables: &Tables,
    cx: &Context,
    command: impl Fn(&MissingRows) -> String,
) -> Result<Vec<First>> {
    let mut firsts = BTreeMap::new();
    let small = Request::passes([first_solution::PASS.name], 1..=LARGEST_COMPUTED)?.run(cx)?;
    for row in small.of(&FIRST_SOLUTION).rows() {
        firsts.insert(row.n(), First::of(row, facts(row))?);
    }
    for &pass in PASSES {
        let schema = pass.tables[0];
        if schema.columns.iter().all(|&(name, _)| name != "arrangement") {
            continue;
        }
        let shown = |row: &Row| (LARGEST_COMPUTED + 1..=LARGEST_SHOWN).contains(&row.n());
        for row in tables.of(schema).rows().filter(shown) {
            let (n, columns) = (row.n(), columns(row));
            if !Arrangement::from(columns).is_solution() {
                let command = command(&MissingRows { pass, sizes: Some(n.into()) });
                let cause = format!("the arrangement of n = {n} is no solution; run `{command}`");
                return Err(Error::unreadable(format!("{}.csv", schema.name), cause));
            }
            let facts = if *pass == first_solution::PASS { facts(row) } else { Vec::new() };
            // The first table to hold a size is the one that knows its step.
            firsts.entry(n).or_insert(First::of(row, facts)?);
        }
    }
    Ok(firsts.into_values().collect())
}

fn columns(row: Row) -> Vec<u32> {
    row.text("arrangement")
        .unwrap_or_default()
        .split(' ')
        .filter_map(|column| column.parse().ok())
        .collect()
}

fn facts(row: Row) -> Vec<Fact> {
    let facts = [
        ("Step in the list", "step"),
        ("Queens put down", "placements"),
        ("Queens taken back", "backtracks"),
    ];
    facts
        .into_iter()
        .filter_map(|(name, column)| Some((name, grouped(row.count(column)?))))
        .collect()
}

impl First {
    fn of(row: Row, facts: Vec<Fact>) -> Result<Self> {
        let (n, columns) = (row.n(), columns(row));
        let text = notation::write(&Position::from_columns(n, &columns), Notation::Bars)?;
        Ok(Self { n, columns, text, facts })
    }
}
