//! Contests on an arena, from their files to their frozen finals.

use serde_json::{Value, json};

use crate::common::arena::{Server, create_contest, logged};
use crate::common::postgres::{Postgres, on_both_databases};
use crate::common::{CALLER, Workdir, assert_has, column, guide, wait_until, wasm};

on_both_databases!(
    two_contests_and_the_ladder_keep_apart_and_a_final_stays_frozen,
    a_contests_file_can_change_but_its_conditions_only_while_it_has_no_entry,
);

const ODDS: &str = include_str!("../../bots/sutda/odds.js");
const QUITTER: &str = "function onTurnStart() { return sutda.die(); }";
const SPRING: &str = "title = 'Spring'\ndeadline = 2098-01-01T00:00Z\nmarks = ['level1', 'level2']\n\
                      final-games = 10\n[settings]\nrounds = 12\n[limits]\nfuel = '7M'\n";

fn two_contests_and_the_ladder_keep_apart_and_a_final_stays_frozen(dir: &Workdir, database: &str) {
    let flags = format!("{database} --ladder-games 20");
    let arena = Server::start(dir, &flags);
    let admin = |line: &str| dir.run(&format!("admin {line} {database}"));
    create_contest(dir, database, "spring", SPRING);
    create_contest(
        dir,
        database,
        "Autumn",
        "terms = 'equal-fuel'\nmax-bots = 1\n[settings]\nrounds = 5",
    );
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));

    // The first entrant is rated against the marks, whose mean is 0 whoever comes.
    let mine = arena.enter(&alice, "spring", "mine.js", QUITTER).json(201)["id"].clone();
    let board = arena.settled_contest("", "spring", "ladder");
    let elo = |player: &Value| player["elo"].as_f64().unwrap();
    assert!((elo(&board["marks"][0]) + elo(&board["marks"][1])).abs() < 0.11);
    assert!(board["players"][0]["rank"] == 1 && elo(&board["players"][0]) < 0.0);
    assert_eq!(column(&board["marks"], "rank"), [Value::Null, Value::Null]);

    // One name is another bot on each ladder.
    let in_autumn = arena.enter(&alice, "AUTUMN", "mine.js", ODDS).json(201);
    assert!(in_autumn["id"] != mine && in_autumn["version"] == 1);
    arena
        .enter(&alice, "autumn", "other.js", ODDS)
        .refuses(403, "1 bot in autumn; submit a new version of mine");
    arena.enter(&bob, "autumn", "caller.js", CALLER).json(201);
    arena.submit(&alice, "mine.js", CALLER);
    assert_eq!(column(&arena.get("/api/leaderboard")["players"], "name"), ["mine"]);
    arena
        .as_user(&bob, "POST /api/bots?contest=spring&game=combo&name=x", "")
        .refuses(400, "a contest of sutda");
    for (contest, rounds, terms) in [("spring", 12, "equal-work"), ("autumn", 5, "equal-fuel")] {
        let practice = arena
            .send(&format!("POST /api/practice/game?contest={contest}"), &[], CALLER)
            .json(200);
        let settings = json!({"money": 100, "rounds": rounds, "rules": "table-stakes"});
        assert_eq!(
            (&practice["record"]["settings"], &practice["record"]["terms"]),
            (&settings, &terms.into())
        );
    }
    assert_eq!(arena.send("GET /api/contests/spring/contest.toml", &[], "").text, SPRING);

    admin("contest extend spring bob 2097-01-01T00:00Z").fails(1, &["after the deadline"]);
    admin("contest extend spring bob 2099-01-01T00:00Z").ok();
    admin("contest deadline spring now").ok();
    assert_eq!(arena.get("/api/contests/spring")["phase"], "extended");
    arena.enter(&alice, "spring", "mine.js", ODDS).refuses(403, "the deadline of spring passed");
    arena.as_user(&alice, &format!("DELETE /api/bots/{mine}"), "").refuses(403, "deadline");
    arena.enter(&bob, "spring", "late.js", ODDS).json(201);
    for slip in ["contest extend spring bob none", "contest remove-entrant spring bob"] {
        admin(slip).fails(1, &["all that holds the final back"]);
    }
    admin("contest extend spring bob now").ok();
    let frozen = arena.settled_contest("", "spring", "final");
    assert_eq!(column(&frozen["players"], "name"), ["late", "mine"]);
    assert_eq!(column(&frozen["players"], "games"), [30, 30]);
    arena.enter(&bob, "spring", "late.js", CALLER).refuses(403, "deadline");
    for change in
        ["contest extend spring bob 2099-01-01T00:00Z", "contest deadline spring 2099-01-01T00:00Z"]
    {
        admin(change).fails(1, &["the final of spring has begun"]);
    }
    admin(&format!("remove-bot {mine}")).fails(1, &["frozen"]);
    admin("contest remove spring").fails(1, &["has 2 bots", "--with-entries"]);

    // The arena's own deadline and conditions are nothing to a contest.
    admin("deadline now").ok();
    arena.enter(&bob, "autumn", "caller.js", QUITTER).json(201);
    drop(arena);
    admin("backup copy/arena.db").ok();
    let arena = Server::start(dir, "--data copy --set rounds=3 --fuel 1M");
    assert_eq!(arena.get("/api/leaderboard?contest=spring"), frozen);
    assert_eq!(arena.settled_contest("", "autumn", "ladder")["settings"]["rounds"], 5);

    assert_has(dir.run("admin remove-account alice --data copy").ok(), &["it has 1 bot"]);
    let mut nameless = frozen.clone();
    nameless["players"][1]["owner"] = "a removed account".into();
    assert_eq!(arena.get("/api/leaderboard?contest=spring"), nameless);
    assert_eq!(column(&arena.get("/api/leaderboard?contest=autumn")["players"], "owner"), ["bob"]);
    arena.as_user(&alice, "GET /api/tokens", "").refuses(401, "unknown");
    arena
        .credentials("POST /api/session", "a removed account", "correct horse")
        .refuses(401, "wrong");
    arena.register("alice");
    let game = arena.get(&format!("/api/bots/{mine}"))["games"][0]["id"].clone();
    assert_eq!(
        arena.get(&format!("/api/games/{}", game.as_str().unwrap()))["limits"]["fuel"],
        7_000_000
    );

    let export = admin("contest export spring").json();
    assert_eq!(export["ladders"]["sutda"]["players"], frozen["players"]);
    assert_eq!(
        column(&export["games"], "board").iter().filter(|it| *it == "@spring final").count(),
        60
    );
    assert_eq!(admin("export").json()["games"], json!([]));
    admin("contest remove spring --with-entries").ok();
    assert!(!admin("contest list").ok().contains("spring"));
}

fn a_contests_file_can_change_but_its_conditions_only_while_it_has_no_entry(
    dir: &Workdir,
    database: &str,
) {
    let said = create_contest(
        dir,
        database,
        "cup",
        "opens = 2098-01-01T00:00Z\nmarks = ['solver']\n[limits]\ncall-time = 9",
    );
    assert_has(
        &said,
        &["not open yet", "solver, version 1", "it has no deadline", "depend on the machine"],
    );
    let arena = Server::start(dir, &format!("{database} --ladder-games 6"));
    let alice = arena.register("alice");
    let update = |file: &str| {
        dir.write("cup.toml", file)
            .run(&format!("admin contest update cup --config cup.toml {database}"))
    };
    let create =
        |name: &str| dir.run(&format!("admin contest create {name} --config new.toml {database}"));
    create("CUP").fails(1, &["already a contest called cup"]);
    create("a/b").fails(1, &["one word"]);
    dir.write("new.toml", "deadline = 2001-01-01T00:00Z");
    create("last-term").fails(1, &["has already passed"]);
    update("join = 'code'\ndeadline = 2098-01-02T00:00Z").ok();
    update("title = 'Mended'").fails(1, &["to make it public"]);
    assert_has(
        update("join = 'open'\nopens = 2098-01-01T00:00Z").ok(),
        &["the deadline, which was 2098-01-02"],
    );
    arena.enter(&alice, "cup", "mine.js", CALLER).refuses(403, "cup opens at 2098-01-01T00:00:00Z");
    arena.enter(&alice, "cup%00", "mine.js", CALLER).refuses(404, "no contest");

    update("game = 'numfield'\nmarks = ['const1', 'const2']\n[settings]\nturns = 9").ok();
    arena.enter(&alice, "cup", "mine.js", "const turn = () => 1, initial_turn = turn;").json(201);
    let mut marks = column(&arena.settled_contest("", "cup", "ladder")["marks"], "name");
    marks.sort_by_key(Value::to_string);
    assert_eq!(marks, ["const1", "const2"]);
    update("game = 'numfield'").fails(1, &["cup has entries"]);
    update("game = 'numfield'\ndeadline = 2001-01-01T00:00Z\n[settings]\nturns = 9")
        .fails(1, &["has already passed"]);
    update("game = 'numfield'\ntitle = '컵'\nmarks = ['const2']\n[settings]\nturns = 9").ok();
    let board = arena.settled_contest("", "cup", "ladder");
    assert_eq!(
        (column(&board["marks"], "name"), column(&board["marks"], "elo")),
        (vec!["const2".into()], vec![0.0.into()])
    );
    assert_eq!(arena.get("/api/contests")["contests"][0]["title"], "컵");
}

#[test]
fn an_organiser_sees_a_withdrawal_reinstates_the_bot_and_exports() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data --ladder-games 12");
    let olga = arena.organiser(&dir, "--data data");
    let organise = |route: &str, body: &str| {
        arena.as_user(&olga, &route.replacen(' ', " /api/organiser", 1), body)
    };
    let refused = organise("POST /contests?name=cup", "\nfuel = 1").json(400);
    assert_eq!(refused["line"], 2);
    organise("POST /contests?name=cup", "[limits]\nmemory = '65MiB'")
        .refuses(403, "at most 64 MiB");
    let file = "terms = 'equal-fuel'\ndeadline = 2098-01-01T00:00Z\nmarks = ['level1']\n[settings]\nrounds = 60\n[limits]\n";
    organise("POST /contests?name=cup", &format!("{file}cpu-budget = 0.2")).json(201);
    let [alice, _] = ["=alice", "bob"].map(|name| arena.register(name));
    let slow =
        arena.enter(&alice, "cup", "slow.wasm", wasm::thinker(90_000_000)).json(201)["id"].clone();
    let withdrawn = || organise("GET /contests/cup", "").json(200)["withdrawn"].clone();
    wait_until("it is withdrawn", || (withdrawn()[0]["id"] == slow).then_some(()));
    assert_eq!(organise("GET ", "").json(200)["withdrawn"], json!([]));

    organise("POST /contests/cup", file).json(200);
    assert_eq!(organise(&format!("POST /bots/{slow}/reinstate"), "").status, 204);
    assert_eq!(arena.settled_contest("", "cup", "ladder")["players"][0]["id"], slow);
    organise("POST /contests/cup/extensions?account=bob&until=2099-01-01T00:00Z", "").json(200);
    let export = organise("GET /export?contest=cup", "").json(200);
    assert_eq!(export, dir.run("admin contest export cup --data data").json());
    assert!(export["games"].as_array().unwrap().len() >= 12);
    let csv = organise("GET /contests/cup/standings.csv", "").text;
    assert_has(
        &csv,
        &[
            "\u{feff}rank,entrant,bot,",
            "\n1,'=alice,slow,1,",
            "\n,,level1,1,0,",
            "\n,bob,,,,,,,no bot",
        ],
    );
}

#[test]
fn a_final_that_froze_without_a_withdrawn_bot_is_reopened_only_on_purpose() {
    let dir = Workdir::new();
    let flags = "--data data --ladder-games 12";
    let arena = Server::start(&dir, &format!("{flags} --cpu-budget 0.2"));
    let file =
        "terms = 'equal-fuel'\nmarks = ['level1']\nfinal-games = 12\n[settings]\nrounds = 60";
    create_contest(&dir, "--data data", "cup", file);
    let slow = arena.enter(&arena.register("alice"), "cup", "slow.wasm", wasm::thinker(90_000_000));
    dir.run("admin contest deadline cup now --data data").ok();
    assert_eq!(arena.settled_contest("", "cup", "final")["players"], json!([]));
    drop(arena);

    let arena = Server::start(&dir, flags);
    let reinstate = format!("admin reinstate {} --data data", slow.json(201)["id"]);
    dir.run(&reinstate).fails(1, &["frozen", "--reopen-final"]);
    dir.run(&format!("{reinstate} --reopen-final")).ok();
    assert_eq!(column(&arena.settled_contest("", "cup", "final")["players"], "games"), [12]);
    dir.run(&format!("{reinstate} --reopen-final")).fails(1, &["not withdrawn"]);
    assert_eq!(arena.get("/api/contests/cup")["phase"], "ended");
}

#[test]
fn a_worker_plays_a_contest_to_its_end() {
    let Some(postgres) = Postgres::start() else { return };
    let (dir, database) = (Workdir::new(), format!("--database {}", postgres.url()));
    let arena = Server::start(&dir, &format!("{database} --jobs 0"));
    create_contest(&dir, &database, "spring", SPRING);
    arena.enter(&arena.register("alice"), "spring", "mine.js", ODDS).json(201);
    dir.run(&format!("admin contest deadline spring now {database}")).ok();
    let _worker = logged(&dir, &format!("worker {database} --jobs 1"));
    assert_eq!(column(&arena.settled_contest("", "spring", "final")["players"], "games"), [20]);
}

#[test]
fn the_guide_works_as_written() {
    assert!(guide::follow(&Workdir::new(), include_str!("../../docs/contests.md")) >= 5);
}
