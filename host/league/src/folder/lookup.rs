//! Finds the games of any run in a folder.

use std::collections::{HashMap, HashSet};
use std::fs;

use sutda_rules::{Catalogue, Conditions, GameResult, Moves, StoredGame, StoredPlayer};

use super::manifest::Lineup;
use super::{BOTS, Entry, Folder, FolderError, FolderProblem, MANIFEST, at};
use crate::numbering::Numbering;
use crate::series::Series;
use crate::tally::Ending;
use crate::{Entrant, Results};

/// A game that a folder holds.
pub struct FolderGame {
    /// Counts from 1.
    pub number: u64,
    /// All that was kept of it.
    pub stored: StoredGame,
    /// By seat: the name of its bot's file, which gives the language.
    pub file_names: Vec<String>,
    /// The key of its series, and its place there.
    series: String,
    game: u64,
}

impl Folder {
    /// Game `number`, counting from 1.
    ///
    /// # Errors
    /// If there is no such game, it has no result, or the folder is damaged.
    pub fn game(&self, number: u64, catalogue: &Catalogue) -> Result<FolderGame, FolderError> {
        let (lineup, series, game) = self.locate(number)?;
        let conditions = self.conditions(catalogue)?;
        let (first, later_moves) = self.results(number, &series, game)?;
        let mut found = FolderGame::new(&conditions, &lineup, &series, (game, number), first);
        for moves in later_moves {
            if !found.stored.has_moves() {
                found.stored.result.moves = Some(moves);
            }
        }
        Ok(found)
    }

    /// False if the latest run's standings leave the game out.
    pub fn counts(
        &self,
        FolderGame { series, game, .. }: &FolderGame,
    ) -> Result<bool, FolderError> {
        let latest = self.manifest().plan;
        let current = latest.series(&Results::new(&latest, Some(self))?.withdrawn());
        Ok(current.iter().any(|now| now.key == *series && *game < now.games))
    }

    /// The kept copy of a bot's file.
    pub fn bot_file(&self, sha256: &str) -> Result<Vec<u8>, FolderError> {
        let path = self.path.join(BOTS).join(sha256);
        fs::read(&path).map_err(at(&path))
    }

    /// Each game that counts in the latest run's standings, in the order in which they were stored. One
    /// that has moves on any line comes with them.
    pub fn games(
        &self,
        catalogue: &Catalogue,
    ) -> Result<impl Iterator<Item = Result<FolderGame, FolderError>> + use<>, FolderError> {
        let latest = self.manifest().plan;
        let current = latest.series(&Results::new(&latest, Some(self))?.withdrawn());
        let lengths: HashMap<_, _> = current.into_iter().map(|it| (it.key, it.games)).collect();
        let (with_moves, mut done) = (self.numbers_with_moves(catalogue)?, HashSet::new());
        Ok(self.lines(catalogue)?.filter(move |line| {
            let Ok(game) = line else { return true };
            lengths.get(&game.series).is_some_and(|&games| game.game < games)
                && (game.stored.has_moves() || !with_moves.contains(&game.number))
                && done.insert(game.number)
        }))
    }

    /// Each game that has a result but no moves, or damaged ones, in the order in which they were stored.
    pub fn games_without_moves(
        &self,
        catalogue: &Catalogue,
    ) -> Result<impl Iterator<Item = Result<FolderGame, FolderError>> + use<>, FolderError> {
        let mut done = self.numbers_with_moves(catalogue)?;
        let lines = self.lines(catalogue)?;
        Ok(lines.filter(move |line| line.as_ref().map_or(true, |game| done.insert(game.number))))
    }

    fn numbers_with_moves(&self, catalogue: &Catalogue) -> Result<HashSet<u64>, FolderError> {
        let number = |game: FolderGame| game.stored.has_moves().then_some(game.number);
        self.lines(catalogue)?.filter_map(|line| line.map(number).transpose()).collect()
    }

    /// The game on each line of the journal that has a result. A game may be on several.
    fn lines(
        &self,
        catalogue: &Catalogue,
    ) -> Result<impl Iterator<Item = Result<FolderGame, FolderError>> + use<>, FolderError> {
        let conditions = self.conditions(catalogue)?;
        let lineups = self.run().lineups.clone();
        let numbering = self.numbering();
        let mut by_key = HashMap::new();
        for (position, lineup) in lineups.iter().enumerate() {
            for series in lineup.plan.series(&lineup.withdrawn) {
                by_key.entry(series.key.clone()).or_insert((position, series));
            }
        }
        let game_of = move |entry| {
            let Entry::Game(line) = entry else { return None };
            let (lineup, series) =
                by_key.get(&line.series).filter(|(_, it)| line.fits(it.seats()))?;
            let Ending::Played(result) = line.ending else { return None };
            let number = numbering.find(series, line.game)?;
            Some(FolderGame::new(
                &conditions,
                &lineups[*lineup],
                series,
                (line.game, number),
                result,
            ))
        };
        Ok(self.entries()?.filter_map(move |entry| entry.map(&game_of).transpose()))
    }

    /// Stores the moves of one of [`Folder::games_without_moves`]. No earlier line is changed.
    pub fn add_moves(&self, game: &FolderGame, moves: Moves) -> Result<(), FolderError> {
        let result = GameResult { moves: Some(moves), ..game.stored.result.clone() };
        self.append_game(&game.series, game.game, &Ending::Played(result))
    }

    fn conditions(&self, catalogue: &Catalogue) -> Result<Conditions, FolderError> {
        self.run().manifest.conditions.open(catalogue).map_err(at(&self.path.join(MANIFEST)))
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
        Err(at(&self.path)(FolderProblem::NoSuchGame { number, games: numbering.last }))
    }

    /// The result on the game's first line, and the moves on any later ones, which can only mend it.
    fn results(
        &self,
        number: u64,
        series: &Series,
        game: u64,
    ) -> Result<(GameResult, Vec<Moves>), FolderError> {
        let mut later_moves = Vec::new();
        let mut first: Option<GameResult> = None;
        for entry in self.entries()? {
            let Entry::Game(line) = entry? else { continue };
            if line.series != series.key || line.game != game || !line.fits(series.seats()) {
                continue;
            }
            match line.ending {
                Ending::Played(result) if first.is_some() => later_moves.extend(result.moves),
                Ending::Played(result) => first = Some(result),
                Ending::Void { .. } if first.is_some() => {}
                Ending::Void { void, by } => {
                    return Err(at(&self.path)(FolderProblem::VoidGame {
                        number,
                        by: by.name,
                        void,
                    }));
                }
            }
        }
        Ok((first.ok_or_else(|| at(&self.path)(FolderProblem::NotPlayed(number)))?, later_moves))
    }
}

impl FolderGame {
    fn new(
        conditions: &Conditions,
        lineup: &Lineup,
        series: &Series,
        (game, number): (u64, u64),
        result: GameResult,
    ) -> FolderGame {
        let fixture = series.fixture(&lineup.plan, game);
        let player = |&position: &usize| {
            let Entrant { name, sha256, params } = lineup.plan.entrants[position].clone();
            StoredPlayer { name, sha256, params }
        };
        FolderGame {
            number,
            stored: StoredGame {
                conditions: conditions.clone(),
                seed: fixture.seed,
                players: fixture.seats.iter().map(player).collect(),
                result,
            },
            file_names: fixture
                .seats
                .iter()
                .map(|&position| lineup.files[position].clone())
                .collect(),
            series: series.key.clone(),
            game,
        }
    }
}
