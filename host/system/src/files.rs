//! Permissions, locks, durability and the spelling of paths.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use crate::os;

/// Who may read a new file. On Windows its folder decides that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    /// This user alone.
    Owner,
    /// Whoever may read any other file that this user makes.
    Usual,
}

/// Whether other processes may hold a lock too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Any number of them, as long as none is exclusive.
    Shared,
    /// None.
    Exclusive,
}

/// Tells a file from one that has taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) disk: u64,
    pub(crate) file: u64,
}

/// Whether names that were typed in whole syllables are often stored letter by letter.
pub const DECOMPOSES_NAMES: bool = cfg!(target_os = "macos");

/// Makes a folder and its parents for [`Readers::Owner`], unless they exist.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    os::private_folders().recursive(true).create(path)
}

/// Makes an empty file for [`Readers::Owner`], unless it exists.
pub fn create_private_file(path: &Path) -> io::Result<()> {
    os::private_files().append(true).create(true).open(path).map(drop)
}

/// Copies a file for [`Readers::Owner`], who may write the copy even if the original is read-only.
pub fn copy_privately(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let mut copy = os::private_files().write(true).create(true).truncate(true).open(to)?;
    io::copy(&mut original, &mut copy).map(drop)
}

/// Whether no other user can have written what is at `path`, whose `metadata` is given.
pub fn is_private(path: &Path, metadata: &fs::Metadata) -> bool {
    os::is_private(path, metadata)
}

/// What [`is_private`] has against a folder, and its cure.
pub fn why_not_private(folder: &Path) -> String {
    os::why_not_private(folder)
}

/// Replaces a file whole or not at all, and makes its folder if need be.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut options = match readers {
        Readers::Owner => os::private_files(),
        Readers::Usual => File::options(),
    };
    options.write(true).create_new(true);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| options.open(draft))?;
    draft.write_all(bytes)?;
    // Unlike tempfile's own, this rename works on Windows while another run reads the old file.
    rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Like [`fs::rename`]. On Windows it fails while a program such as a spreadsheet has either file
/// open, which its error then says.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).map_err(|error| match os::may_be_open_elsewhere(&error) {
        true => io::Error::new(
            error.kind(),
            format!("{error}. If another program has it open, close that and try again"),
        ),
        false => error,
    })
}

/// Locks a file that is open for reading or writing, until it is closed. False if another holds the
/// lock. It keeps nobody from reading or writing the file.
#[must_use]
pub fn try_lock(file: &File, lock: Lock) -> bool {
    // Any other error means a network file system that has no locks.
    !matches!(os::try_lock(file, lock), Err(TryLockError::WouldBlock))
}

/// Waits until a file's contents are on the disk.
pub fn sync(path: &Path) -> io::Result<()> {
    // Windows flushes only what is open for writing.
    File::options().write(true).open(path)?.sync_all()
}

/// Waits until the names in a folder are on the disk.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    os::sync_folder(path)
}

/// Marks a file as changed now.
pub fn touch(path: &Path) -> io::Result<()> {
    // As in `sync`.
    File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

/// Of the file that is at `path` now.
pub fn identity(path: &Path) -> io::Result<Identity> {
    os::identity(path)
}

/// What this user may still write to the disk that holds a file, if the system says.
pub fn free_bytes(file: &Path) -> Option<u64> {
    os::free_bytes(file)
}

/// A path that leads to an open file whatever has become of its name, if the system has one.
pub fn path_of_open(file: &File) -> Option<PathBuf> {
    os::path_of_open(file)
}

/// Like [`Path::canonicalize`], for a path that a person or another program will see. On Windows that
/// one starts with `\\?\`, which most tools refuse.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A relative path as archives, projects and records spell it.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
