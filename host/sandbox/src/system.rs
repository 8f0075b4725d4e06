//! Telling a shortage or a failure of the operating system from a bot's doing.

use sutda_system::process;

/// Whether half of the allowed files are open. The other half is kept for pipes and sockets.
pub(crate) fn are_files_scarce() -> bool {
    let Some(limit) = process::open_file_limit() else { return false };
    process::open_files().is_none_or(|open| open >= limit / 2)
}

/// Whether the system failed the host. No bot can cause that, so no bot is blamed for it.
pub(crate) fn is_failure(error: &wasmtime::Error) -> bool {
    // Libraries wrap the system's error in their own, so every cause is looked at.
    error.chain().any(|cause| {
        process::is_system_error(cause)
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
    use std::io::ErrorKind;

    use wasmtime::{Error, OutOfMemory, Trap};

    #[derive(Debug, thiserror::Error)]
    #[error("cannot make a memory image")]
    struct Wrapper(#[source] std::io::Error);

    #[test]
    fn a_failure_of_the_system_is_known_however_it_is_wrapped() {
        let failures = [
            Error::from(std::io::Error::from(ErrorKind::OutOfMemory)),
            Error::from(OutOfMemory::new(1)),
            Error::from(Wrapper(ErrorKind::StorageFull.into())),
        ];
        for failure in failures {
            assert!(super::is_failure(&failure.context("while instantiating")));
        }
        let forged = Error::from(Trap::UnreachableCodeReached).context("os error 24");
        assert!(!super::is_failure(&forged));
    }
}
