//! Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.

use sutda_sdk::sutda::{self, Action, Bot, GameStart, Turn, TurnStart};

const NUMBERS: &str = "SITUATIONS";
const OPENING: TurnStart = TurnStart {
    my_cards: (1, 2),
    op_card: 3,
    op_turn_result: None,
    my_money: 1,
    op_money: 1,
    pot: 0,
};

fn log_hand(open: u8, hidden: u8) {
    let shown = (1..=20).filter(|&card| card != open && card != hidden);
    let views: Vec<_> =
        shown.map(|op_card| TurnStart { my_cards: (open, hidden), op_card, ..OPENING }).collect();
    let hand = views[0].hand();
    print!("{} | {open} {hidden} | {hand} |", hand.rank());
    views.iter().for_each(|view| print!(" {}", view.wins()));
    print!(" |");
    views.iter().for_each(|view| print!(" {:.0}", view.odds() * 1e4));
    println!();
}

fn log_moves([bet, my_money, op_money, amount]: [u32; 4]) {
    let op_turn_result = (bet > 0).then_some(Turn { action: Action::Raise, money: bet });
    let data = TurnStart { op_turn_result, my_money, op_money, pot: bet, ..OPENING };
    print!("{} {}", u8::from(data.can_call()), u8::from(!data.raises().is_empty()));
    for Turn { action, money } in [data.raise(amount), data.call(), Turn::DIE] {
        match action {
            Action::Raise => print!(" | raise {money}"),
            Action::Call => print!(" | call {money}"),
            Action::Die => print!(" | die {money}"),
        }
    }
    println!();
}

#[derive(Default)]
struct Probe;

impl Bot for Probe {
    fn on_game_start(&mut self, _data: &GameStart) {
        for open in 1..=20 {
            (1..=20).filter(|&hidden| hidden != open).for_each(|hidden| log_hand(open, hidden));
        }
        let numbers: Vec<u32> = NUMBERS.split(' ').map(|number| number.parse().unwrap()).collect();
        numbers.chunks(4).for_each(|situation| log_moves(situation.try_into().unwrap()));
    }

    fn on_turn_start(&mut self, _data: &TurnStart) -> Turn {
        Turn::DIE
    }
}

sutda::export!(Probe);
