//! Windows.

use std::error::Error;
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use std::{env, io, ptr};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION, FILETIME,
    STATUS_ACCESS_VIOLATION, STATUS_NO_MEMORY, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_ATTRIBUTE_HIDDEN, GetDiskFreeSpaceExW,
    GetFileInformationByHandle, LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx,
};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::IO::OVERLAPPED;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};
use windows_sys::core::BOOL;

use crate::files::{Identity, Lock};
use crate::process::Death;

pub const NEEDED_VARIABLES: [&str; 1] = ["SystemRoot"];

/// Windows lets nobody else read what is locked, so the lock is on a byte that no file reaches. This is
/// the upper half of its position.
const LOCKED_BYTE: u32 = 1 << 30;

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub fn thread_cpu_time() -> Duration {
    // SAFETY: the handle is always valid, and each pointer is to a FILETIME.
    cpu_time(|[start, end, kernel, user]| unsafe {
        GetThreadTimes(GetCurrentThread(), start, end, kernel, user)
    })
}

pub fn process_cpu_time() -> Duration {
    // SAFETY: as above.
    cpu_time(|[start, end, kernel, user]| unsafe {
        GetProcessTimes(GetCurrentProcess(), start, end, kernel, user)
    })
}

fn cpu_time(fill: impl FnOnce(&mut [FILETIME; 4]) -> BOOL) -> Duration {
    let mut times = [FILETIME::default(); 4];
    checked(fill(&mut times)).expect("a process may read its own times");
    let [.., kernel, user] = times.map(|time| joined(time.dwHighDateTime, time.dwLowDateTime));
    Duration::from_nanos(100 * (kernel + user))
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

pub fn open_file_limit() -> Option<u64> {
    None
}

pub fn raise_open_file_limit() {}

pub fn open_files() -> Option<u64> {
    None
}

pub fn is_address_space_limited() -> bool {
    false
}

pub fn become_expendable(memory_bytes: u64) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = usize::try_from(memory_bytes).unwrap_or(usize::MAX);
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the job may have no attributes and no name, and `limits` is of the kind and size that
    // are given. The job's handle stays open until the process ends.
    unsafe {
        SetErrorMode(SEM_NOGPFAULTERRORBOX);
        let job = CreateJobObjectW(ptr::null(), ptr::null());
        checked((!job.is_null()).into())?;
        checked(SetInformationJobObject(job, kind, (&raw const limits).cast(), size))?;
        checked(AssignProcessToJobObject(job, GetCurrentProcess()))
    }
}

pub fn death_of(status: ExitStatus) -> Option<Death> {
    // The first is how Rust aborts.
    let crashes = [
        STATUS_STACK_BUFFER_OVERRUN,
        STATUS_STACK_OVERFLOW,
        STATUS_ACCESS_VIOLATION,
        STATUS_NO_MEMORY,
    ];
    crashes.contains(&status.code()?).then_some(Death::Crashed)
}

pub fn is_raw_error(_: &(dyn Error + 'static)) -> bool {
    false
}

pub fn stop_request() -> io::Result<impl Future<Output = ()> + Send> {
    let (mut interrupt, mut break_key) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
        // With nobody listening, a second request would end the process before it has finished.
        std::mem::forget((interrupt, break_key, close, shutdown));
    })
}

pub fn private_folders() -> DirBuilder {
    DirBuilder::new()
}

pub fn private_files() -> OpenOptions {
    File::options()
}

/// Windows keeps other users out of these folders, and lets them into most others.
pub fn is_private(path: &Path, _: &fs::Metadata) -> bool {
    let own = env::home_dir().into_iter().chain(env::var_os("LOCALAPPDATA").map(PathBuf::from));
    let mut own = own.filter_map(|folder| folder.canonicalize().ok());
    path.canonicalize().is_ok_and(|real| own.any(|folder| real.starts_with(folder)))
}

pub fn why_not_private(folder: &Path) -> String {
    format!(
        "{} is outside your user folder, where others may write; move it inside",
        folder.display()
    )
}

pub fn may_be_open_elsewhere(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

pub fn try_lock(file: &File, lock: Lock) -> Result<(), TryLockError> {
    let kind = if lock == Lock::Exclusive { LOCKFILE_EXCLUSIVE_LOCK } else { 0 };
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = LOCKED_BYTE;
    // SAFETY: the file is open, and the call does not wait, so it is done with `place` when it returns.
    let locked = checked(unsafe {
        LockFileEx(file.as_raw_handle(), kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &mut place)
    });
    locked.map_err(|error| match error.raw_os_error() == Some(ERROR_LOCK_VIOLATION.cast_signed()) {
        true => TryLockError::WouldBlock,
        false => TryLockError::Error(error),
    })
}

/// Windows has no such call. NTFS keeps a journal of names.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn identity(path: &Path) -> io::Result<Identity> {
    let file = File::options().access_mode(0).open(path)?;
    let mut about = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the file is open, and `about` is the structure that the call fills.
    checked(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut about) })?;
    let file = joined(about.nFileIndexHigh, about.nFileIndexLow);
    Ok(Identity { disk: about.dwVolumeSerialNumber.into(), file })
}

pub fn free_bytes(file: &Path) -> Option<u64> {
    let name: Vec<u16> = file.parent()?.as_os_str().encode_wide().chain([0]).collect();
    let (mut free, unwanted) = (0, ptr::null_mut());
    // SAFETY: the name ends with a NUL, and the last two pointers may be null.
    checked(unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, unwanted, unwanted) }).ok()?;
    Some(free)
}

pub fn path_of_open(_: &File) -> Option<PathBuf> {
    None
}

pub fn expanded(argument: OsString) -> Vec<OsString> {
    let Some(typed) = argument.to_str() else { return vec![argument] };
    let within_home = typed.strip_prefix('~').filter(|rest| rest.starts_with(['\\', '/']));
    let path = match within_home.zip(env::home_dir()) {
        Some((rest, home)) => format!("{}{rest}", home.display()),
        None => typed.to_owned(),
    };
    let found = if path.contains(['*', '?']) { matching(&path) } else { Vec::new() };
    if found.is_empty() { vec![path.into()] } else { found }
}

/// As in a POSIX shell, a pattern passes over hidden files.
fn matching(pattern: &str) -> Vec<OsString> {
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let is_hidden = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
    };
    // Brackets are ordinary in a file's name.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    found.flatten().filter(|path| !is_hidden(path)).map(PathBuf::into_os_string).collect()
}
