//! The walks of the tree, and the commands built on them.

use std::fs::{self, File};
use std::process::Command;

use queens::Kernel;

use crate::bench::{Bench, best, once};

/// A table's text. The table is then removed, so that no later check can pass on it.
fn take_table(bench: &Bench, table: &str) -> String {
    let path = bench.path(&format!("data/{table}.csv"));
    let text = fs::read_to_string(&path).expect("the table was written");
    fs::remove_file(path).expect("the table can be removed");
    text
}

/// Takes a table, and returns the cells of its last row that starts with `start`.
fn take_row(bench: &Bench, table: &str, start: &str) -> Vec<String> {
    let text = take_table(bench, table);
    let row = text.lines().rfind(|line| line.starts_with(start)).expect("the row was written");
    row.split(',').map(str::to_owned).collect()
}

pub fn walks(bench: &mut Bench) {
    for kernel in Kernel::available() {
        let on = format!("--threads 1 --kernel {kernel} --no-plots");
        // Lanes of 16 bits hold the first size, and not the second.
        for n in [16, 17] {
            let timing = bench.time(&format!("analyze leaf-counts --method walk -n {n} {on}"));
            let leaves = bench.plain(n).leaves.to_string();
            assert_eq!(take_row(bench, "leaf_counts", &format!("{n},"))[1], leaves);
            bench.report(&format!("leaf-counts, n = {n}, one thread, {kernel}"), &timing, n);
        }

        // The portable kernel would take about as long as Plain(17) itself.
        let n = if kernel.to_string() == "portable" { 15 } else { 17 };
        let timing = bench.time(&format!("analyze symmetry gaps activity -n {n} {on}"));
        let row = take_row(bench, "symmetry", &format!("{n},"));
        assert_eq!([&row[1], &row[3], &row[4]], [&bench.plain(n).leaves.to_string(), "0", "0"]);
        let work = format!("symmetry, gaps and activity, n = {n}, one thread, {kernel}");
        bench.report(&work, &timing, n);

        let of_both_halves = take_table(bench, "gaps");
        let timing = bench.time(&format!("analyze gaps -n {n} {on}"));
        assert!(take_table(bench, "gaps") == of_both_halves);
        bench.report(&format!("gaps alone, n = {n}, one thread, {kernel}"), &timing, n);
    }
    bench.report_scaling("analyze leaf-counts --method walk -n 17 --no-plots");
    bench.report_scaling("analyze symmetry -n 16 --no-plots");
}

pub fn commands(bench: &mut Bench) {
    let leaves = bench.plain(16).leaves;
    let timing = best(|| {
        for folder in ["data", "plots"] {
            let _ = fs::remove_dir_all(bench.path(folder));
        }
        once(bench.command("analyze --threads 2"))
    });
    assert_eq!(take_row(bench, "leaf_counts", "16,")[1], leaves.to_string());
    assert_eq!(take_row(bench, "first_solution", "34,")[1], "826337184");
    bench.report("analyze, charts included, two threads", &timing, 16);

    let timing = bench.time("analyze leaf-counts -n 16 --threads 2 --no-plots");
    bench.report("leaf-counts, n = 16, two threads", &timing, 16);
    let timing = bench.time(&format!("leaves 16 --from {} --limit 1 --threads 2", leaves / 2 + 1));
    assert!(timing.output.contains(",9 1 "), "the right half starts in column 9");
    bench.report("seeking to the middle of n = 16, two threads", &timing, 16);

    let prefix = "13,2,16,20,4,17,5,9,11,15,7,18";
    let timing = bench.time(&format!("leaves 20 --prefix {prefix} -o prefix.npy"));
    let array = fs::read(bench.path("prefix.npy")).expect("the array was written");
    assert!(array[array.len() - 20..].starts_with(&[13, 2, 16, 20]));
    bench.report("leaves 20 below twelve columns, as npy", &timing, 15);

    let timing = bench.time("analyze stop-row -n 1e8 --no-plots");
    let ratio: f64 = take_row(bench, "stop_row", "100000000,")[2].parse().expect("a ratio");
    assert!((ratio - (5f64.sqrt() - 1.0) / 2.0).abs() < 1e-7);
    bench.report("stop-row, n = 1e8", &timing, 15);

    estimates(bench);
    stream(bench);
    judge(bench);
}

/// The error falls with the square root of the time, so a shorter run tells what Plain(16) buys.
fn estimates(bench: &mut Bench) {
    // OEIS A000170; Zhang and Ma, Phys. Rev. E 79, 016703.
    for (n, samples, published) in [(27, 3000, 2.349_079_7e17), (100, 700, 2.392e117)] {
        let command = format!("analyze estimate -n {n} --samples {samples} --threads 2 --no-plots");
        let timing = bench.time(&command);
        let row = take_row(bench, "estimates", &format!("{n},complete,"));
        let [value, error] = [2, 3].map(|i| row[i].parse::<f64>().expect("a number"));
        assert!((value - published).abs() < 4.0 * error);
        bench.report(&format!("estimate, n = {n}, {samples} samples, two threads"), &timing, 16);
        let percent = 100.0 * error / value * (timing.seconds / bench.plain(16).seconds).sqrt();
        println!("    standard error of Q({n}) after Plain(16): {percent:.2}%");
    }
    let timing = bench.time("analyze estimate -n 200 --samples 256 --threads 2 --no-plots");
    let row = take_row(bench, "estimates", "200,complete_share,");
    let [value, error] = [2, 3].map(|i| row[i].parse::<f64>().expect("a number"));
    // From the Metropolis chain of tests/suite/estimates.rs.
    assert!((value - 0.010_92).abs() < 4.0 * error);
    bench.report("estimate, n = 200, 256 samples, two threads", &timing, 16);
    let percent = 100.0 * error / value * (timing.seconds / 60.0).sqrt();
    println!("    standard error of the share at n = 200 after a minute: {percent:.2}%");
}

fn stream(bench: &mut Bench) {
    let timing = bench.time_discarded("leaves 14 --threads 2");
    // Read through a pipe, since a large buffer here would count as later commands' memory.
    let mut child = bench.command("leaves 14 --threads 2").spawn().expect("the command starts");
    let lines = std::io::BufReader::new(child.stdout.take().expect("the output is piped"));
    let lines = std::io::BufRead::split(lines, b'\n').count() as u64;
    assert!(child.wait().is_ok_and(|status| status.success()));
    assert_eq!(lines, 1 + crate::plain::walk(14));
    bench.report("leaves 14 as CSV, output discarded, two threads", &timing, 15);
}

fn judge(bench: &Bench) {
    fs::write(bench.path("n"), "12\n").expect("the input can be written");
    let judge = best(|| {
        let mut command = bench.command("judge");
        command.stdin(File::open(bench.path("n")).expect("the input exists"));
        once(command)
    });
    assert_eq!(judge.output, "1 3 5 8 10 12 6 11 2 7 9 4\n");
    let (judge, empty) = (1e3 * judge.seconds, 1e3 * best(|| once(Command::new("true"))).seconds);
    println!("  judge, n = 12: {judge:.2} ms; an empty program: {empty:.2} ms");
}
