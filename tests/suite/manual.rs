//! Shell completions and manual pages.

use crate::common::Folder;

#[test]
fn completions_and_pages_cover_the_commands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("no-plots"), "{shell}");
    }
    assert!(folder.ok("man").contains("queens\\-analyze(1)"));
    folder.ok("man --dir man1");
    assert_eq!(folder.read("man1/queens.1"), folder.ok("man"));
    assert!(folder.read("man1/queens-leaves.1").contains("\\-\\-prefix"));
}

/// The commands that a help text lists, but for `help` itself.
fn listed_commands(help: &str) -> Vec<&str> {
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries = list.take_while(|line| !line.is_empty());
    // A description that is too long goes on in a line with a deeper indent.
    let names = entries.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|&name| !name.is_empty() && name != "help").collect()
}

/// In the tests' build, clap also checks the definition of each command that is asked for its help.
#[test]
fn every_command_has_an_example() {
    let (folder, mut waiting, mut seen) = (Folder::new(), vec![String::new()], Vec::new());
    while let Some(command) = waiting.pop() {
        let help = folder.ok(&format!("{command} -h"));
        assert!(help.contains("\nExample"), "queens{command}");
        waiting.extend(listed_commands(&help).iter().map(|name| format!("{command} {name}")));
        seen.push(command);
    }
    assert!([" first", " man", " slurm resubmit"].iter().all(|it| seen.contains(&it.to_string())));
}
