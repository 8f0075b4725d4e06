//! A Sutda bot. sdk/rust/src/sutda.rs has all five hooks and the helpers.

use sutda_sdk::sutda::{self, Bot, GameEnd, RoundEnd, Turn, TurnStart};

/// Each game starts with a fresh one.
#[derive(Default)]
struct Mine {
    rounds_won: u32,
}

impl Bot for Mine {
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        // How many of the 17 unseen cards would leave the opponent with the worse hand.
        match data.wins() {
            16.. => data.raise(3),
            6.. => data.call(),
            _ => Turn::DIE,
        }
    }

    fn on_round_end(&mut self, data: &RoundEnd) {
        self.rounds_won += u32::from(data.win == 1);
    }

    fn on_game_end(&mut self, _data: &GameEnd) {
        println!("won {} rounds", self.rounds_won);
    }
}

sutda::export!(Mine);

#[cfg(test)]
mod tests {
    use sutda_sdk::sutda::Action;

    use super::*;

    #[test]
    fn raises_with_the_best_hand_and_dies_with_the_worst() {
        let mut bot = Mine::default();
        let best = TurnStart {
            my_cards: (3, 8),
            op_card: 5,
            op_turn_result: None,
            my_money: 100,
            op_money: 100,
            pot: 0,
        };
        assert_eq!(bot.on_turn_start(&best), Turn { action: Action::Raise, money: 3 });

        let worst = TurnStart { my_cards: (4, 6), ..best };
        assert_eq!(bot.on_turn_start(&worst), Turn::DIE);
    }
}
