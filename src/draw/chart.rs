//! What the product knows about a chart, and the rows that one is drawn from.

use super::canvas::Point;
use super::figure::Figure;
use crate::analysis::BuiltInPass;
use crate::board::Symmetry;
use crate::table::{Row, Schema};
use crate::text::number::grouped;
use crate::{Error, Result, Sizes, Table, Tables, Variant};

/// The note of a chart that has left out such a size.
pub(super) const NO_SOLUTION: &str = "A size with no solution has no point.";

/// One of the product's charts: a way to turn rows into a [`Figure`].
pub struct Chart {
    /// Such as `gaps`.
    pub name: &'static str,
    /// What it shows, in one line.
    pub about: &'static str,
    /// Whether it shows a single n, so that each n gets a file of its own.
    pub each_size: bool,
    /// Whether it is drawn only where it is named, and not with every run of its pass.
    pub on_request: bool,
    /// The tables whose sizes it shows, the main one first.
    pub(super) tables: &'static [&'static Schema],
    /// Tables that add to the picture where they have rows.
    pub(super) beside: &'static [&'static Schema],
    /// Has to work on any rows, none included.
    pub(super) figure: fn(&Rows) -> Figure,
    /// The same of one or more variants together, if they can be compared.
    pub(super) compared: Option<fn(&[Rows]) -> Figure>,
}

impl Chart {
    /// Fills up the fields that most charts leave alone.
    pub(super) const USUAL: Self = Self {
        name: "",
        about: "",
        tables: &[],
        beside: &[],
        on_request: false,
        each_size: false,
        figure: |_| unreachable!("every chart has a figure of its own"),
        compared: None,
    };

    /// The names of the tables whose sizes it shows, the main one first.
    pub fn tables(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.tables.iter().map(|table| table.name)
    }

    /// The names of all the tables that it reads, those that only add to the picture included.
    pub fn all_tables(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.schemas().map(|table| table.name)
    }

    pub(super) fn schemas(&self) -> impl Iterator<Item = &'static Schema> + use<> {
        self.tables.iter().chain(self.beside).copied()
    }

    /// Whether it can show several variants together.
    pub fn compares(&self) -> bool {
        self.compared.is_some()
    }

    /// Whether a variant can have rows for it.
    pub(crate) fn applies_to(&self, variant: &Variant) -> bool {
        self.passes().any(|pass| pass.largest_for(variant) > 0)
    }

    /// Refuses variants that it cannot show, or not together.
    pub(super) fn check(&self, variants: &[Variant]) -> Result<()> {
        let (name, pass) = (self.name, self.pass().name);
        if variants.is_empty() {
            return Err(Error::Invalid(format!("{name} is given no variant to show")));
        }
        if variants.len() > 1 && !self.compares() {
            return Err(Error::Invalid(format!(
                "{name} shows one variant at a time; these charts compare several: {}",
                Vec::from_iter(Self::all().iter().filter(|it| it.compares()).map(|it| it.name))
                    .join(", ")
            )));
        }
        match variants.iter().find(|variant| !self.applies_to(variant)) {
            Some(variant) => Err(Error::Invalid(format!(
                "{name} does not apply to this variant ({variant}), since the pass `{pass}` does \
                 not; leave out the one or the other"
            ))),
            None => Ok(()),
        }
    }

    /// The sizes that have rows for it.
    pub fn sizes(&self, tables: &Tables) -> Sizes {
        let each = self.tables.iter().map(|schema| tables.of(schema).sizes());
        each.flat_map(|sizes| Vec::from_iter(sizes.ranges())).collect()
    }

    /// Those of the sizes `asked` for that any of these variants has rows for.
    pub(super) fn shown_sizes(&self, all: &[&Tables], asked: Option<&Sizes>) -> Sizes {
        let (mut stored, mut shared) = (Sizes::NONE, Sizes::NONE);
        for sizes in all.iter().map(|tables| self.sizes(tables)) {
            shared.extend(stored.within(&sizes).ranges());
            stored.extend(sizes.ranges());
        }
        // Unasked, a variant that goes far past the rest would squeeze them into a corner.
        match asked {
            Some(asked) => stored.within(asked),
            None if shared.is_empty() => stored,
            None => shared,
        }
    }

    /// What it shows of these sizes, or of all that have rows.
    ///
    /// # Errors
    ///
    /// If none of the sizes has rows, if several have and the chart shows a single n, or if it
    /// does not apply to the tables' variant.
    pub fn figure(&self, tables: &Tables, sizes: Option<Sizes>) -> Result<Figure> {
        self.compare([tables], sizes)
    }

    /// The same for several variants in one figure, from the tables of each. Without sizes, it
    /// shows those that two of them have.
    ///
    /// ```
    /// use queens::draw::Chart;
    /// use queens::{Context, Request, Rules};
    ///
    /// let mut request = Request::passes(["leaf-counts"], 4..=9)?;
    /// let queens = request.run(&Context::default())?;
    /// request.variant = Rules::Torus.into();
    /// let torus = request.run(&Context::default())?;
    /// assert!(!Chart::named("growth")?.compare([&queens, &torus], None)?.is_empty());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::figure`], and if the chart is not one that [compares](Self::compares).
    pub fn compare<'a>(
        &self,
        variants: impl IntoIterator<Item = &'a Tables>,
        sizes: Option<Sizes>,
    ) -> Result<Figure> {
        let all = Vec::from_iter(variants);
        self.check(&Vec::from_iter(all.iter().map(|tables| tables.variant().clone())))?;
        let (name, shown) = (self.name, self.shown_sizes(&all, sizes.as_ref()));
        let stored = self.shown_sizes(&all, None);
        Err(Error::Invalid(match (shown.len(), sizes) {
            (0, Some(sizes)) if !stored.is_empty() => {
                format!("the tables have {name} for n = {stored}, but not for n = {sizes}")
            }
            (0, _) => format!("{name} needs the rows of the pass `{}`", self.pass().name),
            (2.., _) if self.each_size => format!("{name} shows a single n; choose from {shown}"),
            _ => return Ok(self.figure_of(&all, &shown)),
        }))
    }

    /// What it shows of these sizes, which may be nothing, for variants that it has checked.
    pub(super) fn figure_of(&self, all: &[&Tables], sizes: &Sizes) -> Figure {
        let all: Vec<_> = all.iter().map(|tables| Rows { tables, sizes }).collect();
        match (&all[..], self.compared) {
            ([_, _, ..], Some(compared)) => compared(&all),
            _ if all[0].variant().is_default() => (self.figure)(&all[0]),
            _ => (self.figure)(&all[0]).of(all[0].variant()),
        }
    }

    /// The passes that make its tables.
    pub(super) fn passes(&self) -> impl Iterator<Item = &'static BuiltInPass> + use<> {
        self.tables().map(BuiltInPass::that_makes)
    }

    /// The pass that makes its main table.
    pub(crate) fn pass(&self) -> &'static BuiltInPass {
        self.passes().next().expect("a chart has a table")
    }

    pub(super) fn reads(&self, pass: &BuiltInPass) -> bool {
        self.passes().any(|own| own == pass)
    }
}

impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Chart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// Two cells of a row, if both hold a number.
pub(super) fn point(row: Row, x: &str, y: &str) -> Option<Point> {
    row.real(x).zip(row.real(y))
}

/// The rows of the sizes that a chart is to show.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    tables: &'a Tables,
    pub sizes: &'a Sizes,
}

impl<'a> Rows<'a> {
    pub(super) fn variant(&self) -> &'a Variant {
        self.tables.variant()
    }

    /// Whether the rules and the board have a symmetry at the n of a chart that shows one.
    pub(super) fn keeps(&self, symmetry: Symmetry) -> bool {
        // No tree is so large, and a stray n in a table must not have its cells listed.
        self.variant().symmetries(self.n().min(u8::MAX.into())).contains(&symmetry)
    }

    /// A whole table, whatever the sizes.
    pub(super) fn table(&self, schema: &Schema) -> &'a Table {
        self.tables.of(schema)
    }

    pub(super) fn of(&self, schema: &Schema) -> impl Iterator<Item = Row<'a>> + use<'a> {
        self.by_size(schema).flat_map(|(_, rows)| rows)
    }

    /// The rows of each size that has any.
    pub(super) fn by_size(
        &self,
        schema: &Schema,
    ) -> impl Iterator<Item = (u32, impl Iterator<Item = Row<'a>> + use<'a>)> + use<'a> {
        let table = self.table(schema);
        self.sizes.iter().map(|n| (n, table.rows_of(n))).filter(|(_, rows)| rows.len() > 0)
    }

    /// Of the estimates for one size, those of the run with the most samples.
    pub(super) fn best_run(
        &self,
        schema: &Schema,
        n: u32,
    ) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let rows = self.table(schema).rows_of(n);
        let run = |row: &Row| (row.count("samples"), row.count("seed"));
        let best = rows.clone().map(|row| run(&row)).max();
        rows.filter(move |row| Some(run(row)) == best)
    }

    /// Two columns, from the rows that have a number in both.
    pub(super) fn points(&self, schema: &Schema, x: &str, y: &str) -> Vec<Point> {
        self.of(schema).filter_map(|row| point(row, x, y)).collect()
    }

    /// The n of a chart that shows one.
    pub(super) fn n(&self) -> u32 {
        self.sizes.largest().unwrap_or_default()
    }

    /// The rows of that n.
    pub(super) fn of_n(
        &self,
        schema: &Schema,
    ) -> impl ExactSizeIterator<Item = Row<'a>> + Clone + use<'a> {
        self.table(schema).rows_of(self.n())
    }

    /// The sizes that a guide runs between.
    pub(super) fn ends(&self) -> [f64; 2] {
        let (least, most) = (f64::from(self.sizes.iter().next().unwrap_or(1)), f64::from(self.n()));
        if least < most { [least, most] } else { [0.9 * least, 1.1 * least] }
    }

    /// A title that tells which sizes are shown.
    pub(super) fn title(&self, words: &str) -> String {
        let shown = |n: u32| grouped(n.into());
        match (self.sizes.iter().next(), self.n()) {
            (None, _) => words.into(),
            (Some(least), most) if least == most => format!("{words}, n = {}", shown(most)),
            (Some(least), most) => format!("{words}, n = {} to {}", shown(least), shown(most)),
        }
    }
}
