//! One bot in one game: its store, and the limits on every call into it.

mod backtrace;
mod code;
mod diagnosis;
mod log;
mod memory;
mod meter;
mod origins;
mod stack;
mod state;
mod watchdog;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sutda_rules::{Failure, FaultKind, Limits, LogEntry, Stop, Usage};
use wasmtime::component::Instance;
use wasmtime::{AsContextMut, Store, UpdateDeadline};

pub(crate) use backtrace::MAX_FRAMES;
pub(crate) use code::{Code, Program, STARTUP_INTERFACE};
pub(crate) use diagnosis::Halt;
pub(crate) use log::{Log, Stream};
pub(crate) use meter::{Allowance, charge, clock, fuel_left, sleep_until};
pub(crate) use state::State;
pub(crate) use watchdog::TICK;
pub use watchdog::Watchdog;

use crate::prices::Prices;

/// Far more than any toolchain's output holds open.
const MAX_HANDLES: usize = 10_000;

#[derive(Clone)]
pub(crate) struct SeatSetup {
    pub limits: Limits,
    pub prices: Prices,
    /// What the bot's instructions are multiplied by.
    pub multiple: u64,
    pub watchdog: Watchdog,
    pub random_key: [u8; 32],
    pub keeps_log: bool,
    pub cancel: Option<Arc<AtomicBool>>,
}

impl SeatSetup {
    /// For a seat in no game, whose chance and output matter to nobody.
    pub fn alone(
        limits: Limits,
        prices: Prices,
        watchdog: Watchdog,
        cancel: Option<Arc<AtomicBool>>,
    ) -> SeatSetup {
        SeatSetup {
            limits,
            prices,
            multiple: 1,
            watchdog,
            random_key: [0; 32],
            keeps_log: false,
            cancel,
        }
    }
}

/// A trap poisons a whole store, so each seat has its own.
pub(crate) struct Seat {
    store: Store<State>,
}

impl Seat {
    pub fn new(code: &Code, setup: SeatSetup) -> Seat {
        let memory = setup.limits.memory as usize;
        let mut store =
            Store::new(code.component.engine(), State::new(setup, code.program.clone()));
        store.limiter(|state| &mut state.memory);
        store.set_hostcall_fuel(memory);
        store.set_max_component_handles(MAX_HANDLES);
        store.epoch_deadline_callback(|mut store| {
            meter::check_debt(&store)?;
            store.data_mut().watch.tick().map_err(|cause| Halt(Stop::Void(cause)))?;
            Ok(UpdateDeadline::Continue(1))
        });
        Seat { store }
    }

    /// Instantiates the bot, runs its `start`, and hands the instance to `then`.
    pub fn start<T>(
        &mut self,
        code: &Code,
        then: impl FnOnce(&mut Store<State>, Instance) -> wasmtime::Result<T>,
    ) -> Result<T, Stop> {
        self.call(Allowance::StartUp, |store| {
            memory::check_count(code.component.component())?;
            store.data_mut().memory.reserve_instances(code.instance_bytes)?;
            let instance = code.component.instantiate(&mut *store)?;
            charge(&mut store.as_context_mut(), |_| 0)?;
            if let Some(start) = &code.start {
                instance.get_typed_func::<(), ()>(&mut *store, start)?.call(&mut *store, ())?;
            }
            then(store, instance)
        })
    }

    /// Runs the bot's code on one allowance of fuel, and puts any failure in its author's words.
    #[inline]
    pub fn call<T>(
        &mut self,
        allowance: Allowance,
        hook: impl FnOnce(&mut Store<State>) -> wasmtime::Result<T>,
    ) -> Result<T, Stop> {
        self.begin(allowance);
        let result = hook(&mut self.store);
        let had_fuel = self.end();
        match result {
            Ok(answer) if had_fuel && self.store.data().refused_move.is_none() => Ok(answer),
            other => Err(diagnosis::stop(&mut self.store, other.err(), had_fuel)),
        }
    }

    #[inline]
    fn begin(&mut self, allowance: Allowance) {
        let state = self.store.data_mut();
        let fuel = state.meter.grant(allowance);
        state.watch.begin_call(fuel);
        state.log.begin_call();
        let instructions = state.meter.buy_instructions(fuel);
        self.store.set_fuel(instructions).expect("fuel is on");
        self.store.set_epoch_deadline(1);
    }

    #[inline(always)]
    fn end(&mut self) -> bool {
        let instructions = self.store.get_fuel().expect("fuel is on");
        let state = self.store.data_mut();
        state.log.end_call();
        state.meter.close(instructions)
    }

    pub fn state(&mut self) -> &mut State {
        self.store.data_mut()
    }

    pub fn finish(self) -> (Usage, Vec<LogEntry>) {
        let state = self.store.into_data();
        let usage =
            Usage { memory: state.memory.used, time: state.watch.spent, ..state.meter.usage };
        (usage, state.log.entries)
    }
}

pub(crate) fn halt(kind: FaultKind, message: impl Into<String>) -> wasmtime::Error {
    Halt(Stop::Failed(Failure::new(kind, message))).into()
}
