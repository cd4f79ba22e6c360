//! What a checkpoint costs, how even shards are, and how close a plan comes.

use std::fs;
use std::process::Stdio;

use serde::Deserialize;
use serde_json::Value;
use wait4::Wait4;

use crate::bench::{Bench, once};

/// Runs of the same command differ by more than a checkpoint costs, so they are taken in pairs.
const PAIRS: usize = 15;

pub fn batch(bench: &mut Bench) {
    let (count, leaves) = ("count 18", "analyze leaf-counts -n 18 --method walk --no-plots");
    for command in [count, "analyze symmetry gaps activity -n 16 --no-plots", "first 64"] {
        checkpoint(bench, command);
    }
    let by_split = ["analyze activity -n 19 --no-plots", "analyze leaf-counts -n 19 --no-plots"];
    for command in [count, leaves].into_iter().chain(by_split) {
        plan(bench, command);
    }
    balance(bench, leaves);
}

/// The seconds of CPU time that a command takes on one thread.
fn core_seconds(bench: &Bench, arguments: &str) -> f64 {
    let mut command = bench.command(&format!("{arguments} --threads 1"));
    let child = command.stdout(Stdio::null()).spawn().expect("the command starts");
    let ended = child.wait4().expect("the command ends");
    assert!(ended.status.success(), "{command:?} failed");
    (ended.rusage.utime + ended.rusage.stime).as_secs_f64()
}

fn checkpoint(bench: &Bench, command: &str) {
    let mut extra: [f64; PAIRS] = std::array::from_fn(|_| {
        let [plain, saved] = ["", "--checkpoint saved"]
            .map(|option| once(bench.command(&format!("{command} --threads 1 {option}"))));
        assert_eq!(plain.output, saved.output);
        fs::remove_dir_all(bench.path("saved")).expect("the checkpoint was written");
        100.0 * (saved.seconds / plain.seconds - 1.0)
    });
    extra.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| extra[PAIRS * quarter / 4]);
    println!("  {command}: a checkpoint adds {median:+.1}% (quartiles {low:+.1}% and {high:+.1}%)");
}

/// A plan is brief, so a moment's change in the machine's speed shows in it: the median counts.
fn plan(bench: &Bench, command: &str) {
    let plan = || {
        let timing = once(bench.command(&format!("{command} --threads 1 --plan --json")));
        let plan: Value = serde_json::from_str(&timing.output).expect("the plan is JSON");
        plan["core_seconds"].as_f64().expect("the plan has a time")
    };
    let (before, taken) = ([plan(), plan()], core_seconds(bench, command));
    let mut plans = [before[0], before[1], plan(), plan(), plan()];
    plans.sort_by(f64::total_cmp);
    let [least, _, median, _, most] = plans;
    let error = 100.0 * (median / taken - 1.0);
    println!(
        "  {command}: took {taken:.2} s, planned {median:.2} s ({least:.2} to {most:.2}): {error:+.0}%"
    );
}

/// Run after the same command, whose table the merge has to leave as it is.
fn balance(bench: &Bench, command: &str) {
    #[derive(Deserialize)]
    struct Profile {
        nodes: Vec<u128>,
    }
    let shard =
        |index| core_seconds(bench, &format!("{command} --checkpoint shards --shard {index}/64"));
    let seconds: f64 = (0..64).map(shard).sum();
    once(bench.command("merge shards --data merged --no-plots"));
    let table =
        |folder| fs::read_to_string(bench.path(folder).join("leaf_counts.csv")).expect("a table");
    assert!(table("merged").lines().all(|row| table("data").contains(row)));

    let files = fs::read_dir(bench.path("shards")).expect("the shards were written");
    let files = files.map(|file| file.expect("a file").path());
    let nodes = files.filter(|file| file.extension().is_some_and(|it| it == "ckpt")).map(|file| {
        let bytes = fs::read(file).expect("the file can be read");
        let mut rest = bytes.splitn(3, |&byte| byte == b'\n').nth(2).expect("summaries");
        let profiles = std::iter::from_fn(|| ciborium::from_reader::<Profile, _>(&mut rest).ok());
        profiles.flat_map(|profile| profile.nodes).sum::<u128>() as f64
    });
    let (least, most) = nodes.fold((f64::MAX, 0f64), |(a, b), nodes| (a.min(nodes), b.max(nodes)));
    let spread = 100.0 * (most / least - 1.0);
    println!(
        "  {command}: 64 shards take {seconds:.2} s, and differ in nodes by {spread:.1}% at most"
    );
}
