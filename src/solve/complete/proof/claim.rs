//! The claim, in the OPB format. This is the only part of a proof that a reader has to trust, or to
//! read: the checker answers for the rest.

use std::io::Write;

use super::log::{Constraint, Equation, Variable};
use crate::board::Cell;
use crate::{Arrangement, Result, Variant};

/// The numbers that the claim gives to cells and lines. Rows and columns count from 0.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) n: usize,
}

impl Grid {
    pub(super) fn cells(self) -> usize {
        self.n * self.n
    }

    pub(super) fn variable(self, row: usize, column: usize) -> Variable {
        row * self.n + column
    }

    /// The places of a row's two constraints in the claim.
    pub(super) fn row(self, row: usize) -> Equation {
        Equation { at_least: 2 * row, at_most: 2 * row + 1 }
    }

    pub(super) fn column(self, column: usize) -> Equation {
        self.row(self.n + column)
    }

    /// The place of the diagonal whose cells have this row less column.
    pub(super) fn diagonal(self, difference: i64) -> usize {
        (5 * self.n - 1).strict_add_signed(difference as isize)
    }

    /// The place of the anti-diagonal whose cells have this row plus column.
    pub(super) fn anti_diagonal(self, sum: i64) -> usize {
        6 * self.n - 1 + sum as usize
    }
}

/// Writes the claim, and returns its constraints as the checker numbers them: an equation is two.
pub(super) fn write(
    grid: Grid,
    board: &Variant,
    first: Option<&Arrangement>,
    out: &mut dyn Write,
) -> Result<Vec<Constraint>> {
    let (n, columns) = (grid.n, first.map_or(&[][..], Arrangement::columns));
    let lines = 2 * n + 2 * (2 * n - 1);
    let count = lines + board.queens().len() + board.blocked().len() + columns.len();
    writeln!(out, "* #variable= {} #constraint= {count}", grid.cells())?;
    let (queens, blocked) = (board.queens().len(), board.blocked().len());
    writeln!(out, "* The board has n = {n}, given queens: {queens}, blocked cells: {blocked}")?;
    match first {
        Some(first) => {
            writeln!(out, "* There is no model exactly if no solution of it comes before {first}")?
        }
        None => writeln!(out, "* There is no model exactly if it has no solution")?,
    }
    writeln!(out, "* Row r and column c, from 1, have a queen if variable (r - 1) * {n} + c is 1")?;
    let mut claim = Claim { out, constraints: Vec::new() };

    claim.remark("Each row has one queen")?;
    for row in 0..n {
        claim.exactly((0..n).map(|column| grid.variable(row, column)), 1)?;
    }
    claim.remark("Each column has one queen")?;
    for column in 0..n {
        claim.exactly((0..n).map(|row| grid.variable(row, column)), 1)?;
    }
    claim.remark("Each diagonal has at most one, from the top right corner on")?;
    for line in 0..2 * n - 1 {
        let rows = line.saturating_sub(n - 1)..=line.min(n - 1);
        claim.at_most_one(rows.map(|row| grid.variable(row, row + n - 1 - line)))?;
    }
    claim.remark("Each anti-diagonal has at most one, from the top left corner on")?;
    for line in 0..2 * n - 1 {
        let rows = line.saturating_sub(n - 1)..=line.min(n - 1);
        claim.at_most_one(rows.map(|row| grid.variable(row, line - row)))?;
    }
    let given =
        [("The given queens", board.queens(), 1), ("The blocked cells", board.blocked(), 0)];
    for (what, cells, queens) in given.into_iter().filter(|(_, cells, _)| !cells.is_empty()) {
        claim.remark(what)?;
        for &Cell { row, column } in cells {
            claim.exactly([grid.variable(row as usize - 1, column as usize - 1)], queens)?;
        }
    }
    if first.is_some() {
        claim.remark("For each row: some queen above it is not where the arrangement has her,")?;
        claim.remark("or this row's queen stands in a column up to the arrangement's.")?;
        claim.remark("In the last row, she stands in a column before it.")?;
    }
    for (row, &own) in columns.iter().enumerate() {
        let above = (0..row).map(|above| grid.variable(above, columns[above] as usize - 1));
        let allowed = own as usize - usize::from(row == n - 1);
        let here = (0..allowed).map(|column| grid.variable(row, column));
        claim.any_of(above.map(|cell| (cell, false)).chain(here.map(|cell| (cell, true))))?;
    }
    Ok(claim.constraints)
}

struct Claim<'a> {
    out: &'a mut dyn Write,
    constraints: Vec<Constraint>,
}

impl Claim<'_> {
    fn remark(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.out, "* {text}")?)
    }

    fn exactly(&mut self, cells: impl IntoIterator<Item = Variable>, queens: i64) -> Result<()> {
        let at_least = Constraint::new(cells.into_iter().map(|cell| (1, cell)), queens);
        for (_, cell) in &at_least.terms {
            write!(self.out, "+1 x{} ", cell + 1)?;
        }
        let at_most = Constraint::new(at_least.terms.iter().map(|&(_, cell)| (-1, cell)), -queens);
        self.constraints.extend([at_least, at_most]);
        Ok(writeln!(self.out, "= {queens} ;")?)
    }

    /// The format has no `<=`, so both sides are negated.
    fn at_most_one(&mut self, cells: impl Iterator<Item = Variable>) -> Result<()> {
        let constraint = Constraint::new(cells.map(|cell| (-1, cell)), -1);
        for (_, cell) in &constraint.terms {
            write!(self.out, "-1 x{} ", cell + 1)?;
        }
        self.constraints.push(constraint);
        Ok(writeln!(self.out, ">= -1 ;")?)
    }

    /// At least one of these cells has a queen, or has none, as its value says.
    fn any_of(&mut self, cells: impl Iterator<Item = (Variable, bool)>) -> Result<()> {
        let cells: Vec<_> = cells.collect();
        for &(cell, has_queen) in &cells {
            write!(self.out, "+1 {}x{} ", if has_queen { "" } else { "~" }, cell + 1)?;
        }
        self.constraints.push(Constraint::any_of(&cells));
        Ok(writeln!(self.out, ">= 1 ;")?)
    }
}
