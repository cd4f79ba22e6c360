//! Row and column orders, as a user gives them. `options.rs` holds them against the definitions.

use crate::common::Folder;
use queens::{Order, Search, Variant};
use serde_json::Value;

fn first(folder: &Folder, arguments: &str) -> Value {
    folder.ok(&format!("first {arguments} --stats --json")).parse().unwrap()
}

/// Not published: from a separate plain walk, written from the definitions.
#[test]
fn the_named_orders_have_the_known_trees_and_first_solutions() {
    // The leaves and nodes of n = 10, and the first solution's step and placements at n = 20.
    let known = [
        ("plain", "top-down", "middle-out", [12774, 35539, 56, 205]),
        ("plain", "middle-out", "left-right", [12774, 35539, 2330, 5973]),
        ("plain", "middle-out", "middle-out", [12774, 35539, 91420, 257801]),
        ("plain", "outside-in", "left-right", [33310, 85121, 387315, 1036491]),
        ("plain", "top-down", "outside-in", [12774, 35539, 22210, 58902]),
        ("forward-checking", "top-down", "middle-out", [11068, 27833, 54, 193]),
        ("forward-checking", "middle-out", "left-right", [10260, 25041, 1531, 3519]),
        ("forward-checking", "middle-out", "middle-out", [10260, 25041, 62843, 144936]),
        ("forward-checking", "outside-in", "left-right", [24780, 53697, 258847, 550570]),
        ("forward-checking", "top-down", "outside-in", [11068, 27833, 16955, 39292]),
        ("fewest-options", "top-down", "middle-out", [5716, 19745, 70, 303]),
        ("fewest-options", "middle-out", "left-right", [4486, 16471, 11, 52]),
        ("fewest-options", "middle-out", "middle-out", [4486, 16471, 12, 58]),
        ("fewest-options", "outside-in", "left-right", [5980, 20569, 17, 89]),
        ("fewest-options", "top-down", "outside-in", [5716, 19745, 2822, 10455]),
    ];
    let folder = Folder::new();
    for (search, rows, columns, [leaves, nodes, step, placements]) in known {
        let options = format!("--search {search} --row-order {rows} --column-order {columns}");
        folder.ok(&format!("analyze leaf-counts -n 10 --no-plots {options}"));
        let counts = folder.ok(&format!("table leaf_counts --json {options}"));
        let (counts, first) =
            (&counts.parse::<Value>().unwrap()[0], first(&folder, &format!("20 {options}")));
        let found = [&counts["leaves"], &counts["nodes"], &first["step"], &first["placements"]];
        assert_eq!(
            found,
            [leaves, nodes, step, placements].map(Value::from).each_ref(),
            "{options}"
        );
    }
}

/// The subtree that holds such a solution is far too large to be counted whole.
#[test]
fn a_short_search_of_a_wide_board_is_not_held_up_by_what_follows_it() {
    let folder = Folder::new();
    for search in Search::ALL {
        let first =
            first(&folder, &format!("64 --column-order random:1 --search {search} --timeout 60"));
        let variant = Variant::from(*search).with_column_order(Order::Random(1));
        let leaf = queens::Tree::new(64, &variant).unwrap().leaves().find(|it| it.is_complete());
        assert_eq!(first["step"], leaf.unwrap().step() as u64);
    }
}

#[test]
fn cells_are_tried_in_the_column_order() {
    // 2 is tried at once. The second row tries 2, 3, 1 and 4, the third 2, 3 and 1, and the last 2 and 3.
    assert_eq!(first(&Folder::new(), "4 --column-order middle-out")["cells_tried"], 10);
}

#[test]
fn a_wrong_order_is_refused_at_its_first_wrong_entry() {
    let folder = Folder::new();
    for (arguments, message) in [
        ("leaves 4 --row-order 3,1,3,2", "entry 3 of the row order gives row 3 again"),
        ("first 4 --column-order 3,1,5,2", "entry 3 of the column order, 5, is off the board"),
        ("subtrees 5 --row-order 3,1,4,2", "ends after entry 4, without row 5"),
        ("analyze gaps -n 4..5 --row-order 3,1,4,2", "without row 5"),
        ("analyze gaps --row-order 3,1,4,2", "a listed order is for one size"),
        ("first 4 --row-order left-right", "there is no row order"),
        ("first 4 --row-order random:x", "in the row order"),
        ("leaves 8 --row-order middle-out --prefix 1", "does not fill the rows from the top"),
        ("first 8 --column-order middle-out --proof p", "only the usual orders"),
        ("analyze first-costs -n 8 --column-order middle-out", "first-costs"),
        ("analyze gaps -n 8 --cutoff 5", "a cutoff needs the pass `first-costs`"),
    ] {
        folder.fails(arguments, 2, message);
    }
    assert!(!folder.path("data").exists());
}

#[test]
fn a_study_runs_each_order_and_its_shards_merge() {
    let folder = Folder::new();
    let orders = "row_order = ['middle-out', [2, 1, 3, 4, 5, 6]]\ncolumn_order = 'random:3'";
    let costs = "passes = 'first-costs'\nsizes = '12'\nsamples = 20\ncutoff = 30";
    folder.write(
        "mine.toml",
        format!("[[run]]\npasses = 'symmetry'\nsizes = '6'\n{orders}\n[[run]]\n{costs}\nsearch = 'fewest-options'"),
    );
    folder.ok("analyze --study mine.toml --data whole --no-plots");
    for shard in ["0/2", "1/2"] {
        folder.ok(&format!("analyze --study mine.toml --checkpoint saved --shard {shard}"));
    }
    folder.ok("merge saved --no-plots");
    let random = Variant::default().with_column_order(Order::Random(3));
    for (variant, table) in [
        (random.clone().with_row_order(Order::MiddleOut), "symmetry"),
        (random.with_row_order(Order::Listed(vec![2, 1, 3, 4, 5, 6])), "symmetry"),
        (Search::FewestOptions.into(), "first_costs"),
    ] {
        let file = format!("{}/{table}.csv", variant.name());
        assert_eq!(folder.read(&format!("data/{file}")), folder.read(&format!("whole/{file}")));
    }
    let runs = folder.rows("fewest-options/first_costs");
    assert_eq!((runs.len(), &runs[19][..4]), (20, &["12", "1", "30", "20"].map(String::from)[..]));
}

#[test]
fn whether_a_run_found_a_solution_is_a_boolean_and_a_users_word_is_text() {
    let folder = Folder::new();
    let header = "n,seed,cutoff,run,placements,found,note";
    folder.write("data/first_costs.csv", format!("{header}\n8,1,9,1,9,FALSE,true\n"));
    assert!(folder.ok("table first_costs --json").contains(r#""found":false,"note":"true""#));
}

#[test]
fn fewer_runs_of_first_costs_leave_the_others_stored() {
    let folder = Folder::new();
    folder.ok("analyze first-costs -n 10 --samples 9 --no-plots");
    let stored = folder.rows("first_costs");
    folder.ok("analyze first-costs -n 10 --samples 3");
    assert_eq!((stored.len(), folder.rows("first_costs")), (9, stored));
}

#[test]
fn a_list_in_the_usual_order_is_that_order() {
    let (folder, usual) =
        (Folder::new(), Vec::from_iter((1..=48).map(|it| it.to_string())).join(","));
    let listed = format!("--row-order {usual} --column-order {usual}");
    for command in ["first 48 --timeout 60", "leaves 48 --prefix 7 --limit 9 --no-steps"] {
        assert_eq!(folder.ok(&format!("{command} {listed}")), folder.ok(command));
    }
}

#[test]
fn the_claims_of_a_listed_order_ask_only_for_its_size() {
    let claims = Folder::new().ok("claims --row-order 3,1,4,2");
    assert!(claims.contains("analyze symmetry -n 4 ") && !claims.contains(".."), "{claims}");
}

#[test]
fn the_subtrees_below_a_prefix_are_those_of_the_whole_list() {
    let folder = Folder::new();
    for order in ["left-right", "middle-out"] {
        let ask =
            |options: &str| folder.ok(&format!("subtrees 11 --column-order {order} {options}"));
        let all = ask("--depth 3");
        let own = all.lines().filter(|row| row.starts_with("9 ") || row.starts_with("prefix"));
        assert!(own.eq(ask("--prefix 9 --depth 2").lines()), "{order}");
    }
    let bare = folder.ok("subtrees 4 --prefix 2 --no-steps");
    assert_eq!(bare, "prefix,nodes,leaves,complete\n2 4,3,1,1\n");
}

/// The rows filled so far are always a band, and a band has as many placements wherever it lies.
#[test]
fn the_committed_trees_of_top_down_and_middle_out_have_as_many_nodes() {
    let folder = Folder::with_all_data();
    let [top_down, middle_out] =
        ["", "rows-middle-out/"].map(|it| folder.rows(&format!("{it}leaf_lengths")));
    assert_eq!(middle_out.last().unwrap()[0], "16");
    assert_eq!(middle_out, top_down[..middle_out.len()]);
}
