//! How new rows join those that a table has.

use std::collections::{HashMap, HashSet};

use super::cell::Kind;
use super::rows::{Row, Table};
use super::value::Value;

impl Table {
    /// Adds the rows of a table with the same columns, unsorted.
    pub(super) fn append(&mut self, later: &Self) {
        for (column, more) in self.columns.iter_mut().zip(&later.columns) {
            (0..more.len()).for_each(|row| column.push(more.kept(row)));
        }
        self.covered.extend(later.covered.ranges());
    }

    /// Puts `fresh` in place of the rows of the same sizes. Rows of other settings stay, and so do
    /// the cells of the columns that a user has added after those of `fresh`.
    pub(super) fn replace(&mut self, fresh: &Self) {
        let own = fresh.columns.len();
        let is_setting = |&column: &usize| self.columns[column].kind == Kind::Setting;
        let run: Vec<usize> = [0].into_iter().chain((1..own).filter(is_setting)).collect();
        let fresh_runs: Option<HashSet<_>> =
            (run.len() > 1).then(|| (0..fresh.len()).map(|row| fresh.cells(&run, row)).collect());
        let is_stale = |row: &Row| match &fresh_runs {
            Some(runs) => runs.contains(&self.cells(&run, row.index)),
            None => fresh.covered.contains(row.n()),
        };
        let kept: Vec<_> = self.rows().filter(|row| !is_stale(row)).map(|row| row.index).collect();
        let mut table = self.select(&kept);
        table.append(fresh);

        if own < self.columns.len() {
            let key = if self.key.is_empty() { (0..own).collect() } else { self.key.clone() };
            let stale = self.rows().filter(is_stale).map(|row| row.index);
            let stale: HashMap<_, _> = stale.map(|row| (self.cells(&key, row), row)).collect();
            for row in 0..fresh.len() {
                let before = stale.get(&fresh.cells(&key, row));
                for (column, old) in table.columns.iter_mut().zip(&self.columns).skip(own) {
                    column.push(before.map_or(Value::Empty, |&row| old.kept(row)));
                }
            }
        }
        table.sort();
        *self = table;
    }

    /// The same for [named](super::Shape::Named) rows, which take the order of `fresh`. Rows with
    /// other names stay, and follow them.
    pub(super) fn replace_named(&mut self, fresh: &[Vec<&str>]) {
        let (mut table, mut others) = (self.select(&[]), Vec::from_iter(0..self.len()));
        for cells in fresh {
            let is_same = |row: &mut usize| self.columns[0].kept(*row).text() == Some(cells[0]);
            let before = others.extract_if(.., is_same).next();
            for (index, (column, old)) in table.columns.iter_mut().zip(&self.columns).enumerate() {
                let users_cell = before.map_or(Value::Empty, |row| old.kept(row));
                column.push(cells.get(index).map_or(users_cell, |&text| Value::Text(text)));
            }
        }
        table.append(&self.select(&others));
        *self = table;
    }

    fn cells(&self, columns: &[usize], row: usize) -> Vec<String> {
        columns.iter().map(|&column| self.columns[column].kept(row).to_string()).collect()
    }
}
