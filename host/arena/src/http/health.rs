//! Whether the arena could take a submission now.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::ArenaState;
use super::guard::Problem;
use crate::error::{Error, Result};

/// Anyone may ask, and each trial is a write.
const GOOD_FOR: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(10);

/// When a trial write last succeeded.
#[derive(Default)]
pub struct LastGoodWrite(Mutex<Option<Instant>>);

/// 200 while the database is in its place, has room and takes a write.
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = Object), (status = 503, body = Problem)))]
pub async fn health(State(arena): ArenaState) -> Result<Json<Value>> {
    let check = async {
        arena.store.check_present()?;
        arena.store.check_room()?;
        let mut last_good = arena.last_good.0.lock().await;
        if last_good.is_none_or(|then| then.elapsed() > GOOD_FOR) {
            arena.store.try_a_write().await?;
            *last_good = Some(Instant::now());
        }
        arena.store.revision().await
    };
    let answer = tokio::time::timeout(PATIENCE, check).await;
    answer.map_err(|_| Error::Unavailable("its database does not answer"))??;
    Ok(Json(json!({"status": "ok"})))
}
