//! A compiled script, as a runtime fetches it through guest-sdk/script/wit/script.wit.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;

use flate2::read::GzDecoder;
use sutda_rules::{Catalogue, GameInfo, plugin};
use wasmparser::{Parser, Payload};
use wasmtime::component::{Linker, WasmList};

use crate::imports::Caller;
use crate::seat::{ShownMemory, State, charge};
use crate::wit::{ComponentizeError, World, hooks_interface, include_game};

pub(super) const SOURCE_INTERFACE: &str = "sutda-host:script/source";
pub(super) const SHOW_MEMORY: &str = "show-memory";
const PACKAGE: &str = "sutda-host:script/";
const PACKAGES: [&str; 5] = [
    include_str!("../../../../guest-sdk/script/wit/io.wit"),
    include_str!("../../../../guest-sdk/script/wit/cli.wit"),
    include_str!("../../../../guest-sdk/script/wit/clocks.wit"),
    include_str!("../../../../guest-sdk/script/wit/random.wit"),
    include_str!("../../../../guest-sdk/script/wit/script.wit"),
];

#[derive(Clone, Default)]
pub(crate) struct CompiledScript {
    pub game: String,
    pub bytecode: Vec<u8>,
    pub files: Vec<u8>,
    pub file_name: String,
    pub line_map: String,
}

impl CompiledScript {
    const FIELDS: [&str; 5] = ["game", "bytecode", "files", "file-name", "line-map"];

    /// What the function of this name in [`SOURCE_INTERFACE`] returns.
    pub fn field(&self, name: &str) -> Option<&[u8]> {
        let CompiledScript { game, bytecode, files, file_name, line_map } = self;
        let values = [game.as_bytes(), bytecode, files, file_name.as_bytes(), line_map.as_bytes()];
        Some(values[CompiledScript::FIELDS.iter().position(|field| *field == name)?])
    }
}

/// Defines the imports through which a runtime fetches its program.
pub(crate) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    let mut source = linker.instance(SOURCE_INTERFACE)?;
    for name in CompiledScript::FIELDS {
        source.func_wrap(name, move |mut caller: Caller, ()| {
            charge(&mut caller, |prices| prices.call)?;
            let program = caller.data().program.as_deref();
            let script = program.and_then(|program| program.downcast_ref::<CompiledScript>());
            Ok((script.and_then(|script| script.field(name)).unwrap_or_default().to_vec(),))
        })?;
    }
    source.func_wrap(SHOW_MEMORY, |mut caller: Caller, (bytes, root): (WasmList<u8>, u32)| {
        caller.data_mut().shown_memory = Some(ShownMemory { bytes, root });
        Ok(())
    })
}

/// Makes a runtime's module into a component with all the hooks and tools that it has.
pub(crate) fn componentize(module: &[u8]) -> Result<Vec<u8>, ComponentizeError> {
    let module = unpacked(module);
    let mut interfaces = BTreeSet::new();
    for payload in Parser::new(0).parse_all(&module).flatten() {
        let Payload::ExportSection(exports) = payload else { continue };
        let exported = exports.into_iter().flatten().filter_map(|it| it.name.split_once('#'));
        interfaces.extend(exported.map(|(interface, _)| interface));
    }
    let tools = interfaces.iter().filter(|interface| interface.starts_with(PACKAGE));
    let tools: String = tools.map(|interface| format!("export {interface};")).collect();
    let games = Catalogue::interfaces().chain([plugin::referee_role()]).map(|game| &**game);
    let games = games.filter(|game| interfaces.contains(&*hooks_interface(game)));
    world(games, &format!("import {SOURCE_INTERFACE}; {tools}")).componentize(&module)
}

pub(super) fn unpacked(module: &[u8]) -> Cow<'_, [u8]> {
    if module.starts_with(b"\0asm") {
        return module.into();
    }
    let mut bytes = Vec::new();
    GzDecoder::new(module)
        .read_to_end(&mut bytes)
        .expect("a runtime is a module, or a gzip of one");
    bytes.into()
}

/// The world of a runtime that plays `games`, with `more` added to its body.
pub(super) fn world<'a>(games: impl IntoIterator<Item = &'a GameInfo>, more: &str) -> World {
    let games: String = games.into_iter().map(include_game).collect();
    World::new(&PACKAGES, &format!("include sutda-host:script/common; {games} {more}"))
}
