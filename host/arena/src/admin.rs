//! What an operator does to an arena, running or not.

use std::fmt::Write;

use serde_json::{Value, json};
use sutda_rules::{GAMES, quantity, text};

use crate::error::{Error, Result};
use crate::ladder::{Board, Ledger};
use crate::store::{Account, Batch, Database, Store};
use crate::{credentials, rfc3339};

const EXPORT_FORMAT: u32 = 1;

/// One thing to do.
#[allow(missing_docs, reason = "`sutda-host admin --help` describes each")]
pub enum Chore {
    Status,
    Registration {
        is_open: bool,
    },
    MostBots(u32),
    MostStorage(u64),
    /// In RFC 3339, or `now`, or `none`.
    Deadline {
        when: String,
        games: u32,
    },
    AddAccount(String),
    ResetPassword(String),
    RemoveAccount(String),
    RemoveBot(i64),
    Export,
    CopyTo(Database),
}

/// Does a chore and returns what to print, which is safe for a terminal.
pub fn administer(database: &Database, chore: Chore) -> Result<String> {
    let only_reads_or_removes = !matches!(
        chore,
        Chore::Registration { .. }
            | Chore::MostBots(_)
            | Chore::MostStorage(_)
            | Chore::Deadline { .. }
            | Chore::AddAccount(_)
    );
    if database.is_missing_file() && only_reads_or_removes {
        return Err(Error::NotFound(format!(
            "there is no arena at {database}; name it with --data or --database"
        )));
    }
    crate::block_on(async {
        let store = Store::open(database).await?;
        let said = run(&store, chore).await;
        store.close().await;
        said
    })
}

async fn run(store: &Store, chore: Chore) -> Result<String> {
    match chore {
        Chore::Status => {}
        Chore::Registration { is_open } => {
            store.change_policy(|policy| policy.is_registration_open = is_open).await?
        }
        Chore::MostBots(most) => store.change_policy(|policy| policy.most_bots = most).await?,
        Chore::MostStorage(most) => store.change_policy(|policy| policy.most_bytes = most).await?,
        Chore::Deadline { when, games } => {
            let deadline = parse_deadline(&when)?;
            store
                .change_policy(|policy| (policy.deadline, policy.final_games) = (deadline, games))
                .await?;
        }
        Chore::AddAccount(name) => {
            let (name, (password, hash)) =
                (credentials::checked_name("a name", &name)?, new_password().await?);
            store.add_account(name, &hash).await?;
            return Ok(password);
        }
        Chore::ResetPassword(name) => {
            let (account, (password, hash)) = (account(store, &name).await?, new_password().await?);
            store.set_password(account.id, &hash).await?;
            return Ok(password);
        }
        Chore::RemoveAccount(name) => {
            let account = account(store, &name).await?;
            store.remove_account(account.id).await?;
            return Ok(format!("Removed {}, with its bots and their games.", account.name));
        }
        Chore::RemoveBot(id) => {
            let label = store.versions_of(id).await?[0].label();
            store.remove_bot(id).await?;
            return Ok(format!("Removed {label}, with its games."));
        }
        Chore::Export => return Ok(text::json(&export(store).await?)?),
        Chore::CopyTo(destination) => {
            let empty = Store::open(&destination).await?;
            let counts = store.copy_to(&empty).await;
            empty.close().await;
            let counts: Vec<_> =
                counts?.iter().skip(1).map(|(table, rows)| format!("{rows} {table}")).collect();
            return Ok(format!(
                "Copied to {}: {}.",
                text::one_line(&destination.to_string()),
                counts.join(", ")
            ));
        }
    }
    status(store).await
}

fn parse_deadline(when: &str) -> Result<Option<i64>> {
    match (when, chrono::DateTime::parse_from_rfc3339(when)) {
        ("none", _) => Ok(None),
        ("now", _) => Ok(Some(crate::unix_now())),
        (_, Ok(time)) => Ok(Some(time.timestamp())),
        _ => Err(Error::invalid(
            "a deadline is `now`, `none` or a time with its zone, such as 2027-03-01T18:00:00+09:00",
        )),
    }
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

async fn status(store: &Store) -> Result<String> {
    let policy = store.policy().await?;
    let deadline = policy
        .deadline
        .map(|at| format!("{}, then {} games for each pairing", rfc3339(at), policy.final_games));
    let mut said = format!(
        "registration: {}\nmax-bots: {}\nmax-storage: {}\ndeadline: {}\naccounts: {}\nbatches waiting: {}",
        if policy.is_registration_open { "open" } else { "closed" },
        policy.most_bots,
        quantity::size(policy.most_bytes),
        deadline.as_deref().unwrap_or("none"),
        store.account_names().await?.len(),
        store.open_batches().await?.len(),
    );
    for game in GAMES {
        for version in store.active_versions(game.name).await? {
            let _ = write!(
                said,
                "\n{} bot {}: {}, version {}",
                game.name,
                version.bot_id,
                version.label(),
                version.number
            );
        }
    }
    Ok(said)
}

/// Standings and every stored game. It has no code, no log and no fault message, so it can be published.
async fn export(store: &Store) -> Result<Value> {
    let (policy, mut ladders, mut games) =
        (store.policy().await?, serde_json::Map::new(), Vec::new());
    for conditions in store.ladders().await? {
        let board = Board::current(&conditions, &policy);
        let mut ledger = Ledger::new(board.clone());
        ledger.update(store, &[]).await?;
        let leaderboard = board.leaderboard(&ledger.versions, Some(&ledger.snapshot(false).rate()));
        ladders.insert(
            conditions.game,
            json!({"board": board.key, "stage": leaderboard.stage, "players": leaderboard.players}),
        );
    }
    for (id, board) in store.all_batches().await? {
        let batch = store.batch(id).await?;
        for game in store.games_in(id).await? {
            let seat = |version: &crate::store::Version| json!({"bot": version.bot_id, "name": version.label(), "version": version.number, "sha256": version.sha256});
            let faults = game.result.faults.iter().map(
                |(seat, fault)| json!({"seat": seat, "kind": fault.kind, "round": fault.round}),
            );
            games.push(json!({
                "id": format!("{id}-{}", game.number),
                "board": board,
                "seed": batch.seed_of(game.number),
                "players": Batch::seated(&batch.members, game.number).map(seat).collect::<Vec<_>>(),
                "scores": game.result.scores,
                "faults": faults.collect::<Vec<_>>(),
                "void": game.result.void,
            }));
        }
    }
    Ok(json!({"format": EXPORT_FORMAT, "ladders": ladders, "games": games}))
}
