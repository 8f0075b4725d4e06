//! `submit`: sending a bot to an arena.

mod package;
mod rating;

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use console::Term;
use serde_json::Value;
use sutda_rules::{Catalogue, GameInfo, plugin, text};

use self::package::Package;
use crate::output::{self, note, quoted};
use crate::remote::replies::{Arena, Contest, Contests, Submitted};
use crate::remote::{ArenaFlag, Client, Refused, Session};
use crate::{flags, progress, record_files};

#[derive(clap::Args)]
pub struct Args {
    /// A script, a .wasm file, source in a compiled language, or a folder or zip of one bot
    bot: PathBuf,
    #[command(flatten)]
    arena: ArenaFlag,
    /// The contest to enter [default: the game's own ladder; in a terminal, it asks about those that you have joined]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    contest: Option<String>,
    /// The bot's name. One of yours that exists gets a new version [default: its file's or folder's]
    #[arg(long)]
    name: Option<String>,
    /// The game [default: the contest's, or the one whose hooks the bot has]
    #[arg(long, value_parser = flags::game)]
    game: Option<Arc<GameInfo>>,
    /// Compile on this machine and send the .wasm, although the arena could compile it
    #[arg(long)]
    build_here: bool,
    /// How long to wait for the rating; 0 does not wait [default: 120, and with --json 0]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| flags::within(text, 0, 86_400))]
    wait: Option<u64>,
    /// Print the arena's answer as JSON
    #[arg(long)]
    json: bool,
}

const USUAL_WAIT_SECONDS: u64 = 120;
const MAX_MENTIONED_CONTESTS: usize = 3;

pub fn run(args: &Args) -> Result<()> {
    let Session { client, .. } = args.arena.session()?;
    let contest = args.contest.as_ref().or(client.address.contest.as_ref());
    let contest = contest.map(|name| contest_named(&client, name)).transpose()?;
    let contests_game = contest.as_ref().map(game_of).transpose()?;
    let builds =
        if args.build_here { Vec::new() } else { client.get::<Arena>("arena", &[])?.builds };
    let package = Package::of(&args.bot, args.game.as_ref().or(contests_game.as_ref()), &builds)?;
    let mut passed_over =
        if contest.is_none() { open_contests(&client, &package.game) } else { Vec::new() };
    let contest = match contest {
        None if !args.json && io::stdin().is_terminal() && io::stderr().is_terminal() => {
            ask_which(&mut passed_over)?
        }
        named => named,
    };

    if package.game.has_plugin_hooks() && contest.is_none() {
        let names = Vec::from_iter(passed_over.iter().map(|it| &*it.name));
        let open = if names.is_empty() { "none".to_owned() } else { record_files::listed(&names) };
        return Err(output::usage(format_args!(
            "a plug-in game is played only in contests, so add --contest NAME. Open to you: {open}"
        )));
    }
    let plugins_name =
        contest.as_ref().filter(|_| package.game.plugin.is_none()).filter(|it| it.plugin.is_some());
    let mut ladder = vec![("game", plugins_name.map_or(&*package.game.name, |it| &it.game))];
    ladder.extend(contest.as_ref().map(|contest| ("contest", &*contest.name)));
    let name = args.name.as_ref().unwrap_or(&package.bot_name);
    let answer = send(&client, &ladder, name, &package)?;
    let submitted: Submitted = serde_json::from_value(answer.clone())?;
    submitted.notes.iter().for_each(note);
    let place = match &contest {
        Some(contest) => contest.title.clone(),
        None => format!("the {} ladder", package.game.title),
    };
    if args.json {
        output::print_json(&answer)?;
    } else {
        let Submitted { id, name, version, .. } = &submitted;
        let said = format!(
            "Submitted {name}, version {version}, to {place}: {}#/bot/{id}",
            client.address
        );
        output::print(|out| writeln!(out, "{}", text::one_line(&said)))?;
    }
    for Contest { title, name, .. } in
        passed_over.iter().take(MAX_MENTIONED_CONTESTS).filter(|_| contest.is_none())
    {
        note(format_args!(
            "this did not enter {title}. To do that, add --contest {}",
            quoted(name)
        ));
    }

    let wait = args.wait.unwrap_or(if args.json { 0 } else { USUAL_WAIT_SECONDS });
    if wait == 0 {
        return Ok(());
    }
    let news = rating::wait_for(&client, &ladder, &submitted, Duration::from_secs(wait));
    let news = news.context("it is submitted, but its rating cannot be shown")?;
    if args.json {
        news.iter().for_each(note);
        return Ok(());
    }
    output::print(|out| news.iter().try_for_each(|line| writeln!(out, "{}", text::one_line(line))))
}

/// As much of it as packing a bot needs.
fn game_of(contest: &Contest) -> Result<Arc<GameInfo>> {
    Ok(Arc::clone(match contest.plugin {
        Some(_) => plugin::any_game(),
        None => Catalogue::built_in().named(&contest.game)?,
    }))
}

fn contest_named(client: &Client, name: &str) -> Result<Contest> {
    client.get(&format!("contests/{name}"), &[]).map_err(|error| {
        match error.downcast_ref::<Refused>() {
            Some(Refused { status: 403, .. }) => {
                anyhow::anyhow!("{error}. Run `sutda-host join CODE` first")
            }
            _ => error,
        }
    })
}

fn send(client: &Client, ladder: &[(&str, &str)], name: &str, package: &Package) -> Result<Value> {
    let spinner =
        progress::spinner().with_message("sending it, and waiting for the arena to take it");
    let query = [ladder, &[("name", name), ("file", &package.file_name)]].concat();
    let answer = client.post("bots", &query, &package.bytes);
    spinner.finish_and_clear();
    match answer.as_ref().err().and_then(|error| error.downcast_ref::<Refused>()) {
        Some(Refused { status: 422, .. }) => package.hint.iter().for_each(note),
        Some(Refused { status: 403, error }) if error.contains("a new version") => {
            note(format_args!(
                "you have no bot called {name} there; to replace one that you have, add --name with its name"
            ));
        }
        _ => {}
    }
    answer
}

/// Those that would take the bot, starting with those that its author has joined.
fn open_contests(client: &Client, game: &GameInfo) -> Vec<Contest> {
    // An earlier release has no such route.
    let Ok(Contests { mut contests }) = client.get("contests", &[]) else { return Vec::new() };
    contests.retain(|contest| {
        contest.takes_my_bots && game_of(contest).is_ok_and(|it| it.interface == game.interface)
    });
    contests.sort_by_key(|contest| !contest.joined);
    contests
}

/// A forgotten flag must not cost someone a deadline. It takes out those that it has asked about.
fn ask_which(contests: &mut Vec<Contest>) -> Result<Option<Contest>> {
    while contests.first().is_some_and(|contest| contest.joined) {
        let contest = contests.remove(0);
        let title = text::one_line(&contest.title);
        Term::stderr()
            .write_str(&format!("Enter it in {title}, and not on the game's own ladder? [Y/n] "))?;
        let answer = io::stdin().lines().next().context("nothing was submitted")??;
        if !answer.trim().to_lowercase().starts_with('n') {
            return Ok(Some(contest));
        }
    }
    Ok(None)
}
