//! What each release stored, and bots that were compiled against the first. None of tests/formats may
//! ever be regenerated: a new format adds files beside these.

use crate::common::arena::{Server, create_contest};
use crate::common::postgres::{Postgres, on_both_databases};
use crate::common::shown::assert_unchanged;
use crate::common::{CALLER, Workdir, assert_has, column, log_of, repo, wait_until};

#[test]
fn records_open_whole_and_their_bots_still_play_the_same_rounds() {
    let dir = Workdir::with_stored("1");
    for (game, flags) in [
        ("sutda", "--set rounds=5"),
        ("numfield", "--set turns=5"),
        ("combo", "--set turns=2 --set table=hidden"),
    ] {
        assert_eq!(
            dir.run(&format!("replay {game}.json --json")).ok(),
            dir.read(&format!("{game}.json"))
        );
        let again =
            dir.json(&format!("play {game}.wasm {game}.wasm --game {game} {flags} --seed 7"));
        let record = dir.json(&format!("replay {game}.json"));
        assert_eq!(column(&again["players"], "fault"), column(&record["players"], "fault"));
        // Combo's words depend on fuel, which a later engine may count differently.
        let fixed = |record: &serde_json::Value| {
            if game == "combo" {
                column(&record["rounds"], "table").into()
            } else {
                record["rounds"].clone()
            }
        };
        assert_eq!(fixed(&again), fixed(&record));
    }
}

#[test]
fn a_run_folder_shows_its_games() {
    let ran = Workdir::with_stored("1").run("replay run --number 6");
    assert_has(ran.ok(), &["Sutda: odds against faulty", "faulty forfeits"]);
    assert_has(&ran.stderr, &["replay run --keep-moves"]);
}

#[test]
fn an_arena_opens_with_its_accounts_bots_and_games() {
    let dir = Workdir::with_stored("1");
    let expected: serde_json::Value = serde_json::from_str(&dir.read("arena/export.json")).unwrap();
    let arena = Server::start(&dir, "--data arena --ladder-games 4");
    assert_eq!(dir.run("admin export --data arena").json()["games"], expected["games"]);
    let token =
        arena.credentials("POST /api/session", "alice", "correct horse").json(201)["token"].clone();
    let board = arena.settled("sutda");
    assert_eq!(column(&board["players"], "games"), [4, 4]);
    let source = arena.as_user(
        token.as_str().unwrap(),
        &format!("GET /api/bots/{}/source", board["players"][0]["id"]),
        "",
    );
    assert_has(&source.text, &["function onTurnStart"]);
    arena.get(&format!("/api/games/{}", expected["games"][0]["id"].as_str().unwrap()));
}

#[test]
fn a_first_format_folder_resumes_and_keeps_its_numbers() {
    let dir = Workdir::with_stored("1");
    let manifest: serde_json::Value = serde_json::from_str(&dir.read("run/run.json")).unwrap();
    for entrant in manifest["plan"]["entrants"].as_array().unwrap() {
        let code = dir.read(&format!("run/bots/{}", entrant["sha256"].as_str().unwrap()));
        dir.write(&format!("{}.js", entrant["name"].as_str().unwrap()), code);
    }
    let (summary, sixth) = (dir.read("run/summary.json"), dir.json("replay run --number 6"));
    let line = "match faulty.js odds.js --games 6 --out run --json";
    let resumed = dir.run(line);
    assert_has(&resumed.stderr, &["6 games came from the folder, and 0 were played now"]);
    let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
    for field in ["seed", "pairings", "fault_examples"] {
        assert_eq!(resumed.json()[field], summary[field]);
    }
    dir.write("faulty.js", CALLER).run(line).ok();
    assert_eq!(dir.json("replay run --number 6"), sixth);
    assert_has(dir.run("replay run --number 12").ok(), &["odds against faulty"]);
}

/// The first release gave up every batch of this final, and called it settled with no games.
#[test]
fn batches_that_were_given_up_are_played() {
    let dir = Workdir::with_stored("1-given-up");
    let board = Server::start(&dir, "--data . --set rounds=20").settled("sutda");
    assert_eq!(
        (&board["stage"], column(&board["players"], "games")),
        (&"final".into(), vec![8.into(); 3])
    );
}

#[test]
fn a_second_format_folder_shows_the_games_of_each_lineup() {
    let dir = Workdir::with_stored("2");
    for number in [1, 7] {
        let record = dir.run(&format!("replay run --number {number} --json"));
        let expected = dir.json(&format!("replay game-{number}.json"));
        assert!(["seed", "rounds"].iter().all(|field| record.json()[field] == expected[field]));
    }
}

#[test]
fn a_second_format_arena_opens_with_its_games_and_its_removed_seat() {
    let dir = Workdir::with_stored("2");
    let expected: serde_json::Value = serde_json::from_str(&dir.read("arena/export.json")).unwrap();
    let export = dir.run("admin export --data arena").json();
    assert_eq!(export["games"], expected["games"]);
    assert_eq!(column(&export["ladders"]["numfield"]["players"], "games"), [6, 6]);
    // The games of the removed seat can get no moves, and must not be waited for.
    dir.run("admin keep-moves --data arena").ok();
    assert!(!dir.run("admin status --data arena").ok().contains("without moves"));
}

/// Its script's moves depend on fuel and chance, and `sutda.call` throws its last coin away.
#[test]
fn games_of_the_first_runtime_are_shown_verified_and_resumed_on_it() {
    let dir = Workdir::with_stored("1-quirks");
    assert_has(dir.run("replay game.json --verify caller.ts").ok(), &["Verified"]);
    let recorded = dir.json("replay game.json");
    let conditions = "caller.ts level2 --set money=3 --set rules=table-stakes";
    let today =
        dir.json(&format!("play {conditions} --seed {}", recorded["seed"].as_str().unwrap()));
    assert_ne!((&today["rounds"], log_of(&today, 0)), (&recorded["rounds"], log_of(&recorded, 0)));

    let resumed = dir.run(&format!("match {conditions} --games 8 --seed 7 --out run"));
    assert_has(
        &resumed.stderr,
        &["earlier engine", "6 games came from the folder, and 2 were played"],
    );
    let [shown, stored] =
        ["run --number 1", "run-game-1.json"].map(|game| dir.json(&format!("replay {game}")));
    assert_eq!((&shown["rounds"], log_of(&shown, 0)), (&stored["rounds"], log_of(&stored, 0)));

    let arena = Server::start(&dir, "--data arena");
    let games: serde_json::Value = serde_json::from_str(&dir.read("arena/rounds.json")).unwrap();
    for (id, rounds) in games.as_object().unwrap() {
        assert_eq!(&arena.get(&format!("/api/games/{id}"))["rounds"], rounds);
    }
}

#[test]
fn names_that_are_refused_today_still_log_in_and_submit() {
    let dir = Workdir::with_stored("1-quirks");
    let arena = Server::start(&dir, "--data arena");
    let log_in = |(number, name): (usize, &str)| {
        let answer = arena.credentials("POST /api/session", name, &format!("password {number}"));
        answer.json(201)["token"].as_str().unwrap().to_owned()
    };
    let names = ["한", "\u{1112}\u{1161}\u{11ab}", "\u{3164}", "José"];
    let tokens: Vec<_> = names.into_iter().enumerate().map(log_in).collect();
    arena.credentials("POST /api/accounts", "josé", "long enough").refuses(409, "taken");
    let bots = column(&arena.as_user(&tokens[0], "GET /api/session", "").json(200)["bots"], "id");
    assert_eq!(bots, ["Tiger.js", "tiger.js"].map(|file| arena.submit(&tokens[0], file, CALLER)));
    let listed = arena.as_user(&tokens[0], "GET /api/tokens", "").json(200);
    assert_eq!(
        column(&listed["tokens"], "created").iter().filter(|time| time.is_null()).count(),
        2
    );
}

#[test]
fn a_third_format_arena_opens_with_its_ratings_and_tokens() {
    let dir = Workdir::with_stored("3");
    let arena = Server::start(&dir, "--data arena --ladder-games 4");
    let expected: serde_json::Value = serde_json::from_str(&dir.read("arena/bot.json")).unwrap();
    let page = arena.get(&format!("/api/bots/{}?version=1", expected["id"]));
    assert_eq!((&page["standing"], &page["games"]), (&expected["standing"], &expected["games"]));
    let session = arena.credentials("POST /api/session", "ａｌｉｃｅ", "correct horse").json(201);
    let listed = arena.as_user(session["token"].as_str().unwrap(), "GET /api/tokens", "").json(200);
    assert!(column(&listed["tokens"], "label").contains(&"laptop".into()));
}

/// Their scripts' moves and faults depend on fuel and chance, and so do their compiled bots' words.
#[test]
fn games_stored_with_and_without_moves_are_shown_as_they_were() {
    for release in ["1-fuel", "4"] {
        assert_unchanged(&Workdir::with_stored(release), "--data arena");
    }
}

#[test]
fn an_earlier_arena_is_migrated_only_to_change_it_and_never_while_it_is_in_use() {
    let Some(postgres) = Postgres::start() else { return };
    let dir = Workdir::with_stored("1-fuel");
    let export = dir.run("admin export --data arena").json();
    dir.run("admin status --data arena").ok();
    dir.run("admin backup copy/arena.db --data arena").ok();
    assert_eq!(dir.run("admin export --data copy").json(), export);
    dir.run("admin restore copy/arena.db --data restored").ok();
    dir.run("admin max-bots 3 --data other").ok();
    dir.run("admin copy-to sqlite:arena/arena.db --data other").fails(1, &["already holds"]);
    for data in ["arena", "copy", "restored"] {
        let change = || dir.run(&format!("admin max-bots 3 --data {data}"));
        assert_has(&change().stderr, &["migrated", "from arena format 1"]);
        assert_eq!(change().stderr, "");
    }

    // A restored arena keeps its format.
    let database = format!("--database {}", postgres.url());
    let dir = Workdir::with_stored("3");
    dir.run(&format!("admin restore arena/arena.db {database}")).ok();
    let earlier_server = postgres.session();
    let others = "pg_stat_activity WHERE application_name = 'psql' AND pid <> pg_backend_pid()";
    wait_until("it is connected", || (postgres.count(others) > 0).then_some(()));
    dir.run(&format!("admin max-bots 3 {database}")).fails(1, &["format 3 and is in use"]);
    dir.run(&format!("admin backup old/arena.db {database}")).ok();
    drop(earlier_server);
    for flag in [&database, "--data old"] {
        assert_has(&dir.run(&format!("admin max-bots 3 {flag}")).stderr, &["from arena format 3"]);
    }
}

fn the_first_releases_arena_keeps_its_ratings_and_games_beside_a_new_contest(
    dir: &Workdir,
    database: &str,
) {
    let stored =
        |name: &str| std::fs::read(repo(&format!("tests/formats/1/arena/{name}"))).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&stored("export.json")).unwrap();
    dir.write("old.db", stored("arena.db")).run(&format!("admin restore old.db {database}")).ok();
    let arena = Server::start(dir, &format!("{database} --ladder-games 4"));
    create_contest(dir, database, "cup", "marks = ['level1']");
    let session = arena.credentials("POST /api/session", "alice", "correct horse").json(201);
    let token = session["token"].as_str().unwrap();
    let own = arena.as_user(token, "GET /api/session", "").json(200)["bots"][0].clone();
    let file = format!("{}.js", own["name"].as_str().unwrap());
    assert_eq!(arena.enter(token, "cup", &file, CALLER).json(201)["version"], 1);
    arena.settled_contest(token, "cup", "ladder");

    for field in ["id", "rank", "elo", "games"] {
        let now = column(&arena.settled("sutda")["players"], field);
        assert_eq!(now, column(&expected["ladders"]["sutda"]["players"], field));
    }
    assert_eq!(dir.run(&format!("admin export {database}")).json()["games"], expected["games"]);
    assert_eq!(own["id"], arena.submit(token, &file, CALLER));
}

on_both_databases!(the_first_releases_arena_keeps_its_ratings_and_games_beside_a_new_contest);

#[test]
fn a_fifth_format_arena_opens_with_its_frozen_final_its_extension_and_its_source() {
    let dir = Workdir::with_stored("5");
    let arena = Server::start(&dir, "--data arena --jobs 0");
    let session = arena.credentials("POST /api/session", "alice", "correct horse").json(201);
    let answers: serde_json::Value = serde_json::from_str(&dir.read("answers.json")).unwrap();
    assert!(answers.as_object().unwrap().len() >= 5);
    for (path, then) in answers.as_object().unwrap() {
        let now = arena.as_user(session["token"].as_str().unwrap(), &format!("GET {path}"), "");
        match then.as_object() {
            Some(fields) => fields
                .iter()
                .for_each(|(field, then)| assert_eq!(now.json(200)[field], *then, "{path}")),
            None => assert_eq!(*then, now.text),
        }
    }
}

#[test]
fn a_plug_ins_record_run_and_sixth_format_arena_open_without_its_folder() {
    let dir = Workdir::with_stored("6");
    let record = dir.json("replay game-1.json");
    assert_eq!(
        record,
        serde_json::from_str::<serde_json::Value>(&dir.read("game-1.json")).unwrap()
    );
    assert_eq!(dir.json("replay run --number 1"), record);
    let package = format!("run/game/{}", record["game_sha256"].as_str().unwrap());
    dir.run(&format!("replay game-1.json --verify random matcher --game {package}")).ok();

    let arena = Server::start(&dir, "--data arena --jobs 0");
    let answers: serde_json::Value = serde_json::from_str(&dir.read("answers.json")).unwrap();
    assert_eq!(answers.as_object().unwrap().len(), 3);
    for (path, then) in answers.as_object().unwrap() {
        let now = arena.get(path);
        then.as_object()
            .unwrap()
            .iter()
            .for_each(|(field, then)| assert_eq!(now[field], *then, "{path}"));
    }
}
