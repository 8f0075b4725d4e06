//! `game check`: whether a plug-in game is fit for a contest.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use sutda_rules::quantity::{count, counted};
use sutda_rules::{
    Conditions, GameInfo, Purpose, Record, Seed, StoredConditions, StoredGame, StoredPlayer, Void,
    VoidCause, plugin, text,
};
use sutda_sandbox::{Bot, GameRequest, Sandbox, built_ins};
use sutda_toolchains::Language;

use super::advantage::{self, Advantage};
use super::mischief;
use crate::conditions::{LimitFlags, combine, play_command};
use crate::flags::{self, JobsFlag};
use crate::output::{self, BAD, BOLD, GOOD, note};
use crate::views;

/// Of each bot's games at each size of table.
const REPEATED_GAMES: usize = 3;
/// What plays a game that has no built-ins.
const STAND_IN: &str = "the general starter";
const MAX_PROBLEMS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many games each built-in plays against itself, at the smallest and the largest table
    #[arg(long, value_name = "N", default_value = "100", value_parser = |text: &str| flags::within(text, 1, 100_000))]
    games: u64,
    /// Change a setting of the game
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Any text that decides the deals [default: random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Serialize)]
struct Findings {
    format: u32,
    #[serde(flatten)]
    conditions: StoredConditions,
    seed: Seed,
    ok: bool,
    /// Between the game's own bots, and the most rounds in one of them.
    games: u64,
    longest: usize,
    repeated_games: u64,
    /// With a seat that faults or plays nonsense.
    mischievous_games: u64,
    advantages: Vec<Advantage>,
    problems: Vec<Problem>,
}

/// The first game with one kind of trouble.
#[derive(Serialize)]
struct Problem {
    /// `ends`, `built-ins`, `repeats`, `faults` or `nonsense`.
    check: &'static str,
    text: String,
    games: u64,
    /// Problems with the same are counted as one.
    #[serde(skip)]
    cause: String,
}

/// One bot in every seat.
struct Mirror<'a> {
    sandbox: &'a Sandbox,
    conditions: &'a Conditions,
    seats: Vec<(&'a str, &'a Bot)>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let game = flags::plugin_at(&args.folder)?;
    let changes = args.set.iter().map(String::as_str);
    let conditions = &combine(&game, Purpose::Contest, changes, &args.limits, None)?;
    let sandbox = &args.limits.time.sandbox(1)?;
    let bots = players(sandbox, conditions)?;
    let mut findings = Findings {
        format: 1,
        conditions: conditions.stored(),
        seed: args.seed.as_ref().map_or_else(sutda_league::random_seed, Seed::new),
        ok: false,
        games: 0,
        longest: 0,
        repeated_games: 0,
        mischievous_games: 0,
        advantages: Vec::new(),
        problems: Vec::new(),
    };
    let pool = args.jobs.pool()?;
    for size in table_sizes(&game) {
        for (place, (name, bot)) in bots.iter().enumerate() {
            let mirror = Mirror { sandbox, conditions, seats: vec![(name, bot); size] };
            pool.install(|| findings.try_out(&mirror, args.games, place == 0))?;
        }
    }
    findings.ok = findings.problems.is_empty();
    match args.json {
        true => output::print_json(&findings)?,
        false => output::print(|out| findings.show(out, &game))?,
    }
    Ok(if findings.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The easiest first.
fn players(sandbox: &Sandbox, conditions: &Conditions) -> Result<Vec<(String, Bot)>> {
    let game = &conditions.game;
    let names = built_ins(game).map(|bot| bot.name.to_owned());
    let mut bots: Vec<_> = names.zip(sandbox.admit_game(conditions)?).collect();
    bots.sort_by_key(|(name, _)| game.sparring_partners.first() != Some(name));
    if bots.is_empty() {
        note("the game has no bots/, so little of it may be tried; add one that plays legal moves");
        let starter = Language::named("js").expect("it is a language").starter(game);
        bots.push((STAND_IN.to_owned(), sandbox.admit(conditions, "bot.js", starter.as_bytes())?));
    }
    Ok(bots)
}

fn table_sizes(game: &GameInfo) -> BTreeSet<usize> {
    let is_solo = game.plugin.as_ref().is_some_and(|plugin| plugin.is_solo);
    [*game.seats.start(), if is_solo { 1 } else { *game.seats.end() }].into()
}

impl Mirror<'_> {
    fn request<'a>(&'a self, seed: &'a Seed) -> GameRequest<'a> {
        GameRequest { conditions: self.conditions, seed, seats: &self.seats, cancel: None }
    }

    fn command(&self, seed: &Seed) -> String {
        let bots: Vec<_> = self.seats.iter().map(|(name, _)| (*name).to_owned()).collect();
        let command = format!("\nRepeat it: {}", play_command(self.conditions, seed, &bots));
        if bots[0] == STAND_IN { String::new() } else { command }
    }

    /// Whether the game goes the same way again, and the same from its stored moves alone.
    fn repeats(&self, record: &Record) -> Result<bool, Void> {
        let player = |&(name, bot): &(&str, &Bot)| StoredPlayer {
            name: name.to_owned(),
            sha256: bot.sha256().to_owned(),
            params: bot.params().clone(),
        };
        let stored = StoredGame {
            conditions: self.conditions.clone(),
            seed: record.seed.clone(),
            players: self.seats.iter().map(player).collect(),
            result: self.sandbox.outcome_with_moves(&self.request(&record.seed))?.result,
        };
        let rebuilt = self.sandbox.stored_record(&stored, None, None);
        Ok(rebuilt.is_ok_and(|it| it.rounds == record.rounds && it.result() == record.result()))
    }
}

impl Findings {
    /// It stops at a failure of the referee, which the later games would only repeat.
    fn try_out(&mut self, mirror: &Mirror, games: u64, with_mischief: bool) -> Result<()> {
        let (name, size) = (mirror.seats[0].0, mirror.seats.len());
        let seeds: Vec<_> = (0..games).map(|deal| self.seed.for_game(deal, name)).collect();
        let (mut results, mut courses, mut first) = (Vec::new(), BTreeSet::new(), None);
        for chunk in seeds.chunks(rayon::current_num_threads()) {
            let play = |seed| mirror.sandbox.record(&mirror.request(seed));
            for (seed, played) in chunk.iter().zip(chunk.par_iter().map(play).collect::<Vec<_>>()) {
                self.games += 1;
                let record = match played {
                    Ok(record) => record,
                    Err(void) => {
                        let when = format!("with {name} in all {size} seats");
                        return self.add_void("ends", &when, void, &mirror.command(seed));
                    }
                };
                self.look_at(mirror, &record, results.len() < REPEATED_GAMES)?;
                if courses.len() < 2 {
                    courses.insert(serde_json::to_string(&record.rounds)?);
                }
                results.push(record.result());
                first.get_or_insert(record);
            }
        }
        let is_one_game = courses.len() == 1 && results.len() > 1;
        self.advantages.extend((size > 1).then(|| Advantage::of(name, &results, is_one_game)));
        first.filter(|_| with_mischief).map_or(Ok(()), |record| self.make_mischief(mirror, &record))
    }

    fn look_at(&mut self, mirror: &Mirror, record: &Record, is_repeated: bool) -> Result<()> {
        let (name, command) = (mirror.seats[0].0, mirror.command(&record.seed));
        self.longest = self.longest.max(record.rounds.len());
        if let Some((_, fault)) = record.result().faults.first().filter(|_| name != STAND_IN) {
            self.add("built-ins", name.to_owned(), fault.describe(name) + &command);
        }
        self.repeated_games += u64::from(is_repeated);
        if is_repeated && !mirror.repeats(record)? {
            let text = format!("a game went otherwise when it was played again{command}");
            self.add("repeats", String::new(), text);
        }
        Ok(())
    }

    fn make_mischief(&mut self, mirror: &Mirror, record: &Record) -> Result<()> {
        let (size, rounds) = (mirror.seats.len(), plugin::rounds_in(record)?);
        let request = mirror.request(&record.seed);
        let nobody = mirror.sandbox.record_with(&request, |_| Some(plugin::player_of(&[])));
        self.mischievous_games += 1;
        if let Err(void) = nobody {
            self.add_void("faults", &format!("when all {size} seats fault at once"), void, "")?;
        }
        for seat in 0..size {
            let real = rounds.iter().filter_map(|round| round.moves[seat].as_ref());
            let all = mischief::all(&real.map(|json| json!(json)).collect::<Vec<Value>>());
            let play = |it: &mischief::Mischief| {
                let stand_in = |own| (own == seat).then(|| plugin::player_of(&it.moves));
                mirror.sandbox.record_with(&request, stand_in).err()
            };
            for (it, void) in all.iter().zip(all.par_iter().map(play).collect::<Vec<_>>()) {
                self.mischievous_games += 1;
                if let Some(void) = void {
                    let check = if it.is_fault { "faults" } else { "nonsense" };
                    self.add_void(
                        check,
                        &format!("when seat {seat} of {size} {}", it.in_words),
                        void,
                        "",
                    )?;
                }
            }
        }
        Ok(())
    }

    fn add_void(
        &mut self,
        check: &'static str,
        when: &str,
        void: Void,
        command: &str,
    ) -> Result<()> {
        if let VoidCause::Host(_) = void.cause {
            bail!(void.cause);
        }
        // Messages quote the move, so only the place tells one mistake from another.
        let message = void.cause.to_string();
        let line = message.lines().next().unwrap_or_default();
        let place = line.split([' ', '(', ')']).find(|word| is_place(word)).unwrap_or(line);
        self.add(check, place.to_owned(), format!("{when}: {void}{command}"));
        Ok(())
    }

    fn add(&mut self, check: &'static str, cause: String, text: String) {
        match self.problems.iter_mut().find(|known| (known.check, &known.cause) == (check, &cause))
        {
            Some(known) => known.games += 1,
            None => self.problems.push(Problem { check, text, games: 1, cause }),
        }
    }

    fn show(&self, out: &mut String, game: &GameInfo) -> fmt::Result {
        let StoredConditions { settings, terms, .. } = &self.conditions;
        views::heading(out, &format!("Checking {}", game.title), settings, *terms, &self.seed)?;
        let longest = counted(self.longest as u64, "round");
        let mischief = count(self.mischievous_games);
        for (checks, games, claim) in [
            (
                &["ends", "built-ins"][..],
                self.games,
                format!("It ends: {}, the longest of {longest}.", counted(self.games, "game")),
            ),
            (
                &["repeats"],
                self.repeated_games,
                format!("It repeats with the seed: {}.", counted(self.repeated_games, "game")),
            ),
            (
                &["faults", "nonsense"],
                self.mischievous_games,
                format!("It survives faults and nonsense in each seat: {mischief} games."),
            ),
        ] {
            if games > 0 && self.problems.iter().all(|problem| !checks.contains(&problem.check)) {
                writeln!(out, "{claim}")?;
            }
        }
        writeln!(out)?;
        advantage::show(out, &self.advantages)?;
        for Problem { check, text, games, .. } in self.problems.iter().take(MAX_PROBLEMS) {
            let trouble = match *check {
                "ends" => "It does not reach its end",
                "built-ins" => "A built-in faults",
                "repeats" => "It does not repeat",
                "faults" => "It does not survive a fault",
                _ => "It does not survive nonsense",
            };
            writeln!(out, "{BAD}{trouble}{BAD:#} in {}, the first:", counted(*games, "game"))?;
            writeln!(out, "  {}\n", text::indented(text, "  | "))?;
        }
        match self.problems.len() {
            0 => writeln!(out, "{GOOD}Passed.{GOOD:#}"),
            problems => writeln!(
                out,
                "{BAD}Failed,{BAD:#} with {BOLD}{}{BOLD:#}.",
                counted(problems as u64, "problem")
            ),
        }
    }
}

/// Such as `referee.js:12`.
fn is_place(word: &str) -> bool {
    let place = word.trim_end_matches(':').rsplit_once(':');
    place.is_some_and(|(file, line)| file.contains('.') && line.parse::<u32>().is_ok())
}
