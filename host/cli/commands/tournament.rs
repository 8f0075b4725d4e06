//! `tournament`: everyone against everyone.

use std::path::PathBuf;

use anyhow::{Result, bail};
use sutda_league::Schedule;
use sutda_rules::{Purpose, quantity};

use crate::bots::NamedBot;
use crate::conditions::{BudgetFlag, Setup};
use crate::entrants::Entries;
use crate::flags;
use crate::output::note;
use crate::run::{Run, RunFlags};

#[derive(clap::Args)]
pub struct Args {
    /// Bots, and folders to search in depth for more
    #[arg(value_name = "BOT_OR_DIR", required = true)]
    bots: Vec<PathBuf>,
    /// How many games for each pairing
    #[arg(long, value_name = "N", default_value = "50", value_parser = flags::count)]
    games: u64,
    /// Play only this bot against each of the others
    #[arg(long, value_name = "BOT")]
    gauntlet: Option<PathBuf>,
    /// How many bots play at one table [default: as many as the game takes]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    budget: BudgetFlag,
}

pub fn run(args: &Args) -> Result<()> {
    let flags = &args.run;
    let Setup { conditions, time, budget } = flags.setup(Purpose::Contest, &args.bots)?;
    let game = &conditions.game;
    let seats = args.seats.unwrap_or(*game.seats.end());
    flags::check_seats(game, seats)?;
    let mut entries = Entries::find(game, &args.bots, flags.out.as_deref())?;
    let champion = args.gauntlet.as_ref().map(|bot| entries.include(game, bot)).transpose()?;
    let sandbox = time.sandbox(flags.jobs.get() * seats.min(entries.candidates()).max(1))?;
    flags.jobs.pool()?.install(|| entries.admit(&sandbox, &conditions))?;

    let in_moodle = |it: &NamedBot| it.file.label.contains("_assignsubmission_");
    if entries.entrants.iter().any(in_moodle) {
        note(
            "this looks like a class's download; `sutda-host grade` enters each student once, by name",
        );
    }

    let Entries { entrants, rejected, passed_over, .. } = entries;
    let left_out = || -> String {
        rejected
            .iter()
            .chain(&passed_over)
            .map(|left| format!("\n{}: {}", left.name, left.reason))
            .collect()
    };
    if entrants.len() < 2 {
        let found = quantity::counted(entrants.len() as u64, "bot");
        bail!("a tournament needs two bots, and {found} can play{}", left_out());
    }
    let position = |(path, params)| {
        entrants.iter().position(|NamedBot { file, .. }| file.path == path && file.params == params)
    };
    let schedule = match champion.map(position) {
        None => Schedule::RoundRobin,
        Some(Some(champion)) => Schedule::Gauntlet(champion),
        Some(None) => bail!("the bot that is to run the gauntlet cannot play{}", left_out()),
    };
    let games = args.games;
    Run {
        sandbox: &sandbox,
        conditions,
        time,
        entrants: &entrants,
        schedule,
        games,
        seats,
        budget: Some(args.budget.or(budget).get()),
        rejected,
        passed_over,
    }
    .play(flags)
}
