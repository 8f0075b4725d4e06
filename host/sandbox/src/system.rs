//! What the operating system counts and rations: CPU time, open files and address space.

use std::fs;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::time::{ClockId, clock_gettime};

/// For a system whose hard limit is "unlimited", which is not a value that it accepts.
const PLENTY_OF_FILES: u64 = 1 << 20;

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    cpu_time(ClockId::ThreadCPUTime)
}

pub(crate) fn process_cpu_time() -> Duration {
    cpu_time(ClockId::ProcessCPUTime)
}

fn cpu_time(clock: ClockId) -> Duration {
    clock_gettime(clock).try_into().expect("CPU time is not negative")
}

/// Raises this process's limit on open files as far as it may. Each compiled bot holds one open.
pub fn raise_open_file_limit() {
    let limit = getrlimit(Resource::Nofile);
    let current = Some(limit.maximum.unwrap_or(PLENTY_OF_FILES));
    // With the old limit bots only start more slowly.
    let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
}

/// Whether half of the allowed files are open. The other half is kept for pipes and sockets.
pub(crate) fn are_files_scarce() -> bool {
    let Some(limit) = getrlimit(Resource::Nofile).current else { return false };
    fs::read_dir("/dev/fd").map_or(true, |open| open.count() as u64 >= limit / 2)
}

/// As by `ulimit -v`.
pub(crate) fn is_address_space_limited() -> bool {
    getrlimit(Resource::As).current.is_some()
}

/// Whether the system failed the host. No bot can cause that, so no bot is blamed for it.
pub(crate) fn is_failure(error: &wasmtime::Error) -> bool {
    // Libraries wrap the system's error in their own, so every cause is looked at.
    error.chain().any(|cause| {
        cause.is::<std::io::Error>()
            || cause.is::<rustix::io::Errno>()
            || cause.is::<std::collections::TryReserveError>()
            || cause.is::<wasmtime::OutOfMemory>()
            || cause.is::<wasmtime::PoolConcurrencyLimitError>()
    })
}

/// The causes of an error in one line, without the state of the bot that wasmtime adds to them.
pub(crate) fn cause_of(error: &wasmtime::Error) -> String {
    let added = [error.is::<wasmtime::WasmCoreDump>(), error.is::<wasmtime::WasmBacktrace>()];
    let causes = error.chain().skip(added.into_iter().filter(|&is_there| is_there).count());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

#[cfg(test)]
mod tests {
    use rustix::io::Errno;
    use wasmtime::{Error, OutOfMemory, Trap};

    #[derive(Debug, thiserror::Error)]
    #[error("cannot make a memory image")]
    struct Wrapper(#[source] std::io::Error);

    #[test]
    fn a_failure_of_the_system_is_known_however_it_is_wrapped() {
        let failures = [
            Error::from(Errno::NOMEM),
            Error::from(OutOfMemory::new(1)),
            Error::from(Wrapper(Errno::MFILE.into())),
        ];
        for failure in failures {
            assert!(super::is_failure(&failure.context("while instantiating")));
        }
        let forged = Error::from(Trap::UnreachableCodeReached).context("os error 24");
        assert!(!super::is_failure(&forged));
    }
}
