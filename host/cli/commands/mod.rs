//! One module for each command.

mod admin;
mod admin_contest;
mod analyze;
mod build;
mod check;
mod doctor;
mod duel;
mod fetch;
mod game;
mod games;
mod grade;
mod join;
mod login;
mod new;
pub mod play;
mod profile;
mod replay;
mod serve;
mod submit;
mod tournament;
mod tune;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::{interrupt, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one game and show it round by round
    Play(play::Args),
    /// Play many games between two bots, and say which is stronger
    Match(duel::Args),
    /// Play everyone against everyone, and rate them
    Tournament(tournament::Args),
    /// Grade a class from its download: build safely, play, and write grades and feedback
    Grade(grade::Args),
    /// Show or list saved games, or play one again and compare
    Replay(replay::Args),
    /// Try a bot out: is it admitted, does it finish games, how near is it to each limit
    Check(check::Args),
    /// Find where a Sutda bot loses money
    Analyze(analyze::Args),
    /// Find which functions and lines spend a bot's fuel
    Profile(profile::Args),
    /// Search for the best values of a bot's parameters, and confirm them
    Tune(tune::Args),
    /// Write a working starter bot
    New(new::Args),
    /// Compile a source file or a folder to a .wasm component
    Build(build::Args),
    /// List the games, their settings and their built-in bots
    Games(games::Args),
    /// Write or test a plug-in game of your own
    #[command(subcommand)]
    Game(game::Action),
    /// Say which toolchains, isolation and cache this machine has, and how to add the rest
    Doctor(doctor::Args),
    /// Log in to an arena, for submit, fetch and join
    Login(login::Args),
    /// End this machine's log-in to an arena
    Logout(login::LogoutArgs),
    /// Join a contest on an arena, and get its contest.toml
    Join(join::Args),
    /// Send a bot to an arena, and wait for its rating
    Submit(submit::Args),
    /// Download your bot's lost games from an arena, for replay and analyze
    Fetch(fetch::Args),
    /// Run the web arena: practice, replays, ladders and contests
    Serve(serve::ServeArgs),
    /// Play the ladder games of an arena that is kept in PostgreSQL
    Worker(serve::WorkerArgs),
    /// Manage an arena: its rules, contests, accounts, exports and backups
    Admin(admin::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        // The first two stop in their own good order. A shell undoes the hiding of a password only
        // if the signal itself ends the program.
        if !matches!(self, Command::Serve(_) | Command::Worker(_) | Command::Login(_)) {
            interrupt::install();
        }
        match self {
            Command::Check(args) => return check::run(&args),
            Command::Game(action) => return action.run(),
            Command::Doctor(args) => return doctor::run(&args),
            Command::Play(args) => play::run(&args),
            Command::Match(args) => duel::run(&args),
            Command::Tournament(args) => tournament::run(&args),
            Command::Grade(args) => grade::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Analyze(args) => analyze::run(&args),
            Command::Profile(args) => profile::run(&args),
            Command::Tune(args) => tune::run(&args),
            Command::New(args) => new::run(&args),
            Command::Build(args) => build::run(&args),
            Command::Games(args) => games::run(&args),
            Command::Login(args) => login::log_in(&args),
            Command::Logout(args) => login::log_out(&args),
            Command::Join(args) => join::run(&args),
            Command::Submit(args) => submit::run(&args),
            Command::Fetch(args) => fetch::run(&args),
            Command::Serve(args) => serve::serve(&args),
            Command::Worker(args) => serve::work(&args),
            Command::Admin(args) => admin::run(args),
            Command::Completions { shell } => completions(shell),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Cli::command(), "sutda-host", &mut script);
    output::print(|out| std::fmt::Write::write_str(out, &String::from_utf8_lossy(&script)))
}
