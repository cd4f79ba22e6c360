//! MATLAB's `.mat`. Versions 5 to 7 are one format, whose variables stop at 2 GiB; 7.3 is HDF5.

mod chunks;
pub(super) mod v5;
pub(super) mod v73;

use std::fs::File;
use std::io::{self, Read};

use crate::error::Hint;
use crate::io::array::{Array, damaged};
use crate::io::hints::Note;
use crate::text::quote;
use crate::{Error, Result};

/// The variable that is written, and that is read first.
const VARIABLE: &str = "queens";
/// A message that named more variables would bury its point.
const MOST_NAMED: usize = 10;

/// The version and the byte order, which end the header. The text before them is free: MATLAB
/// itself has headed files of version 7.3 `MATLAB 7.0`.
const VERSION: std::ops::Range<usize> = 124..128;
const HDF5: &[u8] = b"\x89HDF";

/// Whether a file with this start is a MAT file, one that is cut short, or plain HDF5.
pub(in crate::io) fn is_mat(head: &[u8]) -> bool {
    match head.get(VERSION) {
        _ if head.starts_with(HDF5) => true,
        Some(version) => matches!(version, [0, 1 | 2, b'I', b'M'] | [1 | 2, 0, b'M', b'I']),
        None => head.starts_with(b"MATLAB ") && head.get(10..19) == Some(b" MAT-file"),
    }
}

/// Which variable to read, and what became of the others.
pub(in crate::io) struct Choice<'a> {
    pub wanted: Option<&'a str>,
    /// Names the single numbers that were passed over, since one of them may be the size.
    pub note: Option<Note>,
}

/// The board's variable. `file` is the source again, if it can seek.
pub(in crate::io) fn open(
    name: &str,
    head: &[u8],
    mut source: impl Read,
    file: Option<File>,
    choice: &mut Choice,
) -> Result<Array> {
    // The file is read out of order, so a pipe is copied first.
    let copy = || {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut source, &mut file).map(|_| file)
    };
    let file = file.map_or_else(copy, Ok).map_err(Error::io("keep a copy of", name.as_ref()))?;
    match head.get(VERSION) {
        _ if head.starts_with(HDF5) => v73::open(name, file, choice),
        Some([0, 2, ..] | [2, 0, ..]) => v73::open(name, file, choice),
        Some(version) => v5::open(name, file, version.ends_with(b"MI"), choice),
        None => Err(damaged(name, io::ErrorKind::UnexpectedEof.into())),
    }
}

/// What a file says of one of its variables.
struct Variable<T> {
    name: String,
    /// What it is instead of an array of real numbers, such as `a struct`.
    unread: Option<&'static str>,
    scalar: bool,
    place: T,
}

/// The variable that is wanted; or else `queens`, or the only one that can be a board.
fn choose<T>(file: &str, mut variables: Vec<Variable<T>>, choice: &mut Choice) -> Result<T> {
    let wanted = choice.wanted;
    let mut numbers =
        Vec::from_iter(variables.iter().filter(|it| it.scalar).map(|it| it.name.clone()));
    let names: Vec<_> =
        variables.iter().take(MOST_NAMED).map(|variable| quote(&variable.name)).collect();
    let name = wanted.unwrap_or(VARIABLE);
    if wanted.is_some() || variables.iter().any(|variable| variable.name == name) {
        variables.retain(|variable| variable.name == name);
    } else if variables.len() > 1 {
        variables.retain(|variable| !variable.scalar && variable.unread.is_none());
    }
    let cause = match <[_; 1]>::try_from(variables) {
        Ok([Variable { unread: None, place, name, .. }]) => {
            numbers.retain(|other| *other != name);
            let skipped = Vec::from_iter(numbers.iter().take(MOST_NAMED).map(|it| quote(it)));
            let note = || Note::new(format!("skipped the number in {}", skipped.join(", ")));
            choice.note =
                (!skipped.is_empty()).then(|| note().unless(Hint::Size, "gives the size"));
            return Ok(place);
        }
        Ok([Variable { unread: Some(what), name, .. }]) => format!(
            "the variable {} is {what}, which is not read; save the columns as a plain vector, \
             as with queens = uint32(full(x))",
            quote(&name)
        ),
        Err(_) if names.is_empty() => "the file holds no variable".into(),
        Err(_) => {
            let cause = format!("the file holds {}", names.join(", "));
            return Err(Error::ambiguous(file, cause, &[Hint::Variable]));
        }
    };
    Err(Error::unreadable(file, cause))
}

fn invalid(what: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.into())
}
