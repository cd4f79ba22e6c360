//! `solution-counts`: how many solutions there are, in all and up to symmetry.

use super::{BuiltInPass, Task};
use crate::board::Symmetry;
use crate::count::{LARGEST, VariantCount};
use crate::job::ForVariant;
use crate::table::Kind::Count;
use crate::table::{Schema, Shape};
use crate::text::number::grouped;
use crate::tree::LARGEST_WALK;
use crate::{Result, Table, Tree};

pub(crate) static PASS: BuiltInPass = BuiltInPass {
    name: "solution-counts",
    about: "Solutions in all, up to symmetry, and those that a turn keeps",
    largest: LARGEST,
    largest_variant: |it| if it.has_default_solutions() { LARGEST } else { LARGEST_WALK },
    beyond: Some("the pass `estimate` goes further"),
    quick: "1..18",
    tables: &[&COUNTS],
    method: "split",
    tasks: |run, settings| run.each_tree(|tree| task(tree, settings.threads)),
    finding,
    ..BuiltInPass::WALK
};

pub(crate) static COUNTS: Schema = Schema {
    name: "solution_counts",
    columns: &[
        ("n", Count),
        ("total", Count),
        ("unique", Count),
        ("half_turn", Count),
        ("quarter_turn", Count),
    ],
    key: &["n"],
    shape: Shape::List,
};

fn task(tree: &Tree, threads: usize) -> Result<Task<'static>> {
    let (n, variant) = (tree.n(), tree.variant());
    let tables = move |[total, unique, half_turn, quarter_turn]: [u128; 4]| {
        let mut table = COUNTS.table(n);
        table.push(&[&total, &unique, &half_turn, &quarter_turn]);
        vec![table]
    };
    if variant.has_default_solutions() {
        let job = ForVariant::new(crate::count::Count::new(n, threads)?, variant);
        return Ok(Task::new(n, job, move |counts| {
            tables([counts.total, counts.unique(), counts.half_turn, counts.quarter_turn])
        }));
    }
    let (job, symmetries) = (VariantCount::new(tree, threads)?, variant.symmetries(n));
    let method = job.method();
    let task = Task::new(n, job, move |kept| {
        let [total, half_turn, quarter_turn] =
            [Symmetry::IDENTITY, Symmetry::ROTATE_180, Symmetry::ROTATE_90].map(|it| kept.by(it));
        tables([total, kept.unique(&symmetries), half_turn, quarter_turn])
    });
    Ok(task.by(method))
}

fn finding(counts: &Table) -> Option<String> {
    let row = counts.rows().next()?;
    let (total, unique) = (row.count("total")?, grouped(row.count("unique")?));
    let noun = if total == 1 { "solution" } else { "solutions" };
    Some(format!("{} {noun}, {unique} up to symmetry", grouped(total)))
}
