//! The trait that a pass of a user's own implements.

use super::task::{Task, each};
use crate::{Context, DataFolder, Error, Result, Sizes, Tables};

/// A question that is asked of each board size, and answered in tables. Its fields are its
/// parameters, and a function from n to a [`Task`] is a pass too.
///
/// ```
/// use queens::{Context, Pass, Result, Table, Task, Tree};
///
/// /// Counts the solutions whose first queen is in this column.
/// struct StartingAt(u8);
///
/// impl Pass for StartingAt {
///     fn task(&self, n: u32) -> Result<Task<'_>> {
///         let visit = |count: &mut u128, leaves: &queens::Leaves| {
///             *count += leaves.solutions().filter(|s| s.columns[0] == self.0).count() as u128;
///         };
///         let (tree, id) = (Tree::classic(n)?, format!("starting-at v1 column={}", self.0));
///         Task::walk(&tree, &id, visit, move |count| {
///             let mut table = Table::new("starting_at", n, &["solutions"]);
///             table.push(&[&count]);
///             vec![table]
///         })
///     }
/// }
///
/// let tables = StartingAt(2).run(8..=9, &Context::default())?;
/// assert_eq!(tables["starting_at"].to_csv(), "n,solutions\n8,8\n9,30\n");
/// # Ok::<(), queens::Error>(())
/// ```
pub trait Pass {
    /// The work for one size.
    fn task(&self, n: u32) -> Result<Task<'_>>;

    /// The work for several sizes: a task for each, unless one can answer many.
    fn tasks(&self, sizes: &Sizes) -> Result<Vec<Task<'_>>> {
        sizes.iter().map(|n| self.task(n)).collect()
    }

    /// Runs the pass on the threads of `cx`, and under its checkpoint, shard or merge if it has
    /// one.
    fn run(&self, sizes: impl Into<Sizes>, cx: &Context) -> Result<Tables>
    where
        Self: Sized,
    {
        let mut tables = Vec::new();
        each(self.tasks(&sizes.into())?, |task| task.run(cx).map(|more| tables.extend(more)))?;
        Tables::join(tables)
    }

    /// The same, but as each size ends, its rows replace those of that size in its variant's
    /// folder of `data`. A shard saves no table, and ends without an error.
    fn save(&self, sizes: impl Into<Sizes>, data: &DataFolder, cx: &Context) -> Result<()>
    where
        Self: Sized,
    {
        let tasks = self.tasks(&sizes.into())?;
        if let Some(first) = tasks.first() {
            data.variant(&first.variant).prepare([])?;
        }
        let save = |task: Task| data.save_all(Tables::join(task.run(cx)?)?.iter().as_slice());
        match each(tasks, save) {
            Err(Error::Incomplete(_)) if cx.is_shard() => Ok(()),
            outcome => outcome,
        }
    }
}

impl<F: Fn(u32) -> Result<Task<'static>>> Pass for F {
    fn task(&self, n: u32) -> Result<Task<'_>> {
        self(n)
    }
}
