//! The mark of an unconfirmed row, and the checks that let a row go without it.
//!
//! Each table states the largest n that the tests check. Those tests take their sizes from
//! [`checked_to`], so the statement cannot outrun them.

use std::collections::BTreeMap;

use crate::common::Folder;
use queens::analysis::{Analysis, BuiltInPass, Method};
use queens::board::{Cell, Position, Symmetry};
use queens::{Context, DataFolder, Order, Request, Rules, Search, Table, Variant};

/// The tables whose stated size for the default variant is held in `data.rs`, `count.rs` or below.
const HELD: [&str; 12] = [
    "activity",
    "first_solution",
    "gaps",
    "leaf_counts",
    "leaf_lengths",
    "leaf_sequence",
    "lex_first",
    "solution_counts",
    "stop_row",
    "subtrees",
    "symmetry",
    "trace",
];

fn stated(table: &str, variant: &Variant) -> Option<u32> {
    DataFolder::new(Folder::new().path("")).variant(variant).table(table).unwrap().checked_to()
}

/// The largest n that a table says the tests check, for the default variant.
pub fn checked_to(table: &str) -> usize {
    stated(table, &Variant::default()).unwrap() as usize
}

fn computed(table: &str, n: u32, variant: &Variant, method: Method) -> Table {
    let mut analysis = Analysis::passes([BuiltInPass::of_table(table).unwrap().name], n).unwrap();
    analysis.method = method;
    let mut request = Request::from(analysis);
    request.variant = variant.clone();
    request.run(&Context::default()).unwrap()[table].clone()
}

/// A search by the definitions, which shares nothing with the passes but which cells attack each other.
#[derive(Default)]
struct Plain {
    search: Search,
    /// The rows and the columns in their orders, from 0.
    orders: [Vec<usize>; 2],
    /// For each row and column, the cells of each row that a queen there attacks.
    attacks: Vec<Vec<Vec<u64>>>,
    /// Whether it is time to stop.
    is_done: Option<fn(&Self) -> bool>,
    /// The column of the queen in each row, or 0.
    board: Vec<u8>,
    leaves: Vec<Vec<u8>>,
    solution_steps: Vec<usize>,
    nodes_by_length: Vec<usize>,
    /// Up to the first solution.
    cells_tried: usize,
    /// For each node of length 2, and each shorter leaf: the nodes, leaves and solutions before it
    /// and after its subtree.
    subtrees: Vec<[[usize; 3]; 2]>,
    /// Up to the first solution: whether it is forward, and its row and column.
    moves: Vec<(bool, usize, usize)>,
}

impl Plain {
    fn run(n: u32, variant: &Variant, is_done: Option<fn(&Self) -> bool>) -> Self {
        let attacked = |queen, row| {
            let is_hit = |&column: &u32| variant.rules().attack(n, queen, Cell { row, column });
            (1..=n).filter(is_hit).map(|column| 1 << (column - 1)).sum()
        };
        let from = |queen| (1..=n).map(|row| attacked(queen, row)).collect();
        let attacks = (1..=n).map(|row| (1..=n).map(|column| from(Cell { row, column })).collect());
        let orders = [variant.row_order(), variant.column_order()].map(|order| {
            let mut lines = Vec::from_iter(0..n as usize);
            let from_middle = |line: &usize| (2 * *line as i32 + 1 - n as i32).abs();
            match order {
                Order::MiddleOut => lines.sort_by_key(from_middle),
                Order::OutsideIn => lines.sort_by_key(|line| -from_middle(line)),
                _ => assert_eq!(*order, Order::Ascending),
            }
            lines
        });
        let mut plain = Self { search: variant.search(), orders, is_done, ..Self::default() };
        (plain.attacks, plain.board) = (attacks.collect(), vec![0; n as usize]);
        plain.nodes_by_length = vec![0; n as usize + 1];
        plain.visit(&vec![u64::MAX >> (64 - n); n as usize], 0);
        plain
    }

    fn visit(&mut self, free: &[u64], length: usize) {
        let so_far =
            |it: &Self| [it.nodes_by_length.iter().sum(), it.leaves.len(), it.solution_steps.len()];
        let before = (length <= 2).then(|| so_far(self));
        self.fill(free, length);
        if let Some((before, after)) = before.map(|before| (before, so_far(self))) {
            let is_leaf = after[0] == before[0] + 1;
            self.subtrees.extend((length == 2 || is_leaf).then_some([before, after]));
        }
    }

    fn fill(&mut self, free: &[u64], length: usize) {
        self.nodes_by_length[length] += 1;
        let mut empty = self.orders[0].iter().copied().filter(|&row| self.board[row] == 0);
        let next = match self.search {
            Search::Plain => empty.next(),
            Search::ForwardChecking => empty.min_by_key(|&row| free[row] != 0),
            _ => empty.min_by_key(|&row| free[row].count_ones()),
        };
        let Some(row) = next.filter(|&row| free[row] != 0) else {
            self.try_cells(if next.is_some() { free.len() } else { 0 });
            self.leaves.push(self.board.clone());
            return self.solution_steps.extend(next.is_none().then_some(self.leaves.len()));
        };
        for turn in 0..free.len() {
            let column = self.orders[1][turn];
            self.try_cells(1);
            if free[row] >> column & 1 == 0 {
                continue;
            }
            let left = free.iter().zip(&self.attacks[row][column]).map(|(free, hit)| free & !hit);
            let left = Vec::from_iter(left);
            self.set(row, column, true);
            self.visit(&left, length + 1);
            if self.is_done.is_some_and(|is_done| is_done(self)) {
                return;
            }
            self.set(row, column, false);
        }
    }

    fn try_cells(&mut self, cells: usize) {
        self.cells_tried += if self.solution_steps.is_empty() { cells } else { 0 };
    }

    fn set(&mut self, row: usize, column: usize, is_forward: bool) {
        self.board[row] = if is_forward { column as u8 + 1 } else { 0 };
        self.moves.extend(self.solution_steps.is_empty().then_some((
            is_forward,
            row + 1,
            column + 1,
        )));
    }

    /// Some columns of a table, as it has to be.
    fn columns(&self, table: &str, variant: &Variant) -> Vec<(&'static str, Vec<usize>)> {
        let (n, m, steps) = (self.board.len(), self.leaves.len(), &self.solution_steps);
        let lengths = || self.leaves.iter().map(|it| it.iter().filter(|&&at| at > 0).count());
        let solutions = || steps.iter().map(|step| &self.leaves[step - 1]);
        let moves = |way| self.moves.iter().filter(|it| it.0 == way).count();
        let are_complements = |a: &Vec<u8>, b: &Vec<u8>| {
            a.iter().zip(b).all(|(&a, &b)| a + b == 0 || usize::from(a + b) == n + 1 && a * b > 0)
        };
        match table {
            "leaf_counts" => vec![
                ("leaves", vec![m]),
                ("complete", vec![steps.len()]),
                ("nodes", vec![self.nodes_by_length.iter().sum()]),
            ],
            "leaf_lengths" => {
                let mut leaves = vec![0; n + 1];
                lengths().for_each(|length| leaves[length] += 1);
                vec![("nodes", self.nodes_by_length.clone()), ("leaves", leaves)]
            }
            "leaf_sequence" => vec![("length", lengths().collect())],
            "symmetry" => {
                let (lengths, half) = (Vec::from_iter(lengths()), 0..m.div_ceil(2));
                let uneven = half.clone().filter(|&i| lengths[i] != lengths[m - 1 - i]);
                let unlike =
                    half.filter(|&i| !are_complements(&self.leaves[i], &self.leaves[m - 1 - i]));
                let neighbours = solutions().zip(solutions().skip(1));
                vec![
                    ("leaves", vec![m]),
                    ("length_mismatches", vec![uneven.count()]),
                    ("complement_mismatches", vec![unlike.count()]),
                    (
                        "adjacent_complements",
                        vec![neighbours.filter(|(a, b)| are_complements(a, b)).count()],
                    ),
                ]
            }
            "activity" => {
                let mut counts = vec![0; n * n];
                for (row, &column) in solutions().flat_map(|it| it.iter().enumerate()) {
                    counts[row * n + usize::from(column) - 1] += 1;
                }
                vec![("count", counts)]
            }
            "gaps" => {
                let mut gaps = BTreeMap::new();
                steps.windows(2).for_each(|it| *gaps.entry(it[1] - it[0] - 1).or_insert(0) += 1);
                let (gaps, counts) = gaps.into_iter().unzip();
                vec![("gap", gaps), ("count", counts)]
            }
            "solution_counts" => {
                let board = |it: &Vec<u8>| {
                    Position::from_columns(n as u32, &Vec::from_iter(it.iter().map(|&c| c.into())))
                };
                let boards = Vec::from_iter(solutions().map(board));
                let kept_by =
                    |it: Symmetry| boards.iter().filter(|&b| it.position(b) == *b).count();
                // By Burnside's lemma, the classes number as many as a symmetry keeps on average.
                let group = variant.symmetries(n as u32);
                let kept: usize = group.iter().map(|&it| kept_by(it)).sum();
                vec![
                    ("total", vec![steps.len()]),
                    ("unique", vec![kept / group.len()]),
                    ("half_turn", vec![kept_by(Symmetry::ROTATE_180)]),
                    ("quarter_turn", vec![kept_by(Symmetry::ROTATE_90)]),
                ]
            }
            "first_solution" => vec![
                ("step", vec![steps.first().copied().unwrap_or(0)]),
                ("placements", vec![moves(true)]),
                ("backtracks", vec![moves(false)]),
                (
                    "cells_tried",
                    vec![if self.search == Search::Plain { self.cells_tried } else { 0 }],
                ),
            ],
            "subtrees" => {
                let own = |i: usize| self.subtrees.iter().map(|it| it[1][i] - it[0][i]).collect();
                let steps = self.subtrees.iter().map(|it| it[0][1] + 1).collect();
                vec![("step", steps), ("nodes", own(0)), ("leaves", own(1)), ("complete", own(2))]
            }
            "trace" => vec![
                ("row", self.moves.iter().map(|it| it.1).collect()),
                ("column", self.moves.iter().map(|it| it.2).collect()),
            ],
            "stop_row" => vec![("stop_row", vec![(lengths().next().unwrap() + 1) % (n + 1)])],
            _ => panic!("nothing here checks {table} for {variant}"),
        }
    }
}

/// Holds each of the tables against the plain search, at every size that it states.
fn check_by_a_plain_search(tables: &[&str], variant: &Variant) {
    let sizes = Vec::from_iter(tables.iter().map(|table| stated(table, variant).unwrap()));
    for n in 1..=*sizes.iter().max().unwrap() {
        let due = tables.iter().zip(&sizes).filter(|(_, size)| n <= **size);
        let due = Vec::from_iter(due.map(|(table, _)| *table));
        let needs_only = |these: &[&str]| due.iter().all(|table| these.contains(table));
        let is_done: Option<fn(&Plain) -> bool> = if needs_only(&["stop_row"]) {
            Some(|_| true)
        } else if needs_only(&["stop_row", "first_solution", "trace"]) {
            Some(|plain| !plain.solution_steps.is_empty())
        } else {
            None
        };
        let plain = Plain::run(n, variant, is_done);
        for name in due {
            let table = computed(name, n, variant, Method::Auto);
            for (column, expected) in plain.columns(name, variant) {
                let found = table.rows().map(|row| row.count(column).unwrap_or(0) as usize);
                assert!(found.eq(expected), "{name}.{column}, n = {n}, {variant}");
            }
        }
    }
}

#[test]
fn no_table_states_a_size_that_no_test_holds() {
    let mut tables = Vec::from_iter(BuiltInPass::all().iter().flat_map(|pass| pass.tables()));
    tables.retain(|table| stated(table, &Variant::default()).is_some_and(|n| n > 0));
    tables.sort();
    assert_eq!(tables, HELD);
}

#[test]
fn a_plain_search_gives_the_rows_of_every_choice_of_rules_and_search() {
    for (&rules, &search) in Rules::ALL.iter().flat_map(|r| Search::ALL.iter().map(move |s| (r, s)))
    {
        let variant = Variant::from(rules).with_search(search);
        match variant.is_default() {
            true => check_by_a_plain_search(&["leaf_sequence", "subtrees", "trace"], &variant),
            false => check_by_a_plain_search(&HELD, &variant),
        }
    }
}

#[test]
fn a_plain_search_gives_the_rows_of_queens_in_every_named_order() {
    let named = [Order::Ascending, Order::MiddleOut, Order::OutsideIn];
    for (&search, rows, columns) in itertools::iproduct!(Search::ALL, &named, &named) {
        let variant =
            Variant::from(search).with_row_order(rows.clone()).with_column_order(columns.clone());
        if variant != search.into() {
            check_by_a_plain_search(&HELD, &variant);
        }
    }
}

/// Past n = 16 the committed provenance has both methods, which `data.rs` checks.
#[test]
fn the_split_gives_the_walked_activity_and_lengths() {
    let folder = Folder::with_data();
    for (table, largest) in [("activity", checked_to("activity") as u32), ("leaf_lengths", 16)] {
        let walked = DataFolder::new(folder.path("data")).table(table).unwrap();
        for n in 1..=largest {
            let split = computed(table, n, &Variant::default(), Method::Split);
            assert_eq!(split.to_csv(), walked.only(&n.into()).to_csv());
        }
    }
}

#[test]
fn the_first_solutions_are_those_of_textbook_backtracking_or_of_the_article() {
    /// Whether it has reached a solution. It counts the leaves, the placements and the cells tried.
    fn search(all: u64, [columns, left, right]: [u64; 3], counts: &mut [u64; 3]) -> bool {
        let mut free = all & !(columns | left | right);
        counts[0] += u64::from(free == 0);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            (free, counts[1]) = (free ^ queen, counts[1] + 1);
            if search(all, [columns | queen, (left | queen) >> 1, (right | queen) << 1], counts) {
                counts[2] += u64::from(queen.trailing_zeros() + 1);
                return true;
            }
        }
        counts[2] += if columns == all { 0 } else { all.count_ones().into() };
        columns == all
    }
    let article = BTreeMap::from([(33, "50704900"), (34, "826337184"), (35, "84888759")]);
    let folder = Folder::with_data();
    let (rows, arrangements) = (folder.rows("first_solution"), folder.rows("lex_first"));
    for n in 4..=checked_to("first_solution") {
        let row = &rows[n - 1];
        assert_eq!(row[5], arrangements[n - 1][1]);
        if n > 32 {
            // The article has only the step, so the walk is the second route to the other columns.
            assert_eq!(row[1], article[&n]);
            let walked = computed("first_solution", n as u32, &Variant::default(), Method::Walk);
            assert!(walked.to_csv().ends_with(&format!("\n{}\n", row.join(","))), "n = {n}");
            continue;
        }
        let mut counts = [0; 3];
        assert!(search((1 << n) - 1, [0; 3], &mut counts));
        assert_eq!(
            [&row[1], &row[3], &row[6]],
            counts.map(|it| it.to_string()).each_ref(),
            "n = {n}"
        );
    }
}

#[test]
fn every_format_marks_a_row_that_one_method_has_computed() {
    let folder = Folder::with_data();
    let table = |arguments: &str| folder.ok(&format!("table leaf_counts -n 20..21 {arguments}"));
    let text = " n          leaves\n20   1366985555372\n21  11654991274262  unconfirmed\n";
    assert_eq!(table("--columns n,leaves"), text);
    assert!(table("--columns n --format markdown").ends_with("|\n| 21 | unconfirmed |\n"));
    assert_eq!(table("--columns n --json"), "[{\"n\":20},{\"n\":21,\"unconfirmed\":true}]\n");
    let latex = table("--format latex");
    assert!(latex.contains("\n20 &") && latex.contains("\n21\\rlap{$^\\dagger$} &"), "{latex}");
    assert!(latex.contains("{$^\\dagger$Unconfirmed}"), "{latex}");
    let b_file = table("--columns leaves --format bfile");
    let remark = "n = 21 are unconfirmed; computed only by split in version 0.1.1\n20 136";
    assert!(b_file.starts_with(concat!("# queens ", env!("CARGO_PKG_VERSION"))), "{b_file}");
    assert!(b_file.contains(remark), "{b_file}");
    assert_eq!(table("--columns leaves --format bfile --confirmed"), "20 1366985555372\n");

    let marks = |arguments| folder.ok(&format!("table {arguments}")).matches("unconfirmed").count();
    assert_eq!([marks("leaf_lengths"), marks("activity -n 19..20")], [1, 20]);
    assert_eq!([marks("lex_first"), marks("estimates"), marks("limit --confirmed")], [0; 3]);
    folder.fails("table claims --confirmed", 2, "leave out --confirmed");
    let stderr = String::from_utf8(folder.run("table leaf_counts --confirmed", "").stderr).unwrap();
    assert!(stderr.contains("the unconfirmed rows of n = 21 are left out"), "{stderr}");
    folder.fails("table activity -n 21 --confirmed", 2, "n = 21 are all unconfirmed");

    let page = folder.ok("report -o -");
    assert!(
        page.contains("<small>unconfirmed</small> 21<")
            && page.contains("Unconfirmed: n\u{a0}=\u{a0}21.")
    );
    assert!(!page.contains("<small>unconfirmed</small> 20<"));
}

#[test]
fn a_second_method_confirms_a_row_until_it_is_edited() {
    let folder = Folder::new();
    let board = "-n 8 --block 1,1";
    let run =
        |method| folder.ok(&format!("analyze leaf-counts {board} --method {method} --no-plots"));
    let is_marked = || folder.ok(&format!("table leaf_counts {board}")).contains("unconfirmed");
    assert!(!run("walk").contains("confirmed") && !run("walk").contains("confirmed"));
    assert!(is_marked(), "no test knows this board");
    assert!(run("split").contains("n = 8 confirmed: another method") && !is_marked());

    let file = format!("data/{}/leaf_counts.csv", Variant::default().with_blocked(1, 1).name());
    let stored = folder.read(&file);
    folder.write(&file, stored.replace('\n', ",mine\n"));
    assert!(!is_marked(), "a column of one's own is no edit");
    folder.write(&file, stored.replace("\n8,", "\n8,1"));
    assert!(is_marked());

    folder.write("data/mine.csv", "n,value\n1000,1\n");
    assert_eq!(folder.ok("table mine --confirmed --format bfile"), "1000 1\n");
}
