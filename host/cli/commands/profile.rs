//! `profile`: which functions and lines spend a bot's fuel.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use sutda_league::{SparringGame, with_first_in};
use sutda_profile::{FunctionCost, LineCost, Page, Profile};
use sutda_rules::quantity::{count, counted};
use sutda_rules::{Fault, Purpose, Seed, StoredConditions, text};
use sutda_sandbox::{AdmitOptions, FileKind, GameRequest, Profiled, Sampling, engine_of};

use super::play;
use crate::bots::{self, BotFile, NamedBot};
use crate::conditions::{GameFlags, LimitFlags, Setup};
use crate::flags::{self, JobsFlag};
use crate::output::{self, BAD, note, usage};
use crate::progress::games_bar;
use crate::views;

/// Two profiles are most often made to be compared, which needs the same games.
const USUAL_SEED: &str = "profile";
const MAX_SOURCE_BYTES: usize = 200;

#[derive(clap::Args)]
#[command(override_usage = "sutda-host profile <BOT> [--against <BOT>...] [OPTIONS]")]
#[command(mut_arg("seed", |seed| seed.help("Any text that decides the deals and the bots' random numbers [default: always the same]")))]
pub struct Args {
    /// The bot to study
    bot: PathBuf,
    /// Its opponents [default: a built-in; in Sutda, level2]
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// How many games against each
    #[arg(long, value_name = "N", default_value = "4", value_parser = |text: &str| flags::within(text, 1, 100_000))]
    games: u64,
    /// Count start-up too, such as a script's top level
    #[arg(long)]
    start_up: bool,
    /// Write a web page with a flame graph and the tables
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// How many functions and lines to show
    #[arg(long, value_name = "N", default_value = "12", value_parser = flags::count)]
    top: u64,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Print the profile as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    name: &'a str,
    seed: &'a Seed,
    #[serde(flatten)]
    conditions: StoredConditions,
    opponents: Vec<&'a str>,
    has_start_up: bool,
    #[serde(flatten)]
    totals: Totals,
    functions: Vec<FunctionCost>,
    lines: Vec<LineCost>,
}

#[derive(Default, Serialize)]
struct Totals {
    games: u64,
    moves: u64,
    /// All that the profile divides up.
    fuel: u64,
    fuel_is_partial: bool,
    peak_move: u64,
    /// The most in one game.
    startup: u64,
    faults: u64,
    first_fault: Option<Fault>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(page) = args.html.as_ref().filter(|page| FileKind::of(page).is_some()) {
        return Err(usage(format_args!(
            "--html would write to {}, which is named like a bot",
            page.display()
        )));
    }
    args.html.iter().try_for_each(|page| output::check_not_source(page, "--html"))?;
    let Setup { conditions, time, .. } =
        &args.game.setup(Purpose::Practice, &args.limits, std::slice::from_ref(&args.bot))?;
    let game = &conditions.game;
    let file = BotFile::find(game, &args.bot)?;
    let sandbox = time.sandbox(2 * args.jobs.get())?;
    let options = AdmitOptions { is_for_profile: true, ..AdmitOptions::default() };
    let bot = file.admit_with(&sandbox, conditions, options)?;
    let me = NamedBot { name: file.player_name(), file, bot };
    let usual = [bots::usual_opponent(game, &args.bot)];
    let against = if args.against.is_empty() { &usual[..] } else { &args.against };
    let opponents = bots::admit_all(&sandbox, conditions, against)?;

    let seed = &args.game.seed.clone().unwrap_or_else(|| Seed::new(USUAL_SEED));
    let games =
        opponents.iter().flat_map(|opponent| (0..args.games).map(move |number| (opponent, number)));
    let games: Vec<_> = games.collect();
    let bar = games_bar(0, games.len() as u64);
    let play = |&(opponent, number): &(&NamedBot, u64)| {
        let SparringGame { seat, seed, .. } = SparringGame::new(seed, "", 2, number);
        let seats = with_first_in(seat, [me.seat(), opponent.seat()]);
        let request = &GameRequest { conditions, seed: &seed, seats: &seats, cancel: None };
        let profiled = sandbox.profile(
            request,
            seat,
            Sampling { has_callers: true, has_start_up: args.start_up },
        );
        bar.inc(1);
        Ok((profiled.map_err(|void| play::void_error(request, &void))?, seat))
    };
    let (pool, mut profile, mut totals) =
        (args.jobs.pool()?, Profile::default(), Totals::default());
    for chunk in games.chunks(2 * args.jobs.get()) {
        for (profiled, seat) in
            pool.install(|| chunk.par_iter().map(play).collect::<Result<Vec<_>>>())?
        {
            totals.add(&profiled, seat);
            profile.merge(profiled.profile);
        }
    }
    bar.finish_and_clear();

    let engine = engine_of(opponents.iter().chain([&me]).map(|player| &player.bot));
    let report = Report {
        format: 1,
        name: &me.name,
        seed,
        conditions: StoredConditions { engine, ..conditions.stored() },
        opponents: opponents.iter().map(|opponent| &*opponent.name).collect(),
        has_start_up: args.start_up,
        totals,
        functions: profile.functions(),
        lines: profile.lines(),
    };
    report.publish(args, &profile, &me.file.files(game))
}

impl Totals {
    fn add(&mut self, Profiled { record, usage, profile }: &Profiled, seat: usize) {
        let player = &record.players[seat];
        self.games += 1;
        self.moves += player.move_fuel.len() as u64;
        self.fuel += profile.fuel();
        self.fuel_is_partial |= usage.is_fuel_partial;
        self.peak_move = self.peak_move.max(usage.peak_move);
        self.startup = self.startup.max(usage.startup);
        self.faults += u64::from(player.fault.is_some());
        self.first_fault = self.first_fault.take().or_else(|| player.fault.clone());
    }
}

impl Report<'_> {
    fn publish(
        &self,
        args: &Args,
        profile: &Profile,
        files: &BTreeMap<String, Vec<u8>>,
    ) -> Result<()> {
        let source = |cost: &LineCost| {
            let (text, _) = sutda_project::decode(files.get(&cost.file)?).ok()?;
            let line = text.lines().nth(cost.line.checked_sub(1)? as usize)?;
            Some(text::shortened(line.trim(), MAX_SOURCE_BYTES).into_owned())
        };
        let (about, StoredConditions { settings, terms, .. }) = (self.about(), &self.conditions);
        let written = args.html.as_ref().map(|path| {
            let games = format!("{}, seed {}.", views::conditions(settings, *terms), self.seed);
            let about = [vec![games], about.clone()].concat();
            let page = Page { name: self.name, about: &about, source: &source };
            output::write_file(path, page.html(profile).as_bytes())
        });
        if args.json {
            output::print_json(self)?;
        } else {
            output::print(|out| {
                views::heading(
                    out,
                    &format!("Where {}'s fuel goes", self.name),
                    settings,
                    *terms,
                    self.seed,
                )?;
                about
                    .iter()
                    .try_for_each(|sentence| writeln!(out, "{}", text::one_line(sentence)))?;
                views::profile(out, profile, args.top as usize, &source)?;
                let Some(fault) = &self.totals.first_fault else { return Ok(()) };
                let games = counted(self.totals.faults, "game");
                let described = text::indented(&fault.describe(self.name), "  | ");
                writeln!(out, "\n{BAD}A fault{BAD:#} in {games}, the first:\n  {described}")
            })?;
        }
        written.transpose()?;
        args.html
            .iter()
            .for_each(|path| note(format_args!("the flame graph is in {}", path.display())));
        Ok(())
    }

    fn about(&self) -> Vec<String> {
        let Totals { games, moves, fuel, fuel_is_partial, peak_move, startup, .. } = self.totals;
        let at_least = if fuel_is_partial { "at least " } else { "" };
        let (games, opponents) = (counted(games, "game"), self.opponents.join(", "));
        let limit = count(self.conditions.limits.fuel);
        let (spender, start_up_is) = match self.has_start_up {
            true => ("it", "which is in this profile"),
            false => ("its hooks", "which --start-up adds to the profile"),
        };
        vec![
            format!(
                "In {games} against {opponents}, {spender} spent {at_least}{} fuel.",
                count(fuel)
            ),
            format!(
                "The costliest of {} took {} of the {limit} allowed.",
                counted(moves, "move"),
                count(peak_move)
            ),
            format!("Start-up, {start_up_is}, took {} a game.", count(startup)),
        ]
    }
}
