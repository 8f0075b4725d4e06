//! Plays the games that a search asks for, or finds them in its folder.

use std::cell::OnceCell;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use sutda_league::tuning::{self, Found, Merit, Task, Trial};
use sutda_league::{FieldGame, Measure, TuningFolder, with_first_in};
use sutda_rules::quantity::count;
use sutda_rules::{Conditions, GameResult, Seed, VoidCause};
use sutda_sandbox::{GameRequest, Sandbox};

use crate::bots::NamedBot;
use crate::commands::play;
use crate::conditions::play_command;
use crate::interrupt;
use crate::output::note;
use crate::progress::games_bar;
use crate::run::RunFlags;

/// The bots of a tuning, ready to play.
pub(super) struct Table<'a> {
    pub sandbox: &'a Sandbox,
    pub conditions: &'a Conditions,
    pub me: &'a NamedBot,
    pub opponents: &'a [NamedBot],
    pub seed: &'a Seed,
}

impl Table<'_> {
    pub fn search(
        &self,
        task: &Task,
        flags: &RunFlags,
        mut folder: Option<&mut TuningFolder>,
    ) -> Result<Found> {
        let (pool, bar, mut recalled) = (flags.jobs.pool()?, OnceCell::new(), 0);
        let found = tuning::search(task, &mut |trials| -> Result<_> {
            if let Some(merits) = folder.as_mut().and_then(|folder| folder.recall(trials)) {
                recalled += merits.len() as u64;
                return Ok(merits);
            }
            let bar = bar.get_or_init(|| games_bar(recalled, task.games).with_message("searching"));
            let play = |trial| self.play(trial).inspect(|_| bar.inc(1));
            let merits =
                pool.install(|| trials.par_iter().map(play).collect::<Result<Vec<_>>>())?;
            folder.iter().try_for_each(|folder| folder.keep(trials, &merits))?;
            Ok(merits)
        });
        bar.get().inspect(|bar| bar.finish_and_clear());
        match (interrupt::was_pressed(), &flags.out) {
            (true, Some(_)) => bail!("interrupted; the same command resumes"),
            (true, None) => bail!("interrupted; with --out DIR a tuning can be resumed"),
            (false, _) if recalled > 0 => {
                note(format_args!("{} of the search's games came from the folder", count(recalled)))
            }
            (false, _) => {}
        }
        found
    }

    /// The bot's seat, the players in seat order, and the game's seed.
    fn fixture<T>(
        &self,
        trial: &Trial,
        me: T,
        other: impl Fn(usize) -> T,
    ) -> (usize, Vec<T>, Seed) {
        let FieldGame { opponent, seat } = FieldGame::on_deal(trial.deal, self.opponents.len());
        (seat, with_first_in(seat, [me, other(opponent)]), self.seed.for_game(trial.deal, ""))
    }

    fn play(&self, trial: &Trial) -> Result<Merit> {
        let (result, seat) = self.result(trial)?;
        Ok(Merit::of(Measure::of(&self.conditions.game), &result, seat))
    }

    pub fn fault_in(&self, trial: &Trial) -> Result<String> {
        let (result, seat) = self.result(trial)?;
        Ok(result.fault_of(seat).map(|fault| fault.describe(&self.me.name)).unwrap_or_default())
    }

    /// With the bot's seat.
    fn result(&self, trial: &Trial) -> Result<(GameResult, usize)> {
        let bot = self.me.bot.with_params(trial.params.clone());
        let (seat, seats, seed) =
            self.fixture(trial, (&*self.me.name, &bot), |at| self.opponents[at].seat());
        let (conditions, cancel) = (self.conditions, Some(interrupt::watch()));
        let request = &GameRequest { conditions, seed: &seed, seats: &seats, cancel };
        match self.sandbox.outcome(request) {
            _ if interrupt::was_pressed() => Err(anyhow!(VoidCause::Cancelled)),
            Ok(outcome) => Ok((outcome.result, seat)),
            Err(void) => {
                Err(play::void_error(request, &void).context(format!("with {}", trial.params)))
            }
        }
    }

    pub fn command(&self, trial: &Trial) -> String {
        let me = self.me.variant(&self.me.name, trial.params.clone()).typed();
        let (_, bots, seed) = self.fixture(trial, me, |at| self.opponents[at].typed());
        play_command(self.conditions, &seed, &bots)
    }
}
