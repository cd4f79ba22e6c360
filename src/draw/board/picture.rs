//! A board with each queen in its place: a chessboard, or dots where the cells are too small.

use crate::board::{Cell, Position};
use crate::draw::canvas::{Canvas, Paint, Type};
use crate::draw::theme::{Color, INK, MUTED, RED};
use crate::io::notation::html::QUEEN_PATH;
use crate::text::number::grouped;

/// Past this n, only the density of the queens is drawn.
pub(crate) const LARGEST_DRAWN: u32 = 10_000;
const LARGEST_CHEQUERED: u32 = 64;

/// The side of the board, in a canvas's units.
pub(super) const SIDE: f64 = 560.0;
pub(super) const LABEL: Type = Type::new(13.0, MUTED);
const LIGHT: Color = Color(0xf4, 0xf6, 0xf8);
const DARK: Color = Color(0xb7, 0xcf, 0xe2);

/// A canvas whose board has its rows and columns numbered.
pub(super) struct Frame {
    pub(super) canvas: Canvas,
    /// The board's top left corner.
    pub(super) corner: (f64, f64),
}

impl Frame {
    /// `below` is extra room under the board.
    pub(super) fn new(n: u32, below: f64, description: &str) -> Self {
        let last = LABEL.width(&grouped(n.into()));
        let (left, top) = (last + 22.0, 30.0);
        let mut canvas =
            Canvas::new(left + SIDE + 16.0, top + SIDE + 16.0 + below, 2.0, description);
        let cell = SIDE / f64::from(n);
        // The least of 1, 2, 5, 10, 20 and so on that leaves room between two numbers.
        let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|&step| step as f64 * cell >= 1.3 * last + 8.0).unwrap_or(n.into());
        let multiples = (1..=u64::from(n) / step).map(|times| times * step);
        for index in (step > 2).then_some(1).into_iter().chain(multiples) {
            let (text, middle) = (grouped(index.into()), (index as f64 - 0.5) * cell);
            let x = middle.min(SIDE + 12.0 - LABEL.width(&text) / 2.0);
            canvas.text(&text, (left + x, top - 13.0), LABEL.centred());
            canvas.text(&text, (left - 8.0, top + middle), Type { anchor: 1.0, ..LABEL });
        }
        Self { canvas, corner: (left, top) }
    }

    pub(super) fn finish(mut self) -> Canvas {
        let (x, y) = self.corner;
        let corners = [(x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE)];
        self.canvas.polygon(&corners, Paint::Stroke(MUTED, 1.0));
        self.canvas
    }
}

pub(crate) fn picture(position: &Position) -> Canvas {
    let (n, queens, blocked) = (position.n(), position.queens(), position.blocked());
    let mut frame =
        Frame::new(n, 0.0, &format!("{} queens on a board of {n} by {n}", queens.len()));
    let (canvas, (left, top)) = (&mut frame.canvas, frame.corner);
    let side = SIDE / f64::from(n);
    // The point that lies `inset` of the way into a cell.
    let at = |cell: &Cell, inset: f64| {
        let along = |index: u32| (f64::from(index - 1) + inset) * side;
        (left + along(cell.column), top + along(cell.row))
    };
    canvas.rect((left, top), (SIDE, SIDE), LIGHT);
    if n <= LARGEST_CHEQUERED {
        let cells = (1..=n).flat_map(|row| (1..=n).map(move |column| Cell { row, column }));
        for cell in cells.filter(|cell| (cell.row + cell.column) % 2 == 1) {
            canvas.rect(at(&cell, 0.0), (side, side), DARK);
        }
    }
    for cell in blocked {
        canvas.rect(at(cell, 0.25), (side / 2.0, side / 2.0), RED);
    }
    for queen in queens {
        if n <= LARGEST_CHEQUERED {
            canvas.outline(QUEEN_PATH, at(queen, 0.0), side / 100.0, Paint::Fill(INK));
        } else {
            canvas.circle(at(queen, 0.5), (1.6 * side.sqrt()).max(1.0), Paint::Fill(INK));
        }
    }
    frame.finish()
}
