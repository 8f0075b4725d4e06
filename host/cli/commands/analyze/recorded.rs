//! `analyze` on games that have been played, which needs none of their bots.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sutda_coach::{Coach, Example};
use sutda_league::Folder;
use sutda_rules::quantity::counted;
use sutda_rules::{Catalogue, Record, Seed, StoredConditions, sutda};
use sutda_sandbox::built_in;

use super::{Analysis, Args};
use crate::output::{note, quoted, usage};
use crate::record_files::{self, listed, player_named};

pub(super) enum Source {
    Record(PathBuf),
    Run(PathBuf),
}

/// Who is studied.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Named(&'a str),
    Seat(usize),
}

/// The games that have been studied so far.
#[derive(Default)]
struct Study<'a> {
    coach: Coach,
    /// For each: its file, or its folder and number.
    origins: Vec<(&'a Path, Option<u64>)>,
    /// Of the first: the subject's name, the seed and the conditions.
    first: Option<(String, Seed, StoredConditions)>,
    has_mixed_settings: bool,
    without_subject: u64,
    without_moves: u64,
}

/// `None` if none of the paths holds games.
pub(super) fn sources(paths: &[PathBuf]) -> Result<Option<Vec<Source>>> {
    let sources = |path: &PathBuf| match Folder::is_at(path) {
        true => Some(vec![Source::Run(path.clone())]),
        false => Some(record_files::at(path)?.into_iter().map(Source::Record).collect()),
    };
    let found: Vec<_> = paths.iter().map(sources).collect();
    match found.iter().position(Option::is_none) {
        None => Ok(Some(found.into_iter().flatten().flatten().collect())),
        Some(_) if found.iter().all(Option::is_none) => Ok(None),
        Some(other) => Err(usage(format_args!(
            "{} is no .json record or --out folder; analyze takes either one bot or such games",
            paths[other].display()
        ))),
    }
}

pub(super) fn analyze(args: &Args, sources: &[Source]) -> Result<()> {
    let is_for_new_games = !args.against.is_empty() || args.games.is_some();
    if is_for_new_games || args.game.changes_games() || args.limits.changes_games() {
        return Err(usage(
            "these games have been played, so they take no opponents, seed, settings or limits",
        ));
    }
    let name;
    let subject = match args.seat {
        Some(seat) => Subject::Seat(seat),
        None => {
            name = subject_name(sources, args.bot.as_deref())?;
            Subject::Named(&name)
        }
    };
    let mut study = Study::default();
    for source in sources {
        match source {
            Source::Record(path) => study.add(&record_files::read(path)?, subject, (path, None))?,
            Source::Run(path) => study.add_run(path, subject)?,
        }
    }
    study.print(args)
}

/// Without `--bot`: whom a run was about, or the only player of all the games that is no built-in.
fn subject_name(sources: &[Source], typed: Option<&str>) -> Result<String> {
    let game = Catalogue::built_in().named(sutda::NAME)?;
    let (mut all, mut common) = (BTreeSet::new(), None::<BTreeSet<String>>);
    for source in sources {
        let (names, subject): (Vec<_>, _) = match source {
            Source::Record(path) => {
                (record_files::read(path)?.players.into_iter().map(|it| it.name).collect(), None)
            }
            Source::Run(path) => {
                let plan = Folder::open(path)?.manifest().plan;
                (plan.entrants.into_iter().map(|it| it.name).collect(), plan.schedule.subject())
            }
        };
        let is_likely = |&(position, name): &(usize, &String)| {
            subject.map_or(built_in(game, name).is_none(), |subject| subject == position)
                && common.as_ref().is_none_or(|common| common.contains(name))
        };
        common =
            Some(names.iter().enumerate().filter(is_likely).map(|(_, it)| it.clone()).collect());
        all.extend(names);
    }
    let all: Vec<_> = all.iter().map(String::as_str).collect();
    match (typed, &Vec::from_iter(common.unwrap_or_default())[..]) {
        (Some(typed), _) => Ok(player_named("--bot", typed, &all)?.to_owned()),
        (None, [only]) => Ok(only.clone()),
        (None, _) => Err(usage(format_args!(
            "say whom to study with --bot NAME: the players are {}",
            listed(&all)
        ))),
    }
}

impl<'a> Study<'a> {
    fn add_run(&mut self, path: &'a Path, subject: Subject) -> Result<()> {
        let folder = Folder::open(path)?;
        let is_first = self.first.is_none();
        for game in folder.games(Catalogue::built_in())? {
            let game = game?;
            if subject.seat_among(game.stored.players.iter().map(|it| &*it.name)).is_none() {
                continue;
            }
            match game.stored.record(None) {
                Ok(record) => self.add(&record, subject, (path, Some(game.number)))?,
                Err(_) => self.without_moves += 1,
            }
        }
        if let Some((_, seed, _)) = self.first.as_mut().filter(|_| is_first) {
            *seed = folder.manifest().plan.seed;
        }
        Ok(())
    }

    fn add(
        &mut self,
        record: &Record,
        subject: Subject,
        origin: (&'a Path, Option<u64>),
    ) -> Result<()> {
        let Some(seat) = subject.seat_among(record.players.iter().map(|it| &*it.name)) else {
            self.without_subject += 1;
            return Ok(());
        };
        self.coach.add(record, seat).with_context(|| origin.0.display().to_string())?;
        self.origins.push(origin);
        let first =
            || (record.players[seat].name.clone(), record.seed.clone(), record.conditions());
        self.has_mixed_settings |=
            self.first.get_or_insert_with(first).2.settings != record.settings;
        Ok(())
    }

    fn print(&self, args: &Args) -> Result<()> {
        if self.without_moves > 0 {
            let games = counted(self.without_moves, "game");
            note(format_args!(
                "left out: {games} without moves; `sutda-host replay DIR --keep-moves` adds them"
            ));
        }
        let Some((name, seed, conditions)) = &self.first else {
            bail!("there is no game of that player to study")
        };
        if self.without_subject > 0 {
            note(format_args!(
                "left out: {} without {name}",
                counted(self.without_subject, "game")
            ));
        }
        if self.has_mixed_settings {
            note("these games have different settings, and the heading shows those of the first");
        }
        let replay = |example: &Example| {
            let (path, number) = self.origins[example.game as usize - 1];
            let number = number.map(|number| format!(" --number {number}")).unwrap_or_default();
            format!("sutda-host replay {}{number}", quoted(&path.to_string_lossy()))
        };
        let (StoredConditions { settings, terms, .. }, report) = (conditions, &self.coach.report());
        Analysis { name, seed, settings, terms: *terms, report }.print(args, &replay)
    }
}

impl Subject<'_> {
    fn seat_among<'n>(self, mut names: impl Iterator<Item = &'n str>) -> Option<usize> {
        match self {
            Subject::Named(wanted) => names.position(|name| name == wanted),
            Subject::Seat(seat) => names.nth(seat).map(|_| seat),
        }
    }
}
