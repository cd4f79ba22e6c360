//! What can be tested without the checker: what the claim means, and when no proof is written.
//! `.ci/proofs` has VeriPB check the proofs themselves.

use std::time::Duration;

use super::*;
use crate::Kernel;

/// The claim and the proof, for an empty board.
fn texts(n: usize, first: Option<&Arrangement>, cx: &Context) -> Result<[String; 2]> {
    let (mut claim, mut proof) = (Vec::new(), Vec::new());
    prove(Grid { n }, &Variant::default(), first, [&mut claim, &mut proof], cx)?;
    Ok([claim, proof].map(|bytes| String::from_utf8(bytes).unwrap()))
}

/// Whether queens on these columns are a model of a claim, by its text alone.
fn is_model(claim: &str, columns: &[u32]) -> bool {
    let n = columns.len() as u32;
    let value = |name: &str| {
        let cell = name.trim_start_matches(['~', 'x']).parse::<u32>().unwrap() - 1;
        (columns[(cell / n) as usize] == cell % n + 1) != name.starts_with('~')
    };
    claim.lines().filter(|line| !line.starts_with('*')).all(|line| {
        let words: Vec<_> = line.split(' ').collect();
        let [terms @ .., relation, degree, ";"] = &words[..] else { panic!("{line}") };
        let terms = terms.chunks(2).filter(|term| value(term[1]));
        let sum: i64 = terms.map(|term| term[0].parse::<i64>().unwrap()).sum();
        let degree: i64 = degree.parse().unwrap();
        sum == degree || (sum > degree && *relation == ">=")
    })
}

/// Every way to put one queen in each row, in order.
fn placements(n: u32) -> impl Iterator<Item = Arrangement> {
    let columns = move |number: u32| (0..n).rev().map(move |row| 1 + number / n.pow(row) % n);
    (0..n.pow(n)).map(move |number| Vec::from_iter(columns(number)).into())
}

#[test]
fn the_models_of_a_claim_are_the_completions_before_its_arrangement() {
    let boards = [
        (Variant::default(), 10),
        (Variant::default().with_queen(3, 3), 2),
        (Variant::default().with_blocked(1, 1).with_blocked(4, 2), 7),
    ];
    for (board, count) in boards {
        let completions: Vec<_> = placements(5).filter(|it| completes(it, 5, &board)).collect();
        assert_eq!(completions.len(), count);
        for before in 0..=count {
            let mut claim = Vec::new();
            claim::write(Grid { n: 5 }, &board, completions.get(before), &mut claim).unwrap();
            let claim = String::from_utf8(claim).unwrap();
            let models: Vec<_> =
                placements(5).filter(|it| is_model(&claim, it.columns())).collect();
            assert_eq!(models, completions[..before]);
            let constraints = claim.lines().filter(|line| !line.starts_with('*')).count();
            assert!(claim.starts_with(&format!("* #variable= 25 #constraint= {constraints}\n")));
        }
    }
}

#[test]
fn only_the_right_answer_has_a_proof() {
    let (board, cx) = (&Variant::default(), &Context::default());
    let solutions: Vec<_> = placements(6).filter(Arrangement::is_solution).collect();
    let [_, proof] = texts(6, solutions.first(), cx).unwrap();
    assert!(proof.ends_with("end pseudo-Boolean proof;\n"));

    let folder = tempfile::tempdir().unwrap();
    let no_solution = Arrangement::from(vec![1, 2, 3, 4, 5, 6]);
    let too_short = Arrangement::from(vec![2, 4, 1, 3]);
    let later = solutions[1..].iter().map(Some);
    for wrong in later.chain([None, Some(&no_solution), Some(&too_short)]) {
        let written = write_proof(6, board, wrong, folder.path().join("wrong"), cx);
        assert!(matches!(written, Err(Error::Invalid(_))), "{wrong:?}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_proof_that_is_cut_short_leaves_the_old_files() {
    let (folder, cx) = (tempfile::tempdir().unwrap(), Context::default());
    let stem = folder.path().join("n.20");
    write_proof(3, &Variant::default(), None, &stem, &cx).unwrap();
    let read =
        || ["n.20.opb", "n.20.pbp"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    let (old, first) = (read(), crate::first_arrangement(20, &cx).unwrap());
    let hurried = &cx.with_timeout(Duration::ZERO);
    let written = write_proof(20, &Variant::default(), first.as_ref(), &stem, hurried);
    assert!(matches!(written, Err(Error::TimedOut)));
    assert_eq!(read(), old);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

/// So what CI has checked on one kernel holds for all. The rule of squares has a part in n = 42.
#[test]
fn every_kernel_writes_the_same_proof() {
    let cx = Context::default();
    let first = crate::first_arrangement(42, &cx).unwrap();
    let expected = texts(42, first.as_ref(), &cx).unwrap();
    // Only that rule defines so many variables, since it needs one for each diagonal.
    assert!(expected[1].contains(" y100 ") && expected[1].len() < 2_000_000);
    for kernel in Kernel::available() {
        let written = texts(42, first.as_ref(), &cx.clone().with_kernel(kernel)).unwrap();
        assert!(written == expected, "{kernel}");
    }
}
