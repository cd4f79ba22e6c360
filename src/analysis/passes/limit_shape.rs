//! The density that a typical solution tends to, on a grid of N x N cells.
//!
//! Simkin proved that it is the density of greatest entropy. So a cell's chance of a queen is
//!
//! ```text
//! p(i, j) = line(i) * line(j) * empty(i + j) * empty(N - 1 - i + j)
//! ```
//!
//! where each row and column adds up to 1, and a diagonal's sum is 1 less its chance to be `empty`.
//! By symmetry, rows and columns share one list of factors, and so do the two kinds of diagonal.
//! Each list is scaled in turn to meet its own conditions, until neither moves:
//!
//! ```text
//! line(j)  <- 1 / (the sum of p over column j, without the factor line(j))
//! empty(k) <- 1 / (1 + the sum of p over diagonal k, without the factor empty(k))
//! ```
//!
//! A list stands on both sides of its own rule, so it moves only to the geometric mean of its old
//! and new values. All sums have a fixed order, and logarithms come from `libm`, so every machine
//! gives the same bits.

use serde::{Deserialize, Serialize};

use crate::{Context, Result};

/// The scaling ends when no factor moves by more than this share. Less would take more sweeps, and
/// change no digit that is kept.
const SETTLED: f64 = 1e-12;

#[derive(Serialize, Deserialize)]
pub(super) struct LimitShape {
    line: Vec<f64>,
    empty: Vec<f64>,
}

impl LimitShape {
    /// For a `grid` of 3 or more; on a smaller one, some diagonal is never empty.
    pub(super) fn new(grid: usize, cx: &Context) -> Result<Self> {
        let mut shape = Self { line: vec![1.0; grid], empty: vec![1.0; 2 * grid - 1] };
        loop {
            cx.check()?;
            let wanted = shape.column_sums().into_iter().map(|sum| 1.0 / sum);
            let moved = approach(&mut shape.line, wanted);
            let wanted = shape.diagonal_sums().into_iter().map(|sum| 1.0 / (1.0 + sum));
            if approach(&mut shape.empty, wanted).max(moved) < SETTLED {
                return Ok(shape);
            }
        }
    }

    pub(super) fn grid(&self) -> usize {
        self.line.len()
    }

    fn column_sums(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.grid()];
        for (i, row) in self.line.iter().enumerate() {
            let diagonals = self.empty[i..].iter().zip(&self.empty[self.grid() - 1 - i..]);
            for (sum, (rising, falling)) in sums.iter_mut().zip(diagonals) {
                *sum += row * rising * falling;
            }
        }
        sums
    }

    fn diagonal_sums(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.empty.len()];
        for (i, row) in self.line.iter().enumerate() {
            let others = self.line.iter().zip(&self.empty[self.grid() - 1 - i..]);
            for (sum, (column, falling)) in sums[i..].iter_mut().zip(others) {
                *sum += row * column * falling;
            }
        }
        sums
    }

    /// Simkin's constant: 3 + (the sums of p ln(N p) over cells, and of e ln e over the diagonals'
    /// chances e to be empty) / N. With p as a product, only the factors' logarithms are left.
    pub(super) fn alpha(&self) -> f64 {
        let grid = self.grid() as f64;
        let logarithms: f64 = self.line.iter().chain(&self.empty).map(|&x| libm::log(x)).sum();
        3.0 + libm::log(grid) + 2.0 * logarithms / grid
    }

    /// 1 / f - 1, where f is the chance that the last row's cell in an unused column is free.
    /// The sum of p along that row is 1 with the diagonals' factors, and 1 / f without them.
    pub(super) fn mean_shortfall(&self) -> f64 {
        self.line_at(1.0) * self.line.iter().sum::<f64>() - 1.0
    }

    /// N p, at a point of the unit square. Its mean is 1.
    pub(super) fn density(&self, y: f64, x: f64) -> f64 {
        let grid = self.grid() as f64;
        let empty = |sum: f64| interpolate(&self.empty, sum * grid - 1.0);
        grid * self.line_at(y) * self.line_at(x) * empty(y + x) * empty(1.0 - y + x)
    }

    /// A factor belongs to the middle of its row, so the board's edge is half a row further out.
    fn line_at(&self, y: f64) -> f64 {
        interpolate(&self.line, y * self.grid() as f64 - 0.5)
    }
}

/// Moves each factor halfway to what is `wanted`, and returns the largest move, as a share.
fn approach(factors: &mut [f64], wanted: impl Iterator<Item = f64>) -> f64 {
    factors.iter_mut().zip(wanted).fold(0.0, |most: f64, (factor, wanted)| {
        let scale = (wanted / *factor).sqrt();
        *factor *= scale;
        most.max((scale - 1.0).abs())
    })
}

/// The straight line through the two `values` nearest to the index `at`, even past the ends.
fn interpolate(values: &[f64], at: f64) -> f64 {
    let before = (at as usize).min(values.len() - 2);
    values[before] + (values[before + 1] - values[before]) * (at - before as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_density_meets_its_conditions_and_has_the_constants_entropy() {
        for n in [5, 12, 31] {
            let shape = LimitShape::new(n, &Context::default()).unwrap();
            let middle = |i: usize| (i as f64 + 0.5) / n as f64;
            let p = |i, j| shape.density(middle(i), middle(j)) / n as f64;
            let cells = || (0..n).flat_map(|i| (0..n).map(move |j| (i, j)));
            let sums = |lines: usize, line: &dyn Fn(usize, usize) -> usize| {
                let mut sums = vec![0.0; lines];
                cells().for_each(|(i, j)| sums[line(i, j)] += p(i, j));
                sums
            };
            let lines = [sums(n, &|i, _| i), sums(n, &|_, j| j)].concat();
            assert!(lines.iter().all(|sum| (sum - 1.0).abs() < 1e-9));
            let diagonals =
                [sums(2 * n - 1, &|i, j| i + j), sums(2 * n - 1, &|i, j| n - 1 + i - j)];
            let empty = diagonals.concat().into_iter().map(|sum| (1.0 - sum) * (1.0 - sum).ln());
            let queens = cells().map(|(i, j)| p(i, j) * (n as f64 * p(i, j)).ln());
            let alpha = 3.0 + queens.chain(empty).sum::<f64>() / n as f64;
            assert!((alpha - shape.alpha()).abs() < 1e-9);
        }
    }
}
