//! How long bad bots hold the host, at the default limits.

use std::fs;

use crate::common::{Workdir, repo, wasm};
use crate::seconds;

pub fn slowest_bots() {
    let dir = Workdir::new();
    let mut times = Vec::new();
    for folder in ["scripts", "wasm"] {
        for path in fs::read_dir(repo(&format!("tests/bots/{folder}")))
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let (source, name) = (
                fs::read_to_string(&path).unwrap(),
                path.file_name().unwrap().to_str().unwrap().replace(".wat", ".wasm"),
            );
            dir.write(&name, if folder == "wasm" { wasm::bot(&source) } else { source.into() });
            times.push((seconds(|| dir.run(&format!("play {name}")).ok().len()), name));
        }
    }
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "the slowest verdicts of {} misbehaving bots, in seconds: {:.1?}",
        times.len(),
        &times[..5]
    );

    dir.write("slow.wasm", wasm::bot(include_str!("../../tests/bots/worst-legal.wat")));
    dir.write("collector.wasm", wasm::bot(include_str!("../../tests/bots/worst-collector.wat")));
    let tournament = |bot| format!("tournament {bot} level1 level2 level3 --json");
    for line in ["play slow.wasm", &tournament("slow.wasm"), &tournament("collector.wasm")] {
        let mut said = String::new();
        let time = seconds(|| {
            let ran = dir.run(line);
            said =
                if ran.code == Some(0) { ran.json()["rejected"].to_string() } else { ran.stderr };
        });
        println!("{line}: {time:.1} s, {}", said.trim());
    }
}
