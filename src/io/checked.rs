//! Whether an answer is right.

use std::fmt::{self, Display};

use crate::board::{Fault, Line, Position};
use crate::solve::has_solution;
use crate::{Context, Result, Rules, Search, Tree, Variant};

/// Under other rules than the default, `none` is judged by a search, which is instant up to this n.
const LARGEST_SEARCHED: u32 = 28;

/// Whether there is a solution, if that is known at once.
pub(super) fn is_solvable(rules: Rules, n: u32, cx: &Context) -> Result<Option<bool>> {
    Ok(match rules {
        Rules::Queens => Some(has_solution(n)),
        _ if rules.rule_out(n) => Some(false),
        _ if !(1..=LARGEST_SEARCHED).contains(&n) => None,
        _ => {
            let tree = Tree::new(n, &Variant::from(rules).with_search(Search::FewestOptions))?;
            Some(tree.first_solution(&cx.clone().without_checkpoint())?.arrangement.is_some())
        }
    })
}

/// The pairs of queens on the board that attack each other. Under other rules than the default,
/// each two are compared, so more queens than the largest such board has rows are not counted.
pub(super) fn attacking_pairs(position: &Position, rules: Rules) -> Option<u64> {
    let n = position.n();
    let queens = Vec::from_iter(position.queens().iter().copied().filter(|queen| queen.is_on(n)));
    if rules != Rules::Queens {
        rules.check_size(queens.len() as u32).ok()?;
        let attackers = |at: usize| {
            queens[..at].iter().filter(|&&it| rules.attack(n, it, queens[at])).count() as u64
        };
        return Some((0..queens.len()).map(attackers).sum());
    }
    // Two queens share at most one line, and k queens on a line are k (k - 1) / 2 pairs.
    let pairs_along = |line: Line| {
        let mut lines = Vec::from_iter(queens.iter().map(|&queen| line.through(queen)));
        lines.sort_unstable();
        lines.chunk_by(i64::eq).map(|same| same.len() as u64).map(|k| k * (k - 1) / 2).sum::<u64>()
    };
    Some(Line::ALL.into_iter().map(pairs_along).sum())
}

/// What a check found. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The size of the board. The answer `none` may come without one.
    pub n: Option<u32>,
    /// Whether the answer was `none`, and no board.
    pub none: bool,
    /// Why the board is no solution.
    pub fault: Option<Fault>,
    /// The line on which the answer starts, in text.
    pub line: Option<u64>,
    /// The pairs of queens that attack each other, also past a third queen between them. It is
    /// `None` for the answer `none`, and for a list of over a million columns that has an empty
    /// row, a cell off the board, or more clashes than the memory has room to count.
    pub attacking_pairs: Option<u64>,
    pub(super) rules: Rules,
    /// For `none`: whether its n has a solution, where that is known.
    pub(super) solvable: Option<bool>,
}

impl Checked {
    /// Whether the answer is a board, and a solution.
    pub fn is_solution(&self) -> bool {
        !self.none && self.fault.is_none()
    }

    /// Whether the answer is a solution, or a `none` that is not known to be wrong.
    pub fn holds(&self) -> bool {
        self.is_solution() || (self.none && self.solvable != Some(true))
    }
}

impl Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = match self.n {
            Some(n) if !self.none || self.solvable.is_some() => n,
            _ if self.rules != Rules::Queens => return f.write_str("`none`: no board to check"),
            _ => {
                return f.write_str(
                    "`none`: no board to check; it is the right answer for n = 2 and 3",
                );
            }
        };
        match &self.fault {
            _ if self.none && self.holds() => write!(f, "`none` is right: n = {n} has no solution"),
            _ if self.none => write!(f, "`none` is wrong: n = {n} has a solution"),
            None => write!(f, "a solution for n = {n}"),
            Some(fault) => write!(f, "not a solution for n = {n}: {fault}"),
        }
    }
}
