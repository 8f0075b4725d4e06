//! The engines that this release can play on: its own, and those that stored games were played on.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::prices::Prices;
use crate::runtimes::{LANGUAGES, Runtime};
use crate::wasmtime_config::WASMTIME_VERSION;

/// One revision of the engine. A stored game is shown by playing it again, which needs the
/// JavaScript runtime that played it, so a released runtime is kept when the runtime changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Revision {
    /// Its `sutda.call` never bets the last coin, and it places faults by line alone.
    First,
    /// The one that new games are played on.
    Current,
}

impl Revision {
    const ALL: [Revision; 2] = [Revision::First, Revision::Current];

    /// The revision that a record or a run names as its `engine`, if this release has it.
    pub fn named(fingerprint: &str) -> Option<Revision> {
        Revision::ALL.into_iter().find(|revision| revision.fingerprint() == fingerprint)
    }

    /// The revision of that name, or failing that the current one.
    pub fn nearest_to(fingerprint: &str) -> Revision {
        Revision::named(fingerprint).unwrap_or(Revision::Current)
    }

    /// Names all that decides fuel: wasmtime's version, the host's prices and the JavaScript runtime.
    pub fn fingerprint(self) -> &'static str {
        static FINGERPRINTS: LazyLock<[String; Revision::ALL.len()]> = LazyLock::new(|| {
            Revision::ALL.map(|revision| {
                let mut hash = Xxh3::new();
                let Prices { revision: number, query, call, byte, score, slow_instruction } =
                    Prices::RELEASED[0];
                [number.into(), query, call, byte, score, slow_instruction.into()]
                    .iter()
                    .for_each(|price| hash.update(&price.to_le_bytes()));
                hash.update(&revision.runtime().module);
                format!("wasmtime-{WASMTIME_VERSION}-{:016x}", hash.digest())
            })
        });
        &FINGERPRINTS[self as usize]
    }

    pub(crate) fn runtime(self) -> Runtime {
        LANGUAGES[0].released().remove(self as usize)
    }
}

/// The fingerprint of [`Revision::Current`].
pub fn fingerprint() -> &'static str {
    Revision::Current.fingerprint()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fingerprint_names_the_locked_wasmtime() {
        let entry = format!("name = \"wasmtime\"\nversion = \"{WASMTIME_VERSION}\"");
        assert!(include_str!("../../../Cargo.lock").contains(&entry));
    }

    #[test]
    fn the_first_release_is_known_by_the_name_in_its_records() {
        assert_eq!(Revision::named("wasmtime-48.0.11-7288ee6fcf0d6649"), Some(Revision::First));
    }
}
