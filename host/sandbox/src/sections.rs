//! Changing some sections of each module in a component, and copying all else byte for byte.

use std::borrow::Cow;

use wasm_encoder::{ComponentSectionId, Encode, SectionId};
use wasmparser::{BinaryReader, Parser};

const PREAMBLE_BYTES: usize = 8;

/// A section's id and contents.
pub(crate) type Section<'a> = (u8, Cow<'a, [u8]>);

/// Gives `change` each core module at any depth, whole and as its sections.
pub(crate) fn rewrite_modules(
    wasm: &[u8],
    change: fn(&[u8], &mut [Section]) -> anyhow::Result<()>,
) -> anyhow::Result<Vec<u8>> {
    let mut sections = sections_of(wasm)?;
    if Parser::is_core_wasm(wasm) {
        change(wasm, &mut sections)?;
    } else {
        let nested = [ComponentSectionId::CoreModule as u8, ComponentSectionId::Component as u8];
        for (_, contents) in sections.iter_mut().filter(|(id, _)| nested.contains(id)) {
            *contents = rewrite_modules(contents, change)?.into();
        }
    }
    let mut rewritten = wasm[..PREAMBLE_BYTES].to_vec();
    for (id, contents) in sections {
        rewritten.push(id);
        contents.encode(&mut rewritten);
    }
    Ok(rewritten)
}

fn sections_of(wasm: &[u8]) -> wasmparser::Result<Vec<Section<'_>>> {
    let mut reader = BinaryReader::new(&wasm[PREAMBLE_BYTES..], PREAMBLE_BYTES);
    let mut sections = Vec::new();
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        sections.push((id, reader.read_bytes(length as usize)?.into()));
    }
    Ok(sections)
}

pub(crate) fn position(sections: &[Section], wanted: SectionId) -> Option<usize> {
    sections.iter().position(|(id, _)| *id == wanted as u8)
}

/// An encoded section without the length before it.
pub(crate) fn contents_of(section: &impl Encode) -> wasmparser::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    section.encode(&mut bytes);
    let mut reader = BinaryReader::new(&bytes, 0);
    reader.read_var_u32()?;
    Ok(bytes.split_off(reader.current_position()))
}
