//! `sutda-host:host/services`.

use sutda_rules::{Failure, FaultKind, Stop};
use wasmtime::component::{ComponentType, Lift, Linker, WasmStr};

use super::Caller;
use crate::seat::{Halt, Log, State, charge, fuel_left};

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
#[expect(dead_code, reason = "only wasmtime makes these, from a bot's number")]
enum Kind {
    #[component(name = "crash")]
    Crash,
    #[component(name = "illegal-move")]
    IllegalMove,
    #[component(name = "memory")]
    Memory,
    #[component(name = "stack")]
    Stack,
}

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    let mut services = linker.instance("sutda-host:host/services@1.0.0")?;
    services.func_wrap("log", log)?;
    services.func_wrap("fuel-left", |mut caller: Caller, ()| Ok((fuel_left(&mut caller)?,)))?;
    services.func_wrap("fail", fail)
}

fn log(mut caller: Caller, (entry,): (WasmStr,)) -> wasmtime::Result<()> {
    let entry = entry.to_str(&caller)?;
    let bytes = entry.len();
    let kept = caller.data().log.is_open().then(|| Log::head(&entry).to_owned());
    charge(&mut caller, |prices| prices.call_with(bytes))?;
    if let Some(entry) = kept {
        caller.data_mut().log.add(&entry);
    }
    Ok(())
}

fn fail(
    mut caller: Caller,
    (kind, message, line): (Kind, String, Option<u32>),
) -> wasmtime::Result<()> {
    charge(&mut caller, |prices| prices.call_with(message.len()))?;
    let kind = match kind {
        Kind::Crash => FaultKind::Crash,
        Kind::IllegalMove => FaultKind::IllegalMove,
        Kind::Memory => FaultKind::Memory,
        Kind::Stack => FaultKind::Stack,
    };
    let failure = Failure { kind, message, line };
    let state = caller.data_mut();
    // Outside a move there is nothing to refuse, and a bot that never started cannot be called again.
    if kind == FaultKind::IllegalMove && state.meter.is_in_move() {
        state.refused_move.get_or_insert(failure);
        return Ok(());
    }
    let kind = if kind == FaultKind::IllegalMove { FaultKind::Crash } else { kind };
    Err(Halt(Stop::Failed(Failure { kind, ..failure })).into())
}
