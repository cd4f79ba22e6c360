//! How commands read a board: the arguments of `check`, `show` and `complete`, and `--board FILE`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use queens::board::Position;
use queens::internal::positive;
use queens::io::{Hint, Hints, Notation, Reader};
use queens::{Error, Result, Rules};

use crate::Globals;
use crate::board_output::notations;

#[derive(clap::Args, Clone, Default)]
pub struct BoardInput {
    /// The board, in any notation, or as .npy or .mat [default: standard input]
    pub file: Option<PathBuf>,
    /// The size of the board, where its queens do not tell it
    #[arg(short, value_parser = positive::<u32>, allow_negative_numbers = true)]
    pub n: Option<u32>,
    /// The notation, which is otherwise detected; `queens show --help` lists them
    #[arg(long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = notations())]
    input_format: Option<Notation>,
    /// The number of the first row and column in the input, which is otherwise detected
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    count_from: Option<u32>,
    /// The variable of a .mat file [default: queens, or else the only array]
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
}

impl BoardInput {
    /// The file, unless the board comes on standard input.
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    /// The one board of the input. With `is_described`, standard error says what was read, for a
    /// command whose answer does not show the board.
    pub fn position(&self, is_described: bool, globals: &Globals) -> Result<Position> {
        self.read(globals, |reader| {
            let position = reader.position()?;
            reader.description().filter(|_| is_described).inspect(|words| globals.note(words));
            Ok(position)
        })
    }

    /// Hands `work` a reader. Its notes are printed, and they and its errors name flags.
    pub fn read<T>(
        &self,
        globals: &Globals,
        work: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        self.read_under(Rules::Queens, globals, work)
    }

    /// The same, for a reader that checks by these `rules`.
    pub fn read_under<T>(
        &self,
        rules: Rules,
        globals: &Globals,
        work: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let mut hints = Hints::default();
        (hints.n, hints.notation, hints.count_from) = (self.n, self.input_format, self.count_from);
        (hints.variable, hints.rules) = (self.variable.clone(), rules);
        if self.path().is_none() && io::stdin().is_terminal() {
            globals.note("Type or paste a board, then press Ctrl-D.");
        }
        let reader = match self.path() {
            Some(path) => Reader::open(path, &hints),
            None => Reader::new("standard input", io::stdin(), &hints),
        };
        let done = reader.and_then(|mut reader| {
            let done = work(&mut reader)?;
            print_notes(&mut reader, globals);
            Ok(done)
        });
        done.map_err(|error| match error {
            Error::Ambiguous { place, cause, choices, .. } => {
                let flags: Vec<_> = choices.into_iter().map(flag).collect();
                Error::Invalid(format!("{place}: {cause}; choose with {}", flags.join(" or ")))
            }
            other => other,
        })
    }
}

/// The board of `--board FILE`, where `-` is standard input, and `n` is its size if that is known.
/// Standard error gets the reader's notes, and what it has read.
pub fn read_board(file: &Path, n: Option<u32>, globals: &Globals) -> Result<Position> {
    BoardInput { file: Some(file.to_owned()), n, ..Default::default() }.position(true, globals)
}

pub fn print_notes(reader: &mut Reader, globals: &Globals) {
    for note in reader.take_notes() {
        globals.note(format_args!("note: {}", note.worded(flag)));
    }
}

fn flag(hint: Hint) -> String {
    match hint {
        Hint::CountFrom(first) => format!("--count-from {first}"),
        Hint::Notation(name) => format!("--input-format {name}"),
        Hint::Variable => "--variable".into(),
        _ => "-n".into(),
    }
}
