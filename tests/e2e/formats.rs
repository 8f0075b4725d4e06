//! What the first release stored, and bots that were compiled against it. None of tests/formats may
//! ever be regenerated: a new format adds files beside these.

use std::fs;

use crate::common::arena::Server;
use crate::common::{Desk, assert_has, column, repo};

fn stored() -> Desk {
    let (desk, root) = (Desk::new(), repo("tests/formats/1"));
    for file in walkdir::WalkDir::new(&root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        desk.write(
            file.path().strip_prefix(&root).unwrap().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    desk
}

#[test]
fn records_open_whole_and_their_bots_still_play_the_same_rounds() {
    let desk = stored();
    for (game, flags) in [
        ("sutda", "--set rounds=5"),
        ("numfield", "--set turns=5"),
        ("combo", "--set turns=2 --set table=hidden"),
    ] {
        assert_eq!(
            desk.run(&format!("replay {game}.json --json")).ok(),
            desk.read(&format!("{game}.json"))
        );
        let again =
            desk.json(&format!("play {game}.wasm {game}.wasm --game {game} {flags} --seed 7"));
        let record = desk.json(&format!("replay {game}.json"));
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
    let ran = stored().run("replay run --number 6");
    assert_has(ran.ok(), &["Sutda: odds against faulty", "faulty forfeits"]);
    assert!(!ran.stderr.contains("not how the game went"));
}

#[test]
fn an_arena_opens_with_its_accounts_bots_and_games() {
    let desk = stored();
    let expected: serde_json::Value =
        serde_json::from_str(&desk.read("arena/export.json")).unwrap();
    let arena = Server::start(&desk, "--data arena --ladder-games 4");
    assert_eq!(desk.run("admin export --data arena").json()["games"], expected["games"]);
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
