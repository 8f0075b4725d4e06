//! The games that come with the host, and the guide's.

use serde_json::json;

use crate::common::arena::Server;
use crate::common::{Workdir, assert_has, column, guide, repo};

#[test]
fn each_example_passes_its_check_and_lists_its_built_ins_by_strength() {
    for (example, small, weakest_first) in [
        ("bids", "cards=7", &["random", "matcher"][..]),
        ("bids-in-python", "cards=7", &["any", "matcher"]),
        ("hex", "size=4", &["random", "runner", "sampler"]),
        ("traditional-sutda", "hands=3", &["caller", "honest", "gambler"]),
    ] {
        let dir = Workdir::new();
        dir.run(&format!("game new mine --from {example}")).ok();
        assert_eq!(dir.json(&format!("game check mine --set {small} --games 4"))["game"], "mine");
        let (bots, games) = (weakest_first.join(" "), if example == "hex" { 10 } else { 60 });
        let summary = dir.json(&format!("tournament {bots} --game mine --games {games} --seed 7"));
        assert!(column(&summary["players"], "name").iter().rev().eq(weakest_first), "{summary}");
    }
}

#[test]
fn traditional_sutda_judges_the_special_hands() {
    let cases = [
        (json!([[3, 8], [4, 7]]), json!([0])),
        (json!([[1, 8], [4, 7]]), json!([1])),
        (json!([[10, 20], [4, 7]]), json!([0])),
        (json!([[1, 3], [10, 20]]), json!([0])),
        (json!([[9, 19], [3, 7]]), json!([1])),
        (json!([[10, 20], [3, 7]]), json!([0])),
        (json!([[9, 19], [13, 7]]), json!([0])),
        (json!([[2, 9], [3, 7]]), json!([0])),
        (json!([[10, 20], [9, 19], [3, 7]]), json!([0])),
        (json!([[8, 18], [4, 9]]), json!([0, 1])),
        (json!([[10, 20], [4, 9]]), json!([0])),
        (json!([[1, 2], [14, 9], [5, 6]]), json!([0, 1, 2])),
        (json!([[1, 11], [14, 9]]), json!([0])),
        (json!([[4, 6], [1, 18]]), json!([0])),
        (json!([[2, 7], [13, 6], [5, 20]]), json!([0, 1])),
    ];
    let dir = Workdir::new();
    let hands = Vec::from_iter(cases.iter().map(|(hands, _)| hands));
    let judge = format!(
        "import {{ showdown }} from './hands.js';
        export const act = () => {}.map((hands) => showdown(hands, {{ catchers: true, rematches: true }}));",
        json!(hands)
    );
    dir.copy("games/traditional-sutda/hands.js").write("judge.js", judge);
    let record = dir.json(&format!("play judge.js random --game {}", repo("games/bids")));
    for (place, (hands, stayers)) in cases.iter().enumerate() {
        assert_eq!(record["rounds"][0]["moves"][0][place], *stayers, "{hands}");
    }
    dir.write("hands.js", dir.read("hands.js").replace("name: \"ali\"", "name: \"알리\""));
    let renamed = dir.json(&format!("play judge.js random --game {}", repo("games/bids")));
    assert_has(&renamed["players"][0]["fault"].to_string(), &["ali", "not in HANDS"]);
}

#[test]
fn traditional_sutda_keeps_its_money_and_its_secrets() {
    let dir = Workdir::new();
    dir.write(
        "wild.js",
        "function act(view) {
            const { money, pot, settings, cards, last, legal, ...rest } = view;
            if (money.reduce((a, b) => a + b, pot) !== settings.money * money.length) throw 'money';
            if (cards.length !== 2 || money.some((it) => it < 0)) throw 'debt';
            if (Object.keys(rest).sort().join() !== 'bets,hand,name,owed,playing,seat,strength') throw 'secret';
            if (last?.bets.some((bet) => bet.move === 'die' && last.shown[bet.seat])) throw 'shown';
            return legal[Math.floor(Math.random() * legal.length)];
        }",
    );
    for seats in 2..=6 {
        let (bots, game) = ("wild.js ".repeat(seats), repo("games/traditional-sutda"));
        let players = &dir.json(&format!("play {bots} --game {game} --seed {seats}"))["players"];
        assert!(column(players, "fault").iter().all(|fault| fault.is_null()), "{players}");
        let money = column(players, "score").iter().map(|it| it.as_u64().unwrap()).sum::<u64>();
        assert_eq!(money, 200 * seats as u64);
    }
}

#[test]
fn the_guides_game_is_short_and_runs_a_mixed_tournament_and_a_contest() {
    let dir = Workdir::new();
    assert!(guide::follow(&dir, include_str!("../../../docs/adding-a-game.md")) >= 8);
    assert!(dir.read_all("pig").values().flat_map(|text| text.lines()).count() < 100);

    dir.run("new cho --lang c").ok();
    if dir.build("cho", "entries/cho.wasm") {
        let players = &dir.json("tournament entries twenty --games 20")["players"];
        assert_eq!(column(players, "faults"), [0; 4]);
    }

    std::fs::remove_dir_all(dir.path("pig")).unwrap();
    let arena = Server::start(&dir, "--data club --ladder-games 12");
    for (entrant, file) in [("ana", "bot.ts"), ("ben", "bot.py")] {
        let bot = dir.read(&format!("entries/{entrant}/{file}"));
        arena.enter(&arena.register(entrant), "cup", file, bot).json(201);
    }
    dir.run("admin contest deadline cup now --data club").ok();
    assert_eq!(column(&arena.settled_contest("", "cup", "final")["players"], "games"), [52, 52]);
}
