//! Whether a machine that plays batches is failing.

use std::collections::HashSet;

use tokio::time::Instant;

use super::dispatch::backoff;
use crate::error::Error;

/// A player that has failed this often in a row, with a longer rest each time, is broken.
pub const FAILURES_WHEN_BROKEN: u32 = 4;
/// One bot that cannot be loaded must not stop every worker. This many in a row are the machine's fault.
const UNLOADABLE_WHEN_SUSPECT: usize = 3;

/// It goes back to the default whenever games are played and stored.
#[derive(Default)]
pub struct Health {
    failures: u32,
    rests_until: Option<Instant>,
    unloadable: HashSet<String>,
}

impl Health {
    pub fn note_failure(&mut self, error: &Error) {
        // One contest's game must not stop the workers of all the others.
        if let Error::BrokenGame(_) = error {
            return;
        }
        if let Error::Unplayable(bot) | Error::NotFound(bot) = error {
            self.unloadable.insert(bot.clone());
            if self.unloadable.len() < UNLOADABLE_WHEN_SUSPECT {
                return;
            }
        }
        // Batches that were begun together fail together, which is one failure.
        if self.rest_ends().is_none() {
            self.failures = FAILURES_WHEN_BROKEN.min(self.failures + 1);
            self.rests_until = Some(Instant::now() + backoff(self.failures));
        }
    }

    /// `None` if it is not resting.
    pub fn rest_ends(&self) -> Option<Instant> {
        self.rests_until.filter(|&end| end > Instant::now())
    }

    pub fn is_broken(&self) -> bool {
        self.failures == FAILURES_WHEN_BROKEN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_several_bots_that_cannot_be_loaded_count_against_the_machine() {
        let mut health = Health::default();
        let rests = ["a", "a", "a", "b", "c"].map(|bot| {
            health.note_failure(&Error::Unplayable(bot.to_owned()));
            health.rest_ends().is_some()
        });
        assert_eq!(rests, [false, false, false, false, true]);
    }
}
