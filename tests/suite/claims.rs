//! `queens claims` and `queens table`, on the committed tables.

use crate::common::Folder;

/// What the data says of a claim, and the verdict.
fn judged(folder: &Folder, id: &str) -> (String, String) {
    folder.ok("claims");
    let row = folder.rows("claims").into_iter().find(|row| row[0] == id).unwrap();
    (row[3].clone(), row[4].clone())
}

fn alter(folder: &Folder, table: &str, from: &str, to: &str) {
    let file = format!("data/{table}.csv");
    assert!(folder.read(&file).contains(from), "{from}");
    folder.write(&file, folder.read(&file).replace(from, to));
}

#[test]
fn the_committed_verdicts_are_those_of_the_committed_rows() {
    let folder = Folder::with_data();
    let committed = folder.read("data/claims.csv");
    assert!(folder.ok("claims").ends_with("23 claims: 14 hold, 9 partly, 0 fail, 0 untested\n"));
    assert_eq!(folder.read("data/claims.csv"), committed);
    let errata = [
        "n = 7, length 5 is 41.24, not 31.23; n = 9, length 8 is 24.32, not 34.32",
        "it falls except at n = 12, 15",
        "3183, 628169",
        "false at n = 26, 32",
        "\"10, 19, 24, 26\"",
        "false at n = 1, 5",
        "differ by 0.0006",
    ];
    errata.iter().for_each(|erratum| assert!(committed.contains(erratum), "{erratum}"));
}

#[test]
fn verdicts_follow_the_data() {
    let changes = [
        ("leaf_counts", "\n8,736,", "\n8,738,", "leaf-totals", "partly"),
        ("leaf_counts", "\n8,736,92,", "\n8,736,93,", "even-count", "partly"),
        ("leaf_counts", "\n13,1716652,", "\n13,1000000,", "log-gap", "partly"),
        ("leaf_counts", "\n7,194,40,", "\n7,194,42,", "share-values", "partly"),
        ("leaf_counts", "\n8,736,", "\n8,7.4E+2,", "leaf-totals", "untested"),
        ("symmetry", "\n9,2936,1468,0,0,", "\n9,2936,1468,0,1,", "complement", "partly"),
        ("symmetry", "\n9,2936,1468,", "\n9,2936,1400,", "position-symmetry", "partly"),
        ("activity", "\n9,1,2,30,", "\n9,1,2,31,", "activity-symmetry", "partly"),
        ("stop_row", "\n1000,619,", "\n1000,620,", "stop-rows", "partly"),
        ("first_solution", "\n8,43,42,", "\n8,43,0,", "short-first", "partly"),
    ];
    for (table, from, to, id, verdict) in changes {
        let folder = Folder::with_data();
        assert_ne!(judged(&folder, id).1, verdict, "{id}");
        alter(&folder, table, from, to);
        assert_eq!(judged(&folder, id).1, verdict, "{id}");
    }
}

#[test]
fn a_claim_fails_when_every_check_does() {
    let folder = Folder::with_data();
    alter(&folder, "leaf_counts", "\n13,1716652,", "\n13,1000000,");
    alter(&folder, "leaf_counts", "\n16,415515376,", "\n16,100000000,");
    assert_eq!(judged(&folder, "log-gap"), ("2.6076 and 1.9124".into(), "fails".into()));
}

#[test]
fn an_untested_claim_names_a_command_that_tests_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("data")).unwrap();
    let (computed, verdict) = judged(&folder, "activity-table");
    assert_eq!(verdict, "untested");
    folder.ok(computed.split('`').nth(1).unwrap().strip_prefix("queens ").unwrap());
    assert_eq!(judged(&folder, "activity-table").1, "holds");
    assert!(folder.ok("claims --data 'my runs'").contains("-n 7..16 --data 'my runs'`"));
}

#[test]
fn two_tables_are_laid_out_as_the_articles() {
    let folder = Folder::with_data();
    let lengths = folder.ok("table leaf_lengths -n 7..8 --format markdown").replace(' ', "");
    assert!(
        lengths
            .ends_with("|7|10.31|**41.24**|27.84|20.62||\n|8|2.45|20.38|**34.78**|29.89|12.50|\n")
    );
    let activity = folder.ok("table activity -n 8");
    assert!(activity.lines().nth(2).unwrap().ends_with("1   4   8  16  18  18  16   8   4"));
    let latex = folder.ok("table estimates -n 27 --format latex");
    assert!(latex.contains("standard\\_error") && latex.contains("\\times 10^{17}$"));
    let json =
        r#"[{"n":8,"leaves":736,"complete":92,"short":644,"nodes":2057,"complete_share":0.125}]"#;
    assert_eq!(folder.ok("table leaf-counts -n 8 --json").trim(), json);
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::new();
    folder.write("data/notes.csv", "n,note\n8,a|b <i> \\input{x} 5%\n");
    assert!(folder.ok("table notes --format markdown").contains(r"a\|b \<i> \\input{x} 5%"));
    let latex = r"a$|$b $<$i$>$ \textbackslash{}input\{x\} 5\%";
    assert!(folder.ok("table notes --format latex").contains(latex));
}

#[test]
fn a_missing_table_names_the_command_that_makes_it() {
    let folder = Folder::new();
    folder.fails("table gaps", 2, "data/gaps.csv has no rows; run `queens analyze gaps`");
    folder.fails("table gaps -n 9", 2, "for n = 9; run `queens analyze gaps -n 9`");
    folder.fails("table gasp", 2, "use one of: leaf_counts");
}

#[test]
fn claims_are_printed_where_their_file_cannot_be_written_and_nothing_is_created() {
    let folder = Folder::new();
    assert!(folder.ok("claims --data typo").contains("untested"));
    assert!(!folder.path("typo").exists());

    folder.write("data/claims.csv", "old");
    let mut permissions = std::fs::metadata(folder.path("data/claims.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("data/claims.csv"), permissions).unwrap();
    crate::common::failed(folder.run("claims", ""), 0, "note: cannot write data/claims.csv");
    assert_eq!(folder.read("data/claims.csv"), "old");
}

#[test]
fn what_a_user_adds_to_the_claims_stays_with_its_claim() {
    let folder = Folder::with_data();
    let committed = folder.read("data/claims.csv");
    let (header, rows) = committed.split_once('\n').unwrap();
    let noted = |row: &str| format!("{row},on {}\n", row.split(',').next().unwrap());
    let file = |rows: String| format!("My reading\n{header},remark\n{rows}mine,a,b,c,fails,new\n");
    folder.write("data/claims.csv", file(rows.lines().rev().map(noted).collect()));
    folder.ok("claims");
    assert_eq!(folder.read("data/claims.csv"), file(rows.lines().map(noted).collect()));

    alter(&folder, "leaf_counts", "\n8,736,", "\n8,738,");
    folder.ok("claims");
    assert!(folder.read("data/claims.csv").contains(",partly,on leaf-totals\n"));
}

#[test]
fn an_unrelated_file_of_that_name_is_left_alone() {
    let folder = Folder::new();
    for other in ["policy,amount\n17,250\n", "id,claim,stated,computed,verdict\n1,hail,9,7,paid\n"]
    {
        folder.write("data/claims.csv", other);
        crate::common::failed(folder.run("claims", ""), 0, "not saved; data/claims.csv:");
        folder.fails("analyze --no-plots", 2, "data/claims.csv:");
        assert!(!folder.path("data/stop_row.csv").exists(), "it is refused before the work");
        assert_eq!(folder.read("data/claims.csv"), other);
    }
}
