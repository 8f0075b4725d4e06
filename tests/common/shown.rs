//! Compares stored games with `shown.json`, which has each as the release that played it showed it.

use serde_json::Value;

use super::Workdir;
use super::arena::Server;

/// The games of one of `run`, `combo-run` and `arena`, by number or id.
pub fn as_first_shown(dir: &Workdir, place: &str) -> Vec<(String, Value)> {
    let all: Value = serde_json::from_str(&dir.read("shown.json")).unwrap();
    let mut games = Vec::from_iter(all[place].as_object().unwrap().clone());
    // Those releases had no other terms, and so did not name them.
    games.iter_mut().for_each(|(_, game)| game["terms"] = "equal-fuel".into());
    assert!(games.len() >= 2);
    games
}

/// Serves the stored arena as it was served, and logs in as the owner of its bots.
pub fn serve_stored(dir: &Workdir, database: &str) -> (Server, String) {
    let flags = "--ladder-games 8 --set rounds=8 --set money=20 --fuel 5M";
    let arena = Server::start(dir, &format!("{database} {flags}"));
    let session = arena.credentials("POST /api/session", "alice", "correct horse").json(201);
    (arena, session["token"].as_str().unwrap().to_owned())
}

/// Each game of the folders and the arena, as it was first shown and as it is shown now.
pub fn then_and_now(dir: &Workdir, database: &str) -> Vec<(Value, Value)> {
    let mut games = Vec::new();
    for folder in ["run", "combo-run"] {
        for (number, then) in as_first_shown(dir, folder) {
            games.push((then, dir.json(&format!("replay {folder} --number {number}"))));
        }
    }
    // With jobs it would add moves meanwhile.
    let (arena, token) = serve_stored(dir, &format!("{database} --jobs 0"));
    for (id, then) in as_first_shown(dir, "arena") {
        games.push((then, arena.as_user(&token, &format!("GET /api/games/{id}"), "").json(200)));
    }
    assert!(games.iter().any(|(then, _)| !then["players"][0]["fault"].is_null()));
    games
}

/// In every field, but for the `step` that logs have gained, and each move's fuel.
pub fn assert_unchanged(dir: &Workdir, database: &str) {
    for (then, now) in then_and_now(dir, database) {
        let drop_steps = |log: &mut Vec<Value>| {
            log.iter_mut().for_each(|entry| _ = entry.as_object_mut().unwrap().remove("step"));
        };
        assert_eq!(with_logs(now, drop_steps), with_logs(then, drop_steps));
    }
}

/// In every field, but for the logs and each move's fuel, whose loss must be marked.
pub fn assert_rebuilt(dir: &Workdir, database: &str) {
    for (then, now) in then_and_now(dir, database) {
        let mut expected = with_logs(then, Vec::clear);
        expected["from_moves"] = true.into();
        assert_eq!(now, expected);
    }
}

fn with_logs(mut record: Value, change: impl Fn(&mut Vec<Value>)) -> Value {
    for player in record["players"].as_array_mut().unwrap() {
        change(player["log"].as_array_mut().unwrap());
        player.as_object_mut().unwrap().shift_remove("move_fuel");
    }
    record
}
