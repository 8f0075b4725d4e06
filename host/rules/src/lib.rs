//! The rules of each game, and the record of a game that was played. No I/O and no WebAssembly.
//!
//! A game is a module with a [`Referee`] and a player trait. The sandbox implements that trait for bots,
//! and tests implement it in plain Rust.

pub mod combo;
pub mod numfield;
pub mod quantity;
pub mod sutda;
pub mod text;

mod catalogue;
mod conditions;
mod engine;
mod fault;
mod game;
mod limits;
mod moves;
mod record;
mod recorded;
mod result;
mod round;
mod seats;
mod seed;
mod settings;
mod stored;

pub use catalogue::{Catalogue, UnknownGame};
pub use conditions::{Conditions, ConditionsError, StoredConditions};
pub use engine::{EngineName, PRICES_PART, RULES_PART};
pub use fault::{Failure, Fault, FaultKind, START_UP, Stop, Void, VoidCause};
pub use game::{GameInfo, Played, Referee, Seat, WrongSeatCount};
pub use limits::{Limits, Usage};
pub use moves::{DamagedMoves, Moves, SeatMoves};
pub use record::{LogEntry, PlayerRecord, RECORD_FORMAT, Record, RecordError};
pub use recorded::RecordedPlayer;
pub use result::{GameResult, Outcome, ranks};
pub use round::{RoundError, RoundJson};
pub use seed::{Dice, Seed};
pub use settings::{Allowed, Purpose, Setting, SettingError, SettingValue, Settings};
pub use stored::{NotReproducible, PlaysDifferently, StoredGame, StoredPlayer};
