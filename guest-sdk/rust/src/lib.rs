//! Write a bot for sutda-host: implement your game's `Bot` trait, call its `export!` macro, and
//! `cargo build --release --target wasm32-wasip2` a `cdylib`.
//!
//! ```ignore
//! use sutda_sdk::sutda::{self, Bot, Turn, TurnStart};
//!
//! #[derive(Default)]
//! struct Mine;
//!
//! impl Bot for Mine {
//!     fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
//!         if data.odds() > 0.5 { data.raise(10) } else { data.call() }
//!     }
//! }
//!
//! sutda::export!(Mine);
//! ```
//!
//! Each game gets a fresh bot, made by `Default` on the start-up allowance of fuel. `println!` goes
//! to the log, `Instant` counts fuel, and a panic is a `crash` fault with its message and line.
//!
//! The crate also builds for your own machine, so `cargo test` can call a bot's hooks. There
//! `set_fuel`, `combo::set_score` and `sutda::set_rules` say what the host would.
#![warn(missing_docs)]

pub mod combo;
pub mod numfield;
#[cfg(feature = "plugin")]
pub mod plugin;
pub mod sutda;

#[doc(hidden)]
pub mod glue;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod param;
mod random;

#[cfg(target_arch = "wasm32")]
use glue::services;
#[cfg(not(target_arch = "wasm32"))]
use native as services;
#[cfg(not(target_arch = "wasm32"))]
pub use native::set_fuel;
pub use param::{Param, param};
pub use random::Random;

/// Adds one entry to the bot's log. It costs less fuel than `println!`.
pub fn log(text: &str) {
    services::log(text);
}

/// The fuel that the running hook may still spend. One unit is one nanosecond on the clock.
pub fn fuel_left() -> u64 {
    services::fuel_left()
}
