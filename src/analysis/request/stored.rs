//! A request as checkpoints and `slurm.json` hold it, and the migration from the first release,
//! which stored the words of its command line. docs/checkpoint-format.md is the contract.

use serde::{Deserialize, Serialize};

use super::{Output, Request};
use crate::analysis::{BuiltInPass, Method, Study};
use crate::job::StoredRequest;
use crate::text::number::whole;
use crate::text::quote;
use crate::{Error, Result, Variant};

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Stored {
    /// The first release's words. It refuses an empty list, and tells its user to update.
    arguments: Vec<String>,
    /// The text of the study, so that a merge needs no other file.
    study: Option<String>,
    asks: Option<Fields>,
}

/// A field that only a later release knows may change the results, so it is never passed over.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    output: Output,
    passes: Vec<String>,
    sizes: Option<String>,
    /// The name or the file of the study.
    study: Option<String>,
    samples: Option<u64>,
    seed: Option<u64>,
    method: Method,
    #[serde(default, skip_serializing_if = "Variant::is_default")]
    variant: Variant,
}

impl Request {
    /// A request that cannot be run is not stored, since it would keep its folder from being read.
    pub(super) fn to_stored(&self) -> Result<StoredRequest> {
        self.jobs()?;
        Ok(serde_json::to_value(self).expect("a request is plain JSON"))
    }

    pub(super) fn from_stored(stored: &StoredRequest) -> Result<Self> {
        Self::deserialize(stored).map_err(|cause| {
            Error::Fault(format!(
                "a checkpoint holds work that this release cannot run ({cause}); update queens"
            ))
        })
    }
}

/// Requests are equal if they ask for the same, whichever release stored them.
impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        Stored::from(self.clone()) == Stored::from(other.clone())
    }
}

impl From<Request> for Stored {
    fn from(request: Request) -> Self {
        let is_consulted = request.study.is_some() || request.sizes.is_none();
        let study = is_consulted.then(|| request.study_or_article().ok()).flatten();
        let asks = Fields {
            output: request.output,
            passes: request.passes.iter().map(|pass| pass.name.to_owned()).collect(),
            sizes: request.sizes.map(|sizes| sizes.to_string()),
            study: request.study.map(|study| study.source().to_owned()),
            samples: request.samples,
            seed: request.seed,
            method: request.method,
            variant: request.variant,
        };
        let study = study.map(|study| study.text().to_owned());
        Self { arguments: Vec::new(), study, asks: Some(asks) }
    }
}

impl TryFrom<Stored> for Request {
    type Error = Error;

    fn try_from(Stored { arguments, study: text, asks }: Stored) -> Result<Self> {
        let first_release = asks.is_none();
        let Fields { output, passes, sizes, study, samples, seed, method, variant } =
            asks.map_or_else(|| migrate(&arguments), Ok)?;
        let kept = text.map(|text| Study::from_text(study.as_deref().unwrap_or("article"), &text));
        let kept = kept.transpose()?;
        let (study, article) = if study.is_some() { (kept, None) } else { (None, kept) };
        let passes = passes.iter().map(|name| BuiltInPass::named(name)).collect::<Result<_>>()?;
        let sizes = sizes.map(|sizes| sizes.parse()).transpose()?;
        Ok(Self {
            passes,
            sizes,
            study,
            variant,
            samples,
            seed,
            method,
            output,
            article,
            first_release,
        })
    }
}

/// The first release wrote `count N [--unique]`, or
/// `analyze PASS... [-n SIZES] [--study=S] [--samples=K] [--seed=S]`.
fn migrate(arguments: &[String]) -> Result<Fields> {
    let mut fields = Fields::default();
    let mut words = arguments.iter().map(String::as_str);
    match words.next().unwrap_or_default() {
        "analyze" => {}
        "count" => {
            fields.passes.push("solution-counts".into());
            (fields.output, fields.sizes) = (Output::Total, words.next().map(Into::into));
        }
        other => return Err(Error::Invalid(format!("there is no command {}", quote(other)))),
    }
    while let Some(word) = words.next() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("--unique", _) => fields.output = Output::Unique,
            ("-n", _) => fields.sizes = words.next().map(Into::into),
            ("--study", source) => fields.study = Some(source.into()),
            ("--samples", samples) => fields.samples = Some(whole(samples)?),
            ("--seed", seed) => fields.seed = Some(whole(seed)?),
            _ => fields.passes.push(word.into()),
        }
    }
    Ok(fields)
}
