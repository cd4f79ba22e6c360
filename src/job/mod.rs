//! Work as numbered units, each turned into a small summary, merged in order.
//!
//! Because units never depend on threads or kernels, and merging is associative, every way of
//! sharing out the units gives the same answer. Threads, checkpoints and shards are such ways.
//!
//! Each file uses only those above it:
//!
//! | files | hold |
//! | --- | --- |
//! | `summary`, `memory`, `shard` | What units come to, whether they fit, and which shard does which |
//! | `record`, `any_summary`, `file`, `store`, `journal` | Saved work: as it is encoded, read, and written |
//! | `mode`, `context` | How work is to be run |
//! | `work`, `any_job` | The trait [`Job`], and a job whose type is hidden |
//! | `runner`, `merge`, `checkpoint` | A job's units on threads, from saved work, and while it is saved |
//! | `batch`, `plan` | [`Context::run`], which chooses among those three; and what a job would cost |

mod any_job;
mod any_summary;
mod batch;
mod checkpoint;
mod context;
mod file;
mod journal;
mod memory;
mod merge;
mod mode;
mod plan;
mod record;
mod runner;
mod shard;
mod store;
mod summary;
#[cfg(test)]
mod tests;
mod work;

pub use context::{Context, Progress};
pub(crate) use file::StoredRequest;
pub(crate) use memory::{append, check_memory};
pub use mode::Verified;
pub use plan::Cost;
pub(crate) use plan::{cost, search_cost};
pub(crate) use runner::{in_order, lock};
pub(crate) use shard::Outline;
pub use shard::Shard;
pub use store::JobStatus;
pub(crate) use store::Store;
pub use summary::Summary;
pub(crate) use summary::add_counts;
pub use work::Job;
pub(crate) use work::{ForVariant, Single};
