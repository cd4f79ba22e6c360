//! The rules: which cells a queen attacks.
//!
//! Each set is stated twice: cell by cell in [`Rules::attack`], and for whole rows in
//! [`Rules::below`]. New rules need a name here and an arm in each `match` of this file, and no other
//! change. Attacks have to be mutual, and to depend only on n and the distances between the cells.

use serde::{Deserialize, Serialize};

use super::{Attacks, Cell, Cells, Fault, Symmetry};
use crate::text::name_choices;
use crate::{Error, Result};

/// Which cells a queen attacks. Under all rules she takes her row and her column.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// Both diagonals.
    #[default]
    Queens,
    /// Both diagonals, which wrap round the edges.
    Torus,
    /// Both diagonals, and the cells that a knight would attack.
    Superqueens,
    /// Only the diagonal on which row - column is constant.
    SemiQueens,
}

name_choices!(Rules, "set of rules", {
    Queens => "queens",
    Torus => "torus",
    Superqueens => "superqueens",
    SemiQueens => "semi-queens",
});

/// It decides how many rows are left to the pieces that a tree is cut into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubtreeSize {
    FarSmaller,
    Alike,
    FarLarger,
}

impl Rules {
    /// Whether queens on two cells of a board of side `n` attack each other. None attacks herself.
    pub fn attack(self, n: u32, a: Cell, b: Cell) -> bool {
        let down = i64::from(b.row) - i64::from(a.row);
        let right = i64::from(b.column) - i64::from(a.column);
        let wraps = |distance: i64| distance.checked_rem(n.into()) == Some(0);
        let otherwise = match self {
            Self::Queens => down.abs() == right.abs(),
            Self::Torus => wraps(down - right) || wraps(down + right),
            Self::Superqueens => down.abs() == right.abs() || down.saturating_mul(right).abs() == 2,
            Self::SemiQueens => down == right,
        };
        a != b && (down == 0 || right == 0 || otherwise)
    }

    /// Refuses to check a board that would take over a second: only the default rules have a check
    /// that does not compare each two queens.
    pub(crate) fn check_size(self, n: u32) -> Result<()> {
        const LARGEST: u32 = 10_000;
        if self == Self::Queens || n <= LARGEST {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "a check for {self} takes n up to {LARGEST}; give a smaller board"
        )))
    }

    /// The first of these `queens` that an earlier one attacks, with that one.
    pub(crate) fn first_attack(self, n: u32, queens: &[Cell]) -> Option<Fault> {
        queens.iter().enumerate().find_map(|(index, &later)| {
            let earlier = queens[..index].iter().find(|&&earlier| self.attack(n, earlier, later));
            earlier.map(|&earlier| Fault::Attack { earlier, later })
        })
    }

    /// The attacks on the next row, once `queen`, a free cell or none, is filled in this one. It
    /// needs at least [`masks`](Self::masks) of them.
    #[inline(always)]
    pub(crate) fn below<M: Cells, const K: usize>(
        self,
        Attacks(above): Attacks<M, K>,
        queen: M,
        n: u32,
    ) -> Attacks<M, K> {
        let mut below = above;
        below[0] = above[0] & !queen;
        match (self, &mut below[1..]) {
            (Self::Queens, [rightward, leftward, ..]) => {
                *rightward = (*rightward | queen) << 1;
                *leftward = (*leftward | queen) >> 1;
            }
            // Bits past the edge need no clearing: they repeat cells that are attacked.
            (Self::Torus, [rightward, leftward, ..]) => {
                *rightward = (*rightward | queen) << 1 | (*rightward | queen) >> (n - 1);
                *leftward = (*leftward | queen) >> 1 | (*leftward | queen) << (n - 1);
            }
            (Self::Superqueens, [rightward, leftward, by_knights, last_queen, ..]) => {
                *rightward = (*rightward | queen) << 1;
                *leftward = (*leftward | queen) >> 1;
                *by_knights = (queen << 1 | *last_queen) << 1 | (queen >> 1 | *last_queen) >> 1;
                *last_queen = queen;
            }
            (Self::SemiQueens, [rightward, ..]) => *rightward = (*rightward | queen) << 1,
            _ => unreachable!("too few masks for these rules"),
        }
        Attacks(below)
    }

    /// The masks that [`below`](Self::below) uses, with that of the columns.
    pub(crate) const fn masks(self) -> usize {
        match self {
            Self::SemiQueens => 2,
            Self::Queens | Self::Torus => 3,
            Self::Superqueens => 5,
        }
    }

    /// Whether attacks go round the edges, so that a mask has to span the whole row.
    pub(crate) fn wrap(self) -> bool {
        match self {
            Self::Torus => true,
            Self::Queens | Self::Superqueens | Self::SemiQueens => false,
        }
    }

    /// How large a subtree is, beside one of the default rules with as many rows left.
    pub(crate) fn subtree_size(self) -> SubtreeSize {
        match self {
            Self::Torus => SubtreeSize::FarSmaller,
            Self::Queens | Self::Superqueens => SubtreeSize::Alike,
            Self::SemiQueens => SubtreeSize::FarLarger,
        }
    }

    /// Whether a theorem spares the search. Pólya (1918): a torus has a solution only if n is prime
    /// to 6.
    pub(crate) fn rule_out(self, n: u32) -> bool {
        self == Self::Torus && (n.is_multiple_of(2) || n.is_multiple_of(3))
    }

    /// Whether the image of an attack is an attack. Attacks depend only on the distances between
    /// the cells, so those of the centre of a small board tell.
    pub(crate) fn are_kept_by(self, symmetry: Symmetry) -> bool {
        const N: u32 = 7;
        let is_attacked = |cell| self.attack(N, Cell { row: 4, column: 4 }, cell);
        Cell::all(N).all(|cell| is_attacked(cell) == is_attacked(symmetry.cell(N, cell)))
    }
}

/// Compiles `body` for each set of rules, with two constants: their place in [`Rules::ALL`], and
/// their [`masks`](Rules::masks). An inner loop then keeps nothing of the others.
macro_rules! for_rules {
    ($rules:expr, |$place:ident, $masks:ident| $body:expr) => {
        for_rules!($rules, $place, $masks, $body, Queens Torus Superqueens SemiQueens)
    };
    ($rules:expr, $place:ident, $masks:ident, $body:expr, $($name:ident)*) => {
        match $rules {
            $($crate::Rules::$name => {
                const $place: usize = $crate::Rules::$name as usize;
                const $masks: usize = $crate::Rules::$name.masks();
                $body
            })*
        }
    };
}
pub(crate) use for_rules;
