//! Showing a ladder game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::IntoResponse;
use sutda_rules::{NotReproducible, PlaysDifferently, Record, StoredGame};
use sutda_sandbox::{Bot, GameRequest, Sandbox};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::caller::Caller;
use super::guard::Problem;
use super::practice::{JSON, MAX_PRACTICE_TIME};
use super::{Arena, ArenaState};
use crate::error::{Error, Result};
use crate::ids::GameId;
use crate::pool::{Cancel, Claim};
use crate::practice::void_error;
use crate::store::{Batch, Version};

/// The record of a ladder game. Others' logs are left out. If the game cannot be played again as it
/// went, it is rebuilt from its stored moves, with `from_moves` and no logs at all.
#[utoipa::path(get, path = "/api/games/{id}", params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 200, body = Object, description = "As from `play --json`"), (status = "default", body = Problem)))]
pub async fn ladder_game(
    State(arena): ArenaState,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let (stored, versions) = find(&arena, &caller, &id).await?;
    let owned: Vec<_> = versions.iter().map(|version| caller.owns(version)).collect();
    let claim = Claim::Practice(caller.visitor());
    let end = Instant::now() + MAX_PRACTICE_TIME;
    let bots = arena.bots.load(&arena.store, &arena.practice, claim, &stored.conditions, &versions);
    let bots = match timeout_at(end, bots).await.unwrap_or(Err(Error::Busy)) {
        // Asking again will give the whole record.
        Err(passing @ (Error::Busy | Error::Database(_))) => return Err(passing),
        other => other,
    };
    let sandbox = Arc::clone(&arena.bots.sandbox);
    // Rebuilding a long game is work too, so it waits in the same line.
    let show = move |cancel: &Cancel| {
        let again = bots.and_then(|bots| play_again(&sandbox, &stored, &bots, cancel));
        if let Some(error) = again.as_ref().err().filter(|error| error.is_the_arenas_fault()) {
            tracing::error!(game = id, %error, "cannot play a stored game again");
        }
        Ok(record_of(&sandbox, &stored, again, cancel)?.seen_by(|seat| owned[seat]).to_json())
    };
    Ok((JSON, arena.practice.run_until(claim, sleep_until(end), show).await?))
}

fn record_of(
    sandbox: &Sandbox,
    stored: &StoredGame,
    again: Result<Record>,
    cancel: &Cancel,
) -> Result<Record> {
    let (again, obstacle) =
        again.map_or_else(|error| (None, Some(error)), |again| (Some(again), None));
    let why = match (sandbox.stored_record(stored, again, Some(cancel)), obstacle) {
        (Ok(record), _) => return Ok(record),
        (Err(why @ NotReproducible::NoMoves), None) => format!("{why}, and {PlaysDifferently}"),
        (Err(why @ NotReproducible::NoMoves), Some(Error::MissingEngine(missing))) => {
            format!("{why}, and {missing}")
        }
        (Err(NotReproducible::NoMoves), Some(obstacle)) => return Err(obstacle),
        (Err(why), _) => why.to_string(),
    };
    Err(Error::Conflict(format!("this game cannot be shown: {why}")))
}

/// The game and each seat's version. Only a stored game is found, which keeps every seed secret
/// until it has been played.
async fn find(arena: &Arena, caller: &Caller, id: &str) -> Result<(StoredGame, Vec<Version>)> {
    let unknown = || Error::NotFound("there is no such game".to_owned());
    let id: GameId = id.parse().map_err(|_| unknown())?;
    let batch = arena.store.batch(id.batch).await?;
    let member = batch.members.iter().find(|member| member.id != Version::REMOVED_ID);
    arena.ladder_of(caller, member.ok_or_else(unknown)?).await?;
    let games = arena.store.games_in(&[id.batch]).await?;
    let mut game = games.into_iter().find(|game| game.number == id.number).ok_or_else(unknown)?;
    if let Some(void) = game.void {
        return Err(Error::Void(format!("the game counts for nobody: {}", void.for_strangers())));
    }
    game.result.moves = arena.store.moves_of(id).await?;
    let conditions = arena.store.conditions(&batch.conditions).await?;
    let versions = Batch::seated(&batch.members, id.number).cloned().collect();
    Ok((batch.stored_game(&conditions, id.number, game.result), versions))
}

fn play_again(
    sandbox: &Sandbox,
    game: &StoredGame,
    bots: &[Bot],
    cancel: &Cancel,
) -> Result<Record> {
    let StoredGame { conditions, seed, players, .. } = game;
    let seats: Vec<_> = players.iter().map(|player| &*player.name).zip(bots).collect();
    let request = GameRequest { conditions, seed, seats: &seats, cancel: Some(cancel) };
    sandbox.record(&request).map_err(|void| void_error(&void, seats[void.seat].0))
}
