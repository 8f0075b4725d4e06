//! `serve --build-source`.

use std::net::TcpStream;

use rustix::process::{Signal, kill_process};
use serde_json::json;
use sutda_toolchains::ISOLATED_COMMAND;

use crate::common::arena::{Server, create_contest, log_to, wait_for_the_next_second};
use crate::common::class::{can_build_isolated, tweaked, with_build_script, zip_of};
use crate::common::postgres::Postgres;
use crate::common::{CALLER, Ran, Workdir, assert_has, column, wait_until};

#[test]
fn it_is_off_by_default_and_never_runs_without_isolation() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    assert_eq!(arena.get("/api/arena")["builds"], json!([]));
    let token = arena.register("alice");
    arena
        .as_user(&token, "POST /api/bots?name=x&file=x.c", tweaked("c", 1))
        .refuses(422, "on your own computer");
    let mut without_bubblewrap = dir.command(["serve", "--build-source", "--data", "other"]);
    Ran::of(without_bubblewrap.env("PATH", ""))
        .fails(1, &["--build-source cannot be used", "bubblewrap"]);
    assert!(!dir.path("other").exists());
    dir.run("serve --build-time 5").fails(2, &["for --build-source"]);
}

#[test]
fn each_language_is_built_or_told_its_errors_at_their_lines() {
    if !can_build_isolated(&["c", "cpp", "rust", "go", "java"]) {
        return;
    }
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data --build-source --ladder-games 10 --set rounds=5");
    let (alice, olga) = (arena.register("alice"), arena.organiser(&dir, "--data data"));
    for language in ["c", "cpp", "rs", "go", "java"] {
        let source = tweaked(language, 20);
        let line = 1 + source
            .lines()
            .position(|line| line.contains("aise(") && line.contains("6)"))
            .unwrap();
        let submit = |source: &str| {
            arena.as_user(
                &alice,
                &format!("POST /api/bots?name={language}&file=mine.{language}"),
                source,
            )
        };
        let refused =
            submit(&source.replacen(", 6)", ", oops)", 1).replacen("(6)", "(oops)", 1)).json(422);
        assert_eq!(
            (&refused["line"], column(&refused["errors"], "line")),
            (&line.into(), vec![line.into()]),
            "{refused}"
        );
        assert_has(refused["error"].as_str().unwrap(), &["it does not compile", "oops"]);
        let bot = submit(&source).json(201)["id"].clone();
        assert_eq!(arena.as_user(&alice, &format!("GET /api/bots/{bot}/source"), "").text, source);
        let files = arena.get(&format!("/api/sdk?language={language}"))["files"].clone();
        assert!(files.as_array().unwrap().len() >= 3 && files.to_string().contains("urn"));
    }
    assert!(column(&arena.settled("sutda")["players"], "rank").iter().all(|rank| rank.is_u64()));
    let failed = arena.as_user(&olga, "GET /api/organiser", "").json(200)["failed_builds"].clone();
    assert_eq!(column(&failed, "bot"), ["java", "go", "rs", "cpp", "c"]);
}

#[test]
fn zips_are_built_only_if_their_bot_is_source_and_a_build_reads_nothing_outside() {
    if !can_build_isolated(&["c"]) {
        return;
    }
    let dir = Workdir::new();
    let arena = Server::start(dir.write("secret.h", "the answers"), "--build-source");
    let alice = arena.register("alice");
    let practise = |token: &str, file: &str, body: &[u8]| {
        arena.as_user(token, &format!("POST /api/practice/game?file={file}"), body)
    };
    let main = format!("#include \"sizes.h\"\n{}", tweaked("c", 20).replacen(", 6)", ", BET)", 1));
    let project = zip_of(&[
        ("hw/bot.c", &*main),
        ("hw/sizes.h", "#define BET 17"),
        ("hw/plot.py", "print(1)"),
    ]);
    practise("", "hw.zip", &project).refuses(401, "log in first");
    assert!(
        practise(&alice, "hw.zip", &project).json(200)["record"]["players"][0]["fault"].is_null()
    );
    practise("", "js.zip", &zip_of(&[("bot.js", CALLER), ("tables.c", "int main() {}")])).json(200);
    practise(&alice, "x.c.txt", main.as_bytes()).refuses(422, ".c, .cpp");
    let careless = tweaked("c", 1).replace("return sutda_die();", "");
    assert_has(
        &practise(&alice, "x.c", careless.as_bytes()).json(200)["notes"].to_string(),
        &["-Wreturn-type"],
    );
    practise(&alice, "x.c", b"").refuses(422, "empty");
    practise(
        &alice,
        "x.zip",
        &zip_of(&[("a.c", vec![b' '; 9 << 20]), ("b.c", vec![b' '; 9 << 20])]),
    )
    .refuses(422, "16 MiB");

    let prying = format!("#include {:?}\n{}", dir.path("secret.h"), tweaked("c", 1));
    let refused = practise(&alice, "pry.c", prying.as_bytes());
    refused.refuses(422, "file not found");
    assert!(!refused.text.contains("the answers"));
}

#[test]
fn a_final_waits_for_a_build_that_was_in_time_and_workers_need_no_compiler() {
    let Some(postgres) = Postgres::start().filter(|_| can_build_isolated(&["c", "rust"])) else {
        return;
    };
    let (dir, database) = (Workdir::new(), format!("--database {}", postgres.url()));
    let arena = Server::start(&dir, &format!("{database} --jobs 0 --build-source --build-jobs 1"));
    let _worker =
        log_to(&dir, dir.command(format!("worker {database} --jobs 1").split(' ')).env("PATH", ""));
    let _connections = close_behind_an_endless_build(&dir, &database, &arena);
    arena.send("POST /api/practice/game", &[], CALLER).json(200);
    let build = || arena.process.children_running(ISOLATED_COMMAND).pop();
    kill_process(wait_until("the endless build has begun", build), Signal::KILL).unwrap();
    assert_the_last_version_played_the_final(&arena);
}

#[test]
fn a_restart_loses_no_submission_that_waits_to_be_built() {
    if !can_build_isolated(&["c", "rust"]) {
        return;
    }
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data --build-source --build-jobs 1");
    let _connections = close_behind_an_endless_build(&dir, "--data data", &arena);
    drop(arena);
    dir.run("serve --listen 127.0.0.1:0 --data data")
        .fails(1, &["3 submissions", "--build-source"]);
    dir.run("admin backup copy/arena.db --data data").ok();
    assert_the_last_version_played_the_final(&Server::start(&dir, "--data data --build-source"));

    let without_builds = Server::start(&dir, "--data copy --drop-waiting-builds");
    assert_eq!(without_builds.settled_contest("", "cup", "final")["players"], json!([]));
    let session =
        without_builds.credentials("POST /api/session", "olga", "correct horse").json(201);
    let seen = without_builds.as_user(
        session["token"].as_str().unwrap(),
        "GET /api/organiser/contests/cup",
        "",
    );
    assert_eq!(column(&seen.json(200)["failed_builds"], "owner"), ["alice"; 3]);
}

#[test]
fn a_build_that_ctrl_c_ends_with_the_server_is_still_waiting() {
    if !can_build_isolated(&["rust"]) {
        return;
    }
    let dir = Workdir::new();
    let mut arena = Server::start(&dir, "--data data --build-source");
    let endless = zip_of(&with_build_script("loop { std::thread::park() }"));
    let _connection =
        begin_post(&arena, &arena.register("alice"), "/api/bots?name=x&file=x.zip", &endless);
    let build =
        wait_until("it has begun", || arena.process.children_running(ISOLATED_COMMAND).pop());
    arena.process.signal(Signal::INT);
    kill_process(build, Signal::KILL).unwrap();
    assert!(arena.process.0.wait().unwrap().success());
    dir.run("serve --listen 127.0.0.1:0 --data data").fails(1, &["1 submission"]);
}

/// It does not wait for the answer.
fn begin_post(arena: &Server, token: &str, path: &str, body: &[u8]) -> TcpStream {
    let length = body.len();
    let head = format!(
        "POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n"
    );
    arena.raw([head.as_bytes(), body].concat())
}

/// Alice's three versions are left waiting, past the deadline of the contest `cup`.
fn close_behind_an_endless_build(dir: &Workdir, database: &str, arena: &Server) -> Vec<TcpStream> {
    create_contest(dir, database, "cup", "marks = ['level1']\nfinal-games = 4");
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));
    let olga = arena.organiser(dir, database);
    let queue = |waiting: usize, token: &str, path: &str, body: &[u8]| {
        let connection = begin_post(arena, token, path, body);
        let builds =
            || arena.as_user(&olga, "GET /api/organiser", "").json(200)["queue"]["builds"].clone();
        wait_until("it is queued", || {
            (builds() == json!({"running": 1, "waiting": waiting})).then_some(())
        });
        connection
    };
    let endless = zip_of(&with_build_script("loop { std::thread::park() }"));
    let mut connections = vec![queue(0, &bob, "/api/practice/game?file=x.zip", &endless)];
    for version in 1..=3 {
        let path = format!("/api/bots?contest=cup&name=mine&file=v{version}.c");
        connections.push(queue(version, &alice, &path, tweaked("c", version).as_bytes()));
    }
    arena.enter(&alice, "cup", "mine.c", tweaked("c", 4)).refuses(429, "waiting to be built");
    wait_for_the_next_second();
    dir.run(&format!("admin contest deadline cup now {database}")).ok();
    wait_for_the_next_second();
    assert_eq!(arena.get("/api/contests/cup")["phase"], "final");
    connections
}

fn assert_the_last_version_played_the_final(arena: &Server) {
    let players = &arena.settled_contest("", "cup", "final")["players"];
    assert_eq!([column(players, "version"), column(players, "games")], [[3], [4]]);
    let session = arena.credentials("POST /api/session", "alice", "correct horse").json(201);
    let page = format!("GET /api/bots/{}", players[0]["id"]);
    let page = arena.as_user(session["token"].as_str().unwrap(), &page, "").json(200);
    assert_eq!(column(&page["versions"], "file"), ["v3.c", "v2.c", "v1.c"]);
}
