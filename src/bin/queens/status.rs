//! `queens status`: how far the jobs in some checkpoint folders are.

use std::path::PathBuf;

use queens::analysis::Status;
use queens::job::JobStatus;
use queens::{Checkpoints, Result};
use serde_json::{Value, json};

use crate::shards::{self, describe};
use crate::shell::shell_path;
use crate::slurm::{Queued, Submission};
use crate::{Globals, commands, output};

/// Show how far each job in checkpoint folders is, and how to do the rest
///
/// It checks every record, changes nothing, and may be run while shards are at work.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queens status run22")]
pub struct Args {
    /// Checkpoint folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the status as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        shards::check_folders(&self.folders)?;
        let statuses = shards::statuses(&Checkpoints::read(&self.folders)?, &self.folders)?;
        let mut queues = Vec::new();
        for folder in &self.folders {
            let with_queue = |it: Submission| it.queued().map(|queued| (folder, queued, it));
            match Submission::read(folder).and_then(|read| read.map(with_queue).transpose()) {
                Ok(queue) => queues.extend(queue),
                Err(error) => {
                    globals.note(format_args!("note: Slurm's queue is not shown: {error}"))
                }
            }
        }
        let complete = statuses.iter().all(|status| status.missing_shards().is_empty());
        if self.json {
            let queue = |(folder, queued, _): &(&PathBuf, Queued, _)| {
                let folder = folder.display().to_string();
                json!({ "folder": folder, "shards": queued.shards, "running": queued.running, "merge": queued.merge })
            };
            return output::print_json(&json!({
                "complete": complete,
                "commands": statuses.iter().map(to_json).collect::<Vec<_>>(),
                "slurm": queues.iter().map(queue).collect::<Vec<_>>(),
            }));
        }
        for status in &statuses {
            output::print(commands::title(status))?;
            let line = |job: &JobStatus| (format!("  {}", job.id), describe(job, status.shards));
            output::print_labelled(status.jobs.iter().map(line))?;
        }
        for (_, Queued { shards, running, merge, .. }, _) in &queues {
            let waiting = shards.len().saturating_sub(*running);
            let merge = merge.map_or(String::new(), |job| format!("; the merge is job {job}"));
            output::print(format_args!("\nSlurm: {running} running, {waiting} waiting{merge}"))?;
        }
        let line = |command: &str, folders: &[PathBuf]| {
            let folders: Vec<_> = folders.iter().map(|folder| shell_path(folder)).collect();
            format!("queens {command} {}", folders.join(" "))
        };
        let mut rest = Vec::new();
        for status in statuses.iter().filter(|status| !status.missing_shards().is_empty()) {
            let submitted = queues.iter().find(|(folder, _, submission)| {
                let serves = |request| submission.serves(request, status.shards);
                **folder == status.folder && status.request.as_ref().is_some_and(serves)
            });
            let mut missing = status.missing_shards();
            if let Some((_, queued, _)) = submitted {
                missing = &missing - &queued.shards;
                if !missing.is_empty() {
                    rest.push(line("slurm resubmit", std::slice::from_ref(&status.folder)));
                    rest.push("or, without Slurm:".into());
                }
            }
            rest.extend(commands::for_shards(status, missing));
        }
        if complete && statuses.iter().any(|status| status.request.is_some()) {
            output::print(format_args!(
                "\nAll is done; `{}` gives the result",
                line("merge", &self.folders)
            ))?;
        } else if !rest.is_empty() {
            output::print(format_args!("\nTo do the rest:\n  {}", rest.join("\n  ")))?;
        }
        Ok(())
    }
}

fn to_json(status: &Status) -> Value {
    let job = |JobStatus { id, units, units_done, missing_shards, .. }: &JobStatus| {
        json!({
            "job": id,
            "complete": missing_shards.is_empty(),
            "units": units,
            "units_done": (units.is_some() || !missing_shards.is_empty()).then_some(units_done),
            "missing_shards": missing_shards,
        })
    };
    json!({
        "command": status.request.is_some().then(|| commands::title(status)),
        "folder": status.folder.display().to_string(),
        "shards": status.shards,
        "missing_shards": status.missing_shards(),
        "rest": commands::for_shards(status, status.missing_shards()),
        "jobs": status.jobs.iter().map(job).collect::<Vec<_>>(),
    })
}
