//! Plug-in games.

mod contests;
mod examples;
mod failures;
mod folders;
mod languages;
mod steps;

use crate::common::Workdir;

/// Asks every seat once.
const ASKS_ALL: &str = "function start({ seats }) { return { ask: Array(seats).fill({}) }; }";
/// A move that is a number is that seat's score.
const SCORES_MOVES: &str = "function next(moves) { return { scores: moves.map((it) => typeof it === 'number' ? it : 0) }; }";
/// The same, but it throws on any other move.
const FRAIL: &str =
    "function next(moves) { return { scores: moves.map((it) => +(it ?? 0).toFixed()) }; }";

fn playing(json: &str) -> String {
    format!("function act() {{ return {json}; }}")
}

/// Writes the game `g`, whose built-ins `one` and `two` play those numbers. `next` is on line 2.
fn write_game(dir: &Workdir, seats: &str, start: &str, next: &str) {
    dir.write("g/game.toml", format!("name = 'g'\nseats = {seats}\n")).write("g/rules.md", "# G");
    dir.write("g/referee.js", format!("{start}\n{next}\n"));
    dir.write("g/bots/one.js", playing("1")).write("g/bots/two.js", playing("2"));
}

fn with_game(next: &str) -> Workdir {
    let dir = Workdir::new();
    write_game(&dir, "[2, 16]", ASKS_ALL, next);
    dir
}
