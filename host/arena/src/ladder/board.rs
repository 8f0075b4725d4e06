//! One ladder or final, and the ratings that its stored games give.

use std::collections::HashMap;

use serde::Serialize;
use sutda_league::Conditions;
use sutda_league::stats::{self, Meeting, Rating, Score};
use sutda_rules::Settings;
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::store::{Batch, BatchState, BatchSummary, Policy, Store, StoredGame, Version};

/// A set of games that are rated together. Other settings or limits make another board.
pub struct Board {
    pub key: String,
    pub conditions: Conditions,
    pub is_final: bool,
    /// By batch, with players as places among its members. A finished batch never changes.
    meetings: HashMap<i64, Vec<Meeting>>,
}

/// What a board's games add up to.
#[derive(Clone, Default)]
pub struct Standings {
    pub key: String,
    /// By version id: the rating, and how many games it rests on.
    pub ratings: HashMap<i64, (Rating, u64)>,
    /// No game is waiting, and none is needed.
    pub is_settled: bool,
}

/// The players of one game's ladder.
#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    /// `ladder`, or `final` once the deadline has passed.
    pub stage: &'static str,
    /// Whether all the games that are needed have been played.
    pub settled: bool,
    #[schema(value_type = Object)]
    pub settings: Settings,
    /// By rank.
    pub players: Vec<Player>,
}

/// A bot's latest version. Rank and interval are null until it has played.
#[derive(Serialize, ToSchema)]
pub struct Player {
    pub id: i64,
    pub name: String,
    pub owner: String,
    pub version: i64,
    pub rank: Option<u32>,
    pub elo: f64,
    #[schema(value_type = Option<Vec<f64>>)]
    pub elo_ci: Option<[f64; 2]>,
    pub games: u64,
}

impl Board {
    /// The board that is being played now.
    pub fn current(conditions: &Conditions, policy: &Policy) -> Board {
        let Conditions { game, settings, limits, .. } = conditions;
        let stage = policy
            .passed_deadline()
            .map_or("ladder".to_owned(), |at| format!("final@{}", crate::rfc3339(at)));
        let limits =
            format!("{}/{}/{}/{}", limits.fuel, limits.bank, limits.startup, limits.memory);
        Board {
            key: format!("{game} {stage} {settings} limits={limits}"),
            conditions: conditions.clone(),
            is_final: stage != "ladder",
            meetings: HashMap::new(),
        }
    }

    /// Only games among `versions` count, so a result stays with the version that played it.
    pub async fn rate(
        &mut self,
        store: &Store,
        versions: &[Version],
        batches: &[BatchSummary],
    ) -> Result<Standings> {
        let places: HashMap<i64, usize> =
            versions.iter().map(|version| version.id).zip(0..).collect();
        let mut known = std::mem::take(&mut self.meetings);
        let (mut all, mut games, mut widest) = (Vec::new(), vec![0; versions.len()], 2);
        for batch in batches.iter().filter(|batch| batch.state == BatchState::Done) {
            let members: Option<Vec<usize>> =
                batch.members.iter().map(|id| places.get(id).copied()).collect();
            let Some(members) = members else { continue };
            let meetings = match known.remove(&batch.id) {
                Some(meetings) => meetings,
                None => meetings_in(&store.games_in(batch.id).await?, members.len()),
            };
            let with_result: u64 =
                meetings.iter().filter(|m| m.players == [0, 1]).map(|m| m.score.games()).sum();
            members.iter().for_each(|&member| games[member] += with_result);
            all.extend(
                meetings
                    .iter()
                    .map(|m| Meeting { players: m.players.map(|place| members[place]), ..*m }),
            );
            widest = widest.max(members.len());
            self.meetings.insert(batch.id, meetings);
        }
        let (players, sample) = (versions.len(), stats::results_per_sample(widest));
        let ratings = tokio::task::spawn_blocking(move || stats::ratings(players, &all, sample));
        let rated = versions.iter().zip(ratings.await.map_err(Error::internal)?).zip(games);
        let ratings =
            rated.filter_map(|((version, rating), games)| Some((version.id, (rating?, games))));
        Ok(Standings { key: self.key.clone(), ratings: ratings.collect(), is_settled: false })
    }

    /// `versions` may be newer than `standings`, so that a submission shows at once.
    pub fn leaderboard(&self, versions: Vec<Version>, standings: &Standings) -> Leaderboard {
        let is_ours = standings.key == self.key;
        let rating = |version: &Version| standings.ratings.get(&version.id).filter(|_| is_ours);
        let unrated = Rating { elo: 0.0, interval: [0.0; 2], group: usize::MAX };
        let elos: Vec<_> =
            versions.iter().map(|v| rating(v).map_or(unrated, |(rating, _)| *rating)).collect();
        let player = |(version, rank): (&Version, u32)| Player {
            id: version.bot_id,
            name: version.name.clone(),
            owner: version.owner.clone(),
            version: version.number,
            rank: rating(version).map(|_| rank),
            elo: rating(version).map_or(0.0, |(rating, _)| rating.elo),
            elo_ci: rating(version).map(|(rating, _)| rating.interval),
            games: rating(version).map_or(0, |(_, games)| *games),
        };
        let mut players: Vec<_> = versions.iter().zip(stats::ranks(&elos)).map(player).collect();
        players.sort_by_key(|player| player.rank.unwrap_or(u32::MAX));
        let is_current = versions.len() < 2
            || versions.len() == standings.ratings.len() && players.iter().all(|p| p.games > 0);
        Leaderboard {
            stage: if self.is_final { "final" } else { "ladder" },
            settled: is_ours && standings.is_settled && is_current,
            settings: self.conditions.settings.clone(),
            players,
        }
    }
}

fn meetings_in(games: &[StoredGame], members: usize) -> Vec<Meeting> {
    let mut scores = std::collections::BTreeMap::<_, Score>::new();
    for game in games {
        // Any odd multiple spreads the deals of consecutive batches over different groups.
        let group =
            stats::batch_of(game.batch as u64 * 101 + game.number / stats::games_per_deal(members));
        let by_member = || {
            game.result
                .scores
                .iter()
                .enumerate()
                .map(|(seat, score)| (Batch::member_at(members, game.number, seat), score))
        };
        for (a, mine) in by_member() {
            for (b, theirs) in by_member().filter(|(b, _)| a < *b) {
                scores.entry(([a, b], group)).or_default().add(mine.cmp(theirs));
            }
        }
    }
    scores.into_iter().map(|((players, batch), score)| Meeting { players, batch, score }).collect()
}
