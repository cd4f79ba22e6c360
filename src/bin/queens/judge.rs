//! `queens judge`: `first` or `solutions`, with n read as a contest's judge would give it.

use std::io::{self, BufRead, IsTerminal, Read};

use queens::internal::{SearchRequest, decode, positive, quote};
use queens::{Error, LeafSelection, PartialBoard, Result, Variant};

use crate::search;
use crate::timeout::Timeout;
use crate::{Globals, solutions};

/// More than any n with its blanks, so that an endless input is refused.
const MOST_BYTES: u64 = 1 << 20;

/// Read one n from standard input, and print the first arrangement or `none`
///
/// It takes n from 1 to 1000, as `queens first` does.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 8 | queens judge\n  echo 6 | queens judge --all")]
pub struct Args {
    /// Print every solution, in order
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    timeout: Timeout,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let n = read_n().map_err(|cause| Error::Invalid(format!("standard input: {cause}")))?;
        let cx = &self.timeout.context(globals);
        match self.all {
            true => solutions::print(&LeafSelection::solutions(&PartialBoard::new(n)?), false, cx),
            false => {
                search::print(&SearchRequest::first(n, Variant::default())?, false, cx).map(drop)
            }
        }
    }
}

fn read_n() -> Result<u32, String> {
    let mut input = io::stdin().lock().take(MOST_BYTES);
    let mut bytes = Vec::new();
    // At a terminal, Enter ends the question.
    let read = match io::stdin().is_terminal() {
        true => input.read_until(b'\n', &mut bytes),
        false => input.read_to_end(&mut bytes),
    };
    if read.map_err(|error| error.to_string())? as u64 == MOST_BYTES {
        return Err("it is over a megabyte long; give one n, such as 8".into());
    }
    let text = decode(&bytes);
    let mut words = text.split_whitespace();
    let n = words.next().ok_or("it is empty; give one n, as in `echo 8 | queens judge`")?;
    let n = positive(n).map_err(|error| error.to_string())?;
    words.next().map_or(Ok(n), |more| Err(format!("{} follows n; give only one n", quote(more))))
}
