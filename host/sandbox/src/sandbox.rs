//! The way in: admitting files and playing games.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sutda_profile::Profile;
use sutda_rules::{
    Conditions, Failure, Outcome, PlayerRecord, RECORD_FORMAT, Record, RecordedPlayer, Retrace,
    Seed, Stop, Usage, Void, VoidCause, ranks,
};

use crate::admission::{Admission, AdmitOptions};
use crate::bot::{Admitted, Bot, engine_of};
use crate::built_in::BuiltIn;
use crate::engine::EngineParts;
use crate::error::HostError;
use crate::games::{self, Detail, Finished, Occupant, SeatedBot};
use crate::options::Options;
use crate::refusal::{AdmitError, Reason, Rejection};
use crate::runtimes;
use crate::seat::{Sampling, Seat, SeatSetup, Vacated};
use crate::wit::ComponentizeError;

/// One game that is about to be played.
#[derive(Clone, Copy)]
pub struct GameRequest<'a> {
    /// Every bot must have been admitted for their game and engine, by the same sandbox.
    pub conditions: &'a Conditions,
    /// This game's own seed.
    pub seed: &'a Seed,
    /// Each seat's name and bot.
    pub seats: &'a [(&'a str, &'a Bot)],
    /// Setting it makes a slow game void within a few hundredths of a second.
    pub cancel: Option<&'a Arc<AtomicBool>>,
}

/// A game in which one seat was profiled.
pub struct Profiled {
    /// As without the profile, but that a seat whose fuel is partial may show a little more of it.
    pub record: Record,
    /// What that seat spent.
    pub usage: Usage,
    /// Where it spent it.
    pub profile: Profile,
}

/// Admits bots and plays their games, under any conditions. Share one between all threads.
pub struct Sandbox {
    admission: Admission,
}

impl Sandbox {
    /// Nothing is compiled until a bot is admitted.
    pub fn new(options: Options) -> Sandbox {
        Sandbox { admission: Admission::new(options) }
    }

    /// What it can play on.
    pub fn parts(&self) -> &EngineParts {
        &self.admission.options.parts
    }

    /// Why compiled bots are not being kept, if someone could mend that.
    pub fn cache_problem(&self) -> Option<&str> {
        self.admission.cache.problem()
    }

    /// Checks and compiles a file. Its name gives the language, and appears in errors and faults.
    ///
    /// # Errors
    /// See [`AdmitError`], which says who is to blame.
    pub fn admit(
        &self,
        conditions: &Conditions,
        file_name: &str,
        bytes: &[u8],
    ) -> Result<Bot, AdmitError> {
        self.admit_with(conditions, file_name, bytes, AdmitOptions::default())
    }

    /// Like [`Sandbox::admit`], with the same errors.
    pub fn admit_with(
        &self,
        conditions: &Conditions,
        file_name: &str,
        bytes: &[u8],
        options: AdmitOptions,
    ) -> Result<Bot, AdmitError> {
        let admitted = self.admission.admit(conditions, file_name, bytes, options);
        admitted.map_err(|rejection| rejection.of(file_name))
    }

    /// Like [`Sandbox::admit`], for a built-in.
    pub fn admit_built_in(
        &self,
        conditions: &Conditions,
        bot: &BuiltIn,
    ) -> Result<Bot, AdmitError> {
        self.admit(conditions, &format!("{}.wasm", bot.name), bot.wasm)
    }

    /// A component that needs no script and plays move for move like `bot`, or `None` if `bot` is
    /// not a script.
    pub fn standalone(&self, bot: &Bot) -> Option<Result<Vec<u8>, ComponentizeError>> {
        let Admitted { game, runtime, code, .. } = &*bot.0;
        let (runtime, program) = runtime.as_ref().zip(code.program.as_ref())?;
        Some(runtimes::standalone(runtime.module, game, program.downcast_ref()?))
    }

    /// Makes one instance, runs its start-up and throws it away, as every game does for each seat.
    /// The benchmark times this.
    pub fn start_up(&self, bot: &Bot, conditions: &Conditions) -> Result<(), Stop> {
        let Conditions { limits, terms, .. } = *conditions;
        let alone = SeatSetup::alone(limits, bot.0.prices, self.admission.options.watchdog, None);
        let setup = SeatSetup { multiple: bot.0.multiple(terms), params: bot.1.clone(), ..alone };
        Seat::new(&bot.0.code, setup).start(&bot.0.code, |_, _| Ok(()))
    }

    /// # Errors
    /// If the bot fails at start-up, and so would forfeit every game.
    pub fn check_start_up(
        &self,
        bot: &Bot,
        conditions: &Conditions,
        file_name: &str,
    ) -> Result<(), AdmitError> {
        match self.start_up(bot, conditions) {
            Err(Stop::Failed(Failure { message, line, .. })) => {
                let cause = format!("it fails at start-up, before any hook is called: {message}");
                let reason = Reason::new(cause, "Mend that first, or it forfeits every game.");
                let line = line.filter(|_| !bot.0.is_project);
                Err(Rejection::from(reason.at(line)).of(file_name))
            }
            Err(Stop::Void(VoidCause::Host(why))) => Err(HostError::DuringCall(why).into()),
            // How long it took depends on the machine, and is judged in its games.
            Ok(()) | Err(Stop::Void(_)) => Ok(()),
        }
    }

    /// Plays one game and keeps only how each seat fared.
    ///
    /// # Errors
    /// If the game was stopped without a result. A bot's fault is a result.
    ///
    /// # Panics
    /// If the number of seats does not suit the game, or a bot was admitted for another game.
    pub fn outcome(&self, request: &GameRequest) -> Result<Outcome, Void> {
        self.play(request, Detail::Nothing, |_, bot| Occupant::Bot(bot)).map(outcome)
    }

    /// Like [`Sandbox::outcome`], for a game that will be stored.
    pub fn outcome_with_moves(&self, request: &GameRequest) -> Result<Outcome, Void> {
        self.play(request, Detail::Moves, |_, bot| Occupant::Bot(bot)).map(outcome)
    }

    /// Like [`Sandbox::outcome`], but it keeps all of the game.
    pub fn record(&self, request: &GameRequest) -> Result<Record, Void> {
        let finished = self.play(request, Detail::RoundsAndLogs, |_, bot| Occupant::Bot(bot))?;
        Ok(record(request, finished))
    }

    /// Like [`Sandbox::record`], and samples where `seat` spends its fuel. See
    /// [`AdmitOptions::is_for_profile`].
    pub fn profile(
        &self,
        request: &GameRequest,
        seat: usize,
        sampling: Sampling,
    ) -> Result<Profiled, Void> {
        let multiple = request.seats[seat].1.0.multiple(request.conditions.terms);
        let mut finished = self.play(request, Detail::RoundsAndLogs, |number, mut bot| {
            if number == seat {
                bot.seat.sample(sampling, multiple, request.seed);
            }
            Occupant::Bot(bot)
        })?;
        let Vacated { usage, profile, .. } = &mut finished.seats[seat];
        let (usage, profile) = (*usage, profile.take().unwrap_or_default());
        Ok(Profiled { record: record(request, finished), usage, profile })
    }

    /// Plays a recorded game with `bot` in `seat`, while the other seats repeat their moves. Only
    /// that seat's part of the new record means anything. See [`Retrace::first_difference`].
    pub fn retrace(
        &self,
        conditions: &Conditions,
        recorded: &Retrace,
        seat: usize,
        bot: &Bot,
    ) -> Result<Record, Void> {
        let Record { seed, players, .. } = recorded.record();
        let seats: Vec<_> = players.iter().map(|player| (&*player.name, bot)).collect();
        let request = &GameRequest { conditions, seed, seats: &seats, cancel: None };
        self.record_with(request, |number| (number != seat).then(|| recorded.player(number)))
    }

    /// Like [`Sandbox::record`], but a seat for which `stand_in` gives a player is played by that.
    pub fn record_with(
        &self,
        request: &GameRequest,
        stand_in: impl Fn(usize) -> Option<RecordedPlayer>,
    ) -> Result<Record, Void> {
        let finished = self.play(request, Detail::RoundsAndLogs, |seat, bot| {
            stand_in(seat).map_or(Occupant::Bot(bot), Occupant::Recorded)
        })?;
        Ok(record(request, finished))
    }

    /// `occupant` gets each seat's number and its bot, which has not started yet.
    fn play(
        &self,
        request: &GameRequest,
        detail: Detail,
        occupant: impl Fn(usize, SeatedBot) -> Occupant,
    ) -> Result<Finished, Void> {
        let GameRequest { conditions, seed, seats, cancel } = *request;
        let seated = |(number, (_, bot)): (usize, &(&str, &Bot))| {
            let Admitted { code, indices, prices, .. } = &*bot.0;
            let setup = SeatSetup {
                limits: conditions.limits,
                prices: *prices,
                multiple: bot.0.multiple(conditions.terms),
                watchdog: self.admission.options.watchdog,
                params: bot.params().clone(),
                random_key: seed.seat_key(number),
                keeps_log: detail == Detail::RoundsAndLogs,
                cancel: cancel.cloned(),
            };
            let (seat, indices) = (Seat::new(code, setup), Arc::clone(indices));
            occupant(number, SeatedBot { seat, code: code.clone(), indices })
        };
        let occupants = seats.iter().enumerate().map(seated).collect();
        (games::binding(&conditions.game).play)(conditions, seed, occupants, detail)
    }
}

fn outcome(Finished { result, seats, .. }: Finished) -> Outcome {
    Outcome { result, usage: seats.iter().map(|seat| seat.usage).collect() }
}

fn record(request: &GameRequest, Finished { result, seats, rounds }: Finished) -> Record {
    let ranks = ranks(&result.scores);
    let players = request.seats.iter().zip(seats).enumerate();
    let players = players.map(|(seat, ((name, bot), vacated))| PlayerRecord {
        name: (*name).to_owned(),
        sha256: bot.sha256().to_owned(),
        params: bot.params().clone(),
        score: result.scores[seat],
        rank: ranks[seat],
        fuel: vacated.usage.fuel,
        fuel_is_partial: vacated.usage.is_fuel_partial,
        move_fuel: vacated.move_fuel,
        log: vacated.log,
        fault: result.fault_of(seat).cloned(),
    });
    Record {
        format: RECORD_FORMAT,
        game: request.conditions.game.name.clone(),
        seed: request.seed.clone(),
        engine: engine_of(request.seats.iter().map(|(_, bot)| *bot)),
        settings: request.conditions.settings.clone(),
        limits: request.conditions.limits,
        terms: Some(request.conditions.terms),
        from_moves: false,
        players: players.collect(),
        rounds,
    }
}
