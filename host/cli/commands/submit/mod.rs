//! `submit`: sending a bot to an arena.

mod package;
mod rating;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use sutda_rules::{GameInfo, text};

use self::package::Package;
use crate::output::{self, note, quoted};
use crate::remote::replies::{Arena, Contest, Contests, Submitted};
use crate::remote::{ArenaFlag, Client, Refused, Session};
use crate::{flags, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A script, a .wasm file, source in a compiled language, or a folder or zip of one bot
    bot: PathBuf,
    #[command(flatten)]
    arena: ArenaFlag,
    /// The contest to enter [default: the game's own ladder]
    #[arg(long, value_name = "NAME")]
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

pub fn run(args: &Args) -> Result<()> {
    let Session { client, .. } = args.arena.session()?;
    let contest = args.contest.as_ref().or(client.address.contest.as_ref());
    let contest = contest.map(|name| contest_named(&client, name)).transpose()?;
    let contests_game = contest.as_ref().map(|contest| flags::game(&contest.game)).transpose()?;
    let builds =
        if args.build_here { Vec::new() } else { client.get::<Arena>("arena", &[])?.builds };
    let package = Package::of(&args.bot, args.game.as_ref().or(contests_game.as_ref()), &builds)?;

    let mut ladder = vec![("game", &*package.game.name)];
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
    if contest.is_none() {
        mention_contests(&client, &package.game);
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
                "this was sent as a new bot called {name}; --name says which of yours it replaces"
            ));
        }
        _ => {}
    }
    answer
}

/// A forgotten flag must not cost someone a deadline.
fn mention_contests(client: &Client, game: &GameInfo) {
    // An earlier release has no such route.
    let Ok(Contests { contests }) = client.get("contests", &[]) else { return };
    for contest in contests.iter().filter(|it| it.takes_my_bots && it.game == game.name).take(3) {
        let (title, name) = (&contest.title, quoted(&contest.name));
        note(format_args!("this did not enter {title}. To do that, add --contest {name}"));
    }
}
