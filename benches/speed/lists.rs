//! The list of solutions, and every completion of a board beside plain search.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

use queens::board::Position;
use queens::io::Reader;

use crate::bench::{Bench, once};

pub fn lists(bench: &mut Bench) {
    let timing = bench.time_discarded("solutions 15 --threads 2");
    // OEIS A000170.
    let last = once(bench.command("solutions 15 --from 2279184")).output;
    assert!(last.starts_with("15 13 11 14 6 4 2 12 3 7 10 1 9 5 8") && last.lines().count() == 1);
    bench.report("solutions 15, output discarded, two threads", &timing, 15);

    for name in ["slow-count-22.txt", "slow-all-500.txt"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/slow").join(name);
        fs::copy(&file, bench.path(name)).expect("the board can be copied");
        let board = Reader::open(file, &Default::default()).and_then(|mut it| it.position());
        let board = board.expect("the board can be read");
        let (count, counting) = best_of_nine(|| {
            let mut count = 0;
            crate::plain::completions(&board, |_| count += 1);
            count
        });
        let (list, listing) = best_of_nine(|| plain_list(&board));
        let counted = bench.time(&format!("complete {name} --count --threads 1"));
        let all = format!("complete {name} --all --threads 1");
        assert_eq!(counted.output, format!("{count}\n"));
        assert!(once(bench.command(&all)).output == list);
        let (counted, listed) = (counted.seconds, bench.time_discarded(&all).seconds);
        println!("  {name}: plain search counts in {counting:.4} s, and lists in {listing:.4} s");
        println!("  --count takes {counted:.4} s: {:.1} times as fast", counting / counted);
        println!("  --all takes {listed:.4} s: {:.1} times as fast", listing / listed);
    }
}

/// The text of `complete --all`, by plain search.
fn plain_list(board: &Position) -> String {
    let (mut all, mut text) = (Vec::new(), String::new());
    crate::plain::completions(board, |columns| all.push(columns.to_vec()));
    all.sort_unstable();
    for columns in all {
        columns.iter().for_each(|column| write!(text, "{column} ").expect("a string grows"));
        text.replace_range(text.len() - 1.., "\n");
    }
    text
}

/// The result, and its seconds.
fn best_of_nine<T>(work: impl Fn() -> T) -> (T, f64) {
    let runs = (0..9).map(|_| {
        let started = Instant::now();
        (work(), started.elapsed().as_secs_f64())
    });
    runs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are runs")
}
