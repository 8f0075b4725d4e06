//! What entrants and strangers must not reach.

use serde_json::json;

use crate::common::arena::{Server, create_contest, join_code_in};
use crate::common::{CALLER, Workdir, column};

const SECRET: &str =
    "title = 'Secret title'\njoin = 'code'\nmarks = ['level1']\n[settings]\nrounds = 3";

#[test]
fn every_organisers_route_checks_the_role_at_each_request() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data");
    create_contest(&dir, "--data data", "cup", SECRET);
    let (entrant, former) = (arena.register("alice"), arena.organiser(&dir, "--data data"));
    arena.as_user(&former, "GET /api/organiser/contests/cup", "").json(200);
    dir.run("admin remove-organiser olga --data data").ok();

    let document = arena.get("/api/openapi.json");
    let paths = document["paths"].as_object().unwrap().iter();
    let mut tried = 0;
    for (path, methods) in paths.filter(|(path, _)| path.starts_with("/api/organiser")) {
        for method in methods.as_object().unwrap().keys() {
            let path = path.replace("{name}", "cup").replace("{id}", "1");
            let route = format!(
                "{} {path}?name=x&account=alice&when=now&until=none",
                method.to_uppercase()
            );
            arena.send(&route, &[], "").refuses(401, "log in");
            arena.as_user(&entrant, &route, "").refuses(403, "organisers alone");
            arena.as_user(&former, &route, "").refuses(403, "organisers alone");
            tried += 1;
        }
    }
    assert!(tried >= 12);
}

#[test]
fn nothing_of_a_contest_with_a_code_is_shown_until_it_is_joined() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data --ladder-games 4");
    let said = create_contest(&dir, "--data data", "cup", SECRET);
    create_contest(&dir, "--data data", "open", "");
    let [alice, eve] = ["alice", "eve"].map(|name| arena.register(name));
    let join = |token: &str, code: &str| {
        arena.as_user(token, "POST /api/join", json!({"code": code}).to_string())
    };
    let as_typed = join_code_in(&said).to_lowercase().replace('-', " ").replace('0', "o");
    assert_eq!(join(&alice, &as_typed).json(200)["joined"], true);
    let bot = arena.enter(&alice, "cup", "mine.js", CALLER).json(201)["id"].clone();
    arena.settled_contest(&alice, "cup", "ladder");
    let game =
        arena.as_user(&alice, &format!("GET /api/bots/{bot}"), "").json(200)["games"][0]["id"]
            .clone();

    let routes = [
        "GET /api/contests/cup".to_owned(),
        "GET /api/contests/cup/contest.toml".to_owned(),
        "GET /api/leaderboard?contest=cup".to_owned(),
        "POST /api/practice/game?contest=cup".to_owned(),
        "POST /api/practice/match?contest=cup".to_owned(),
        "POST /api/hand-games?contest=cup".to_owned(),
        "POST /api/bots?contest=cup&name=other".to_owned(),
        format!("GET /api/bots/{bot}"),
        format!("GET /api/bots/{bot}/games"),
        format!("GET /api/bots/{bot}/opponents"),
        format!("GET /api/bots/{bot}/source"),
        format!("GET /api/games/{}", game.as_str().unwrap()),
    ];
    let body = |route: &str| if route.starts_with("POST") { CALLER } else { "" };
    for route in &routes {
        arena.send(route, &[], body(route)).refuses(401, "log in");
        arena.as_user(&eve, route, body(route)).refuses(403, "joined it with its code");
        let allowed = arena.as_user(&alice, route, body(route));
        assert!(allowed.status < 300 && !allowed.text.contains(join_code_in(&said)), "{route}");
    }
    for route in ["practice/game?", "practice/game?contest=open&", "hand-games?"] {
        arena
            .as_user(&eve, &format!("POST /api/{route}against={bot}"), CALLER)
            .refuses(404, "no built-in or ladder bot");
    }
    assert_eq!(
        column(&arena.as_user(&eve, "GET /api/contests", "").json(200)["contests"], "name"),
        ["open"]
    );

    // A code that has got out is replaced, and whoever used it is removed.
    join(&eve, join_code_in(&said)).json(200);
    arena.enter(&eve, "cup", "hers.js", CALLER).json(201);
    let by_hand =
        arena.as_user(&eve, "POST /api/hand-games?contest=cup", "").json(201)["id"].clone();
    let renewed = dir.run("admin contest new-code cup --data data");
    dir.run("admin contest remove-entrant cup eve --data data").ok();
    for route in [&routes[0], &format!("GET /api/hand-games/{}", by_hand.as_str().unwrap())] {
        arena.as_user(&eve, route, "").refuses(403, "joined");
    }
    assert_eq!(
        column(&arena.settled_contest(&alice, "cup", "ladder")["players"], "owner"),
        ["alice"; 2]
    );
    join(&eve, join_code_in(&said)).refuses(404, "no contest has that join code");
    (0..18).for_each(|_| join(&eve, "").refuses(404, "no contest"));
    join(&eve, "").refuses(429, "too many join codes");

    dir.run("admin contest deadline cup now --data data").ok();
    join(&arena.register("late"), join_code_in(renewed.ok())).refuses(403, "is over");
    arena.credentials("POST /api/accounts", "Built  In", "correct horse").refuses(409, "taken");
    assert!(!dir.read("log").contains(join_code_in(&said)));
}
