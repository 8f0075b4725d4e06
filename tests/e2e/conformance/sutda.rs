//! Sutda: coins only move between the two seats, and a hidden card is shown only by a call.

use serde_json::{Value, json};

use super::{Checks, add, forfeit_round, list, number, numbers, of_players};
use crate::vectors::hands;

pub const CHECKS: Checks = Checks {
    game: "sutda",
    move_hooks: &["onTurnStart"],
    random_move: "[sutda.die(), sutda.call(data), sutda.raise(data, 1), sutda.raise(data, 9)]
        [Math.floor(Math.random() * 4)]",
    tying_move: "sutda.die()",
    // With little money, raises are cut down and games end early.
    variants: &["--set money=1000", "--set money=12", "--set money=12 --set rules=table-stakes"],
    conserves,
    may_know,
    miscounts: &[
        ("the coins in play", |record| add(&mut record["rounds"][0]["money"][0], 1)),
        ("the money after", |record| {
            add(&mut record["rounds"][0]["money"][0], 1);
            add(&mut record["rounds"][0]["money"][1], -1);
        }),
        ("the money after", |record| add(&mut lost_showdown(record)["turns"][0]["money"], 1)),
        ("the winner", |record| lost_showdown(record)["cards"].as_array_mut().unwrap().reverse()),
        ("the scores", |record| add(&mut record["players"][0]["score"], 1)),
    ],
    leak: |record, calls| {
        let ends = calls.iter_mut().filter(|call| call[0] == "onRoundEnd");
        for (call, round) in ends.zip(list(&record["rounds"])) {
            call[1]["op_cards"] = round["cards"][0].clone();
        }
    },
};

/// The first round that its opener lost at a showdown.
fn lost_showdown(record: &mut Value) -> &mut Value {
    let mut rounds = record["rounds"].as_array_mut().unwrap().iter_mut();
    rounds.find(|round| was_called(round) && round["winner"] != round["first"]).unwrap()
}

fn last_turn(round: &Value) -> &Value {
    list(&round["turns"]).last().unwrap()
}

fn was_called(round: &Value) -> bool {
    last_turn(round)["action"] == "call"
}

fn conserves(record: &Value) {
    let (hands, start) = (hands(), number(&record["settings"]["money"]));
    let mut money = vec![start; 2];
    for (round, count) in list(&record["rounds"]).iter().zip(1..) {
        let after = numbers(&round["money"]);
        assert_eq!(after.iter().sum::<i64>(), 2 * start, "the coins in play after {round}");
        let mut pot = 0;
        for turn in list(&round["turns"]) {
            money[number(&turn["seat"]) as usize] -= number(&turn["money"]);
            pot += number(&turn["money"]);
        }
        assert!(money.iter().all(|&left| left >= 0), "a seat paid more than it held in {round}");
        if let Some(faulty) = (0..2).find(|&seat| forfeit_round(record, seat) == Some(count)) {
            (money[faulty], money[1 - faulty]) = (0, 2 * start);
        } else {
            let place = |seat: usize| hands[&numbers(&round["cards"][seat])[..]].place;
            let winner = match was_called(round) {
                true => usize::from(place(1) < place(0)),
                false => 1 - number(&last_turn(round)["seat"]) as usize,
            };
            assert_eq!(round["winner"], winner, "the winner of {round}");
            money[winner] += pot;
        }
        assert_eq!(after, money, "the money after {round}");
    }
    assert_eq!(of_players(record, "score"), money, "the scores");
}

fn may_know(record: &Value, me: usize) -> Vec<Value> {
    let (op, settings) = (1 - me, &record["settings"]);
    let who = |seat: &Value| if *seat == me { "me" } else { "op" };
    let as_move = |turn: &Value| json!({"action": turn["action"], "money": turn["money"]});
    let call = |hook: &str, money: &[i64], mut data: Value| {
        (data["my_money"], data["op_money"]) = (money[me].into(), money[op].into());
        json!([hook, data])
    };
    let mut money = vec![number(&settings["money"]); 2];
    let data = json!({"rounds": settings["rounds"], "rules": settings["rules"]});
    let mut calls = vec![call("onGameStart", &money, data)];
    for (round, count) in list(&record["rounds"]).iter().zip(1..) {
        let (mine, open) = (&round["cards"][me], &round["cards"][op][0]);
        let first = who(&round["first"]);
        let data = json!({"round": count, "my_cards": mine, "op_card": open, "who_first": first});
        calls.push(call("onRoundStart", &money, data));

        let (mut pot, mut last) = (0, Value::Null);
        for turn in list(&round["turns"]) {
            if turn["seat"] == me {
                let data =
                    json!({"my_cards": mine, "op_card": open, "op_turn_result": last, "pot": pot});
                calls.push(call("onTurnStart", &money, data));
            }
            money[number(&turn["seat"]) as usize] -= number(&turn["money"]);
            pot += number(&turn["money"]);
            last = as_move(turn);
        }

        money = numbers(&round["money"]);
        let hidden = if was_called(round) { number(&round["cards"][op][1]) } else { 0 };
        let data = json!({
            "win": if round["winner"] == me { 1 } else { -1 },
            "last_turn_result": last,
            "who_last": who(&last_turn(round)["seat"]),
            "my_cards": mine,
            "op_cards": [open, hidden],
        });
        calls.push(call("onRoundEnd", &money, data));
    }
    calls.push(call("onGameEnd", &money, json!({"win": (money[me] - money[op]).signum()})));
    calls
}
