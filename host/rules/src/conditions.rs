//! All that decides how a game goes, besides its bots and its seed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Catalogue, EngineName, GameInfo, Limits, SettingError, Settings, Terms, UnknownGame};

/// What a game is played under. They travel with each game, so one sandbox serves any number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// Which game.
    pub game: Arc<GameInfo>,
    /// A runtime that it does not name is taken at its latest revision.
    pub engine: EngineName,
    /// Every setting of the game.
    pub settings: Settings,
    /// What each seat may spend.
    pub limits: Limits,
    /// What it costs to spend it.
    pub terms: Terms,
}

/// [`Conditions`] as a file or a database holds them, where nothing has been checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredConditions {
    /// The game's name.
    pub game: String,
    /// The hash of its package, if it is a plug-in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// See [`Conditions::engine`].
    pub engine: EngineName,
    /// They may lack settings that the game has gained since.
    pub settings: Settings,
    /// What each seat may spend.
    pub limits: Limits,
    /// What it costs to spend it.
    #[serde(default)]
    pub terms: Terms,
}

/// Why stored conditions cannot be played under.
#[derive(Debug, thiserror::Error)]
pub enum ConditionsError {
    /// The catalogue lacks their game.
    #[error(transparent)]
    Game(#[from] UnknownGame),
    /// The catalogue lacks that version of the plug-in with this name.
    #[error("it needs the plug-in game {0} as it was then, with no file changed")]
    Plugin(String),
    /// Their game does not take their settings.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

impl Conditions {
    /// For a file or a database.
    pub fn stored(&self) -> StoredConditions {
        let Conditions { game, engine, settings, limits, terms } = self.clone();
        let game_sha256 = game.sha256().map(str::to_owned);
        StoredConditions { game: game.name.clone(), game_sha256, engine, settings, limits, terms }
    }
}

impl StoredConditions {
    /// Looks the game up, and checks the settings against it.
    ///
    /// # Errors
    /// If the game or a setting is unknown, or a value is not allowed.
    pub fn open(&self, catalogue: &Catalogue) -> Result<Conditions, ConditionsError> {
        let game = Arc::clone(match self.game_sha256.as_deref() {
            None => catalogue.named(&self.game)?,
            hash => {
                let found = catalogue.iter().find(|game| game.sha256() == hash);
                found.ok_or_else(|| ConditionsError::Plugin(self.game.clone()))?
            }
        });
        let settings = self.settings.checked(&game)?;
        let StoredConditions { engine, limits, terms, .. } = self.clone();
        Ok(Conditions { game, engine, settings, limits, terms })
    }
}
