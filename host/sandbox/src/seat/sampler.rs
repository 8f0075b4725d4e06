//! Profiling: looking at a bot's calls each time that it has spent some fuel. It costs the bot none,
//! and goes by fuel alone, so the same game always gives the same profile.
//!
//! wasmtime can pause a bot after so many instructions only in an async call, where nothing can reach
//! the store. So [`call`] answers each pause by ticking the epoch, whose check comes right after the
//! fuel's, and whose callback has the store.

use std::collections::HashMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use sutda_profile::{Call, Function, Profile, Site};
use sutda_rules::{Dice, Seed, Usage};
use wasmtime::component::{ComponentNamedList, Lift, Lower, TypedFunc};
use wasmtime::{AsContext, Store, StoreContextMut, WasmBacktrace};

use super::State;
use super::backtrace::{self, MAX_FRAMES};
use super::script_calls::{RawCall, ScriptCalls};

/// The mean gap between samples, in instructions, until a game has become long.
const SHORTEST_GAP: u64 = 100;
/// From then on the gap is this part of all so far, so even the longest game has some 30,000 samples.
const GAPS_IN_THE_PAST: u64 = 2000;
/// Stands for whatever runs outside the author's functions, such as making a hook's arguments.
const RUNTIME: &str = "(runtime)";

/// What a profile is to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    /// Without them a sample has only the running function, which is enough for a table.
    pub has_callers: bool,
    /// Otherwise it is of the hooks alone.
    pub has_start_up: bool,
}

pub(super) struct Sampler {
    pub has_start_up: bool,
    samples: Samples,
    multiple: u64,
    /// Gaps vary, or they could fall in step with a loop and always find it at one place.
    dice: Dice,
    /// All instructions so far, with the host's prices counted as instructions.
    past: u64,
    /// Instructions in the store when it was last read.
    left: u64,
    /// When the store has this many left, it pauses.
    pause_at: u64,
    /// How many it will then run until the pause after.
    period: u64,
    instructions: Tally,
    next_gap: u64,
    /// Prices come in lumps, which would land on whatever ran next, so they are sampled apart.
    prices: Tally,
}

struct Tally {
    /// Fuel since the last sample.
    unbooked: u64,
    /// Instructions until the next.
    gap: u64,
}

struct Samples {
    profile: Profile,
    depth: usize,
    script_sites: HashMap<RawCall, Option<Site>>,
    /// By the name in the module.
    wasm_sites: HashMap<String, Site>,
    last: Vec<Site>,
}

/// Calls one of a bot's functions, and samples it if the seat has a sampler.
#[inline]
pub(super) fn call<Given, Answer>(
    store: &mut Store<State>,
    hook: TypedFunc<Given, Answer>,
    given: Given,
) -> wasmtime::Result<Answer>
where
    Given: ComponentNamedList + Lower,
    Answer: ComponentNamedList + Lift + 'static,
{
    match store.data().sampler {
        None => hook.call(store, given),
        Some(_) => call_with_pauses(store, hook, given),
    }
}

#[cold]
fn call_with_pauses<Given, Answer>(
    store: &mut Store<State>,
    hook: TypedFunc<Given, Answer>,
    given: Given,
) -> wasmtime::Result<Answer>
where
    Given: ComponentNamedList + Lower,
    Answer: ComponentNamedList + Lift + 'static,
{
    with_sampler(&mut store.into(), |sampler, store| sampler.resume(store))?;
    let engine = store.engine().clone();
    let answer = {
        let mut running = pin!(hook.call_async(&mut *store, given));
        loop {
            match running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(answer) => break answer,
                Poll::Pending => engine.increment_epoch(),
            }
        }
    };
    with_sampler(&mut store.into(), |sampler, store| {
        store.get_fuel().map(|left| sampler.count(left))
    })?;
    answer
}

/// Call it at each tick of the epoch.
pub(super) fn on_tick(store: &mut StoreContextMut<State>) -> wasmtime::Result<()> {
    with_sampler(store, Sampler::on_tick)
}

/// Call it when the host has taken `paid` fuel from a store that had `instructions` left.
#[cold]
pub(super) fn on_charge(
    store: &mut StoreContextMut<State>,
    instructions: u64,
    paid: u64,
) -> wasmtime::Result<()> {
    with_sampler(store, |sampler, store| {
        sampler.count(instructions);
        sampler.count_price(store, paid);
        sampler.resume(store)
    })
}

fn with_sampler(
    store: &mut StoreContextMut<State>,
    work: impl FnOnce(&mut Sampler, &mut StoreContextMut<State>) -> wasmtime::Result<()>,
) -> wasmtime::Result<()> {
    let Some(mut sampler) = store.data_mut().sampler.take() else { return Ok(()) };
    let done = work(&mut sampler, store);
    store.data_mut().sampler = Some(sampler);
    done
}

impl Sampler {
    /// `seed` is the game's, so that many short games are not all sampled at the same places.
    pub fn new(
        Sampling { has_callers, has_start_up }: Sampling,
        multiple: u64,
        seed: &Seed,
    ) -> Sampler {
        let mut profile = Profile::default();
        let last = vec![profile.site(Call::of(Function::named(RUNTIME)))];
        let depth = if has_callers { MAX_FRAMES } else { 1 };
        let (script_sites, wasm_sites) = Default::default();
        let mut sampler = Sampler {
            has_start_up,
            samples: Samples { profile, depth, script_sites, wasm_sites, last },
            multiple,
            dice: seed.dice_for("samples"),
            past: 0,
            left: 0,
            pause_at: 0,
            period: 0,
            instructions: Tally { unbooked: 0, gap: 0 },
            next_gap: 0,
            prices: Tally { unbooked: 0, gap: 0 },
        };
        sampler.instructions.gap = sampler.draw_gap();
        sampler.next_gap = sampler.draw_gap();
        sampler
    }

    /// What came after the last sample goes to that, so that the profile adds up to `usage`.
    pub fn finish(self, usage: &Usage) -> Profile {
        let fuel = usage.fuel + if self.has_start_up { usage.startup } else { 0 };
        let Samples { mut profile, last, .. } = self.samples;
        profile.add(&last, fuel.saturating_sub(profile.fuel()));
        profile
    }

    fn draw_gap(&mut self) -> u64 {
        let mean = (self.past / GAPS_IN_THE_PAST).clamp(SHORTEST_GAP, u32::MAX.into());
        mean / 2 + u64::from(self.dice.below(mean as u32))
    }

    /// Counts the instructions since the last reading.
    fn count(&mut self, left: u64) {
        let used = self.left.saturating_sub(left);
        self.left = left;
        self.past += used;
        self.instructions.unbooked += used * self.multiple;
        self.instructions.gap = self.instructions.gap.saturating_sub(used);
    }

    fn count_price(&mut self, store: &StoreContextMut<State>, paid: u64) {
        self.past += paid / self.multiple;
        self.prices.unbooked += paid;
        if self.prices.unbooked / self.multiple >= self.prices.gap {
            self.samples.take(store, std::mem::take(&mut self.prices.unbooked));
            self.prices.gap = self.draw_gap();
        }
    }

    /// Setting a store's fuel starts its period afresh, so this follows whatever does that.
    fn resume(&mut self, store: &mut StoreContextMut<State>) -> wasmtime::Result<()> {
        self.left = store.get_fuel()?;
        self.period = self.instructions.gap.max(1);
        self.pause_at = self.left.saturating_sub(self.period);
        store.fuel_async_yield_interval(Some(self.period))
    }

    fn on_tick(&mut self, store: &mut StoreContextMut<State>) -> wasmtime::Result<()> {
        let left = store.get_fuel()?;
        let is_pause = left <= self.pause_at;
        if !is_pause {
            return Ok(());
        }
        self.count(left);
        if self.instructions.gap == 0 {
            self.samples.take(store, std::mem::take(&mut self.instructions.unbooked));
            self.instructions.gap = self.next_gap;
            self.next_gap = self.draw_gap();
        }

        // The bot already holds the period that now begins, in a register. Only the one after can be
        // chosen, and wasmtime's reserve, which is all beyond the register, must stay as it is.
        let begun = self.period.min(left);
        self.pause_at = left - begun;
        self.period = match self.instructions.gap.saturating_sub(begun) {
            0 => self.next_gap,
            rest => rest,
        };
        store.fuel_async_yield_interval(Some(self.period))?;
        store.set_fuel(self.pause_at + self.period)
    }
}

impl Samples {
    fn take(&mut self, store: &StoreContextMut<State>, fuel: u64) {
        let store = store.as_context();
        self.last = match ScriptCalls::of(&store) {
            Some(calls) => self.in_script(&calls),
            None => self.in_wasm(&WasmBacktrace::capture(&store)),
        };
        if self.last.is_empty() {
            self.last.push(self.profile.site(Call::of(Function::named(RUNTIME))));
        }
        self.profile.add(&self.last, fuel);
    }

    /// Fuel spent in a library goes to the author's line that called it.
    fn in_script(&mut self, calls: &ScriptCalls) -> Vec<Site> {
        let site = |raw| {
            let find = || calls.call(raw).map(|call| self.profile.site(call));
            *self.script_sites.entry(raw).or_insert_with(find)
        };
        // Deep recursion must not hide who began it, so further out each function comes only once.
        let mut kept = Vec::new();
        let changes = calls.running().filter(|raw| {
            let is_deep = kept.len() >= MAX_FRAMES / 2;
            let is_repeat = kept.last() == Some(&raw.code) || is_deep && kept.contains(&raw.code);
            kept.extend((!is_repeat).then_some(raw.code));
            !is_repeat
        });
        changes.take(MAX_FRAMES).filter_map(site).take(self.depth).collect()
    }

    fn in_wasm(&mut self, trace: &WasmBacktrace) -> Vec<Site> {
        let site = |name: &str| {
            self.wasm_sites.get(name).copied().unwrap_or_else(|| {
                let site = self.profile.site(Call::of(Function::named(backtrace::readable(name))));
                self.wasm_sites.insert(name.to_owned(), site);
                site
            })
        };
        let names = backtrace::profiled_names(trace.frames());
        names.iter().map(AsRef::as_ref).take(self.depth).map(site).collect()
    }
}
