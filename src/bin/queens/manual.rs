//! `queens completions` and `queens man`: the help, for shells and for `man`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_complete::Shell;
use queens::AtomicFile;
use queens::{Error, Result};

use crate::{Cli, output};

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    queens completions bash > ~/.local/share/bash-completion/completions/queens")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // Into memory, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queens", &mut script);
        io::stdout().write_all(&script).map_err(output::stdout_error)
    }
}

/// Print the manual page, or write a page for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens man | man -l -\n  \
    queens man --dir ~/.local/share/man/man1")]
pub struct Man {
    /// Write queens.1, queens-first.1 and the rest to this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<()> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        match self.dir {
            Some(folder) => output::make_folder(&folder).and_then(|()| write(&command, &folder)),
            None => page(&command).render(&mut io::stdout()).map_err(output::stdout_error),
        }
    }
}

fn page(command: &clap::Command) -> clap_mangen::Man {
    clap_mangen::Man::new(command.clone()).source(concat!("queens ", env!("CARGO_PKG_VERSION")))
}

fn write(command: &clap::Command, folder: &Path) -> Result<()> {
    let (page, mut text) = (page(command), Vec::new());
    let path = folder.join(page.get_filename());
    page.render(&mut text).map_err(Error::io("write", &path))?;
    AtomicFile::replace(&path, &text)?;
    command.get_subcommands().try_for_each(|command| write(command, folder))
}
