//! `queens claims`: the article's claims beside the data.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
use std::path::PathBuf;

use queens::analysis::{Judgement, Verdict};
use queens::{Claims, DataFolder, Error, Result, Variant};

use crate::{Globals, commands, output, variant};

/// Judge each claim of the article by the stored tables, and write claims.csv
///
/// A verdict is `holds`, `partly`, `fails` or `untested`. An untested claim names the command that
/// makes its rows; `queens analyze` makes them all. The article's numbers say nothing of another
/// variant, so for one only its general laws are judged, on every stored size.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queens claims\n  queens table claims --format markdown\n  \
    queens claims --rules semi-queens\n  queens claims --compare all")]
pub struct Args {
    /// The folder of tables
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Print the claims as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variants: variant::Several,
}

impl Args {
    pub fn run(self, globals: &Globals) -> Result<()> {
        let data = DataFolder::new(&self.data);
        match &self.variants.get(None, &data, globals)?[..] {
            [variant] => self.judge_one(&data.variant(variant), globals),
            several => self.compare(several, &data),
        }
    }

    /// Prints each general law with its verdict for each variant, and writes no file.
    fn compare(&self, variants: &[Variant], data: &DataFolder) -> Result<()> {
        let laws = |variant| {
            let data = data.variant(variant);
            Ok(Claims::laws(&data.tables()?).with_commands(|rows| commands::for_rows(rows, &data)))
        };
        let all: Vec<Claims> = variants.iter().map(laws).collect::<Result<_>>()?;
        if self.json {
            return output::print_json(&all);
        }
        for (index, Judgement { id, claim, .. }) in all[0].judgements.iter().enumerate() {
            output::print(format_args!("{}{id}: {claim}", if index > 0 { "\n" } else { "" }))?;
            output::print_labelled(all.iter().map(|claims| {
                let Judgement { verdict, computed, .. } = &claims.judgements[index];
                (format!("  {verdict:<9} {} ", claims.variant), computed.clone())
            }))?;
        }
        Ok(())
    }

    fn judge_one(&self, data: &DataFolder, globals: &Globals) -> Result<()> {
        let (claims, folder) = (judge(data)?, data.path());
        // The verdicts are the answer, and their file is only a copy.
        match folder.is_dir().then(|| claims.save(data)) {
            None => globals.note(format_args!("note: there is no folder {}", folder.display())),
            Some(Err(Error::Io { source, action, .. }))
                if matches!(source.kind(), PermissionDenied | ReadOnlyFilesystem) =>
            {
                globals.note(format_args!("note: cannot {action}: {source}"));
            }
            Some(Err(error @ Error::Unreadable { .. })) => {
                output::warn(format_args!("warning: the verdicts are not saved; {error}"));
            }
            Some(saved) => saved?,
        }
        if self.json {
            return output::print_json(&claims.judgements);
        }
        for Judgement { id, claim, stated, computed, verdict, .. } in &claims.judgements {
            output::print(format_args!(
                "{verdict:<9} {id}: {claim}\n  stated:   {stated}\n  computed: {computed}\n"
            ))?;
        }
        output::print(tally(&claims))
    }
}

/// Judges by the stored tables. An untested claim names the command that makes its rows.
pub fn judge(data: &DataFolder) -> Result<Claims> {
    Ok(Claims::judge(&data.tables()?).with_commands(|rows| commands::for_rows(rows, data)))
}

pub fn tally(claims: &Claims) -> String {
    let verdicts = [Verdict::Holds, Verdict::Partly, Verdict::Fails, Verdict::Untested];
    let [holds, partly, fails, untested] = verdicts.map(|verdict| claims.count(verdict));
    let (count, variant) = (claims.judgements.len(), &claims.variant);
    let what = match variant.is_default() {
        true => format!("The article's {count} claims"),
        false => format!("The article's {count} general laws, for {variant}"),
    };
    format!("{what}: {holds} hold, {partly} partly, {fails} fail, {untested} untested")
}
