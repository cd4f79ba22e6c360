//! What holds for every board and every input.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{read_all, read_with};
use crate::Context;
use crate::board::{Cell, Position};
use crate::generator::Generator;
use crate::io::notation::write;
use crate::io::{Board, Hints, ListWriter, Notation};

static CX: LazyLock<Context> = LazyLock::new(|| Context::default().with_threads(1));

/// Boards of side `n`: whole, partial, blocked, or with queens anywhere.
fn sized(n: u32) -> impl Strategy<Value = Position> {
    let cell = (1..=n, 1..=n).prop_map(|(row, column)| Cell { row, column });
    let cells = |most| prop::collection::vec(cell.clone(), 0..=most);
    let scattered = (cells(n as usize + 1), prop_oneof![3 => cells(2), 1 => cells(3 * n as usize)])
        .prop_map(move |(queens, mut blocked)| {
            blocked.retain(|cell| !queens.contains(cell));
            Position::new(n, queens, blocked)
        });
    let columns = prop_oneof![
        prop::collection::vec(0..=n, n as usize),
        prop::collection::vec(1..=n, n as usize),
        Just(Vec::from_iter(1..=n)).prop_shuffle(),
    ];
    prop_oneof![scattered, columns.prop_map(move |columns| Position::from_columns(n, &columns))]
}

fn sizes() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 1..5u32, 4 => 1..12u32, 1 => 25..30u32]
}

fn positions() -> impl Strategy<Value = Position> {
    sizes().prop_flat_map(sized)
}

/// Boards of one size, or of any.
fn lists() -> impl Strategy<Value = Vec<Position>> {
    let of_one_size = sizes().prop_flat_map(|n| prop::collection::vec(sized(n), 2..7));
    prop_oneof![3 => of_one_size, 1 => prop::collection::vec(positions(), 2..5)]
}

/// What a notation shows of a board.
fn shown(position: &Position, notation: Notation) -> Position {
    let blocked = if notation.shows_blocked() { position.blocked() } else { &[] };
    Position::new(position.n(), position.queens().into(), blocked.into())
}

/// Lines that may stand above or below a board.
fn remarks() -> impl Strategy<Value = String> {
    let line = concat!(
        "|(Answer|Solution|Models|Time|nodes|Run #|Case|step)(:| =|) [0-9]{1,3}( ms|\\.[0-9]s|:|)",
        "|[0-9]{1,2}[.)] (Try again|Done|Search the tree)|[-=*#~]{3,12}|My solver v[0-9]\\.[0-9]",
        "|(#|%|//) (seed|took|board) [0-9]{1,3}|Found [1-9][0-9]{0,2} solutions in [0-9]{1,3} ms",
        "|20[0-9]{2}-[01][0-9]-[0-2][0-9] [01][0-9]:[0-5][0-9]:[0-5][0-9] start|SATISFIABLE",
    );
    prop::collection::vec(line, 0..4)
        .prop_map(|lines| lines.iter().map(|l| format!("{l}\n")).collect())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn whatever_is_written_reads_back(position in positions()) {
        for &notation in Notation::ALL {
            let mut bytes = Vec::new();
            let board = Board::new(position.clone()).unwrap();
            if board.write(&mut bytes, notation, &CX).is_err() {
                prop_assert!(notation.is_list() || notation == Notation::Packed);
                continue;
            }
            let (kept, text) = (shown(&position, notation), String::from_utf8_lossy(&bytes));
            for notation in [None, Some(notation)] {
                let back = read_with(bytes.clone(), &Hints { notation, ..Hints::default() });
                prop_assert_eq!(back, Ok(Some(kept.clone())), "{:?}\n{}", notation, text);
            }
        }
    }

    #[test]
    fn a_list_of_boards_reads_back(positions in lists()) {
        for &notation in Notation::ALL.iter().filter(|notation| !notation.is_binary()) {
            let (mut writer, mut bytes, mut kept) = (ListWriter::default(), Vec::new(), Vec::new());
            for position in positions.iter().filter(|position| write(position, notation).is_ok()) {
                let board = Board::new(position.clone()).unwrap();
                writer.write(board, &mut bytes, notation, &CX).unwrap();
                kept.push(Some(shown(position, notation)));
            }
            if !kept.is_empty() {
                let back = read_all(bytes.clone(), &Hints::default());
                let back = back.map(|(boards, _)| boards).map_err(|error| error.to_string());
                prop_assert_eq!(back, Ok(kept), "{}\n{}", notation, String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn a_wrapped_board_is_that_board_or_is_refused(
        position in positions(),
        (above, below) in (remarks(), remarks()),
        label in "|(q|queens|Solution [0-9]{1,2}|Best|pos|x)(: | = |:\n)",
    ) {
        let mut read_back = 0;
        for &notation in Notation::ALL.iter().filter(|notation| !notation.is_binary()) {
            let Ok(text) = write(&position, notation) else { continue };
            let (title, board) = text.split_at(text.find('\n').filter(|_| text.starts_with("# ")).map_or(0, |at| at + 1));
            let text = format!("{above}{title}{label}{board}{below}");
            let kept = shown(&position, notation);
            if let Ok((answers, _)) = read_all(text.clone(), &Hints::default()) {
                prop_assert_eq!(answers, [Some(kept)], "{}\n{}", notation, text);
                read_back += 1;
            }
        }
        prop_assert!(read_back > 4, "{above}{label}{below}");
    }

    #[test]
    fn no_bytes_cause_a_panic(
        bytes in prop::collection::vec(any::<u8>(), 0..40),
        text in r#"([0-9]|[ ,;|\n\t]|[Qqxa.*#/=:♛é(){}\[\]"-]|row|column|n|none|<td>|<tr>|4294967295){0,24}"#,
        notation in prop::option::of(prop::sample::select(Notation::ALL)),
        n in prop::option::of(1..12u32),
    ) {
        for hints in [Hints::default(), Hints { n, notation, ..Hints::default() }] {
            for bytes in [&bytes[..], text.as_bytes()] {
                match read_with(bytes, &hints) {
                    Ok(position) => prop_assert!(position.is_none_or(|p| p.n() > 0)),
                    Err(error) => prop_assert!(error.starts_with("board") && !error.contains('\n')),
                }
            }
        }
    }
}

/// The places of the numbers in a text. The digits in a name such as `int64` are none.
fn numbers_in(text: &str) -> Vec<std::ops::Range<usize>> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts = (0..text.len()).filter(|&at| is_digit(at) && (at == 0 || !is_digit(at - 1)));
    let is_in_name = |at: usize| {
        ["int", "array", "\\u", "\\u001b["].iter().any(|name| text[..at].ends_with(name))
    };
    starts
        .filter(|&at| !is_in_name(at))
        .map(|at| at..(at..).find(|&end| !is_digit(end)).unwrap())
        .collect()
}

#[test]
fn no_number_is_changed_dropped_or_added_unseen() {
    let (mut generator, mut unseen, mut tried) = (Generator::new(23, 0), String::new(), 0);
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let folders =
        ["inputs", "misreads"].map(|folder| std::fs::read_dir(fixtures.join(folder)).unwrap());
    let mut paths =
        Vec::from_iter(folders.into_iter().flatten().map(|entry| entry.unwrap().path()));
    paths.retain(|path| !path.ends_with("expected.csv") && !path.ends_with("README.md"));
    paths.sort();
    for text in paths.iter().filter_map(|path| std::fs::read_to_string(path).ok()) {
        let Ok(original) = read_all(text.clone(), &Hints::default()) else { continue };
        let first = original.0.iter().flatten().next();
        let counts = first.map_or([0; 2], |first| [first.n(), first.queens().len() as u32]);
        // A number that only repeats the size, or counts the queens or boards, says nothing new.
        let is_implied =
            |number: u32| counts.contains(&number) || number as usize <= original.0.len();
        for place in numbers_in(&text) {
            let (before, after) = (&text[..place.start], &text[place.end..]);
            let number: u32 = text[place].parse().unwrap();
            let other = number + 1 + generator.below(12) as u32;
            let changes = [
                (format!("{before}{other}{after}"), is_implied(other)),
                (
                    format!("{before}{after}"),
                    is_implied(number) || before.ends_with("numdiags =  "),
                ),
                (format!("{before}{number} {other}{after}"), is_implied(other)),
            ];
            for (changed, _) in changes.into_iter().filter(|(_, is_implied)| !is_implied) {
                tried += 1;
                // The same notes are enough if they name the very line that has changed.
                let line = format!("line {}", before.matches('\n').count() + 1);
                let is_seen = |(boards, notes): (_, String)| {
                    boards != original.0
                        || notes != original.1
                        || notes.contains(&line)
                        || notes.contains("skipped these columns")
                };
                if !read_all(changed.clone(), &Hints::default()).map_or(true, is_seen) {
                    unseen += &format!("{changed:?}\n");
                }
            }
        }
    }
    assert!(unseen.is_empty() && tried > 1000, "{tried} tried\n{unseen}");
}
