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

/// Rules have their own colours in every chart, and boards take the next. Where the variants differ
/// in both that and the search, the search has the marker and the dash.
fn looks(all: &[Rows]) -> Vec<Look> {
    let mut problems = Vec::from_iter(Rules::ALL.iter().map(|&rules| Variant::from(rules)));
    let mut places = Vec::new();
    for variant in all.iter().map(Rows::variant) {
        let problem = variant.clone().with_search(Search::Plain);
        let place = problems.iter().position(|known| *known == problem).unwrap_or(problems.len());
        problems.extend((place == problems.len()).then_some(problem));
        places.push((place, Search::ALL.iter().take_while(|&&it| it != variant.search()).count()));
    }
    let is_one_problem = places.iter().all(|&(problem, _)| problem == places[0].0);
    let is_one_search = places.iter().all(|&(_, search)| search == places[0].1);
    let look = |(rows, &(problem, search))| {
        let (color, marker, dash) = match (is_one_problem, is_one_search) {
            (true, _) => (search, search, 0),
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

/// A variant's words, with its folder's name if another has the same words.
pub(super) fn name(rows: &Rows, all: &[Rows]) -> String {
    let (variant, words) = (rows.variant(), rows.variant().to_string());
    match all.iter().filter(|other| other.variant().to_string() == words).count() {
        1 => words,
        _ => format!("{words} ({})", variant.name()),
    }
}

/// The note for the variants that a chart leaves out.
pub(super) fn nothing_for(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("No data for {}.", names.join("; ")) }
}
