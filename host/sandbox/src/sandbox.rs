//! The way in: admitting files and playing games.

use std::fs::File;
use std::hash::Hash;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sutda_rules::{
    GameInfo, Limits, Outcome, PlayerRecord, RECORD_FORMAT, Record, Seed, Settings, Stop, Void,
    ranks,
};
use wasmtime::Engine;
use wasmtime::component::{Component, InstancePre};
use xxhash_rust::xxh3::Xxh3;

use crate::admit::{self, Reason, Rejection};
use crate::bot::Parts;
use crate::cache::{self, Cache};
use crate::child::{Compiler, Job};
use crate::engine::{self, Machine, fingerprint};
use crate::games::{self, Detail};
use crate::seat::{Seat, State, Terms, Watchdog};
use crate::{AdmitError, Bot, BuiltIn, FileKind, script, sha256};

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
    /// How much real time each seat may take.
    pub watchdog: Watchdog,
    /// How many seats may be in play at once, over all threads.
    pub seats: usize,
    /// A program that calls [`crate::child_main`] when given [`crate::CHILD_COMMAND`].
    pub compiler: PathBuf,
    /// How long compiling one bot may take.
    pub compile_time: std::time::Duration,
    /// Where compiled bots are kept, if anywhere.
    pub cache: Option<PathBuf>,
}

impl Options {
    /// The defaults, with room for one full table.
    pub fn new(compiler: PathBuf) -> Options {
        Options {
            limits: Limits::default(),
            watchdog: Watchdog::default(),
            seats: 16,
            compiler,
            compile_time: std::time::Duration::from_secs(120),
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

/// Admits bots and plays their games. Share one between all threads.
pub struct Sandbox {
    options: Options,
    pub(crate) compiler: Compiler,
    cache: Cache,
    /// `None` where the system refuses the pool's address space.
    pooled: Option<Machine>,
    /// For the rare bot that does not fit a slot of the pool. Results are the same on both.
    on_demand: OnceLock<Result<Machine, HostError>>,
    runtime: Mutex<Option<InstancePre<State>>>,
}

impl Sandbox {
    /// Sets up an engine. Nothing is compiled until a bot is admitted.
    pub fn new(options: Options) -> Sandbox {
        Sandbox {
            compiler: Compiler { program: options.compiler.clone(), time: options.compile_time },
            cache: Cache::open(options.cache.clone()),
            pooled: Machine::new(&engine::pooled_config(options.seats, &options.limits)).ok(),
            on_demand: OnceLock::new(),
            runtime: Mutex::new(None),
            options,
        }
    }

    /// What each seat may spend.
    pub fn limits(&self) -> Limits {
        self.options.limits
    }

    /// Why compiled bots are not being kept, if someone could mend that.
    pub fn cache_problem(&self) -> Option<&str> {
        self.cache.problem()
    }

    /// Checks and compiles a file. Its name gives the language, and appears in errors and faults.
    pub fn admit(
        &self,
        game: &'static GameInfo,
        file_name: &str,
        bytes: &[u8],
    ) -> Result<Bot, AdmitError> {
        let parts = admit::kind_of(file_name, bytes).and_then(|kind| match kind {
            FileKind::Wasm => self.admit_wasm(game, bytes),
            script => script::admit(self, game, file_name, script, bytes),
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
        Some(script::standalone(bot.0.game, program).map_err(HostError))
    }

    /// Makes one instance, runs its start-up and throws it away, as every game does for each seat.
    /// The benchmark times this.
    pub fn start_up(&self, bot: &Bot) -> Result<(), Stop> {
        self.lone_seat(&bot.0, self.options.limits).start(&bot.0, |_, _| Ok(()))
    }

    /// A seat at no table.
    pub(crate) fn lone_seat(&self, bot: &Parts, limits: Limits) -> Seat {
        let watchdog = self.options.watchdog;
        Seat::new(
            bot,
            Terms { limits, watchdog, random_key: [0; 32], keeps_log: false, cancel: None },
        )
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
            engine: fingerprint().to_owned(),
            settings: table.settings.clone(),
            limits: self.options.limits,
            players: players.collect(),
            rounds: game.rounds,
        })
    }

    fn admit_wasm(&self, game: &'static GameInfo, bytes: &[u8]) -> Result<Parts, Rejection> {
        let hash = sha256(bytes);
        let job = Job::Bot { game: game.name.to_owned() };
        let component = self.compiled(&format!("{} {hash}", game.name), &job, bytes)?;
        Parts::new(game, hash, component).map_err(|error| admit::does_not_link(&error).into())
    }

    /// The JavaScript runtime, which all scripts share.
    pub(crate) fn runtime(&self) -> Result<InstancePre<State>, HostError> {
        let mut runtime = self.runtime.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(runtime) = &*runtime {
            return Ok(runtime.clone());
        }
        match self.compiled("runtime", &Job::Runtime, &[]) {
            Ok(compiled) => Ok(runtime.insert(compiled).clone()),
            Err(Rejection::Host(error)) => Err(error),
            Err(Rejection::Refused(Reason { cause, .. })) => {
                Err(HostError(format!("cannot compile the JavaScript runtime: {cause}")))
            }
        }
    }

    fn compiled(
        &self,
        name: &str,
        job: &Job,
        input: &[u8],
    ) -> Result<InstancePre<State>, Rejection> {
        let key = self.cache_key(name)?;
        let (machine, component) = match self.cache.get(key).and_then(|entry| self.map(&entry).ok())
        {
            Some(loaded) => loaded,
            None => {
                let artifact = self.compiler.run(job, input)?;
                self.cache.put(key, &artifact);
                // SAFETY: our own child has just compiled it.
                self.load(|engine| unsafe { Component::deserialize(engine, &artifact) })?
            }
        };
        machine.linker.instantiate_pre(&component).map_err(|e| admit::does_not_link(&e).into())
    }

    fn cache_key(&self, name: &str) -> Result<cache::Key, HostError> {
        let machine = self.pooled.as_ref().map_or_else(|| self.on_demand(), Ok)?;
        let mut settings = Xxh3::new();
        machine.engine().precompile_compatibility_hash().hash(&mut settings);
        let release = env!("CARGO_PKG_VERSION");
        Ok(cache::Key::of(&format!("{release} {} {:x} {name}", fingerprint(), settings.digest())))
    }

    fn map(&self, entry: &File) -> Result<(&Machine, Component), HostError> {
        // The name of the open file, which is still the one that was checked whatever its path is now.
        let path = format!("/dev/fd/{}", entry.as_raw_fd());
        // SAFETY: our own child compiled it, only this user can write the cache, its checksum has just
        // been checked, and an entry is only ever replaced by a rename, never changed.
        self.load(|engine| unsafe { Component::deserialize_file(engine, &path) })
    }

    /// For the pool if it fits a slot there.
    fn load(
        &self,
        load: impl Fn(&Engine) -> wasmtime::Result<Component>,
    ) -> Result<(&Machine, Component), HostError> {
        if let Some(pooled) = &self.pooled
            && let Ok(component) = load(pooled.engine())
        {
            return Ok((pooled, component));
        }
        let machine = self.on_demand()?;
        Ok((machine, load(machine.engine())?))
    }

    fn on_demand(&self) -> Result<&Machine, HostError> {
        let machine = self.on_demand.get_or_init(|| Ok(Machine::new(&engine::config())?));
        machine.as_ref().map_err(Clone::clone)
    }
}
