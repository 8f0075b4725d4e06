//! Checks a WebAssembly file and compiles it. It has no bound of its own, so it runs in the compile
//! child.

mod interface;
mod signature;
mod survey;
mod wasm;

pub(crate) use interface::does_not_link;
pub(crate) use survey::Survey;
pub(crate) use wasm::{compile, precompile};
