//! The flags that limit bots. Each is `None` unless it was given, so that a file can fill it in.

use std::time::Duration;

use anyhow::Result;
use sutda_contest::{GivenLimits, fuel, memory, seconds};
use sutda_league::CpuBudget;
use sutda_rules::{Limits, Terms};
use sutda_sandbox::{Options, Sandbox, Watchdog};

use crate::flags::default_options;
use crate::output::note;

const CPU_BUDGET: Duration = Duration::from_secs(1800);

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// equal-fuel: an instruction costs every bot the same. equal-work: it costs a compiled bot more, so that scripts get as far [default: equal-fuel; in a contest.toml, equal-work]
    #[arg(long)]
    pub terms: Option<Terms>,
    /// Fuel for one move; one unit is about one instruction under equal-fuel, and one nanosecond on a bot's clock [default: 100M]
    #[arg(long, value_name = "N", value_parser = fuel)]
    pub fuel: Option<u64>,
    /// Fuel for all the other hooks of one game together [default: 2B]
    #[arg(long, value_name = "N", value_parser = fuel)]
    pub bank: Option<u64>,
    /// Fuel for instantiation and a script's top level [default: 2B]
    #[arg(long, value_name = "N", value_parser = fuel)]
    pub startup_fuel: Option<u64>,
    /// Memory for each bot, summed over its memories and tables [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    #[command(flatten)]
    pub time: TimeFlags,
}

impl LimitFlags {
    pub fn or(self, other: LimitFlags) -> LimitFlags {
        LimitFlags {
            terms: self.terms.or(other.terms),
            fuel: self.fuel.or(other.fuel),
            bank: self.bank.or(other.bank),
            startup_fuel: self.startup_fuel.or(other.startup_fuel),
            memory: self.memory.or(other.memory),
            time: self.time.or(other.time),
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits_over(Limits::default())
    }

    /// Whether any that decides a result was given.
    pub fn changes_games(&self) -> bool {
        self.terms.is_some() || [self.fuel, self.bank, self.startup_fuel, self.memory] != [None; 4]
    }

    /// `usual`, but for those that were given.
    pub fn limits_over(&self, usual: Limits) -> Limits {
        let LimitFlags { fuel, bank, startup_fuel, memory, .. } = *self;
        GivenLimits { fuel, bank, startup_fuel, memory, ..GivenLimits::default() }.over(usual)
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct TimeFlags {
    /// CPU time for each 100M fuel granted to a call, after which the game is void [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub call_time: Option<Duration>,
    /// CPU time for one seat in one game, after which the game is void [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub game_time: Option<Duration>,
    /// CPU time for compiling one bot, after which it is refused [default: 240]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub compile_time: Option<Duration>,
}

impl TimeFlags {
    pub fn or(self, other: TimeFlags) -> TimeFlags {
        TimeFlags {
            call_time: self.call_time.or(other.call_time),
            game_time: self.game_time.or(other.game_time),
            compile_time: self.compile_time.or(other.compile_time),
        }
    }

    pub fn watchdog(&self) -> Watchdog {
        let Watchdog { call, game } = Watchdog::default();
        Watchdog { call: self.call_time.unwrap_or(call), game: self.game_time.unwrap_or(game) }
    }

    pub fn options(&self) -> Result<Options> {
        let usual = default_options()?;
        let compile_time = self.compile_time.unwrap_or(usual.compile_time);
        Ok(Options { watchdog: self.watchdog(), compile_time, ..usual })
    }

    /// With room for `seats` in play at once.
    pub fn sandbox(&self, seats: usize) -> Result<Sandbox> {
        let sandbox = Sandbox::new(Options { seats, ..self.options()? });
        sandbox.cache_problem().inspect(|problem| note(problem));
        Ok(sandbox)
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct BudgetFlag {
    /// CPU time for one bot in all its games, after which it is withdrawn; each game adds an 1,800th [default: 1800]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub cpu_budget: Option<Duration>,
}

impl BudgetFlag {
    pub fn or(self, other: BudgetFlag) -> BudgetFlag {
        BudgetFlag { cpu_budget: self.cpu_budget.or(other.cpu_budget) }
    }

    pub fn get(&self) -> CpuBudget {
        CpuBudget(self.cpu_budget.unwrap_or(CPU_BUDGET))
    }
}
