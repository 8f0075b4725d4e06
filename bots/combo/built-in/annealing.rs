//! Spends the same 95 ms on small changes to one word, and accepts fewer bad ones as time runs out.

#[path = "shared/search.rs"]
mod search;

use search::{Search, Word, random_letter, random_word};
use sutda_sdk::Random;
use sutda_sdk::combo::{self, Bot, TurnStart, WORD_LENGTH};

/// Scores multiply, so this is a ratio: at first a word 15% worse is accepted one time in three.
const FIRST_TEMPERATURE: f64 = 0.15;

#[derive(Default)]
struct Annealing(Random);

impl Annealing {
    fn position(&mut self, run: usize) -> usize {
        self.0.below((WORD_LENGTH + 1 - run) as u32) as usize
    }

    fn neighbour(&mut self, mut word: Word) -> Word {
        let run = 1 + self.0.below(3) as usize;
        let to = self.position(run + 1);
        match self.0.below(8) {
            // A combination that pays once pays again elsewhere.
            0 | 1 => {
                let from = self.position(run + 1);
                word.copy_within(from..=from + run, to);
            }
            2 => word.rotate_left(1 + to),
            _ => {
                let to = self.position(run);
                word[to..to + run].fill_with(|| random_letter(&mut self.0));
            }
        }
        word
    }
}

impl Bot for Annealing {
    fn find_word(&mut self, data: &TurnStart) -> String {
        let mut search = Search::begin(data);
        let (mut word, mut points) = (random_word(&mut self.0), 1.0);
        while let Some(progress) = search.progress() {
            let next = self.neighbour(word);
            let next_points = f64::from(search.score(next));
            let temperature = FIRST_TEMPERATURE * (1.0 - progress);
            if self.0.fraction() < (next_points / points).powf(1.0 / temperature) {
                (word, points) = (next, next_points);
            }
        }
        search.finish()
    }
}

combo::export!(Annealing);
