//! `cargo xtask bench [PART...]`: every figure in docs/performance.md, languages.md,
//! equal-work.md, grading-reference.md and operating-reference.md.

#[path = "../../tests/common/mod.rs"]
mod common;

mod bare;
mod cluster;
mod grading;
mod kernels;
mod ladder;
mod languages;
mod load;
mod pipes;
mod plugin;
mod python;
mod speed;
mod storage;
mod worst;

use std::time::Instant;

const PARTS: [(&str, fn()); 14] = [
    ("speed", speed::against_others),
    ("python", python::from_source),
    ("plugin", plugin::cost_of_a_step),
    ("duplicate", speed::duplicate_deals),
    ("storage", storage::bytes_for_each_game),
    ("worst", worst::slowest_bots),
    ("languages", languages::costs),
    ("kernels", kernels::rates),
    ("twins", kernels::twins),
    ("class", grading::class_of_40),
    ("large-class", grading::scripts),
    ("workers", cluster::workers),
    ("ladder", ladder::busy_threads),
    ("load", load::pages),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(wanted.iter().all(|part| names.contains(&part.as_str())), "the parts are {names:?}");
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            println!("\n## {name}\n");
            sutda_sandbox::game_thread().spawn(part).unwrap().join().unwrap();
        }
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// Measures both by turns, so that a drifting machine affects them alike, and prints the medians.
fn compare(
    what: &str,
    unit: &str,
    pairs: usize,
    mut ours: impl FnMut() -> f64,
    mut other: impl FnMut() -> f64,
) {
    let runs: Vec<_> = (0..pairs).map(|_| (ours(), other())).collect();
    let of = |part: fn(&(f64, f64)) -> f64, share| quantile(runs.iter().map(part).collect(), share);
    let [least, median, most] = [0.0, 0.5, 1.0].map(|share| of(|(a, b)| a / b, share));
    let (ours, other) = (of(|run| run.0, 0.5), of(|run| run.1, 0.5));
    println!(
        "{what}: {ours:.1} against {other:.1} {unit}; ratio {median:.2} ({least:.2} to {most:.2}, {pairs} pairs)"
    );
}
