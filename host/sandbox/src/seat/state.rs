//! All that the host keeps for one seat.

use std::any::Any;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use sutda_rules::{Failure, MoveFuel, Params};
use wasmtime::component::ResourceTable;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

use super::log::Log;
use super::memory::MemoryCap;
use super::meter::Meter;
use super::origins::Origins;
use super::sampler::Sampler;
use super::watchdog::CpuWatch;
use super::{CallReader, Code, MAX_HANDLES, Program, SeatSetup, ShownMemory};

pub(crate) struct State {
    pub meter: Meter,
    pub memory: MemoryCap,
    pub watch: CpuWatch,
    pub log: Log,
    /// It is kept only with the log.
    pub(super) move_fuel: Option<Vec<MoveFuel>>,
    pub params: Params,
    pub random: ChaCha8Rng,
    /// Drawn on first use, since few bots read a clock.
    origins: Option<Origins>,
    pub handles: ResourceTable,
    pub program: Option<Program>,
    pub(super) call_reader: Option<Arc<dyn CallReader>>,
    pub shown_memory: Option<ShownMemory>,
    /// Only in a seat that is profiled.
    pub(super) sampler: Option<Box<Sampler>>,
    /// What the bot's own runtime said of the move that the running hook is about to return.
    pub refused_move: Option<Failure>,
    /// Whatever the game's own imports need.
    pub game: Option<Box<dyn Any + Send>>,
    /// Made on first use: few bots ask for files or arguments, and it is slow to make.
    empty_machine: Option<Box<WasiCtx>>,
}

impl State {
    pub(super) fn new(setup: SeatSetup, code: &Code) -> State {
        let mut handles = ResourceTable::new();
        handles.set_max_capacity(MAX_HANDLES);
        State {
            meter: Meter::new(setup.limits, setup.prices, setup.multiple),
            memory: MemoryCap::new(setup.limits.memory),
            watch: CpuWatch::new(setup.watchdog, setup.cancel),
            log: Log::new(setup.keeps_log),
            move_fuel: setup.keeps_log.then(Vec::new),
            params: setup.params,
            random: ChaCha8Rng::from_seed(setup.random_key),
            origins: (!setup.prices.draws_clocks).then_some(Origins::FIXED),
            handles,
            program: code.program.clone(),
            call_reader: code.call_reader.clone(),
            shown_memory: None,
            sampler: None,
            refused_move: None,
            game: None,
            empty_machine: None,
        }
    }

    pub fn origins(&mut self) -> Origins {
        *self.origins.get_or_insert_with(|| Origins::drawn(self.random.get_seed()))
    }
}

impl WasiView for State {
    /// wasmtime-wasi calls this once for each call that it serves, which is our chance to price it.
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.meter.owe(self.meter.prices.call);
        let ctx = self.empty_machine.get_or_insert_with(|| {
            let mut machine = WasiCtx::builder();
            machine.allow_tcp(false).allow_udp(false).allow_ip_name_lookup(false);
            Box::new(machine.build())
        });
        WasiCtxView { ctx, table: &mut self.handles }
    }
}
