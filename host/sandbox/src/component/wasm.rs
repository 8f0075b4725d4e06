//! From a stranger's WebAssembly to native code. All of this runs in the compile child.

use std::fmt::Display;

use sutda_rules::{GameInfo, quantity};
use wasmparser::types::Types;
use wasmparser::{BinaryReader, Parser, Payload, Validator, WasmFeatures};
use wasmtime::Engine;

use super::{Survey, interface};
use crate::refusal::Reason;
use crate::{checkpoints, file_kind, legacy_exceptions, wit};

/// Each of these costs the host time and memory in every instance.
const MAX_ITEMS_IN_A_MODULE: u64 = 250_000;
const PREAMBLE_BYTES: usize = 8;

pub(crate) fn compile(
    engine: &Engine,
    game: &GameInfo,
    bytes: &[u8],
    is_for_profile: bool,
) -> Result<Vec<u8>, Reason> {
    if is_truncated(bytes) {
        return Err(file_kind::truncated());
    }
    let types = validate(bytes)?;
    if Parser::is_core_wasm(bytes) {
        return compile(engine, game, &from_core_module(game, bytes)?, is_for_profile);
    }
    check_size(bytes).map_err(invalid)??;
    interface::check(game, bytes, &types)?;
    let standard = legacy_exceptions::standardized(bytes).map_err(not_offered)?;
    match is_for_profile {
        true => precompile(engine, &checkpoints::added_to(&standard).map_err(not_offered)?),
        false => precompile(engine, &standard),
    }
}

/// Native code, followed by its [`Survey`].
pub(crate) fn precompile(engine: &Engine, component: &[u8]) -> Result<Vec<u8>, Reason> {
    let compiled = engine.precompile_component(component).and_then(|mut artifact| {
        artifact.extend(Survey::of(engine, component)?.to_bytes());
        Ok(artifact)
    });
    compiled.map_err(|error| not_offered(error.root_cause()))
}

fn not_offered(cause: impl Display) -> Reason {
    Reason::new(
        format!("it uses a part of WebAssembly that is not offered: {cause}"),
        "Build it without threads, relaxed SIMD, 64-bit memory, stack switching and async.",
    )
}

/// Whether a section claims more bytes than the file has.
fn is_truncated(bytes: &[u8]) -> bool {
    let mut reader = BinaryReader::new(bytes, 0);
    let mut skip_sections = || -> wasmparser::Result<()> {
        reader.read_bytes(PREAMBLE_BYTES)?;
        while !reader.eof() {
            reader.read_u8()?;
            reader.read_reader()?;
        }
        Ok(())
    };
    skip_sections().is_err()
}

/// Every feature is on, so that one which the engine lacks is reported as that, not as damage.
pub(super) fn validate(bytes: &[u8]) -> Result<Types, Reason> {
    Validator::new_with_features(WasmFeatures::all()).validate_all(bytes).map_err(invalid)
}

pub(super) fn invalid(error: wasmparser::BinaryReaderError) -> Reason {
    let cure = "Build it again, and copy it as a binary file.";
    Reason::new(format!("it is not valid WebAssembly: {error}"), cure)
}

fn from_core_module(game: &GameInfo, module: &[u8]) -> Result<Vec<u8>, Reason> {
    let (mut carries_wit, mut is_command) = (false, false);
    for payload in Parser::new(0).parse_all(module).flatten() {
        match payload {
            Payload::CustomSection(section) => {
                carries_wit |= section.name().starts_with("component-type");
            }
            Payload::ExportSection(exports) => {
                is_command = exports.into_iter().flatten().any(|export| export.name == "_start");
            }
            _ => {}
        }
    }
    match (carries_wit, is_command) {
        (false, true) => Err(interface::is_a_command(game)),
        (false, false) => {
            let cause = "it is a core module that carries no WIT, so it has no hooks";
            Err(interface::not_from_the_wit(game, cause, ""))
        }
        (true, _) => wit::componentize(module).map_err(|why| {
            let cure = "It may import only WASI and what its WIT names, and must export the rest.";
            Reason::new(format!("this core module cannot be made a component: {why}"), cure)
        }),
    }
}

fn check_size(component: &[u8]) -> wasmparser::Result<Result<(), Reason>> {
    let mut items = 0;
    for payload in Parser::new(0).parse_all(component) {
        match payload? {
            Payload::Version { .. } => items = 0,
            Payload::ImportSection(section) => items += section.into_imports().count() as u64,
            Payload::FunctionSection(section) => items += u64::from(section.count()),
            Payload::GlobalSection(section) => items += u64::from(section.count()),
            Payload::DataSection(section) => items += u64::from(section.count()),
            Payload::ElementSection(section) => {
                for element in section {
                    items += 1 + u64::from(match element?.items {
                        wasmparser::ElementItems::Functions(list) => list.count(),
                        wasmparser::ElementItems::Expressions(_, list) => list.count(),
                    });
                }
            }
            _ => {}
        }
        if items > MAX_ITEMS_IN_A_MODULE {
            let most = quantity::count(MAX_ITEMS_IN_A_MODULE);
            let cause = format!("a module has over {most} functions, globals and table entries");
            return Ok(Err(Reason::new(cause, "Build it with dead code removed.")));
        }
    }
    Ok(Ok(()))
}
