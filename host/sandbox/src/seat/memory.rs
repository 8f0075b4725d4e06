//! One cap on all that a bot holds: its memories, its tables and its instances' own data.

use sutda_rules::{FaultKind, quantity};
use wasmtime::ResourceLimiter;
use wasmtime::component::Component;

use super::halt;
use crate::system;

/// Even an empty memory takes 4 GiB of the host's address space.
const MAX_MEMORIES: u32 = 64;
const MAX_TABLES: u32 = 1000;
const MAX_INSTANCES: usize = 100;
const TABLE_ELEMENT_BYTES: u64 = 8;
/// Of globals, function references and the like. Ordinary bots need less, so their limit is all theirs.
const FREE_INSTANCE_BYTES: u64 = 1 << 20;

pub(crate) struct MemoryCap {
    limit: u64,
    pub used: u64,
    pub was_exceeded: bool,
}

impl MemoryCap {
    pub fn new(limit: u64) -> MemoryCap {
        MemoryCap { limit, used: 0, was_exceeded: false }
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
            self.was_exceeded = true;
            let (limit, used) = (quantity::size(self.limit), quantity::size(self.used));
            let more = quantity::size(bytes);
            let message =
                format!("passed the memory limit of {limit}: held {used}, asked for {more} more");
            return Err(halt(FaultKind::Memory, message));
        }
        if is_within_own_maximum {
            self.used = wanted;
        }
        Ok(is_within_own_maximum)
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
            return Err(error);
        }
        self.was_exceeded = true;
        Err(halt(FaultKind::Memory, "asked for more memory than WebAssembly can address"))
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
