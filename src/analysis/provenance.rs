//! `provenance.csv`: which version and method computed which rows.
//!
//! Where a table has several methods, an entry also holds a checksum of the exact values of its size.
//! Two entries with one checksum are two methods that agreed. And the checksum tells stored rows
//! that a method computed, which no other method may overwrite, from rows that were edited.

use std::collections::BTreeMap;

use crate::table::Kind::{Count, OptionalCount, Text};
use crate::table::{Row, Schema, Shape, Source, Value, optional};
use crate::{DataFolder, Error, Result, Sizes, Table, Tables, Variant};

pub(super) static PROVENANCE: Schema = Schema {
    name: "provenance",
    columns: &[
        ("n", Count),
        ("last_n", Count),
        ("table", Text),
        ("method", Text),
        ("version", Text),
        ("checksum", OptionalCount),
    ],
    key: &["n", "table", "method"],
    shape: Shape::Spans,
    checked: None,
};

/// Fresh rows, and how they were made.
pub(super) struct Computed {
    pub table: Table,
    pub sizes: Sizes,
    pub method: &'static str,
    /// Whether another method could make them too.
    pub is_comparable: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    table: String,
    method: String,
    version: String,
    checksum: Option<u128>,
}

struct Provenance(BTreeMap<Origin, Sizes>);

/// What a run has to tell of each table that it has saved, by the variant and the table's name.
pub(super) type Saved = BTreeMap<(Variant, String), Remarks>;

#[derive(Default)]
pub(super) struct Remarks {
    /// The sizes whose stored counts a spreadsheet has rounded.
    pub rounded: Sizes,
    /// The sizes that the run has computed just as another method had.
    pub confirmed: Sizes,
}

/// Saves rows of one variant and their provenance, or nothing if another method computed other counts.
pub(super) fn save(data: &DataFolder, computed: Vec<Computed>, saved: &mut Saved) -> Result<()> {
    let Some(first) = computed.first() else { return Ok(()) };
    let data = &data.variant(first.table.variant());
    let mut locked = data.locked()?;
    let like: Tables = computed.iter().map(|part| part.table.only(&Sizes::NONE)).collect();
    let mut stored: Vec<_> =
        like.iter().map(|table| locked.stored(table)).collect::<Result<_>>()?;
    let mut entries = locked.stored(&PROVENANCE.empty())?;
    let mut provenance = Provenance::of(&entries.table);
    let mut confirmed = Vec::new();
    for part in &computed {
        let same = stored.iter().find(|it| it.table.name() == part.table.name());
        provenance.compare(part, &same.expect("each table was read").table, data)?;
        provenance.record(part);
        if provenance.has_other_method(part) {
            confirmed.push((part.table.name().to_owned(), part.sizes.clone()));
        }
    }
    // The provenance goes first. If a kill comes before the tables follow, an entry lacks its rows,
    // which does no harm. Rows that lacked their entry would never be held against another method.
    let fresh_entries = provenance.table(&entries.table.sizes());
    locked.replace(&mut entries, &fresh_entries)?;
    let fresh = Tables::join(computed.into_iter().map(|part| part.table))?;
    for stored in &mut stored {
        locked.replace(stored, &fresh[stored.table.name()])?;
    }
    locked.commit()?;
    for table in stored.iter().map(|stored| &stored.table) {
        let remarks = saved.entry((data.held().clone(), table.name().into())).or_default();
        remarks.rounded = table.rounded_sizes();
        let own = confirmed.iter().filter(|(name, _)| name == table.name());
        remarks.confirmed.extend(own.flat_map(|(_, sizes)| sizes.ranges()));
    }
    Ok(())
}

/// Reads a built-in table, with the methods that stand behind the rows that no test checks.
pub(super) fn read(data: &DataFolder, schema: &Schema) -> Result<Table> {
    let table = data.fill(schema.empty())?;
    let unchecked = table.unchecked_sizes();
    if unchecked.is_empty() {
        return Ok(table);
    }
    let Provenance(origins) = Provenance::of(&data.fill(PROVENANCE.empty())?);
    let source = |(Origin { method, version, checksum: stated, .. }, sizes): (Origin, Sizes)| {
        let mut sizes = sizes.within(&unchecked);
        // An entry says nothing of a row that has been edited since.
        if let Some(stated) = stated {
            sizes = sizes.iter().filter(|&n| checksum(&table, &n.into()) == stated).collect();
        }
        Source { method, version, sizes, has_checksum: stated.is_some() }
    };
    let own = origins.into_iter().filter(|(origin, _)| origin.table == schema.name);
    let sources = own.map(source).filter(|source| !source.sizes.is_empty()).collect();
    Ok(table.with_sources(sources))
}

/// The counts and arrangements that `table` has for these sizes, each with its row and column.
/// Shares follow from them, and columns that a user has added are none of a method's.
fn exact<'a>(
    table: &'a Table,
    sizes: &'a Sizes,
) -> impl Iterator<Item = (Row<'a>, &'a str, Value<'a>)> {
    let rows = sizes.iter().flat_map(|n| table.rows_of(n));
    let cells = rows.flat_map(|row| {
        let cells = table.built_in_columns().zip(row.values());
        cells.map(move |(column, value)| (row, column, value))
    });
    cells.filter(|(.., value)| matches!(value, Value::Count(_) | Value::Text(_) | Value::Bool(_)))
}

fn checksum(table: &Table, sizes: &Sizes) -> u128 {
    let mut crc = crc32fast::Hasher::new();
    for (.., value) in exact(table, sizes) {
        match value {
            Value::Count(count) => crc.update(&count.to_le_bytes()),
            text => crc.update(text.to_string().as_bytes()),
        }
    }
    crc.finalize().into()
}

impl Computed {
    /// That of the same sizes in `table`, if methods can be compared.
    fn checksum(&self, table: &Table) -> Option<u128> {
        self.is_comparable.then(|| checksum(table, &self.sizes))
    }
}

impl Provenance {
    fn of(entries: &Table) -> Self {
        let mut origins = BTreeMap::<Origin, Sizes>::new();
        for row in entries.rows() {
            let [table, method, version] = ["table", "method", "version"]
                .map(|column| row.text(column).unwrap_or_default().to_owned());
            let origin = Origin { table, method, version, checksum: row.count("checksum") };
            let last = row.count("last_n").and_then(|n| n.try_into().ok()).unwrap_or(row.n());
            origins.entry(origin).or_default().extend([row.n()..=last]);
        }
        Self(origins)
    }

    /// Fails if the `stored` rows are as another method computed them, and the fresh ones differ.
    fn compare(&self, fresh: &Computed, stored: &Table, data: &DataFolder) -> Result<()> {
        let Some(checksum) = fresh.checksum(stored) else { return Ok(()) };
        let made_them = |(origin, sizes): &(&Origin, &Sizes)| {
            (origin.table == stored.name() && origin.method != fresh.method)
                && (origin.checksum == Some(checksum) && !sizes.within(&fresh.sizes).is_empty())
        };
        let Some((other, _)) = self.0.iter().find(made_them) else { return Ok(()) };
        let [mut ours, mut theirs] = [&fresh.table, stored].map(|table| exact(table, &fresh.sizes));
        let describe = |cell: Option<(Row, &str, Value)>| match cell {
            Some((row, column, value)) => format!("{column} = {value} at {}", row.key()),
            None => "no further row".into(),
        };
        let (ours, theirs) = loop {
            match (describe(ours.next()), theirs.next()) {
                (ours, theirs) if ours != describe(theirs) => break (ours, describe(theirs)),
                (_, None) => return Ok(()),
                _ => {}
            }
        };
        Err(Error::Fault(format!(
            "two methods disagree: {} gives {ours}, but {} has {theirs}, by {} in version {}; \
             nothing is overwritten. Run the self-test, and report this; \
             to replace those rows, delete them",
            fresh.method,
            data.file(stored.name()).display(),
            other.method,
            other.version,
        )))
    }

    /// Of the earlier entries for these rows, only those of other methods that agree still hold.
    fn record(&mut self, fresh: &Computed) {
        let new = Origin {
            table: fresh.table.name().into(),
            method: fresh.method.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            checksum: fresh.checksum(&fresh.table),
        };
        for (old, sizes) in self.0.iter_mut().filter(|(old, _)| old.table == new.table) {
            if old.method == new.method || old.checksum.is_none() || old.checksum != new.checksum {
                *sizes = sizes.without(&fresh.sizes);
            }
        }
        self.0.entry(new).or_default().extend(fresh.sizes.ranges());
    }

    /// Whether another method stands behind rows that have just been recorded.
    fn has_other_method(&self, fresh: &Computed) -> bool {
        self.0.iter().any(|(origin, sizes)| {
            (origin.table == fresh.table.name() && origin.method != fresh.method)
                && !sizes.within(&fresh.sizes).is_empty()
        })
    }

    /// All entries, as a table that also replaces the rows of the `earlier` sizes.
    fn table(&self, earlier: &Sizes) -> Table {
        let each = self.0.iter().flat_map(|(origin, sizes)| {
            sizes.ranges().map(move |range| (*range.start(), *range.end(), origin))
        });
        let mut entries: Vec<_> = each.collect();
        entries.sort();
        let mut rows = PROVENANCE.empty();
        for (n, last, Origin { table, method, version, checksum }) in entries {
            rows.start(n);
            rows.push(&[&last, table, method, version, &optional(*checksum)]);
        }
        earlier.iter().for_each(|n| rows.start(n));
        rows
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::analysis::passes::gaps::GAPS;

    fn save_count(data: &DataFolder, n: u32, method: &'static str, count: u32) -> Result<()> {
        let mut table = GAPS.table(n);
        table.push(&[&0, &count]);
        let computed = Computed { table, sizes: n.into(), method, is_comparable: true };
        save(data, vec![computed], &mut Saved::new())
    }

    fn methods(data: &DataFolder) -> Vec<String> {
        let entries = data.table("provenance").unwrap();
        entries.column("method").unwrap().map(|method| method.to_string()).collect()
    }

    #[test]
    fn a_method_confirms_another_and_never_overwrites_its_counts() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path());
        let files = || ["gaps", "provenance"].map(|name| fs::read(data.file(name)).unwrap());
        save_count(&data, 8, "walk", 16).unwrap();
        let before = files();
        let message = save_count(&data, 8, "split", 17).unwrap_err().to_string();
        assert!(message.contains("split gives count = 17 at n = 8, gap = 0"), "{message}");
        assert!(message.contains("has count = 16 at n = 8, gap = 0, by walk"), "{message}");
        assert!(files() == before);

        save_count(&data, 8, "split", 16).unwrap();
        assert_eq!(methods(&data), ["split", "walk"]);
        let confirmed = files();
        save_count(&data, 8, "walk", 16).unwrap();
        assert!(files() == confirmed);
        assert!(save_count(&data, 8, "walk", 17).is_err(), "the split still stands behind 16");
    }

    #[test]
    fn edited_rows_are_replaced_and_only_entries_that_agree_stay() {
        for (count, left) in [(16, &["split", "walk"][..]), (17, &["split"])] {
            let folder = tempfile::tempdir().unwrap();
            let data = DataFolder::new(folder.path());
            save_count(&data, 8, "walk", 16).unwrap();
            fs::write(data.file("gaps"), "n,gap,count\n8,0,99\n").unwrap();
            save_count(&data, 8, "split", count).unwrap();
            assert_eq!(data.table("gaps").unwrap().to_csv(), format!("n,gap,count\n8,0,{count}\n"));
            assert_eq!(methods(&data), left);
        }
    }
}
