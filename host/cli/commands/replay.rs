//! `replay`: show a record or list a run's games, or play a game again and compare.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use sutda_league::Folder;
use sutda_rules::{Catalogue, Conditions, ConditionsError, GameInfo, Record, quantity};

use crate::conditions::LimitFlags;
use crate::game_list::{self, ListFlags};
use crate::output::{self, usage};
use crate::retrace::{WithFlags, retrace};
use crate::verify::verify;
use crate::views::ShowFlags;
use crate::{flags, record_files, stored_games};

#[derive(clap::Args)]
pub struct Args {
    /// A record from `play --replay`, or the --out folder of a match or tournament
    #[arg(value_name = "FILE_OR_DIR")]
    path: PathBuf,
    /// Which game of a folder, counting from 1. Without it, they are listed
    #[arg(long, value_name = "N", value_parser = flags::count)]
    number: Option<u64>,
    /// Play the game again with these bots, and fail unless all is the same. Built-ins may be left out
    #[arg(long, value_name = "BOT", num_args = 0..)]
    verify: Option<Vec<PathBuf>>,
    /// Feed one seat's hooks to this bot, show its log, and stop where it first moves otherwise. It needs no opponent
    #[arg(long, value_name = "BOT", conflicts_with_all = ["verify", "html", "keep_moves"])]
    with: Option<PathBuf>,
    #[command(flatten)]
    with_flags: WithFlags,
    /// With --verify or --with: the folder of a record's plug-in game. A run's folder has its own copy
    #[arg(long, value_name = "PATH", value_parser = flags::game)]
    game: Option<Arc<GameInfo>>,
    /// Write the game as one web page with a viewer
    #[arg(long, value_name = "OUT", conflicts_with_all = ["verify", "json"])]
    html: Option<PathBuf>,
    /// Store the moves of a folder's games that an earlier release kept without them
    #[arg(long, conflicts_with_all = ["number", "verify", "html", "json", "round"])]
    keep_moves: bool,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    list: ListFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    fn conditions_of(&self, record: &Record) -> Result<Conditions> {
        let catalogue = match &self.game {
            _ if self.path.is_dir() => stored_games::catalogue_of(&Folder::open(&self.path)?)?,
            Some(game) => Catalogue::built_in().with(Arc::clone(game)),
            None => Catalogue::built_in().clone(),
        };
        record.conditions().open(&catalogue).map_err(|error| match error {
            ConditionsError::Plugin(_) => {
                usage(format_args!("to play it again, {error}; name its folder with --game PATH"))
            }
            other => other.into(),
        })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (path, time) = (args.path.display(), &args.limits.time);
    let is_for_one_game = args.number.is_some()
        || args.verify.is_some()
        || args.with.is_some()
        || args.html.is_some()
        || args.show.round.is_some()
        || args.show.quiet;
    let is_list = args.path.is_dir() && !is_for_one_game && !args.keep_moves;
    if !is_list && args.list != ListFlags::default() && args.path.exists() {
        return Err(usage("filters are for listing a folder's games: give the folder alone"));
    }
    if args.with.is_none() && args.limits.changes_games() {
        return Err(usage(
            "a game is shown under its own limits and terms; only --with takes others",
        ));
    }
    if is_list {
        return game_list::list(&args.path, &args.list, args.show.json);
    }
    if args.keep_moves {
        return stored_games::keep_moves(&args.path, time);
    }
    let record = match (args.path.is_dir(), args.number) {
        (true, Some(number)) => stored_games::record(&args.path, number, time)?,
        (true, None) => {
            return Err(usage(format_args!("{path} is a folder; choose a game with --number N")));
        }
        (false, Some(_)) if args.path.exists() => {
            return Err(usage(format_args!("--number is for a folder, and {path} is a file")));
        }
        (false, _) => record_files::read(&args.path)?,
    };
    if let Some(bot) = &args.with {
        return retrace(
            &record,
            args.conditions_of(&record)?,
            bot,
            &args.with_flags,
            &args.limits,
            &args.show,
        );
    }
    if record.from_moves && args.number.is_none() {
        output::note("this record was rebuilt from stored moves, and lacks the bots' output");
    }
    if let Some(bots) = &args.verify {
        let conditions = args.conditions_of(&record)?;
        verify(&record, &conditions, bots, time)
            .with_context(|| format!("{path} is not verified"))?;
        let rounds = quantity::counted(record.rounds.len() as u64, "round");
        let output = if record.from_moves { "" } else { "output, " };
        return match args.show.json {
            true => output::print_json(&serde_json::json!({"verified": true})),
            false => output::print(|out| {
                writeln!(out, "Verified: the same {rounds}, {output}fuel and result.")
            }),
        };
    }
    let Some(page) = &args.html else { return args.show.print(&record) };
    output::check_not_source(page, "--html")?;
    if page.canonicalize().ok() == args.path.canonicalize().ok() {
        return Err(usage("--html would overwrite the record itself"));
    }
    output::write_file(page, sutda_arena::replay_page(&record).as_bytes())
}
