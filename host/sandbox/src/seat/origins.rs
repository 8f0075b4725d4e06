//! Where a seat's clocks start. Bots seed their generators from the clock, as they do at home.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const DAY: u64 = 24 * 60 * 60 * 1_000_000_000;
/// 2025-01-01 00:00:00 UTC.
const CALENDAR_START: u64 = 20_089 * DAY;
const CALENDAR_DAYS: u64 = 365;
/// Short enough that a reading in milliseconds fits an `int`.
const UPTIME_DAYS: u64 = 20;
/// The seat's random numbers are stream 0 of the same key, and stay as they were.
const CLOCK_STREAM: u64 = 1;

/// What each clock reads, in nanoseconds, before any fuel has been counted.
#[derive(Clone, Copy)]
pub(crate) struct Origins {
    pub monotonic: u64,
    pub calendar: u64,
}

impl Origins {
    pub const FIXED: Origins = Origins { monotonic: 0, calendar: CALENDAR_START };

    pub fn drawn(seat_key: [u8; 32]) -> Origins {
        let mut stream = ChaCha8Rng::from_seed(seat_key);
        stream.set_stream(CLOCK_STREAM);
        Origins {
            monotonic: DAY + stream.next_u64() % ((UPTIME_DAYS - 1) * DAY),
            calendar: CALENDAR_START + stream.next_u64() % (CALENDAR_DAYS * DAY),
        }
    }
}
