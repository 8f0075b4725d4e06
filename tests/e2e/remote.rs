//! `login`, `join`, `submit` and `fetch`.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::common::arena::{Server, create_contest, join_code_in};
use crate::common::class::can_build_isolated;
use crate::common::{CALLER, Ran, Workdir, assert_has, column};

const LOGINS: &str = "config/sutda-host/logins.json";

fn log_in(dir: &Workdir, flags: &str, password: &str) -> Ran {
    let typed = File::open(dir.write("typed", password).path("typed")).unwrap();
    Ran::of(dir.command(format!("login --name alice {flags}").split_whitespace()).stdin(typed))
}

fn stored_token(dir: &Workdir) -> String {
    let logins: Value = serde_json::from_str(&dir.read(LOGINS)).unwrap();
    logins["arenas"][logins["latest"].as_str().unwrap()]["token"].as_str().unwrap().to_owned()
}

#[test]
fn an_entrant_joins_submits_sees_a_rating_and_studies_the_lost_games() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--data data --ladder-games 40 --log-level debug");
    let file = "title = 'The cup'\njoin = 'code'\nmarks = ['solver']\n[settings]\nrounds = 30\n";
    let said = create_contest(&dir, "--data data", "cup", file);
    let mut printed = String::new();
    let mut keep = |ran: Ran| {
        printed += &format!("{}{}", ran.stdout, ran.stderr);
        ran
    };
    keep(log_in(
        &dir,
        &format!("--register --arena {}/#/practice/sutda", arena.url),
        "correct horse\r\n",
    ))
    .ok();
    dir.write("mine/bot.js", "import { move } from './moves.js'; export const onTurnStart = move;");
    dir.write("mine/moves.js", "export const move = (data) => sutda.call(data);");
    keep(dir.run("submit mine --contest cup")).fails(1, &["sutda-host join CODE"]);
    assert_has(
        keep(dir.run(&format!("join {}/#/contests?code={}", arena.url, join_code_in(&said)))).ok(),
        &["The cup", "--contest cup"],
    );
    assert_eq!(dir.read("contest.toml"), file);

    let submitted = keep(dir.run("submit mine --contest cup"));
    assert_has(
        submitted.ok(),
        &[
            "Submitted mine, version 1, to The cup",
            "Rank 1 of 1, with -",
            "after 40 games",
            "solver +0",
        ],
    );
    let fetched = keep(dir.run("fetch --limit 31"));
    let commands: Vec<_> =
        fetched.ok().lines().filter_map(|line| line.strip_prefix("  sutda-host ")).collect();
    assert_has(dir.run(&commands[0].replace("BOT", "mine")).ok(), &["where alice/mine sat"]);
    assert_has(dir.run(commands[1]).ok(), &["alice/mine"]);
    let listed = dir.json("fetch mine --result all --limit 35 --out all");
    assert_eq!((&listed["total"], dir.read_all("all").len()), (&40.into(), 35));
    for (name, record) in dir.read_all(&format!("lost-games/bot-{}-v1", listed["bot"])) {
        let record: Value = serde_json::from_str(&record).unwrap();
        let mine =
            record["players"].as_array().unwrap().iter().find(|it| it["name"] == "alice/mine");
        assert_eq!(mine.unwrap()["rank"], 2, "{name}");
    }

    // The same bot by another path, on the game's own ladder.
    let elsewhere = keep(dir.run("submit mine/bot.js"));
    assert_has(
        elsewhere.ok(),
        &["Submitted mine, version 1, to the Sutda ladder", "the only bot there"],
    );
    assert_has(&elsewhere.stderr, &["did not enter The cup", "--contest cup"]);
    dir.run("fetch mine").fails(2, &["say which bot", "mine in cup", "mine on the sutda ladder"]);
    keep(dir.write("broken.js", "(").run("submit broken.js"))
        .fails(1, &["broken.js:1", "SyntaxError"]);

    let token = stored_token(&dir);
    let mode = |path| fs::metadata(dir.path(path)).unwrap().permissions().mode() & 0o777;
    assert_eq!([LOGINS, "config/sutda-host"].map(mode), [0o600, 0o700]);
    for text in [printed, dir.read("log")] {
        assert!(!text.contains(&token) && !text.contains("correct horse"));
    }
}

#[test]
fn a_token_comes_from_the_variable_or_the_log_in_and_goes_to_its_own_arena_alone() {
    let dir = Workdir::new();
    let [arena, other] = ["--data one", "--data other"].map(|flags| Server::start(&dir, flags));
    let token = arena.register("alice");
    let submit = format!("submit mine.js --arena {} --json", arena.url);
    dir.write("mine.js", CALLER)
        .run(&submit)
        .fails(1, &["not logged in", "sutda-host login --arena"]);
    let with_token =
        |token: &str| Ran::of(dir.command(submit.split(' ')).env("SUTDA_HOST_TOKEN", token));
    let answer = with_token(&format!("{token}\n")).json();
    assert_eq!(
        (&answer["name"], &answer["version"], &answer["unchanged"]),
        (&"mine".into(), &1.into(), &false.into())
    );
    for wrong in ["0123secret", "my secret"] {
        let refused = with_token(wrong);
        refused.fails(1, &["SUTDA_HOST_TOKEN"]);
        assert!(!refused.stderr.contains("secret"));
    }

    let flags = format!("--arena {}", arena.url.trim_start_matches("http://"));
    log_in(&dir, &flags, "wrong horse").fails(1, &["the name or the password is wrong"]);
    (0..2).for_each(|_| _ = log_in(&dir, &flags, "correct horse").ok());
    let labels =
        || column(&arena.as_user(&token, "GET /api/tokens", "").json(200)["tokens"], "label");
    assert_eq!(
        labels().iter().filter(|label| label.as_str().unwrap().starts_with("login on")).count(),
        1
    );
    Ran::of(dir.command(["submit", "mine.js"]).env("SUTDA_HOST_TOKEN", "abc"))
        .fails(2, &["--arena"]);
    dir.run(&format!("submit mine.js --arena {}", other.url)).fails(1, &["not logged in"]);

    // The refusal comes before the arena has read the file.
    dir.run("admin deadline now --data one").ok();
    dir.write("large.wasm", vec![0; 40 << 20])
        .run("submit large.wasm")
        .fails(1, &["the deadline passed"]);
    let stored = stored_token(&dir);
    dir.run("logout").ok();
    assert!(!dir.read(LOGINS).contains(&stored));
    arena.as_user(&stored, "GET /api/tokens", "").refuses(401, "unknown");
}

#[test]
fn source_is_compiled_by_an_arena_that_can_and_otherwise_here() {
    if !can_build_isolated(&["c"]) {
        return;
    }
    let dir = Workdir::new();
    dir.run("new mine --lang c --game numfield").ok();
    dir.write("mine/bot.c", format!("#include \"bets.inc\"\n{}", dir.read("mine/bot.c")));
    dir.write("mine/bets.inc", "#define BET 2\n");
    for private in ["grades.csv", "sdk/key.pem", "classmate/theirs.py"] {
        dir.write(&format!("mine/{private}"), "private matter");
    }
    for (flags, file) in
        [("--data builds --build-source", "source.zip"), ("--data plain", "bot.wasm")]
    {
        let arena = Server::start(&dir, flags);
        log_in(&dir, &format!("--register --arena {}", arena.url), "correct horse").ok();
        let bot = dir.json("submit mine")["id"].clone();
        let page =
            arena.as_user(&stored_token(&dir), &format!("GET /api/bots/{bot}"), "").json(200);
        assert_eq!(
            [&page["name"], &page["game"], &page["versions"][0]["file"]],
            ["mine", "numfield", file]
        );
        let token = format!("Bearer {}", stored_token(&dir));
        let sent = ureq::get(format!("{}/api/bots/{bot}/source", arena.url))
            .header("authorization", token);
        let sent =
            sent.config().proxy(None).build().call().unwrap().body_mut().read_to_vec().unwrap();
        assert!(!String::from_utf8_lossy(&sent).contains("private matter"));
    }
}
