//! Shards, `status` and `merge`.

use queens::{Context, DataFolder, Error, Leaves, Pass, Result, Summary, Table, Task, Tree};
use serde_json::json;

use crate::common::Folder;

#[test]
fn shards_from_several_folders_give_the_bytes_of_a_whole_run() {
    let folder = Folder::new();
    folder.write(
        "mine.toml",
        "[[run]]\npasses = 'leaf-counts,symmetry,first-solution,activity,gaps,sequence,trace,stop-row,solution-counts'\n\
         sizes = '1..10'\n[[run]]\npasses = 'estimate'\nsizes = 12\nsamples = 5\n[[chart]]\nname = 'lengths'\nsizes = 8",
    );
    let printed = folder.ok("analyze --study mine.toml --data whole --plots drawn");
    folder.shards("analyze --study mine.toml --threads 3", "a", [0, 1, 4], 5);
    folder.shards("analyze --study mine.toml --kernel portable", "b", [2, 3, 4], 5);
    assert_eq!(folder.files("a").len(), 3);
    assert!(!folder.path("data").exists() && !folder.path("plots").exists());
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    let merged = folder.ok("merge a b --verify 30%");
    assert_eq!(merged, printed.replace("whole/", "data/").replace("drawn/", "plots/"));
    folder.assert_same("data", "whole");
    folder.assert_same("plots/mine", "drawn/mine");
}

#[test]
fn an_unfinished_size_holds_back_no_other_and_the_listed_commands_finish_it() {
    let folder = Folder::new();
    folder.shards("analyze gaps -n 8", "'my run'", 0..2, 2);
    folder.shards("analyze gaps -n 8..9", "'my run'", [1], 3);
    let status = folder.json("status 'my run'");
    assert_eq!(
        [&status["complete"], &status["commands"][1]["missing_shards"]],
        [&json!(false), &json!([0, 2])]
    );
    let output = folder.run("merge 'my run' --no-plots", "");
    assert_eq!(output.status.code(), Some(1));
    assert!(folder.rows("gaps").iter().all(|row| row[0] == "8"));
    let listed = String::from_utf8(output.stderr).unwrap();
    let commands: Vec<_> =
        listed.lines().filter_map(|line| line.strip_prefix("  queens ")).collect();
    assert_eq!(commands.len(), 2, "{listed}");
    for command in commands {
        assert!(folder.ok("status 'my run'").contains(command));
        folder.ok(command);
    }
    folder.ok("merge 'my run' --no-plots");
    folder.ok("analyze gaps -n 8..9 --data whole --no-plots");
    folder.assert_same("data", "whole");
}

#[test]
fn a_count_merges_to_what_it_would_have_printed() {
    let folder = Folder::new();
    folder.shards("count 12 --unique", "c", [0], 40);
    folder.fails("merge c", 1, "; do queens count 12 --unique --checkpoint c --shard $i/40; done");
    folder.shards("count 12 --unique", "c", 0..2, 2);
    assert_eq!(folder.ok("merge c c"), folder.ok("count 12 --unique"));
    assert_eq!(folder.json("merge c"), folder.json("count 12"));
    let saved = folder.files("c");
    folder.shards("analyze gaps -n 8", "other", [0], 1);
    folder.fails("merge c other", 1, "other is another job's folder");
    assert!(folder.files("c") == saved && !folder.path("data").exists());
}

/// The first and the last leaf, which depend on the order of the merge.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Ends(Option<(Vec<u8>, Vec<u8>)>);

impl Summary for Ends {
    fn merge(&mut self, later: Self) {
        self.0 = match (self.0.take(), later.0) {
            (Some((first, _)), Some((_, last))) => Some((first, last)),
            (earlier, later) => earlier.or(later),
        };
    }
}

fn ends(n: u32) -> Result<Task<'static>> {
    let visit = |ends: &mut Ends, leaves: &Leaves| {
        leaves.for_each(|leaf| ends.merge(Ends(Some((leaf.to_vec(), leaf.to_vec())))));
    };
    Task::walk(&Tree::classic(n)?, "ends v1", visit, move |ends| {
        let (first, last) = ends.0.unwrap();
        let mut table = Table::new("ends", n, &["first", "last"]);
        table.push(&[&format!("{first:?}"), &format!("{last:?}")]);
        vec![table]
    })
}

#[test]
fn a_pass_of_ones_own_is_sharded_and_merged() {
    let folder = Folder::new();
    let (saved, data) = (folder.path("saved"), DataFolder::new(folder.path("data")));
    let shard = |index| Context::default().with_shard(&saved, index, 2).unwrap();
    let merge =
        || ends.save(7..=8, &data, &Context::default().with_verified_merge([&saved], 0.5, 1)?);
    ends.save(7..=8, &data, &shard(0)).unwrap();
    ends.save(8, &data, &shard(1)).unwrap();
    assert!(matches!(merge(), Err(Error::Incomplete(cause)) if cause.contains("n=7")));
    assert_eq!(folder.rows("ends"), [["8", "[1, 3, 5, 2, 4]", "[8, 6, 4, 7, 5]"]]);
    assert!(folder.ok("status saved").contains("missing shard 1 of 2"));
    folder.fails("merge saved", 2, "with_merge");
    ends.save(7, &data, &shard(1)).unwrap();
    merge().unwrap();
    ends.save(7..=8, &DataFolder::new(folder.path("whole")), &Context::default()).unwrap();
    folder.assert_same("data", "whole");
}
