//! Why a file was not admitted.

use std::fmt;

use serde::{Deserialize, Serialize};
use sutda_rules::text;

use crate::HostError;

const LONGEST_CAUSE: usize = 1500;

/// Why [`crate::Sandbox::admit`] gave no bot.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AdmitError {
    /// The file is to blame.
    #[error(transparent)]
    Refused(Refusal),
    /// The file may be fine.
    #[error(transparent)]
    Host(#[from] HostError),
    /// The caller asked for it to stop.
    #[error("compiling was cancelled")]
    Cancelled,
}

/// What is wrong with a file. It may quote the file: pass it through [`text`] for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The file's name.
    pub file: String,
    /// Where in a script, if known.
    pub line: Option<u32>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub cure: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}. {}", self.file, self.cause, self.cure)
    }
}

impl std::error::Error for Refusal {}

/// A refusal that does not know the file's name yet.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reason {
    pub cause: String,
    pub cure: String,
    pub line: Option<u32>,
}

impl Reason {
    pub fn new(cause: impl AsRef<str>, cure: impl Into<String>) -> Reason {
        let cause = text::shortened(cause.as_ref().trim_end_matches('.'), LONGEST_CAUSE);
        Reason { cause: cause.into_owned(), cure: cure.into(), line: None }
    }

    pub fn at(self, line: Option<u32>) -> Reason {
        Reason { line, ..self }
    }
}

pub(crate) enum Rejection {
    Refused(Reason),
    Host(HostError),
    Cancelled,
}

impl Rejection {
    pub fn of(self, file: &str) -> AdmitError {
        match self {
            Rejection::Refused(Reason { cause, cure, line }) => {
                AdmitError::Refused(Refusal { file: file.to_owned(), line, cause, cure })
            }
            Rejection::Host(error) => AdmitError::Host(error),
            Rejection::Cancelled => AdmitError::Cancelled,
        }
    }
}

impl From<Reason> for Rejection {
    fn from(reason: Reason) -> Rejection {
        Rejection::Refused(reason)
    }
}

impl From<HostError> for Rejection {
    fn from(error: HostError) -> Rejection {
        Rejection::Host(error)
    }
}
