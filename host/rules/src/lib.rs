//! The rules of each game, and the record of a game that was played. No I/O and no WebAssembly.
//!
//! A game is a module with a [`Referee`] and a player trait. The sandbox implements that trait for
//! bots, and anything else can in plain Rust:
//!
//! ```
//! use sutda_rules::sutda::{Player, Sutda, Turn, TurnStart};
//! use sutda_rules::{Purpose, Referee, Seat, Seed, Settings, Stop};
//!
//! struct Quitter;
//! impl Seat for Quitter {}
//! impl Player for Quitter {
//!     fn on_turn_start(&mut self, _: TurnStart) -> Result<Turn, Stop> {
//!         Ok(Turn::DIE)
//!     }
//! }
//!
//! let settings = Settings::parse(&Sutda::info(), Purpose::Practice, ["rounds=3"])?;
//! let played = Sutda::play(&settings, &Seed::new("7"), &mut [&mut Quitter, &mut Quitter])?;
//! assert_eq!(played.scores, [99, 101]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - The [`Catalogue`] gives each game as data, a [`GameInfo`].
//! - A [`plugin`] game brings its own referee, which the sandbox runs.
//! - [`Conditions`], a [`Seed`] and the bots decide a game. An [`EngineName`] is one of the conditions.
//! - A [`Record`] is a whole game, and everything shown is drawn from one.
//! - A [`GameResult`] with its [`Moves`] is what gets stored. [`StoredGame`] makes it a record again.

pub mod combo;
pub mod numfield;
pub mod plugin;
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
mod params;
mod record;
mod recorded;
mod result;
mod retrace;
mod round;
mod seats;
mod seed;
mod settings;
mod stored;
mod terms;

pub use catalogue::{Catalogue, UnknownGame};
pub use conditions::{Conditions, ConditionsError, StoredConditions};
pub use engine::{EngineName, PRICES_PART, RULES_PART};
pub use fault::{FRAME_PREFIX, Failure, Fault, FaultKind, START_UP, Stop, Void, VoidCause};
pub use game::{GameInfo, Played, Referee, Seat, WrongSeatCount};
pub use limits::{Limits, Usage};
pub use moves::{DamagedMoves, Moves, SeatMoves};
pub use params::{ParamError, Params};
pub use record::{LogEntry, MoveFuel, PlayerRecord, RECORD_FORMAT, Record, RecordError};
pub use recorded::RecordedPlayer;
pub use result::{GameResult, Outcome, ranks};
pub use retrace::{Difference, Retrace, RetraceError};
pub use round::{RoundError, RoundJson};
pub use seed::{Dice, Seed};
pub use settings::{Allowed, Purpose, Setting, SettingError, SettingValue, Settings};
pub use stored::{NotReproducible, PlaysDifferently, StoredGame, StoredPlayer};
pub use terms::{Terms, UnknownTerms};
