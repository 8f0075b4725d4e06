//! `analyze` on games that have been played, which needs none of their bots.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sutda_coach::{Coach, Example, LeakKind};
use sutda_league::Folder;
use sutda_rules::quantity::counted;
use sutda_rules::{Catalogue, GameResult, Record, Seed, StoredConditions, sutda};
use sutda_sandbox::built_in;

use super::{Analysis, Args};
use crate::game_filter::GameFilter;
use crate::output::{note, quoted, usage};
use crate::record_files::{self, listed, player_named};

/// Among lost games alone, even perfect play would show these.
const JUDGED_BY_OUTCOMES: [LeakKind; 3] =
    [LeakKind::LooseCall, LeakKind::TightFold, LeakKind::FailedBluff];

pub(super) enum Source {
    Record(PathBuf),
    Run(PathBuf),
}

/// Who is studied, and in which games.
struct Subject<'a> {
    player: Player,
    filter: &'a GameFilter,
    opponent: Option<String>,
}

enum Player {
    Named(String),
    InSeat(usize),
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
    unwanted: u64,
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
    let subject = &Subject::choose(args, sources)?;
    let mut study = Study::default();
    for source in sources {
        match source {
            Source::Record(path) => study.add(&record_files::read(path)?, subject, (path, None))?,
            Source::Run(path) => study.add_run(path, subject)?,
        }
    }
    study.print(args)
}

/// Every player's name, and those who are likely to be meant: whom a run was about, or whoever is in
/// all the games and is no built-in.
fn names_in(sources: &[Source]) -> Result<(BTreeSet<String>, BTreeSet<String>)> {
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
    Ok((all, common.unwrap_or_default()))
}

impl<'a> Study<'a> {
    fn add_run(&mut self, path: &'a Path, subject: &Subject) -> Result<()> {
        let folder = Folder::open(path)?;
        let is_first = self.first.is_none();
        for game in folder.games(Catalogue::built_in())? {
            let game = game?;
            let players: Vec<_> = game.stored.players.iter().map(|player| &*player.name).collect();
            if subject.seat_in(&players, &game.stored.result).is_none() {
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
        subject: &Subject,
        origin: (&'a Path, Option<u64>),
    ) -> Result<()> {
        let players: Vec<_> = record.players.iter().map(|player| &*player.name).collect();
        let Some(seat) = subject.seat_in(&players, &record.result()) else {
            self.unwanted += 1;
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
            bail!("there is no such game to study")
        };
        if self.unwanted > 0 {
            note(format_args!(
                "left out: {} that {name} was not in, or that the filters refuse",
                counted(self.unwanted, "record")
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
        let (StoredConditions { settings, terms, .. }, report) =
            (conditions, &mut self.coach.report());
        if args.filter.has_results() {
            report.leaks.retain(|leak| !JUDGED_BY_OUTCOMES.contains(&leak.id));
            note(
                "games that are chosen by their result are chosen for their luck too, so leaks that rest on how calls, dies and bluffs turned out are left out",
            );
        }
        Analysis { name, seed, settings, terms: *terms, report }.print(args, &replay)
    }
}

impl<'a> Subject<'a> {
    fn choose(args: &'a Args, sources: &[Source]) -> Result<Subject<'a>> {
        let (all, likely) = names_in(sources)?;
        let all: Vec<_> = all.iter().map(String::as_str).collect();
        let named = |flag, typed: &Option<String>| {
            typed
                .as_ref()
                .map(|typed| player_named(flag, typed, &all).map(String::from))
                .transpose()
        };
        let only = likely.first().filter(|_| likely.len() == 1).cloned();
        let player = args
            .seat
            .map(Player::InSeat)
            .or(named("--bot", &args.bot)?.or(only).map(Player::Named));
        let player = player.ok_or_else(|| {
            usage(format_args!(
                "say whom to study with --bot NAME: the players are {}",
                listed(&all)
            ))
        })?;
        Ok(Subject {
            player,
            filter: &args.filter,
            opponent: named("--opponent", &args.filter.opponent)?,
        })
    }

    /// `None` if the game is not wanted.
    fn seat_in(&self, players: &[&str], result: &GameResult) -> Option<usize> {
        let seat = match &self.player {
            Player::Named(wanted) => players.iter().position(|name| name == wanted)?,
            Player::InSeat(seat) => players.get(*seat).map(|_| *seat)?,
        };
        self.filter.passes(players, result, Some(seat), self.opponent.as_deref()).then_some(seat)
    }
}
