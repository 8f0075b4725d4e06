//! Every SDK's Sutda helpers against tests/vectors/sutda.txt.
//!
//! Each language has a probe in tests/bots/vectors. At the start of a game it logs a line for each
//! hand, in both orders, and then one for each four numbers that replace its word SITUATIONS:
//!
//! ```text
//! rank | open hidden | name | wins against each other card | the same as odds, in 10,000ths
//! can call, can raise, as 0 or 1 | the raise helper's move | the call helper's | die
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::common::{Workdir, log_of, repo};

/// The table's rows of one kind, without that first cell and without padding.
fn rows(kind: &str) -> Vec<Vec<String>> {
    let tidy = |cell: &str| cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = include_str!("../vectors/sutda.txt").lines();
    let rows = lines.filter_map(|line| line.strip_prefix(kind)?.strip_prefix(" |"));
    rows.map(|row| row.split('|').map(tidy).collect()).collect()
}

pub struct Hand {
    /// 1 for the strongest.
    pub place: u32,
    /// A probe's line, after the rank.
    answer: String,
}

/// By the open and the hidden card.
pub fn hands() -> BTreeMap<[i64; 2], Hand> {
    let mut hands = BTreeMap::new();
    for row in rows("hand") {
        let [cards, place, name, wins] = &row[..] else { panic!("{row:?}") };
        let wins: Vec<_> = wins.split(' ').filter(|&wins| wins != "-").collect();
        let odds = |wins: &&str| format!("{:.0}", wins.parse::<f64>().unwrap() / 17.0 * 1e4);
        let odds = wins.iter().map(odds).collect::<Vec<_>>().join(" ");
        let (low, high) = cards.split_once(' ').unwrap();
        for cards in [[low, high], [high, low]] {
            let answer = format!("{} | {name} | {} | {odds}", cards.join(" "), wins.join(" "));
            let hand = Hand { place: place.parse().unwrap(), answer };
            hands.insert(cards.map(|card| card.parse().unwrap()), hand);
        }
    }
    assert_eq!(hands.len(), 20 * 19);
    hands
}

/// Each situation under these rules, with a probe's line for it.
fn moves(rules: &str) -> Vec<(String, String)> {
    let rows = rows("move");
    assert!(rows.iter().all(|row| ["both", "classic", "table-stakes"].contains(&&*row[0])));
    let in_force = rows.iter().filter(|row| row[0] == "both" || row[0] == rules);
    in_force.map(|row| (row[1].clone(), row[2..].join(" | "))).collect()
}

/// Where a probe's log disagrees with the table. `asked` are the situations that it was given.
fn mistakes(log: &[String], asked: &[String], rules: &str) -> Vec<String> {
    let hands = hands();
    if log.len() != hands.len() + asked.len() {
        return vec![format!("it logged {} lines, the last being {:?}", log.len(), log.last())];
    }
    let (mut mistakes, mut ranked) = (Vec::new(), Vec::new());
    for ((cards, hand), line) in hands.iter().zip(log) {
        let (rank, answer) = line.split_once(" | ").unwrap();
        if answer != hand.answer {
            mistakes.push(format!("gave {answer}, not {}", hand.answer));
        }
        ranked.push((hand.place, rank.parse::<i64>().unwrap(), cards));
    }
    // An SDK may choose its own numbers for ranks, so only their order counts.
    ranked.sort();
    for (&(place, rank, cards), &(next_place, next_rank, next)) in ranked.iter().zip(&ranked[1..]) {
        if rank.cmp(&next_rank) != next_place.cmp(&place) {
            mistakes.push(format!("ranks {cards:?} as {rank} and {next:?} as {next_rank}"));
        }
    }
    let answers: BTreeMap<_, _> = asked.iter().zip(&log[hands.len()..]).collect();
    for (situation, expected) in moves(rules) {
        if *answers[&situation] != expected {
            mistakes.push(format!("in {situation} gave {}, not {expected}", answers[&situation]));
        }
    }
    mistakes
}

fn situations() -> Vec<String> {
    rows("move").into_iter().map(|row| row[1].clone()).collect()
}

/// Makes probe.wasm. False if the toolchain is missing.
fn build_probe(dir: &Workdir, extension: &str) -> bool {
    let file = format!("vectors.{extension}");
    let source = fs::read_to_string(repo(&format!("tests/bots/vectors/{file}")))
        .unwrap_or_else(|_| panic!("an SDK has no probe: write tests/bots/vectors/{file}"));
    dir.write(&file, source.replace("SITUATIONS", &situations().join(" ")))
        .build(&file, "probe.wasm")
}

/// The helpers learn the rules from the host, so each set of rules needs a game.
fn probe_log(dir: &Workdir, rules: &str) -> Vec<String> {
    let record = dir.json(&format!("play probe.wasm --set rounds=1 --set rules={rules}"));
    assert!(record["players"][0]["fault"].is_null(), "{}", record["players"][0]["fault"]);
    log_of(&record, 0)
}

/// The extensions of the SDKs' starters, so that a new language cannot go unprobed.
fn languages() -> BTreeSet<String> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    // That folder holds what the two runtimes share, and is no language.
    let sdks = entries(repo("guest-sdk").into()).filter(|folder| !folder.ends_with("script"));
    let starters = sdks.flat_map(|sdk| entries(sdk.join("starters")));
    let mut extensions: BTreeSet<_> = starters
        .filter_map(|path| Some(path.file_name()?.to_str()?.strip_prefix("sutda.")?.to_owned()))
        .collect();
    // TypeScript runs as JavaScript, with the same helpers.
    assert!(extensions.remove("ts"));
    extensions
}

#[test]
fn every_sdk_ranks_hands_and_makes_moves_as_the_table_says() {
    let mut all = Vec::new();
    for extension in languages() {
        let dir = Workdir::new();
        if !build_probe(&dir, &extension) {
            continue;
        }
        for rules in ["classic", "table-stakes"] {
            let found = mistakes(&probe_log(&dir, rules), &situations(), rules);
            all.extend(found.iter().take(10).map(|what| format!("{extension}, {rules}: {what}")));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn a_wrong_answer_is_noticed() {
    let dir = Workdir::new();
    assert!(build_probe(&dir, "js"));
    let log = probe_log(&dir, "classic");
    let is_noticed = |log: &[String], rules: &str, saying: &str| {
        mistakes(log, &situations(), rules).iter().any(|mistake| mistake.contains(saying))
    };
    assert!(is_noticed(&log, "table-stakes", "in 0 1 2 1 gave 0 0 | die 1"));
    assert!(is_noticed(&log[1..], "classic", "lines"));
    for (cell, saying) in [(0, "ranks"), (2, "gave 1 2"), (3, "gave 1 2"), (4, "gave 1 2")] {
        let mut cells: Vec<_> = log[0].split(" | ").collect();
        cells[cell] = "0";
        let forged = [&[cells.join(" | ")], &log[1..]].concat();
        assert!(is_noticed(&forged, "classic", saying), "{}", forged[0]);
    }
}
