//! A board on its way out, whole or as a stream: its symmetries, and its bytes in each notation.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::notation::columns::Style;
use super::notation::{self, LARGEST_POSITION, Notation};
use crate::board::columns::{Columns, by_row, from_vec, mapped};
use crate::board::{Cell, Images, Permutation, Position, Symmetry};
use crate::error::check_size;
use crate::job::check_memory;
use crate::solve::{solution, watched};
use crate::{AtomicFile, Context, Error, Result};

/// A board of any size. A huge one is a stream of columns that passes once, so each use takes
/// the board.
pub struct Board {
    n: u32,
    has_empty_rows: bool,
    cells: Cells,
}

enum Cells {
    Held(Position),
    /// n columns. They count from 1, and 0 leaves a row empty.
    Streamed(Box<dyn Columns>),
}

impl Board {
    /// The board of a position, whose cells must lie on it.
    pub fn new(position: Position) -> Result<Self> {
        check_size("a board", position.n(), u32::MAX)?;
        position.check_cells()?;
        let has_empty_rows = position.queens().len() < position.n() as usize;
        Ok(Self { n: position.n(), has_empty_rows, cells: Cells::Held(position) })
    }

    /// The solution of [`closed_form`](crate::closed_form), or with a seed that of
    /// [`random_solution`](crate::random_solution), made as it is used; `None` for n = 2 and 3.
    pub fn solution(n: u32, seed: Option<u64>) -> Result<Option<Self>> {
        Ok(solution(n, seed)?.map(|columns| Self::streamed(n, false, columns)))
    }

    pub(super) fn streamed(n: u32, has_empty_rows: bool, columns: Box<dyn Columns>) -> Self {
        Self { n, has_empty_rows, cells: Cells::Streamed(columns) }
    }

    /// The number of rows, and of columns.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The blocked cells, in reading order.
    pub fn blocked(&self) -> &[Cell] {
        match &self.cells {
            Cells::Held(position) => position.blocked(),
            Cells::Streamed(_) => &[],
        }
    }

    /// The position, unless the board is a stream.
    pub(super) fn held(&self) -> Option<&Position> {
        if let Cells::Held(position) = &self.cells { Some(position) } else { None }
    }

    /// The whole board in memory.
    pub fn into_position(self, cx: &Context) -> Result<Position> {
        match self.cells {
            Cells::Held(position) => Ok(position),
            Cells::Streamed(columns) => {
                let what = format!("a position with n = {}", self.n);
                check_memory(&what, 12 * u64::from(self.n), "write it as a list of columns")?;
                Ok(Position::from_columns(self.n, &collect(columns, cx)?))
            }
        }
    }

    /// The board turned or reflected. Of a huge board, all but the mirror hold 8n bytes.
    pub fn transformed(self, symmetry: Symmetry, cx: &Context) -> Result<Self> {
        match self.cells {
            Cells::Streamed(columns) if symmetry.keeps_rows() => {
                let n = self.n;
                let moved = move |column| match column {
                    0 => 0,
                    _ => symmetry.cell(n, Cell { row: 1, column }).column,
                };
                Ok(Self::streamed(n, self.has_empty_rows, mapped(columns, moved)))
            }
            _ => self.image(|_| symmetry, cx),
        }
    }

    /// The lexicographically least of the board's eight images.
    pub fn canonical(self, cx: &Context) -> Result<Self> {
        self.image(|images| images.least(), cx)
    }

    /// The symmetries that leave the board as it is, the identity first.
    pub fn symmetries(self, cx: &Context) -> Result<Vec<Symmetry>> {
        match self.cells {
            Cells::Held(position) => Ok(position.symmetries()),
            Cells::Streamed(columns) => Ok(permutation(self.n, columns, cx)?.symmetries()),
        }
    }

    fn image(self, choose: impl Fn(&dyn Images) -> Symmetry, cx: &Context) -> Result<Self> {
        match self.cells {
            Cells::Held(position) => Self::new(choose(&position).position(&position)),
            Cells::Streamed(columns) => {
                let permutation = permutation(self.n, columns, cx)?;
                let symmetry = choose(&permutation);
                let columns = by_row(self.n, move |row| permutation.column(symmetry, row));
                Ok(Self::streamed(self.n, false, columns))
            }
        }
    }

    /// Writes the board. Text ends with a newline. A binary format has -1 for an empty row.
    pub fn write(self, mut out: impl Write + Send, notation: Notation, cx: &Context) -> Result<()> {
        let Self { n, has_empty_rows, .. } = self;
        notation.check_size(n)?;
        let is_streamed = matches!(self.cells, Cells::Streamed(_));
        if notation.is_binary() || n > LARGEST_POSITION || (is_streamed && notation.is_list()) {
            let columns = self.columns(notation, cx)?;
            return cx
                .pool()?
                .install(|| notation::write_list(&mut out, notation, n, has_empty_rows, columns));
        }
        Ok(out.write_all(notation::write(&self.into_position(cx)?, notation)?.as_bytes())?)
    }

    /// Writes only the columns, with `separator` between them and 0 for an empty row.
    pub fn write_columns(
        self,
        mut out: impl Write + Send,
        separator: &str,
        cx: &Context,
    ) -> Result<()> {
        let columns = self.columns(Notation::Columns, cx)?;
        let style = Style { first: 1, signs: ["", separator, "0", ""] };
        cx.pool()?.install(|| style.write(&mut out, columns))
    }

    /// Writes the board to a file, which appears whole or not at all.
    pub fn save(self, path: impl AsRef<Path>, notation: Notation, cx: &Context) -> Result<()> {
        let mut file = AtomicFile::create(path.as_ref())?;
        file.check_room(notation.least_bytes(self.n))?;
        self.write(&mut file, notation, cx)?;
        file.commit()
    }

    /// Gives `visit` the queens in reading order.
    pub(crate) fn for_each_queen(
        self,
        mut visit: impl FnMut(Cell) + Send,
        cx: &Context,
    ) -> Result<()> {
        let mut columns = match self.cells {
            Cells::Held(position) => {
                position.queens().iter().copied().for_each(visit);
                return Ok(());
            }
            Cells::Streamed(columns) => watched(columns, "write", cx),
        };
        let mut rows = 1..=self.n;
        let take = |piece: &[u32]| {
            let queens = piece.iter().zip(&mut rows).filter(|&(&column, _)| column > 0);
            queens.for_each(|(&column, row)| visit(Cell { row, column }));
            Ok(())
        };
        cx.pool()?.install(|| columns.for_each(take))
    }

    fn columns(self, notation: Notation, cx: &Context) -> Result<Box<dyn Columns>> {
        Ok(match self.cells {
            Cells::Held(position) => from_vec(notation::columns_of(&position, notation)?),
            Cells::Streamed(columns) => watched(columns, "write", cx),
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("n", &self.n).finish_non_exhaustive()
    }
}

fn collect(columns: Box<dyn Columns>, cx: &Context) -> Result<Vec<u32>> {
    cx.pool()?.install(|| watched(columns, "read", cx).collect())
}

fn permutation(n: u32, columns: Box<dyn Columns>, cx: &Context) -> Result<Permutation> {
    let what = format!("turning a board with n = {n}");
    check_memory(&what, 8 * u64::from(n), "only the mirror needs none")?;
    let cause = "a board of this size is turned only if each column has a queen; check it first";
    Permutation::new(collect(columns, cx)?).ok_or_else(|| Error::Invalid(cause.into()))
}
