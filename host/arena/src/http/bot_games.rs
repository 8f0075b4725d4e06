//! One version's games: a filtered list, and its record against each opponent.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::collections::hash_map::{Entry, HashMap};

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use sutda_league::stats::Score;
use sutda_rules::{Fault, Seed};
use utoipa::{IntoParams, ToSchema};

use super::bots::{VersionQuery, chosen};
use super::caller::Caller;
use super::guard::Problem;
use super::id::PathId;
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ids::{BotId, GameId, VersionNumber};
use crate::store::{Batch, BatchGame, GameFilter, Version};

const GAMES_A_PAGE: i64 = 30;

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ResultFilter {
    Won,
    Drawn,
    Lost,
    /// The bot had a fault, or made the game void.
    Faulted,
}

impl ResultFilter {
    /// How the bot's score must compare with the other's.
    fn ordering(self) -> Option<Ordering> {
        match self {
            ResultFilter::Won => Some(Ordering::Greater),
            ResultFilter::Drawn => Some(Ordering::Equal),
            ResultFilter::Lost => Some(Ordering::Less),
            ResultFilter::Faulted => None,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GamesQuery {
    /// Against `opponent` if that is given, and otherwise against the best of the others.
    #[param(inline)]
    result: Option<ResultFilter>,
    /// A bot's id. Any of its versions will do.
    #[param(value_type = Option<i64>)]
    opponent: Option<BotId>,
    /// By default the latest.
    #[param(value_type = Option<i64>)]
    version: Option<VersionNumber>,
    /// Counts from 1. A page has 30 games.
    #[param(minimum = 1)]
    page: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct GamesPage {
    /// Newest first.
    games: Vec<GameLine>,
    #[schema(value_type = i64)]
    version: VersionNumber,
    page: u32,
    pages: i64,
    /// How many games pass the filters, on all pages.
    total: i64,
}

#[derive(Serialize, ToSchema)]
pub struct GameLine {
    /// For `/api/games/{id}`.
    #[schema(value_type = String)]
    id: GameId,
    #[schema(value_type = String)]
    seed: Seed,
    /// In seat order.
    players: Vec<String>,
    /// Each seat's bot, or null if it has been removed.
    #[schema(value_type = Vec<Option<i64>>)]
    bots: Vec<Option<BotId>>,
    /// This bot's.
    seat: usize,
    /// Empty if the game was void.
    scores: Vec<i64>,
    /// This bot's. Its message is for the owner alone.
    #[schema(value_type = Option<Object>)]
    fault: Option<Fault>,
    void: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Opponents {
    #[schema(value_type = i64)]
    version: VersionNumber,
    /// Those that it does worst against come first.
    opponents: Vec<OpponentLine>,
}

/// The results against all versions of one bot, whoever else sat at the table.
#[derive(Serialize, ToSchema)]
pub struct OpponentLine {
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    owner: String,
    wins: u64,
    draws: u64,
    losses: u64,
}

/// A game from one version's side.
struct SeatedGame<'a> {
    game: &'a BatchGame,
    members: &'a [Version],
    seat: usize,
}

impl<'a> SeatedGame<'a> {
    fn of(
        version: &Version,
        game: &'a BatchGame,
        members: &'a [Version],
    ) -> Option<SeatedGame<'a>> {
        let seat =
            Batch::seated(members, game.number).position(|member| member.id == version.id)?;
        Some(SeatedGame { game, members, seat })
    }

    /// Each other seat's version, and how this one did against it unless the game was void.
    fn rivals(&self) -> impl Iterator<Item = (&'a Version, Option<Ordering>)> {
        let scores = &self.game.result.scores;
        let mine = self.seat;
        let others = Batch::seated(self.members, self.game.number).enumerate();
        others.filter(move |(seat, _)| *seat != mine).map(move |(seat, rival)| {
            (rival, scores.get(mine).zip(scores.get(seat)).map(|(mine, theirs)| mine.cmp(theirs)))
        })
    }

    /// Against that bot, or else against the best of the others. `None` if the game was void.
    fn result(&self, opponent: Option<BotId>) -> Option<Ordering> {
        let meant = self.rivals().filter(|(rival, _)| opponent.is_none_or(|id| id == rival.bot_id));
        meant.filter_map(|(_, result)| result).min()
    }
}

/// One page of a version's games.
#[utoipa::path(get, path = "/api/bots/{id}/games", operation_id = "bot_games", params(("id" = i64, Path), GamesQuery),
    security((), ("token" = [])), responses((status = 200, body = GamesPage), (status = "default", body = Problem)))]
pub async fn list(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<BotId>,
    Query(query): Query<GamesQuery>,
) -> Result<Json<GamesPage>> {
    let (versions, _) = arena.visible_bot(&caller, id).await?;
    let version = chosen(&versions, query.version)?;
    let page = query.page.unwrap_or(1);
    let before = page.checked_sub(1).ok_or_else(|| Error::invalid("a page counts from 1"))?;
    let skip = i64::from(before) * GAMES_A_PAGE;
    let only_faults = query.result == Some(ResultFilter::Faulted);
    let filter = GameFilter { version: version.id, only_faults, opponent: query.opponent };
    let (total, shown) = match query.result.and_then(ResultFilter::ordering) {
        None => (
            arena.store.count_games(filter).await?,
            arena.store.games_of(filter, skip, GAMES_A_PAGE).await?,
        ),
        // Scores are JSON, which the two databases cannot read alike.
        Some(wanted) => {
            let mut games = arena.store.games_of(filter, 0, i64::MAX).await?;
            let tables = arena.store.tables_of(version.id).await?;
            let result = |game: &BatchGame| {
                SeatedGame::of(version, game, tables.get(&game.batch)?)?.result(query.opponent)
            };
            games.retain(|game| result(game) == Some(wanted));
            (
                games.len() as i64,
                games.into_iter().skip(skip as usize).take(GAMES_A_PAGE as usize).collect(),
            )
        }
    };
    Ok(Json(GamesPage {
        games: game_lines(&arena, &caller, version, shown).await?,
        version: version.number,
        page,
        pages: (total - 1).max(0) / GAMES_A_PAGE + 1,
        total,
    }))
}

/// A version's wins, draws and losses against each bot that it has met.
#[utoipa::path(get, path = "/api/bots/{id}/opponents", params(("id" = i64, Path), VersionQuery),
    security((), ("token" = [])), responses((status = 200, body = Opponents), (status = "default", body = Problem)))]
pub async fn opponents(
    State(arena): ArenaState,
    caller: Caller,
    PathId(id): PathId<BotId>,
    Query(query): Query<VersionQuery>,
) -> Result<Json<Opponents>> {
    let (versions, _) = arena.visible_bot(&caller, id).await?;
    let version = chosen(&versions, query.version)?;
    let games = arena.store.games_of(GameFilter::all_of(version.id), 0, i64::MAX).await?;
    let tables = arena.store.tables_of(version.id).await?;
    let mut records = BTreeMap::<BotId, (&Version, Score)>::new();
    let seated_games =
        games.iter().filter_map(|game| SeatedGame::of(version, game, tables.get(&game.batch)?));
    for seated in seated_games {
        for (rival, result) in seated.rivals().filter(|(rival, _)| rival.id != Version::REMOVED_ID)
        {
            if let Some(result) = result {
                records.entry(rival.bot_id).or_insert((rival, Score::default())).1.add(result);
            }
        }
    }
    let mut records: Vec<_> = records.into_values().collect();
    let lead = |score: &Score| (score.wins as f64 - score.losses as f64) / score.games() as f64;
    records.sort_by(|(_, one), (_, other)| lead(one).total_cmp(&lead(other)));
    let lines = records.into_iter().map(|(rival, score)| OpponentLine {
        id: rival.bot_id,
        name: rival.name.clone(),
        owner: rival.owner.clone(),
        wins: score.wins,
        draws: score.draws,
        losses: score.losses,
    });
    Ok(Json(Opponents { version: version.number, opponents: lines.collect() }))
}

/// Some of a version's games, as the caller may see them.
pub(super) async fn game_lines(
    arena: &Arena,
    caller: &Caller,
    version: &Version,
    games: Vec<BatchGame>,
) -> Result<Vec<GameLine>> {
    let mut batches = HashMap::new();
    let mut lines = Vec::new();
    for game in games {
        let batch = match batches.entry(game.batch) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(entry) => entry.insert(arena.store.batch(game.batch).await?),
        };
        let Some(SeatedGame { seat, .. }) = SeatedGame::of(version, &game, &batch.members) else {
            continue;
        };
        let id = game.id();
        let seated = || Batch::seated(&batch.members, game.number);
        let fault = game.result.fault_of(seat).cloned();
        let players: Vec<_> = seated().map(Version::label).collect();
        let bot = |member: &Version| (member.id != Version::REMOVED_ID).then_some(member.bot_id);
        lines.push(GameLine {
            id,
            seed: batch.seed_of(game.number),
            void: game.void.map(|void| {
                let is_own =
                    caller.owns(version) && void.cause.blames_the_seat() && void.seat == seat;
                let name = &players[void.seat];
                (if is_own { void } else { void.for_strangers() }).describe(name)
            }),
            players,
            bots: seated().map(bot).collect(),
            seat,
            scores: game.result.scores,
            fault: fault
                .map(|fault| if caller.owns(version) { fault } else { fault.for_strangers() }),
        });
    }
    Ok(lines)
}
