//! The things that a figure shows, and how plotters draws each.

use std::convert::Infallible;

use plotters::drawing::DrawingAreaErrorKind;
use plotters::element::{Circle, PathElement, Polygon, Rectangle};
use plotters::prelude::{DashedLineSeries, DrawingArea};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color as _, IntoFont, ShapeStyle, TextStyle};

use crate::draw::canvas::{Backend, Point, Type, fine};
use crate::draw::theme::{self, Color, LINE_WIDTH, MARKER_RADIUS, MUTED, PAPER, RULE_WIDTH};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Circle,
    Square,
    Triangle,
    Diamond,
}

/// The markers in the order in which a figure's series take them.
pub(crate) const MARKERS: [Marker; 4] =
    [Marker::Circle, Marker::Square, Marker::Triangle, Marker::Diamond];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dash {
    Solid,
    Long,
    Short,
}

/// The note of a figure with estimates.
pub(crate) const BARS: &str = "Bars of ±2 standard errors show where they exceed their markers.";

/// A value that was estimated, with the ends of its error bar.
#[derive(Clone, Copy)]
pub(crate) struct ErrorBar {
    pub x: f64,
    pub y: f64,
    low: f64,
    high: f64,
}

impl ErrorBar {
    /// For a value that cannot be negative.
    pub(crate) fn new((x, y): Point, standard_error: f64) -> Self {
        Self { x, y, low: (y - 2.0 * standard_error).max(0.0), high: y + 2.0 * standard_error }
    }

    /// Moves it and its ends.
    pub(crate) fn map(self, moved: impl Fn(Point) -> Point) -> Self {
        let [(x, y), (_, low), (_, high)] =
            [self.y, self.low, self.high].map(|y| moved((self.x, y)));
        Self { x, y, low, high }
    }
}

enum Marks {
    /// Lines that are not joined to each other.
    Lines(Vec<Vec<Point>>),
    /// A line that takes each point's height as soon as it has left the one before.
    Steps(Vec<Point>),
    Dots(Vec<Point>),
    /// A thin line that is no data.
    Guide(Vec<Point>),
    Estimates(Vec<ErrorBar>),
    /// Opposite corners.
    Boxes(Vec<[Point; 2]>),
    Cell {
        centre: Point,
        side: f64,
        text: String,
    },
}

pub(crate) struct Series {
    /// Its entry in the legend, unless empty.
    pub(super) name: String,
    color: Color,
    marker: Option<Marker>,
    dash: Dash,
    marks: Marks,
}

impl Series {
    fn new(name: &str, color: Color, marks: Marks) -> Self {
        Self { name: name.to_owned(), color, marker: None, dash: Dash::Solid, marks }
    }

    /// Exact values: filled markers, joined.
    pub(crate) fn line(name: &str, color: Color, points: impl IntoIterator<Item = Point>) -> Self {
        Self::lines(name, color, vec![points.into_iter().collect()]).marked(Marker::Circle)
    }

    /// Lines with no markers.
    pub(crate) fn lines(name: &str, color: Color, lines: Vec<Vec<Point>>) -> Self {
        Self::new(name, color, Marks::Lines(lines))
    }

    /// A survival curve: the share of the values that are at least x.
    pub(crate) fn steps(name: &str, color: Color, points: Vec<Point>) -> Self {
        Self::new(name, color, Marks::Steps(points))
    }

    /// Exact values: filled markers, not joined.
    pub(crate) fn dots(name: &str, color: Color, points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(name, color, Marks::Dots(points.into_iter().collect())).marked(Marker::Circle)
    }

    /// A dashed grey line to compare the data with.
    pub(crate) fn guide(name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(name, MUTED, Marks::Guide(points.into_iter().collect())).dashed(Dash::Long)
    }

    /// Hollow markers with error bars.
    pub(crate) fn estimates(name: &str, color: Color, estimates: Vec<ErrorBar>) -> Self {
        Self::new(name, color, Marks::Estimates(estimates)).marked(Marker::Circle)
    }

    pub(crate) fn boxes(name: &str, color: Color, corners: Vec<[Point; 2]>) -> Self {
        Self::new(name, color, Marks::Boxes(corners))
    }

    /// A square of a heat map. Its text is shown if there is room.
    pub(crate) fn cell(centre: Point, side: f64, color: Color, text: String) -> Self {
        Self::new("", color, Marks::Cell { centre, side, text })
    }

    pub(crate) fn marked(self, marker: Marker) -> Self {
        Self { marker: Some(marker), ..self }
    }

    pub(crate) fn dashed(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub(crate) fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The points that the axes have to hold.
    pub(super) fn points(&self) -> Box<dyn Iterator<Item = Point> + '_> {
        match &self.marks {
            Marks::Lines(lines) => Box::new(lines.iter().flatten().copied()),
            Marks::Steps(points) | Marks::Dots(points) | Marks::Guide(points) => {
                Box::new(points.iter().copied())
            }
            Marks::Estimates(all) => {
                Box::new(all.iter().flat_map(|e| [(e.x, e.low), (e.x, e.y), (e.x, e.high)]))
            }
            Marks::Boxes(corners) => Box::new(corners.iter().flatten().copied()),
            &Marks::Cell { centre: (x, y), side, .. } => {
                Box::new([-side, side].into_iter().map(move |to| (x + to / 2.0, y + to / 2.0)))
            }
        }
    }

    pub(super) fn is_guide(&self) -> bool {
        matches!(self.marks, Marks::Guide(_))
    }

    pub(super) fn cell_text(&self) -> Option<&str> {
        if let Marks::Cell { text, .. } = &self.marks { Some(text) } else { None }
    }

    /// Draws the series. `place` gives a point's pixel; a cell's text has the size `cell_type`.
    pub(super) fn draw(&self, area: &Area, place: &Place, cell_type: Option<f64>) -> Drawn {
        let all: Vec<Pixel> = self.points().filter_map(place).collect();
        match &self.marks {
            Marks::Lines(lines) => {
                let radius =
                    if self.marker.is_some() { marker_radius(&all) } else { MARKER_RADIUS };
                let width = if radius < 2.0 { 0.7 * LINE_WIDTH } else { LINE_WIDTH };
                // A point that has no place, such as 0 on a logarithmic axis, is not bridged.
                let parts = lines.iter().flat_map(|line| line.split(|&at| place(at).is_none()));
                for line in parts.filter(|line| !line.is_empty()) {
                    let line: Vec<_> = line.iter().copied().filter_map(place).collect();
                    self.stroke(area, &line, width)?;
                }
                self.markers(area, &all, radius, self.color)
            }
            Marks::Steps(_) => {
                let corners = all.windows(2).flat_map(|pair| [(pair[0].0, pair[1].1), pair[1]]);
                let line: Vec<_> = all.first().copied().into_iter().chain(corners).collect();
                self.stroke(area, &line, 0.7 * LINE_WIDTH)
            }
            Marks::Dots(_) => self.markers(area, &all, marker_radius(&all).max(1.5), self.color),
            Marks::Guide(_) => self.stroke(area, &all, 1.25 * RULE_WIDTH),
            Marks::Estimates(estimates) => self.draw_estimates(area, place, estimates),
            Marks::Boxes(boxes) => boxes.iter().try_for_each(|&[from, to]| {
                let (Some(from), Some(to)) = (place(from), place(to)) else { return Ok(()) };
                area.draw(&Rectangle::new([from, to], self.color.filled()))
            }),
            Marks::Cell { centre, text, .. } => {
                let (Some(centre), &[(left, top), (right, bottom)]) = (place(*centre), &all[..])
                else {
                    return Ok(());
                };
                // Squares with text stand apart. Others overlap, so that no seam shows.
                let gap = if cell_type.is_some() { fine(0.5) } else { -fine(0.3) };
                let corners = [(left + gap, top + gap), (right - gap, bottom - gap)];
                area.draw(&Rectangle::new(corners, self.color.filled()))?;
                let Some(size) = cell_type else { return Ok(()) };
                let style = font(Type::new(size, theme::text_on(self.color)));
                area.draw_text(text, &style.pos(Pos::new(HPos::Center, VPos::Center)), centre)
            }
        }
    }

    fn stroke(&self, area: &Area, line: &[Pixel], width: f64) -> Drawn {
        let (line, style) = (thinned(line), stroke(self.color, width));
        let (dash, space) = match self.dash {
            Dash::Solid => return area.draw(&PathElement::new(line, style)),
            Dash::Long => (5.0, 5.0),
            Dash::Short => (1.5, 4.5),
        };
        let dashes = DashedLineSeries::new(line, fine(dash), fine(space), style);
        dashes.into_iter().try_for_each(|dash| area.draw(&dash))
    }

    fn draw_estimates(&self, area: &Area, place: &Place, all: &[ErrorBar]) -> Drawn {
        let centres: Vec<_> = all.iter().filter_map(|e| place((e.x, e.y))).collect();
        let radius = marker_radius(&centres).max(2.25);
        for e in all {
            let Some((x, high)) = place((e.x, e.high)) else { continue };
            let Some((_, low)) = place((e.x, e.low)).or(place((e.x, e.y))) else { continue };
            // A bar that is shorter than its marker would only blur it.
            let cap = if low - high > fine(2.0 * radius) { fine(radius) } else { 0 };
            let end = |y| [(x, y), (x - cap, y), (x + cap, y), (x, y)];
            let bar = [end(high), end(low)].concat();
            area.draw(&PathElement::new(bar, stroke(self.color, RULE_WIDTH)))?;
        }
        // One at a time, or crowded rings would run together into a tube.
        centres.iter().try_for_each(|&centre| {
            self.markers(area, &[centre], radius + 0.25, self.color)?;
            self.markers(area, &[centre], radius - 1.0, PAPER)
        })
    }

    /// Draws its entry in the legend, between two points at one height.
    pub(super) fn draw_sample(&self, area: &Area, (left, y): Point, right: f64) -> Drawn {
        let (x, ends) = ((left + right) / 2.0, vec![(left, y), (right, y)]);
        let place = |(x, y)| Some((fine(x), fine(y)));
        let draw = |marks, marker| {
            Self { name: String::new(), marks, marker, ..*self }.draw(area, &place, None)
        };
        match self.marks {
            Marks::Lines(_) | Marks::Steps(_) => {
                draw(Marks::Lines(vec![ends]), None)?;
                draw(Marks::Dots(vec![(x, y)]), self.marker)
            }
            Marks::Dots(_) => draw(Marks::Dots(vec![(x, y)]), self.marker),
            Marks::Guide(_) => draw(Marks::Guide(ends), None),
            Marks::Estimates(_) => {
                draw(Marks::Estimates(vec![ErrorBar::new((x, y), 0.0)]), self.marker)
            }
            Marks::Boxes(_) | Marks::Cell { .. } => {
                draw(Marks::Boxes(vec![[(x - 6.0, y - 6.0), (x + 6.0, y + 6.0)]]), None)
            }
        }
    }

    fn markers(&self, area: &Area, centres: &[Pixel], radius: f64, color: Color) -> Drawn {
        let Some(marker) = self.marker.filter(|_| radius >= 1.0) else { return Ok(()) };
        // Of about one area, and clockwise.
        let corners: &[Point] = match marker {
            Marker::Circle => &[],
            Marker::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Marker::Triangle => &[(0.0, -1.4), (1.25, 0.8), (-1.25, 0.8)],
            Marker::Diamond => &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
        };
        centres.iter().try_for_each(|&(x, y)| {
            if marker == Marker::Circle {
                return area.draw(&Circle::new((x, y), fine(radius), color.filled()));
            }
            let corner = |&(dx, dy): &Point| (x + fine(dx * radius), y + fine(dy * radius));
            area.draw(&Polygon::new(corners.iter().map(corner).collect::<Vec<_>>(), color.filled()))
        })
    }
}

pub(super) type Area<'a> = DrawingArea<Backend<'a>, plotters::coord::Shift>;
pub(super) type Pixel = (i32, i32);
type Place<'a> = dyn Fn(Point) -> Option<Pixel> + 'a;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

pub(super) fn stroke(color: Color, width: f64) -> ShapeStyle {
    color.stroke_width(fine(width) as u32)
}

/// The canvas supplies the typeface, so plotters needs only the size and the colour.
pub(super) fn font(style: Type) -> TextStyle<'static> {
    let mut font = TextStyle::from(("sans-serif", fine(style.size)).into_font());
    font.color = style.color.to_backend_color();
    font
}

/// Markers shrink as they crowd.
fn marker_radius(centres: &[Pixel]) -> f64 {
    let [first, .., last] = centres else { return MARKER_RADIUS };
    let span = f64::from(last.0 - first.0).abs();
    let spacing = span / f64::from(fine(1.0)) / (centres.len() - 1) as f64;
    let least = if centres.len() <= 300 { 1.5 } else { 0.0 };
    (0.33 * spacing).clamp(least, MARKER_RADIUS)
}

/// Keeps, of the points that share a column too narrow to see, the ends and the extremes.
fn thinned(line: &[Pixel]) -> Vec<Pixel> {
    let columns = line.chunk_by(|a, b| a.0 / fine(0.5) == b.0 / fine(0.5));
    let kept = columns.flat_map(|column| match column {
        [first, _, _, _, .., last] => {
            let extremes = [column.iter().min_by_key(|p| p.1), column.iter().max_by_key(|p| p.1)];
            [Some(first), extremes[0], extremes[1], Some(last)].into_iter().flatten().collect()
        }
        few => few.iter().collect::<Vec<_>>(),
    });
    kept.copied().collect()
}
