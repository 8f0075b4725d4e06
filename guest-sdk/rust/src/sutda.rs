//! Sutda: two cards each, one of them open. In field names `op` is the opponent.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bindings::exports::sutda_host::sutda::hooks;
pub use hooks::{Action, GameEnd, GameStart, RoundEnd, RoundStart, Rules, Turn, TurnStart, Who};
pub use sutda_cards::{Card, Hand, Kind, UNSEEN_CARDS};

use crate::glue::{Slot, with_bot};

/// A Sutda player. `wit/sutda.wit` documents the hooks in full.
pub trait Bot {
    /// Called once, before the first round.
    fn on_game_start(&mut self, _data: &GameStart) {}

    /// Called after the deal.
    fn on_round_start(&mut self, _data: &RoundStart) {}

    /// Chooses a move. [`TurnStart::raise`], [`TurnStart::call`] and [`Turn::DIE`] are legal ones.
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn;

    /// Called after the pot is paid out.
    fn on_round_end(&mut self, _data: &RoundEnd) {}

    /// Called last.
    fn on_game_end(&mut self, _data: &GameEnd) {}
}

impl Turn {
    /// Gives up the round, which costs 1.
    pub const DIE: Turn = Turn { action: Action::Die, money: 1 };
}

impl TurnStart {
    /// The bot's hand, which displays as its name and has a [`Hand::rank`].
    pub fn hand(&self) -> Hand {
        dealt(self.my_cards)
    }

    /// How many of the 17 unseen cards, as the opponent's second card, the bot's hand would beat.
    pub fn wins(&self) -> u8 {
        self.hand().wins_against(Card::new(self.op_card).expect("the host deals real cards"))
    }

    /// [`TurnStart::wins`] as a chance from 0 to 1.
    pub fn odds(&self) -> f64 {
        f64::from(self.wins()) / f64::from(UNSEEN_CARDS)
    }

    /// What a call costs, or `None` when the bot opens.
    pub fn standing_bet(&self) -> Option<u32> {
        self.op_turn_result.map(|turn| turn.money)
    }

    /// Whether there is a bet to call, and the bot can pay it.
    pub fn can_call(&self) -> bool {
        self.standing_bet().is_some_and(|bet| bet <= self.my_money)
    }

    /// The legal raises that keep one coin back, which a later die needs. It may be empty.
    pub fn raises(&self) -> RangeInclusive<u32> {
        self.standing_bet().unwrap_or(0) + 1..=self.my_money.saturating_sub(1)
    }

    /// The one of [`TurnStart::raises`] nearest to `money`; failing that, [`TurnStart::call`].
    pub fn raise(&self, money: u32) -> Turn {
        match self.raises().into_inner() {
            (least, most) if least > most => self.call(),
            (least, most) => Turn { action: Action::Raise, money: money.clamp(least, most) },
        }
    }

    /// The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die.
    /// It bets the last coin unless a raise could follow, to which no answer would be legal.
    pub fn call(&self) -> Turn {
        match self.standing_bet() {
            Some(money) if self.can_call() => Turn { action: Action::Call, money },
            None if self.raises().contains(&1) || self.op_money <= 1 || IS_TABLE_STAKES.get() => {
                Turn { action: Action::Raise, money: 1 }
            }
            _ => Turn::DIE,
        }
    }
}

impl RoundStart {
    /// The bot's hand.
    pub fn hand(&self) -> Hand {
        dealt(self.my_cards)
    }
}

impl RoundEnd {
    /// The opponent's hand, if a call showed it.
    pub fn op_hand(&self) -> Option<Hand> {
        Hand::from_numbers(self.op_cards.0, self.op_cards.1)
    }
}

/// In a unit test, sets the rules that [`TurnStart::call`] goes by. They start as classic.
#[cfg(not(target_arch = "wasm32"))]
pub fn set_rules(rules: Rules) {
    IS_TABLE_STAKES.set(rules == Rules::TableStakes);
}

fn dealt((open, hidden): (u8, u8)) -> Hand {
    Hand::from_numbers(open, hidden).expect("the host deals real cards")
}

#[doc(hidden)]
pub mod bindings {
    #![allow(missing_docs)]
    wit_bindgen::generate!({
        path: ["../../wit/host.wit", "../../wit/sutda.wit"],
        inline: "package sutda-host:rust-sdk; world sutda { include sutda-host:sutda/bot@1.0.0; }",
        generate_all,
        with: { "sutda-host:host/services@1.0.0": crate::glue::services },
        pub_export_macro: true,
        export_macro_name: "export_sutda_hooks",
        additional_derives: [PartialEq, Eq],
    });
    pub use export_sutda_hooks as export_hooks;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export_sutda {
    ($bot:ty) => {
        $crate::__export_bot!(sutda, $bot);
    };
}

/// Makes this crate a bot. The type must implement [`Bot`] and `Default`.
#[doc(inline)]
pub use __export_sutda as export;

thread_local!(static IS_TABLE_STAKES: Cell<bool> = const { Cell::new(false) });
thread_local!(static BOT: Slot<dyn Bot> = const { Slot::new(None) });

#[doc(hidden)]
pub struct Hooks;

impl Hooks {
    pub fn install(bot: Box<dyn Bot>) {
        BOT.set(Some(bot));
    }
}

impl hooks::Guest for Hooks {
    fn on_game_start(data: GameStart) {
        IS_TABLE_STAKES.set(data.rules == Rules::TableStakes);
        with_bot(&BOT, |bot| bot.on_game_start(&data));
    }

    fn on_round_start(data: RoundStart) {
        with_bot(&BOT, |bot| bot.on_round_start(&data));
    }

    fn on_turn_start(data: TurnStart) -> Turn {
        with_bot(&BOT, |bot| bot.on_turn_start(&data))
    }

    fn on_round_end(data: RoundEnd) {
        with_bot(&BOT, |bot| bot.on_round_end(&data));
    }

    fn on_game_end(data: GameEnd) {
        with_bot(&BOT, |bot| bot.on_game_end(&data));
    }
}
