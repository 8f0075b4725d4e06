//! `match`: many games between two bots, or of each of them against a field.

use std::path::PathBuf;

use anyhow::Result;
use sutda_league::stats::Sprt;
use sutda_league::{Measure, Schedule};
use sutda_rules::Purpose;

use crate::conditions::Setup;
use crate::output::usage;
use crate::run::{Run, RunFlags};
use crate::{bots, flags};

const GAMES: u64 = 150;
const MAX_SPRT_GAMES: u64 = 20_000;
const WIDEST_ELO: f64 = 1000.0;

#[derive(clap::Args)]
#[command(override_usage = "sutda-host match <BOT> <OPPONENT> [--against <BOT>...] [OPTIONS]")]
pub struct Args {
    /// The bot that the verdict is about
    #[arg(value_name = "BOT")]
    first: PathBuf,
    /// Its opponent; with --against, the bot that it is compared with
    #[arg(value_name = "OPPONENT")]
    second: PathBuf,
    /// Have both play the same games against these bots, and say which does better
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// How many games, in pairs on the same deals; with --against, for each bot against each of those [default: 150; with --sprt, at most 20,000]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    /// Stop as soon as the games decide between a lead of --elo0 and one of --elo1
    #[arg(long)]
    sprt: bool,
    /// With --sprt: the lower of the two leads of the first bot that the test decides between
    #[arg(long, value_name = "ELO", default_value_t = -10.0, requires = "sprt", allow_negative_numbers = true)]
    elo0: f64,
    /// With --sprt: the higher of those leads
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 10.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo1: f64,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { elo0, elo1, run: flags, .. } = args;
    if !(-WIDEST_ELO <= *elo0 && elo0 < elo1 && *elo1 <= WIDEST_ELO) {
        return Err(usage(format_args!(
            "--elo0 ({elo0}) must be below --elo1 ({elo1}), both within ±{WIDEST_ELO}"
        )));
    }
    let all = [&[args.first.clone(), args.second.clone()], &args.against[..]].concat();
    let Setup { conditions, time, .. } = flags.setup(Purpose::Practice, &all)?;
    let sandbox = time.sandbox(2 * flags.jobs.get())?;
    let entrants = bots::admit_all(&sandbox, &conditions, &all)?;
    let test = args.sprt.then_some(Sprt { elo0: *elo0, elo1: *elo1 });
    let schedule = match args.against.is_empty() {
        true => Schedule::Match(test),
        false => Schedule::Field(Measure::of(&conditions.game), test),
    };
    let run = Run {
        sandbox: &sandbox,
        conditions,
        time,
        entrants: &entrants,
        schedule,
        games: args.games.unwrap_or(if args.sprt { MAX_SPRT_GAMES } else { GAMES }),
        seats: 2,
        budget: None,
        rejected: Vec::new(),
        passed_over: Vec::new(),
    };
    run.play(flags)
}
