//! The games that can be played.

use std::sync::{Arc, LazyLock};

use crate::combo::Combo;
use crate::game::{GameInfo, Referee};
use crate::numfield::Numfield;
use crate::plugin;
use crate::sutda::Sutda;

/// Games by name. Whatever plays or shows a game takes a [`GameInfo`] from here, and knows no list
/// of its own.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// Never empty.
    games: Vec<Arc<GameInfo>>,
}

/// A name that no game of a [`Catalogue`] has.
#[derive(Debug, thiserror::Error)]
#[error("there is no game called {name:?}; the games are {}", known.join(", "))]
pub struct UnknownGame {
    name: String,
    known: Vec<String>,
}

impl Catalogue {
    /// The games that this release carries.
    pub fn built_in() -> &'static Catalogue {
        static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue {
            games: [Sutda::info(), Numfield::info(), Combo::info()].map(Arc::new).into(),
        });
        &BUILT_IN
    }

    /// These games, and a plug-in that stored conditions may name.
    pub fn with(&self, plugin: Arc<GameInfo>) -> Catalogue {
        Catalogue { games: self.games.iter().cloned().chain([plugin]).collect() }
    }

    /// One game for each interface that a bot can have: those of the release, and [`plugin::any_game`].
    pub fn interfaces() -> impl Iterator<Item = &'static Arc<GameInfo>> {
        Catalogue::built_in().iter().chain([plugin::any_game()])
    }

    /// What has this [`GameInfo::interface`]: one of [`Catalogue::interfaces`], or a referee.
    pub fn with_interface(name: &str) -> Option<&'static Arc<GameInfo>> {
        Catalogue::interfaces().chain([plugin::referee_role()]).find(|game| game.interface == name)
    }

    /// The game that is meant where none is named.
    pub fn default_game(&self) -> &Arc<GameInfo> {
        &self.games[0]
    }

    /// The game called `name`, in any letter case.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(&self, name: &str) -> Result<&Arc<GameInfo>, UnknownGame> {
        self.iter().find(|game| game.name.eq_ignore_ascii_case(name)).ok_or_else(|| UnknownGame {
            name: name.to_owned(),
            known: self.iter().map(|game| game.name.clone()).collect(),
        })
    }

    /// Each game, the default first.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<GameInfo>> {
        self.games.iter()
    }
}
