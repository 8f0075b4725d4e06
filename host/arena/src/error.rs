//! What can go wrong, sorted by who can mend it.

use std::time::Duration;

use sutda_sandbox::{AdmitError, Refusal};

/// Each kind but the last two has a message that is fit for the user who asked.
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
    /// Its body is too large.
    #[error("{0}")]
    TooLarge(String),
    /// The bot was not admitted.
    #[error(transparent)]
    Refused(Refusal),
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
            AdmitError::Refused(refusal) => Error::Refused(refusal),
            other => Error::internal(other),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
