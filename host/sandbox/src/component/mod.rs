//! Checks a WebAssembly file and compiles it. Parsing it has no bound of its own, so that runs in
//! the compile child.

mod interface;
mod interpreter;
mod signature;
mod survey;
mod wasm;

pub(crate) use interface::does_not_link;
pub(crate) use interpreter::interpreter_note;
pub(crate) use survey::Survey;
pub(crate) use wasm::{compile, precompile};
