//! Runs that are killed, and files that are damaged.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use queens::Kernel;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::wait_for;
use crate::common::Folder;

fn start(folder: &Folder, arguments: &str) -> Child {
    folder.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn send(child: &Child, signal: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
}

/// Returns the exit code, if the process lived to give one.
fn end(mut child: Child, signal: &str) -> Option<i32> {
    send(&child, signal);
    child.wait().unwrap().code()
}

#[test]
fn a_long_run_saves_as_it_goes_and_when_it_is_told_to_stop() {
    let folder = Folder::new();
    // Whether the signal saved more than the run had saved by itself.
    let stop = |signal: &str, code| {
        let before = folder.units_done("saved");
        let child = start(&folder, "analyze gaps -n 18 --checkpoint saved --threads 1 --no-plots");
        wait_for("a save", || folder.units_done("saved") > before);
        send(&child, "STOP");
        let seen = folder.units_done("saved");
        send(&child, signal);
        assert_eq!(end(child, "CONT"), code);
        folder.units_done("saved") > seen
    };
    stop("KILL", None);
    // A run may have saved by itself just before it was stopped, so it gets several tries.
    assert!((0..10).any(|_| stop("TERM", Some(143))));
    assert!((0..10).any(|_| stop("INT", Some(130))));
    assert_eq!(folder.files("saved").len(), 1);
}

#[test]
fn kills_never_change_the_answer_of_a_search() {
    let (folder, kernels) = (Folder::new(), Kernel::available());
    let mut random = SplitMix64::seed_from_u64(8);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    let cells: String = (1..=15).map(|at| format!(" --block {at},{at}")).collect();
    for (search, saved) in
        [(format!("complete -n 15{cells} --count"), "a"), ("first 47".into(), "b")]
    {
        let (whole, run) = (folder.ok(&search), format!("{search} --checkpoint {saved}"));
        for _ in 0..6 {
            let (kernel, shard) = (kernels[below(kernels.len())], ["", "--shard 1/2"][below(2)]);
            let child = start(&folder, &format!("{run} --kernel {kernel} {shard}"));
            std::thread::sleep(Duration::from_millis(below(700) as u64));
            end(child, ["KILL", "TERM"][below(2)]);
        }
        assert_eq!(folder.ok(&run), whole);
        assert_eq!(folder.ok(&format!("merge {saved}")), whole);
    }
}

#[test]
fn kills_and_damage_never_give_a_wrong_number() {
    const RUN: &str = "analyze symmetry gaps activity leaf-counts -n 14..15 --no-plots";
    let (folder, kernels) = (Folder::new(), Kernel::available());
    let mut random = SplitMix64::seed_from_u64(7);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    folder.ok(&format!("{RUN} --data whole"));
    let finish = || {
        folder.ok(&format!("{RUN} --checkpoint saved"));
        folder.assert_same("data", "whole");
        ["saved", "data"].iter().for_each(|old| fs::remove_dir_all(folder.path(old)).unwrap());
    };
    let (mut kills, mut damaged) = (0, 0);
    while kills < 50 || damaged < 20 {
        let (kernel, threads) = (kernels[below(kernels.len())], 1 + below(3));
        let shard = ["", "", "--shard 0/2", "--shard 2/3"][below(4)];
        let on = format!("--kernel {kernel} --threads {threads} {shard}");
        let child = start(&folder, &format!("{RUN} --checkpoint saved {on}"));
        // The first save comes after a tenth of a second.
        std::thread::sleep(Duration::from_micros(below(160_000) as u64));
        match end(child, ["KILL", "KILL", "KILL", "TERM"][below(4)]) {
            None => kills += 1,
            Some(0) if shard.is_empty() => finish(),
            Some(code) => assert!([0, 143].contains(&code), "exit {code}"),
        }

        let files = Vec::from_iter(folder.files("saved"));
        if files.is_empty() {
            continue;
        }
        let (name, good) = &files[below(files.len())];
        let (file, mut bad, place) = (format!("saved/{name}"), good.clone(), below(good.len()));
        match below(2) {
            0 => bad.truncate(place),
            _ => bad[place] ^= 1 + below(255) as u8,
        }
        folder.write(&file, &bad);
        let resume = format!("{RUN} --checkpoint saved");
        folder.fails([&resume, "merge saved"][below(2)], 1, &file);
        assert!(folder.files("saved")[name] == bad, "{file} was overwritten");
        damaged += 1;
        // The error offers two mends.
        match below(8) {
            0 => fs::remove_file(folder.path(&file)).unwrap(),
            _ => folder.write(&file, good),
        }
    }
    finish();
}
