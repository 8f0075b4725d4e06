use std::cmp::Reverse;
use std::collections::VecDeque;

use sutda_sdk::numfield::{Bot, Setup};

/// Makes the bet that would have gained most against the others' last `MEMORY` turns.
#[derive(Default)]
pub struct Shark<const MEMORY: usize, const FIRST_BET: i32> {
    highest_bet: i32,
    bonus: i32,
    others_by_turn: VecDeque<Vec<i32>>,
}

impl<const MEMORY: usize, const FIRST_BET: i32> Bot for Shark<MEMORY, FIRST_BET> {
    fn priv_init(&mut self, setup: &Setup) {
        (self.highest_bet, self.bonus) = (setup.max_playable_number, setup.step_bonus);
    }

    fn initial_turn(&mut self) -> i32 {
        FIRST_BET
    }

    fn turn(&mut self, last_turns: &[i32], scores: &[i32], carry_over: i32, _: u32) -> i32 {
        self.others_by_turn.push_front(last_turns[1..].to_vec());
        self.others_by_turn.truncate(MEMORY);
        if self.others_by_turn.len() < MEMORY {
            return FIRST_BET;
        }
        let extra = i64::from(carry_over + self.bonus);
        let total_gain = |bet: i32| -> i64 {
            self.others_by_turn.iter().map(|others| gain(bet, others, &scores[1..], extra)).sum()
        };
        (0..=self.highest_bet).min_by_key(|&bet| Reverse(total_gain(bet))).unwrap_or(0)
    }
}

/// A player who has since died is left out of the pot, but its old bet still counts towards shares.
fn gain(bet: i32, others: &[i32], their_scores: &[i32], extra: i64) -> i64 {
    let shares = |of: i32| {
        others.iter().chain([&bet]).filter(|&&other| 0 < other && other <= of).count() as i64
    };
    let living = others.iter().zip(their_scores).filter(|(_, score)| **score > 0);
    let (pot, all_shares) = living
        .map(|(&other, _)| other)
        .chain([bet])
        .fold((extra, 0), |(pot, all), paid| (pot + i64::from(paid), all + shares(paid)));
    pot * shares(bet) / all_shares.max(1) - i64::from(bet)
}
