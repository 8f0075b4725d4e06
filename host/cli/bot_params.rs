//! The `@NAME=VALUE,NAME=VALUE` that may follow a BOT.

use std::cell::LazyCell;
use std::path::Path;

use anyhow::Result;
use sutda_project::{Syntax, decode};
use sutda_rules::{GameInfo, Params, text};
use sutda_sandbox::{built_in, built_ins};

use crate::bots::BotFile;
use crate::output::{usage, warn};

/// A file of the whole name wins. A path or a value may have an `@` of its own, so the bot ends at the
/// first one before which there is a bot.
pub fn split<'a>(game: &GameInfo, argument: &'a Path) -> Result<(&'a Path, Params)> {
    let Some(typed) = argument.to_str().filter(|_| !argument.exists()) else {
        return Ok((argument, Params::default()));
    };
    let mut cuts = typed.match_indices('@').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
    let is_bot = |bot: &str| Path::new(bot).exists() || built_in(game, bot).is_some();
    let found = cuts.clone().find(|(bot, _)| is_bot(bot));
    match found
        .or_else(|| cuts.find(|(bot, rest)| !bot.is_empty() && rest.parse::<Params>().is_ok()))
    {
        Some((bot, rest)) => {
            let params = rest.parse().map_err(|why| usage(format_args!("{bot}@...: {why}")))?;
            Ok((Path::new(bot), params))
        }
        None => Ok((argument, Params::default())),
    }
}

/// A misspelt parameter would do nothing, and nobody would know.
pub fn warn_of_unread<'a>(file: &BotFile, game: &GameInfo, names: impl Iterator<Item = &'a str>) {
    let code = LazyCell::new(|| Code::of(file, game));
    for name in names.filter(|name| !code.may_read(name)) {
        let guess = text::closest(name, names_asked_for(&code.scripts).unwrap_or_default());
        let guess = guess.map(|guess| format!(" Did you mean {guess}?")).unwrap_or_default();
        warn(format_args!(
            "{} never mentions {name} as a parameter, so it may do nothing.{guess}",
            file.label
        ));
    }
}

/// A bot's files, as far as they tell which parameters it reads.
pub struct Code {
    /// A built-in of the release reads none, and so has none.
    files: Vec<Vec<u8>>,
    scripts: String,
}

impl Code {
    pub fn of(file: &BotFile, game: &GameInfo) -> Code {
        let mut files = file.files(game);
        files.retain(|_, bytes| {
            game.plugin.is_some() || built_ins(game).all(|bot| bot.bytes != bytes)
        });
        let scripts = files.iter().filter(|(name, _)| Syntax::of(name).is_some());
        let scripts = scripts.filter_map(|(_, bytes)| Some(decode(bytes).ok()?.0)).collect();
        Code { files: files.into_values().collect(), scripts }
    }

    pub fn may_read(&self, name: &str) -> bool {
        match names_asked_for(&self.scripts) {
            Some(_) => ['"', '\'']
                .iter()
                .any(|quote| self.scripts.contains(&format!("{quote}{name}{quote}"))),
            None => self.files.iter().any(|bytes| mentions(bytes, name)),
        }
    }
}

/// `None` unless the source reads parameters, and only by names that it spells out.
fn names_asked_for(source: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    for call in source.split("param(").skip(1) {
        let call = call.trim_start();
        let quote = call.chars().next().filter(|first| ['"', '\''].contains(first))?;
        let (name, rest) = call[1..].split_once(quote)?;
        names.push(rest.trim_start().starts_with([',', ')']).then_some(name)?);
    }
    let reads_environment = ["environ", "getenv"].iter().any(|word| source.contains(word));
    Some(names).filter(|names| !names.is_empty() && !reads_environment)
}

/// Java keeps its strings as UTF-16.
fn mentions(bytes: &[u8], name: &str) -> bool {
    let wide: Vec<_> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
    // A module's data is cut at runs of zeroes, which can take the last one.
    let wide = wide.strip_suffix(&[0]).unwrap_or(&wide);
    [name.as_bytes(), wide].iter().any(|text| memchr::memmem::find(bytes, text).is_some())
}
