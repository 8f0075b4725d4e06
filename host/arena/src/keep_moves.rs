//! Adds the moves of games that an earlier release stored without them, by playing those again.

use std::sync::Arc;

use sutda_rules::{Moves, StoredGame};
use sutda_sandbox::{Bot, GameRequest, Sandbox};

use crate::error::{Error, Result};
use crate::ids::{BatchId, GameId};
use crate::pool::{Cancel, Claim, Pool};
use crate::practice::void_error;
use crate::store::{Batch, Store};
use crate::stored_bots::StoredBots;

/// Returns how many games got their moves. It can be interrupted and run again, since each batch's
/// moves are stored as they are found. It takes one thread, and the seats of one game.
pub async fn keep_moves(
    store: &Store,
    bots: &StoredBots,
    on_progress: impl Fn(u64, u64),
) -> Result<u64> {
    let batches = store.batches_lacking_moves().await?;
    if batches.is_empty() {
        return Ok(0);
    }
    let pool = Pool::for_ladder(1)?;
    let mut kept = 0;
    let mut failed = 0;
    let mut first_failure = None;
    for (done, &(id, lacking)) in (1..).zip(&batches) {
        let mut found = Vec::new();
        let mut note_failure = |games: u64, example: String| {
            failed += games;
            first_failure.get_or_insert(example);
        };
        match play_again(store, &pool, bots, id).await {
            Ok(played) => {
                for (number, moves) in played {
                    match moves {
                        Ok(moves) => found.push((number, moves)),
                        Err(error) => note_failure(
                            1,
                            format!("game {}: {error}", GameId { batch: id, number }),
                        ),
                    }
                }
            }
            Err(error @ Error::Database(_)) => return Err(error),
            Err(error) => note_failure(lacking as u64, format!("those of batch {id}: {error}")),
        }
        store.add_moves(id, &found).await?;
        kept += found.len() as u64;
        on_progress(done, batches.len() as u64);
    }
    match first_failure {
        None => Ok(kept),
        Some(example) => Err(Error::MovesNotAdded { kept, failed, example }),
    }
}

/// With each game's number.
async fn lacking_moves(store: &Store, id: BatchId) -> Result<(Batch, Vec<(u64, StoredGame)>)> {
    let batch = store.batch(id).await?;
    let conditions = store.conditions(&batch.conditions).await?;
    let mut lacking = Vec::new();
    for game in store.games_in(&[id]).await? {
        if game.void.is_none() && store.moves_of(game.id()).await?.is_none() {
            lacking.push((game.number, batch.stored_game(&conditions, game.number, game.result)));
        }
    }
    Ok((batch, lacking))
}

async fn play_again(
    store: &Store,
    pool: &Pool,
    bots: &StoredBots,
    id: BatchId,
) -> Result<Vec<(u64, Result<Moves>)>> {
    let (batch, games) = match lacking_moves(store, id).await {
        // It has gone with one of its bots.
        Err(Error::NotFound(_)) => return Ok(Vec::new()),
        other => other?,
    };
    let Some((_, first)) = games.first() else { return Ok(Vec::new()) };
    let members = bots.load(store, pool, Claim::Ladder, &first.conditions, &batch.members).await?;
    let sandbox = Arc::clone(&bots.sandbox);
    let play = move |cancel: &Cancel| {
        let moves = |(number, game)| {
            (number, moves_of(&sandbox, &game, Batch::seated(&members, number), cancel))
        };
        Ok(games.into_iter().map(moves).collect())
    };
    pool.run(Claim::Ladder, play).await
}

fn moves_of<'a>(
    sandbox: &Sandbox,
    game: &'a StoredGame,
    bots: impl Iterator<Item = &'a Bot>,
    cancel: &Cancel,
) -> Result<Moves> {
    let StoredGame { conditions, seed, players, .. } = game;
    let seats: Vec<_> = players.iter().map(|player| &*player.name).zip(bots).collect();
    let request = GameRequest { conditions, seed, seats: &seats, cancel: Some(cancel) };
    let outcome = sandbox
        .outcome_with_moves(&request)
        .map_err(|void| void_error(&void, seats[void.seat].0))?;
    game.moves_from(outcome.result).map_err(|why| Error::Conflict(why.to_string()))
}
