//! From a file to a [`crate::Bot`].

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sutda_rules::{Conditions, Terms};
use xxhash_rust::xxh3::xxh3_128;

use crate::bot::{Admitted, sha256};
use crate::cache::Cache;
use crate::compile_job::Job;
use crate::compiler::Compiler;
use crate::error::HostError;
use crate::file_kind::Contents;
use crate::loader::{self, Loader, Room};
use crate::options::Options;
use crate::refusal::{Reason, Rejection};
use crate::runtimes::{self, Runtime, Script};
use crate::seat::{Code, SeatSetup};
use crate::{component, file_kind, games};

/// What is special about one admission.
#[derive(Clone, Copy, Default)]
pub struct AdmitOptions<'a> {
    /// Setting it ends a compile within a tenth of a second.
    pub cancel: Option<&'a Arc<AtomicBool>>,
    /// The bot has stored games, so a check that an earlier release lacked must not shut it out.
    pub is_stored: bool,
    /// A compiled bot is made slower, at the same fuel, so that [`crate::Sandbox::profile`] can tell
    /// a function's fuel from that of the ones that it calls.
    pub is_for_profile: bool,
}

impl AdmitOptions<'_> {
    /// For a bot with stored games, where nobody will cancel.
    pub const STORED: Self = AdmitOptions { cancel: None, is_stored: true, is_for_profile: false };
}

pub(crate) struct Admission {
    pub options: Options,
    pub cache: Cache,
    compiler: Compiler,
    /// For each price list, once a bot has needed it.
    loaded: Vec<OnceLock<Loaded>>,
}

struct Loaded {
    loader: Loader,
    /// For each runtime and each [`Room`], once a script has needed it.
    runtimes: Vec<[Mutex<Option<Code>>; 2]>,
}

impl Admission {
    pub fn new(options: Options) -> Admission {
        Admission {
            cache: Cache::open(options.cache.clone()),
            compiler: Compiler {
                program: options.compiler.clone(),
                cpu_time: options.compile_time,
            },
            loaded: options.parts.prices.iter().map(|_| OnceLock::new()).collect(),
            options,
        }
    }

    pub fn admit(
        &self,
        conditions: &Conditions,
        file_name: &str,
        bytes: &[u8],
        AdmitOptions { cancel, is_stored, is_for_profile }: AdmitOptions,
    ) -> Result<Admitted, Rejection> {
        let Conditions { game, engine, limits, terms, .. } = conditions;
        let Contents { kind, project } = file_kind::open(file_name, bytes, game)?;
        let chosen = self.options.parts.choose(game, engine, kind)?;
        let prices = self.options.parts.prices[chosen.prices];
        let loaded = self.loaded(chosen.prices);
        let room = if games::binding(game).play.is_some() { Room::Pool } else { Room::Own };
        let sha256 = sha256(bytes);
        let main = project.as_ref().map_or(bytes, |project| &project.files[&project.main]);

        let (code, runtime, mut notes) = match runtimes::language_of(kind).zip(chosen.runtime) {
            Some((language, position)) => {
                let runtime = &self.options.parts.runtimes[position];
                let code = &loaded.runtime(position, runtime, room, self.options.on_long_wait)?;
                let setup =
                    SeatSetup::alone(*limits, prices, self.options.watchdog, cancel.cloned());
                let compiler = &self.compiler;
                let script = Script {
                    game,
                    // A record holds no path.
                    file_name: file_name.rsplit(std::path::is_separator).next().unwrap_or_default(),
                    bytes: main,
                    project: project.as_ref(),
                    is_stored,
                    runtime,
                    translator: chosen.translator,
                    code,
                    compiler,
                    setup,
                };
                let prepared = language.prepare(&script).map_err(|it| script.placed(it))?;
                let code = code.running(Arc::new(prepared.program)).read_by(prepared.call_reader);
                (code, Some(*runtime), prepared.notes)
            }
            None => {
                let name = format!("{} {sha256} {is_for_profile}", game.interface);
                let job =
                    |target| Job::Bot { game: game.interface.to_owned(), target, is_for_profile };
                let (code, survey) =
                    loaded.loader.load(&name, job, main, room, cancel.map(Arc::as_ref))?;
                if !is_stored {
                    survey.check()?;
                }
                let is_dearer = *terms == Terms::EqualWork;
                let note = is_dearer.then(|| component::interpreter_note(main, &prices)).flatten();
                (code, None, Vec::from_iter(note))
            }
        };
        let is_project = project.is_some();
        notes.extend(project.into_iter().flat_map(|project| project.notes));
        let indices =
            (games::binding(game).find_hooks)(&code.component).map_err(loader::link_failure)?;
        let (game, engine) = (Arc::clone(game), chosen.name);
        Ok(Admitted {
            game,
            engine,
            sha256,
            notes,
            is_project,
            prices,
            runtime,
            code,
            indices,
            staff: None,
        })
    }

    fn loaded(&self, prices: usize) -> &Loaded {
        let Options { parts, seats, .. } = &self.options;
        self.loaded[prices].get_or_init(|| Loaded {
            loader: Loader::new(
                parts.prices[prices],
                *seats,
                self.compiler.clone(),
                self.cache.clone(),
            ),
            runtimes: parts.runtimes.iter().map(|_| Default::default()).collect(),
        })
    }
}

impl Loaded {
    /// All scripts share a runtime, so no one caller may cancel its compile.
    fn runtime(
        &self,
        position: usize,
        runtime: &Runtime,
        room: Room,
        on_long_wait: fn(&str),
    ) -> Result<Code, Rejection> {
        let mut slot =
            self.runtimes[position][room as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(code) = &*slot {
            return Ok(code.clone());
        }
        let Runtime { language, module, .. } = runtime;
        let name = format!("runtime {language} {:x}", xxh3_128(module));
        let job = |target| {
            if let Some(why) = runtimes::language_named(language).and_then(|it| it.long_compile()) {
                on_long_wait(why);
            }
            Job::Runtime { target }
        };
        match self.loader.load(&name, job, module, room, None) {
            Err(Rejection::Refused(Reason { cause, .. })) => {
                Err(HostError::Runtime { language, cause }.into())
            }
            other => Ok(slot.insert(other?.0).clone()),
        }
    }
}
