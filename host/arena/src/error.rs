//! What can go wrong, sorted by who can mend it.

use std::time::Duration;

use sutda_contest::FileError;
use sutda_sandbox::{AdmitError, MissingEngine, Refusal};
use sutda_toolchains::LineError;

use crate::ids::{BotId, VersionNumber};

/// The bot that a submission would have replaced.
#[derive(Clone, Debug, serde::Serialize, utoipa::ToSchema)]
pub struct ExistingBot {
    #[schema(value_type = i64)]
    pub id: BotId,
    pub name: String,
    /// Its latest.
    #[schema(value_type = i64)]
    pub version: VersionNumber,
}

/// A source that the compiler refused, or whose build passed a limit.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{text}")]
pub struct BuildFailure {
    /// The compiler's messages, and why the build ended.
    pub text: String,
    /// Only for a source of one file.
    pub errors: Vec<LineError>,
}

/// How a worker differs from the server of its arena.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("the database has arena format {found}, and this release has {ours}")]
    Format { found: i64, ours: i64 },
    #[error(transparent)]
    Conditions(sutda_rules::ConditionsError),
    #[error("{missing}, which the arena plays {game} on")]
    Engine { game: String, missing: MissingEngine },
}

/// Each kind but the last three has a message that is fit for the user who asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is malformed.
    #[error("{0}")]
    Invalid(String),
    /// It needs an account, or its credentials are wrong.
    #[error("{0}")]
    Unauthorized(&'static str),
    /// It is not allowed.
    #[error("{0}")]
    Forbidden(String),
    /// There is no such thing.
    #[error("{0}")]
    NotFound(String),
    /// It clashes with what is stored.
    #[error("{0}")]
    Conflict(String),
    /// It needs an engine that this release lacks.
    #[error(transparent)]
    MissingEngine(MissingEngine),
    /// This worker must not play the arena's games.
    #[error("{0}; run the server's release of sutda-host")]
    OtherRelease(#[from] Mismatch),
    /// Some games could not be played again as they went.
    #[error("could not add the moves of {}, such as {example}. Those of {kept} more were added", sutda_rules::quantity::counted(*failed, "game"))]
    MovesNotAdded {
        /// How many games got their moves.
        kept: u64,
        /// How many did not.
        failed: u64,
        /// The first of those, with the cause.
        example: String,
    },
    /// It would replace a version that its sender did not expect.
    #[error("you already have a bot called {}, at version {}", .0.name, .0.version)]
    WouldReplace(ExistingBot),
    /// Its body is too large.
    #[error("{0}")]
    TooLarge(String),
    /// Its body stopped arriving.
    #[error("{0}")]
    TooSlow(&'static str),
    /// The bot was not admitted.
    #[error(transparent)]
    Refused(Refusal),
    /// The bot's source did not build.
    #[error(transparent)]
    NotBuilt(BuildFailure),
    /// A contest's file cannot be used.
    #[error("the contest's file cannot be used: {0}")]
    ContestFile(#[from] FileError),
    /// A plug-in game is at fault, and no bot or machine.
    #[error("the game cannot be played: {0}")]
    BrokenGame(String),
    /// The game has no result.
    #[error("{0}")]
    Void(String),
    /// It has been tried too often.
    #[error("too many {what}; try again in {} s", wait.as_secs() + 1)]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How long until one more is allowed.
        wait: Duration,
    },
    /// The arena has all the work that it can hold.
    #[error("the arena is busy; try again in a few seconds")]
    Busy,
    /// The arena's storage is at its limit.
    #[error("{0}")]
    Full(&'static str),
    /// The arena cannot store anything, for this reason.
    #[error("the arena cannot store anything: {0}")]
    Unavailable(&'static str),
    /// A stored bot cannot be loaded, and the machine that tried may be sound.
    #[error("{0}")]
    Unplayable(String),
    /// The database failed.
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
    /// Something else failed on this machine.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn internal(cause: impl ToString) -> Error {
        Error::Internal(cause.to_string())
    }

    pub(crate) fn invalid(cause: impl ToString) -> Error {
        Error::Invalid(cause.to_string())
    }

    /// Whether the request was sound, and the arena let it down.
    pub(crate) fn is_the_arenas_fault(&self) -> bool {
        use Error::{Busy, Database, Internal, Unavailable, Unplayable};
        matches!(self, Busy | Unavailable(_) | Unplayable(_) | Database(_) | Internal(_))
    }

    /// Whether the database may well take the same request later.
    pub(crate) fn is_outage(&self) -> bool {
        /// Connection, idle timeout, deadlock, resources, lock timeout, shutdown and I/O.
        const POSTGRES_CLASSES: [&str; 7] = ["08", "25", "40", "53", "55", "57", "58"];
        /// Busy, locked, I/O and disk full. An extended code has one of these as its low byte.
        const SQLITE_CODES: [u32; 4] = [5, 6, 10, 13];
        match self {
            Error::Database(sqlx::Error::Database(error)) => match error.code().as_deref() {
                Some(code) if code.len() == 5 => POSTGRES_CLASSES.contains(&&code[..2]),
                Some(code) => {
                    code.parse().is_ok_and(|code: u32| SQLITE_CODES.contains(&(code & 0xff)))
                }
                None => false,
            },
            Error::Database(error) => {
                use sqlx::Error::{Io, PoolTimedOut, Protocol, Tls};
                matches!(error, Io(_) | PoolTimedOut | Protocol(_) | Tls(_))
            }
            _ => false,
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        Error::Database(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error::Internal(format!("stored JSON is damaged: {error}"))
    }
}

impl From<AdmitError> for Error {
    fn from(error: AdmitError) -> Error {
        match error {
            AdmitError::Refused(refusal) => Error::Refused(refusal.for_the_web()),
            AdmitError::Game(refusal) => Error::BrokenGame(refusal.to_string()),
            AdmitError::Host(error) => Error::internal(error),
            AdmitError::Engine(missing) => Error::MissingEngine(missing),
            AdmitError::Cancelled => Error::Busy,
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
