//! `queens plot`: redraws charts from the stored tables.

use std::path::PathBuf;

use queens::analysis::Study;
use queens::draw::{Chart, ChartFolder, Format, Plot, Size};
use queens::{DataFolder, Error, Result, Sizes, Tables, Variant};
use serde_json::json;

use crate::{Globals, commands, output, plots, variant};

/// Redraw charts from the stored tables, and print their files
///
/// With no argument, it draws the charts of every shipped study that has rows. A study's charts go
/// to plots/STUDY/, and charts with -n to plots/ itself. It takes any n that has rows. A variant
/// has the same below plots/VARIANT/, and a comparison is plots/CHART-compared.png.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens plot\n  queens plot --list\n  \
    queens plot lengths activity -n 8..12 --format svg --no-title\n  \
    queens plot gaps -n 12 --format pdf --width 8.5cm --title 'Gaps at n = 12'\n  \
    queens plot --rules torus\n  \
    queens plot growth stop-row --compare queens,torus,semi-queens")]
pub struct Args {
    /// The charts to draw; --list names them
    #[arg(value_name = "CHART", value_parser = Chart::named, value_delimiter = ',')]
    charts: Vec<&'static Chart>,
    /// Board sizes: 12, 7..16, or a comma list of these
    #[arg(short = 'n', long, value_name = "SIZES", allow_negative_numbers = true)]
    sizes: Option<Sizes>,
    /// A shipped study (article, frontier, variants, orders) or a TOML file
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "compare")]
    study: Option<String>,
    /// List the charts, and draw none
    #[arg(long)]
    list: bool,
    /// png, svg or pdf
    #[arg(long, value_name = "FORMAT", default_value = "png")]
    format: Format,
    /// Width and height in pixels, 300x200 to 8000x8000 [default: 1600x1000; a heat map 1280x1200]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Width on paper, 5cm to 50cm, in cm, mm, in or pt; type is 8 and 9 points [default for pdf: 16cm]
    #[arg(long, value_name = "LENGTH", value_parser = Size::width, conflicts_with = "size")]
    #[arg(allow_hyphen_values = true)]
    width: Option<Size>,
    /// A title in place of the chart's
    #[arg(long, value_name = "TEXT", conflicts_with = "no_title")]
    title: Option<String>,
    /// A label in place of the one under the plot
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// A label in place of the one beside the plot
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// Leave out the title and the note under it
    #[arg(long)]
    no_title: bool,
    /// The folder of tables
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The folder of charts
    #[arg(long, value_name = "DIR", default_value = "plots")]
    plots: PathBuf,
    /// Print the files, or the list, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variants: variant::Several,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        if self.list {
            return self.print_list();
        }
        let data = DataFolder::new(&self.data);
        let variants = self.variants.get(self.sizes.as_ref(), &data, globals)?;
        let (listed, own) = (self.listed_plots(&variants)?, self.own_plots(&variants)?);
        if !self.data.is_dir() {
            let cause = "there is no such folder; run `queens analyze`, or give --data";
            return Err(Error::unreadable(self.data.display(), cause));
        }
        let tables = data.tables_for(&[&listed[..], &own].concat())?;
        let mut plots = listed;
        plots.retain(|plot| self.study.is_some() || plot.has_rows(&tables));
        let is_listed = |own: &Plot| plots.iter().any(|plot| plot.chart == own.chart);
        plots.extend(Vec::from_iter(own.into_iter().filter(|own| !is_listed(own))));

        let mut files = self.folder().save(&plots, &tables, globals.context())?;
        files.sort();
        if !self.charts.is_empty() || self.study.is_some() {
            // Under `--compare all`, the variants that lack rows matter only if too few have any.
            plots.retain(|plot| !(self.variants.is_all() && plot.has_rows(&tables)));
            plots.iter().for_each(|plot| note_missing_rows(plot, &tables, &data, globals));
        } else if files.is_empty() {
            let data = data.variant(&variants[variants.len() - 1]);
            let (folder, command) =
                (data.path().display(), commands::for_sizes(&self.sizes, &data));
            globals
                .note(format_args!("note: {folder} has no rows to draw; `{command}` makes them"));
        }
        if self.json {
            return output::print_json(&json!({ "charts": plots::names(&files) }));
        }
        plots::names(&files).into_iter().try_for_each(output::print)
    }

    fn folder(&self) -> ChartFolder {
        let mut folder = ChartFolder::new(&self.plots);
        (folder.format, folder.keep_empty) = (self.format, !self.charts.is_empty());
        let style = &mut folder.style;
        (style.size, style.untitled) = (self.size.or(self.width), self.no_title);
        style.title = self.title.clone();
        (style.x_label, style.y_label) = (self.x_label.clone(), self.y_label.clone());
        folder
    }

    /// What the studies list of the charts that are asked for. The shipped studies are taken unasked
    /// only for the default variant.
    fn listed_plots(&self, variants: &[Variant]) -> Result<Vec<Plot>> {
        let studies = match (&self.study, variants) {
            (Some(study), _) => vec![Study::load(study)?],
            (None, [only]) if only.is_default() && self.sizes.is_none() => Study::shipped()?,
            _ => Vec::new(),
        };
        let each = studies.iter().map(|study| Plot::of_study(study, &variants[0]));
        let mut plots = each.collect::<Result<Vec<_>>>()?.concat();
        plots.retain(|plot| self.charts.is_empty() || self.charts.contains(&plot.chart));
        if self.sizes.is_none() {
            return Ok(plots);
        }
        // Other sizes than a study's make other charts, which must not replace its own.
        let mut resized: Vec<Plot> = Vec::new();
        for plot in &plots {
            let is_same =
                |other: &Plot| other.chart == plot.chart && other.variants() == plot.variants();
            if !resized.iter().any(is_same) {
                resized.push(Plot::new(plot.chart, self.sizes.clone()).of(plot.variants())?);
            }
        }
        Ok(resized)
    }

    /// The plots that belong to no study. Each is drawn unless a study lists its chart.
    fn own_plots(&self, variants: &[Variant]) -> Result<Vec<Plot>> {
        let plot = |&chart: &&'static Chart| Plot::new(chart, self.sizes.clone()).of(variants);
        if !self.charts.is_empty() {
            return Chart::all().iter().filter(|it| self.charts.contains(it)).map(plot).collect();
        }
        let is_bare = self.sizes.is_none() && variants == [Variant::default()];
        if is_bare || self.study.is_some() {
            return Ok(Vec::new());
        }
        Ok(Chart::all().iter().filter(|it| !it.on_request).filter_map(|it| plot(it).ok()).collect())
    }

    fn print_list(&self) -> Result<()> {
        if self.json {
            let entry = |chart: &&Chart| {
                let tables: Vec<_> = chart.tables().collect();
                let Chart { name, about, each_size, .. } = chart;
                json!({ "name": name, "about": about, "tables": tables, "each_size": each_size,
                    "compares": chart.compares() })
            };
            return output::print_json(&Chart::all().iter().map(entry).collect::<Vec<_>>());
        }
        Chart::all().iter().try_for_each(|chart| {
            let files = if chart.each_size { " (a file for each n)" } else { "" };
            let compares = if chart.compares() { " (compares variants)" } else { "" };
            output::print(format_args!("{:<16} {}{files}{compares}", chart.name, chart.about))
        })
    }
}

/// For each variant of a plot that lacks rows, names the command that makes them.
fn note_missing_rows(plot: &Plot, all: &[Tables], data: &DataFolder, globals: &Globals) {
    for tables in all.iter().filter(|tables| plot.variants().contains(tables.variant())) {
        let (name, stored) = (plot.chart.name, plot.chart.sizes(tables));
        let lacking = plot.sizes.as_ref().map(|sizes| sizes.without(&stored));
        // A chart of many sizes serves with any of them, but one of each size lacks a file.
        let lacks_a_file = plot.chart.each_size && lacking.iter().any(|it| !it.is_empty());
        if !lacks_a_file && !stored.is_empty() && (lacking.is_none() || lacking != plot.sizes) {
            continue;
        }
        let rows = match lacking.filter(|_| !stored.is_empty()) {
            Some(lacking) => {
                format!("{name} for n = {stored}, but not for n = {lacking}; those rows")
            }
            None => format!("no rows for {name}; they"),
        };
        let data = data.variant(tables.variant());
        let command = commands::for_rows(&plot.missing_rows(tables), &data);
        globals
            .note(format_args!("note: {} has {rows} come from `{command}`", data.path().display()));
    }
}
