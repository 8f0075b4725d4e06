//! What every game must do. A new game is tested here as soon as it is in the list.

use sutda_rules::{GAMES, GameInfo, Record};

use crate::common::{Desk, assert_has, column};

fn conforms(game: &GameInfo) {
    let desk = Desk::new();
    let flags = format!("--game {} --fuel 20M", game.name);
    let built_ins =
        column(&desk.json(&format!("games --game {}", game.name))["games"][0]["built_ins"], "name");
    assert!(
        game.sparring_partners.len() >= 2
            && game.sparring_partners.iter().all(|name| built_ins.contains(&(*name).into()))
    );
    desk.run(&format!("play {} {flags} --set nonsense=1", built_ins[0].as_str().unwrap()))
        .fails(2, &[game.settings[0].name]);

    for seats in [*game.seats.start(), *game.seats.end()] {
        let bots: Vec<_> =
            built_ins.iter().cycle().take(seats).map(|name| name.as_str().unwrap()).collect();
        let line = format!("play {} {flags} --seed 7", bots.join(" "));
        let story = desk.run(&format!("{line} --replay game.json"));
        assert_eq!(desk.run(&format!("{line} --json")).ok(), desk.read("game.json"));
        assert_eq!(desk.run("replay game.json").ok(), story.ok());
        desk.run("replay game.json --verify").ok();
        desk.run("replay game.json --html game.html").ok();

        let record = Record::from_json(&desk.read("game.json")).unwrap();
        let scores: Vec<_> = record.players.iter().map(|player| player.score).collect();
        assert!(record.players.iter().map(|player| player.rank).eq(sutda_rules::ranks(&scores)));
        assert!(
            !record.rounds.is_empty() && record.players.iter().all(|player| player.fault.is_none())
        );
    }

    let partner = game.sparring_partners[0];
    desk.run(&format!("new starter --game {}", game.name)).ok();
    desk.run(&format!("check starter {flags} --games 2")).ok();
    desk.run(&format!("match starter {partner} {flags} --sprt --games 6")).ok();
    for (kind, body) in [("crash", "throw 1"), ("illegal-move", "return {}"), ("fuel", "for (;;);")]
    {
        desk.write(
            "bad.js",
            game.move_hooks
                .iter()
                .map(|hook| format!("function {hook}() {{ {body} }}"))
                .collect::<String>(),
        );
        let record = desk.json(&format!("play bad.js {partner} {flags}"));
        let fault = &record["players"][0]["fault"];
        assert_eq!([&fault["kind"], &fault["hook"]], [kind, game.move_hooks[0]]);
        assert_eq!(
            (column(&record["players"], "rank"), &fault["round"]),
            (vec![2.into(), 1.into()], &1.into())
        );
    }
    let standings = desk.run(&format!("tournament starter bad.js {partner} {flags} --games 4"));
    assert_has(standings.ok(), &["Fault (fuel) by bad"]);
}

#[test]
fn every_game_conforms() {
    GAMES.iter().for_each(|game| conforms(game));
}
