//! What a parent and its compile child say to each other. Each direction carries one line of JSON
//! and then raw bytes.

use std::io::{self, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::wasmtime_config::{Target, WASMTIME_VERSION};

/// The only argument that the compiler program is started with.
pub const CHILD_COMMAND: &str = "compile-child";

pub(crate) const MEMORY_BYTES: u64 = 4 << 30;
pub(crate) const OUT_OF_TIME_EXIT_CODE: i32 = 3;
/// Raise it when a job's checks or its answer change.
const PROTOCOL: u32 = 7;

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// Check and compile a component or core module. `game` is its interface.
    Bot { game: String, target: Target, is_for_profile: bool },
    /// Compile a runtime's module.
    Runtime { target: Target },
    /// Turn source into the language that a runtime runs.
    Translate { language: String },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Request<J> {
    pub compiler: String,
    pub cpu_time: Duration,
    pub job: J,
}

/// Parent and child must agree on it. It is in every cache key, so that no code from before a patch
/// of wasmtime runs after it.
pub(crate) fn compiler_version() -> String {
    format!("{} {PROTOCOL} {WASMTIME_VERSION}", env!("CARGO_PKG_VERSION"))
}

pub(crate) fn pack(mut pipe: impl Write, header: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&[serde_json::to_vec(header)?, vec![b'\n']].concat())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

pub(crate) fn unpack<T: DeserializeOwned>(message: &[u8]) -> io::Result<(T, &[u8])> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let header = serde_json::from_slice(parts.next().unwrap_or_default())?;
    Ok((header, parts.next().unwrap_or_default()))
}
