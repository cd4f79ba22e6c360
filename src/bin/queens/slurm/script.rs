//! The batch scripts. A user's words pass through three readers, and each has its own quoting:
//! the shell, the `#SBATCH` lines, and the patterns of log files.

use std::path::Path;

use queens::internal::quote;
use queens::{Error, Result};

use super::order::{Order, SbatchOption};
use crate::commands;
use crate::shell::{shell_line, slurm_list};

/// The logs' folder, inside the checkpoint's.
pub const LOGS: &str = "logs";

pub struct Scripts<'a> {
    order: &'a Order,
    program: String,
    folder: String,
}

/// Slurm requeues a task after pre-emption, but not at its time limit. The shell runs a trap at
/// once only while it is in `wait`. A task's own job number may be that of the whole array.
const SUPERVISE: &str = r#"worker=$!
trap 'late=1; kill -TERM "$worker"' USR1
trap 'kill -TERM "$worker"' TERM
wait "$worker"
code=$?
while kill -0 "$worker" 2>/dev/null; do
    wait "$worker"
    code=$?
done
if ((code != 0 && late && ${SLURM_RESTART_COUNT:-0} < requeues)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
fi
exit "$code"
"#;

impl<'a> Scripts<'a> {
    pub fn new(order: &'a Order, folder: &Path) -> Result<Self> {
        let program = std::env::current_exe().map_err(Error::io("find", Path::new("queens")))?;
        let folder = std::path::absolute(folder).map_err(Error::io("find", folder))?;
        Ok(Self { order, program: utf8(&program)?, folder: utf8(&folder)? })
    }

    /// The array whose index 0 is the shard `first`.
    pub fn array(&self, first: u32, indices: &[u32]) -> Result<String> {
        let Order { request, shards, at_once, requeues, .. } = self.order;
        let throttle = at_once.map_or(String::new(), |most| format!("%{most}"));
        let array = format!("--array={}{throttle}", slurm_list(indices));
        let own = [&array, "--requeue", "--signal=B:USR1@20"];
        let (log, index) = match first {
            0 => ("shard-%a".into(), "$SLURM_ARRAY_TASK_ID".into()),
            _ => (
                format!("shard-{}%3a", first / 1000),
                format!("$(({first} + SLURM_ARRAY_TASK_ID))"),
            ),
        };
        let head = self.head("queens", &log, &own)?;
        let command = self.command(
            &[&commands::arguments(request)[..], &["--checkpoint".into(), self.folder.clone()]]
                .concat(),
        )?;
        // The study's file may be edited while the tasks wait, so they carry its text.
        let study = request.analysis().and_then(|analysis| analysis.study.as_ref());
        let text = study.iter().map(|study| shell_line(&[study.text().to_owned()]));
        let study: String = text.map(|text| format!(" --study-text={text}")).collect();
        Ok(format!(
            "{head}late=0 requeues={requeues}\n{command}{study} --shard \"{index}/{shards}\" &\n{SUPERVISE}"
        ))
    }

    pub fn merge(&self) -> Result<String> {
        let words =
            [&["merge".into(), self.folder.clone()], &self.order.merge_options[..]].concat();
        Ok(format!("{}exec {}\n", self.head("queens-merge", "merge", &[])?, self.command(&words)?))
    }

    /// The user's options come last, so that they prevail.
    fn head(&self, name: &str, log: &str, own: &[&str]) -> Result<String> {
        // A backslash turns every pattern off, so all tasks then share a log.
        let log = match self.folder.contains('\\') {
            true => format!("{}/{LOGS}/{name}.log", self.folder.replace('\\', r"\\")),
            false => format!("{}/{LOGS}/{log}.log", self.folder.replace('%', "%%")),
        };
        let (name, log) = (format!("--job-name={name}"), format!("--output={log}"));
        let own = [&name, &log, "--open-mode=append"].into_iter().chain(own.iter().copied());
        let options = own.map(|option| vec![option.to_owned()]);
        let mut head = String::from("#!/bin/bash\n");
        let users = self.order.sbatch.iter().map(SbatchOption::words);
        for words in options.chain(users.filter(|words| !words.is_empty())) {
            let words: Vec<_> = one_line(&words)?.iter().map(|word| directive(word)).collect();
            head += &format!("#SBATCH {}\n", words.join(" "));
        }
        let cd = shell_line(one_line(&["cd".into(), self.order.directory.clone()])?);
        Ok(format!("{head}{cd} || exit\n"))
    }

    fn command(&self, words: &[String]) -> Result<String> {
        let kernel = self.order.kernel.iter().flat_map(|name| ["--kernel".into(), name.clone()]);
        let words: Vec<_> =
            [&self.program].into_iter().chain(words).cloned().chain(kernel).collect();
        // Where Slurm does not bind tasks, a process sees cores that are not its own.
        let allotted = r#""${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#;
        let threads = self.order.threads.map_or(allotted.into(), |count| count.to_string());
        Ok(format!("{} --threads {threads}", shell_line(one_line(&words)?)))
    }
}

pub fn utf8(path: &Path) -> Result<String> {
    let cause = || format!("{} is not UTF-8, which a script needs; rename it", path.display());
    path.to_str().map(str::to_owned).ok_or_else(|| Error::Invalid(cause()))
}

fn one_line(words: &[String]) -> Result<&[String]> {
    match words.iter().find(|word| word.contains(char::is_control)) {
        Some(word) => Err(Error::Invalid(format!(
            "{} holds a control character, which a Slurm script cannot carry; remove it",
            quote(word)
        ))),
        None => Ok(words),
    }
}

/// sbatch reads quotes, backslashes and `#` in these lines, and nothing else of the shell's.
fn directive(word: &str) -> String {
    if word.contains(|c: char| c.is_whitespace() || r#""'\#"#.contains(c)) {
        return format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\""));
    }
    word.to_owned()
}
