//! The arena's storage and routes, each test once on SQLite and once on PostgreSQL.

use std::collections::{HashMap, HashSet};
use std::fs;

use serde_json::{Value, json};

use crate::common::arena::Server;
use crate::common::postgres::on_both_databases;
use crate::common::{CALLER, Workdir, assert_has, column, log_of, repo, wait_until, wasm};

pub const ODDS: &str = include_str!("../../bots/sutda/odds.js");
const SECRETIVE: &str = "function onTurnStart(d) { print('my secret'); if (d.my_cards[0] === 20) throw new Error('my secret'); return sutda.call(d); }";

on_both_databases!(
    accounts_tokens_and_cookies,
    a_ladder_rates_versions_and_keeps_their_secrets,
    only_its_owner_reads_a_bots_log_and_fault_message,
    every_game_has_a_ladder,
    the_operator_has_the_last_word,
    a_slow_bot_is_withdrawn,
    kill_9_loses_no_submission_and_counts_no_game_twice,
    a_backup_of_a_running_arena_is_whole,
);

pub fn export(dir: &Workdir, database: &str) -> Value {
    dir.run(&format!("admin export {database}")).json()
}

/// No game is stored twice, and each player's count on the ladder is that of its stored games.
pub fn assert_adds_up(export: &Value, board: &Value) {
    let games = export["games"].as_array().unwrap();
    assert_eq!(column(&export["games"], "seed").iter().collect::<HashSet<_>>().len(), games.len());
    let mut counts = HashMap::new();
    games
        .iter()
        .flat_map(|game| column(&game["players"], "bot"))
        .for_each(|bot| *counts.entry(bot).or_insert(0) += 1);
    for player in board["players"].as_array().unwrap() {
        assert_eq!(player["games"], counts[&player["id"]]);
    }
}

fn accounts_tokens_and_cookies(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, database);
    let token = arena.register("앨리스 <b>");
    let register =
        |name: &str, password: &str| arena.credentials("POST /api/accounts", name, password);
    register(" 앨리스 <B>", "long enough").refuses(409, "taken");
    register("bob", "short").refuses(400, "8 to 256");
    register("bo\0b", "long enough").refuses(400, "control");
    arena.send("POST /api/accounts", &[], "name=bob").refuses(400, "must be JSON");
    arena.send("POST /api/accounts", &[], "x".repeat(5000)).refuses(413, "limit");
    assert_eq!(arena.as_user(&token, "GET /api/session", "").json(200)["name"], "앨리스 <b>");

    let log_in = |password: &str| arena.credentials("POST /api/session", "앨리스 <b>", password);
    let session = log_in("correct horse");
    let cookie = session.headers["set-cookie"].to_str().unwrap();
    assert_has(cookie, &["HttpOnly", "SameSite=Strict"]);
    let cookie = ("cookie", cookie.split(';').next().unwrap());
    for foreign in [
        ("origin", "https://elsewhere.example"),
        ("origin", "null"),
        ("sec-fetch-site", "same-site"),
    ] {
        arena.send("POST /api/tokens", &[cookie, foreign], "").refuses(403, "another site");
    }
    arena.send("POST /api/tokens", &[cookie, ("origin", &arena.url)], "").json(201);
    assert_eq!(arena.send("DELETE /api/session", &[cookie], "").status, 204);
    arena.send("POST /api/tokens", &[cookie], "").refuses(401, "log in again");

    (0..10).for_each(|_| log_in("wrong guess").refuses(401, "wrong"));
    log_in("correct horse").refuses(429, "too many wrong passwords");
    assert!(!dir.read("log").contains("correct horse") && !dir.read("log").contains(&token));
}

fn a_ladder_rates_versions_and_keeps_their_secrets(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 20"));
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));
    arena.send("POST /api/bots?name=x", &[], CALLER).refuses(401, "log in");
    let refused =
        arena.as_user(&alice, "POST /api/bots?name=x&file=x.js", "\nfunction (").json(422);
    assert_eq!(refused["line"], 2);
    let (weak, strong) =
        (arena.submit(&alice, "weak.js", SECRETIVE), arena.submit(&bob, "strong.ts", ODDS));

    let board = arena.settled("sutda");
    assert_eq!(
        (column(&board["players"], "owner"), &board["settings"]["rules"]),
        (vec!["bob".into(), "alice".into()], &"table-stakes".into())
    );
    assert_eq!(column(&board["players"], "games"), [20, 20]);
    assert!(board["players"][0]["elo_ci"][0].as_f64().unwrap() > 0.0);

    let source = format!("GET /api/bots/{weak}/source");
    assert_eq!(arena.as_user(&alice, &source, "").text, SECRETIVE);
    arena.as_user(&bob, &source, "").refuses(403, "owner");
    arena.send(&source, &[], "").refuses(401, "log in");
    arena.as_user(&bob, &format!("DELETE /api/bots/{weak}"), "").refuses(403, "owner");
    let fault = arena.get(&format!("/api/bots/{weak}"))["faults"][0].clone();
    let game = format!("GET /api/games/{}", fault["id"].as_str().unwrap());
    assert_eq!(
        Value::from(column(&arena.send(&game, &[], "").json(200)["players"], "score")),
        fault["scores"]
    );
    arena.send(&format!("{game}00000"), &[], "").refuses(404, "no such game");

    assert_eq!(arena.submit(&alice, "weak.js", ODDS), weak);
    let board = arena.settled("sutda");
    assert_eq!(
        (column(&board["players"], "elo"), column(&board["players"], "games")),
        (vec![json!(0.0); 2], vec![json!(20); 2])
    );
    let faults = |version: u32| {
        arena.get(&format!("/api/bots/{weak}?version={version}"))["faults"]
            .as_array()
            .unwrap()
            .len()
    };
    assert!(faults(1) > 0 && faults(2) == 0);
    assert_eq!(arena.as_user(&bob, &format!("DELETE /api/bots/{strong}"), "").status, 204);
    assert_eq!(export(dir, database)["games"], json!([]));
}

fn only_its_owner_reads_a_bots_log_and_fault_message(dir: &Workdir, database: &str) {
    // The texts differ, so that hiding one cannot pass for hiding both.
    let (logged, thrown) = ("logged in private", "thrown in private");
    let arena = Server::start(dir, &format!("{database} --ladder-games 2"));
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));
    let code = format!("function onTurnStart() {{ print('{logged}'); throw Error('{thrown}'); }}");
    let bot = arena.submit(&alice, "private.js", code);
    arena.submit(&bob, "rival.js", CALLER);
    arena.settled("sutda");
    let fault = arena.get(&format!("/api/bots/{bot}"))["faults"][0].clone();
    assert_eq!(fault["fault"]["kind"], "crash");

    // A match shows one fault, the visitor's. This one comes after the opponent's in every game.
    let visitor = format!("{CALLER}function onGameEnd() {{ throw Error('my own'); }}");
    let practice = |kind: &str| format!("POST /api/practice/{kind}?against={bot}&seed=1");
    let result = arena.send(&practice("match"), &[], &visitor).json(200);
    assert_eq!(result["wins"], result["games"]);
    assert_has(result["first_fault"]["message"].as_str().unwrap(), &["my own"]);

    let routes: [(String, &[&str]); 9] = [
        (format!("GET /api/games/{}", fault["id"].as_str().unwrap()), &[logged, thrown]),
        (practice("game") + "&seat=0", &[logged, thrown]),
        (practice("game") + "&seat=1", &[logged, thrown]),
        (format!("GET /api/bots/{bot}"), &[thrown]),
        (format!("GET /api/bots/{bot}/games"), &[thrown]),
        (format!("GET /api/bots/{bot}/games?result=lost"), &[thrown]),
        (practice("match"), &[]),
        (format!("GET /api/bots/{bot}/opponents"), &[]),
        ("GET /api/leaderboard".to_owned(), &[]),
    ];
    for (route, for_the_owner) in routes {
        let body = if route.starts_with("POST") { &visitor } else { "" };
        let [own, rivals, strangers] = [&alice, &bob, ""]
            .map(|token| arena.as_user(token, &route, body).json(200).to_string());
        assert_has(&own, for_the_owner);
        for view in [rivals, strangers] {
            assert!(!view.contains(logged) && !view.contains(thrown), "{route} gave {view}");
        }
    }
}

fn every_game_has_a_ladder(dir: &Workdir, database: &str) {
    let arena = Server::start(
        dir,
        &format!("{database} --ladder-games 6 --set combo.table=hidden --fuel 10M"),
    );
    let token = arena.register("alice");
    for game in sutda_rules::Catalogue::built_in().iter() {
        for name in game.sparring_partners.iter().take(3) {
            let file = fs::read(repo(&format!("bots/{}/built-in/{name}.wasm", game.name))).unwrap();
            arena
                .as_user(&token, &format!("POST /api/bots?game={}&name={name}", game.name), file)
                .json(201);
        }
        let board = arena.settled(&game.name);
        assert_adds_up(&export(dir, database), &board);
        let line = &arena.get(&format!("/api/bots/{}", board["players"][0]["id"]))["games"][1];
        let record = arena.get(&format!("/api/games/{}", line["id"].as_str().unwrap()));
        assert_eq!(
            (Value::from(column(&record["players"], "name")), &record["settings"]),
            (line["players"].clone(), &board["settings"])
        );
    }
    assert_eq!(arena.settled("combo")["settings"]["table"], "hidden");
}

fn the_operator_has_the_last_word(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 4"));
    let admin = |chore: &str| dir.run(&format!("admin {chore} {database}")).ok().trim().to_owned();
    let [alice, bob, troll] = ["alice", "bob", "troll"].map(|name| arena.register(name));
    admin("registration closed");
    arena.credentials("POST /api/accounts", "late", "long enough").refuses(403, "closed");
    arena.credentials("POST /api/session", "late", &admin("add-account late")).json(201);

    admin("max-bots 2");
    let spare =
        [(&alice, "a.js"), (&bob, "b.js"), (&bob, "c.js"), (&troll, "t.js"), (&alice, "spare.js")]
            .map(|(who, file)| arena.submit(who, file, ODDS))[4];
    arena.as_user(&alice, "POST /api/bots?name=third", CALLER).refuses(403, "2 bots");
    admin("max-storage 1KiB");
    arena.as_user(&alice, "POST /api/bots?name=a", ODDS.repeat(2)).refuses(507, "no room");
    admin("max-storage 1MiB");
    (0..12).for_each(|number| _ = arena.submit(&alice, "a.js", format!("{CALLER}//{number}")));
    admin(&format!("remove-bot {spare}"));
    admin("remove-account TROLL");
    arena.as_user(&troll, "POST /api/bots?name=t", CALLER).refuses(401, "unknown");

    admin("deadline now --games 10");
    arena.as_user(&bob, "POST /api/bots?name=b", CALLER).refuses(403, "deadline");
    let board = arena.settled("sutda");
    assert_eq!(
        (&board["stage"], column(&board["players"], "games")),
        (&"final".into(), vec![json!(20); 3])
    );
    assert_eq!(export(dir, database)["ladders"]["sutda"]["players"], board["players"]);
    let last = &board["players"][2];
    assert_eq!(
        (
            &last["name"],
            column(&arena.get(&format!("/api/bots/{}", last["id"]))["versions"], "number").len()
        ),
        (&"a".into(), 10)
    );

    let password = admin("reset-password alice");
    arena.as_user(&alice, "POST /api/tokens", "").refuses(401, "unknown");
    arena.credentials("POST /api/session", "alice", &password).json(201);
    dir.run(&format!("admin deadline friday {database}")).fails(1, &["2027-03-01T18:00:00+09:00"]);
}

fn a_slow_bot_is_withdrawn(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 8 --game-time 0.5"));
    let token = arena.register("alice");
    let slow =
        arena.submit(&token, "slow.wasm", wasm::bot(include_str!("../bots/worst-legal.wat")));
    arena.submit(&token, "a.js", CALLER);
    arena.submit(&token, "b.js", CALLER);
    assert_eq!(column(&arena.settled("sutda")["players"], "name"), ["a", "b"]);
    let page = arena.get(&format!("/api/bots/{slow}"));
    assert_eq!(page["versions"][0]["state"], "withdrawn");
    assert_has(page["faults"][0]["void"].as_str().unwrap(), &["alice/slow", "CPU time"]);
    assert_has(
        dir.run(&format!("admin status {database}")).ok(),
        &["alice/slow, version 1, withdrawn for making 3 games void"],
    );
}

fn kill_9_loses_no_submission_and_counts_no_game_twice(dir: &Workdir, database: &str) {
    let flags = format!("{database} --ladder-games 1000");
    let mut arena = Server::start(dir, &flags);
    let token = arena.register("alice");
    let first = arena.submit(&token, "first.js", ODDS);
    for name in ["second.js", "third.js"] {
        arena.submit(&token, name, CALLER);
        wait_until("games are played", || {
            (arena.get("/api/leaderboard")["players"][0]["games"] != 0).then_some(())
        });
        arena.submit(&token, &format!("last-before-{name}"), CALLER);
        assert_eq!(arena.get("/api/leaderboard")["settled"], false);
        drop(arena);
        arena = Server::start(dir, &flags);
    }
    let board = arena.settled("sutda");
    assert_eq!(
        column(&board["players"], "games")
            .iter()
            .filter(|games| games.as_u64().unwrap() >= 1000)
            .count(),
        5
    );
    assert_eq!(board["players"][0]["id"], first);
    assert_adds_up(&export(dir, database), &board);
}

fn a_backup_of_a_running_arena_is_whole(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 600 --set rounds=5"));
    let token = arena.register("alice");
    let id =
        [("a.js", CALLER), ("b.js", ODDS)].map(|(file, code)| arena.submit(&token, file, code))[1];
    let board = arena.settled("sutda");
    dir.run(&format!("admin backup copy/arena.db {database}")).ok();
    dir.run(&format!("admin backup copy/arena.db {database}")).fails(1, &["never overwritten"]);
    assert_eq!(export(dir, "--data copy"), export(dir, database));
    let restored = Server::start(dir, "--data copy --ladder-games 600 --set rounds=5");
    assert_eq!(restored.settled("sutda"), board);
    assert_eq!(restored.as_user(&token, &format!("GET /api/bots/{id}/source"), "").text, ODDS);
}

#[test]
fn practice_gives_what_the_command_line_gives() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    dir.write("mine.js", SECRETIVE);
    let game = arena
        .send(
            "POST /api/practice/game?file=mine.js&against=level2&seed=7&set=rules=table-stakes",
            &[],
            SECRETIVE,
        )
        .json(200);
    assert_eq!(game["record"], dir.json("play mine.js level2 --seed 7 --set rules=table-stakes"));
    assert_eq!(log_of(&game["record"], 0)[0], "my secret");

    let result = arena
        .send("POST /api/practice/match?file=mine.js&against=level2&seed=7", &[], SECRETIVE)
        .json(200);
    let summary = dir.json("match mine.js level2 --seed 7");
    assert!(
        ["wins", "losses", "faults", "win_rate"]
            .iter()
            .all(|field| result[field] == summary["players"][0][field])
    );
    assert_eq!(
        result["report"]["leaks"],
        dir.json("analyze mine.js --against level2 --seed 7")["leaks"]
    );
}

#[test]
fn every_limit_has_a_quick_and_clear_refusal() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--practice-jobs 1 --fuel 1000B");
    let practise = |query: &str, body: &[u8]| {
        arena.send(&format!("POST /api/practice/game?{query}"), &[], body)
    };
    practise("file=a.js", &vec![b' '; (4 << 20) + 1]).refuses(413, "4 MiB");
    practise("set=rounds=100000", b"1").refuses(400, "at most 200");
    practise("game=chess", b"1").refuses(400, "sutda, numfield, combo");
    practise("against=level9", b"1").refuses(404, "level9");
    practise("seat=x", b"1").refuses(400, "seat");
    arena.send("GET /nowhere", &[], "").refuses(404, "openapi.json");

    let token = arena.register("alice");
    (0..30).for_each(|_| {
        arena.as_user(&token, "POST /api/bots?name=x", "(").refuses(422, "SyntaxError")
    });
    let refused = arena.as_user(&token, "POST /api/bots?name=x", CALLER);
    refused.refuses(429, "too many submissions");
    assert!(refused.headers.contains_key("retry-after"));

    let endless = "function onTurnStart() { for (;;); }";
    let waiting = [(); 80].map(|()| arena.begin_post("/api/practice/game", endless));
    let is_refused = |socket: &std::net::TcpStream| {
        let mut answer = [0; 2048];
        let length =
            socket.set_nonblocking(true).and_then(|()| socket.peek(&mut answer)).unwrap_or(0);
        let answer = String::from_utf8_lossy(&answer[..length]);
        answer.starts_with("HTTP/1.1 503") && answer.contains("busy")
    };
    // One plays and 64 wait.
    wait_until("the rest are refused", || {
        (waiting.iter().filter(|socket| is_refused(socket)).count() >= 15).then_some(())
    });
    assert_eq!(arena.get("/healthz")["status"], "ok");
    drop(waiting);
    wait_until("abandoned games are cancelled", || {
        (practise("", CALLER.as_bytes()).status == 200).then_some(())
    });
}

#[test]
fn the_openapi_document_has_exactly_the_routes_that_exist() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--log-json");
    let document = arena.get("/api/openapi.json");
    let router = include_str!("../../host/arena/src/http/mod.rs").split(".route(").skip(1);
    let routed: HashSet<_> =
        router.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()).collect();
    assert_eq!(
        document["paths"].as_object().unwrap().keys().map(String::as_str).collect::<HashSet<_>>(),
        routed
    );
    for (path, methods) in document["paths"].as_object().unwrap() {
        for method in ["get", "post", "delete"] {
            let answer = arena.send(
                &format!(
                    "{} {}",
                    method.to_uppercase(),
                    path.replace("{id}", "1").replace("{name}", "x")
                ),
                &[],
                "",
            );
            assert_eq!(answer.status != 405, methods.get(method).is_some(), "{method} {path}");
            assert_has(
                answer.headers["content-security-policy"].to_str().unwrap(),
                &["script-src 'self';"],
            );
        }
    }
    assert!(
        dir.read("log")
            .lines()
            .all(|line| serde_json::from_str::<Value>(line).unwrap()["level"].is_string())
    );
}
