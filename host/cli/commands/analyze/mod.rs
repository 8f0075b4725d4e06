//! `analyze`: where a Sutda bot loses money.

mod recorded;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use sutda_coach::{Coach, Example, Report};
use sutda_league::{SparringGame, with_first_in};
use sutda_rules::{Conditions, Purpose, Seed, Settings, Terms, sutda};
use sutda_sandbox::GameRequest;

use super::play;
use crate::bots;
use crate::conditions::{GameFlags, LimitFlags, Setup, play_command};
use crate::flags::{self, JobsFlag};
use crate::game_filter::GameFilter;
use crate::output::{self, usage};
use crate::views;

const GAMES: u64 = 150;
/// Records are large, so only this many for each thread are held at once.
const GAMES_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The bot to study in new games; or games that were played: records, folders of them, or --out folders
    #[arg(value_name = "BOT_OR_RECORDS", required = true)]
    paths: Vec<PathBuf>,
    /// With records: the player to study [default: the one that they are all about]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// With records: study whoever had this seat, counting from 0
    #[arg(long, value_name = "N", conflicts_with = "bot")]
    seat: Option<usize>,
    /// Its opponents [default: level1 level2 level3]
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// How many games against each [default: 150]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::within(text, 1, 1_000_000))]
    games: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Choosing among records")]
    filter: GameFilter,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Serialize)]
struct Analysis<'a> {
    name: &'a str,
    seed: &'a Seed,
    settings: &'a Settings,
    terms: Terms,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: &Args) -> Result<()> {
    match (recorded::sources(&args.paths)?, &args.paths[..]) {
        (Some(sources), _) => recorded::analyze(args, &sources),
        (None, [_])
            if args.bot.is_some()
                || args.seat.is_some()
                || args.filter != GameFilter::default() =>
        {
            Err(usage("--bot, --seat and the filters choose among records, and this is a bot"))
        }
        (None, [bot]) => in_new_games(args, bot),
        (None, _) => Err(usage("analyze takes one bot; name its opponents after --against")),
    }
}

fn in_new_games(args: &Args, bot: &PathBuf) -> Result<()> {
    let Setup { conditions, time, .. } =
        &args.game.setup(Purpose::Practice, &args.limits, std::slice::from_ref(bot))?;
    let game = &conditions.game;
    if game.name != sutda::NAME {
        return Err(usage(format_args!(
            "only Sutda bots can be analysed; try `check --game {}`",
            game.name
        )));
    }
    let seed = args.game.seed_or_random();
    let mut arguments = [std::slice::from_ref(bot), &args.against].concat();
    if args.against.is_empty() {
        arguments.extend(game.sparring_partners.iter().map(PathBuf::from));
    }
    let sandbox = time.sandbox(2 * args.jobs.get())?;
    let entrants = bots::admit_all(&sandbox, conditions, &arguments)?;
    let (me, opponents) = entrants.split_first().expect("the bot itself is there");

    let pool = args.jobs.pool()?;
    let mut coach = Coach::new();
    let numbers: Vec<u64> = (0..args.games.unwrap_or(GAMES)).collect();
    for opponent in opponents {
        let play = |&number: &u64| {
            let SparringGame { seat, seed, .. } = SparringGame::new(&seed, "", 2, number);
            let seats = with_first_in(seat, [me.seat(), opponent.seat()]);
            let request = GameRequest { conditions, seed: &seed, seats: &seats, cancel: None };
            Ok((play::record(&sandbox, &request)?, seat))
        };
        for chunk in numbers.chunks(GAMES_AT_ONCE * args.jobs.get()) {
            for (record, seat) in
                pool.install(|| chunk.par_iter().map(play).collect::<Result<Vec<_>>>())?
            {
                coach.add(&record, seat)?;
            }
        }
    }

    let replay = |example: &Example| {
        let opponent = opponents.iter().find(|opponent| opponent.name == example.opponent);
        let opponent = opponent.expect("the coach names those it was given");
        let bots = with_first_in(example.seat, [me.typed(), opponent.typed()]);
        play_command(conditions, &example.seed, &bots)
    };
    let Conditions { settings, terms, .. } = conditions;
    let report = &coach.report();
    Analysis { name: &me.name, seed: &seed, settings, terms: *terms, report }.print(args, &replay)
}

impl Analysis<'_> {
    /// `game_of` gives the command that shows an example's game.
    fn print(&self, args: &Args, game_of: &dyn Fn(&Example) -> String) -> Result<()> {
        if args.json {
            return output::print_json(self);
        }
        let replay = |example: &Example| match example.round {
            0 => game_of(example),
            round => format!("{} --round {round}", game_of(example)),
        };
        output::print(|out| {
            let title = format!("Where {}'s money goes", self.name);
            views::heading(out, &title, self.settings, self.terms, self.seed)?;
            views::leaks(out, self.report, &replay)
        })
    }
}
