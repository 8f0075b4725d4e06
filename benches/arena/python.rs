//! Python from its source: after an edit, against CPython over pipes, and in a large field.

use std::cell::Cell;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::common::{Ran, Running, Workdir, repo};
use crate::speed::{FULL_LENGTH, PAIRS};
use crate::{compare, pipes, seconds};

const ENTRANTS: usize = 100;

pub fn from_source() {
    let dir = Workdir::new();
    for bot in ["caller.js", "caller.py"] {
        dir.copy(&format!("benches/arena/{bot}")).run(&format!("play {bot} level1")).ok();
    }
    after_an_edit(&dir);
    against_pipes(&dir);
    large_field(&dir);
}

fn edited(dir: &Workdir, bot: &str, number: usize) -> String {
    format!("{}\nedit = {number}\n", dir.read(bot))
}

fn after_an_edit(dir: &Workdir) {
    let edits = Cell::new(0);
    let millis = |bot: &str| {
        dir.write(&format!("edited/{bot}"), edited(dir, bot, edits.replace(edits.get() + 1)));
        seconds(|| dir.run(&format!("play edited/{bot} level1 {FULL_LENGTH}")).ok().len()) * 1000.0
    };
    let what = "An edited Python bot's first game against a JavaScript one's";
    compare(what, "ms", 41, || millis("caller.py"), || millis("caller.js"));
}

fn against_pipes(dir: &Workdir) {
    // `python3` may be a version manager's script, whose own start would flatter the product.
    let found = Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let cpython = || {
        let mut python = Command::new(found.ok().trim());
        python.args(["-B", "-S", &repo("benches/arena/python_bot.py")]);
        python
    };
    let line = format!("match caller.py caller.py --games 300 --jobs 1 {FULL_LENGTH}");
    compare(
        "Python bots against CPython over pipes",
        "games a second",
        PAIRS,
        || 300.0 / seconds(|| dir.run(&line).ok().len()),
        || pipes::rate(12, &cpython),
    );
}

fn large_field(dir: &Workdir) {
    for number in 0..ENTRANTS {
        dir.write(&format!("in/{number}.py"), edited(dir, "caller.py", number));
    }
    let mut command = dir.command(["tournament", "in", "--games", "2"]);
    command.env("SUTDA_HOST_CACHE", dir.path("empty-cache")).stdout(Stdio::null());
    let mut run = Running(command.spawn().unwrap());
    let (mut children, mut peak) = (Vec::new(), 0);
    while let Some(so_far) = run.memory("VmHWM") {
        peak = so_far;
        children.extend(run.children());
        children.dedup();
        thread::sleep(Duration::from_millis(20));
    }
    assert!(run.0.wait().unwrap().success());
    let (compiles, mebibytes) = (children.len(), peak / 1024);
    println!(
        "{ENTRANTS} Python entrants and an empty cache: {compiles} compile, {mebibytes} MiB at most"
    );
}
