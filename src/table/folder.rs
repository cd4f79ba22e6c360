//! The folder of tables. A run replaces the rows of the sizes that it computed and keeps the rest.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::read::{self, Stored};
use super::rows::{Schema, Table};
use super::tables::Tables;
use super::variant_file;
use crate::file::{AtomicFile, Lock, atomic};
use crate::text::quote;
use crate::{Error, Result, Variant};

/// A rename would defeat a lock on the table itself.
const LOCK: &str = ".queens.lock";

/// A folder with a CSV file for each table, and a folder of the same kind for each other variant.
/// Several runs may share it.
#[derive(Clone, Debug)]
pub struct DataFolder {
    root: PathBuf,
    path: PathBuf,
    variant: Variant,
}

/// The folder while no other run can write to it. Its tables change all at once, when it is
/// [committed](Self::commit).
pub(crate) struct Locked<'a> {
    folder: &'a DataFolder,
    drafts: Vec<AtomicFile>,
    _lock: Lock,
}

impl DataFolder {
    /// The folder at `path`. It is made only when something is saved.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let root = path.into();
        Self { path: root.clone(), root, variant: Variant::DEFAULT }
    }

    /// The folder of a variant. That of the default variant is the [`root`](Self::root).
    pub fn variant(&self, variant: &Variant) -> Self {
        let mut path = self.root.clone();
        path.extend((!variant.is_default()).then(|| variant.name()));
        Self { root: self.root.clone(), path, variant: variant.clone() }
    }

    /// The variants that have a folder, in order, without the default one.
    pub fn variants(&self) -> Result<Vec<Variant>> {
        let mut variants = Vec::new();
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let held = variant_file::read(&entry.path())?;
            variants.extend(held.filter(|held| entry.file_name() == *held.name()));
        }
        variants.sort();
        Ok(variants)
    }

    /// The variant whose tables it holds.
    pub fn held(&self) -> &Variant {
        &self.variant
    }

    /// The path that it was made with, which holds the folders of all variants.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file of the table with this name.
    pub fn file(&self, table: &str) -> PathBuf {
        self.path.join(format!("{table}.csv"))
    }

    /// Puts the rows of `fresh` in place of the stored ones of the same sizes, in the folder of its
    /// variant. All other rows stay, and so do the title and the columns that a user has added.
    pub fn save(&self, fresh: &Table) -> Result<()> {
        self.save_all(std::slice::from_ref(fresh))
    }

    /// Saves all of these tables or none. They are of one variant, and differ in their names.
    pub(crate) fn save_all(&self, fresh: &[Table]) -> Result<()> {
        let Some(variant) = fresh.first().map(Table::variant) else { return Ok(()) };
        let is_no_word = |name: &&str| name.is_empty() || name.contains(std::path::is_separator);
        if let Some(name) = fresh.iter().map(Table::name).find(is_no_word).map(quote) {
            return Err(Error::Invalid(format!("{name} cannot name a table; use a plain word")));
        }
        if !self.variant.is_default() && self.variant != *variant {
            return Err(Error::Invalid(format!(
                "{} holds the variant ({}), and this table is of another ({variant}); save it in the root",
                self.path.display(),
                self.variant,
            )));
        }
        let folder = self.variant(variant);
        folder.prepare([])?;
        let mut locked = folder.locked()?;
        for table in fresh {
            locked.replace(&mut locked.stored(table)?, table)?;
        }
        locked.commit()
    }

    /// Puts `rows` in place of the stored ones with the same names, in a table that has no sizes.
    pub(crate) fn save_named(&self, schema: &Schema, rows: &[Vec<&str>]) -> Result<()> {
        self.prepare([schema])?;
        let mut locked = self.locked()?;
        let mut stored = locked.stored(&schema.empty())?;
        stored.table.replace_named(rows);
        locked.draft(&stored)?;
        locked.commit()
    }

    /// The stored rows of the `empty` table; none if there is no file.
    pub(crate) fn fill(&self, empty: Table) -> Result<Table> {
        self.check()?;
        Ok(self.load(empty)?.table)
    }

    /// These tables, each read once.
    pub(crate) fn read<'a>(&self, schemas: impl IntoIterator<Item = &'a Schema>) -> Result<Tables> {
        let schemas: BTreeMap<_, _> = schemas.into_iter().map(|s| (s.name, s)).collect();
        schemas.values().map(|schema| self.fill(schema.empty())).collect()
    }

    /// Refuses a folder that holds another variant's tables.
    fn check(&self) -> Result<()> {
        variant_file::check(&self.root, &Variant::DEFAULT)?;
        variant_file::check(&self.path, &self.variant)
    }

    fn load(&self, empty: Table) -> Result<Stored> {
        let path = self.file(&empty.name);
        match fs::read(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::unreadable(path.display(), error))
            }
            bytes => {
                read::fill(empty.with_variant(&self.variant), bytes.unwrap_or_default(), &path)
            }
        }
    }

    /// The same, if it can be written back with nothing lost.
    fn load_to_write(&self, empty: Table) -> Result<Stored> {
        let stored = self.load(empty)?;
        let Some(line) = stored.undecoded_line else { return Ok(stored) };
        Err(Error::unreadable(
            format_args!("{}:{line}", self.file(&stored.table.name).display()),
            "this text is in another encoding, and would be spoiled if rows were added; save as UTF-8",
        ))
    }

    /// Finds, before any work, what would keep these tables from being saved.
    pub(crate) fn prepare<'a>(&self, schemas: impl IntoIterator<Item = &'a Schema>) -> Result<()> {
        self.check()?;
        atomic::prepare_folder(&self.path)?;
        schemas.into_iter().try_for_each(|schema| {
            atomic::check_replaceable(&self.file(schema.name))?;
            self.load_to_write(schema.empty()).map(drop)
        })
    }

    pub(crate) fn locked(&self) -> Result<Locked<'_>> {
        let lock = Lock::take(&self.path.join(LOCK), || Ok(()))?;
        self.check()?;
        variant_file::write(&self.path, &self.variant)?;
        Ok(Locked { folder: self, drafts: Vec::new(), _lock: lock })
    }
}

impl Locked<'_> {
    /// The stored table with the name and the columns of `like`, if it can be written back whole.
    pub(crate) fn stored(&self, like: &Table) -> Result<Stored> {
        self.folder.load_to_write(like.select(&[]))
    }

    /// Gives the `stored` table the rows of `fresh`, and drafts its file.
    pub(crate) fn replace(&mut self, stored: &mut Stored, fresh: &Table) -> Result<()> {
        stored.table.replace(fresh);
        self.draft(stored)
    }

    /// A file that would keep its bytes is left alone, with its date.
    fn draft(&mut self, Stored { table, title, plain_text, .. }: &Stored) -> Result<()> {
        let mut new = table.to_csv();
        new.insert_str(0, title);
        if plain_text.as_ref() != Some(&new) {
            let mut file = AtomicFile::create(self.folder.file(&table.name))?;
            file.write_all(new.as_bytes())?;
            self.drafts.push(file);
        }
        Ok(())
    }

    /// Puts the drafts in their places, in the order that they were made in.
    pub(crate) fn commit(self) -> Result<()> {
        AtomicFile::commit_all(self.drafts)
    }
}
