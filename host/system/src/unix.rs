//! Linux and macOS.

use std::error::Error;
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};
use rustix::time::{ClockId, clock_gettime};
use tokio::signal::unix::{SignalKind, signal};

use crate::files::{Identity, Lock};
use crate::process::Death;

pub const NEEDED_VARIABLES: [&str; 0] = [];

/// macOS calls its hard limit "unlimited", yet may refuse anything past `OPEN_MAX`, the second of these.
const PLENTY_OF_FILES: [u64; 2] = [1 << 20, 10_240];

pub fn thread_cpu_time() -> Duration {
    cpu_time(ClockId::ThreadCPUTime)
}

pub fn process_cpu_time() -> Duration {
    cpu_time(ClockId::ProcessCPUTime)
}

fn cpu_time(clock: ClockId) -> Duration {
    clock_gettime(clock).try_into().expect("CPU time is not negative")
}

pub fn open_file_limit() -> Option<u64> {
    getrlimit(Resource::Nofile).current
}

pub fn raise_open_file_limit() {
    let limit = getrlimit(Resource::Nofile);
    let wishes = limit.maximum.into_iter().chain(PLENTY_OF_FILES);
    for most in wishes.filter(|&most| limit.current.is_some_and(|current| current < most)) {
        if setrlimit(Resource::Nofile, Rlimit { current: Some(most), ..limit }).is_ok() {
            break;
        }
    }
}

pub fn open_files() -> Option<u64> {
    Some(fs::read_dir("/dev/fd").ok()?.count() as u64)
}

pub fn is_address_space_limited() -> bool {
    getrlimit(Resource::As).current.is_some()
}

pub fn become_expendable(memory_bytes: u64) -> io::Result<()> {
    lower_limit(Resource::Core, 0)?;
    limit_memory(memory_bytes)
}

#[cfg(not(target_os = "macos"))]
fn limit_memory(bytes: u64) -> io::Result<()> {
    // When memory runs out, Linux should end this process and not the host.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    lower_limit(Resource::Data, bytes)
}

/// macOS refuses `RLIMIT_DATA`, so the process watches itself.
#[cfg(target_os = "macos")]
fn limit_memory(bytes: u64) -> io::Result<()> {
    let watch = move || {
        while footprint() <= bytes {
            std::thread::sleep(Duration::from_millis(10));
        }
        std::process::abort();
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// What Activity Monitor calls a process's memory. Unlike the resident size, it counts compressed pages.
#[cfg(target_os = "macos")]
fn footprint() -> u64 {
    // SAFETY: the structure holds only integers, and is the one that this flavour of the call fills.
    unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let limit = getrlimit(resource);
    let current = Some(limit.current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current, ..limit })?)
}

pub fn death_of(status: ExitStatus) -> Option<Death> {
    match status.signal()? {
        libc::SIGKILL => Some(Death::Killed),
        libc::SIGABRT | libc::SIGSEGV => Some(Death::Crashed),
        // It is how macOS reports a stack's guard page. On Linux it means that a mapped file is gone.
        libc::SIGBUS if cfg!(target_os = "macos") => Some(Death::Crashed),
        _ => None,
    }
}

pub fn is_raw_error(error: &(dyn Error + 'static)) -> bool {
    error.is::<rustix::io::Errno>()
}

pub fn stop_request() -> io::Result<impl Future<Output = ()> + Send> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

pub fn private_folders() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

pub fn private_files() -> OpenOptions {
    let mut options = File::options();
    options.mode(0o600);
    options
}

pub fn is_private(_: &Path, metadata: &fs::Metadata) -> bool {
    metadata.uid() == geteuid().as_raw() && metadata.mode() & 0o022 == 0
}

pub fn why_not_private(folder: &Path) -> String {
    format!("other users can write to {}; `chmod go-w` it", folder.display())
}

pub fn may_be_open_elsewhere(_: &io::Error) -> bool {
    false
}

pub fn try_lock(file: &File, lock: Lock) -> Result<(), TryLockError> {
    match lock {
        Lock::Shared => file.try_lock_shared(),
        Lock::Exclusive => file.try_lock(),
    }
}

pub fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

pub fn identity(path: &Path) -> io::Result<Identity> {
    fs::metadata(path).map(|file| Identity { disk: file.dev(), file: file.ino() })
}

pub fn free_bytes(file: &Path) -> Option<u64> {
    // A file system with no size of its own reports no blocks at all.
    let disk = rustix::fs::statvfs(file).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

pub fn path_of_open(file: &File) -> Option<PathBuf> {
    Some(format!("/dev/fd/{}", file.as_raw_fd()).into())
}

pub fn expanded(argument: OsString) -> Vec<OsString> {
    vec![argument]
}
