//! The folder of charts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::canvas::Format;
use super::figure::Style;
use super::plot::Plot;
use crate::file::atomic;
use crate::job::in_order;
use crate::{Context, Result, Sizes, Tables};

/// How many charts each thread may draw ahead of one that is slow. Only their names are held.
const AHEAD: usize = 4;

/// A folder that charts are saved in, with a folder of its own for each variant and each study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChartFolder {
    /// Where it is. It is made only when something is saved.
    pub path: PathBuf,
    /// PNG, at first.
    pub format: Format,
    /// Its words replace a study's.
    pub style: Style,
    /// Whether a chart with nothing to show is drawn all the same.
    pub keep_empty: bool,
}

impl ChartFolder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let (format, style) = Default::default();
        Self { path: path.into(), format, style, keep_empty: false }
    }

    /// Finds, before any work, what would keep these plots from being saved.
    pub fn prepare(&self, plots: &[Plot]) -> Result<()> {
        let folders: BTreeSet<_> = plots.iter().map(Plot::folder).collect();
        folders.iter().try_for_each(|folder| atomic::prepare_folder(&self.path.join(folder)))?;
        let mut each =
            plots.iter().flat_map(|plot| plot.files(plot.sizes.clone().unwrap_or(Sizes::NONE)));
        each.try_for_each(|plot| atomic::check_replaceable(&self.file(&plot)))
    }

    fn file(&self, plot: &Plot) -> PathBuf {
        self.path.join(plot.folder()).join(format!("{}.{}", plot.stem(), self.format))
    }

    /// Draws the plots on the threads of `cx`, from the `tables` of each variant, and gives their
    /// files.
    pub fn save(&self, plots: &[Plot], tables: &[Tables], cx: &Context) -> Result<Vec<PathBuf>> {
        let draw = |plot: Plot, _: &_| {
            let figure = plot.figure(tables);
            if figure.is_empty() && !self.keep_empty {
                return Ok(None);
            }
            self.prepare(std::slice::from_ref(&plot))?;
            let file = self.file(&plot);
            figure.save(&file, &plot.style(&self.style))?;
            Ok(Some(file))
        };
        let each: Vec<_> =
            plots.iter().flat_map(|plot| plot.files(plot.stored_sizes(tables))).collect();
        let mut files = Vec::new();
        in_order(cx, each.into_iter(), AHEAD, draw, |file| {
            files.extend(file);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(files)
    }
}
