//! The `sutda-host` command line: it reads flags, calls the other crates, and prints for people.
//!
//! [`run`] is all of it. To follow a command, start at its file in `commands`; `play` is the shortest.
//! `views` turns records and summaries into text for a terminal.

mod bot_params;
mod bots;
mod commands;
mod conditions;
mod entrants;
mod flags;
mod game_filter;
mod game_list;
mod interrupt;
mod isolation;
mod names;
mod output;
mod progress;
mod record_files;
mod remote;
mod retrace;
mod run;
mod search;
mod sent;
mod stored_games;
mod submission;
mod verify;
mod views;

use std::process::ExitCode;
use std::sync::OnceLock;

use clap::Parser;
use sutda_sandbox::EngineParts;

use crate::commands::Command;

/// Play Sutda, Numfield, Combo or a game of your own between sandboxed bots in any language.
///
/// A BOT is a .js, .ts, .py or .wasm file, a folder or zip of scripts, or the name of a built-in such as level1.
/// BOT@NAME=VALUE,NAME=VALUE gives it parameters.
#[derive(Parser)]
#[command(name = "sutda-host", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  sutda-host new mine --lang js
  sutda-host play mine/bot.js level1
  sutda-host match mine/bot.js level2 --sprt
  sutda-host tournament submissions/ --out results/
  sutda-host grade download.zip --roster class.csv --out grades/
  sutda-host submit mine --arena arena.example.org --contest spring
  sutda-host game new my-game
  sutda-host serve";

static ENGINE_PARTS: OnceLock<EngineParts> = OnceLock::new();

fn engine_parts() -> &'static EngineParts {
    ENGINE_PARTS.get().expect("`run` sets them before any command")
}

/// Does what this process's arguments say. Tests give it other `parts`, to stand in for a later
/// release.
pub fn run(parts: EngineParts) -> ExitCode {
    ENGINE_PARTS.get_or_init(|| parts);
    if std::env::args_os().skip(1).eq([sutda_sandbox::CHILD_COMMAND]) {
        return sutda_sandbox::child_main();
    }
    if std::env::args_os().nth(1).is_some_and(|it| it == sutda_toolchains::ISOLATED_COMMAND) {
        return sutda_toolchains::isolated_main();
    }
    // Each compiled bot holds a file open.
    sutda_system::process::raise_open_file_limit();
    let command = || Cli::parse_from(sutda_system::shell::arguments()).command;
    // Even admitting a script runs its code, so all of the program needs a game thread's stack.
    let run = sutda_sandbox::game_thread().spawn(move || command().run());
    match run.map(|thread| thread.join()) {
        Ok(Ok(Ok(code))) => code,
        Ok(Ok(Err(error))) => output::report(&error),
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => output::report(&anyhow::Error::new(error).context("cannot start a thread")),
    }
}
