//! One bot in one game: its store, and the limits on every call into it.

mod backtrace;
mod code;
mod diagnosis;
mod log;
mod memory;
mod meter;
mod origins;
mod sampler;
mod script_calls;
mod stack;
mod state;
mod watchdog;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sutda_profile::Profile;
use sutda_rules::{Failure, FaultKind, Limits, LogEntry, MoveFuel, Params, Seed, Stop, Usage};
use wasmtime::component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc};
use wasmtime::{AsContextMut, Store, UpdateDeadline};

pub(crate) use backtrace::{MAX_FRAMES, MAX_NAME_LENGTH};
pub(crate) use code::{Code, Program, STARTUP_INTERFACE};
pub(crate) use diagnosis::Halt;
pub(crate) use log::{Log, Stream};
pub(crate) use meter::{Allowance, charge, clock, fuel_left, sleep_until};
pub use sampler::Sampling;
pub(crate) use script_calls::{CallReader, Memory, RawCall, ShownMemory};
pub(crate) use state::State;
pub(crate) use watchdog::TICK;
pub use watchdog::Watchdog;

use self::sampler::Sampler;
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
    pub params: Params,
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
            params: Params::default(),
            random_key: [0; 32],
            keeps_log: false,
            cancel,
        }
    }
}

/// A trap poisons a whole store, so each seat has its own.
pub(crate) struct Seat {
    store: Store<State>,
    /// It waits here until its part of the game begins.
    sampler: Option<Box<Sampler>>,
}

/// All that a seat has to tell after its game.
#[derive(Default)]
pub(crate) struct Vacated {
    pub usage: Usage,
    pub log: Vec<LogEntry>,
    pub move_fuel: Vec<MoveFuel>,
    pub profile: Option<Profile>,
}

impl Seat {
    pub fn new(code: &Code, setup: SeatSetup) -> Seat {
        let memory = setup.limits.memory as usize;
        let mut store = Store::new(code.component.engine(), State::new(setup, code));
        store.limiter(|state| &mut state.memory);
        store.set_hostcall_fuel(memory);
        store.set_max_component_handles(MAX_HANDLES);
        store.epoch_deadline_callback(|mut store| {
            meter::check_debt(&store)?;
            sampler::on_tick(&mut store)?;
            store.data_mut().watch.tick().map_err(|cause| Halt(Stop::Void(cause)))?;
            Ok(UpdateDeadline::Continue(1))
        });
        Seat { store, sampler: None }
    }

    /// Makes it profile its hooks in the game of this seed.
    pub fn sample(&mut self, sampling: Sampling, multiple: u64, seed: &Seed) {
        self.sampler = Some(Box::new(Sampler::new(sampling, multiple, seed)));
    }

    /// Instantiates the bot, runs its `start`, and hands the instance to `then`.
    pub fn start<T>(
        &mut self,
        code: &Code,
        then: impl FnOnce(&mut Store<State>, Instance) -> wasmtime::Result<T>,
    ) -> Result<T, Stop> {
        let early_sampler = self.sampler.take_if(|sampler| sampler.has_start_up);
        let started = self.call(Allowance::StartUp, |store| {
            memory::check_count(code.component.component())?;
            store.data_mut().memory.reserve_instances(code.instance_bytes)?;
            let instance = code.component.instantiate(&mut *store)?;
            charge(&mut store.as_context_mut(), |_| 0)?;
            store.data_mut().sampler = early_sampler;
            if let Some(start) = &code.start {
                let start = instance.get_typed_func::<(), ()>(&mut *store, start)?;
                sampler::call(store, start, ())?;
            }
            then(store, instance)
        });
        if let Some(sampler) = self.sampler.take() {
            self.store.data_mut().sampler = Some(sampler);
        }
        started
    }

    /// Like [`Seat::call`], for one hook.
    #[inline]
    pub fn call_hook<Given, Answer>(
        &mut self,
        allowance: Allowance,
        hook: TypedFunc<Given, Answer>,
        given: Given,
    ) -> Result<Answer, Stop>
    where
        Given: ComponentNamedList + Lower,
        Answer: ComponentNamedList + Lift + 'static,
    {
        self.call(allowance, |store| sampler::call(store, hook, given))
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
        let (round, step) = (state.log.round, state.log.step);
        let (fuel, left) = state.meter.close(instructions, round);
        let usage = &mut state.meter.usage;
        if state.memory.used > usage.memory {
            (usage.memory, usage.memory_round) = (state.memory.used, round);
        }
        if let Some(moves) = state.move_fuel.as_mut().filter(|_| state.meter.is_in_move()) {
            moves.push(MoveFuel { round, step, fuel });
        }
        left > 0
    }

    pub fn state(&mut self) -> &mut State {
        self.store.data_mut()
    }

    pub fn finish(self) -> Vacated {
        let state = self.store.into_data();
        let usage = Usage { time: state.watch.spent, ..state.meter.usage };
        Vacated {
            usage,
            log: state.log.entries,
            move_fuel: state.move_fuel.unwrap_or_default(),
            profile: state.sampler.map(|sampler| sampler.finish(&usage)),
        }
    }
}

pub(crate) fn halt(kind: FaultKind, message: impl Into<String>) -> wasmtime::Error {
    Halt(Stop::Failed(Failure::new(kind, message))).into()
}
