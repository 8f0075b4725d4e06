//! Java bots, against the JVM and against the Numfield page's own classes.

use std::fs;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::{Ran, Workdir, assert_has, beside_checkout, log_of, repo};

/// A Numfield bot with these members, which bets 1.
fn strategy(name: &str, members: &str) -> String {
    format!(
        "class {name} extends Strategy {{ {members}\n public int initial_turn() {{ return 1; }}\n\
         public int turn(int[] a, int[] b, int c, int d) {{ return 1; }} }}"
    )
}

fn first_player(dir: &Workdir, flags: &str) -> serde_json::Value {
    dir.json(&format!("play bot.wasm const1 --game numfield --seed 1 {flags}"))
}

fn prints_what_the_jvm_prints(class: &str, source: &str, flags: &str) {
    let dir = Workdir::new();
    let members = format!("void priv_init() {{ {class}.main(null); }}");
    dir.write(&format!("{class}.java"), source).write("Mine.java", strategy("Mine", &members));
    if !dir.build("Mine.java", "bot.wasm") {
        return;
    }
    let mut java = dir.program("java");
    java.args(["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]);
    // Otherwise hot code throws one shared exception, which then cannot suppress itself.
    java.arg("-XX:-OmitStackTraceInFastThrow");
    let jvm = Ran::of(java.arg(format!("{class}.java")));
    let record = first_player(&dir, flags);
    assert!(record["players"][0]["fault"].is_null(), "{}", record["players"][0]["fault"]);
    assert_eq!(log_of(&record, 0), jvm.ok().lines().collect::<Vec<_>>());
}

#[test]
fn ordinary_java_does_what_it_does_on_the_jvm() {
    prints_what_the_jvm_prints("Ordinary", include_str!("../bots/java/Ordinary.java"), "");
}

#[test]
fn garbage_is_collected_inside_the_memory_limit() {
    prints_what_the_jvm_prints("Garbage", include_str!("../bots/java/Garbage.java"), "--bank 10G");
}

/// A statement of tries, loops and jumps. `step` notes where it is, and now and then throws.
fn tangle(random: &mut TestRng, depth: u32, is_in_loop: bool) -> String {
    let mark = random.next_u32() % 1000;
    let mut inner = |is_in_loop| tangle(random, depth - 1, is_in_loop);
    match if depth == 0 { mark % 4 } else { 4 + mark % 7 } {
        0 if is_in_loop => {
            format!("if (step({mark}) % 3 == 0) {};", ["break", "continue"][mark as usize / 4 % 2])
        }
        1 => format!("if (step({mark}) % 9 == 0) return sum;"),
        0..=3 => match mark / 4 % 4 {
            0 => format!("sum += step({mark}) + a[0];"),
            1 => format!("a = new int[] {{step({mark})}};"),
            2 => format!(
                "{{ int[] old = a; a = new int[] {{sum++}}; sum += step({mark}) - old[0]; }}"
            ),
            _ => format!("step(a[step({mark}) % 3 / 2] & 7);"),
        },
        4 => format!("{} {}", inner(is_in_loop), inner(is_in_loop)),
        5 => format!("for (int i{depth} = 0; i{depth} < 3; i{depth}++) {{ {} }}", inner(true)),
        6 => format!("try {{ {} }} finally {{ {} }}", inner(is_in_loop), inner(is_in_loop)),
        7 => format!("try (Lock l{depth} = () -> step({mark})) {{ {} }}", inner(is_in_loop)),
        8 => format!("synchronized (Tangle.class) {{ {} }}", inner(is_in_loop)),
        _ => {
            let [body, narrow, wide] = [(); 3].map(|()| inner(is_in_loop));
            let wide = format!("catch (RuntimeException e{depth}) {{ sum *= 3; {wide} }}");
            let wide = if mark.is_multiple_of(2) { &wide } else { "" };
            format!(
                "try {{ {body} }} catch (ArithmeticException e{depth}) {{ sum++; {narrow} }} {wide}"
            )
        }
    }
}

#[test]
fn seeded_tangles_of_try_catch_and_finally_run_as_on_the_jvm() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut methods, mut calls) = (String::new(), String::new());
    for number in 0..60 {
        let body = tangle(&mut random, 2 + number % 3, false);
        methods += &format!(
            "static int m{number}() {{ int sum = 0; int[] a = {{1}}; {body} return sum + a[0]; }}\n"
        );
        calls += &format!("show(Tangle::m{number});\n");
    }
    let source = format!(
        "class Tangle {{
           interface Lock extends AutoCloseable {{ void close(); }}
           static int path = 1;
           static int step(int mark) {{
             path = (path * 31 + mark) % 1000003;
             if (path % 7 == 0) throw new IllegalStateException();
             return path / (path % 5);
           }}
           static void show(java.util.function.IntSupplier method) {{
             long all = 0;
             for (int run = 0; run < 40; run++) {{
               try {{ all = all * 7 + method.getAsInt(); }}
               catch (RuntimeException e) {{ all += e.getClass().getName().length(); }}
             }}
             System.out.println(all + \" \" + path);
             path = 1;
           }}
           public static void main(String[] arguments) {{ {calls} }}
           {methods}
         }}"
    );
    prints_what_the_jvm_prints("Tangle", &source, "");
}

#[test]
fn an_index_out_of_bounds_is_named_although_the_bot_never_names_it() {
    let dir = Workdir::new();
    let members = "int[] none = {}; void priv_init() { \
                   try { none[1]++; } catch (Exception e) { System.out.println(e); } none[2]++; }";
    if dir.write("Mine.java", strategy("Mine", members)).build("Mine.java", "bot.wasm") {
        let (record, name) = (first_player(&dir, ""), "java.lang.ArrayIndexOutOfBoundsException");
        assert_eq!(log_of(&record, 0), [name]);
        let message = &record["players"][0]["fault"]["message"];
        assert_has(message.as_str().unwrap(), &[name, "at Mine.priv_init (Mine.java:1)"]);
    }
}

/// Each class with its name, from the line that starts it to its closing brace.
fn classes_of(page: &str) -> Vec<(&str, &str)> {
    let class = |(start, _)| {
        let text: &str = &page[start + 1..];
        let mut depth = 0;
        let end = text.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            character == '}' && depth == 0
        });
        (text.split(' ').nth(1).unwrap(), &text[..=end.unwrap()])
    };
    page.match_indices("\nclass ").map(class).collect()
}

#[test]
fn the_pages_strategies_bet_as_the_built_ins_of_their_names() {
    let Some(page) = beside_checkout("sources/numfield-page.txt") else { return };
    let (dir, page) = (Workdir::new(), fs::read_to_string(page).unwrap());
    let classes = classes_of(&page);
    assert_eq!(classes.len(), 7);
    for (name, text) in &classes {
        dir.write(&format!("{name}.java"), text);
    }
    for (name, _) in classes {
        if !dir.build(&format!("{name}.java"), "bot.wasm") {
            return;
        }
        let built_in = name.replace("StratConst", "const1").to_lowercase();
        for seed in 1..=3 {
            let rounds = |bot: &str| {
                let flags = format!("--game numfield --set score=999 --seed {seed}");
                let record = dir.json(&format!("play {bot} random11 shark5 nihilist {flags}"));
                assert!(record["players"][0]["fault"].is_null(), "{name}: {record}");
                record["rounds"].clone()
            };
            let java = rounds("bot.wasm");
            if name == "Random11" {
                let bets = java.as_array().unwrap().iter().map(|round| round["bets"][0].as_i64());
                let bets: std::collections::BTreeSet<_> =
                    bets.flatten().filter(|&it| it > 0).collect();
                assert_eq!(Vec::from_iter(bets), Vec::from_iter(1..=11));
            } else {
                assert_eq!(java, rounds(&built_in), "{name}, seed {seed}");
            }
        }
    }
}

#[test]
fn what_cannot_work_is_a_build_error_that_names_it() {
    let cases: [(&str, &[&str]); 5] = [
        (
            "void priv_init() { new java.util.Scanner(\"1\").nextInt(); }",
            &["Mine.java:1: error: java.util.Scanner", "is not in the Java library"],
        ),
        (
            "void priv_init() { System.out.println(new java.util.SplittableRandom(1).nextInt()); }",
            &["java.util.SplittableRandom cannot be used: it is not in the Java library"],
        ),
        ("void priv_init() { new Thread().start(); }", &["java.lang.Thread.start()"]),
        ("int a = nothing;", &["Mine.java:1: error: cannot find symbol"]),
        ("Mine(int seed) {}", &["Mine needs a constructor with no parameters"]),
    ];
    let dir = Workdir::new();
    for (members, saying) in cases {
        let Some(built) = dir.write("Mine.java", strategy("Mine", members)).try_build("Mine.java")
        else {
            return;
        };
        built.fails(1, saying);
    }
}

#[test]
fn a_maven_project_saved_on_windows_builds_and_names_its_lines() {
    let dir = Workdir::new();
    let members = "void priv_init() { System.out.println(Words.HELLO); Words.fail(0); }";
    let mine = format!("\u{feff}package my.bot;\r\n{}", strategy("Mine", members));
    let words = b"package my.bot;\r\nclass Words { static String HELLO = \"\xbc\xb8\xb4\xd9\";\r\n\
                  static int fail(int zero) { return 1 / zero; } }";
    let utf16: Vec<_> = mine.encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("mine/src/main/java/my/bot/Mine.java", utf16)
        .write("mine/src/main/java/my/bot/Words.java", words)
        .write("mine/src/test/java/my/bot/MineTest.java", "import org.junit.Test;");
    if !dir.build("mine", "bot.wasm") {
        return;
    }
    let record = first_player(&dir, "");
    assert_eq!(log_of(&record, 0), ["섯다"]);
    assert_has(
        record["players"][0]["fault"]["message"].as_str().unwrap(),
        &[
            "ArithmeticException: / by zero",
            "at my.bot.Words.fail (Words.java:3)",
            "Mine.priv_init",
        ],
    );
}

#[test]
fn the_compiler_is_not_kept_where_other_users_can_write() {
    let dir = Workdir::new();
    dir.write("Mine.java", strategy("Mine", ""));
    if dir.try_build("Mine.java -o bot.wasm").is_none() {
        return;
    }
    let setup = "mkdir -m 777 open && export SUTDA_HOST_CACHE=open";
    dir.run_after(setup, "build Mine.java -o bot.wasm").ok();
    assert_eq!(fs::read_dir(dir.path("open")).unwrap().count(), 0);
}

#[test]
fn a_folder_may_have_its_own_base_class_and_tests() {
    let dir = Workdir::new();
    let base = fs::read_to_string(repo("guest-sdk/java/sdk/Strategy.java"));
    let base = base.unwrap().trim_end().strip_suffix('}').unwrap().to_owned() + "int own = 17; }";
    dir.write("mine/src/test/java/MineTest.java", strategy("MineTest", ""))
        .write("mine/src/main/java/Strategy.java", base)
        .write(
            "mine/src/main/java/Mine.java",
            strategy("Mine", "void priv_init() { System.out.println(own); }"),
        );
    if dir.build("mine", "bot.wasm") {
        assert_eq!(log_of(&first_player(&dir, ""), 0), ["17"]);
    }
}
