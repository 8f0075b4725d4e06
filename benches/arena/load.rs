//! The arena's pages under load, without builds and with them.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use crate::common::Workdir;
use crate::common::arena::{Answer, Server, create_contest};
use crate::common::class::{can_build_isolated, tweaked};
use crate::{quantile, seconds};

const BOT: &str = include_str!("caller.js");
const BURNER: &str = "function onTurnStart(d) { while (fuelLeft() > 500000) for (let i = 0; i < 300; i++); return sutda.call(d); }";
const COMPILED: [&str; 5] = ["c", "cpp", "rs", "go", "java"];

/// Users who each ask the same thing again and again.
struct Crowd<'a> {
    what: String,
    users: usize,
    pause: Duration,
    ask: Box<dyn Fn() -> Answer + Sync + 'a>,
}

pub fn pages() {
    println!("Without builds:");
    under_load(&[]);
    assert!(can_build_isolated(&COMPILED), "the toolchains are installed");
    println!("\nWith builds:");
    under_load(&COMPILED);
}

fn under_load(languages: &[&str]) {
    let dir = Workdir::new();
    let builds = if languages.is_empty() { "" } else { "--build-source" };
    let arena = &Server::start(&dir, &format!("--data data --ladder-games 1M {builds}"));
    create_contest(&dir, "--data data", "cup", "marks = ['level1', 'level2']");
    let token = arena.register("alice");
    for (file, code) in [("burner.js", BURNER), ("a.js", BOT), ("b.js", BOT)] {
        arena.submit(&token, file, code);
    }
    // No source may be one that the cache has seen.
    let edits = &AtomicU64::new(std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64);
    let crowd = |what: &str, users, route: &'static str, body: &'static str, pause| Crowd {
        what: what.to_owned(),
        users,
        pause: Duration::from_millis(pause),
        ask: Box::new(move || arena.send(route, &[], body)),
    };
    let mut crowds = vec![
        crowd("50 users, a game each second", 50, "POST /api/practice/game", BOT, 1000),
        crowd("one who burns all fuel, without a pause", 1, "POST /api/practice/game", BURNER, 0),
        crowd("the page", 1, "GET /", "", 100),
        crowd("the leaderboard", 1, "GET /api/leaderboard", "", 100),
        crowd("a contest's leaderboard", 1, "GET /api/leaderboard?contest=cup", "", 100),
    ];
    for &language in languages {
        let token = arena.register(language);
        let submit = move || {
            let source =
                format!("{}// {}\n", tweaked(language, 1), edits.fetch_add(1, Ordering::Relaxed));
            arena.enter(&token, "cup", &format!("mine.{language}"), source)
        };
        let what = format!("one who submits .{language} source, without a pause");
        crowds.push(Crowd { what, users: 1, pause: Duration::ZERO, ask: Box::new(submit) });
    }
    measure(arena, &crowds);
}

fn measure(arena: &Server, crowds: &[Crowd]) {
    let is_over = AtomicBool::new(false);
    let keep_asking = |crowd: &Crowd| {
        let mut answers = Vec::new();
        while !is_over.load(Ordering::Relaxed) {
            let mut status = 0;
            answers.push((seconds(|| status = (crowd.ask)().status) * 1000.0, status));
            thread::sleep(crowd.pause);
        }
        answers
    };
    thread::scope(|scope| {
        let threads = crowds.iter().map(|crowd| {
            Vec::from_iter((0..crowd.users).map(|_| scope.spawn(move || keep_asking(crowd))))
        });
        let threads: Vec<_> = threads.collect();
        for _ in 0..3 {
            let samples = (0..120).map(|_| {
                thread::sleep(Duration::from_millis(500));
                memory_of_descendants(arena.process.0.id())
            });
            let builds = samples.max().unwrap_or(0) / 1024;
            let [now, peak] =
                ["VmRSS", "VmHWM"].map(|field| arena.process.memory(field).unwrap_or(0) / 1024);
            println!(
                "the server holds {now} MiB, and has held {peak} MiB; its children held up to {builds} MiB"
            );
        }
        is_over.store(true, Ordering::Relaxed);
        for (Crowd { what, .. }, users) in crowds.iter().zip(threads) {
            let answers: Vec<_> = users.into_iter().flat_map(|user| user.join().unwrap()).collect();
            let served = answers.iter().filter(|(_, status)| *status < 300);
            let served: Vec<_> = served.map(|(millis, _)| *millis).collect();
            let [median, slow] = [0.5, 0.99].map(|share| quantile(served.clone(), share));
            let refused = answers.len() - served.len();
            println!(
                "{what}: {} requests, {refused} refused, median {median:.0} ms, 99th percentile {slow:.0} ms",
                answers.len()
            );
        }
    });
}

/// In KiB, without the files that builds keep in memory.
fn memory_of_descendants(process: u32) -> u64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let of_child = |child: u32| {
        let status = fs::read_to_string(format!("/proc/{child}/status")).unwrap_or_default();
        let own = status
            .split("VmRSS:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        own.unwrap_or(0) + memory_of_descendants(child)
    };
    String::from_iter(children).split_whitespace().flat_map(str::parse).map(of_child).sum()
}
