//! The WIT that bots are compiled against, and turning core modules into components.

use sutda_rules::GameInfo;
use sutda_rules::plugin::REFEREE_INTERFACE;
use wasi_preview1_component_adapter_provider::{
    WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER,
};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{Resolve, WorldId};

use crate::seat::STARTUP_INTERFACE;
use crate::{games, legacy_exceptions};

/// The text of `wit/host.wit`.
pub const HOST_WIT: &str = include_str!("../../../wit/host.wit");

/// Why a core module cannot be made a component.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct ComponentizeError(pub(crate) anyhow::Error);

/// The text of the game's WIT package.
pub fn game_wit(game: &GameInfo) -> &'static str {
    games::binding(game).wit
}

/// Makes a component of a core module that exports the game's hooks and `start` by their canonical
/// names but carries no WIT, as the C SDK's modules do.
///
/// # Errors
/// If it lacks a hook, or imports what the game's world does not offer.
pub fn componentize_for(game: &GameInfo, module: &[u8]) -> Result<Vec<u8>, ComponentizeError> {
    World::of_bot(game).componentize(module)
}

pub(crate) fn hooks_interface(game: &GameInfo) -> String {
    format!("sutda-host:{}/hooks@1.0.0", game.interface)
}

pub(crate) fn include_game(game: &GameInfo) -> String {
    let world = if game.interface == REFEREE_INTERFACE { game.interface } else { "bot" };
    format!("include sutda-host:{}/{world}@1.0.0;", game.interface)
}

pub(crate) struct World {
    resolve: Resolve,
    id: WorldId,
}

impl World {
    /// A world whose `body` may name the host's package, each game's, and `packages`.
    pub fn new(packages: &[&str], body: &str) -> World {
        let games = games::BINDINGS.iter().map(|binding| binding.wit);
        let world = format!("package sutda-host:built; world bot {{ {body} }}");
        let mut resolve = Resolve::new();
        let texts = [HOST_WIT].into_iter().chain(games).chain(packages.iter().copied());
        let last = texts
            .chain([world.as_str()])
            .map(|text| resolve.push_str("embedded.wit", text).expect("our own WIT is valid"))
            .fold(None, |_, package| Some(package));
        let id = resolve.select_world(last.as_slice(), None).expect("the package has one world");
        World { resolve, id }
    }

    pub fn of_bot(game: &GameInfo) -> World {
        World::new(&[], &format!("{} export {STARTUP_INTERFACE};", include_game(game)))
    }

    pub fn imports(&self, interface: &str) -> bool {
        let mut keys = self.resolve.worlds[self.id].imports.keys();
        keys.any(|key| self.resolve.name_world_key(key) == interface)
    }

    pub fn componentize(&self, module: &[u8]) -> Result<Vec<u8>, ComponentizeError> {
        let mut module = module.to_vec();
        let encoding = StringEncoding::UTF8;
        wit_component::embed_component_metadata(&mut module, &self.resolve, self.id, encoding)
            .map_err(ComponentizeError)?;
        componentize(&module)
    }

    /// A component of this world whose functions all trap. Its types are the ones to compare with.
    pub fn model(&self) -> Vec<u8> {
        let mangling = wit_parser::ManglingAndAbi::Standard32;
        let module = wit_component::dummy_module(&self.resolve, self.id, mangling);
        self.componentize(&module).expect("a dummy module fits its world")
    }
}

/// The module must carry its WIT.
pub(crate) fn componentize(module: &[u8]) -> Result<Vec<u8>, ComponentizeError> {
    let adapter = WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER;
    let module = legacy_exceptions::standardized(module).map_err(ComponentizeError)?;
    ComponentEncoder::default()
        .validate(true)
        .module(&module)
        .and_then(|encoder| encoder.adapter(WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, adapter))
        .and_then(|mut encoder| encoder.encode())
        .map_err(ComponentizeError)
}
