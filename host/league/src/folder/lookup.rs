//! Finds a game of any run in a folder by its number.

use std::fs;

use sutda_rules::{Seed, quantity};

use super::manifest::Lineup;
use super::{BOTS, Entry, Folder, FolderError, at};
use crate::Results;
use crate::numbering::Numbering;
use crate::series::Series;
use crate::tally::Ending;

/// What it takes to play a game again, and how it ended.
pub struct StoredGame {
    /// The game's own seed.
    pub seed: Seed,
    /// In seat order.
    pub seats: Vec<StoredSeat>,
    /// In seat order.
    pub scores: Vec<i64>,
    /// False if the latest run's standings leave it out.
    pub counts: bool,
}

/// A bot as it was when it played.
pub struct StoredSeat {
    /// Its name in the run.
    pub name: String,
    /// Its file's name, which gives its language.
    pub file_name: String,
    /// The kept copy of its file.
    pub bytes: Vec<u8>,
}

impl Folder {
    /// Game `number`, counting from 1.
    pub fn game(&self, number: u64) -> Result<StoredGame, FolderError> {
        let (Lineup { plan, files, .. }, series, game) = self.locate(number)?;
        let scores = self.scores(&series, game)?.map_err(|why| format!("game {number} {why}"));
        let (fixture, latest) = (series.fixture(&plan, game), self.manifest().plan);
        let current = latest.series(&Results::new(&latest, Some(self))?.withdrawn());
        let seat = |position: usize| {
            let entrant = &plan.entrants[position];
            let path = self.path.join(BOTS).join(&entrant.sha256);
            Ok(StoredSeat {
                name: entrant.name.clone(),
                file_name: files[position].clone(),
                bytes: fs::read(&path).map_err(at(&path))?,
            })
        };
        Ok(StoredGame {
            scores: scores.map_err(at(&self.path))?,
            counts: current.iter().any(|now| now.key == series.key && game < now.games),
            seed: fixture.seed,
            seats: fixture.seats.into_iter().map(seat).collect::<Result<_, _>>()?,
        })
    }

    fn locate(&self, number: u64) -> Result<(Lineup, Series, u64), FolderError> {
        let mut numbering = Numbering::default();
        for lineup in &self.run().lineups {
            for series in lineup.plan.series(&lineup.withdrawn) {
                if let Some(game) = numbering.add(&series).and_then(|block| block.game_of(number)) {
                    return Ok((lineup.clone(), series, game));
                }
            }
        }
        let games = quantity::counted(numbering.last, "game");
        Err(at(&self.path)(format!("there is no game {number}: the run has {games}")))
    }

    /// The scores, or why the game has none.
    fn scores(&self, series: &Series, game: u64) -> Result<Result<Vec<i64>, String>, FolderError> {
        for entry in self.entries()? {
            if let Entry::Game(line) = entry?
                && line.series == series.key
                && line.game == game
            {
                return Ok(match line.ending {
                    Ending::Played(result) => Ok(result.scores),
                    Ending::Void { void, by } => {
                        Err(format!("was stopped for {}: {void}", by.name))
                    }
                });
            }
        }
        Ok(Err("has not been played".to_owned()))
    }
}
