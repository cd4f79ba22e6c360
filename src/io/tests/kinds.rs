//! The ways in which programs print boards, by kind, each with what a check has to say.

use crate::Context;
use crate::io::{Hints, Reader};

/// The texts that do not get their verdicts: `+5` for a solution with n = 5, `-7` for any other board with
/// n = 7, `none`, or else words of the refusal.
fn misread(expected: &str, texts: &[&str]) -> String {
    let verdicts = |text: &str| -> crate::Result<String> {
        let (mut reader, mut all) = (Reader::from_text(text, &Hints::default())?, Vec::new());
        while let Some(checked) = reader.check_next(&Context::default())? {
            let sign = if checked.is_solution() { '+' } else { '-' };
            all.push(if checked.none {
                "none".into()
            } else {
                format!("{sign}{}", checked.n.unwrap())
            });
        }
        Ok(all.join(" "))
    };
    let is_refusal = !expected.starts_with(['+', '-']) && !expected.starts_with("none");
    let wrong = texts.iter().filter_map(|text| match verdicts(text) {
        Ok(found) if found == expected => None,
        Err(error) if is_refusal && error.to_string().contains(expected) => None,
        found => Some(format!(
            "{text:?}: not {expected} but {:?}\n",
            found.map_err(|error| error.to_string())
        )),
    });
    wrong.collect()
}

#[test]
fn a_size_is_stated_in_any_label_or_key() {
    let mut wrong = misread(
        "-7",
        &[
            "7x7: 2 5 3 1 4",
            "7 x 7: 2 5 3 1 4",
            "7×7 board\n2 5 3 1 4",
            "Board (7 by 7): [2, 5, 3, 1, 4]",
            "7*7\n2 5 3 1 4",
            "7X7\n2 5 3 1 4",
            "Run 3 size 7\n2 5 3 1 4",
            r#"{"num_rows": 7, "queens": [2, 5, 3, 1, 4]}"#,
            "Solution for 7 queens: 2 5 3 1 4",
            "7-Queens: 2 5 3 1 4",
            "7queens = [2,5,3,1,4]",
            "Seven queens\n2 5 3 1 4",
            "N-Queens (7)\n2 5 3 1 4",
            "nqueens(7) = [2, 5, 3, 1, 4]",
            "queens7: 2 5 3 1 4",
            "Number of queens: 7\n2 5 3 1 4",
            "Enter the number of queens: 7\n2 5 3 1 4",
            "Board size: 7\n2 5 3 1 4",
            "size 7: 2 5 3 1 4",
            "Chessboard of size 7\n2 5 3 1 4",
            "N=7: 2 5 3 1 4",
            "n = 7, 2 5 3 1 4",
            "n 7\n2 5 3 1 4",
            "N7: 2 5 3 1 4",
            "[n=7] 2 5 3 1 4",
            "2 5 3 1 4 (n = 7)",
            "2 5 3 1 4 # 7x7",
            "[2, 5, 3, 1, 4] for N = 7",
            "2 5 3 1 4\nSolved the 7-queens problem in 0.2 s",
            "7\n2 5 3 1 4",
            "7 7\n2 5 3 1 4",
            "7: 2 5 3 1 4",
            "dimension = 7\nsolution = 2 5 3 1 4",
            "order 7\n2 5 3 1 4",
            "width: 7\nheight: 7\nqueens: [2, 5, 3, 1, 4]",
            "$ ./queens -n 7\n2 5 3 1 4",
            "Board { size: 7, queens: [1, 4, 2, 0, 3] }",
            "{'boardSize': 7, 'queens': [2, 5, 3, 1, 4]}",
            "Board 7x7\n(1,2) (2,5) (3,3) (4,1) (5,4)",
            "7x7: 25314",
            "Size of the board: 7\n2 5 3 1 4",
            "Queens to place: 7\n2 5 3 1 4",
            "Board: 7\n2 5 3 1 4",
            "n=7 solution=2,5,3,1,4 time=0.1",
            r#"{"queen_count": 7, "queens": [2, 5, 3, 1, 4]}"#,
            "q = array1d(1..5, [2, 5, 3, 1, 4]);\nn = 7;",
            r#"{"7x7": [2, 5, 3, 1, 4]}"#,
            r#"{"boardSize": 7, "queens": [2, 5, 3, 1, 4]}"#,
            r#"{"queens": [2, 5, 3, 1, 4], "n_queens": 7}"#,
            r#"{"dim": 7, "pos": [2, 5, 3, 1, 4]}"#,
            r#"{"numQueens": "7", "solution": "2 5 3 1 4"}"#,
            r#"{"rows": 7, "cols": 7, "queens": [2, 5, 3, 1, 4]}"#,
            r#"{"size": [7, 7], "queens": [2, 5, 3, 1, 4]}"#,
            r#"{"board": {"size": 7}, "solution": [2, 5, 3, 1, 4]}"#,
            r#"{"title": "7-queens", "solution": [2, 5, 3, 1, 4]}"#,
            r#"{"board": "7x7", "solution": [2, 5, 3, 1, 4]}"#,
            r#"{"queens": 7, "solution": [2, 5, 3, 1, 4]}"#,
            "board_size,solution\n7,2 5 3 1 4",
            "size,q1,q2,q3,q4,q5\n7,2,5,3,1,4",
            "queens,solution\n7,2 5 3 1 4",
        ],
    );
    wrong += &misread(
        "+5",
        &[
            "Population size: 100\n2 5 3 1 4",
            "Placed 5 queens\n2 5 3 1 4",
            "Solución 7: 2 5 3 1 4",
            "Attacked: 0 queens\n2 5 3 1 4",
            "5 5\nb5\ne4\nc3\na2\nd1",
            "5 5\n1 2\n2 5\n3 3\n4 1\n5 4",
            "5 5\n.Q...\n....Q\n..Q..\nQ....\n...Q.",
            "5x5\n01000\n00001\n00100\n10000\n00010",
            "5,5\n2,5,3,1,4",
            r#"{"board_size": null, "is_solution": false, "pos": [2, 5, 3, 1, 4]}"#,
            "5\n5\n2 5 3 1 4",
            "Generation 120, fitness 10: [2, 5, 3, 1, 4]",
            r#"{"stats": {"size": 100}, "queens": [2, 5, 3, 1, 4]}"#,
            "array2d(1..5, 1..5, [0,1,0,0,0,0,0,0,0,1,0,0,1,0,0,1,0,0,0,0,0,0,0,1,0])",
        ],
    );
    wrong += &misread("-1000", &["n = 1,000\n2 4 1 3", "n = 1_000\n2 4 1 3", "n = 1e3\n2 4 1 3"]);
    wrong += &misread(
        "+4 +5",
        &[
            "4x4: 2 4 1 3\n5x5: 2 5 3 1 4",
            "n=4: 2 4 1 3\nn=5: 2 5 3 1 4",
            "4 queens: [2, 4, 1, 3]\n5 queens: [2, 5, 3, 1, 4]",
            "4: 2 4 1 3\n5: 2 5 3 1 4",
            "4\n2 4 1 3\n5\n2 5 3 1 4",
            "N = 4\n2413\nN = 5\n25314",
            "2 4 1 3 # n = 4\n2 5 3 1 4 # n = 5",
            "n,solution\n4,2 4 1 3\n5,2 5 3 1 4",
            "n,q1,q2,q3,q4,q5\n4,2,4,1,3,\n5,2,5,3,1,4",
            r#"{"4": [2, 4, 1, 3], "5": [2, 5, 3, 1, 4]}"#,
            r#"[{"n": 4, "queens": [2, 4, 1, 3]}, {"n": 5, "queens": [2, 5, 3, 1, 4]}]"#,
            "4\n1\n2 4 1 3\n5\n1\n2 5 3 1 4",
            "4 [2, 4, 1, 3]\n5 [2, 5, 3, 1, 4]",
        ],
    );
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn headers_and_numbers_stand_around_a_board_in_each_row() {
    let mut wrong = misread(
        "+4 +4",
        &[
            "0,1,2,3\n1,3,0,2\n2,0,3,1",
            "1 2 3 4\n2 4 1 3\n3 1 4 2",
            "a,b,c,d\n2,4,1,3\n3,1,4,2",
            "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2",
            "x0 x1 x2 x3\n1 3 0 2\n2 0 3 1",
            "Row 1,Row 2,Row 3,Row 4\n2,4,1,3\n3,1,4,2",
            "q[1];q[2];q[3];q[4]\n2;4;1;3\n3;1;4;2",
            "id,c1,c2,c3,c4\n17,2,4,1,3\n40,3,1,4,2",
            "Solution,Q1,Q2,Q3,Q4,Time\n1,2,4,1,3,0.5\n2,3,1,4,2,0.7",
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",2,4,1,3\n\"2\",3,1,4,2",
            "  V1 V2 V3 V4\n1  2  4  1  3\n2  3  1  4  2",
            ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
            "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
            "1,2,4,1,3\n2,3,1,4,2",
            "0\t1\t3\t0\t2\n1\t2\t0\t3\t1",
            "SOLN   COLUMN\n #    1 2 3 4\n\n 1    2 4 1 3\n 2    3 1 4 2",
            "| # | Q1 | Q2 | Q3 | Q4 |\n|---|---|---|---|---|\n| 1 | 2 | 4 | 1 | 3 |\n| 2 | 3 | 1 | 4 | 2 |",
            "+----+----+----+----+\n| c1 | c2 | c3 | c4 |\n+----+----+----+----+\n|  2 |  4 |  1 |  3 |\n|  3 |  1 |  4 |  2 |\n+----+----+----+----+\n2 rows in set (0.01 sec)",
            " q1 | q2 | q3 | q4\n----+----+----+----\n  2 |  4 |  1 |  3\n  3 |  1 |  4 |  2\n(2 rows)",
            "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3\n[2,]    3    1    4    2",
            "id,solution\n1,\"[2, 4, 1, 3]\"\n2,\"[3, 1, 4, 2]\"",
            "No.\tBoard\n1\t2413\n2\t3142",
            "1 2413\n2 3142",
            "q4,q2,id,q3,q1\n-,-,-,-,-\n3,4,1,1,2\n2,1,2,4,3",
            "id,q1,q2,q3,q4\n,-,-,-,-\n1,2,4,1,3\n2,3,1,4,2",
            "q1 q2 q3 q4\n2 4 1 3\n3 1 4 2\n\n[2 rows x 4 columns]",
            "#,A,B,C,D\n1,2,4,1,3\n2,3,1,4,2",
            "Unnamed: 0,0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
            "01 2 4 1 3\n02 3 1 4 2",
            "Solution 1 2 4 1 3\nSolution 2 3 1 4 2",
            "#1 2 4 1 3\n#2 3 1 4 2",
            "1\t2 4 1 3\n2\t3 1 4 2",
            "first,second,third,fourth\n2,4,1,3\n3,1,4,2",
            "# q1 q2 q3 q4\n2 4 1 3\n3 1 4 2",
            "1 2 3 4\n-------\n2 4 1 3\n3 1 4 2",
            "id,a,b,c,d\n1,2,4,1,3\n2,3,1,4,2",
            "solution,row,column\n1,1,2\n1,2,4\n1,3,1\n1,4,3\n2,1,3\n2,2,1\n2,3,4\n2,4,2",
            "2×4 Matrix{Int64}:\n 2  4  1  3\n 3  1  4  2",
            "1 | 2 4 1 3\n2 | 3 1 4 2",
        ],
    );
    wrong += &misread(
        "+5",
        &[
            "column 1 2 3 4 5\nrow    2 5 3 1 4",
            "Row:    1 2 3 4 5\nColumn: 2 5 3 1 4",
            "row,1,2,3,4,5\ncol,2,5,3,1,4",
            "| Row | 1 | 2 | 3 | 4 | 5 |\n|---|---|---|---|---|---|\n| Column | 2 | 5 | 3 | 1 | 4 |",
            r#"{"row": [1, 2, 3, 4, 5], "col": [2, 5, 3, 1, 4]}"#,
            "Queen 1 is in column 2\nQueen 2 is in column 5\nQueen 3 is in column 3\nQueen 4 is in column 1\nQueen 5 is in column 4",
            "Array\n(\n    [0] => 1\n    [1] => 4\n    [2] => 2\n    [3] => 0\n    [4] => 3\n)",
            "Queen,Column\n1,2\n2,5\n3,3\n4,1\n5,4",
            "Queen,Position\n1,2\n2,5\n3,3\n4,1\n5,4",
            "Queen Row Column\n1 1 2\n2 2 5\n3 3 3\n4 4 1\n5 5 4",
        ],
    );
    let numbered: String = (1..=200).map(|id| format!("{id},2,4,1,3\n")).collect();
    wrong += &misread(
        &["+4"; 200].join(" "),
        &[
            &numbered,
            &format!("0 1 2 3\n{}200", "1 3 0 2\n".repeat(200)),
            &format!("200\n{}", "2413\n".repeat(200)),
            &format!("{}200", "2413\n".repeat(200)),
        ],
    );
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn totals_and_counts_stand_before_or_after_the_boards() {
    let mut wrong = misread(
        "+4 +4",
        &[
            "2413\n3142\n2",
            r#"[[{"r":1,"c":2},{"r":2,"c":4},{"r":3,"c":1},{"r":4,"c":3}],[{"r":1,"c":3},{"r":2,"c":1},{"r":3,"c":4},{"r":4,"c":2}]]"#,
            "2\n2413\n3142",
            "4\n2\n2413\n3142",
            "4 2\n2 4 1 3\n3 1 4 2",
            "2413 3142\nTotal: 2",
            "True\n2 4 1 3\n3 1 4 2\n2\n0.001",
            "[2413, 3142]",
            "2 4 1 3\n3 1 4 2\n\n2",
            "[2, 4, 1, 3]\n[3, 1, 4, 2]\n2",
            "[[2, 4, 1, 3], [3, 1, 4, 2]]\n2",
            "2 [[2, 4, 1, 3], [3, 1, 4, 2]]",
            "(2, [[2, 4, 1, 3], [3, 1, 4, 2]])",
            ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n2",
            "2\n.Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..",
            "0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100\n\n2",
            "1\n.Q..\n...Q\nQ...\n..Q.\n2\n..Q.\nQ...\n...Q\n.Q..",
            "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n2",
            "(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)\n2",
            "2\nb4 d3 a2 c1\nc4 a3 d2 b1",
            "b4 d3 a2 c1\nc4 a3 d2 b1\n2",
            "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n2",
            "There are 2 solutions:\n2 4 1 3\n3 1 4 2",
            "2 4 1 3\n3 1 4 2\n2 solutions, 17 nodes, 0.01 s",
            "Solution 1: 2413\nSolution 2: 3142\nTotal = 2",
            "Solution: 1302\nSolution: 2031",
            "2413\n\n3142\n\nTotal:\n2",
            r#"{"count": 2, "solutions": [[2, 4, 1, 3], [3, 1, 4, 2]]}"#,
            r#"{"solutions": [{"id": 1, "queens": [2, 4, 1, 3]}, {"id": 2, "queens": [3, 1, 4, 2]}], "total": 2}"#,
            "q1,q2,q3,q4\n2,4,1,3\n3,1,4,2\nTotal,2",
            "X = [2, 4, 1, 3] ;\nX = [3, 1, 4, 2] ;\nfalse.",
            ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..",
            "{\"n\":4,\"arrangement\":[2,4,1,3]}\n{\"n\":4,\"arrangement\":[3,1,4,2]}\n{\"count\":2}",
        ],
    );
    // clingo's `Answer: 1111` numbers a board, though it looks like packed digits.
    let answers: String = (1..=1112)
        .map(|number| format!("Answer: {number}\nq(1,2) q(2,4) q(3,1) q(4,3)\n"))
        .collect();
    wrong += &misread(&["+4"; 1112].join(" "), &[&answers]);
    wrong += &misread(
        "neither a size nor a count",
        &[
            "2413\n3142\n3",
            "3\n2 4 1 3\n3 1 4 2",
            "2 4 1 3\n3 1 4 2\n92",
            ".Q..\n...Q\nQ...\n..Q.\n2",
        ],
    );
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn any_sign_is_the_queen() {
    let drawn = |queen: &str, empty: &str, between: &str| {
        let row = |column| {
            (1..=5)
                .map(|at| if at == column { queen } else { empty })
                .collect::<Vec<_>>()
                .join(between)
        };
        [2, 5, 3, 1, 4].map(row).join("\n")
    };
    let signs = [
        ("*", "."),
        ("#", "."),
        ("*", "-"),
        ("#", "_"),
        ("*", "o"),
        ("@", "."),
        ("$", "."),
        ("%", "."),
        ("&", "."),
        ("+", "-"),
        ("X", "."),
        ("Q", "="),
        ("x", "o"),
        ("O", "*"),
        ("O", "#"),
        ("Q", "*"),
        ("Q", "#"),
        ("D", "."),
        ("R", "-"),
        ("W", "_"),
        ("Ф", "."),
        ("♚", "□"),
        ("●", "○"),
        ("👸", "⬜"),
        ("1", "."),
        ("8", "0"),
        ("*", "0"),
        ("*", "#"),
    ];
    let mut texts = Vec::from_iter(signs.iter().flat_map(|(queen, empty)| {
        ["", " ", "|", ","].map(|between| drawn(queen, empty, between))
    }));
    let wide = [
        ("(Q)", "."),
        ("[Q]", "[ ]"),
        ("[*]", "[ ]"),
        ("<Q>", "."),
        ("{Q}", "-"),
        ("QQ", ".."),
        ("_Q_", "___"),
        ("True", "False"),
        ("'Q'", "None"),
        ("Q1", "."),
        ("[1]", "[0]"),
        ("##", ".."),
    ];
    texts.extend(wide.map(|(queen, empty)| drawn(queen, empty, " ")));
    texts.extend([("(@)", "   "), ("*", " "), ("#", " "), ("<Q>", " ")].map(|(queen, empty)| {
        format!("|{}|", drawn(queen, empty, "|").replace('\n', "|\n+-+-+-+-+-+\n|"))
    }));
    texts.push("0 1 0 0 0\n0 0 0 0 2\n0 0 3 0 0\n4 0 0 0 0\n0 0 0 5 0".into());
    let wrong = misread("+5", &Vec::from_iter(texts.iter().map(String::as_str)));
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn no_solution_is_a_value() {
    let mut wrong = misread(
        "none",
        &[
            "-1",
            "none",
            "None",
            "null",
            "nil",
            "false",
            "False",
            "false.",
            "NO",
            "[]",
            "{}",
            "Impossible",
            "IMPOSSIBLE",
            "No solution.",
            "NO SOLUTION",
            "No solutions found",
            "Solution does not exist",
            "Not possible",
            "No solution exists for n = 3",
            "There is no solution for a 3x3 board",
            "s UNSATISFIABLE",
            "unsat",
            "Status: INFEASIBLE",
            "Solution: None",
            "Result: -1",
            "solutions = []",
            "n = 3: -1",
            "3\n-1",
            "3\n0",
            "3\nNo solution",
            "0 solutions",
            "Case #1: IMPOSSIBLE",
            "n = 2\n0",
            "Solutions found: 0",
            r#"{"n": 3, "solution": null}"#,
            r#"{"n": 3, "solutions": []}"#,
            r#"{"n": 3, "queens": -1}"#,
            r#"{"n": 3, "solution": false}"#,
            r#"{"solution": "none"}"#,
            r#"{"n": 3, "status": "UNSAT"}"#,
            r#"{"result": "no solution"}"#,
            "n,solution\n3,",
            "n,solution\n3,none",
            "n,solution\n3,-1",
            "N/A",
            "[-1]",
            "3 -1",
            "3: none",
            "FAIL",
            "No feasible solution",
            r#"{"n": 3, "found": false}"#,
        ],
    );
    wrong += &misread(
        "+1 none none +4",
        &[
            "n=1: [1]\nn=2: None\nn=3: None\nn=4: [2, 4, 1, 3]",
            "N = 1\nQ\nN = 2\nNo solution\nN = 3\nNo solution\nN = 4\n.Q..\n...Q\nQ...\n..Q.",
            "n,solution\n1,1\n2,none\n3,none\n4,2 4 1 3",
            "1x1: 1\n2x2: -1\n3x3: -1\n4x4: 2 4 1 3",
        ],
    );
    wrong += &misread(
        "+4 none +5",
        &[
            "2 4 1 3\n-1\n2 5 3 1 4",
            "[2, 4, 1, 3]\n[]\n[2, 5, 3, 1, 4]",
            "2 4 1 3\nnone\n2 5 3 1 4",
        ],
    );
    assert!(wrong.is_empty(), "{wrong}");
}
