//! `queens report`. What the page does in a browser is tried by .ci/browser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::common::Folder;
use serde_json::Value;

fn page(folder: &Folder, arguments: &str) -> String {
    folder.ok(&format!("report -o - {arguments}"))
}

/// The boards that the page's script is given.
fn boards(page: &str) -> Value {
    let json = page.split_once("id=\"boards\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

fn unpack(packed: &Value) -> Vec<i64> {
    packed.as_str().unwrap().chars().map(|digit| digit.to_digit(36).unwrap().into()).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Whether two cells lie on one line, as a cell does with itself.
fn in_line(a: (i64, i64), b: (i64, i64)) -> bool {
    a.0 == b.0 || [0, (a.0 - b.0).abs()].contains(&(a.1 - b.1).abs())
}

/// The boards of the page of no tables. They take the longest to make.
static SMALL: LazyLock<Value> = LazyLock::new(|| boards(&page(&Folder::new(), "")));

#[test]
fn the_page_is_one_small_file_with_every_claim() {
    let folder = Folder::with_all_data();
    assert_eq!(folder.ok("report"), "report.html\n");
    let page = folder.read("report.html");
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    assert!(!page.contains(" src=") && !page.contains("href=\"http") && !page.contains("url("));
    assert!(!page.contains(" are missing") && !page.contains("For larger boards"));
    folder.ok("claims");
    for claim in folder.rows("claims") {
        let shown: Vec<_> = page.split(&format!("id=\"claim-{}\">", claim[0])).skip(1).collect();
        assert_eq!(shown.len(), 1, "{}", claim[0]);
        assert!(shown[0].trim().starts_with(&format!("<span class=\"verdict {}\">", claim[4])));
    }
    assert_eq!(self::page(&folder, "--threads 1 --kernel portable"), page);
}

#[test]
fn the_boards_obey_the_rules() {
    let boards = &*SMALL;
    for (n, tree) in (1..).zip(items(&boards["trees"])) {
        let leaves = items(&tree["leaves"]);
        for (leaf, attackers) in leaves.iter().zip(items(&tree["attackers"])) {
            let (queens, attackers) = (unpack(leaf), unpack(attackers));
            let dead = queens.len() as i64 + 1;
            assert_eq!(attackers.len() as i64, if dead > n { 0 } else { n });
            for (column, row) in (1..).zip(attackers) {
                assert!(in_line((row, queens[row as usize - 1]), (dead, column)));
            }
        }
    }
    // The article's figures for n = 10.
    let ten = &boards["trees"][9];
    assert_eq!((items(&ten["leaves"]).len(), &ten["solutions"][16]), (12774, &368.into()));
    let moves = items(&ten["traces"][0]["moves"]);
    assert_eq!((moves.len(), &moves[194]["leaf"]), (195, &36.into()));

    // By Burnside's lemma, the 12 distinct solutions of n = 8 are the mean number of fixed ones.
    let [symmetries @ .., glide] = items(&boards["trees"][7]["images"]) else { panic!() };
    assert_eq!(symmetries.iter().map(|s| items(&s["fixed"]).len()).sum::<usize>(), 8 * 12);
    let image = |number: &Value| &glide["of"][number.as_u64().unwrap() as usize - 1][0];
    assert!(items(&glide["fixed"]).iter().any(|number| image(number) == "64713528"));
}

#[test]
fn each_search_moves_by_its_own_rule() {
    for (n, tree) in (1..).zip(items(&SMALL["trees"])) {
        for trace in items(&tree["traces"]) {
            let mut steps = 1..;
            for step in items(&trace["moves"]) {
                let columns = unpack(&step["queens"]);
                let queens: Vec<_> = (1..).zip(columns.clone()).filter(|it| it.1 > 0).collect();
                let is_free = |cell| !queens.iter().any(|&queen| in_line(queen, cell));
                let free = |row| Vec::from_iter((1..=n).filter(|&column| is_free((row, column))));
                let mut empty = (1..=n).filter(|&row| columns[row as usize - 1] == 0);
                assert!(
                    empty.clone().all(|row| unpack(&step["free"][row as usize - 1]) == free(row))
                );

                let row = match trace["name"].as_str().unwrap() {
                    "plain" => empty.next(),
                    "forward-checking" => empty.min_by_key(|&row| !free(row).is_empty()),
                    _ => empty.min_by_key(|&row| free(row).len()),
                };
                let next = row.filter(|&row| !free(row).is_empty());
                assert_eq!(step["next"].as_i64(), next, "{step}");
                assert_eq!(step["leaf"].as_i64(), next.map_or_else(|| steps.next(), |_| None));
            }
        }
    }
}

#[test]
fn a_board_to_fill_by_hand_has_every_solution_and_attack() {
    // OEIS A000170.
    let totals = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200];
    let puzzles = items(&SMALL["puzzles"]);
    assert_eq!(Vec::from_iter(puzzles.iter().map(|it| items(&it["solutions"]).len())), totals);
    for (n, puzzle) in (1..).zip(puzzles) {
        let cells = (1..=n).flat_map(|row| (1..=n).map(move |column| (row, column)));
        let attacks =
            |queen| cells.clone().map(move |it| i64::from(it != queen && in_line(it, queen)));
        let listed = items(&puzzle["attacks"]).iter().flat_map(unpack);
        assert!(listed.eq(cells.clone().flat_map(attacks)), "n = {n}");
    }
}

#[test]
fn missing_tables_leave_their_commands() {
    let folder = Folder::new();
    folder.fails("report --data '<i>&'", 0, "lacks the rows");
    let page = folder.read("report.html");
    assert!(page.contains("<code>queens analyze gaps --data &#x27;&lt;i&gt;&amp;&#x27;</code>"));
    assert!(page.contains("For larger boards, run <code>queens analyze activity"));
    assert!(page.contains("verdict untested") && !page.contains("<i>&"));
    assert_eq!(items(&boards(&page)["firsts"]).len(), 20);
}

/// The commands that the page names for what it lacks.
fn advice(page: &str) -> BTreeSet<String> {
    let each = page.split("<code>queens ").skip(1).map(|it| it.split_once("</code>").unwrap().0);
    each.map(str::to_owned).collect()
}

/// Each runs in a folder of its own, where no other command can have made its rows. The next test
/// has those of the study of variants.
#[test]
fn each_command_that_the_page_names_makes_its_notice_go() {
    let commands = advice(&page(&Folder::new(), ""));
    assert!(commands.contains("analyze estimate-first") && commands.len() > 15, "{commands:?}");
    for command in commands.iter().filter(|command| !command.contains("--study")) {
        let folder = Folder::new();
        folder.ok(&format!("{command} --no-plots"));
        assert!(!advice(&page(&folder, "")).contains(command), "{command}");
    }
}

#[test]
fn the_commands_that_the_page_names_leave_no_notice_in_the_end() {
    let folder = Folder::new();
    // The menu of boards can always take another size, so its command stays.
    let named = || {
        let mut named = advice(&page(&folder, "--data mine"));
        named.retain(|command| !command.contains("lex-first"));
        named
    };
    let mut done = BTreeSet::new();
    loop {
        let commands = named();
        assert!(commands.is_disjoint(&done), "{:?}", commands.intersection(&done));
        if commands.is_empty() {
            break;
        }
        for command in &commands {
            // The study of variants takes minutes, and its first sizes serve as well.
            let sizes = match command.split_once(" --study") {
                None => "",
                Some(("analyze stop-row", _)) => "-n 100",
                Some(("analyze first-solution", _)) => "-n 7..13",
                Some(_) => "-n 7..11",
            };
            folder.ok(&format!("{command} {sizes} --no-plots"));
        }
        done.extend(commands);
    }
    assert!(done.len() > 15 && !folder.path("data").exists());
    let before = page(&folder, "--data mine");
    assert!(!before.contains(" are missing") && !before.contains("not shown"));
}

fn law<'a>(page: &'a str, id: &str) -> &'a str {
    page.split_once(&format!("<article id=\"{id}\"")).unwrap().1.split_once("</article>").unwrap().0
}

#[test]
fn a_law_shows_the_rows_that_are_stored_and_names_the_variants_that_are_not() {
    let folder = Folder::new();
    folder.ok("analyze gaps leaf-counts -n 8..10 --no-plots");
    folder.ok("analyze leaf-counts stop-row -n 7 --rules torus --no-plots");
    let page = page(&folder, "");
    let gaps = law(&page, "gaps");
    assert_eq!(gaps.matches("<figure").count(), 2);
    assert!(gaps.contains("<details>") && !gaps.contains("class=\"missing\""));
    let (searches, rules) = (law(&page, "looking-ahead"), law(&page, "other-rules"));
    assert!(searches.contains("7–48 for forward-checking and fewest-options are missing"));
    assert!(!searches.contains("<figure") && rules.contains("<figure"));
    assert!(rules.contains("=\u{a0}7 for queens, superqueens and semi-queens are missing"));
}

#[test]
fn one_usual_size_does_not_hide_the_other_stored_ones() {
    let folder = Folder::new();
    folder.ok("analyze gaps -n 9..11 --no-plots");
    assert!(law(&page(&folder, ""), "gaps").contains("n = 9<"));
}

#[test]
fn the_first_solutions_step_and_the_cost_of_restarts_have_their_numbers() {
    let page = page(&Folder::with_data(), "");
    let (first, restarts) = (law(&page, "first"), law(&page, "restarts"));
    assert!(first.contains(">1,403,907,282,465<") && first.contains(">115</td>"));
    assert!(restarts.contains("data-name=\"restarts\"") && restarts.contains(" it is 1,198"));
    let boards = boards(&page);
    let [name, step] = [0, 1].map(|it| &items(&boards["firsts"]).last().unwrap()["facts"][0][it]);
    assert!(name == "Step in the list, estimated" && step.as_str().unwrap().contains("e45 ± "));
}

#[test]
fn text_from_a_table_stays_text() {
    let folder = Folder::new();
    folder.write("data/gaps.csv", "n,gap,count,<u>note\n12,0,5,</script><img>{{ 1 }}\n");
    let page = page(&folder, "");
    assert!(page.contains("&lt;u&gt;note") && page.contains("&lt;img&gt;{{ 1 }}"));
    assert!(!page.contains("<u>") && !page.contains("<img"));
}

#[test]
fn a_fault_is_named_and_the_old_page_stays() {
    let folder = Folder::new();
    folder.write("report.html", "old");
    let header = "n,step,short_before,placements,backtracks,arrangement";
    folder.write("data/first_solution.csv", format!("{header}\n21,1,0,21,0,{}\n", "1 ".repeat(21)));
    folder.fails("report", 2, "is no solution; run `queens analyze first-solution -n 21`");
    folder.write("data/gaps.csv", "n,gap,count\n12,0,many\n");
    folder.fails("report", 2, "gaps.csv:2");
    folder.fails("report -o nowhere/page.html", 1, "cannot write nowhere/page.html");
    assert_eq!(folder.read("report.html"), "old");
}

#[test]
fn first_arrangements_come_from_both_tables() {
    let folder = Folder::new();
    folder.ok("analyze first-solution -n 21 --no-plots");
    folder.ok("analyze lex-first -n 21,23 --no-plots");
    let boards = boards(&page(&folder, ""));
    let [.., stepped, bare] = items(&boards["firsts"]) else { panic!() };
    assert_eq!((&stepped["n"], &stepped["facts"][0][1]), (&21.into(), &"3,183".into()));
    assert_eq!((items(&bare["columns"]).len(), items(&bare["facts"]).len()), (23, 0));

    // Its mirror image is a solution too, but the two cannot both be the first.
    let mirrored =
        items(&stepped["columns"]).iter().map(|it| (22 - it.as_u64().unwrap()).to_string());
    folder.write(
        "data/lex_first.csv",
        format!("n,arrangement\n21,{}\n", Vec::from_iter(mirrored).join(" ")),
    );
    folder.fails("report", 2, "n = 21 differs from that in first_solution.csv");
}
