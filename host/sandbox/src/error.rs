//! Failures for which no bot is to blame.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

use sutda_rules::EngineName;

/// A failure of this machine or program. The same request may work later, or elsewhere.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// wasmtime could not get memory, a thread or a file.
    #[error("{0:#}")]
    Wasmtime(wasmtime::Error),
    /// The compile child could not be started, or its answer could not be read.
    #[error("cannot run {}: {cause}", program.display())]
    CompilerUnreachable {
        /// See [`crate::Options::compiler`].
        program: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The compile child ended in a way that says nothing about the file.
    #[error("cannot run {}: {}", program.display(), format!("it ended with {status} {output}").trim_end())]
    CompilerEnded {
        /// See [`crate::Options::compiler`].
        program: PathBuf,
        /// How it ended.
        status: ExitStatus,
        /// The start of what it printed.
        output: String,
    },
    /// A bundled runtime did not compile.
    #[error("cannot compile the {language} runtime: {cause}")]
    Runtime {
        /// The language that it runs.
        language: &'static str,
        /// What the compile child said.
        cause: String,
    },
    /// The host failed while a bot was running. It holds the text of a [`sutda_rules::VoidCause::Host`].
    #[error("{0}")]
    DuringCall(String),
}

/// An engine that this release cannot play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this release does not have {}the engine {engine}", part.iter().map(|part| format!("{part} of ")).collect::<String>())]
pub struct MissingEngine {
    /// The engine that was asked for.
    pub engine: EngineName,
    /// The part that is lacking, such as `prices-2`. `None` if the name cannot be read.
    pub part: Option<String>,
}

impl From<wasmtime::Error> for HostError {
    fn from(error: wasmtime::Error) -> HostError {
        HostError::Wasmtime(error)
    }
}
