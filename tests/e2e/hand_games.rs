//! Sutda by hand.

use serde_json::{Value, json};

use crate::common::arena::{Answer, Server, create_contest};
use crate::common::{CALLER, Workdir, column};

fn make_move(arena: &Server, view: &Value, fields: &str) -> Answer {
    let (id, number) = (view["id"].as_str().unwrap(), &view["choice"]["number"]);
    arena.send(&format!("POST /api/hand-games/{id}/moves?number={number}&{fields}"), &[], "")
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn no_hidden_card_seed_or_log_is_sent_before_the_end_and_the_record_agrees_with_what_was() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let telltale =
        "function onTurnStart(d) { console.log('holds', d.my_cards[1]); return sutda.call(d); }";
    let mut view =
        arena.send("POST /api/hand-games?rounds=12&file=telltale.js", &[], telltale).json(201);
    let mut early = Vec::new();
    while !view["choice"].is_null() {
        let fields = match (
            view["rounds"].as_array().unwrap().len() % 4,
            view["choice"]["call"].is_null(),
        ) {
            (0 | 1, _) => "action=die",
            (_, true) => "action=raise&money=2",
            (_, false) => "action=call",
        };
        early.push(view.clone());
        view = make_move(&arena, &view, fields).json(200);
    }
    let record = &view["record"];
    assert_eq!((early.len(), column(&record["players"], "fault")), (12, vec![Value::Null; 2]));
    assert!(record["players"][1]["log"].to_string().contains("holds"));
    for view in &early {
        assert_eq!(keys(view), ["id", "opponent", "settings", "rounds", "choice", "record"]);
        assert!(
            view["record"].is_null()
                && !view.to_string().contains(record["seed"].as_str().unwrap())
        );
        let rounds = view["rounds"].as_array().unwrap();
        for (number, (seen, whole)) in
            (1..).zip(rounds.iter().zip(record["rounds"].as_array().unwrap()))
        {
            assert_eq!(
                keys(seen),
                ["my_cards", "op_card", "op_hidden_card", "turns", "winner", "money"]
            );
            assert_eq!(
                (&seen["my_cards"], &seen["op_card"]),
                (&whole["cards"][0], &whole["cards"][1][0])
            );
            let was_called = number < rounds.len() && number % 4 >= 2;
            assert_eq!(
                &seen["op_hidden_card"],
                if was_called { &whole["cards"][1][1] } else { &Value::Null }
            );
        }
    }
    dir.write("game.json", record.to_string()).run("replay game.json").ok();
}

#[test]
fn a_slip_or_a_second_click_costs_nothing_and_giving_up_forfeits() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let first = arena.send("POST /api/hand-games", &[], "").json(201);
    assert_eq!(
        (&first["choice"]["raise"], &first["choice"]["call"]),
        (&json!([1, 100]), &Value::Null)
    );
    make_move(&arena, &first, "action=raise&money=101").refuses(400, "holds 100");
    make_move(&arena, &first, "action=call").refuses(400, "no bet to call");
    assert_eq!(arena.get(&format!("/api/hand-games/{}", first["id"].as_str().unwrap())), first);
    let second = make_move(&arena, &first, "action=die").json(200);
    assert_eq!(column(&second["rounds"], "money"), [json!([99, 101]), json!([99, 100])]);
    make_move(&arena, &first, "action=die").refuses(409, "moved on");
    let over = make_move(&arena, &second, "action=give-up").json(200);
    assert_eq!(column(&over["record"]["players"], "score"), [0, 200]);
    make_move(&arena, &second, "action=die").refuses(409, "over");
    arena.send("POST /api/hand-games?rounds=51", &[], "").refuses(400, "1 to 50");
    arena.send("GET /api/hand-games/0123", &[], "").refuses(404, "start another");
}

#[test]
fn a_game_keeps_its_contests_conditions_its_opponents_version_and_its_owner() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data");
    create_contest(&dir, "--data data", "cup", "[settings]\nmoney = 7");
    let alice = arena.register("alice");
    let bot = arena.enter(&alice, "cup", "mine.js", CALLER).json(201)["id"].clone();
    let view = arena
        .as_user(&alice, &format!("POST /api/hand-games?contest=cup&against={bot}"), "")
        .json(201);
    assert_eq!(view["choice"]["raise"], json!([1, 7]));
    arena
        .enter(&alice, "cup", "mine.js", "function onTurnStart() { return sutda.die(); }")
        .json(201);
    make_move(&arena, &view, "action=die").refuses(404, "start another");
    let route = format!(
        "POST /api/hand-games/{}/moves?number=0&action=raise&money=2",
        view["id"].as_str().unwrap()
    );
    assert_eq!(
        column(&arena.as_user(&alice, &route, "").json(200)["rounds"][0]["turns"], "action"),
        ["raise", "call"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_games_hold_no_thread() {
    let dir = Workdir::new();
    // It has three threads for visitors.
    let arena = Server::start(&dir, "--practice-jobs 1");
    let games: Vec<_> =
        (0..200).map(|_| arena.send("POST /api/hand-games", &[], "").json(201)).collect();
    let names =
        std::fs::read_dir(format!("/proc/{}/task", arena.process.0.id())).unwrap().flatten();
    let names = names.filter_map(|thread| std::fs::read_to_string(thread.path().join("comm")).ok());
    assert_eq!(names.filter(|name| name.trim() == "practice").count(), 3);
    assert_eq!(make_move(&arena, &games[0], "action=die").json(200)["choice"]["number"], 1);
}
