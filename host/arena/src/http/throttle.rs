//! Limits on how often something may be tried.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::locked;

const WINDOW: Duration = Duration::from_secs(600);
const MAX_COUNTERS: usize = 100_000;

/// What is counted, and how many fit in ten minutes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RateLimit(&'static str, u32);

/// For one account from one address, so that a stranger cannot lock anyone out.
pub const GUESSES: RateLimit = RateLimit("wrong passwords", 10);
/// A whole class may share one address.
pub const LOG_INS: RateLimit = RateLimit("log-ins and new accounts from this address", 300);
pub const JOIN_CODES: RateLimit = RateLimit("join codes", 20);
pub const HAND_GAMES: RateLimit = RateLimit("games by hand from this address", 600);
pub const SUBMISSIONS: RateLimit = RateLimit("submissions", 30);

#[derive(Default)]
pub struct Throttle(Mutex<HashMap<(RateLimit, String), (Instant, u32)>>);

impl Throttle {
    /// Counts one try and makes it. One that the arena lets down is not counted.
    pub async fn counting<T>(
        &self,
        rule: RateLimit,
        who: &str,
        attempt: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.count(rule, who)?;
        let result = attempt.await;
        if result.as_ref().is_err_and(Error::is_the_arenas_fault) {
            self.refund(rule, who);
        }
        result
    }

    pub fn count(&self, rule: RateLimit, who: &str) -> Result<()> {
        let mut counters = locked(&self.0);
        if counters.len() >= MAX_COUNTERS {
            counters.retain(|_, (since, _)| since.elapsed() < WINDOW);
            if counters.len() >= MAX_COUNTERS {
                return Err(Error::Busy);
            }
        }
        let (since, count) = counters.entry((rule, who.to_owned())).or_insert((Instant::now(), 0));
        if since.elapsed() >= WINDOW {
            (*since, *count) = (Instant::now(), 0);
        }
        if *count >= rule.1 {
            return Err(Error::TooMany {
                what: rule.0,
                wait: WINDOW.saturating_sub(since.elapsed()),
            });
        }
        *count += 1;
        Ok(())
    }

    fn refund(&self, rule: RateLimit, who: &str) {
        if let Some((_, count)) = locked(&self.0).get_mut(&(rule, who.to_owned())) {
            *count = count.saturating_sub(1);
        }
    }

    pub fn forgive(&self, rule: RateLimit, who: &str) {
        locked(&self.0).remove(&(rule, who.to_owned()));
    }
}
