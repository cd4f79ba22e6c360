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
    let limit = address_space_limit();
    if bytes < limit.map_or(SMALL, |_| SPARE / 4) {
        return Ok(());
    }
    // Where the system cannot be asked, the work is left to try.
    let Some(free) = free(limit).filter(|&free| free < bytes) else { return Ok(()) };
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

/// The least of what the machine, the control group and `limit` leave. Slurm's `--mem` and a
/// container's limit are those of a control group.
fn free(limit: Option<u64>) -> Option<u64> {
    with_process(|system, process| {
        // The group's `free_memory` would count cached files as used, though they make way.
        let group = process.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
        let own = limit.map(|limit| limit.saturating_sub(process.virtual_memory() + SPARE));
        group.into_iter().chain(own).fold(system.available_memory(), u64::min)
    })
}

/// The lower of `ulimit -v` and `ulimit -d`. Other systems count them otherwise, or not at all.
fn address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA]
        .map(|resource| resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY));
    #[cfg(not(target_os = "linux"))]
    let limits = [None];
    limits.into_iter().flatten().min()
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
