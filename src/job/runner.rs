//! Runs units on all threads, and hands their results over in order.
//!
//! Threads take the next unit as they come free, so uneven units still keep every core busy.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;

use super::any_job::AnyJob;
use super::any_summary::AnySummary;
use super::context::Context;
use super::memory::check_memory;
use super::record::units_in;
use crate::Result;

/// How far a thread may run ahead of a slow unit. Fewer would save memory, and leave cores idle.
const SUMMARIES_AHEAD: usize = 1024;

/// Runs all of a job, and merges its summaries.
pub(super) fn run_whole(job: &AnyJob, cx: &Context) -> Result<Box<dyn AnySummary>> {
    let (all, mut whole) = (0..job.outline.units, (job.new_summary)());
    each_unit(job, &[all], &job.outline.id, 0, cx, &mut |_, _, summary| {
        whole.append(summary);
        job.has_ended(&*whole)
    })?;
    Ok(whole)
}

/// Takes a unit, the part that it lies in, and its summary. It tells whether the job has ended.
type UnitSink<'a> = dyn FnMut(u64, &Range<u64>, Box<dyn AnySummary>) -> Result<bool> + Send + 'a;

/// Runs the units of `parts`, and gives them to `sink` in order. Progress is shown under `label`,
/// and counts on from the units that were `done` before.
pub(super) fn each_unit(
    job: &AnyJob,
    parts: &[Range<u64>],
    label: &str,
    mut done: u64,
    cx: &Context,
    sink: &mut UnitSink,
) -> Result<()> {
    let count = units_in(parts.iter().cloned());
    let total = (!job.outline.open_ended).then_some(done + count);
    if count > 0 && job.memory(1) > 0 {
        let what = format!("`{}` on {} threads", job.outline.id, cx.threads());
        // Threads take address space of their own, so they are started first.
        if cx.threads() > 1 {
            cx.pool()?;
        }
        check_memory(&what, job.memory(cx.threads()), "use fewer threads, or a smaller n")?;
    }
    let units = parts.iter().flat_map(|part| part.clone().map(move |unit| (unit, part)));
    // The bound lets a lone unit run without threads.
    let units = units.take(count.try_into().unwrap_or(usize::MAX));
    let run = |(unit, part), cx: &Context| Ok((unit, part, job.run(unit, cx)?));
    in_order(cx, units, SUMMARIES_AHEAD, run, |(unit, part, summary)| {
        let has_ended = sink(unit, part, summary)?;
        done += 1;
        cx.report(label, done, total);
        Ok(if has_ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

/// Does `work` on each item in parallel, and gives the results to `sink` in the items' order,
/// until it breaks or something fails. At most `ahead` results a thread wait for their turn.
pub(crate) fn in_order<T, O: Send>(
    cx: &Context,
    items: impl Iterator<Item = T> + Send,
    ahead: usize,
    work: impl Fn(T, &Context) -> Result<O> + Sync,
    mut sink: impl FnMut(O) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let few = items.size_hint().1.is_some_and(|most| most <= 1);
    // Inside a unit, the other threads are taken, and may be waiting for this one.
    if few || cx.threads() == 1 || cx.pool()?.current_thread_index().is_some() {
        for item in items {
            cx.check()?;
            if sink(work(item, cx)?)?.is_break() {
                break;
            }
        }
        return Ok(());
    }

    let pool = cx.pool()?;
    let ahead = ahead * pool.current_num_threads();
    let ended = Arc::new(AtomicBool::new(false));
    let cx = &cx.clone().with_cancel(ended.clone());
    let items = Mutex::new(items.fuse().enumerate());
    let results = Mutex::new(Results { next: 0, waiting: VecDeque::new(), sink, outcome: Ok(()) });
    let moved = Condvar::new();
    let end = || {
        let _held = lock(&results);
        ended.store(true, Ordering::Relaxed);
        moved.notify_all();
    };
    let running = || !ended.load(Ordering::Relaxed);
    let take = || lock(&items).next();

    on_each_thread(pool, &|| {
        let _guard = OnPanic(&end);
        while running()
            && let Some((index, item)) = take()
        {
            drop(
                moved.wait_while(lock(&results), |results| {
                    running() && index >= results.next + ahead
                }),
            );
            let result = cx.check().and_then(|()| work(item, cx));
            let mut results = lock(&results);
            if running() && results.deliver(index, result).is_break() {
                ended.store(true, Ordering::Relaxed);
            }
            moved.notify_all();
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

/// Takes the work by reference, so that rayon's code is not compiled again for each kind of it.
fn on_each_thread(pool: &ThreadPool, work: &(dyn Fn() + Sync)) {
    pool.broadcast(|_| work());
}

/// The results that wait for an earlier one.
struct Results<O, S> {
    next: usize,
    waiting: VecDeque<Option<Result<O>>>,
    sink: S,
    outcome: Result<()>,
}

impl<O, S: FnMut(O) -> Result<ControlFlow<()>>> Results<O, S> {
    /// An error waits for its turn too, so what came before it still reaches the sink.
    fn deliver(&mut self, index: usize, result: Result<O>) -> ControlFlow<()> {
        let place = index - self.next;
        if self.waiting.len() <= place {
            self.waiting.resize_with(place + 1, || None);
        }
        self.waiting[place] = Some(result);
        while let Some(result) = self.waiting.front_mut().and_then(Option::take) {
            self.waiting.pop_front();
            self.next += 1;
            match result.and_then(&mut self.sink) {
                Ok(flow) => flow?,
                Err(error) => {
                    self.outcome = Err(error);
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Keeps the other threads from waiting for ever on a unit that panicked.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use crate::{Job, Summary};

    /// Lists its units, with the early ones slow, until it has `wanted`; unit 5000 is faulty.
    struct List {
        wanted: usize,
        panics: bool,
    }

    impl Job for List {
        type Out = Vec<u64>;
        const OPEN_ENDED: bool = true;

        fn id(&self) -> String {
            "list".into()
        }

        fn units(&self) -> u64 {
            u64::MAX
        }

        fn run(&self, unit: u64, _: &Context) -> Result<Vec<u64>> {
            match unit {
                0..3 => std::thread::sleep(std::time::Duration::from_millis(20 - 5 * unit)),
                5000 if self.panics => panic!("unit 5000"),
                5000 => return Err(Error::Fault("unit 5000".into())),
                _ => {}
            }
            Ok(vec![unit])
        }

        fn done(&self, so_far: &Vec<u64>) -> bool {
            so_far.len() == self.wanted
        }
    }

    #[test]
    fn merges_in_order_and_stops_when_done() {
        for threads in [1, 2, 7] {
            let cx = Context::default().with_threads(threads);
            let listed = cx.run(&List { wanted: 5000, panics: false }).unwrap();
            assert!(listed.into_iter().eq(0..5000));
            let failed = cx.run(&List { wanted: 5001, panics: false });
            assert!(matches!(failed, Err(Error::Fault(_))));
        }
    }

    #[test]
    fn a_unit_may_run_a_job_of_its_own() {
        let cx = Context::default().with_threads(2);
        let nested = |unit, cx: &Context| match unit {
            0 => {
                // Long enough for the other thread to run as far ahead as it may.
                std::thread::sleep(std::time::Duration::from_millis(50));
                cx.run(&List { wanted: 9, panics: false })
            }
            _ => Ok(Vec::new()),
        };
        let mut listed = Vec::new();
        let sink = |more| {
            listed.merge(more);
            Ok(ControlFlow::Continue(()))
        };
        in_order(&cx, 0..100, 1, nested, sink).unwrap();
        assert!(listed.into_iter().eq(0..9));
    }

    #[test]
    #[should_panic = "unit 5000"]
    fn a_panic_in_a_unit_ends_the_run() {
        let _ = Context::default().with_threads(3).run(&List { wanted: 0, panics: true });
    }

    #[test]
    fn a_cancelled_run_is_interrupted() {
        let cx = Context::default().with_threads(2).with_cancel(Arc::new(true.into()));
        assert!(matches!(cx.run(&List { wanted: 9, panics: false }), Err(Error::Interrupted)));
    }
}
