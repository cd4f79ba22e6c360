mod kinds;
mod properties;

use std::io::Cursor;

use crate::board::{Cell, Position};
use crate::io::notation::write;
use crate::io::{Hints, Notation, Reader};
use crate::{Context, Result};

/// Every answer, with `None` for `none`, and the notes.
fn read_all(bytes: impl Into<Vec<u8>>, hints: &Hints) -> Result<(Vec<Option<Position>>, String)> {
    let mut reader = Reader::new("board", Cursor::new(bytes.into()), hints)?;
    let (mut answers, cx) = (Vec::new(), Context::default());
    while let Some(answer) = reader.next_answer(&cx)? {
        answers.push(answer.board().map(|board| board.into_position(&cx)).transpose()?);
    }
    Ok((answers, reader.take_notes().iter().map(|note| format!("{note}\n")).collect()))
}

fn read_with(bytes: impl Into<Vec<u8>>, hints: &Hints) -> Result<Option<Position>, String> {
    let (mut answers, _) = read_all(bytes, hints).map_err(|error| error.to_string())?;
    if answers.len() == 1 {
        Ok(answers.remove(0))
    } else {
        Err(format!("board: several {answers:?}"))
    }
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Option<Position>, String> {
    read_with(bytes, &Hints::default())
}

/// A solution with no symmetry, so that a reading that flips or transposes it shows.
const FIVE: [u32; 5] = [1, 3, 5, 2, 4];

#[test]
fn each_spelling_of_a_board_reads_alike() {
    let spellings = [
        "1 3 5 2 4",
        "1,3,5,2,4,\n",
        "\t1\t3\t5\t2\t4",
        ",,1,3,5,2,4\n,,,,,,",
        "1\r\n3\r\n5\r\n\r\n2\r\n4",
        "1 3 5\n2 4",
        "1.0 3.0 5.0 2.0 4.0",
        "1,0;3,0;5,0;2,0;4,0",
        "1.000000000000000000e+00\n3.0e+00\n5.0e+00\n2.0e+00\n4.0e+00",
        "[0, 2, 4, 1, 3]",
        "(1, 3, 5, 2, 4)",
        "[[1, 3, 5, 2, 4]]",
        "[1; 3; 5; 2; 4]",
        "array([0, 2, 4,\n       1, 3], dtype=uint32)",
        "queens = [1 3 5 2 4];",
        "Solution: 1 3 5 2 4",
        "n=5\n1 3 5 2 4 # the first one",
        "5 queens\n========\n\n1 3 5 2 4\nFound in 3 ms",
        "```\n１ ３ ５\u{a0}2 \x1b[1m4\x1b[0m\n```",
        "13524",
        "Solution: 13524",
        "5\n13524",
        "q[] = {0, 2, 4, 1, 3}\n\nSummary\n\truntime:      0.000 (0.334 ms)\n\tnodes: 1,234,567",
        "2024-01-15 12:30:45 Solution #1: 1 3 5 2 4",
        "[12:30:45] Solution 1 of 10 - 1, 3, 5, 2, 4",
        "The solution is 1 3 5 2 4.",
        "1. 1 3 5 2 4",
        "1) 1-3-5-2-4",
        "[1] 1 3 5 2 4",
        "q 1 3 5 2 4",
        "<1 3 5 2 4>",
        "Some([1, 3, 5, 2, 4]) in 0.3 s",
        "#(1 3 5 2 4)",
        "5-element Vector{Int64}:\n 1\n 3\n 5\n 2\n 4",
        "queens:\n- 1\n- 3\n- 5\n- 2\n- 4",
        "q =\n\n   1   3   5   2   4\n",
        "* * *\n1 3 5 2 4\n* * *",
        "#\n# not 0-based\n#\n1 3 5 2 4",
        "{\n \"times\": [1, 20, 3],\n \"queens\": [\n  1,\n  3,\n  5,\n  2,\n  4\n ]\n}",
        "clingo version 5.6.2\nSolving...\nAnswer: 1\nq(2,3) q(1,1) q(3,5) q(4,2) q(5,4)\nSATISFIABLE\n\nModels       : 1+\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s)",
        "q(1,1).\nq(2,3).\nq(3,5).\nq(4,2).\nq(5,4).",
        "[1-1,2-3,3-5,4-2,5-4]",
        "{1=>1, 2=>3, 3=>5, 4=>2, 5=>4}",
        "{\"0\": 0, \"1\": 2, \"2\": 4, \"3\": 1, \"4\": 3}",
        "1 -> 1\n2 -> 3\n3 -> 5\n4 -> 2\n5 -> 4",
        "((1 1) (2 3) (3 5) (4 2) (5 4))",
        "Queen 1: (1, 1)\nQueen 2: (2, 3)\nQueen 3: (3, 5)\nQueen 4: (4, 2)\nQueen 5: (5, 4)",
        "Row 1: Column 1\nRow 2: Column 3\nRow 3: Column 5\nRow 4: Column 2\nRow 5: Column 4",
        "q[0] = 0\nq[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3",
        "1 -> 3 -> 5 -> 2 -> 4",
        "1 3 5 2 4: OK",
        "Queen 1: row 1, column 1\nQueen 2: row 2, column 3\nQueen 3: row 3, column 5\nQueen 4: row 4, column 2\nQueen 5: row 5, column 4",
        "[Queen(row=1, col=1), Queen(row=2, col=3), Queen(row=3, col=5), Queen(row=4, col=2), Queen(row=5, col=4)]",
        "x1=1, x2=3, x3=5, x4=2, x5=4",
        "   row  col\n0    1    1\n1    2    3\n2    3    5\n3    4    2\n4    5    4",
        ",0,1,2,3,4\n0,1,3,5,2,4",
        "@----\n--@--\n----@\n-@---\n---@-\n----------",
        "O . . . .\n. . O . .\n. . . . O\n. O . . .\n. . . O .",
        "KEEEE\nEEKEE\nEEEEK\nEKEEE\nEEEKE",
        "■ □ □ □ □\n□ □ ■ □ □\n□ □ □ □ ■\n□ ■ □ □ □\n□ □ □ ■ □",
        "5\n10000\n00100\n00001\n01000\n00010",
        "Q....\n-----\n..Q..\n-----\n....Q\n-----\n.Q...\n-----\n...Q.",
        "[1, 0, 0, 0, 0]\n[0, 0, 1, 0, 0]\n[0, 0, 0, 0, 1]\n[0, 1, 0, 0, 0]\n[0, 0, 0, 1, 0]",
        "┌─┬─┬─┬─┬─┐\n│Q│ │ │ │ │\n├─┼─┼─┼─┼─┤\n│ │ │Q│ │ │\n│ │ │ │ │Q│\n│ │Q│ │ │ │\n│ │ │ │Q│ │\n└─┴─┴─┴─┴─┘",
        "1 3 5 2 4\n1 0 0 0 0\n0 0 1 0 0\n0 0 0 0 1\n0 1 0 0 0\n0 0 0 1 0\na5 c4 e3 b2 d1",
        "{\"board\": \"Q....\\n..Q..\\n....Q\\n.Q...\\n...Q.\"}",
        "02413",
        "1 2 3 4 5\n1 3 5 2 4",
        "(1,1), (2,3), (3,5), (4,2), (5,4)",
        "[(4, 3), (0, 0), (1, 2), (2, 4), (3, 1)]",
        "1,1 2,3 3,5 4,2 5,4",
        "1 1, 2 3, 3 5, 4 2, 5 4",
        "1 1\n2 3\n3 5\n4 2\n5 4",
        "\u{feff}Mine\n\nColumn;Row\n1;1\n3;2\n5;3\n2;4\n4;5\n;\n",
        "Report,\n,\nrow,column\n1,1\n2,3\n3,5\n4,2\n5,4",
        ",,,,,,\n,,Q,,,,\n,,,,Q,,\n,,,,,,Q\n,,,Q,,,\n,,,,,Q,",
        "x,y\n0,0\n2,1\n4,2\n1,3\n3,4",
        "sep=,\nname,\"Row\",\"Col\"\nann,1,1\nbo,2,3\nc,3,5\nd,4,2\ne,5,4\nTotal,,",
        "| row | column |\n|---|---|\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 5 |\n| 4 | 2 |\n| 5 | 4 |",
        ",0\n0,1\n1,3\n2,5\n3,2\n4,4",
        ",queens\n0,1\n1,3\n2,5\n3,2\n4,4",
        "q\n1\n3\n5\n2\n4",
        "step,length,complete,arrangement\n1,5,true,1 3 5 2 4",
        "a5 c4 e3 b2 d1",
        "A5,C4,E3,B2,D1",
        "Qa5 Qc4 Qe3 Qb2 Qd1",
        "[\"d1\", \"a5\", \"c4\", \"e3\", \"b2\"]",
        "Q4/2Q2/4Q/1Q3/3Q1 w KQkq - 0 1",
        "FEN: q4/2q2/4q/1q3/3q1",
        "{\"N\": 5, \"columns\": [0, 2, 4, 1, 3]}",
        "{\"step\":1,\"arrangement\":\"1 3 5 2 4\"}",
        r#"[{"col":1,"row":1},{"col":3,"row":2},{"col":5,"row":3},{"col":2,"row":4},{"col":4,"row":5}]"#,
        "Q....\n..Q..\n....Q\n.Q...\n...Q.",
        "\tq----\n\t--q--\n\t----q\n\t-q---\n\t---q-",
        "10000\n00100\n00001\n01000\n00010",
        "['Q....', '..Q..', '....Q', '.Q...', '...Q.']",
        "[\"Q . . . .\", \". . Q . .\", \". . . . Q\", \". Q . . .\", \". . . Q .\"]",
        "X O O O O\nO O X O O\nO O O O X\nO X O O O\nO O O X O",
        "Q x x x x\nx x Q x x\nx x x x Q\nx Q x x x\nx x x Q x",
        "|Q| | | | |\n-----------\n| | |Q| | |\n| | | | |Q|\n| |Q| | | |\n| | | |Q| |\n-----------",
        "[Q][ ][ ][ ][ ]\n[ ][ ][Q][ ][ ]\n[ ][ ][ ][ ][Q]\n[ ][Q][ ][ ][ ]\n[ ][ ][ ][Q][ ]",
        " +-----------+\n5| Q . . . . |\n4| . . Q . . |\n3| . . . . Q |\n2| . Q . . . |\n1| . . . Q . |\n  a b c d e",
        "  a b c d e\n5 ♕ . . . . 5\n4 . . ♕ . . 4\n3 . . . . ♕ 3\n2 . ♕ . . . 2\n1 . . . ♕ . 1",
        "Board,,,,\nQ,,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,\n,,,,",
        "Q\n\t\tQ\n\t\t\t\tQ\n\tQ\n\t\t\tQ",
        "1;;;;\n;;1;;\n;;;;1\n;1;;;\n;;;1;",
        "[[1. 0. 0. 0. 0.]\n [0. 0. 1. 0. 0.]\n [0. 0. 0. 0. 1.]\n [0. 1. 0. 0. 0.]\n [0. 0. 0. 1. 0.]]",
        "[1 0 0 0 0; 0 0 1 0 0; 0 0 0 0 1; 0 1 0 0 0; 0 0 0 1 0]",
        ",0,1,2,3,4\n0,1,0,0,0,0\n1,0,0,1,0,0\n2,0,0,0,0,1\n3,0,1,0,0,0\n4,0,0,0,1,0",
    ];
    let board = Ok(Some(Position::from_columns(5, &FIVE)));
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let wrong = spellings.iter().filter(|text| read(**text) != board || read(utf16(text)) != board);
    let wrong: String = wrong.map(|text| format!("{text:?}: {:?}\n", read(*text))).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_partial_board_keeps_its_size_and_its_blocked_cells() {
    let partial = Position::from_columns(5, &[0, 3]);
    for text in [
        ". 3 . . .",
        "0 3 0 0 0",
        "[null,3,null,null,null]",
        "n = 5\n(2,3)",
        "N: 5\nc4",
        "n = 5\n[[2,3]]",
        r#"{"n":5,"queens":[[2,3]]}"#,
    ] {
        assert_eq!(read(text), Ok(Some(partial.clone())), "{text}");
    }
    // These squares look like the header of a column and a row.
    let (boards, _) = read_all("# n = 11\nc11 i11\n# n = 11\na1", &Hints::default()).unwrap();
    assert_eq!(boards.len(), 2);
    let blocked = vec![Cell { row: 1, column: 1 }, Cell { row: 3, column: 2 }];
    let position = Position::new(3, vec![Cell { row: 2, column: 3 }], blocked);
    assert_eq!(read("#..\n..Q\n.*."), Ok(Some(position.clone())));
    for json in [
        r#"{"n":3,"queens":[[1,2]],"blocks":[[0,0],[2,1]]}"#,
        r#"{"n":3,"queens":[[2,3]],"blocked":[[1,1],[3,2]]}"#,
    ] {
        assert_eq!(read(json), Ok(Some(position.clone())), "{json}");
    }
    let bare = Position::new(3, Vec::new(), position.blocked().into());
    assert_eq!(read(r#"{"n":3,"blocked":[[1,1],[3,2]]}"#), Ok(Some(bare)));
    let instance = "language ESSENCE' 1.0\nletting n = 3 $ rows\nletting init = [[1, 2]]\n\
        letting blocks be [[1,1],\n[3,2; int(1..2)]; int(1..2)]";
    assert_eq!(read(instance), Ok(Some(position)));
    assert_eq!([read("None\n"), read("{\"arrangement\": null}")], [Ok(None), Ok(None)]);
    assert_eq!(read("n = 3: none"), Ok(None));
    let page = "<table><tr><td class=no-queen><td class=queen><tr><td class=unblocked><td></table>";
    assert_eq!(read(page), Ok(Some(Position::from_columns(2, &[2]))));
}

#[test]
fn two_readings_are_named_and_an_option_chooses() {
    let notation = |notation| Hints { notation: Some(notation), ..Hints::default() };
    let from = |first| Hints { count_from: Some(first), ..Hints::default() };
    let cases: [(&str, Hints, u32, &[u32]); 5] = [
        ("2 4\n1 3", notation(Notation::Columns), 4, &[2, 4, 1, 3]),
        ("2 4\n1 3", notation(Notation::Pairs), 4, &[3, 4]),
        ("1 0\n0 1", notation(Notation::Matrix), 2, &[1, 2]),
        ("1 3 0 2 4", from(1), 5, &[1, 3, 0, 2, 4]),
        ("[1, 3, -1, -1]", from(0), 4, &[2, 4]),
    ];
    for (text, hints, n, columns) in cases {
        assert_eq!(read_with(text, &hints), Ok(Some(Position::from_columns(n, columns))));
    }
    for text in ["2 4\n1 3", "1 0\n0 1", "7 2\n2 1\n5 4", "0 4 7", "[1, 3, -1, -1]"] {
        assert!(read(text).unwrap_err().contains("choose with the hint"), "{text}");
    }
}

#[test]
fn a_given_notation_is_not_forced_on_other_text() {
    let fen = Hints { notation: Some(Notation::Fen), ..Hints::default() };
    assert!(read_with("1 3 5 2 4", &fen).unwrap_err().contains("in a FEN of 1 rows"));
}

#[test]
fn bytes_that_are_not_utf_8_are_harmless_in_a_remark_and_refused_in_a_board() {
    let remarks: [&[u8]; 3] =
        [b"L\xf6sung\n2 4 1 3", b"\xd0\xe5\xf8 1: 2 4 1 3", b"Run \x96 20\xb0\n2 4 1 3 # \xe9"];
    for bytes in remarks {
        assert_eq!(read(bytes), Ok(Some(Position::from_columns(4, &[2, 4, 1, 3]))), "{bytes:?}");
    }
    let forms: [&[u8]; 5] = [
        b"2\xa04\xa01\xa03",
        b"2 4 1 3\nSolution: 3\xa01\xa04\xa02",
        b"\xb7Q\xb7\xb7\n\xb7\xb7\xb7Q\nQ\xb7\xb7\xb7\n\xb7\xb7Q\xb7",
        b"\x95 Q \x95 \x95\n\x95 \x95 \x95 Q\nQ \x95 \x95 \x95\n\x95 \x95 Q \x95",
        b".\xa0Q\xa0.\xa0.\n.\xa0.\xa0.\xa0Q\nQ\xa0.\xa0.\xa0.\n.\xa0.\xa0Q\xa0.",
    ];
    for bytes in forms {
        assert!(
            read(bytes).is_err_and(|error| error.ends_with("save the file as UTF-8")),
            "{bytes:?}"
        );
    }
}

#[test]
fn several_boards_are_told_apart() {
    let spellings = [
        "1 2 4 3\n2 4 1 3\n3 1 4 2",
        "3\n1 2 4 3\n2 4 1 3\n3 1 4 2",
        "1 2 4 3\n2 4 1 3\n3 1 4 2\n3",
        "4\n1 2 4 3\n\n2 4 1 3\n\n3 1 4 2",
        "1243\n2413\n3142",
        "[[0,1,3,2],[1,3,0,2],[2,0,3,1]]",
        "1: 1 2 4 3\n2: 2 4 1 3\n3: 3 1 4 2",
        "Solution 1: 1 2 4 3\nSolution 2: 2 4 1 3\nSolution 3: 3 1 4 2\nFound 3",
        "q = [1,2,4,3];\n----------\nq = [2,4,1,3];\n----------\nq = [3,1,4,2];\n==========",
        "{\"n\":4,\"arrangement\":[1,2,4,3]}\n{\"n\":4,\"arrangement\":[2,4,1,3]}\n{\"n\":4,\"arrangement\":[3,1,4,2]}",
        "step,length,complete,arrangement\n1,4,true,1 2 4 3\n2,4,true,2 4 1 3\n3,4,true,3 1 4 2",
        "(1,1) (2,2) (3,4) (4,3)\n(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)",
        "[[(1,1),(2,2),(3,4),(4,3)],[(1,2),(2,4),(3,1),(4,3)],[(1,3),(2,1),(3,4),(4,2)]]",
        "1 1\n2 2\n3 4\n4 3\n\n1 2\n2 4\n3 1\n4 3\n\n1 3\n2 1\n3 4\n4 2",
        "a4 b3 d2 c1\nb4 d3 a2 c1\nc4 a3 d2 b1",
        "Q3/1Q2/3Q/2Q1\n1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2",
        "Q...\n.Q..\n...Q\n..Q.\n----\n.Q..\n...Q\nQ...\n..Q.\nCase 3:\n..Q.\nQ...\n...Q\n.Q..",
        "1 2 4 3\nQ...\n.Q..\n...Q\n..Q.\n2 4 1 3\n.Q..\n...Q\nQ...\n..Q.\n3 1 4 2",
    ];
    let boards =
        [[1, 2, 4, 3], [2, 4, 1, 3], [3, 1, 4, 2]].map(|c| Some(Position::from_columns(4, &c)));
    let all = |text: &str| read_all(text, &Hints::default()).map(|(answers, _)| answers);
    let wrong = spellings.iter().filter(|text| !all(text).is_ok_and(|answers| answers == boards));
    let wrong: String = wrong.map(|text| format!("{text:?}: {:?}\n", all(text))).collect();
    assert!(wrong.is_empty(), "{wrong}");
    // A long run is taken in parts, and no part starts with a header.
    for count in [21, 22, 43, 100] {
        let lines = "2 4 1 3\n1 2 3 4\n3 1 4 2\n".repeat(count);
        assert_eq!(all(&lines).unwrap().len(), 3 * count);
    }
    // The first line of this one list is a whole board.
    let first = [1, 3, 5, 2, 4, 9, 7, 10, 8, 6];
    assert_eq!(read("1 3 5 2 4\n9 7 10 8 6"), Ok(Some(Position::from_columns(10, &first))));
}

#[test]
fn nothing_is_guessed_in_silence() {
    let notes = [
        ("2 4 1 3", ""),
        ("[1, 3, 0, 2]", "took 0 for the first column"),
        ("[2, 0, 1, 3]", "took 0 for the first column"),
        ("Solution 1: 2 4 1 3", ""),
        ("Solution 7: 2 4 1 3", "skipped `7` in line 1"),
        ("2 4 1 3 # seed 99", "skipped `99` in line 1"),
        (r#"{"seed": 99, "queens": [2, 4, 1, 3]}"#, "skipped `99` in line 1"),
        ("row,column,cost\n1,1,9", "skipped these columns: `cost`"),
        ("1Q2/3Q/Q3/2Q1 w - - 0 7", "skipped `0 7` in line 1"),
        ("X...\n....\n....\n....", "took X for a queen"),
        ("*...\n.*..\n..*.\n...*", "for a blocked cell"),
        ("# 0-based\n. 2 . .", ""),
        (". 2 . .", "took rows and columns to count from 1"),
        ("n = 8\n(1,2) (2,4)", "took rows and columns to count from 1"),
        ("2 0 0 0", "took 0 for an empty row"),
        ("1 5 8", "took n = 8"),
        ("2,4,1,3,,", "padding"),
        ("1 2 3 4\n2 4 1 3", "as a header and boards, not as a list"),
        ("2 4 1 3\nno solution", "skipped line 2"),
        ("Mine\n2 4 1 3", "skipped line 1 (`Mine`)"),
        ("1 2 2 4 3 1 4 3", "not as pairs"),
        ("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", "as the cells of a matrix, not as a list"),
        ("4 2 4 1 3", "not as a size and then a list"),
    ];
    for (text, note) in notes {
        let (_, found) = read_all(text, &Hints::default()).unwrap();
        assert!(found.contains(note) && found.is_empty() == note.is_empty(), "{text}: {found}");
    }
}

#[test]
fn a_line_that_comes_in_parts_reads_as_a_short_one() {
    let board =
        Position::from_columns(30_000, &Vec::from_iter((1..=30_000).map(|c| c % 7 * c / 6)));
    for notation in [Notation::Columns, Notation::FromZero, Notation::Json, Notation::Pairs] {
        assert!(read(write(&board, notation).unwrap()) == Ok(Some(board.clone())), "{notation}");
    }
    // Each start of this board is a whole board too.
    let diagonal = Position::from_columns(30_000, &Vec::from_iter(1..=30_000));
    assert!(read(write(&diagonal, Notation::Pairs).unwrap()) == Ok(Some(diagonal)));
}

#[test]
fn each_refusal_names_its_cause() {
    let refused: [(&[u8], &str); _] = [
        (b"n = 8\nblocked = [1,1,2,5]", "line 2: give blocked cells as pairs"),
        (b"blocked = [[1,0,0],[0,0,0],[0,1,0]]", "give blocked cells as pairs"),
        (b"n = 4, a piece at 1,3", "there is no board here"),
        (b"2 4 1 3\nStats: 12 34 56", "line 2: these cells do not go with"),
        (b"2 4 1 3\n3 1 4 2\n7", "line 3: this is neither a size nor a count"),
        (b"2 4 1 3\n3 1 4 2\n2 4 1", "line 3: a line of 3 numbers"),
        (b"8\n1 5 9", "line 1: this is neither"),
        (br#"{"n": 4, "queens": [2, 4, 1, 3], "n": 5}"#, "occurs twice"),
        (b"n = 4\n2 4 1 3\n5x5", "n = 4, but n = 5"),
        (b"0000\n0020\n0000\n0000", "`2` is no cell"),
        (b"Q . . . Q . . .\n. . Q . . . Q .\n. Q . . . Q . .\n. . . Q . . . Q", "side by side"),
        (b"q: 2 4 1 3 5 ms", "`ms` is not a number"),
        (b"1: 2, 2: 4, 3: 1 3", "neither all pairs nor one list"),
        (b"id,q1,q2,q3,q4", "`id,q1,q2,q3,q4` is not a board"),
        (b"2 4= 1 3\n3 1 4 2", "neither all pairs nor one list"),
        (b"1Q2/3Q//2Q1\n1Q2/3Q/Q3/2Q1", "has 0 cells"),
        (b"Answer: 1", "is not a board"),
        (b"about 1,1\n2,5\n3,8", "line 1: two numbers are left over"),
        (b"row,column\nabout 1,1\n2,5", "line 2: `about 1,1` is not a row and a column"),
        (b"x[1,2] = 1\nx[1,3] = 0", "is a value for a cell"),
        (b"{\"row\":[2,1,4,3],\"col\":[4,2,3]}", "do not go with"),
        (b"n = 4\ndiags = [[7,1]]", "[7,1] is no diagonal"),
        (b"Q_0 = 2\nQ_1 = 4\nQ_2 = 1\nQ_3 = 3", "count both alike"),
        (b"Q . .\n. K .\n. . .", "`K` is no cell"),
        (b"2 4 \x96 3", "save the file as UTF-8"),
        (b"2\x004\x001\x003\x00", "save as UTF-8"),
        (b"step,length,complete,arrangement\n1,5,false,1 3 5 2 4", "choose with the hint n"),
        (br#"{"complete":false,"arrangement":[1,3,5,2,4]}"#, "choose with the hint n"),
        (b"1 5 8 6 3 7 2 x", "`x` is not a number"),
        (b"row,column\n#DIV/0!,1\n2,3", "line 2: `#div/0!,1` is not a row"),
        (b"2,#DIV/0!,1,3", "#DIV/0! is a spreadsheet's error"),
        (b"Q,,,,,\n,,Q,,,\n,,,,,Q", "a row of 6 cells, in a grid of 3 rows"),
        (b"letting n = 4\nletting blocks = [[1,1],[3,3],\n[2]]", "line 3: `2` is not a row"),
        (b"letting n = 4\nletting init = [[1,1],", "cut short"),
        (b"", "no board"),
        (b"`| : |`", "no board"),
        (b"hello there", "line 1: `hello there` is not a board"),
        (b"Columns 2, 4, 1 and 3", "`and` is not a number"),
        (b"1 3 five 2 4", "`five` is not a number"),
        (b"1\n3\nfive\n2\n4", "line 4: these cells do not go with"),
        (b"1 3 5.5 2 4", "fraction"),
        (b"1 3 -5 2 4", "negative"),
        (b"1 3 99999999999", "too large"),
        (b"[1, 3, 5", "cut short"),
        (b"2 4 1 3\n3 1 4 9", "not one board"),
        (b"(1,1) (2,3) (3)", "not a row and a column"),
        (b"Q..\n..Q\n.Q", "line 3: a row of 2 cells"),
        (b"Q2/2K/1Q1", "`K` is not a queen"),
        (b"n = 4\nQ.\n..", "n = 2, but n = 4"),
        (b"123456789012", "too many digits"),
        (b"PK\x03\x04", "zip archive"),
        (b"\0\0\0\0\x01\0\0\0", "save -v7"),
    ];
    let mut wrong = String::new();
    for (bytes, cause) in refused {
        let found = read(bytes);
        if !found.as_ref().is_err_and(|error| error.contains(cause)) {
            wrong += &format!("{cause}: {found:?}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
