//! Reads a study from its file, with the boards that it names.

use std::path::Path;

use super::Reader;
use crate::analysis::{SHIPPED, Study};
use crate::text::{self, quote};
use crate::{Error, Result};

impl Study {
    /// A shipped study by its name, or any study by its file.
    pub fn load(study: &str) -> Result<Self> {
        if let Some((name, text)) = SHIPPED.iter().find(|(name, _)| *name == study) {
            return Self::from_text(name, text);
        }
        let path = Path::new(study);
        if !path.exists() {
            let names: Vec<_> = SHIPPED.iter().map(|(name, _)| *name).collect();
            let (study, names) = (quote(study), names.join(", "));
            let cause = format!("there is no study {study}; give a TOML file, or one of: {names}");
            return Err(Error::Invalid(cause));
        }
        let read_board = |file: &Path| Reader::open(file, &Default::default())?.position();
        Self::parse(study, &text::read(path)?, read_board)
    }
}
