//! A toolkit for research on the n-queens search tree.
//!
//! Fill the rows from the top, trying each unattacked column from the left. A *leaf* is a filling
//! that cannot go on: *complete* if it has n queens, and otherwise *short*. Its *step* is its
//! position in the list of all leaves. Rows, columns and steps count from 1.
//!
//! ```
//! let mut leaves = queens::Tree::classic(8)?.leaves();
//! let first = leaves.find(queens::Leaf::is_complete).unwrap();
//! assert_eq!((first.step(), first.to_string()), (43, "1 5 8 6 3 7 2 4".into()));
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | List the leaves, or find one's step | [`Enumerator`], [`locate`], [`first_solution`] |
//! | Do so for other rules, boards and searches | [`Tree`], [`Variant`] |
//! | Write leaves as CSV, JSON Lines or `.npy` | [`LeafSelection`], [`write_leaves`], [`save_leaves`], [`LeafRows`] |
//! | Run built-in passes or a study, and get tables | [`Request`], [`Study`], [`Tables`], [`DataFolder`] |
//! | Ask a new question of the whole list | [`Pass`], [`Task::walk`] |
//! | Judge the article's claims | [`Claims`] |
//! | Count the solutions, or list them | [`count_solutions`], [`Solutions`] |
//! | Prove the first solution, or finish a partial board | [`first_arrangement`], [`PartialBoard`] |
//! | Make one solution of a huge board | [`closed_form`], [`random_solution`] |
//! | Read, check and write boards of any size | [`io`], [`board`] |
//! | Draw a chart, print a table, or write the page | [`draw`], [`TableLayout`], [`Page`] |
//! | Choose threads, kernel, progress and checkpoints | [`Context`] |
//! | Check this CPU's kernels against plain code | [`selftest()`] |
//! | Plan a run, see how far it is, or merge it | [`Request::plan`], [`Checkpoints`] |
//! | Share out any other work in the same way | [`Job`], [`Summary`] |
//!
//! | feature | adds |
//! | --- | --- |
//! | `io` | Boards and leaves in files: text notations, npy and MAT |
//! | `draw` | Charts, pictures of boards and the page; needs `io` |
//! | `cli`, the default | The `queens` command; needs both |

// Without them, some helpers of the lower modules have no caller.
#![cfg_attr(not(feature = "draw"), allow(dead_code, unused_imports))]

mod analysis;
pub mod board;
mod count;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod file;
mod generator;
#[cfg(feature = "io")]
pub mod io;
mod job;
mod kernel;
mod query;
#[cfg(feature = "draw")]
mod report;
mod selftest;
mod solve;
mod table;
pub mod text;
mod tree;

pub use analysis::{
    Analysis, BuiltInPass, Checkpoints, Claims, Finding, Judgement, Method, MissingRows, Pass,
    Question, Request, SearchRequest, Status, Study, Task, TaskList, Verdict,
};
pub use board::Arrangement;
pub use board::rules::Rules;
pub use board::variant::{Search, Variant};
pub use error::{Error, Hint, Result};
pub use file::AtomicFile;
#[cfg(feature = "io")]
pub use io::leaves::{LeafFormat, LeafRows, save_leaves, write_leaves};
pub use job::{Context, Cost, Job, JobStatus, Progress, Shard, Summary, Verified};
pub use kernel::Kernel;
pub use query::{LeafSelection, PartialBoard, SolutionCounts, count_solutions, first_arrangement};
#[cfg(feature = "draw")]
pub use report::Page;
pub use selftest::{KernelCheck, selftest};
pub use solve::{Known, Wanted, closed_form, random_solution};
pub use table::{DataFolder, Row, Table, TableFormat, TableLayout, Tables, ToCell, Value};
pub use text::sizes::Sizes;
pub use tree::{Enumerator, FirstSolution, Leaf, LeafKind, Leaves, Solution, Tree};

/// What the command and the Python package need beyond the documented names. It may change in any
/// release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "io")]
    pub use crate::io::leaves::Lines;
    pub use crate::query::Encode;
}
