//! `queens slurm`. The ignored tests need the one-node cluster that .ci/slurm starts.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::wait_for;
use crate::common::{Folder, failed, succeeded};

/// All that a shell, an `#SBATCH` line or a log's pattern could take for more than text.
const AWKWARD: &str = r#"it's a "run" $(touch hit) `touch hit` $HOME 5%j #1"#;

fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap().into_owned()
}

#[test]
fn the_script_runs_a_shard_and_keeps_paths_as_text() {
    let (folder, saved) = (Folder::new(), quoted(AWKWARD));
    let options = "--sbatch=--time=5 --sbatch '-p long' --sbatch '--comment a #b' --at-once 2";
    let submit =
        format!("slurm submit --shards 3 --checkpoint {saved} {options} --dry-run -- count 9");
    let script = folder.ok(&submit);
    for line in ["--array=0-2%2", "--time=5", "-p long", "\"--comment=a #b\""] {
        assert!(script.contains(&format!("\n#SBATCH {line}\n")), "{script}");
    }
    assert!(!folder.path(AWKWARD).exists());
    let task = |index| {
        succeeded(
            Command::new("bash")
                .args(["-c", &script])
                .env("SLURM_ARRAY_TASK_ID", index)
                .output()
                .unwrap(),
        )
    };
    task("1");
    assert!(folder.ok(&submit).contains("--array=0,2%2"));
    task("0");
    task("2");
    assert_eq!(folder.ok(&format!("merge {saved}")), "352\n");
    assert!(!folder.path("hit").exists());
}

#[test]
fn a_task_runs_the_study_as_it_was_submitted() {
    let folder = Folder::new();
    folder.write("mine.toml", format!("# {AWKWARD}\n[[run]]\npasses = 'gaps'\nsizes = 6\n"));
    let script =
        folder.ok("slurm submit --shards 1 --checkpoint c --dry-run -- analyze --study mine.toml");
    folder.write("mine.toml", "[[run]]\npasses = 'gaps'\nsizes = 7\n");
    let mut task = Command::new("bash");
    succeeded(task.args(["-c", &script]).env("SLURM_ARRAY_TASK_ID", "0").output().unwrap());
    assert!(folder.ok("merge c --no-plots").contains("n = 6"));
    assert!(!folder.path("hit").exists());
}

impl Folder {
    /// Puts a shell script in the place of one of Slurm's commands.
    fn mock(&self, name: &str, script: &str) {
        let file = format!("bin/{name}");
        self.write(&file, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// `queens`, with only the mocks on its PATH.
    fn mocked(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("PATH", self.path("bin"));
        command
    }
}

#[test]
fn a_completing_task_is_submitted_again_only_if_it_leaves_the_queue() {
    for (then, printed) in [("echo 7 0 PENDING", "Nothing to"), ("true", "Submitted shard 0 of")] {
        let folder = Folder::new();
        let run = |words: &str| succeeded(folder.mocked(words).output().unwrap());
        folder.mock("sbatch", "[ -e first ] && echo 8 || { : > first; echo 7; }");
        folder.mock("scancel", "true");
        run("slurm submit --shards 1 --checkpoint c -- count 10");
        folder.mock("squeue", "echo 8 N/A PENDING; echo 7 0 COMPLETING");
        assert!(!run("status c").contains("--shard 0/1"));
        let task = format!("if [ -e seen ]; then {then}; else : > seen; echo 7 0 COMPLETING; fi");
        folder.mock("squeue", &format!("echo 8 N/A PENDING; {task}"));
        assert!(run("slurm resubmit c").starts_with(printed));
    }
}

#[test]
fn neither_quiet_nor_a_users_defaults_undo_the_script() {
    let folder = Folder::new();
    let defaults = ["SIGNAL", "NO_REQUEUE", "OUTPUT", "ARRAY_INX", "ACCOUNT"];
    let seen = defaults.map(|name| format!("$SBATCH_{name}")).join(" ");
    folder.mock("sbatch", &format!("echo $* {seen} >> calls; echo 7"));
    let quiet = "--sbatch=--quiet --sbatch=--qui --sbatch=-Q --sbatch=-HQ --sbatch=-pQ";
    let mut submit =
        folder.mocked(&format!("slurm submit --shards 2 --checkpoint c {quiet} -- count 9"));
    succeeded(submit.envs(defaults.map(|name| (format!("SBATCH_{name}"), name))).output().unwrap());
    assert_eq!(
        folder.read("calls"),
        "--parsable -H -pQ ACCOUNT\n--parsable -H -pQ --dependency=afterany:7 ACCOUNT\n"
    );
}

#[test]
fn more_jobs_than_the_cluster_holds_are_refused_before_any_is_submitted() {
    let folder = Folder::new();
    folder.mock("sbatch", ": > called; echo 7");
    folder.mock("scontrol", "echo 'MaxArraySize            = 1001\nMaxJobCount             = 4'");
    let submit = |shards: u32| {
        let words = format!("slurm submit --shards {shards} --checkpoint c{shards} -- count 12");
        folder.mocked(&words).output().unwrap()
    };
    failed(submit(4), 2, "are 5 jobs, and this cluster holds 4");
    assert!(!folder.path("called").exists());
    succeeded(submit(3));
}

#[test]
fn tasks_in_the_queue_count_for_their_own_command_only() {
    let folder = Folder::new();
    let run = |words: &str| folder.mocked(words).output().unwrap();
    folder.mock("sbatch", "echo 7");
    folder.mock("squeue", "echo 7 0 RUNNING");
    succeeded(run("slurm submit --shards 2 --checkpoint c -- count 10"));
    let status = succeeded(run("status c"));
    assert!(status.contains("--shard 1/2") && !status.contains("--shard 0/2"), "{status}");

    let other = "slurm submit --shards 2 --checkpoint c -- count 11";
    failed(run(other), 2, "has tasks of another command");
    folder.mock("squeue", "true");
    succeeded(run(other));
    folder.mock("squeue", "echo 7 0 RUNNING");
    assert!(succeeded(run("status c")).contains("count 10 --checkpoint c --shard 0/2"));
}

#[test]
fn no_array_index_passes_slurms_default_limit() {
    let script =
        Folder::new().ok("slurm submit --shards 1500 --checkpoint c --dry-run -- queens count 20");
    for part in ["--array=0-999\n", "--array=0-499\n", "$((1000 + SLURM_ARRAY_TASK_ID))/1500"] {
        assert!(script.contains(part), "{script}");
    }
}

#[test]
fn mistakes_are_refused_before_they_reach_the_queue() {
    let folder = Folder::new();
    let refused = [
        ("-- solve 8", "give `analyze ...` or `count ...`"),
        ("-- count 33", "from 1 to 32"),
        ("-- analyze gapz", "there is no pass"),
        ("-- count 9 --checkpoint x", "leave out --checkpoint"),
        ("-- first 89 --timeout 5", "leave out --timeout"),
        ("--sbatch time=5 -- count 9", "is no option"),
        ("--sbatch '--time=5 --mem=4G' -- count 9", "give --sbatch for each"),
        ("--sbatch=--array=1-2 -- count 9", "set by --shards"),
        ("--sbatch=--arr=1-2 -- count 9", "set by --shards"),
        ("--sbatch '--comment=a\nreboot' -- count 9", "control character"),
    ];
    for (rest, message) in refused {
        folder.fails(
            &format!("slurm submit --shards 2 --checkpoint c --dry-run {rest}"),
            2,
            message,
        );
    }
    folder.fails("slurm resubmit c", 2, "use `queens slurm submit`");
    let mut submit = folder.command("slurm submit --shards 2 --checkpoint c -- count 9");
    failed(submit.env("PATH", folder.path("")).output().unwrap(), 1, "sbatch is not on the PATH");
}

/// Runs one of Slurm's commands, but never on a cluster that is not the tests' own.
fn slurm(line: &str) -> String {
    assert!(std::env::var_os("QUEENS_TEST_CLUSTER").is_some(), "run this through .ci/slurm");
    let words: Vec<_> = line.split(' ').collect();
    succeeded(Command::new(words[0]).args(&words[1..]).output().unwrap()).trim().to_owned()
}

/// The array and the merge that `submit` names.
fn jobs(printed: &str) -> [u64; 2] {
    let number = |text: &str| text.split([';', '\n']).next()?.parse().ok();
    printed.split("job ").skip(1).filter_map(number).collect::<Vec<_>>().try_into().expect(printed)
}

fn state(job: &str) -> String {
    slurm(&format!("squeue --noheader --states=all --format=%T --jobs={job}"))
}

fn wait_for_state(job: &str, wanted: &str) {
    wait_for(&format!("job {job} to be {wanted}"), || state(job) == wanted);
}

#[test]
#[ignore = "needs Slurm; .ci/slurm runs it"]
fn a_cancelled_task_is_resubmitted_and_the_merge_equals_a_single_run() {
    const RUN: &str = "analyze -n 11..13 --no-plots";
    slurm("sinfo");
    let (folder, saved, data) = (Folder::new(), quoted(AWKWARD), format!("{AWKWARD} data"));
    let submit =
        format!("slurm submit --shards 3 --checkpoint {saved} --verify 0.1 --sbatch=--hold");
    let [array, merge] = jobs(&folder.ok(&format!("{submit} -- {RUN} --data {}", quoted(&data))));
    assert!(folder.ok(&format!("status {saved}")).contains("0 running, 3 waiting"));
    assert!(folder.ok(&format!("slurm resubmit {saved}")).starts_with("Nothing to submit"));
    slurm(&format!("scancel {array}_1"));
    slurm(&format!("scontrol release {array}_0,{array}_2,{merge}"));
    wait_for_state(&merge.to_string(), "FAILED");
    assert!(folder.read(&format!("{AWKWARD}/logs/merge.log")).contains("--shard 1/3"));
    assert!(folder.read(&format!("{AWKWARD}/logs/shard-2.log")).contains("Shard 2/3 is done"));

    let printed = folder.ok(&format!("slurm resubmit {saved}"));
    assert!(printed.starts_with("Submitted shard 1 of 3"), "{printed}");
    let [array, merge] = jobs(&printed);
    slurm(&format!("scontrol release {array},{merge}"));
    wait_for_state(&merge.to_string(), "COMPLETED");
    folder.ok(&format!("{RUN} --data whole"));
    folder.assert_same(&data, "whole");
    assert!(!folder.path("hit").exists() && !folder.path("plots").exists());
}

#[test]
#[ignore = "needs Slurm; .ci/slurm runs it"]
fn a_task_goes_on_after_its_time_limit_and_after_preemption() {
    slurm("sinfo");
    let (folder, saved) = (Folder::new(), r"'back\slash'");
    let submit =
        format!("slurm submit --shards 1 --checkpoint {saved} --requeues 2 -- analyze gaps -n 20");
    let [array, merge] = jobs(&folder.ok(&submit));
    let task = format!("{array}_0");
    let goes_on = |before| wait_for("more work", || folder.units_done(saved) > before);
    // The warning that Slurm gives before a time limit, and what it does to pre-empt.
    let warn = format!("scancel --batch --signal=USR1 {task}");
    goes_on(0);
    for stop in [&warn, &format!("scontrol requeue {task}")] {
        slurm(stop);
        wait_for_state(&task, "PENDING");
        assert_eq!(state(&merge.to_string()), "PENDING");
        let before = folder.units_done(saved);
        // Slurm would keep it waiting for two minutes, and needs a moment to forget its last run.
        slurm(&format!("scontrol update JobId={task} StartTime=now+2"));
        goes_on(before);
    }
    slurm(&warn);
    wait_for_state(&task, "FAILED");
    wait_for_state(&merge.to_string(), "FAILED");
    assert_eq!(folder.read(r"back\slash/logs/queens.log").matches("Saved in").count(), 3);
}
