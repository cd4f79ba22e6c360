//! A variant: a choice of rules, board and search.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::{Cell, Contents, Fault, Rules, Symmetry};
use crate::text::{name_choices, quote};
use crate::{Error, Result};

/// Which row is filled next, and when a node is a leaf. Columns are always tried from the left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Search {
    /// The top unfilled row. A node is a leaf if that row has no free cell.
    #[default]
    Plain,
    /// The same row, but a node is a leaf if any unfilled row has no free cell.
    ForwardChecking,
    /// The unfilled row with the fewest free cells, the topmost on a tie. A node is a leaf if that
    /// row has none.
    FewestOptions,
}

name_choices!(Search, "search", {
    Plain => "plain",
    ForwardChecking => "forward-checking",
    FewestOptions => "fewest-options",
});

/// A choice of rules, board and search, for any n that holds its cells. The default is queens on
/// an empty board, by the plain search.
///
/// ```
/// use queens::{Rules, Search, Variant};
///
/// let torus = Variant::default().with_rules(Rules::Torus).with_search(Search::FewestOptions);
/// assert_eq!(torus.name(), "torus+fewest-options");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Variant {
    rules: Rules,
    search: Search,
    contents: Contents,
}

/// The keys are the words of a study.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    rules: Rules,
    search: Search,
    queen: BTreeSet<(u32, u32)>,
    block: BTreeSet<(u32, u32)>,
}

impl Variant {
    pub(crate) const DEFAULT: Self =
        Self { rules: Rules::Queens, search: Search::Plain, contents: Contents::EMPTY };

    /// Sets the rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the search.
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Adds a given queen. She blocks every cell that she attacks, and her row is still filled in
    /// its turn.
    pub fn with_queen(self, row: u32, column: u32) -> Self {
        self.with_cells(&[Cell { row, column }], &[])
    }

    /// Keeps queens off a cell.
    pub fn with_blocked(self, row: u32, column: u32) -> Self {
        self.with_cells(&[], &[Cell { row, column }])
    }

    /// Adds several given queens and blocked cells.
    pub fn with_cells(self, queens: &[Cell], blocked: &[Cell]) -> Self {
        Self { contents: self.contents.with(queens, blocked), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The search.
    pub fn search(&self) -> Search {
        self.search
    }

    /// The given queens, in reading order.
    pub fn queens(&self) -> &[Cell] {
        self.contents.queens()
    }

    /// The blocked cells, in reading order. The cells that the given queens attack are not added.
    pub fn blocked(&self) -> &[Cell] {
        self.contents.blocked()
    }

    /// Whether nothing is changed.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it has a given queen or a blocked cell.
    pub fn has_board(&self) -> bool {
        self.contents != Contents::EMPTY
    }

    /// Whether its solutions are the default variant's, so that at most the search differs.
    pub(crate) fn has_default_solutions(&self) -> bool {
        self.rules == Rules::Queens && !self.has_board()
    }

    /// `RULES+SEARCH+board-HASH` less the defaults, so empty for the default variant. It names the
    /// variant's folders and jobs, and never changes.
    pub fn name(&self) -> String {
        let rules = (self.rules != Rules::Queens).then(|| self.rules.to_string());
        let search = (self.search != Search::Plain).then(|| self.search.to_string());
        let board = self.has_board().then(|| format!("board-{:016x}", self.board_hash()));
        Vec::from_iter([rules, search, board].into_iter().flatten()).join("+")
    }

    /// The variants in a comma list of [names](Self::name), each once. `queens` is the default one,
    /// and `all` stands for the `known`. A board has to be known too, since its name is a hash.
    pub fn list(names: &str, known: &[Self]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for name in names.split(',').map(str::trim) {
            let named = match known.iter().find(|it| it.has_board() && it.name() == name) {
                Some(board) => vec![board.clone()],
                None if name.eq_ignore_ascii_case("all") => known.to_vec(),
                None => vec![Self::without_board(name).ok_or_else(|| unknown(name, known))?],
            };
            let fresh = Vec::from_iter(named.into_iter().filter(|it| !all.contains(it)));
            all.extend(fresh);
        }
        Ok(all)
    }

    /// Reads `RULES`, `SEARCH` or `RULES+SEARCH`.
    fn without_board(name: &str) -> Option<Self> {
        let Some((rules, search)) = name.split_once('+') else {
            return name
                .parse::<Rules>()
                .map(Self::from)
                .or(name.parse::<Search>().map(Self::from))
                .ok();
        };
        Some(Self::from(rules.parse::<Rules>().ok()?).with_search(search.parse().ok()?))
    }

    /// Ends the id of a job. The default variant adds nothing, so its jobs keep their ids.
    pub(crate) fn id_suffix(&self) -> String {
        if self.is_default() { String::new() } else { format!(" variant={}", self.name()) }
    }

    fn board_hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        for (kind, cells) in [("queen", self.queens()), ("block", self.blocked())] {
            cells.iter().for_each(|cell| hasher.write(format!("{kind}{cell}").as_bytes()));
        }
        hasher.finish()
    }

    /// Refuses an `n` whose board lacks one of the cells.
    pub fn check(&self, n: u32) -> Result<()> {
        self.contents.check(n)
    }

    /// The cells that are neither blocked nor attacked by a given queen, in reading order.
    pub(crate) fn open_cells(&self, n: u32) -> impl Iterator<Item = Cell> {
        // In a given queen's row only her own cell can be open, which spares a large board most tests.
        let candidates = move |row| {
            let given = self.queens().iter().find(|queen| queen.row == row);
            given.map_or(1..=n, |it| it.column..=it.column).map(move |column| Cell { row, column })
        };
        (1..=n).flat_map(candidates).filter(move |&cell| self.is_open(n, cell))
    }

    pub(crate) fn is_open(&self, n: u32, cell: Cell) -> bool {
        !self.contents.is_blocked(cell)
            && !self.queens().iter().any(|&queen| self.rules.attack(n, queen, cell))
    }

    /// Those of the eight symmetries that keep the rules and the open cells, the identity first.
    /// They take solutions to solutions, whatever the search.
    pub fn symmetries(&self, n: u32) -> Vec<Symmetry> {
        let keeps_cells = |symmetry: Symmetry| {
            symmetry == Symmetry::IDENTITY
                || !self.has_board()
                || self.open_cells(n).all(|cell| self.is_open(n, symmetry.cell(n, cell)))
        };
        let keeps =
            |&symmetry: &Symmetry| self.rules.are_kept_by(symmetry) && keeps_cells(symmetry);
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }

    /// Why the given queens cannot all stand. The tree then has no solution.
    pub fn conflict(&self, n: u32) -> Option<Fault> {
        self.contents.conflict(self.rules, n)
    }
}

fn unknown(name: &str, known: &[Variant]) -> Error {
    let mut names = vec!["all".to_owned()];
    names.extend(Rules::ALL.iter().map(Rules::to_string));
    names.extend(Search::ALL.iter().map(Search::to_string));
    names.push("RULES+SEARCH".into());
    names.extend(known.iter().filter(|it| it.has_board()).map(Variant::name));
    Error::Invalid(format!("there is no variant {}; use one of: {}", quote(name), names.join(", ")))
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        Self::default().with_rules(rules)
    }
}

impl From<Search> for Variant {
    fn from(search: Search) -> Self {
        Self::default().with_search(search)
    }
}

/// In words, for messages and titles: `torus, fewest-options, 2 blocked cells`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![self.rules.to_string()];
        parts.extend((self.search != Search::Plain).then(|| self.search.to_string()));
        for (what, cells) in [("given queen", self.queens()), ("blocked cell", self.blocked())] {
            match cells {
                [] => {}
                [cell] => parts.push(format!("{what} {cell}")),
                _ => parts.push(format!("{} {what}s", cells.len())),
            }
        }
        f.pad(&parts.join(", "))
    }
}

impl From<Stored> for Variant {
    fn from(Stored { rules, search, queen, block }: Stored) -> Self {
        let cells = |set: BTreeSet<_>| set.into_iter().map(|(row, column)| Cell { row, column });
        Self {
            rules,
            search,
            contents: Contents::new(cells(queen).collect(), cells(block).collect()),
        }
    }
}

impl From<Variant> for Stored {
    fn from(Variant { rules, search, contents }: Variant) -> Self {
        let pairs = |cells: &[Cell]| cells.iter().map(|cell| (cell.row, cell.column)).collect();
        Self { rules, search, queen: pairs(contents.queens()), block: pairs(contents.blocked()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_has_the_symmetries_of_its_rules_and_its_open_cells() {
        let names = |variant: Variant| -> Vec<_> {
            variant.symmetries(8).into_iter().map(Symmetry::name).collect()
        };
        assert_eq!(names(Rules::Torus.into()).len(), 8);
        assert_eq!(names(Rules::Superqueens.into()).len(), 8);
        let semi = ["identity", "rotate180", "transpose", "antitranspose"];
        assert_eq!(names(Rules::SemiQueens.into()), semi);
        assert_eq!(names(Variant::default().with_queen(1, 1)), ["identity", "transpose"]);
        let corners = Variant::default().with_blocked(1, 1).with_blocked(1, 8);
        assert_eq!(names(corners), ["identity", "mirror"]);
    }

    #[test]
    fn a_board_has_one_name_in_any_order_and_in_every_release() {
        let board = Variant::default().with_blocked(2, 1).with_blocked(1, 3).with_blocked(2, 1);
        assert_eq!(board, Variant::default().with_blocked(1, 3).with_blocked(2, 1));
        // FNV-1a of `block(1,3)block(2,1)`.
        assert_eq!(board.name(), "board-a3facfa832407f48");
        assert_ne!(Variant::default().with_queen(1, 3).with_blocked(2, 1).name(), board.name());
    }

    #[test]
    fn given_queens_conflict_by_the_rules() {
        let knights = Variant::default().with_queen(1, 1).with_queen(2, 3);
        assert_eq!(knights.conflict(8), None);
        let conflict = knights.with_rules(Rules::Superqueens).conflict(8).unwrap();
        assert_eq!(conflict.to_string(), "the queens at (1,1) and (2,3) attack each other");
        let wrapped = Variant::from(Rules::Torus).with_queen(1, 1).with_queen(2, 8);
        assert!(wrapped.conflict(8).is_some() && wrapped.conflict(9).is_none());
    }
}
