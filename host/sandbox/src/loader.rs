//! From a file to code that is ready to run, by way of the cache, on an engine that has room for it.

use std::fs::File;
use std::hash::Hash;
use std::os::fd::AsRawFd;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use wasmtime::Engine;
use wasmtime::component::{Component, InstancePre};
use xxhash_rust::xxh3::Xxh3;

use crate::admit::{self, Rejection, Survey};
use crate::cache::{self, Cache};
use crate::child::{self, Job};
use crate::compiler::Compiler;
use crate::engine::{self, Layout, Machine};
use crate::seat::State;
use crate::{HostError, Options, fingerprint, system};

#[derive(Clone)]
pub(crate) struct Loaded {
    pub component: InstancePre<State>,
    pub survey: Survey,
}

pub(crate) struct Loader {
    pub compiler: Compiler,
    pub cache: Cache,
    /// `None` where the system refuses the pool's address space.
    pooled: Option<Machine>,
    /// By layout, for bots that cannot use the pool. Results are the same on all.
    on_demand: [OnceLock<Machine>; 3],
}

impl Loader {
    pub fn new(options: &Options) -> Loader {
        let pool = || Machine::new(&engine::pooled_config(options.seats, &options.limits)).ok();
        Loader {
            compiler: Compiler {
                program: options.compiler.clone(),
                cpu_time: options.compile_time,
            },
            cache: Cache::open(options.cache.clone()),
            pooled: if system::is_address_space_limited() { None } else { pool() },
            on_demand: Default::default(),
        }
    }

    /// `name` stands for the job and its input in the cache.
    pub fn load(
        &self,
        name: &str,
        job: impl FnOnce(Layout) -> Job,
        input: &[u8],
        cancel: Option<&AtomicBool>,
    ) -> Result<Loaded, Rejection> {
        let layout = if system::is_address_space_limited() {
            Layout::Compact
        } else if system::are_files_scarce() {
            Layout::Copied
        } else {
            Layout::Mapped
        };
        let key = self.cache_key(name, layout)?;
        let cached = self.cache.get(key).and_then(|entry| self.open(&entry, layout).ok());
        let (machine, component, survey) = match cached {
            Some(opened) => opened,
            None => {
                let artifact = self.compiler.run(&job(layout), input, cancel)?;
                self.cache.put(key, &artifact);
                // SAFETY: our own child has just compiled it.
                unsafe { self.copy(&artifact, layout) }?
            }
        };
        // Left to the first game, this could find no file to spare.
        component.initialize_copy_on_write_image().map_err(HostError::from)?;
        let component = machine.linker.instantiate_pre(&component).map_err(link_failure)?;
        Ok(Loaded { component, survey })
    }

    fn cache_key(&self, name: &str, layout: Layout) -> Result<cache::Key, HostError> {
        let machine = self.pool_for(layout).map_or_else(|| self.on_demand(layout), Ok)?;
        let mut settings = Xxh3::new();
        machine.engine().precompile_compatibility_hash().hash(&mut settings);
        let (release, protocol) = (env!("CARGO_PKG_VERSION"), child::PROTOCOL);
        let (engine, settings) = (fingerprint(), settings.digest());
        Ok(cache::Key::of(&format!("{release} {protocol} {engine} {settings:x} {name}")))
    }

    fn open(
        &self,
        entry: &cache::Entry,
        layout: Layout,
    ) -> wasmtime::Result<(&Machine, Component, Survey)> {
        if layout != Layout::Mapped {
            // SAFETY: our own child compiled it, only this user can write the cache, and its
            // checksum has just been checked.
            return Ok(unsafe { self.copy(&entry.read()?, layout) }?);
        }
        let survey = Survey::from_bytes(entry.last_bytes()?);
        let path = path_of(&entry.file);
        // SAFETY: as above, and an entry is only ever replaced by a rename, never changed.
        let map = |engine: &Engine| unsafe { Component::deserialize_file(engine, &path) };
        let (machine, component) = self.place(layout, map)?;
        Ok((machine, component, survey))
    }

    /// # Safety
    /// `artifact` must be an answer of the compile child.
    unsafe fn copy(
        &self,
        artifact: &[u8],
        layout: Layout,
    ) -> Result<(&Machine, Component, Survey), HostError> {
        let (code, survey) = artifact.split_last_chunk().expect("the child adds a survey");
        // SAFETY: the caller vouches for it.
        let copy = |engine: &Engine| unsafe { Component::deserialize(engine, code) };
        let (machine, component) = self.place(layout, copy)?;
        Ok((machine, component, Survey::from_bytes(*survey)))
    }

    /// Tries the pooled engine first, which refuses a bot that does not fit one of its slots.
    fn place(
        &self,
        layout: Layout,
        load: impl Fn(&Engine) -> wasmtime::Result<Component>,
    ) -> Result<(&Machine, Component), HostError> {
        if let Some(pooled) = self.pool_for(layout)
            && let Ok(component) = load(pooled.engine())
        {
            return Ok((pooled, component));
        }
        let machine = self.on_demand(layout)?;
        Ok((machine, load(machine.engine())?))
    }

    fn pool_for(&self, layout: Layout) -> Option<&Machine> {
        self.pooled.as_ref().filter(|_| layout == Layout::Mapped)
    }

    /// A failure is not remembered, since a server outlives a moment's shortage.
    fn on_demand(&self, layout: Layout) -> Result<&Machine, HostError> {
        let slot = &self.on_demand[layout as usize];
        if let Some(machine) = slot.get() {
            return Ok(machine);
        }
        let machine = Machine::new(&layout.config())?;
        Ok(slot.get_or_init(|| machine))
    }
}

/// The name of an open file, which is still the one that was checked whatever its path is now.
fn path_of(file: &File) -> String {
    format!("/dev/fd/{}", file.as_raw_fd())
}

pub(crate) fn link_failure(error: wasmtime::Error) -> Rejection {
    if system::is_failure(&error) {
        HostError::from(error).into()
    } else {
        admit::does_not_link(&error).into()
    }
}
