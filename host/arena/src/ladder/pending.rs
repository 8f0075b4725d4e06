//! Submissions that have arrived and are not stored yet. A final waits for those that were in time.

use std::sync::{Arc, Mutex};

use crate::{locked, unix_now};

/// The arrival time of each submission that is still being admitted.
#[derive(Clone, Default)]
pub struct PendingSubmissions(Arc<Mutex<Vec<i64>>>);

/// Drop it once the submission is stored or refused.
pub struct PendingSubmission {
    /// When it arrived, in Unix time.
    pub received: i64,
    all: PendingSubmissions,
}

impl PendingSubmissions {
    /// Notes that a submission has arrived just now.
    pub fn add(&self) -> PendingSubmission {
        let mut times = locked(&self.0);
        let time = unix_now();
        times.push(time);
        PendingSubmission { received: time, all: self.clone() }
    }

    pub fn has_any_before(&self, deadline: i64) -> bool {
        locked(&self.0).iter().any(|&time| time < deadline)
    }
}

impl Drop for PendingSubmission {
    fn drop(&mut self) {
        let mut times = locked(&self.all.0);
        if let Some(place) = times.iter().position(|&time| time == self.received) {
            times.swap_remove(place);
        }
    }
}
