//! Sections 1 to 3: how many leaves there are, and of what lengths.

use super::evidence::Evidence;
use super::{Claim, Tested, WALKED, agrees, checked, listed};
use crate::analysis::MissingRows;
use crate::analysis::passes::estimate::{ESTIMATES, Estimate};
use crate::analysis::passes::leaf_counts::{COUNTS, LENGTHS};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "leaf-totals",
        claim: "The number of leaves for n = 7 to 16",
        stated: "194, 736, 2936, 12774, 61076, 314730, 1716652, 10030692, 62518772, 415515376",
        test: leaf_totals,
    },
    Claim {
        id: "log-gap",
        claim: "ln(leaves) - ln(solutions) at n = 13 and 16",
        stated: "3.148 and 3.338",
        test: log_gap,
    },
    Claim {
        id: "share-values",
        claim: "The share of complete leaves at n = 7 and 14",
        stated: "0.2062 and 0.0364, which is 5.66 times less",
        test: share_values,
    },
    Claim {
        id: "share-falls",
        claim: "The share of complete leaves keeps falling",
        stated: "it falls at every n",
        test: share_falls,
    },
    Claim {
        id: "leaves-27",
        claim: "The solutions and the leaves at n = 27",
        stated: "about 2.346e17 solutions, and near 1e20 leaves: 3 or 4 orders of magnitude more",
        test: leaves_27,
    },
    Claim {
        id: "length-table",
        claim: "The percentage of leaves of each length for n = 7 to 12",
        stated: "the 37 entries of Table 1",
        test: length_table,
    },
    Claim {
        id: "length-spread",
        claim: "Each n has one commonest length; as n grows, more lengths occur and each is rarer",
        stated: "true at every n",
        test: length_spread,
    },
    Claim {
        id: "shortest-leaf",
        claim: "The shortest leaf grows with n",
        stated: "4 queens at n = 8, and 7 at n = 16",
        test: shortest_leaf,
    },
];

fn leaf_totals(data: &Evidence) -> Tested {
    let stated = [194, 736, 2936, 12774, 61076, 314730, 1716652, 10030692, 62518772, 415515376];
    let counts = data.need(&COUNTS, WALKED)?;
    let leaves: Vec<u128> = WALKED.map(|n| counts.count(n, "leaves")).collect::<Result<_, _>>()?;
    checked(listed(&leaves), leaves.iter().zip(stated).map(|(&m, stated)| m == stated).collect())
}

fn log_gap(data: &Evidence) -> Tested {
    let counts = data.need(&COUNTS, [13, 16])?;
    let (a, b) = (-libm::log(counts.share(13)?), -libm::log(counts.share(16)?));
    checked(format!("{a:.4} and {b:.4}"), vec![agrees(a, 3.148, 1e-3), agrees(b, 3.338, 1e-3)])
}

fn share_values(data: &Evidence) -> Tested {
    let counts = data.need(&COUNTS, [7, 14])?;
    let (a, b) = (counts.share(7)?, counts.share(14)?);
    let checks = vec![agrees(a, 0.2062, 1e-4), agrees(b, 0.0364, 1e-4), agrees(a / b, 5.66, 0.01)];
    checked(format!("{a:.4} and {b:.4}, which is {:.2} times less", a / b), checks)
}

/// For each size of the article's but the first, whether `value` is `in_order` after the last's.
fn steps<T>(values: &[T], in_order: impl Fn(&T, &T) -> bool) -> (Vec<bool>, String) {
    let checks: Vec<bool> = values.windows(2).map(|pair| in_order(&pair[0], &pair[1])).collect();
    let breaks = listed(WALKED.skip(1).zip(&checks).filter(|(_, ok)| !**ok).map(|(n, _)| n));
    (
        checks,
        if breaks.is_empty() { "at every n".into() } else { format!("except at n = {breaks}") },
    )
}

fn share_falls(data: &Evidence) -> Tested {
    let counts = data.need(&COUNTS, WALKED)?;
    let shares: Vec<f64> = WALKED.map(|n| counts.share(n)).collect::<Result<_, _>>()?;
    let (checks, when) = steps(&shares, |before, after| after < before);
    checked(format!("it falls {when}"), checks)
}

fn leaves_27(data: &Evidence) -> Tested {
    let rows = data.need(&ESTIMATES, [27])?;
    let of = |quantity| Estimate::best(rows.table, 27, quantity).ok_or_else(|| rows.missing(27));
    let (complete, leaves) = (of("complete")?, of("leaves")?);
    let ratio = leaves.value / complete.value;
    // "About" allows 1%, and "near" half an order of magnitude.
    let checks = vec![
        (complete.value - 2.346e17).abs() < 2.346e15 + 3.0 * complete.error,
        (19.5..20.5).contains(&libm::log10(leaves.value)),
        (2.5..4.5).contains(&libm::log10(ratio)),
    ];
    checked(
        format!("estimated: {complete} solutions, and {leaves} leaves: {ratio:.0} times more"),
        checks,
    )
}

fn length_table(data: &Evidence) -> Tested {
    // Each row ends at length n.
    let table: [(u32, &[f64]); 6] = [
        (7, &[10.31, 31.23, 27.84, 20.62]),
        (8, &[2.45, 20.38, 34.78, 29.89, 12.50]),
        (9, &[0.34, 5.79, 21.73, 35.83, 34.32, 11.99]),
        (10, &[0.05, 1.35, 8.41, 25.62, 32.94, 25.96, 5.67]),
        (11, &[0.15, 2.12, 11.80, 26.71, 34.47, 20.36, 4.39]),
        (12, &[0.01, 0.29, 3.28, 13.56, 29.88, 31.29, 17.18, 4.51]),
    ];
    let lengths = data.need(&LENGTHS, 7..=12)?;
    let (mut checks, mut misprints) = (Vec::new(), String::new());
    for (n, row) in table {
        let found = lengths.percentages(n)?;
        for (length, &stated) in (u128::from(n) + 1 - row.len() as u128..).zip(row) {
            let value = found.iter().find(|(at, _)| *at == length).map_or(0.0, |(_, value)| *value);
            checks.push(agrees(value, stated, 0.01));
            if checks.last() == Some(&false) {
                misprints += &format!("; n = {n}, length {length} is {value:.2}, not {stated:.2}");
            }
        }
    }
    let agreeing = checks.iter().filter(|&&ok| ok).count();
    checked(format!("{agreeing} of {} agree{misprints}", checks.len()), checks)
}

fn all_percentages(data: &Evidence) -> Result<Vec<Vec<(u128, f64)>>, MissingRows> {
    let lengths = data.need(&LENGTHS, WALKED)?;
    WALKED.map(|n| lengths.percentages(n)).collect()
}

fn length_spread(data: &Evidence) -> Tested {
    let each = all_percentages(data)?;
    let peak = |row: &Vec<(u128, f64)>| row.iter().map(|(_, value)| *value).fold(0.0, f64::max);
    let single = each.iter().all(|row| row.iter().filter(|(_, v)| *v == peak(row)).count() == 1);
    let (more, _) = steps(&each, |before, after| after.len() >= before.len());
    let (rarer, when) = steps(&each, |before, after| peak(after) < peak(before));
    let (first, last) = (&each[0], &each[each.len() - 1]);
    let computed = format!(
        "{} lengths at n = 7 and {} at n = 16; the peak goes from {:.0}% to {:.0}%, and falls {when}",
        first.len(),
        last.len(),
        peak(first),
        peak(last)
    );
    checked(computed, [vec![single], more, rarer].concat())
}

fn shortest_leaf(data: &Evidence) -> Tested {
    let shortest: Vec<u128> = all_percentages(data)?.iter().map(|row| row[0].0).collect();
    let (at_8, at_16) = (shortest[1], shortest[shortest.len() - 1]);
    let (grows, when) = steps(&shortest, |before, after| after >= before);
    let computed =
        format!("{at_8} queens at n = 8, and {at_16} at n = 16; it stays or grows {when}");
    checked(computed, [grows, vec![at_8 == 4, at_16 == 7]].concat())
}
