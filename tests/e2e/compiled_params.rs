//! `param` in the compiled languages, which must all read a value alike.

use crate::common::{Workdir, assert_has, log_of};

/// What the bots of tests/bots/params log when nothing is given.
fn defaults() -> Vec<String> {
    let reals = [format!("REAL {}", 0.5_f64.to_bits()), format!("SHORT {}", 0.5_f32.to_bits())];
    let rest = ["WHOLE 3", "LONG 4", "FLAG true", "TEXT plain", "getenv nothing"];
    ["EARLY 7".to_owned()].into_iter().chain(reals).chain(rest.map(str::to_owned)).collect()
}

/// Lists of parameters, each with the lines that it puts in the log.
pub fn good_values() -> Vec<(&'static str, Vec<String>)> {
    let lines = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
    let reals = |wide: f64, narrow: f32| {
        vec![format!("REAL {}", wide.to_bits()), format!("SHORT {}", narrow.to_bits())]
    };
    vec![
        ("OTHER=1,whole=9,WHOLES=9", defaults()),
        ("REAL=0.1,SHORT=1e-3", reals(0.1, 1e-3)),
        ("REAL=1.7976931348623157E+308,SHORT=+.25", reals(f64::MAX, 0.25)),
        ("REAL=1e-99999999999,SHORT=7.", reals(0.0, 7.0)),
        ("EARLY=12,WHOLE=2.6,LONG=-2.5", lines(&["EARLY 12", "WHOLE 3", "LONG -3"])),
        ("WHOLE=0.49999999999999994,LONG=2.5e3", lines(&["WHOLE 0", "LONG 2500"])),
        ("WHOLE=-0.2,LONG=+9007199254740993", lines(&["WHOLE 0", "LONG 9007199254740993"])),
        (
            "WHOLE=-2147483648,LONG=-9223372036854775808",
            lines(&["WHOLE -2147483648", "LONG -9223372036854775808"]),
        ),
        ("FLAG=false,TEXT=0x10", lines(&["FLAG false", "TEXT 0x10", "getenv 0x10"])),
        ("FLAG=0,TEXT=a=b", lines(&["FLAG false", "TEXT a=b", "getenv a=b"])),
        ("FLAG=1", lines(&["FLAG true"])),
        ("FLAG=False", lines(&["FLAG false"])),
    ]
}

/// Parameters, each with the message of its crash.
pub fn bad_values() -> impl Iterator<Item = (&'static str, String)> {
    let not_numbers = "EARLY=abc REAL=inf REAL=NaN REAL=0x10 REAL=1e REAL=1f REAL=. REAL=1-2 \
                       WHOLE=1_000 WHOLE=--1 WHOLE=true WHOLE=";
    let too_large = "REAL=1e999 REAL=1e4294967297 SHORT=-1e39 WHOLE=2147483648 WHOLE=-2147483648.5 \
                     LONG=9223372036854775808 LONG=-9223372036854775809 LONG=1e19 LONG=1e999";
    let problems = [
        ("not a number", not_numbers),
        ("not true or false", "FLAG=yes FLAG=2 FLAG=truer FLAG="),
        ("out of range", too_large),
    ];
    problems.into_iter().flat_map(|(problem, params)| {
        params.split(' ').map(move |param| {
            let (name, value) = param.split_once('=').unwrap();
            (param, format!("the parameter {name} is \"{value}\", which is {problem}"))
        })
    })
}

fn are_read_by_the_type_of_the_default(extension: &str) {
    let (dir, source) = (Workdir::new(), format!("params.{extension}"));
    if !dir.copy(&format!("tests/bots/params/{source}")).build(&source, "bot.wasm") {
        return;
    }
    let play = |params: &str| dir.json(&format!("play bot.wasm{params} level1 --set rounds=1"));
    assert_eq!(log_of(&play(""), 0)[..8], defaults());
    assert!(log_of(&play("@TEXT=섯다"), 0).contains(&"TEXT 섯다".to_owned()));
    assert_eq!(dir.run("play bot.wasm@WHOLE=1 --set rounds=1").stderr, "");
    let many: String = (0..1500).map(|number| format!("P{number}=1,")).collect();
    assert!(log_of(&play(&format!("@{many}WHOLE=8")), 0).contains(&"WHOLE 8".to_owned()));
    for (params, lines) in good_values() {
        let log = log_of(&play(&format!("@{params}")), 0);
        assert!(lines.iter().all(|line| log.contains(line)), "{params}: {log:?}");
        let cost: u32 = log[8].strip_prefix("cost ").unwrap().parse().unwrap();
        assert!(cost < 1_000, "{params}: a call costs {cost}");
    }
    for (param, message) in bad_values() {
        let fault = &play(&format!("@{param}"))["players"][0]["fault"];
        assert_eq!(fault["kind"], "crash", "{param}");
        assert_eq!(fault["message"].as_str().unwrap().lines().next(), Some(&*message));
    }
}

macro_rules! languages {
    ($($name:ident: $extension:literal),*) => {$(
        #[test]
        fn $name() {
            are_read_by_the_type_of_the_default($extension);
        }
    )*};
}

languages!(in_rust: "rs", in_c: "c", in_cpp: "cpp", in_go: "go", in_java: "java");

#[test]
fn an_unsigned_parameter_has_all_64_bits_and_no_sign() {
    let c = "#include <stdio.h>\n#include \"sutda.h\"\n\
             sutda_turn on_turn_start(const sutda_turn_start *data) {\
             printf(\"%llu\\n\", host_param(\"N\", 1ULL)); return sutda_die(); }";
    let rust = "use sutda_sdk::sutda::*; #[derive(Default)] struct B; export!(B); impl Bot for B {\
                fn on_turn_start(&mut self, _: &TurnStart) -> Turn {\
                println!(\"{}\", sutda_sdk::param(\"N\", 1_u64)); Turn::DIE } }";
    let go = "package main\nimport (\"fmt\"; \"sutdahost/host\"; \"sutdahost/sutda\")\n\
              type Seed uint64\ntype B struct{ sutda.Base }\nfunc main() { sutda.Play(B{}) }\n\
              func (B) OnTurnStart(data sutda.TurnStart) sutda.Turn {\
              fmt.Println(host.Param(\"N\", Seed(1))); return data.Die() }";
    let dir = Workdir::new();
    for (file, source) in [("bot.c", c), ("bot.rs", rust), ("bot.go", go)] {
        if !dir.write(file, source).build(file, "bot.wasm") {
            continue;
        }
        let play = |value: &str| dir.json(&format!("play bot.wasm@N={value} --set rounds=2"));
        for (value, read) in [("18446744073709551615", "18446744073709551615"), ("-0.4", "0")] {
            assert_eq!(log_of(&play(value), 0)[0], read, "{file}");
        }
        for value in ["-1", "18446744073709551616"] {
            let fault = &play(value)["players"][0]["fault"];
            assert_has(fault["message"].as_str().unwrap(), &["which is out of range"]);
        }
    }
}

#[test]
fn using_namespace_host_finds_the_bots_own_param_or_else_the_sdks() {
    let cases = [
        ("int param = 4;", "param", "4"),
        ("int param(std::string, int) { return 5; }", "param(\"N\", 1)", "5"),
        ("", "param(\"N\", 1)", "6"),
    ];
    let dir = Workdir::new();
    for (own, value, expected) in cases {
        let source = format!(
            "#include \"sutda.hpp\"\nusing namespace host;\n{own}\n\
             void start_up() {{ log(std::to_string({value})); }}\n\
             sutda_turn on_turn_start(const sutda_turn_start *data) {{ return sutda_call(data); }}"
        );
        if dir.write("bot.cpp", source).build("bot.cpp", "bot.wasm") {
            assert_eq!(log_of(&dir.json("play bot.wasm@N=6 --set rounds=1"), 0), [expected]);
        }
    }
}
