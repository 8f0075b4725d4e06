//! The interpreters that the host carries, so that a script plays with no toolchain.
//!
//! A [`ScriptLanguage`] is the host's side: it turns source into a program, and hands the program over.
//! A [`Runtime`] is one released build of the interpreter. A new language is one folder here, with
//! its entry in `LANGUAGES` and its extensions in `FileKind`.

mod decode;
mod javascript;

use std::ops::RangeInclusive;

use sutda_rules::GameInfo;
use wasmtime::component::Linker;

use crate::compiler::Compiler;
use crate::file_kind::FileKind;
use crate::refusal::{Reason, Rejection};
use crate::seat::{Code, Program, SeatSetup, State};
use crate::wit::ComponentizeError;

pub(crate) static LANGUAGES: &[&dyn ScriptLanguage] = &[&javascript::JavaScript];

/// One revision of a language's interpreter. A released one never changes, since a script's fuel
/// depends on its every instruction.
#[derive(Clone, Copy)]
pub struct Runtime {
    /// Its name in an engine's name.
    pub language: &'static str,
    /// Its number there.
    pub revision: u32,
    /// A core module.
    pub module: &'static [u8],
}

/// A tool whose output a runtime runs. That output decides fuel, so the tool is a part of the engine.
pub(crate) struct Translator {
    pub name: &'static str,
    /// Every revision that has been released.
    pub revisions: RangeInclusive<u32>,
}

/// A script on its way to being admitted.
pub(crate) struct Script<'a> {
    pub game: &'a GameInfo,
    pub file_name: &'a str,
    pub bytes: &'a [u8],
    pub runtime: &'a Runtime,
    /// The revision of its [`Translator`], if it needs one.
    pub translator: Option<u32>,
    /// The runtime, compiled.
    pub code: &'a Code,
    pub compiler: &'a Compiler,
    /// For the seats in which the script is examined.
    pub setup: SeatSetup,
}

/// A script that can play.
pub(crate) struct Prepared {
    pub program: Program,
    /// See [`crate::Bot::notes`].
    pub notes: Vec<String>,
}

/// What the sandbox must know of a scripting language.
pub(crate) trait ScriptLanguage: Sync {
    /// See [`Runtime::language`].
    fn name(&self) -> &'static str;

    /// The kinds of file that it runs.
    fn kinds(&self) -> &'static [FileKind];

    /// Every runtime that has been released, oldest first.
    fn released(&self) -> Vec<Runtime>;

    /// The tool that rewrites this kind of file before it runs, if there is one.
    fn translator(&self, kind: FileKind) -> Option<Translator>;

    /// Runs one revision of that tool. It is called in the compile child.
    fn translate(&self, revision: u32, source: &[u8]) -> Result<Vec<u8>, Reason>;

    /// Defines the imports through which a runtime fetches its program.
    fn link(&self, linker: &mut Linker<State>) -> wasmtime::Result<()>;

    /// Makes a runtime's module into a component that plays every game.
    fn componentize(&self, module: &[u8]) -> Result<Vec<u8>, ComponentizeError>;

    /// Compiles a script and looks for its hooks.
    fn prepare(&self, script: &Script) -> Result<Prepared, Rejection>;

    /// A component that has the program built in.
    fn standalone(
        &self,
        runtime: &Runtime,
        game: &GameInfo,
        program: &Program,
    ) -> Result<Vec<u8>, ComponentizeError>;
}

pub(crate) fn language_named(name: &str) -> Option<&'static dyn ScriptLanguage> {
    LANGUAGES.iter().copied().find(|language| language.name() == name)
}

/// `None` for a file that needs no runtime.
pub(crate) fn language_of(kind: FileKind) -> Option<&'static dyn ScriptLanguage> {
    LANGUAGES.iter().copied().find(|language| language.kinds().contains(&kind))
}
