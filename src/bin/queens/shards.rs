//! What `status`, `merge` and `slurm` share: checkpoint folders, and the words for their shards.

use std::collections::BTreeSet;
use std::path::PathBuf;

use queens::analysis::Status;
use queens::job::JobStatus;
use queens::{Checkpoints, Error, Result};

use crate::commands;
use crate::shell::slurm_list;

/// Refuses a name that is no folder.
pub fn check_folders(folders: &[PathBuf]) -> Result<()> {
    let cause = "there is no such folder; name a --checkpoint folder";
    let missing = folders.iter().find(|folder| !folder.is_dir());
    missing.map_or(Ok(()), |folder| Err(Error::unreadable(folder.display(), cause)))
}

/// The statuses of what was read from `folders`, in the order of their commands.
pub fn statuses(checkpoints: &Checkpoints, folders: &[PathBuf]) -> Result<Vec<Status>> {
    let mut statuses = checkpoints.statuses().to_vec();
    if statuses.is_empty() {
        let cause = "there is no checkpoint here; name the folder that was given to --checkpoint";
        return Err(Error::unreadable(folders[0].display(), cause));
    }
    // A shorter number is a smaller one.
    statuses.sort_by_cached_key(|status| {
        Vec::from_iter(commands::title(status).split(' ').map(|word| (word.len(), word.to_owned())))
    });
    Ok(statuses)
}

/// How far a job is, in a few words.
pub fn describe(job: &JobStatus, shards: u32) -> String {
    let JobStatus { units, units_done, missing_shards, .. } = job;
    let done = match *units {
        _ if missing_shards.is_empty() => return "complete".into(),
        None => format!("{units_done} units done"),
        // Rounded down, so that only a complete job reads 100%.
        Some(units) => {
            format!("{:.1}% of its units", (1e3 * *units_done as f64 / units as f64).floor() / 10.0)
        }
    };
    match shards {
        1 => done,
        _ => format!("{done}; missing {} of {shards}", name_shards(missing_shards)),
    }
}

/// `shard 3`, or `shards 0-2,5`.
pub fn name_shards(shards: &BTreeSet<u32>) -> String {
    format!("shard{} {}", if shards.len() == 1 { "" } else { "s" }, slurm_list(shards))
}

/// Reads the value of `--verify`.
pub fn fraction(text: &str) -> Result<f64> {
    let (number, whole) =
        text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().map(|number: f64| number / whole);
    let share = share.ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| Error::Invalid("give a share from 0 to 1, such as 0.05 or 5%".into()))
}
