//! What a run has found, pass by pass.

use std::collections::BTreeMap;

use crate::analysis::provenance::{Computed, Rounded};
use crate::analysis::{BuiltInPass, PASSES};
use crate::{Sizes, Variant};

/// What a pass has computed in a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The pass.
    pub pass: &'static BuiltInPass,
    /// The variant.
    pub variant: Variant,
    /// The sizes that it has finished.
    pub sizes: Sizes,
    /// What it found at the largest, in a few words; none if there is nothing to measure.
    pub text: Option<String>,
    /// Its tables that still hold counts that a spreadsheet has rounded, each with those sizes.
    pub rounded: Vec<(String, Sizes)>,
}

/// The findings so far, by their variant and by the place of their pass in the list of passes.
#[derive(Default)]
pub(super) struct Findings(BTreeMap<(Variant, Option<usize>), Finding>);

impl Findings {
    /// Notes the sizes that a pass has finished, and what its first table says of the largest.
    pub(super) fn add(&mut self, Computed { table, sizes, .. }: &Computed) {
        let finding = self.of(table.variant(), table.name());
        if table.name() != finding.pass.tables[0].name {
            return;
        }
        if sizes.largest() >= finding.sizes.largest() {
            finding.text = (finding.pass.finding)(&table.only(&Sizes::from_iter(sizes.largest())));
        }
        finding.sizes.extend(sizes.ranges());
    }

    /// All of them in order, each with the rows of its tables that are still `rounded`.
    pub(super) fn finish(mut self, rounded: Rounded) -> Vec<Finding> {
        for ((variant, table), sizes) in rounded.into_iter().filter(|(_, it)| !it.is_empty()) {
            self.of(&variant, &table).rounded.push((table, sizes));
        }
        self.0.into_values().collect()
    }

    /// The finding of the pass that makes this `table`.
    fn of(&mut self, variant: &Variant, table: &str) -> &mut Finding {
        let (pass, variant) = (BuiltInPass::that_makes(table), variant.clone());
        let key = (variant.clone(), PASSES.iter().position(|&other| other == pass));
        let first = Finding { pass, variant, sizes: Sizes::NONE, text: None, rounded: Vec::new() };
        self.0.entry(key).or_insert(first)
    }
}
