//! The way in: admitting files and playing games.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sutda_profile::Profile;
use sutda_rules::plugin::{self, REFEREE_LIMITS};
use sutda_rules::{
    Conditions, EngineName, Failure, NotReproducible, Outcome, Params, Played, PlayerRecord,
    Record, RecordedPlayer, Retrace, RoundJson, Seed, Stop, StoredGame, Terms, Usage, Void,
    VoidCause, ranks,
};

use crate::admission::{Admission, AdmitOptions};
use crate::bot::{Admitted, Bot, Staff, engine_of};
use crate::built_in::{BuiltIn, built_ins};
use crate::engine::EngineParts;
use crate::error::HostError;
use crate::games::plugin::Host;
use crate::games::{self, Detail, Finished, Occupant, SeatedBot};
use crate::options::Options;
use crate::refusal::{AdmitError, Reason, Rejection};
use crate::runtimes;
use crate::seat::{Sampling, Seat, SeatSetup, Vacated};
use crate::staff::KnownStaff;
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
    staff: KnownStaff,
}

impl Sandbox {
    /// Nothing is compiled until a bot is admitted.
    pub fn new(options: Options) -> Sandbox {
        Sandbox { admission: Admission::new(options), staff: KnownStaff::default() }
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
        let staff = self.staff.of(&self.admission, conditions, options)?;
        let admitted = self.admission.admit(conditions, file_name, bytes, options);
        let mut admitted = admitted.map_err(|rejection| rejection.of(file_name))?;
        if let Some(staff) = &staff {
            let parts = admitted.engine.parts().into_iter().chain(staff.engine_parts());
            admitted.engine = EngineName::of(parts);
        }
        Ok(Bot(Arc::new(Admitted { staff, ..admitted }), Params::default()))
    }

    /// Like [`Sandbox::admit`], for a built-in.
    pub fn admit_built_in(&self, conditions: &Conditions, bot: BuiltIn) -> Result<Bot, AdmitError> {
        self.admit(conditions, bot.file_name, bot.bytes).map_err(AdmitError::of_the_game)
    }

    /// Admits a game's built-ins, and before them the referee of a plug-in.
    ///
    /// # Errors
    /// [`AdmitError::Game`] if one is refused.
    pub fn admit_game(&self, conditions: &Conditions) -> Result<Vec<Bot>, AdmitError> {
        let _kept = self.staff.of(&self.admission, conditions, AdmitOptions::default())?;
        built_ins(&conditions.game).map(|bot| self.admit_built_in(conditions, bot)).collect()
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
        let occupant = |number, bot| match number == seat {
            true => Occupant::Bot(bot),
            false => Occupant::Recorded(recorded.player(number)),
        };
        let follows = Some(&*recorded.record().rounds);
        Ok(record(request, self.play_following(request, Detail::RoundsAndLogs, follows, occupant)?))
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

    /// Like [`StoredGame::record`], with the same errors, for a game that may be a plug-in's.
    pub fn stored_record(
        &self,
        game: &StoredGame,
        again: Option<Record>,
        cancel: Option<&Arc<AtomicBool>>,
    ) -> Result<Record, NotReproducible> {
        let StoredGame { conditions, seed, .. } = game;
        game.record_with(again, &|players| {
            let engine = self.parts().nearest(&conditions.game, &conditions.engine);
            let conditions = &Conditions { engine, ..conditions.clone() };
            let options = AdmitOptions { cancel, ..AdmitOptions::STORED };
            let staff = self.staff.of(&self.admission, conditions, options);
            let staff = staff.map_err(|error| error.to_string())?.ok_or("it has none")?;
            let request = &GameRequest { conditions, seed, seats: &[], cancel };
            let occupants = players.into_iter().map(Occupant::Recorded).collect();
            let finished =
                self.play_plugin(request, &staff, occupants, Detail::RoundsAndLogs, None);
            let Finished { result, rounds, .. } = finished.map_err(|void| void.to_string())?;
            let faults = (0..result.scores.len()).map(|seat| result.fault_of(seat).cloned());
            let (faults, fault_steps) = (faults.collect(), vec![0; result.scores.len()]);
            Ok(Played { scores: result.scores, faults, fault_steps, rounds })
        })
    }

    /// `occupant` gets each seat's number and its bot, which has not started yet.
    fn play(
        &self,
        request: &GameRequest,
        detail: Detail,
        occupant: impl Fn(usize, SeatedBot) -> Occupant,
    ) -> Result<Finished, Void> {
        self.play_following(request, detail, None, occupant)
    }

    /// A plug-in's game stops where it leaves the rounds that it `follows`.
    fn play_following(
        &self,
        request: &GameRequest,
        detail: Detail,
        follows: Option<&[RoundJson]>,
        occupant: impl Fn(usize, SeatedBot) -> Occupant,
    ) -> Result<Finished, Void> {
        let GameRequest { conditions, seed, seats, .. } = *request;
        let seated = |(number, (_, bot)): (usize, &(&str, &Bot))| {
            let setup = self.setup(request, &bot.0, number, detail);
            occupant(number, seated(&bot.0, SeatSetup { params: bot.params().clone(), ..setup }))
        };
        let occupants = seats.iter().enumerate().map(seated).collect();
        if let Some(play) = games::binding(&conditions.game).play {
            return play(conditions, seed, occupants, detail);
        }
        let staff = seats[0].1.0.staff.as_ref().expect("the bots were admitted for this game");
        self.play_plugin(request, staff, occupants, detail, follows)
    }

    fn play_plugin(
        &self,
        request: &GameRequest,
        Staff { game_sha256, referee, places, house }: &Staff,
        occupants: Vec<Occupant>,
        detail: Detail,
        follows: Option<&[RoundJson]>,
    ) -> Result<Finished, Void> {
        let GameRequest { conditions, seed, .. } = *request;
        assert_eq!(conditions.game.sha256(), Some(&**game_sha256), "admitted for another game");
        conditions.game.check_seats(occupants.len()).map_err(|wrong| Void {
            seat: 0,
            hook: plugin::START.to_owned(),
            round: 0,
            cause: VoidCause::Referee(
                format!("{wrong}, and has no bots/ to fill the seats from").into(),
            ),
        })?;
        let names = (occupants.len()..).zip(conditions.game.house_players(occupants.len()));
        let of_the_house = |(number, name)| {
            seated(&house[name], self.setup(request, &house[name], number, Detail::Nothing))
        };
        let setup = SeatSetup {
            limits: REFEREE_LIMITS,
            multiple: referee.multiple(Terms::EqualFuel),
            random_key: seed.referee_key(),
            ..self.setup(request, referee, 0, detail)
        };
        let host = Host {
            referee: &|| seated(referee, setup.clone()),
            places,
            house: names.map(of_the_house).collect(),
            follows,
        };
        games::plugin::play(conditions, seed, occupants, detail, host)
    }

    /// For `bot` in seat `number`, with no parameters.
    fn setup(
        &self,
        request: &GameRequest,
        bot: &Admitted,
        number: usize,
        detail: Detail,
    ) -> SeatSetup {
        SeatSetup {
            limits: request.conditions.limits,
            prices: bot.prices,
            multiple: bot.multiple(request.conditions.terms),
            watchdog: self.admission.options.watchdog,
            params: Params::default(),
            random_key: request.seed.seat_key(number),
            keeps_log: detail == Detail::RoundsAndLogs,
            cancel: request.cancel.cloned(),
        }
    }
}

fn seated(bot: &Admitted, setup: SeatSetup) -> SeatedBot {
    let Admitted { code, indices, .. } = bot;
    SeatedBot { seat: Seat::new(code, setup), code: code.clone(), indices: Arc::clone(indices) }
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
        engine: engine_of(request.seats.iter().map(|(_, bot)| *bot)),
        players: players.collect(),
        rounds,
        ..Record::begun(request.conditions, request.seed, request.seats.len())
    }
}
