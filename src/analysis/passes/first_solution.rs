//! `first-solution`: where in the list the first solution stands, and the moves that it took.

use super::{BuiltInPass, Method, Settings, Task};
use crate::table::Kind::{Arrangement, Count, LaterCount, OptionalCount};
use crate::table::{Checked, Schema, Shape, optional};
use crate::text::number::grouped;
use crate::tree::{FirstSearch, FirstSolution, LARGEST_TREE};
use crate::{Context, Result, Table, Tree};

pub(crate) static PASS: BuiltInPass = BuiltInPass {
    name: "first-solution",
    about: "The first solution, with its step and the moves that it took",
    largest: LARGEST_TREE,
    largest_variant: |_| LARGEST_TREE,
    beyond: Some(
        "the pass `estimate-first` goes further, and `lex-first` finds the arrangement alone",
    ),
    quick: "7..35",
    is_default: true,
    tables: &[&FIRST_SOLUTION],
    tasks: |run, settings| run.each_tree(|tree| task(tree, settings)),
    finding,
    ..BuiltInPass::WALK
};

pub(crate) static FIRST_SOLUTION: Schema = Schema {
    name: "first_solution",
    columns: &[
        ("n", Count),
        ("step", OptionalCount),
        ("short_before", Count),
        ("placements", Count),
        ("backtracks", Count),
        ("arrangement", Arrangement),
        ("cells_tried", LaterCount),
    ],
    key: &["n"],
    shape: Shape::List,
    checked: Some(Checked { default: 35, variants: 14 }),
};

fn task(tree: &Tree, settings: &Settings) -> Result<Task<'static>> {
    let (n, tree) = (tree.n(), tree.clone());
    if settings.method == Method::Walk || !tree.proves_first(settings.stored) {
        let search = FirstSearch::new(&tree);
        return Ok(Task::new(n, search, move |first| tables(&tree, first)).by("walk"));
    }
    let id = tree.first_step_id();
    let count = move |cx: &Context| {
        let ((arrangement, job), tree) = (tree.prove_first(cx)?, tree.clone());
        Ok(Task::new(n, job, move |before| {
            tables(&tree, FirstSolution::after(&before, arrangement))
        }))
    };
    Ok(Task::later(n, id, count).by("subtrees"))
}

fn tables(tree: &Tree, first: FirstSolution) -> Vec<Table> {
    let arrangement = first.arrangement.as_ref().map_or("none".into(), ToString::to_string);
    let (step, backtracks) = (optional(first.step()), first.backtracks());
    let (mut table, cells_tried) =
        (FIRST_SOLUTION.table(tree.n()), optional(tree.cells_tried(&first)));
    table.push(&[
        &step,
        &first.short_before,
        &first.placements,
        &backtracks,
        &arrangement,
        &cells_tried,
    ]);
    vec![table]
}

fn finding(table: &Table) -> Option<String> {
    Some(match table.rows().next()?.count("step") {
        Some(step) => format!("the first solution is step {}", grouped(step)),
        None => "there is no solution".into(),
    })
}
