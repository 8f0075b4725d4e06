//! The calls of isolation that only Linux has.

mod system_calls;

use std::error::Error;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

const MAX_OPEN_FILES: u64 = 1024;

pub const CAN_ISOLATE: bool = true;

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Replaces this process, and so returns only if it fails.
pub fn run_as(user: u32, command: &mut Command) -> io::Error {
    command.uid(user).gid(user).exec()
}

/// Binds this process and all that it starts.
pub fn restrict(max_threads: u64) -> Result<(), Box<dyn Error>> {
    // When memory runs out, Linux should end the build and not the host.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    let limits =
        [(Resource::Nproc, max_threads), (Resource::Nofile, MAX_OPEN_FILES), (Resource::Core, 0)];
    for (resource, most) in limits {
        let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    system_calls::close_inherited_files()?;
    system_calls::forbid_ways_out()
}

pub fn kill(process: i32) {
    // It may have ended already.
    let _ = Pid::from_raw(process).map(|it| rustix::process::kill_process(it, Signal::KILL));
}

pub fn link(folder: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(folder, link)
}
