//! What games are played under. A flag comes first, then the contest's file, then the default.

mod contest_file;
mod limits;
mod play_command;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use sutda_project::CONTEST_FILE;
use sutda_rules::{Catalogue, Conditions, GameInfo, Purpose, Seed, Settings};

pub use contest_file::Config;
pub use limits::{BudgetFlag, LimitFlags, TimeFlags};
pub use play_command::play_command;

use crate::output::{note, quoted, usage};
use crate::{engine_parts, flags};

#[derive(clap::Args, Clone)]
pub struct ConfigFlags {
    /// Read a contest's game, terms, settings and limits; flags override it [default: contest.toml, if it is here]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Ignore the contest.toml in this folder
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

impl ConfigFlags {
    pub fn read(&self) -> Result<Option<Config>> {
        let nearby = Path::new(CONTEST_FILE);
        match &self.config {
            Some(path) => Config::read(path).map(Some),
            None if self.no_config || !nearby.exists() => Ok(None),
            None => {
                note(format_args!("using {CONTEST_FILE} from this folder; --no-config ignores it"));
                Config::read(nearby).map(Some)
            }
        }
    }
}

/// A contest's file that lies with the bots, or that Notepad has renamed, was probably meant.
fn overlooked_file(bots: &[PathBuf]) -> Option<PathBuf> {
    let folders =
        bots.iter().filter_map(|bot| if bot.is_dir() { Some(&**bot) } else { bot.parent() });
    let renamed = PathBuf::from(format!("{CONTEST_FILE}.txt"));
    folders.map(|folder| folder.join(CONTEST_FILE)).chain([renamed]).find(|path| path.is_file())
}

#[derive(clap::Args, Clone)]
pub struct GameFlags {
    /// The game: sutda, numfield, combo, or the folder of a plug-in game [default: sutda]
    #[arg(long, value_name = "NAME_OR_PATH", value_parser = flags::game)]
    game: Option<Arc<GameInfo>>,
    /// Change a setting of the game; `sutda-host games` lists them
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Any text that decides the deals and the bots' random numbers [default: random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = |text: &str| anyhow::Ok(Seed::new(text)))]
    pub seed: Option<Seed>,
    #[command(flatten)]
    config: ConfigFlags,
}

/// All that the flags and the file say together.
pub struct Setup {
    /// On the latest engine.
    pub conditions: Conditions,
    pub time: TimeFlags,
    /// The file's alone, since few commands have this flag.
    pub budget: BudgetFlag,
}

impl GameFlags {
    pub fn setup(&self, purpose: Purpose, limits: &LimitFlags, bots: &[PathBuf]) -> Result<Setup> {
        let file = self.config.read()?;
        let file = file.as_ref();
        if file.is_none()
            && !self.config.no_config
            && let Some(path) = overlooked_file(bots)
        {
            let path = quoted(&path.to_string_lossy());
            note(format_args!("{path} is not in use; to play under it, add --config {path}"));
        }
        let game = game_of(self.game.as_ref(), file);
        if let Some(Config { path, file }) =
            file.filter(|it| it.file.game.name != game.name && !it.file.settings.is_empty())
        {
            let (path, theirs) = (path.display(), &file.game.name);
            note(format_args!("the settings in {path} are for {theirs}, and are left out"));
        }
        let (time, budget) = time_limits(limits, file);
        let conditions =
            combine(&game, purpose, self.set.iter().map(String::as_str), limits, file)?;
        Ok(Setup { conditions, time, budget })
    }

    pub fn has_contest_file(&self) -> bool {
        self.config.config.is_some() || !self.config.no_config && Path::new(CONTEST_FILE).exists()
    }

    /// Whether a seed, a setting or a contest's file was given.
    pub fn changes_games(&self) -> bool {
        self.seed.is_some() || !self.set.is_empty() || self.config.config.is_some()
    }

    pub fn seed_or_random(&self) -> Seed {
        self.seed.clone().unwrap_or_else(sutda_league::random_seed)
    }
}

pub fn game_of(flag: Option<&Arc<GameInfo>>, file: Option<&Config>) -> Arc<GameInfo> {
    let named = flag.or(file.map(|config| &config.file.game));
    Arc::clone(named.unwrap_or(Catalogue::built_in().default_game()))
}

/// See the same fields of [`Setup`].
pub fn time_limits(flags: &LimitFlags, file: Option<&Config>) -> (TimeFlags, BudgetFlag) {
    let (time, budget) =
        file.map(|config| (config.limits().time, config.budget())).unwrap_or_default();
    (flags.time.or(time), budget)
}

/// `changes` are those of `--set`. With a file, even practice has a contest's default settings.
pub fn combine<'a>(
    game: &Arc<GameInfo>,
    purpose: Purpose,
    changes: impl Iterator<Item = &'a str>,
    flags: &LimitFlags,
    file: Option<&'a Config>,
) -> Result<Conditions> {
    let purpose = if file.is_some() { Purpose::Contest } else { purpose };
    let of_this_game = file.map(|config| &config.file).filter(|file| file.game.name == game.name);
    let from_file = of_this_game.into_iter().flat_map(|file| &file.settings);
    let changes = from_file.map(String::as_str).chain(changes);
    let given = file.map_or(*flags, |config| flags.or(config.limits()));
    Ok(Conditions {
        game: Arc::clone(game),
        engine: engine_parts().latest(game),
        settings: Settings::parse(game, purpose, changes).map_err(usage)?,
        limits: given.limits(),
        terms: given.terms.unwrap_or_default(),
    })
}
