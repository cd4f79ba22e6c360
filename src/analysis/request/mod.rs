//! A request: which built-in passes to run, on which sizes, and how.
//!
//! It is a value that lists its tasks without running them. So the same request can be run,
//! planned, stored in a checkpoint, and finished by a merge.

mod run;
mod runs;
mod search;
mod status;
mod stored;
mod tasks;

pub use run::Finding;
pub use status::{Checkpoints, Status};

use serde::{Deserialize, Serialize};

use super::passes::solution_counts;
use super::{BuiltInPass, Method, Study};
use crate::error::check_size;
use crate::{Result, Sizes, Variant, Wanted};

/// Built-in passes to run. The default is the study `article`.
///
/// ```
/// use queens::{Context, Request};
///
/// let tables = Request::passes(["leaf-counts", "gaps"], 8..=10)?.run(&Context::default())?;
/// let leaves: Vec<_> = tables["leaf_counts"].rows().filter_map(|r| r.count("leaves")).collect();
/// assert_eq!(leaves, [736, 2936, 12774]);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// | passes | sizes | study | runs |
/// | --- | --- | --- | --- |
/// | | | any | The whole study |
/// | given | given | any | Those passes on those sizes, for the variants that the study has them for |
/// | given | | any | Those passes on the study's sizes, or on quick ones if it has none |
/// | | given | | The first five passes |
/// | | given | given | The part of the study that has those sizes |
///
/// A [`variant`](Self::variant) picks its part of a study that names variants, and is applied to
/// all of one that names none. Without a study, the article's passes run on quick sizes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub struct Request {
    /// The passes.
    pub passes: Vec<&'static BuiltInPass>,
    /// The sizes.
    pub sizes: Option<Sizes>,
    /// The study, if not `article`.
    pub study: Option<Study>,
    /// The rules, the board and the search.
    pub variant: Variant,
    /// The replicates of an estimate, if not the study's or 64.
    pub samples: Option<u64>,
    /// The seed of an estimate, if not the study's or 1.
    pub seed: Option<u64>,
    /// How `leaf-counts`, `activity` and `lex-first` are computed.
    pub method: Method,
    /// What is wanted of the results, so that a merge can give the same.
    pub output: Output,
    /// The study `article` as it was when the request was stored.
    article: Option<Study>,
    /// Whether the first release stored it.
    first_release: bool,
}

/// What a [`Request`] is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// Tables, to be saved.
    #[default]
    Tables,
    /// The column `total` of its one row of `solution_counts`.
    Total,
    /// The column `unique` of that row.
    Unique,
    /// No table, but completions of the variant's board, from [`Request::search`].
    Search(Wanted),
}

impl Request {
    /// The passes with these names, on these sizes.
    pub fn passes(
        names: impl IntoIterator<Item: AsRef<str>>,
        sizes: impl Into<Sizes>,
    ) -> Result<Self> {
        let passes = names.into_iter().map(|name| BuiltInPass::named(name.as_ref()));
        let (passes, sizes) = (passes.collect::<Result<_>>()?, Some(sizes.into()));
        Ok(Self { passes, sizes, ..Self::default() })
    }

    /// The whole of a study.
    pub fn study(study: Study) -> Self {
        Self { study: Some(study), ..Self::default() }
    }

    /// The number of solutions of one size: all of them, or up to symmetry.
    pub fn count(n: u32, unique: bool, variant: Variant) -> Result<Self> {
        let what =
            if variant.is_default() { "count".into() } else { format!("count for {variant}") };
        check_size(&what, n, solution_counts::PASS.largest_for(&variant))?;
        let output = if unique { Output::Unique } else { Output::Total };
        Ok(Self { output, variant, ..Self::passes([solution_counts::PASS.name], n)? })
    }

    /// The study that the request is read by.
    pub(crate) fn study_or_article(&self) -> Result<Study> {
        self.study.as_ref().or(self.article.as_ref()).cloned().map_or(Study::load("article"), Ok)
    }
}
