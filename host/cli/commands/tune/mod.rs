//! `tune`: the best values of a bot's parameters, and a match that tests them.

mod table;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use sutda_league::stats::Verdict;
use sutda_league::tuning::{self, Found, Range, Task};
use sutda_league::{Measure, Schedule, Summary, TuningFolder};
use sutda_rules::quantity::counted;
use sutda_rules::{Purpose, Seed, StoredConditions};
use sutda_sandbox::engine_of;

use self::table::Table;
use crate::bots::{self, NamedBot};
use crate::conditions::Setup;
use crate::output::{self, BAD, note, quoted, usage};
use crate::run::{Run, RunFlags};
use crate::{bot_params, flags, views};

const MAX_RANGES: usize = 64;

#[derive(clap::Args)]
#[command(
    override_usage = "sutda-host tune <BOT> --param <NAME=LOW..HIGH>... [--against <BOT>...] [OPTIONS]"
)]
pub struct Args {
    /// The bot to tune. It reads each parameter with `param(name, default)`
    bot: PathBuf,
    /// A parameter and the values to try: 1..20 are whole numbers, 0..1 or 1.0..20.0 are any, and false..true is a switch
    #[arg(long, value_name = "NAME=LOW..HIGH", required = true, num_args = 1.., value_delimiter = ',')]
    param: Vec<Range>,
    /// The pool of opponents [default: the game's sparring partners; in Sutda, level1 level2 level3]
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// How many games the search may play in all
    #[arg(long, value_name = "N", default_value = "6000", value_parser = |text: &str| flags::within(text, 40, 100_000_000))]
    games: u64,
    /// How many fresh games the tuned bot and the defaults then each play against each opponent [default: a twelfth of --games, and at least 50]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::within(text, 2, 100_000_000))]
    confirm_games: Option<u64>,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    name: &'a str,
    seed: &'a Seed,
    #[serde(flatten)]
    conditions: &'a StoredConditions,
    ranges: &'a [Range],
    /// Of the search, and in how many of them the bot faulted.
    games: u64,
    faults: u64,
    best: serde_json::Map<String, serde_json::Value>,
    /// The parameters that changed nothing when they were swept.
    no_effect: Vec<&'a str>,
    /// The bot with those values, as it is typed.
    bot: String,
    /// Whether they did better than the defaults on fresh deals.
    confirmed: bool,
    confirmation: &'a Summary,
}

pub fn run(args: &Args) -> Result<()> {
    let ranges = in_order(&args.param)?;
    let flags = &args.run;
    let mut arguments = [std::slice::from_ref(&args.bot), &args.against].concat();
    let Setup { conditions, time, .. } = flags.setup(Purpose::Practice, &arguments)?;
    let game = &conditions.game;
    if args.against.is_empty() {
        arguments.extend(bots::sparring_partners(game, &args.bot));
    }
    let sandbox = &time.sandbox(2 * flags.jobs.get())?;
    let mut opponents = bots::admit_all(sandbox, &conditions, &arguments)?;
    let engine = engine_of(opponents.iter().map(|entrant| &entrant.bot));
    let me = &opponents.remove(0);
    bot_params::warn_of_unread(&me.file, game, args.param.iter().map(|range| &*range.name));

    let mut task = Task {
        conditions: StoredConditions { engine, ..conditions.stored() },
        bot: me.entrant(),
        opponents: opponents.iter().map(NamedBot::entrant).collect(),
        ranges,
        games: args.games,
        seed: flags.game.seed_or_random(),
    };
    let begin = |out: &PathBuf| TuningFolder::begin(out, &mut task, flags.game.seed.is_none());
    let mut folder = flags.out.as_ref().map(begin).transpose()?;
    let table =
        Table { sandbox, conditions: &conditions, me, opponents: &opponents, seed: &task.seed };
    let found = table.search(&task, flags, folder.as_mut())?;
    let fault_command = found.faults.1.as_ref().map(|trial| table.command(trial));
    if let Some((trial, command)) =
        found.faults.1.as_ref().zip(fault_command.as_ref()).filter(|_| found.has_only_faults())
    {
        let (games, fault) = (counted(found.games, "game"), table.fault_in(trial)?);
        bail!(
            "the bot faulted in all of its first {games}, so there is nothing to tune yet\n{fault}\nRepeat it: {command}"
        );
    }

    let tuned = me.variant("tuned", task.params_at(&found.best));
    let typed = tuned.typed();
    let mut entrants = vec![tuned, me.variant("defaults", me.bot.params().clone())];
    entrants.extend(opponents);
    bots::rename_apart(&mut entrants);
    let mut confirming =
        RunFlags { out: folder.as_ref().map(TuningFolder::confirmation), ..flags.clone() };
    confirming.game.seed = Some(Seed::new(format!("{}/confirmation", task.seed)));
    let run = Run {
        sandbox,
        conditions: conditions.clone(),
        time,
        entrants: &entrants,
        schedule: Schedule::Field(Measure::of(game), None),
        games: args.confirm_games.unwrap_or((args.games / 12).max(50)),
        seats: 2,
        budget: None,
        rejected: Vec::new(),
        passed_over: Vec::new(),
    };
    let (confirmation, kept) = run.finish(&confirming)?;
    let field = confirmation.field.as_ref().context("the confirming match had no result")?;
    let verdict = views::tuning_verdict(&confirmation, field, &quoted(&typed));

    if flags.json {
        let confirmed = field.shown == Verdict::Stronger;
        output::print_json(&Report::new(&task, &found, typed, confirmed, &confirmation))?;
    } else {
        output::print(|out| {
            views::tuning(out, &task, &found, field, &verdict)?;
            if let Some(command) = &fault_command {
                let games = counted(found.faults.0, "game");
                writeln!(
                    out,
                    "\n{BAD}The bot faulted{BAD:#} in {games} of the search, the first:\n  {command}"
                )?;
            }
            views::remarks(out, &confirmation, &|example| run.replay_command(&confirming, example))
        })?;
    }
    kept.map(|kept| kept.publish(&confirmation)).transpose()?;
    if let Some(folder) = folder {
        let page = folder.publish(&tuning::plot(&task, &found, field.measure, &verdict))?;
        note(format_args!("the plots are in {}", page.display()));
    }
    Ok(())
}

/// By name, so that the order in which they were typed decides nothing.
fn in_order(ranges: &[Range]) -> Result<Vec<Range>> {
    if ranges.len() > MAX_RANGES {
        return Err(usage(format_args!("at most {MAX_RANGES} parameters can be tuned at once")));
    }
    let mut ranges = ranges.to_vec();
    ranges.sort_by(|one, other| one.name.cmp(&other.name));
    match ranges.windows(2).find(|both| both[0].name == both[1].name) {
        Some(both) => Err(usage(format_args!("--param {} is given twice", both[0].name))),
        None => Ok(ranges),
    }
}

impl<'a> Report<'a> {
    fn new(
        task: &'a Task,
        found: &Found,
        bot: String,
        confirmed: bool,
        confirmation: &'a Summary,
    ) -> Report<'a> {
        let best = task.ranges.iter().zip(&found.best).map(|(range, &position)| {
            let value = range.at(position);
            (range.name.clone(), if range.is_whole { (value as i64).into() } else { value.into() })
        });
        let idle = task.ranges.iter().zip(&found.sweeps).filter(|(_, sweep)| !sweep.has_effect);
        Report {
            format: 1,
            name: &task.bot.name,
            seed: &task.seed,
            conditions: &task.conditions,
            ranges: &task.ranges,
            games: found.games,
            faults: found.faults.0,
            best: best.collect(),
            no_effect: idle.map(|(range, _)| &*range.name).collect(),
            bot,
            confirmed,
            confirmation,
        }
    }
}
