//! The limits on bots, which a file and the flags spell alike.

use std::time::Duration;

use anyhow::{Result, bail};
use sutda_rules::Limits;
use sutda_rules::quantity::{self, QuantityError};

const MAX_FUEL: u64 = 1 << 60;
const MAX_MEMORY: u64 = 4 << 30;

type SetLimit = fn(&mut GivenLimits, &str) -> Result<()>;

/// Each key of `[limits]`, which is named like its flag.
pub(crate) const LIMITS: [(&str, SetLimit); 8] = [
    ("fuel", |given, text| set(&mut given.fuel, fuel(text)?)),
    ("bank", |given, text| set(&mut given.bank, fuel(text)?)),
    ("startup-fuel", |given, text| set(&mut given.startup_fuel, fuel(text)?)),
    ("memory", |given, text| set(&mut given.memory, memory(text)?)),
    ("call-time", |given, text| set(&mut given.call_time, seconds(text)?)),
    ("game-time", |given, text| set(&mut given.game_time, seconds(text)?)),
    ("compile-time", |given, text| set(&mut given.compile_time, seconds(text)?)),
    ("cpu-budget", |given, text| set(&mut given.cpu_budget, seconds(text)?)),
];

/// The limits that a file sets.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "each is the flag of its name")]
pub struct GivenLimits {
    pub fuel: Option<u64>,
    pub bank: Option<u64>,
    pub startup_fuel: Option<u64>,
    pub memory: Option<u64>,
    pub call_time: Option<Duration>,
    pub game_time: Option<Duration>,
    pub compile_time: Option<Duration>,
    pub cpu_budget: Option<Duration>,
}

/// Why a text is no value for a limit.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum InvalidLimit {
    #[error(transparent)]
    NoQuantity(#[from] QuantityError),
    #[error("it must be at least 1")]
    NoFuel,
    #[error("it must be at most {}", quantity::count(MAX_FUEL))]
    TooMuchFuel,
    #[error("it must be from 64KiB to 4GiB; is the unit missing?")]
    Memory,
    #[error("it must be a number of seconds above 0")]
    Seconds,
}

impl GivenLimits {
    /// `usual`, but for those that were given.
    pub fn over(&self, usual: Limits) -> Limits {
        Limits {
            fuel: self.fuel.unwrap_or(usual.fuel),
            bank: self.bank.unwrap_or(usual.bank),
            startup: self.startup_fuel.unwrap_or(usual.startup),
            memory: self.memory.unwrap_or(usual.memory),
        }
    }
}

/// Reads an amount of fuel, such as `100M`.
pub fn fuel(text: &str) -> Result<u64, InvalidLimit> {
    match quantity::parse_count(text)? {
        0 => Err(InvalidLimit::NoFuel),
        fuel if fuel > MAX_FUEL => Err(InvalidLimit::TooMuchFuel),
        fuel => Ok(fuel),
    }
}

/// Reads a bot's memory in bytes, such as `64MiB`.
pub fn memory(text: &str) -> Result<u64, InvalidLimit> {
    let bytes = quantity::parse_size(text)?;
    (0x10000..=MAX_MEMORY).contains(&bytes).then_some(bytes).ok_or(InvalidLimit::Memory)
}

/// Reads a time in seconds, such as `0.5`.
pub fn seconds(text: &str) -> Result<Duration, InvalidLimit> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|s| (0.001..=1e7).contains(s));
    seconds.map(Duration::from_secs_f64).ok_or(InvalidLimit::Seconds)
}

pub(crate) fn limit_named(key: &str) -> Option<SetLimit> {
    LIMITS.iter().find(|(name, _)| *name == key.replace('_', "-")).map(|(_, set)| *set)
}

/// A key can be spelt with a hyphen and with an underscore, so TOML alone lets it come twice.
pub(crate) fn set<T>(slot: &mut Option<T>, value: T) -> Result<()> {
    if slot.replace(value).is_some() {
        bail!("it is given twice");
    }
    Ok(())
}
