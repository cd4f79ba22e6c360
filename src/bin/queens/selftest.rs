//! `queens selftest`.

use queens::Result;
use queens::internal::KernelCheck;

use crate::{Globals, output};

/// Compare each kernel of this CPU with plain code, on every engine
///
/// It takes a few seconds, so run it on a new kind of node before a long job. It ends with exit
/// code 1 if any result differs. All kernels are tested, whatever --kernel says.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens selftest\n  srun queens selftest --json")]
pub struct Args {
    /// Print each engine, kernel and difference as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let checks = queens::selftest(globals.context())?;
        if self.json {
            output::print_json(&checks)?;
        } else {
            let engines = checks.chunk_by(|a, b| a.engine == b.engine);
            output::print_labelled(engines.map(|checks| {
                let kernels: Vec<_> = checks.iter().map(mark).collect();
                (checks[0].engine.to_owned(), kernels.join(", "))
            }))?;
        }
        KernelCheck::require_all(&checks)
    }
}

fn mark(check: &KernelCheck) -> String {
    format!("{} {}", check.kernel, if check.difference.is_none() { "ok" } else { "DIFFERS" })
}
