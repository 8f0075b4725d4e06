//! One ladder or final, as visitors see it.

use serde::Serialize;
use sutda_league::stats;
use sutda_rules::{Settings, StoredConditions, Terms};
use utoipa::ToSchema;

use super::Standings;
use crate::error::Result;
use crate::ids::{BotId, VersionNumber};
use crate::store::{Policy, Standing, Store, Version};

/// A set of games that are rated together. Other settings, limits or terms make another board.
#[derive(Clone, PartialEq)]
pub struct Board {
    pub key: String,
    pub conditions: StoredConditions,
    /// For a final: how many games each pairing gets.
    pub final_games: Option<u32>,
}

/// Which part of the contest a board is.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Submissions are open.
    Ladder,
    /// The deadline has passed.
    Final,
}

/// The players of one game's ladder.
#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    /// `ladder`, or `final` once the deadline has passed.
    #[schema(value_type = String)]
    pub stage: Stage,
    /// Whether all the games that are needed have been played.
    pub settled: bool,
    #[schema(value_type = Object)]
    pub settings: Settings,
    /// `equal-fuel` or `equal-work`.
    #[schema(value_type = String)]
    pub terms: Terms,
    /// By rank.
    pub players: Vec<Player>,
    /// Bots that would be among the players, had they not been too slow.
    pub withdrawn: Vec<Withdrawn>,
}

#[derive(Serialize, ToSchema)]
pub struct Withdrawn {
    #[schema(value_type = i64)]
    pub id: BotId,
    pub name: String,
    pub owner: String,
    /// To follow "withdrawn for".
    pub reason: String,
}

/// One version of a bot. Rank and interval are null until it has met the main body of
/// the ladder, directly or through others.
#[derive(Clone, Serialize, ToSchema)]
pub struct Player {
    #[schema(value_type = i64)]
    pub id: BotId,
    pub name: String,
    pub owner: String,
    #[schema(value_type = i64)]
    pub version: VersionNumber,
    pub rank: Option<u32>,
    pub elo: f64,
    #[schema(value_type = Option<Vec<f64>>)]
    pub elo_ci: Option<[f64; 2]>,
    pub games: u64,
}

impl Player {
    /// `None` while it is unrated.
    pub fn standing(&self) -> Option<Standing> {
        Some(Standing { rank: self.rank?, elo: self.elo, elo_ci: self.elo_ci?, games: self.games })
    }

    /// A version that has been replaced, as it last stood.
    pub fn as_last_rated(version: &Version) -> Option<Player> {
        let Standing { rank, elo, elo_ci, games } = version.last_standing()?;
        Some(Player {
            id: version.bot_id,
            name: version.name.clone(),
            owner: version.owner.clone(),
            version: version.number,
            rank: Some(rank),
            elo,
            elo_ci: Some(elo_ci),
            games,
        })
    }
}

impl Board {
    /// The board that is being played now.
    pub fn current(conditions: &StoredConditions, policy: &Policy) -> Board {
        let StoredConditions { game, settings, limits, terms, .. } = conditions;
        let deadline = policy.passed_deadline();
        let stage =
            deadline.map_or("ladder".to_owned(), |at| format!("final@{}", crate::rfc3339(at)));
        let limits =
            format!("{}/{}/{}/{}", limits.fuel, limits.bank, limits.startup, limits.memory);
        // Boards from before there were terms must keep their keys.
        let terms = if *terms == Terms::default() { String::new() } else { format!(" {terms}") };
        Board {
            key: format!("{game} {stage} {settings} limits={limits}{terms}"),
            conditions: conditions.clone(),
            final_games: deadline.map(|_| policy.final_games),
        }
    }

    /// The finals that were last served and have results, which a slip must not replace.
    pub async fn finals_with_games(store: &Store, policy: &Policy) -> Result<Vec<Board>> {
        let mut finals = Vec::new();
        for conditions in store.ladders().await? {
            let board = Board::current(&conditions, policy);
            if board.final_games.is_some() && !store.done_batches_of(&board.key).await?.is_empty() {
                finals.push(board);
            }
        }
        Ok(finals)
    }

    /// `versions` may be newer than `standings`, so that a submission shows at once.
    pub fn leaderboard(
        &self,
        versions: &[Version],
        withdrawn: Vec<Version>,
        standings: Option<&Standings>,
    ) -> Leaderboard {
        let standings = standings.filter(|standings| standings.board.key == self.key);
        let entry = |version: &Version| standings?.ratings.get(&version.id);
        let rating = |version| entry(version).map(|(rating, _)| *rating).filter(|r| r.group == 0);
        let mut ranks =
            stats::ranks(&Vec::from_iter(versions.iter().filter_map(rating))).into_iter();
        let player = |version| {
            let rating = rating(version);
            Player {
                id: version.bot_id,
                name: version.name.clone(),
                owner: version.owner.clone(),
                version: version.number,
                rank: rating.and_then(|_| ranks.next()),
                elo: rating.map_or(0.0, |rating| rating.elo),
                elo_ci: rating.map(|rating| rating.interval),
                games: entry(version).map_or(0, |(_, games)| *games),
            }
        };
        let mut players: Vec<_> = versions.iter().map(player).collect();
        players.sort_by_key(|player| player.rank.unwrap_or(u32::MAX));
        let is_settled = |standings: &Standings| {
            standings.is_settled
                && standings.board.final_games == self.final_games
                && standings.versions.iter().eq(versions.iter().map(|version| &version.id))
        };
        let of_this_game = withdrawn.into_iter().filter(|bot| bot.game == self.conditions.game);
        let withdrawn = of_this_game.filter_map(|bot| {
            Some(Withdrawn {
                reason: bot.withdrawal()?,
                id: bot.bot_id,
                name: bot.name,
                owner: bot.owner,
            })
        });
        Leaderboard {
            withdrawn: withdrawn.collect(),
            stage: if self.final_games.is_some() { Stage::Final } else { Stage::Ladder },
            settled: standings.is_some_and(is_settled),
            settings: self.conditions.settings.clone(),
            terms: self.conditions.terms,
            players,
        }
    }
}
