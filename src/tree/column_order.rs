//! A variant's column order, in a form that is small enough for each node to carry.

use super::path::LARGEST;
use crate::Order;
use crate::board::{RandomKeys, set_bits};

#[derive(Clone, Copy)]
pub(super) enum ColumnOrder {
    LeftRight,
    /// The place of each column, which is the same in every row.
    Places([u8; LARGEST as usize]),
    Random(RandomKeys),
}

impl ColumnOrder {
    pub(super) fn new(order: &Order, n: u32) -> Self {
        match order {
            _ if order.is_ascending() => Self::LeftRight,
            Order::Random(seed) => Self::Random(RandomKeys::new(*seed, n)),
            _ => {
                let mut places = [0; _];
                for (place, column) in (0..).zip(order.columns(n, 1)) {
                    places[column as usize - 1] = place;
                }
                Self::Places(places)
            }
        }
    }

    pub(super) fn is_left_right(&self) -> bool {
        matches!(self, Self::LeftRight)
    }

    /// In a `row`, which counts from 0, the column with the lesser key is tried first. A key's lowest
    /// byte is its column.
    #[inline]
    pub(super) fn key(&self, row: usize, column: u8) -> u64 {
        match self {
            Self::LeftRight => column.into(),
            Self::Places(places) => {
                u64::from(places[usize::from(column) - 1]) << 8 | u64::from(column)
            }
            Self::Random(keys) => keys.of(row as u32 + 1, column.into()),
        }
    }

    /// The one of some `cells` of a row that is tried first. There has to be one.
    #[inline]
    pub(super) fn first(&self, row: usize, cells: u64) -> u64 {
        if self.is_left_right() || cells.is_power_of_two() {
            return cells & cells.wrapping_neg();
        }
        let least = columns_of(cells).fold(u64::MAX, |least, it| least.min(self.key(row, it)));
        1 << (least as u8 - 1)
    }

    /// The columns of some `cells` of a row, in the order that they are tried in.
    pub(super) fn sorted(&self, row: usize, cells: u64) -> Vec<u8> {
        let mut columns = Vec::from_iter(columns_of(cells));
        columns.sort_unstable_by_key(|&column| self.key(row, column));
        columns
    }
}

/// The columns of a mask, from the left. They count from 1.
#[inline]
pub(super) fn columns_of(cells: u64) -> impl Iterator<Item = u8> {
    set_bits(cells).map(|bit| bit as u8 + 1)
}
