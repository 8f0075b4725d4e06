//! `BOT@NAME=VALUE`: how scripts read parameters, and how they make another player.

use serde_json::json;

use crate::common::{Workdir, assert_has, column, log_of, offered_command};

const JAVASCRIPT: &str = "const all = [param('bet', 3), param('odds', 0.5), param('bold', false), param('motto', 'none')];
    function onGameStart() { print(JSON.stringify(all)); }
    function onTurnStart(data) { return sutda.raise(data, all[0]); }";

const PYTHON: &str = "import json
from sutda_host import param
ALL = [param('bet', 3), param('odds', 0.5), param('bold', False), param('motto', 'none')]
def on_game_start(data): print(json.dumps(ALL, separators=(',', ':'), ensure_ascii=False))
def on_turn_start(data): return data.raise_to(ALL[0])
";

fn with_bots() -> Workdir {
    let dir = Workdir::new();
    dir.write("mine.js", JAVASCRIPT).write("mine.ts", JAVASCRIPT).write("mine.py", PYTHON);
    dir
}

#[test]
fn scripts_read_each_type_and_refuse_a_value_of_another() {
    let dir = with_bots();
    assert!(dir.build("mine.js", "js.wasm") && dir.build("mine.py", "py.wasm"));
    for bot in ["mine.js", "mine.ts", "mine.py", "js.wasm", "py.wasm"] {
        let play = |params: &str| dir.json(&format!("play {bot}{params} --set rounds=1"));
        assert_eq!(log_of(&play(""), 0), [r#"[3,0.5,false,"none"]"#]);
        let given = play("@bet=-7,odds=1e-2,bold=True,motto=간다@x=y");
        assert_eq!(log_of(&given, 0), [r#"[-7,0.01,true,"간다@x=y"]"#], "{bot}");
        for (params, cause) in [
            ("@odds=abc", r#"the parameter odds is "abc", which is not a number"#),
            ("@bet=", r#"the parameter bet is "", which is not a number"#),
            ("@odds=nan", r#"the parameter odds is "nan", which is not a number"#),
            ("@bet=0x10", r#"the parameter bet is "0x10", which is not a number"#),
            ("@bet=1_0", r#"the parameter bet is "1_0", which is not a number"#),
            ("@bold=2", r#"the parameter bold is "2", which is not true or false"#),
        ] {
            assert_has(play(params)["players"][0]["fault"]["message"].as_str().unwrap(), &[cause]);
        }
    }
    let rounded = dir.json("play mine.py@bet=2.5 --set rounds=1");
    assert!(log_of(&rounded, 0)[0].starts_with("[3,"));
}

#[test]
fn a_bot_sees_its_own_parameters_and_nothing_of_the_hosts_environment() {
    let dir = Workdir::new();
    dir.write(
        "env.py",
        "import os\nprint(dict(os.environ))\ndef on_turn_start(data): return data.call()",
    );
    let record = dir.json("play env.py@os=1 env.py --set rounds=1");
    assert_eq!([log_of(&record, 0), log_of(&record, 1)], [["{'os': '1'}"], ["{}"]]);
}

#[test]
fn a_released_script_may_have_a_param_of_its_own() {
    let dir = Workdir::new();
    for own in ["const param = 7;", "let param = 7;", "var param; param ??= 7;", "param = 7;"] {
        dir.write(
            "own.js",
            format!("{own} function onTurnStart() {{ print(param); return sutda.die(); }}"),
        );
        assert_eq!(log_of(&dir.json("play own.js --set rounds=1"), 0), ["7"], "{own}");
    }
}

#[test]
fn a_file_of_the_whole_name_wins_and_mistakes_are_named() {
    let dir = with_bots();
    dir.write("kim@school.kr/bot.js", JAVASCRIPT).write("mine.js@bet=9.js", JAVASCRIPT);
    let player = |bot: &str| dir.json(&format!("play {bot} --set rounds=1"))["players"][0].clone();
    assert_eq!(player("kim@school.kr/bot.js@bet=5")["params"], json!({"bet": "5"}));
    assert_eq!(player("kim@school.kr@bet=5")["params"], json!({"bet": "5"}));
    assert!(player("mine.js@bet=9.js").get("params").is_none());

    dir.run("play mine.js@bet").fails(2, &["\"bet\" is not NAME=VALUE"]);
    dir.run("play mine.js@odds=0,5").fails(2, &["\"5\" is not NAME=VALUE", "commas"]);
    dir.run("play mine.js@bet=1,bet=2").fails(2, &["bet is given twice"]);
    dir.run("play mine.js@=1").fails(2, &["cannot name a parameter"]);
    dir.run(&format!("play mine.js@motto={}", "x".repeat(17_000))).fails(2, &["16 KiB"]);
    dir.run("play mien.js@bet=1").fails(1, &["mien.js: there is no such file"]);
    assert_has(&dir.run("play mine.js@bluf=1 -q").stderr, &["mine.js never mentions bluf"]);
    assert_has(
        &dir.run("play mine.py@bol=1 -q").stderr,
        &["never mentions bol", "Did you mean bold?"],
    );
    assert_has(&dir.run("play level2@a=1 -q").stderr, &["never mentions a"]);
    assert_eq!(dir.run("play mine.js@bet=1 -q").stderr, "");
}

#[test]
fn parameters_are_part_of_a_player_in_records_and_runs() {
    let dir = with_bots();
    dir.run("play mine.js@odds=1,bet=9 level2 --replay game.json").ok();
    assert_has(&dir.read("game.json"), &[r#""name":"mine@bet=9,odds=1""#]);
    dir.run("replay game.json --verify mine.js").ok();
    dir.run("replay game.json --verify mine.js@bet=8")
        .fails(1, &["no player had the parameters bet=8"]);

    let line = "tournament mine.js@bet=2 mine.js@bet=40 level2 --games 4 --seed 1 --out run";
    let summary = dir.json(line);
    let mut names = column(&summary["players"], "name");
    names.sort_by_key(ToString::to_string);
    assert_eq!(names, ["level2", "mine@bet=2", "mine@bet=40"]);
    let listed = dir.json("replay run --bot mine@bet=40 --opponent level2");
    let shown = dir.json(&format!("replay run --number {}", listed["games"][0]["number"]));
    let seat = column(&shown["players"], "name").iter().position(|name| name == "mine@bet=40");
    assert!(log_of(&shown, seat.unwrap())[0].starts_with("[40,"), "{shown}");
    let resumed = dir.run(&line.replace("bet=40", "bet=41"));
    assert_has(&resumed.stderr, &["4 games came from the folder, and 8 were played now"]);

    let gauntlet = dir.json("tournament mine.js@bet=2 level1 --gauntlet mine.js@bet=3 --games 2");
    assert_eq!(gauntlet["games"], 4);
    let faulty = dir.run("match mine.js@bet=x level1 --games 2");
    assert_has(dir.run(offered_command(faulty.ok(), "Replay it")).ok(), &["the parameter bet is"]);
}
