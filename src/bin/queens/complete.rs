//! `queens complete`: arrangements that keep some queens and avoid some cells.

use std::io::{self, IsTerminal};

use queens::board::{Cell, Position};
use queens::io::Reader;
use queens::text::quote;
use queens::{Checkpoints, Error, PartialBoard, Result, SearchRequest, Wanted};

use crate::Globals;
use crate::batch::Batch;
use crate::board_input::BoardInput;
use crate::search::{self, Style};
use crate::timeout::Timeout;

const EXAMPLES: &str = "Examples:
  queens complete -n 8 --queen 4,2 --queen 5,4 --all
  queens complete -n 1000 --queen 1,1 --block 2,3
  printf '.Q..\\n....\\n..#.\\n....\\n' | queens complete";

/// Complete a partial board, for n up to 10,000, or print `none`
///
/// The board is a grid with Q for a queen and * or # for a blocked cell, a CSPLib file for problem
/// 79 or 80, or any notation of `queens show`. With -n and no FILE, no input is read. `none` is
/// proved; a search that is cut short says what is known instead.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: BoardInput,
    /// Put a queen on this row and column, counted from 1; repeat for more
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    queen: Vec<Cell>,
    /// Keep queens off this cell; repeat for more
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    block: Vec<Cell>,
    /// Print the lexicographically first completion
    #[arg(long, group = "mode")]
    first: bool,
    /// Print every completion, in order
    #[arg(long, group = "mode")]
    all: bool,
    /// Print the number of completions
    #[arg(long, group = "mode")]
    count: bool,
    /// Add the number of nodes searched
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    timeout: Timeout,
    /// Print JSON, one line for each completion
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub batch: Batch,
    /// Take the board of this name, as `queens status` gives it, from the checkpoint
    #[arg(long, value_name = "NAME", help_heading = "Batch runs", requires_all = ["checkpoint", "n"])]
    #[arg(conflicts_with_all = ["file", "queen", "block"])]
    stored: Option<String>,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let (request, Self { json, stats, .. }) = (&self.request(globals)?, &self);
        let cx = &self.timeout.context(globals);
        self.batch.run(&request.clone().into(), *json, (globals, cx), |cx| {
            search::print(request, Style { json: *json, stats: *stats }, cx)
        })
    }

    pub fn request(&self, globals: &Globals) -> Result<SearchRequest> {
        let modes =
            [(self.first, Wanted::First), (self.all, Wanted::All), (self.count, Wanted::Count)];
        let wanted = modes.into_iter().find(|mode| mode.0).map_or(Wanted::Any, |mode| mode.1);
        let position = match &self.stored {
            Some(name) => self.stored_position(name)?,
            None => self.position(globals)?,
        };
        let request = SearchRequest::complete(&position, wanted)?;
        if let Some(conflict) = PartialBoard::from_position(position)?.conflict() {
            globals.note(format_args!("note: {conflict}"));
        }
        Ok(request)
    }

    fn stored_position(&self, name: &str) -> Result<Position> {
        let stored = Checkpoints::read(&self.batch.checkpoint)?;
        let requests =
            stored.statuses().iter().filter_map(|status| status.request.as_ref()?.search());
        let mut boards = requests.filter(|it| it.variant.name() == name).map(|it| it.board());
        boards.find(|board| Some(board.n()) == self.input.n).ok_or_else(|| {
            let name = quote(name);
            Error::Invalid(format!("the checkpoint has no board {name} of that n; give its file"))
        })
    }

    fn position(&self, globals: &Globals) -> Result<Position> {
        let given = match (self.input.n, &self.input.file) {
            (Some(n), None) => {
                if has_input() {
                    globals.note("note: with -n, standard input is not read; add - to read it");
                }
                Position::from_columns(n, &[])
            }
            _ => self.input.read(globals, Reader::position)?,
        };
        let n = given.n();
        for (flag, cells) in [("--queen", &self.queen), ("--block", &self.block)] {
            if let Some(cell) = Position::new(n, cells.clone(), Vec::new()).off_board() {
                let cause = format!("{cell} is off a board with n = {n}; correct the cell or n");
                return Err(Error::Invalid(format!("{flag}: {cause}")));
            }
        }
        let queens = [given.queens(), &self.queen].concat();
        Ok(Position::new(n, queens, [given.blocked(), &self.block].concat()))
    }
}

/// Whether standard input is a pipe, or a file with something in it. Nothing is read to find out.
fn has_input() -> bool {
    #[cfg(unix)]
    if let Ok(about) = std::fs::metadata("/dev/stdin") {
        return std::os::unix::fs::FileTypeExt::is_fifo(&about.file_type()) || about.len() > 0;
    }
    !io::stdin().is_terminal()
}
