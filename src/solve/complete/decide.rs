//! Decides whether a position can be completed, on all threads: local search first, then the tree.
//!
//! ```text
//! few rows are open: plain search decides
//! local search finds a completion: that is the answer
//! stacks = the roots of the pruned tree
//! while a stack has a node, and work is left:
//!     divide the stacks, the more the longer this has gone on
//!     give each a turn, side by side
//! ```
//!
//! Several stacks of nodes take turns. Each turn is a fixed amount of work, and the first stack to
//! find a completion gives the answer, so threads never change it.

use std::ops::ControlFlow;

use super::effort::{Effort, Stop};
use super::model::MOST_CELLS;
use super::nodes::Stack;
use super::partial::Partial;
use super::rounds::Divisible;
use super::search::{Part, Problem, Turn};
use super::{Settings, endgame, repair};
use crate::generator::Generator;
use crate::job::in_order;
use crate::{Arrangement, Context, Result};

/// More stacks keep more threads busy, take more memory, and waste more work once one finds a
/// completion.
const MOST_STACKS: usize = 64;
/// The search gains a stack each time that it has done the work of this many turns.
const TURNS_FOR_STACK: u64 = 16;
/// A turn is about one part in this many of the work so far, so that the last one wastes little.
const TURN_SHARE: u64 = 512;
/// The longest turn, in batches. Longer turns wait less for each other, and stop later.
const LONGEST_TURN: u64 = 1024;
/// A try that is cut short is lost. So once one part in this many of its work is done, the tree is
/// probed, and the try ends if it is clearly too large. Sooner would lose more lucky completions.
const FORECAST_AFTER: u64 = 8;
/// The probes of that forecast. More are closer, and delay the search.
const PROBES: u64 = 6;
/// The [work](super::effort) of local search and of the model, for each pair of an open row and an
/// open column.
const SETUP_WORK: u64 = 30;

/// A completion of a position, or `None` once it is proved to have none.
pub(super) fn decide(
    position: &Partial,
    settings: Settings,
    effort: &mut Effort,
    cx: &Context,
) -> Result<Option<Arrangement>, Stop> {
    let open = position.open_rows().len();
    if open <= settings.endgame {
        return Ok(endgame::first(position, effort, cx)?);
    }
    effort.add(0, SETUP_WORK * (open * open) as u64);
    if open >= settings.repair_from
        && let Some(found) = repair::complete(position, cx)?
    {
        return Ok(Some(found));
    }
    match Problem::new(position, settings)? {
        Some(problem) => search_in_turns(&problem, settings, effort, cx),
        None => Ok(None),
    }
}

/// Searches the pruned tree, unless that takes more than the `effort` allows.
fn search_in_turns(
    problem: &Problem,
    settings: Settings,
    effort: &mut Effort,
    cx: &Context,
) -> Result<Option<Arrangement>, Stop> {
    effort.allow(problem.least_limit());
    let mut stacks = problem.roots(effort, cx)?;
    let roots = Part::Nodes(stacks.concat());
    let (work_before, nodes_before, allowed) = (effort.work, effort.nodes, effort.left());
    let mut forecast_at = Some(allowed / FORECAST_AFTER);
    // All the stacks together take no more memory than one stack of the largest model.
    let most_stacks = (MOST_CELLS / problem.model.cells.len()).min(MOST_STACKS);
    while !stacks.is_empty() {
        effort.check()?;
        let work = effort.work - work_before;
        if forecast_at.take_if(|at| work > *at).is_some() {
            let work_for_node = work as f64 / (effort.nodes - nodes_before) as f64;
            if forecast_nodes(problem, &roots, cx)? * work_for_node > allowed as f64 {
                return Err(Stop::TooLong);
            }
        }
        // Turns get longer and stacks more as the search proves hard, to keep more threads busy.
        let batches_done = work / problem.batch_work();
        let batches = settings.turn.max(batches_done / TURN_SHARE).min(LONGEST_TURN);
        let wanted = stacks_wanted(batches_done, batches).min(most_stacks);
        divide(&mut stacks, wanted, problem.model.stride());

        let turn = |stack, cx: &Context| problem.work(stack, batches * problem.batch_work(), cx);
        let (mut found, all) = (None, std::mem::take(&mut stacks));
        in_order(cx, all.into_iter(), MOST_STACKS, turn, |turn: Turn| {
            effort.add(turn.nodes, turn.work);
            cx.report("searching for a completion", effort.nodes, None);
            stacks.extend((!turn.left.is_empty()).then_some(turn.left));
            found = turn.found;
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// About how many nodes the whole tree has, or 0 if it is too deep to probe.
fn forecast_nodes(problem: &Problem, roots: &Part, cx: &Context) -> Result<f64> {
    let probe = |stream| problem.probe(roots, &mut Generator::new(0, stream), cx);
    let nodes = (0..PROBES).map(probe).sum::<Result<Option<f64>>>()?;
    Ok(nodes.unwrap_or(0.0) / PROBES as f64)
}

/// One stack for the first turn, in which most questions end. After that there is an even number,
/// since an odd one would leave one of two threads idle for a whole turn.
fn stacks_wanted(batches_done: u64, batches_in_turn: u64) -> usize {
    if batches_done == 0 {
        return 1;
    }
    let gained = batches_done / batches_in_turn / TURNS_FOR_STACK;
    2 * (1 + gained as usize / 2)
}

/// Splits the longest stack in two, until there are `wanted`. The halves take its nodes by turns,
/// so that each gets some of the large subtrees, which lie at the bottom.
fn divide(stacks: &mut Vec<Stack>, wanted: usize, stride: usize) {
    while stacks.len() < wanted
        && let Some(longest) = stacks.iter_mut().max_by_key(|stack| stack.len())
        && longest.len() >= 2 * stride
    {
        let mut halves = [Stack::new(), Stack::new()];
        for (index, node) in longest.chunks(stride).enumerate() {
            halves[index % 2].extend_from_slice(node);
        }
        let [first, second] = halves;
        *longest = first;
        stacks.push(second);
    }
}
