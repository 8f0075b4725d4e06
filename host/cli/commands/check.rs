//! `check`: would this bot be admitted, does it finish games, how near is it to each limit.

use std::fmt::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde::Serialize;
use sutda_league::stats::Score;
use sutda_league::{SparringGame, with_first_in};
use sutda_rules::{
    Conditions, Fault, Limits, Outcome, Purpose, Seed, Settings, Terms, Usage, Void, VoidCause,
    quantity, text,
};
use sutda_sandbox::{AdmitError, GameRequest};

use crate::bots::{self, BotFile, NamedBot};
use crate::conditions::{GameFlags, LimitFlags, Setup, play_command};
use crate::flags::{self, JobsFlag};
use crate::output::{self, BAD, BOLD, DIM, GOOD};
use crate::views;

#[derive(clap::Args)]
pub struct Args {
    /// The bot to try
    bot: PathBuf,
    /// How many games against each built-in opponent
    #[arg(long, value_name = "N", default_value = "10", value_parser = |text: &str| flags::within(text, 1, 100_000))]
    games: u64,
    #[command(flatten)]
    game: GameFlags,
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
    name: String,
    game: String,
    seed: Seed,
    settings: Settings,
    ok: bool,
    /// Why it was not admitted.
    refusal: Option<String>,
    opponents: Vec<Opponent>,
    limits: Limits,
    terms: Terms,
    /// The most that any game used of each limit.
    peak: Limits,
    /// Where each of those was first reached.
    peak_at: Peaks,
    /// A trap lost the count of some fuel, so a peak may be too low.
    fuel_is_partial: bool,
    faults: Vec<Problem>,
}

#[derive(Default, Serialize)]
struct Peaks {
    fuel: Option<Peak>,
    bank: Option<Peak>,
    startup: Option<Peak>,
    memory: Option<Peak>,
}

#[derive(Serialize)]
struct Peak {
    seed: Seed,
    /// The bot's.
    seat: usize,
    /// 0 is before the first. The other hooks' fuel is a whole game's, and has none.
    round: Option<u32>,
    command: String,
}

#[derive(Serialize)]
struct Opponent {
    name: String,
    wins: u64,
    draws: u64,
    losses: u64,
}

/// The first fault of one kind in one hook, or the first void game.
#[derive(Serialize)]
struct Problem {
    #[serde(flatten)]
    fault: Option<Fault>,
    text: String,
    games: u64,
    seed: Seed,
    command: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Setup { conditions, time, .. } =
        &args.game.setup(Purpose::Practice, &args.limits, std::slice::from_ref(&args.bot))?;
    let game = &conditions.game;
    let file = BotFile::find(game, &args.bot)?;
    let sandbox = time.sandbox(2 * args.jobs.get())?;
    let mut findings = Findings {
        format: 1,
        name: file.player_name(),
        game: game.name.clone(),
        seed: args.game.seed_or_random(),
        settings: conditions.settings.clone(),
        ok: false,
        refusal: None,
        opponents: Vec::new(),
        limits: conditions.limits,
        terms: conditions.terms,
        peak: Limits { fuel: 0, bank: 0, startup: 0, memory: 0 },
        peak_at: Peaks::default(),
        fuel_is_partial: false,
        faults: Vec::new(),
    };
    let me = match file.admit(&sandbox, conditions) {
        Ok(bot) => NamedBot { name: file.player_name(), file, bot },
        Err(error) => {
            if let (AdmitError::Refused(refusal), true) = (&error, args.json) {
                output::print_json(&Findings { refusal: Some(refusal.to_string()), ..findings })?;
            }
            return Err(error.into());
        }
    };

    let pool = args.jobs.pool()?;
    let partners = bots::sparring_partners(game, &args.bot);
    for opponent in bots::admit_all(&sandbox, conditions, &partners)? {
        let label = format!("{} ", opponent.name);
        let play = |number: u64| {
            let game = SparringGame::new(&findings.seed, &label, 2, number);
            let bots = with_first_in(game.seat, [&me, &opponent]);
            let seats: Vec<_> = bots.iter().map(|bot| bot.seat()).collect();
            let request = GameRequest { conditions, seed: &game.seed, seats: &seats, cancel: None };
            (sandbox.outcome(&request), game, Vec::from_iter(bots.into_iter().map(NamedBot::typed)))
        };
        let games: Vec<_> = pool.install(|| (0..args.games).into_par_iter().map(play).collect());
        let mut score = Score::default();
        for (played, game, bots) in games {
            findings.add(conditions, played, game, &bots, &mut score)?;
        }
        let Score { wins, draws, losses } = score;
        findings.opponents.push(Opponent { name: opponent.name, wins, draws, losses });
        // Each void game takes seconds, and one is enough to fail.
        if findings.faults.iter().any(|problem| problem.fault.is_none()) {
            break;
        }
    }
    findings.ok = findings.faults.is_empty();
    if args.json {
        output::print_json(&findings)
    } else {
        output::print(|out| findings.show(out))
    }?;
    Ok(if findings.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Findings {
    fn add(
        &mut self,
        conditions: &Conditions,
        played: Result<Outcome, Void>,
        SparringGame { seat, seed, .. }: SparringGame,
        bots: &[String],
        score: &mut Score,
    ) -> Result<()> {
        let (fault, text) = match played {
            Err(Void { cause: cause @ VoidCause::Host(_), .. }) => bail!(cause),
            Err(void @ Void { cause: VoidCause::Referee(_), .. }) => {
                bail!("{void}\nRepeat it: {}", play_command(conditions, &seed, bots))
            }
            Err(void) => (None, format!("{} makes the game {void}", bots[void.seat])),
            Ok(Outcome { result, usage }) => {
                score.add(result.against_best(seat));
                self.raise_peaks(usage[seat], |round| {
                    let command = play_command(conditions, &seed, bots);
                    let command = match round {
                        Some(round @ 1..) => format!("{command} --round {round}"),
                        _ => command,
                    };
                    Peak { seed: seed.clone(), seat, round, command }
                });
                let Some(fault) = result.fault_of(seat) else { return Ok(()) };
                (Some(fault.clone()), fault.describe(&self.name))
            }
        };
        let sort =
            |fault: &Option<Fault>| fault.as_ref().map(|fault| (fault.kind, fault.hook.clone()));
        match self.faults.iter_mut().find(|known| sort(&known.fault) == sort(&fault)) {
            Some(known) => known.games += 1,
            None => {
                let command = play_command(conditions, &seed, bots);
                self.faults.push(Problem { fault, text, games: 1, seed, command });
            }
        }
        Ok(())
    }

    fn raise_peaks(&mut self, usage: Usage, peak_in: impl Fn(Option<u32>) -> Peak) {
        self.fuel_is_partial |= usage.is_fuel_partial;
        let (most, at) = (&mut self.peak, &mut self.peak_at);
        for (most, at, used, round) in [
            (&mut most.fuel, &mut at.fuel, usage.peak_move, Some(usage.peak_move_round)),
            (&mut most.bank, &mut at.bank, usage.bank, None),
            (&mut most.startup, &mut at.startup, usage.startup, Some(0)),
            (&mut most.memory, &mut at.memory, usage.memory, Some(usage.memory_round)),
        ] {
            if used > *most {
                (*most, *at) = (used, Some(peak_in(round)));
            }
        }
    }

    fn show_peaks(&self, out: &mut String) -> fmt::Result {
        let (peak, limits, at) = (self.peak, self.limits, &self.peak_at);
        let count = quantity::count as fn(u64) -> String;
        let peaks = [
            ("Fuel for one move", peak.fuel, limits.fuel, count, &at.fuel),
            ("Fuel for other hooks", peak.bank, limits.bank, count, &at.bank),
            ("Fuel for start-up", peak.startup, limits.startup, count, &at.startup),
            ("Memory", peak.memory, limits.memory, quantity::size, &at.memory),
        ];
        let rows = peaks.map(|(what, used, limit, show, at)| {
            let share = format!("{:.2}%", 100.0 * used as f64 / limit as f64);
            let round = at.as_ref().map(|at| match at.round {
                None => "all".to_owned(),
                Some(0) => "before 1".to_owned(),
                Some(round) => round.to_string(),
            });
            vec![what.to_owned(), show(used), show(limit), share, round.unwrap_or_default()]
        });
        writeln!(out, "{}\n", output::table(&["", "Peak", "Limit", "Used", "Round"], 1, rows))?;
        let commands: Vec<_> =
            peaks.iter().filter_map(|peak| Some((peak.0, peak.4.as_ref()?))).collect();
        for (what, Peak { command, .. }) in &commands {
            writeln!(out, "  {DIM}{what}:{DIM:#} {command}")?;
        }
        if commands.is_empty() { Ok(()) } else { writeln!(out) }
    }

    fn show(&self, out: &mut String) -> fmt::Result {
        let name = text::one_line(&self.name);
        let conditions = views::conditions(&self.settings, self.terms);
        writeln!(out, "{BOLD}{name} is admitted{BOLD:#} to {} ({conditions})\n", self.game)?;
        let result = |o: &Opponent| {
            vec![o.name.clone(), o.wins.to_string(), o.draws.to_string(), o.losses.to_string()]
        };
        writeln!(
            out,
            "{}\n",
            output::table(
                &["Against", "Won", "Drawn", "Lost"],
                1,
                self.opponents.iter().map(result)
            )
        )?;

        self.show_peaks(out)?;
        if self.fuel_is_partial {
            writeln!(
                out,
                "A trap loses the count of the running function, so fuel may be higher.\n"
            )?;
        }

        for problem in &self.faults {
            let kind = problem.fault.as_ref().map_or("void", |fault| fault.kind.name());
            writeln!(
                out,
                "{BAD}{kind}{BAD:#} in {}, the first:",
                quantity::counted(problem.games, "game")
            )?;
            writeln!(
                out,
                "  {}\n  Repeat it: {}\n",
                text::indented(&problem.text, "    "),
                problem.command
            )?;
        }
        match self.ok {
            true => writeln!(out, "{GOOD}Passed:{GOOD:#} no faults."),
            false => writeln!(out, "{BAD}Failed.{BAD:#}"),
        }
    }
}
