//! Numfield's moves as numbers: each is the bet itself.

use super::{Player, Round, Setup};
use crate::{RecordedPlayer, Stop};

/// Without the zeroes at the end, which is all that a seat bets once it is out.
pub(super) fn of(rounds: &[Round], seat: usize) -> Vec<u64> {
    let last_bet = rounds.iter().rposition(|round| round.bets[seat] != 0);
    let rounds = &rounds[..last_bet.map_or(0, |last| last + 1)];
    rounds.iter().map(|round| round.bets[seat].unsigned_abs().into()).collect()
}

pub(super) fn in_words(number: u64) -> String {
    format!("bets {number}")
}

fn bet(number: u64) -> i32 {
    i32::try_from(number).unwrap_or(i32::MAX)
}

impl Player for RecordedPlayer {
    fn priv_init(&mut self, _: Setup) -> Result<(), Stop> {
        self.hear("priv_init")
    }

    fn initial_turn(&mut self) -> Result<i32, Stop> {
        self.next_move("initial_turn").map(bet)
    }

    fn turn(&mut self, _: &[i32], _: &[i32], _: i32, _: u32) -> Result<i32, Stop> {
        self.next_move("turn").map(bet)
    }

    fn destroy(&mut self) -> Result<(), Stop> {
        self.hear("destroy")
    }
}
