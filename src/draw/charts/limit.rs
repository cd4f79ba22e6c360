//! What the pass `limit` predicts, for charts to set beside their data.

use crate::analysis::passes::limit::{LIMIT, LIMIT_SHAPE};
use crate::draw::chart::Rows;

/// A column of the table `limit`, from the finest grid. In that pass's tables, n is the grid. The
/// pass takes no other variant than the default, so no other is ever shown a limit.
pub(super) fn predicted(rows: &Rows, column: &str) -> Option<f64> {
    rows.table(&LIMIT).rows().next_back()?.real(column)
}

/// The note of a chart that would show a limit, if its rows were the default variant's.
pub(super) const NO_LIMIT: &str = "A limit is computed for the default variant alone.";

/// The note of a chart that sets its data beside a prediction.
pub(super) fn caveat(rows: &Rows, is_shown: bool) -> &'static str {
    match is_shown {
        true => "The limit is predicted from the limit shape, not proved.",
        false if !rows.variant().is_default() => NO_LIMIT,
        false => "The prediction is not shown: the pass limit has no rows.",
    }
}

/// The limit of activity over its mean, at evenly spaced points from edge to edge of the board.
pub(super) struct Shape {
    side: usize,
    /// Row by row.
    density: Vec<f64>,
}

impl Shape {
    pub(super) fn finest(rows: &Rows) -> Option<Self> {
        Self::of_grid(rows, rows.table(&LIMIT_SHAPE).rows().next_back()?.n())
    }

    /// None unless the points fill a square.
    pub(super) fn of_grid(rows: &Rows, grid: u32) -> Option<Self> {
        let points = rows.table(&LIMIT_SHAPE).rows_of(grid);
        let side = Some(points.len().isqrt()).filter(|&side| side >= 2)?;
        let mut density = vec![f64::NAN; side * side];
        for point in points {
            let index = |column| Some((point.real(column)? * (side - 1) as f64).round() as usize);
            let row = density.chunks_mut(side).nth(index("y")?)?;
            *row.get_mut(index("x")?)? = point.real("density")?;
        }
        density.iter().all(|value| value.is_finite()).then_some(Self { side, density })
    }

    /// The places of the points along a side, from 0 to 1.
    pub(super) fn places(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        let last = self.side - 1;
        (0..=last).map(move |index| index as f64 / last as f64)
    }

    /// The density anywhere on the board, blended from the four nearest points.
    pub(super) fn at(&self, x: f64, y: f64) -> f64 {
        let neighbours = |place: f64| {
            let place = place.clamp(0.0, 1.0) * (self.side - 1) as f64;
            let before = (place as usize).min(self.side - 2);
            let past = place - before as f64;
            [(before, 1.0 - past), (before + 1, past)]
        };
        let along = |row: usize| {
            let each =
                neighbours(x).map(|(at, weight)| weight * self.density[row * self.side + at]);
            each.iter().sum::<f64>()
        };
        neighbours(y).iter().map(|&(row, weight)| weight * along(row)).sum()
    }
}
