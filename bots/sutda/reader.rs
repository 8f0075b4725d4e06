//! Learns from each showdown how good the opponent's hand is when it bets big.

use sutda_sdk::sutda::{self, Bot, Card, Hand, RoundEnd, Turn, TurnStart, UNSEEN_CARDS};

struct Reader {
    /// The fewest wins that the opponent has shown after a big bet.
    weakest_big_bet: u8,
    faced_big_bet: bool,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader { weakest_big_bet: 10, faced_big_bet: false }
    }
}

impl Reader {
    /// The chance of winning against only those hands that would have bet big.
    fn odds_against_big_bet(&self, hand: Hand, op_card: Card) -> f64 {
        let would_bet = |other: &Hand| other.wins_against(hand.open()) >= self.weakest_big_bet;
        let range = hand.possible_opponents(op_card).filter(would_bet);
        range.clone().filter(|&other| hand.beats(other)).count() as f64
            / range.count().max(1) as f64
    }
}

impl Bot for Reader {
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        let bet = data.standing_bet().unwrap_or(0);
        self.faced_big_bet |= bet > 1;
        let price = f64::from(bet.saturating_sub(1)) / f64::from(data.pot + bet).max(1.0);
        match (data.wins(), Card::new(data.op_card)) {
            (UNSEEN_CARDS, _) => data.raise(2 * bet + 15),
            (14.., _) if bet <= 1 => data.raise(8),
            (_, Some(card)) if bet > 1 && self.odds_against_big_bet(data.hand(), card) <= price => {
                Turn::DIE
            }
            _ => data.call(),
        }
    }

    fn on_round_end(&mut self, data: &RoundEnd) {
        if std::mem::take(&mut self.faced_big_bet)
            && let (Some(shown), Some(my_card)) = (data.op_hand(), Card::new(data.my_cards.0))
        {
            self.weakest_big_bet = self.weakest_big_bet.min(shown.wins_against(my_card));
        }
    }
}

sutda::export!(Reader);
