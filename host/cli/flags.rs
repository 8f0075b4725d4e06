//! Small flags that several commands share, and the parsers of their values.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sutda_rules::{Catalogue, GameInfo, quantity, text};
use sutda_sandbox::Options;

use crate::engine_parts;

const MAX_JOBS: u64 = 1024;
const MAX_GAMES: u64 = 1_000_000_000_000;

pub fn own_program() -> Result<PathBuf> {
    std::env::current_exe().context("cannot find this program's own file")
}

pub fn default_options() -> Result<Options> {
    Ok(Options {
        parts: engine_parts().clone(),
        on_long_wait: |why| crate::output::note(why),
        ..Options::new(own_program()?)
    })
}

#[derive(clap::Args, Clone)]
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

pub fn game(typed: &str) -> Result<Arc<GameInfo>> {
    // clap prints an error as it is, and this one may quote the game's files.
    game_from(Path::new(""), typed).map_err(|why| anyhow!("{}", text::one_line(&why.to_string())))
}

/// A game of the release by its name, or else a plug-in by its path from `folder`.
pub fn game_from(folder: &Path, typed: &str) -> Result<Arc<GameInfo>> {
    let path = folder.join(typed);
    match Catalogue::built_in().named(typed) {
        Ok(game) => Ok(Arc::clone(game)),
        Err(unknown) if typed.is_empty() || !path.exists() => {
            bail!("{unknown}. Nor is there a game's folder at {:?}", path.to_string_lossy())
        }
        Err(_) => plugin_at(&path),
    }
}

pub fn plugin_at(path: &Path) -> Result<Arc<GameInfo>> {
    sutda_plugin::open(path).map_err(|problem| anyhow!("{}: {problem}", path.display()))
}

/// For a tournament's tables.
pub fn check_seats(game: &GameInfo, seats: usize) -> Result<()> {
    if seats >= 2 && game.check_seats(seats).is_ok() {
        return Ok(());
    }
    let (title, allowed) = (&game.title, game.seats_in_words());
    Err(crate::output::usage(format_args!(
        "--seats cannot be {seats}: {title} takes {allowed}, and a tournament at least 2"
    )))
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
