//! What a user asks of Slurm, as `slurm.json` keeps it.

use std::str::FromStr;

use queens::internal::quote;
use queens::{Error, Request, Result};
use serde::{Deserialize, Serialize};

/// What `submit` was asked for.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: Request,
    pub shards: u32,
    /// Where the commands run.
    pub directory: String,
    pub threads: Option<usize>,
    pub kernel: Option<String>,
    pub merge_options: Vec<String>,
    pub sbatch: Vec<SbatchOption>,
    /// The most tasks of an array that run at once.
    pub at_once: Option<u32>,
    /// The most times that a task queues itself again at its time limit.
    pub requeues: u32,
}

/// An option for sbatch: `--time=2:00:00`, `--time 2:00:00`, `-p short` or `--exclusive`.
#[derive(Clone, Serialize, Deserialize)]
pub struct SbatchOption(String);

impl FromStr for SbatchOption {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let name = text.split(['=', ' ']).next().unwrap_or_default();
        let cause = match name {
            "" | "-" | "--" => "is no option; write one such as --sbatch=--time=2:00:00",
            _ if !name.starts_with('-') => {
                "is no option; write it as sbatch takes it, such as --sbatch=--time=2:00:00"
            }
            _ if abbreviates(name, "--array") || name.starts_with("-a") => {
                "is set by --shards and --at-once; leave it out"
            }
            _ if text.contains(" --") => "is more than one option; give --sbatch for each",
            "--wrap" => "would replace the script; leave it out",
            _ => return Ok(Self(text.to_owned())),
        };
        Err(Error::Invalid(format!("{} {cause}", quote(text))))
    }
}

/// sbatch takes any start of a long option that is not ambiguous.
fn abbreviates(name: &str, option: &str) -> bool {
    name.len() > "--a".len() && option.starts_with(name)
}

impl SbatchOption {
    /// The option as sbatch's arguments, less `--quiet` and `-Q`, which would hide the job's number.
    pub fn words(&self) -> Vec<String> {
        // Short options that take no value may share one dash, as in `-HQ`.
        let shared = self.0.strip_prefix('-').unwrap_or_default();
        let rest = shared.trim_start_matches(['H', 'O', 'Q', 'W', 's', 'v']);
        let text = format!("-{}{rest}", shared[..shared.len() - rest.len()].replace('Q', ""));
        if text == "-" || abbreviates(&text, "--quiet") {
            return Vec::new();
        }
        match text.split_once(' ').filter(|(name, _)| !name.contains('=')) {
            Some((name, value)) if name.starts_with("--") => {
                vec![format!("{name}={}", value.trim())]
            }
            Some((name, value)) => vec![name.into(), value.trim().into()],
            None => vec![text],
        }
    }
}
