//! The first solution's step: counted, shared out and estimated.

use crate::common::Folder;
use queens::analysis::Analysis;
use queens::{Context, Request};

#[test]
fn the_cells_tried_are_the_published_ones() {
    // OEIS A140450.
    let published =
        [1, 6, 18, 26, 15, 171, 42, 876, 333, 975, 517, 3066, 1365, 26495, 20280, 160712, 91222];
    let folder = Folder::new();
    folder.ok("analyze first-solution -n 1..17 --no-plots");
    for rows in [&folder, &Folder::with_data()].map(|it| it.rows("first_solution")) {
        assert!(rows[..17].iter().map(|row| row[6].parse::<u32>().unwrap()).eq(published));
    }
    assert!(!folder.ok("first 8 --stats --search fewest-options").contains("cells"));
}

#[test]
fn a_table_from_before_the_cells_tried_keeps_its_rows_and_a_users_column() {
    let folder = Folder::new();
    let header = "n,step,short_before,placements,backtracks,arrangement";
    folder.write("data/first_solution.csv", format!("{header},note\n4,3,2,8,4,2 4 1 3,mine\n"));
    assert!(!folder.ok("table first_solution").contains("cells_tried"));
    folder.ok("analyze first-solution -n 5");
    assert!(folder.ok("table first_solution").contains("cells_tried"));
    let rows = "4,3,2,8,4,2 4 1 3,,mine\n5,1,0,5,0,1 3 5 2 4,15,\n";
    assert_eq!(
        folder.read("data/first_solution.csv"),
        format!("{header},cells_tried,note\n{rows}")
    );
}

#[test]
fn the_subtrees_before_a_proved_arrangement_hold_what_the_walk_meets() {
    // The last board has no solution, since its third row is blocked.
    let closed = String::from_iter((1..=30).map(|column| format!(" --block 3,{column}")));
    for board in [
        "-n 30,31,33",
        "-n 31 --search forward-checking",
        "-n 30 --queen 20,3 --block 2,3",
        &format!("-n 30{closed}"),
    ] {
        let folder = Folder::new();
        let run = format!("analyze first-solution {board} --no-plots");
        folder.ok(&format!("{run} --method walk"));
        for shard in ["0/3", "1/3", "2/3"] {
            folder.ok(&format!("{run} --checkpoint saved --shard {shard}"));
        }
        assert!(folder.ok("status saved").contains("first-step v1"), "{board}");
        assert!(
            folder.ok("merge saved --no-plots").contains("confirmed: another method"),
            "{board}"
        );
    }
}

#[test]
fn a_finished_count_is_merged_though_a_walk_has_begun_beside_it() {
    let folder = Folder::new();
    let run = "analyze first-solution -n 31 --checkpoint saved --no-plots";
    folder.ok(run);
    folder.ok(&format!("{run} --method walk --shard 1/2"));
    assert!(folder.ok("status saved").contains("first-step v1 n=31"));
}

/// It would take hours to find the second arrangement, so nothing but a run may look for it.
#[test]
fn every_shard_is_missing_until_one_has_begun() {
    let submit = "slurm submit --shards 5 --checkpoint saved --dry-run --";
    for passes in ["first-solution -n 64", "estimate-first -n 64 --rules superqueens"] {
        assert!(Folder::new().ok(&format!("{submit} analyze {passes}")).contains("--array=0-4"));
    }
}

#[test]
fn a_count_of_hours_is_planned_and_says_so_at_its_start() {
    let folder = Folder::new();
    let plan = folder.ok("analyze first-solution -n 46 --plan=0.5 --json");
    let job = &plan.parse::<serde_json::Value>().unwrap()["jobs"][0];
    assert!(job["lower_bound"] == false && job["units"].as_u64().unwrap() > 1000, "{plan}");
    // Its first unit takes minutes, so this ends in time only if the timeout can stop a unit.
    let started = std::time::Instant::now();
    folder.fails("first 46 --stats --timeout 5 --threads 1", 3, "may take hours");
    assert!(started.elapsed().as_secs() < 60);
    let walk = folder.ok("analyze first-solution -n 46 --method walk --plan=0.1 --json");
    assert!(walk.contains("first-solution v1 n=46") && walk.contains(r#""lower_bound":true"#));
}

/// An estimated step, and its standard error.
fn estimate(n: u32, samples: u64, seed: u64) -> [f64; 2] {
    let mut analysis = Analysis::passes(["estimate-first"], n).unwrap();
    (analysis.samples, analysis.seed) = (Some(samples), Some(seed));
    let tables = Request::from(analysis).run(&Context::default()).unwrap();
    let row = tables["first_estimates"].rows().next().unwrap();
    ["step", "standard_error"].map(|column| row.real(column).unwrap())
}

#[test]
fn the_error_bars_cover_the_counted_steps_as_often_as_they_should() {
    let (counted, mut misses) = (Folder::with_data().rows("first_solution"), Vec::new());
    for (n, seed) in (20..=35).flat_map(|n| (0..25).map(move |seed| (n, seed))) {
        let ([value, error], step) = (estimate(n, 8, seed), &counted[n as usize - 1][1]);
        let miss = (value - step.parse::<f64>().unwrap()).abs();
        // Where every level fits the population, the estimate is the count.
        assert!(error > 0.0 || miss == 0.0, "n = {n}");
        misses.extend((error > 0.0).then_some(miss / error));
    }
    assert!(misses.len() >= 300);
    // Student's t with 7 degrees of freedom: half, and 95%, of the errors lie within these.
    for (t, share) in [(0.711, 0.5f64), (2.365, 0.95)] {
        let (all, within) =
            (misses.len() as f64, misses.iter().filter(|&&it| it < t).count() as f64);
        let deviation = (all * share * (1.0 - share)).sqrt();
        assert!((within - all * share).abs() < 3.0 * deviation, "{within} of {all} within {t}");
    }
}

#[test]
fn shards_of_an_estimate_merge_to_the_whole_run() {
    let folder = Folder::new();
    let run = "analyze estimate-first -n 3,8,65 --samples 6 --no-plots";
    folder.ok(&format!("{run} --data whole"));
    // The arrangement of n = 65 is proved in rounds, so the shards run until nothing is missing.
    for _round in 0..10 {
        for shard in ["0/2", "1/2"] {
            folder.run(&format!("{run} --checkpoint saved --shard {shard}"), "");
        }
        if folder.run("merge saved --no-plots", "").status.success() {
            break;
        }
    }
    assert_eq!(folder.read("data/first_estimates.csv"), folder.read("whole/first_estimates.csv"));
    let steps =
        Vec::from_iter(folder.rows("first_estimates").into_iter().map(|row| row[1].clone()));
    assert_eq!(steps[..2], ["", "43"]);
}

/// Whether the sums of section 5 of the findings let a board be completed below these `rows`, with
/// so many more queens above the main diagonal, counted in halves.
fn sums_allow(n: i64, rows: &[i64], upper_halves: usize) -> bool {
    let taken = Vec::from_iter((1..).zip(rows).map(|(row, column)| column - row));
    let open_rows = Vec::from_iter(rows.len() as i64 + 1..=n);
    let open_columns = Vec::from_iter((1..=n).filter(|column| !rows.contains(column)));
    let side = |sign: i64, halves: usize, near: &[i64], far: &[i64]| {
        let diagonals = (1..).filter(|distance| !taken.contains(&(sign * distance)));
        let room = far.iter().rev().zip(near).map(|(far, near)| far - near);
        let spare = room.zip(diagonals).flat_map(|(room, distance)| [room - distance; 2]);
        spare.take(halves).sum::<i64>() >= 0
    };
    side(1, upper_halves, &open_rows, &open_columns)
        && side(-1, 2 * open_rows.len() - upper_halves, &open_columns, &open_rows)
}

/// These are the figures that the findings quote.
#[test]
fn the_sums_tell_how_long_a_first_arrangement_keeps_to_the_greedy_queens() {
    let greedy = queens::Tree::classic(64).unwrap().leaves().next().unwrap();
    // The first leaf of n = 64 has the first 40 greedy queens, and these are the next (OEIS A065188).
    let greedy = Vec::from_iter(
        greedy.columns().iter().map(|&it| i64::from(it)).chain([66, 28, 26, 70, 72]),
    );
    // For even and for odd n: the sizes, those that keep all that the sums allow, those where half
    // a queen would allow a further row, and those where both hold.
    let mut tally = [[0; 4]; 2];
    for row in &Folder::with_data().rows("lex_first")[19..] {
        let first = Vec::from_iter(row[1].split(' ').map(|it| it.parse::<i64>().unwrap()));
        let n = first.len();
        assert_eq!((1..).zip(&first).filter(|(row, column)| *column > row).count(), n / 2);
        let kept = first.iter().zip(&greedy).take_while(|(own, its)| own == its).count();
        let allowed = |halves_apart| {
            let passes = |&rows: &usize| {
                let mut uppers = (0..=2 * (n - rows)).step_by(halves_apart);
                uppers.any(|halves| sums_allow(n as i64, &greedy[..rows], halves))
            };
            (kept..=kept + 4).take_while(passes).last().unwrap()
        };
        let (whole, with_halves) = (allowed(2), allowed(1));
        assert!(whole <= kept + 2 && with_halves <= whole + 1, "n = {n}");
        let facts =
            [true, whole == kept, with_halves > whole, whole == kept && with_halves > whole];
        tally[n % 2].iter_mut().zip(facts).for_each(|(count, fact)| *count += u32::from(fact));
    }
    assert_eq!(tally, [[39, 26, 26, 16], [39, 28, 0, 0]]);
}
