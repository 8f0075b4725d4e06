//! Combo: points follow from the table and the word, and a bot is given neither table nor words.

use serde_json::{Value, json};

use super::{Checks, add, forfeit_round, list, number, numbers, of_players, texts};

pub const CHECKS: Checks = Checks {
    game: "combo",
    move_hooks: &["findWord"],
    // The named words earn each classic bonus, which random ones hardly ever would.
    random_move:
        "['codingame', 'unomgnomg', 'lololafkz', 'mamaoredp'][Math.floor(Math.random() * 8)]
        ?? Math.random().toString(26).slice(2, 11).replace(/\\d/g, (digit) => 'qrstuvwxyz'[digit])",
    tying_move: "'aaaaaaaaa'",
    variants: &["--set table=hidden --set turns=100", "--set table=classic"],
    conserves,
    may_know,
    miscounts: &[
        ("the points", |record| {
            add(&mut record["rounds"][0]["points"][0], 1);
            add(&mut record["players"][0]["score"], 1);
        }),
        ("the points", |record| {
            record["rounds"][0]["table"] = record["rounds"][1]["table"].clone();
        }),
        ("the classic table", |record| record["settings"]["table"] = "classic".into()),
        ("the scores", |record| add(&mut record["players"][0]["score"], 1)),
    ],
    leak: |record, calls| calls[0][1]["table"] = record["rounds"][0]["table"].clone(),
};

fn classic_table() -> Value {
    let letters = [[1; 3].as_slice(), &[2; 12], &[3; 11]].concat();
    json!({
        "letters": letters,
        "starts": "aeiou",
        "ends": "pqrwz",
        "pairs": ["ma", "or", "ed"],
        "triples": ["nom", "omg", "lol", "afk"],
        "secret": "codingame",
    })
}

fn worth(word: &str, table: &Value) -> i64 {
    let mut points = 0;
    for (letter, value) in ('a'..='z').zip(numbers(&table["letters"])) {
        points += value * word.matches(letter).count() as i64;
    }
    for (field, letter, bonus) in [("starts", &word[..1], 6), ("ends", &word[8..], 3)] {
        if table[field].as_str().unwrap().contains(letter) {
            points += bonus;
        }
    }
    for (field, factor) in [("pairs", 2), ("triples", 3)] {
        for start in 0..word.len() {
            if texts(&table[field]).iter().any(|part| word[start..].starts_with(part)) {
                points *= factor;
            }
        }
    }
    if table["secret"] == word { points + 500 } else { points }
}

fn conserves(record: &Value) {
    let mut totals = vec![0; list(&record["players"]).len()];
    for round in list(&record["rounds"]) {
        if record["settings"]["table"] == "classic" {
            assert_eq!(round["table"], classic_table(), "the classic table");
        }
        for (seat, total) in totals.iter_mut().enumerate() {
            let word = round["words"][seat].as_str();
            let points = word.map_or(0, |word| worth(word, &round["table"]));
            assert_eq!(round["points"][seat], points, "the points of seat {seat} in {round}");
            *total += if forfeit_round(record, seat).is_none() { points } else { 0 };
        }
    }
    assert_eq!(of_players(record, "score"), totals, "the scores");
}

/// The settings and limits alone decide it, so no table and no word can.
fn may_know(record: &Value, _seat: usize) -> Vec<Value> {
    let hidden = record["settings"]["table"] == "hidden";
    let time_ms = number(&record["limits"]["fuel"]) / 1_000_000;
    let call = |turn| json!(["findWord", {"turn": turn, "time_ms": time_ms, "hidden": hidden}]);
    (1..=number(&record["settings"]["turns"])).map(call).collect()
}
