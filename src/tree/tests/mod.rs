//! Every fast path against the enumerator, on every kernel.

mod variants;

use serde::{Deserialize, Serialize};

use super::*;
use crate::board::spaced;
use crate::generator::Generator;
use crate::{Context, Kernel, LeafSelection, Summary, Variant};

fn contexts() -> impl Iterator<Item = Context> {
    let with = |(kernel, threads)| Context::default().with_kernel(kernel).with_threads(threads);
    Kernel::available().into_iter().zip([3, 1, 2]).map(with)
}

fn root(n: u32) -> Node {
    Tree::classic(n).unwrap().root()
}

/// A seeded random node with `rows` left to fill.
fn deep_node(n: u32, rows: usize, seed: u64) -> Node {
    let mut random = Generator::new(seed, n.into());
    let mut node = root(n);
    while node.rows_left() > rows {
        let children: Vec<Node> = node.children().collect();
        node = match children.len() {
            0 => root(n),
            len => children[random.below(len as u64) as usize],
        };
    }
    node
}

/// Subtrees on both sides of 16 and 32 columns, at the limit, and from one node to a whole tree.
fn deep_nodes() -> impl Iterator<Item = Node> {
    let shapes = [(16, 12), (17, 12), (31, 15), (32, 16), (33, 16), (40, 17), (64, 21)];
    let shapes = shapes.into_iter().chain([(9, 3), (9, 1), (8, 0), (10, 10)]);
    shapes.flat_map(|(n, rows)| (0..6).map(move |seed| deep_node(n, rows, seed)))
}

fn listed(root: &Node) -> Vec<Vec<u8>> {
    Enumerator::below(root).map(|leaf| leaf.columns().to_vec()).collect()
}

#[test]
fn the_enumerator_agrees_with_the_definition() {
    fn leaves(n: u32, columns: &mut Vec<u32>, out: &mut Vec<String>) {
        let before = out.len();
        for column in 1..=n {
            if columns.iter().rev().zip(1..).all(|(&c, up)| c != column && c.abs_diff(column) != up)
            {
                columns.push(column);
                leaves(n, columns, out);
                columns.pop();
            }
        }
        if out.len() == before {
            out.push(spaced(columns));
        }
    }
    for n in 1..=9 {
        let mut expected = Vec::new();
        leaves(n, &mut Vec::new(), &mut expected);
        let found = Tree::classic(n).unwrap().leaves().map(|leaf| (leaf.step(), leaf.to_string()));
        assert!(found.eq((1..).zip(expected)), "n = {n}");
    }
}

#[test]
fn deep_subtrees_count_alike() {
    for root in deep_nodes() {
        let plain = Profile::plain(&root);
        contexts().for_each(|cx| assert_eq!(Profile::of(&root, &cx).unwrap(), plain, "{root:?}"));
    }
}

#[test]
fn deep_subtrees_expand_alike() {
    for root in deep_nodes().filter(|root| root.n() <= 32) {
        let plain = listed(&root);
        let solutions = (0..).zip(&plain).filter(|(_, columns)| columns.len() == root.n());
        let solutions: Vec<_> = solutions.map(|(index, columns)| (index, &columns[..])).collect();
        for kernel in Kernel::available() {
            let mut batch = Leaves::new(&root);
            batch.expand(&root, kernel);
            let mut all = Vec::new();
            batch.for_each(|columns| all.push(columns.to_vec()));
            assert!(all == plain && batch.count() == plain.len() as u64, "{root:?} {kernel}");
            assert!(batch.solutions().map(|s| (s.index, s.columns)).eq(solutions.iter().copied()));
            let mut expansion = Default::default();
            let stretch = Stretch::below(&root, &mut expansion, kernel);
            assert_eq!(
                (stretch.leaves, stretch.solutions),
                (batch.count(), batch.stretch().solutions)
            );
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct List(Vec<Vec<u8>>);

impl Summary for List {
    fn merge(&mut self, later: Self) {
        self.0.merge(later.0);
    }
}

impl List {
    fn visit(&mut self, leaves: &Leaves) {
        leaves.for_each(|columns| self.0.push(columns.to_vec()));
    }
}

#[test]
fn a_cut_at_any_depth_covers_the_tree_once() {
    for (n, depth) in
        (1..=9).flat_map(|n| [(n, 2), (n, 4), (n, 6.min(n as usize))]).chain([(12, 2)])
    {
        let tree = Tree::classic(n).unwrap();
        let root = tree.root();
        let plain = listed(&root);
        for cx in contexts() {
            let profile = cx.run(&Profiles(Cut::at_depth(&tree, depth))).unwrap();
            assert_eq!(profile, Profile::plain(&root), "n = {n}, depth {depth}");
            let halves =
                cx.run(&Walk::new("list", Cut::at_depth(&tree, depth), List::visit)).unwrap();
            let checked = plain.len().div_ceil(2) as u128;
            assert_eq!(halves.pairs, Pairs { checked, ..Pairs::default() });
            assert!(halves.whole().0 == plain, "n = {n}, depth {depth}");
        }
    }
}

#[test]
fn a_faulty_walk_is_reported_as_a_mismatch() {
    for kernel in Kernel::available() {
        let batch = |columns: &[u32]| {
            let root = root(11).with_columns(columns).unwrap();
            let mut batch = Leaves::new(&root);
            batch.expand(&root, kernel);
            batch
        };
        let left = batch(&[2, 5]);
        let sound = Pairs::compare(&left, &batch(&[10, 7]), kernel);
        assert_eq!(sound, Pairs { checked: left.count().into(), ..Pairs::default() });
        assert_eq!(sound, Pairs::leaf_by_leaf(&left, &batch(&[10, 7])));

        assert!(Pairs::compare(&left, &batch(&[10, 6]), kernel).complement_mismatches > 0);
        let blocked = Tree::new(11, &Variant::default().with_blocked(3, 1)).unwrap();
        let blocked = blocked.root().follow([10, 7]);
        let mut right = Leaves::new(&blocked);
        right.expand(&blocked, kernel);
        let pairs = Pairs::compare(&left, &right, kernel);
        assert!(pairs.length_mismatches > 0 && pairs.complement_mismatches > 0);

        for (depth, tenths) in (1..=9).flat_map(|depth| [0, 5, 10].map(|tenths| (depth, tenths))) {
            let mut right = batch(&[10, 7]);
            let (links, _) = right.expansion.level_mut(depth);
            links[(links.len() - 1) * tenths / 10] ^= 1;
            assert!(Pairs::compare(&left, &right, kernel).complement_mismatches > 0, "{depth}");
        }
        for depth in 4..=8 {
            // A dead node gets the children of a live one.
            let mut right = batch(&[10, 7]);
            let (_, places) = right.expansion.level_mut(depth);
            let gap = places.windows(2).position(|pair| pair[0] + 1 < pair[1]).unwrap();
            places[gap] += 1;
            assert!(Pairs::compare(&left, &right, kernel).length_mismatches > 0, "{depth}");
        }
    }
}

#[test]
fn passing_over_subtrees_finds_the_enumerators_first_solution() {
    for n in 1..=25 {
        let plain = FirstSolution::plain(&root(n));
        contexts().for_each(|cx| {
            assert_eq!(Tree::classic(n).unwrap().first_solution(&cx).unwrap(), plain, "n = {n}")
        });
    }
    for root in deep_nodes() {
        let plain = FirstSolution::plain(&root);
        contexts().for_each(|cx| assert_eq!(FirstSolution::below(&root, &cx).unwrap(), plain));
    }
}

#[test]
fn seeking_and_locating_agree_with_the_list() {
    let samples = [(1, 1), (2, 1), (3, 1), (6, 1), (7, 1), (12, 9973), (33, 49999), (64, 49999)];
    for (n, stride) in samples {
        for cx in contexts() {
            for leaf in Tree::classic(n).unwrap().leaves().take(320_000).step_by(stride) {
                let mut rest = Tree::classic(n).unwrap().leaves_from(leaf.step(), &cx).unwrap();
                assert_eq!(rest.next(), Some(leaf));
                assert_eq!(
                    Tree::classic(n).unwrap().locate(leaf.columns(), &cx).unwrap(),
                    leaf.step()
                );
            }
        }
    }
}

#[test]
fn a_selection_holds_the_selected_leaves() {
    let kinds = [None, Some(LeafKind::Complete), Some(LeafKind::Short)];
    let cases: [(u32, &[u32], _, _); 6] = [
        (1, &[], None, None),
        (10, &[], None, None),
        (11, &[], Some(30_001), Some(1500)),
        (11, &[4], Some(7), None),
        (11, &[4, 1, 3], None, Some(9)),
        (21, &[1, 3, 5, 2, 4, 9, 11, 15], Some(100), Some(4000)),
    ];
    for ((n, prefix, from, limit), only) in cases.into_iter().flat_map(|c| kinds.map(|k| (c, k))) {
        let all = LeafSelection::of(&Tree::classic(n).unwrap()).with_prefix(prefix).unwrap();
        let prefix = root(n).with_columns(prefix).unwrap();
        let leaves: Vec<Leaf> = (Tree::classic(n).unwrap().leaves())
            .skip_while(|leaf| !leaf.columns().starts_with(prefix.columns()))
            .take_while(|leaf| leaf.columns().starts_with(prefix.columns()))
            .filter(|leaf| from.is_none_or(|from| leaf.step() >= from))
            .filter(|leaf| {
                only.is_none_or(|only| (only == LeafKind::Complete) == leaf.is_complete())
            })
            .take(limit.unwrap_or(usize::MAX))
            .collect();
        let kind = only.into_iter().fold(all, LeafSelection::only);
        let started = from.into_iter().fold(kind, LeafSelection::starting_at);
        let selection = started.with_limit(limit.map_or(u128::MAX, |limit| limit as u128));
        for (cx, steps) in contexts().zip([true, false, true]) {
            let selection =
                if steps { selection.clone() } else { selection.clone().without_steps() };
            let mut expected = leaves.iter();
            let mut last = Vec::new();
            for piece in selection.pieces(&cx).unwrap() {
                piece.unwrap().for_each(cx.kernel(), |step, columns, _, shared| {
                    let leaf = expected.next().unwrap();
                    assert!(columns == leaf.columns() && (!steps || step == leaf.step()));
                    assert_eq!(columns[..shared], last[..shared]);
                    last = columns.to_vec();
                });
            }
            assert_eq!(expected.len(), 0, "n = {n}");
        }
    }
}

/// Stored checkpoints name units by number, so a change here needs a new version in the jobs' ids.
#[test]
fn the_numbering_of_units_is_frozen() {
    let unit = |n: u32, from: u64| {
        let cut = Cut::new(&Tree::classic(n).unwrap()).unwrap();
        let (unit, walk::cut::Pair { left, .. }) =
            (from..).find_map(|unit| Some((unit, cut.pair(unit)?))).unwrap();
        format!("{cut}: unit {unit} of {} is {left:?}", cut.units())
    };
    let piece = pieces(&root(30)).nth(5000).unwrap();
    assert_eq!(
        [unit(16, 700), unit(18, 9000), unit(25, 123_456_789), format!("{piece:?}")],
        [
            "n=16 depth=3: unit 700 of 1118 is [5, 16, 2]",
            "n=18 depth=4: unit 9000 of 18132 is [5, 8, 1, 4]",
            "n=25 depth=8: unit 123456870 of 13196206800 is [1, 5, 11, 14, 20, 13, 2, 4]",
            "[1, 3, 5, 2, 4, 9, 11, 13, 17, 29, 23, 7]"
        ]
    );
}
