//! Admits untrusted bots and plays games between them under fuel and memory limits. It is the only
//! crate that knows wasmtime, and docs/sandbox.md says what it promises.
//!
//! ```no_run
//! use sutda_rules::{Catalogue, Purpose, Seed};
//! use sutda_sandbox::{GameRequest, Options, Sandbox};
//!
//! // Files are compiled in a child process, which this program serves.
//! let sandbox = Sandbox::new(Options::new("sutda-host".into()));
//! let game = Catalogue::built_in().named("sutda")?;
//! let conditions = &sandbox.parts().default_conditions(game, Purpose::Practice);
//! let bot = sandbox.admit(conditions, "mine.js", b"function onTurnStart() { return sutda.die() }")?;
//! let seats = &[("one", &bot), ("other", &bot)];
//! let record = sandbox.record(&GameRequest { conditions, seed: &Seed::new("7"), seats, cancel: None })?;
//! println!("{}", record.to_json());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Admitting and playing both run a bot's code, so both belong on a [`game_thread`].
//!
//! The modules stand in layers, which tests/layers.rs holds them to. From the bottom: [`Prices`]; a
//! seat, which meters one bot; what a bot may import; each game's adapter; the compile child; each
//! [`Runtime`]; the [`EngineParts`]; admission; and the [`Sandbox`].

mod admission;
mod blame;
mod bot;
mod built_in;
mod cache;
mod checkpoints;
mod child;
mod compile_job;
mod compiler;
mod component;
mod engine;
mod error;
mod file_kind;
mod games;
mod imports;
mod legacy_exceptions;
mod loader;
mod operators;
mod options;
mod prices;
mod refusal;
mod runtimes;
mod sandbox;
mod seat;
mod sections;
mod staff;
mod system;
mod wasmtime_config;
mod wit;

pub use admission::AdmitOptions;
pub use bot::{Bot, engine_of, sha256};
pub use built_in::{BuiltIn, built_in, built_ins, describe};
pub use cache::{BuildCache, CacheState, cache_state, trusted_cache_folder};
pub use child::child_main;
pub use compile_job::CHILD_COMMAND;
pub use engine::EngineParts;
pub use error::{HostError, MissingEngine};
pub use file_kind::{FileKind, MAX_WASM_BYTES};
pub use options::Options;
pub use prices::Prices;
pub use refusal::{AdmitError, Refusal};
pub use runtimes::Runtime;
pub use sandbox::{GameRequest, Profiled, Sandbox};
pub use seat::{Sampling, Watchdog};
pub use sutda_project::MAX_SCRIPT_BYTES;
pub use wasmtime_config::{GAME_STACK_BYTES, WASMTIME_VERSION, game_thread, pooled_config};
pub use wit::{ComponentizeError, HOST_WIT, componentize_for, game_wit};
