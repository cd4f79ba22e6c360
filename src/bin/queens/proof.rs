//! `--proof`, which `first` and `complete` share.

use std::path::PathBuf;

use queens::internal::check_provable;
use queens::{Arrangement, Context, Result, Variant, write_proof};

use crate::timeout::or_partial;

#[derive(clap::Args)]
pub struct Proof {
    /// Also write a claim and its proof, which `veripb STEM.opb STEM.pbp` checks
    #[arg(long, value_name = "STEM", conflicts_with_all = ["shard", "plan"])]
    proof: Option<PathBuf>,
}

impl Proof {
    pub fn is_given(&self) -> bool {
        self.proof.is_some()
    }

    /// Refuses what can have no proof, before the search.
    pub fn check(&self, n: u32, variant: &Variant) -> Result<()> {
        self.proof.as_ref().map_or(Ok(()), |stem| check_provable(n, variant, stem))
    }

    /// Proves the answer that has been printed, if that was asked for.
    pub fn write(
        &self,
        n: u32,
        variant: &Variant,
        first: Option<&Arrangement>,
        cx: &Context,
    ) -> Result<()> {
        let Some(stem) = &self.proof else { return Ok(()) };
        let written = write_proof(n, variant, first, stem, cx);
        or_partial(written, || "the answer is whole, but its proof is not written".into())
    }
}
