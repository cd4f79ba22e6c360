//! The command among shells, other users, limits and a cluster's file systems.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use crate::common::{Folder, succeeded};

impl Folder {
    /// A shell script in which `$0` is the binary.
    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_queens")]).current_dir(self.path(""));
        shell
    }

    fn run_shell(&self, script: &str) -> Output {
        self.shell(script).output().unwrap()
    }

    fn set_mode(&self, file: &str, mode: u32) {
        fs::set_permissions(self.path(file), Permissions::from_mode(mode)).unwrap();
    }

    fn has_draft(&self) -> bool {
        let mut entries = fs::read_dir(self.path("")).unwrap();
        entries.any(|entry| entry.unwrap().path().extension() == Some("tmp".as_ref()))
    }
}

#[test]
fn every_name_of_standard_output_is_the_same_as_a_dash() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/stdout", folder.path("link")).unwrap();
    for command in ["solve 8", "solve 3", "leaves 5", "leaves 5 --format npy", "report"] {
        let log = |output: &str| {
            let script = format!("(echo a; \"$0\" {command} -o {output}; echo b) > log");
            succeeded(folder.run_shell(&script));
            fs::read(folder.path("log")).unwrap()
        };
        let expected = log("-");
        assert!(expected.len() > 4 && expected.starts_with(b"a\n"));
        for output in ["/dev/stdout", "/dev/fd/1", "link"] {
            assert!(log(output) == expected, "{command} -o {output}");
        }
    }
}

#[test]
fn a_file_behind_another_descriptor_keeps_what_it_holds() {
    let folder = Folder::new();
    succeeded(folder.run_shell(r#"(echo a >&2; "$0" solve 4 -o /dev/stderr; echo b >&2) 2> log"#));
    succeeded(folder.run_shell(r#""$0" solve 1 -o /dev/fd/3 3>> log"#));
    assert_eq!(folder.read("log"), "a\n2 4 1 3\nb\n1\n");
}

#[test]
fn a_read_only_file_is_refused_before_the_work() {
    let folder = Folder::new();
    let commands = [
        ("board.txt", "solve 4e9 -o board.txt"),
        ("leaves.csv", "leaves 30 -o leaves.csv"),
        ("report.html", "report"),
        ("data/leaf_lengths.csv", "analyze leaf-counts -n 25"),
        ("plots/gaps-25.png", "analyze gaps -n 25"),
    ];
    for (file, command) in commands {
        folder.write(file, "");
        folder.set_mode(file, 0o444);
        folder.fails(command, 1, &format!("cannot write {file}: it is read-only"));
        assert_eq!(folder.read(file), "");
    }
}

#[test]
fn a_writable_folder_is_enough_for_a_second_user() {
    const RUN: &str = "analyze leaf-counts --no-plots --checkpoint saved -n 6";
    // Lock files as the first release left them, under two umasks.
    for mode in [0o444, 0o000] {
        let folder = Folder::new();
        folder.ok(RUN);
        fs::remove_file(folder.path("data/leaf_counts.csv")).unwrap();
        for shared in ["", "data", "saved"] {
            folder.set_mode(shared, 0o777);
        }
        succeeded(folder.run_shell(&format!("cp \"$0\" . && chmod {mode:o} */.*.lock")));
        let mut second = folder.shell(&format!("./queens {RUN}"));
        // No mode stops root.
        if fs::metadata(folder.path("")).unwrap().uid() == 0 {
            second.uid(65534).gid(65534);
        }
        succeeded(second.output().unwrap());
        assert_eq!(folder.rows("leaf_counts")[0][1], "50");
    }
}

#[test]
fn a_hangup_removes_the_draft_unless_it_is_ignored() {
    for (start, code) in [("exec", 129), ("trap '' HUP; exec", 143)] {
        let folder = Folder::new();
        let mut shell = folder.shell(&format!("{start} \"$0\" leaves 60 --only complete -o all"));
        let mut run = shell.stderr(Stdio::null()).spawn().unwrap();
        while !folder.has_draft() {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        succeeded(folder.run_shell(&format!("kill -HUP {}", run.id())));
        if code == 143 {
            std::thread::sleep(Duration::from_millis(300));
            assert!(folder.has_draft());
            succeeded(folder.run_shell(&format!("kill -TERM {}", run.id())));
        }
        assert_eq!(run.wait().unwrap().code(), Some(code));
        assert!(!folder.has_draft() && !folder.path("all").exists());
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod linux {
    use super::*;
    use crate::common::failed;

    /// A folder with `tests/fixtures/faults.c` built in it.
    struct Cluster(Folder);

    impl Cluster {
        fn new() -> Self {
            let folder = Folder::new();
            folder.write("faults.c", include_str!("../fixtures/faults.c"));
            succeeded(folder.run_shell("cc -shared -fPIC faults.c -o faults.so -ldl"));
            Self(folder)
        }

        fn run(&self, fault: &str, arguments: &str) -> Output {
            self.0.run_shell(&format!("LD_PRELOAD=./faults.so {fault} \"$0\" {arguments}"))
        }
    }

    #[test]
    fn shards_and_their_merge_go_on_without_locks() {
        let cluster = Cluster::new();
        // ENOLCK on NFS, and ENOTSUPP on Cray's DVS.
        for errno in [37, 524] {
            let fault = format!("FLOCK_ERRNO={errno}");
            succeeded(cluster.run(&fault, "analyze leaf-counts -n 6 --checkpoint c --shard 0/1"));
            succeeded(cluster.run(&fault, &format!("merge c --no-plots --data {errno}")));
            assert!(cluster.0.read(&format!("{errno}/leaf_counts.csv")).contains("6,50,4"));
        }
    }

    #[test]
    fn a_stale_checkpoint_is_opened_again() {
        let cluster = Cluster::new();
        cluster.0.ok("count 8 --checkpoint c");
        assert!(succeeded(cluster.run("STALE=2", "status c")).contains("All is done"));
        failed(cluster.run("STALE=1000", "status c"), 1, "Stale file handle");
    }

    #[test]
    fn the_folder_is_synced_after_a_rename() {
        failed(Cluster::new().run("SHOW_SYNCS=1", "solve 8 -o board"), 0, "a folder is synced");
    }

    #[test]
    fn a_file_system_without_syncs_or_modes_stores_everything() {
        let [not_supported, invalid] = [95, 22].map(|errno| format!("SYNC_ERRNO={errno}"));
        for fault in [&not_supported, &invalid, "NO_MODES=1"] {
            let cluster = Cluster::new();
            cluster.0.ok("analyze leaf-counts -n 5 --no-plots");
            succeeded(cluster.run(fault, "analyze leaf-counts -n 6 --no-plots --checkpoint c"));
            assert!(cluster.0.read("data/leaf_counts.csv").contains("6,50,4"));
            assert!(cluster.0.ok("status c").contains("All is done"));
        }
    }

    #[test]
    fn a_sync_that_finds_a_fault_of_the_disk_leaves_the_old_file() {
        let cluster = Cluster::new();
        cluster.0.write("board", "old");
        failed(cluster.run("SYNC_ERRNO=5", "solve 8 -o board"), 1, "Input/output error");
        assert_eq!(cluster.0.read("board"), "old");
    }

    /// The allocator reserves 64 MB of addresses for each thread, which `ulimit -d` does not count.
    #[test]
    fn a_limit_on_data_is_not_held_against_reserved_addresses() {
        let output = Folder::new().run_shell("ulimit -d 500000; \"$0\" count 16 --threads 16");
        assert_eq!(succeeded(output), "14772512\n");
    }

    const LARGE: [&str; 2] = ["solve 4294967295 --random -o /dev/null", "count 23 --threads 2"];

    #[test]
    fn work_past_the_processs_own_limit_is_refused() {
        for (limit, command) in ["-v", "-d"].into_iter().flat_map(|l| LARGE.map(|c| (l, c))) {
            let output =
                Folder::new().run_shell(&format!("ulimit {limit} 250000; \"$0\" {command}"));
            assert!(!String::from_utf8_lossy(&output.stderr).contains("--"));
            failed(output, 2, "MB is free");
        }
        let fits = Folder::new().run_shell("ulimit -v 250000; \"$0\" count 12 --threads 2");
        assert_eq!(succeeded(fits), "14200\n");
    }

    #[test]
    fn work_past_the_limit_of_a_job_in_a_control_group_is_refused() {
        let versions = [
            ("4:memory:", "cgroup none rw,memory", "limit_in_bytes", "usage_in_bytes", "total_rss"),
            ("0::", "cgroup2 none rw", "max", "current", "anon"),
        ];
        for (controller, mount, limit, usage, own) in versions {
            let cluster = Cluster::new();
            let (folder, root) = (&cluster.0, cluster.0.path("groups"));
            folder.write("cgroup", format!("{controller}/job/task\n"));
            folder.write("mountinfo", format!("30 20 0:26 / {} rw - {mount}\n", root.display()));
            // As under Slurm, the limit is the job's, not that of the task or the root.
            for (group, bytes) in [(".", i64::MAX), ("job", 100_000_000), ("job/task", i64::MAX)] {
                folder.write(&format!("groups/{group}/memory.{limit}"), bytes.to_string());
                folder.write(&format!("groups/{group}/memory.{usage}"), "99000000");
                folder.write(&format!("groups/{group}/memory.stat"), format!("{own} 10000000\n"));
            }
            for command in LARGE {
                failed(cluster.run("FAKE_GROUP=1", command), 2, "and 90 MB is free");
            }
        }
    }

    #[test]
    fn threads_far_past_the_cores_are_not_started() {
        struct Threads;
        impl queens::Job for Threads {
            type Out = Vec<usize>;
            fn id(&self) -> String {
                "threads".into()
            }
            fn units(&self) -> u64 {
                2
            }
            fn run(&self, _: u64, _: &queens::Context) -> queens::Result<Vec<usize>> {
                Ok(vec![rayon::current_num_threads()])
            }
        }
        let cores = queens::Context::default().threads();
        let started = queens::Context::default().with_threads(cores + 1000).run(&Threads).unwrap();
        assert_eq!(started, [cores + 32; 2]);
    }
}
