//! A long search as jobs, none of whose units takes more than a few seconds.
//!
//! Nobody can tell in advance which parts of a tree are large. So each unit has a limit on its
//! work, and what it leaves is split finer for the next round:
//!
//! ```text
//! open = the parts that the root splits into
//! while a part is open:                                 a round
//!     for each open part:                               a unit
//!         split it, and search its parts in turn until the limit is reached
//!     open = those that were not searched to their end
//! ```
//!
//! A part is named by its place in each split that leads to it, so a checkpoint holds only a few
//! numbers for each unit. A round has a result only when all its units are there, up to the one that
//! ends the search; so no part can be passed over.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::effort::{Effort, Stop, in_time};
use super::settings::{Cut, Settings};
use crate::generator::Generator;
use crate::job::{Single, lock};
use crate::{Arrangement, Context, Job, Result, Summary};

/// The parts that are probed for an estimate of a round. More are closer, and delay the round.
const PROBES: usize = 24;

/// A search whose tree can be split. The same part always splits and is searched alike.
pub(super) trait Divisible: Sync {
    type Part: Send + Sync;

    /// Whether the first completion ends the search.
    const WANTS_ONE: bool;

    /// Smaller parts that together hold each completion once: of the root, if there is no `part`.
    /// A part that cannot be split is itself, and is searched whatever the limit.
    fn split(
        &self,
        part: Option<&Self::Part>,
        effort: &mut Effort,
        cx: &Context,
    ) -> Result<Vec<Self::Part>>;

    fn search(&self, part: &Self::Part, effort: &mut Effort, cx: &Context) -> Result<Found, Stop>;

    /// A random number whose mean is the nodes that the search of a part takes, if there is one.
    fn probe(&self, _: &Self::Part, _: &mut Generator, _: &Context) -> Result<Option<f64>> {
        Ok(None)
    }
}

/// What some of the tree holds.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Found {
    pub(super) completions: u128,
    /// Those that were wanted, in no order.
    pub(super) kept: Vec<Arrangement>,
}

impl From<Option<Arrangement>> for Found {
    fn from(found: Option<Arrangement>) -> Self {
        Self { completions: found.is_some().into(), kept: Vec::from_iter(found) }
    }
}

/// What some units of a round came to.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Searched {
    pub(super) found: Found,
    pub(super) nodes: u64,
    /// The units that reached their limit, each with the places of the parts that it left.
    left: Vec<(u64, Range<u32>)>,
    has_ended: bool,
}

impl Summary for Searched {
    fn merge(&mut self, later: Self) {
        if !self.has_ended {
            self.found.completions += later.found.completions;
            self.found.kept.extend(later.found.kept);
            self.nodes += later.nodes;
            self.left.extend(later.left);
            self.has_ended = later.has_ended;
        }
    }
}

/// A part's place in each split, from the root's down.
type Path = Vec<u32>;

/// The rounds of one search, and how they are named.
pub(super) struct Rounds<'a> {
    /// Starts the id of each job.
    pub(super) id: &'a str,
    /// Starts the label of its progress.
    pub(super) label: &'a str,
    pub(super) settings: Settings,
}

impl Rounds<'_> {
    /// Adds each round to `whole` as it ends.
    pub(super) fn run<D: Divisible>(
        &self,
        tree: &D,
        whole: &mut Searched,
        cx: &Context,
    ) -> Result<()> {
        let cut = Cut::of_rounds(self.id, self.settings, cx);
        let splits = &Splits { tree, latest: Mutex::default() };
        let mut open: Vec<Path> =
            (0..splits.below(&[], cx)?.len() as u32).map(|at| vec![at]).collect();
        for number in 1.. {
            if open.is_empty() || whole.has_ended {
                break;
            }
            let id = format!("{} round={number}", cut.id);
            let round = Round { id, splits, open: &open, limit: cut.settings.unit };
            let nodes = if cx.is_watched() { round.estimate(cx)? } else { None };
            let nodes =
                nodes.map_or(String::new(), |nodes| format!(", about {nodes:.0e} nodes left"));
            let cx = cx.labelled(format!("{}; round {number}{nodes}", self.label));
            cx.report("", 0, Some(round.units()));
            let mut searched = cx.run(&round)?;
            let paths = |(unit, places): (u64, Range<u32>)| {
                let path = &open[unit as usize];
                places.map(move |place| [&path[..], &[place]].concat())
            };
            open = std::mem::take(&mut searched.left).into_iter().flat_map(paths).collect();
            whole.merge(searched);
        }
        Ok(())
    }
}

/// Finds parts from their paths.
struct Splits<'a, D: Divisible> {
    tree: &'a D,
    /// For each depth, the split that was last made. Neighbouring units share it.
    latest: Mutex<Vec<Split<D::Part>>>,
}

struct Split<P> {
    path: Path,
    parts: Arc<Vec<P>>,
}

impl<D: Divisible> Splits<'_, D> {
    fn below(&self, path: &[u32], cx: &Context) -> Result<Arc<Vec<D::Part>>> {
        if let Some(split) = lock(&self.latest).get(path.len()).filter(|split| split.path == path) {
            return Ok(split.parts.clone());
        }
        let parts = Arc::new(self.split(path, &mut Effort::unlimited(), cx)?);
        let mut latest = lock(&self.latest);
        if latest.len() >= path.len() {
            latest.truncate(path.len());
            latest.push(Split { path: path.to_vec(), parts: parts.clone() });
        }
        Ok(parts)
    }

    fn split(&self, path: &[u32], effort: &mut Effort, cx: &Context) -> Result<Vec<D::Part>> {
        match path.split_last() {
            None => self.tree.split(None, effort, cx),
            Some((&place, above)) => {
                self.tree.split(Some(&self.below(above, cx)?[place as usize]), effort, cx)
            }
        }
    }
}

struct Round<'a, D: Divisible> {
    id: String,
    splits: &'a Splits<'a, D>,
    open: &'a [Path],
    limit: u64,
}

impl<D: Divisible> Round<'_, D> {
    /// Roughly the nodes below all its parts.
    fn estimate(&self, cx: &Context) -> Result<Option<f64>> {
        let (random, stride) = (&mut Generator::new(0, 0), self.open.len().div_ceil(PROBES));
        let probe = |paths: &[Path]| {
            let path = &paths[random.below(paths.len() as u64) as usize];
            let parts = self.splits.below(&path[..path.len() - 1], cx)?;
            let nodes =
                self.splits.tree.probe(&parts[path[path.len() - 1] as usize], random, cx)?;
            Ok(nodes.map(|nodes| nodes * paths.len() as f64))
        };
        self.open.chunks(stride).map(probe).sum()
    }
}

impl<D: Divisible> Job for Round<'_, D> {
    type Out = Searched;
    const ROUND: bool = true;

    fn id(&self) -> String {
        self.id.clone()
    }

    fn units(&self) -> u64 {
        self.open.len() as u64
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<Searched> {
        let (mut effort, mut searched) = (Effort::up_to(self.limit), Searched::default());
        let cx = &cx.unwatched();
        let parts = self.splits.split(&self.open[unit as usize], &mut effort, cx)?;
        for (place, part) in (0..).zip(&parts) {
            // The work on a part that is cut short is lost, so none is begun near the limit.
            let found = match place > 0 && effort.is_half_spent() {
                true => None,
                false => in_time(self.splits.tree.search(part, &mut effort, cx))?,
            };
            let Some(found) = found else {
                searched.left.push((unit, place..parts.len() as u32));
                break;
            };
            let has_ended = D::WANTS_ONE && found.completions > 0;
            searched.merge(Searched { found, has_ended, ..Searched::default() });
            if has_ended {
                break;
            }
        }
        Ok(Searched { nodes: effort.nodes, ..searched })
    }

    fn done(&self, so_far: &Searched) -> bool {
        so_far.has_ended
    }
}

/// Does a few seconds of `work` that cannot be shared out, as a round of one unit.
pub(super) fn alone<T: Send + Serialize + DeserializeOwned + 'static>(
    id: String,
    work: impl Fn(&Context) -> Result<T> + Sync,
    cx: &Context,
) -> Result<T> {
    let lost = || crate::Error::Fault("a checkpoint holds a round without its result".into());
    // The work reports for itself; the job would only add "1 of 1".
    let work = |unit: &Context| Ok(vec![work(&unit.watched_as(cx))?]);
    cx.unwatched().run(&Single::new(id, work).into_round())?.pop().ok_or_else(lost)
}
