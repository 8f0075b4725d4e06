//! `game`: writing and testing a plug-in game.

mod advantage;
mod check;
mod mischief;
mod new;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write a small working game, with rules, a picture and two opponents
    New(new::Args),
    /// Test that a game ends, repeats and survives bad bots, and look for a seat's advantage
    Check(check::Args),
}

impl Action {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Action::New(args) => new::run(args).map(|()| ExitCode::SUCCESS),
            Action::Check(args) => check::run(args),
        }
    }
}
