//! JavaScript and TypeScript bots, which run on one shared QuickJS component.

mod admission;
mod decode;
mod line_map;
mod standalone;
mod typescript;

use sutda_rules::{GAMES, GameInfo};
use wasmtime::Engine;
use wasmtime::component::Linker;

pub(crate) use admission::admit;
pub(crate) use standalone::standalone;
pub(crate) use typescript::strip_types;

use crate::admit::{self, Reason};
use crate::imports::Caller;
use crate::seat::{State, charge};
use crate::wit::{World, include_game};
use crate::{Revision, prices};

const PACKAGES: [&str; 3] = [
    include_str!("../../../../guest-sdk/js/wit/clocks.wit"),
    include_str!("../../../../guest-sdk/js/wit/random.wit"),
    include_str!("../../../../guest-sdk/js/wit/script.wit"),
];
const SOURCE_INTERFACE: &str = "sutda-host:script/source";

/// What the runtime asks for through guest-sdk/js/wit/script.wit.
#[derive(Default)]
pub(crate) struct Program {
    game: &'static str,
    bytecode: Vec<u8>,
    file_name: String,
    line_map: String,
}

impl Program {
    const PARTS: [&str; 4] = ["game", "bytecode", "file-name", "line-map"];

    fn part(&self, name: &str) -> Option<&[u8]> {
        let parts: [&[u8]; 4] =
            [self.game.as_ref(), &self.bytecode, self.file_name.as_ref(), self.line_map.as_ref()];
        Program::PARTS
            .into_iter()
            .zip(parts)
            .find(|(part, _)| *part == name)
            .map(|(_, bytes)| bytes)
    }
}

pub(crate) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    let mut source = linker.instance(SOURCE_INTERFACE)?;
    for name in Program::PARTS {
        source.func_wrap(name, move |mut caller: Caller, ()| {
            charge(&mut caller, prices::CALL)?;
            let part = caller.data().program.as_ref().and_then(|program| program.part(name));
            Ok((part.unwrap_or_default().to_vec(),))
        })?;
    }
    Ok(())
}

fn world(games: &[&GameInfo], more: &str) -> World {
    let games: String = games.iter().map(|game| include_game(game)).collect();
    World::new(&PACKAGES, &format!("include sutda-host:script/common; {games} {more}"))
}

pub(crate) fn compile_runtime(revision: Revision, engine: &Engine) -> Result<Vec<u8>, Reason> {
    let component =
        world(GAMES, "include sutda-host:script/shared;").componentize(revision.runtime());
    admit::precompile(
        engine,
        &component.map_err(|why| Reason::new(why, "Run `cargo xtask embed`."))?,
    )
}
