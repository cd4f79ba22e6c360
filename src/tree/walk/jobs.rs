//! The jobs that show leaves to a pass in order: those of both halves of the list, or of one.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Mutex, OnceLock};

use super::cut::Pair;
use super::expansion::{Expansion, batch_rows, batches_below};
use super::halves::Halves;
use super::mirror::Pairs;
use super::partners::{Partners, leaves_before};
use crate::job::lock;
use crate::tree::{Cut, Leaves, Stretch};
use crate::{Context, Job, Result, Summary};

/// `visit` appends a batch of leaves to a summary `P`.
pub(crate) struct Walk<P, V> {
    id: String,
    cut: Cut,
    visit: V,
    summary: PhantomData<fn() -> P>,
    /// Where leaves are compared in a tree that has no mirror.
    counts: Option<Counts>,
}

/// The leaves before each unit, counted once.
#[derive(Default)]
struct Counts {
    before: OnceLock<Vec<u128>>,
    counting: Mutex<()>,
}

impl Counts {
    fn get(&self, cut: &Cut, cx: &Context) -> Result<&[u128]> {
        let _counting = lock(&self.counting);
        match self.before.get() {
            Some(before) => Ok(before),
            None => leaves_before(cut, cx).map(|before| &self.before.get_or_init(|| before)[..]),
        }
    }
}

impl<P: Summary, V: Fn(&mut P, &Leaves)> Walk<P, V> {
    /// It also compares each leaf with the one as far from the list's other end.
    pub(crate) fn new(id: &str, cut: Cut, visit: V) -> Self {
        let counts = (!cut.has_mirror()).then(Counts::default);
        Self { id: format!("{id} {cut}"), cut, visit, summary: PhantomData, counts }
    }

    /// Leaves that comparison out where it is slow, which is without a mirror.
    pub(crate) fn unpaired(self) -> Self {
        match self.counts {
            None => self,
            Some(_) => Self { id: self.id + " unpaired", counts: None, ..self },
        }
    }

    /// Walks a subtree and its mirror side by side.
    fn walk_pair(&self, unit: u64, batches: &mut Batches, cx: &Context) -> Result<Halves<P>> {
        let mut halves = Halves::<P>::default();
        let mut pending: Vec<Pair> = self.cut.pair(unit).into_iter().collect();
        while let Some(pair) = pending.pop() {
            let Pair { left, right } = &pair;
            // Subtrees that fork differently are compared whole, so that the mismatch shows.
            let fork_alike = left.free().count_ones() == right.free().count_ones();
            if left.rows_left() > batch_rows(left) && !left.is_leaf() && fork_alike {
                let children = left.children().rev().zip(right.children());
                pending.extend(children.map(|(left, right)| Pair { left, right }));
                continue;
            }
            cx.check()?;
            batches.left.expand(left, cx.kernel());
            batches.right.expand(right, cx.kernel());
            halves.pairs.merge(Pairs::compare(&batches.left, &batches.right, cx.kernel()));
            (self.visit)(&mut halves.left, &batches.left);
            if !pair.is_single() {
                let mut earlier = P::default();
                (self.visit)(&mut earlier, &batches.right);
                halves.right.prepend(earlier);
            }
        }
        Ok(halves)
    }

    /// Walks one subtree of a tree that has no mirror. The whole list counts as its left half.
    fn walk_one(&self, unit: u64, batch: &mut Leaves, cx: &Context) -> Result<Halves<P>> {
        let mut halves = Halves::<P>::default();
        let before = self.counts.as_ref().map(|counts| counts.get(&self.cut, cx)).transpose()?;
        let mut partners = before.map(|before| Partners::new(&self.cut, before, unit));
        for root in batches_below(&self.cut.subtree(unit)) {
            cx.check()?;
            batch.expand(&root, cx.kernel());
            if let Some(partners) = &mut partners {
                halves.pairs.merge(partners.compare(batch, cx)?);
            }
            (self.visit)(&mut halves.left, batch);
        }
        Ok(halves)
    }
}

/// The subtrees that are being compared.
struct Batches {
    left: Leaves,
    right: Leaves,
}

// Buffers are kept from one unit to the next. They are taken out while in use, since a visitor may
// run a walk of its own.
thread_local! {
    static BATCHES: Cell<Option<Batches>> = const { Cell::new(None) };
    static EXPANSION: Cell<Expansion> = Cell::default();
}

impl<P: Summary, V: Fn(&mut P, &Leaves) + Sync> Job for Walk<P, V> {
    type Out = Halves<P>;

    fn id(&self) -> String {
        self.id.clone()
    }

    fn units(&self) -> u64 {
        self.cut.units()
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<Halves<P>> {
        let root = self.cut.root();
        let fresh = || Batches { left: Leaves::new(&root), right: Leaves::new(&root) };
        let mut batches = BATCHES.take().unwrap_or_else(fresh);
        let halves = match self.cut.has_mirror() {
            true => self.walk_pair(unit, &mut batches, cx),
            false => self.walk_one(unit, &mut batches.left, cx),
        };
        BATCHES.set(Some(batches));
        halves
    }
}

/// The left half alone, and without columns, for a pass that may rely on the right half being its
/// mirror. A middle leaf belongs to neither. Of a tree that has no mirror, it walks the whole list.
pub(crate) struct HalfWalk<P> {
    pub id: &'static str,
    pub cut: Cut,
    /// Appends some leaves to a summary.
    pub visit: fn(&mut P, Stretch),
}

impl<P: Summary> Job for HalfWalk<P> {
    type Out = P;

    fn id(&self) -> String {
        format!("{} {}", self.id, self.cut)
    }

    fn units(&self) -> u64 {
        self.cut.units()
    }

    fn run(&self, unit: u64, cx: &Context) -> Result<P> {
        let mut summary = P::default();
        let is_middle = |pair: &Pair| self.cut.has_mirror() && pair.is_single();
        if let Some(Pair { left, .. }) = self.cut.pair(unit).filter(|pair| !is_middle(pair)) {
            let mut expansion = EXPANSION.take();
            for root in batches_below(&left) {
                cx.check()?;
                (self.visit)(&mut summary, Stretch::below(&root, &mut expansion, cx.kernel()));
            }
            EXPANSION.set(expansion);
        }
        Ok(summary)
    }
}
