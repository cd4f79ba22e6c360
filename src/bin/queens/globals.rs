//! The options that every command takes, and the context that they make.

use std::fmt::Display;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use queens::internal::positive;
use queens::{Context, Error, Kernel, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{output, progress};

const MOST_THREADS: usize = 4096;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<usize>,
    #[arg(long, global = true, value_name = "KERNEL", default_value = "auto")]
    #[arg(help = format!("Instruction set: auto, {}", Kernel::names().join(", ")))]
    pub kernel: Kernel,
    /// Print no progress and no notes
    #[arg(long, short, global = true)]
    quiet: bool,
    #[arg(skip)]
    signal: Arc<AtomicUsize>,
    #[arg(skip)]
    context: OnceLock<Context>,
}

impl Globals {
    /// From this call on, a first Ctrl-C, SIGTERM or SIGHUP only cancels the context, so that work
    /// can save and clean up. Call it after reading standard input, and poll it in every long loop.
    pub fn context(&self) -> &Context {
        self.context.get_or_init(|| {
            let cx = Context::default()
                .with_kernel(self.kernel)
                .with_threads(self.threads.unwrap_or(0))
                .with_cancel(self.catch_signals());
            if self.quiet || !std::io::stderr().is_terminal() {
                return cx;
            }
            cx.with_progress(progress::show)
        })
    }

    fn catch_signals(&self) -> Arc<AtomicBool> {
        let cancelled = Arc::new(AtomicBool::new(false));
        // A second Ctrl-C ends the process at once. A signal that cannot be caught does so too,
        // which leaves every file whole, so a failure here needs no report.
        let _ = flag::register_conditional_default(SIGINT, cancelled.clone());
        let catch = |signal| {
            let _ = flag::register_usize(signal, self.signal.clone(), signal as usize);
            let _ = flag::register(signal, cancelled.clone());
        };
        [SIGINT, SIGTERM].into_iter().for_each(catch);
        #[cfg(unix)]
        {
            // A closed terminal, unless `nohup` says to go on; and the warning of `ulimit -t`.
            [libc::SIGHUP, libc::SIGXCPU].into_iter().filter(|&it| !is_ignored(it)).for_each(catch);
            // A write past `ulimit -f` then fails like any other, and its draft is removed.
            let _ = flag::register(libc::SIGXFSZ, Arc::default());
        }
        cancelled
    }

    /// The shell's exit code for the signal that was caught.
    pub fn signal_code(&self) -> u8 {
        128 + self.signal.load(Ordering::Relaxed) as u8
    }

    /// Writes a line to standard error, unless `--quiet`.
    pub fn note(&self, line: impl Display) {
        if !self.quiet {
            output::warn(line);
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "signal-hook cannot ask without replacing the action")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills in the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

fn threads(text: &str) -> Result<usize> {
    match positive(text)? {
        count @ ..=MOST_THREADS => Ok(count),
        _ => Err(Error::Invalid(format!("give at most {MOST_THREADS} threads"))),
    }
}
