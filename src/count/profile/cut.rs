//! How the colourings are cut into numbered units.
//!
//! A unit is one colouring, its *root*, and those that add a few rows to it. Units come in *tiles*:
//! a few colourings of the even rows meet every colouring of the odd rows in turn, so that
//! neighbours share their placements. Checkpoints name units by number: a change here needs a new
//! job version.

use super::colouring::Colouring;
use super::inverted::InvertedBoard;
use crate::count::lines::{ByParity, EVEN, Lines, ODD, width};

/// The lengths in a unit. With more, fewer roots have both colours to join, but units take longer.
pub(super) const LENGTHS: u32 = 4;
/// The sets of even rows in a tile. With more, more threads can slice placements at once, but more
/// strips are held. A prime, so that no common number of shards keeps step with it.
pub(super) const TILE: usize = 11;

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub root: Colouring,
    pub longest: u32,
    /// How many units this one stands for under the mirror.
    pub images: u64,
}

struct Tile {
    first_unit: u64,
    /// What the units have in common, which is all but the root's rows.
    common: Unit,
    even_rows: Vec<Lines>,
    /// By size, so that the units that allow equally many ghosts come together.
    odd_rows: Vec<Lines>,
}

#[derive(Default)]
pub(super) struct Cut {
    pub units: u64,
    tiles: Vec<Tile>,
}

impl Cut {
    /// For the lengths from 0 up to `lengths`.
    pub(super) fn new(board: &InvertedBoard, lengths: u32) -> Self {
        let (mut cut, n) = (Self::default(), board.n);
        for longest in (0..lengths).rev().step_by(LENGTHS as usize) {
            let length = longest.saturating_sub(LENGTHS - 1);
            let sizes = |parity| 0..=width(length + 1, parity);
            let sets = |parity, size| Lines::subsets(length + 1, parity, size);
            let root = |even, odd| Colouring { n, length, light: ByParity { even, odd } };
            // Where the mirror swaps the colours, row 2 may as well be dark.
            let (images, never_light) =
                if board.halves_colourings() && length >= 2 { (2, 0b11) } else { (1, 1) };
            let odd: Vec<_> = sizes(ODD).flat_map(|size| sets(ODD, size)).collect();
            for size in sizes(EVEN) {
                let even: Vec<_> =
                    sets(EVEN, size).filter(|rows| rows.bits & never_light == 0).collect();
                for even_rows in even.chunks(TILE) {
                    let fits = |&rows: &Lines| root(even_rows[0], rows).fits();
                    let common = Unit { root: root(even_rows[0], odd[0]), longest, images };
                    cut.add(common, even_rows.to_vec(), odd.iter().copied().filter(fits).collect());
                }
            }
        }
        cut
    }

    fn add(&mut self, common: Unit, even_rows: Vec<Lines>, odd_rows: Vec<Lines>) {
        let first_unit = self.units;
        self.units += (even_rows.len() * odd_rows.len()) as u64;
        self.tiles.push(Tile { first_unit, common, even_rows, odd_rows });
    }

    pub(super) fn unit(&self, number: u64) -> Unit {
        let tile = &self.tiles[self.tiles.partition_point(|tile| tile.first_unit <= number) - 1];
        let within = (number - tile.first_unit) as usize;
        let round = within / tile.even_rows.len();
        // Each round starts with other even rows, so that shards dealt in turn meet them all.
        let even = tile.even_rows[(within + round) % tile.even_rows.len()];
        let light = ByParity { even, odd: tile.odd_rows[round] };
        Unit { root: Colouring { light, ..tile.common.root }, ..tile.common }
    }
}
