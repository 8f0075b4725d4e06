//! Writes starter bots, and builds an author's own source with the toolchain on their machine.
//!
//! A compiler can read files and run code, so nothing that handles strangers' submissions may use
//! this crate: the arena and the league do not depend on it.

mod files;
mod languages;
mod source;
mod starter;
mod tool;

pub use languages::{LANGUAGES, Language};
pub use source::{Build, Source};
pub use starter::write_starter;

/// Why a starter could not be written or a bot could not be built.
#[derive(Debug, thiserror::Error)]
pub enum KitError {
    /// A file or folder is not as it should be.
    #[error("{}: {why}", path.display())]
    Path {
        /// Which.
        path: std::path::PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// A toolchain is not installed.
    #[error("{what} is missing. Install it with:\n{command}")]
    MissingTool {
        /// What was looked for.
        what: &'static str,
        /// A shell command that installs it.
        command: &'static str,
    },
    /// A tool could not be started.
    #[error("cannot run {tool}: {cause}")]
    CannotRun {
        /// Its name.
        tool: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The tool of this name ran and refused. Its own messages have gone to stderr.
    #[error("{0} could not build it; its messages are above")]
    Refused(String),
    /// The build succeeded but made no bot, for this reason.
    #[error("{0}")]
    NoOutput(&'static str),
    /// What the compiler made cannot become a component.
    #[error(transparent)]
    Componentize(#[from] sutda_sandbox::ComponentizeError),
}

fn at<E: ToString>(path: &std::path::Path) -> impl Fn(E) -> KitError {
    move |why| KitError::Path { path: path.to_owned(), why: why.to_string() }
}
