//! Charts, from tables in memory.
//!
//! A [`Chart`] turns rows into a [`Figure`], which is saved at any size as PNG, SVG or PDF. A
//! [`ChartFolder`] saves many [`Plot`]s, such as all those of a study. A [`TableChart`] makes a
//! figure of a table of your own.
//!
//! ```
//! use queens::draw::{Chart, ChartFolder, Plot, Size, Style};
//! use queens::{Context, Request};
//! # let scratch = tempfile::tempdir()?;
//! # std::env::set_current_dir(&scratch)?;
//!
//! let (request, cx) = (Request::passes(["gaps"], 7..=8)?, Context::default());
//! let tables = request.run(&cx)?;
//!
//! let mut style = Style::default();
//! style.size = Some(Size::width("8.5cm")?);
//! Chart::named("gaps")?.figure(&tables, Some(8.into()))?.save("gaps.pdf", &style)?;
//!
//! let files = ChartFolder::new("plots").save(&Plot::of_request(&request)?, &[tables], &cx)?;
//! assert!(files.len() == 3 && files[0].ends_with("plots/gaps-7.png"));
//! # Ok::<(), queens::Error>(())
//! ```

pub(crate) mod board;
mod canvas;
mod chart;
mod charts;
mod figure;
mod folder;
mod plot;
mod table_chart;
pub(crate) mod theme;

pub use canvas::Format;
pub use chart::Chart;
pub(crate) use figure::{Axis, ColorBar};
pub use figure::{Figure, Size, Style};
pub use folder::ChartFolder;
pub use plot::Plot;
pub use table_chart::TableChart;
