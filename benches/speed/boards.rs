//! Making and checking huge boards, and checking many small ones.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::time::Instant;

use crate::bench::{Bench, Timing, best, once};

/// Removes the last run's file, so that each run starts alike.
fn solve(bench: &Bench, arguments: &str, file: &str) -> Timing {
    best(|| {
        let _ = fs::remove_file(bench.path(file));
        once(bench.command(&format!("solve {arguments} -o {file}")))
    })
}

fn check(bench: &Bench, n: u32, arguments: &str) -> Timing {
    let timing = bench.time(&format!("check {arguments}"));
    assert_eq!(timing.output, format!("a solution for n = {n}\n"));
    timing
}

/// Writes as many bytes as `n` columns take. `solve` always waits for the disk.
fn plain_write(bench: &Bench, n: u32, waits: bool) -> Timing {
    let piece = vec![1; 1_000_000];
    best(|| {
        let started = Instant::now();
        let mut file = File::create(bench.path("plain")).expect("the file can be made");
        (0..n / 250_000).for_each(|_| file.write_all(&piece).expect("the disk has room"));
        if waits {
            file.sync_data().expect("the disk works");
        }
        let seconds = started.elapsed().as_secs_f64();
        fs::remove_file(bench.path("plain")).expect("the file can be removed");
        Timing { cpu_seconds: 0.0, seconds, megabytes: 0.0, output: String::new() }
    })
}

fn both_ways(bench: &mut Bench, n: u32, file: &str, threads: &[u32]) {
    let plain = [true, false].map(|waits| plain_write(bench, n, waits).seconds);
    let Timing { seconds, megabytes, .. } = solve(bench, &n.to_string(), file);
    let (work, [disk, cache]) = (format!("solve {n:e} -o {file}"), plain.map(|p| seconds / p));
    let ratios = format!("a plain write x {disk:.2} (to the page cache only: x {cache:.2})");
    println!("  {work:<58} {seconds:>8.3} s {megabytes:>6.0} MB   {ratios}");
    let timing = check(bench, n, &format!("{file} --threads 2"));
    bench.report("check of that board --threads 2", &timing, 16);
    for threads in threads {
        let arguments = format!("{n:e} --random --seed 1 --threads {threads}");
        let timing = solve(bench, &arguments, file);
        bench.report(&format!("solve {arguments}"), &timing, 16);
        let timing = check(bench, n, &format!("{file} --threads {threads}"));
        bench.report(&format!("check of that board --threads {threads}"), &timing, 16);
    }
    fs::remove_file(bench.path(file)).expect("the file can be removed");
}

/// Checks two million boards as `complete --all` prints them with these `options`, each after a `label`.
fn many_boards(bench: &mut Bench, options: &str, label: &str) -> Timing {
    let mut listing = bench
        .command(format!("complete -n 16 --all {options}").trim_end())
        .spawn()
        .expect("the command starts");
    let lines = BufReader::new(listing.stdout.take().expect("the output is piped")).lines();
    let boards: String =
        lines.take(100_000).map(|line| format!("{label}{}\n", line.expect("it is text"))).collect();
    listing.wait().expect("the command ends with its reader");
    let mut file = File::create(bench.path("boards.txt")).expect("the file can be made");
    (0..20).for_each(|_| file.write_all(boards.as_bytes()).expect("the disk has room"));
    let timing = bench.time("check boards.txt --threads 1");
    assert_eq!(timing.output, "2000000 of 2000000 boards are solutions\n");
    fs::remove_file(bench.path("boards.txt")).expect("the file can be removed");
    timing
}

pub fn boards(bench: &mut Bench) {
    // The targets are a million boards a second, and JSON Lines in three times as long.
    let [text, json] = ["", "--json"].map(|options| many_boards(bench, options, ""));
    let (rate, ratio) = (2.0 / text.seconds, json.seconds / text.seconds);
    bench.report(&format!("check of 2e6 boards, n = 16: {rate:.1} million a second"), &text, 16);
    bench.report(&format!("the same as JSON Lines: x {ratio:.1}"), &json, 16);
    let labelled = many_boards(bench, "", "Solution: ");
    let ratio = labelled.seconds / text.seconds;
    bench.report(&format!("the same with a label on each line: x {ratio:.1}"), &labelled, 16);
    both_ways(bench, 100_000_000, "board.npy", &[1, 2]);
    // This takes 4 GB of disk and some minutes.
    if std::env::var_os("QUEENS_BILLION").is_some() {
        both_ways(bench, 1_000_000_000, "board.mat", &[2]);
    }
}
