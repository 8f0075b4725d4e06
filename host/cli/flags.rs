//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sutda_league::CpuBudget;
use sutda_rules::{
    Catalogue, Conditions, GameInfo, Limits, Purpose, Seed, Settings, UnknownGame, quantity,
};
use sutda_sandbox::{Options, Sandbox, Watchdog};

use crate::engine_parts;
use crate::output::{note, quoted, usage};

const MAX_FUEL: u64 = 1 << 60;
const MAX_MEMORY: u64 = 4 << 30;
const MAX_JOBS: u64 = 1024;
const MAX_GAMES: u64 = 1_000_000_000_000;

#[derive(clap::Args)]
pub struct GameFlags {
    /// The game: sutda, numfield or combo
    #[arg(long, default_value = "sutda", value_parser = game)]
    pub game: Arc<GameInfo>,
    /// Change a setting of the game; `sutda-host games` lists them
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Any text that decides the deals and the bots' random numbers [default: random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = |text: &str| anyhow::Ok(Seed::new(text)))]
    pub seed: Option<Seed>,
}

impl GameFlags {
    /// On the latest engine.
    pub fn conditions(&self, purpose: Purpose, limits: &LimitFlags) -> Result<Conditions> {
        let settings = Settings::parse(&self.game, purpose, &self.set).map_err(usage)?;
        Ok(latest_conditions(&self.game, settings, limits.limits()))
    }

    pub fn seed_or_random(&self) -> Seed {
        self.seed.clone().unwrap_or_else(sutda_league::random_seed)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Fuel for one move; one unit is about one instruction, and one nanosecond on a bot's clock
    #[arg(long, value_name = "N", default_value = "100M", value_parser = fuel)]
    fuel: u64,
    /// Fuel for all the other hooks of one game together
    #[arg(long, value_name = "N", default_value = "2B", value_parser = fuel)]
    bank: u64,
    /// Fuel for instantiation and a script's top level
    #[arg(long, value_name = "N", default_value = "2B", value_parser = fuel)]
    startup_fuel: u64,
    /// Memory for each bot, summed over its memories and tables
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = memory)]
    memory: u64,
    #[command(flatten)]
    pub time: TimeFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct TimeFlags {
    /// CPU time for each 100M fuel granted to a call, after which the game is void
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub call_time: Duration,
    /// CPU time for one seat in one game, after which the game is void
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    pub game_time: Duration,
    /// CPU time for compiling one bot, after which it is refused
    #[arg(long, value_name = "SECONDS", default_value = "240", value_parser = seconds)]
    compile_time: Duration,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        Limits { fuel: self.fuel, bank: self.bank, startup: self.startup_fuel, memory: self.memory }
    }

    /// With room for `seats` in play at once.
    pub fn sandbox(&self, seats: usize) -> Result<Sandbox> {
        self.time.sandbox(seats)
    }
}

impl TimeFlags {
    pub fn options(&self) -> Result<Options> {
        let watchdog = Watchdog { call: self.call_time, game: self.game_time };
        Ok(Options { watchdog, compile_time: self.compile_time, ..default_options()? })
    }

    pub fn sandbox(&self, seats: usize) -> Result<Sandbox> {
        let sandbox = Sandbox::new(Options { seats, ..self.options()? });
        sandbox.cache_problem().inspect(|problem| note(problem));
        Ok(sandbox)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct BudgetFlag {
    /// CPU time for one bot in all its games, after which it is withdrawn; each game adds an 1,800th
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = seconds)]
    cpu_budget: Duration,
}

impl BudgetFlag {
    pub fn get(&self) -> CpuBudget {
        CpuBudget(self.cpu_budget)
    }
}

pub fn default_options() -> Result<Options> {
    let compiler = std::env::current_exe().context("cannot find this program's own file")?;
    Ok(Options {
        parts: engine_parts().clone(),
        on_long_wait: |why| crate::output::note(why),
        ..Options::new(compiler)
    })
}

pub fn latest_conditions(game: &Arc<GameInfo>, settings: Settings, limits: Limits) -> Conditions {
    Conditions { game: Arc::clone(game), engine: engine_parts().latest(game), settings, limits }
}

#[derive(clap::Args)]
pub struct JobsFlag {
    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = |text: &str| within(text, 1, MAX_JOBS))]
    jobs: Option<u64>,
}

impl JobsFlag {
    pub fn get(&self) -> usize {
        self.jobs.map_or_else(cores, |jobs| jobs as usize)
    }

    /// Threads on which bots may run.
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.get());
        pool.stack_size(sutda_sandbox::GAME_STACK_BYTES).build().context("cannot start threads")
    }
}

pub fn game(name: &str) -> Result<Arc<GameInfo>, UnknownGame> {
    Catalogue::built_in().named(name).cloned()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

pub fn within(text: &str, least: u64, most: u64) -> Result<u64> {
    let count = quantity::parse_count(text)?;
    ensure!(count >= least, "it must be at least {least}");
    ensure!(count <= most, "it must be at most {}", quantity::count(most));
    Ok(count)
}

pub fn count(text: &str) -> Result<u64> {
    within(text, 1, MAX_GAMES)
}

fn fuel(text: &str) -> Result<u64> {
    within(text, 1, MAX_FUEL)
}

fn memory(text: &str) -> Result<u64> {
    let bytes = quantity::parse_size(text)?;
    ensure!(
        (0x10000..=MAX_MEMORY).contains(&bytes),
        "it must be from 64KiB to 4GiB; is the unit missing?"
    );
    Ok(bytes)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|s| (0.001..=1e7).contains(s));
    seconds.map(Duration::from_secs_f64).context("it must be a number of seconds above 0")
}

/// The command that plays one game again.
pub fn play_command(conditions: &Conditions, seed: &Seed, bots: &[&str]) -> String {
    let Conditions { game, settings, limits, .. } = conditions;
    let mut words = vec!["sutda-host".to_owned(), "play".to_owned()];
    words.extend(
        bots.iter()
            .map(|bot| if bot.starts_with('-') { format!("./{bot}") } else { (*bot).to_owned() }),
    );
    let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
    if game != Catalogue::built_in().default_game() {
        flag("--game", game.name.clone());
    }
    let usual = Settings::defaults(game, Purpose::Practice);
    for (changed, _) in settings.iter().zip(usual.iter()).filter(|(set, usual)| set != usual) {
        flag("--set", format!("{}={}", changed.0, changed.1));
    }
    let usual = Limits::default().flags();
    for (name, value) in limits.flags().into_iter().filter(|limit| !usual.contains(limit)) {
        flag(name, value.to_string());
    }
    flag("--seed", seed.to_string());
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}
