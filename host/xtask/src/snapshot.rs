//! Runs a module's initialiser once and bakes the resulting memory into it.
//!
//! Wizer does this in general, at the price of building wasmtime a second time. Our module has one
//! memory, and its one mutable global, the stack pointer, is back at its start after any call.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasm_encoder::{
    CodeSection, ConstExpr, DataCountSection, DataSection, ExportKind, ExportSection, Function,
    MemorySection, MemoryType, RawSection,
};
use wasmparser::{BinaryReader, CodeSectionReader, DataKind, ExternalKind, Parser, Payload};

const PAGE_BYTES: usize = 64 * 1024;
/// The stack comes first in memory, and holds nothing between calls.
pub const STACK_BYTES: usize = 2 * 1024 * 1024;
/// Shorter runs of zeros stay in a segment, since a module may have only so many.
const WORTHWHILE_GAP: usize = 256;
const INITIALISER: &str = "initialize";
/// The export whose body becomes a copy from the library: to, offset, length.
const COPY_LIBRARY: &str = "copy-library";

/// `wasm` as it is after a call to its initialiser, which it no longer has. A `library` becomes a
/// passive data segment.
pub fn after_initialising(wasm: &[u8], library: Option<&[u8]>) -> Result<Vec<u8>> {
    let memory = run(&rewrite(wasm, library, None)?)?;
    rewrite(wasm, library, Some(&memory))
}

fn rewrite(wasm: &[u8], library: Option<&[u8]>, memory: Option<&[u8]>) -> Result<Vec<u8>> {
    let data = data_section(wasm, library, memory)?;
    let mut module = wasm_encoder::Module::new();
    let (mut imports, mut placeholder) = (0, None);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let Payload::ImportSection(section) = &payload {
            imports = section.count();
        }
        match payload {
            Payload::MemorySection(_) if let Some(memory) = memory => {
                module.section(MemorySection::new().memory(MemoryType {
                    minimum: (memory.len() / PAGE_BYTES) as u64,
                    maximum: None,
                    memory64: false,
                    shared: false,
                    page_size_log2: None,
                }));
            }
            Payload::GlobalSection(globals) if globals.count() > 1 => {
                anyhow::bail!("the snapshot would lose the state of a global");
            }
            Payload::ExportSection(exports) => {
                let mut kept = ExportSection::new();
                for export in exports {
                    let export = export?;
                    let is_memory = export.kind == ExternalKind::Memory;
                    let kind = if is_memory { ExportKind::Memory } else { ExportKind::Func };
                    if export.name == COPY_LIBRARY {
                        placeholder = Some(export.index - imports);
                    } else if export.name != INITIALISER || memory.is_none() {
                        kept.export(export.name, kind, export.index);
                    }
                }
                module.section(&kept);
            }
            Payload::CodeSectionStart { range, .. } if let Some(placeholder) = placeholder => {
                module.section(&DataCountSection { count: data.len() });
                module.section(&with_copy_from_library(&wasm[range], placeholder)?);
            }
            Payload::DataSection(_) => {
                module.section(&data);
            }
            Payload::DataCountSection { .. } | Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range] });
                }
            }
        }
    }
    Ok(module.finish())
}

/// The library comes first, so that it is segment 0.
fn data_section(wasm: &[u8], library: Option<&[u8]>, memory: Option<&[u8]>) -> Result<DataSection> {
    let mut data = DataSection::new();
    if let Some(library) = library {
        data.passive(library.iter().copied());
    }
    if let Some(memory) = memory {
        for range in filled_ranges(memory) {
            data.active(
                0,
                &ConstExpr::i32_const(range.start as i32),
                memory[range].iter().copied(),
            );
        }
        return Ok(data);
    }
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::DataSection(segments) = payload? else { continue };
        for segment in segments {
            let segment = segment?;
            ensure!(matches!(segment.kind, DataKind::Active { .. }), "a segment is passive");
            data.raw(&wasm[segment.range]);
        }
    }
    Ok(data)
}

fn with_copy_from_library(code: &[u8], placeholder: u32) -> Result<CodeSection> {
    let mut copy = Function::new([]);
    copy.instructions().local_get(0).local_get(1).local_get(2).memory_init(0, 0).end();
    let mut section = CodeSection::new();
    for (index, body) in (0..).zip(CodeSectionReader::new(BinaryReader::new(code, 0))?) {
        if index == placeholder {
            section.function(&copy)
        } else {
            section.raw(body?.as_bytes())
        };
    }
    Ok(section)
}

fn run(wasm: &[u8]) -> Result<Vec<u8>> {
    let engine = wasmi::Engine::default();
    let module = wasmi::Module::new(&engine, wasm)?;
    let mut linker = wasmi::Linker::new(&engine);
    for import in module.imports() {
        let name = format!("{}#{}", import.module(), import.name());
        ensure!(!name.starts_with("wasi_snapshot"), "the runtime must not import {name}");
        let signature = import.ty().func().context("only functions may be imported")?;
        linker.func_new(
            import.module(),
            import.name(),
            signature.clone(),
            move |caller, given, _| {
                if let (true, [wasmi::Val::I32(at), wasmi::Val::I32(length)]) =
                    (name.ends_with("#log"), given)
                    && let Some(wasmi::Extern::Memory(memory)) = caller.get_export("memory")
                {
                    let text = &memory.data(&caller)[*at as usize..][..*length as usize];
                    eprint!("{}", String::from_utf8_lossy(text));
                    return Ok(());
                }
                Err(wasmi::Error::new(format!("the initialiser called {name}")))
            },
        )?;
    }
    let mut store = wasmi::Store::new(&engine, ());
    let instance = linker.instantiate_and_start(&mut store, &module)?;
    instance.get_typed_func::<(), ()>(&store, INITIALISER)?.call(&mut store, ())?;
    let memory = instance.get_memory(&store, "memory").context("no memory is exported")?;
    Ok(memory.data(&store).to_vec())
}

fn filled_ranges(memory: &[u8]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for at in (STACK_BYTES..memory.len()).filter(|&at| memory[at] != 0) {
        match ranges.last_mut() {
            Some(last) if at - last.end < WORTHWHILE_GAP => last.end = at + 1,
            _ => ranges.push(at..at + 1),
        }
    }
    ranges
}
