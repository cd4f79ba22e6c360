//! Sections 4 and 5: where in the list the solutions lie.

use super::evidence::Evidence;
use super::general::commonest_gaps;
use super::{Checks, Claim, Tested, WALKED, at_each_size, checked, leaves, with_small_sizes};
use crate::analysis::passes::gaps::GAPS;
use crate::analysis::passes::leaf_counts::COUNTS;
use crate::analysis::passes::sequence::SEQUENCE;
use crate::analysis::passes::symmetry::SYMMETRY;
use crate::tree::{Leaf, are_complements};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "adjacent-solutions",
        claim: "Gap 0 is the commonest, then 1, then 2",
        stated: "a general law, shown for n = 12",
        test: adjacent_solutions,
    },
    Claim {
        id: "position-symmetry",
        claim: "Step i is complete exactly when step m - i + 1 is",
        stated: "true for every n; at n = 8 the first and last solutions are steps 43 and 694",
        test: position_symmetry,
    },
    Claim {
        id: "complement",
        claim: "Steps i and m - i + 1, short or complete, add up to n + 1 in every row",
        stated: "true for every n",
        test: |data| without_mismatch(data, "complement_mismatches"),
    },
    Claim {
        id: "example-10",
        claim: "The 17th solution of n = 10, and its complement",
        stated: "step 368 is 1 5 7 10 4 2 9 3 6 8; its complement is step 12407",
        test: example_10,
    },
    Claim {
        id: "even-count",
        claim: "The number of solutions is even",
        stated: "true for every n",
        test: even_count,
    },
    Claim {
        id: "midpoint",
        claim: "Only the two solutions in the middle are both consecutive and complements",
        stated: "true for every n",
        test: midpoint,
    },
];

fn adjacent_solutions(data: &Evidence) -> Tested {
    let gaps = data.need(&GAPS, WALKED)?;
    at_each_size(WALKED, |n| Ok(commonest_gaps(&gaps, n) == [0, 1, 2]))
}

fn without_mismatch(data: &Evidence, column: &str) -> Tested {
    let rows = data.need(&SYMMETRY, WALKED)?;
    at_each_size(WALKED, |n| {
        let all = rows.count(n, "pairs_checked")? == rows.count(n, "leaves")?.div_ceil(2);
        Ok(all && rows.count(n, column)? == 0)
    })
}

fn position_symmetry(data: &Evidence) -> Tested {
    let Checks { computed, passed: mut checks, .. } = without_mismatch(data, "length_mismatches")?;
    let mut steps = data.need(&SEQUENCE, [8])?.counts(8, ["step", "length"]);
    steps.retain(|[_, length]| *length == 8);
    let [first, last] = [steps.first(), steps.last()].map(|row| row.map_or(0, |[step, _]| *step));
    checks.push((first, last) == (43, 694));
    checked(format!("{computed}; at n = 8, steps {first} and {last}"), checks)
}

fn example_10(_: &Evidence) -> Tested {
    let solutions: Vec<Leaf> = leaves(10).filter(Leaf::is_complete).collect();
    let leaf = solutions[16];
    let partner =
        solutions.iter().find(|other| are_complements(10, leaf.columns(), other.columns()));
    let (step, partner) = (leaf.step(), partner.map_or(0, Leaf::step));
    let checks = vec![step == 368, leaf.to_string() == "1 5 7 10 4 2 9 3 6 8", partner == 12407];
    checked(format!("step {step} is {leaf}; its complement is step {partner}"), checks)
}

fn even_count(data: &Evidence) -> Tested {
    let counts = data.need(&COUNTS, WALKED)?;
    let tested = at_each_size(WALKED, |n| Ok(counts.count(n, "complete")?.is_multiple_of(2)));
    with_small_sizes(tested, |list| list.into_iter().filter(Leaf::is_complete).count() % 2 == 1)
}

/// By the complement law the middle two are such a pair, so there must be no other.
fn midpoint(data: &Evidence) -> Tested {
    let rows = data.need(&SYMMETRY, WALKED)?;
    at_each_size(WALKED, |n| Ok(rows.count(n, "adjacent_complements")? == 1))
}
