//! The rules of each game, and the record of a game that was played. No I/O and no WebAssembly.
//!
//! A game is a module with a [`Game`] and a player trait. The sandbox implements that trait for bots,
//! and tests implement it in plain Rust.

pub mod combo;
pub mod numfield;
pub mod quantity;
pub mod sutda;
pub mod text;

mod fault;
mod game;
mod limits;
mod record;
mod round;
mod seed;
mod settings;
mod table;

pub use fault::{Failure, Fault, FaultKind, START_UP, Stop, Void, VoidCause};
pub use game::{Game, GameInfo, Outcome, Played, Seat, UnknownGame};
pub use limits::{Limits, Usage};
pub use record::{LogEntry, PlayerRecord, RECORD_FORMAT, Record, RecordError, ranks};
pub use round::RoundJson;
pub use seed::{Dice, Seed};
pub use settings::{Allowed, Purpose, Setting, SettingError, SettingValue, Settings};

/// Every game. The first is the default.
pub static GAMES: &[&GameInfo] = &[&sutda::INFO, &numfield::INFO, &combo::INFO];
