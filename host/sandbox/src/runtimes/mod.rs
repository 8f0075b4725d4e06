//! The interpreters that the host carries, so that a script plays with no toolchain.
//!
//! A [`ScriptLanguage`] is the host's side: it turns source into a program.
//! A [`Runtime`] is one released build of the interpreter. A new language is one folder here, with
//! its entry in `LANGUAGES` and its extensions in `FileKind`.

mod archive;
mod hooks;
mod javascript;
mod program;
mod python;
mod script;
mod standalone;
mod syntax;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use hooks::line_of_hook;
pub(crate) use program::{componentize, link};
pub(crate) use script::Script;
pub(crate) use standalone::standalone;

use crate::file_kind::FileKind;
use crate::refusal::{Reason, Rejection};
use crate::seat::CallReader;

/// What faults and profiles call the code that is in no function.
const TOP_LEVEL: &str = "the top level";

pub(crate) static LANGUAGES: &[&dyn ScriptLanguage] = &[&javascript::JavaScript, &python::Python];

/// One revision of a language's interpreter. A released one never changes, since a script's fuel
/// depends on its every instruction.
#[derive(Clone, Copy)]
pub struct Runtime {
    /// Its name in an engine's name.
    pub language: &'static str,
    /// Its number there.
    pub revision: u32,
    /// A core module, which may be gzipped.
    pub module: &'static [u8],
}

/// A tool whose output a runtime runs. That output decides fuel, so the tool is a part of the engine.
pub(crate) struct Translator {
    pub name: &'static str,
    /// Every revision that has been released.
    pub revisions: RangeInclusive<u32>,
}

/// A script that can play.
pub(crate) struct Prepared {
    pub program: program::CompiledScript,
    pub call_reader: Arc<dyn CallReader>,
    /// See [`crate::Bot::notes`].
    pub notes: Vec<String>,
}

/// What the sandbox must know of a scripting language.
pub(crate) trait ScriptLanguage: Sync {
    /// See [`Runtime::language`].
    fn name(&self) -> &'static str;

    /// The kinds of file that it runs.
    fn kinds(&self) -> &'static [FileKind];

    /// The module of every runtime that has been released, oldest first.
    fn modules(&self) -> &'static [&'static [u8]];

    /// Those modules, numbered from 1.
    fn released(&self) -> Vec<Runtime> {
        let runtime = |(revision, &module)| Runtime { language: self.name(), revision, module };
        (1..).zip(self.modules()).map(runtime).collect()
    }

    /// What to tell someone who waits for its runtime to be compiled, if that takes long.
    fn long_compile(&self) -> Option<&'static str> {
        None
    }

    /// False if this runtime predates bots of several files.
    fn runs_projects(&self, _runtime: &Runtime) -> bool {
        true
    }

    /// False if this runtime predates parameters.
    fn gives_params(&self, runtime: &Runtime) -> bool;

    /// The tool that rewrites this kind of file before it runs, if there is one.
    fn translator(&self, _kind: FileKind) -> Option<Translator> {
        None
    }

    /// Whatever `prepare` needs done in the compile child, from its request to its answer.
    fn translate(&self, request: &[u8]) -> Result<Vec<u8>, Reason> {
        Ok(request.to_vec())
    }

    /// Compiles a script and looks for its hooks.
    fn prepare(&self, script: &Script) -> Result<Prepared, Rejection>;
}

pub(crate) fn language_named(name: &str) -> Option<&'static dyn ScriptLanguage> {
    LANGUAGES.iter().copied().find(|language| language.name() == name)
}

/// `None` for a file that needs no runtime.
pub(crate) fn language_of(kind: FileKind) -> Option<&'static dyn ScriptLanguage> {
    LANGUAGES.iter().copied().find(|language| language.kinds().contains(&kind))
}
