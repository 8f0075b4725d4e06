//! Where an arena is kept.

use std::fmt;
use std::path::{Path, PathBuf};

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use super::SqliteFile;
use crate::error::{Error, Result};

/// It displays without its password.
#[derive(Clone)]
pub enum Database {
    /// An SQLite file.
    Sqlite(PathBuf),
    /// A PostgreSQL database.
    Postgres(Url),
}

impl Database {
    /// The SQLite file in a `--data` folder.
    pub fn in_folder(folder: &Path) -> Database {
        Database::Sqlite(folder.join("arena.db"))
    }

    /// Reads `postgres://...` or `sqlite:PATH`. An error never repeats the text, which may hold a password.
    pub fn parse(text: &str) -> Result<Database> {
        if let Some(path) = text.strip_prefix("sqlite://").or(text.strip_prefix("sqlite:")) {
            return Ok(Database::Sqlite(path.split('?').next().unwrap_or(path).into()));
        }
        // A stray @ or # means that part of a password would be taken for, and shown as, something else.
        let is_clean = |url: &Url| {
            url.fragment().is_none()
                && !url.path().contains('@')
                && url.query_pairs().all(|(name, _)| !name.contains('@'))
        };
        match Url::parse(text) {
            Ok(url) if ["postgres", "postgresql"].contains(&url.scheme()) && is_clean(&url) => {
                Ok(Database::Postgres(url))
            }
            _ => Err(Error::invalid(
                "a database is postgres://USER:PASSWORD@HOST/NAME, with any special character in the \
                 password percent-encoded, or sqlite:PATH",
            )),
        }
    }

    pub(crate) fn postgres_url(&self) -> Option<&str> {
        match self {
            Database::Postgres(url) => Some(url.as_str()),
            Database::Sqlite(_) => None,
        }
    }

    pub(crate) fn sqlite_file(&self) -> Option<SqliteFile<'_>> {
        match self {
            Database::Sqlite(path) => Some(SqliteFile(path)),
            Database::Postgres(_) => None,
        }
    }

    /// Whether opening it would make a new arena on this machine.
    pub fn is_missing_file(&self) -> bool {
        matches!(self, Database::Sqlite(path) if !path.exists())
    }

    pub(super) fn url(&self) -> Result<String> {
        match self {
            Database::Postgres(url) => Ok(url.to_string()),
            Database::Sqlite(path) => {
                let file =
                    std::path::absolute(path).ok().and_then(|path| Url::from_file_path(path).ok());
                let file =
                    file.ok_or_else(|| Error::Invalid(format!("{self} is not a usable path")))?;
                // Only a path on a Windows share has a host.
                let share = file.host_str().map(|host| format!("//{host}")).unwrap_or_default();
                Ok(format!("sqlite://{share}{}", file.path()))
            }
        }
    }

    /// Fails if `sslrootcert` cannot be read, which the driver reports without naming a file. Warns if
    /// the driver will ignore it and trust any server.
    pub(super) fn check_authority(&self) -> Result<()> {
        let Database::Postgres(url) = self else { return Ok(()) };
        let Some((_, file)) = url.query_pairs().filter(|(name, _)| name == "sslrootcert").last()
        else {
            return Ok(());
        };
        let refuse = |why: String| Error::Internal(format!("cannot open {self}: {why}"));
        let options = PgConnectOptions::from_url(url).map_err(|why| refuse(why.to_string()))?;
        if !matches!(options.get_ssl_mode(), PgSslMode::VerifyCa | PgSslMode::VerifyFull) {
            tracing::warn!("sslrootcert checks nothing without `sslmode=verify-full`");
            return Ok(());
        }
        std::fs::read(&*file)
            .map(drop)
            .map_err(|why| refuse(format!("cannot read sslrootcert {file}: {why}")))
    }

    /// The file holds everyone's code and password hashes, so it is made for this user alone.
    pub(super) fn create(&self) -> Result<()> {
        let Database::Sqlite(path) = self else { return Ok(()) };
        let create = || {
            SqliteFile(path).create_folder()?;
            sutda_system::files::create_private_file(path)
        };
        create().map_err(|error| Error::Internal(format!("cannot create {self}: {error}")))
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Database::Sqlite(path) => path.display().fmt(f),
            Database::Postgres(url) => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}
