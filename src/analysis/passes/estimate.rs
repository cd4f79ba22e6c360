//! `estimate` and `estimate-lengths`: the tree's size, and its leaves' lengths, from random probes.

use serde::{Deserialize, Serialize};

pub(crate) use super::replicates::Estimate;
use super::replicates::Replicates;
use super::{BuiltInPass, Growth, Sampling, Settings, Task};
use crate::generator::Generator;
use crate::table::Kind::{Count, Real, Setting, Share, Word};
use crate::table::{Schema, Shape, real};
use crate::tree::{LARGEST_PROBE, LARGEST_TREE, Probe, Prober};
use crate::{Kernel, Pass, Result, Table, Variant};

pub(crate) static PASS: BuiltInPass = BuiltInPass {
    name: "estimate",
    about: "Nodes, leaves and solutions from random probes, with errors",
    largest: LARGEST_PROBE,
    largest_variant: |_| LARGEST_TREE,
    beyond: None,
    quick: "27",
    tables: &[&ESTIMATES],
    method: "probes",
    growth: Growth::Slow,
    pass: |settings @ &Settings { sampling, .. }| match settings.first_release {
        true => Box::new(move |n| task_v1(n, sampling)),
        false => pass(settings),
    },
    finding,
};

/// It shares the probes of `estimate`, so the two together cost what one does.
pub(crate) static LENGTHS_PASS: BuiltInPass = BuiltInPass {
    name: "estimate-lengths",
    about: "The share of the leaves of each length, from the same probes",
    tables: &[&LENGTH_ESTIMATES],
    pass,
    finding: lengths_finding,
    ..PASS
};

pub(crate) static ESTIMATES: Schema = Schema {
    name: "estimates",
    columns: &[
        ("n", Count),
        ("quantity", Word(&["complete", "complete_share", "leaves", "mean_shortfall", "nodes"])),
        ("estimate", Real),
        ("standard_error", Real),
        ("samples", Setting),
        ("seed", Setting),
    ],
    key: &["n", "quantity", "samples", "seed"],
    shape: Shape::List,
};

pub(crate) static LENGTH_ESTIMATES: Schema = Schema {
    name: "length_estimates",
    columns: &[
        ("n", Count),
        ("length", Count),
        ("share", Share),
        ("standard_error", Real),
        ("samples", Setting),
        ("seed", Setting),
    ],
    key: &["n", "length", "samples", "seed"],
    shape: Shape::List,
};

#[derive(Serialize, Deserialize)]
struct Replicate {
    nodes: f64,
    /// The leaves of each shortfall, from 0 to the largest that the probe met.
    leaves: Vec<f64>,
}

impl Replicate {
    fn run(prober: &Prober, random: &mut Generator, kernel: Kernel) -> Self {
        let Probe { nodes, leaves, .. } = prober.run(random, kernel);
        let shortest = leaves.iter().position(|&count| count > 0.0).unwrap_or(0);
        Self { nodes, leaves: leaves[shortest..].iter().rev().copied().collect() }
    }

    fn short_by(&self, shortfall: usize) -> f64 {
        self.leaves.get(shortfall).copied().unwrap_or(0.0)
    }

    /// From the shortest on, since the order of a sum decides its last digit.
    fn all_leaves(&self) -> f64 {
        self.leaves.iter().rev().sum()
    }

    fn total_shortfall(&self) -> f64 {
        self.leaves.iter().zip(0..).map(|(count, shortfall)| count * f64::from(shortfall)).sum()
    }

    fn totals(&self) -> Totals {
        Totals { complete: self.short_by(0), leaves: self.all_leaves(), nodes: self.nodes }
    }
}

/// All that the first release kept of a replicate.
struct Totals {
    complete: f64,
    leaves: f64,
    nodes: f64,
}

fn pass(settings: &Settings) -> Box<dyn Pass> {
    let (variant, sampling) = (settings.variant.clone(), settings.sampling);
    Box::new(move |n| task(n, variant.clone(), sampling))
}

fn task(n: u32, variant: Variant, sampling: Sampling) -> Result<Task<'static>> {
    let (name, replicate) = ("estimate v2", Replicate::run);
    let job = Replicates { name, n, variant, sampling, bytes_each: 200, replicate };
    Ok(Task::new(n, job, move |replicates| {
        let totals: Vec<_> = replicates.iter().map(Replicate::totals).collect();
        let shortfall =
            Estimate::ratio(&replicates, Replicate::total_shortfall, Replicate::all_leaves);
        vec![estimates(n, sampling, &totals, shortfall), lengths(n, sampling, &replicates)]
    }))
}

/// The same probes, stored as the bits of their totals. Those do not tell the mean shortfall.
fn task_v1(n: u32, sampling: Sampling) -> Result<Task<'static>> {
    let replicate = |prober: &Prober, random: &mut Generator, kernel| {
        let Totals { complete, leaves, nodes } = Replicate::run(prober, random, kernel).totals();
        [complete, leaves, nodes].map(f64::to_bits)
    };
    let (name, variant) = ("estimate v1", Variant::default());
    let job = Replicates { name, n, variant, sampling, bytes_each: 48, replicate };
    Ok(Task::new(n, job, move |replicates| {
        let read = |[complete, leaves, nodes]: [f64; 3]| Totals { complete, leaves, nodes };
        let totals: Vec<_> = replicates.iter().map(|bits| read(bits.map(f64::from_bits))).collect();
        vec![estimates(n, sampling, &totals, None)]
    }))
}

fn estimates(n: u32, sampling: Sampling, totals: &[Totals], shortfall: Option<Estimate>) -> Table {
    let quantities = [
        ("complete", Some(Estimate::mean(totals, |t| t.complete))),
        ("complete_share", Estimate::ratio(totals, |t| t.complete, |t| t.leaves)),
        ("leaves", Some(Estimate::mean(totals, |t| t.leaves))),
        ("mean_shortfall", shortfall),
        ("nodes", Some(Estimate::mean(totals, |t| t.nodes))),
    ];
    let mut table = ESTIMATES.table(n);
    for (quantity, estimate) in quantities {
        let Some(Estimate { value, error }) = estimate else { continue };
        table.push(&[&quantity, &real(value), &real(error), &sampling.samples, &sampling.seed]);
    }
    table
}

/// A length that no probe met has no row.
fn lengths(n: u32, Sampling { samples, seed }: Sampling, replicates: &[Replicate]) -> Table {
    let mut table = LENGTH_ESTIMATES.table(n);
    let shortfalls = replicates.iter().map(|r| r.leaves.len()).max().unwrap_or(0);
    for shortfall in (0..shortfalls).rev() {
        let share = Estimate::ratio(replicates, |r| r.short_by(shortfall), Replicate::all_leaves);
        if let Some(Estimate { value, error }) = share.filter(|share| share.value > 0.0) {
            table.push(&[&(n as usize - shortfall), &real(value), &real(error), &samples, &seed]);
        }
    }
    table
}

fn finding(table: &Table) -> Option<String> {
    let of = |quantity| Estimate::best(table, table.rows().next()?.n(), quantity);
    Some(format!("{} leaves, {} complete", of("leaves")?, of("complete")?))
}

fn lengths_finding(table: &Table) -> Option<String> {
    let shares = table.rows().filter_map(|row| Some((row.real("share")?, row.count("length")?)));
    let (share, length) = shares.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!("the commonest length is {length}, with {:.1}% of the leaves", 100.0 * share))
}
