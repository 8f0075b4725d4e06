//! A referee's failure, with what it takes to find out who brought it about.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::FaultKind;

/// Only the message is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RefereeFailure {
    /// With the file and line. It may quote moves, and anything else that the referee knows.
    pub message: String,
    /// Empty where the referee's own code was not running.
    #[serde(skip)]
    pub evidence: Box<Evidence>,
}

/// The game up to a referee's failure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// The kind of failure and its line, which tell one mistake from another.
    pub place: Option<(FaultKind, Option<u32>)>,
    /// By seat.
    pub seats: Vec<SeatEvidence>,
}

/// One seat's part in that game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeatEvidence {
    /// Before the round in which the referee failed.
    pub earlier_moves: Vec<Value>,
    /// In that round.
    pub last_move: Option<Value>,
    /// By then.
    pub has_faulted: bool,
}

impl From<String> for RefereeFailure {
    fn from(message: String) -> RefereeFailure {
        RefereeFailure { message, ..RefereeFailure::default() }
    }
}

impl fmt::Display for RefereeFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
