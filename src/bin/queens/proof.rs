//! `--proof`, which `first` and `complete` share.

use std::io::ErrorKind;
use std::path::PathBuf;

use queens::internal::{check_provable, proof_files};
use queens::{Arrangement, Context, Error, Result, Variant, write_proof};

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

    /// Passes on the outcome of a search. A closed pipe ends other commands quietly, but here that
    /// would leave the proof unwritten without a word.
    pub fn after<T>(&self, printed: Result<T>) -> Result<T> {
        match printed {
            Err(Error::Io { source, .. })
                if self.is_given() && source.kind() == ErrorKind::BrokenPipe =>
            {
                Err(Error::Fault("standard output is closed, so no proof is written".into()))
            }
            outcome => outcome,
        }
    }

    /// Removes an earlier answer's files, which could be taken for this one's.
    pub fn remove(&self) -> Result<()> {
        let files = self.proof.as_deref().map(proof_files).into_iter().flatten();
        let mut present = files.filter(|file| file.is_file());
        present.try_for_each(|file| std::fs::remove_file(&file).map_err(Error::io("remove", &file)))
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
        or_partial(written, || {
            "the answer is whole, but its proof is not written, and would start afresh".into()
        })
    }
}
