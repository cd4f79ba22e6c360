//! The two methods of `leaf-counts`, as a user chooses between them.

use crate::common::Folder;

#[test]
fn the_split_writes_the_tables_that_the_walk_writes() {
    let [walk, split] = ["walk", "split"].map(|method| {
        let folder = Folder::new();
        folder.ok(&format!("analyze leaf-counts -n 1..14 --method {method} --no-plots"));
        assert!(folder.read("data/provenance.csv").contains(method));
        ["leaf_counts", "leaf_lengths"].map(|table| folder.read(&format!("data/{table}.csv")))
    });
    assert_eq!(split, walk);
}

#[test]
fn shards_of_the_split_merge_to_the_committed_rows() {
    let folder = Folder::new();
    for (shard, threads) in [(0, 2), (1, 1), (2, 3)] {
        let run = "analyze leaf-counts -n 13 --method split --checkpoint work";
        folder.ok(&format!("{run} --shard {shard}/3 --threads {threads}"));
    }
    folder.ok("merge work --no-plots");
    let mut committed = Folder::with_data().rows("leaf_lengths");
    committed.retain(|row| row[0] == "13");
    assert_eq!(folder.rows("leaf_lengths"), committed);
}

#[test]
fn the_split_refuses_a_size_past_its_limit_before_any_work() {
    let folder = Folder::new();
    folder.fails("analyze leaf-counts -n 8,26 --method split", 2, "takes n from 1 to 25, not 26");
    assert!(!folder.path("data/leaf_counts.csv").exists());
}
