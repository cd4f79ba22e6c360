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
