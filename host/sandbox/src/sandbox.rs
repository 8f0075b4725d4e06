//! The way in: admitting files and playing games.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use sutda_rules::{
    Failure, GameInfo, Limits, Outcome, PlayerRecord, RECORD_FORMAT, Record, Seed, Settings, Stop,
    Void, VoidCause, ranks,
};

use crate::bot::{Admitted, Bot, sha256};
use crate::built_in::BuiltIn;
use crate::cache::{self, Cache};
use crate::compile_job::Job;
use crate::compiler::Compiler;
use crate::error::HostError;
use crate::file_kind;
use crate::games::{self, Detail, Finished, SeatedBot};
use crate::loader::{self, Loader};
use crate::prices::Prices;
use crate::refusal::{AdmitError, Reason, Rejection};
use crate::revision::Revision;
use crate::runtimes::{self, Runtime, Script};
use crate::seat::{Code, Seat, SeatSetup, Watchdog};
use crate::wit::ComponentizeError;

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
    compiler: Compiler,
    cache: Cache,
    loader: Loader,
    runtime: Mutex<Option<Code>>,
}

impl Sandbox {
    /// Sets up an engine. Nothing is compiled until a bot is admitted.
    pub fn new(options: Options) -> Sandbox {
        let compiler =
            Compiler { program: options.compiler.clone(), cpu_time: options.compile_time };
        let cache = Cache::open(options.cache.clone());
        let loader =
            Loader::new(Prices::RELEASED[0], options.seats, compiler.clone(), cache.clone());
        Sandbox { compiler, cache, loader, runtime: Mutex::new(None), options }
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
        self.cache.problem()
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
        let admitted = self.examine(game, file_name, bytes, options);
        admitted.map(|bot| Bot(Arc::new(bot))).map_err(|rejection| rejection.of(file_name))
    }

    /// Admits a built-in.
    pub fn admit_built_in(&self, bot: &BuiltIn) -> Result<Bot, AdmitError> {
        let game = GameInfo::named(bot.game).expect("built-ins lie in their game's folder");
        self.admit(game, &format!("{}.wasm", bot.name), bot.wasm)
    }

    /// A component that needs no script and plays move for move like `bot`, or `None` if `bot` is
    /// not a script.
    pub fn standalone(&self, bot: &Bot) -> Option<Result<Vec<u8>, ComponentizeError>> {
        let Admitted { game, runtime, code, .. } = &*bot.0;
        let (runtime, program) = runtime.as_ref().zip(code.program.as_ref())?;
        Some(runtimes::language_named(runtime.language)?.standalone(runtime, game, program))
    }

    /// Makes one instance, runs its start-up and throws it away, as every game does for each seat.
    /// The benchmark times this.
    pub fn start_up(&self, bot: &Bot) -> Result<(), Stop> {
        Seat::new(&bot.0.code, self.setup(None)).start(&bot.0.code, |_, _| Ok(()))
    }

    /// Refuses a bot that fails at start-up, and so would forfeit every game.
    pub fn check_start_up(&self, bot: &Bot, file_name: &str) -> Result<(), AdmitError> {
        match self.start_up(bot) {
            Err(Stop::Failed(Failure { message, line, .. })) => {
                let cause = format!("it fails at start-up, before any hook is called: {message}");
                let reason = Reason::new(cause, "Mend that first, or it forfeits every game.");
                Err(Rejection::from(reason.at(line)).of(file_name))
            }
            Err(Stop::Void(VoidCause::Host(why))) => Err(HostError::DuringCall(why).into()),
            // How long it took depends on the machine, and is judged in its games.
            Ok(()) | Err(Stop::Void(_)) => Ok(()),
        }
    }

    fn setup(&self, cancel: Option<&Arc<AtomicBool>>) -> SeatSetup {
        let Options { limits, watchdog, .. } = self.options;
        SeatSetup {
            limits,
            prices: Prices::RELEASED[0],
            watchdog,
            random_key: [0; 32],
            keeps_log: false,
            cancel: cancel.cloned(),
        }
    }

    fn play(&self, table: &Table, detail: Detail) -> Result<Finished, Void> {
        let seated = |(number, (_, bot)): (usize, &(&str, &Bot))| {
            let Admitted { code, indices, prices, .. } = &*bot.0;
            let setup = SeatSetup {
                prices: *prices,
                random_key: table.seed.seat_key(number),
                keeps_log: detail == Detail::Record,
                ..self.setup(table.cancel)
            };
            SeatedBot {
                seat: Seat::new(code, setup),
                code: code.clone(),
                indices: Arc::clone(indices),
            }
        };
        let bots = table.seats.iter().enumerate().map(seated).collect();
        (games::binding(table.game).play)(table.settings, table.seed, bots, detail)
    }

    /// Plays one game and keeps only how each seat fared.
    ///
    /// # Panics
    /// If the number of seats does not suit the game, or a bot was admitted for another game.
    pub fn outcome(&self, table: &Table) -> Result<Vec<Outcome>, Void> {
        Ok(self.play(table, Detail::Outcome)?.outcomes)
    }

    /// Plays one game and keeps all of it. It panics as [`Sandbox::outcome`] does.
    pub fn record(&self, table: &Table) -> Result<Record, Void> {
        let game = self.play(table, Detail::Record)?;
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

    fn examine(
        &self,
        game: &'static GameInfo,
        file_name: &str,
        bytes: &[u8],
        options: AdmitOptions,
    ) -> Result<Admitted, Rejection> {
        let kind = file_kind::kind_of(file_name, bytes)?;
        let sha256 = sha256(bytes);
        let (code, runtime, notes) = if let Some(language) = runtimes::language_of(kind) {
            let runtime = self.revision().runtime();
            let code = self.runtime(&runtime)?;
            let (compiler, setup) = (&self.compiler, self.setup(options.cancel));
            let script = Script {
                game,
                file_name,
                kind,
                bytes,
                runtime: &runtime,
                code: &code,
                compiler,
                setup,
            };
            let prepared = language.prepare(&script)?;
            (code.running(prepared.program), Some(runtime), prepared.notes)
        } else {
            let job = |target| Job::Bot { game: game.name.to_owned(), target };
            let cancel = options.cancel.map(Arc::as_ref);
            let name = format!("{} {sha256}", game.name);
            let (code, survey) = self.loader.load(&name, job, bytes, cancel)?;
            if !options.is_stored {
                survey.check()?;
            }
            (code, None, Vec::new())
        };
        let indices =
            (games::binding(game).find_hooks)(&code.component).map_err(loader::link_failure)?;
        Ok(Admitted { game, sha256, notes, prices: Prices::RELEASED[0], runtime, code, indices })
    }

    /// All scripts share a runtime, so no one caller may cancel its compile.
    fn runtime(&self, Runtime { language, module, .. }: &Runtime) -> Result<Code, Rejection> {
        let mut loaded = self.runtime.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(code) = &*loaded {
            return Ok(code.clone());
        }
        let name = format!("runtime {}", self.revision().fingerprint());
        let job = |target| Job::Runtime { language: (*language).to_owned(), target };
        match self.loader.load(&name, job, module, None) {
            Err(Rejection::Refused(Reason { cause, .. })) => {
                Err(HostError::Runtime { language, cause }.into())
            }
            other => Ok(loaded.insert(other?.0).clone()),
        }
    }
}
