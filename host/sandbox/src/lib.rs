//! Admits untrusted bots and plays games between them under fuel and memory limits.
//!
//! This is the only crate that knows wasmtime. A file becomes a [`Bot`] through [`Sandbox::admit`],
//! and bots at a [`Table`] become a record through [`Sandbox::record`]. Both run a bot's code, so
//! both belong on a [`game_thread`]. docs/sandbox.md says what is promised.

mod admit;
mod bot;
mod built_in;
mod cache;
mod child;
mod compiler;
mod engine;
mod games;
mod imports;
mod loader;
mod prices;
mod revision;
mod sandbox;
mod script;
mod seat;
mod system;
mod wit;

pub use admit::{AdmitError, FileKind, MAX_SCRIPT_BYTES, MAX_WASM_BYTES, Refusal};
pub use bot::{Bot, sha256};
pub use built_in::{BuiltIn, built_in, built_ins, describe};
pub use cache::cache_folder;
pub use child::{CHILD_COMMAND, child_main};
pub use engine::{GAME_STACK_BYTES, game_thread, pooled_config};
pub use revision::{Revision, fingerprint};
pub use sandbox::{AdmitOptions, HostError, Options, Sandbox, Table};
pub use seat::Watchdog;
pub use system::{raise_open_file_limit, thread_cpu_time};
pub use wit::{HOST_WIT, componentize_for, game_wit};
