//! Passes, the studies and requests that name them, and the article's claims.

mod claims;
mod pass;
pub(crate) mod passes;
mod provenance;
pub(crate) mod request;
mod study;
mod task;

pub use claims::{Claims, Judgement, Verdict};
pub use pass::Pass;
pub use passes::{BuiltInPass, Method, MissingRows};
pub(crate) use passes::{Growth, PASSES, Run, Sampling, Settings};
pub use request::{Analysis, Checkpoints, Finding, Question, Request, Status};
pub use study::Study;
pub(crate) use study::{ChartEntry, ChartWords, SHIPPED};
pub use task::Task;
