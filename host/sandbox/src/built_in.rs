//! The bots that come with a game. They are ordinary bots, admitted like any other.

use sutda_rules::GameInfo;

/// A bot that needs no file.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn<'a> {
    /// What to type for it.
    pub name: &'a str,
    /// How it plays, in one sentence.
    pub about: &'a str,
    /// Its extension gives the language.
    pub file_name: &'a str,
    /// For a game of the release, a component.
    pub bytes: &'a [u8],
}

/// Each with the name of its game.
static CARRIED: &[(&str, BuiltIn)] = include!(concat!(env!("OUT_DIR"), "/built_ins.rs"));

/// A game's built-ins, in alphabetical order.
pub fn built_ins(game: &GameInfo) -> impl Iterator<Item = BuiltIn<'_>> + Clone {
    let carried = CARRIED.iter().filter(|(of, _)| *of == game.interface).map(|(_, bot)| *bot);
    let own = game.plugin.iter().flat_map(|plugin| &plugin.built_ins).map(|bot| BuiltIn {
        name: &bot.name,
        about: &bot.about,
        file_name: &bot.file_name,
        bytes: &bot.bytes,
    });
    carried.chain(own)
}

/// The game's built-in of this name, in any letter case.
pub fn built_in<'a>(game: &'a GameInfo, name: &str) -> Option<BuiltIn<'a>> {
    built_ins(game).find(|bot| bot.name.eq_ignore_ascii_case(name))
}

/// The game with its settings and its built-ins, for a program or a page to list.
pub fn describe(game: &GameInfo) -> serde_json::Value {
    let bots = built_ins(game).map(|bot| serde_json::json!({"name": bot.name, "about": bot.about}));
    let mut described = game.to_json();
    described["built_ins"] = bots.collect();
    if let Some(hash) = game.sha256() {
        described["sha256"] = hash.into();
    }
    described
}
