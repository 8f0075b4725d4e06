//! Scores random words for 95 ms and keeps the best.

#[path = "shared/search.rs"]
mod search;

use search::{Search, random_word};
use sutda_sdk::Random;
use sutda_sdk::combo::{self, Bot, TurnStart};

#[derive(Default)]
struct MonteCarlo(Random);

impl Bot for MonteCarlo {
    fn find_word(&mut self, data: &TurnStart) -> String {
        let mut search = Search::begin(data);
        while search.progress().is_some() {
            search.score(random_word(&mut self.0));
        }
        search.finish()
    }
}

combo::export!(MonteCarlo);
