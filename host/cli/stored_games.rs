//! The games of an `--out` folder: showing one, and adding the moves that an earlier release left out.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use sutda_league::{Folder, FolderGame};
use sutda_rules::{
    Catalogue, Moves, NotReproducible, PlaysDifferently, Record, StoredGame, Void, quantity,
};
use sutda_sandbox::{AdmitOptions, Bot, GameRequest, Sandbox, sha256};

use crate::conditions::TimeFlags;
use crate::flags;
use crate::output::{self, note, quoted};

/// Plays a folder's games again, with the bots that it keeps.
struct Replayer<'a> {
    folder: &'a Folder,
    sandbox: Sandbox,
    /// By hash and file name.
    admitted: HashMap<(String, String), Bot>,
}

/// The games of the release, and the plug-in that the folder keeps if its run is of one.
pub fn catalogue_of(folder: &Folder) -> Result<Catalogue> {
    let Some(path) = folder.game_file() else { return Ok(Catalogue::built_in().clone()) };
    let cure = "the run's copy of its game is lost or damaged; resuming the run puts it back";
    Ok(Catalogue::built_in().with(flags::plugin_at(&path).context(cure)?))
}

/// The record of game `number`, counting from 1.
pub fn record(path: &Path, number: u64, time: &TimeFlags) -> Result<Record> {
    let folder = Folder::open(path)?;
    let game = folder.game(number, &catalogue_of(&folder)?)?;
    if !folder.counts(&game)? {
        note(
            "this game no longer counts: its bots, its table or the number of games have changed since",
        );
    }
    let mut replayer = Replayer::new(&folder, time)?;
    let (again, why) = match replayer.play(&game, Sandbox::record) {
        Ok(again) => (Some(again), PlaysDifferently.to_string()),
        Err(error) => (None, format!("it cannot be played again: {error:#}")),
    };
    let refusal = format!("{}: game {number} cannot be shown", path.display());
    let keep_moves =
        format!("`sutda-host replay {} --keep-moves`", quoted(&path.to_string_lossy()));
    match replayer.sandbox.stored_record(&game.stored, again, None) {
        Ok(record) => {
            if record.from_moves {
                note(format_args!(
                    "this game is shown from its stored moves, without the bots' output, because {why}"
                ));
            }
            if game.stored.result.moves.is_none() {
                note(format_args!(
                    "this game was stored without its moves, and so depends on its engine and bots; {keep_moves} adds them"
                ));
            }
            Ok(record)
        }
        Err(error @ NotReproducible::NoMoves) => {
            bail!("{refusal}: {error}, and {why}. Its scores were {:?}", game.stored.result.scores)
        }
        Err(error @ NotReproducible::Damaged(_)) => bail!(
            "{refusal}: {error}. If nothing else in the folder was changed, {keep_moves} mends them"
        ),
        Err(error) => bail!("{refusal}: {error}"),
    }
}

/// It can be interrupted and run again, since each game's moves are stored as they are found.
pub fn keep_moves(path: &Path, time: &TimeFlags) -> Result<()> {
    let folder = Folder::open_to_add_moves(path)?;
    let mut replayer = Replayer::new(&folder, time)?;
    let catalogue = &catalogue_of(&folder)?;
    let bar = ProgressBar::new(folder.games_without_moves(catalogue)?.count() as u64);
    let mut kept = 0;
    let mut failed = 0;
    let mut first_failure = None;
    for game in bar.wrap_iter(folder.games_without_moves(catalogue)?) {
        let game = game?;
        match replayer.moves(&game) {
            Ok(moves) => {
                folder.add_moves(&game, moves)?;
                kept += 1;
            }
            Err(error) => {
                failed += 1;
                first_failure.get_or_insert(error.context(format!("game {}", game.number)));
            }
        }
    }
    bar.finish_and_clear();
    let unreadable = folder.unreadable_lines()?;
    if let Some(first) = unreadable.first() {
        let lines = quantity::counted(unreadable.len() as u64, "line");
        output::warn(format_args!(
            "{lines} of games.jsonl cannot be read, the first being line {first}; resuming the run plays any game that is missing"
        ));
    }
    output::print(|out| match (kept, failed) {
        (0, 0) => writeln!(out, "Every game has its moves."),
        _ => writeln!(out, "Added the moves of {}.", quantity::counted(kept, "game")),
    })?;
    match first_failure {
        Some(error) => bail!(
            "could not add the moves of {}, such as {error:#}",
            quantity::counted(failed, "game")
        ),
        None => Ok(()),
    }
}

impl Replayer<'_> {
    fn new<'a>(folder: &'a Folder, time: &TimeFlags) -> Result<Replayer<'a>> {
        let seats = Catalogue::built_in().iter().map(|game| *game.seats.end()).max().unwrap_or(1);
        let seats = folder.manifest().plan.seats.clamp(1, seats);
        Ok(Replayer { folder, sandbox: time.sandbox(seats)?, admitted: HashMap::new() })
    }

    fn moves(&mut self, game: &FolderGame) -> Result<Moves> {
        let result = self.play(game, Sandbox::outcome_with_moves)?.result;
        Ok(game.stored.moves_from(result)?)
    }

    fn play<T>(
        &mut self,
        game: &FolderGame,
        play: fn(&Sandbox, &GameRequest) -> Result<T, Void>,
    ) -> Result<T> {
        let StoredGame { conditions, seed, players, .. } = &game.stored;
        conditions.game.check_seats(players.len())?;
        let bot = |seat: usize| Ok(self.bot(game, seat)?.with_params(players[seat].params.clone()));
        let bots = (0..players.len()).map(bot).collect::<Result<Vec<_>>>()?;
        let seats: Vec<_> = players.iter().map(|player| &*player.name).zip(&bots).collect();
        let request = GameRequest { conditions, seed, seats: &seats, cancel: None };
        play(&self.sandbox, &request).map_err(|void| anyhow!(void.describe(seats[void.seat].0)))
    }

    fn bot(&mut self, game: &FolderGame, seat: usize) -> Result<Bot> {
        let player = &game.stored.players[seat];
        let file_name = &game.file_names[seat];
        let key = (player.sha256.clone(), file_name.clone());
        if let Some(bot) = self.admitted.get(&key) {
            return Ok(bot.clone());
        }
        let cure = "resuming the run with the same file puts it back";
        let bytes = self
            .folder
            .bot_file(&player.sha256)
            .with_context(|| format!("the kept file of {} is missing ({cure})", player.name))?;
        ensure!(
            sha256(&bytes) == player.sha256,
            "the kept file of {} has been changed ({cure})",
            player.name
        );
        let conditions = &game.stored.conditions;
        let bot = self.sandbox.admit_with(conditions, file_name, &bytes, AdmitOptions::STORED)?;
        Ok(self.admitted.entry(key).or_insert(bot).clone())
    }
}
