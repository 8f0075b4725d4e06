//! `serve` and `worker`: the web arena, and more machines to play its games.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sutda_arena::{BuildOptions, Database, ServeOptions, WorkerOptions};
use sutda_rules::{Catalogue, Conditions, GameInfo, Purpose};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::conditions::{self, BudgetFlag, Config, LimitFlags, TimeFlags};
use crate::flags::{self, JobsFlag};
use crate::isolation::BuildFlags;
use crate::output::{self, usage};

const DATABASE_VARIABLE: &str = "SUTDA_HOST_DATABASE";
/// An account has one at a time, so with two a build that never ends holds up nobody else.
const BUILD_JOBS: usize = 2;

#[derive(clap::Args)]
pub struct DatabaseFlags {
    /// The folder of the arena's SQLite database [default: arena-data]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Use this database instead: postgres://USER:PASSWORD@HOST/NAME [env: SUTDA_HOST_DATABASE]
    #[arg(long, value_name = "URL", global = true)]
    database: Option<String>,
}

impl DatabaseFlags {
    /// Either flag wins over the variable. clap would print a value that it refuses, password and
    /// all, so the URL is parsed here.
    pub fn get(&self) -> Result<Database> {
        let inherited = || std::env::var(DATABASE_VARIABLE).ok().filter(|_| self.data.is_none());
        match self.database.clone().or_else(inherited) {
            Some(url) => Database::parse(&url).map_err(usage),
            None => Ok(Database::in_folder(self.data.as_deref().unwrap_or("arena-data".as_ref()))),
        }
    }

    /// False if only the working folder says which arena is meant.
    pub fn is_named(&self) -> bool {
        self.data.is_some()
            || self.database.is_some()
            || std::env::var_os(DATABASE_VARIABLE).is_some()
    }
}

#[derive(clap::Args)]
struct LogFlags {
    /// Log one JSON object on each line
    #[arg(long)]
    log_json: bool,
    /// How much to log: error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
}

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The address to listen on; 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: DatabaseFlags,
    /// Take the terms and limits of the games' own ladders, and one game's settings, from a contest.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Change a ladder's setting, such as rules=classic or numfield.turns=100
    #[arg(long, value_name = "[GAME.]NAME=VALUE")]
    set: Vec<String>,
    /// How many ladder games each version of a bot gets, at least
    #[arg(long, value_name = "N", default_value = "400", value_parser = |text: &str| flags::within(text, 2, 1_000_000))]
    ladder_games: u64,
    /// How many ladder games to play at once; 0 leaves them to workers [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = |text: &str| flags::within(text, 0, 1024))]
    jobs: Option<u64>,
    /// How many practice games to play at once; visitors who have none get as many again [default: two for each core, and at least 4]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::within(text, 1, 1024))]
    practice_jobs: Option<u64>,
    /// Also take C, C++, Rust, Go and Java, and build them in isolation; it needs Linux and bubblewrap
    #[arg(long)]
    build_source: bool,
    /// How many builds to run at once [default: 2]
    #[arg(long, value_name = "N", requires = "build_source", value_parser = |text: &str| flags::within(text, 1, 64))]
    build_jobs: Option<u64>,
    /// Go ahead without --build-source although submissions are waiting to be built, and refuse those
    #[arg(long, conflicts_with = "build_source")]
    drop_waiting_builds: bool,
    /// Take a visitor's address from X-Forwarded-For, which your reverse proxy must set
    #[arg(long)]
    behind_proxy: bool,
    /// Go ahead although other settings, limits or terms replace a final that has results
    #[arg(long)]
    replace_final: bool,
    #[command(flatten)]
    log: LogFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    budget: BudgetFlag,
    #[command(flatten)]
    build_limits: BuildFlags,
}

#[derive(clap::Args)]
pub struct WorkerArgs {
    /// The arena's database: postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, value_name = "URL", env = DATABASE_VARIABLE, hide_env_values = true)]
    database: String,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    log: LogFlags,
    #[command(flatten)]
    time: TimeFlags,
}

pub fn serve(args: &ServeArgs) -> Result<()> {
    let file = args.config.as_deref().map(Config::read).transpose()?;
    if file.as_ref().is_some_and(|config| config.file.arrangements != Default::default()) {
        output::note(
            "serve takes only the file's conditions. To hold it as a contest, with its title and times, \
             use `admin contest create NAME --config FILE`",
        );
    }
    let (time, budget) = conditions::time_limits(&args.limits, file.as_ref());
    let options = ServeOptions {
        listen: args.listen.clone(),
        database: args.database.get()?,
        sandbox: time.options()?,
        ladders: ladders(args, file.as_ref())?,
        ladder_games: args.ladder_games,
        budget: args.budget.or(budget).get(),
        jobs: args.jobs.map_or_else(flags::cores, |jobs| jobs as usize),
        practice_jobs: args.practice_jobs.map_or((2 * flags::cores()).max(4), |jobs| jobs as usize),
        builds: build_options(args)?,
        may_drop_waiting_builds: args.drop_waiting_builds,
        may_replace_final: args.replace_final,
        is_behind_proxy: args.behind_proxy,
    };
    args.log.install();
    Ok(sutda_arena::serve(options, |address| {
        let _ = output::print(|out| {
            std::fmt::Write::write_fmt(out, format_args!("The arena is at http://{address}/\n"))
        });
    })?)
}

pub fn work(args: &WorkerArgs) -> Result<()> {
    let database = Database::parse(&args.database).map_err(usage)?;
    let sandbox = args.time.options()?;
    args.log.install();
    Ok(sutda_arena::work(WorkerOptions { database, sandbox, jobs: args.jobs.get() })?)
}

fn build_options(args: &ServeArgs) -> Result<Option<BuildOptions>> {
    if !args.build_source {
        ensure!(
            args.build_limits == BuildFlags::default(),
            usage("--build-time and --build-memory are for --build-source")
        );
        return Ok(None);
    }
    let isolation = args.build_limits.isolation().context("--build-source cannot be used")?;
    Ok(Some(BuildOptions {
        isolation,
        jobs: args.build_jobs.map_or(BUILD_JOBS, |jobs| jobs as usize),
    }))
}

/// A change that names no game is for the file's, or else for the first.
fn ladders(args: &ServeArgs, file: Option<&Config>) -> Result<Vec<Conditions>> {
    let unnamed = &conditions::game_of(None, file);
    let addressed = args.set.iter().map(|change| {
        match change.split_once('.').filter(|(game, _)| !game.contains('=')) {
            Some((game, rest)) => Ok((Catalogue::built_in().named(game).map_err(usage)?, rest)),
            None => Ok((unnamed, change.as_str())),
        }
    });
    let addressed = addressed.collect::<Result<Vec<_>>>()?;
    let ladder = |game: &Arc<GameInfo>| {
        let own = addressed.iter().filter(|(to, _)| *to == game).map(|(_, change)| *change);
        conditions::combine(game, Purpose::Contest, own, &args.limits, file)
    };
    Catalogue::built_in().iter().map(ladder).collect()
}

impl LogFlags {
    /// Libraries are heard only when they warn, so that no query or its values are ever logged.
    fn install(&self) {
        let libraries = self.log_level.min(LevelFilter::WARN);
        let filter = Targets::new()
            .with_default(libraries)
            .with_target("sutda_arena", self.log_level)
            .with_target("sqlx", LevelFilter::ERROR);
        let lines =
            tracing_subscriber::fmt::layer().with_writer(anstream::stderr).with_target(false);
        let lines = if self.log_json {
            lines.json().flatten_event(true).boxed()
        } else {
            lines.with_ansi(std::io::stderr().is_terminal()).boxed()
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
    }
}
