//! What an operator does to an arena, running or not.

mod backup;
mod contests;
mod deadline;
mod status;

use std::path::PathBuf;

use sutda_rules::quantity;
use sutda_sandbox::{EngineParts, Options, Sandbox};

pub use self::contests::ContestTask;

use self::status::status;
use crate::error::{Error, Result};
use crate::export::Export;
use crate::ids::BotId;
use crate::keep_moves::keep_moves;
use crate::store::{Database, Role, Store, latest_format};
use crate::stored_bots::StoredBots;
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
    Organiser {
        account: String,
        is_organiser: bool,
    },
    /// A new contest is played on the latest of `parts`.
    Contest {
        task: Box<ContestTask>,
        parts: EngineParts,
    },
    RemoveBot(i64),
    Reinstate {
        id: i64,
        may_reopen_final: bool,
    },
    Export,
    KeepMoves(KeepMoves),
    Backup(PathBuf),
    CopyTo(Database),
    Restore(PathBuf),
}

/// How to add the moves of games that have none.
pub struct KeepMoves {
    /// For playing the games again.
    pub sandbox: Options,
    /// Hears how many batches are done, and how many there are.
    pub on_progress: Box<dyn Fn(u64, u64)>,
}

impl AdminTask {
    /// Whether it has a use before any server has run, and so may make an arena.
    pub fn is_setup(&self) -> bool {
        if let AdminTask::Contest { task, .. } = self {
            return matches!(**task, ContestTask::Create { .. });
        }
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

    fn only_reads(&self) -> bool {
        match self {
            AdminTask::Contest { task, .. } => task.only_reads(),
            other => matches!(other, AdminTask::Status | AdminTask::Export | AdminTask::CopyTo(_)),
        }
    }
}

/// What a task has to say. It is safe for a terminal.
pub struct AdminReport {
    /// The answer.
    pub text: String,
    /// The format that the database had, if the task had to migrate it.
    pub migrated_from: Option<i64>,
}

/// Does a task. A database of an earlier release is migrated only by a task that changes it.
///
/// # Errors
/// If there is no such arena, the task cannot be done, or it would migrate a database that is in use.
pub fn administer(database: &Database, task: AdminTask) -> Result<AdminReport> {
    if database.is_missing_file() && !task.is_setup() {
        return Err(Error::NotFound(format!(
            "there is no arena at {database}; --data or --database says where yours is"
        )));
    }
    crate::block_on(async {
        // The arena may be too damaged to open.
        if let AdminTask::Restore(file) = &task {
            return Ok(AdminReport {
                text: backup::restore(file, database).await?,
                migrated_from: None,
            });
        }
        let earlier = database.format().await?.filter(|&format| format < latest_format());
        let (text, migrated_from) = match (earlier, task) {
            (Some(_), AdminTask::Backup(file)) => (copy_unchanged(database, file).await?, None),
            (Some(_), task) if task.only_reads() => {
                let scratch = tempfile::tempdir().map_err(Error::internal)?;
                copy_unchanged(database, scratch.path().join("arena.db")).await?;
                (open_and_run(&Database::in_folder(scratch.path()), task).await?, None)
            }
            (Some(format), task) => {
                database.check_unused(format).await?;
                (open_and_run(database, task).await?, earlier)
            }
            (None, task) => (open_and_run(database, task).await?, None),
        };
        Ok(AdminReport { text, migrated_from })
    })
}

async fn copy_unchanged(database: &Database, file: PathBuf) -> Result<String> {
    let store = Store::connect(database).await?;
    let said = backup::copy(&store, &Database::Sqlite(file)).await;
    store.close().await;
    said
}

async fn open_and_run(database: &Database, task: AdminTask) -> Result<String> {
    let store = Store::open(database).await?;
    let said = run(&store, task).await;
    store.close().await;
    said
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
            let account = store.known_account(&name).await?;
            let (password, hash) = new_password().await?;
            store.set_password(account.id, &hash, None).await?;
            return Ok(password);
        }
        AdminTask::RemoveAccount(name) => {
            let account = store.known_account(&name).await?;
            let kept = match store.remove_account(account.id).await? {
                0 => String::new(),
                bots => format!(
                    " In frozen finals it has {}, which stay without its name.",
                    quantity::counted(bots as u64, "bot")
                ),
            };
            return Ok(format!("Removed {}, with its bots and their games.{kept}", account.name));
        }
        AdminTask::Organiser { account, is_organiser } => {
            let account = store.known_account(&account).await?;
            let (role, said) = match is_organiser {
                true => (Role::Organiser, "is an organiser, and finds Organise in the page's menu"),
                false => (Role::Entrant, "is no organiser"),
            };
            store.set_role(account.id, role).await?;
            return Ok(format!("{} {said}.", account.name));
        }
        AdminTask::Contest { task, parts } => return contests::run(store, *task, &parts).await,
        AdminTask::RemoveBot(id) => {
            let latest = &store.versions_of(BotId(id)).await?[0];
            store.remove_bot(latest).await?;
            return Ok(format!("Removed {}, with its games.", latest.label()));
        }
        AdminTask::Reinstate { id, may_reopen_final } => {
            let latest = &store.versions_of(BotId(id)).await?[0];
            match may_reopen_final {
                true => store.reopen_final_for(latest).await?,
                false => store.reinstate(latest).await?,
            }
            return Ok(format!(
                "Reinstated {}, with its games. If it needs more time, restart the server and its \
                 workers with longer limits, or it will be withdrawn again.",
                latest.label()
            ));
        }
        AdminTask::Export => return Export::new(store, None).await?.whole().await,
        AdminTask::KeepMoves(how) => {
            let bots = StoredBots::new(Sandbox::new(how.sandbox));
            return Ok(match keep_moves(store, &bots, how.on_progress).await? {
                0 => "Every game has its moves.".to_owned(),
                kept => format!("Added the moves of {}.", quantity::counted(kept, "game")),
            });
        }
        AdminTask::Backup(file) => return backup::copy(store, &Database::Sqlite(file)).await,
        AdminTask::CopyTo(destination) => return backup::copy(store, &destination).await,
        AdminTask::Restore(_) => unreachable!("it is done without opening the arena"),
    }
    status(store).await
}

async fn new_password() -> Result<(String, String)> {
    let password = credentials::new_token()[..20].to_owned();
    Ok((password.clone(), credentials::hash_password(password).await?))
}
