//! What the template of the laws may ask for: a chart, or a table of numbers. Where the rows are
//! missing, it gets the command that makes them.

use std::collections::HashMap;
use std::sync::Arc;

use minijinja::{Environment, ErrorKind, Value, context};

use crate::analysis::passes::limit::LIMIT;
use crate::analysis::{BuiltInPass, MissingRows};
use crate::draw::{Chart, Format, Size, Style};
use crate::table::listing::{Entry, Listing, Markup};
use crate::table::rounding::in_groups;
use crate::{Result, Rules, Search, Sizes, TableLayout, Tables, Variant};

/// More would bury the next law.
const MOST_ROWS: usize = 40;

pub(super) struct Laws {
    tables: Tables,
    /// Those of the other variants.
    others: Vec<Tables>,
    /// By the name of the pass that it runs.
    commands: HashMap<&'static str, String>,
}

impl Laws {
    pub(super) fn new(
        tables: Tables,
        others: Vec<Tables>,
        command: impl Fn(&MissingRows) -> String,
    ) -> Self {
        let each = BuiltInPass::all().iter().map(|&pass| MissingRows { pass, sizes: None });
        Self {
            tables,
            others,
            commands: each.map(|rows| (rows.pass.name, command(&rows))).collect(),
        }
    }

    pub(super) fn add_functions(self, templates: &mut Environment) {
        type Function = fn(&Laws, &str, Sizes) -> Result<Value>;
        let laws = Arc::new(self);
        let functions: [(_, Function); _] = [
            ("chart", |laws, name, sizes| laws.chart(name, sizes, |_| false)),
            ("by_search", |laws, name, sizes| {
                laws.chart(name, sizes, |it| it.rules() == Rules::Queens)
            }),
            ("by_rules", |laws, name, sizes| {
                laws.chart(name, sizes, |it| it.search() == Search::Plain)
            }),
            ("numbers", Self::numbers),
        ];
        for (name, function) in functions {
            let laws = laws.clone();
            templates.add_function(name, move |name: &str, sizes: &str| {
                let value = sizes.parse().and_then(|sizes| function(&laws, name, sizes));
                value.map_err(|e| minijinja::Error::new(ErrorKind::InvalidOperation, e.to_string()))
            });
        }
    }

    fn missing(&self, pass: &BuiltInPass) -> Value {
        context! { missing => self.commands[pass.name].as_str() }
    }

    /// A chart of the default variant, and of those that are `compared` with it.
    fn chart(&self, name: &str, sizes: Sizes, compared: fn(&Variant) -> bool) -> Result<Value> {
        let chart = Chart::named(name)?;
        let others =
            self.others.iter().filter(|it| !it.variant().has_board() && compared(it.variant()));
        let figure = chart
            .compare([&self.tables].into_iter().chain(others), Some(sizes))
            .ok()
            .filter(|it| !it.is_empty());
        let Some(figure) = figure else { return Ok(self.missing(chart.pass())) };
        let svg = |size| {
            let svg = figure.encode(Format::Svg, &Style { size: Some(size), ..Style::default() });
            Value::from_safe_string(restylable(&String::from_utf8_lossy(&svg)))
        };
        // It is laid out twice, so that its type can be read on a phone too.
        let (wide, narrow) = (svg(Size::pixels(540, 400)?), svg(Size::pixels(330, 350)?));
        Ok(context! { name, wide, narrow })
    }

    fn numbers(&self, name: &str, sizes: Sizes) -> Result<Value> {
        let (pass, schema) = BuiltInPass::with_schema(name)?;
        let (table, layout) = (self.tables.of(schema), TableLayout::default());
        if table.sizes().within(&sizes).is_empty() {
            return Ok(self.missing(pass));
        }
        let listings: Vec<_> = layout.listings(table, Some(&sizes))?.iter().map(listing).collect();
        Ok(context! { listings, file => format!("{}.csv", schema.name) })
    }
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
    let shown = all.by_ref().take(MOST_ROWS).map(|row| Vec::from_iter(row.into_iter().map(cell)));
    let rows: Vec<_> = shown.collect();
    context! { caption => listing.caption.clone(), header, rows, more => all.count() }
}
