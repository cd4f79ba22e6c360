//! A request: an analysis, a count or a search, of some variant.
//!
//! It is a value that resolves to a list of tasks without running them. So the same request can be
//! run, planned, stored in a checkpoint, and finished by a merge.
//!
//! | file | step |
//! | --- | --- |
//! | `runs.rs` | From an analysis to its runs: which passes, on which sizes, for which variants |
//! | `tasks.rs` | From the runs to the tasks, each job once |
//! | `run.rs`, `finding.rs` | From the tasks to tables, and to a line on what each pass found |
//! | `search.rs` | A search, which gives arrangements and no table |
//! | `stored.rs`, `first_release.rs` | A request in a checkpoint, today's or an older one |
//! | `status.rs` | How far the stored requests are |

mod finding;
mod first_release;
mod run;
mod runs;
mod search;
mod status;
mod stored;
mod tasks;

pub use finding::Finding;
pub use run::TaskList;
pub use runs::Analysis;
pub use search::SearchRequest;
pub use status::{Checkpoints, Status};

use serde::{Deserialize, Serialize};

use super::passes::solution_counts;
use super::{Method, Run, Study};
use crate::error::check_size;
use crate::query::largest_count;
use crate::solve::Completions;
use crate::{Context, PartialBoard, Result, Sizes, Variant};

/// Work that can be run, planned, checkpointed and merged. The default is the study `article`.
///
/// ```
/// use queens::{Context, Request};
///
/// let tables = Request::passes(["leaf-counts", "gaps"], 8..=10)?.run(&Context::default())?;
/// let leaves: Vec<_> = tables["leaf_counts"].rows().filter_map(|r| r.count("leaves")).collect();
/// assert_eq!(leaves, [736, 2936, 12774]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
#[non_exhaustive]
pub struct Request {
    /// What is asked.
    pub question: Question,
    /// The rules, the board and the search that it is asked of.
    pub variant: Variant,
}

/// What a [`Request`] asks.
#[derive(Clone, Debug)]
pub enum Question {
    /// The tables of some built-in passes.
    Analysis(Box<Analysis>),
    /// The number of solutions, as the one row of the table `solution_counts`.
    Count {
        /// The size of the board.
        n: u32,
        /// Whether the column that is wanted is `unique`, and not `total`.
        unique: bool,
    },
    /// Arrangements, which a [`SearchRequest`] gives. It makes no table.
    Search {
        /// The size of the board.
        n: u32,
        /// Which of them.
        wanted: Completions,
    },
}

impl Request {
    /// The passes with these names, on these sizes. An [`Analysis`] has further choices.
    pub fn passes(
        names: impl IntoIterator<Item: AsRef<str>>,
        sizes: impl Into<Sizes>,
    ) -> Result<Self> {
        Analysis::passes(names, sizes).map(Self::from)
    }

    /// The whole of a study.
    pub fn study(study: Study) -> Self {
        let mut analysis = Analysis::default();
        analysis.study = Some(study);
        analysis.into()
    }

    /// The number of solutions of one size: all of them, or up to symmetry.
    pub fn count(n: u32, unique: bool, variant: Variant) -> Result<Self> {
        PartialBoard::to_count(n, &variant)?;
        check_size("a count of the symmetric solutions", n, largest_count(&variant))?;
        Ok(Self { question: Question::Count { n, unique }, variant })
    }

    /// The analysis that it asks for, if it is one.
    pub fn analysis(&self) -> Option<&Analysis> {
        if let Question::Analysis(analysis) = &self.question { Some(analysis) } else { None }
    }

    /// The variants that it makes tables for, in order. Only a study can have several.
    ///
    /// # Errors
    ///
    /// If a pass does not take its sizes or its variant.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        let mut variants = Vec::from_iter(self.runs()?.into_iter().map(|run| run.variant));
        variants.sort();
        variants.dedup();
        Ok(variants)
    }

    /// Whether it searches in rounds, so that its shards may have to be run more than once.
    pub fn has_rounds(&self) -> bool {
        self.tasks(&Context::default()).is_ok_and(|list| list.tasks.iter().any(|it| it.is_search))
    }

    /// The passes that it runs, checked against their limits.
    pub(crate) fn runs(&self) -> Result<Vec<Run>> {
        let runs = match self.question {
            Question::Analysis(ref analysis) => analysis.runs(&self.variant)?,
            Question::Count { n, .. } => {
                vec![Run::new(&solution_counts::PASS, n.into(), &self.variant)]
            }
            Question::Search { .. } => Vec::new(),
        };
        runs.iter().try_for_each(|run| run.pass.check(&run.variant, &run.sizes))?;
        Ok(runs)
    }

    fn method(&self) -> Method {
        self.analysis().map_or(Method::Auto, |analysis| analysis.method)
    }
}

impl Default for Request {
    fn default() -> Self {
        Analysis::default().into()
    }
}

impl From<Analysis> for Request {
    fn from(analysis: Analysis) -> Self {
        Self { question: Question::Analysis(Box::new(analysis)), variant: Variant::default() }
    }
}
