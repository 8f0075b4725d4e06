//! `admin`: an operator's tasks.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use sutda_arena::{AdminTask, Database, KeepMoves};
use sutda_rules::quantity;

use super::admin_contest::ContestAction;
use super::serve::DatabaseFlags;
use crate::conditions::TimeFlags;
use crate::output::{self, usage};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: DatabaseFlags,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the rules in force, failing batches, workers, and each bot with its id
    Status,
    /// Let anyone make an account, or nobody
    Registration {
        #[arg(value_parser = ["open", "closed"])]
        state: String,
    },
    /// Limit the bots of each account in each game
    MaxBots { count: u32 },
    /// Limit the size of all stored bots together
    MaxStorage {
        #[arg(value_parser = quantity::parse_size)]
        size: u64,
    },
    /// End submissions to the games' own ladders at a time, and then play a final tournament
    Deadline {
        /// Such as 2027-03-01T18:00:00+09:00, or `now`, or `none` to go back to the ladder
        when: String,
        /// Games for each pairing of the final
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(2..))]
        games: u32,
        /// Go ahead although an earlier deadline has passed and its final has results
        #[arg(long)]
        replace_final: bool,
    },
    /// Make an account, even while registration is closed, and print its password
    AddAccount { name: String },
    /// Give an account a new password, print it, and revoke the account's tokens
    ResetPassword { name: String },
    /// Remove an account, its bots and their games
    RemoveAccount { name: String },
    /// Let an account hold contests from the page, and see into all of them
    AddOrganiser { account: String },
    /// Take that role away
    RemoveOrganiser { account: String },
    /// Make and manage contests, each with its own conditions, entrants and final
    #[command(subcommand)]
    Contest(ContestAction),
    /// Remove a bot and its games
    RemoveBot { id: i64 },
    /// Put a withdrawn bot back on its ladder
    Reinstate {
        id: i64,
        /// Go ahead although its contest has ended; the final plays its games, and is frozen anew
        #[arg(long)]
        reopen_final: bool,
    },
    /// Print the standings and games of the games' own ladders as JSON, with nobody's code or output
    Export,
    /// Store the moves of games that an earlier release kept without them; the arena may be running
    KeepMoves {
        #[command(flatten)]
        time: TimeFlags,
    },
    /// Copy the whole arena, running or not, to a new SQLite file
    Backup { file: PathBuf },
    /// Replace a stopped arena with a backup, and keep the old files aside; PostgreSQL must be empty
    Restore { file: PathBuf },
    /// Copy the whole arena into an empty database
    CopyTo {
        /// postgres://USER:PASSWORD@HOST/NAME
        url: String,
    },
}

pub fn run(Args { action, database }: Args) -> Result<()> {
    let task = match action {
        Action::Status => AdminTask::Status,
        Action::Registration { state } => AdminTask::Registration { is_open: state == "open" },
        Action::MaxBots { count } => AdminTask::MaxBots(count),
        Action::MaxStorage { size } => AdminTask::MaxStorage(size),
        Action::Deadline { when, games, replace_final } => {
            AdminTask::Deadline { when, games, may_replace_final: replace_final }
        }
        Action::AddAccount { name } => AdminTask::AddAccount(name),
        Action::ResetPassword { name } => AdminTask::ResetPassword(name),
        Action::RemoveAccount { name } => AdminTask::RemoveAccount(name),
        Action::AddOrganiser { account } => AdminTask::Organiser { account, is_organiser: true },
        Action::RemoveOrganiser { account } => {
            AdminTask::Organiser { account, is_organiser: false }
        }
        Action::Contest(action) => {
            AdminTask::Contest { task: action.task()?.into(), parts: crate::engine_parts().clone() }
        }
        Action::RemoveBot { id } => AdminTask::RemoveBot(id),
        Action::Reinstate { id, reopen_final } => {
            AdminTask::Reinstate { id, may_reopen_final: reopen_final }
        }
        Action::Restore { file } => AdminTask::Restore(file),
        Action::Export => AdminTask::Export,
        Action::KeepMoves { time } => {
            let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
            let on_progress = Box::new(move |done, total| {
                bar.set_length(total);
                bar.set_position(done);
            });
            AdminTask::KeepMoves(KeepMoves { sandbox: time.options()?, on_progress })
        }
        Action::Backup { file } => {
            ensure!(!file.exists(), "{} exists, and is never overwritten", file.display());
            AdminTask::Backup(file)
        }
        Action::CopyTo { url } => AdminTask::CopyTo(Database::parse(&url).map_err(usage)?),
    };
    let arena = database.get()?;
    let is_new = arena.is_missing_file() && task.is_setup();
    ensure!(
        !is_new || database.is_named(),
        "there is no arena at {arena}, so nothing was changed. Name yours with --data or --database; \
         `--data arena-data` makes a new one here"
    );
    let report = sutda_arena::administer(&arena, task)?;
    if let Some(format) = report.migrated_from {
        output::note(format_args!(
            "this migrated {arena} from arena format {format}, so earlier releases can no longer open it"
        ));
    }
    if is_new {
        output::note(format_args!("there was no arena at {arena}, so this made a new one"));
    }
    output::print(|out| writeln!(out, "{}", report.text))
}
