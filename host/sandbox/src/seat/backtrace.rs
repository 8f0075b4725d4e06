//! The author's own functions among those that were running at a fault.

use sutda_rules::{FRAME_PREFIX, text};
use wasmtime::{Error, FrameInfo, WasmBacktrace};

pub(crate) const MAX_FRAMES: usize = 200;
const SHOWN_FRAMES: usize = 6;
const MAX_NAME_LENGTH: usize = 120;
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
    "indirect-",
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
    "java_fail",
    "org.teavm.",
    "sutdahost",
];

pub(super) fn frames(error: &Error) -> &[FrameInfo] {
    error.downcast_ref::<WasmBacktrace>().map_or(&[], WasmBacktrace::frames)
}

/// Adds the frames, unless the bot's own runtime has listed them.
pub(super) fn append(message: &mut String, error: &Error) {
    if message.contains(FRAME_PREFIX) {
        return;
    }
    let mut names: Vec<String> = Vec::new();
    for name in frames(error).iter().filter_map(FrameInfo::func_name).map(demangled) {
        let is_plumbing =
            PLUMBING.iter().any(|part| name.trim_start_matches('<').starts_with(part));
        if !is_plumbing && !names.contains(&name) && names.len() < SHOWN_FRAMES {
            names.push(name);
        }
    }
    for name in names {
        *message += FRAME_PREFIX;
        *message += &text::shortened(&name, MAX_NAME_LENGTH);
    }
}

/// The linker has already demangled C++ names.
fn demangled(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}
