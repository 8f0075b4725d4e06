//! Rewrites `try`, `catch`, `rethrow` and `delegate` as `try_table` and `throw_ref`.
//!
//! Exceptions were redesigned before they became standard. wasmtime runs only the standard form,
//! while clang writes the earlier one by default, and before version 20 knows no other.

mod function;
mod signatures;

use std::borrow::Cow;

use wasm_encoder::{CodeSection, ComponentSectionId, Encode, SectionId};
use wasmparser::{BinaryReader, CodeSectionReader, Operator, Parser, Validator, WasmFeatures};

use self::signatures::Signatures;
use crate::operators;

const PREAMBLE_BYTES: usize = 8;

/// A module or component that has no legacy exceptions comes back as it is.
pub(crate) fn standardized(wasm: &[u8]) -> anyhow::Result<Cow<'_, [u8]>> {
    if !operators::any(wasm, |operator| matches!(operator, Operator::Try { .. }))? {
        return Ok(wasm.into());
    }
    // The rewriting trusts every index and every nesting.
    Validator::new_with_features(WasmFeatures::all()).validate_all(wasm)?;
    Ok(rewrite(wasm)?.into())
}

fn rewrite(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut sections = sections_of(wasm)?;
    if Parser::is_core_wasm(wasm) {
        rewrite_module(wasm, &mut sections)?;
    } else {
        let nested = [ComponentSectionId::CoreModule as u8, ComponentSectionId::Component as u8];
        for (_, contents) in sections.iter_mut().filter(|(id, _)| nested.contains(id)) {
            *contents = rewrite(contents)?.into();
        }
    }
    let mut rewritten = wasm[..PREAMBLE_BYTES].to_vec();
    for (id, contents) in sections {
        rewritten.push(id);
        contents.encode(&mut rewritten);
    }
    Ok(rewritten)
}

type Section<'a> = (u8, Cow<'a, [u8]>);

fn sections_of(wasm: &[u8]) -> wasmparser::Result<Vec<Section<'_>>> {
    let mut reader = BinaryReader::new(&wasm[PREAMBLE_BYTES..], PREAMBLE_BYTES);
    let mut sections = Vec::new();
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        sections.push((id, reader.read_bytes(length as usize)?.into()));
    }
    Ok(sections)
}

/// Changes the code, and adds the types that its new blocks need. Every other section stays.
fn rewrite_module(module: &[u8], sections: &mut [Section]) -> anyhow::Result<()> {
    let position = |wanted: SectionId| sections.iter().position(|(id, _)| *id == wanted as u8);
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

/// An encoded section without the length before it.
fn contents_of(section: &impl Encode) -> wasmparser::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    section.encode(&mut bytes);
    let mut reader = BinaryReader::new(&bytes, 0);
    reader.read_var_u32()?;
    Ok(bytes.split_off(reader.current_position()))
}
