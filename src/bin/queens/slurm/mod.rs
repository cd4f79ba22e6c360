//! `queens slurm`: submits a command's shards and their merge.

mod order;
mod queue;
mod script;
mod submission;

use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};
use queens::internal::{positive, whole};
use queens::job::Shard;
use queens::{Checkpoints, Error, Kernel, Result};

use crate::shards::{fraction, name_shards};
use crate::shell::shell_path;
use crate::{Cli, Command, Globals, output, usage};
use order::{Order, SbatchOption};
use script::utf8;

pub use submission::{Queued, Submission};

/// Run `analyze`, `count`, `first` or `complete` on a Slurm cluster
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

const EXAMPLES: &str = "Examples:
  queens slurm submit --shards 64 --checkpoint run24 --sbatch=--time=4:00:00 -- count 24
  queens status run24
  queens slurm resubmit run24";

#[derive(clap::Subcommand)]
enum Action {
    Submit(Submit),
    Resubmit(Resubmit),
}

/// Submit the shards as a job array, and a merge that waits for them
///
/// A task that is pre-empted or runs out of time is queued again, and goes on from its checkpoint.
/// The logs, and what the merge prints, are in DIR/logs.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct Submit {
    /// The number of shards, up to 10000
    #[arg(long, value_name = "K", value_parser = shards, allow_negative_numbers = true)]
    shards: u32,
    /// The checkpoint folder, which every node has to see
    #[arg(long, value_name = "DIR")]
    checkpoint: PathBuf,
    #[command(flatten)]
    common: Common,
    /// The most tasks of an array that run at once
    #[arg(long, value_name = "N", value_parser = positive::<u32>)]
    at_once: Option<u32>,
    /// The most times that a task queues itself again at its time limit
    #[arg(long, value_name = "N", value_parser = whole::<u32>, default_value = "100")]
    requeues: u32,
    /// Have the merge recompute this share of the work on another kernel
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    verify: Option<f64>,
    /// `analyze ...`, `count ...`, `first ...` or `complete ...`
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<String>,
}

/// Submit the shards that are neither done nor in the queue, and a new merge
///
/// For a search, that is its next round. The options of the last submission still hold, and --sbatch adds to them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct Resubmit {
    /// The checkpoint folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// One option for sbatch, such as --sbatch=--partition=long; may be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<SbatchOption>,
    /// Print the script, and submit nothing
    #[arg(long)]
    dry_run: bool,
}

fn shards(text: &str) -> Result<u32> {
    Ok(Shard::new(0, whole(text)?)?.count)
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        match self.action {
            Action::Submit(args) => {
                let (order, earlier) = (args.order(globals)?, Submission::read(&args.checkpoint)?);
                let other =
                    earlier.as_ref().filter(|old| !old.serves(&order.request, order.shards));
                if other.is_some_and(|old| old.queued().is_ok_and(|queue| !queue.shards.is_empty()))
                {
                    return Err(Error::Invalid(format!(
                        "{} has tasks of another command or K in the queue; wait for them, cancel \
                         them, or give another folder",
                        args.checkpoint.display()
                    )));
                }
                args.common.submit(Submission::new(order, earlier), &args.checkpoint, globals)
            }
            Action::Resubmit(Resubmit { folder, common }) => {
                let cause = "nothing was submitted for this folder; use `queens slurm submit`";
                let read = Submission::read(&folder)?;
                let submission = read.ok_or_else(|| Error::unreadable(folder.display(), cause))?;
                common.submit(submission, &folder, globals)
            }
        }
    }
}

impl Submit {
    /// Reads COMMAND here, so that a mistake does not wait in the queue.
    fn order(&self, globals: &Globals) -> Result<Order> {
        let named = usize::from(Path::new(&self.command[0]).file_stem() == Some("queens".as_ref()));
        let words = ["queens"].into_iter().chain(self.command[named..].iter().map(String::as_str));
        let refuse = |cause: &str| Error::Invalid(format!("after `--`: {cause}"));
        let other =
            || refuse("give `analyze ...` or `count ...`, or `first ...` or `complete ...`");
        let unread = |error: clap::Error| {
            usage::paragraphs(&error)[0].strip_prefix("error: ").map_or_else(other, refuse)
        };
        let matches = Cli::command().try_get_matches_from(words).map_err(unread)?;
        let cli = Cli::from_arg_matches(&matches).map_err(unread)?;
        let (request, batch) = match &cli.command {
            Command::Analyze(args) => (args.request(globals)?, &args.batch),
            Command::Count(args) => (args.request(globals)?, &args.batch),
            Command::First(args) => (args.request(globals)?.into(), &args.batch),
            Command::Complete(args) => (args.request(globals)?.into(), &args.batch),
            _ => return Err(other()),
        };
        if batch.is_given() {
            return Err(refuse(
                "leave out --checkpoint, --shard and --plan; each task gets its own",
            ));
        }

        let mut merge_options =
            Vec::from_iter(self.verify.map(|share| format!("--verify={share}")));
        let (_, given) = matches.subcommand().ok_or_else(other)?;
        for id in given.ids().map(clap::Id::as_str) {
            let value = given.try_get_raw(id).ok().flatten().and_then(|mut values| values.next());
            match (id, value) {
                _ if given.value_source(id) != Some(ValueSource::CommandLine) => {}
                ("data" | "plots", Some(path)) => {
                    merge_options.push(format!("--{id}={}", path.display()))
                }
                ("timeout" | "stats", _) => {
                    return Err(refuse(&format!(
                        "leave out --{id}; a batch run has no use for it"
                    )));
                }
                ("proof", _) => {
                    return Err(refuse(
                        "leave out --proof; once the tasks are done, run the command with it and \
                         with their --checkpoint",
                    ));
                }
                ("no_plots" | "json", _) => {
                    merge_options.push(format!("--{}", id.replace('_', "-")))
                }
                _ => {}
            }
        }
        let directory = std::env::current_dir().map_err(Error::io("find", Path::new(".")))?;
        // The fastest kernel here may be one that the nodes lack, so it counts as no choice.
        let kernel =
            [cli.globals.kernel, globals.kernel].into_iter().find(|k| *k != Kernel::default());
        Ok(Order {
            request,
            shards: self.shards,
            directory: utf8(&directory)?,
            threads: cli.globals.threads.or(globals.threads),
            kernel: kernel.map(|kernel| kernel.to_string()),
            merge_options,
            sbatch: Vec::new(),
            at_once: self.at_once,
            requeues: self.requeues,
        })
    }
}

impl Common {
    fn submit(&self, mut submission: Submission, folder: &Path, globals: &Globals) -> Result<()> {
        submission.order.sbatch.extend(self.sbatch.iter().cloned());
        let (request, count) = (submission.order.request.clone(), submission.order.shards);
        // The queue is read first: a task that ends in between has saved its work by then.
        let queued = match submission.queued_once_settled() {
            Err(error) if self.dry_run => {
                globals.note(format_args!("note: the queue is taken to be empty: {error}"));
                Queued::default()
            }
            queued => queued?,
        };
        let stored = Checkpoints::read(folder.exists().then_some(folder))?;
        let missing = stored.status_of(&request, folder, count)?.missing_shards();
        let shards = &missing - &queued.shards;
        let shown = shell_path(folder);
        if let (true, Some(merge)) = (shards.is_empty(), queued.merge) {
            return output::print(format_args!(
                "Nothing to submit: the rest is in the queue, and the merge is job {merge}"
            ));
        }
        let script = submission.dry_run(folder, &shards)?;
        if self.dry_run {
            return output::print(script.trim_end());
        }
        // An empty checkpoint, so that `status` knows the command before a task has started.
        let known = (stored.statuses().iter())
            .any(|status| status.request.as_ref() == Some(&request) && status.shards == count);
        if let Some(&index) = shards.first().filter(|_| !known) {
            request.announce(folder, Shard::new(index, count)?)?;
        }
        let (arrays, merge) = submission.submit(folder, &shards, &queued)?;
        let arrays: Vec<_> = arrays.iter().map(u64::to_string).collect();
        output::print(match shards.is_empty() {
            true => format!("No shard needs submitting; the merge is job {merge}"),
            false => format!(
                "Submitted {} of {count} as job {}; the merge is job {merge}",
                name_shards(&shards),
                arrays.join(", ")
            ),
        })?;
        globals.note(format_args!(
            "`queens status {shown}` shows progress; the merge prints to {}",
            folder.join("logs").display()
        ));
        Ok(())
    }
}
