//! The web arena: practice, ladders, contests and their workers. This is the only async code.
//!
//! There are three ways in: [`serve`] runs the site and its ladders, [`work`] plays ladder games for a
//! server elsewhere, and [`administer`] does one of an operator's tasks.
//!
//! ```no_run
//! use sutda_arena::{AdminTask, Database, administer};
//!
//! let database = Database::in_folder("arena-data".as_ref());
//! println!("{}", administer(&database, AdminTask::Status)?.text);
//! # Ok::<(), sutda_arena::Error>(())
//! ```
//!
//! To follow a bot, read `http::entering`, which has it built, admits and stores it; `ladder`, which plans its
//! games in batches, plays and rates them; and `http::watch`, which shows one. All SQL is in `store`.
//! Bots never run on the async threads, only on a `pool` of game threads.

mod admin;
mod builds;
mod by_hand;
mod credentials;
mod error;
mod export;
mod http;
mod ids;
mod keep_moves;
mod ladder;
mod names;
mod organising;
mod outages;
mod page;
mod pool;
mod practice;
mod server;
mod store;
mod stored_bots;
mod visitor;

pub use admin::{AdminReport, AdminTask, ContestTask, KeepMoves, administer};
pub use builds::BuildOptions;
pub use error::Error;
pub use organising::try_game;
pub use page::{replay_page, viewer_head, viewer_of};
pub use server::{ServeOptions, WorkerOptions, serve, work};
pub use store::Database;

fn unix_now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

fn rfc3339(unix: i64) -> String {
    let time = chrono::DateTime::from_timestamp(unix, 0).unwrap_or_default();
    time.to_rfc3339_opts(chrono::SecondsFormat::Secs, true)
}

fn flags_for(limits: sutda_rules::Limits, terms: sutda_rules::Terms) -> String {
    let limits = limits.flags().map(|(flag, value)| format!("{flag} {value}")).join(" ");
    format!("{limits} --terms {terms}")
}

fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Runtime::new().map_err(Error::internal)?;
    let result = runtime.block_on(work);
    runtime.shutdown_background();
    result
}

/// A panic elsewhere leaves none of our locked values half changed.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
