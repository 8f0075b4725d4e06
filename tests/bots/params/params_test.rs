// Takes the place of a starter's test: it runs the bot's hook, and checks what stands in for the host.
#[test]
fn the_helpers_work() {
    Params::default().on_game_start(&GameStart {
        my_money: 1,
        op_money: 1,
        rounds: 1,
        rules: sutda::Rules::Classic,
    });

    let last_coin = TurnStart {
        my_cards: (3, 6),
        op_card: 5,
        op_turn_result: None,
        my_money: 1,
        op_money: 9,
        pot: 0,
    };
    assert_eq!((last_coin.hand().to_string().as_str(), last_coin.wins()), ("9 kkeut", 16));
    assert_eq!(last_coin.call(), Turn::DIE);
    sutda::set_rules(sutda::Rules::TableStakes);
    assert_eq!(last_coin.call().action, sutda::Action::Raise);

    sutda_sdk::set_fuel(15_000);
    assert_eq!([fuel_left(), fuel_left(), fuel_left()], [15_000, 5_000, 0]);
}
