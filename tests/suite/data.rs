//! The committed rows, against published values and against each other.
//!
//! No leaf count past n = 16 has been published, so these are the second routes to those rows.

use std::collections::BTreeMap;

use crate::common::Folder;
use crate::marks::checked_to;
use sha2::{Digest, Sha256};

/// OEIS A000170, from n = 1.
const SOLUTIONS: [u64; 21] = [
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
    314666222712,
];

/// OEIS A319283, from n = 1.
const NODES: [u64; 19] = [
    2,
    3,
    6,
    17,
    54,
    153,
    552,
    2057,
    8394,
    35539,
    166926,
    856189,
    4674890,
    27358553,
    171129072,
    1141190303,
    8017021932,
    59365844491,
    461939618824,
];

/// For each n, its rows, without the n. A cell that is no count reads as 0.
fn table(name: &str) -> BTreeMap<usize, Vec<Vec<u64>>> {
    let mut sizes = BTreeMap::<_, Vec<_>>::new();
    for row in Folder::with_data().rows(name) {
        let cells = row[1..].iter().map(|cell| cell.parse().unwrap_or(0)).collect();
        sizes.entry(row[0].parse().unwrap()).or_default().push(cells);
    }
    sizes
}

fn column(rows: &[Vec<u64>], column: usize) -> Vec<u64> {
    rows.iter().map(|row| row[column]).collect()
}

/// The SHA-256 of the OEIS's b-file of these terms.
fn b_file_hash(first_index: u32, terms: impl Iterator<Item = u64>) -> String {
    let lines = (first_index..).zip(terms).map(|(index, term)| format!("{index} {term}\n"));
    Sha256::digest(String::from_iter(lines)).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn solutions_and_nodes_are_the_published_ones() {
    let (counts, lengths) = (table("leaf_counts"), table("leaf_lengths"));
    let counts: Vec<Vec<u64>> = counts.into_values().flatten().collect();
    assert_eq!(column(&counts, 1), SOLUTIONS);
    assert_eq!(column(&counts, 3)[..checked_to("leaf_counts")], NODES);
    for (n, counts) in (1..).zip(&counts) {
        let sum = |i| column(&lengths[&n], i).iter().sum::<u64>();
        assert_eq!([sum(2), sum(1)], [counts[0], counts[3]], "n = {n}");
    }
    // OEIS A319284: the nodes of each length, for n = 0 to 19.
    let profiles = (1..=checked_to("leaf_lengths")).flat_map(|n| column(&lengths[&n], 1));
    let published = "ed40fc1b2cf1d0d3ecbaea8d8a70affc065924e14ebc9aa3887492ea123649c2";
    assert_eq!(b_file_hash(0, [1].into_iter().chain(profiles)), published);
}

/// OEIS A141843 lists those of n = 1 to 61 in turn, with zeros where there is none.
#[test]
fn first_arrangements_are_the_published_ones() {
    let rows = Folder::with_data().rows("lex_first");
    let columns = (1..=checked_to("lex_first")).zip(&rows).flat_map(|(n, row)| {
        let columns = row[1].split(' ').map(|column| column.parse().unwrap_or(0));
        columns.chain([0; 2]).take(n)
    });
    let published = "883c716b48815b2f8f9edcd10d033d7d4800267083f60bffd3b837be03fe4d2c";
    assert_eq!(b_file_hash(1, columns), published);
}

/// `leaf-counts` sweeps one half in no order; `symmetry` expands both, level by level.
#[test]
fn the_ordered_walk_finds_as_many_leaves() {
    let (counts, symmetry) = (table("leaf_counts"), table("symmetry"));
    for n in 1..=checked_to("symmetry") {
        let m = counts[&n][0][0];
        assert_eq!(symmetry[&n], [[m, m.div_ceil(2), 0, 0, u64::from(n >= 4)]], "n = {n}");
    }
}

#[test]
fn the_gaps_are_those_of_textbook_backtracking() {
    /// Appends the number of short leaves before each solution. The last entry is still growing.
    fn search(all: u32, [columns, left, right]: [u32; 3], short: &mut Vec<u32>) {
        let mut free = all & !(columns | left | right);
        if columns == all {
            short.push(0);
        } else if free == 0 {
            *short.last_mut().unwrap() += 1;
        }
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            search(all, [columns | queen, (left | queen) >> 1, (right | queen) << 1], short);
        }
    }
    let stored = table("gaps");
    for n in 4..=checked_to("gaps") {
        let (mut short, mut counts) = (vec![0], BTreeMap::new());
        search((1 << n) - 1, [0; 3], &mut short);
        short[1..short.len() - 1].iter().for_each(|&gap| *counts.entry(gap).or_insert(0) += 1);
        let rows = Vec::from_iter(counts.into_iter().map(|(gap, count)| [gap.into(), count]));
        assert!(stored[&n] == rows, "n = {n}");
    }
}

#[test]
fn the_gaps_of_the_two_halves_agree_and_fill_the_list() {
    let (counts, gaps, first) = (table("leaf_counts"), table("gaps"), table("first_solution"));
    for n in 7..=19 {
        let sum = |each: fn(&Vec<u64>) -> u64| gaps[&n].iter().map(each).sum::<u64>();
        assert_eq!(sum(|row| row[1]), SOLUTIONS[n - 1] - 1);
        assert_eq!(sum(|row| row[0] * row[1]) + 2 * first[&n][0][1], counts[&n][0][2]);
        assert_eq!(sum(|row| row[1] % 2), 1, "only the middle gap of n = {n} has no twin");
    }
}

/// The walk treats rows and columns quite differently, so agreement under transposition is a check.
#[test]
fn activity_has_the_boards_symmetries_and_every_solution() {
    let activity = table("activity");
    for n in 1..=21 {
        let cells = column(&activity[&n], 2);
        for (row, counts) in cells.chunks(n).enumerate() {
            assert_eq!(counts.iter().sum::<u64>(), SOLUTIONS[n - 1]);
            assert!(counts.iter().eq(cells[row..].iter().step_by(n)), "n = {n}");
            assert!(counts.iter().eq(counts.iter().rev()), "n = {n}");
        }
    }
    // OEIS A059963: the first row as far as its middle, from n = 4.
    let first_rows: [&[u64]; 9] = [
        &[0, 1],
        &[2, 2, 2],
        &[0, 1, 1],
        &[4, 7, 6, 6],
        &[4, 8, 16, 18],
        &[28, 30, 47, 44, 54],
        &[64, 48, 65, 93, 92],
        &[96, 219, 209, 295, 346, 350],
        &[500, 806, 1165, 1359, 1631, 1639],
    ];
    for (n, half) in (4..).zip(first_rows) {
        assert_eq!(column(&activity[&n][..half.len()], 2), half, "n = {n}");
    }
}

#[test]
fn estimates_agree_with_what_is_counted_or_published() {
    let counts = table("leaf_counts");
    // OEIS A000170; then Zhang and Ma, Phys. Rev. E 79, 016703.
    let published = [(27, 2.349_079_7e17), (30, 3.3731e20), (50, 2.456e44), (100, 2.392e117)];
    let mut compared = 0;
    for row in Folder::with_data().rows("estimates") {
        let n: usize = row[0].parse().unwrap();
        let at = ["leaves", "complete", "short", "nodes"].iter().position(|&q| q == row[1]);
        let counted = counts.get(&n).zip(at).map(|(rows, at)| rows[0][at] as f64);
        let known = published.iter().find(|&&(size, _)| size == n && row[1] == "complete");
        if let Some(value) = counted.or(known.map(|(_, value)| *value)) {
            let [estimate, error] = [2, 3].map(|i| row[i].parse::<f64>().unwrap());
            assert!((estimate - value).abs() <= 3.5 * error, "{row:?}");
            compared += 1;
        }
    }
    assert!(compared >= 38);
}

#[test]
fn every_first_arrangement_has_an_estimated_step_that_agrees_with_any_count() {
    let (folder, counted) = (Folder::with_data(), table("first_solution"));
    let (estimates, mut compared) = (folder.rows("first_estimates"), 0);
    for arrangement in &folder.rows("lex_first")[3..] {
        let row = estimates.iter().find(|row| row[0] == arrangement[0]).unwrap();
        let [n, step, error] = [0, 1, 2].map(|i| row[i].parse::<f64>().unwrap());
        assert!(error <= step * if n <= 77.0 { 0.02 } else { 0.05 }, "{row:?}");
        if let Some(rows) = counted.get(&(n as usize)) {
            assert!((step - rows[0][0] as f64).abs() <= 3.5 * error, "{row:?}");
            compared += 1;
        }
    }
    assert_eq!(compared, counted.len() - 3);
}

/// The stop rows up to `largest`, from a greedy search that keeps every line in a set of its own,
/// and skips only columns and diagonals that it has seen to be taken.
fn check_stop_rows(largest: usize) {
    let mut taken = [2, 3, 3].map(|span| vec![0u64; span * largest / 64 + 2]);
    let has = |set: &[u64], at: usize| set[at / 64] >> (at % 64) & 1 == 1;
    // The diagonals strictly between `below` and `above` are taken.
    let (mut row, mut column, mut lowest, mut below, mut above) = (0, 0, 1, largest - 1, largest);
    for (&n, stored) in table("stop_row").range(..=largest) {
        while column <= n {
            row += 1;
            let lines = |column: usize| [column, row + column, largest + column - row];
            let candidates =
                (lowest..(row + below + 1).saturating_sub(largest)).chain(row + above - largest..);
            let is_free = |&c: &usize| !taken.iter().zip(lines(c)).any(|(set, at)| has(set, at));
            column = candidates.into_iter().find(is_free).unwrap();
            taken
                .iter_mut()
                .zip(lines(column))
                .for_each(|(set, at)| set[at / 64] |= 1 << (at % 64));
            lowest = (lowest..).find(|&at| !has(&taken[0], at)).unwrap();
            below = (0..=below).rfind(|&at| !has(&taken[2], at)).unwrap();
            above = (above..).find(|&at| !has(&taken[2], at)).unwrap();
        }
        assert_eq!(stored[0][0], row as u64, "n = {n}");
    }
}

#[test]
fn stop_rows_agree_with_a_plainer_search() {
    check_stop_rows(10_000_000);
}

#[test]
#[ignore = "takes 600 MB and a quarter of a minute"]
fn stop_rows_agree_with_a_plainer_search_to_a_billion() {
    assert!(table("stop_row").contains_key(&checked_to("stop_row")));
    check_stop_rows(checked_to("stop_row"));
}

#[test]
fn the_rows_past_the_articles_sizes_have_two_methods_with_one_checksum() {
    let entries = Folder::with_data().rows("provenance");
    let confirm = |table: &str, n: &str, methods: [&str; 2]| {
        let own: Vec<_> = entries.iter().filter(|row| row[0] == n && row[2] == table).collect();
        assert!(own.iter().map(|row| &row[3]).eq(methods), "{table}, n = {n}");
        assert_eq!(own[0][5], own[1][5]);
    };
    for (table, last) in [("leaf_counts", 20), ("leaf_lengths", 20), ("activity", 19)] {
        (17..=last).for_each(|n| confirm(table, &n.to_string(), ["split", "walk"]));
    }
    (17..=19).for_each(|n| confirm("gaps", &n.to_string(), ["half-walk", "walk"]));
    for n in ["36", "37", "38", "39", "40", "41", "43"] {
        confirm("first_solution", n, ["subtrees", "walk"]);
    }
    for row in &Folder::with_data().rows("lex_first")[61..] {
        confirm("lex_first", &row[0], ["search", "transposed"]);
    }
}

#[test]
fn every_variant_has_the_published_solutions_and_as_many_leaves_by_two_walks() {
    // OEIS A051906, A051223 and A099152, from n = 1.
    let published: [(&str, &[u64]); 4] = [
        ("", &SOLUTIONS),
        ("torus", &[1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692]),
        (
            "superqueens",
            &[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516, 202900, 1330622],
        ),
        ("semi-queens", &[1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297, 596483, 4698655, 40071743]),
    ];
    let folder = Folder::with_all_data();
    for (rules, solutions) in published {
        for search in ["", "+forward-checking", "+fewest-options"] {
            let name = format!("{rules}{search}");
            let rows = |table| folder.rows(&format!("{}/{table}", name.trim_start_matches('+')));
            let (counts, walked) = (rows("leaf_counts"), rows("symmetry"));
            let complete = counts.iter().map(|row| row[2].parse::<u64>().unwrap());
            assert!(complete.eq(solutions[..counts.len()].iter().copied()), "{name}");
            assert!(
                walked.len() >= 11 && walked.iter().zip(&counts).all(|(a, b)| a[..2] == b[..2])
            );
        }
    }
}

#[test]
fn semi_queens_stop_where_wythoffs_pairs_leave_the_board() {
    for row in Folder::with_all_data().rows("semi-queens/stop_row") {
        let n: u128 = row[0].parse().unwrap();
        let lower = |k: u128| (k + (5 * k * k).isqrt()) / 2;
        let k = (n * 381 / 1000..).find(|&k| lower(k) + k >= n).unwrap();
        assert_eq!(row[1], (lower(k) + 1).to_string(), "n = {n}");
    }
}

/// pandas reads only 17 digits of a decimal, so its leading zeros must not crowd out the rest.
#[test]
fn each_table_is_as_it_would_be_saved_with_no_long_run_of_leading_zeros() {
    let root = queens::DataFolder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/data"));
    for variant in root.variants().unwrap().into_iter().chain([Default::default()]) {
        let data = root.variant(&variant);
        for table in data.tables().unwrap().iter().filter(|table| table.rows().len() > 0) {
            let file = data.file(table.name());
            let text = std::fs::read_to_string(&file).unwrap();
            assert!(text == table.to_csv() && !text.contains(",0.0000"), "{}", file.display());
        }
    }
}
