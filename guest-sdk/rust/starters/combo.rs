//! A Combo bot. sdk/rust/src/combo.rs has the hook and `score`.

use sutda_sdk::combo::{self, Bot, TurnStart};
use sutda_sdk::{Random, fuel_left};

/// Each game starts with a fresh one.
#[derive(Default)]
struct Mine {
    random: Random,
}

impl Bot for Mine {
    fn find_word(&mut self, _data: &TurnStart) -> String {
        let (mut best, mut best_points) = (*b"zzzzzzzzz", 0);
        // Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
        // Under equal-work, printing at the end can cost compiled code a million.
        while fuel_left() > 3_000_000 {
            let mut word = best;
            word[self.random.below(9) as usize] = b'a' + self.random.below(26) as u8;
            let points = combo::score(word);
            if points >= best_points {
                (best, best_points) = (word, points);
            }
        }
        let best = String::from_utf8_lossy(&best).into_owned();
        println!("{best} scores {best_points}");
        best
    }
}

combo::export!(Mine);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn climbs_to_the_best_word_and_stops_in_time() {
        combo::set_score(|word| word.matches('a').count() as u32);
        sutda_sdk::set_fuel(1_000_000_000);
        let word = Mine::default().find_word(&TurnStart { turn: 1, time_ms: 1000, hidden: true });
        assert_eq!(word, "aaaaaaaaa");
        assert!(fuel_left() > 0);
    }
}
