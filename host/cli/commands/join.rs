//! `join`: entering a contest by its code, and getting its file.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use serde_json::json;
use sutda_project::CONTEST_FILE;
use sutda_rules::text;

use crate::output::{self, note, quoted, usage};
use crate::remote::replies::Contest;
use crate::remote::{ArenaFlag, Client, Session};

#[derive(clap::Args)]
pub struct Args {
    /// The join code from the organiser, or the link that has it
    code: Option<String>,
    /// In place of a code: a contest that is open to all, or that you have joined
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), conflicts_with = "code")]
    contest: Option<String>,
    #[command(flatten)]
    arena: ArenaFlag,
    /// Where to write the contest's file. One that exists is left as it is
    #[arg(long, short, value_name = "FILE", default_value = CONTEST_FILE)]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let link = args.code.as_deref().filter(|code| code.contains("://"));
    let Session { client, .. } = args.arena.or(link).session()?;
    let code = args.code.as_ref().filter(|code| link.is_none() || code.contains("code="));
    let contest: Contest = match (code, args.contest.as_ref().or(client.address.contest.as_ref())) {
        (Some(code), _) => {
            client.post("join", &[], json!({"code": code}).to_string().as_bytes())?
        }
        (None, Some(name)) => client.get(&format!("contests/{name}"), &[])?,
        (None, None) => {
            return Err(usage("give the join code, or --contest NAME for an open contest"));
        }
    };
    let file =
        client.send("GET", &format!("contests/{}/{CONTEST_FILE}", contest.name), &[], &[])?;
    let path = args.output.display();
    if !args.output.exists() {
        output::write_file(&args.output, &file)?;
        note(format_args!(
            "wrote {path}. In a folder with a {CONTEST_FILE}, you play under its conditions"
        ));
    } else if std::fs::read(&args.output).ok() != Some(file) {
        note(format_args!(
            "{path} is not this contest's file, and was left as it is; --output names another"
        ));
    }
    if contest.plugin.is_some() {
        fetch_game(&client, &contest, &args.output)?;
    }
    output::print(|out| {
        let Contest { name, title, game, phase, my_deadline, takes_my_bots, .. } = &contest;
        let state = match (my_deadline, takes_my_bots) {
            (_, false) if phase == "upcoming" => "It is not open yet".to_owned(),
            (_, false) => "It takes no more bots".to_owned(),
            (Some(deadline), true) => format!("Your deadline is {deadline}"),
            (None, true) => "It has no deadline yet".to_owned(),
        };
        writeln!(out, "{}", text::one_line(&format!("{title}, a contest of {game}. {state}.")))?;
        if *takes_my_bots || phase == "upcoming" {
            writeln!(out, "To enter a bot: sutda-host submit BOT --contest {}", quoted(name))?;
        }
        Ok(())
    })
}

/// The contest's file names the game's package, which must lie beside it.
fn fetch_game(client: &Client, contest: &Contest, contest_file: &Path) -> Result<()> {
    let package = client.send("GET", &format!("contests/{}/game", contest.name), &[], &[])?;
    let game = sutda_plugin::from_package(&package).context("the contest's game is damaged")?;
    let path = contest_file.with_file_name(sutda_plugin::package_name(&game.name));
    if !path.exists() {
        output::write_file(&path, &package)?;
        note(format_args!(
            "wrote {}, the game. `sutda-host new` gives you its rules",
            path.display()
        ));
    } else if std::fs::read(&path).ok() != Some(package) {
        output::warn(format_args!(
            "{} is not this contest's game, and was left as it is; remove it and join again",
            path.display()
        ));
    }
    Ok(())
}
