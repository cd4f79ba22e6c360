//! Other rules, boards and searches, through the commands and the passes.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::Folder;
use queens::analysis::{Analysis, Method};
use queens::board::{Position, Symmetry};
use queens::tree::Leaf;
use queens::{
    Context, DataFolder, Leaves, Pass, Request, Rules, Search, Table, Tables, Task, Tree, Variant,
};

fn run(passes: &[&str], n: u32, variant: &Variant) -> Tables {
    let mut request = Request::passes(passes, n).unwrap();
    request.variant = variant.clone();
    request.run(&Context::default()).unwrap()
}

fn column(table: &Table, name: &str) -> Vec<u128> {
    table.rows().map(|row| row.count(name).unwrap_or(0)).collect()
}

/// Each set of rules with each search, on an empty board and on two with closed cells.
fn variants() -> impl Iterator<Item = Variant> {
    let boards = [
        Variant::default(),
        Variant::default().with_blocked(1, 1).with_blocked(7, 7),
        Variant::default().with_queen(4, 4),
    ];
    let with_rules =
        |board: Variant| Rules::ALL.iter().map(move |&it| board.clone().with_rules(it));
    let with_search = |it: Variant| Search::ALL.iter().map(move |&s| it.clone().with_search(s));
    boards.into_iter().flat_map(with_rules).flat_map(with_search)
}

#[test]
fn every_pass_tells_what_the_list_of_leaves_does() {
    const N: u32 = 7;
    let exact =
        ["leaf-counts", "activity", "gaps", "sequence", "solution-counts", "first-solution"];
    let others = ["trace", "stop-row", "estimate", "estimate-activity"];
    for variant in variants() {
        let tables = run(&[&exact[..], &others].concat(), N, &variant);
        let leaves: Vec<Leaf> = Tree::new(N, &variant).unwrap().leaves().collect();
        let solutions: Vec<&Leaf> = leaves.iter().filter(|leaf| leaf.is_complete()).collect();
        let is = |table: &str, name: &str, expected: Vec<usize>| {
            let expected: Vec<_> = expected.into_iter().map(|it| it as u128).collect();
            assert_eq!(column(&tables[table], name), expected, "{table}.{name}, {variant}");
        };
        is("leaf_counts", "leaves", vec![leaves.len()]);
        is("leaf_sequence", "length", leaves.iter().map(Leaf::length).collect());
        is("first_solution", "step", vec![solutions.first().map_or(0, |it| it.step() as usize)]);
        is("stop_row", "stop_row", vec![(leaves[0].length() + 1) % (N as usize + 1)]);

        let through = |cell: usize| {
            let (row, column) = (cell / N as usize, (cell % N as usize + 1) as u8);
            solutions.iter().filter(|it| it.columns()[row] == column).count()
        };
        is("activity", "count", (0..(N * N) as usize).map(through).collect());
        let mut gaps = BTreeMap::new();
        for pair in solutions.windows(2) {
            *gaps.entry((pair[1].step() - pair[0].step() - 1) as usize).or_insert(0) += 1;
        }
        is("gaps", "gap", gaps.keys().copied().collect());
        is("gaps", "count", gaps.into_values().collect());

        let board = |leaf: &&Leaf| {
            Position::from_columns(N, &Vec::from_iter(leaf.columns().iter().map(|&c| c.into())))
        };
        let (boards, group) = (Vec::from_iter(solutions.iter().map(board)), variant.symmetries(N));
        let least = |board| group.iter().map(|it| it.position(board)).min();
        let kept_by = |it: Symmetry| boards.iter().filter(|&b| it.position(b) == *b).count();
        is("solution_counts", "total", vec![boards.len()]);
        is("solution_counts", "unique", vec![BTreeSet::from_iter(boards.iter().map(least)).len()]);
        is("solution_counts", "half_turn", vec![kept_by(Symmetry::ROTATE_180)]);
        is("solution_counts", "quarter_turn", vec![kept_by(Symmetry::ROTATE_90)]);

        let moves =
            |way| tables["trace"].rows().filter(|it| it.text("direction") == Some(way)).count();
        is("first_solution", "placements", vec![moves("forward")]);
        is("first_solution", "backtracks", vec![moves("back")]);

        // So small a tree fits a probe whole.
        let estimate = tables["estimates"].rows().find(|it| it.text("quantity") == Some("leaves"));
        assert_eq!(estimate.unwrap().real("estimate"), Some(leaves.len() as f64), "{variant}");
        for (cell, row) in tables["activity_estimates"].rows().enumerate() {
            let found = row.real("share").unwrap_or(0.0) * solutions.len() as f64;
            assert!((found - through(cell) as f64).abs() < 1e-3, "{variant}");
        }
    }
}

/// OEIS A051906, A051223 and A099152.
#[test]
fn counts_and_estimates_agree_with_the_published_numbers() {
    let folder = Folder::new();
    let published = [
        ("torus", 17, 140_692),
        ("torus", 24, 0),
        ("superqueens", 15, 32_516),
        ("semi-queens", 12, 4_698_655),
    ];
    for (rules, n, count) in published {
        assert_eq!(folder.ok(&format!("count {n} --rules {rules}")), format!("{count}\n"));
    }
    for search in [Search::Plain, Search::FewestOptions] {
        let tables = run(&["estimate"], 17, &Variant::from(Rules::Torus).with_search(search));
        let row = tables["estimates"].rows().next().unwrap();
        let (value, error) = (row.real("estimate").unwrap(), row.real("standard_error").unwrap());
        assert!((value - 140_692.0).abs() < 4.0 * error && error < 0.1 * value, "{value} {error}");
    }
}

#[test]
fn the_split_serves_where_it_is_sound() {
    let by = |pass, n, variant: Variant, method| {
        let mut analysis = Analysis::passes([pass], n).unwrap();
        analysis.method = method;
        let mut request = Request::from(analysis);
        request.variant = variant;
        request
            .run(&Context::default())
            .map(|tables| tables.iter().map(Table::to_csv).collect::<String>())
    };
    let sound = [
        ("leaf-counts", Rules::SemiQueens.into()),
        ("leaf-counts", Rules::Torus.into()),
        ("leaf-counts", Variant::default().with_queen(3, 4).with_blocked(1, 1)),
        ("activity", Search::FewestOptions.into()),
    ];
    for (pass, variant) in sound {
        let walked = by(pass, 10, Variant::clone(&variant), Method::Walk).unwrap();
        assert_eq!(by(pass, 10, variant, Method::Split).unwrap(), walked);
    }
    let unsound = [
        ("leaf-counts", Rules::Superqueens.into()),
        ("leaf-counts", Rules::Torus.into()),
        ("leaf-counts", Search::ForwardChecking.into()),
        ("activity", Rules::SemiQueens.into()),
    ];
    for (pass, variant) in unsound {
        assert!(
            by(pass, 9, variant, Method::Split).unwrap_err().to_string().contains("use the walk")
        );
    }
}

#[test]
fn empty_rows_are_written_and_read_back() {
    let folder = Folder::new();
    let list = folder.ok("leaves 8 --search fewest-options");
    let line = list.lines().find(|line| line.contains('.')).unwrap();
    let (step, columns) = (line.split(',').next().unwrap(), line.rsplit(',').next().unwrap());
    assert_eq!(folder.ok(&format!("locate 8 {columns} --search fewest-options")).trim(), step);
    let json =
        folder.ok(&format!("leaves 8 --search fewest-options --json --from {step} --limit 1"));
    assert!(json.contains(&columns.replace(' ', ",").replace('.', "null")), "{json}");
    folder.fails("leaves 8 --search fewest-options --prefix 1", 2, "no prefixes");

    let root = folder.ok("leaves 2 --block 1,1 --block 1,2");
    assert_eq!(root, "step,length,complete,arrangement\n1,0,false,\n");
}

#[test]
fn each_variant_has_a_folder_that_no_other_can_write_to() {
    let folder = Folder::new();
    folder.ok("analyze leaf-counts -n 5..7 --rules torus --search fewest-options");
    assert!(folder.path("plots/torus+fewest-options/growth.png").exists());
    assert!(!folder.path("data/leaf_counts.csv").exists());
    let table = folder.ok(
        "table leaf_counts --rules torus --search fewest-options --columns n,leaves --format bfile",
    );
    assert!(table.ends_with("\n7 42\n"), "{table}");

    for cell in ["1,1", "1,2"] {
        folder.ok(&format!("analyze leaf-counts -n 6 --block {cell} --no-plots"));
    }
    let [first, second] = [1, 2].map(|it| Variant::default().with_blocked(1, it).name());
    let file = |name: &str, file: &str| format!("data/{name}/{file}");
    let stored = folder.read(&file(&first, "leaf_counts.csv"));
    assert_ne!(stored, folder.read(&file(&second, "leaf_counts.csv")));

    folder.write(&file(&first, "variant.toml"), folder.read(&file(&second, "variant.toml")));
    folder.fails("analyze leaf-counts -n 7 --block 1,1", 2, "variant.toml");
    folder.fails(
        "analyze leaf-counts -n 8 --data data/torus+fewest-options",
        2,
        "the folder of a variant",
    );
    assert_eq!(folder.read(&file(&first, "leaf_counts.csv")), stored);
}

#[test]
fn mistakes_are_refused_with_their_mend() {
    let folder = Folder::new();
    folder.write("four.txt", ".Q..\n....\n....\n....\n");
    for (command, words) in [
        ("leaves 4 --block 5,1", "off a board with n = 4"),
        ("leaves 4 --rules rooks", "torus"),
        ("leaves 5 --board four.txt", "four.txt"),
        ("analyze lex-first -n 8 --rules torus", "does not apply"),
        ("analyze limit --search fewest-options", "does not apply"),
        ("analyze estimate -n 65 --rules torus", "from 1 to 64"),
        ("analyze trace -n 16 --rules torus", "first-solution"),
        ("count 29 --rules torus", "from 1 to 28"),
    ] {
        folder.fails(command, 2, words);
    }
    let clash = folder.run("leaves 6 --queen 1,1 --queen 3,3 --only complete", "");
    assert!(String::from_utf8_lossy(&clash.stderr).contains("(1,1) and (3,3) share the diagonal"));
    assert_eq!(crate::common::succeeded(clash).lines().count(), 1);
}

#[test]
fn a_study_of_variants_is_sharded_judged_and_compared() {
    let (whole, sharded) = (Folder::new(), Folder::new());
    let study = "[[run]]\npasses = [\"leaf-counts\", \"symmetry\", \"first-solution\"]\nsizes = \"2..9\"\n\
        rules = [\"queens\", \"semi-queens\"]\n\n[[chart]]\nname = \"growth\"\ncompare = \"all\"\n";
    [&whole, &sharded].iter().for_each(|folder| folder.write("two.toml", study));
    whole.ok("analyze --study two.toml");
    for shard in 0..3 {
        sharded.ok(&format!("analyze --study two.toml --checkpoint run --shard {shard}/3"));
    }
    assert!(sharded.ok("status run").contains("n=9 variant=semi-queens"));
    sharded.ok("merge run");
    for table in ["leaf_counts", "semi-queens/leaf_counts", "semi-queens/symmetry"] {
        assert_eq!(sharded.rows(table), whole.rows(table));
    }
    assert!(sharded.path("plots/two/growth-compared.png").exists());

    let verdicts: BTreeMap<_, _> = whole
        .rows("semi-queens/claims")
        .into_iter()
        .map(|row| (row[0].clone(), row[4].clone()))
        .collect();
    assert_eq!((&*verdicts["complement"], &*verdicts["golden-ratio"]), ("fails", "untested"));
    assert!(!verdicts.contains_key("leaf-totals"));
    let compared = whole.ok("claims --compare all");
    assert!(compared.contains("false first at n = 2"), "{compared}");
}

#[test]
fn a_pass_of_ones_own_takes_a_variant() {
    let pass = |n| {
        let visit = |all: &mut u128, leaves: &Leaves| *all += leaves.solutions().count() as u128;
        Task::walk(&Tree::new(n, &Rules::SemiQueens.into())?, "complete v1", visit, move |all| {
            let mut table = Table::new("complete", n, &["solutions"]);
            table.push(&[&all]);
            vec![table]
        })
    };
    let folder = Folder::new();
    pass.save(7..=8, &DataFolder::new(folder.path("data")), &Context::default()).unwrap();
    assert_eq!(folder.read("data/semi-queens/complete.csv"), "n,solutions\n7,405\n8,2113\n");
}

#[test]
fn a_pass_on_other_sizes_keeps_the_variants_of_its_study() {
    let mut analysis = Analysis::passes(["leaf-counts"], 6).unwrap();
    analysis.study = Some(queens::analysis::Study::load("variants").unwrap());
    assert!(Request::from(analysis).variants().unwrap().contains(&Rules::Torus.into()));
}
