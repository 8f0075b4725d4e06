//! One strategy in each language: bet on good hands, and call more against a frequent big bettor.

use sutda_sdk::sutda::{self, Bot, RoundStart, Turn, TurnStart};

#[derive(Default)]
struct Reference {
    rounds: u32,
    big_bets: u32,
}

impl Bot for Reference {
    fn on_round_start(&mut self, data: &RoundStart) {
        self.rounds += 1;
        sutda_sdk::log(&format!("{} has rank {}", data.hand(), data.hand().rank()));
    }

    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        let bet = data.standing_bet().unwrap_or(0);
        self.big_bets += u32::from(bet > 1);
        let needed = if 4 * self.big_bets > self.rounds { 0.6 } else { 0.8 };
        match (data.wins(), bet) {
            (16.., _) => data.raise(2 * bet + 8),
            (12.., ..=1) => data.raise(4),
            _ if bet <= 1 || data.odds() > needed => data.call(),
            _ => Turn::DIE,
        }
    }
}

sutda::export!(Reference);
