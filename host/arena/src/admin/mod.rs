//! What an operator does to an arena, running or not.

mod backup;
mod deadline;
mod export;
mod keep_moves;
mod status;

use std::path::PathBuf;

use sutda_rules::text;

pub use keep_moves::KeepMoves;

use self::export::export;
use self::status::status;
use crate::error::{Error, Result};
use crate::ids::BotId;
use crate::store::{Account, Database, Store};
use crate::{credentials, names};

/// One thing to do.
#[allow(missing_docs, reason = "`sutda-host admin --help` describes each")]
pub enum AdminTask {
    Status,
    Registration {
        is_open: bool,
    },
    MaxBots(u32),
    MaxStorage(u64),
    /// In RFC 3339, or `now`, or `none`.
    Deadline {
        when: String,
        games: u32,
        may_replace_final: bool,
    },
    AddAccount(String),
    ResetPassword(String),
    RemoveAccount(String),
    RemoveBot(i64),
    Reinstate(i64),
    Export,
    KeepMoves(KeepMoves),
    CopyTo(Database),
    Restore(PathBuf),
}

impl AdminTask {
    /// Whether it has a use before any server has run, and so may make an arena.
    pub fn is_setup(&self) -> bool {
        matches!(
            self,
            AdminTask::Registration { .. }
                | AdminTask::MaxBots(_)
                | AdminTask::MaxStorage(_)
                | AdminTask::Deadline { .. }
                | AdminTask::AddAccount(_)
                | AdminTask::Restore(_)
        )
    }
}

/// Does a task and returns what to print, which is safe for a terminal.
pub fn administer(database: &Database, task: AdminTask) -> Result<String> {
    if database.is_missing_file() && !task.is_setup() {
        return Err(Error::NotFound(format!(
            "there is no arena at {database}; --data or --database says where yours is"
        )));
    }
    crate::block_on(async {
        // The arena may be too damaged to open.
        if let AdminTask::Restore(file) = &task {
            return backup::restore(file, database).await;
        }
        let store = Store::open(database).await?;
        let said = run(&store, task).await;
        store.close().await;
        said
    })
}

async fn run(store: &Store, task: AdminTask) -> Result<String> {
    match task {
        AdminTask::Status => {}
        AdminTask::Registration { is_open } => {
            store.change_policy(|policy| policy.is_registration_open = is_open).await?
        }
        AdminTask::MaxBots(most) => store.change_policy(|policy| policy.max_bots = most).await?,
        AdminTask::MaxStorage(most) => {
            store.change_policy(|policy| policy.max_bytes = most).await?
        }
        AdminTask::Deadline { when, games, may_replace_final } => {
            return deadline::set(store, &when, games, may_replace_final).await;
        }
        AdminTask::AddAccount(name) => {
            let name = names::for_new("a name", &name)?;
            let (password, hash) = new_password().await?;
            store.add_account(&name, &hash).await?;
            return Ok(password);
        }
        AdminTask::ResetPassword(name) => {
            let account = account(store, &name).await?;
            let (password, hash) = new_password().await?;
            store.set_password(account.id, &hash, None).await?;
            return Ok(password);
        }
        AdminTask::RemoveAccount(name) => {
            let account = account(store, &name).await?;
            store.remove_account(account.id).await?;
            return Ok(format!("Removed {}, with its bots and their games.", account.name));
        }
        AdminTask::RemoveBot(id) => {
            let id = BotId(id);
            let label = store.versions_of(id).await?[0].label();
            store.remove_bot(id).await?;
            return Ok(format!("Removed {label}, with its games."));
        }
        AdminTask::Reinstate(id) => {
            let latest = &store.versions_of(BotId(id)).await?[0];
            store.reinstate(latest).await?;
            return Ok(format!(
                "Reinstated {}, with its games. If it needs more time, restart the server and its \
                 workers with longer limits, or it will be withdrawn again.",
                latest.label()
            ));
        }
        AdminTask::Export => return Ok(text::json(&export(store).await?)?),
        AdminTask::KeepMoves(how) => return keep_moves::keep_moves(store, how).await,
        AdminTask::CopyTo(destination) => return backup::copy(store, &destination).await,
        AdminTask::Restore(_) => unreachable!("it is done without opening the arena"),
    }
    status(store).await
}

async fn new_password() -> Result<(String, String)> {
    let password = credentials::new_token()[..20].to_owned();
    Ok((password.clone(), credentials::hash_password(password).await?))
}

async fn account(store: &Store, name: &str) -> Result<Account> {
    store
        .account(name)
        .await?
        .ok_or_else(|| Error::NotFound(format!("there is no account called {name}")))
}
