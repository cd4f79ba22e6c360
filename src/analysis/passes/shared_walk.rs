//! The passes `symmetry`, `activity` and `gaps`, and the one ordered walk that they can share.

use serde::{Deserialize, Serialize};

use super::activity::{self, Activity};
use super::gaps::{self, Gaps};
use super::symmetry::{self, Neighbours};
use super::{BuiltInPass, Growth, Settings, Task};
use crate::tree::{Cut, LARGEST_WALK, Walk};
use crate::{Leaves, Pass, Result, Summary, Tree};

pub(super) static SYMMETRY_PASS: BuiltInPass = BuiltInPass {
    name: "symmetry",
    about: "Compares each leaf with its partner from the other end",
    largest: LARGEST_WALK,
    largest_variant: |_| LARGEST_WALK,
    beyond: None,
    quick: "7..16",
    tables: &[&symmetry::SYMMETRY],
    method: "walk",
    growth: Growth::Exponential,
    pass: |settings| settings.each_tree(shared_walk(settings)),
    finding: symmetry::finding,
};

pub(super) static ACTIVITY_PASS: BuiltInPass = BuiltInPass {
    name: "activity",
    about: "The solutions through each cell",
    largest: LARGEST_WALK,
    largest_variant: |_| LARGEST_WALK,
    beyond: None,
    quick: "7..16",
    tables: &[&activity::ACTIVITY],
    method: "walk",
    growth: Growth::Exponential,
    pass: |settings| activity::pass(settings, shared_walk(settings)),
    finding: activity::finding,
};

pub(super) static GAPS_PASS: BuiltInPass = BuiltInPass {
    name: "gaps",
    about: "The short leaves between consecutive solutions",
    largest: LARGEST_WALK,
    largest_variant: |_| LARGEST_WALK,
    beyond: None,
    quick: "7..16",
    tables: &[&gaps::GAPS],
    method: "walk",
    growth: Growth::Exponential,
    pass: gaps_pass,
    finding: gaps::finding,
};

/// Gaps come free with the shared walk where another pass makes it, and from one half elsewhere.
fn gaps_pass(settings: &Settings) -> Box<dyn Pass> {
    let (symmetry, activity) = (settings.sizes_of("symmetry"), settings.sizes_of("activity"));
    let (activity_walks, first_release) = (activity::walks(settings), settings.first_release);
    let shared_walk = shared_walk(settings);
    settings.each_tree(move |tree| {
        let n = tree.n();
        let shared = symmetry.contains(n) || (activity.contains(n) && activity_walks(n));
        if shared || first_release { shared_walk(tree) } else { gaps::half_walk(tree) }
    })
}

#[derive(Default, Serialize, Deserialize)]
struct Laws {
    activity: Activity,
    gaps: Gaps,
    neighbours: Neighbours,
}

impl Summary for Laws {
    fn merge(&mut self, later: Self) {
        self.activity.merge(later.activity);
        self.gaps.merge(later.gaps);
        self.neighbours.merge(later.neighbours);
    }
}

impl Laws {
    fn visit(&mut self, leaves: &Leaves) {
        self.activity.visit(leaves);
        self.gaps.visit(leaves.stretch());
        self.neighbours.visit(leaves);
    }
}

/// Walks both halves of the list, so that it assumes no law that it reports.
fn shared_walk(settings: &Settings) -> impl Fn(&Tree) -> Result<Task<'static>> + use<> {
    let symmetry = settings.sizes_of("symmetry");
    move |tree| {
        let (n, walk) =
            (tree.n(), Walk::new("symmetry+activity+gaps v1", Cut::new(tree)?, Laws::visit));
        let walk = if symmetry.contains(n) { walk } else { walk.unpaired() };
        let task = Task::new(n, walk, move |halves| {
            let pairs = halves.pairs;
            let Laws { activity, gaps, neighbours } = halves.whole();
            vec![neighbours.table(n, pairs), activity.table(n), gaps.table(n)]
        });
        Ok(task.by("walk"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Run;
    use crate::{Context, Kernel, Method, Rules, Search, Variant};

    #[test]
    fn gaps_walk_one_half_unless_both_are_walked_anyway() {
        let run = |pass, sizes: &str| Run::new(pass, sizes.parse().unwrap(), &Default::default());
        let runs = &[run(&SYMMETRY_PASS, "18"), run(&ACTIVITY_PASS, "16..17")];
        for (method, first_release, expected) in [
            (Method::Auto, false, ["half-walk", "walk", "half-walk", "walk"]),
            (Method::Walk, false, ["half-walk", "walk", "walk", "walk"]),
            (Method::Split, false, ["half-walk", "half-walk", "half-walk", "walk"]),
            (Method::Walk, true, ["walk"; 4]),
        ] {
            let pass = gaps_pass(&Settings { first_release, ..Settings::of(runs, method) });
            assert_eq!([15, 16, 17, 18].map(|n| pass.task(n).unwrap().method.unwrap()), expected);
        }
    }

    #[test]
    fn one_half_gives_the_gaps_of_both() {
        // With a mirror, with a middle leaf too, and with no mirror.
        let middle = Variant::default().with_blocked(2, 1).with_blocked(2, 3).with_blocked(1, 2);
        let variants = [
            (Variant::default(), 1..=12),
            (Variant::from(Rules::Torus).with_search(Search::FewestOptions), 1..=11),
            (middle, 3..=3),
            (Rules::SemiQueens.into(), 1..=8),
        ];
        for (variant, sizes) in variants {
            let runs = &[Run::new(&GAPS_PASS, sizes.clone().into(), &variant)];
            let walk = shared_walk(&Settings::of(runs, Method::Auto));
            let both = (|n| walk(&Tree::new(n, &variant)?)).run(sizes.clone(), &Context::default());
            for kernel in Kernel::available() {
                let cx = Context::default().with_kernel(kernel);
                let half = (|n| gaps::half_walk(&Tree::new(n, &variant)?)).run(sizes.clone(), &cx);
                assert_eq!(half.unwrap()["gaps"].to_csv(), both.as_ref().unwrap()["gaps"].to_csv());
            }
        }
    }
}
