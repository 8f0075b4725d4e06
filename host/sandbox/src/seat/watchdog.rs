//! CPU time, as a backstop for code whose fuel is slow to burn. Time spent waiting for a core is no
//! bot's doing, so it does not count.
//!
//! Reading the time around each hook would cost as much as a small hook does. So it is sampled: at
//! each tick of the engine's epoch, the running seat is charged what its thread has used.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sutda_rules::VoidCause;
use sutda_system::process::thread_cpu_time;

pub(crate) const TICK: Duration = Duration::from_millis(20);
const REFERENCE_FUEL: f64 = 1e8;

thread_local! {
    /// This thread's CPU time at the last tick that any of its seats saw.
    static AT_LAST_TICK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// How much CPU time a seat may take before its game is void.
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

pub(crate) struct CpuWatch {
    limits: Watchdog,
    cancel: Option<Arc<AtomicBool>>,
    pub spent: Duration,
    granted: u64,
    /// What this call has taken, once a tick has found it running.
    in_call: Option<Duration>,
}

impl CpuWatch {
    pub fn new(limits: Watchdog, cancel: Option<Arc<AtomicBool>>) -> CpuWatch {
        CpuWatch { limits, cancel, spent: Duration::ZERO, granted: 0, in_call: None }
    }

    pub fn begin_call(&mut self, granted: u64) {
        (self.granted, self.in_call) = (granted, None);
    }

    pub fn tick(&mut self) -> Result<(), VoidCause> {
        if self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(VoidCause::Cancelled);
        }
        let now = thread_cpu_time();
        let used = now - AT_LAST_TICK.replace(now);
        // Before a call's first tick the thread may have done any amount of other work.
        let step = if self.in_call.is_some() { used } else { used.min(TICK) };
        let in_call = self.in_call.unwrap_or_default() + step;
        self.in_call = Some(in_call);
        self.spent += step;

        let for_call =
            self.limits.call.as_secs_f64() * (self.granted as f64 / REFERENCE_FUEL).max(1.0);
        let (limit, span) = if in_call.as_secs_f64() > for_call {
            (for_call, "call")
        } else if self.spent > self.limits.game {
            (self.limits.game.as_secs_f64(), "game")
        } else {
            return Ok(());
        };
        let limit = (limit * 1000.0).round() / 1000.0;
        Err(VoidCause::Watchdog(format!("took more than {limit} s of CPU time in one {span}")))
    }
}
