//! What the template of the laws may ask for: a chart, or a table of numbers. If too few of the sizes
//! that it asks for are stored, it gets others. If no size is, it gets the command that makes some.

use std::collections::HashMap;
use std::sync::Arc;

use minijinja::{Environment, ErrorKind, Value, context};

use super::variants;
use crate::analysis::passes::limit::LIMIT;
use crate::analysis::{BuiltInPass, MissingRows};
use crate::draw::{Chart, Format, Size, Style};
use crate::table::listing::{Entry, Line, Listing, Markup};
use crate::table::rounding::in_groups;
use crate::{Result, Sizes, Table, TableLayout, Tables, Variant};

/// This is enough for a row of every size that a law names. A histogram's long tail would swell the page.
const MOST_ROWS: usize = 120;
/// A chart of more sizes than this would swell the page.
const MOST_SIZES: u64 = 300;

pub(super) struct Laws {
    tables: Tables,
    /// Those of the other variants.
    others: Vec<Tables>,
    /// By the name of the pass that they run.
    commands: HashMap<&'static str, Commands>,
}

/// The commands that run a pass on its usual sizes.
struct Commands {
    for_default: String,
    for_others: String,
}

impl Laws {
    pub(super) fn new(
        tables: Tables,
        others: Vec<Tables>,
        command: impl Fn(&MissingRows) -> String,
    ) -> Self {
        let commands = |&pass: &&'static BuiltInPass| {
            let for_default = command(&MissingRows::new(pass, None));
            (pass.name, Commands { for_default, for_others: command(&variants::rows_of(pass)) })
        };
        Self { tables, others, commands: BuiltInPass::all().iter().map(commands).collect() }
    }

    pub(super) fn add_functions(self, templates: &mut Environment) {
        type Function = fn(&Laws, &str, Sizes) -> Result<Value>;
        let laws = Arc::new(self);
        let functions: [(_, Function); _] = [
            ("chart", |laws, name, sizes| laws.chart(name, sizes)),
            ("by_search", |laws, name, sizes| {
                laws.compare(name, sizes, variants::other_searches())
            }),
            ("by_rules", |laws, name, sizes| laws.compare(name, sizes, variants::other_rules())),
            ("numbers", Self::numbers),
            ("summaries", Self::summaries),
        ];
        for (name, function) in functions {
            let laws = laws.clone();
            templates.add_function(name, move |name: &str, sizes: &str| {
                let value = sizes.parse().and_then(|sizes| function(&laws, name, sizes));
                value.map_err(|e| minijinja::Error::new(ErrorKind::InvalidOperation, e.to_string()))
            });
        }
    }

    fn missing(&self, table: &str) -> Value {
        let command = &self.commands[BuiltInPass::that_makes(table).name].for_default;
        context! { missing => command.as_str(), file => format!("{table}.csv") }
    }

    /// A chart of the default variant.
    fn chart(&self, name: &str, asked: Sizes) -> Result<Value> {
        let chart = Chart::named(name)?;
        let sizes = shown_sizes(asked, &chart.sizes(&self.tables));
        Ok(match drawn(chart, &[&self.tables], &sizes)? {
            Some(figure) => context! { figure },
            None => self.missing(chart.tables().next().expect("a chart has a table")),
        })
    }

    /// A chart of the default variant and the `others`. It names those that have no rows in it.
    fn compare(&self, name: &str, asked: Sizes, others: Vec<Variant>) -> Result<Value> {
        let chart = Chart::named(name)?;
        let stored = |variant| self.others.iter().find(|tables| tables.variant() == variant);
        let mut all = Vec::from_iter(others.iter().filter_map(stored));
        let theirs = all.iter().flat_map(|tables| Vec::from_iter(chart.sizes(tables).ranges()));
        let sizes = shown_sizes(asked, &theirs.collect());
        all.insert(0, &self.tables);
        all.retain(|tables| !chart.sizes(tables).within(&sizes).is_empty());
        let is_absent = |variant: &Variant| all.iter().all(|tables| tables.variant() != variant);
        // The default variant alone is no comparison.
        let figure = if others.iter().all(is_absent) { None } else { drawn(chart, &all, &sizes)? };
        let absent = [Variant::default()].into_iter().chain(others).filter(is_absent);
        let absent = Vec::from_iter(absent.map(|variant| variants::name(&variant)));
        let missing =
            (!absent.is_empty()).then(|| self.commands[chart.pass().name].for_others.clone());
        Ok(context! { figure, absent, missing, sizes => format!("n = {sizes}") })
    }

    fn numbers(&self, name: &str, asked: Sizes) -> Result<Value> {
        self.listed(name, asked, |table, sizes| {
            Ok(TableLayout::default().listings(table, Some(sizes))?.iter().map(listing).collect())
        })
    }

    /// For each size, the line that `analyze` prints. It stands in for a table of thousands of runs.
    fn summaries(&self, name: &str, asked: Sizes) -> Result<Value> {
        self.listed(name, asked, |table, sizes| {
            let line = |n: u32| {
                let words = (BuiltInPass::that_makes(name).finding)(&table.only(&n.into()))?;
                let cells = vec![Entry::Number(n.to_string()), Entry::Text(words)];
                Some(Line { cells, is_unconfirmed: false })
            };
            let lines = Vec::from_iter(table.sizes().within(sizes).iter().filter_map(line));
            let header = vec![Entry::Symbol('n'), Entry::Text("summary".into())];
            Ok(vec![listing(&Listing::new(None, header, lines.into_iter()))])
        })
    }

    /// The `listings` of the table with this `name`, unless it has no rows.
    fn listed(
        &self,
        name: &str,
        asked: Sizes,
        listings: impl Fn(&Table, &Sizes) -> Result<Vec<Value>>,
    ) -> Result<Value> {
        let table = self.tables.of(BuiltInPass::with_schema(name)?.1);
        if table.rows().len() == 0 {
            return Ok(self.missing(name));
        }
        let listings = listings(table, &shown_sizes(asked, &table.sizes()))?;
        Ok(context! { listings, file => format!("{name}.csv") })
    }
}

/// The sizes that are `asked` for, if two of them are `stored`, or if one is asked for and is stored.
/// Otherwise it takes as many of the largest that are stored.
fn shown_sizes(asked: Sizes, stored: &Sizes) -> Sizes {
    if stored.is_empty() || asked.within(stored).len() >= asked.len().min(2) {
        return asked;
    }
    stored.iter().rev().take(asked.len().min(MOST_SIZES) as usize).collect()
}

/// The pictures of a chart, and the unconfirmed sizes in it; none if it has nothing to show.
fn drawn(chart: &Chart, all: &[&Tables], sizes: &Sizes) -> Result<Option<Value>> {
    let figure = chart.compare(all.iter().copied(), Some(sizes.clone()));
    let Some(figure) = figure.ok().filter(|it| !it.is_empty()) else { return Ok(None) };
    let svg = |size| {
        let svg = figure.encode(Format::Svg, &Style { size: Some(size), ..Style::default() });
        Value::from_safe_string(restylable(&String::from_utf8_lossy(&svg)))
    };
    // It is laid out twice, so that its type can be read on a phone too.
    let (wide, narrow) = (svg(Size::pixels(540, 400)?), svg(Size::pixels(330, 350)?));
    let unconfirmed = all.iter().filter_map(|tables| {
        let each = chart.tables().filter_map(|name| tables.get(name)).map(Table::unconfirmed_sizes);
        let own: Sizes = each.flat_map(|it| Vec::from_iter(it.within(sizes).ranges())).collect();
        let of = if all.len() > 1 { variants::name(tables.variant()) + " at " } else { "".into() };
        (!own.is_empty()).then(|| format!("{of}n = {own}"))
    });
    let unconfirmed = Vec::from_iter(unconfirmed);
    Ok(Some(context! { name => chart.name, wide, narrow, unconfirmed }))
}

/// The names and values of what the finest stored grid of the pass `limit` predicts.
pub(super) fn predictions(tables: &Tables) -> Option<[(&'static str, String); 2]> {
    let row = tables.of(&LIMIT).rows().next_back()?;
    Some([
        ("Predicted mean shortfall", format!("{:.3}", row.real("mean_shortfall")?)),
        ("Predicted share of solutions", format!("{:.3}%", 100.0 * row.real("complete_share")?)),
    ])
}

/// Gives each shape its colour as `color`, from which laws.css derives one for dark mode.
fn restylable(svg: &str) -> String {
    svg.replace(r##" fill="#"##, r##" fill="currentColor" color="#"##)
        .replace(r##" stroke="#"##, r##" stroke="currentColor" color="#"##)
}

fn listing(listing: &Listing) -> Value {
    let cell = |entry: Entry| {
        let (text, kind) = match entry {
            Entry::Number(text) => (in_groups(&text), "number"),
            Entry::Peak(text) => (text, "number peak"),
            words => (words.render(Markup::Text), "text"),
        };
        context! { text, kind }
    };
    let header: Vec<_> = listing.header.iter().map(|name| name.render(Markup::Text)).collect();
    let mut all = listing.rows();
    let row = |Line { cells, is_unconfirmed }| {
        context! { cells => Vec::from_iter(cells.into_iter().map(cell)), is_unconfirmed }
    };
    let rows: Vec<_> = all.by_ref().take(MOST_ROWS).map(row).collect();
    context! { caption => listing.caption.clone(), header, rows, more => all.count() }
}
