//! How long a class takes, with every default and an empty cache.

use std::net::TcpListener;

use crate::common::class::{moodle_folder, tweaked, write_class_of_40};
use crate::common::{Ran, Workdir};
use crate::seconds;

pub fn class_of_40() {
    let (dir, server) = (Workdir::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    write_class_of_40(&dir, server.local_addr().unwrap().port());
    let line = "download.zip --roster roster.csv";
    grade(&dir, "40 students", line);
    grade(&dir, "the same again", line);
}

pub fn scripts() {
    let times = [40, 400].map(|students| {
        let dir = Workdir::new();
        let write = |number: usize, version: usize| {
            let (language, file) =
                [("js", "bot.js"), ("ts", "bot.ts"), ("js", "bot.js"), ("python", "bot.py")]
                    [number % 4];
            let code = tweaked(language, number) + &"\n".repeat(version);
            dir.write(&format!("download/{}/{file}", moodle_folder(number)), code);
        };
        (0..students).for_each(|number| write(number, 0));
        let first = grade(&dir, &format!("{students} scripts"), "download");
        write(0, 1);
        grade(&dir, "after one late fix", "download");
        first
    });
    println!("ten times the scripts take {:.1} times as long", times[1] / times[0]);
}

fn grade(dir: &Workdir, what: &str, arguments: &str) -> f64 {
    let line = format!("grade {arguments} --baseline level2 --out out --json");
    let mut command = dir.command(line.split(' '));
    let mut ran = None;
    let time = seconds(|| ran = Some(Ran::of(command.env("SUTDA_HOST_CACHE", dir.path("cache")))));
    let grades = ran.unwrap().json();
    println!("{what}: {time:.0} s, playing {} of {} games", grades["played_now"], grades["games"]);
    time
}
