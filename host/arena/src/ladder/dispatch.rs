//! When each open batch is offered to the queue: at once, again in case the queue lost it, and ever
//! more slowly if it keeps failing.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::ids::BatchId;
use crate::store::OpenBatch;

const OFFER_AGAIN: Duration = Duration::from_secs(10);
const MAX_BACKOFF: Duration = Duration::from_secs(60);
/// A batch that was begun more often than this, with no word of a failure, may be crashing its player.
const UNREMARKABLE_ATTEMPTS: u32 = 2;

struct Offer {
    failures: u32,
    is_deferred: bool,
    due: Instant,
}

#[derive(Default)]
pub struct Dispatch(HashMap<BatchId, Offer>);

impl Dispatch {
    /// `open` is every open batch.
    pub fn track<'a>(&mut self, open: impl IntoIterator<Item = &'a OpenBatch>) {
        let mut known = std::mem::take(&mut self.0);
        for &OpenBatch { id, attempts, failures, deferred_for, .. } in open {
            let is_deferred = deferred_for.is_some();
            let offer = known
                .remove(&id)
                .filter(|offer| (offer.failures, offer.is_deferred) == (failures, is_deferred));
            // The queue needs a moment to let go of a deferred batch, or it would drop the new offer.
            let setbacks = failures.max(attempts.saturating_sub(UNREMARKABLE_ATTEMPTS));
            let due = Instant::now() + backoff(setbacks.max(is_deferred.into()));
            self.0.insert(id, offer.unwrap_or(Offer { failures, is_deferred, due }));
        }
    }

    /// Oldest first.
    pub fn due(&self) -> Vec<BatchId> {
        let now = Instant::now();
        let due = self.0.iter().filter(|(_, offer)| offer.due <= now);
        let mut batches: Vec<_> = due.map(|(&batch, _)| batch).collect();
        batches.sort_unstable();
        batches
    }

    pub fn note_offered(&mut self, batch: BatchId) {
        if let Some(offer) = self.0.get_mut(&batch) {
            offer.due = Instant::now() + OFFER_AGAIN.max(backoff(offer.failures));
        }
    }
}

/// None at first, and then 1 s, 2 s, 4 s and so on.
pub fn backoff(setbacks: u32) -> Duration {
    let seconds = setbacks.checked_sub(1).map_or(0, |doublings| 2u64.saturating_pow(doublings));
    Duration::from_secs(seconds).min(MAX_BACKOFF)
}
