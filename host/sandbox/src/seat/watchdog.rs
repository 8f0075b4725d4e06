//! Real time, as a backstop for code whose fuel is slow to burn.
//!
//! Reading the time around each hook would cost as much as a small hook does. So it is sampled: a
//! seat is charged for each tick of the engine's epoch that finds it running.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sutda_rules::VoidCause;

pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A longer gap between ticks means that the whole process was stopped, which is no bot's doing.
const LONGEST_STEP: Duration = Duration::from_secs(1);
const REFERENCE_FUEL: f64 = 1e8;

/// How much real time a seat may take before its game is void.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watchdog {
    /// For each 100 million fuel granted to a call, and at least this much for any call.
    pub call: Duration,
    /// For all of a seat's calls in one game.
    pub game: Duration,
}

impl Default for Watchdog {
    fn default() -> Watchdog {
        Watchdog { call: Duration::from_secs(5), game: Duration::from_secs(300) }
    }
}

pub(crate) struct Watch {
    limits: Watchdog,
    cancel: Option<Arc<AtomicBool>>,
    pub spent: Duration,
    granted: u64,
    /// What this call has taken, and when that was last looked at.
    call: Option<(Duration, Instant)>,
}

impl Watch {
    pub fn new(limits: Watchdog, cancel: Option<Arc<AtomicBool>>) -> Watch {
        Watch { limits, cancel, spent: Duration::ZERO, granted: 0, call: None }
    }

    pub fn begin_call(&mut self, granted: u64) {
        (self.granted, self.call) = (granted, None);
    }

    pub fn tick(&mut self) -> Result<(), VoidCause> {
        if self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(VoidCause::Cancelled);
        }
        let now = Instant::now();
        let (before, step) = match self.call {
            Some((before, then)) => (before, (now - then).min(LONGEST_STEP)),
            None => (Duration::ZERO, TICK),
        };
        self.call = Some((before + step, now));
        self.spent += step;

        let for_call =
            self.limits.call.as_secs_f64() * (self.granted as f64 / REFERENCE_FUEL).max(1.0);
        let (limit, span) = if (before + step).as_secs_f64() > for_call {
            (for_call, "call")
        } else if self.spent > self.limits.game {
            (self.limits.game.as_secs_f64(), "game")
        } else {
            return Ok(());
        };
        Err(VoidCause::Watchdog(format!("took more than {limit:.1} s of real time in one {span}")))
    }
}
