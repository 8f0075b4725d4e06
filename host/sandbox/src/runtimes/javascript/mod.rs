//! JavaScript and TypeScript, which run on QuickJS. guest-sdk/js/runtime is the latest runtime's source.

mod admission;
mod line_map;
mod program;
mod standalone;
mod syntax;
mod typescript;

use sutda_rules::{Catalogue, GameInfo};
use wasmtime::component::Linker;

use super::{Prepared, Runtime, Script, ScriptLanguage, Translator};
use crate::file_kind::FileKind;
use crate::refusal::{Reason, Rejection};
use crate::seat::{Program, State};
use crate::wit::ComponentizeError;

static RELEASED: [&[u8]; 2] = [
    // Its `sutda.call` never bets the last coin, and it places faults by line alone.
    include_bytes!("../../../../../guest-sdk/js/released/runtime-1.wasm"),
    include_bytes!("../../../../../guest-sdk/js/runtime.wasm"),
];

pub(super) struct JavaScript;

impl ScriptLanguage for JavaScript {
    fn name(&self) -> &'static str {
        "javascript"
    }

    fn kinds(&self) -> &'static [FileKind] {
        &[FileKind::JavaScript, FileKind::TypeScript]
    }

    fn released(&self) -> Vec<Runtime> {
        let runtime = |(revision, module): (u32, &'static [u8])| Runtime {
            language: self.name(),
            revision,
            module,
        };
        (1..).zip(RELEASED).map(runtime).collect()
    }

    fn translator(&self, kind: FileKind) -> Option<Translator> {
        let typescript = Translator { name: "typescript", revisions: typescript::REVISIONS };
        (kind == FileKind::TypeScript).then_some(typescript)
    }

    fn translate(&self, revision: u32, source: &[u8]) -> Result<Vec<u8>, Reason> {
        typescript::strip_types(revision, source)
    }

    fn link(&self, linker: &mut Linker<State>) -> wasmtime::Result<()> {
        program::link(linker)
    }

    fn componentize(&self, module: &[u8]) -> Result<Vec<u8>, ComponentizeError> {
        program::world(
            Catalogue::built_in().iter().map(|game| &**game),
            "include sutda-host:script/shared;",
        )
        .componentize(module)
    }

    fn prepare(&self, script: &Script) -> Result<Prepared, Rejection> {
        admission::prepare(script)
    }

    fn standalone(
        &self,
        runtime: &Runtime,
        game: &GameInfo,
        program: &Program,
    ) -> Result<Vec<u8>, ComponentizeError> {
        let script = program.downcast_ref().expect("a program comes from its own language");
        standalone::standalone(runtime.module, game, script)
    }
}
