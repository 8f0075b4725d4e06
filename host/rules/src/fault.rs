//! The ways in which a hook can fail to answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::plugin::RefereeFailure;

/// The `hook` of a fault during instantiation or a script's top level.
pub const START_UP: &str = "start-up";

/// Which limit or rule a bot broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// It returned a move that the rules do not allow, or something that is no move.
    IllegalMove,
    /// A trap, panic, exit or uncaught exception.
    Crash,
    /// It ran out of fuel.
    Fuel,
    /// It ran out of memory.
    Memory,
    /// Its calls nested too deeply.
    Stack,
}

impl FaultKind {
    /// The name used in JSON and in output.
    pub fn name(self) -> &'static str {
        match self {
            FaultKind::IllegalMove => "illegal-move",
            FaultKind::Crash => "crash",
            FaultKind::Fuel => "fuel",
            FaultKind::Memory => "memory",
            FaultKind::Stack => "stack",
        }
    }

    /// What may be said of such a fault to someone who must not learn about the bot's code.
    pub fn summary(self) -> &'static str {
        match self {
            FaultKind::IllegalMove => "made an illegal move",
            FaultKind::Crash => "crashed",
            FaultKind::Fuel => "ran out of fuel",
            FaultKind::Memory => "ran out of memory",
            FaultKind::Stack => "overflowed its stack",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a bot did wrong, before the rules have placed it in a hook and a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Which limit or rule it broke.
    pub kind: FaultKind,
    /// The cause in the author's terms. It may hold any text that the bot chose.
    pub message: String,
    /// The line in the author's source, where known.
    pub line: Option<u32>,
}

impl Failure {
    /// A failure with no known source line.
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Failure {
        Failure { kind, message: message.into(), line: None }
    }
}

/// Why a hook gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The bot is to blame, and the game goes on to a result.
    Failed(Failure),
    /// The game has no result.
    Void(VoidCause),
}

/// What starts each frame of a backtrace in a fault's message.
pub const FRAME_PREFIX: &str = "\n  at ";
const BAD_ADDRESS: &str = "wasm trap: out of bounds memory access";

/// A bot's failure as it stands in a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Which limit or rule it broke.
    pub kind: FaultKind,
    /// The hook's JavaScript name, or [`START_UP`].
    pub hook: String,
    /// Counts from 1; 0 is before the first round.
    pub round: u32,
    /// The cause in the author's terms. It may hold any text that the bot chose, on several lines.
    pub message: String,
    /// False if the result was already decided.
    pub forfeit: bool,
    /// The line in the author's source, where known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl Fault {
    /// Whether it is `recorded` again. A later release may word a fault otherwise, and may know
    /// better whether a bad address was an overflowed stack.
    pub fn repeats(&self, recorded: &Fault) -> bool {
        let kind = |fault: &Fault| match fault.kind {
            FaultKind::Crash if fault.message.starts_with(BAD_ADDRESS) => FaultKind::Stack,
            kind => kind,
        };
        (self.kind == recorded.kind || kind(self) == kind(recorded))
            && (&self.hook, self.round, self.forfeit)
                == (&recorded.hook, recorded.round, recorded.forfeit)
    }

    /// Without the message and the line, which reveal code.
    pub fn for_strangers(self) -> Fault {
        Fault { message: self.kind.summary().to_owned(), line: None, ..self }
    }

    /// Says what happened, such as `mine forfeits in round 37, onTurnStart: called with 20 but holds 12`.
    ///
    /// The result holds the bot's own text: pass it through [`crate::text`] on its way to a terminal.
    pub fn describe(&self, bot: &str) -> String {
        let Fault { hook, round, message, .. } = self;
        match (self.forfeit, round) {
            (false, _) => format!("{bot} faults after the result is decided, {hook}: {message}"),
            (true, 0) => format!("{bot} forfeits before round 1, {hook}: {message}"),
            (true, _) => format!("{bot} forfeits in round {round}, {hook}: {message}"),
        }
    }
}

/// Why a game counts for nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum VoidCause {
    /// The seat took too much CPU time. That depends on the machine, so it is no loss.
    #[error("{0}")]
    Watchdog(String),
    /// The host failed, through no fault of the seat that it was serving.
    #[error("the host failed: {0}")]
    Host(String),
    /// The caller asked for the game to stop.
    #[error("the game was cancelled")]
    Cancelled,
    /// A plug-in's referee crashed, passed a limit or returned a malformed step. No seat is to blame.
    #[error("the referee failed: {0}")]
    Referee(RefereeFailure),
    /// The same, where the seat makes it fail again in a game without rivals.
    #[error("made the referee fail: {0}")]
    StrangeMove(String),
    /// The same, where no game that was tried fails again. No seat is to blame.
    #[error("the referee failed, but only with these players together: {0}")]
    StrangeGame(String),
}

impl VoidCause {
    /// Whether [`Void::seat`] brought it about, so that its bot is withdrawn if it goes on doing so.
    pub fn blames_the_seat(&self) -> bool {
        matches!(self, VoidCause::Watchdog(_) | VoidCause::StrangeMove(_))
    }

    /// Whether a plug-in's referee failed.
    pub fn is_of_the_referee(&self) -> bool {
        use VoidCause::{Referee, StrangeGame, StrangeMove};
        matches!(self, Referee(_) | StrangeMove(_) | StrangeGame(_))
    }
}

/// A game that was stopped without a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("void in round {round}, {hook}: {cause}")]
pub struct Void {
    /// The seat whose hook was running. If that was a referee's, the seat to blame, or else 0.
    pub seat: usize,
    /// That hook's JavaScript name.
    pub hook: String,
    /// Counts from 1; 0 is before the first round.
    pub round: u32,
    /// Why it was stopped.
    pub cause: VoidCause,
}

impl Void {
    /// Without a referee's words, which may quote moves and hidden cards.
    pub fn for_strangers(mut self) -> Void {
        use VoidCause::{Referee, StrangeGame, StrangeMove};
        if let Referee(RefereeFailure { message, .. })
        | StrangeMove(message)
        | StrangeGame(message) = &mut self.cause
        {
            *message = "the organiser has its message".to_owned();
        }
        self
    }

    /// Says what happened, and to whom if a seat had any part in it. `bot` had [`Void::seat`].
    pub fn describe(&self, bot: &str) -> String {
        match self.cause {
            VoidCause::Referee(_) | VoidCause::StrangeGame(_) => self.to_string(),
            _ => format!("{bot}: {self}"),
        }
    }
}
