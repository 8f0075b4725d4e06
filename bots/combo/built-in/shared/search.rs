use std::time::{Duration, Instant};

use sutda_sdk::Random;
use sutda_sdk::combo::{self, TurnStart, WORD_LENGTH};

pub type Word = [u8; WORD_LENGTH];

const SHARE_OF_TURN: f64 = 0.95;

/// One turn's tries, and the best of them.
pub struct Search {
    began: Instant,
    budget: Duration,
    tries: u32,
    best: (u32, Word),
}

impl Search {
    pub fn begin(data: &TurnStart) -> Search {
        let budget = Duration::from_millis(data.time_ms.into()).mul_f64(SHARE_OF_TURN);
        // Under a small fuel limit, 5% would not pay for the last try and the log.
        let reserve = Duration::from_micros(200);
        let budget =
            budget.min(Duration::from_nanos(sutda_sdk::fuel_left()).saturating_sub(reserve));
        Search { began: Instant::now(), budget, tries: 0, best: (0, [b'z'; WORD_LENGTH]) }
    }

    /// The share of the budget that is spent, or `None` once it all is.
    pub fn progress(&self) -> Option<f64> {
        let spent = self.began.elapsed();
        (spent < self.budget).then(|| spent.div_duration_f64(self.budget))
    }

    pub fn score(&mut self, word: Word) -> u32 {
        let points = combo::score(word);
        self.tries += 1;
        self.best = self.best.max((points, word));
        points
    }

    pub fn finish(self) -> String {
        sutda_sdk::log(&format!("{} tries", self.tries));
        self.best.1.into_iter().map(char::from).collect()
    }
}

pub fn random_letter(random: &mut Random) -> u8 {
    b'a' + random.below(26) as u8
}

pub fn random_word(random: &mut Random) -> Word {
    std::array::from_fn(|_| random_letter(random))
}
