//! What becomes of each solution when the board is turned or mirrored.

use serde::Serialize;

use super::small::packed;
use crate::board::{Cell, Position, Symmetry};

/// The images of all the solutions under one transformation.
#[derive(Serialize)]
pub(super) struct Images {
    name: &'static str,
    /// For each solution: its image's columns, packed; the image's number among the solutions,
    /// from 1, if it is one; and the queens that the two have in common.
    of: Vec<(String, Option<usize>, usize)>,
    /// The numbers of the solutions that are their own image.
    fixed: Vec<usize>,
}

impl Images {
    /// Under the eight symmetries, and under a glide if the board has two halves.
    pub(super) fn all(n: u32, solutions: &[Position]) -> Vec<Self> {
        let symmetries = Symmetry::ALL.map(|s| Self::under(s.name, solutions, |c| s.cell(n, c)));
        // A mirror, after which the top and bottom halves change places. It is no symmetry, but
        // some solutions keep it.
        let glide =
            |Cell { row, column }| Cell { row: (row - 1 + n / 2) % n + 1, column: n + 1 - column };
        let glided = n.is_multiple_of(2).then(|| Self::under("glide", solutions, glide));
        symmetries.into_iter().chain(glided).collect()
    }

    fn under(name: &'static str, solutions: &[Position], moved: impl Fn(Cell) -> Cell) -> Self {
        let image = |solution: &Position| {
            let queens = solution.queens().iter().map(|&queen| moved(queen)).collect();
            let image = Position::new(solution.n(), queens, Vec::new());
            let number = solutions.binary_search(&image).ok().map(|index| index + 1);
            let shared = image.queens().iter().filter(|queen| solution.queens().contains(queen));
            (packed(image.queens().iter().map(|queen| queen.column)), number, shared.count())
        };
        let of: Vec<_> = solutions.iter().map(image).collect();
        let fixed = (1..=of.len()).filter(|&number| of[number - 1].1 == Some(number)).collect();
        Self { name, of, fixed }
    }
}
