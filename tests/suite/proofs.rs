//! `--proof`. The checker itself is run by `.ci/proofs`.

use crate::common::Folder;

fn has_proof(folder: &Folder, stem: &str) -> bool {
    let [claim, proof] = ["opb", "pbp"].map(|kind| folder.path(&format!("{stem}.{kind}")).exists());
    assert_eq!(claim, proof);
    proof
}

#[test]
fn the_claim_is_the_manuals_and_the_answer_is_printed_as_ever() {
    let folder = Folder::new();
    assert_eq!(folder.ok("first 4 --proof four"), "2 4 1 3\n");
    let manual = include_str!("../../docs/proofs.md");
    let clauses = manual.split("```text\n").nth(1).and_then(|rest| rest.split("```").next());
    assert!(folder.read("four.opb").ends_with(clauses.unwrap()));

    let same = ["first 4 --stats", "first 4 --json --checkpoint run", "complete -n 4 --first"];
    for (stem, command) in ["a", "b", "c"].into_iter().zip(same) {
        assert_eq!(folder.ok(&format!("{command} --proof {stem}")), folder.ok(command));
        for kind in ["opb", "pbp"] {
            assert_eq!(
                folder.read(&format!("{stem}.{kind}")),
                folder.read(&format!("four.{kind}"))
            );
        }
    }
}

#[test]
fn none_has_a_proof_and_a_completion_needs_none() {
    let folder = Folder::new();
    assert_eq!(folder.ok("complete -n 4 --queen 1,1 --block 4,4 --proof corner"), "none\n");
    let claim = folder.read("corner.opb");
    assert!(claim.contains("\n+1 x1 = 1 ;\n") && claim.ends_with("\n+1 x16 = 0 ;\n"), "{claim}");

    // The earlier proof must not stay to be taken for this board's.
    let output = folder.run("complete -n 4 --queen 1,2 --proof corner", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("no proof is written"));
    assert_eq!(crate::common::succeeded(output), "2 4 1 3\n");
    assert!(!has_proof(&folder, "corner"));
}

#[test]
fn a_closed_pipe_does_not_pass_for_a_written_proof() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = folder.command("first 8 --proof p").stdout(writer).output().unwrap();
    crate::common::failed(output, 1, "no proof is written");
}

#[test]
fn what_can_have_no_proof_is_refused_before_the_search() {
    let folder = Folder::new();
    let refused = [
        ("first 7 --rules torus", "only the default rules"),
        ("first 40 --search fewest-options", "only the plain search"),
        ("complete -n 1001 --first", "from 1 to 1000"),
        ("complete -n 8 --all", "--all"),
        ("complete -n 8 --count", "--count"),
        ("first 89 --checkpoint run --shard 0/2", "--shard"),
        ("first 89 --plan", "--plan"),
        ("slurm submit --dry-run --shards 2 --checkpoint run -- first 89", "leave out --proof"),
    ];
    for (command, cause) in refused {
        folder.fails(&format!("{command} --proof p"), 2, cause);
    }
    folder.fails("first 89 --timeout 0.2 --proof p", 3, "time");
    assert!(!has_proof(&folder, "p"));
    for stem in ["./", ".", "-"] {
        folder.fails(&format!("first 89 --proof {stem}"), 2, "add a name");
    }
    folder.fails("first 89 --proof absent/p", 1, "p.opb");
}
