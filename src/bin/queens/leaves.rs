//! `queens leaves`: the list itself.

use queens::internal::{positive, whole};
use queens::{LeafFormat, LeafKind, LeafSelection, Result};

use crate::list_output::{self, ListOutput};
use crate::timeout::Timeout;
use crate::{Globals, locate, variant, wait};

/// List the leaves in order: step, length, complete, arrangement
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens leaves 8 --only complete --limit 3\n  \
    queens leaves 16 --from 2e8 --limit 5\n  queens leaves 12 --prefix '1 3 5' -o leaves.npy\n  \
    queens leaves 7 --rules torus --search fewest-options")]
pub struct Args {
    /// The board size, from 1 to 64
    #[arg(value_parser = positive::<u32>, allow_negative_numbers = true)]
    n: u32,
    /// List one kind of leaf
    #[arg(long, value_name = "KIND", ignore_case = true)]
    only: Option<Kind>,
    /// List the leaves that start with these columns, such as '1 5 8' or 1,5,8
    #[arg(long, value_name = "COLUMNS", allow_negative_numbers = true)]
    prefix: Option<String>,
    /// Start at this step
    #[arg(long, value_name = "STEP", value_parser = positive::<u128>, allow_negative_numbers = true)]
    from: Option<u128>,
    /// Stop after listing K leaves
    #[arg(long, value_name = "K", value_parser = whole::<u128>, allow_negative_numbers = true)]
    limit: Option<u128>,
    /// Leave out the steps, so that the leaves before a prefix need not be counted
    #[arg(long)]
    no_steps: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    output: ListOutput,
    #[command(flatten)]
    variant: variant::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Complete,
    Short,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let (mut list, format) = (self.selection(globals)?, self.output.format(LeafFormat::Csv)?);
        if self.no_steps || !format.has_steps() {
            list = list.without_steps();
        }
        let (cx, file) = (&self.timeout.context(globals), self.output.create(format)?);
        let note =
            |list: &LeafSelection| list.estimate_skipped(cx).map(|it| wait::note(it, "leaves", cx));
        if let Some(wait) = note(&list)? {
            let is_avoidable = note(&list.clone().without_steps())?.is_none();
            let offer = if is_avoidable { "; --no-steps lists the leaves at once" } else { "" };
            globals.note(wait + offer);
        }
        list_output::write(&list, format, file, cx).map(drop)
    }

    fn selection(&self, globals: &Globals) -> Result<LeafSelection> {
        let prefix = locate::columns(self.prefix.as_deref().unwrap_or_default())?;
        let mut list =
            LeafSelection::of(&self.variant.tree(self.n, globals)?).with_prefix(&prefix)?;
        list = match self.only {
            None => list,
            Some(Kind::Complete) => list.only(LeafKind::Complete),
            Some(Kind::Short) => list.only(LeafKind::Short),
        };
        if let Some(step) = self.from {
            list = list.starting_at(step);
        }
        Ok(list.with_limit(self.limit.unwrap_or(u128::MAX)))
    }
}
