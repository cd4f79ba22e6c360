//! Refuses, before it starts, work that cannot fit in memory.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{Error, Result};

/// A smaller need is not checked, unless the process has a limit of its own: asking the system
/// takes longer than a small job does.
const SMALL: u64 = 64 << 20;
/// Kept free under such a limit, for the buffers and stacks that no estimate counts. With less,
/// work may abort; with more, work that would fit is refused.
const SPARE: u64 = 16 << 20;

/// Fails if `what` needs more `bytes` than are free here; `mend` says what to do then.
pub(crate) fn check_memory(what: &str, bytes: u64, mend: &str) -> Result<()> {
    let limits = own_limits();
    if bytes < if limits.is_empty() { SMALL } else { SPARE / 4 } {
        return Ok(());
    }
    // Where the system cannot be asked, the work is left to try.
    let Some(free) = free(&limits).filter(|&free| free < bytes) else { return Ok(()) };
    Err(out_of_memory(what, bytes, free, mend))
}

fn out_of_memory(what: &str, bytes: u64, free: u64, mend: &str) -> Error {
    let (needs, free) = (bytes.div_ceil(1_000_000), free / 1_000_000);
    Error::OutOfMemory(format!("{what} needs {needs} MB of memory, and {free} MB is free; {mend}"))
}

/// Adds to a list whose size was only estimated, and fails rather than outgrow the memory.
pub(crate) fn append(list: &mut Vec<u8>, more: &[u8]) -> Result<()> {
    if list.capacity() - list.len() < more.len() {
        let (what, mend) = ("more of this list", "take it in batches");
        let growth = more.len().max(list.len().min(4 * SMALL as usize));
        check_memory(what, growth as u64, mend)?;
        list.try_reserve_exact(growth).map_err(|_| out_of_memory(what, growth as u64, 0, mend))?;
    }
    list.extend_from_slice(more);
    Ok(())
}

/// The least of what the machine, the control group and the process's own `limits` leave. Slurm's
/// `--mem` and a container's limit are those of a control group.
fn free(limits: &[Limit]) -> Option<u64> {
    with_process(|system, process| {
        // The group's `free_memory` would count cached files as used, though they make way.
        let group = process.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
        let own = limits.iter().filter_map(Limit::free);
        group.into_iter().chain(own).fold(system.available_memory(), u64::min)
    })
}

/// `ulimit -v` or `ulimit -d`.
struct Limit {
    bytes: u64,
    /// The line of `/proc/self/status` that Linux holds against it.
    usage: &'static str,
}

impl Limit {
    fn free(&self) -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(self.usage))?;
        let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
        Some(self.bytes.saturating_sub(1024 * kibibytes + SPARE))
    }
}

#[cfg(target_os = "linux")]
fn own_limits() -> Vec<Limit> {
    let limit = |(resource, usage): (rlimit::Resource, _)| {
        let bytes = resource.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)?;
        Some(Limit { bytes, usage })
    };
    let kinds = [(rlimit::Resource::AS, "VmSize:"), (rlimit::Resource::DATA, "VmData:")];
    kinds.into_iter().filter_map(limit).collect()
}

/// Other systems count these limits otherwise, or not at all.
#[cfg(not(target_os = "linux"))]
fn own_limits() -> Vec<Limit> {
    Vec::new()
}

/// The bytes that this process holds now, or 0 where the system cannot be asked.
pub(super) fn resident() -> u64 {
    with_process(|_, process| process.memory()).unwrap_or(0)
}

fn with_process<T>(read: impl FnOnce(&System, &sysinfo::Process) -> T) -> Option<T> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let memory = ProcessRefreshKind::nothing().with_memory();
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(read(&system, system.process(pid)?))
}
