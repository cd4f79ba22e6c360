//! How many solutions have a queen on each cell.

use super::by_size::line_for_each_size;
use super::by_variant::{name, nothing_for};
use super::limit::{NO_LIMIT, Shape};
use crate::analysis::passes::activity::{ACTIVITY, is_free};
use crate::analysis::passes::estimate_activity::ACTIVITY_ESTIMATES;
use crate::analysis::passes::limit::LIMIT_SHAPE;
use crate::board::{self, Symmetry};
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Axis, BARS, ColorBar, Dash, ErrorBar, Figure, MARKERS, Panel, Series};
use crate::draw::theme::{BLOCKED, BLUE, GREEN, INK, PURPLE, RED};
use crate::table::Row;
use crate::text::number::grouped;

pub(super) static HEAT_MAP: Chart = Chart {
    name: "activity",
    about: "The solutions through each cell, as a heat map",
    tables: &[&ACTIVITY, &ACTIVITY_ESTIMATES],
    each_size: true,
    figure: heat_map,
    compared: Some(side_by_side),
    ..Chart::USUAL
};

pub(super) static ROWS: Chart = Chart {
    name: "activity-rows",
    about: "Activity along four rows, from the edge to the middle",
    tables: &[&ACTIVITY],
    each_size: true,
    figure: along_rows,
    ..Chart::USUAL
};

pub(super) static FIRST_ROW: Chart = Chart {
    name: "first-row",
    about: "Activity along the first row on one scale, a line for each n",
    tables: &[&ACTIVITY],
    beside: &[&LIMIT_SHAPE],
    figure: first_row,
    ..Chart::USUAL
};

pub(super) static LIMIT: Chart = Chart {
    name: "activity-limit",
    about: "Activity along three lines of the board, beside the limit shape",
    tables: &[&ACTIVITY, &ACTIVITY_ESTIMATES],
    beside: &[&LIMIT_SHAPE],
    each_size: true,
    on_request: true,
    figure: beside_the_limit,
    ..Chart::USUAL
};

pub(super) static SHAPE: Chart = Chart {
    name: "limit-shape",
    about: "The limit of activity over its mean, as a heat map",
    tables: &[&LIMIT_SHAPE],
    figure: limit_shape,
    ..Chart::USUAL
};

/// The counts of a larger board are too long to take in, or to fit their cells.
const LARGEST_COUNTED: u32 = 12;

const THROUGH_EACH_CELL: &str = "The solutions through each cell";
const OVER_MEAN: &str = "Activity over its mean, Q / n";
const GREY: &str = "Grey cells are blocked.";
const GIVEN: &str = "An orange cell has a given queen.";
const ONLY_FREE: &str = "Only the cells that the board leaves free are shown.";
const PLACE: &str = "Place in the row, (column − ½) / n";

/// A cell's activity, as a multiple of the mean.
#[derive(Clone, Copy)]
struct Cell {
    row: f64,
    column: f64,
    value: f64,
    /// The standard error, unless it was counted.
    error: Option<f64>,
}

impl Cell {
    fn is_free(&self, rows: &Rows, n: u32) -> bool {
        is_free(rows.variant(), n, self.row, self.column)
    }
}

/// The cells of one size: counted, or else from the estimate with the most samples.
fn cells(rows: &Rows, n: u32) -> Vec<Cell> {
    let cell = |row: Row, error: Option<f64>| {
        let [value, error] = [row.real("share"), error].map(|share| Some(share? * f64::from(n)));
        Some(Cell { row: row.real("row")?, column: row.real("column")?, value: value?, error })
    };
    let counted = rows.table(&ACTIVITY).rows_of(n);
    if counted.len() > 0 {
        return counted.filter_map(|row| cell(row, None)).collect();
    }
    let estimated = rows.best_run(&ACTIVITY_ESTIMATES, n);
    estimated.filter_map(|row| cell(row, Some(row.real("standard_error")?))).collect()
}

/// The counted cells of a chart's size, each with its number of solutions for a value.
fn counts(rows: &Rows) -> impl Iterator<Item = Cell> {
    rows.of(&ACTIVITY).filter_map(|row| {
        let (row, column, value) = (row.real("row")?, row.real("column")?, row.real("count")?);
        Some(Cell { row, column, value, error: None })
    })
}

fn heat_map(rows: &Rows) -> Figure {
    let is_unsolved = has_no_solution(rows);
    let is_counted = rows.n() <= LARGEST_COUNTED || is_unsolved;
    let counts = counts(rows).filter(|_| is_counted);
    let (cells, axis, text): (Vec<Cell>, _, fn(f64) -> String) = match Vec::from_iter(counts) {
        none if none.is_empty() => {
            (cells(rows, rows.n()), Axis::new(OVER_MEAN), |ratio| format!("{ratio:.2}"))
        }
        counts => (counts, Axis::new("Solutions").whole(), |count| grouped(count as u128)),
    };
    let bar = ColorBar::new(axis, free_values(rows, &cells));
    let figure = Figure::of_cells(rows.title(THROUGH_EACH_CELL))
        .note_if(is_unsolved, "There is no solution.")
        .note_if(rows.variant().has_board(), GREY)
        .note_if(!rows.variant().queens().is_empty(), GIVEN)
        .with(squares(rows, &cells, &bar, text))
        .heat_map(bar);
    match cells.iter().filter_map(|cell| cell.error).reduce(f64::max) {
        Some(error) => figure.note(format!("Estimated, with standard errors of up to {error:.3}.")),
        None => figure,
    }
}

fn has_no_solution(rows: &Rows) -> bool {
    let mut cells = rows.of_n(&ACTIVITY);
    cells.len() > 0 && cells.all(|row| row.count("count") == Some(0))
}

/// The values that a heat map's colours have to tell apart.
fn free_values(rows: &Rows, cells: &[Cell]) -> Vec<f64> {
    cells.iter().filter(|cell| cell.is_free(rows, rows.n())).map(|cell| cell.value).collect()
}

/// The squares of a heat map. A cell that is not free has a colour of its own, and no text.
fn squares(rows: &Rows, cells: &[Cell], bar: &ColorBar, text: fn(f64) -> String) -> Vec<Series> {
    let square = |&Cell { row, column, value, .. }: &Cell| {
        let cell = board::Cell { row: row as u32, column: column as u32 };
        let (color, text) = match is_free(rows.variant(), rows.n(), row, column) {
            true => (bar.color(value), text(value)),
            false if rows.variant().queens().contains(&cell) => (RED, String::new()),
            false => (BLOCKED, String::new()),
        };
        Series::cell((column, row), 1.0, color, text)
    };
    cells.iter().map(square).collect()
}

fn side_by_side(all: &[Rows]) -> Figure {
    let n = all[0].n();
    let (boards, absent): (Vec<_>, Vec<_>) =
        all.iter().map(|rows| (rows, cells(rows, n))).partition(|(_, cells)| !cells.is_empty());
    let values = boards.iter().flat_map(|(rows, cells)| free_values(rows, cells));
    let bar = ColorBar::new(Axis::new(OVER_MEAN), values);
    let panels = boards.iter().map(|(rows, cells)| {
        let is_estimated = cells.iter().any(|cell| cell.error.is_some());
        let caption = name(rows, all) + if is_estimated { ", estimated" } else { "" };
        Panel { caption, cells: squares(rows, cells, &bar, |_| String::new()), n }
    });
    let panels = panels.collect();
    let absent = absent.iter().map(|(rows, _)| {
        name(rows, all) + if has_no_solution(rows) { ", which has no solution" } else { "" }
    });
    Figure::side_by_side(all[0].title(THROUGH_EACH_CELL), panels, bar)
        .note("Row 1 is at the top.")
        .note_if(boards.iter().any(|(rows, _)| rows.variant().has_board()), GREY)
        .note_if(boards.iter().any(|(rows, _)| !rows.variant().queens().is_empty()), GIVEN)
        .note(nothing_for(&Vec::from_iter(absent)))
}

fn limit_shape(rows: &Rows) -> Figure {
    let (x, y) = (Axis::new("Column / n").tight(), Axis::new("Row / n").tight().downward());
    let figure = Figure::new("The limit shape of a solution", x, y);
    let Some(shape) = Shape::of_grid(rows, rows.n()) else { return figure };
    // A square lies between four of the stored points, so that the board ends at 0 and 1.
    let side = shape.places().nth(1).unwrap_or(1.0);
    let middles = shape.places().skip(1).map(|end| end - side / 2.0);
    let centres = middles.clone().flat_map(|y| middles.clone().map(move |x| (x, y)));
    let bar = ColorBar::new(Axis::new(OVER_MEAN), centres.clone().map(|(x, y)| shape.at(x, y)));
    let square = |(x, y)| Series::cell((x, y), side, bar.color(shape.at(x, y)), String::new());
    figure.with(centres.map(square)).heat_map(bar)
}

fn along_rows(rows: &Rows) -> Figure {
    // The lower half is left out only where it repeats the upper.
    let last = if rows.keeps(Symmetry::FLIP) { rows.n().div_ceil(2) } else { rows.n() };
    let is_given = |row: &u32| rows.variant().queens().iter().any(|queen| queen.row == *row);
    let open = Vec::from_iter((1..=last).filter(|row| !is_given(row)));
    let shown = open.len().min(4);
    // Rows often have the same counts, so each has a dash of its own and stands a little aside.
    let styles =
        [(BLUE, Dash::Solid), (RED, Dash::Solid), (GREEN, Dash::Long), (PURPLE, Dash::Short)];
    let lines = (0..shown).zip(styles).zip(MARKERS).map(|((index, (color, dash)), marker)| {
        let number = open[index * (open.len() - 1) / (shown.max(2) - 1)];
        let aside = 0.08 * (index as f64 - (shown - 1) as f64 / 2.0);
        let cells = counts(rows).filter(|cell| cell.row == f64::from(number));
        let points = cells.map(|cell| (cell.column + aside, cell.value));
        Series::line(&format!("Row {number}"), color, points).marked(marker).dashed(dash)
    });
    let y = Axis::new("Solutions through the cell").whole().with_zero();
    Figure::new(rows.title("Activity along the rows"), Axis::new("Column").whole(), y)
        .note("Markers stand a little aside, so that none hides another.")
        .note_if(!rows.variant().queens().is_empty(), "Rows with a given queen are left out.")
        .with(lines)
}

/// The middle of a row or a column, as a part of the board's side.
fn place(index: f64, n: u32) -> f64 {
    (index - 0.5) / f64::from(n)
}

fn first_row(rows: &Rows) -> Figure {
    let lines = rows.by_size(&ACTIVITY).map(|(n, _)| {
        let first = cells(rows, n).into_iter().filter(|cell| cell.row == 1.0);
        (n, first.map(|cell| (place(cell.column, n), cell.value)).collect())
    });
    let limit = Shape::finest(rows).map(|shape| {
        Series::guide("Limit shape", shape.places().map(|x| (x, shape.at(x, 0.0)))).colored(INK)
    });
    let (x, y) = (Axis::new(PLACE).tight(), Axis::new(OVER_MEAN).with_zero());
    Figure::new("Where the first row's queen stands", x, y)
        .with(line_for_each_size(lines))
        .with([Series::guide("Even spread", [(0.0, 1.0), (1.0, 1.0)]).dashed(Dash::Short)])
        .with(limit)
}

fn beside_the_limit(rows: &Rows) -> Figure {
    let (n, shape) = (rows.n(), Shape::finest(rows));
    let cells = Vec::from_iter(cells(rows, n).into_iter().filter(|cell| cell.is_free(rows, n)));
    let is_estimated = cells.iter().any(|cell| cell.error.is_some());
    let (x, y) = (Axis::new(PLACE).tight(), Axis::new(OVER_MEAN));
    let is_default = rows.variant().is_default();
    let title = if is_default { "Activity beside the limit shape" } else { "Activity along lines" };
    let mut figure = Figure::new(rows.title(title), x, y)
        .note(match shape {
            None if !is_default => NO_LIMIT,
            Some(_) => "Dashed lines are the limit shape.",
            None => "The limit shape is not shown: the pass limit has no rows.",
        })
        .note_if(rows.variant().has_board(), ONLY_FREE)
        .note_if(is_estimated, BARS);
    let middle = Some(f64::from(n.div_ceil(2)));
    let lines =
        [("First row", Some(1.0), BLUE), ("Middle row", middle, RED), ("Diagonal", None, GREEN)];
    for ((name, row, color), marker) in lines.into_iter().zip(MARKERS) {
        let along = cells.iter().filter(|cell| cell.row == row.unwrap_or(cell.column));
        let point = |cell: &Cell| (place(cell.column, n), cell.value);
        let bar = |cell: &Cell| ErrorBar::new(point(cell), cell.error.unwrap_or(0.0));
        let data = match is_estimated {
            true => Series::estimates(name, color, along.map(bar).collect()),
            false => Series::dots(name, color, along.map(point)),
        };
        let limit = shape.as_ref().map(|shape| {
            let at = |x| (x, shape.at(x, row.map_or(x, |row| place(row, n))));
            Series::guide("", shape.places().map(at)).colored(color)
        });
        figure = figure.with([data.marked(marker)]).with(limit);
    }
    figure
}
