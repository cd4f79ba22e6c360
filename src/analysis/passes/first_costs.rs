//! `first-costs`: the placements that it takes to find a solution, over many random column orders.

use serde::{Deserialize, Serialize};

use super::replicates::Replicates;
use super::{BuiltInPass, Growth, Sampling, Task};
use crate::table::Kind::{Bool, Count, Setting};
use crate::table::{Row, Schema, Shape, Value};
use crate::text::number::grouped;
use crate::tree::{FirstSolution, LARGEST_TREE};
use crate::{Context, Order, Table, Tree};

pub(crate) static PASS: BuiltInPass = BuiltInPass {
    name: "first-costs",
    about: "The placements until a solution, over random column orders",
    largest: LARGEST_TREE,
    // Each run has a column order of its own.
    largest_variant: |it| if *it.column_order() == Order::Ascending { LARGEST_TREE } else { 0 },
    quick: "8, 16, 24, 32",
    samples: 1000,
    tables: &[&FIRST_COSTS],
    method: "random-orders",
    growth: Growth::Slow,
    tasks: |run, _| run.each_tree(|tree| Ok(task(tree, run.sampling))),
    finding,
    ..BuiltInPass::WALK
};

pub(crate) static FIRST_COSTS: Schema = Schema {
    name: "first_costs",
    columns: &[
        ("n", Count),
        ("seed", Setting),
        ("cutoff", Setting),
        // A run does not depend on how many there are, so fewer samples replace only their own rows.
        ("run", Setting),
        ("placements", Count),
        ("found", Bool),
    ],
    key: &["n", "seed", "cutoff", "run"],
    shape: Shape::List,
    checked: None,
};

/// A cutoff is chosen for restarts only if so many runs ended within it, or all that ended at all.
/// With fewer, a few lucky runs would make it look better than it is.
const FEWEST_FOUND: usize = 10;

/// One run. If it found no solution, it was cut off or has gone through the whole tree.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Cost {
    placements: u64,
    found: bool,
}

/// The column order of a run, which counts from 1.
fn order_of(seed: u64, run: u64) -> Order {
    Order::Random(seed.rotate_left(32).wrapping_add(run))
}

fn task(tree: &Tree, sampling: Sampling) -> Task<'static> {
    let (n, root, Sampling { samples, seed, cutoff }) = (tree.n(), tree.root(), sampling);
    let run = move |unit, cx: &Context| {
        let root = root.with_column_order(&order_of(seed, unit + 1));
        let first = FirstSolution::within(&root, cutoff.into(), cx)?;
        let found = first.arrangement.is_some() && first.placements <= cutoff.into();
        Ok(Cost { placements: first.placements.min(cutoff.into()) as u64, found })
    };
    let id = sampling.id(&format!("first-costs v1 cutoff={cutoff}"), n, tree.variant());
    let job =
        Replicates { id, samples, bytes_each: 64, working_bytes: 0, replicate: Box::new(run) };
    Task::new(n, job, move |costs| {
        let mut table = FIRST_COSTS.table(n);
        for (run, Cost { placements, found }) in (1u64..).zip(costs) {
            table.push(&[&seed, &cutoff, &run, &placements, &found]);
        }
        vec![table]
    })
}

/// The runs of one size, seed and cutoff.
pub(crate) struct Costs {
    /// The placements of those that found a solution, from the fewest on.
    pub found: Vec<f64>,
    /// The placements at which each of the others stopped. All that is known of them is that they
    /// would have taken more.
    pub unfinished: Vec<f64>,
    pub cutoff: f64,
}

/// Starting afresh, with a new order, whenever a run reaches the `cutoff`.
#[derive(Debug, PartialEq)]
pub(crate) struct Restarts {
    pub cutoff: f64,
    /// The placements until a solution, on average.
    pub cost: f64,
}

impl Costs {
    /// Of the seeds and cutoffs that `table` has for `n`, the one with the most runs, and then the
    /// longest cutoff.
    pub(crate) fn of(table: &Table, n: u32) -> Option<Self> {
        let settings = |row: &Row| (row.count("seed"), row.count("cutoff"));
        let rows = Vec::from_iter(table.rows_of(n));
        let rows = rows
            .chunk_by(|a, b| settings(a) == settings(b))
            .max_by_key(|runs| (runs.len(), runs[0].count("cutoff")))?;
        let placements = |found| {
            let own = rows.iter().filter(|row| row.get("found") == Some(Value::Bool(found)));
            let mut placements = Vec::from_iter(own.filter_map(|row| row.real("placements")));
            placements.sort_by(f64::total_cmp);
            placements
        };
        let cutoff = rows[0].real("cutoff")?;
        Some(Self { found: placements(true), unfinished: placements(false), cutoff })
    }

    pub(crate) fn runs(&self) -> usize {
        self.found.len() + self.unfinished.len()
    }

    /// The placements by which half of all the runs have ended; none if half were cut off before.
    pub(crate) fn median(&self) -> Option<f64> {
        self.found.get(self.runs().div_ceil(2) - 1).copied()
    }

    /// The mean placements, if any run found a solution. Runs that were cut off would raise it.
    pub(crate) fn mean(&self) -> Option<f64> {
        let spent = self.found.iter().chain(&self.unfinished).sum::<f64>();
        (!self.found.is_empty()).then(|| spent / self.runs() as f64)
    }

    /// The restarts that cost least. With a cutoff T, a solution costs the placements that all the runs
    /// make up to T, over the number of runs that end by then (Luby, Sinclair and Zuckerman, 1993).
    /// No T is past the runs' own cutoff, so it never matters when a run that was cut off would end.
    pub(crate) fn best_restarts(&self) -> Option<Restarts> {
        let mut spent = 0.0;
        let each = (1..).zip(&self.found).map(|(ended, &cutoff)| {
            spent += cutoff;
            Restarts {
                cutoff,
                cost: (spent + (self.runs() - ended) as f64 * cutoff) / ended as f64,
            }
        });
        let enough = each.skip(FEWEST_FOUND.min(self.found.len()).saturating_sub(1));
        enough.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }
}

fn finding(table: &Table) -> Option<String> {
    let costs = Costs::of(table, table.rows().next()?.n())?;
    let shown = |placements: f64| grouped(placements.round() as u128);
    if costs.unfinished.first().is_some_and(|&placements| placements < costs.cutoff) {
        return Some("there is no solution".into());
    }
    let median = costs.median().map_or_else(|| format!("over {}", shown(costs.cutoff)), shown);
    let mut parts = vec![format!("the median is {median} placements")];
    let at_least = if costs.unfinished.is_empty() { "" } else { "over " };
    parts.extend(costs.mean().map(|mean| format!("the mean is {at_least}{}", shown(mean))));
    parts.extend(costs.best_restarts().map(|Restarts { cutoff, cost }| {
        format!("with restarts after {} it is {}", shown(cutoff), shown(cost))
    }));
    if let cut_off @ 1.. = costs.unfinished.len() {
        let (cut_off, runs) = (grouped(cut_off as u128), grouped(costs.runs() as u128));
        parts.push(format!("{cut_off} of {runs} runs were cut off"));
    }
    Some(parts.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kernel, Pass, Rules, Search, Variant};

    #[test]
    fn a_run_is_the_enumerators_search_in_its_column_order() {
        let sampling = Sampling { samples: 30, seed: 5, cutoff: 400 };
        let middle_out = Variant::default().with_row_order(Order::MiddleOut);
        let variants =
            [(Variant::default(), 24), (middle_out, 19), (Search::FewestOptions.into(), 40)];
        let mut ends = [0, 0];
        for (variant, n) in variants.into_iter().chain([(Rules::Torus.into(), 6)]) {
            for cx in Kernel::available().into_iter().map(|it| Context::default().with_kernel(it)) {
                let tables =
                    (|n| Ok(task(&Tree::new(n, &variant)?, sampling))).run(n, &cx).unwrap();
                for (run, row) in (1..).zip(tables["first_costs"].rows()) {
                    let ordered = variant.clone().with_column_order(Order::Random((5 << 32) + run));
                    let plain = FirstSolution::plain(&Tree::new(n, &ordered).unwrap().root());
                    let found = plain.arrangement.is_some() && plain.placements <= 400;
                    assert_eq!(row.count("placements"), Some(plain.placements.min(400)));
                    assert_eq!(row.get("found"), Some(Value::Bool(found)), "{ordered}");
                    ends[usize::from(found)] += 1;
                }
            }
        }
        assert!(ends.iter().all(|&runs| runs > 40), "{ends:?}");
    }

    #[test]
    fn runs_that_were_cut_off_count_as_unfinished_and_not_as_their_cutoff() {
        let found = [vec![10.0; 10], vec![500.0; 5]].concat();
        let costs = Costs { found, unfinished: vec![1000.0; 25], cutoff: 1000.0 };
        assert_eq!(costs.median(), None);
        // A quarter of the runs end after 10 placements, so it takes four of them.
        assert_eq!(costs.best_restarts(), Some(Restarts { cutoff: 10.0, cost: 40.0 }));
        assert_eq!(Costs { unfinished: vec![1000.0; 15], ..costs }.median(), Some(500.0));
    }
}
