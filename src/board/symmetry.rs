//! The eight symmetries of a square: an optional transposition, then flips.

use std::cmp::Ordering;

use super::{Cell, Position};

/// A rotation or a reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub(crate) name: &'static str,
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    /// No change.
    pub const IDENTITY: Self = Self::new("identity", false, false, false);
    /// A quarter turn clockwise.
    pub const ROTATE_90: Self = Self::new("rotate90", true, false, true);
    /// A half turn.
    pub const ROTATE_180: Self = Self::new("rotate180", false, true, true);
    /// A quarter turn anticlockwise.
    pub const ROTATE_270: Self = Self::new("rotate270", true, true, false);
    /// Left and right change places.
    pub const MIRROR: Self = Self::new("mirror", false, false, true);
    /// Top and bottom change places.
    pub const FLIP: Self = Self::new("flip", false, true, false);
    /// Rows become columns.
    pub const TRANSPOSE: Self = Self::new("transpose", true, false, false);
    /// The reflection in the other diagonal.
    pub const ANTITRANSPOSE: Self = Self::new("antitranspose", true, true, true);
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::IDENTITY,
        Self::ROTATE_90,
        Self::ROTATE_180,
        Self::ROTATE_270,
        Self::MIRROR,
        Self::FLIP,
        Self::TRANSPOSE,
        Self::ANTITRANSPOSE,
    ];

    /// One word, such as `rotate90`.
    pub fn name(self) -> &'static str {
        self.name
    }

    const fn new(name: &'static str, transposes: bool, rows: bool, columns: bool) -> Self {
        Self { name, transposes, flips_rows: rows, flips_columns: columns }
    }

    /// Whether each queen stays in its row.
    pub(crate) fn keeps_rows(self) -> bool {
        !self.transposes && !self.flips_rows
    }

    /// Where `cell` goes on a board of side `n`.
    pub(crate) fn cell(self, n: u32, Cell { row, column }: Cell) -> Cell {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        Cell { row: flip(self.flips_rows, n, row), column: flip(self.flips_columns, n, column) }
    }

    /// The column of `row` in the image of a permutation, given as its `columns` and its inverse.
    #[inline]
    fn column<T: Copy + Into<u32>>(self, columns: &[T], rows: &[T], row: u32) -> u32 {
        let (n, list) = (columns.len() as u32, if self.transposes { rows } else { columns });
        flip(self.flips_columns, n, list[flip(self.flips_rows, n, row) as usize - 1].into())
    }

    /// The image of a position whose cells all lie on its board.
    pub fn position(self, position: &Position) -> Position {
        let moved = |cells: &[Cell]| cells.iter().map(|&c| self.cell(position.n(), c)).collect();
        Position::new(position.n(), moved(position.queens()), moved(position.blocked()))
    }
}

fn flip(flips: bool, n: u32, index: u32) -> u32 {
    if flips { n.saturating_sub(index).saturating_add(1) } else { index }
}

/// Whether no image of a solution under these `symmetries` comes before it. It has up to 64 rows.
#[inline]
pub(crate) fn is_least_image(columns: &[u8], symmetries: &[Symmetry]) -> bool {
    if symmetries.is_empty() {
        return true;
    }
    let (n, mut rows) = (columns.len() as u32, [0; 64]);
    (1..).zip(columns).for_each(|(row, &column)| rows[usize::from(column) - 1] = row);
    symmetries.iter().all(|&symmetry| {
        let image = (1..=n).map(|row| symmetry.column(columns, &rows, row));
        columns.iter().map(|&column| u32::from(column)).le(image)
    })
}

/// A board whose eight images can be compared.
pub(crate) trait Images {
    /// Orders two images by their queens, in reading order.
    fn compare(&self, a: Symmetry, b: Symmetry) -> Ordering;

    /// The symmetry that gives the least image.
    fn least(&self) -> Symmetry {
        Symmetry::ALL.into_iter().min_by(|&a, &b| self.compare(a, b)).expect("there are eight")
    }

    /// The symmetries that leave the board as it is.
    fn symmetries(&self) -> Vec<Symmetry> {
        let [identity, others @ ..] = Symmetry::ALL;
        let kept = others.into_iter().filter(|&other| self.compare(identity, other).is_eq());
        [identity].into_iter().chain(kept).collect()
    }
}

impl Images for Position {
    fn compare(&self, a: Symmetry, b: Symmetry) -> Ordering {
        a.position(self).cmp(&b.position(self))
    }
}

/// One queen in each row and column. With the inverse at hand, no image has to be stored.
pub(crate) struct Permutation {
    columns: Vec<u32>,
    rows: Vec<u32>,
}

impl Permutation {
    /// `None` unless `columns` holds each of 1 to its length.
    pub(crate) fn new(columns: Vec<u32>) -> Option<Self> {
        let mut rows = vec![0; columns.len()];
        for (&column, row) in columns.iter().zip(1..=u32::MAX) {
            *rows.get_mut((column as usize).checked_sub(1)?)? = row;
        }
        (!rows.contains(&0)).then_some(Self { columns, rows })
    }

    /// The column that `row` has after `symmetry`.
    pub(crate) fn column(&self, symmetry: Symmetry, row: u32) -> u32 {
        symmetry.column(&self.columns, &self.rows, row)
    }
}

impl Images for Permutation {
    fn compare(&self, a: Symmetry, b: Symmetry) -> Ordering {
        let image = |of| (1..=self.columns.len() as u32).map(move |row| self.column(of, row));
        image(a).cmp(image(b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corner_travels_as_the_names_say() {
        let images = Symmetry::ALL.map(|s| s.cell(8, Cell { row: 1, column: 2 }).to_string());
        assert_eq!(
            images,
            ["(1,2)", "(2,8)", "(8,7)", "(7,1)", "(1,7)", "(8,2)", "(2,1)", "(7,8)"]
        );
    }

    #[test]
    fn a_permutation_has_the_images_of_its_position() {
        let boards = [(vec![4, 2, 7, 3, 6, 8, 5, 1], 1), (vec![2, 4, 6, 1, 3, 5], 2)];
        for (columns, kept) in boards.into_iter().chain([(vec![2, 4, 1, 3], 4), (vec![1], 8)]) {
            let n = columns.len() as u32;
            let position = Position::from_columns(n, &columns);
            let permutation = Permutation::new(columns).unwrap();
            for symmetry in Symmetry::ALL {
                let image = (1..=n).map(|row| permutation.column(symmetry, row)).collect();
                assert_eq!(symmetry.position(&position).columns(), Ok(image));
            }
            assert_eq!(permutation.least(), position.least());
            assert_eq!([permutation.symmetries().len(), position.symmetries().len()], [kept; 2]);
        }
        assert!(Permutation::new(vec![1, 1]).is_none() && Permutation::new(vec![0, 3]).is_none());
    }
}
