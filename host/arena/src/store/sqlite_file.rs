//! An SQLite arena as files: the database, the log beside it, and the lock of its server.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sqlx::{AnyConnection, Connection};
use sutda_system::files::{self, Identity, Lock, identity};

use super::Database;
use crate::error::{Error, Result};

/// Where the header says 1 for a file that stands alone, and 2 for one that may have a log.
const LOG_MODE_OFFSET: usize = 18;
/// The log needs about this much between checkpoints.
const MIN_FREE_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy)]
pub struct SqliteFile<'a>(pub &'a Path);

/// Remembers which file was opened. SQLite would go on writing to one that has been deleted.
pub(super) struct OpenFile {
    path: PathBuf,
    identity: Identity,
}

impl SqliteFile<'_> {
    pub fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
    }

    pub fn create_folder(self) -> io::Result<()> {
        files::create_private_folder(self.folder())
    }

    /// The file that SQLite keeps beside it under this suffix.
    pub fn companion(self, suffix: &str) -> PathBuf {
        let mut path = self.0.as_os_str().to_owned();
        path.push(suffix);
        path.into()
    }

    /// Whether [`SqliteFile::seal`] was the last to touch it. No log beside it can be its own.
    pub fn is_sealed(self) -> bool {
        let mut header = [0; LOG_MODE_OFFSET + 1];
        File::open(self.0).and_then(|mut file| file.read_exact(&mut header)).is_ok()
            && header[LOG_MODE_OFFSET] == 1
    }

    /// Makes a closed database one file that needs no log.
    pub async fn seal(self) -> Result<()> {
        let url = Database::Sqlite(self.0.to_owned()).url()?;
        let mut connection = AnyConnection::connect(&url).await?;
        sqlx::raw_sql("PRAGMA journal_mode = DELETE").execute(&mut connection).await?;
        Ok(connection.close().await?)
    }

    pub(super) fn before_opening(self) -> Result<OpenFile> {
        if self.is_sealed() && self.companion("-wal").metadata().is_ok_and(|log| log.len() > 0) {
            return Err(Error::Conflict(format!(
                "{} is a backup, but the -wal file beside it is another database's and would damage \
                 it; use `sutda-host admin restore BACKUP`",
                self.0.display()
            )));
        }
        let path = std::path::absolute(self.0).map_err(self.failure("open"))?;
        Ok(OpenFile { identity: identity(&path).map_err(self.failure("open"))?, path })
    }

    /// A server holds this while it runs, which tells a restore to keep off.
    pub fn lock_for_serving(self) -> Result<File> {
        self.lock(Lock::Shared, "a backup is being restored to it")
    }

    pub fn lock_for_restoring(self) -> Result<File> {
        self.lock(Lock::Exclusive, "a server is using it; stop that first")
    }

    fn lock(self, kind: Lock, busy: &str) -> Result<File> {
        let open =
            || File::options().read(true).append(true).create(true).open(self.companion(".lock"));
        let lock = self.create_folder().and_then(|()| open()).map_err(self.failure("lock"))?;
        match files::try_lock(&lock, kind) {
            true => Ok(lock),
            false => Err(Error::Conflict(format!("{}: {busy}", self.0.display()))),
        }
    }

    pub fn failure(self, verb: &str) -> impl Fn(io::Error) -> Error {
        move |error| Error::Internal(format!("cannot {verb} {}: {error}", self.0.display()))
    }
}

impl OpenFile {
    pub fn check_present(&self) -> Result<()> {
        match identity(&self.path) {
            Ok(found) if found == self.identity => Ok(()),
            _ => Err(Error::Unavailable("its database file has been deleted, moved or replaced")),
        }
    }

    /// A small write can succeed on a full disk, by reusing the log.
    pub fn check_room(&self) -> Result<()> {
        match files::free_bytes(&self.path) {
            Some(free) if free < MIN_FREE_BYTES => Err(Error::Unavailable("its disk is full")),
            _ => Ok(()),
        }
    }
}
