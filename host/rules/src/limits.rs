//! The limits that decide results, and so belong in every record.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What each seat may spend. The same for every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Fuel for one move.
    pub fuel: u64,
    /// Fuel for all the other hooks of one game together.
    pub bank: u64,
    /// Fuel for instantiation and a script's top level.
    pub startup: u64,
    /// Bytes, summed over all memories and tables.
    pub memory: u64,
}

impl Limits {
    /// Each limit with the flag that sets it.
    pub fn flags(self) -> [(&'static str, u64); 4] {
        let Limits { fuel, bank, startup, memory } = self;
        [("--fuel", fuel), ("--bank", bank), ("--startup-fuel", startup), ("--memory", memory)]
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { fuel: 100_000_000, bank: 2_000_000_000, startup: 2_000_000_000, memory: 64 << 20 }
    }
}

/// How near one seat came to each of the [`Limits`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Fuel in all hooks together, start-up not included.
    pub fuel: u64,
    /// Fuel in the costliest move.
    pub peak_move: u64,
    /// The first round with such a move.
    pub peak_move_round: u32,
    /// Fuel in the hooks that choose no move.
    pub bank: u64,
    /// Fuel before the first hook.
    pub startup: u64,
    /// The bot was stopped in the middle of a function, whose last fuel went uncounted.
    pub is_fuel_partial: bool,
    /// Bytes, at the most.
    pub memory: u64,
    /// The round in which it came to hold that many; 0 is before the first.
    pub memory_round: u32,
    /// CPU time in hooks, sampled: only a sum over many games means much. It belongs in no record.
    pub time: Duration,
}

impl Usage {
    /// Whether it spent over half of some allowance, so that the price of its code may have mattered.
    pub fn was_short_of_fuel(&self, limits: Limits) -> bool {
        [(self.peak_move, limits.fuel), (self.bank, limits.bank), (self.startup, limits.startup)]
            .into_iter()
            .any(|(spent, allowed)| spent > allowed / 2)
    }
}
