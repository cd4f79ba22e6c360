//! Words and lists as a shell and Slurm read them.

use std::path::Path;

use queens::Sizes;

/// Words as a shell reads them back: each stays one word, and stays text.
pub fn shell_line(words: &[String]) -> String {
    // shlex would quote these too, and commands are easier to read without.
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_./,=:+".contains(c);
    let quoted = |word: &String| match !word.is_empty() && word.chars().all(plain) {
        true => word.clone(),
        false => shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned(),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// A path as one word of a command.
pub fn shell_path(path: &Path) -> String {
    shell_line(&[path.display().to_string()])
}

/// Numbers as Slurm lists the tasks of an array: `0-2,5`.
pub fn slurm_list<'a>(numbers: impl IntoIterator<Item = &'a u32>) -> String {
    Sizes::from_iter(numbers.into_iter().copied()).to_string().replace("..", "-")
}

/// Numbers as bash expands them: `{0..2} 5`.
pub fn bash_list(numbers: impl IntoIterator<Item = u32>) -> String {
    let braced = |run: &str| if run.contains("..") { format!("{{{run}}}") } else { run.into() };
    Sizes::from_iter(numbers).to_string().split(',').map(braced).collect::<Vec<_>>().join(" ")
}
