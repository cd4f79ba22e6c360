//! `queens leaves` and `queens locate`.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::common::Folder;

#[test]
fn the_list_has_the_articles_steps() {
    let folder = Folder::new();
    let list = folder.ok("leaves 8");
    let lines: Vec<&str> = list.lines().collect();
    assert_eq!((lines.len(), lines[0]), (737, "step,length,complete,arrangement"));
    assert_eq!(
        [lines[43], lines[694]],
        ["43,8,true,1 5 8 6 3 7 2 4", "694,8,true,8 4 1 3 6 2 7 5"]
    );
    let seventeenth = folder.ok("leaves 10 --only complete --limit 17");
    assert!(seventeenth.ends_with("\n368,10,true,1 5 7 10 4 2 9 3 6 8\n"));
    assert_eq!(folder.ok("locate 10 10 6 4 1 7 9 2 8 5 3"), "12407\n");
    assert_eq!(folder.ok("locate 8 '[1, 5, 8, 6, 3, 7, 2, 4]'"), "43\n");
    assert!(folder.ok("leaves 8 --prefix 8,4 --only complete").contains(lines[694]));
}

#[test]
fn the_middle_of_a_long_list_is_its_own_mirror() {
    let list = Folder::new().ok("leaves 15 --from 31259386 --limit 2");
    let columns = |line: &str| -> Vec<u32> {
        line.rsplit(',').next().unwrap().split(' ').map(|c| c.parse().unwrap()).collect()
    };
    let leaves: Vec<_> = list.lines().skip(1).map(columns).collect();
    assert_eq!(leaves[0].iter().map(|column| 16 - column).collect::<Vec<_>>(), leaves[1]);
}

#[test]
fn the_extension_sets_the_format() {
    let folder = Folder::new();
    folder.ok("leaves 4 -o list.jsonl");
    let first = r#"{"step":1,"length":2,"complete":false,"arrangement":[1,3]}"#;
    assert_eq!(folder.read("list.jsonl").lines().next(), Some(first));
    assert_eq!(folder.ok("leaves 4 --json"), folder.read("list.jsonl"));

    folder.ok("leaves 4 --limit 3 -o list.npy");
    let bytes = std::fs::read(folder.path("list.npy")).unwrap();
    let array = npyz::NpyFile::new(&bytes[..]).unwrap();
    assert_eq!(array.shape(), [3, 4]);
    assert_eq!(array.into_vec::<i8>().unwrap(), [1, 3, 0, 0, 1, 4, 2, 0, 2, 4, 1, 3]);
    assert_eq!(folder.run("leaves 4 --limit 3 --format npy", "").stdout, bytes);
}

#[test]
fn a_list_without_steps_counts_nothing_before_its_prefix() {
    let folder = Folder::new();
    let leaves = "leaves 20 --prefix '13 2 16 20 4 17 5 9 11 15 7 18'";
    folder.ok(&format!("{leaves} -o p.npy"));
    let bytes = std::fs::read(folder.path("p.npy")).unwrap();
    let rows = npyz::NpyFile::new(&bytes[..]).unwrap().into_vec::<i8>().unwrap();
    let mut expected = String::from("length,complete,arrangement\n");
    for row in rows.chunks(20) {
        let columns: Vec<_> = row.iter().filter(|&&c| c > 0).map(i8::to_string).collect();
        expected += &format!("{},{},{}\n", columns.len(), columns.len() == 20, columns.join(" "));
    }
    assert!(rows.starts_with(&[13, 2, 16, 20]));
    assert_eq!(folder.ok(&format!("{leaves} --no-steps")), expected);
}

#[test]
fn a_long_count_is_announced_before_it_starts() {
    let folder = Folder::new();
    let notes = [
        ("leaves 30 --prefix 13", "may take years; --no-steps lists the leaves at once\n"),
        (
            "leaves 30 --from 1e13 --no-steps",
            "the earlier leaves are counted first, which may take hours\n",
        ),
        ("locate 20 20 18 16 19 17 12 10 8 6 15 13 2 14", "earlier leaves are counted first"),
        ("solutions 24 --from 1e13", "the earlier solutions are counted first"),
    ];
    for (arguments, words) in notes {
        let mut command = folder.command(&format!("{arguments} --threads 1"));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut note = String::new();
        BufReader::new(run.stderr.take().unwrap()).read_line(&mut note).unwrap();
        run.kill().and_then(|()| run.wait()).unwrap();
        assert!(note.contains(words), "{note}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("leaves 30");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    run.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = run.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn each_refusal_says_why() {
    let folder = Folder::new();
    let refused = [
        ("leaves 8 --from 737", "give a step from 1 to 736"),
        ("leaves 8 --from 0", "from 1 up"),
        ("leaves 8 --prefix '1 9'", "column 9 in row 2 is off the board"),
        ("leaves 8 --json --format csv", "cannot be used with"),
        ("leaves 65", "from 1 to 64"),
        ("leaves 8 -o list.xlsx", "use .csv, .jsonl or .npy"),
        ("locate 8 1 2", "row 1, column 1 and row 2, column 2 share a diagonal"),
        ("locate 8 1 5", "not a leaf, since it goes on: the free columns of row 3 are: 2 7 8"),
        ("locate 4 2 4 1 3 1", "give at most 4"),
    ];
    for (arguments, message) in refused {
        folder.fails(arguments, 2, message);
    }
}
