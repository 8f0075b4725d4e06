//! Writes starter bots, and builds source with the toolchains on this machine.
//!
//! ```no_run
//! use sutda_rules::Catalogue;
//! use sutda_toolchains::{Language, Source, write_starter};
//!
//! let game = Catalogue::built_in().default_game();
//! write_starter("mine".as_ref(), Language::named("rust").unwrap(), game, &[])?;
//! let built = Source::find("mine".as_ref())?.build(game)?;
//! # Ok::<(), sutda_toolchains::ToolchainError>(())
//! ```
//!
//! Each [`Language`] is one module of `languages`.
//!
//! A compiler can read files and run code, so [`Source::build`] is for one's own source alone. A
//! stranger's goes to [`Isolation::build`].

mod clang;
mod diagnostics;
mod files;
mod install;
mod isolation;
mod languages;
mod source;
mod starter;
mod tool;
mod tree;

pub use diagnostics::{LineError, errors_in};
pub use isolation::{
    BuildJob, BuildLimits, Built, CannotBuild, ISOLATED_COMMAND, Isolation, NoIsolation,
    isolated_main,
};
pub use languages::{ExampleTest, LANGUAGES, Language, STRATEGY};
pub use source::{Source, game_named_in, plugin_named_in};
pub use starter::write_starter;
pub use tree::{is_set_aside, is_test, is_test_text};

/// The stack of a compiled bot, which is what a desktop gives a program.
const STACK_BYTES: u32 = 8 << 20;

/// Why a starter could not be written or a bot could not be built.
#[derive(Debug, thiserror::Error)]
pub enum ToolchainError {
    /// A file or folder is not as it should be.
    #[error("{}: {problem}", path.display())]
    Path {
        /// Which.
        path: std::path::PathBuf,
        /// What is wrong with it.
        problem: PathProblem,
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
    /// A toolchain that is installed cannot build even a starter in isolation.
    #[error("the {language} toolchain does not work in isolation: {why}")]
    NotIsolated {
        /// The language's title.
        language: &'static str,
        /// What went wrong, with the tool's messages.
        why: String,
    },
    /// What the compiler made cannot become a component.
    #[error(transparent)]
    Componentize(#[from] sutda_sandbox::ComponentizeError),
}

/// What is wrong with a file or folder.
#[derive(Debug, thiserror::Error)]
pub enum PathProblem {
    /// It cannot be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Its path cannot be put in a manifest.
    #[error(transparent)]
    NotText(#[from] serde_json::Error),
    /// It is not plain text.
    #[error(transparent)]
    Undecodable(#[from] sutda_project::Problem),
    /// A starter would replace it.
    #[error("it exists, and is never overwritten; choose another folder")]
    Exists,
    /// Its extension is no language's.
    #[error("it is not a source file: those end in {}", extensions())]
    NotSource,
    /// Its compiler insists on this extension.
    #[error("its compiler needs the name to end in .{0}, in lower case; rename it")]
    ExtensionCase(&'static str),
    /// The folder holds no bot.
    #[error("no file in it has a game's hooks; `sutda-host new` writes a starter")]
    NoHooks,
    /// The folder holds more than one.
    #[error("several files in it have hooks; name the one to build: {}", .0.join(", "))]
    SeveralBots(Vec<String>),
}

fn extensions() -> String {
    let each = LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0]));
    each.collect::<Vec<_>>().join(", ")
}

fn at<Problem: Into<PathProblem>>(path: &std::path::Path) -> impl Fn(Problem) -> ToolchainError {
    move |problem| ToolchainError::Path { path: path.to_owned(), problem: problem.into() }
}
