//! The nodes that the pruned tree starts from: the whole position, or one for each number of queens
//! above the main diagonal.
//!
//! When the free cells form two crowded triangles, the fractional completions put, say, 10.5
//! queens in one. The nodes with 10 and 11 are then much tighter, and the tree shrinks some fiftyfold.
//! Where many numbers are possible each is nearly as hard as the whole, so the position stays whole.

use super::model::Model;
use super::nodes::{NodeLanes, Stack, with_upper_queens};
use super::triangles::Triangles;
use crate::kernel::{Routine, Simd};
use crate::{Context, Result};

/// Sweeps of scaling from no weights at all. More prune better, and delay every question.
pub(super) const ROOT_SWEEPS: i32 = 40;
/// The most roots into which a position is cut. Each is tighter, but each has to be searched.
pub(super) const MOST_ROOTS: usize = 4;
/// The numbers of upper queens that are tried on either side of the likeliest. With that one they
/// fit one batch.
const SPREAD: i32 = 7;

/// Finds the roots.
pub(super) fn roots(model: &Model, cx: &Context) -> Result<Vec<Stack>> {
    let (open, triangles) = (model.rows.len() as i32, Triangles::new(model));
    let allowed = |least, most| (least..=most).any(|k: i32| triangles.allow(k as usize));
    if !allowed(0, open) {
        return Ok(Vec::new());
    }
    let survivors = |nodes: &[i32]| cx.kernel().run(Survivors { model, nodes, cx });
    let (whole, upper_queens) = survivors(&model.root())?;
    let Some(root) = whole.first() else { return Ok(whole) };

    let likeliest = (upper_queens.round() as i32).clamp(0, open);
    let mut parts = Stack::new();
    for (least, most) in ranges(likeliest, open).filter(|&(least, most)| allowed(least, most)) {
        parts.extend(match least == most {
            true => model.narrowed(root, most, triangles.cells(most as usize)),
            false => with_upper_queens(root, least, most),
        });
    }
    let (parts, _) = survivors(&parts)?;
    Ok(if parts.len() <= MOST_ROOTS { parts } else { whole })
}

/// Those of `nodes` that the bound does not refute, without the cells that it drops. It is a routine
/// of its own, since each place that inlined it would compile all of the bound again.
struct Survivors<'a> {
    model: &'a Model,
    nodes: &'a [i32],
    cx: &'a Context,
}

impl Routine for Survivors<'_> {
    /// With the fractional number of queens that the first of `nodes` has above the main diagonal.
    type Out = Result<(Vec<Stack>, f32)>;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Self::Out {
        let Self { model, nodes, cx } = self;
        let mut batch = NodeLanes::<S>::new(model);
        batch.load(nodes);
        batch.scale(ROOT_SWEEPS, cx)?;
        batch.bound();
        // With no cell to split on, each node is its own only child.
        batch.children.split(model, &batch.entries, batch.live, &[]);
        let mut kept = Stack::new();
        batch.store(&mut kept);
        Ok((kept.chunks(model.stride()).map(<[i32]>::to_vec).collect(), batch.upper_queens()))
    }
}

/// Ranges that together are `0..=open`, the `likeliest` number first. Each is one number, but the
/// two outermost reach to the ends. One that would lie past an end is empty.
fn ranges(likeliest: i32, open: i32) -> impl Iterator<Item = (i32, i32)> {
    let offsets = [0].into_iter().chain((1..=SPREAD).flat_map(|offset| [-offset, offset]));
    offsets.map(move |offset| {
        let least = if offset == -SPREAD { 0 } else { (likeliest + offset).max(0) };
        let most = if offset == SPREAD { open } else { (likeliest + offset).min(open) };
        (least, most)
    })
}
