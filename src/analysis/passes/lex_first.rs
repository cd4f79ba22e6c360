//! `lex-first`: the first arrangement alone, for sizes whose step is out of reach.

use super::{BuiltInPass, Growth, Method, Task};
use crate::job::Single;
use crate::solve::LARGEST_PROVED;
use crate::table::Kind::{Arrangement, Count};
use crate::table::{Schema, Shape};
use crate::{Arrangement as Columns, Context, PartialBoard, Result, Table, first_arrangement};

pub(crate) static PASS: BuiltInPass = BuiltInPass {
    name: "lex-first",
    about: "The first arrangement without its step, far past the plain search",
    largest: LARGEST_PROVED,
    largest_variant: |_| 0,
    beyond: None,
    quick: "1..41",
    tables: &[&LEX_FIRST],
    method: "search",
    growth: Growth::Exponential,
    pass: |settings| match settings.method {
        Method::Transposed => Box::new(transposed_task),
        _ => Box::new(if settings.first_release { task_v1 } else { task }),
    },
    finding,
};

pub(crate) static LEX_FIRST: Schema = Schema {
    name: "lex_first",
    columns: &[("n", Count), ("arrangement", Arrangement)],
    key: &["n"],
    shape: Shape::List,
};

fn task(n: u32) -> Result<Task<'static>> {
    let search = move |cx: &Context| Ok(tables(n, first_arrangement(n, cx)?));
    Ok(Task::search(n, format!("lex-first n={n}"), search).by(PASS.method))
}

fn transposed_task(n: u32) -> Result<Task<'static>> {
    let board = PartialBoard::new(n)?.by_the_transposed_tree();
    let search = move |cx: &Context| Ok(tables(n, board.first(cx)?));
    Ok(Task::search(n, format!("lex-first transposed n={n}"), search).by("transposed"))
}

/// The first release stored the whole search as one unit.
fn task_v1(n: u32) -> Result<Task<'static>> {
    let work = move |cx: &Context| Ok(Vec::from_iter(first_arrangement(n, cx)?));
    let job = Single { id: format!("lex-first v1 n={n}"), work };
    Ok(Task::new(n, job, move |mut found| tables(n, found.pop())).by(PASS.method))
}

fn tables(n: u32, found: Option<Columns>) -> Vec<Table> {
    let mut table = LEX_FIRST.table(n);
    table.push(&[&found.map_or("none".into(), |columns| columns.to_string())]);
    vec![table]
}

fn finding(table: &Table) -> Option<String> {
    Some(match table.rows().next()?.text("arrangement")? {
        "none" => "there is no solution".into(),
        columns => format!("the first arrangement is {columns}"),
    })
}
