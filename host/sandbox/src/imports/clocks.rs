//! Clocks that count fuel, and waiting that spends it.

use wasmtime::component::{Linker, Resource, ResourceType};
use wasmtime_wasi::p2::DynPollable;
use wasmtime_wasi::p2::bindings::clocks::wall_clock::Datetime;

use super::{Caller, constant, wasi};
use crate::seat::{State, charge, clock, sleep_until};

const NANOS_PER_SECOND: u64 = 1_000_000_000;

pub(super) type Pollable = Resource<DynPollable>;

/// What every pollable is: ready once this much time has passed.
struct Deadline(u64);

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    let mut monotonic = wasi(linker, "clocks/monotonic-clock")?;
    monotonic.func_wrap("now", |mut caller: Caller, ()| {
        Ok((clock(&mut caller)?.saturating_add(caller.data_mut().origins().monotonic),))
    })?;
    constant::<(), u64>(&mut monotonic, "resolution", || 1)?;
    monotonic.func_wrap("subscribe-instant", |mut caller: Caller, (when,): (u64,)| {
        let origin = caller.data_mut().origins().monotonic;
        ready_at(caller, when.saturating_sub(origin))
    })?;
    monotonic.func_wrap("subscribe-duration", |mut caller: Caller, (wait,): (u64,)| {
        let when = clock(&mut caller)?.saturating_add(wait);
        ready_at(caller, when)
    })?;

    let mut wall = wasi(linker, "clocks/wall-clock")?;
    wall.func_wrap("now", |mut caller: Caller, ()| {
        let now = clock(&mut caller)?.saturating_add(caller.data_mut().origins().calendar);
        let seconds = now / NANOS_PER_SECOND;
        Ok((Datetime { seconds, nanoseconds: (now % NANOS_PER_SECOND) as u32 },))
    })?;
    constant::<(), _>(&mut wall, "resolution", || Datetime { seconds: 0, nanoseconds: 1 })?;

    let mut io = wasi(linker, "io/poll")?;
    io.resource("pollable", ResourceType::host::<DynPollable>(), |mut caller: Caller, rep| {
        charge(&mut caller, |prices| prices.call)?;
        caller.data_mut().handles.delete(Resource::<Deadline>::new_own(rep))?;
        Ok(())
    })?;
    io.func_wrap("[method]pollable.ready", |mut caller: Caller, (pollable,): (Pollable,)| {
        Ok((deadline(&caller, &pollable)? <= clock(&mut caller)?,))
    })?;
    io.func_wrap("[method]pollable.block", |caller: Caller, (pollable,): (Pollable,)| {
        poll(caller, (vec![pollable],)).map(drop)
    })?;
    io.func_wrap("poll", poll)
}

pub(super) fn ready_at(mut caller: Caller, when: u64) -> wasmtime::Result<(Pollable,)> {
    charge(&mut caller, |prices| prices.call)?;
    Ok((Resource::new_own(caller.data_mut().handles.push(Deadline(when))?.rep()),))
}

fn deadline(caller: &Caller, pollable: &Pollable) -> wasmtime::Result<u64> {
    Ok(caller.data().handles.get(&Resource::<Deadline>::new_borrow(pollable.rep()))?.0)
}

fn poll(mut caller: Caller, (pollables,): (Vec<Pollable>,)) -> wasmtime::Result<(Vec<u32>,)> {
    charge(&mut caller, |prices| prices.call + prices.query * pollables.len() as u64)?;
    let deadlines = pollables.iter().map(|pollable| deadline(&caller, pollable));
    let deadlines = deadlines.collect::<wasmtime::Result<Vec<_>>>()?;
    let Some(&first) = deadlines.iter().min() else { wasmtime::bail!("polled an empty list") };
    let now = sleep_until(&mut caller, first)?;
    Ok(((0..).zip(deadlines).filter(|&(_, when)| when <= now).map(|(at, _)| at).collect(),))
}
