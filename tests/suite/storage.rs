//! Nothing that is stored in `data/` is lost, whatever happens to a run or to a table.

use std::process::Stdio;
#[cfg(unix)]
use std::{process::Command, time::Duration};

use crate::common::Folder;

const COUNTS: &str = "data/leaf_counts.csv";

fn sizes(folder: &Folder) -> Vec<u32> {
    folder.rows("leaf_counts").iter().map(|row| row[0].parse().unwrap()).collect()
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_work() {
    let folder = Folder::new();
    folder.write("taken", "a file");
    folder.fails("analyze leaf-counts -n 25 --data taken/data", 1, "taken/data");
    folder.fails("analyze leaf-counts -n 25 --plots taken/plots", 1, "taken/plots");
}

#[test]
fn runs_side_by_side_lose_no_rows() {
    let folder = Folder::new();
    let start = |first: u32| {
        let sizes = format!("{first},{},{}", first + 4, first + 8);
        let mut command = folder.command(&format!("analyze leaf-counts -n {sizes} --no-plots -q"));
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in [1, 2, 3, 4].map(start) {
        assert!(run.wait().unwrap().success());
    }
    assert!(sizes(&folder).into_iter().eq(1..=12));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_sizes_that_had_ended() {
    for (signal, code) in
        [("INT", Some(130)), ("TERM", Some(143)), ("HUP", Some(129)), ("KILL", None)]
    {
        // Under `nohup` the command inherits that SIGHUP is ignored, and rightly goes on.
        let probe = || Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
        if signal == "HUP" && probe().success() {
            continue;
        }
        let folder = Folder::new();
        let mut command = folder.command("analyze leaf-counts -n 8,24 --no-plots");
        let mut run = command.stderr(Stdio::null()).spawn().unwrap();
        while !folder.path("data/leaf_lengths.csv").exists() {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", run.id())).status().unwrap();
        assert_eq!(run.wait().unwrap().code(), code);
        assert_eq!(sizes(&folder), [8]);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_finds_no_room_leaves_the_old_table() {
    let folder = Folder::new();
    folder.ok("analyze sequence -n 5 --no-plots");
    let before = folder.read("data/leaf_sequence.csv");
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" analyze sequence -n 9 --no-plots";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_queens")]).current_dir(folder.path(""));
    crate::common::failed(shell.output().unwrap(), 1, "cannot write data/leaf_sequence.csv");
    assert_eq!(folder.read("data/leaf_sequence.csv"), before);
    let names = std::fs::read_dir(folder.path("data")).unwrap().map(|entry| entry.unwrap().path());
    assert!(!names.into_iter().any(|name| name.extension().is_some_and(|e| e == "tmp")));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_a_save_leaves_all_tables_as_they_were() {
    let folder = Folder::new();
    folder.ok("analyze leaf-counts -n 1..9 --no-plots");
    let files = || ["leaf_counts", "leaf_lengths", "provenance"].map(|name| folder.rows(name));
    let before = files();
    // The limit is 1 kB: room for the provenance and the counts, but not for the lengths after them.
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" analyze leaf-counts -n 10 --no-plots";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_queens")]).current_dir(folder.path(""));
    crate::common::failed(shell.output().unwrap(), 1, "cannot write data/leaf_lengths.csv");
    assert_eq!(files(), before);
}

#[test]
fn a_damaged_table_is_named_with_its_line_and_left_alone() {
    let folder = Folder::new();
    folder.ok("analyze leaf-counts -n 7..9 --no-plots");
    let damaged = folder.read(COUNTS).replace("736", "7x6");
    folder.write(COUNTS, &damaged);
    for command in ["analyze leaf-counts -n 25", "table leaf_counts", "claims"] {
        folder.fails(command, 2, "leaf_counts.csv:3: `7x6` under `leaves`");
    }
    assert_eq!(folder.read(COUNTS), damaged);
}

#[test]
fn a_cut_arrangement_is_not_taken_for_a_whole_one() {
    let folder = Folder::new();
    folder.write("data/lex_first.csv", "n,arrangement\n5,1 3 5");
    folder.fails(
        "analyze lex-first -n 4",
        2,
        "lex_first.csv:2: `1 3 5` under `arrangement` does not have 5",
    );
}

#[test]
fn a_spreadsheets_copy_is_read_and_its_rounded_counts_stay_marked() {
    let folder = Folder::new();
    folder.write(
        COUNTS,
        "\u{feff}Leaves;;;;;\r\n\r\nleaves;N;complete;short;nodes;complete_share\r\n\
         736;8;92;644;2057;0,125\r\n;;;;;\r\n\
         2,15594E+10;18;666090624;20893335558;59365844491;0,030895564\r\n",
    );
    let output = folder.run("analyze leaf-counts -n 4 --no-plots", "");
    crate::common::failed(output, 0, "`queens analyze leaf-counts -n 18` restores them");
    let saved = folder.read(COUNTS);
    folder.write(COUNTS, saved.strip_prefix("Leaves\n\n").expect("the title is kept"));
    let rows = folder.rows("leaf_counts");
    assert_eq!(rows[1], ["8", "736", "92", "644", "2057", "0.125"]);
    assert_eq!(rows[2][..3], ["18", "2.15594E+10", "666090624"]);
}
