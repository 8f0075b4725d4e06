//! The way in: admitting files and playing games.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use sutda_rules::{
    Failure, GameInfo, Limits, Outcome, PlayerRecord, RECORD_FORMAT, Record, Seed, Settings, Stop,
    Void, VoidCause, ranks,
};

use crate::admit::{self, Reason, Rejection};
use crate::bot::Parts;
use crate::child::Job;
use crate::games::{self, Detail};
use crate::loader::{self, Loaded, Loader};
use crate::seat::{Seat, Terms, Watchdog};
use crate::{AdmitError, Bot, BuiltIn, FileKind, Revision, cache, script, sha256};

/// A failure of this machine or program, for which no bot is to blame.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct HostError(pub(crate) String);

impl From<wasmtime::Error> for HostError {
    fn from(error: wasmtime::Error) -> HostError {
        HostError(format!("{error:#}"))
    }
}

/// How a [`Sandbox`] is set up.
#[derive(Clone, Debug)]
pub struct Options {
    /// What each seat may spend.
    pub limits: Limits,
    /// Which engine plays.
    pub revision: Revision,
    /// How much CPU time each seat may take.
    pub watchdog: Watchdog,
    /// How many seats may be in play at once, over all threads.
    pub seats: usize,
    /// A program that calls [`crate::child_main`] when given [`crate::CHILD_COMMAND`].
    pub compiler: PathBuf,
    /// How much CPU time compiling one bot may take.
    pub compile_time: std::time::Duration,
    /// Where compiled bots are kept, if anywhere.
    pub cache: Option<PathBuf>,
}

impl Options {
    /// The defaults, with room for one full table.
    pub fn new(compiler: PathBuf) -> Options {
        Options {
            limits: Limits::default(),
            revision: Revision::Current,
            watchdog: Watchdog::default(),
            seats: 16,
            compiler,
            compile_time: std::time::Duration::from_secs(240),
            cache: cache::cache_folder(),
        }
    }
}

/// One game that is about to be played.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// The game. Every bot must have been admitted for it, by the same sandbox.
    pub game: &'static GameInfo,
    /// Its settings.
    pub settings: &'a Settings,
    /// This game's own seed.
    pub seed: &'a Seed,
    /// Each seat's name and bot.
    pub seats: &'a [(&'a str, &'a Bot)],
    /// Setting it makes a slow game void within a few hundredths of a second.
    pub cancel: Option<&'a Arc<AtomicBool>>,
}

/// What is special about one admission.
#[derive(Clone, Copy, Default)]
pub struct AdmitOptions<'a> {
    /// Setting it ends a compile within a tenth of a second.
    pub cancel: Option<&'a Arc<AtomicBool>>,
    /// The bot has stored games, so a check that an earlier release lacked must not shut it out.
    pub is_stored: bool,
}

/// Admits bots and plays their games. Share one between all threads.
pub struct Sandbox {
    options: Options,
    pub(crate) loader: Loader,
    runtime: Mutex<Option<Loaded>>,
}

impl Sandbox {
    /// Sets up an engine. Nothing is compiled until a bot is admitted.
    pub fn new(options: Options) -> Sandbox {
        Sandbox { loader: Loader::new(&options), runtime: Mutex::new(None), options }
    }

    /// What each seat may spend.
    pub fn limits(&self) -> Limits {
        self.options.limits
    }

    /// Which engine plays.
    pub fn revision(&self) -> Revision {
        self.options.revision
    }

    /// Why compiled bots are not being kept, if someone could mend that.
    pub fn cache_problem(&self) -> Option<&str> {
        self.loader.cache.problem()
    }

    /// Checks and compiles a file. Its name gives the language, and appears in errors and faults.
    pub fn admit(
        &self,
        game: &'static GameInfo,
        file_name: &str,
        bytes: &[u8],
    ) -> Result<Bot, AdmitError> {
        self.admit_with(game, file_name, bytes, AdmitOptions::default())
    }

    /// Like [`Sandbox::admit`].
    pub fn admit_with(
        &self,
        game: &'static GameInfo,
        file_name: &str,
        bytes: &[u8],
        options: AdmitOptions,
    ) -> Result<Bot, AdmitError> {
        let parts = admit::kind_of(file_name, bytes).and_then(|kind| match kind {
            FileKind::Wasm => self.admit_wasm(game, bytes, options),
            script => script::admit(self, game, file_name, script, bytes, options.cancel),
        });
        parts.map(|parts| Bot(Arc::new(parts))).map_err(|rejection| rejection.of(file_name))
    }

    /// Admits a built-in.
    pub fn admit_built_in(&self, bot: &BuiltIn) -> Result<Bot, AdmitError> {
        let game = GameInfo::named(bot.game).expect("built-ins lie in their game's folder");
        self.admit(game, &format!("{}.wasm", bot.name), bot.wasm)
    }

    /// A component that needs no script and plays move for move like `bot`, or `None` if `bot` is
    /// not a script.
    pub fn standalone(&self, bot: &Bot) -> Option<Result<Vec<u8>, HostError>> {
        let program = bot.0.program.as_ref()?;
        Some(script::standalone(self.revision().runtime(), bot.0.game, program).map_err(HostError))
    }

    /// Makes one instance, runs its start-up and throws it away, as every game does for each seat.
    /// The benchmark times this.
    pub fn start_up(&self, bot: &Bot) -> Result<(), Stop> {
        self.lone_seat(&bot.0, self.options.limits, None).start(&bot.0, |_, _| Ok(()))
    }

    /// Refuses a bot that fails at start-up, and so would forfeit every game.
    pub fn check_start_up(&self, bot: &Bot, file_name: &str) -> Result<(), AdmitError> {
        match self.start_up(bot) {
            Err(Stop::Failed(Failure { message, line, .. })) => {
                let cause = format!("it fails at start-up, before any hook is called: {message}");
                let reason = Reason::new(cause, "Mend that first, or it forfeits every game.");
                Err(Rejection::from(reason.at(line)).of(file_name))
            }
            Err(Stop::Void(VoidCause::Host(why))) => Err(HostError(why).into()),
            // How long it took depends on the machine, and is judged in its games.
            Ok(()) | Err(Stop::Void(_)) => Ok(()),
        }
    }

    /// A seat at no table.
    pub(crate) fn lone_seat(
        &self,
        bot: &Parts,
        limits: Limits,
        cancel: Option<&Arc<AtomicBool>>,
    ) -> Seat {
        let (watchdog, cancel) = (self.options.watchdog, cancel.cloned());
        Seat::new(bot, Terms { limits, watchdog, random_key: [0; 32], keeps_log: false, cancel })
    }

    /// Plays one game and keeps only how each seat fared.
    ///
    /// # Panics
    /// If the number of seats does not suit the game, or a bot was admitted for another game.
    pub fn outcome(&self, table: &Table) -> Result<Vec<Outcome>, Void> {
        Ok((games::binding(table.game).play)(&self.options, table, Detail::Outcome)?.outcomes)
    }

    /// Plays one game and keeps all of it. It panics as [`Sandbox::outcome`] does.
    pub fn record(&self, table: &Table) -> Result<Record, Void> {
        let game = (games::binding(table.game).play)(&self.options, table, Detail::Record)?;
        let scores: Vec<_> = game.outcomes.iter().map(|outcome| outcome.score).collect();
        let seats = table.seats.iter().zip(game.outcomes).zip(game.logs).zip(ranks(&scores));
        let players = seats.map(|((((name, bot), outcome), log), rank)| PlayerRecord {
            name: (*name).to_owned(),
            sha256: bot.sha256().to_owned(),
            score: outcome.score,
            rank,
            fuel: outcome.usage.fuel,
            fuel_is_partial: outcome.usage.is_fuel_partial,
            log,
            fault: outcome.fault,
        });
        Ok(Record {
            format: RECORD_FORMAT,
            game: table.game.name.to_owned(),
            seed: table.seed.clone(),
            engine: self.revision().fingerprint().to_owned(),
            settings: table.settings.clone(),
            limits: self.options.limits,
            players: players.collect(),
            rounds: game.rounds,
        })
    }

    fn admit_wasm(
        &self,
        game: &'static GameInfo,
        bytes: &[u8],
        options: AdmitOptions,
    ) -> Result<Parts, Rejection> {
        let hash = sha256(bytes);
        let job = |layout| Job::Bot { game: game.name.to_owned(), layout };
        let cancel = options.cancel.map(Arc::as_ref);
        let loaded = self.loader.load(&format!("{} {hash}", game.name), job, bytes, cancel)?;
        if !options.is_stored {
            loaded.survey.check()?;
        }
        Parts::new(game, hash, loaded).map_err(loader::link_failure)
    }

    /// The JavaScript runtime. All scripts share it, so no one caller may cancel its compile.
    pub(crate) fn runtime(&self) -> Result<Loaded, Rejection> {
        let mut runtime = self.runtime.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(runtime) = &*runtime {
            return Ok(runtime.clone());
        }
        let revision = self.revision();
        let name = format!("runtime {}", revision.fingerprint());
        match self.loader.load(&name, |layout| Job::Runtime { revision, layout }, &[], None) {
            Err(Rejection::Refused(Reason { cause, .. })) => {
                Err(HostError(format!("cannot compile the JavaScript runtime: {cause}")).into())
            }
            other => Ok(runtime.insert(other?).clone()),
        }
    }
}
