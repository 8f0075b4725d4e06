//! Copying an arena out, and putting a copy back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sutda_rules::text;
use sutda_system::files;

use crate::error::{Error, Result};
use crate::store::{Database, SqliteFile, Store, latest_format};

/// The database itself, and what SQLite may keep beside it.
const SUFFIXES: [&str; 4] = ["", "-wal", "-shm", "-journal"];

/// The copy has the format of the original.
pub async fn copy(store: &Store, destination: &Database) -> Result<String> {
    let format = store.format().await?;
    // A copy that is refused must not have migrated its destination.
    if let Some(earlier) = destination.format().await?.filter(|&found| found < format) {
        let existing = Store::connect(destination).await?;
        let verdict = existing.check_empty().await;
        existing.close().await;
        verdict?;
        destination.check_unused(earlier).await?;
    }
    let empty = Store::open_at(destination, format).await?;
    let counts = store.copy_to(&empty).await;
    empty.close().await;
    let counts: Vec<_> =
        counts?.iter().skip(1).map(|(table, rows)| format!("{rows} {table}")).collect();
    if let Some(file) = destination.sqlite_file() {
        file.seal().await?;
    }
    Ok(format!("Copied to {}: {}.", text::one_line(&destination.to_string()), counts.join(", ")))
}

/// The backup itself is only read, and nothing is replaced until its copy is known to be whole. It
/// keeps its format, so that an operator can go back to the release that made it.
pub async fn restore(backup: &Path, destination: &Database) -> Result<String> {
    let Some(arena) = destination.sqlite_file() else {
        let scratch = tempfile::tempdir().map_err(Error::internal)?;
        let tables = destination.format().await?.unwrap_or(0);
        let store = open_copy(backup, &scratch.path().join("arena.db"), tables).await?;
        let said = copy(&store, destination).await;
        store.close().await;
        return said;
    };
    let _lock = arena.lock_for_restoring()?;
    let scratch = tempfile::tempdir_in(arena.folder()).map_err(arena.failure("restore"))?;
    let draft = scratch.path().join("arena.db");
    open_copy(backup, &draft, 0).await?.close().await;
    SqliteFile(&draft).seal().await?;

    let replace = || {
        files::sync(&draft)?;
        let kept = set_aside(arena)?;
        fs::rename(&draft, arena.0)?;
        files::sync_folder(arena.folder()).map(|()| kept)
    };
    let kept = replace().map_err(arena.failure("restore"))?;
    let kept = kept.map(|folder| format!(" What was there is now in {}.", folder.display()));
    let said =
        format!("Restored {} to {destination}.{}", backup.display(), kept.unwrap_or_default());
    Ok(text::one_line(&said).into_owned())
}

/// The copy is migrated only as far as `least_format`.
async fn open_copy(backup: &Path, draft: &Path, least_format: i64) -> Result<Store> {
    let (from, to) = (SqliteFile(backup), SqliteFile(draft));
    let copy = |suffix: &str| files::copy_privately(&from.companion(suffix), &to.companion(suffix));
    copy("").map_err(from.failure("copy"))?;
    // A copy of a killed server's folder has its latest writes there.
    if !from.is_sealed() && from.companion("-wal").exists() {
        copy("-wal").map_err(from.failure("copy the log of"))?;
    }
    let database = Database::Sqlite(draft.to_owned());
    let check = async {
        let store = Store::connect(&database).await?;
        let verdict = store.check_whole().await;
        store.close().await;
        verdict?;
        let format = database.format().await?.unwrap_or(0).max(least_format);
        Store::open_at(&database, format.clamp(1, latest_format())).await
    };
    check.await.map_err(|error| {
        let why = error.to_string().replace(&database.to_string(), "it");
        Error::Invalid(format!(
            "{} is not a whole arena, so nothing was changed: {why}",
            backup.display()
        ))
    })
}

/// Moves an arena's files into a new folder beside them, if there are any.
fn set_aside(arena: SqliteFile) -> io::Result<Option<PathBuf>> {
    let files: Vec<_> = SUFFIXES
        .iter()
        .map(|suffix| arena.companion(suffix))
        .filter(|file| file.exists())
        .collect();
    if files.is_empty() {
        return Ok(None);
    }
    let folder =
        tempfile::Builder::new().prefix("before-restore-").tempdir_in(arena.folder())?.keep();
    for file in files {
        fs::rename(&file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    Ok(Some(folder))
}
