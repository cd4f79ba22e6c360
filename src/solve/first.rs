//! The lexicographically first arrangement, by whichever route is faster.

use super::{Known, PartialBoard, Wanted};
use crate::error::check_size;
use crate::job::Single;
use crate::{Arrangement, Context, Result, Rules, Tree};

/// The largest empty board whose cells the completion search can hold.
pub(crate) const LARGEST_PROVED: u32 = 1000;
/// Up to this n, walking the tree is faster than pruning it.
const LARGEST_WALKED: u32 = 29;

/// The lexicographically first solution for `n`, from 1 to 1000, without its step.
///
/// Past n = 74 it may take minutes or far longer, so give the context a timeout or a checkpoint.
///
/// ```
/// let first = queens::first_arrangement(34, &Default::default())?.unwrap();
/// assert_eq!(first.columns()[..11], [1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 18]);
/// assert_eq!(queens::first_arrangement(3, &Default::default())?, None);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn first_arrangement(n: u32, cx: &Context) -> Result<Option<Arrangement>> {
    check_size("the search for the first arrangement", n, LARGEST_PROVED)?;
    first_under(Rules::Queens, n, &mut Known::default(), cx)
}

/// The first arrangement under any `rules`. Only queens have a pruned tree.
pub(crate) fn first_under(
    rules: Rules,
    n: u32,
    known: &mut Known,
    cx: &Context,
) -> Result<Option<Arrangement>> {
    if rules == Rules::Queens && n > LARGEST_WALKED {
        return PartialBoard::new(n)?.one(Wanted::First, known, cx);
    }
    let tree = Tree::new(n, &rules.into())?;
    if rules.rule_out(n) {
        let job = Single::new(format!("first v1 {}", tree.id()), |_: &Context| Ok(0));
        return cx.run(&job).map(|_: u128| None);
    }
    let first = tree.first_solution(cx)?;
    (known.completions, known.nodes) =
        (first.arrangement.is_some().into(), first.placements as u64);
    match first.arrangement {
        Some(found) if !found.is_solution_under(rules)? => Err(super::complete::failed_check()),
        found => Ok(found),
    }
}
