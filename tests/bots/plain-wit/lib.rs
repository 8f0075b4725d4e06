//! Plays like level1, using nothing of ours but the WIT.

use exports::sutda_host::host::startup;
use exports::sutda_host::sutda::hooks::{self, Action, Turn};

wit_bindgen::generate!({ generate_all });

struct Plain;

impl startup::Guest for Plain {
    fn start() {
        println!("started");
    }
}

impl hooks::Guest for Plain {
    fn on_turn_start(data: hooks::TurnStart) -> Turn {
        match data.op_turn_result {
            None if data.my_money > 1 => Turn { action: Action::Raise, money: 1 },
            Some(bet) if bet.money <= data.my_money => Turn { action: Action::Call, ..bet },
            _ => Turn { action: Action::Die, money: 1 },
        }
    }

    fn on_game_start(_: hooks::GameStart) {}
    fn on_round_start(_: hooks::RoundStart) {}
    fn on_round_end(_: hooks::RoundEnd) {}
    fn on_game_end(_: hooks::GameEnd) {}
}

export!(Plain);
