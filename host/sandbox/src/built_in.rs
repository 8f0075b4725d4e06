//! The bots that the binary carries. They are ordinary components, admitted like any other.

use sutda_rules::GameInfo;

/// A bot that needs no file.
#[derive(Debug)]
pub struct BuiltIn {
    /// The name of its game.
    pub game: &'static str,
    /// What to type for it.
    pub name: &'static str,
    /// How it plays, in one sentence.
    pub about: &'static str,
    /// The component.
    pub wasm: &'static [u8],
}

static ALL: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/built_ins.rs"));

/// A game's built-ins, in alphabetical order.
pub fn built_ins(game: &GameInfo) -> impl Iterator<Item = &'static BuiltIn> + Clone + use<'_> {
    ALL.iter().filter(|bot| bot.game == game.name)
}

/// The game's built-in of this name, in any letter case.
pub fn built_in(game: &GameInfo, name: &str) -> Option<&'static BuiltIn> {
    built_ins(game).find(|bot| bot.name.eq_ignore_ascii_case(name))
}

/// The game with its settings and its built-ins, for a program or a page to list.
pub fn describe(game: &GameInfo) -> serde_json::Value {
    let bots = built_ins(game).map(|bot| serde_json::json!({"name": bot.name, "about": bot.about}));
    let mut described = game.to_json();
    described["built_ins"] = bots.collect();
    described
}
