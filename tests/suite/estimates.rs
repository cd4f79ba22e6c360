//! The estimates, held against counts, published values, and the errors that they claim.

use std::collections::BTreeMap;

use queens::analysis::Analysis;
use queens::{Context, Request, Tables};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Estimate {
    value: f64,
    error: f64,
}

fn run(passes: &[&str], n: u32, sampling: Option<(u64, u64)>) -> Tables {
    let mut analysis = Analysis::passes(passes, n).unwrap();
    (analysis.samples, analysis.seed) = sampling.unzip();
    Request::from(analysis).run(&Context::default()).unwrap()
}

/// The name of a row's value: its quantity, its length or its cell.
fn name(row: queens::table::Row) -> String {
    match (row.text("quantity"), row.count("length")) {
        (Some(quantity), _) => quantity.into(),
        (_, Some(length)) => format!("length {length}"),
        _ => format!("cell {},{}", row.count("row").unwrap(), row.count("column").unwrap()),
    }
}

fn estimated(passes: &[&str], n: u32, samples: u64, seed: u64) -> BTreeMap<String, Estimate> {
    let tables = run(passes, n, Some((samples, seed)));
    let read = |row: queens::table::Row| {
        let value = row.real("estimate").or(row.real("share"))?;
        Some((name(row), Estimate { value, error: row.real("standard_error")? }))
    };
    tables.iter().flat_map(|table| table.rows()).filter_map(read).collect()
}

/// The exact values under the same names.
fn counted(n: u32) -> BTreeMap<String, f64> {
    let tables = run(&["leaf-counts", "activity"], n, None);
    let lengths = || tables["leaf_lengths"].rows().filter(|row| row.count("leaves") != Some(0));
    let shares = lengths().chain(tables["activity"].rows());
    let mut exact: BTreeMap<_, _> =
        shares.filter_map(|row| Some((name(row), row.real("share")?))).collect();
    let totals = tables["leaf_counts"].rows().next().unwrap();
    for quantity in ["complete", "complete_share", "leaves", "nodes"] {
        exact.insert(quantity.into(), totals.real(quantity).unwrap());
    }
    let missing =
        |row: queens::table::Row| Some(row.real("leaves")? * (f64::from(n) - row.real("length")?));
    let mean = lengths().filter_map(missing).sum::<f64>() / exact["leaves"];
    exact.insert("mean_shortfall".into(), mean);
    exact
}

const TREE: &[&str] = &["estimate", "estimate-lengths"];
const ACTIVITY: &[&str] = &["estimate-activity"];

#[test]
fn a_tree_that_fits_the_population_is_counted_exactly() {
    for n in 1..=10 {
        let exactly = |(name, value)| (name, Estimate { value, error: 0.0 });
        let expected: BTreeMap<_, _> = counted(n).into_iter().map(exactly).collect();
        assert_eq!(estimated(&[TREE, ACTIVITY].concat(), n, 3, 1), expected);
    }
}

/// Over 200 seeds of 8 samples, checks each value that is not rare, and returns how many those are.
fn check_coverage(passes: &[&str], n: u32, mut exact: BTreeMap<String, f64>) -> usize {
    let runs: Vec<_> = (0..200).map(|seed| estimated(passes, n, 8, seed)).collect();
    exact.retain(|name, value| runs[0].contains_key(name) && *value > 0.01);
    for (name, exact) in &exact {
        // Student's t with 7 degrees of freedom: half, and 95%, of the errors lie within these.
        // Each range is about three standard deviations of a binomial count, to either side.
        for (t, expected) in [(0.711, 78..=122), (2.365, 180..=199)] {
            let covers = |it: &Estimate| (it.value - exact).abs() < t * it.error;
            let covered = runs.iter().map(|run| run[name]).filter(covers).count();
            println!("{name}: {covered} within {t} errors");
            assert!(expected.contains(&covered), "{name}: {covered} within {t} errors");
        }
    }
    exact.len()
}

#[test]
fn the_trees_error_bars_cover_the_counts_as_often_as_they_should() {
    assert_eq!(check_coverage(TREE, 14, counted(14)), 5 + 7);
}

#[test]
#[ignore = "takes a minute of one core"]
fn each_cells_error_bars_cover_its_activity_as_often_as_they_should() {
    assert_eq!(check_coverage(ACTIVITY, 13, counted(13)), 13 * 13);
}

/// The same over all cells at once, which takes far fewer seeds.
#[test]
fn the_errors_of_activity_are_as_large_as_its_misses() {
    let exact = counted(13);
    let cells = (0..10).flat_map(|seed| estimated(ACTIVITY, 13, 8, seed));
    let misses: Vec<_> = cells.map(|(cell, it)| (it.value - exact[&cell]) / it.error).collect();
    // The variance of Student's t with 7 degrees of freedom is 1.4.
    let variance = misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64;
    assert!((1.0..2.0).contains(&variance), "{variance}");
}

#[test]
fn large_sizes_agree_with_published_values() {
    // OEIS A000170; Zhang and Ma, Phys. Rev. E 79, 016703.
    for (n, published) in [(27, 2.349_079_7e17), (50, 2.456e44), (100, 2.392e117)] {
        let Estimate { value, error } = estimated(TREE, n, 24, 1)["complete"];
        assert!(
            (value - published).abs() < 3.5 * error && error < 0.07 * published,
            "{n}: {value}"
        );
    }
}

#[test]
fn the_largest_sizes_give_finite_values_and_errors() {
    let largest = estimated(&["estimate"], 200, 2, 1);
    assert!(largest.len() == 5 && largest.values().all(|it| it.value > 0.0 && it.error > 0.0));
    let cells = estimated(ACTIVITY, 128, 2, 1);
    let first_row: f64 = (1..=128).map(|column| cells[&format!("cell 1,{column}")].value).sum();
    assert!(cells.len() == 128 * 128 && (first_row - 1.0).abs() < 1e-12);
}

#[test]
fn the_first_releases_checkpoint_gives_all_but_the_mean_shortfall() {
    const RUN: &str = "analyze estimate -n 16 --samples 6 --seed 3 --no-plots";
    let folder = crate::common::Folder::new();
    let shard = include_bytes!("../fixtures/released/shards/estimate/analyze-ba208324.0-of-2.ckpt");
    folder.write("saved/first.ckpt", shard);
    folder.ok(&format!("{RUN} --checkpoint saved"));
    let resumed = folder.rows("estimates");
    folder.ok(RUN);
    let mut fresh = folder.rows("estimates");
    assert_eq!(fresh.remove(3)[1], "mean_shortfall");
    assert_eq!(resumed, fresh);
}

#[test]
fn the_limits_rows_are_stored_read_again_and_merged() {
    let folder = crate::common::Folder::new();
    for grid in [20, 12] {
        folder.ok(&format!("analyze limit -n {grid} --no-plots"));
    }
    let rows = folder.rows("limit_shape");
    assert_eq!(
        (rows.len(), &rows[42][..3]),
        (2 * 41 * 41, &["12", "0.025", "0.025"].map(String::from)[..])
    );
    folder.ok("analyze limit -n 12,20 --checkpoint saved --shard 0/1");
    folder.ok("merge saved --verify 1 --data merged --no-plots");
    assert_eq!(folder.read("merged/limit_shape.csv"), folder.read("data/limit_shape.csv"));
}

/// A second route, with no probe: a Metropolis chain that visits every node of the tree equally
/// often. Returns the share of complete leaves, the mean shortfall and the nodes for each leaf.
fn by_metropolis(n: usize, seed: u64, steps: usize) -> [f64; 3] {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut below = |bound: usize| (((random.next_u64() >> 32) * bound as u64) >> 32) as usize;
    // The first `length` columns hold the node's queens, and the rest are unused.
    let (mut columns, mut length) = (Vec::from_iter(0..n), 0);
    let mut taken = vec![false; 4 * n];
    let diagonals = |row: usize, column: usize| [row + column, 3 * n + row - column];
    let is_free = |taken: &[bool], row, column| !diagonals(row, column).iter().any(|&d| taken[d]);
    let set = |taken: &mut [bool], row, column, to| diagonals(row, column).map(|d| taken[d] = to);
    let (mut nodes, mut leaves, mut complete, mut missing) = (0, 0, 0, 0);
    for step in 0..steps {
        let (unused, choice) = (n - length, below(4));
        let other = length + below(unused);
        match choice {
            // Taking a queen back is made as likely as putting down that very one.
            0 if length > 0 && below(unused + 1) == 0 => {
                length -= 1;
                set(&mut taken, length, columns[length], false);
            }
            1 if unused > 0 && is_free(&taken, length, columns[other]) => {
                columns.swap(length, other);
                set(&mut taken, length, columns[length], true);
                length += 1;
            }
            2 | 3 if unused > 0 && length > 0 => {
                let row = below(length);
                if is_free(&taken, row, columns[other]) {
                    set(&mut taken, row, columns[row], false);
                    columns.swap(row, other);
                    set(&mut taken, row, columns[row], true);
                }
            }
            _ => {}
        }
        // The first tenth of the steps forgets the start.
        if step > steps / 10 && step % 8 == 0 {
            nodes += 1;
            if !columns[length..].iter().any(|&column| is_free(&taken, length, column)) {
                leaves += 1;
                complete += usize::from(length == n);
                missing += n - length;
            }
        }
    }
    [complete, missing, nodes].map(|count| count as f64 / f64::from(leaves))
}

/// Means over 32 chains, with their standard errors.
fn by_chains(n: usize, steps: usize) -> [Estimate; 3] {
    let chains: Vec<_> = (0..32).map(|seed| by_metropolis(n, seed, steps)).collect();
    std::array::from_fn(|i| {
        let value = chains.iter().map(|chain| chain[i]).sum::<f64>() / 32.0;
        let squares: f64 = chains.iter().map(|chain| (chain[i] - value).powi(2)).sum();
        Estimate { value, error: (squares / 31.0 / 32.0).sqrt() }
    })
}

#[track_caller]
fn assert_agree(one: Estimate, other: Estimate) {
    let miss = (one.value - other.value).abs();
    assert!(miss < 3.5 * one.error.hypot(other.error), "{one:?} is not {other:?}");
}

#[test]
fn a_second_route_gives_the_same_share_and_shortfall() {
    let (probes, [share, shortfall, _]) = (estimated(TREE, 40, 32, 1), by_chains(40, 500_000));
    assert_agree(probes["complete_share"], share);
    assert_agree(probes["mean_shortfall"], shortfall);
    assert!(shortfall.error < 0.01);
}

/// This prints the figures that analyses/findings.md quotes.
#[test]
#[ignore = "takes two minutes of one core"]
fn a_second_route_confirms_the_largest_estimates_and_nears_the_prediction() {
    let (probes, chains) = (estimated(TREE, 200, 256, 1), by_chains(200, 10_000_000));
    println!("n = 200: {chains:?}");
    assert_agree(probes["complete_share"], chains[0]);
    assert_agree(probes["mean_shortfall"], chains[1]);

    let far @ [share, shortfall, nodes] = by_chains(1000, 30_000_000);
    println!("n = 1000: {far:?}");
    let limit = run(&["limit"], 200, None);
    let predicted = limit["limit"].rows().next().unwrap().real("mean_shortfall").unwrap();
    // What is left of each distance at n = 200 should fall as 1 / n.
    let nearer = |at_200: Estimate, limit: f64| Estimate {
        value: limit + (at_200.value - limit) / 5.0,
        error: at_200.error / 5.0,
    };
    assert_agree(share, nearer(chains[0], (-predicted).exp()));
    assert_agree(shortfall, nearer(chains[1], predicted));
    assert_agree(nodes, nearer(chains[2], std::f64::consts::E));
}
