//! The choice of an engine: counts on boards against each engine alone, and far places in the lists.

use crate::bench::Bench;

/// For each board: its n, its given queens, and the percent of its cells that are blocked.
const BOARDS: [(u32, usize, u32); 9] = [
    (16, 0, 0),
    (17, 1, 0),
    (19, 3, 0),
    (22, 6, 0),
    (28, 10, 0),
    (16, 0, 15),
    (19, 0, 40),
    (23, 0, 62),
    (26, 5, 40),
];

pub fn counts(bench: &mut Bench) {
    for (n, queens, percent) in BOARDS {
        let board = &board(bench, n, queens, percent);
        let time = |command: &str| bench.time(&format!("{command} {n} {board} --threads 1"));
        // Counting the nodes takes the search, and this method takes the walk.
        let search = time("complete --count --stats -n");
        let walk = time("analyze leaf-counts --method walk --no-plots -n");
        let total = search.output.lines().next().expect("the count comes first");
        assert!(walk.output.replace(',', "").contains(&format!(" {total} complete")));
        let fastest = search.seconds.min(walk.seconds);
        let [count, complete] = ["count", "complete --count -n"].map(|command| {
            let timing = time(command);
            assert_eq!(timing.output.trim(), total);
            timing.seconds / fastest
        });
        println!(
            "  n = {n}, {queens:>2} queens, {percent:>2}% blocked: search {:.3} s, walk {:.3} s; over \
             the faster, count {count:.2} and complete --count {complete:.2}",
            search.seconds, walk.seconds
        );
    }
}

/// The options of a board with some queens of a random solution, and cells blocked all over it.
fn board(bench: &Bench, n: u32, queens: usize, percent: u32) -> String {
    let solution =
        crate::bench::once(bench.command(&format!("solve {n} --random --seed 1"))).output;
    let cells = solution.split_whitespace().zip(1..);
    let given = cells.step_by(n as usize / queens.max(1)).take(queens);
    let mut words = Vec::from_iter(given.map(|(column, row)| format!("--queen={row},{column}")));
    // A hash of the cell scatters the blocked ones evenly, and the same way in every run.
    let is_blocked = |cell: &u32| crc32fast::hash(cell.to_string().as_bytes()) % 100 < percent;
    for cell in (0..n * n).filter(is_blocked) {
        let place = format!("={},{}", cell / n + 1, cell % n + 1);
        if !words.contains(&format!("--queen{place}")) {
            words.push(format!("--block{place}"));
        }
    }
    words.join(" ")
}

pub fn places(bench: &mut Bench) {
    let count = bench.time("count 18 --threads 1");
    for rank in ["170000000", "300000000", "666090624"] {
        let found = bench.time(&format!("solutions 18 --from {rank} --limit 1 --threads 1"));
        let back = bench.time(&format!("locate 18 {} --rank --threads 1", found.output));
        assert_eq!(back.output.trim(), rank);
        let (found, back) = (found.seconds / count.seconds, back.seconds / count.seconds);
        println!(
            "  solution {rank} of n = 18 takes {found:.1} times count 18, and its rank {back:.1}"
        );
    }
    let leaf_counts = bench.time("analyze leaf-counts -n 18 --no-plots --threads 1");
    let found = bench.time("leaves 18 --from 1e10 --limit 1 --format text --threads 1");
    let back = bench.time(&format!("locate 18 {} --threads 1", found.output));
    assert_eq!(back.output, "10000000000\n");
    let (found, back) = (found.seconds / leaf_counts.seconds, back.seconds / leaf_counts.seconds);
    println!("  leaf 1e10 of n = 18 takes {found:.1} times leaf-counts, and its step {back:.1}");
}
