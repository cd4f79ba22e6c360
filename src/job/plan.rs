//! Estimates what a job costs by timing a sample of its units.
//!
//! The sample steps through the units by the golden ratio, so that it is spread evenly wherever
//! it stops. Time is the thread's own, which other work on the machine disturbs little.
//!
//! A sampled unit meets cold caches, where in a real run its neighbours have filled them. So it is run
//! twice. The second run is its own cost, and the first shows what the caches take to fill, of which
//! it pays [its share](Job::sharing_units).

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::any_job::AnyJob;
use super::context::Context;
use super::memory::resident;
use super::runner::{in_order, run_whole};
use super::shard::Outline;
use super::work::{Job, Single};
use crate::{Error, Result};

/// The longest that a job is sampled, unless the caller sets a time. Longer gives a smaller error, and a slower plan.
const SAMPLING: Duration = Duration::from_secs(10);
/// The longest that a job is tried, if it can only be run from its start.
const TRIAL: Duration = Duration::from_secs(1);
/// A sample ends early at this relative standard error.
const ENOUGH_ERROR: f64 = 0.03;
/// The error of a smaller or a shorter sample says little, since a few units hold much of the work.
const FEWEST_UNITS: f64 = 200.0;
const FEWEST_SECONDS: f64 = 0.5;
/// However short the time, so many units are sampled. The spread of fewer says nothing of the error.
const FEWEST_FOR_AN_ERROR: f64 = 8.0;
/// A slower unit is run only once, unless it shares something with its neighbours.
const QUICK: f64 = 0.25;

/// What a job would take on this kind of core.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cost {
    /// The job's id.
    pub id: String,
    /// Its units.
    pub units: u64,
    /// The time on one core.
    pub core_seconds: f64,
    /// The sample's, in seconds. Absent where `core_seconds` is only a lower bound.
    pub standard_error: Option<f64>,
    /// The memory on the context's threads.
    pub bytes: u64,
}

impl Cost {
    /// That of work which had not ended after this `time`.
    pub(crate) fn at_least(id: String, time: Duration) -> Self {
        let core_seconds = time.as_secs_f64();
        Self { id, units: 1, core_seconds, standard_error: None, bytes: resident() }
    }
}

/// The seconds that the sampled units took.
#[derive(Default)]
struct Times {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Times {
    fn add(&mut self, seconds: f64) {
        self.count += 1.0;
        self.sum += seconds;
        self.squares += seconds * seconds;
    }

    fn mean(&self) -> f64 {
        self.sum / self.count
    }

    fn standard_error(&self) -> f64 {
        let Self { count, sum, squares } = self;
        ((squares - sum * self.mean()).max(0.0) / (count * (count - 1.0))).sqrt()
    }

    fn are_enough(&self) -> bool {
        let is_precise = self.standard_error() <= ENOUGH_ERROR * self.mean();
        self.count > FEWEST_UNITS && self.sum > FEWEST_SECONDS && is_precise
    }
}

/// The core time of a whole job, as a [`Cost`] has it.
struct Time {
    seconds: f64,
    error: Option<f64>,
}

/// It samples for the whole of a `time` that is given, or until it has taken as many samples as there are units.
pub(crate) fn cost<J: Job>(job: &J, time: Option<Duration>, cx: &Context) -> Result<Cost> {
    cost_of_any(&AnyJob::of(job), time, cx)
}

fn cost_of_any(job: &AnyJob, time: Option<Duration>, cx: &Context) -> Result<Cost> {
    let cx = &cx.clone().with_mode(None);
    let before = resident();
    let Outline { id, units, open_ended, .. } = job.outline.clone();
    let time = if open_ended || units < 2 { trial(job, time, cx)? } else { sample(job, time, cx)? };
    if time.error.is_none() {
        // The time that ran out may be the caller's.
        cx.check()?;
    }
    let bytes = resident().max(before + job.memory(cx.threads()));
    Ok(Cost { id, units, core_seconds: time.seconds, standard_error: time.error, bytes })
}

/// A search has no units to sample, since each round depends on the one before.
pub(crate) fn search_cost(
    id: String,
    search: impl Fn(&Context) -> Result<()> + Sync,
    time: Option<Duration>,
    cx: &Context,
) -> Result<Cost> {
    cost(&Single::new(id, |cx: &Context| search(cx).map(|()| 0u128)), time, cx)
}

fn trial(job: &AnyJob, time: Option<Duration>, cx: &Context) -> Result<Time> {
    let (cx, started) =
        (cx.unwatched().with_threads(1).within(time.unwrap_or(TRIAL)), ThreadTime::now());
    let error = match run_whole(job, &cx) {
        Ok(_) => Some(0.0),
        Err(Error::TimedOut) => None,
        Err(error) => return Err(error),
    };
    Ok(Time { seconds: started.elapsed().as_secs_f64(), error })
}

fn sample(job: &AnyJob, time: Option<Duration>, cx: &Context) -> Result<Time> {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let (units, started) = (job.outline.units, Instant::now());
    let most = if time.is_some() { units } else { (units / 16).max(8).min(units) };
    let (sampling, sharing) = (time.unwrap_or(SAMPLING), job.sharing_units());
    // The deadline leaves the units that are under way the time to end.
    let longest_unit = sampling.max(SAMPLING).saturating_mul(3);
    let spread = |i: u64| ((u128::from(i.wrapping_mul(GOLDEN)) * u128::from(units)) >> 64) as u64;
    let time_unit = |unit, cx: &Context| {
        let once = || {
            let alone = cx.clone().with_threads(1).within(longest_unit);
            let started = ThreadTime::now();
            job.run(unit, &alone).map(|_| started.elapsed().as_secs_f64())
        };
        let cold = once()?;
        let warm = if cold < QUICK || sharing.is_some() { once()? } else { cold };
        Ok(warm + sharing.map_or(0.0, |units| (cold - warm).max(0.0) / units as f64))
    };
    let (mut times, label) = (Times::default(), format!("sampling {}", job.outline.id));
    let sampled = in_order(cx, (1..=most).map(spread), 4, time_unit, |seconds| {
        times.add(seconds);
        cx.report(&label, times.count as u64, None);
        let is_late = times.count >= FEWEST_FOR_AN_ERROR && started.elapsed() >= sampling;
        Ok(if time.is_none() && times.are_enough() || is_late { Break(()) } else { Continue(()) })
    });
    let units = units as f64;
    match sampled {
        Ok(()) => {
            Ok(Time { seconds: times.mean() * units, error: Some(times.standard_error() * units) })
        }
        Err(Error::TimedOut) => {
            Ok(Time { seconds: times.sum + longest_unit.as_secs_f64(), error: None })
        }
        Err(error) => Err(error),
    }
}
