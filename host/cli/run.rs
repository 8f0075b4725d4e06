//! What `match`, `tournament`, `tune` and `grade` share: the folder, the run and its progress bar.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::ProgressBar;
use sutda_league::{
    CpuBudget, FaultExample, Fixture, Folder, LeftOut, Manifest, Plan, Progress, RunError, Runner,
    Schedule, Summary, TimeLimits, TuningFolder,
};
use sutda_rules::{Conditions, Purpose, StoredConditions, Void, VoidCause, quantity, text};
use sutda_sandbox::{GameRequest, Sandbox, engine_of};

use crate::bots::NamedBot;
use crate::conditions::{GameFlags, LimitFlags, Setup, TimeFlags, play_command};
use crate::entrants::show_origins;
use crate::flags::JobsFlag;
use crate::output::{self, note, quoted};
use crate::progress::games_bar;
use crate::{engine_parts, interrupt, views};

#[derive(clap::Args, Clone)]
pub struct RunFlags {
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub jobs: JobsFlag,
    /// Keep results in this folder as they come, with a report; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl RunFlags {
    /// A run that is resumed keeps the engine that it began on, so that its games stay comparable.
    pub fn setup(&self, purpose: Purpose, bots: &[PathBuf]) -> Result<Setup> {
        let mut setup = self.game.setup(purpose, &self.limits, bots)?;
        let conditions = &mut setup.conditions;
        // `Folder::begin` reports a folder that cannot be used, or not on the latest engine.
        let engine_of = |out| Folder::engine_of(out).or_else(|| TuningFolder::engine_of(out));
        let earlier = self.out.as_deref().and_then(engine_of);
        let is_here = |engine: &_| engine_parts().check_shared(&conditions.game, engine).is_ok();
        if let Some(engine) = earlier.filter(is_here) {
            conditions.engine = engine;
        }
        Ok(setup)
    }
}

pub struct Run<'a> {
    pub sandbox: &'a Sandbox,
    pub conditions: Conditions,
    pub time: TimeFlags,
    pub entrants: &'a [NamedBot],
    pub schedule: Schedule,
    pub games: u64,
    pub seats: usize,
    pub budget: Option<CpuBudget>,
    pub rejected: Vec<LeftOut>,
    pub passed_over: Vec<LeftOut>,
}

pub struct Finished {
    pub summary: Summary,
    pub folder: Option<Folder>,
    pub progress: Progress,
}

impl Run<'_> {
    /// Plays the games, and prints and publishes their summary.
    pub fn play(self, flags: &RunFlags) -> Result<()> {
        let (summary, folder) = self.finish(flags)?;
        let published = folder.map_or(Ok(()), |folder| folder.publish(&summary));
        if flags.json {
            output::print_json(&summary)?;
        } else {
            let replay = |example: &FaultExample| self.replay_command(flags, example);
            let subject = self.schedule.subject().map(|entrant| &*self.entrants[entrant].name);
            output::print(|out| views::summary(out, &summary, self.schedule, subject, &replay))?;
        }
        published?;
        flags.out.iter().for_each(|out| {
            note(format_args!(
                "the report is {}. It and standings.csv are safe to publish; the other files show \
                 seeds and code",
                out.join("report.html").display()
            ))
        });
        Ok(())
    }

    /// Like [`Run::play_missing`], with notes on what was played. It fails if no game had a result.
    pub fn finish(&self, flags: &RunFlags) -> Result<(Summary, Option<Folder>)> {
        let Finished { summary, folder, progress } = self.play_missing(flags, true)?;
        if let Progress { resumed: resumed @ 1.., played, .. } = progress {
            let kept = quantity::counted(resumed, "game");
            note(format_args!(
                "{kept} came from the folder, and {} were played now",
                quantity::count(played)
            ));
        }
        if summary.players.len() < 2 {
            let rejected =
                summary.rejected.iter().map(|left| format!("\n{}: {}", left.name, left.reason));
            let voids = summary.voids.iter().map(|game| format!("\n{}: {}", game.name, game.void));
            bail!("no game had a result{}", rejected.chain(voids).collect::<String>());
        }
        Ok((summary, folder))
    }

    /// Plays the games that the folder, if there is one, does not hold yet.
    pub fn play_missing(&self, flags: &RunFlags, names_newcomers: bool) -> Result<Finished> {
        let wanted = self.manifest(flags);
        if let Schedule::Match(_) | Schedule::Field(..) = wanted.plan.schedule {
            let cure = "a match is between two, and this game has no bots/ to fill its table";
            self.conditions.game.check_seats(wanted.plan.seats).context(cure)?;
        }
        let engine = wanted.conditions.engine.clone();
        let bots: Vec<&[u8]> = self.entrants.iter().map(|entrant| &*entrant.file.bytes).collect();
        let folder =
            flags.out.as_ref().map(|out| Folder::begin(out, wanted.clone(), &bots)).transpose()?;
        if let Some((folder, plugin)) = folder.as_ref().zip(self.conditions.game.plugin.as_ref()) {
            folder.keep_game(plugin)?;
        }
        let manifest = folder.as_ref().map_or(wanted, Folder::manifest);
        if let Some(folder) = folder.as_ref().filter(|_| names_newcomers) {
            note_newcomers(folder.newcomers(), manifest.is_seed_drawn);
        }
        if !engine_parts().latest(&self.conditions.game).includes(&engine) {
            note(
                "this run began on an earlier engine and stays on it; a new --out folder gets today's",
            );
        }
        let results = self.play_games(flags, &manifest.plan, folder.as_ref())?;
        if folder.is_some() && results.has_slow_withdrawals() {
            note("to undo a withdrawal, run this again with more of the time that the bot lacked");
        }

        let mut summary =
            Summary::new(&self.conditions.game, manifest.conditions, &manifest.plan, &results);
        let scripts = self.entrants.iter().filter(|entrant| entrant.bot.is_script());
        summary.note_unequal_work(&scripts.map(|entrant| entrant.name.as_str()).collect());
        summary.rejected.extend(self.rejected.iter().cloned());
        summary.rejected.sort();
        summary.passed_over.clone_from(&self.passed_over);
        show_origins(&mut summary, self.entrants);
        Ok(Finished { summary, folder, progress: results.progress })
    }

    fn manifest(&self, flags: &RunFlags) -> Manifest {
        Manifest {
            conditions: StoredConditions {
                engine: engine_of(self.entrants.iter().map(|entrant| &entrant.bot)),
                ..self.conditions.stored()
            },
            plan: Plan {
                schedule: self.schedule,
                entrants: self.entrants.iter().map(NamedBot::entrant).collect(),
                games: self.games,
                seats: self.seats,
                seed: flags.game.seed_or_random(),
                later_seeds: Vec::new(),
            },
            files: self.entrants.iter().map(|entrant| entrant.file.file_name()).collect(),
            is_seed_drawn: flags.game.seed.is_none(),
            times: TimeLimits {
                call: self.time.watchdog().call.as_secs_f64(),
                game: self.time.watchdog().game.as_secs_f64(),
                budget: self.budget.map(|budget| budget.0.as_secs_f64()),
            },
        }
    }

    fn play_games(
        &self,
        flags: &RunFlags,
        plan: &Plan,
        folder: Option<&Folder>,
    ) -> Result<sutda_league::Results> {
        let interrupt = interrupt::watch();
        let play = |fixture @ Fixture { seats, seed }: &Fixture| {
            let seats: Vec<_> =
                seats.iter().map(|&entrant| self.entrants[entrant].seat()).collect();
            let conditions = &self.conditions;
            let request = GameRequest { conditions, seed, seats: &seats, cancel: Some(interrupt) };
            let played = match folder {
                Some(_) => self.sandbox.outcome_with_moves(&request),
                None => self.sandbox.outcome(&request),
            };
            played.map_err(|void| self.explained(&request, fixture, void))
        };
        let bar = OnceLock::new();
        let on_progress = |progress: &Progress| {
            self.show(bar.get_or_init(|| games_bar(progress.done, progress.total)), progress);
        };
        let (jobs, thread) = (flags.jobs.get(), sutda_sandbox::game_thread);
        let results = Runner {
            plan,
            folder,
            budget: self.budget,
            jobs,
            thread,
            play: &play,
            on_progress: &on_progress,
            interrupt,
        }
        .run();
        bar.get().inspect(|bar| bar.finish_and_clear());
        match results {
            Err(RunError::Interrupted) if folder.is_some() => {
                Err(anyhow!("interrupted; the same command resumes"))
            }
            Err(RunError::Interrupted) => {
                Err(anyhow!("interrupted; with --out DIR a run can be resumed"))
            }
            other => other.context("the run stopped"),
        }
    }

    /// One entrant must not stop a contest by making its referee fail. A match is the author's own.
    fn explained(&self, request: &GameRequest, fixture: &Fixture, void: Void) -> Void {
        let is_contest = !matches!(self.schedule, Schedule::Match(_) | Schedule::Field(..));
        let mut void = if is_contest { self.sandbox.blame(request, void) } else { void };
        if let VoidCause::Referee(failure) = &mut void.cause {
            let bots = fixture.seats.iter().map(|&entrant| self.entrants[entrant].typed());
            let command = play_command(&self.conditions, &fixture.seed, &Vec::from_iter(bots));
            failure.message += &format!("\nRepeat it: {command}");
        }
        void
    }

    fn show(&self, bar: &ProgressBar, progress: &Progress) {
        if bar.is_hidden() {
            return;
        }
        let hog = progress.time_hog().map(|(entrant, share)| {
            format!(
                "{} takes {:.0}% of the time",
                text::one_line(&self.entrants[entrant].name),
                share * 100.0
            )
        });
        let hog = hog.unwrap_or_default();
        if bar.message() != hog {
            bar.set_message(hog);
        }
        if bar.length() != Some(progress.total) {
            bar.set_length(progress.total);
        }
        bar.set_position(progress.done);
    }

    pub fn replay_command(&self, flags: &RunFlags, example: &FaultExample) -> String {
        if let Some(out) = &flags.out {
            return format!(
                "sutda-host replay {} --number {}",
                quoted(&out.to_string_lossy()),
                example.number
            );
        }
        let entrant = |name: &String| self.entrants.iter().find(|entrant| entrant.name == *name);
        let bots: Vec<_> = example.seats.iter().filter_map(entrant).map(NamedBot::typed).collect();
        play_command(&self.conditions, &example.seed, &bots)
    }
}

fn note_newcomers(names: &[String], is_seed_drawn: bool) {
    let who = match names {
        [] => return,
        [first, second, third, rest @ ..] if !rest.is_empty() => {
            format!("{first}, {second}, {third} and {} more", rest.len())
        }
        _ => names.join(", "),
    };
    if is_seed_drawn {
        note(format_args!("changed or added, and so given deals that nobody has seen: {who}"));
    } else {
        output::warn(format_args!(
            "this run's deals come from --seed, so whoever knows it or has seen them can build them \
             into a bot. Changed or added since the first run: {who}"
        ));
    }
}
