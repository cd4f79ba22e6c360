//! Runs whole processes, and states their times as multiples of the plain walk's.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A quick command is repeated for about this long, and its best time is kept.
const REPEAT_SECONDS: f64 = 2.0;

pub struct Bench {
    plain: BTreeMap<u32, Plain>,
    folder: tempfile::TempDir,
}

#[derive(Clone, Copy)]
pub struct Plain {
    pub seconds: f64,
    pub leaves: u64,
}

pub struct Timing {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

impl Bench {
    pub fn new() -> Self {
        Self { plain: BTreeMap::new(), folder: tempfile::tempdir().expect("a scratch folder") }
    }

    /// Plain(n), timed on first use. `PLAIN` may name another build of it, such as one in C.
    pub fn plain(&mut self, n: u32) -> Plain {
        *self.plain.entry(n).or_insert_with(|| {
            let started = Instant::now();
            let leaves = match std::env::var_os("PLAIN") {
                None => crate::plain::walk(n),
                Some(program) => {
                    let mut command = Command::new(program);
                    command.arg(n.to_string()).stdout(Stdio::piped());
                    once(command).output.trim().parse().expect("PLAIN prints the number of leaves")
                }
            };
            let seconds = started.elapsed().as_secs_f64();
            println!("  {:<58} {seconds:>8.3} s", format!("Plain({n})"));
            Plain { seconds, leaves }
        })
    }

    /// A file in the scratch folder, where the commands run.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// `queens` with these arguments, separated by spaces, and its output captured.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
        command.arg("--quiet").args(arguments.split_whitespace());
        command.current_dir(self.folder.path()).stdin(Stdio::null()).stdout(Stdio::piped());
        command
    }

    /// The best of a few runs of `queens`, or of one if it is slow.
    pub fn time(&self, arguments: &str) -> Timing {
        best(|| once(self.command(arguments)))
    }

    /// The same, with the output discarded.
    pub fn time_discarded(&self, arguments: &str) -> Timing {
        best(|| {
            let mut command = self.command(arguments);
            command.stdout(Stdio::null());
            once(command)
        })
    }

    /// The rows of a stored table, with the `options` that choose its sizes and its variant.
    pub fn rows(&self, table: &str, options: &str) -> Vec<serde_json::Value> {
        let json = once(self.command(&format!("table {table} --json {options}"))).output;
        serde_json::from_str(&json).expect("a table is a list of rows")
    }

    /// Prints a timing as a multiple of Plain(n).
    pub fn report(&mut self, work: &str, timing: &Timing, n: u32) {
        let Timing { seconds, megabytes, .. } = timing;
        let ratio = seconds / self.plain(n).seconds;
        let ratio = match ratio < 1.0 {
            true => format!("Plain({n}) / {:.1}", 1.0 / ratio),
            false => format!("Plain({n}) x {ratio:.2}"),
        };
        println!("  {work:<58} {seconds:>8.3} s {megabytes:>6.0} MB   {ratio}");
    }

    /// Prints what a thread on each core gains over one thread, as a share of what a process on each
    /// core gains. That is the most that the machine allows, since its cores may share their parts.
    pub fn report_scaling(&self, arguments: &str) {
        let cores = std::thread::available_parallelism().expect("the number of cores").get();
        let alone = format!("{arguments} --threads 1");
        let side_by_side = best(|| {
            let started = Instant::now();
            let timing = std::thread::scope(|scope| {
                for _ in 1..cores {
                    scope.spawn(|| once(self.command(&alone)));
                }
                once(self.command(&alone))
            });
            Timing { seconds: started.elapsed().as_secs_f64(), ..timing }
        });
        let (one, all) = (self.time(&alone), self.time(&format!("{arguments} --threads {cores}")));
        assert_eq!(one.output, all.output);
        let threads = one.seconds / all.seconds;
        let processes = cores as f64 * one.seconds / side_by_side.seconds;
        let share = 100.0 * threads / processes;
        println!(
            "  {arguments}: {cores} threads gain {threads:.2}, {cores} processes {processes:.2}: {share:.0}%"
        );
    }
}

/// Runs a command, which has to succeed.
pub fn once(mut command: Command) -> Timing {
    let started = Instant::now();
    let mut child = command.spawn().expect("the command starts");
    let mut output = String::new();
    if let Some(mut stdout) = child.stdout.take() {
        stdout.read_to_string(&mut output).expect("the output is text");
    }
    let ended = child.wait4().expect("the command ends");
    let seconds = started.elapsed().as_secs_f64();
    assert!(ended.status.success(), "{command:?} failed");
    let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Timing { seconds, cpu_seconds, megabytes: ended.rusage.maxrss as f64 / 1e6, output }
}

pub fn best(mut run: impl FnMut() -> Timing) -> Timing {
    let started = Instant::now();
    let mut best = run();
    while started.elapsed().as_secs_f64() < REPEAT_SECONDS {
        best = std::cmp::min_by(best, run(), |a, b| a.seconds.total_cmp(&b.seconds));
    }
    best
}
