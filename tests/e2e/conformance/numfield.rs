//! Numfield: only the bonus adds to what is in play, and no bet is seen before all are made.

use serde_json::{Value, json};

use super::{Checks, add, forfeit_round, list, number, numbers, of_players};

pub const CHECKS: Checks = Checks {
    game: "numfield",
    move_hooks: &["initial_turn", "turn"],
    random_move: "Math.floor(Math.random() * (maxPlayableNumber + 1))",
    tying_move: "1",
    // Nobody dies; most do; and in some turns nobody bets.
    variants: &[
        "--set score=9999 --set turns=40 --set bonus=7",
        "--set bonus=0",
        "--set max-bet=1 --set turns=40",
    ],
    conserves,
    may_know,
    miscounts: &[
        ("what is in play", |record| add(&mut record["rounds"][0]["scores"][0], 1)),
        ("what is in play", |record| add(&mut record["rounds"][39]["carry"], -1)),
        ("what is in play", |record| add(&mut record["settings"]["bonus"], 1)),
        ("the scores", |record| add(&mut record["players"][0]["score"], 1)),
    ],
    // In turn 2 the last seat sees the bet that seat 0 has just made.
    leak: |record, calls| calls[2][1][1] = record["rounds"][1]["bets"][0].clone(),
};

fn conserves(record: &Value) {
    let (settings, seats) = (&record["settings"], list(&record["players"]).len());
    let mut scores = vec![number(&settings["score"]); seats];
    let mut in_play: i64 = scores.iter().sum();
    for (round, count) in list(&record["rounds"]).iter().zip(1..) {
        in_play += number(&settings["bonus"]);
        // A fault replaces the seat's score with -1000, and nobody gets the difference.
        for seat in (0..seats).filter(|&seat| forfeit_round(record, seat) == Some(count)) {
            in_play += -1000 - scores[seat];
        }
        scores = numbers(&round["scores"]);
        let carry = number(&round["carry"]);
        assert!(carry >= 0, "more than the pot was paid in {round}");
        assert_eq!(scores.iter().sum::<i64>() + carry, in_play, "what is in play after {round}");
    }
    assert_eq!(of_players(record, "score"), scores, "the scores");
}

fn may_know(record: &Value, me: usize) -> Vec<Value> {
    let rounds = list(&record["rounds"]);
    let mut calls = vec![json!(["priv_init"]), json!(["initial_turn"])];
    // Each later turn is told of the one before, and of nothing newer.
    for (before, count) in rounds[..rounds.len() - 1].iter().zip(1..) {
        let [bets, scores] = ["bets", "scores"].map(|field| {
            let mut by_seat = numbers(&before[field]);
            by_seat.rotate_left(me);
            by_seat
        });
        let shown = bets.iter().zip(&scores).map(|(&bet, &score)| if score > 0 { bet } else { 0 });
        if scores[0] > 0 {
            calls.push(json!(["turn", shown.collect::<Vec<_>>(), scores, before["carry"], count]));
        }
    }
    calls.push(json!(["destroy"]));
    calls
}
