//! Python, which runs on CPython. guest-sdk/python/runtime is the latest runtime's source.

mod admission;
mod calls;

use super::{Prepared, Runtime, Script, ScriptLanguage};
use crate::file_kind::FileKind;
use crate::refusal::Rejection;

static RELEASED: [&[u8]; 3] = [
    // It has no `param`, and does not show its calls.
    include_bytes!("../../../../../guest-sdk/python/released/runtime-1.wasm.gz"),
    // It plays no plug-in games.
    include_bytes!("../../../../../guest-sdk/python/released/runtime-2.wasm.gz"),
    include_bytes!("../../../../../guest-sdk/python/runtime.wasm.gz"),
];
const FIRST_RUNTIME_WITH_PARAMS: u32 = 2;

pub(super) struct Python;

impl ScriptLanguage for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn kinds(&self) -> &'static [FileKind] {
        &[FileKind::Python]
    }

    fn modules(&self) -> &'static [&'static [u8]] {
        &RELEASED
    }

    fn gives_params(&self, runtime: &Runtime) -> bool {
        runtime.revision >= FIRST_RUNTIME_WITH_PARAMS
    }

    fn long_compile(&self) -> Option<&'static str> {
        Some(
            "compiling the Python runtime, which takes some seconds; all Python bots then share it",
        )
    }

    fn prepare(&self, script: &Script) -> Result<Prepared, Rejection> {
        admission::prepare(script)
    }
}
