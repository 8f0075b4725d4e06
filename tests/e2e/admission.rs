//! Files that must be refused, and the cache of those that are not.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::common::{CALLER, Ran, Workdir, assert_has, repo, wasm};

fn level1() -> Vec<u8> {
    fs::read(repo("bots/sutda/built-in/level1.wasm")).unwrap()
}

fn replaced(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(from.as_bytes()) {
            bytes[at..at + to.len()].copy_from_slice(to.as_bytes());
        }
    }
    bytes
}

#[test]
fn every_refusal_names_the_file_the_cause_and_the_cure() {
    let text = |source: &str| wat::parse_str(source).unwrap();
    let precompiled = wasmtime::Engine::default().precompile_component(&level1()).unwrap();
    let other_types = include_str!("../../wit/sutda.wit").replace("pot: u32", "pot: s32");
    let simd = "(func $start (drop (i32x4.relaxed_trunc_f32x4_s (v128.const i64x2 0 0))))";
    let cases: [(&str, Vec<u8>, &[&str]); 15] = [
        ("empty.wasm", vec![], &["is empty", "build it again"]),
        ("text.wasm", CALLER.into(), &["is text", "name it .js"]),
        ("cut.wasm", level1()[..9000].into(), &["truncated", "again"]),
        ("native.wasm", precompiled, &["precompiled", ".wasm file that it was compiled from"]),
        (
            "command.wasm",
            text(r#"(module (func (export "_start")))"#),
            &["WASI command", "Build a library"],
        ),
        ("bare.wasm", text("(module)"), &["carries no WIT", "sutda-host new"]),
        ("nothing.wasm", text("(component)"), &["no hooks", "sutda-host new"]),
        ("invalid.wasm", text("(module (func i32.const 1))"), &["not valid WebAssembly"]),
        (
            "signature.wasm",
            wasm::bot_of("", &other_types),
            &["on-turn-start has the signature", "pot: s32", "pot: u32"],
        ),
        (
            "other.wasm",
            fs::read(repo("bots/combo/built-in/annealing.wasm")).unwrap(),
            &["Combo bot", "--game combo"],
        ),
        (
            "http.wasm",
            replaced(&level1(), "wasi:cli/exit", "wasi:http/api"),
            &["imports wasi:http/api", "only WASI 0.2"],
        ),
        (
            "newer.wasm",
            replaced(&level1(), "wasi:cli/exit", "wasi:cli/quit"),
            &["does not offer", "wasi:cli/quit"],
        ),
        ("simd.wasm", wasm::bot(simd), &["not offered", "relaxed SIMD"]),
        ("huge.wasm", [level1(), vec![0; 64 << 20]].concat(), &["larger than 64 MiB"]),
        ("huge.js", vec![b' '; (4 << 20) + 1], &["larger than 4 MiB"]),
    ];
    let dir = Workdir::new();
    for (name, bytes, saying) in cases {
        let ran = dir.write(name, bytes).run(&format!("check {name}"));
        ran.fails(1, saying);
        assert_has(&ran.stderr, &[&format!("error: {name}: ")]);
    }
}

#[test]
fn a_compile_that_takes_too_long_is_killed() {
    let dir = Workdir::new();
    dir.write("big.wasm", wasm::bot(&"(func (loop br 0))".repeat(100_000)));
    dir.run("play big.wasm --compile-time 0.05")
        .fails(1, &["big.wasm: compiling it took more than 0.05 s"]);
}

#[test]
fn the_cache_is_shared_heals_and_is_optional() {
    let dir = Workdir::new();
    dir.write("a.js", CALLER).write("b.js", format!("{CALLER}// another")).write("a-file", "");
    let play = |bot: &str, cache: &str| {
        let mut command = dir.command(["play", bot, "--seed=7", "--json"]);
        Ran::of(command.env("SUTDA_HOST_CACHE", cache)).json()["rounds"].clone()
    };
    let entries = || {
        let files = fs::read_dir(dir.path("cache")).unwrap().map(|entry| entry.unwrap().path());
        files
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let at_once = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| play("a.js", "cache"))).map(|run| run.join().unwrap())
    });
    let (rounds, whole) = (&at_once[0], entries());
    assert!(at_once.iter().all(|other| other == rounds));
    assert_eq!(
        (&play("b.js", "cache"), entries().len()),
        (rounds, 2),
        "one runtime for all scripts, and level1"
    );

    for (path, bytes) in &whole {
        let mut damaged = bytes.clone();
        damaged[bytes.len() / 3..][..64].fill(0xcc);
        fs::write(path, damaged).unwrap();
    }
    assert_eq!(&play("a.js", "cache"), rounds);
    assert!(entries() == whole);
    assert_eq!(&play("a.js", "a-file/cache"), rounds);
}

fn mutated(
    mut bytes: Vec<u8>,
    edits: &[(prop::sample::Index, u8)],
    cut: Option<prop::sample::Index>,
) -> Vec<u8> {
    edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_bot_is_refused_or_played(
        is_component: bool,
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..3),
        cut in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        let dir = Workdir::new();
        dir.write("bot.wasm", mutated(if is_component { level1() } else { wasm::bot("") }, &edits, cut));
        let ran = dir.run("play bot.wasm --set rounds=5 --seed 7 --bank 10M --startup-fuel 10M");
        prop_assert!(ran.code == Some(0) || ran.code == Some(1) && ran.stderr.starts_with("error: bot.wasm: "), "{}", ran.stderr);
    }

    #[test]
    fn a_mutated_record_is_refused_or_shown(
        game in prop::sample::select(vec!["level2 --set rounds=3", "shark5 const2 --game numfield --set turns=3", "annealing --game combo --set turns=1 --fuel 1M"]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0123456789-e\"[]{},a".to_vec())), 1..3),
        cut in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        let dir = Workdir::new();
        dir.write("game.json", mutated(dir.run(&format!("play {game} --seed 7 --json")).stdout.into(), &edits, cut));
        for line in ["replay game.json", "replay game.json --verify"] {
            let ran = dir.run(line);
            prop_assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.stderr);
        }
    }
}
