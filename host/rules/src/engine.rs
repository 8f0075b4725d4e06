//! The name of all that decides a game besides its bots, seed, settings, limits and terms.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The name of the part that is the game's own rules. See [`crate::GameInfo::rules_revision`].
pub const RULES_PART: &str = "rules";
/// The name of the part that says what costs fuel.
pub const PRICES_PART: &str = "prices";

/// Engines were once named by a hash, which users' files still hold.
const HASHED_NAMES: [(&str, &str); 2] = [
    ("wasmtime-48.0.11-7288ee6fcf0d6649", "rules-1+prices-1+javascript-1+typescript-1"),
    ("wasmtime-48.0.11-55add372ec31c0af", "rules-1+prices-1+javascript-2+typescript-1"),
];

/// A revision of each part that a game uses: the rules, the prices, and whatever runs its scripts.
/// It can hold any text, since a file may name an engine that this release has never heard of.
///
/// ```
/// use sutda_rules::EngineName;
///
/// let compiled = EngineName::of([("rules", 1), ("prices", 1)]);
/// let script = EngineName::of([("javascript", 2), ("rules", 1), ("prices", 1)]);
/// assert_eq!(script.to_string(), "rules-1+prices-1+javascript-2");
/// assert!(script.includes(&compiled) && !compiled.includes(&script));
/// assert_eq!(compiled.joined(&script), Some(script));
/// assert_eq!(compiled.joined(&EngineName::of([("rules", 1), ("prices", 2)])), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EngineName(String);

impl EngineName {
    /// The engine with these parts, in any order and with any repeats.
    pub fn of<'a>(parts: impl IntoIterator<Item = (&'a str, u32)>) -> EngineName {
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_key(|&(name, revision)| {
            (name != RULES_PART, name != PRICES_PART, name, revision)
        });
        parts.dedup();
        let words: Vec<_> =
            parts.iter().map(|(name, revision)| format!("{name}-{revision}")).collect();
        EngineName(words.join("+"))
    }

    /// Each part with its revision. It is empty if the name cannot be read.
    pub fn parts(&self) -> Vec<(&str, u32)> {
        let parts = self.spelt_out().unwrap_or(&self.0).split('+').map(|word| {
            let (name, revision) = word.rsplit_once('-')?;
            Some((name, revision.parse().ok()?))
        });
        let has_rules = |parts: &Vec<(&str, u32)>| parts[0].0 == RULES_PART;
        parts.collect::<Option<_>>().filter(has_rules).unwrap_or_default()
    }

    /// `None` if it does not name that part.
    pub fn revision_of(&self, part: &str) -> Option<u32> {
        self.parts().into_iter().find(|(name, _)| *name == part).map(|(_, revision)| revision)
    }

    /// Whether it has every part of `other`, at the same revision.
    pub fn includes(&self, other: &EngineName) -> bool {
        let (ours, theirs) = (self.parts(), other.parts());
        self == other || !theirs.is_empty() && theirs.iter().all(|part| ours.contains(part))
    }

    /// The parts of both, or `None` if the two disagree about one.
    pub fn joined(&self, other: &EngineName) -> Option<EngineName> {
        if self.includes(other) {
            return Some(self.clone());
        }
        let (ours, theirs) = (self.parts(), other.parts());
        let agrees = |&(name, revision): &(&str, u32)| {
            self.revision_of(name).is_none_or(|ours| ours == revision)
        };
        let is_compatible = !ours.is_empty() && !theirs.is_empty() && theirs.iter().all(agrees);
        is_compatible.then(|| EngineName::of([ours, theirs].concat()))
    }

    /// Whether it is one of the hashes by which engines were once named.
    pub fn is_hashed(&self) -> bool {
        self.spelt_out().is_some()
    }

    fn spelt_out(&self) -> Option<&'static str> {
        HASHED_NAMES.iter().find(|(hash, _)| *hash == self.0).map(|(_, parts)| *parts)
    }
}

impl fmt::Display for EngineName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_cannot_be_read_fits_no_other() {
        let known = EngineName::of([(RULES_PART, 1), (PRICES_PART, 1)]);
        for text in ["", "wasmtime-47", "wasmtime-48.0.11-0000", "rules-1+prices-one", "rules-1+"] {
            let unknown = EngineName(text.to_owned());
            assert_eq!(unknown.parts(), [], "{text}");
            assert!(!known.includes(&unknown) && !unknown.includes(&known));
            assert_eq!((known.joined(&unknown), unknown.joined(&known)), (None, None));
        }
    }

    #[test]
    fn a_hashed_name_is_kept_for_as_long_as_it_has_every_part() {
        let first = EngineName(HASHED_NAMES[0].0.to_owned());
        let with = |part| first.joined(&EngineName::of([(RULES_PART, 1), part]));
        assert_eq!(with(("javascript", 1)), Some(first.clone()));
        assert_eq!(with(("javascript", 2)), None);
        assert_eq!(
            with(("python", 1)).unwrap().to_string(),
            "rules-1+prices-1+javascript-1+python-1+typescript-1"
        );
    }
}
