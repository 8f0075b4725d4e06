//! Runs a module's initialiser once and bakes the resulting memory into it.
//!
//! Wizer does this in general, at the price of building wasmtime a second time. Our module has one
//! memory, and its one mutable global, the stack pointer, is back at its start after any call.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use wasm_encoder::{
    ConstExpr, DataSection, ExportKind, ExportSection, MemorySection, MemoryType, RawSection,
};
use wasmparser::{ExternalKind, Parser, Payload};

const PAGE_BYTES: usize = 64 * 1024;
/// The stack comes first in memory, and holds nothing between calls.
pub const STACK_BYTES: usize = 2 * 1024 * 1024;
/// A shorter run of zeros takes less room than a new segment's header.
const WORTHWHILE_GAP: usize = 16;

/// `wasm` as it is after a call to its export `initialiser`, which it no longer has.
pub fn after(initialiser: &str, wasm: &[u8]) -> Result<Vec<u8>> {
    let memory = run(initialiser, wasm)?;
    let mut module = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::MemorySection(_) => {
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
                    if export.name != initialiser {
                        kept.export(export.name, kind, export.index);
                    }
                }
                module.section(&kept);
            }
            Payload::DataSection(_) => {
                let mut data = DataSection::new();
                for range in filled_ranges(&memory) {
                    let offset = ConstExpr::i32_const(range.start as i32);
                    data.active(0, &offset, memory[range].iter().copied());
                }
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

fn run(initialiser: &str, wasm: &[u8]) -> Result<Vec<u8>> {
    let engine = wasmi::Engine::default();
    let module = wasmi::Module::new(&engine, wasm)?;
    let mut linker = wasmi::Linker::new(&engine);
    for import in module.imports() {
        let name = format!("{}#{}", import.module(), import.name());
        ensure!(!name.starts_with("wasi_snapshot"), "the runtime must not import {name}");
        let signature = import.ty().func().context("only functions may be imported")?;
        linker.func_new(import.module(), import.name(), signature.clone(), move |_, _, _| {
            Err(wasmi::Error::new(format!("the initialiser called {name}")))
        })?;
    }
    let mut store = wasmi::Store::new(&engine, ());
    let instance = linker.instantiate_and_start(&mut store, &module)?;
    instance.get_typed_func::<(), ()>(&store, initialiser)?.call(&mut store, ())?;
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
