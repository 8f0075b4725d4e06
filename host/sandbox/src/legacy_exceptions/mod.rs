//! Rewrites `try`, `catch`, `rethrow` and `delegate` as `try_table` and `throw_ref`.
//!
//! Exceptions were redesigned before they became standard. wasmtime runs only the standard form,
//! while clang writes the earlier one by default, and before version 20 knows no other.

mod function;
mod signatures;

use std::borrow::Cow;

use wasm_encoder::{CodeSection, SectionId};
use wasmparser::{BinaryReader, CodeSectionReader, Operator, Validator, WasmFeatures};

use self::signatures::Signatures;
use crate::operators;
use crate::sections::{self, Section, contents_of};

/// A module or component that has no legacy exceptions comes back as it is.
pub(crate) fn standardized(wasm: &[u8]) -> anyhow::Result<Cow<'_, [u8]>> {
    if !operators::any(wasm, |operator| matches!(operator, Operator::Try { .. }))? {
        return Ok(wasm.into());
    }
    // The rewriting trusts every index and every nesting.
    Validator::new_with_features(WasmFeatures::all()).validate_all(wasm)?;
    Ok(sections::rewrite_modules(wasm, rewrite_module)?.into())
}

/// Changes the code, and adds the types that its new blocks need. Every other section stays.
fn rewrite_module(module: &[u8], sections: &mut [Section]) -> anyhow::Result<()> {
    let position = |wanted| sections::position(sections, wanted);
    let Some((types, code)) = position(SectionId::Type).zip(position(SectionId::Code)) else {
        return Ok(());
    };
    let mut signatures = Signatures::of(module)?;
    let mut bodies = CodeSection::new();
    let old_bodies = CodeSectionReader::new(BinaryReader::new(&sections[code].1, 0))?;
    for (number, body) in old_bodies.into_iter().enumerate() {
        bodies.function(&function::rewrite(&body?, number, &mut signatures)?);
    }
    sections[code].1 = contents_of(&bodies)?.into();
    sections[types].1 = contents_of(&signatures.into_section())?.into();
    Ok(())
}
