//! A bound on something that all visitors draw on, with a smaller one for each of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::locked;
use crate::visitor::{Address, Visitor};

#[derive(Clone, Copy)]
pub struct Bounds {
    pub all: usize,
    pub address: usize,
    pub visitor: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    All,
    Address(Address),
    Visitor(Visitor),
}

pub struct Ration {
    bounds: Bounds,
    held: Mutex<HashMap<Holder, usize>>,
}

/// What one request or connection holds, until it is dropped.
pub struct Share {
    ration: Arc<Ration>,
    holders: [Holder; 3],
    amount: usize,
}

impl Ration {
    pub fn new(bounds: Bounds) -> Arc<Ration> {
        Arc::new(Ration { bounds, held: Mutex::default() })
    }

    /// It starts empty.
    pub fn share_for(self: &Arc<Self>, visitor: Visitor) -> Share {
        let holders = [Holder::All, Holder::Address(visitor.address), Holder::Visitor(visitor)];
        Share { ration: Arc::clone(self), holders, amount: 0 }
    }
}

impl Share {
    /// False, and no change, if that would pass a bound.
    #[must_use]
    pub fn grow_to(&mut self, amount: usize) -> bool {
        let Some(more @ 1..) = amount.checked_sub(self.amount) else { return true };
        let Bounds { all, address, visitor } = self.ration.bounds;
        let mut held = locked(&self.ration.held);
        let fits = |(holder, bound)| held.get(holder).unwrap_or(&0) + more <= bound;
        if !self.holders.iter().zip([all, address, visitor]).all(fits) {
            return false;
        }
        self.holders.iter().for_each(|&holder| *held.entry(holder).or_default() += more);
        self.amount = amount;
        true
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = locked(&self.ration.held);
        for holder in self.holders {
            if let Some(rest @ 1..) = held.remove(&holder).map(|all| all - self.amount) {
                held.insert(holder, rest);
            }
        }
    }
}
