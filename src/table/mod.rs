//! Tables: what passes make, and what charts, claims and the page read.

mod b_file;
mod cell;
mod column;
mod folder;
mod formula;
mod latex;
mod layout;
pub(crate) mod listing;
mod marks;
pub(crate) mod read;
mod replace;
pub(crate) mod rounding;
mod rows;
mod tables;
#[cfg(test)]
mod tests;
mod value;
mod variant_file;

pub(crate) use cell::Kind;
pub use folder::DataFolder;
pub use layout::{TableFormat, TableLayout};
pub(crate) use marks::{Checked, Source};
pub use rows::{Row, Table};
pub(crate) use rows::{Schema, Shape};
pub use tables::Tables;
pub use value::{ToCell, Value};
pub(crate) use value::{optional, share};
