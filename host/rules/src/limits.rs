//! The limits that decide results, and so belong in every record.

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

impl Default for Limits {
    fn default() -> Limits {
        Limits { fuel: 100_000_000, bank: 2_000_000_000, startup: 2_000_000_000, memory: 64 << 20 }
    }
}
