//! What a request asks for: which passes, on which sizes, for which variants.

use std::collections::BTreeSet;

use super::Request;
use crate::analysis::{BuiltInPass, Growth, PASSES, Run, Sampling};
use crate::{Error, Result, Sizes, Variant};

/// The largest quick size of a variant's tree, which may be far larger than the default one.
const QUICK_VARIANT: u32 = 13;

impl Request {
    /// The variants that it runs, in order. Only a study can have several.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        let mut variants = Vec::from_iter(self.runs()?.into_iter().map(|run| run.variant));
        variants.sort();
        variants.dedup();
        Ok(variants)
    }

    /// What the request asks for, checked against the limits.
    pub(crate) fn runs(&self) -> Result<Vec<Run>> {
        if self.wanted().is_some() {
            return Err(Error::Invalid("this request is a search, and makes no table".into()));
        }
        let run = |&pass, sizes: &Sizes| Run::new(pass, sizes.clone(), &self.variant);
        let mut runs = match (&self.passes[..], &self.sizes, &self.study) {
            ([], None, _) => self.study_runs()?,
            ([], Some(sizes), None) => PASSES[..5].iter().map(|pass| run(pass, sizes)).collect(),
            ([], Some(sizes), Some(study)) => {
                let mut runs = self.study_runs()?;
                runs.iter_mut().for_each(|run| run.sizes = run.sizes.within(sizes));
                runs.retain(|run| !run.sizes.is_empty());
                if runs.is_empty() {
                    let cause =
                        format!("the study {} has no n in {sizes}; name a pass", study.name);
                    return Err(Error::Invalid(cause));
                }
                runs
            }
            (passes, Some(sizes), study) => {
                let is_chosen = study.is_some() && self.variant.is_default();
                let (listed, mut runs) =
                    (if is_chosen { self.study_runs()? } else { vec![] }, vec![]);
                for pass in passes {
                    let of_pass = listed.iter().filter(|run| run.pass == *pass);
                    let mut variants = BTreeSet::from_iter(of_pass.map(|run| &run.variant));
                    variants.extend(variants.is_empty().then_some(&self.variant));
                    runs.extend(variants.into_iter().map(|it| Run::new(pass, sizes.clone(), it)));
                }
                runs
            }
            (passes, None, _) => {
                let (listed, mut runs) = (self.study_runs()?, Vec::new());
                for &pass in passes {
                    runs.extend(listed.iter().filter(|run| run.pass == pass).cloned());
                    if !listed.iter().any(|run| run.pass == pass) {
                        runs.push(self.quick_run(pass)?);
                    }
                }
                runs
            }
        };
        let samples = self.samples.map(Sampling::check_samples).transpose()?;
        if samples.or(self.seed).is_some() && !runs.iter().any(|run| run.pass.is_sampled()) {
            return Err(Error::Invalid("samples and a seed need the pass `estimate`".into()));
        }
        for Run { pass, sizes, sampling, variant } in &mut runs {
            pass.check(variant, sizes)?;
            if pass.is_sampled() {
                sampling.samples = samples.unwrap_or(sampling.samples);
                sampling.seed = self.seed.unwrap_or(sampling.seed);
            } else {
                *sampling = Sampling::default();
            }
        }
        Ok(runs)
    }

    /// The runs of its study, as its variant makes them.
    fn study_runs(&self) -> Result<Vec<Run>> {
        let mut study = self.study_or_article()?;
        if self.variant.is_default() {
            return Ok(study.runs);
        }
        if self.study.is_none() {
            return study.runs.iter().map(|run| self.quick_run(run.pass)).collect();
        }
        if study.runs.iter().all(|run| run.variant.is_default()) {
            study.runs.iter_mut().for_each(|run| run.variant = self.variant.clone());
        }
        study.runs.retain(|run| run.variant == self.variant);
        if study.runs.is_empty() {
            return Err(Error::Invalid(format!(
                "the study {} has no run of this variant ({}); leave out the one or the other",
                study.name, self.variant
            )));
        }
        Ok(study.runs)
    }

    fn quick_run(&self, pass: &'static BuiltInPass) -> Result<Run> {
        if self.variant.has_board() {
            return Err(Error::Invalid("blocked cells and given queens need sizes; give n".into()));
        }
        let mut sizes: Sizes = pass.quick.parse()?;
        if !self.variant.is_default() && pass.growth == Growth::Exponential {
            sizes = sizes.within(&(1..=QUICK_VARIANT).into());
        }
        Ok(Run::new(pass, sizes, &self.variant))
    }
}
