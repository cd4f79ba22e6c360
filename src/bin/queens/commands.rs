//! The command lines that this program tells its user, or Slurm, to run.

use std::collections::BTreeSet;
use std::path::Path;

use queens::{DataFolder, Method, MissingRows, Output, Request, Sizes, Status, Wanted};

use crate::shell::{bash_list, shell_line, shell_path};
use crate::variant;

/// More missing shards than this are listed as a loop.
const MOST_LISTED: usize = 16;

/// A board with more cells than this is given by its name in the checkpoint.
const MOST_CELLS: usize = 8;

/// The words after `queens` that make `request`.
pub fn arguments(request: &Request) -> Vec<String> {
    let sizes = request.sizes.iter().map(ToString::to_string);
    let variant = variant::arguments(&request.variant);
    if let Some(wanted) = request.wanted() {
        return search_arguments(request, wanted);
    }
    if request.output != Output::Tables {
        let unique = (request.output == Output::Unique).then(|| "--unique".to_owned());
        return ["count".to_owned()]
            .into_iter()
            .chain(sizes)
            .chain(unique)
            .chain(variant)
            .collect();
    }
    let mut words = vec!["analyze".to_owned()];
    words.extend(request.passes.iter().map(|pass| pass.name.to_owned()));
    words.extend(sizes.flat_map(|sizes| ["-n".into(), sizes]));
    words.extend(request.study.iter().map(|study| format!("--study={}", study.source())));
    words.extend(variant);
    words.extend(request.samples.map(|samples| format!("--samples={samples}")));
    words.extend(request.seed.map(|seed| format!("--seed={seed}")));
    words.extend((request.method != Method::Auto).then(|| format!("--method={}", request.method)));
    words
}

fn search_arguments(request: &Request, wanted: Wanted) -> Vec<String> {
    let (n, board) = (request.board().n(), &request.variant);
    if wanted == Wanted::First && Request::first(n, board.rules()).is_ok_and(|it| it == *request) {
        return [vec!["first".into(), n.to_string()], variant::arguments(board)].concat();
    }
    let cells = match board.queens().len() + board.blocked().len() {
        ..=MOST_CELLS => variant::arguments(board),
        _ => vec![format!("--stored={}", board.name())],
    };
    let mode = match wanted {
        Wanted::First => Some("--first"),
        Wanted::All => Some("--all"),
        Wanted::Count => Some("--count"),
        _ => None,
    };
    let start = ["complete".into(), "-n".into(), n.to_string()];
    start.into_iter().chain(cells).chain(mode.map(Into::into)).collect()
}

/// The command that writes the `rows` to the folder `data`.
pub fn for_rows(rows: &MissingRows, data: &DataFolder) -> String {
    format!("queens analyze {}{}", rows.pass.name, sizes_and_folder(&rows.sizes, data))
}

/// The command that writes the usual passes' rows to the folder `data`.
pub fn for_sizes(sizes: &Option<Sizes>, data: &DataFolder) -> String {
    format!("queens analyze{}", sizes_and_folder(sizes, data))
}

fn sizes_and_folder(sizes: &Option<Sizes>, data: &DataFolder) -> String {
    let mut words: String = sizes.iter().map(|sizes| format!(" -n {sizes}")).collect();
    words.extend(variant::arguments(data.held()).iter().map(|word| format!(" {word}")));
    if data.root() != Path::new("data") {
        words += &format!(" --data {}", shell_path(data.root()));
    }
    words
}

/// The command that a status is of.
pub fn title(status: &Status) -> String {
    match &status.request {
        Some(request) => format!("queens {}", shell_line(&arguments(request))),
        None => format!("{} (a program's own job)", status.jobs[0].id),
    }
}

/// The commands that do the `missing` shards.
pub fn for_shards(status: &Status, missing: BTreeSet<u32>) -> Vec<String> {
    let Status { request: Some(request), folder, shards, .. } = status else { return Vec::new() };
    let command = format!("{} --checkpoint {}", title(status), shell_path(folder));
    match missing.len() {
        1 if *shards == 1 && request.output == Output::Tables => {
            vec![format!("{command}  # with the --data and --plots that it had")]
        }
        1 if *shards == 1 => vec![command],
        ..=MOST_LISTED => {
            missing.iter().map(|i| format!("{command} --shard {i}/{shards}")).collect()
        }
        _ => {
            let list = bash_list(missing);
            vec![format!("for i in {list}; do {command} --shard $i/{shards}; done")]
        }
    }
}
