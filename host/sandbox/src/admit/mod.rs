//! Deciding whether a file may play.

mod file;
mod interface;
mod refusal;
mod signature;
mod survey;
mod wasm;

pub(crate) use file::kind_of;
pub use file::{FileKind, MAX_SCRIPT_BYTES, MAX_WASM_BYTES};
pub(crate) use interface::does_not_link;
pub use refusal::{AdmitError, Refusal};
pub(crate) use refusal::{Reason, Rejection};
pub(crate) use survey::Survey;
pub(crate) use wasm::{compile, precompile};
