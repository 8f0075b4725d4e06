//! The author's own functions among those that were running at a fault.

use std::borrow::Cow;
use std::collections::HashSet;

use sutda_rules::{FRAME_PREFIX, Failure, text};
use wasmtime::{Error, FrameInfo, WasmBacktrace};

use super::script_calls::ScriptCalls;

pub(crate) const MAX_FRAMES: usize = 200;
const SHOWN_FRAMES: usize = 6;
pub(crate) const MAX_NAME_LENGTH: usize = 120;
const STUB: &str = "indirect-";
/// Frames of the machinery that turns a failure into a trap, and of the bindings.
const PLUMBING: &[&str] = &[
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
    STUB,
    "signature_mismatch",
    "sutda_glue",
    "__wrap_",
    "__clang_call_terminate",
    "std::terminate",
    "std::__terminate",
    "runtime.",
    "wasm_pc_f_loop",
    "wasm_export_",
    "teavm_",
    "meth_otr_",
    "java_",
    "supertypeof_",
    "initclass_",
    "SutdaHostEntry",
    "sutda_sdk::param",
    "host_param",
    "host_crash",
    "org.teavm.",
    "sutdahost",
];

pub(super) fn frames(error: &Error) -> &[FrameInfo] {
    error.downcast_ref::<WasmBacktrace>().map_or(&[], WasmBacktrace::frames)
}

/// Adds a compiled bot's frames, unless its own runtime has listed them.
pub(super) fn append(message: &mut String, error: &Error) {
    if message.contains(FRAME_PREFIX) {
        return;
    }
    let names = frames(error).iter().filter_map(FrameInfo::func_name).map(readable);
    list(message, names.filter(|name| !is_plumbing(name)));
}

/// Adds the line that a script had reached, and the calls that led there.
pub(super) fn place_in_script(failure: &mut Failure, calls: &ScriptCalls) {
    let mut seen = HashSet::new();
    let different = calls.running().filter(|&raw| seen.insert(raw)).take(MAX_FRAMES);
    let mut own = different.filter_map(|raw| calls.call(raw)).peekable();
    let Some(innermost) = own.peek() else { return };
    failure.line = innermost.line;
    failure.message.extend(innermost.place().map(|place| format!(" ({place})")));
    list(&mut failure.message, own.map(|call| call.to_string()));
}

/// Each frame comes once, so that deep recursion does not hide who began it.
fn list(message: &mut String, frames: impl Iterator<Item = String>) {
    let mut seen = HashSet::new();
    for frame in frames.filter(|frame| seen.insert(frame.clone())).take(SHOWN_FRAMES) {
        *message += FRAME_PREFIX;
        *message += &frame;
    }
}

/// The frames as a profile shows them: all but the stubs through which a bot reaches the host.
pub(super) fn profiled_names(frames: &[FrameInfo]) -> Vec<Cow<'_, str>> {
    let names = frames.iter().map(|frame| match frame.func_name() {
        Some(name) => Cow::Borrowed(name),
        None => format!("function {}", frame.func_index()).into(),
    });
    names.filter(|name| !name.starts_with(STUB)).collect()
}

fn is_plumbing(name: &str) -> bool {
    PLUMBING.iter().any(|part| name.trim_start_matches('<').starts_with(part))
}

/// The linker has already demangled C++ names.
pub(super) fn readable(name: &str) -> String {
    let name = format!("{:#}", rustc_demangle::demangle(name));
    text::shortened(&go_method(&name).unwrap_or(name), MAX_NAME_LENGTH).into_owned()
}

/// Go's linker writes `main.(*Mine).Plan` as `main.__Mine_.Plan`.
fn go_method(name: &str) -> Option<String> {
    let (package, rest) = name.split_once(".__")?;
    let (receiver, method) = rest.split_once("_.")?;
    Some(format!("{package}.(*{receiver}).{method}"))
}
