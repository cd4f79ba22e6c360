//! First arrangements and completions. Set `CSPLIB` to a folder of problem 80's files to time those.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use queens::Arrangement;

use crate::bench::{Bench, Timing, best, once};

const STORED: &str = include_str!("../../data/lex_first.csv");

/// Instances of CSPLib's problem 80, and whether CSPLib says that they can be solved.
const INSTANCES: [(&str, bool); 5] = [
    ("28.1449787798", false),
    ("28.1449787894", true),
    ("48.1721243516", true),
    ("50.1642399343", false),
    ("56.1860437025", true),
];

pub fn complete(bench: &mut Bench) {
    let timing = best(|| {
        let each = (1..=35).map(|n| checked(n, once(bench.command(&first(n)))));
        let add = |a: Timing, b: Timing| Timing {
            seconds: a.seconds + b.seconds,
            megabytes: a.megabytes.max(b.megabytes),
            ..a
        };
        each.reduce(add).expect("there are sizes")
    });
    bench.report("first, n = 1..35 in turn, two threads", &timing, 15);
    for n in (36..=41).chain([48, 62, 64, 66, 100, 115]) {
        let timing = checked(n, bench.time(&first(n)));
        bench.report(&format!("first {n}, two threads"), &timing, 15);
    }

    let queens: String = (1..=100).map(|i| format!(" --queen {},{}", 7 * i, 2 * i)).collect();
    let timing = bench.time(&format!("complete -n 1000{queens} --threads 2"));
    let columns = solution(&timing.output);
    assert!((1..=100).all(|i| columns[7 * i - 1] as usize == 2 * i));
    bench.report("complete, n = 1000 with 100 queens", &timing, 15);

    if let Some(folder) = std::env::var_os("CSPLIB") {
        csplib(bench, Path::new(&folder));
    }
}

/// The first arrangements on which the pruned tree alone spends minutes, as CPU time.
pub fn hard(bench: &mut Bench) {
    let mut seconds = 0.0;
    for n in [42, 58, 59, 60, 71] {
        let timing = checked(n, once(bench.command(&first(n))));
        bench.report(&format!("first {n}, two threads"), &timing, 15);
        seconds += timing.cpu_seconds;
    }
    let ratio = seconds / bench.plain(15).seconds;
    println!("  these five take {seconds:.1} s of CPU time: Plain(15) x {ratio:.1}");
}

/// Writing a proof and checking it, if the checker is installed.
pub fn proofs(bench: &mut Bench) {
    if Command::new("veripb").arg("--version").output().is_err() {
        return println!("  left out, since `veripb` is not on the PATH");
    }
    for n in [48, 62] {
        let written = checked(n, bench.time(&format!("{} --proof proof", first(n))));
        let files = ["proof.opb", "proof.pbp"].map(|file| bench.path(file));
        let verified = best(|| {
            let mut checker = Command::new("veripb");
            checker.args(&files).stdout(Stdio::piped());
            once(checker)
        });
        assert!(verified.output.contains("s VERIFIED UNSATISFIABLE"), "{}", verified.output);
        let megabytes = fs::metadata(&files[1]).expect("the proof is there").len() as f64 / 1e6;
        let both = Timing { seconds: written.seconds + verified.seconds, ..written };
        bench.report(
            &format!("first {n}, with a proof of {megabytes:.1} MB and its check"),
            &both,
            15,
        );
    }
}

fn first(n: u32) -> String {
    format!("first {n} --threads 2")
}

fn checked(n: u32, timing: Timing) -> Timing {
    let row = format!("{n},{}", timing.output.trim_end());
    assert!(STORED.lines().any(|stored| stored == row), "{row} is not the stored row");
    timing
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

fn solution(output: &str) -> Vec<u32> {
    let columns = numbers(output);
    assert!(!columns.is_empty() && Arrangement::from(columns.clone()).is_solution());
    columns
}

fn csplib(bench: &mut Bench, folder: &Path) {
    for (instance, solvable) in INSTANCES {
        let name = format!("blockedqueens.{instance}.param");
        let text = fs::read_to_string(folder.join(&name)).expect("CSPLIB holds the instance");
        fs::write(bench.path(&name), &text).expect("the instance can be copied");
        let timing = bench.time(&format!("complete {name} --threads 2"));
        if solvable {
            let (columns, numbers) = (solution(&timing.output), numbers(&text));
            assert_eq!(columns.len(), numbers[0] as usize);
            assert!(numbers[1..].chunks(2).all(|cell| columns[cell[0] as usize - 1] != cell[1]));
        } else {
            assert_eq!(timing.output, "none\n");
        }
        bench.report(&format!("complete {name}, two threads"), &timing, 15);
    }
}
