//! Plays for the best chance of winning the game, weighing the score and the rounds left.

#[path = "champion/budget.rs"]
mod budget;
#[path = "champion/classic.rs"]
mod classic;
#[path = "champion/model/mod.rs"]
mod model;
#[path = "champion/round.rs"]
mod round;
#[path = "champion/rule_of_thumb.rs"]
mod rule_of_thumb;

use model::outlook::Outlook;
use model::spot::Move;
use round::Round;
use sutda_sdk::Random;
use sutda_sdk::sutda::{
    self, Action, Bot, GameStart, Hand, RoundStart, Rules, Turn, TurnStart, Who,
};

/// `cargo xtask solve champion` writes it.
static TABLE: &[u8] = include_bytes!("champion.table");

#[derive(Default)]
struct Champion {
    random: Random,
    game: Option<GameStart>,
    start: Option<RoundStart>,
    /// Made at the round's first move, so that the bank pays for nothing.
    round: Option<Round>,
}

fn outlook(game: GameStart, start: RoundStart) -> Outlook<'static> {
    let stake = game.my_money;
    let rounds_left = game.rounds - start.round;
    // Once the opponent's lead is decisive, all moves are equally lost. It may yet throw that away,
    // so the bot plays on as if there were just time to catch up.
    let deficit = stake.saturating_sub(start.my_money);
    let horizon = if deficit > rounds_left + 1 { deficit } else { rounds_left };
    Outlook::new(TABLE, stake, horizon)
}

impl Bot for Champion {
    fn on_game_start(&mut self, data: &GameStart) {
        self.game = Some(*data);
    }

    fn on_round_start(&mut self, data: &RoundStart) {
        (self.start, self.round) = (Some(*data), None);
    }

    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        let (game, start) = self.game.zip(self.start).expect("a move comes within a round");
        if game.rules == Rules::Classic {
            return classic::choose(data);
        }
        let round = self.round.get_or_insert_with(|| match start.who_first {
            Who::Me => Round::new(0, [start.my_money, start.op_money]),
            Who::Op => Round::new(1, [start.op_money, start.my_money]),
        });
        match round.choose(data, &outlook(game, start), &mut self.random) {
            Move::Die => Turn::DIE,
            Move::Call => data.call(),
            Move::Raise(money) => Turn { action: Action::Raise, money },
        }
    }
}

sutda::export!(Champion);
