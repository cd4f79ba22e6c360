//! `queens check`: whether a board is a solution.

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use queens::board::Fault;
use queens::io::{Checked, Reader};
use queens::{AtomicFile, Result};
use serde::Serialize;

use crate::board_input::{BoardInput, print_notes};
use crate::variant::RulesArg;
use crate::{Globals, output};

/// Tell whether a board is a solution, and if not, why
///
/// Exits with 1 if it is not. A board with clashes gets a second line, with the number of pairs of
/// queens that attack each other. Of several boards, it names each that is no solution, and ends with a
/// tally. A list of columns, as text, .npy or .mat, may have n up to 4294967295, and takes about
/// 5 bits of memory for each row. Other rules take n up to 10,000.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 1 5 8 6 3 7 2 4 | queens check\n  \
    queens complete -n 10 --all | queens check\n  queens check billion.mat")]
pub struct Args {
    #[command(flatten)]
    input: BoardInput,
    #[command(flatten)]
    rules: RulesArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A verdict as JSON. Its place is given among several.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    n: Option<u32>,
    none: bool,
    solution: bool,
    fault: &'a Option<Fault>,
    message: String,
    attacking_pairs: Option<u64>,
}

#[derive(Default, Serialize)]
struct Tally {
    boards: u64,
    solutions: u64,
    /// The answers that make the check fail: all but solutions, and a `none` that may be right.
    wrong: u64,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<ExitCode> {
        let mut tally = Tally::default();
        let done = self.input.read_under(self.rules.rules, globals, |reader| {
            self.check(reader, &mut tally, globals)
        });
        match done {
            // A closed pipe must not turn a fault into success.
            Ok(()) | Err(queens::Error::Io { .. }) if tally.wrong > 0 => Ok(ExitCode::FAILURE),
            done => done.map(|()| ExitCode::SUCCESS),
        }
    }

    fn check(&self, reader: &mut Reader, tally: &mut Tally, globals: &Globals) -> Result<()> {
        let (cx, several) = (globals.context(), reader.holds_several());
        let mut out = BufWriter::new(AtomicFile::create(std::path::Path::new("-"))?);
        while let Some(verdict) = reader.check_next(cx)? {
            tally.boards += 1;
            tally.solutions += u64::from(verdict.is_solution());
            tally.wrong += u64::from(!verdict.holds());
            print_notes(reader, globals);
            if !several {
                return output::print(self.lines(&verdict, None));
            } else if !verdict.is_solution() {
                writeln!(out, "{}", self.lines(&verdict, Some(tally.boards)))?;
            }
        }
        out.flush()?;
        let Tally { boards, solutions, .. } = *tally;
        match self.json {
            true => output::print_json(tally),
            false => output::print(format_args!("{solutions} of {boards} boards are solutions")),
        }
    }

    /// The verdict as it is printed. `board` is its number, among several.
    fn lines(&self, verdict: &Checked, board: Option<u64>) -> String {
        let Checked { n, none, ref fault, attacking_pairs, .. } = *verdict;
        let (message, line) = (verdict.to_string(), board.and(verdict.line));
        if self.json {
            let solution = verdict.is_solution();
            let record = Record { board, line, n, none, solution, fault, message, attacking_pairs };
            return serde_json::to_string(&record).expect("a record has only strings for keys");
        }
        let place = match (board, line) {
            (Some(board), Some(line)) => format!("board {board}, line {line}: "),
            (Some(board), None) => format!("board {board}: "),
            (None, _) => String::new(),
        };
        match attacking_pairs {
            Some(pairs @ 1..) => format!("{place}{message}\n{place}attacking pairs: {pairs}"),
            _ => place + &message,
        }
    }
}
