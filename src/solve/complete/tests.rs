//! Every mode against plain backtracking, on seeded boards, with each method forced on in turn.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::model::{CellLines, Model};
use std::ops::ControlFlow::Continue;

use super::*;
use crate::board::{Cell, Position};
use crate::generator::Generator;
use crate::{Kernel, Tree};

const REPAIR_FIRST: Settings =
    Settings { endgame: 3, repair_from: 0, turn: 2, patience: 30, ..USUAL };
/// Every question is hard, and no unit gets far.
const SHORT_ROUNDS: Settings = Settings {
    alone: 0,
    questions: 0,
    kept: 1,
    unit: 100_000,
    descents: 0,
    parts: 6,
    nodes_in_part: 1,
    patterns: 20,
    ..TREE_ALONE
};
const TRANSPOSED: Settings = Settings { is_transposed: true, ..SHORT_ROUNDS };

/// Each question is put to this search, even where another engine would be faster.
impl Completer {
    fn empty(n: u32) -> Self {
        Self::of(n, &Variant::default())
    }

    fn with_queen(self, row: u32, column: u32) -> Self {
        Self { board: self.board.with_queen(row, column), ..self }
    }

    fn set_blocked(&mut self, blocked: Vec<Cell>) {
        self.board = Variant::default().with_cells(self.board.queens(), &blocked);
    }

    fn any(&self, cx: &Context) -> Result<Option<Arrangement>> {
        self.one(Completions::Any, &mut SearchStats::default(), cx)
    }

    fn first(&self, cx: &Context) -> Result<Option<Arrangement>> {
        self.one(Completions::First, &mut SearchStats::default(), cx)
    }

    fn count(&self, cx: &Context) -> Result<u128> {
        answer(self, Completions::Count, cx).map(|(_, count)| count)
    }

    fn for_each(
        &self,
        cx: &Context,
        mut visit: impl FnMut(Arrangement) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.search(Completions::All, &mut SearchStats::default(), cx, &mut visit)
    }
}

/// The completions in order, by the definition.
fn plain(board: &Completer) -> Vec<Arrangement> {
    fn extend(board: &Completer, columns: &mut Vec<u32>, found: &mut Vec<Arrangement>) {
        let row = columns.len() as u32 + 1;
        if row > board.n {
            return found.push(columns.clone().into());
        }
        for column in 1..=board.n {
            let above = (1..).zip(&*columns).map(|(row, &column)| Cell { row, column });
            let attacks = |other: Cell| {
                let (down, across) = (other.row.abs_diff(row), other.column.abs_diff(column));
                (down == 0) != (across == 0) || (down == across && down > 0)
            };
            if !above.chain(board.board.queens().iter().copied()).any(attacks)
                && !board.board.blocked().contains(&Cell { row, column })
            {
                columns.push(column);
                extend(board, columns, found);
                columns.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(board, &mut Vec::new(), &mut found);
    found
}

/// A board with `queens` tries at a queen, which seldom clash, and some percent of cells blocked.
fn seeded(random: &mut Generator, n: u32, queens: u64, percent: u64) -> Completer {
    let mut board = Completer::empty(n);
    for _ in 0..queens {
        let [row, column] = [0; 2].map(|_| 1 + random.below(n.into()) as u32);
        let more = board.clone().with_queen(row, column);
        if more.board.conflict(n).is_none() || (n < 8 && random.below(8) == 0) {
            board = more;
        }
    }
    let cells = (1..=n).flat_map(|row| (1..=n).map(move |column| Cell { row, column }));
    let cells = cells.filter(|_| percent > 0 && random.below(100) < percent);
    board.set_blocked(cells.filter(|cell| n < 6 || !board.board.queens().contains(cell)).collect());
    board
}

fn listed(board: &Completer, cx: &Context) -> Vec<Arrangement> {
    let mut all = Vec::new();
    let keep = |found| {
        all.push(found);
        Ok(Continue(()))
    };
    board.for_each(cx, keep).unwrap();
    all
}

#[test]
fn every_mode_agrees_with_plain_search() {
    let contexts = Kernel::available().into_iter().zip([1, 2, 3]);
    let contexts: Vec<_> =
        contexts.map(|(k, t)| Context::default().with_kernel(k).with_threads(t)).collect();
    let mut solvable = 0;
    for seed in 0..200 {
        let random = &mut Generator::new(seed, 0);
        let n = 1 + random.below(13);
        let (queens, percent) = (random.below(n / 3 + 2), n * n / 5 + random.below(20));
        let mut board = seeded(random, n as u32, queens, percent);
        let expected = plain(&board);
        solvable += usize::from(!expected.is_empty());
        let cx = &contexts[seed as usize % contexts.len()];
        for settings in [board.settings, TREE_ALONE, REPAIR_FIRST, SHORT_ROUNDS, TRANSPOSED] {
            // The tree alone takes a search for each completion.
            if settings.patience == 0 && expected.len() > 12 {
                continue;
            }
            board.settings = settings;
            assert_eq!(listed(&board, cx), expected, "{board:?}");
            assert_eq!(board.count(cx).unwrap(), expected.len() as u128, "{board:?}");
            assert_eq!(board.first(cx).unwrap().as_ref(), expected.first(), "{board:?}");
            let any = board.any(cx).unwrap();
            assert!(any.map_or(expected.is_empty(), |any| expected.contains(&any)), "{board:?}");
        }
    }
    assert!((40..160).contains(&solvable), "{solvable} boards of 200 have a completion");
}

/// Boards with about one completion are where a rule that drops too much would show.
#[test]
fn the_tree_loses_no_completion_of_a_tight_board() {
    let cx = &Context::default().with_threads(1);
    let mut solvable = 0;
    for seed in 0..150 {
        let mut board = Completer::empty(24);
        let random = &mut Generator::new(seed, 2);
        // Eight queens near the main diagonal leave two crowded triangles.
        while board.board.queens().len() < 8 {
            let row = board.board.queens().len() as u32 + 1;
            let with = |column| board.clone().with_queen(row, column);
            let mut options = (1..=24).map(with).filter(|more| more.board.conflict(24).is_none());
            board = options.nth(random.below(5) as usize / 3).unwrap();
        }
        let expected = listed(&board, cx);
        solvable += usize::from(!expected.is_empty());
        board.settings = TREE_ALONE;
        board.set_blocked(
            expected
                .iter()
                .skip(1)
                .filter_map(|other| {
                    let differ = |(_, (a, b)): &(u32, (&u32, &u32))| a != b;
                    let pairs = other.columns().iter().zip(expected[0].columns());
                    (1..).zip(pairs).find(differ).map(|(row, (&column, _))| Cell { row, column })
                })
                .collect(),
        );
        assert_eq!(board.any(cx).unwrap().as_ref(), expected.first(), "{board:?}");
    }
    assert!((30..150).contains(&solvable), "{solvable} boards of 150 have a completion");
}

/// Small boards with many queens, each with its model and the cells of each completion.
fn modelled() -> impl Iterator<Item = (Completer, Model, Vec<Vec<CellLines>>)> {
    (0..300).filter_map(|seed| {
        let random = &mut Generator::new(seed, 8);
        let (n, queens, percent) = (6 + random.below(7), 2 + random.below(8), random.below(20));
        let board = seeded(random, n as u32, queens, percent);
        let start = board.start().filter(|it| !it.open_rows().is_empty())?;
        let model = Model::new(&start, false).unwrap()?;
        let cells = |completion: Arrangement| {
            let has_queen = |cell: &CellLines| {
                let [row, column, ..] = cell.map(|line| model.values[usize::from(line)]);
                i64::from(completion.columns()[row as usize]) == column + 1
            };
            model.cells.iter().copied().filter(has_queen).collect()
        };
        let completions = plain(&board).into_iter().map(cells).collect();
        Some((board, model, completions))
    })
}

#[test]
fn each_completion_fits_exactly_one_pattern() {
    let (mut fitted, mut refuted) = (0, 0);
    for (board, model, completions) in modelled() {
        let Some(patterns) = squares::patterns(&model, &vec![true; model.lines()], 2000) else {
            continue;
        };
        refuted += usize::from(patterns.is_empty());
        for cells in completions {
            let mut used = vec![false; model.lines()];
            cells.iter().flatten().for_each(|&line| used[usize::from(line)] = true);
            assert_eq!(patterns.iter().filter(|&it| *it == used).count(), 1, "{board:?}");
            fitted += 1;
        }
    }
    assert!(fitted > 200 && refuted > 10, "{fitted} {refuted}");
}

#[test]
fn the_triangles_keep_every_completion() {
    let (mut narrowed, mut refuted) = (0, 0);
    for (board, model, completions) in modelled() {
        let triangles = triangles::Triangles::new(&model);
        refuted += usize::from(!(0..=model.rows.len()).any(|k| triangles.allow(k)));
        for cells in completions {
            let is_upper = |line: &usize| model.groups[0].contains(line);
            let k = cells.iter().flatten().map(|&it| usize::from(it)).filter(is_upper).count();
            assert!(cells.iter().all(triangles.cells(k)), "{board:?}");
            narrowed += usize::from(!model.cells.iter().all(triangles.cells(k)));
        }
    }
    assert!(narrowed > 50 && refuted >= 5, "{narrowed} {refuted}");
}

/// Rows too wide for a lane, columns that are left out, and lanes in several blocks.
#[test]
fn plain_search_agrees_with_the_tree_on_larger_boards() {
    let mut completions = 0;
    for seed in 0..12 {
        let (random, n) = (&mut Generator::new(seed, 6), 17 + seed as u32 / 2);
        let mut board = seeded(random, n, 0, 64 + seed / 2);
        let wide = 1 + random.below(n.into()) as u32;
        board.set_blocked(
            board
                .board
                .blocked()
                .iter()
                .copied()
                .filter(|cell| wide != if seed % 3 == 0 { cell.column } else { cell.row })
                .collect(),
        );
        let expected = listed(&board.clone().by_the_tree_alone(), &Context::default());
        completions += expected.len();
        for kernel in Kernel::available() {
            let cx = &Context::default().with_kernel(kernel);
            assert_eq!(listed(&board, cx), expected, "{board:?}");
            assert_eq!(board.count(cx).unwrap(), expected.len() as u128, "{board:?}");
        }
    }
    assert!(completions > 50, "{completions} completions");
}

#[test]
fn a_list_too_long_to_hold_begins_at_once() {
    let (mut found, cx) = (Vec::new(), Context::default().with_threads(2));
    let keep = |next| {
        found.push(next);
        Ok(if found.len() < 500 { Continue(()) } else { Break(()) })
    };
    Completer::empty(19).for_each(&cx, keep).unwrap();
    let leaves = crate::Tree::classic(19).unwrap().leaves().filter(crate::tree::Leaf::is_complete);
    assert!(found.iter().map(Arrangement::to_string).eq(leaves.take(500).map(|l| l.to_string())));
}

#[test]
fn a_plainly_impossible_board_has_no_completion_at_any_size() {
    let (n, cx) = (3000, &Context::default());
    let row = |row, spared: &'static [u32]| {
        (1..=n).filter(|column| !spared.contains(column)).map(move |column| Cell { row, column })
    };
    let boards: [Vec<Cell>; 4] = [
        row(n, &[]).collect(),
        (1..=n).map(|row| Cell { row, column: 77 }).collect(),
        row(5, &[1]).chain(row(2005, &[2001])).collect(),
        [10, 20, 30].into_iter().flat_map(|at| row(at, &[4, 9])).collect(),
    ];
    for blocked in boards {
        let board = Completer::of(n, &Variant::default().with_cells(&[], &blocked));
        assert_eq!((board.any(cx).unwrap(), board.first(cx).unwrap()), (None, None));
        assert_eq!((board.count(cx).unwrap(), listed(&board, cx)), (0, Vec::new()));
    }
}

fn answer(
    board: &Completer,
    wanted: Completions,
    cx: &Context,
) -> Result<(Vec<Arrangement>, u128)> {
    let (mut found, mut stats) = (Vec::new(), SearchStats::default());
    let keep = |completion| {
        found.push(completion);
        Ok(Continue(()))
    };
    board.search(wanted, &mut stats, cx, &mut { keep }).map(|()| (found, stats.completions))
}

/// A context that is interrupted after so many reports of progress.
fn stopping_after(reports: u64, cx: Context) -> Context {
    let (flag, seen) = (Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    cx.with_cancel(flag.clone())
        .with_progress(move |_| flag.store(seen.fetch_add(1, Relaxed) >= reports, Relaxed))
}

#[test]
fn stops_and_shards_never_change_an_answer_and_a_merge_needs_every_unit() {
    let (mut passes, mut stops) = (0, 0);
    for seed in 0..12 {
        let random = &mut Generator::new(seed, 7);
        let mut board = seeded(random, 12, 0, 42 + seed);
        board.settings = SHORT_ROUNDS;
        let wanted = [Completions::Any, Completions::First, Completions::All, Completions::Count]
            [seed as usize % 4];
        let expected = answer(&board, wanted, &Context::default().with_threads(1)).unwrap();
        let kernels = Kernel::available();
        let any_context = |random: &mut Generator| {
            let kernel = kernels[random.below(kernels.len() as u64) as usize];
            Context::default().with_kernel(kernel).with_threads(1 + random.below(3) as usize)
        };

        let folder = tempfile::tempdir().unwrap();
        for reports in (0..).map(|tries| 3 << tries) {
            let cx = stopping_after(reports, any_context(random).with_checkpoint(&folder));
            match answer(&board, wanted, &cx) {
                Err(Error::Interrupted) => stops += 1,
                ended => {
                    assert_eq!(ended.unwrap(), expected, "{board:?}");
                    break;
                }
            }
        }

        let folder = tempfile::tempdir().unwrap();
        for shard in (0..3).cycle() {
            match answer(&board, wanted, &Context::default().with_merge([&folder]).unwrap()) {
                Err(Error::Incomplete(_)) => passes += 1,
                ended => {
                    assert_eq!(ended.unwrap(), expected, "{board:?}");
                    break;
                }
            }
            let cx = any_context(random).with_shard(&folder, shard, 3).unwrap();
            assert!(matches!(answer(&board, wanted, &cx), Err(Error::Incomplete(_))));
        }
        let verified = Context::default().with_verified_merge([&folder], 1.0, seed).unwrap();
        assert_eq!(answer(&board, wanted, &verified).unwrap(), expected);
        let other = board.clone().with_queen(1, 1);
        assert!(matches!(answer(&other, wanted, &verified), Err(Error::Incomplete(_))));
    }
    assert!(passes > 30 && stops > 12, "{passes} {stops}");
}

/// Units that end early, prefixes that are dense and completions that are kept, all in one list.
#[test]
fn a_list_under_a_checkpoint_is_the_plain_list_and_is_read_back() {
    let mut rounds = 0;
    for seed in 0..40 {
        let random = &mut Generator::new(seed, 9);
        let (n, queens) = (7 + random.below(5), random.below(3));
        let mut board = seeded(random, n as u32, queens, 3 * n);
        let (unit, kept) = (20_000 << random.below(6), random.below(6) as usize);
        board.settings = Settings { unit, kept, ..SHORT_ROUNDS };
        let (expected, folder) = (plain(&board), tempfile::tempdir().unwrap());
        let cx = Context::default().with_threads(1 + seed as usize % 2);
        assert_eq!(listed(&board, &cx.clone().with_checkpoint(&folder)), expected, "{board:?}");
        let cx = cx.with_merge([&folder]).unwrap();
        assert_eq!(listed(&board, &cx), expected, "{board:?}");
        let third_round = format!("{} in-order round=3", board.id(Completions::All));
        rounds += usize::from(settings::is_saved(third_round, &cx));
    }
    assert!(rounds >= 5, "{rounds} lists took three rounds");
}

#[test]
fn a_list_too_long_to_hold_begins_at_once_under_a_checkpoint_and_is_not_stored() {
    let (board, folder) = (Completer::empty(22), tempfile::tempdir().unwrap());
    let start_of_list = |cx: Context| {
        let mut found = Vec::new();
        let keep = |next| {
            found.push(next);
            Ok(if found.len() < 3 * USUAL.kept { Continue(()) } else { Break(()) })
        };
        board.for_each(&cx.with_timeout(Duration::from_secs(600)), keep).map(|()| found).unwrap()
    };
    let saving = Context::default().with_checkpoint(&folder);
    assert!(start_of_list(saving) == start_of_list(Context::default()));
    let files = std::fs::read_dir(&folder).unwrap();
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 1000);

    // A shard and a status want no completion, and would never end if they listed them.
    let shard = Context::default().with_shard(&folder, 0, 2).unwrap();
    let refuse = |_| panic!("a completion was listed");
    assert!(matches!(board.for_each(&shard, refuse), Err(Error::Incomplete(_))));
    let store = Arc::new(crate::job::Store::read([&folder]).unwrap());
    Context::present_job(Some(&store), |cx| board.for_each(cx, refuse)).unwrap();
}

/// Version 0.1.1 wrote these: `first 48`, a list of n = 8, and shard 0/2 of a hard prefix of n = 75.
#[test]
fn checkpoints_with_longer_units_are_read_and_go_on() {
    let (cx, folder) = (Context::default().with_threads(1), tempfile::tempdir().unwrap());
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/long-units");
    let verified = &cx.clone().with_verified_merge([stored], 1.0, 1).unwrap();
    let board = Completer::empty(48);
    assert_eq!(board.first(verified).unwrap(), board.first(&cx).unwrap());
    let mut board = Completer::empty(8).with_queen(4, 2);
    for kept in [USUAL.kept, 1] {
        board.settings.kept = kept;
        assert_eq!(listed(&board, verified), plain(&board));
    }

    let prefix = [
        1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 8, 19, 7, 22, 10, 25, 27, 29, 31, 12, 14, 35, 37, 39, 41,
        16, 18, 55, 65,
    ];
    let board = Completer::of(
        75,
        &Variant::default().with_cells(Position::from_columns(75, &prefix).queens(), &[]),
    );
    for file in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let found = board.any(&cx.clone().with_checkpoint(&folder)).unwrap().unwrap();
    assert_eq!(found.columns()[prefix.len()..][..6], [67, 59, 57, 63, 68, 70]);
    let begun_afresh = format!("{} cut=2 round=1", board.id(Completions::Any));
    assert!(!settings::is_saved(begun_afresh, &cx.with_merge([&folder]).unwrap()));
}

/// A checkpoint answers by id, so a second job of one id would send the search round in a circle.
#[test]
fn no_two_jobs_of_a_search_have_one_id() {
    for n in 8..=14 {
        let board = Completer { settings: SHORT_ROUNDS, ..Completer::empty(n) };
        let (folder, cx) = (tempfile::tempdir().unwrap(), Context::default());
        let saving = cx.clone().with_checkpoint(&folder).with_timeout(Duration::from_secs(60));
        assert_eq!(
            board.first(&saving).unwrap(),
            Tree::classic(n).unwrap().first_solution(&cx).unwrap().arrangement
        );
    }
}

#[test]
fn the_first_arrangement_is_the_enumerators() {
    let cx = &Context::default();
    for n in 1..=31 {
        let mut board = Completer::empty(n);
        let expected = Tree::classic(n).unwrap().first_solution(cx).unwrap().arrangement;
        for settings in [board.settings, TREE_ALONE] {
            board.settings = settings;
            assert_eq!(board.first(cx).unwrap(), expected, "{board:?}");
        }
    }
}

#[test]
fn threads_and_kernels_never_change_the_completion_found() {
    for seed in 0..4 {
        let mut board = seeded(&mut Generator::new(seed, 3), 40, 0, 76);
        board.settings = TREE_ALONE;
        let expected = board.any(&Context::default().with_threads(1)).unwrap();
        assert!(expected.is_some());
        for (kernel, threads) in Kernel::available().into_iter().zip([5, 2, 3]) {
            let cx = Context::default().with_kernel(kernel).with_threads(threads);
            assert_eq!(board.any(&cx).unwrap(), expected, "{kernel}");
        }
    }
}

#[test]
fn large_boards_are_completed_however_many_queens_are_given() {
    let kinds = [(1000, 130, 0), (1500, 0, 0), (300, 100, 50), (300, 1500, 0), (10_000, 5, 0)];
    let kinds = (0..4).flat_map(|seed| kinds.map(|kind| (seed, kind)));
    let boards = kinds
        .map(|(seed, (n, tries, percent))| seeded(&mut Generator::new(seed, 4), n, tries, percent));
    // Too many free cells for the tree, and forty rows with one each.
    let mut narrow = Completer::empty(2000);
    let cells = (1..=40).flat_map(|row| (1..=2000).map(move |column| Cell { row, column }));
    narrow.set_blocked(cells.filter(|cell| cell.column != 7 * cell.row).collect());
    for board in boards.chain([narrow]) {
        let found =
            board.any(&Context::default().with_timeout(Duration::from_secs(60))).unwrap().unwrap();
        let has = |cell: &Cell| found.columns()[cell.row as usize - 1] == cell.column;
        assert!(found.is_solution() && board.board.queens().iter().all(has));
        assert!(!board.board.blocked().iter().any(has));
    }
}

#[test]
fn local_search_alone_completes_roomy_boards() {
    for seed in 0..200 {
        let board = seeded(&mut Generator::new(seed, 5), 100 + seed as u32, seed / 4, seed % 20);
        let found = repair::complete(&board.start().unwrap(), &Context::default()).unwrap();
        assert!(found.is_some(), "seed {seed}");
    }
}

#[test]
fn a_search_that_is_cut_short_is_no_answer() {
    let cx = &Context::default().with_timeout(Duration::ZERO);
    let board = Completer::empty(40).with_queen(1, 1);
    let board = Completer { settings: TREE_ALONE, ..board };
    assert!(matches!(board.any(cx), Err(Error::TimedOut)));
    assert!(matches!(board.first(cx), Err(Error::TimedOut)));
    assert!(matches!(board.count(cx), Err(Error::TimedOut)));
}

#[test]
fn a_false_answer_fails_its_check() {
    let position = Partial::new(4, &[Cell { row: 1, column: 2 }], &[]);
    assert!(position.completed_by([(1, 3), (2, 0), (3, 2)]).is_ok());
    assert!(position.completed_by([(1, 3), (2, 2), (3, 0)]).is_err());
    assert!(position.completed_by([(0, 2), (1, 0), (2, 3), (3, 1)]).is_err());
    let position = Partial::new(4, &[], &[Cell { row: 1, column: 2 }]);
    assert!(position.completed_by([(0, 1), (1, 3), (2, 0), (3, 2)]).is_err());
}
