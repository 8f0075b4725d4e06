//! `replay --verify`: plays a record's game again, and compares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sutda_rules::{Conditions, FRAME_PREFIX, Fault, GameInfo, Params, Record, RoundJson};
use sutda_sandbox::{AdmitOptions, GameRequest, sha256};

use crate::bots::BotFile;
use crate::commands::play;
use crate::conditions::TimeFlags;

pub fn verify(
    record: &Record,
    conditions: &Conditions,
    arguments: &[PathBuf],
    time: &TimeFlags,
) -> Result<()> {
    let game = &conditions.game;
    let hashed = |bot: &Path| as_played(record, game, bot).map(|file| (sha256(&file.bytes), file));
    let mut files = arguments.iter().map(|bot| hashed(bot)).collect::<Result<Vec<_>>>()?;
    if let Some((_, stranger)) =
        files.iter().find(|(hash, _)| record.players.iter().all(|p| p.sha256 != *hash))
    {
        bail!("{} is not a bot of this game: no player has its sha256", stranger.path.display());
    }
    let has_played = |hash: &str, params: &Params| {
        record.players.iter().any(|player| player.sha256 == hash && player.params == *params)
    };
    if let Some((_, file)) =
        files.iter().find(|(hash, file)| !file.params.is_empty() && !has_played(hash, &file.params))
    {
        bail!("no player had the parameters {}; leave them out to use the record's", file.params);
    }
    files.extend(sutda_sandbox::built_ins(game).filter_map(|bot| hashed(bot.name.as_ref()).ok()));

    let sandbox = time.sandbox(record.players.len())?;
    let mut bots = Vec::new();
    for player in &record.players {
        let file = files.iter().find(|(hash, _)| *hash == player.sha256);
        let (_, file) = file.with_context(|| {
            format!(
                "the file of {} is missing after --verify, or has changed since the game",
                player.name
            )
        })?;
        let bot = sandbox.admit_with(conditions, &file.label, &file.bytes, AdmitOptions::STORED)?;
        bots.push(bot.with_params(player.params.clone()));
    }
    let seats: Vec<_> = record.players.iter().map(|player| &*player.name).zip(&bots).collect();
    let request = GameRequest { conditions, seed: &record.seed, seats: &seats, cancel: None };
    let again = play::record(&sandbox, &request)?;
    difference(record, &again).map_or(Ok(()), |difference| bail!("{difference}"))
}

/// A script may have played with the files that it names, with all of its folder, or alone.
fn as_played(record: &Record, game: &GameInfo, bot: &Path) -> Result<BotFile> {
    let has_played = |file: &BotFile| {
        let hash = sha256(&file.bytes);
        record.players.iter().any(|player| player.sha256 == hash)
    };
    let file = BotFile::find(game, bot)?;
    if has_played(&file) || !file.is_script() {
        return Ok(file);
    }
    let folder = file.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let reading = |path: &Path| BotFile::find(game, path).ok().filter(has_played);
    let other = reading(&file.path).or_else(|| reading(folder));
    Ok(other.unwrap_or_else(|| file.without_project()))
}

fn difference(recorded: &Record, again: &Record) -> Option<String> {
    let shown = |round: Option<&RoundJson>| round.map_or("nothing".to_owned(), ToString::to_string);
    for at in 0..recorded.rounds.len().max(again.rounds.len()) {
        let (then, now) = (recorded.rounds.get(at), again.rounds.get(at));
        if then != now {
            return Some(format!(
                "round {} differs\nrecorded: {}\nplayed:   {}",
                at + 1,
                shown(then),
                shown(now)
            ));
        }
    }
    recorded.players.iter().zip(&again.players).find_map(|(then, now)| {
        let is_same_log = recorded.from_moves
            || then.log.len() == now.log.len()
                && now.log.iter().zip(&then.log).all(|(now, then)| now.repeats(then));
        let is_same_fault = match (&then.fault, &now.fault) {
            // Which frames a backtrace lists may change between releases.
            (Some(then), Some(now)) if then.kind == now.kind => {
                let cause = |fault: &Fault| {
                    (fault.line, fault.message.split(FRAME_PREFIX).next().map(str::to_owned))
                };
                now.repeats(then) && cause(then) == cause(now)
            }
            (Some(then), Some(now)) => now.repeats(then),
            (then, now) => then == now,
        };
        let parts = [
            ("score", then.score != now.score),
            ("rank", then.rank != now.rank),
            ("fault", !is_same_fault),
            ("output", !is_same_log),
            ("fuel", then.fuel != now.fuel),
            ("fuel of a move", !then.move_fuel.is_empty() && then.move_fuel != now.move_fuel),
        ];
        let (part, _) = parts.into_iter().find(|(_, differs)| *differs)?;
        Some(format!("the rounds are the same, but the {part} of {} differs", then.name))
    })
}
