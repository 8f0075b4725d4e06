//! A Numfield bot. sdk/rust/src/numfield.rs has all four hooks.

use sutda_sdk::numfield::{self, Bot, Setup};

/// Each game starts with a fresh one.
#[derive(Default)]
struct Mine {
    highest_bet: i32,
}

impl Bot for Mine {
    fn priv_init(&mut self, setup: &Setup) {
        self.highest_bet = setup.max_playable_number;
    }

    fn initial_turn(&mut self) -> i32 {
        1
    }

    /// Index 0 of both slices is you.
    fn turn(&mut self, last_turns: &[i32], scores: &[i32], carry_over: i32, _turn_no: u32) -> i32 {
        // Outbid the lowest bet when the carry-over pays for it.
        let bets = last_turns[1..].iter().copied().filter(|&bet| bet > 0);
        let lowest = bets.min().unwrap_or(self.highest_bet);
        let bet = if carry_over > lowest { lowest + 1 } else { 1 };
        bet.min(self.highest_bet).min(scores[0])
    }
}

numfield::export!(Mine);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outbids_the_lowest_bet_only_when_the_carry_over_pays_for_it() {
        let mut bot = Mine::default();
        let setup = Setup { max_steps: 100, max_playable_number: 10, step_bonus: 1, opponents: 3 };
        bot.priv_init(&setup);
        let (last_turns, scores) = ([1, 4, 7], [50, 50, 50]);
        assert_eq!(bot.turn(&last_turns, &scores, 9, 1), 5);
        assert_eq!(bot.turn(&last_turns, &scores, 0, 2), 1);
    }
}
