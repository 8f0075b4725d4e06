//! `replay DIR`: the games of a run, or those of them that an author wants to look at.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use sutda_league::{Folder, FolderGame};
use sutda_rules::quantity::{count, counted};
use sutda_rules::{Fault, Seed, StoredGame, text};

use crate::flags;
use crate::game_filter::GameFilter;
use crate::output::{self, DIM, quoted, usage};
use crate::record_files::{listed, player_named};
use crate::stored_games::catalogue_of;

const USUAL_ROWS: u64 = 40;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Listing a folder's games")]
pub struct ListFlags {
    /// Only this player's games [default: the first bot of a match, or the one that ran the gauntlet]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    #[command(flatten)]
    filter: GameFilter,
    /// How many to list [default: 40; with --json, all]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    limit: Option<u64>,
}

#[derive(Serialize)]
struct List<'a> {
    format: u32,
    /// Whom `result` is about.
    bot: Option<&'a str>,
    /// In the run, and of those, how many passed the filters.
    total: u64,
    matching: u64,
    games: Vec<Game>,
}

#[derive(Serialize)]
struct Game {
    number: u64,
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
    players: Vec<Player>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    score: i64,
    fault: Option<Fault>,
}

pub fn list(path: &Path, flags: &ListFlags, as_json: bool) -> Result<()> {
    let folder = Folder::open(path)?;
    let plan = folder.manifest().plan;
    let names: Vec<_> = plan.entrants.iter().map(|entrant| &*entrant.name).collect();
    let named = |flag, typed: &Option<String>| {
        typed.as_ref().map(|typed| player_named(flag, typed, &names)).transpose()
    };
    let opponent = named("--opponent", &flags.filter.opponent)?;
    let subject = plan.schedule.subject().and_then(|entrant| names.get(entrant).copied());
    let bot = named("--bot", &flags.bot)?.or(subject.filter(|&subject| Some(subject) != opponent));
    if bot.is_none() && flags.filter.has_results() {
        let names = listed(&names);
        return Err(usage(format_args!(
            "say whose games with --bot NAME: the players are {names}"
        )));
    }

    let limit = flags.limit.unwrap_or(if as_json { u64::MAX } else { USUAL_ROWS });
    let (mut total, mut matching, mut first) = (0, 0, BTreeMap::new());
    for game in folder.games(&catalogue_of(&folder)?)? {
        let game = game?;
        total += 1;
        let players: Vec<_> = game.stored.players.iter().map(|player| &*player.name).collect();
        let seat = bot.and_then(|bot| players.iter().position(|name| *name == bot));
        if seat.is_some() == bot.is_some()
            && flags.filter.passes(&players, &game.stored.result, seat, opponent)
        {
            matching += 1;
            first.insert(game.number, Game::of(game, seat));
            if first.len() as u64 > limit {
                first.pop_last();
            }
        }
    }
    let list = List { format: 1, bot, total, matching, games: first.into_values().collect() };
    if as_json { output::print_json(&list) } else { output::print(|out| list.show(out, path)) }
}

impl Game {
    fn of(FolderGame { number, stored, .. }: FolderGame, seat: Option<usize>) -> Game {
        let StoredGame { seed, players, result, .. } = stored;
        let player = |(seat, player): (usize, sutda_rules::StoredPlayer)| Player {
            name: player.name,
            score: result.scores[seat],
            fault: result.fault_of(seat).cloned(),
        };
        let in_words = |seat| match result.against_best(seat) {
            Ordering::Greater => "won",
            Ordering::Equal => "drawn",
            Ordering::Less => "lost",
        };
        let players = players.into_iter().enumerate().map(player).collect();
        Game { number, seed, result: seat.map(in_words), players }
    }

    fn row(&self) -> Vec<String> {
        let scores = self.players.iter().map(|player| format!("{} {}", player.name, player.score));
        let faults = self.players.iter().filter_map(|Player { name, fault, .. }| {
            fault.as_ref().map(|fault| format!("{name}: {} in round {}", fault.kind, fault.round))
        });
        let lists = [Vec::from_iter(scores), Vec::from_iter(faults)].map(|list| list.join(", "));
        [self.number.to_string()]
            .into_iter()
            .chain(self.result.map(String::from))
            .chain(lists)
            .collect()
    }
}

impl List<'_> {
    fn show(&self, out: &mut String, path: &Path) -> fmt::Result {
        let total = counted(self.total, "game");
        let Some(first) = self.games.first() else {
            let whose =
                self.bot.map(|bot| format!(" for {}", text::one_line(bot))).unwrap_or_default();
            return writeln!(out, "None of the run's {total} is such a game{whose}.");
        };
        let whose = self.bot.map(text::one_line);
        let columns = [Some("Game"), whose.as_deref(), Some("Scores, by seat"), Some("Faults")];
        let header: Vec<_> = columns.into_iter().flatten().collect();
        writeln!(
            out,
            "{}\n",
            output::table(&header, header.len(), self.games.iter().map(Game::row))
        )?;
        write!(out, "{} of {total}", count(self.matching))?;
        if self.matching > self.games.len() as u64 {
            write!(out, ", of which these are the first {}; --limit lists more", self.games.len())?;
        }
        let folder = quoted(&path.to_string_lossy());
        writeln!(
            out,
            ".\n{DIM}To see one:{DIM:#} sutda-host replay {folder} --number {}",
            first.number
        )
    }
}
