//! The pruned tree of one position, and the work on a stack of its nodes.
//!
//! ```text
//! stack = the roots
//! while the stack has a node:
//!     take up to sixteen nodes from its top               a batch
//!     scale:  weigh the lines of each node
//!     bound:  refute the node, or drop some of its cells
//!     branch: push its two children, with a queen on one cell and without
//!     a child has one cell in each row: that is a completion
//! ```
//!
//! [`decide`](super::decide) shares out such stacks among threads for a first try. A position that
//! takes longer goes to [`rounds`](super::rounds), for which this tree is [`Divisible`].

use std::collections::BinaryHeap;

use super::effort::{Effort, Stop};
use super::model::{CellLines, Model};
use super::nodes::{NodeLanes, Stack, upper_queens};
use super::partial::Partial;
use super::roots::{MOST_ROOTS, ROOT_SWEEPS, roots};
use super::rounds::{Divisible, Found};
use super::{Settings, squares};
use crate::generator::Generator;
use crate::kernel::{Routine, Simd, WIDTH};
use crate::{Arrangement, Context, Result};

/// Sweeps of scaling from a parent's weights. More prune better, and make each node dearer.
const SWEEPS: i32 = 5;
/// The work of finding the roots, in batches: it scales two batches, each for longer than usual.
const BATCHES_FOR_ROOTS: u64 = (2 * ROOT_SWEEPS / SWEEPS) as u64;
/// Past this many words in a stack, nodes are taken one at a time, so that it grows slowly.
const STACK_WORDS: usize = 1 << 19;
/// The most words in the parts of one split, which a run holds for each depth of its rounds.
const SPLIT_WORDS: usize = 1 << 23;
/// A batch's [work](super::effort) for each of its cells and lines.
const WORK_FOR_CELL: u64 = 90;
/// A thin tree may never be wide enough for all the parts of a split. So a split ends after this
/// many batches for each part that it was to make.
const SPLIT_BATCHES_FOR_PART: usize = 16;
/// A probe gives up after one part in this many of a first try's work.
const PROBE_SHARE: u64 = 8;
/// Any limit on work allows for one batch, so this one allows for no more.
const ONE_BATCH: u64 = 0;

/// A position, ready for the pruned tree.
pub(super) struct Problem<'a> {
    position: &'a Partial,
    pub(super) model: Model,
    settings: Settings,
}

/// What came of some batches.
pub(super) struct Turn {
    pub(super) found: Option<Arrangement>,
    /// The nodes that are still to be searched.
    pub(super) left: Stack,
    pub(super) nodes: u64,
    pub(super) work: u64,
}

impl<'a> Problem<'a> {
    /// For a position that has an open row. `None` if an open row or column has no free cell.
    pub(super) fn new(position: &'a Partial, settings: Settings) -> Result<Option<Self>> {
        let model = Model::new(position, settings.is_transposed)?;
        Ok(model.map(|model| Self { position, model, settings }))
    }

    /// The most work that one batch takes.
    pub(super) fn batch_work(&self) -> u64 {
        WORK_FOR_CELL * (self.model.cells.len() + self.model.lines()) as u64
    }

    /// The least work that a search has to be allowed. On a large board one way down the tree takes
    /// long, and with a lower limit it would never reach a leaf.
    pub(super) fn least_limit(&self) -> u64 {
        self.settings.descents * self.model.rows.len() as u64 * self.batch_work()
    }

    /// The nodes to start from, each as a stack of its own. With none there is no completion.
    pub(super) fn roots(&self, effort: &mut Effort, cx: &Context) -> Result<Vec<Stack>> {
        effort.add(1, BATCHES_FOR_ROOTS * self.batch_work());
        roots(&self.model, cx)
    }

    /// For a search that has proved hard: a node for each pattern of a root, if these are few.
    fn by_patterns(&self, root: Stack) -> Stack {
        let model = &self.model;
        let most = self.settings.patterns.min(SPLIT_WORDS / MOST_ROOTS / model.stride());
        let Some(patterns) = squares::patterns(model, &model.lines_of(&root), most) else {
            return root;
        };
        let node = |pattern: Vec<bool>| {
            let upper = model.groups[0].clone().filter(|&line| pattern[line]).count() as i32;
            let fit = |cell: &CellLines| cell.iter().all(|&line| pattern[usize::from(line)]);
            upper_queens(&root).contains(&upper).then(|| model.narrowed(&root, upper, fit))
        };
        patterns.into_iter().filter_map(node).flatten().collect()
    }

    /// Works on the top of a stack until it is empty, a completion is found, or so much `work` is
    /// done. There is one batch at least.
    pub(super) fn work(&self, stack: Stack, work: u64, cx: &Context) -> Result<Turn> {
        let (queens, turn) = cx.kernel().run(Batches { model: &self.model, stack, work, cx })?;
        let found = queens.map(|queens| self.model.arrangement(self.position, &queens));
        Ok(Turn { found: found.transpose()?, ..turn })
    }

    /// The cells that a node has left, which stand for the size of its subtree.
    fn free_cells(&self, node: &[i32]) -> u32 {
        node[..self.model.words()].iter().map(|word| word.count_ones()).sum()
    }
}

/// A part of the tree, as rounds search it.
pub(super) enum Part {
    /// These nodes, and all below them.
    Nodes(Stack),
    /// A completion that a split came upon.
    Completion(Arrangement),
}

impl Divisible for Problem<'_> {
    type Part = Part;
    const WANTS_ONE: bool = true;

    /// Splits the nodes with the most free cells first, and gives each part a batch of nodes.
    fn split(&self, part: Option<&Part>, effort: &mut Effort, cx: &Context) -> Result<Vec<Part>> {
        let mut fresh = match part {
            None => self
                .roots(effort, cx)?
                .into_iter()
                .flat_map(|root| self.by_patterns(root))
                .collect(),
            Some(Part::Nodes(stack)) => stack.clone(),
            Some(Part::Completion(found)) => return Ok(vec![Part::Completion(found.clone())]),
        };
        let (stride, parts) = (self.model.stride(), self.settings.parts);
        let nodes_in_part = (SPLIT_WORDS / stride / parts).clamp(1, self.settings.nodes_in_part);
        let mut nodes = BinaryHeap::new();
        for batches in 0.. {
            nodes.extend(fresh.chunks(stride).map(|node| (self.free_cells(node), node.to_vec())));
            // Without one batch at least, a part could come back as it was, round after round.
            let has_enough = batches > 0 && nodes.len() >= parts * nodes_in_part;
            let is_thin = batches > SPLIT_BATCHES_FOR_PART * parts;
            if nodes.is_empty() || has_enough || is_thin {
                break;
            }
            let largest = (0..WIDTH).map_while(|_| nodes.pop()).flat_map(|(_, node)| node);
            let turn = self.work(largest.collect(), ONE_BATCH, cx)?;
            effort.add(turn.nodes, turn.work);
            if let Some(found) = turn.found {
                return Ok(vec![Part::Completion(found)]);
            }
            fresh = turn.left;
        }
        // The smallest node of a part goes on top of its stack, and so is searched first.
        let part = |nodes: &[(u32, Stack)]| {
            Part::Nodes(nodes.iter().rev().flat_map(|it| &it.1).copied().collect())
        };
        Ok(nodes.into_sorted_vec().chunks(nodes_in_part).map(part).collect())
    }

    fn search(&self, part: &Part, effort: &mut Effort, cx: &Context) -> Result<Found, Stop> {
        let stack = match part {
            Part::Nodes(stack) => stack.clone(),
            Part::Completion(found) => return Ok(Some(found.clone()).into()),
        };
        effort.allow(self.least_limit());
        let Turn { found, left, nodes, work } = self.work(stack, effort.left(), cx)?;
        effort.add(nodes, work);
        if found.is_some() || left.is_empty() { Ok(found.into()) } else { Err(Stop::TooLong) }
    }

    /// Goes down level by level, and keeps a random batch of each. Each node that is kept then
    /// stands for those that were not. `None` if the tree is too deep for a probe.
    fn probe(&self, part: &Part, random: &mut Generator, cx: &Context) -> Result<Option<f64>> {
        let Part::Nodes(stack) = part else { return Ok(Some(0.0)) };
        let (mut level, stride) = (stack.clone(), self.model.stride());
        let mut effort = Effort::up_to(self.settings.alone / PROBE_SHARE);
        let (mut nodes, mut stands_for) = (0.0, 1.0);
        while !level.is_empty() {
            let mut all: Vec<&[i32]> = level.chunks(stride).collect();
            nodes += stands_for * all.len() as f64;
            stands_for *= (all.len() as f64 / WIDTH as f64).max(1.0);
            while all.len() > WIDTH {
                all.swap_remove(random.below(all.len() as u64) as usize);
            }
            let turn = self.work(all.concat(), ONE_BATCH, cx)?;
            effort.add(turn.nodes, turn.work);
            if effort.left() == 0 {
                return Ok(None);
            }
            level = turn.left;
        }
        Ok(Some(nodes))
    }
}

/// The loop of [`Problem::work`], on a kernel.
struct Batches<'a> {
    model: &'a Model,
    stack: Stack,
    work: u64,
    cx: &'a Context,
}

impl Routine for Batches<'_> {
    /// The cells of a completion, if one was found, and what else came of the batches.
    type Out = Result<(Option<Vec<CellLines>>, Turn)>;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Self::Out {
        let Self { model, mut stack, work: limit, cx } = self;
        let mut batch = NodeLanes::<S>::new(model);
        let (mut nodes, mut work, mut queens) = (0, 0, None);
        while queens.is_none() && !stack.is_empty() && (nodes == 0 || work < limit) {
            // A split and a probe hand over one whole batch, however large its nodes are.
            let is_first_batch = nodes == 0;
            let width = if is_first_batch || stack.len() < STACK_WORDS { WIDTH } else { 1 };
            let rest = stack.len().saturating_sub(width * model.stride());
            batch.load(&stack[rest..]);
            stack.truncate(rest);
            nodes += u64::from(batch.live.count_ones());
            work += WORK_FOR_CELL * (batch.entries.len() + model.lines()) as u64;
            batch.scale(SWEEPS, cx)?;
            batch.bound();
            queens = batch.branch(&mut stack);
        }
        Ok((queens, Turn { found: None, left: stack, nodes, work }))
    }
}
