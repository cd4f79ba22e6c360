//! Sections 6 and 7: the search for the first solution.

use std::ops::RangeInclusive;

use super::evidence::Evidence;
use super::{Claim, Tested, agrees, at_each_size, checked, listed, with_small_sizes};
use crate::analysis::passes::first_solution::FIRST_SOLUTION;
use crate::analysis::passes::trace::TRACE;

/// The sizes whose first solution the article found.
const SEARCHED: RangeInclusive<u32> = 7..=35;

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "trace-10",
        claim: "The search for the first solution of n = 10",
        stated: "194 moves and 35 short leaves; 84.5% of the moves lead to rows 5 to 8",
        test: trace_10,
    },
    Claim {
        id: "short-first",
        claim: "Short leaves come before the first solution",
        stated: "true for every n",
        test: short_first,
    },
    Claim {
        id: "first-steps",
        claim: "The first solution's step at n = 21, 22, 33, 34 and 35",
        stated: "3138, 628169, 50704900, 826337184, 84888759; \
                 n = 22 is 200.2 and 68.6 times its neighbours",
        test: first_steps,
    },
    Claim {
        id: "even-later",
        claim: "An even n finds its first solution later than both its odd neighbours",
        stated: "true for every even n",
        test: even_later,
    },
    Claim {
        id: "first-dips",
        claim: "The sizes whose first solution comes earlier than that of n - 2",
        stated: "19, 24, 26",
        test: first_dips,
    },
];

fn trace_10(data: &Evidence) -> Tested {
    let trace = data.need(&TRACE, [10])?;
    let forward: Vec<bool> =
        trace.table.rows_of(10).map(|row| row.text("direction") == Some("forward")).collect();
    let (moves, short) = (forward.len(), forward.windows(2).filter(|w| w[0] && !w[1]).count());
    // A move leads to the row that is to be filled next.
    let arrivals = trace.counts(10, ["row"]).into_iter().zip(&forward);
    let middle = arrivals
        .filter(|([row], forward)| (5..=8).contains(&row.saturating_add((**forward).into())));
    let percent = 100.0 * middle.count() as f64 / moves as f64;
    let computed = format!(
        "{moves} moves and {short} short leaves; {percent:.1}% of the moves lead to rows 5 to 8"
    );
    checked(computed, vec![moves == 194, short == 35, agrees(percent, 84.5, 0.1)])
}

fn short_first(data: &Evidence) -> Tested {
    let first = data.need(&FIRST_SOLUTION, SEARCHED)?;
    let tested = at_each_size(SEARCHED, |n| Ok(first.count(n, "short_before")? > 0));
    with_small_sizes(tested, |list| list[0].is_complete())
}

fn first_steps(data: &Evidence) -> Tested {
    let stated = [(21, 3138), (22, 628169), (33, 50704900), (34, 826337184), (35, 84888759)];
    let first = data.need(&FIRST_SOLUTION, [21, 22, 23, 33, 34, 35])?;
    let steps: Vec<u128> =
        stated.iter().map(|&(n, _)| first.count(n, "step")).collect::<Result<_, _>>()?;
    let step = |n| first.real(n, "step");
    let (before, after) = (step(22)? / step(21)?, step(22)? / step(23)?);
    let checks = steps.iter().zip(stated).map(|(&step, (_, stated))| step == stated);
    let checks = checks.chain([agrees(before, 200.2, 0.1), agrees(after, 68.6, 0.1)]).collect();
    let steps = listed(steps);
    checked(format!("{steps}; n = 22 is {before:.1} and {after:.1} times its neighbours"), checks)
}

fn even_later(data: &Evidence) -> Tested {
    let first = data.need(&FIRST_SOLUTION, SEARCHED)?;
    let step = |n| first.count(n, "step");
    at_each_size(SEARCHED.skip(1).step_by(2), |n| Ok(step(n)? > step(n - 1)?.max(step(n + 1)?)))
}

fn first_dips(data: &Evidence) -> Tested {
    let first = data.need(&FIRST_SOLUTION, SEARCHED)?;
    let mut dips = Vec::new();
    for n in SEARCHED.skip(2) {
        if first.count(n, "step")? < first.count(n - 2, "step")? {
            dips.push(n);
        }
    }
    let stated = [19, 24, 26];
    let checks = dips.iter().chain(&stated).map(|n| dips.contains(n) && stated.contains(n));
    checked(if dips.is_empty() { "none".into() } else { listed(&dips) }, checks.collect())
}
