//! A figure says what a chart shows: its words, axes and series. It is laid out for any size.

mod axis;
mod color_bar;
mod layout;
mod panels;
mod save;
mod series;
mod style;

pub(crate) use axis::{Axis, extent};
pub(crate) use color_bar::ColorBar;
pub(crate) use panels::Panel;
pub(crate) use series::{BARS, Dash, ErrorBar, MARKERS, Marker, Series};
pub use style::{Size, Style};

use std::fmt::Display;

use super::canvas::Point;

/// A chart with its data, ready to be drawn at any size.
pub struct Figure {
    title: String,
    /// A line under the title that tells how to read the chart.
    note: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    /// Boards that stand in place of the axes and the series.
    panels: Vec<Panel>,
    square: bool,
    color_bar: Option<ColorBar>,
}

impl Figure {
    pub(crate) fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        let (title, note, series, panels) = (title.into(), String::new(), Vec::new(), Vec::new());
        Self { title, note, x, y, series, panels, square: false, color_bar: None }
    }

    /// The cells of a board, with the columns along the bottom and row 1 at the top.
    pub(crate) fn of_cells(title: String) -> Self {
        let axis = |label| Axis::new(label).whole().tight();
        Self::new(title, axis("Column"), axis("Row").downward()).square()
    }

    /// Boards side by side, with one key to their colours.
    pub(crate) fn side_by_side(title: String, panels: Vec<Panel>, bar: ColorBar) -> Self {
        Self { panels, color_bar: Some(bar), ..Self::new(title, Axis::default(), Axis::default()) }
    }

    /// Ends the title with what the figure is of.
    pub(crate) fn of(self, subject: impl Display) -> Self {
        Self { title: format!("{}: {subject}", self.title), ..self }
    }

    /// Adds a sentence to the note.
    pub(crate) fn note(self, sentence: impl AsRef<str>) -> Self {
        Self { note: format!("{} {}", self.note, sentence.as_ref()).trim().to_owned(), ..self }
    }

    /// Adds a sentence to the note, if it applies.
    pub(crate) fn note_if(self, applies: bool, sentence: &str) -> Self {
        if applies { self.note(sentence) } else { self }
    }

    /// Adds series, each drawn over those before it. One with nothing to show is left out.
    pub(crate) fn with(mut self, series: impl IntoIterator<Item = Series>) -> Self {
        for one in series {
            if one.points().any(|point| self.has_place(point)) {
                self.series.push(one);
            }
        }
        self
    }

    pub(crate) fn series_count(&self) -> usize {
        self.series.len()
    }

    /// Makes the plot square and unruled, as for a board.
    pub(crate) fn square(self) -> Self {
        Self { square: true, ..self }
    }

    /// Makes the plot square, with a key to its colours.
    pub(crate) fn heat_map(self, bar: ColorBar) -> Self {
        Self { color_bar: Some(bar), ..self.square() }
    }

    /// Whether it shows no data. It is then drawn as a frame that says so.
    pub fn is_empty(&self) -> bool {
        self.panels.is_empty() && self.series.iter().all(Series::is_guide)
    }

    fn has_place(&self, (x, y): Point) -> bool {
        self.x.place(x).and(self.y.place(y)).is_some()
    }

    /// Guides alone are not worth showing.
    fn shown(&self) -> &[Series] {
        if self.is_empty() { &[] } else { &self.series }
    }

    fn is_board(&self) -> bool {
        self.square && !self.is_empty()
    }

    fn color_bar(&self) -> Option<&ColorBar> {
        self.color_bar.as_ref().filter(|_| !self.is_empty())
    }

    /// The least and the largest value that an axis has to hold, if there is any.
    fn ends(&self, coordinate: fn(Point) -> f64) -> Vec<f64> {
        let points = self.shown().iter().flat_map(Series::points);
        let ends = extent(points.filter(|&point| self.has_place(point)).map(coordinate));
        ends.into_iter().flat_map(<[f64; 2]>::from).collect()
    }
}
