//! CPU time, limits, children and requests to stop.

use std::error::Error;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::os;

/// How a process ended that did not exit by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// It aborted or overflowed its stack, as it does at the limit of [`become_expendable`].
    Crashed,
    /// The system ended it, which it does when memory runs out.
    Killed,
}

/// The CPU time that the calling thread has used. Windows counts it in steps of 16 ms.
pub fn thread_cpu_time() -> Duration {
    os::thread_cpu_time()
}

/// The CPU time that all of this process has used.
pub fn cpu_time() -> Duration {
    os::process_cpu_time()
}

/// How many files and sockets may be open at once, where that is limited.
pub fn open_file_limit() -> Option<u64> {
    os::open_file_limit()
}

/// Raises that limit as far as this process may.
pub fn raise_open_file_limit() {
    os::raise_open_file_limit();
}

/// How many are open, if the system says.
pub fn open_files() -> Option<u64> {
    os::open_files()
}

/// As by `ulimit -v`.
pub fn is_address_space_limited() -> bool {
    os::is_address_space_limited()
}

/// False where memory that could be written counts as used, even if it never is.
pub const IS_UNTOUCHED_MEMORY_FREE: bool = !cfg!(windows);

/// From now on this process crashes if it takes more than `memory_bytes`, and leaves no dump or
/// dialog behind when it does.
pub fn become_expendable(memory_bytes: u64) -> io::Result<()> {
    os::become_expendable(memory_bytes)
}

/// Leaves a child only the variables without which no program starts.
pub fn clear_environment(command: &mut Command) -> &mut Command {
    let needed = os::NEEDED_VARIABLES.iter();
    command.env_clear().envs(needed.filter_map(|name| Some((name, std::env::var_os(name)?))))
}

/// `None` for an exit, and for an end that a person asked for.
pub fn death_of(status: ExitStatus) -> Option<Death> {
    os::death_of(status)
}

/// Whether an error is a failed call to the system.
pub fn is_system_error(error: &(dyn Error + 'static)) -> bool {
    error.is::<io::Error>() || os::is_raw_error(error)
}

/// Completes at Ctrl-C, or when a service manager or a closing console asks this process to stop.
/// It listens from the call on, which must be inside a tokio runtime.
pub fn stop_request() -> io::Result<impl Future<Output = ()> + Send> {
    os::stop_request()
}
