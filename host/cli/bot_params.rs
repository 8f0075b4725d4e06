//! The `@NAME=VALUE,NAME=VALUE` that may follow a BOT.

use std::path::Path;

use anyhow::Result;
use sutda_rules::{GameInfo, Params};
use sutda_sandbox::built_in;

use crate::output::usage;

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
