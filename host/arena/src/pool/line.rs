//! Whose work gets the next free thread.

use std::collections::VecDeque;

use serde::Serialize;
use utoipa::ToSchema;

use crate::visitor::Visitor;

const MAX_WAITING_PRACTICE: usize = 64;
const MAX_WAITING_SUBMISSIONS: usize = 256;

/// What a job is for, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It waits only for a free thread.
    Ladder,
    Submission(Visitor),
    Practice(Visitor),
}

impl Claim {
    fn visitor(self) -> Option<Visitor> {
        match self {
            Claim::Ladder => None,
            Claim::Submission(visitor) | Claim::Practice(visitor) => Some(visitor),
        }
    }

    fn is_same_kind(self, other: Claim) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    fn is_same_address(self, other: Claim) -> bool {
        self.visitor().map(|one| one.address) == other.visitor().map(|other| other.address)
    }
}

/// How many jobs a pool has.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct PoolLoad {
    running: usize,
    waiting: usize,
}

struct Waiting<Job> {
    ticket: u64,
    claim: Claim,
    /// How many jobs its visitor already had when it came, and no less than for an earlier one that
    /// still waits, which would otherwise be overtaken for as long as more keep coming.
    round: usize,
    job: Job,
}

pub struct Line<Job> {
    /// Threads that anyone may fill.
    shared: usize,
    waiting: VecDeque<Waiting<Job>>,
    running: Vec<Claim>,
    tickets: u64,
}

impl<Job> Line<Job> {
    pub fn new(shared: usize) -> Line<Job> {
        Line { shared, waiting: VecDeque::new(), running: Vec::new(), tickets: 0 }
    }

    /// As many again as are shared, for visitors who have nothing running, and one for submissions.
    pub fn threads_for(shared: usize) -> usize {
        2 * shared + 1
    }

    pub fn load(&self) -> PoolLoad {
        PoolLoad { running: self.running.len(), waiting: self.waiting.len() }
    }

    /// Returns the job's ticket. From a full line, the latest job of whoever has most is dropped.
    pub fn join(&mut self, claim: Claim, job: Job) -> u64 {
        self.tickets += 1;
        let capacity = match claim {
            Claim::Ladder => usize::MAX,
            Claim::Submission(_) => MAX_WAITING_SUBMISSIONS,
            Claim::Practice(_) => MAX_WAITING_PRACTICE,
        };
        let round = match claim {
            Claim::Ladder => 0,
            _ => {
                let jobs = self.count_waiting(|other| other == claim)
                    + self.count_running(|other| other == claim);
                let previous = self.waiting.iter().rfind(|waiting| waiting.claim == claim);
                jobs.max(previous.map_or(0, |waiting| waiting.round))
            }
        };
        self.waiting.push_back(Waiting { ticket: self.tickets, claim, round, job });
        if self.count_waiting(|other| other.is_same_kind(claim)) > capacity {
            let greed = |waiting: &&Waiting<Job>| {
                let mine = waiting.claim;
                let of_address =
                    |other: Claim| other.is_same_kind(mine) && other.is_same_address(mine);
                (
                    self.count_waiting(of_address),
                    self.count_waiting(|other| other == mine),
                    waiting.ticket,
                )
            };
            let rivals = self.waiting.iter().filter(|waiting| waiting.claim.is_same_kind(claim));
            let greediest = rivals.max_by_key(greed).expect("the line is not empty").ticket;
            self.leave(greediest);
        }
        self.tickets
    }

    /// Drops the job, unless it has started.
    pub fn leave(&mut self, ticket: u64) {
        self.waiting.retain(|waiting| waiting.ticket != ticket);
    }

    /// Submissions first; then the address with the least running, and each visitor by turns.
    pub fn start_next(&mut self) -> Option<(Claim, Job)> {
        let order = |&(_, waiting): &(usize, &Waiting<Job>)| {
            let is_practice = matches!(waiting.claim, Claim::Practice(_));
            let busy = self.count_running(|other| other.is_same_address(waiting.claim));
            (is_practice, busy, waiting.round, waiting.ticket)
        };
        let ready = self.waiting.iter().enumerate().filter(|&(place, _)| self.may_start(place));
        let (place, _) = ready.min_by_key(order)?;
        let Waiting { claim, job, .. } = self.waiting.remove(place)?;
        self.running.push(claim);
        Some((claim, job))
    }

    pub fn finish(&mut self, claim: Claim) {
        let place = self.running.iter().position(|&running| running == claim);
        self.running.swap_remove(place.expect("only a started job finishes"));
    }

    fn may_start(&self, place: usize) -> bool {
        let claim = self.waiting[place].claim;
        let of_kind = self.count_running(|other| other.is_same_kind(claim));
        match claim {
            Claim::Ladder => true,
            // An account's go one at a time and in order, so that its latest is the one that stands.
            Claim::Submission(Visitor { account, .. }) => {
                let is_mine = |other| matches!(other, Claim::Submission(v) if v.account == account);
                let mut earlier = self.waiting.iter().take(place).map(|waiting| waiting.claim);
                of_kind <= self.shared && self.count_running(is_mine) == 0 && !earlier.any(is_mine)
            }
            Claim::Practice(_) => {
                let of_address = self.count_running(|other| {
                    other.is_same_kind(claim) && other.is_same_address(claim)
                });
                of_kind < self.shared
                    || of_kind < 2 * self.shared
                        && of_address < self.shared + self.shared.div_ceil(2)
                        && !self.running.contains(&claim)
            }
        }
    }

    fn count_running(&self, counts: impl Fn(Claim) -> bool) -> usize {
        self.running.iter().filter(|&&claim| counts(claim)).count()
    }

    fn count_waiting(&self, counts: impl Fn(Claim) -> bool) -> usize {
        self.waiting.iter().filter(|waiting| counts(waiting.claim)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::AccountId;
    use crate::visitor::Address;

    fn visitor(address: u8, account: Option<i64>) -> Visitor {
        Visitor {
            address: Address::of([10, 0, 0, address].into()),
            account: account.map(AccountId),
        }
    }

    fn started(line: &mut Line<&'static str>) -> Vec<&'static str> {
        std::iter::from_fn(|| line.start_next()).map(|(_, job)| job).collect()
    }

    #[test]
    fn a_flood_keeps_nobody_else_from_a_thread_or_a_place() {
        let mut line = Line::new(2);
        (0..100).for_each(|_| _ = line.join(Claim::Practice(visitor(1, None)), "flood"));
        assert_eq!(started(&mut line), ["flood"; 2]);
        (0..100).for_each(|_| _ = line.join(Claim::Practice(visitor(1, None)), "flood"));
        line.join(Claim::Practice(visitor(1, Some(7))), "classmate");
        line.join(Claim::Practice(visitor(1, Some(8))), "second classmate");
        line.join(Claim::Practice(visitor(2, None)), "stranger");
        line.join(Claim::Submission(visitor(1, Some(9))), "submission");
        assert_eq!(started(&mut line), ["submission", "stranger", "classmate"]);
        line.finish(Claim::Practice(visitor(1, None)));
        assert_eq!(started(&mut line), ["second classmate"]);
    }

    #[test]
    fn one_visitors_jobs_start_in_the_order_that_they_came() {
        let (mut line, claim) = (Line::new(1), Claim::Practice(visitor(1, None)));
        let [first, second, _] = ["first", "second", "third"].map(|job| line.join(claim, job));
        [first, second].into_iter().for_each(|ticket| line.leave(ticket));
        line.join(claim, "fourth");
        assert_eq!(started(&mut line), ["third"]);
    }

    #[test]
    fn an_accounts_submissions_keep_their_order() {
        let mut line = Line::new(4);
        let [home, school] = [1, 2].map(|address| Claim::Submission(visitor(address, Some(7))));
        for (claim, job) in [(home, "first"), (home, "second"), (school, "third")] {
            line.join(claim, job);
        }
        assert_eq!(started(&mut line), ["first"]);
        line.finish(home);
        assert_eq!(started(&mut line), ["second"]);
    }
}
