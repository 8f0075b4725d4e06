//! Numfield and Combo through the sandbox.

use serde_json::{Value, json};

use crate::common::{Workdir, assert_has, column, log_of};

#[test]
fn a_numfield_script_sees_what_a_java_strategy_would() {
    let dir = Workdir::new();
    dir.write("bot.js", "function priv_init() { print(maxSteps, maxPlayableNumber, stepBonus, opponents); }
        function initial_turn() { return 5; }
        function turn(last_turns, scores, carryOver, turn_no) { print(...arguments); last_turns[1] = 77; return 0; }
        function destroy() { print('bye'); }");
    let record = dir.json(
        "play const1 bot.js const2 --game numfield --set turns=2 --set bonus=3 --set max-bet=9",
    );
    assert_eq!(log_of(&record, 1), ["2 9 3 3", "[5, 2, 1] [100, 101, 100] 2 1", "bye"]);
    assert_eq!(
        record["rounds"][0],
        json!({"bets": [1, 5, 2], "scores": [100, 100, 101], "carry": 2})
    );
}

#[test]
fn numfield_built_ins_bet_as_described() {
    let record = Workdir::new().json("play strat23 const1 const2 random11 nihilist shark5 shark6 --game numfield --set score=9999 --seed 7");
    let rounds = record["rounds"].as_array().unwrap();
    let number = |value: &Value| value.as_i64().unwrap() as i32;
    let bets: Vec<Vec<i32>> = rounds
        .iter()
        .map(|round| round["bets"].as_array().unwrap().iter().map(number).collect())
        .collect();
    let mut carried = 0;
    assert_eq!((&bets[0][4..], bets[1][6]), (&[0, 1, 0][..], 0));
    for turn in 1..bets.len() {
        let carry = number(&rounds[turn - 1]["carry"]);
        carried += carry;
        assert_eq!(bets[turn][..3], [2 + turn as i32 % 2, 1, 2]);
        assert_eq!(bets[turn][4], i32::from(carry > carried / turn as i32));
        for (seat, memory) in [(5, 1), (6, 2)].into_iter().filter(|&(_, memory)| turn >= memory) {
            let gain = |bet: i32, past: &Vec<i32>| {
                let mut past = past.clone();
                past[seat] = bet;
                sutda_rules::numfield::split(&past, carry + 1).payouts[seat] - bet
            };
            let best = (0..=99).rev().max_by_key(|&bet| {
                bets[turn - memory..turn].iter().map(|past| gain(bet, past)).sum::<i32>()
            });
            assert_eq!(Some(bets[turn][seat]), best);
        }
    }
    let drawn: std::collections::BTreeSet<_> = bets.iter().map(|bets| bets[3]).collect();
    assert!(drawn.into_iter().eq(1..=11));
}

#[test]
fn identical_numfield_bots_share_a_rank_in_any_order() {
    let dir = Workdir::new();
    for bots in [
        "shark5 shark5 const2 strat23",
        "shark5 strat23 const2 shark5",
        "const2 shark5 strat23 shark5",
    ] {
        for command in ["play", "tournament"] {
            let result = dir.json(&format!("{command} {bots} --game numfield"));
            let sharks = result["players"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|p| p["name"].as_str().unwrap().starts_with("shark"));
            let ranks: Vec<_> = sharks.map(|player| &player["rank"]).collect();
            assert_eq!(ranks[0], ranks[1], "{command} {bots}");
        }
    }
}

#[test]
fn numfield_tables_are_drawn_evenly_and_deaths_are_shown() {
    let dir = Workdir::new();
    let summary = dir.json(
        "tournament const1 const2 strat23 nihilist shark5 --game numfield --seats 3 --games 6",
    );
    let games = |player: &Value| {
        ["wins", "draws", "losses"].map(|field| player[field].as_u64().unwrap()).iter().sum::<u64>()
    };
    assert!(summary["players"].as_array().unwrap().iter().all(|player| games(player) == 12));
    dir.run("tournament const1 const2 --game numfield --seats 17").fails(2, &["2 to 16"]);
    dir.write("rash.js", "const initial_turn = () => 99, turn = initial_turn;");
    assert_has(
        dir.run("play rash.js const1 const2 --game numfield").ok(),
        &["rash    bets 99", "dies"],
    );
}

#[test]
fn score_costs_its_price_and_judges_by_this_turns_table() {
    let dir = Workdir::new();
    dir.write("bot.js", r#"function findWord(data) {
        const before = fuelLeft(), points = score("unomgnomg");
        print(JSON.stringify([data, points, Math.floor((before - fuelLeft()) / 10000), score("no")]));
        return "unomgnomg";
    }"#);
    let classic = dir.json("play bot.js --game combo --set turns=2 --fuel 50M");
    assert_eq!(log_of(&classic, 0)[1], r#"[{"turn":2,"time_ms":50,"hidden":false},2025,10,0]"#);
    let hidden = dir.json("play bot.js --game combo --set table=hidden");
    for (line, points) in log_of(&hidden, 0).iter().zip(column(&hidden["rounds"], "points")) {
        assert_has(line, &[&format!(r#""hidden":true}},{},"#, points[0])]);
    }
}

#[test]
fn annealing_beats_monte_carlo_on_the_same_budget() {
    let dir = Workdir::new();
    for table in ["classic", "hidden"] {
        let summary = dir.json(&format!(
            "match annealing montecarlo --game combo --set table={table} --games 40 --seed 7"
        ));
        assert!(summary["players"][0]["win_rate"].as_f64().unwrap() > 0.85, "{summary}");
    }
    let tries = |bot: &str| {
        let record = dir.json(&format!("play {bot} --game combo --set table=hidden"));
        log_of(&record, 0)[0].split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    dir.copy("bots/combo/reference/search.js");
    assert!(
        (900.0..950.0).contains(&tries("montecarlo"))
            && tries("search.js") >= 0.7 * tries("montecarlo")
    );
}

#[test]
fn the_cpp_search_stops_itself_by_the_fuel_clock() {
    let dir = Workdir::new();
    dir.copy("bots/combo/reference/search.cpp");
    dir.write("greedy.cpp", dir.read("search.cpp").replace("= 95ms", "= 150ms"));
    if !dir.build("search.cpp", "search.wasm") || !dir.build("greedy.cpp", "greedy.wasm") {
        return;
    }
    let play = || dir.json("play search.wasm greedy.wasm --game combo --seed 7");
    let idle = play();
    assert!(idle["players"][0]["fault"].is_null() && idle["players"][1]["fault"]["kind"] == "fuel");
    assert!((950_000_000..960_000_000).contains(&idle["players"][0]["fuel"].as_u64().unwrap()));
    let _load = dir.spawn("match level1 level1 --games 1B --jobs 6");
    assert_eq!(play(), idle);
}

#[test]
fn combo_summaries_give_each_bots_mean_score() {
    let dir = Workdir::new();
    let line = "match montecarlo annealing --game combo --set turns=2 --games 8 --seed 7 --out run";
    let summary = dir.json(line);
    let records =
        Vec::from_iter((1..=8).map(|game| dir.json(&format!("replay run --number {game}"))));
    for player in summary["players"].as_array().unwrap() {
        let seats = records.iter().flat_map(|record| record["players"].as_array().unwrap());
        let own = seats.filter(|seat| seat["name"] == player["name"]);
        let mean = own.map(|seat| seat["score"].as_f64().unwrap()).sum::<f64>() / 8.0;
        assert!((player["mean_score"].as_f64().unwrap() - mean).abs() < 0.01);
        let [low, high] = [0, 1].map(|end| player["mean_score_ci"][end].as_f64().unwrap());
        assert!(low < mean && mean < high);
        let csv = format!(",{},{low:?},{high:?}\n", player["mean_score"]);
        assert_has(&dir.read("run/standings.csv"), &[",mean_score,mean_low,mean_high\n", &csv]);
        assert_has(dir.run(line).ok(), &["Mean score", &format!("{low:.1} to {high:.1}")]);
        assert_has(&dir.read("run/report.html"), &[&format!("({low:.0} to {high:.0})")]);
    }
    let few = dir.json("match montecarlo annealing --game combo --set turns=1 --games 4 --seed 1 --terms equal-work");
    assert_eq!(few["players"][1]["mean_score_ci"][0], 0.0);
    let one_deal = dir.json("match montecarlo annealing --game combo --set turns=1 --games 2");
    assert!(one_deal["players"][0]["mean_score_ci"].is_null());
    assert!(dir.json("match level1 level2 --games 2")["players"][0].get("mean_score").is_none());
}
