//! From what wasmtime reports to what the author needs to hear.

use sutda_rules::{Failure, FaultKind, Stop, VoidCause, text};
use wasmtime::{Error, Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;

use super::State;
use crate::system;

pub(crate) const MAX_FRAMES: usize = 200;
const MAX_MESSAGE_BYTES: usize = 4000;
const SHOWN_FRAMES: usize = 6;
const MAX_NAME_LENGTH: usize = 120;
/// Frames of the machinery that turns a failure into a trap, and of the bindings.
const PLUMBING: [&str; 14] = [
    "std::panic",
    "std::sys::",
    "std::process::",
    "core::panic",
    "core::ops::function",
    "rust_panic",
    "rust_begin_unwind",
    "__rust",
    "abort",
    "__assert_fail",
    "__cxa_",
    "sutda_sdk::glue",
    "indirect-",
    "signature_mismatch",
];

/// Raised by the host to end a call for a reason that it already knows.
#[derive(Debug, thiserror::Error)]
#[error("the host ended the call")]
pub(crate) struct Halt(pub Stop);

#[cold]
pub(super) fn stop(state: &mut State, error: Option<Error>, had_fuel: bool) -> Stop {
    let refused_move = state.refused_move.take();
    if let Some(cause) = error.as_ref().and_then(void_cause) {
        return Stop::Void(cause);
    }
    let trap = error.as_ref().and_then(|error| error.downcast_ref::<Trap>());
    let mut failure = match &error {
        // Where the fuel ran out can depend on timing (see `check_debt`), so there is no backtrace.
        _ if !had_fuel || trap == Some(&Trap::OutOfFuel) => {
            Failure::new(FaultKind::Fuel, state.meter.exhausted())
        }
        Some(error) => {
            state.meter.usage.is_fuel_partial = loses_fuel(error) || state.memory.was_exceeded;
            crash(state, error)
        }
        None => refused_move.expect("a call that has fuel and no error was refused"),
    };
    failure.message = text::shortened(&failure.message, MAX_MESSAGE_BYTES).into_owned();
    Stop::Failed(failure)
}

fn void_cause(error: &Error) -> Option<VoidCause> {
    if let Some(Halt(Stop::Void(cause))) = error.downcast_ref() {
        return Some(cause.clone());
    }
    system::is_failure(error).then(|| VoidCause::Host(format!("{error:#}")))
}

/// Compiled code counts fuel in a register, which it writes back only at calls, returns and
/// `unreachable`. Any other way out loses what the running function has spent since.
fn loses_fuel(error: &Error) -> bool {
    let is_counted = |trap| matches!(trap, Trap::UnreachableCodeReached | Trap::StackOverflow);
    error.downcast_ref::<Trap>().is_some_and(|&trap| !is_counted(trap))
}

fn crash(state: &State, error: &Error) -> Failure {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let mut failure = if let Some(Halt(Stop::Failed(failure))) = error.downcast_ref() {
        failure.clone()
    } else if is_stack_overflow(error, frames) {
        Failure::new(FaultKind::Stack, "overflowed its stack: its calls nest too deeply")
    } else {
        let cause = match (error.downcast_ref::<I32Exit>(), error.downcast_ref::<Trap>()) {
            (Some(_), _) => "exited, but a hook must return".to_owned(),
            (_, Some(Trap::UnreachableCodeReached)) => "aborted".to_owned(),
            (_, Some(trap)) => trap.to_string(),
            (_, None) => error.root_cause().to_string(),
        };
        let words = state.log.last_words();
        let message = if words.is_empty() { cause } else { format!("{cause}: {words}") };
        Failure::new(FaultKind::Crash, message)
    };
    failure.message += &backtrace(frames);
    failure
}

/// Compiled code keeps a second stack in its own memory, and running off it is only a bad address:
/// far down a chain of calls, or just below address 0 in a function that calls itself.
fn is_stack_overflow(error: &Error, frames: &[wasmtime::FrameInfo]) -> bool {
    match error.downcast_ref::<Trap>() {
        Some(Trap::StackOverflow) => true,
        Some(Trap::MemoryOutOfBounds) => {
            let mut functions: Vec<_> = frames.iter().map(|frame| frame.func_index()).collect();
            functions.sort_unstable();
            let is_recursive = functions.windows(3).any(|three| three[0] == three[2]);
            frames.len() >= MAX_FRAMES || is_recursive && is_just_below_zero(error)
        }
        _ => false,
    }
}

/// wasmtime gives the address only as text.
fn is_just_below_zero(error: &Error) -> bool {
    error.chain().any(|cause| {
        let text = cause.to_string();
        let rest = text.strip_prefix("memory fault at wasm address 0x");
        let address = rest.and_then(|rest| u64::from_str_radix(rest.split(' ').next()?, 16).ok());
        address.is_some_and(|address| address >= 0xff00_0000)
    })
}

fn backtrace(frames: &[wasmtime::FrameInfo]) -> String {
    let mut names: Vec<String> = Vec::new();
    for raw in frames.iter().filter_map(wasmtime::FrameInfo::func_name) {
        let name = demangled(raw);
        let is_plumbing =
            PLUMBING.iter().any(|part| name.trim_start_matches('<').starts_with(part));
        if !is_plumbing && !names.contains(&name) && names.len() < SHOWN_FRAMES {
            names.push(name);
        }
    }
    names.iter().map(|name| format!("\n  at {}", text::shortened(name, MAX_NAME_LENGTH))).collect()
}

/// The linker has already demangled C++ names.
fn demangled(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}
