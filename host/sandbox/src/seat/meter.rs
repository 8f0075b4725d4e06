//! Fuel: what each call is granted, what the host charges, and the clock that counts it.
//!
//! wasmtime counts instructions, and everything else speaks of fuel. The two differ by the seat's
//! multiple, and are exchanged only here.

use sutda_rules::{Limits, Usage, quantity};
use wasmtime::{StoreContextMut, Trap};

use super::{State, sampler};
use crate::prices::Prices;

/// Filling a new instance's memory costs fuel only where there is no copy-on-write, and never this
/// much. Counting instantiation in whole steps makes it cost the same on every system.
const INSTANTIATION_STEP: u64 = 1 << 27;

/// No ordinary bot owes this much. See [`check_debt`].
const LARGE_DEBT: u64 = 1_000_000;

/// Which of the [`Limits`] pays for a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    StartUp,
    Move,
    Bank,
}

pub(crate) struct Meter {
    limits: Limits,
    pub prices: Prices,
    multiple: u64,
    /// Fuel of this call that was too little to buy one more instruction.
    change: u64,
    pub usage: Usage,
    allowance: Allowance,
    granted: u64,
    /// Charged where the store's fuel is out of reach, and paid at the next chance.
    debt: u64,
    had_large_debt: bool,
    is_instantiating: bool,
    was_asleep: bool,
    /// The clock when this call began.
    clock: u64,
    /// The fuel spent at the first and the last look at the clock during start-up.
    startup_readings: Option<(u64, u64)>,
}

impl Meter {
    pub fn new(limits: Limits, prices: Prices, multiple: u64) -> Meter {
        Meter {
            limits,
            prices,
            multiple,
            change: 0,
            usage: Usage::default(),
            allowance: Allowance::StartUp,
            granted: 0,
            debt: 0,
            had_large_debt: false,
            is_instantiating: true,
            was_asleep: false,
            clock: 0,
            startup_readings: None,
        }
    }

    pub fn move_fuel(&self) -> u64 {
        self.limits.fuel
    }

    pub fn is_in_move(&self) -> bool {
        self.allowance == Allowance::Move
    }

    pub fn grant(&mut self, allowance: Allowance) -> u64 {
        self.allowance = allowance;
        self.granted = match allowance {
            Allowance::StartUp => self.limits.startup,
            Allowance::Move => self.limits.fuel,
            Allowance::Bank => self.limits.bank - self.usage.bank,
        };
        self.granted
    }

    /// How many instructions `fuel` pays for.
    #[inline]
    pub fn buy_instructions(&mut self, fuel: u64) -> u64 {
        // The host's own work on a new instance must not use up the fuel, so it is priced afterwards.
        // With a multiple of 1, a division would only add to the time of each hook.
        if self.is_instantiating || self.multiple == 1 {
            return fuel;
        }
        self.change = fuel % self.multiple;
        fuel / self.multiple
    }

    /// The fuel that is left when wasmtime has this many instructions left.
    #[inline]
    fn fuel_for(&self, instructions: u64) -> u64 {
        if self.is_instantiating || instructions == 0 {
            return instructions;
        }
        instructions * self.multiple + self.change
    }

    /// Like [`Meter::fuel_for`], and ends instantiation if this is the first charge.
    fn settle(&mut self, instructions: u64) -> u64 {
        if !std::mem::take(&mut self.is_instantiating) || instructions == 0 {
            return self.fuel_for(instructions);
        }
        let steps = (self.granted - instructions) / INSTANTIATION_STEP;
        self.granted.saturating_sub((steps * INSTANTIATION_STEP).saturating_mul(self.multiple))
    }

    pub fn owe(&mut self, fuel: u64) {
        self.debt = self.debt.saturating_add(fuel);
        self.had_large_debt |= self.debt >= LARGE_DEBT;
    }

    /// False if where the bot ran out of fuel could depend on timing.
    pub fn has_repeatable_end(&self) -> bool {
        !self.had_large_debt
    }

    /// Books a call in `round`, and returns what it spent and what it left. Nothing is left if it ran
    /// out, which wasmtime alone misses in code with no loop or call.
    #[inline]
    pub fn close(&mut self, instructions: u64, round: u32) -> (u64, u64) {
        let left = self.fuel_for(instructions).saturating_sub(std::mem::take(&mut self.debt));
        let spent = self.granted.saturating_sub(left);
        match self.allowance {
            Allowance::StartUp => {
                self.usage.startup = spent;
                self.clock = self.startup_readings.map_or(0, |(first, last)| last - first);
                return (spent, left);
            }
            Allowance::Move if spent > self.usage.peak_move => {
                (self.usage.peak_move, self.usage.peak_move_round) = (spent, round);
            }
            Allowance::Move => {}
            Allowance::Bank => self.usage.bank += spent,
        }
        self.usage.fuel = self.usage.fuel.saturating_add(spent);
        self.clock = self.clock.saturating_add(spent);
        (spent, left)
    }

    /// Start-up shows only as much time as the bot itself measured, so that how it was loaded never
    /// reaches its moves.
    fn read_clock(&mut self, left: u64) -> u64 {
        let spent = self.granted - left;
        if self.allowance != Allowance::StartUp {
            return self.clock.saturating_add(spent);
        }
        let (first, last) = self.startup_readings.get_or_insert((spent, spent));
        *last = spent;
        spent - *first
    }

    pub fn exhausted(&self) -> String {
        let (fuel, purpose) = match self.allowance {
            Allowance::StartUp => (self.limits.startup, "start-up"),
            Allowance::Move => (self.limits.fuel, "one move"),
            Allowance::Bank => (self.limits.bank, "a game's other hooks together"),
        };
        let how = if self.was_asleep { " by sleeping, at one unit a nanosecond" } else { "" };
        let price = match self.multiple {
            multiple @ 2.. if !self.was_asleep && !self.is_instantiating => {
                format!(", at {multiple} for each instruction")
            }
            _ => String::new(),
        };
        format!("used up the {} fuel for {purpose}{how}{price}", quantity::count(fuel))
    }
}

/// Takes `price` and any debt from the running call, and returns what is left.
pub(crate) fn charge(
    store: &mut StoreContextMut<State>,
    price: impl FnOnce(&Prices) -> u64,
) -> wasmtime::Result<u64> {
    let before = store.get_fuel()?;
    let meter = &mut store.data_mut().meter;
    let due = price(&meter.prices).saturating_add(std::mem::take(&mut meter.debt));
    let held = meter.settle(before);
    let left = held.saturating_sub(due);
    let instructions = meter.buy_instructions(left);
    store.set_fuel(instructions)?;
    if store.data().sampler.is_some() {
        sampler::on_charge(store, before, held - left)?;
    }
    if instructions == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(left) }
}

/// Ends a loop of calls that only add to the debt. When it notices changes nothing in the record:
/// the call was bound to end as a `fuel` fault, and could do nothing visible without paying first.
/// Where it stops is then left out of the fault, so this leaves small debts to the call's end.
pub(super) fn check_debt(store: &StoreContextMut<State>) -> wasmtime::Result<()> {
    let meter = &store.data().meter;
    if meter.debt >= meter.fuel_for(store.get_fuel()?).max(LARGE_DEBT) {
        Err(Trap::OutOfFuel.into())
    } else {
        Ok(())
    }
}

pub(crate) fn fuel_left(store: &mut StoreContextMut<State>) -> wasmtime::Result<u64> {
    charge(store, |prices| prices.query)
}

/// The nanoseconds that have passed for the bot.
pub(crate) fn clock(store: &mut StoreContextMut<State>) -> wasmtime::Result<u64> {
    let left = fuel_left(store)?;
    Ok(store.data_mut().meter.read_clock(left))
}

/// Spends fuel until the clock reads `deadline`, and returns the reading.
pub(crate) fn sleep_until(
    store: &mut StoreContextMut<State>,
    deadline: u64,
) -> wasmtime::Result<u64> {
    let wait = deadline.saturating_sub(clock(store)?);
    let left = charge(store, |_| wait).inspect_err(|_| store.data_mut().meter.was_asleep = true)?;
    Ok(store.data_mut().meter.read_clock(left))
}
