//! One cap on all that a bot holds: its memories, its collected heap, its tables and its instances' own data.

use sutda_rules::{Failure, FaultKind, Stop, VoidCause, quantity};
use wasmtime::ResourceLimiter;
use wasmtime::component::Component;

use super::{Halt, halt};
use crate::system;

/// Even an empty memory takes 4 GiB of the host's address space.
const MAX_MEMORIES: u32 = 64;
const MAX_TABLES: u32 = 1000;
const MAX_INSTANCES: usize = 100;
const TABLE_ELEMENT_BYTES: u64 = 8;
/// Of globals, function references and the like. Ordinary bots need less, so their limit is all theirs.
const FREE_INSTANCE_BYTES: u64 = 1 << 20;

pub(super) const BEYOND_ADDRESSES: &str = "asked for more memory than WebAssembly can address";

pub(crate) struct MemoryCap {
    limit: u64,
    pub used: u64,
    /// Why it last could not grow. For a collected heap wasmtime drops our error and reports its own.
    pub refusal: Option<Stop>,
}

impl MemoryCap {
    pub fn new(limit: u64) -> MemoryCap {
        MemoryCap { limit, used: 0, refusal: None }
    }

    /// Call it before instantiating, since wasmtime asks no limiter for this memory.
    pub fn reserve_instances(&mut self, bytes: u64) -> wasmtime::Result<()> {
        self.used = bytes.saturating_sub(FREE_INSTANCE_BYTES);
        if self.used <= self.limit {
            return Ok(());
        }
        let (limit, needed) = (quantity::size(self.limit), quantity::size(bytes));
        let message = format!(
            "passed the memory limit of {limit}: the globals, functions and element segments of \
             its instances need {needed}"
        );
        Err(halt(FaultKind::Memory, message))
    }

    /// Past the cap it traps. A mere refusal could be caught, or would show as the abort after it.
    fn grow(&mut self, bytes: u64, is_within_own_maximum: bool) -> wasmtime::Result<bool> {
        let wanted = self.used.saturating_add(bytes);
        if wanted > self.limit {
            let (limit, used) = (quantity::size(self.limit), quantity::size(self.used));
            let more = quantity::size(bytes);
            let message =
                format!("passed the memory limit of {limit}: held {used}, asked for {more} more");
            return Err(self.refuse(message));
        }
        if is_within_own_maximum {
            self.used = wanted;
        }
        Ok(is_within_own_maximum)
    }

    fn refuse(&mut self, message: String) -> wasmtime::Error {
        let stop = Stop::Failed(Failure::new(FaultKind::Memory, message));
        Halt(self.refusal.insert(stop).clone()).into()
    }
}

impl ResourceLimiter for MemoryCap {
    fn memory_growing(
        &mut self,
        now: usize,
        next: usize,
        most: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.grow((next - now) as u64, most.is_none_or(|most| next <= most))
    }

    fn table_growing(
        &mut self,
        now: usize,
        next: usize,
        most: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let bytes = ((next - now) as u64).saturating_mul(TABLE_ELEMENT_BYTES);
        self.grow(bytes, most.is_none_or(|most| next <= most))
    }

    /// Either the system has no room, or the size was impossible and we were never asked.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if system::is_failure(&error) {
            self.refusal = Some(Stop::Void(VoidCause::Host(system::cause_of(&error))));
            return Err(error);
        }
        Err(self.refuse(BEYOND_ADDRESSES.to_owned()))
    }

    /// Otherwise the bot would be told that the table is full, and crash for the system's failure.
    fn table_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if system::is_failure(&error) { Err(error) } else { Ok(()) }
    }

    fn instances(&self) -> usize {
        MAX_INSTANCES
    }
}

pub(super) fn check_count(component: &Component) -> wasmtime::Result<()> {
    let Some(needs) = component.resources_required() else { return Ok(()) };
    let counts =
        [(needs.num_memories, MAX_MEMORIES, "memories"), (needs.num_tables, MAX_TABLES, "tables")];
    match counts.into_iter().find(|(count, most, _)| count > most) {
        Some((count, most, what)) => {
            Err(halt(FaultKind::Memory, format!("has {count} {what}, and the limit is {most}")))
        }
        None => Ok(()),
    }
}
