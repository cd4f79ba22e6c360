//! A line for each variant, as the charts that compare them have.

use crate::draw::chart::Rows;
use crate::draw::figure::{Dash, Figure, MARKERS, Marker, Series};
use crate::draw::theme::{Color, DISTINCT};
use crate::{Rules, Search, Variant};

/// How one variant's series are told from the others'.
pub(super) struct Look {
    pub name: String,
    pub color: Color,
    pub marker: Marker,
    pub dash: Dash,
}

/// Adds the series of each variant, and names those that have nothing to show.
pub(super) fn with_each<S: IntoIterator<Item = Series>>(
    mut figure: Figure,
    all: &[Rows],
    series: impl Fn(&Rows, &Look) -> S,
) -> Figure {
    let mut absent = Vec::new();
    for (rows, look) in all.iter().zip(looks(all)) {
        let styled = |one: Series| one.marked(look.marker).dashed(look.dash);
        let before = figure.series_count();
        figure = figure.with(series(rows, &look).into_iter().map(styled));
        absent.extend((figure.series_count() == before).then_some(look.name));
    }
    figure.note(nothing_for(&absent))
}

/// If the variants differ only in their problem, each set of rules has the same colour in every chart,
/// and boards take the next colours. The same goes for searches, and other orders, if they differ only in
/// those. If they differ in both, the problem has the colour, and the search the marker and the dash.
fn looks(all: &[Rows]) -> Vec<Look> {
    let mut problems = Vec::from_iter(Rules::ALL.iter().map(|&rules| Variant::from(rules)));
    let (mut searches, mut places) =
        (Vec::from_iter(Search::ALL.iter().map(|&it| Variant::from(it))), Vec::new());
    for variant in all.iter().map(Rows::variant) {
        let search = Variant::from(variant.search())
            .with_row_order(variant.row_order().clone())
            .with_column_order(variant.column_order().clone());
        places.push((
            place_among(&mut problems, variant.problem()),
            place_among(&mut searches, search),
        ));
    }
    let is_one_problem = places.iter().all(|&(problem, _)| problem == places[0].0);
    let is_one_search = places.iter().all(|&(_, search)| search == places[0].1);
    let look = |(rows, &(problem, search))| {
        let (color, marker, dash) = match (is_one_problem, is_one_search) {
            // A colour that comes round again gets another dash.
            (true, _) => (search, search, search / DISTINCT.len()),
            (_, true) => (problem, problem, 0),
            _ => (problem, search, search),
        };
        Look {
            name: name(rows, all),
            color: DISTINCT[color % DISTINCT.len()],
            marker: MARKERS[marker % MARKERS.len()],
            dash: [Dash::Solid, Dash::Long, Dash::Short][dash % 3],
        }
    };
    all.iter().zip(&places).map(look).collect()
}

/// The place of a `variant` among those `known`, which it joins if it is new.
fn place_among(known: &mut Vec<Variant>, variant: Variant) -> usize {
    let place = known.iter().position(|it| *it == variant).unwrap_or(known.len());
    known.extend((place == known.len()).then_some(variant));
    place
}

/// A variant's words, with its folder's name if another has the same words.
pub(super) fn name(rows: &Rows, all: &[Rows]) -> String {
    let (variant, words) = (rows.variant(), rows.variant().to_string());
    match all.iter().filter(|other| other.variant().to_string() == words).count() {
        1 => words,
        _ => format!("{words} ({})", variant.name()),
    }
}

/// The note for the variants that a chart leaves out. More than a few names would crowd out the chart.
pub(super) fn nothing_for(names: &[String]) -> String {
    match names.len() {
        0 => String::new(),
        1..=3 => format!("No data for {}.", names.join("; ")),
        many => format!("No data for {many} other variants."),
    }
}
