//! `queens count`.

use queens::text::whole;
use queens::{Context, Question, Request, Result};

use crate::batch::Batch;
use crate::variant::RulesArg;
use crate::{Globals, output};

/// Count the solutions, for n up to 32
///
/// No solution is visited, so this is far faster than a walk of the tree. On one core, n = 18 takes
/// under a second and n = 20 under twenty; each further n takes about six times as long. Other
/// rules take n up to 28, and are slower.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  queens count 17\n  queens count 12 --unique\n  queens count 13 --rules torus"
)]
pub struct Args {
    /// The size of the board, from 1 to 32
    #[arg(value_parser = whole::<u32>, allow_negative_numbers = true)]
    n: u32,
    /// Count rotations and reflections of a solution as one
    #[arg(long)]
    unique: bool,
    /// Print the total, unique, half-turn and quarter-turn counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    pub batch: Batch,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let request = self.request()?;
        self.batch.run(&request, self.json, (globals, globals.context()), |cx| {
            print(&request, self.json, cx)
        })
    }

    pub fn request(&self) -> Result<Request> {
        Request::count(self.n, self.unique, self.rules.rules.into())
    }
}

/// Runs a request for a count, and prints it.
pub fn print(request: &Request, json: bool, cx: &Context) -> Result<()> {
    let is_unique = matches!(request.question, Question::Count { unique: true, .. });
    let column = if is_unique { "unique" } else { "total" };
    for row in request.run(cx)?.iter().flat_map(|table| table.rows()) {
        match json {
            true => output::print_json(&row)?,
            false => row.get(column).into_iter().try_for_each(output::print)?,
        }
    }
    Ok(())
}
