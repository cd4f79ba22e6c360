//! The one error type. A message names the cause, the place and, where there is one, the mend.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed, or past a limit.
    #[error("{0}")]
    Invalid(String),
    /// The work would not fit in memory, and was refused.
    #[error("{0}")]
    OutOfMemory(String),
    /// An input cannot be understood.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The file, with the line where it is known.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// An input can be read only with more said about it.
    #[error("{place}: {cause}; choose with {}", either(choices))]
    #[non_exhaustive]
    Ambiguous {
        /// The file.
        place: String,
        /// What is left open.
        cause: String,
        /// Any one of these settles it.
        choices: Vec<Hint>,
    },
    /// The operating system refused.
    #[error("cannot {action}: {source}")]
    #[non_exhaustive]
    Io {
        /// What was tried, such as `write data/gaps.csv`.
        action: String,
        /// The system's reason.
        source: io::Error,
    },
    /// A check found a fault.
    #[error("{0}")]
    Fault(String),
    /// Only a part of the job is done: this is a shard, or a merge that lacks one.
    #[error("{0}")]
    Incomplete(String),
    /// The work was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// The time allowed ran out.
    #[error("the time allowed ran out; give a longer timeout")]
    TimedOut,
    /// The caller's own code failed, in a job or a visitor.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

/// Something that can be said about an input, to settle how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Hint {
    /// The size of the board.
    #[error("the hint n")]
    Size,
    /// That rows and columns count from this number.
    #[error("the hint count_from = {0}")]
    CountFrom(u32),
    /// That the notation is the one with this name.
    #[error("the hint notation = {0}")]
    Notation(&'static str),
    /// The variable that holds the board.
    #[error("the hint variable")]
    Variable,
}

fn either(choices: &[Hint]) -> String {
    choices.iter().map(Hint::to_string).collect::<Vec<_>>().join(" or ")
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Other(error.into()))
    }
}

impl Error {
    /// An [`Error::Unreadable`].
    pub fn unreadable(place: impl Display, cause: impl Display) -> Self {
        Self::Unreadable { place: place.to_string(), cause: cause.to_string() }
    }

    #[cfg(feature = "io")]
    pub(crate) fn ambiguous(place: impl Display, cause: impl Display, choices: &[Hint]) -> Self {
        let (place, cause) = (place.to_string(), cause.to_string());
        Self::Ambiguous { place, cause, choices: choices.to_vec() }
    }

    /// For `map_err`: "cannot `verb` `path`", unless the error names its file already.
    pub fn io<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + Sync + 'a {
        move |error| {
            let action = format!("{verb} {}", path.display());
            error.downcast().unwrap_or_else(|source| Self::Io { action, source })
        }
    }
}

/// Refuses an `n` that `what`, a command or a pass, cannot take.
pub(crate) fn check_size(what: &str, n: u32, largest: u32) -> Result<()> {
    if (1..=largest).contains(&n) {
        return Ok(());
    }
    Err(Error::Invalid(format!("{what} takes n from 1 to {largest}, not {n}")))
}
