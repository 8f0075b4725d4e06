//! Bots of several files: what they can read, and everywhere that they enter.

use std::os::unix::fs::symlink;

use crate::common::arena::Server;
use crate::common::scripts::{Files, PYTHON_CALLER, zipped};
use crate::common::{CALLER, Ran, Workdir, assert_has, column, offered_command};

const PYTHON: &Files = &[
    (
        "bot.py",
        "from lib.table import BET\nprint(BET)\ndef on_turn_start(d): return d.raise_to(BET)",
    ),
    (
        "lib/table.py",
        "import pathlib\nBET = int((pathlib.Path(__file__).parent / '판돈.txt').read_text())",
    ),
    ("lib/판돈.txt", "3"),
];
const JAVASCRIPT: &Files = &[
    (
        "bot.js",
        "import { BET } from './lib/table.js'; print(BET); export const onTurnStart = (d) => sutda.raise(d, BET);",
    ),
    ("lib/table.js", "export const BET = Number(readFile('lib/판돈.txt'));"),
    ("lib/판돈.txt", "3"),
];

#[test]
fn a_project_plays_as_a_folder_a_main_file_or_a_zip() {
    for files in [PYTHON, JAVASCRIPT] {
        let dir = Workdir::with_project(files);
        let paths: Vec<_> = files.iter().map(|(path, _)| format!("mine/{path}")).collect();
        let mut from_a_mac: Vec<_> =
            paths.iter().zip(files).map(|(path, file)| (&**path, file.1)).collect();
        from_a_mac.extend([("__MACOSX/mine/._bot.py", "\0\u{5}"), ("mine/.DS_Store", "")]);
        dir.write("flat.zip", zipped(files)).write("mac.zip", zipped(&from_a_mac));
        for bot in ["mine", "mine/", &paths[0], "flat.zip", "mac.zip"] {
            assert_eq!(dir.try_out(bot).log(), ["3"], "{bot}");
        }
    }
}

#[test]
fn a_bot_reads_only_its_own_files_and_writes_none() {
    let dir = Workdir::with_project(&[("own.txt", "own")]);
    let secret = dir.write("secret.txt", "secret").path("secret.txt");
    symlink(&secret, dir.path("mine/link.txt")).unwrap();
    for path in ["../secret.txt", secret.to_str().unwrap(), "link.txt"] {
        dir.write("mine/reader.py", format!("print(open('{path}').read())\n{PYTHON_CALLER}"));
        dir.try_out("mine/reader.py").forfeits(&["FileNotFoundError", "only its own files"]);
        dir.write("mine/reader.js", format!("print(readFile('{path}'));\n{CALLER}"));
        dir.try_out("mine/reader.js").forfeits(&["the bot has no such file"]);
    }
    for change in
        ["open('own.txt', 'a')", "open('new.txt', 'w')", "os.remove('own.txt')", "os.mkdir('new')"]
    {
        dir.write("mine/writer.py", format!("import os\n{change}\n{PYTHON_CALLER}"));
        dir.try_out("mine/writer.py").forfeits(&["never write"]);
    }
    assert_eq!(
        (dir.read("mine/own.txt"), dir.path("mine/new.txt").exists()),
        ("own".into(), false)
    );

    symlink(dir.write("rival.js", "").path("rival.js"), dir.path("mine/link.js")).unwrap();
    dir.write("mine/thief.js", format!("require('./link.js');\n{CALLER}"));
    dir.try_out("mine/thief.js").fails(1, &["link that leads out"]);
}

#[test]
fn an_archive_under_a_scripts_name_is_called_what_it_is() {
    let dir = Workdir::new();
    dir.write("bot", CALLER);
    Ran::of(dir.program("gzip").arg("bot")).ok();
    for name in ["bot.js", "bot.ts", "bot.py"] {
        std::fs::copy(dir.path("bot.gz"), dir.path(name)).unwrap();
        dir.try_out(name).fails(1, &["an archive, not a script"]);
    }
}

#[test]
fn a_tournament_enters_each_submission_once_and_keeps_them_apart() {
    let dir = Workdir::new();
    for (owner, files) in [("alice", PYTHON), ("bob", JAVASCRIPT)] {
        for (path, text) in files {
            dir.write(&format!("in/{owner}/{path}"), text);
        }
    }
    dir.write("in/alice/test_bot.py", PYTHON_CALLER)
        .write("in/alice/env/pyvenv.cfg", "")
        .write("in/alice/env/lib/other.py", PYTHON_CALLER)
        .write("in/__MACOSX/alice/._bot.py", "\0")
        .write("in/carol.zip", zipped(PYTHON))
        .write("in/dave.py", PYTHON_CALLER)
        .write("in/erin/bot.js", "export * from '../bob/bot.js';")
        .write("in/frank.py", "from dave import *")
        .write("in/grace.zip", zipped(&[("../bot.py", PYTHON_CALLER)]));
    let summary = dir.json("tournament in --games 2 --seed 7");
    let mut names = column(&summary["players"], "name");
    names.sort_by_key(ToString::to_string);
    assert_eq!(names, ["alice", "bob", "carol", "dave"]);
    assert_eq!(column(&summary["players"], "faults"), [0; 4]);
    assert_eq!(column(&summary["rejected"], "name"), ["erin", "frank", "grace"]);
    assert_has(
        &summary["rejected"].to_string(),
        &["A loose file is alone", "leads out of the zip"],
    );
}

#[test]
fn a_projects_games_replay_from_a_record_an_offered_command_and_a_run() {
    let dir = Workdir::with_project(PYTHON);
    dir.write("mine/bot.py", "import lib.table, random\ndef on_turn_start(d): return d.call() if random.random() < 0.9 else None");
    dir.write("game.json", dir.run("play mine level2 --seed 7 --json").ok());
    // What the bot does not get is no part of it.
    dir.write("mine/.notes", "later").run("replay game.json --verify mine level2").ok();

    let ran = dir.run("match mine level2 --games 2 --seed 7");
    assert_has(dir.run(offered_command(ran.ok(), "Replay it")).ok(), &["returned None"]);
    dir.run("match mine level2 --games 2 --seed 7 --out run").ok();
    std::fs::remove_dir_all(dir.path("mine")).unwrap();
    assert_has(dir.run("replay run --number 1").ok(), &["returned None"]);
}

#[test]
fn an_arena_takes_python_and_zips_and_refuses_with_the_line() {
    let dir = Workdir::new();
    let server = Server::start(&dir, "--ladder-games 4");
    let token = server.register("alice");
    server.submit(&token, "plain.py", PYTHON_CALLER);
    server.submit(&token, "python.zip", zipped(PYTHON));
    server.as_user(&token, "POST /api/bots?game=sutda&name=unnamed", zipped(JAVASCRIPT)).json(201);
    let route = "POST /api/bots?game=sutda&name=bad&file=bad.py";
    server.as_user(&token, route, "\nimport numpy").refuses(422, "bad.py:2");

    let board = server.settled("sutda");
    assert_eq!(column(&board["players"], "games"), [4; 3]);
    for id in column(&board["players"], "id") {
        assert_eq!(column(&server.get(&format!("/api/bots/{id}"))["faults"], "id"), [0; 0]);
    }
}
