//! A bot that has been admitted.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use sutda_rules::{EngineName, GameInfo, Params, Terms};

use crate::games::AnyIndices;
use crate::games::plugin::HookPlaces;
use crate::prices::Prices;
use crate::runtimes::Runtime;
use crate::seat::Code;

/// The hash by which records and arenas know a bot's file.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Compiled, linked and ready for any number of games under the game and engine that it was
/// admitted for, with any settings, limits and terms. Clones share everything.
#[derive(Clone)]
pub struct Bot(pub(crate) Arc<Admitted>, pub(crate) Params);

pub(crate) struct Admitted {
    pub game: Arc<GameInfo>,
    pub engine: EngineName,
    pub sha256: String,
    pub notes: Vec<String>,
    pub is_project: bool,
    pub prices: Prices,
    /// `None` for a compiled bot.
    pub runtime: Option<Runtime>,
    pub code: Code,
    pub indices: AnyIndices,
    /// For a bot of a plug-in game. Its parts are among those of `engine`.
    pub staff: Option<Arc<Staff>>,
}

/// The programs of a plug-in game that take part in every game of it.
pub(crate) struct Staff {
    pub game_sha256: String,
    pub referee: Admitted,
    pub places: Arc<HookPlaces>,
    /// By name: the built-ins that may have to fill seats.
    pub house: BTreeMap<String, Admitted>,
}

impl Admitted {
    /// What its instructions are multiplied by. Only the host's own runtimes get the lower rate, so
    /// nothing that a file says about itself can earn it.
    pub fn multiple(&self, terms: Terms) -> u64 {
        match (terms, self.runtime) {
            (Terms::EqualWork, None) => self.prices.compiled_multiple,
            (Terms::EqualFuel, _) | (_, Some(_)) => 1,
        }
    }
}

/// The parts that any of these bots play on. They must have been admitted under one engine.
pub fn engine_of<'a>(bots: impl IntoIterator<Item = &'a Bot>) -> EngineName {
    EngineName::of(bots.into_iter().flat_map(|bot| bot.0.engine.parts()))
}

impl Bot {
    /// The same code as another player, which gets these as its environment.
    pub fn with_params(&self, params: Params) -> Bot {
        Bot(Arc::clone(&self.0), params)
    }

    /// None, unless it came from [`Bot::with_params`].
    pub fn params(&self) -> &Params {
        &self.1
    }

    /// The hash of its file.
    pub fn sha256(&self) -> &str {
        &self.0.sha256
    }

    /// Whether it is source that one of the host's runtimes runs.
    pub fn is_script(&self) -> bool {
        self.0.runtime.is_some()
    }

    /// What its author should know although it was admitted. They may quote the file.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bot({} {})", self.0.game.name, self.0.sha256)
    }
}
