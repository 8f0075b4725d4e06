//! From a file to code that is ready to run, by way of the cache.

use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use sutda_system::files::path_of_open;
use sutda_system::process::{IS_UNTOUCHED_MEMORY_FREE, is_address_space_limited};
use wasmtime::component::{Component, Linker};
use wasmtime::{Config, Engine};
use xxhash_rust::xxh3::Xxh3;

use crate::cache::{self, Cache};
use crate::compile_job::{Job, compiler_version};
use crate::compiler::Compiler;
use crate::component::{self, Survey};
use crate::error::HostError;
use crate::prices::Prices;
use crate::refusal::Rejection;
use crate::seat::{Code, State};
use crate::wasmtime_config::{Layout, Target, pooled_config, ticking_engine};
use crate::{games, imports, runtimes, system};

/// Loads code for one price list, since a price is compiled into the code.
pub(crate) struct Loader {
    prices: Prices,
    compiler: Compiler,
    cache: Cache,
    /// `None` where the system refuses the pool's address space, or would set memory aside for it.
    pooled: Option<Linker<State>>,
    /// By layout, for bots that cannot use the pool. Results are the same on all.
    on_demand: [OnceLock<Linker<State>>; 3],
}

/// Where the instances of some code are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Room {
    /// In the pool, if they fit its slots.
    Pool,
    /// Each by itself. The pool is sized for the entered seats, and a plug-in's game has more
    /// instances than those.
    Own,
}

/// A component, and the linker of the wasmtime engine that holds it.
type Placed<'a> = (&'a Linker<State>, Component, Survey);

impl Loader {
    /// Its pool has room for `seats` instances at once.
    pub fn new(prices: Prices, seats: usize, compiler: Compiler, cache: Cache) -> Loader {
        let pool = || full_linker(&pooled_config(seats, &prices)).ok();
        let has_room = IS_UNTOUCHED_MEMORY_FREE && !is_address_space_limited();
        let pooled = if has_room { pool() } else { None };
        Loader { prices, compiler, cache, pooled, on_demand: Default::default() }
    }

    /// `name` stands for the job and its input in the cache.
    pub fn load(
        &self,
        name: &str,
        job: impl FnOnce(Target) -> Job,
        input: &[u8],
        room: Room,
        cancel: Option<&AtomicBool>,
    ) -> Result<(Code, Survey), Rejection> {
        let layout = if is_address_space_limited() {
            Layout::Compact
        } else if system::are_files_scarce() {
            Layout::Copied
        } else {
            Layout::Mapped
        };
        let key = self.cache_key(name, layout)?;
        let cached = self.cache.get(key).and_then(|entry| self.open(&entry, layout, room).ok());
        let (linker, component, survey) = match cached {
            Some(opened) => opened,
            None => {
                let artifact = self.compiler.run(&job(self.target(layout)), input, cancel)?;
                self.cache.put(key, &artifact);
                // SAFETY: our own child has just compiled it.
                unsafe { self.copy(&artifact, layout, room) }?
            }
        };
        // Left to the first game, this could find no file to spare.
        component.initialize_copy_on_write_image().map_err(HostError::from)?;
        let component = linker.instantiate_pre(&component).map_err(link_failure)?;
        Ok((Code::new(component, survey.instance_bytes), survey))
    }

    fn cache_key(&self, name: &str, layout: Layout) -> Result<cache::Key, HostError> {
        let linker = self.pool_for(layout).map_or_else(|| self.on_demand(layout), Ok)?;
        let mut settings = Xxh3::new();
        linker.engine().precompile_compatibility_hash().hash(&mut settings);
        let (version, settings) = (compiler_version(), settings.digest());
        Ok(cache::Key::of(&format!("{version} {:?} {settings:x} {name}", self.target(layout))))
    }

    fn target(&self, layout: Layout) -> Target {
        Target { layout, slow_instruction: self.prices.slow_instruction }
    }

    fn open(
        &self,
        entry: &cache::Entry,
        layout: Layout,
        room: Room,
    ) -> wasmtime::Result<Placed<'_>> {
        // By its own name, it might no longer be the file that was checked.
        let Some(path) = path_of_open(&entry.file).filter(|_| layout == Layout::Mapped) else {
            // SAFETY: our own child compiled it, only this user can write the cache, and its
            // checksum has just been checked.
            return Ok(unsafe { self.copy(&entry.read()?, layout, room) }?);
        };
        let survey = Survey::from_bytes(entry.last_bytes()?);
        // SAFETY: as above, and an entry is only ever replaced by a rename, never changed.
        let map = |engine: &Engine| unsafe { Component::deserialize_file(engine, &path) };
        Ok(self.place(layout, room, survey, map)?)
    }

    /// # Safety
    /// `artifact` must be an answer of the compile child.
    unsafe fn copy(
        &self,
        artifact: &[u8],
        layout: Layout,
        room: Room,
    ) -> Result<Placed<'_>, HostError> {
        let (code, survey) = artifact.split_last_chunk().expect("the child adds a survey");
        // SAFETY: the caller vouches for it.
        let copy = |engine: &Engine| unsafe { Component::deserialize(engine, code) };
        self.place(layout, room, Survey::from_bytes(*survey), copy)
    }

    /// Tries the pool first, which refuses a bot that does not fit one of its slots.
    fn place(
        &self,
        layout: Layout,
        room: Room,
        survey: Survey,
        load: impl Fn(&Engine) -> wasmtime::Result<Component>,
    ) -> Result<Placed<'_>, HostError> {
        if let Some(pooled) =
            self.pool_for(layout).filter(|_| room == Room::Pool && !survey.outgrows_pool)
            && let Ok(component) = load(pooled.engine())
        {
            return Ok((pooled, component, survey));
        }
        let linker = self.on_demand(layout)?;
        Ok((linker, load(linker.engine())?, survey))
    }

    fn pool_for(&self, layout: Layout) -> Option<&Linker<State>> {
        self.pooled.as_ref().filter(|_| layout == Layout::Mapped)
    }

    /// A failure is not remembered, since a server outlives a moment's shortage.
    fn on_demand(&self, layout: Layout) -> Result<&Linker<State>, HostError> {
        let slot = &self.on_demand[layout as usize];
        if let Some(linker) = slot.get() {
            return Ok(linker);
        }
        let linker = full_linker(&self.target(layout).config())?;
        Ok(slot.get_or_init(|| linker))
    }
}

/// A new wasmtime engine, with everything that a bot or a runtime may import.
fn full_linker(config: &Config) -> wasmtime::Result<Linker<State>> {
    let mut linker = imports::linker(&ticking_engine(config)?)?;
    games::BINDINGS.iter().try_for_each(|binding| (binding.link)(&mut linker))?;
    runtimes::link(&mut linker)?;
    Ok(linker)
}

pub(crate) fn link_failure(error: wasmtime::Error) -> Rejection {
    if system::is_failure(&error) {
        HostError::from(error).into()
    } else {
        component::does_not_link(&error).into()
    }
}
