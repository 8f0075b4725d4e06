//! `run.json`: what a run set out to play, and what it carries over from the runs before it.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sutda_rules::{Seed, StoredConditions};

use super::{FOLDER_FORMAT, FolderError, FolderProblem, MANIFEST, at, tuning};
use crate::{Entrant, LaterSeed, Plan, random_seed};

/// What the latest run in a folder set out to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// What the games are played under. The engine has the parts that any entrant has needed.
    pub conditions: StoredConditions,
    /// Which games.
    pub plan: Plan,
    /// Each entrant's file name, which gives its language.
    pub files: Vec<String>,
    /// False if the organiser chose the seed.
    #[serde(default)]
    pub is_seed_drawn: bool,
    /// Format 1 has none, which makes any later run's longer: its voids went by wall time.
    #[serde(default)]
    pub times: TimeLimits,
}

/// The limits by which a bot can be withdrawn, in seconds of CPU time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeLimits {
    /// For one call.
    pub call: f64,
    /// For one game.
    pub game: f64,
    /// For the whole run, if there is a limit.
    pub budget: Option<f64>,
}

impl TimeLimits {
    pub(super) fn has_longer_than(self, other: TimeLimits) -> bool {
        let budget = |limits: TimeLimits| limits.budget.unwrap_or(f64::INFINITY);
        self.call > other.call || self.game > other.game || budget(self) > budget(other)
    }
}

/// Who was set to play at one time. Games are numbered in the order of these.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub plan: Plan,
    pub files: Vec<String>,
    pub withdrawn: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RunFile {
    pub format: u32,
    #[serde(flatten)]
    pub manifest: Manifest,
    #[serde(default)]
    pub lineups: Vec<Lineup>,
    /// How many of the journal's first voids and withdrawals a longer limit has undone.
    #[serde(default)]
    pub pardoned: usize,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl RunFile {
    /// `None` if there is no run in the folder yet.
    pub fn read(folder: &Path) -> Result<Option<RunFile>, FolderError> {
        let path = folder.join(MANIFEST);
        let json = match fs::read_to_string(&path) {
            Err(_) if folder.join(tuning::TASK).is_file() => {
                return Err(at(folder)(FolderProblem::IsTuning));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(_) if folder.is_file() => return Err(at(folder)(FolderProblem::NotAFolder)),
            other => other.map_err(at(&path))?,
        };
        let json = json.trim_start_matches('\u{feff}');
        let Header { format } = serde_json::from_str(json).map_err(at(&path))?;
        if format > FOLDER_FORMAT {
            return Err(at(folder)(FolderProblem::LaterFormat(format)));
        }
        let run: RunFile = serde_json::from_str(json).map_err(at(&path))?;
        let mut lineups = run.lineups.iter();
        if !is_whole(&run.manifest.plan, &run.manifest.files)
            || !lineups.all(|lineup| is_whole(&lineup.plan, &lineup.files))
        {
            return Err(at(&path)(FolderProblem::BrokenLineup));
        }
        Ok(Some(run))
    }

    /// `wanted` with this run's seeds, and a new one for bots that could have seen their deals.
    /// It also gives the names of all changed or added bots.
    pub fn resumed_as(
        &self,
        mut wanted: Manifest,
    ) -> Result<(Manifest, Vec<String>), FolderProblem> {
        let earlier = &self.manifest;
        if wanted.is_seed_drawn {
            wanted.plan.seed = earlier.plan.seed.clone();
        }
        if let Some(engine) = earlier.conditions.engine.joined(&wanted.conditions.engine) {
            wanted.conditions.engine = engine;
        }
        if let Some((then, now)) = wanted.change_from(earlier) {
            return Err(FolderProblem::OtherConditions { then, now });
        }
        wanted.is_seed_drawn = match self.format {
            // It was not noted, but only a drawn seed has this shape and is resumed without --seed.
            1 => wanted.is_seed_drawn && earlier.plan.seed.looks_drawn(),
            _ => earlier.is_seed_drawn,
        };

        let later_seeds = &earlier.plan.later_seeds;
        let plans = self.lineups.iter().map(|lineup| &lineup.plan).chain([&earlier.plan]);
        let known: HashSet<&Entrant> = plans
            .flat_map(|plan| &plan.entrants)
            .chain(later_seeds.iter().flat_map(|later| &later.entrants))
            .collect();
        let newcomers = wanted.plan.entrants.iter().filter(|entrant| !known.contains(entrant));
        let entrants: Vec<_> = newcomers.cloned().collect();
        let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        wanted.plan.later_seeds.clone_from(later_seeds);
        if wanted.is_seed_drawn && !entrants.is_empty() {
            wanted.plan.later_seeds.push(LaterSeed { seed: random_seed(), entrants });
        }
        Ok((wanted, names))
    }
}

fn is_whole(plan: &Plan, files: &[String]) -> bool {
    let is_hash = |hash: &str| hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    files.len() == plan.entrants.len() && plan.entrants.iter().all(|e| is_hash(&e.sha256))
}

/// As they are typed, so that two lists can be compared and a difference named.
pub(super) fn as_flags(conditions: &StoredConditions, seed: &Seed) -> Vec<String> {
    let StoredConditions { game, game_sha256, settings, limits, terms, .. } = conditions;
    let version = game_sha256.as_ref().map(|hash| format!(" (the version {hash:.12})"));
    let mut flags =
        vec![format!("--game {game}{}", version.unwrap_or_default()), format!("--seed {seed}")];
    flags.extend(settings.iter().map(|(name, value)| format!("{name}={value}")));
    flags.extend(limits.flags().map(|(flag, value)| format!("{flag} {value}")));
    flags.push(format!("--terms {terms}"));
    flags
}

impl Manifest {
    /// The first difference that would mix unlike games, such as `money=100` and `money=50`.
    fn change_from(&self, earlier: &Manifest) -> Option<(String, String)> {
        let flags = |manifest: &Manifest| {
            let mut flags = as_flags(&manifest.conditions, &manifest.plan.seed);
            flags.push(format!("--seats {}", manifest.plan.seats));
            flags
        };
        let mut both = flags(earlier).into_iter().zip(flags(self));
        let (then, now) = (&earlier.conditions.engine, &self.conditions.engine);
        let engines =
            (!now.includes(then)).then(|| (format!("the engine {then}"), now.to_string()));
        both.find(|(then, now)| then != now).or(engines)
    }
}
