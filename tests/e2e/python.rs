//! Python from its source, as it behaves at home.

use std::collections::BTreeSet;
use std::process::Command;

use crate::common::scripts::{Files, PYTHON_CALLER};
use crate::common::{Ran, Workdir, assert_has, column, log_of, skip};

fn play(source: &str) -> Ran {
    Workdir::new().write("mine.py", source).try_out("mine.py")
}

fn before_caller(top_level: &str) -> String {
    format!("{top_level}\n{PYTHON_CALLER}")
}

#[test]
fn the_standard_library_loads_its_own_parts_in_the_middle_of_a_move() {
    let source = r#"
import doctest, pydoc
from collections import Counter
def on_turn_start(data):
    import datetime, decimal, fractions, hashlib, pickle, statistics, unicodedata, zlib
    print(Counter("abb").most_common(1), datetime.datetime.strptime("2024-02", "%Y-%m").month)
    print(statistics.mean([fractions.Fraction(1, 2), 1]), decimal.Decimal(1) / 8)
    print("섯".encode("euc-kr").hex(), unicodedata.name("섯"), hashlib.sha256().hexdigest()[:4])
    print(pickle.loads(zlib.decompress(zlib.compress(pickle.dumps({1: 2})))))
    return data.call()
"#;
    let expected = ["[('b', 2)] 2", "3/4 0.125", "bcb8 HANGUL SYLLABLE SEOS e3b0", "{1: 2}"];
    assert_eq!(play(source).log()[..4], expected);
}

#[test]
fn the_authors_modules_load_as_at_home() {
    let seen = "print('seen')";
    let layouts: [(&str, &Files); 8] = [
        ("import helper", &[("helper.py", seen)]),
        ("import lib.deep.one", &[("lib/deep/one.py", "from .. import two"), ("lib/two.py", seen)]),
        ("import lib", &[("lib/__init__.py", "from . import one"), ("lib/one.py", seen)]),
        ("import statistics", &[("statistics.py", seen)]),
        ("import random", &[("random.py", seen)]),
        ("import a; a.load()", &[("a.py", "def load():\n    import b"), ("b.py", seen)]),
        ("import importlib; importlib.import_module('a')", &[("a.py", seen)]),
        (
            "import os, sys; sys.path.append(os.path.join(os.path.dirname(__file__), 'lib')); import a",
            &[("lib/a.py", seen)],
        ),
    ];
    for (top_level, helpers) in layouts {
        let dir = Workdir::with_project(helpers);
        dir.write("mine/bot.py", before_caller(top_level));
        for bot in ["mine", "mine/bot.py"] {
            assert_eq!(dir.try_out(bot).log(), ["seen"], "{top_level} in {bot}");
        }
    }
}

#[test]
fn a_main_file_of_any_name_plays_and_is_never_main() {
    let source = before_caller("import os\nassert os.sep\nif __name__ == '__main__':\n    input()");
    for name in ["__main__.py", "os.py", "my bot.v2.py", "내 봇.PY"] {
        assert_eq!(Workdir::new().write(name, &source).try_out(name).log(), [""; 0], "{name}");
    }
}

#[test]
fn hooks_may_be_inherited_from_another_file() {
    let base = "class Base:\n    limit = 1\n    def on_turn_start(self, data):\n        print(self.limit)\n        return data.call()";
    let player = "from base import Base\nclass Player(Base):\n    limit = 9";
    let dir = Workdir::with_project(&[("base.py", base), ("player.py", player)]);
    for bot in ["mine", "mine/player.py"] {
        assert_eq!(dir.try_out(bot).log()[0], "9");
    }
}

#[test]
fn a_choice_between_classes_or_objects_is_never_silent() {
    let class = |name: &str| {
        format!(
            "class {name}:\n    def on_turn_start(self, data):\n        print('{name}')\n        return data.call()\n"
        )
    };
    for (source, plays, note) in [
        (class("Player") + &class("Sparring"), "Player", "(Player, Sparring), and Player plays"),
        (class("One") + &class("Two"), "Two", "(One, Two), and Two plays"),
        (class("One") + "tuned = One()", "One", "a new One() plays, and not the object tuned"),
        (
            class("One") + "    def __init__(self, n): pass\na = One(1)\nb = One(2)",
            "One",
            "(a, b), and b plays",
        ),
    ] {
        let ran = play(&source);
        assert_eq!(ran.log()[0], plays);
        assert_has(&ran.stderr, &[note]);
    }
}

#[test]
fn a_class_can_be_chosen_and_may_leave_other_hooks_to_functions() {
    let source = "class Tight:\n    def on_turn_start(self, data): return data.call()\nclass Loose(Tight):\n    on_turn_start = None\n\
        Bot = Tight\ndef on_game_end(data): print('end')";
    let ran = play(source);
    assert_eq!(ran.log(), ["end"]);
    assert!(!ran.stderr.contains("classes have"), "{}", ran.stderr);
}

#[test]
fn a_hook_that_is_out_of_reach_gets_a_note() {
    let ran = play(&format!("{PYTHON_CALLER}    def on_round_end(data): pass"));
    assert_has(&ran.stderr, &["on_round_end at line 3 is never called"]);
    let main = before_caller("import stats");
    let dir =
        Workdir::with_project(&[("bot.py", &main), ("stats.py", "\ndef on_round_end(data): pass")]);
    assert_has(&dir.try_out("mine").stderr, &["on_round_end at stats.py:2 is never called"]);
}

#[test]
fn a_pickle_finds_its_classes_in_the_main_file_or_in_a_module_that_only_it_names() {
    let main = before_caller(
        "import pickle\nclass Own: pass\nprint([it.__name__ for it in pickle.load(open('m.pkl', 'rb'))])",
    );
    let pickled = b"\x80\x04(\x8c\x08__main__\x8c\x03Own\x93\x8c\x05model\x8c\x05Model\x93l.";
    let dir = Workdir::with_project(&[("bot.py", &main), ("model.py", "class Model: pass")]);
    dir.write("mine/m.pkl", pickled);
    for bot in ["mine", "mine/bot.py"] {
        assert_eq!(dir.try_out(bot).log(), ["['Own', 'Model']"]);
    }
}

#[test]
fn the_working_folder_is_where_the_bots_own_paths_start() {
    for top_level in [
        "print(open('top.txt').read(), (pathlib.Path(__file__).parent / 'near.txt').read_text())",
        "print(open('../top.txt').read(), open('near.txt').read())",
    ] {
        let main = before_caller(&format!("import pathlib\n{top_level}"));
        let dir = Workdir::with_project(&[
            ("src/bot.py", &main),
            ("src/near.txt", "near"),
            ("top.txt", "top"),
        ]);
        assert_eq!(dir.try_out("mine").log(), ["top near"]);
    }
}

#[test]
fn usual_mistakes_are_told_their_cure() {
    play("import sutda").fails(1, &["sutda_host.sutda"]);
    play("def on_turn_start(data): return data.raise(3)").fails(1, &["mine.py:1", "raise_to"]);
    play("def on_turn_start(data): return data['pot']").forfeits(&["write data.pot"]);
    let dir = Workdir::with_project(&[("bot.py", &before_caller("open('odds.csv').read()"))]);
    dir.write("mine/odds.csv", encoding_rs::EUC_KR.encode("승률").0)
        .try_out("mine")
        .forfeits(&["encoding="]);
}

#[test]
fn a_move_may_take_many_forms_and_anything_else_is_illegal() {
    let returning = |value: &str| {
        play(&format!(
            "import enum, types\nAuto = enum.Enum('Auto', 'RAISE DIE')\n\
             class Named(enum.Enum):\n    FOLD = 'die'\nCoins = enum.IntEnum('Coins', 'ONE')\n\
             def on_turn_start(data): return {value}"
        ))
    };
    for value in [
        "'die', 1",
        "[Auto.DIE, Coins.ONE]",
        "{'action': Named.FOLD, 'money': 1}",
        "types.SimpleNamespace(action='DIE'.lower(), money=1)",
    ] {
        let ran = returning(value);
        assert_eq!(ran.log(), [""; 0]);
        assert_has(&ran.json()["rounds"][0]["turns"].to_string(), &["\"die\""]);
    }
    for value in ["None", "('fold', 1)", "('die', 1.5)", "('die', True)", "('die', -1)"] {
        let ran = returning(value);
        assert_eq!(ran.fault()["kind"], "illegal-move");
        ran.forfeits(&[&format!("returned {value}")]);
    }
}

#[test]
fn every_way_of_saving_a_module_plays() {
    let source = before_caller("# 섯다 봇입니다\nprint('광땡')");
    let legacy = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let files = [
        format!("\u{feff}{source}").into_bytes(),
        source.replace('\n', "\r\n").into_bytes(),
        source.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        legacy(&source),
        legacy(&format!("# -*- coding: cp949 -*-\n{source}")),
        // An editor changes the bytes and leaves the line.
        format!("# coding: cp949\n{source}").into_bytes(),
        legacy(&format!("# coding: utf-8\n{source}")),
    ];
    let dir = Workdir::with_project(&[("bot.py", "from helper import on_turn_start")]);
    for (number, bytes) in files.iter().enumerate() {
        for bot in ["mine/helper.py", "mine/bot.py"] {
            assert_eq!(dir.write("mine/helper.py", bytes).try_out(bot).log(), ["광땡"], "{number}");
        }
    }
}

#[test]
fn a_helpers_top_level_runs_in_each_game_on_its_clock_and_chance() {
    let helper = "import random, time\nBEGAN = time.time()\nprint(random.random())";
    let main = before_caller(
        "import time, helper\nprint(0 < time.time() - helper.BEGAN < 1, 0 <= time.process_time() < 1)\n\
         print(list({'pot', 'die', 'call', 'raise', 'gwang', 'ttaeng'}))",
    );
    let dir = Workdir::with_project(&[("bot.py", &main), ("helper.py", helper)]);
    let [log, again, other] =
        [1, 1, 2].map(|seed| log_of(&dir.json(&format!("play mine --seed {seed}")), 0));
    assert_eq!((&log, &*log[1]), (&again, "True True"));
    assert_ne!(log[0], other[0]);
}

#[test]
fn an_import_that_cannot_work_is_refused_with_its_file_and_line() {
    let helpers = [
        ("import colections", "helper.py:1", "No module named 'colections'"),
        ("def think():\n\n    import numpy", "helper.py:3", "No module named 'numpy'"),
        ("def think():\n    from math import sqr", "helper.py:2", "cannot import name 'sqr'"),
        ("\ndef think(:", "helper.py:2", "SyntaxError"),
    ];
    let main =
        "import helper\ndef on_turn_start(data):\n    helper.think()\n    return data.call()";
    for (helper, place, cause) in helpers {
        let dir = Workdir::with_project(&[("bot.py", main), ("helper.py", helper)]);
        dir.try_out("mine").fails(1, &[place, cause]);
        dir.run("build mine -o out.wasm").fails(1, &[place, cause]);
        assert!(!dir.path("out.wasm").exists());
    }
}

#[test]
fn an_import_that_no_game_needs_does_not_keep_a_bot_out() {
    for top_level in [
        "try:\n    import numpy\nexcept ImportError:\n    numpy = None",
        "if __name__ == '__main__':\n    import numpy",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy\ndef f(a: numpy.ndarray): pass",
    ] {
        assert_eq!(play(&before_caller(top_level)).log(), [""; 0]);
    }
    let ran = play(&before_caller("def plot():\n    import matplotlib"));
    assert_eq!(ran.log(), [""; 0]);
    assert_has(&ran.stderr, &["mine.py:2 fails if it is ever run"]);
}

/// The first release built with Python 3.14, which allows this.
#[test]
fn an_annotation_may_name_a_later_class() {
    let source = before_caller("class Node:\n    def child(self) -> Node: pass\n    parent: Tree");
    assert_eq!(play(&source).log(), [""; 0]);
}

#[test]
fn a_crash_in_a_helper_names_that_file_and_line() {
    let main = "import lib.odds\ndef on_turn_start(data):\n    return lib.odds.share(0)";
    let dir = Workdir::with_project(&[
        ("bot.py", main),
        ("lib/odds.py", "\ndef share(n):\n\n    return 1 / n"),
    ]);
    dir.try_out("mine").forfeits(&[
        "ZeroDivisionError: division by zero (lib/odds.py:4)",
        "File \"bot.py\", line 3, in on_turn_start",
        "return 1 / n",
    ]);
}

#[test]
fn the_limits_hold_whatever_a_bot_catches() {
    for (body, kind) in [
        ("while True: pass", "fuel"),
        ("x = [bytearray(1 << 20) for _ in range(200)]", "memory"),
        ("raise SystemExit", "crash"),
    ] {
        let source = format!(
            "def on_turn_start(data):\n    try:\n        {body}\n    except Exception:\n        return data.call()"
        );
        assert_eq!(play(&source).fault()["kind"], kind, "{body}");
    }
    let deep = "def down(n): return n and down(n - 1)\nprint(down(5000))";
    assert_eq!(play(&before_caller(deep)).log(), ["0"]);
}

#[test]
fn a_built_project_plays_move_for_move_and_spends_the_same_fuel() {
    let main = "import random, time, sutda_host, table\ndef on_turn_start(data):\n    \
        import colorsys\n    print(time.time(), sutda_host.fuel_left())\n    \
        return data.raise_to(random.choice(table.BETS))";
    let table = "import json\nBETS = json.load(open('bets.json'))";
    let dir =
        Workdir::with_project(&[("bot.py", main), ("table.py", table), ("bets.json", "[1, 4]")]);
    let built = Ran::of(dir.command(["build", "mine", "-o", "built.wasm"]).env("PATH", ""));
    built.ok();
    assert_has(&built.stderr, &["its data files go into it: bets.json"]);
    let [source, built] =
        ["mine", "built.wasm"].map(|bot| dir.json(&format!("play {bot} level2 --seed 7")));
    assert!(source["players"][0]["fault"].is_null());
    assert_eq!((&source["rounds"], log_of(&source, 0)), (&built["rounds"], log_of(&built, 0)));
    assert_eq!(source["players"][0]["fuel"], built["players"][0]["fuel"]);
}

#[test]
fn every_command_takes_python_and_all_its_bots_share_one_compile() {
    let dir = Workdir::new();
    for number in 0..3 {
        dir.write(&format!("in/{number}.py"), before_caller(&format!("N = {number}")));
    }
    let run = |line: &str| {
        Ran::of(dir.command(line.split(' ')).env("SUTDA_HOST_CACHE", dir.path("cache")))
    };
    let compiled = || {
        let files = walkdir::WalkDir::new(dir.path("cache")).into_iter().map(Result::unwrap);
        let large = files.filter(|file| file.metadata().unwrap().len() > 1 << 20);
        large.map(walkdir::DirEntry::into_path).collect::<BTreeSet<_>>()
    };
    let first = run("tournament in --games 2 --json");
    assert_eq!(column(&first.json()["players"], "faults"), [0, 0, 0]);
    assert_eq!(first.stderr.matches("compiling").count(), 1, "{}", first.stderr);
    let after_first = compiled();
    assert_eq!(after_first.len(), 1);

    dir.write("edited.py", PYTHON_CALLER);
    for line in
        ["match edited.py in/0.py --games 2", "check edited.py", "analyze edited.py --games 2"]
    {
        let ran = run(line);
        ran.ok();
        assert!(!ran.stderr.contains("compiling the"), "{}", ran.stderr);
    }
    assert_eq!(compiled(), after_first);
}

/// The first release's `build` made its components with this tool.
#[test]
fn a_component_made_by_componentize_py_plays() {
    if Command::new("componentize-py").arg("--version").output().is_err() {
        return skip("a bot from componentize-py: pip install componentize-py");
    }
    let dir = Workdir::new();
    dir.run("new . --lang c").ok();
    dir.copy("tests/bots/componentize-py/app.py");
    let arguments = "--quiet -d wit -w bot componentize -o bot.wasm app".split(' ');
    Ran::of(dir.program("componentize-py").args(arguments)).ok();
    let [made, expected] =
        ["bot.wasm", "level1"].map(|bot| dir.json(&format!("play {bot} level2 --seed 7")));
    assert_eq!(made["rounds"], expected["rounds"]);
}
