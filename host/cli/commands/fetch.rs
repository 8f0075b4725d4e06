//! `fetch`: a bot's games from an arena, as records.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::NonEmptyStringValueParser;
use serde::Serialize;
use sutda_plugin::package_name;
use sutda_rules::{Catalogue, quantity, sutda, text};

use crate::output::{self, quoted, usage, warn};
use crate::remote::replies::{GameLine, GamesPage, Me, MyBot};
use crate::remote::{ArenaFlag, Client, Refused, Session};
use crate::{flags, progress, record_files};

#[derive(clap::Args)]
pub struct Args {
    /// The name or the id of one of your bots [default: your only one]
    bot: Option<String>,
    #[command(flatten)]
    arena: ArenaFlag,
    /// Look for it in this contest alone
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    contest: Option<String>,
    /// Which of its games
    #[arg(long, default_value = "lost", value_parser = ["lost", "drawn", "won", "faulted", "all"])]
    result: String,
    /// Which of its versions [default: the latest]
    #[arg(long, value_name = "N")]
    bot_version: Option<u64>,
    /// How many games at most, newest first
    #[arg(long, value_name = "N", default_value = "30", value_parser = |text: &str| flags::within(text, 1, 100_000))]
    limit: u64,
    /// The folder for the records. Those that it has are not fetched again [default: RESULT-games/bot-ID-vVERSION]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the list of records as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Fetched {
    bot: i64,
    version: i64,
    /// How many such games the arena has.
    total: u64,
    records: Vec<FetchedRecord>,
}

#[derive(Serialize)]
struct FetchedRecord {
    file: PathBuf,
    /// The bot's.
    seat: usize,
    players: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let Session { client, me } = args.arena.session()?;
    let contest = args.contest.as_deref().or(client.address.contest.as_deref());
    let bot = find_bot(&me, args.bot.as_deref(), contest)?;
    let GamesPage { games, version, total, .. } = list_games(&client, bot, args)?;
    // `analyze` would take another version's games in the same folder for this one's.
    let own_folder = || {
        PathBuf::from_iter([format!("{}-games", args.result), format!("bot-{}-v{version}", bot.id)])
    };
    let folder = args.out.clone().unwrap_or_else(own_folder);
    let bar =
        progress::count_bar("games", games.len()).with_finish(indicatif::ProgressFinish::AndClear);
    let mut records = Vec::new();
    for GameLine { id, players, seat, .. } in bar.wrap_iter(games.into_iter()) {
        ensure!(
            id.chars().all(|c| c.is_ascii_digit() || c == '-'),
            "the arena gave a strange id for a game"
        );
        let file = folder.join(format!("game-{id}.json"));
        if !file.exists() {
            match client.send("GET", &format!("games/{id}"), &[], &[]) {
                Ok(record) => output::write_file(&file, &record)?,
                Err(error) if error.downcast_ref::<Refused>().is_some_and(|it| it.status < 500) => {
                    bar.suspend(|| warn(format_args!("game {id} is left out: {error}")));
                    continue;
                }
                Err(error) => {
                    return Err(error).context("run this again to go on where it stopped");
                }
            }
        }
        records.push(FetchedRecord { file, seat, players });
    }
    drop(bar);
    let fetched = Fetched { bot: bot.id, version, total, records };
    if args.json {
        return output::print_json(&fetched);
    }
    output::print(|out| fetched.describe(out, bot, &args.result, &folder.to_string_lossy()))
}

impl Fetched {
    fn describe(
        &self,
        out: &mut String,
        bot: &MyBot,
        result: &str,
        folder: &str,
    ) -> std::fmt::Result {
        let kind = if result == "all" { "game".to_owned() } else { format!("{result} game") };
        let (name, games) = (text::one_line(&bot.name), quantity::counted(self.total, &kind));
        write!(out, "Version {} of {name} has {games}.", self.version)?;
        let Some(FetchedRecord { file, seat, players }) = self.records.first() else {
            return writeln!(out);
        };
        writeln!(out, " The latest {} are in {}.", self.records.len(), text::one_line(folder))?;
        let is_plugin = Catalogue::built_in().named(&bot.game).is_err();
        let game = is_plugin.then(|| format!(" --game {}", quoted(&package_name(&bot.game))));
        let game = game.unwrap_or_default();
        writeln!(
            out,
            "  sutda-host replay {} --with BOT --seat {seat}{game}",
            quoted(&file.to_string_lossy())
        )?;
        match players.get(*seat).filter(|_| bot.game == sutda::NAME) {
            Some(player) => {
                writeln!(out, "  sutda-host analyze {} --bot {}", quoted(folder), quoted(player))
            }
            None => Ok(()),
        }
    }
}

fn find_bot<'a>(me: &'a Me, typed: Option<&str>, contest: Option<&str>) -> Result<&'a MyBot> {
    let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
    let is_there = |bot: &&MyBot| {
        contest.is_none_or(|name| bot.contest.as_deref().is_some_and(|it| is_same(it, name)))
    };
    let is_meant = |bot: &&MyBot| {
        typed.is_none_or(|typed| is_same(&bot.name, typed) || bot.id.to_string() == typed)
    };
    let found: Vec<_> = me.bots.iter().filter(is_there).filter(is_meant).collect();
    let (problem, offered) = match &found[..] {
        [only] => return Ok(only),
        [] if me.bots.is_empty() => {
            return Err(usage(format_args!("{} has submitted no bot", me.name)));
        }
        [] => ("you have no such bot", me.bots.iter().collect()),
        _ => ("say which bot, by its id or with --contest", found),
    };
    let line = |bot: &&MyBot| match &bot.contest {
        Some(contest) => format!("{} is {} in {contest}", bot.id, bot.name),
        None => format!("{} is {} on the {} ladder", bot.id, bot.name, bot.game),
    };
    let lines: Vec<_> = offered.iter().map(line).collect();
    Err(usage(format_args!(
        "{problem}: {}",
        record_files::listed(&Vec::from_iter(lines.iter().map(String::as_str)))
    )))
}

/// As one page, without the void games, which have no record.
fn list_games(client: &Client, bot: &MyBot, args: &Args) -> Result<GamesPage> {
    let page = |number: u64, version: Option<String>| {
        let number = number.to_string();
        let mut query = vec![("page", &*number)];
        query.extend(version.as_deref().map(|version| ("version", version)));
        query.extend((args.result != "all").then_some(("result", &*args.result)));
        client.get::<GamesPage>(&format!("bots/{}/games", bot.id), &query)
    };
    let mut all = page(1, args.bot_version.map(|version| version.to_string()))?;
    for number in 2..=all.pages {
        if all.games.len() as u64 >= args.limit {
            break;
        }
        all.games.extend(page(number, Some(all.version.to_string()))?.games);
    }
    // Games that end meanwhile push earlier ones onto the next page.
    let mut seen = HashSet::new();
    all.games.retain(|game| game.void.is_none() && seen.insert(game.id.clone()));
    all.games.truncate(args.limit as usize);
    Ok(all)
}
