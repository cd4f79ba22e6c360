//! `queens show`: a board in another notation, or as a picture.

use std::io::Write;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queens::board::Symmetry;
use queens::io::{Answer, ListWriter, Notation, Reader};
use queens::{Error, Result};

use crate::board_input::{BoardInput, print_notes};
use crate::board_output::{BoardOutput, Destination, Format};
use crate::{Globals, output};

/// Write a board in another notation, or as a picture
///
/// Lists of columns and pictures take n up to 4294967295; past n = 10000 a picture shows the
/// density of the queens. Grids take n up to 1000, and HTML up to 200. Of several boards, each is
/// written.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens first 8 | queens show\n  \
    echo 15863724 | queens show --transform mirror --format fen\n  \
    queens show billion.mat -o billion.png")]
pub struct Args {
    #[command(flatten)]
    input: BoardInput,
    #[command(flatten)]
    output: BoardOutput,
    /// Turn or reflect the board first
    #[arg(long, value_name = "T", ignore_case = true, value_parser = transforms())]
    transform: Option<Transform>,
    /// Name the symmetries that leave the board as it is, instead of showing it
    #[arg(long, conflicts_with_all = ["format", "output", "transform"])]
    symmetries: bool,
    /// Write JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

/// A symmetry, or `None` for the one that gives the least board.
type Transform = Option<Symmetry>;

/// For each of [`Symmetry::ALL`], and then `canonical`: what it does, and its other names.
const TRANSFORMS: [(&str, &[&str]); 9] = [
    ("No change", &[]),
    ("A quarter turn clockwise", &["rotate-90", "rot90"]),
    ("A half turn", &["rotate-180", "rot180"]),
    ("A quarter turn anticlockwise", &["rotate-270", "rot270"]),
    ("Left and right change places: the complement", &["complement"]),
    ("Top and bottom change places", &["reverse"]),
    ("Rows become columns: the inverse", &["inverse"]),
    ("The reflection in the other diagonal", &["anti-transpose"]),
    ("The least of the eight", &[]),
];

fn transforms() -> impl TypedValueParser<Value = Transform> {
    let all = || Symmetry::ALL.map(Some).into_iter().chain([None]).zip(TRANSFORMS);
    let value = |(transform, (help, aliases)): (Transform, (&'static str, &[&'static str]))| {
        let name = transform.map_or("canonical", |symmetry| symmetry.name());
        PossibleValue::new(name).help(help).aliases(aliases.iter().copied())
    };
    PossibleValuesParser::new(all().map(value))
        .map(move |name| all().find(|&entry| value(entry).matches(&name, true)).and_then(|e| e.0))
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let format = self.output.format_or_json(self.json)?;
        self.input.read(globals, |reader| match self.symmetries {
            true => self.print_symmetries(reader, globals),
            false => self.show(reader, format, globals),
        })
    }

    fn show(&self, reader: &mut Reader, chosen: Option<Format>, globals: &Globals) -> Result<()> {
        let (cx, several) = (globals.context(), reader.holds_several());
        if several && chosen.is_some_and(|format| !format.holds_several()) {
            let cause =
                "there are several boards, and this format holds one; give one, or use text";
            return Err(Error::Invalid(cause.into()));
        }
        let mut destination = self.output.open()?;
        // A long list is read twice, so what can be refused is refused before that.
        if let Some(format) = chosen {
            destination.check(format, reader.first_size().unwrap_or(1))?;
        }
        // What the last board's size led to.
        let mut last: Option<(u32, Format, queens::Context)> = None;
        let (mut list, mut blocked_noted) = (ListWriter::default(), false);
        while let Some(answer) = reader.next_answer(cx)? {
            print_notes(reader, globals);
            let Answer::Board(board) = answer else {
                let format = chosen.unwrap_or(Format::Notation(Notation::Columns));
                if !several {
                    return destination.finish_with_none(format, globals);
                }
                destination.write_none(format)?;
                continue;
            };
            let n = board.n();
            last.take_if(|(size, ..)| *size != n);
            let &mut (_, format, ref cx) = match &mut last {
                Some(last) => last,
                None => {
                    let format = chosen.unwrap_or_else(|| default_format(n, &destination));
                    destination.check(format, n)?;
                    last.insert((n, format, destination.context(cx)))
                }
            };
            if matches!(format, Format::Notation(notation) if !notation.shows_blocked())
                && !board.blocked().is_empty()
                && !std::mem::replace(&mut blocked_noted, true)
            {
                let note = "this format leaves the blocked cells out; grid and json keep them";
                globals.note(format_args!("note: {note}"));
            }
            let board = match self.transform {
                Some(Some(symmetry)) => board.transformed(symmetry, cx)?,
                Some(None) => board.canonical(cx)?,
                None => board,
            };
            match format {
                Format::Notation(notation) if several => {
                    list.write(board, &mut destination.out, notation, cx)?
                }
                Format::Density if several => {
                    destination.write(board, format, cx)?;
                    writeln!(destination.out)?;
                }
                _ => destination.write(board, format, cx)?,
            }
        }
        destination.finish()
    }

    fn print_symmetries(&self, reader: &mut Reader, globals: &Globals) -> Result<()> {
        let cx = globals.context();
        while let Some(answer) = reader.next_answer(cx)? {
            let no_board = || Error::Invalid("`none` has no symmetries; give a board".into());
            let board = answer.board().ok_or_else(no_board)?;
            let n = board.n();
            let names: Vec<_> = board.symmetries(cx)?.into_iter().map(Symmetry::name).collect();
            let images = Symmetry::ALL.len() / names.len();
            let json = serde_json::json!({ "n": n, "symmetries": names, "images": images });
            output::print(if self.json { json.to_string() } else { names.join(" ") })?;
        }
        Ok(())
    }
}

fn default_format(n: u32, destination: &Destination) -> Format {
    let width = terminal_size::terminal_size().map_or(80, |(width, _)| u32::from(width.0));
    match destination.is_terminal() {
        true if n < 100 && 3 * n + 3 <= width => Format::Notation(Notation::Unicode),
        true if n < 100 && n <= width => Format::Notation(Notation::Grid),
        true => Format::Density,
        false if n <= Notation::Grid.largest() => Format::Notation(Notation::Grid),
        false => Format::Notation(Notation::Columns),
    }
}
