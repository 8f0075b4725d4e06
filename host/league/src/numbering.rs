//! The numbers by which a run's games are cited. A game keeps its number when the run is resumed
//! with other bots or more games, and new games are numbered after all earlier ones.

use std::collections::HashMap;

use crate::series::Series;

/// Games of one series that were numbered together.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    first_game: u64,
    first_number: u64,
    games: u64,
}

impl Block {
    /// Which game of the series has `number`, if it is in this block.
    pub fn game_of(self, number: u64) -> Option<u64> {
        let offset = number.checked_sub(self.first_number)?;
        (offset < self.games).then(|| self.first_game + offset)
    }
}

#[derive(Default)]
pub(crate) struct Numbering {
    /// By the series' key.
    blocks: HashMap<String, Vec<Block>>,
    /// The highest number so far.
    pub last: u64,
}

impl Numbering {
    /// Numbers those games of the series that have no number yet, if there are any.
    pub fn add(&mut self, series: &Series) -> Option<Block> {
        let blocks = self.blocks.entry(series.key.clone()).or_default();
        let first_game = blocks.last().map_or(0, |block| block.first_game + block.games);
        let games = series.games.checked_sub(first_game).filter(|&games| games > 0)?;
        let block = Block { first_game, first_number: self.last + 1, games };
        // Most series have one block, and a large tournament has very many series.
        blocks.reserve_exact(1);
        blocks.push(block);
        self.last += games;
        Some(block)
    }

    /// # Panics
    /// If the game was never numbered.
    pub fn number_of(&self, series: &Series, game: u64) -> u64 {
        self.find(series, game).expect("every game that is played has a number")
    }

    pub fn find(&self, series: &Series, game: u64) -> Option<u64> {
        let block = self.blocks.get(&series.key)?.iter().rfind(|block| block.first_game <= game)?;
        let offset = game - block.first_game;
        (offset < block.games).then(|| block.first_number + offset)
    }
}
