//! The article's general laws, judged on each variant that differs from the default in one choice.

use serde::Serialize;

use crate::analysis::Judgement;
use crate::{Claims, Rules, Search, Tables};

#[derive(Serialize)]
pub(super) struct LawTable {
    variants: Vec<String>,
    /// For each law, its judgement on each variant.
    laws: Vec<Vec<Judgement>>,
}

impl LawTable {
    /// None if there is no other variant to set beside the default.
    pub(super) fn of(default: &Tables, others: &[Tables]) -> Option<Self> {
        let differs_once = |tables: &&Tables| {
            let variant = tables.variant();
            !variant.has_board()
                && (variant.rules() == Rules::Queens) != (variant.search() == Search::Plain)
        };
        let all = [default].into_iter().chain(others.iter().filter(differs_once));
        let all: Vec<Claims> = all.map(Claims::laws).collect();
        let name = |claims: &Claims| match claims.variant.is_default() {
            true => claims.variant.to_string(),
            false => claims.variant.name(),
        };
        let law =
            |index: usize| all.iter().map(|claims| claims.judgements[index].clone()).collect();
        let laws = (0..all[0].judgements.len()).map(law).collect();
        (all.len() > 1).then(|| Self { variants: all.iter().map(name).collect(), laws })
    }
}
