//! From what wasmtime reports to what the author needs to hear.

use sutda_rules::{Failure, FaultKind, Stop, VoidCause, text};
use wasmtime::{AsContext, Error, GcHeapOutOfMemory, Store, ThrownException, Trap};
use wasmtime_wasi::I32Exit;

use super::memory::BEYOND_ADDRESSES;
use super::script_calls::ScriptCalls;
use super::{State, backtrace, stack};
use crate::system;

const MAX_MESSAGE_BYTES: usize = 4000;

/// Raised by the host to end a call for a reason that it already knows.
#[derive(Debug, thiserror::Error)]
#[error("the host ended the call")]
pub(crate) struct Halt(pub Stop);

#[cold]
pub(super) fn stop(store: &mut Store<State>, error: Option<Error>, had_fuel: bool) -> Stop {
    let state = store.data_mut();
    let refused_move = state.refused_move.take();
    let known = match error.as_ref().and_then(|error| known_reason(state, error)) {
        Some(Stop::Void(cause)) => return Stop::Void(cause),
        Some(Stop::Failed(failure)) => Some(failure),
        None => None,
    };
    let trap = error.as_ref().and_then(|error| error.downcast_ref::<Trap>());
    let mut failure = match &error {
        _ if !had_fuel || trap == Some(&Trap::OutOfFuel) => {
            let mut failure = Failure::new(FaultKind::Fuel, state.meter.exhausted());
            if let Some(error) = error.as_ref().filter(|_| state.meter.has_repeatable_end()) {
                add_calls(store, &mut failure, error);
            }
            failure
        }
        Some(error) => {
            // A collected heap can survive a refusal.
            let is_memory = known.as_ref().is_some_and(|it| it.kind == FaultKind::Memory);
            state.meter.usage.is_fuel_partial =
                loses_fuel(error) || is_memory && state.memory.refusal.is_some();
            let mut failure = known.unwrap_or_else(|| crash(store, error));
            add_calls(store, &mut failure, error);
            failure
        }
        None => refused_move.expect("a call that has fuel and no error was refused"),
    };
    failure.message = text::shortened(&failure.message, MAX_MESSAGE_BYTES).into_owned();
    Stop::Failed(failure)
}

fn add_calls(store: &Store<State>, failure: &mut Failure, error: &Error) {
    let is_limit = matches!(failure.kind, FaultKind::Fuel | FaultKind::Memory | FaultKind::Stack);
    match ScriptCalls::of(&store.as_context()) {
        Some(calls) if is_limit && failure.line.is_none() => {
            backtrace::place_in_script(failure, &calls);
        }
        _ => backtrace::append(&mut failure.message, error),
    }
}

fn known_reason(state: &State, error: &Error) -> Option<Stop> {
    if let Some(Halt(stop)) = error.downcast_ref() {
        return Some(stop.clone());
    }
    if error.is::<GcHeapOutOfMemory<()>>() {
        return state.memory.refusal.clone();
    }
    system::is_failure(error).then(|| Stop::Void(VoidCause::Host(system::cause_of(error))))
}

/// Compiled code counts fuel in a register, which it writes back only at calls, returns and
/// `unreachable`. Any other way out loses what the running function has spent since.
fn loses_fuel(error: &Error) -> bool {
    let is_counted = |trap| matches!(trap, Trap::UnreachableCodeReached | Trap::StackOverflow);
    error.downcast_ref::<Trap>().is_some_and(|&trap| !is_counted(trap))
}

fn crash(store: &mut Store<State>, error: &Error) -> Failure {
    if let Some(message) = stack::overflow(store, error) {
        return Failure::new(FaultKind::Stack, message);
    }
    let cause = match error.downcast_ref::<Trap>() {
        _ if error.is::<I32Exit>() => "exited, but a hook must return".to_owned(),
        _ if error.is::<ThrownException>() => "threw an exception that nothing caught".to_owned(),
        Some(Trap::AllocationTooLarge) => return Failure::new(FaultKind::Memory, BEYOND_ADDRESSES),
        Some(Trap::UnreachableCodeReached) => "aborted".to_owned(),
        Some(trap) => trap.to_string(),
        None => error.root_cause().to_string(),
    };
    let words = store.data().log.last_words();
    Failure::new(
        FaultKind::Crash,
        if words.is_empty() { cause } else { format!("{cause}: {words}") },
    )
}
