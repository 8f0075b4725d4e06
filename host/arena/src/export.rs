//! Results to publish. They have no code, no log and no fault message.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use sutda_rules::text;

use crate::error::{Error, Result};
use crate::ids::{BatchId, LadderId};
use crate::ladder::{Board, Leaderboard, Ledger, Player, Withdrawn};
use crate::rfc3339;
use crate::store::{Batch, BatchGame, Contest, Store, Version};

const EXPORT_FORMAT: u32 = 1;

/// Standings and every stored game, as JSON. The games are read a batch at a time.
pub struct Export {
    store: Store,
    /// All but the games.
    pub head: Map<String, Value>,
    batches: std::vec::IntoIter<(BatchId, String)>,
}

impl Export {
    /// Of one contest, or else of the games' own ladders.
    pub async fn new(store: &Store, contest: Option<&Contest>) -> Result<Export> {
        let mut head = Map::from_iter([("format".to_owned(), EXPORT_FORMAT.into())]);
        let boards = match contest {
            Some(contest) => {
                let Contest { name, title, conditions, deadline, ended, .. } = contest;
                let [deadline, ended] = [deadline, ended].map(|time| time.map(rfc3339));
                let about = json!({"name": name, "title": title, "conditions": conditions, "deadline": deadline, "ended": ended});
                head.insert("contest".to_owned(), about);
                vec![Board::of_contest(contest, conditions.clone())]
            }
            None => {
                let policy = store.policy().await?;
                store.ladders().await?.iter().map(|it| Board::current(it, &policy)).collect()
            }
        };
        let mut ladders = Map::new();
        for board in boards {
            let Leaderboard { stage, players, marks, withdrawn, .. } =
                rated_anew(store, &board).await?;
            let mut ladder = json!({"board": board.key, "stage": stage, "players": players, "withdrawn": withdrawn});
            if contest.is_some() {
                ladder["marks"] = json!(marks);
            }
            ladders.insert(board.conditions.game, ladder);
        }
        head.insert("ladders".to_owned(), ladders.into());

        let mut batches = store.all_batches().await?;
        let name = contest.map(|contest| &*contest.name);
        batches.retain(|(_, board)| LadderId::of_board(board).contest() == name);
        Ok(Export { store: store.clone(), head, batches: batches.into_iter() })
    }

    /// Some more games, or `None` after the last.
    pub async fn next_games(&mut self) -> Result<Option<Vec<Value>>> {
        for (id, board) in &mut self.batches {
            let batch = match self.store.batch(id).await {
                // It has just gone with one of its bots.
                Err(Error::NotFound(_)) => continue,
                other => other?,
            };
            let games = self.store.games_in(&[id]).await?;
            if !games.is_empty() {
                return Ok(Some(games.iter().map(|game| exported(game, &batch, &board)).collect()));
            }
        }
        Ok(None)
    }

    pub async fn whole(mut self) -> Result<String> {
        let mut games = Vec::new();
        while let Some(more) = self.next_games().await? {
            games.extend(more);
        }
        self.head.insert("games".to_owned(), games.into());
        Ok(text::json(&self.head)?)
    }
}

/// A row for each bot, and for each entrant who has none, for a spreadsheet.
pub async fn standings_csv(store: &Store, contest: &Contest) -> Result<String> {
    let board = Board::of_contest(contest, contest.conditions.clone());
    let Leaderboard { players, marks, withdrawn, .. } = rated_anew(store, &board).await?;
    // Without the byte order mark, Excel takes the file for a legacy encoding.
    let header = "\u{feff}rank,entrant,bot,version,elo,elo_low,elo_high,games,status\n";
    let mut csv = csv::Writer::from_writer(header.as_bytes().to_vec());
    let mut add = |owner: &str, bot: &str, player: Option<&Player>, status: &str| {
        let rating =
            player.and_then(|player| player.elo_ci.map(|[low, high]| [player.elo, low, high]));
        let rating = rating.map_or([None; 3], |all| all.map(|elo| Some(elo.round() as i64)));
        let names = (text::for_spreadsheet(owner), text::for_spreadsheet(bot));
        let (rank, version) = (player.and_then(|it| it.rank), player.map(|it| it.version));
        let row = (rank, names, version, rating, player.map(|it| it.games), status);
        csv.serialize(row).expect("a Vec takes any row");
    };
    for player in &players {
        let status = if player.rank.is_some() { "rated" } else { "unrated" };
        add(&player.owner, &player.name, Some(player), status);
    }
    marks.iter().for_each(|mark| add("", &mark.name, Some(mark), "mark"));
    for Withdrawn { owner, name, reason, .. } in &withdrawn {
        add(owner, name, None, &format!("withdrawn for {reason}"));
    }
    let owners = players.iter().map(|it| &it.owner).chain(withdrawn.iter().map(|it| &it.owner));
    let owners: HashSet<_> = owners.collect();
    for entrant in store.entrants_of(contest).await?.iter().filter(|it| !owners.contains(&it.name))
    {
        add(&entrant.name, "", None, "no bot");
    }
    Ok(String::from_utf8(csv.into_inner().expect("a Vec takes any row"))
        .expect("the rows are text"))
}

/// From the stored games alone, so that no server need be running.
async fn rated_anew(store: &Store, board: &Board) -> Result<Leaderboard> {
    let withdrawn = store.withdrawn_versions().await?;
    if board.is_frozen {
        return Ok(board.leaderboard(
            &store.active_versions(&board.ladder).await?,
            withdrawn,
            None,
        ));
    }
    let mut ledger = Ledger::new(board.clone());
    ledger.update(store, &[]).await?;
    let standings = ledger.snapshot(false).rate_aside().await?;
    Ok(board.leaderboard(&ledger.versions, withdrawn, Some(&standings)))
}

fn exported(game: &BatchGame, batch: &Batch, board: &str) -> Value {
    let seat = |version: &Version| json!({"bot": version.bot_id, "name": version.label(), "version": version.number, "sha256": version.sha256});
    let faults = game.result.faults.iter();
    let faults =
        faults.map(|(seat, fault)| json!({"seat": seat, "kind": fault.kind, "round": fault.round}));
    json!({
        "id": game.id(),
        "board": board,
        "seed": batch.seed_of(game.number),
        "players": Batch::seated(&batch.members, game.number).map(seat).collect::<Vec<_>>(),
        "scores": game.result.scores,
        "faults": faults.collect::<Vec<_>>(),
        "void": game.void,
    })
}
