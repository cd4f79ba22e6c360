//! Runs the binary in a scratch folder, as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder whose `data/` is a copy of the default variant's committed tables.
    pub fn with_data() -> Self {
        let folder = Self::new();
        folder.copy(Path::new("data"), false);
        folder
    }

    /// The same, with those of the other variants.
    pub fn with_all_data() -> Self {
        let folder = Self::new();
        folder.copy(Path::new("data"), true);
        folder
    }

    fn copy(&self, committed: &Path, with_folders: bool) {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(committed)).unwrap() {
            let entry = entry.unwrap();
            let name = committed.join(entry.file_name());
            if entry.path().is_file() {
                self.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
            } else if with_folders {
                self.copy(&name, true);
            }
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    /// The rows of a table in `data/`, without the header.
    pub fn rows(&self, table: &str) -> Vec<Vec<String>> {
        let text = self.read(&format!("data/{table}.csv"));
        let records = csv::Reader::from_reader(text.as_bytes()).into_records();
        records.map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
    }

    /// `queens` with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input.as_ref()).output().unwrap()
    }

    /// The standard output of a command that has to succeed.
    pub fn ok(&self, arguments: &str) -> String {
        succeeded(self.run(arguments, ""))
    }

    /// Checks that a command ends with `code`, and with `message` on standard error.
    pub fn fails(&self, arguments: &str, code: i32, message: &str) {
        failed(self.run(arguments, ""), code, message);
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn failed(output: Output, code: i32, message: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains(message), "`{message}` is not in: {error}");
    assert_eq!(output.status.code(), Some(code), "{error}");
}
