//! One ladder or final, as visitors see it.

use serde::Serialize;
use sutda_rules::{Settings, StoredConditions, Terms};
use utoipa::ToSchema;

use super::Standings;
use crate::error::Result;
use crate::ids::{BotId, LadderId, VersionNumber};
use crate::store::{Contest, Phase, Placing, Policy, Standing, Store, Version};

/// A set of games that are rated together. Other settings, limits or terms make another board.
#[derive(Clone, PartialEq)]
pub struct Board {
    /// It starts with the ladder's id and a space.
    pub key: String,
    pub ladder: LadderId,
    pub conditions: StoredConditions,
    /// For a final: how many games each pairing gets.
    pub final_games: Option<u32>,
    /// For a final: when submissions ended, in Unix time.
    pub closed: Option<i64>,
    pub is_frozen: bool,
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

/// The players of one ladder.
#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    /// `ladder`, or `final` once the deadline has passed.
    #[schema(value_type = String)]
    pub stage: Stage,
    /// Whether all the games that are needed have been played. A contest's final is then frozen.
    pub settled: bool,
    #[schema(value_type = Object)]
    pub settings: Settings,
    /// `equal-fuel` or `equal-work`.
    #[schema(value_type = String)]
    pub terms: Terms,
    /// By rank.
    pub players: Vec<Player>,
    /// The built-ins that play in a contest, strongest first. They have no rank, and their mean rating is 0.
    pub marks: Vec<Player>,
    /// Bots that would be among the players, had they not been too slow or made a referee fail.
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

impl Withdrawn {
    /// `None` unless it is withdrawn.
    pub fn of(bot: Version) -> Option<Withdrawn> {
        Some(Withdrawn {
            reason: bot.withdrawal()?,
            id: bot.bot_id,
            name: bot.name,
            owner: bot.owner,
        })
    }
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
    /// The board that a game's own ladder is playing now.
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
            ladder: LadderId::of_game(game),
            conditions: conditions.clone(),
            final_games: deadline.map(|_| policy.final_games),
            closed: deadline,
            is_frozen: false,
        }
    }

    /// A contest's conditions cannot change while it has entries, so they are no part of its keys.
    pub fn of_contest(contest: &Contest, conditions: StoredConditions) -> Board {
        let phase = contest.phase();
        let is_final = phase >= Phase::Final;
        let ladder = contest.ladder();
        // Games of a plug-in's earlier version no longer count.
        let version =
            conditions.game_sha256.as_ref().map(|hash| format!("{hash} ")).unwrap_or_default();
        Board {
            key: format!("{ladder} {version}{}", if is_final { "final" } else { "ladder" }),
            ladder,
            conditions,
            final_games: is_final.then_some(contest.final_games),
            closed: contest.closes.filter(|_| is_final),
            is_frozen: phase == Phase::Ended,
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
        let player = |(version, now): (&Version, Placing)| {
            let Placing { rank, elo, elo_ci, games } = version.final_placing().unwrap_or(now);
            let Version { bot_id: id, name, owner, number, .. } = version.clone();
            Player { id, name, owner, version: number, rank, elo, elo_ci, games }
        };
        let unrated = || vec![Placing::default(); versions.len()];
        let placings = standings.map_or_else(unrated, |standings| standings.placings(versions));
        let (marks, players): (Vec<_>, Vec<_>) =
            versions.iter().zip(placings).partition(|(version, _)| version.is_mark());
        let [mut marks, mut players] =
            [marks, players].map(|all| Vec::from_iter(all.into_iter().map(player)));
        players.sort_by_key(|player| player.rank.unwrap_or(u32::MAX));
        marks.sort_by(|one, other| other.elo.total_cmp(&one.elo));
        let is_settled = |standings: &Standings| {
            standings.is_settled
                && standings.board.final_games == self.final_games
                && standings.versions.iter().eq(versions.iter().map(|version| &version.id))
        };
        let will_freeze = self.ladder.contest().is_some() && self.final_games.is_some();
        let withdrawn = withdrawn.into_iter().filter(|bot| bot.ladder == self.ladder);
        Leaderboard {
            withdrawn: withdrawn.filter_map(Withdrawn::of).collect(),
            stage: if self.final_games.is_some() { Stage::Final } else { Stage::Ladder },
            settled: if will_freeze { self.is_frozen } else { standings.is_some_and(is_settled) },
            settings: self.conditions.settings.clone(),
            terms: self.conditions.terms,
            players,
            marks,
        }
    }
}
