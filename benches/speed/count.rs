//! `queens count`, and activity on its join.

use std::path::{Path, PathBuf};

use queens::Kernel;

use crate::bench::{Bench, once};

/// OEIS A000170.
const TOTALS: [(u32, &str); 4] =
    [(17, "95815104"), (18, "666090624"), (19, "4968057848"), (20, "39029188884")];

pub fn count(bench: &mut Bench) {
    bench.plain(15);
    for kernel in Kernel::available() {
        for (n, total) in &TOTALS[..3] {
            let timing = bench.time(&format!("count {n} --threads 1 --kernel {kernel}"));
            assert_eq!(timing.output.trim(), *total);
            bench.report(&format!("count {n}, one thread, {kernel}"), &timing, 15);
        }
    }
    let count = bench.time("count 19 --threads 1");
    assert_eq!(count.output.trim(), TOTALS[2].1);
    bench.report("count 19, one thread (target: x 3, aim: x 1.7)", &count, 15);
    let activity = bench.time("analyze activity -n 19 --threads 1 --no-plots --data by-split");
    let rows = |file: PathBuf| {
        let table = std::fs::read_to_string(file).expect("a table of activity");
        table.lines().filter(|row| row.starts_with("19,")).map(String::from).collect::<Vec<_>>()
    };
    let walked = rows(Path::new(env!("CARGO_MANIFEST_DIR")).join("data/activity.csv"));
    assert_eq!(rows(bench.path("by-split/activity.csv")), walked);
    bench.report("activity 19, one thread", &activity, 15);
    let ratio = activity.seconds / count.seconds;
    println!("  activity 19 takes {ratio:.1} x count 19 (target: 15, aim: 6)");

    // OEIS A002562.
    let timing = bench.time("count 18 --unique --threads 1");
    assert_eq!(timing.output.trim(), "83263591");
    bench.report("count 18 --unique, one thread", &timing, 15);

    let (n, total) = TOTALS[3];
    let timing = bench.time(&format!("count {n} --threads 2"));
    assert_eq!(timing.output.trim(), total);
    bench.report(&format!("count {n}, two threads"), &timing, 15);
    bench.report_scaling("count 19");
    bench.report_scaling("analyze activity -n 18 --no-plots --data by-split");
}

/// Sizes that are too large to run, by their plans, and by one real shard where that is short.
pub fn records(bench: &mut Bench) {
    // For each: its n, the seconds that its plan samples for, its shards, and its target.
    let records = [
        (24, 10, Some(1000), "1.9e4, aim: 1.2e4"),
        (26, 20, Some(10_000), "1e6"),
        (28, 40, None, "6.3e7, aim: 3e7"),
    ];
    for (n, seconds, shards, targets) in records {
        let plan = format!("count {n} --plan={seconds} --json --threads 1");
        let plan = once(bench.command(&plan)).output;
        let job = &plan.parse::<serde_json::Value>().expect("the plan is JSON")["jobs"][0];
        let [hours, error] =
            ["core_hours", "standard_error"].map(|it| job[it].as_f64().expect("a sampled time"));
        let (ratio, percent) = (3600.0 * hours / bench.plain(15).seconds, 100.0 * error / hours);
        println!(
            "  count {n}: {hours:.1} core-hours ± {percent:.0}%, Plain(15) x {ratio:.1e} (target: {targets})"
        );
        if let Some(shards) = shards {
            let shard = format!("count {n} --checkpoint records --shard 0/{shards} --threads 1");
            let hours = once(bench.command(&shard)).cpu_seconds * f64::from(shards) / 3600.0;
            println!("    one real shard of {shards} makes it {hours:.1}");
        }
    }
}
