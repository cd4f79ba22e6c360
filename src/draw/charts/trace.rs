//! The search's way down and up the board, until the first solution stands.

use crate::analysis::passes::trace::TRACE;
use crate::draw::canvas::Point;
use crate::draw::chart::{Chart, Rows};
use crate::draw::figure::{Axis, Figure, Series, extent};
use crate::draw::theme::{BLUE, RED, SKY};
use crate::text::number::grouped;

pub(super) static CHART: Chart = Chart {
    name: "trace",
    about: "The moves forward and back up to the first solution",
    tables: &[&TRACE],
    each_size: true,
    figure,
    ..Chart::USUAL
};

/// More moves than this cannot be told apart.
const MOST_MOVES: usize = 1000;

/// A move leads from one number of queens to the next.
struct Move {
    is_forward: bool,
    ends: [Point; 2],
}

fn figure(rows: &Rows) -> Figure {
    let all = rows.of_n(&TRACE).len();
    // The queens are counted, since a search need not fill the rows from the top.
    let mut moves = rows.of_n(&TRACE).scan(0.0, |queens, row| {
        let (number, from) = (row.real("move")?, *queens);
        let is_forward = row.text("direction") == Some("forward");
        *queens += if is_forward { 1.0 } else { -1.0 };
        Some(Move { is_forward, ends: [(number - 1.0, from), (number, *queens)] })
    });
    let is_unsolved = moves.clone().last().is_some_and(|last| !last.is_forward);
    let way = |is_forward| moves.clone().filter(move |one| one.is_forward == is_forward);
    let [forward, back] = [true, false].map(|forward| grouped(way(forward).count() as u128));

    let y = Axis::new("Queens on the board").whole().with_zero();
    let figure =
        Figure::new(rows.title("The search for the first solution"), Axis::new("Move").whole(), y)
            .note_if(is_unsolved, "There is none, so it ends on an empty board.");
    if all <= MOST_MOVES {
        let lines = |is_forward| way(is_forward).map(|one| one.ends.to_vec()).collect();
        return figure.with([
            Series::lines(&format!("Forward ({forward})"), BLUE, lines(true)),
            Series::lines(&format!("Back ({back})"), RED, lines(false)),
        ]);
    }
    let per_bar = all.div_ceil(MOST_MOVES / 2);
    let bars = std::iter::from_fn(|| {
        let ends: Vec<Point> = moves.by_ref().take(per_bar).flat_map(|one| one.ends).collect();
        let (first, last) = extent(ends.iter().map(|&(number, _)| number))?;
        let (fewest, most) = extent(ends.iter().map(|&(_, queens)| queens))?;
        Some([(first, fewest), (last, most)])
    });
    let each = grouped(per_bar as u128);
    figure
        .note(format!("{forward} placements and {back} backtracks. A bar spans {each} moves."))
        .with([Series::boxes("", SKY, bars.collect())])
}
