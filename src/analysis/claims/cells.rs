//! Sections 8 and 9: the activity of cells, and the stop row.

use super::evidence::{Evidence, Rows};
use super::general::symmetric;
use super::{Claim, Tested, WALKED, agrees, at_each_size, checked, listed};
use crate::analysis::MissingRows;
use crate::analysis::passes::activity::ACTIVITY;
use crate::analysis::passes::stop_row::STOP_ROW;
use crate::board::spaced;

const THOUSANDS: [u32; 5] = [1000, 2000, 3000, 4000, 5000];

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "activity-table",
        claim: "The activity of each cell at n = 8",
        stated: "the 64 entries of Table 2; its first row is 4 8 16 18 18 16 8 4",
        test: activity_table,
    },
    Claim {
        id: "activity-symmetry",
        claim: "Activity is symmetric about both axes and both diagonals",
        stated: "true for every n",
        test: activity_symmetry,
    },
    Claim {
        id: "stop-rows",
        claim: "The stop rows of n = 1000, 2000, ..., 5000, and the ratio to n from n = 100 to 300",
        stated: "619, 1239, 1856, 2473, 3091; from 0.619 to 0.642",
        test: stop_rows,
    },
    Claim {
        id: "golden-ratio",
        claim: "The stop row divides the board in the golden section",
        stated: "ever more closely; at n = 5000 the section's two ratios differ by 0.006",
        test: golden_ratio,
    },
];

fn activity_table(data: &Evidence) -> Tested {
    let top = [
        [4, 8, 16, 18, 18, 16, 8, 4],
        [8, 16, 14, 8, 8, 14, 16, 8],
        [16, 14, 4, 12, 12, 4, 14, 16],
        [18, 8, 12, 8, 8, 12, 8, 18],
    ];
    let stated = top.iter().chain(top.iter().rev()).flatten();
    let board = data.need(&ACTIVITY, [8])?.board(8)?;
    let checks: Vec<bool> = board.iter().flatten().zip(stated).map(|(a, b)| a == b).collect();
    let agreeing = checks.iter().filter(|&&ok| ok).count();
    checked(format!("{agreeing} of 64 agree; the first row is {}", spaced(&board[0])), checks)
}

fn activity_symmetry(data: &Evidence) -> Tested {
    let activity = data.need(&ACTIVITY, WALKED)?;
    at_each_size(WALKED, |n| Ok(symmetric(&activity.board(n)?).is_ok()))
}

fn ratios(stops: &Rows, sizes: impl IntoIterator<Item = u32>) -> Result<Vec<f64>, MissingRows> {
    sizes.into_iter().map(|n| Ok(stops.real(n, "stop_row")? / f64::from(n))).collect()
}

fn stop_rows(data: &Evidence) -> Tested {
    let stops = data.need(&STOP_ROW, (100..=300).chain(THOUSANDS))?;
    let rows: Vec<u128> =
        THOUSANDS.iter().map(|&n| stops.count(n, "stop_row")).collect::<Result<_, _>>()?;
    let ratios = ratios(&stops, 100..=300)?;
    let (least, most) = ratios.iter().fold((1.0, 0.0), |(a, b), r| (r.min(a), r.max(b)));
    let checks = rows.iter().zip([619, 1239, 1856, 2473, 3091]).map(|(&row, stated)| row == stated);
    let checks = checks.chain([agrees(least, 0.619, 1e-3), agrees(most, 0.642, 1e-3)]).collect();
    checked(format!("{}; from {least:.3} to {most:.3}", listed(rows)), checks)
}

fn golden_ratio(data: &Evidence) -> Tested {
    let stops = data.need(&STOP_ROW, (7..=300).chain(THOUSANDS))?;
    let section = (5f64.sqrt() - 1.0) / 2.0;
    let furthest = |sizes: Vec<u32>| -> Result<f64, MissingRows> {
        Ok(ratios(&stops, sizes)?.iter().map(|ratio| (ratio - section).abs()).fold(0.0, f64::max))
    };
    let (small, middle) = (furthest((7..=99).collect())?, furthest((100..=300).collect())?);
    let large = furthest(THOUSANDS.into())?;
    // The larger part to the whole, and the smaller part to the larger.
    let ratio = ratios(&stops, [5000])?[0];
    let difference = (ratio - (1.0 - ratio) / ratio).abs();
    let computed = format!(
        "within {small:.4} below n = 100, {middle:.4} to n = 300 and {large:.4} from n = 1000; \
         at n = 5000 the two ratios differ by {difference:.4}"
    );
    checked(computed, vec![small > middle && middle > large, agrees(difference, 0.006, 1e-3)])
}
