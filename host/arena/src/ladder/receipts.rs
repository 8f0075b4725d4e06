//! Submissions that have arrived and are not stored yet. A final waits for those that were in time.

use std::sync::{Arc, Mutex};

use crate::{locked, unix_now};

#[derive(Clone, Default)]
pub struct Receipts(Arc<Mutex<Vec<i64>>>);

/// Drop it once the submission is stored or refused.
pub struct Receipt {
    /// In Unix time.
    pub time: i64,
    all: Receipts,
}

impl Receipts {
    pub fn issue(&self) -> Receipt {
        let mut times = locked(&self.0);
        let time = unix_now();
        times.push(time);
        Receipt { time, all: self.clone() }
    }

    pub fn has_any_before(&self, deadline: i64) -> bool {
        locked(&self.0).iter().any(|&time| time < deadline)
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        let mut times = locked(&self.all.0);
        if let Some(place) = times.iter().position(|&time| time == self.time) {
            times.swap_remove(place);
        }
    }
}
