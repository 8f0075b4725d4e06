//! How much solving the move's fuel pays for.
//!
//! An instruction's price depends on the terms, which a bot is not told, so costs are measured.

use std::hint::black_box;

use sutda_sdk::fuel_left;

/// More steps than this gain little, and would slow down practice.
const MOST_STEPS: u32 = 120;
/// The yardstick is a loop of this length.
const YARDSTICK_LOOPS: u32 = 100;
/// With less fuel than this many yardsticks, a solution is no better than the rule of thumb. It is
/// several times what setting up and the first step cost.
const LEAST_YARDSTICKS: u64 = 1000;
/// This many yardsticks pay for ending the move.
const ENDING_YARDSTICKS: u64 = 10;

pub struct Budget {
    for_ending: u64,
}

impl Budget {
    /// `None` if there is too little fuel to solve with.
    pub fn measure() -> Option<Budget> {
        let before = fuel_left();
        // The yardstick itself must be affordable, and it never costs less than its length.
        if before < LEAST_YARDSTICKS * u64::from(YARDSTICK_LOOPS) {
            return None;
        }
        for turn in 0..YARDSTICK_LOOPS {
            black_box(turn);
        }
        let yardstick = before - fuel_left();
        let for_ending = ENDING_YARDSTICKS * yardstick;
        (before >= LEAST_YARDSTICKS * yardstick).then_some(Budget { for_ending })
    }

    /// Calls `step` at least once, and as often as is affordable and worth while.
    pub fn spend(self, mut step: impl FnMut()) {
        let (mut left, mut costliest) = (fuel_left(), 0);
        for _ in 0..MOST_STEPS {
            step();
            let before = std::mem::replace(&mut left, fuel_left());
            costliest = costliest.max(before - left);
            // A later step may take up moves that the earlier ones skipped, and so cost more.
            if left < 3 * costliest + self.for_ending {
                break;
            }
        }
    }
}
