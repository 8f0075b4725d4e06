//! JavaScript and TypeScript, which run on QuickJS. guest-sdk/js/runtime is the latest runtime's source.
//!
//! What `linker` makes of a script belongs to a runtime's revision, since the runtime has its helpers.

mod admission;
mod calls;
mod decorators;
mod edits;
mod imports;
mod legacy_decorators;
mod line_map;
mod linker;
mod namespaces;
mod parsing;
mod source_map;
mod typescript;
mod wrapper;

use super::{Prepared, Runtime, Script, ScriptLanguage, Translator};
use crate::file_kind::FileKind;
use crate::refusal::{Reason, Rejection};

static RELEASED: [&[u8]; 5] = [
    // Its `sutda.call` never bets the last coin, and it places faults by line alone.
    include_bytes!("../../../../../guest-sdk/js/released/runtime-1.wasm"),
    // It runs single files, without decorators.
    include_bytes!("../../../../../guest-sdk/js/released/runtime-2.wasm"),
    // It has no `param`, and does not show its calls.
    include_bytes!("../../../../../guest-sdk/js/released/runtime-3.wasm"),
    // It plays no plug-in games.
    include_bytes!("../../../../../guest-sdk/js/released/runtime-4.wasm"),
    include_bytes!("../../../../../guest-sdk/js/runtime.wasm"),
];
const FIRST_RUNTIME_WITH_PROJECTS: u32 = 3;
const FIRST_RUNTIME_WITH_PARAMS: u32 = 4;

pub(super) struct JavaScript;

impl ScriptLanguage for JavaScript {
    fn name(&self) -> &'static str {
        "javascript"
    }

    fn kinds(&self) -> &'static [FileKind] {
        &[FileKind::JavaScript, FileKind::TypeScript]
    }

    fn modules(&self) -> &'static [&'static [u8]] {
        &RELEASED
    }

    fn runs_projects(&self, runtime: &Runtime) -> bool {
        runtime.revision >= FIRST_RUNTIME_WITH_PROJECTS
    }

    fn gives_params(&self, runtime: &Runtime) -> bool {
        runtime.revision >= FIRST_RUNTIME_WITH_PARAMS
    }

    fn translator(&self, kind: FileKind) -> Option<Translator> {
        let typescript = Translator { name: "typescript", revisions: typescript::REVISIONS };
        (kind == FileKind::TypeScript).then_some(typescript)
    }

    fn translate(&self, request: &[u8]) -> Result<Vec<u8>, Reason> {
        let request = postcard::from_bytes(request).expect("the parent is of the same release");
        Ok(postcard::to_stdvec(&linker::link(&request)?).expect("it is all text and numbers"))
    }

    fn prepare(&self, script: &Script) -> Result<Prepared, Rejection> {
        admission::prepare(script)
    }
}
