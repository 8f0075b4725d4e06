//! Plug-in games, whose rules are a referee that runs in the sandbox. This is the host's side: what
//! such a game consists of, and the exchange of steps and moves. docs/plugin-games.md is the contract.

mod failure;
mod moves;
mod play;
mod round;
mod step;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub use failure::{Evidence, RefereeFailure, SeatEvidence};
pub use moves::{MAX_MOVE_BYTES, MAX_MOVE_DEPTH, moves_of, player_of};
pub(crate) use moves::{is_end_of_move, moves_in};
pub use play::{MAX_STEPS, Player, Refereed, RunningReferee};
pub use round::{Round, Show, rounds_in};

use crate::game::owned;
use crate::{GameInfo, Limits, Setting};

/// The [`GameInfo::interface`] of every plug-in game.
pub const INTERFACE: &str = "plugin";
/// The same for [`referee_role`].
pub const REFEREE_INTERFACE: &str = "referee";
/// A bot's only hook.
pub const ACT: &str = "act";
/// The referee's first hook.
pub const START: &str = "start";
/// The referee's hook for each set of moves.
pub const NEXT: &str = "next";

/// The most that a plug-in game can seat.
pub const MAX_SEATS: usize = 16;
/// How many bots can be compared in one game that is for one player. Each plays it alone.
pub const MAX_SOLO_PLAYERS: usize = 8;

/// What a referee may spend, whatever the bots may. Each of its steps gets a move's fuel.
pub const REFEREE_LIMITS: Limits =
    Limits { fuel: 1_000_000_000, bank: 0, startup: 2_000_000_000, memory: 256 << 20 };

/// What `game.toml` says.
#[derive(Debug)]
pub struct Description {
    /// See [`GameInfo::name`].
    pub name: String,
    /// See [`GameInfo::title`].
    pub title: String,
    /// See [`GameInfo::about`].
    pub about: String,
    /// How many the referee takes.
    pub seats: RangeInclusive<usize>,
    /// See [`GameInfo::settings`].
    pub settings: Vec<Setting>,
    /// See [`GameInfo::sparring_partners`].
    pub sparring_partners: Vec<String>,
}

/// A plug-in game's files.
pub struct Plugin {
    /// All of them as one zip, which is what runs and arenas store.
    pub package: Vec<u8>,
    /// The package's hash, which is the game's identity.
    pub sha256: String,
    /// What to type after `--game` for it on this machine.
    pub path: String,
    /// In Markdown.
    pub rules: String,
    /// Its name and `about` are empty.
    pub referee: Program,
    /// In order of name.
    pub built_ins: Vec<Program>,
    /// The texts that `new` writes in place of the general starters, by their files' extensions.
    pub starters: BTreeMap<String, String>,
    /// Whether the referee takes only one player.
    pub is_solo: bool,
}

/// A referee or a built-in, not yet admitted.
pub struct Program {
    /// What to type for it.
    pub name: String,
    /// How it plays, in one sentence.
    pub about: String,
    /// Its extension gives the language.
    pub file_name: String,
    /// A script, a component or a project's zip.
    pub bytes: Vec<u8>,
}

impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plugin({})", self.sha256)
    }
}

/// Stands for every plug-in game where only the hooks matter, as in building a bot. It cannot be played.
pub fn any_game() -> &'static Arc<GameInfo> {
    static ANY: LazyLock<Arc<GameInfo>> =
        LazyLock::new(|| Arc::new(with_hooks(INTERFACE, "plug-in", &[ACT])));
    &ANY
}

/// A referee is found and admitted as a bot of this game would be. It cannot be played.
pub fn referee_role() -> &'static Arc<GameInfo> {
    static ROLE: LazyLock<Arc<GameInfo>> =
        LazyLock::new(|| Arc::new(with_hooks(REFEREE_INTERFACE, "referee", &[START, NEXT])));
    &ROLE
}

fn with_hooks(interface: &'static str, title: &str, hooks: &[&str]) -> GameInfo {
    GameInfo {
        name: interface.to_owned(),
        interface,
        title: title.to_owned(),
        about: String::new(),
        rules_revision: 1,
        seats: 1..=MAX_SEATS,
        has_own_scores: false,
        settings: Vec::new(),
        hooks: owned(hooks),
        move_hooks: owned(hooks),
        sparring_partners: Vec::new(),
        plugin: None,
        check_rounds: |record| rounds_in(record).map(drop),
        rebuild: None,
        moves_in,
        move_in_words: moves::in_words,
    }
}

impl GameInfo {
    /// The game that these files make.
    pub fn of_plugin(description: Description, plugin: Plugin) -> GameInfo {
        let Description { name, title, about, seats, settings, sparring_partners } = description;
        GameInfo {
            name,
            about,
            seats: if plugin.is_solo { 1..=MAX_SOLO_PLAYERS } else { seats },
            settings,
            sparring_partners,
            plugin: Some(plugin),
            ..with_hooks(INTERFACE, &title, &[ACT])
        }
    }

    /// The built-ins that take the seats which so few players leave empty. They are the house's, and
    /// no part of the result. So two bots can be compared in a game that needs four.
    pub fn house_players(&self, players: usize) -> impl Iterator<Item = &str> {
        let empty = if players >= 2 { self.seats.start().saturating_sub(players) } else { 0 };
        self.sparring_partners.iter().cycle().take(empty).map(String::as_str)
    }
}
