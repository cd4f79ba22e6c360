//! The progress bar on standard error. It appears only once work has lasted a moment.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use queens::job::Progress;

/// Work that ends sooner gets no bar.
const DELAY: Duration = Duration::from_millis(300);

fn current() -> MutexGuard<'static, Option<Work>> {
    static CURRENT: Mutex<Option<Work>> = Mutex::new(None);
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The work that last reported, with its bar once it has one.
struct Work {
    label: String,
    since: Instant,
    bar: Option<ProgressBar>,
}

impl Drop for Work {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

pub fn show(progress: Progress<'_>) {
    let mut work = current();
    work.take_if(|work| work.label != progress.label);
    let work = work.get_or_insert_with(|| Work {
        label: progress.label.to_owned(),
        since: Instant::now(),
        bar: None,
    });
    if work.since.elapsed() >= DELAY {
        work.bar.get_or_insert_with(|| bar(progress)).set_position(progress.done);
    }
}

/// Takes the bar away, so that a line can be printed.
pub fn clear() {
    *current() = None;
}

fn bar(progress: Progress<'_>) -> ProgressBar {
    let template = match progress.total {
        Some(_) => "{msg} {wide_bar} {percent:>3}%  {rate}  {eta} left",
        None => "{msg} {spinner} {human_pos} done  {rate}  {elapsed}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let rate = state.per_sec();
        let _ = write!(out, "{rate:.*}/s", if rate < 10.0 { 2 } else { 0 });
    };
    let style = ProgressStyle::with_template(template).expect("the template is fixed");
    let bar = ProgressBar::no_length()
        .with_style(style.with_key("rate", rate))
        .with_message(progress.label.to_owned())
        .with_elapsed(DELAY)
        .with_position(progress.done);
    if let Some(total) = progress.total {
        bar.set_length(total);
    }
    // What was done before the bar appeared says nothing about the rate.
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
