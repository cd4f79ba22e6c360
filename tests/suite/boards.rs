//! `solve`, `check` and `show`.

use std::fs;

use crate::common::{Folder, failed, succeeded};

const FIRST: &str = "1 5 8 6 3 7 2 4\n";
/// Past this n, arrays are streamed.
const LONG: u32 = 1_000_001;

/// What `check` prints for a board that is no solution.
#[track_caller]
fn rejected(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> String {
    let output = folder.run(&format!("check {arguments}"), input);
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn npy(length: u64, columns: &[u32]) -> Vec<u8> {
    let text = format!("{{'descr': '<u4', 'fortran_order': False, 'shape': ({length},), }}");
    let words = columns.iter().flat_map(|column| column.to_le_bytes());
    [b"\x93NUMPY\x01\0v\0", format!("{text:117}\n").as_bytes(), &Vec::from_iter(words)].concat()
}

/// The rule for n = 1,000,001, which leaves 5 on division by 6.
fn long_board() -> Vec<u32> {
    (2..=LONG).step_by(2).chain((1..=LONG).step_by(2)).collect()
}

#[test]
fn solve_follows_the_rule() {
    let folder = Folder::new();
    let answers = [
        (1, "1"),
        (3, "none"),
        (6, "2 4 6 1 3 5"),
        (8, "2 4 6 8 3 1 7 5"),
        (9, "4 6 8 2 5 7 9 1 3"),
    ];
    for (n, answer) in answers {
        assert_eq!(folder.ok(&format!("solve {n}")), format!("{answer}\n"));
    }
    assert_eq!(folder.ok("solve 4 --json"), "{\"n\":4,\"seed\":null,\"arrangement\":[2,4,1,3]}\n");
    assert_eq!(folder.ok("solve 2 --seed 1 --json"), "{\"n\":2,\"seed\":1,\"arrangement\":null}\n");
    assert_eq!(folder.ok("solve 2 -o board.npy"), "none\n");
    assert!(!folder.path("board.npy").exists());
    folder.ok(&format!("solve {LONG} -o board.npy"));
    assert!(fs::read(folder.path("board.npy")).unwrap() == npy(LONG.into(), &long_board()));
}

#[test]
fn an_unseeded_run_reports_the_seed_that_repeats_it() {
    let folder = Folder::new();
    let output = folder.run("solve 50 --random", "");
    let note = String::from_utf8(output.stderr.clone()).unwrap();
    let seed = note.strip_prefix("seed: ").unwrap().trim();
    let board = succeeded(output);
    assert_eq!(folder.ok(&format!("solve 50 --random --seed {seed}")), board);
    assert_ne!(folder.ok(&format!("solve 50 --random --seed 1{seed}")), board);
}

#[test]
fn a_long_random_board_is_the_same_in_every_file_and_on_any_threads() {
    let folder = Folder::new();
    folder.ok("solve 1.4e6 --seed 3 --threads 1 -o one.npy");
    let board = fs::read(folder.path("one.npy")).unwrap();
    for format in ["columns", "from-zero", "mat", "mat73"] {
        folder.ok(&format!("solve 1.4e6 --seed 3 --threads 3 --format {format} -o board"));
        assert_eq!(folder.ok("check board"), "a solution for n = 1400000\n");
        let piped = folder.run("show --format npy", fs::read(folder.path("board")).unwrap());
        assert!(piped.stdout == board, "{format}");
    }
}

#[test]
fn what_cannot_be_done_is_refused_before_the_work() {
    let folder = Folder::new();
    folder.fails("solve 0", 2, "too small");
    folder.fails("solve 5e9", 2, "from 1 to 4294967295");
    folder.fails("solve 4e9 --format grid", 2, "from 1 to 1000");
    folder.fails("solve 4e9 -o board.jpg", 2, "no format for .jpg");
    folder.fails("solve 4e9 -o absent/board.npy", 1, "cannot write absent/board.npy");
    folder.fails("check absent.txt", 2, "absent.txt");
    failed(folder.run("show -n 4", "1 5"), 2, "(2,5) is off a board with n = 4");
    failed(folder.run("show -n 4e9 --format npy", "1 5"), 2, "too many empty rows");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    for file in ["board.npy", "board.mat", "board.txt"] {
        folder.write(file, "old");
        let script = format!("ulimit -f 100; exec \"$0\" solve 1e6 -o {file}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_queens")]).current_dir(folder.path(""));
        failed(shell.output().unwrap(), 1, &format!("cannot write {file}"));
        assert_eq!(folder.read(file), "old");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_number_beside_the_board_of_a_mat_file_is_named() {
    /// The variables follow a header of this length, one after another.
    const HEADER: usize = 128;
    let folder = Folder::new();
    let [board, mut number] =
        [5, 1].map(|n| folder.run(&format!("solve {n} --format mat"), "").stdout);
    let name = number.windows(6).rposition(|word| word == b"queens").unwrap();
    number[name..][..6].copy_from_slice(b"length");
    assert!(folder.run("check", &board).stderr.is_empty());
    let both = [&board, &number[HEADER..]].concat();
    failed(folder.run("check", both), 0, "skipped the number in `length`; -n gives the size");
}

#[test]
fn check_names_what_is_wrong() {
    let folder = Folder::new();
    assert_eq!(succeeded(folder.run("check", FIRST)), "a solution for n = 8\n");
    let faults = [
        ("", "1 5 8 6 3 7 4 2", "(3,8) and (7,4) share the anti-diagonal row + column = 11"),
        ("", "QQ\n..", "(1,1) and (1,2) share row 1"),
        ("-n 8", "1 5 8 6", "rows 5..8 are empty"),
        ("-n 4", "2 4 1 5", "(4,5) is off the board"),
        ("-n 4", "none", "n = 4 has a solution"),
        ("--json", "1 3 1", r#""earlier":{"row":1,"column":1},"later":{"row":3,"column":1}"#),
    ];
    for (arguments, board, words) in faults {
        let verdict = rejected(&folder, arguments, board);
        assert!(verdict.contains(words), "{verdict}");
    }
    assert!(succeeded(folder.run("check -n 3", "none\n")).contains("is right"));
    assert!(succeeded(folder.run("check", "none\n")).contains("no board"));
}

#[test]
fn a_long_board_names_both_queens_from_a_file_and_the_later_from_a_pipe() {
    let folder = Folder::new();
    folder.ok("solve 2400000 -o board.npy");
    let mut bytes = fs::read(folder.path("board.npy")).unwrap();
    let last = bytes.len() - 4;
    bytes[last..].copy_from_slice(&2u32.to_le_bytes());
    folder.write("board.npy", &bytes);
    let verdict = rejected(&folder, "board.npy", "");
    assert!(verdict.contains("the queens at (1,2) and (2400000,2) share column 2"), "{verdict}");
    let verdict = rejected(&folder, "", &bytes);
    assert!(verdict.contains("the queen at (2400000,2) shares column 2"), "{verdict}");
}

#[test]
fn a_damaged_file_is_refused() {
    let folder = Folder::new();
    folder.write("liar.npy", npy(4_000_000_000, &[1, 2, 3]));
    folder.fails("check liar.npy", 2, "promises 16000000000 bytes, but 12 follow");
    failed(folder.run("check", npy(4_000_000_000, &[1, 2, 3])), 2, "cut short");
    failed(folder.run("check", npy(5_000_000_000, &[1])), 2, "past the largest n");
    for format in ["npy", "mat", "mat73"] {
        folder.ok(&format!("solve 1000 --format {format} -o board"));
        let bytes = fs::read(folder.path("board")).unwrap();
        for length in [100, 130, 600, bytes.len() - 5] {
            failed(folder.run("check", &bytes[..length]), 2, "save the file again");
        }
    }
}

#[test]
fn show_writes_each_notation_and_reads_it_back() {
    let folder = Folder::new();
    let starts = [
        ("columns", FIRST),
        ("from-zero", "[0, 4, 7, 5, 2, 6, 1, 3]\n"),
        ("packed", "15863724\n"),
        ("pairs", "(1,1), (2,5), (3,8),"),
        ("squares", "a8 e7 h6 "),
        ("fen", "Q7/4Q3/7Q/"),
        ("json", "[1,5,8,6,3,7,2,4]\n"),
        ("csv", "row,column\n1,1\n2,5\n"),
        ("grid", "Q.......\n....Q...\n"),
        ("bars", "|Q| | | | | | | |\n-----------------\n| | | | |Q|"),
        ("unicode", "  1 2 3 4 5 6 7 8\n1 ♛ · "),
        ("matrix", "[[1, 0, 0, 0, 0, 0, 0, 0],"),
        ("html", "<!doctype html>"),
        ("npy", ""),
        ("mat", "MATLAB 5.0"),
        ("mat73", "MATLAB 7.3"),
    ];
    for (format, start) in starts {
        let shown = folder.run(&format!("show --format {format}"), FIRST).stdout;
        assert!(shown.starts_with(start.as_bytes()), "{}", String::from_utf8_lossy(&shown));
        assert_eq!(succeeded(folder.run("show --format columns", shown)), FIRST, "{format}");
    }
    let grid = "*..\n..Q\n.*.\n";
    let page = succeeded(folder.run("show --format html", grid));
    assert_eq!(succeeded(folder.run("show", page)), grid);
}

#[test]
fn show_turns_a_board_and_names_its_symmetries() {
    let folder = Folder::new();
    let images = [
        ("mirror", "8 4 1 3 6 2 7 5\n"),
        ("complement", "8 4 1 3 6 2 7 5\n"),
        ("flip", "4 2 7 3 6 8 5 1\n"),
        ("Transpose", "1 7 5 8 2 4 6 3\n"),
        ("rotate90", "8 2 4 1 7 5 3 6\n"),
    ];
    for (transform, image) in images {
        let show = |transform| format!("show --format columns --transform {transform}");
        assert_eq!(succeeded(folder.run(&show(transform), FIRST)), image);
        assert_eq!(succeeded(folder.run(&show("canonical"), image)), FIRST);
    }
    let symmetries = |board| succeeded(folder.run("show --symmetries", board));
    assert_eq!(symmetries(FIRST), "identity\n");
    assert_eq!(symmetries("2 4 1 3"), "identity rotate90 rotate180 rotate270\n");

    let board = long_board();
    folder.write("long.npy", npy(LONG.into(), &board));
    let mirror = board.iter().map(|column| LONG + 1 - column).collect();
    for (transform, image) in
        [("mirror", mirror), ("flip", Vec::from_iter(board.into_iter().rev()))]
    {
        let shown = folder.run(&format!("show long.npy --format npy --transform {transform}"), "");
        assert!(shown.stdout == npy(LONG.into(), &image), "{transform}");
    }
}

/// The brightness of a picture at each of some points, given as parts of its width and height.
fn brightness<const N: usize>(folder: &Folder, points: [(f64, f64); N]) -> [u8; N] {
    let file = std::io::BufReader::new(fs::File::open(folder.path("board.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    points.map(|(x, y)| {
        let (x, y) = (x * f64::from(frame.width), y * f64::from(frame.height));
        pixels[y as usize * frame.line_size + 3 * x as usize + 1]
    })
}

#[test]
fn pictures_have_their_queens_in_place() {
    let folder = Folder::new();
    folder.ok("solve 4 -o board.png");
    let [queen, empty] = brightness(&folder, [(0.4, 0.18), (0.63, 0.18)]);
    assert!(queen < 60 && empty > 180, "{queen} {empty}");
    // The rule's first line passes the middle of the board a quarter of the way down.
    folder.ok("solve 24000 -o board.png");
    let [line, beside] = brightness(&folder, [(0.51, 0.24), (0.2, 0.35)]);
    assert!(line > 100 && beside < 20, "{line} {beside}");
    assert!(folder.ok("solve 8 --format svg").contains("<title>8 queens on a board of 8 by 8"));
}

#[test]
fn the_output_of_other_programs_is_read_or_refused_but_never_misread() {
    let folder = Folder::new();
    for (name, count) in [("inputs", 41), ("misreads", 23)] {
        let inputs =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
        let cases = csv::Reader::from_path(inputs.join("expected.csv")).unwrap().into_deserialize();
        let cases: Vec<(String, String, i32, String, String)> = cases.map(Result::unwrap).collect();
        assert_eq!(cases.len(), count);
        for (file, arguments, code, last_line, message) in cases {
            let output = folder.run(&arguments, fs::read(inputs.join(&file)).unwrap());
            let [printed, said] =
                [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
            assert_eq!(output.status.code(), Some(code), "{file}: {said}");
            assert_eq!(printed.lines().last().unwrap_or_default(), last_line, "{file}");
            assert!(said.contains(&message), "{file}: {said}");
        }
    }
}

#[test]
fn the_program_reads_its_own_partial_boards_and_leaves() {
    let folder = Folder::new();
    for format in ["npy", "mat", "mat73"] {
        let array = folder.run(&format!("show --format {format}"), "3 6 4 2 . 5 7 1").stdout;
        assert_eq!(rejected(&folder, "", array), "not a solution for n = 8: row 5 is empty\n");
    }
    let lists = [
        (1, ""),
        (2, ""),
        (3, ""),
        (4, ""),
        (8, ""),
        (8, "--limit 1"),
        (6, "--search fewest-options"),
        (5, "--block 1,1 --only short"),
    ];
    for (n, options) in lists {
        let table = folder.ok(&format!("leaves {n} {options}"));
        let padded = |record: &str| {
            let columns = record.rsplit(',').next().unwrap().split_whitespace();
            Vec::from_iter(columns.chain(std::iter::repeat(".")).take(n)).join(" ")
        };
        let expected = Vec::from_iter(table.lines().skip(1).map(padded));
        for (format, size) in [
            ("csv", format!("-n {n}")),
            ("jsonl", format!("-n {n}")),
            ("text", format!("-n {n}")),
            ("npy", String::new()),
        ] {
            // Bare lines of one or two numbers are also one list, or pairs.
            if matches!((n, format), (2 | 3, "text")) {
                continue;
            }
            folder.ok(&format!("leaves {n} {options} --format {format} -o leaves"));
            let shown = folder.ok(&format!("show leaves {size} --format columns"));
            let boards = Vec::from_iter(shown.lines().filter(|line| !line.starts_with('#')));
            assert_eq!(boards, expected, "leaves {n} {options} as {format}");
        }
    }
    // Release 0.1 wrote the same array as uint8.
    folder.ok("leaves 8 -o leaves.npy");
    let mut bytes = fs::read(folder.path("leaves.npy")).unwrap();
    let kind = bytes.windows(3).position(|three| three == b"|i1").unwrap() + 1;
    bytes[kind] = b'u';
    assert!(rejected(&folder, "", bytes).ends_with("\n92 of 736 boards are solutions\n"));
}

#[test]
fn check_counts_the_attacking_pairs() {
    let folder = Folder::new();
    // The board on which Russell and Norvig show hill climbing has 17, by columns as by rows.
    let counts = [
        ("", "5 6 7 4 5 6 7 6", 17),
        ("", "QQ\nQQ", 6),
        ("--rules torus", "2 4 1 3", 2),
        ("--rules semi-queens", "1 2 4 3", 1),
    ];
    for (rules, board, pairs) in counts {
        let verdict = rejected(&folder, rules, board);
        assert_eq!(verdict.lines().nth(1), Some(&*format!("attacking pairs: {pairs}")), "{board}");
    }
    assert_eq!(rejected(&folder, "-n 5", "2 4 1 3").lines().count(), 1);
    assert!(succeeded(folder.run("check --json", FIRST)).ends_with(",\"attacking_pairs\":0}\n"));
    // Each two queens of the main diagonal attack each other.
    let pairs = u64::from(LONG) * u64::from(LONG - 1) / 2;
    let verdict = rejected(&folder, "--json", npy(LONG.into(), &Vec::from_iter(1..=LONG)));
    assert!(verdict.ends_with(&format!(",\"attacking_pairs\":{pairs}}}\n")), "{verdict}");
}

#[test]
fn a_count_says_what_it_has_read() {
    let output = Folder::new().run("complete --count", ".Q..\n...Q\n..#.\n....");
    failed(output, 0, "read a grid: n = 4, 2 queens, 1 blocked cell\n");
}

#[test]
fn several_boards_are_checked_and_shown_one_by_one() {
    let folder = Folder::new();
    let all = folder.ok("complete -n 8 --all");
    for boards in [
        all.clone(),
        folder.ok("complete -n 8 --all --json"),
        folder.ok("leaves 8 --only complete"),
    ] {
        assert_eq!(succeeded(folder.run("check", boards)), "92 of 92 boards are solutions\n");
    }
    for format in [
        "columns",
        "from-zero",
        "packed",
        "pairs",
        "squares",
        "fen",
        "json",
        "csv",
        "grid",
        "bars",
        "unicode",
        "matrix",
        "html",
    ] {
        let shown = succeeded(folder.run(&format!("show --format {format}"), &all));
        assert_eq!(succeeded(folder.run("show --format columns", shown)), all, "{format}");
    }
    // Plain lines take a quicker way after the first few, and those with a label never do.
    let spoiled = format!("1 1 2 3 4 5 6 7\n{all}1 5 8 6 3 7 2 9\n0 4 7 5 2 6 1 3\n");
    let expected = "board 1, line 1: not a solution for n = 8: the queens at (1,1) and (2,1) share column 1\n\
        board 1, line 1: attacking pairs: 22\n\
        board 94, line 94: not a solution for n = 8: (8,9) is off the board\n\
        93 of 95 boards are solutions\n";
    assert_eq!(rejected(&folder, "-n 8", &spoiled), expected);
    let labelled: String = spoiled.lines().map(|line| format!("queens: [{line}]\n")).collect();
    assert_eq!(rejected(&folder, "-n 8", labelled), expected);
    let json = rejected(&folder, "--json", "2 4 1 3\n1 2 4 3\n3 1 4 2");
    assert!(
        json.starts_with(r#"{"board":2,"line":2,"n":4,"none":false,"solution":false,"#),
        "{json}"
    );
    assert!(json.ends_with("{\"boards\":3,\"solutions\":2,\"wrong\":1}\n"), "{json}");
    failed(folder.run("show -o all.png", &all), 2, "this format holds one");
    failed(folder.run("complete", &all), 2, "several boards");
}

#[test]
fn a_long_list_reads_by_the_rules_of_a_short_one() {
    let folder = Folder::new();
    let mut board = long_board();
    board[6] = 0;
    let from_zero: Vec<_> =
        board.iter().map(|&column| (i64::from(column) - 1).to_string()).collect();
    folder.write("long.txt", format!("Answer: 1\nq = [{}];\n----------\n", from_zero.join(", ")));
    assert_eq!(
        rejected(&folder, "long.txt", ""),
        "not a solution for n = 1000001: row 7 is empty\n"
    );
    let signed = |first: u32| {
        let column = |&column: &u32| if column == 0 { u32::MAX } else { column - 1 + first };
        let mut bytes = npy(LONG.into(), &Vec::from_iter(board.iter().map(column)));
        let kind = bytes.iter().position(|&byte| byte == b'<').unwrap() + 1;
        bytes[kind] = b'i';
        bytes
    };
    assert!(folder.run("show long.txt --format npy", "").stdout == signed(1));
    for first in [0, 1] {
        assert!(folder.run("show --format npy", signed(first)).stdout == signed(1));
    }
    let json = folder.ok(&format!("solve {LONG} --json"));
    assert_eq!(succeeded(folder.run("check", json)), "a solution for n = 1000001\n");
    let (bracketed, plain) = (format!("[{}]", from_zero.join(", ")), from_zero.join(" "));
    for long in [folder.read("long.txt"), bracketed + "\n", plain + "\n-----\n"] {
        failed(folder.run("check", long + "2 4 1 3"), 2, "the only board");
    }
}

#[test]
fn valid_hdf5_that_is_not_read_is_not_called_damaged() {
    let folder = Folder::new();
    folder.ok("solve 8 --format mat73 -o board.mat");
    let mut bytes = fs::read(folder.path("board.mat")).unwrap();
    // The superblock's version follows its signature, behind MATLAB's 512 bytes.
    bytes[520] = 9;
    failed(folder.run("check", bytes), 2, "this kind of HDF5 is not read");
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_opened_once() {
    let folder = Folder::new();
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    folder.write("board", FIRST);
    let mut show = folder.command("show board --format columns -o pipe").spawn().unwrap();
    let read = folder.read("pipe");
    if read != FIRST {
        show.kill().unwrap();
    }
    assert!(show.wait().unwrap().success() && read == FIRST);
}
