//! Nodes of the search, stored one after another, and worked on sixteen at a time.
//!
//! A node is a set of cells, a weight for each line and each group, and the least and the most
//! queens above the main diagonal. A placed queen is a cell with no rival left in the set.

use std::ops::RangeInclusive;

use super::force::Children;
use super::model::{CellLines, Entry, GROUPS, Model};
use crate::kernel::{Ints, Mask, Reals, Simd, WIDTH};

/// Nodes of one model, end to end.
pub(super) type Stack = Vec<i32>;

impl Model {
    /// The length of a node on a stack.
    pub(super) fn stride(&self) -> usize {
        self.words() + self.lines() + GROUPS + 2
    }

    /// The node that holds every completion.
    pub(super) fn root(&self) -> Stack {
        let mut node = vec![-1; self.words()];
        node[self.words() - 1] = (u32::MAX >> (32 * self.words() - self.cells.len())) as i32;
        node.resize(self.stride() - 2, 1f32.to_bits() as i32);
        node.extend([0, self.rows.len() as i32]);
        node
    }

    /// A copy of `node` with exactly so many `upper` queens, and only the cells that `fit`.
    pub(super) fn narrowed(
        &self,
        node: &[i32],
        upper: i32,
        fit: impl Fn(&CellLines) -> bool,
    ) -> Stack {
        let mut node = with_upper_queens(node, upper, upper);
        for (id, cell) in self.cells.iter().enumerate() {
            node[id / 32] &= !(i32::from(!fit(cell)) << (id % 32));
        }
        node
    }

    /// A node with the weights of `node`, so many `upper` queens, and the cells that are left, by
    /// their numbers.
    pub(super) fn rebuilt(
        &self,
        node: &[i32],
        upper: RangeInclusive<usize>,
        is_left: impl Fn(usize) -> bool,
    ) -> Stack {
        let mut node = with_upper_queens(node, *upper.start() as i32, *upper.end() as i32);
        node[..self.words()].fill(0);
        for id in 0..self.cells.len() {
            node[id / 32] |= i32::from(is_left(id)) << (id % 32);
        }
        node
    }

    /// For each line, whether `node` has a cell on it.
    pub(super) fn lines_of(&self, node: &[i32]) -> Vec<bool> {
        let mut has_cell = vec![false; self.lines()];
        let cells =
            self.cells.iter().enumerate().filter(|(id, _)| node[id / 32] >> (id % 32) & 1 == 1);
        cells.flat_map(|(_, cell)| cell).for_each(|&line| has_cell[usize::from(line)] = true);
        has_cell
    }
}

/// The numbers of queens that `node` may have above the main diagonal.
pub(super) fn upper_queens(node: &[i32]) -> RangeInclusive<i32> {
    node[node.len() - 2]..=node[node.len() - 1]
}

/// A copy of `node` that has from `least` to `most` queens above the main diagonal.
pub(super) fn with_upper_queens(node: &[i32], least: i32, most: i32) -> Stack {
    [&node[..node.len() - 2], &[least, most]].concat()
}

/// The least and the most queens on some diagonals.
#[derive(Clone, Copy)]
pub(super) struct Quota<S: Simd> {
    pub(super) least: Ints<S>,
    pub(super) most: Ints<S>,
}

/// A batch: up to sixteen nodes, one in each lane.
pub(super) struct NodeLanes<'a, S: Simd> {
    pub(super) model: &'a Model,
    /// The lanes whose node is not refuted.
    pub(super) live: Mask,
    /// The cells that are in some lane's set.
    pub(super) entries: Vec<Entry>,
    /// For each line, then for each group its cap: the weight of a diagonal that has room.
    pub(super) weights: Vec<Reals<S>>,
    /// The queens above the main diagonal.
    upper: Quota<S>,
    /// For each line, what its cells weigh without its own weight.
    pub(super) sums: Vec<Reals<S>>,
    /// Working space, as long as `weights`.
    pub(super) spare_reals: Vec<Reals<S>>,
    pub(super) spare_ints: Vec<Ints<S>>,
    pub(super) price_rises: Vec<Ints<S>>,
    pub(super) children: Children,
    /// The lanes' sets on their way from or to a stack: two, for a node's two children.
    sets: Vec<[Ints<S>; 2]>,
}

impl<'a, S: Simd> NodeLanes<'a, S> {
    #[inline(always)]
    pub(super) fn new(model: &'a Model) -> Self {
        let (zero, reals) = (Ints::all(0), vec![Reals::all(0.0); model.lines() + GROUPS]);
        Self {
            model,
            live: 0,
            entries: Vec::with_capacity(model.cells.len()),
            weights: reals.clone(),
            upper: Quota { least: zero, most: zero },
            sums: reals.clone(),
            spare_ints: vec![zero; reals.len()],
            price_rises: vec![zero; reals.len()],
            spare_reals: reals,
            children: Children::new(model),
            sets: vec![[zero; 2]; model.words()],
        }
    }

    /// The least and the most queens on the diagonals of each group.
    #[inline(always)]
    pub(super) fn quotas(&self) -> [Quota<S>; GROUPS] {
        let (all, Quota { least, most }) = (Ints::all(self.model.rows.len() as i32), self.upper);
        [
            Quota { least, most },
            Quota { least: all - most, most: all - least },
            Quota { least: all, most: all },
        ]
    }

    /// Takes 1 to 16 nodes. Idle lanes repeat the last, and are not live.
    #[inline(always)]
    pub(super) fn load(&mut self, nodes: &[i32]) {
        let stride = self.model.stride();
        let count = nodes.len() / stride;
        self.live = Mask::MAX >> (WIDTH - count);
        for lane in 0..WIDTH {
            let node = &nodes[lane.min(count - 1) * stride..][..stride];
            let (set, weights) = node.split_at(self.sets.len());
            for ([to, _], &word) in self.sets.iter_mut().zip(set) {
                to.lanes_mut()[lane] = word;
            }
            for (to, &bits) in self.weights.iter_mut().zip(weights) {
                to.lanes_mut()[lane] = bits;
            }
            self.upper.least.lanes_mut()[lane] = node[stride - 2];
            self.upper.most.lanes_mut()[lane] = node[stride - 1];
        }
        self.entries.clear();
        for (word, &[set, _]) in self.sets.iter().enumerate() {
            let mut rest = set.lanes().iter().fold(0, |union, &bits| union | bits as u32);
            while rest != 0 {
                let id = 32 * word as u32 + rest.trailing_zeros();
                let bit = Ints::all(1 << (id % 32));
                let lines = self.model.cells[id as usize];
                self.entries.push(Entry { lines, id, present: (set & bit).equals(bit) });
                rest &= rest - 1;
            }
        }
    }

    /// Pushes the live children, each with its parent's weights.
    #[inline(always)]
    pub(super) fn store(&mut self, stack: &mut Stack) {
        self.sets.fill([Ints::all(0); 2]);
        for entry in &self.children.entries {
            let bit = Ints::all(1 << (entry.id % 32));
            for (side, set) in self.sets[entry.id as usize / 32].iter_mut().enumerate() {
                *set = *set + bit.only((entry.present >> (side * WIDTH)) as Mask);
            }
        }
        for lane in 0..WIDTH {
            let mut twin = None;
            for side in (0..2).filter(|side| self.children.live >> (side * WIDTH + lane) & 1 == 1) {
                stack.extend(self.sets.iter().map(|sets| sets[side].lanes()[lane]));
                if let Some(weights) = twin.take() {
                    stack.extend_from_within(weights);
                    continue;
                }
                let start = stack.len();
                stack.extend(self.weights.iter().map(|weight| weight.lanes()[lane]));
                stack.extend([self.upper.least.lanes()[lane], self.upper.most.lanes()[lane]]);
                twin = Some(start..stack.len());
            }
        }
    }
}
