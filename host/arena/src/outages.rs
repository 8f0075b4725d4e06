//! Waiting for a database that is away.

use std::time::Duration;

use crate::error::Result;

const PAUSE: Duration = Duration::from_secs(1);

/// Repeats `step` for as long as an outage fails it, unless the caller `gives_up`.
pub async fn through_outages<T, F: Future<Output = Result<T>>>(
    step: impl Fn() -> F,
    gives_up: impl Fn() -> bool,
) -> Result<T> {
    loop {
        match step().await {
            Err(error) if error.is_outage() && !gives_up() => {
                tracing::warn!(%error, "waiting for the database");
                tokio::time::sleep(PAUSE).await;
            }
            other => return other,
        }
    }
}
