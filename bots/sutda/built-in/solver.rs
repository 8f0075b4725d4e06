//! Plays an equilibrium of one table-stakes round, with raises of 1, 3, 8, 20 and 50.

#[path = "shared/layout.rs"]
mod layout;
#[path = "shared/moves.rs"]
mod moves;

use layout::{CERTAIN, Choice, History, SIZES};
use sutda_sdk::Random;
use sutda_sdk::sutda::{
    self, Action, Bot, GameStart, RoundStart, Rules, Turn, TurnStart, UNSEEN_CARDS, Who,
};

/// `cargo xtask solve` writes it.
static TABLE: &[u8] = include_bytes!("solver.table");

#[derive(Default)]
struct Solver {
    random: Random,
    is_table_stakes: bool,
    opens: bool,
    /// The round as the table knows it, with each real bet read as one of its sizes.
    history: History,
}

impl Solver {
    /// A bet between two sizes is read as either at random, by the pseudo-harmonic rule of Ganzfried
    /// and Sandholm, so that no size in between is a bargain. `None` if the table has no raise left.
    fn size_for(&mut self, bet: u32, pot_before: u32) -> Option<usize> {
        let mut sizes = self.history.raises();
        let above = sizes.clone().find(|&size| SIZES[size] >= bet);
        let (Some(low), Some(high)) = (sizes.clone().rfind(|&size| SIZES[size] < bet), above)
        else {
            return above.or(sizes.next_back());
        };
        // Dying costs 1, so even an empty pot has that much at stake.
        let pot = f64::from(pot_before + 1);
        let [a, x, b] = [SIZES[low], bet, SIZES[high]].map(|coins| f64::from(coins) / pot);
        let chance_of_low = (b - x) * (1.0 + a) / ((b - a) * (1.0 + x));
        Some(if self.random.fraction() < chance_of_low { low } else { high })
    }

    fn choose(&mut self, data: &TurnStart) -> Choice {
        let (mine, hidden) = data.my_cards;
        let open = if self.opens { [mine, data.op_card] } else { [data.op_card, mine] };
        let roll = self.random.below(CERTAIN.into()) as u8;
        let passed =
            TABLE[layout::place(open, self.history, hidden)].iter().filter(|&&total| total <= roll);
        self.history.choices().nth(passed.count()).unwrap_or(Choice::Die)
    }

    /// Under table stakes nobody can be asked for more than they hold, so no coin need be kept back.
    fn raise(&self, data: &TurnStart, money: u32) -> Turn {
        let least = data.standing_bet().unwrap_or(0) + 1;
        if self.is_table_stakes && least <= data.my_money {
            Turn { action: Action::Raise, money: money.clamp(least, data.my_money) }
        } else {
            moves::raise(data, money)
        }
    }
}

impl Bot for Solver {
    fn on_game_start(&mut self, data: &GameStart) {
        self.is_table_stakes = data.rules == Rules::TableStakes;
    }

    fn on_round_start(&mut self, data: &RoundStart) {
        (self.opens, self.history) = (data.who_first == Who::Me, History::default());
    }

    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        if let Some(bet) = data.standing_bet() {
            match self.size_for(bet, data.pot - bet) {
                Some(size) => self.history = self.history.then(size),
                None if data.wins() == UNSEEN_CARDS => return moves::call(data),
                None => return Turn::DIE,
            }
        }
        let is_capped = data
            .standing_bet()
            .is_some_and(|bet| bet > 1 && bet + 1 >= data.my_money.min(data.op_money));
        match self.choose(data) {
            Choice::Die => Turn::DIE,
            Choice::Call => moves::call(data),
            // With no room to raise this would be a call, which suits a good hand but not a bluff.
            Choice::Raise(_) if is_capped && data.odds() < 0.5 => Turn::DIE,
            Choice::Raise(size) => {
                self.history = self.history.then(size);
                self.raise(data, SIZES[size])
            }
        }
    }
}

sutda::export!(Solver);
