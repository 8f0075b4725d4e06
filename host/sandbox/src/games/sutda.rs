//! Sutda's five hooks.

use sutda_rules::Stop;
pub(super) use sutda_rules::sutda::Sutda;
use sutda_rules::sutda::{
    Action, GameEnd, GameStart, Player, RoundEnd, RoundStart, Rules, Turn, TurnStart, Who,
};

use self::exports::sutda_host::sutda::hooks;
use super::{Adapter, Allowance, Interface, Seated, generated_hooks};

wasmtime::component::bindgen!({
    path: ["../../wit/host.wit", "../../wit/sutda.wit"],
    world: "sutda-host:sutda/bot",
});

impl Adapter for Sutda {
    fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player {
        seated
    }
}

impl Interface for Sutda {
    const NAME: &str = sutda_rules::sutda::NAME;
    const WIT: &str = include_str!("../../../../wit/sutda.wit");
    generated_hooks!(hooks);
}

impl Player for Seated<Sutda> {
    fn on_game_start(&mut self, data: GameStart) -> Result<(), Stop> {
        let GameStart { my_money, op_money, rounds, rules } = data;
        let rules = match rules {
            Rules::Classic => hooks::Rules::Classic,
            Rules::TableStakes => hooks::Rules::TableStakes,
        };
        let data = hooks::GameStart { my_money, op_money, rounds, rules };
        self.call(Allowance::Bank, hooks::Guest::func_on_game_start, (data,))
    }

    fn on_round_start(&mut self, data: RoundStart) -> Result<(), Stop> {
        let data = hooks::RoundStart {
            round: data.round,
            my_money: data.my_money,
            op_money: data.op_money,
            my_cards: data.my_cards.numbers(),
            op_card: data.op_card.number(),
            who_first: who(data.who_first),
        };
        self.call(Allowance::Bank, hooks::Guest::func_on_round_start, (data,))
    }

    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop> {
        let data = hooks::TurnStart {
            my_cards: data.my_cards.numbers(),
            op_card: data.op_card.number(),
            op_turn_result: data.op_turn_result.map(turn),
            my_money: data.my_money,
            op_money: data.op_money,
            pot: data.pot,
        };
        let (answer,) = self.call(Allowance::Move, hooks::Guest::func_on_turn_start, (data,))?;
        let action = match answer.action {
            hooks::Action::Raise => Action::Raise,
            hooks::Action::Call => Action::Call,
            hooks::Action::Die => Action::Die,
        };
        Ok(Turn { action, money: answer.money })
    }

    fn on_round_end(&mut self, data: RoundEnd) -> Result<(), Stop> {
        let data = hooks::RoundEnd {
            win: if data.won { 1 } else { -1 },
            last_turn_result: turn(data.last_turn_result),
            who_last: who(data.who_last),
            my_money: data.my_money,
            op_money: data.op_money,
            my_cards: data.my_cards.numbers(),
            op_cards: (data.op_card.number(), data.op_hidden_card.map_or(0, |card| card.number())),
        };
        self.call(Allowance::Bank, hooks::Guest::func_on_round_end, (data,))
    }

    fn on_game_end(&mut self, data: GameEnd) -> Result<(), Stop> {
        let GameEnd { result, my_money, op_money } = data;
        let data = hooks::GameEnd { win: result as i8, my_money, op_money };
        self.call(Allowance::Bank, hooks::Guest::func_on_game_end, (data,))
    }
}

fn who(who: Who) -> hooks::Who {
    match who {
        Who::Me => hooks::Who::Me,
        Who::Op => hooks::Who::Op,
    }
}

fn turn(turn: Turn) -> hooks::Turn {
    let action = match turn.action {
        Action::Raise => hooks::Action::Raise,
        Action::Call => hooks::Action::Call,
        Action::Die => hooks::Action::Die,
    };
    hooks::Turn { action, money: turn.money }
}
