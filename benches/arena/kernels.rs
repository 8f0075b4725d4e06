//! The multiple of `equal-work`, and how near it comes. Fuel is exact, so nothing here is timed.

use sutda_sandbox::Prices;

use crate::common::kernels::{Costs, KERNELS, LANGUAGES, Role, Suite, geometric_mean};
use crate::common::{Workdir, log_of, repo};

const TWIN_GAMES: u32 = 400;

pub fn rates() {
    let suite = Suite::build().expect("it needs the C++ and Rust toolchains");
    let costs = suite.costs("equal-fuel");
    println!("Fuel under equal-fuel, as a multiple of C++'s:\n");
    table(&costs, 0);
    let Prices { revision, compiled_multiple, .. } = Prices::RELEASED.last().unwrap();
    let fitted = costs.fitted_multiple();
    println!("\nThe fitted multiple is {fitted:.1}; prices-{revision} has {compiled_multiple}.\n");
    println!("The same under equal-work:\n");
    table(&suite.costs("equal-work"), 2);
}

fn table(costs: &Costs, decimals: usize) {
    let others = || LANGUAGES[1..].iter().map(|(language, _)| *language);
    let row = |name: &str, value: &dyn Fn(&'static str) -> f64| {
        let cell = |value: f64| format!("{value:.*}", if value < 10.0 { 2 } else { decimals });
        println!("| {name} | {} |", Vec::from_iter(others().map(value).map(cell)).join(" | "));
    };
    println!("| Kernel | {} |", Vec::from_iter(others()).join(" | "));
    for role in [Role::Fitted, Role::HeldOut, Role::BuiltIn] {
        for (kernel, _) in KERNELS.iter().filter(|(_, its)| *its == role) {
            row(kernel, &|language| costs.ratio(language, kernel));
        }
        row(&format!("**{role:?}**"), &|language| geometric_mean(&costs.ratios(language, &[role])));
    }
    let all = [Role::Fitted, Role::HeldOut, Role::BuiltIn];
    row("**All**", &|language| geometric_mean(&costs.ratios(language, &all)));
}

/// One search in three languages, each against each: first line for line, then in each one's idiom.
pub fn twins() {
    for source in ["benches/twins/climb", "bots/combo/reference/search"] {
        let dir = Workdir::new();
        let [cpp, js, py] = ["cpp", "js", "py"].map(|it| repo(&format!("{source}.{it}")));
        assert!(dir.build(&cpp, "twin.wasm"));
        for (terms, games) in [("equal-fuel", TWIN_GAMES / 10), ("equal-work", TWIN_GAMES)] {
            println!("{source} under {terms}");
            let bots = [("C++", "twin.wasm"), ("JavaScript", &js), ("Python", &py)];
            each_against_each(&dir, bots, &format!("--game combo --terms {terms} --seed 1"), games);
        }
    }
}

fn each_against_each(dir: &Workdir, bots: [(&str, &str); 3], flags: &str, games: u32) {
    for (language, bot) in bots {
        let log = log_of(&dir.json(&format!("play {bot} {flags}")), 0);
        println!("  {language} makes {} tries", log[1].split(' ').next().unwrap());
    }
    for [one, other] in [[0, 1], [0, 2], [1, 2]].map(|pair| pair.map(|at| bots[at])) {
        let summary = dir.json(&format!("match {} {} {flags} --games {games}", one.1, other.1));
        let first = &summary["players"][0];
        let (rate, interval) = (&first["win_rate"], &first["win_rate_ci"]);
        println!("  {} beats {} in {rate} {interval} of {games} games", one.0, other.0);
    }
}
