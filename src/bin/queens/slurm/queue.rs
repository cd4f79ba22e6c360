//! Slurm's commands, as found on the PATH.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use queens::internal::quote;
use queens::{Error, Result};

/// A job, or a task of an array, that has not ended.
pub struct Task {
    pub job: u64,
    pub index: Option<u32>,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    Running,
    /// Its processes are being ended. Slurm shows the same for a task that will be queued again
    /// and for one that will not.
    Completing,
}

/// These would override the script's own directives, or keep sbatch from returning. A user's other
/// defaults, such as SBATCH_ACCOUNT, still hold.
const OVERRIDES: [&str; 8] = [
    "SBATCH_ARRAY_INX",
    "SBATCH_ERROR",
    "SBATCH_JOB_NAME",
    "SBATCH_NO_REQUEUE",
    "SBATCH_OPEN_MODE",
    "SBATCH_OUTPUT",
    "SBATCH_SIGNAL",
    "SBATCH_WAIT",
];

/// Submits a script, and returns its job.
pub fn submit(script: &str, options: &[String]) -> Result<u64> {
    let mut sbatch = Command::new("sbatch");
    for name in OVERRIDES {
        sbatch.env_remove(name);
    }
    let answer = call(sbatch.arg("--parsable").args(options), script)?;
    // A site's filter may print lines of its own first; a cluster's name may follow the number.
    let job = answer.lines().rev().find_map(|line| line.split(';').next()?.trim().parse().ok());
    job.ok_or_else(|| Error::Fault(format!("sbatch gave no job, but {}", quote(answer.trim()))))
}

/// The user's tasks. Asking by job would fail on one that Slurm has forgotten.
pub fn tasks() -> Result<Vec<Task>> {
    let options = ["--me", "--all", "--array", "--noheader", "--format=%F %K %T"];
    let task = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [job, index, state] => Some(Task {
            job: job.parse().ok()?,
            index: index.parse().ok(),
            state: match state {
                "RUNNING" => State::Running,
                "COMPLETING" => State::Completing,
                _ => State::Waiting,
            },
        }),
        _ => None,
    };
    Ok(call(without_filters("squeue").args(options), "")?.lines().filter_map(task).collect())
}

/// The most jobs that the cluster holds at once, if it says. Each task of an array counts as one.
pub fn max_job_count() -> Option<usize> {
    let config = call(Command::new("scontrol").args(["show", "config"]), "").ok()?;
    let mut settings = config.lines().filter_map(|line| line.split_once('='));
    settings.find(|(name, _)| name.trim() == "MaxJobCount")?.1.trim().parse().ok()
}

pub fn cancel_if_pending(job: u64) -> Result<()> {
    call(without_filters("scancel").args(["--quiet", "--state=PENDING", &job.to_string()]), "")
        .map(drop)
}

/// A user's defaults, such as SQUEUE_STATES, would change which jobs the program sees.
fn without_filters(program: &str) -> Command {
    let (mut command, prefix) = (Command::new(program), format!("{}_", program.to_uppercase()));
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(prefix.as_bytes()) {
            command.env_remove(name);
        }
    }
    command
}

fn call(command: &mut Command, input: &str) -> Result<String> {
    let program = command.get_program().display().to_string();
    let failed = |source: io::Error| match source.kind() {
        io::ErrorKind::NotFound => Error::Fault(format!(
            "{program} is not on the PATH; run this where Slurm is installed, or use --shard by hand"
        )),
        _ => Error::io("run", program.as_ref())(source),
    };
    let pipe = Stdio::piped;
    let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().map_err(failed)?;
    // A program that ends before it has read its input says why below.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().map_err(failed)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said.lines().collect::<Vec<_>>().join("; ");
        return Err(Error::Fault(format!("{program} failed ({}): {said}", output.status)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
