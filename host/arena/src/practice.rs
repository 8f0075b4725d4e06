//! A visitor's own games: one to watch, or many to learn from.

use serde::Serialize;
use sutda_coach::{Coach, Report};
use sutda_league::stats::{Score, win_rate_interval};
use sutda_league::{SparringGame, with_first_in};
use sutda_profile::LineCost;
use sutda_rules::{Conditions, Fault, Record, Seed, Settings, Void, VoidCause, sutda};
use sutda_sandbox::{Bot, GameRequest, Sampling, Sandbox};
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber};
use crate::pool::Cancel;

const COSTLIEST_LINES: usize = 8;

/// A bot that has a seat in a practice game.
pub struct SeatedBot {
    pub name: String,
    /// `None` for an upload or a built-in.
    pub ladder_version: Option<LadderVersion>,
    pub bot: Bot,
    /// Whether the visitor may see its log and its fault messages.
    pub shows_log: bool,
}

impl SeatedBot {
    /// How a request names a built-in, or this very version of a ladder bot.
    pub fn against(&self) -> String {
        let pinned = |LadderVersion { id, version }| format!("{id}:{version}");
        self.ladder_version.map_or_else(|| self.name.clone(), pinned)
    }
}

/// One version of a ladder bot.
#[derive(Clone, Copy)]
pub struct LadderVersion {
    pub id: BotId,
    pub version: VersionNumber,
}

/// Who was played.
#[derive(Serialize, ToSchema)]
pub struct PlayedOpponent {
    name: String,
    /// Null for a built-in.
    #[schema(value_type = Option<i64>)]
    version: Option<VersionNumber>,
    /// As a part of `against`, this names the same bot after it has had a new version.
    against: String,
}

pub struct Practice<'a> {
    pub sandbox: &'a Sandbox,
    pub conditions: Conditions,
    /// In a match, the visitor's own bot is first.
    pub lineup: Vec<SeatedBot>,
    /// What the visitor should know of its own bot.
    pub notes: Vec<String>,
    pub cancel: &'a Cancel,
}

/// How the first bot fared. At a larger table a win is sole first place.
#[derive(Serialize, ToSchema)]
pub struct MatchResult {
    /// Fewer than `planned_games` if time ran out.
    pub games: u64,
    pub planned_games: u64,
    pub opponents: Vec<PlayedOpponent>,
    #[schema(value_type = Object)]
    pub settings: Settings,
    /// What you should know although the bot was admitted.
    pub notes: Vec<String>,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub faults: u64,
    pub win_rate: f64,
    #[schema(value_type = Vec<f64>)]
    pub win_rate_ci: [f64; 2],
    /// With the `seed` and `seat` that show it again.
    #[schema(value_type = Option<Object>)]
    pub first_fault: Option<FirstFault>,
    /// For Sutda, as from `analyze --json`.
    #[schema(value_type = Option<Object>)]
    pub report: Option<Report>,
}

#[derive(Serialize)]
pub struct FirstFault {
    #[serde(flatten)]
    fault: Fault,
    seed: Seed,
    seat: usize,
}

impl Practice<'_> {
    /// Every bot but the first.
    pub fn opponents(&self) -> Vec<PlayedOpponent> {
        let met = |seated: &SeatedBot| PlayedOpponent {
            name: seated.name.clone(),
            version: seated.ladder_version.map(|ladder_version| ladder_version.version),
            against: seated.against(),
        };
        self.lineup[1..].iter().map(met).collect()
    }

    /// Plays one game with the first bot in `seat`, and gives its costliest lines if it is a script.
    /// The record has only what the visitor may see.
    pub fn one_game(&self, seed: &Seed, seat: usize) -> Result<(Record, Vec<LineCost>)> {
        let (seat, mut lines) = (seat % self.lineup.len(), Vec::new());
        let record = self.play(seed, seat, |request| {
            if !self.lineup[0].bot.is_script() {
                return self.sandbox.record(request);
            }
            let profiled = self.sandbox.profile(request, seat, Sampling::default())?;
            lines.extend(profiled.profile.lines().into_iter().take(COSTLIEST_LINES));
            // Such a record would not verify, as its fuel is not quite that of a plain game.
            if profiled.usage.is_fuel_partial {
                self.sandbox.record(request)
            } else {
                Ok(profiled.record)
            }
        });
        Ok((record?.ok_or_else(out_of_time)?, lines))
    }

    /// `None` if it was cancelled.
    fn play(
        &self,
        seed: &Seed,
        seat: usize,
        record: impl FnOnce(&GameRequest) -> Result<Record, Void>,
    ) -> Result<Option<Record>> {
        let lineup = with_first_in(seat, &self.lineup);
        let seats: Vec<_> =
            lineup.iter().map(|seated| (seated.name.as_str(), &seated.bot)).collect();
        let request = GameRequest {
            conditions: &self.conditions,
            seed,
            seats: &seats,
            cancel: Some(self.cancel),
        };
        match record(&request) {
            Ok(record) => Ok(Some(record.seen_by(|seat| lineup[seat].shows_log))),
            Err(Void { cause: VoidCause::Cancelled, .. }) => Ok(None),
            Err(void) => Err(void_error(&void, seats[void.seat].0)),
        }
    }

    pub fn many_games(&self, seed: &Seed, games: u64) -> Result<MatchResult> {
        let seats = self.lineup.len() as u64;
        let mut coach = (self.conditions.game.name == sutda::NAME).then(Coach::new);
        let mut deals = vec![Score::default(); games.div_ceil(seats) as usize];
        let mut faults = 0;
        let mut first_fault = None;
        for number in
            (0..games).take_while(|_| !self.cancel.load(std::sync::atomic::Ordering::Relaxed))
        {
            let SparringGame { deal, seat, seed } =
                SparringGame::new(seed, "", self.lineup.len(), number);
            let record = self.play(&seed, seat, |request| self.sandbox.record(request))?;
            let Some(record) = record else { break };
            let result = record.result();
            deals[deal as usize].add(result.against_best(seat));
            if let Some(fault) = result.fault_of(seat) {
                faults += 1;
                first_fault.get_or_insert_with(|| FirstFault { fault: fault.clone(), seed, seat });
            }
            coach
                .as_mut()
                .map(|coach| coach.add(&record, seat))
                .transpose()
                .map_err(Error::internal)?;
        }
        let total: Score = deals.iter().copied().sum();
        if total.games() == 0 {
            return Err(out_of_time());
        }
        Ok(MatchResult {
            games: total.games(),
            planned_games: games,
            opponents: self.opponents(),
            settings: self.conditions.settings.clone(),
            notes: self.notes.clone(),
            wins: total.wins,
            draws: total.draws,
            losses: total.losses,
            faults,
            win_rate: total.wins as f64 / total.games() as f64,
            win_rate_ci: win_rate_interval(&deals, seats),
            first_fault,
            report: coach.map(|coach| coach.report()),
        })
    }
}

/// What a visitor hears of a game that was stopped in the seat of `name`.
pub fn void_error(void: &Void, name: &str) -> Error {
    match void.cause {
        VoidCause::Cancelled => out_of_time(),
        VoidCause::Host(_) => Error::internal(void),
        _ => Error::Void(format!("the game counts for nobody. {}", void.describe(name))),
    }
}

fn out_of_time() -> Error {
    Error::Void(
        "the game took longer than the arena allows one request; make the bot quicker, or try again when the arena is less busy"
            .to_owned(),
    )
}
