//! Go bots, beyond what every language does.

use crate::common::{Workdir, assert_has, log_of};

/// `start` is on line 4, and runs when the game starts.
fn bot(imports: &str, start: &str) -> String {
    format!(
        "package main\nimport (\"sutdahost/sutda\"; {imports})\ntype Mine struct{{ sutda.Base }}\n\
         func (Mine) OnGameStart(data sutda.GameStart) {{ {start} }}\n\
         func (Mine) OnTurnStart(data sutda.TurnStart) sutda.Turn {{ return data.Call() }}\n\
         func main() {{ sutda.Play(Mine{{}}) }}\n"
    )
}

#[test]
fn every_way_to_panic_is_a_crash_with_its_message_and_line() {
    let dir = Workdir::new();
    let start = "switch data.Rounds { case 1: _ = []int{}[data.Rounds]; \
                 case 2: var none *Mine; none.OnGameStart(data); \
                 case 3: go func() { panic(\"elsewhere\") }(); time.Sleep(1000); \
                 case 4: <-make(chan int) }";
    if !dir.write("bot.go", bot("\"time\"", start)).build("bot.go", "bot.wasm") {
        return;
    }
    let causes = ["index out of range [1]", "nil pointer", "panicked: elsewhere", "deadlock"];
    for (rounds, cause) in (1..).zip(causes) {
        let record = dir.json(&format!("play bot.wasm --set rounds={rounds}"));
        let fault = &record["players"][0]["fault"];
        assert_eq!((&fault["kind"], &fault["line"]), (&"crash".into(), &4.into()), "{fault}");
        assert_has(fault["message"].as_str().unwrap(), &[cause, "(bot.go:4)", "OnGameStart"]);
    }
}

#[test]
fn a_panic_before_main_has_its_line_too() {
    let dir = Workdir::new();
    let source =
        bot("", "") + "var table = build(3)\nfunc build(at int) int { return []int{1}[at] }";
    if dir.write("bot.go", source).build("bot.go", "bot.wasm") {
        let fault = &dir.json("play bot.wasm")["players"][0]["fault"];
        assert_eq!((&fault["kind"], &fault["line"]), (&"crash".into(), &8.into()), "{fault}");
        assert_has(fault["message"].as_str().unwrap(), &["index out of range [3]", "(bot.go:8)"]);
    }
}

#[test]
fn a_module_of_ones_own_builds_with_packages_data_goroutines_and_garbage() {
    let dir = Workdir::new();
    let words =
        "\u{feff}package words\r\nimport _ \"embed\"\r\n//go:embed hello.txt\r\nvar Hello string";
    let start = "done := make(chan int); go func() { sum := 0; for size := range 300 { \
                 sum += len(strings.Repeat(\"x\", 1<<20+size)) >> 20 }; done <- sum }(); \
                 fmt.Println(words.Hello, <-done)";
    let module = "module example.test/sutdahost-bot\n\ngo 1.24\n";
    dir.write("mine/go.mod", module)
        .write(
            "mine/cmd/bot/main.go",
            bot("\"fmt\"; \"strings\"; \"example.test/sutdahost-bot/words\"", start),
        )
        .write(
            "mine/words/words.go",
            Vec::from_iter(words.encode_utf16().flat_map(u16::to_le_bytes)),
        )
        .write("mine/words/hello.txt", "섯다");
    if dir.build("mine", "bot.wasm") {
        assert_eq!(log_of(&dir.json("play bot.wasm --set rounds=1"), 0), ["섯다 300"]);
        assert_eq!(dir.read("mine/go.mod"), module);
    }
}

#[test]
fn the_hooks_may_be_in_a_package_that_main_imports() {
    let dir = Workdir::new();
    let hooks = bot("", "").replace("package main", "package plan").replace("func main", "func Go");
    let main = "package main\nimport (\"bot/plan\"; \"sutdahost/sutda\")\n\
                func main() { sutda.Play(plan.Mine{}) }";
    dir.write("mine/plan/plan.go", hooks.replace("OnGameStart", "onGameStart"));
    let Some(built) = dir.write("mine/main.go", main).try_build("mine") else { return };
    built.ok();
    assert_has(&built.stderr, &["never calls onGameStart"]);
    assert!(dir.json("play mine.wasm")["players"][0]["fault"].is_null());
}

#[test]
fn a_program_that_names_no_bot_is_told_so() {
    let dir = Workdir::new();
    let Some(built) = dir.write("plain.go", "package main\nfunc main() {}").try_build("plain.go")
    else {
        return;
    };
    built.fails(1, &["`main` must pass a bot"]);
    let source =
        bot("", "").replace("sutda.Play(Mine{})", "").replace("OnGameStart", "onGameStart");
    let built = dir.write("bot.go", source).run("build bot.go");
    built.ok();
    assert_has(&built.stderr, &["never calls onGameStart; in Go the hook is OnGameStart"]);
    let fault = &dir.json("play bot.wasm")["players"][0]["fault"];
    assert_has(fault["message"].as_str().unwrap(), &["without calling the game's Play"]);
}
