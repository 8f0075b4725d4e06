//! `games`: what can be played.

use std::fmt::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;
use sutda_rules::{Catalogue, GameInfo, Purpose, Setting};
use sutda_sandbox::built_ins;

use crate::output::{self, BOLD};

#[derive(clap::Args)]
pub struct Args {
    /// Only this game, which may be a plug-in's folder
    #[arg(long, value_name = "NAME_OR_PATH", value_parser = crate::flags::game)]
    game: Option<Arc<GameInfo>>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let games: Vec<_> = args
        .game
        .as_ref()
        .map_or_else(|| Catalogue::built_in().iter().collect(), |only| vec![only]);
    let mut games = games.into_iter();
    if args.json {
        return output::print_json(
            &json!({"games": games.map(|game| sutda_sandbox::describe(game)).collect::<Vec<_>>()}),
        );
    }
    output::print(|out| games.try_for_each(|game| show(out, game)))
}

fn show(out: &mut String, game: &GameInfo) -> fmt::Result {
    writeln!(
        out,
        "{BOLD}{}{BOLD:#} ({} players): {}\n",
        game.name,
        game.seats_in_words(),
        game.about
    )?;
    let setting = |setting: &Setting| {
        let default = match [Purpose::Practice, Purpose::Contest]
            .map(|purpose| setting.default_for(purpose))
        {
            [usual, contest] if usual == contest => usual.to_string(),
            [usual, contest] => format!("{usual}; in a tournament, {contest}"),
        };
        vec![
            setting.name.to_owned(),
            default,
            setting.allowed.to_string(),
            setting.about.to_owned(),
        ]
    };
    writeln!(
        out,
        "{}\n",
        output::table(&["Setting", "Default", "Takes", ""], 4, game.settings.iter().map(setting))
    )?;
    let bots = built_ins(game).map(|bot| vec![bot.name.to_owned(), bot.about.to_owned()]);
    writeln!(out, "{}\n", output::table(&["Built-in", ""], 2, bots))
}
