//! An arena's results as JSON.

use serde_json::{Value, json};

use crate::error::Result;
use crate::ladder::{Board, Ledger};
use crate::store::{Batch, Store};

const EXPORT_FORMAT: u32 = 1;

/// Standings and every stored game. It has no code, no log and no fault message, so it can be published.
pub async fn export(store: &Store) -> Result<Value> {
    let policy = store.policy().await?;
    let mut ladders = serde_json::Map::new();
    let mut games = Vec::new();
    for conditions in store.ladders().await? {
        let board = Board::current(&conditions, &policy);
        let mut ledger = Ledger::new(board.clone());
        ledger.update(store, &[]).await?;
        let withdrawn = store.withdrawn_versions().await?;
        let standings = ledger.snapshot(false).rate();
        let leaderboard = board.leaderboard(&ledger.versions, withdrawn, Some(&standings));
        ladders.insert(
            conditions.game,
            json!({
                "board": board.key,
                "stage": leaderboard.stage,
                "players": leaderboard.players,
                "withdrawn": leaderboard.withdrawn,
            }),
        );
    }
    for (id, board) in store.all_batches().await? {
        let batch = store.batch(id).await?;
        for game in store.games_in(&[id]).await? {
            let seat = |version: &crate::store::Version| json!({"bot": version.bot_id, "name": version.label(), "version": version.number, "sha256": version.sha256});
            let faults = game.result.faults.iter().map(
                |(seat, fault)| json!({"seat": seat, "kind": fault.kind, "round": fault.round}),
            );
            games.push(json!({
                "id": game.id(),
                "board": board,
                "seed": batch.seed_of(game.number),
                "players": Batch::seated(&batch.members, game.number).map(seat).collect::<Vec<_>>(),
                "scores": game.result.scores,
                "faults": faults.collect::<Vec<_>>(),
                "void": game.void,
            }));
        }
    }
    Ok(json!({"format": EXPORT_FORMAT, "ladders": ladders, "games": games}))
}
