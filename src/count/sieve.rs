//! Sorts a quarter's placements into strips, so that those of a strip share some diagonals.
//!
//! A partner that uses one of those diagonals need not meet the strip at all, and each shared
//! central diagonal spares it nearly half of its partners. So the sieve keeps taking the best group
//! that is left: it narrows the placements down by their commonest diagonal, again and again, for as
//! long as enough half lanes can be filled. Any grouping gives the same counts.

use super::lines::{central, central_diagonals};
use super::quarter::Quarter;
use super::strips::{HALF_BITS, HALVES, Member, Strip};
use crate::board::set_bits;

/// About how many placements are looked at to find the commonest diagonal. More find it more
/// surely, and take longer.
const SAMPLE: usize = 64;

/// The placements that are not yet in a strip, or those of them that use the `common` diagonals.
#[derive(Default)]
struct Group {
    members: Vec<Member>,
    runs: Vec<Run>,
    common: u64,
}

/// A group's members that may share a half lane: those on one column set.
#[derive(Clone, Copy)]
struct Run {
    /// Its position among the runs of the pool.
    number: usize,
    start: usize,
    len: usize,
    /// The set's placements that are not yet in a strip.
    left: usize,
}

impl Run {
    /// The half lanes that this run may fill. One may be short, if the set then needs no more in all.
    fn halves(&self) -> usize {
        self.left.div_ceil(HALF_BITS) - (self.left - self.len).div_ceil(HALF_BITS)
    }
}

/// The placements as strips, in at most about `groups` groups.
pub(super) fn into_strips(quarter: &Quarter, groups: usize) -> Vec<Strip> {
    let n = quarter.n;
    // Only the central diagonals can be filtered by.
    let mut lengths = [0; 64];
    for (distance, bit) in central_diagonals(n, quarter.rows.parity ^ quarter.column_parity) {
        lengths[bit as usize] = (n - distance) * u32::from(central(n, 1 << bit) != 0);
    }
    let mut pool = Group::whole(quarter);
    let fewest = HALVES.max(pool.halves() / groups);
    let mut strips = Vec::with_capacity(pool.halves().div_ceil(HALVES));
    let mut add =
        |common, members: &[Member]| Strip::add_half(&mut strips, central(n, common), members);
    let [mut best, mut next] = [Group::default(), Group::default()];
    while pool.narrow(&lengths, fewest, &mut best) {
        while best.narrow(&lengths, fewest, &mut next) {
            std::mem::swap(&mut best, &mut next);
        }
        let halves = best.halves() / HALVES * HALVES;
        pool.remove(&best.runs, best.common, halves, &mut add);
    }
    pool.remove(&pool.runs.clone(), 0, usize::MAX, &mut add);
    strips.iter_mut().for_each(Strip::slice);
    strips
}

impl Group {
    fn whole(quarter: &Quarter) -> Self {
        let mut members = Vec::with_capacity(quarter.placements.len());
        for (set, ends) in (0..).zip(quarter.bounds.windows(2)) {
            let own = &quarter.placements[ends[0]..ends[1]];
            members.extend(own.iter().map(|it| Member { diagonals: it.diagonals, set }));
        }
        let run = |(number, ends): (usize, &[usize])| Run {
            number,
            start: ends[0],
            len: ends[1] - ends[0],
            left: ends[1] - ends[0],
        };
        Self { runs: quarter.bounds.windows(2).enumerate().map(run).collect(), members, common: 0 }
    }

    fn halves(&self) -> usize {
        self.runs.iter().map(Run::halves).sum()
    }

    /// The further diagonal with the most users x length, as a mask.
    fn commonest(&self, lengths: &[u32; 64]) -> Option<u64> {
        let mut users = [0; 64];
        let step = self.runs.iter().map(|run| run.len).sum::<usize>() / SAMPLE + 1;
        let mut skip = 0;
        for run in &self.runs {
            while skip < run.len {
                let further = self.members[run.start + skip].diagonals & !self.common;
                set_bits(further).for_each(|diagonal| users[diagonal] += 1);
                skip += step;
            }
            skip -= run.len;
        }
        let (score, bit) = (0..64).map(|bit| (users[bit] * lengths[bit], bit)).max()?;
        (score > 0).then_some(1 << bit)
    }

    /// Makes `into` the users of the commonest diagonal, and says if they fill `fewest` half lanes.
    fn narrow(&self, lengths: &[u32; 64], fewest: usize, into: &mut Self) -> bool {
        let Some(diagonal) = self.commonest(lengths) else { return false };
        into.common = self.common | diagonal;
        into.runs.clear();
        into.members.resize(into.members.len().max(self.members.len()), Member::default());
        let (members, mut start) = (&mut into.members[..], 0);
        for run in &self.runs {
            let mut end = start;
            for &member in &self.members[run.start..][..run.len] {
                members[end] = member;
                end += usize::from(member.diagonals & diagonal != 0);
            }
            let run = Run { start, len: end - start, ..*run };
            if run.halves() > 0 {
                into.runs.push(run);
                start = end;
            }
        }
        into.halves() >= fewest
    }

    /// Moves up to `halves` half lanes of a group from the pool into strips.
    fn remove(
        &mut self,
        runs: &[Run],
        common: u64,
        mut halves: usize,
        add: &mut impl FnMut(u64, &[Member]),
    ) {
        let mut taken = Vec::new();
        for run in runs {
            let wanted = run.len.min(run.halves().min(halves) * HALF_BITS);
            halves -= wanted.div_ceil(HALF_BITS);
            let own = &mut self.runs[run.number];
            let members = &mut self.members[own.start..][..own.len];
            taken.resize(wanted + 1, Member::default());
            let mut count = 0;
            for at in 0..members.len() {
                let member = members[at];
                (members[at - count], taken[count]) = (member, member);
                count += usize::from((member.diagonals & common == common) & (count < wanted));
            }
            own.len -= wanted;
            own.left -= wanted;
            for members in taken[..wanted].chunks(HALF_BITS) {
                add(common, members);
            }
        }
    }
}
