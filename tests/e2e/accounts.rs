//! Names, passwords and tokens, each test once on SQLite and once on PostgreSQL.

use serde_json::json;

use crate::common::arena::Server;
use crate::common::postgres::on_both_databases;
use crate::common::{CALLER, Workdir, assert_has, column};

on_both_databases!(
    names_that_look_alike_are_one_name,
    tokens_are_listed_and_revoked_by_their_owner_alone,
    a_new_password_ends_every_other_log_in,
    a_reset_lifts_the_lock_out,
);

const COMPOSED: &str = "한";
const DECOMPOSED: &str = "\u{1112}\u{1161}\u{11ab}";

fn names_that_look_alike_are_one_name(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, database);
    let register = |name: &str| arena.credentials("POST /api/accounts", name, "long enough");
    let token = arena.register(DECOMPOSED);
    assert_eq!(arena.as_user(&token, "GET /api/session", "").json(200)["name"], COMPOSED);
    for name in [COMPOSED, DECOMPOSED, "한\u{3164}"] {
        register(name).refuses(409, "taken");
        arena.credentials("POST /api/session", name, "correct horse").json(201);
    }
    for blank in ["\u{3164}", "\u{2800}"] {
        register(blank).refuses(400, "can be seen");
    }
    dir.run(&format!("admin add-account \u{3164} {database}")).fails(1, &["can be seen"]);

    let submit = |name: &str| arena.as_user(&token, &format!("POST /api/bots?name={name}"), CALLER);
    let [first, second] = ["Tiger", "tiger"].map(|name| submit(name).json(201));
    assert_eq!(
        (&second["id"], &second["name"], &second["version"]),
        (&first["id"], &json!("Tiger"), &json!(2))
    );
    submit("%E3%85%A4").refuses(400, "can be seen");
}

fn tokens_are_listed_and_revoked_by_their_owner_alone(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, database);
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));
    let made = arena.as_user(&alice, "POST /api/tokens?label=my+laptop", "").json(201);
    let laptop = made["token"].as_str().unwrap();
    let answer = arena.as_user(&alice, "GET /api/tokens", "");
    let tokens = &answer.json(200)["tokens"];
    assert_eq!(column(tokens, "kind"), ["script", "script", "session"]);
    assert_eq!(column(tokens, "current"), [false, true, false]);
    assert_eq!((&tokens[0]["label"], &tokens[0]["expires"]), (&json!("my laptop"), &json!(null)));
    assert!(!answer.text.contains(laptop));

    let revoke = format!("DELETE /api/tokens/{}", tokens[0]["id"]);
    arena.as_user(&bob, &revoke, "").refuses(404, "no such token");
    arena.as_user(laptop, "GET /api/tokens", "").json(200);
    assert_eq!(arena.as_user(&alice, &revoke, "").status, 204);
    let refused = arena.as_user(laptop, "GET /api/tokens", "");
    refused.refuses(401, "log in again");
    assert_has(refused.headers["www-authenticate"].to_str().unwrap(), &["Bearer"]);
}

fn a_new_password_ends_every_other_log_in(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, database);
    let kept = arena.register("alice");
    let log_in = |password: &str| arena.credentials("POST /api/session", "alice", password);
    let other = log_in("correct horse").json(201);
    let change = |password: &str, new: &str| {
        let body = json!({"password": password, "new_password": new});
        arena.as_user(&kept, "POST /api/password", body.to_string())
    };
    change("wrong guess", "battery staple").refuses(403, "current password is wrong");
    change("correct horse", "short").refuses(400, "8 to 256");
    assert_eq!(change("correct horse", "battery staple").status, 204);

    arena.as_user(other["token"].as_str().unwrap(), "GET /api/tokens", "").refuses(401, "unknown");
    assert_eq!(
        column(&arena.as_user(&kept, "GET /api/tokens", "").json(200)["tokens"], "current"),
        [true]
    );
    log_in("correct horse").refuses(401, "wrong");
    log_in("battery staple").json(201);

    (0..10).for_each(|_| change("wrong guess", "battery staple").refuses(403, "wrong"));
    change("battery staple", "another one").refuses(429, "too many wrong passwords");
}

fn a_reset_lifts_the_lock_out(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, database);
    arena.register("alice");
    let log_in =
        |name: &str, password: &str| arena.credentials("POST /api/session", name, password);
    (0..10).for_each(|_| log_in("alice", "wrong guess").refuses(401, "wrong"));
    log_in("ａｌｉｃｅ", "correct horse").refuses(429, "too many wrong passwords");
    log_in("alice", dir.run(&format!("admin reset-password alice {database}")).ok().trim())
        .json(201);
}
