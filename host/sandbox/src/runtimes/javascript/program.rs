//! A compiled script, as the runtime fetches it through guest-sdk/js/wit/script.wit.

use sutda_rules::GameInfo;
use wasmtime::component::Linker;

use crate::imports::Caller;
use crate::seat::{State, charge};
use crate::wit::{World, include_game};

pub(super) const SOURCE_INTERFACE: &str = "sutda-host:script/source";
const PACKAGES: [&str; 3] = [
    include_str!("../../../../../guest-sdk/js/wit/clocks.wit"),
    include_str!("../../../../../guest-sdk/js/wit/random.wit"),
    include_str!("../../../../../guest-sdk/js/wit/script.wit"),
];

pub(super) struct CompiledScript {
    pub game: String,
    pub bytecode: Vec<u8>,
    pub file_name: String,
    pub line_map: String,
}

impl CompiledScript {
    const FIELDS: [&str; 4] = ["game", "bytecode", "file-name", "line-map"];

    /// What the function of this name in [`SOURCE_INTERFACE`] returns.
    pub fn field(&self, name: &str) -> Option<&[u8]> {
        let values: [&[u8]; 4] =
            [self.game.as_ref(), &self.bytecode, self.file_name.as_ref(), self.line_map.as_ref()];
        Some(values[CompiledScript::FIELDS.iter().position(|field| *field == name)?])
    }
}

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    let mut source = linker.instance(SOURCE_INTERFACE)?;
    for name in CompiledScript::FIELDS {
        source.func_wrap(name, move |mut caller: Caller, ()| {
            charge(&mut caller, |prices| prices.call)?;
            let program = caller.data().program.as_deref();
            let script = program.and_then(|program| program.downcast_ref::<CompiledScript>());
            Ok((script.and_then(|script| script.field(name)).unwrap_or_default().to_vec(),))
        })?;
    }
    Ok(())
}

/// The world of a runtime that plays `games`, with `more` added to its body.
pub(super) fn world<'a>(games: impl IntoIterator<Item = &'a GameInfo>, more: &str) -> World {
    let games: String = games.into_iter().map(include_game).collect();
    World::new(&PACKAGES, &format!("include sutda-host:script/common; {games} {more}"))
}
