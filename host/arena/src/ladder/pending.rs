//! Submissions that have arrived and are not stored yet. A final waits for those that were in time.

use std::sync::Arc;

use tokio::sync::watch;

use crate::ids::{AccountId, LadderId};
use crate::unix_now;

struct Arrival {
    /// In Unix time.
    time: i64,
    ladder: LadderId,
    account: AccountId,
}

/// Each submission that is still being built or admitted, oldest first.
#[derive(Clone, Default)]
pub struct PendingSubmissions(watch::Sender<Vec<Arc<Arrival>>>);

/// Drop it once the submission is stored or refused.
pub struct PendingSubmission {
    arrival: Arc<Arrival>,
    all: PendingSubmissions,
}

impl PendingSubmissions {
    /// Notes that a submission has arrived: just now, unless it was `received` before a restart.
    pub fn add(
        &self,
        ladder: LadderId,
        account: AccountId,
        received: Option<i64>,
    ) -> PendingSubmission {
        let mut arrival = None;
        // The time is taken under the lock, so that no final can begin between the two.
        self.0.send_modify(|all| {
            all.push(Arc::new(Arrival {
                time: received.unwrap_or_else(unix_now),
                ladder,
                account,
            }));
            arrival = all.last().cloned();
        });
        PendingSubmission { arrival: arrival.expect("it was just added"), all: self.clone() }
    }

    pub fn has_any_before(&self, ladder: &LadderId, deadline: i64) -> bool {
        self.0.borrow().iter().any(|arrival| arrival.ladder == *ladder && arrival.time < deadline)
    }
}

impl PendingSubmission {
    /// When it arrived, in Unix time.
    pub fn received(&self) -> i64 {
        self.arrival.time
    }

    /// Waits for its sender's earlier submissions to the same ladder. One that is slow to build would
    /// otherwise replace this later one.
    pub async fn take_turn(&self) {
        let mine = &self.arrival;
        let is_first = |all: &Vec<Arc<Arrival>>| {
            let first =
                all.iter().find(|it| it.account == mine.account && it.ladder == mine.ladder);
            first.is_none_or(|first| Arc::ptr_eq(first, mine))
        };
        let _ = self.all.0.subscribe().wait_for(is_first).await;
    }
}

impl Drop for PendingSubmission {
    fn drop(&mut self) {
        self.all.0.send_modify(|all| all.retain(|other| !Arc::ptr_eq(other, &self.arrival)));
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_submission_waits_only_for_its_senders_earlier_ones_to_the_same_ladder() {
        let all = PendingSubmissions::default();
        let add =
            |contest, account| all.add(LadderId::of_contest(contest), AccountId(account), None);
        let (first, later) =
            (add("spring", 1), [add("spring", 1), add("spring", 2), add("autumn", 1)]);
        let have_turns = || later.each_ref().map(|it| it.take_turn().now_or_never().is_some());
        assert_eq!(have_turns(), [false, true, true]);
        drop(first);
        assert_eq!(have_turns(), [true; 3]);
    }
}
