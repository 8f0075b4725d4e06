//! What the kernels of benches/kernels cost in each language.

use std::collections::BTreeMap;

use super::{Workdir, log_of, repo};

/// Each folder of benches/kernels with its main file. The rest are measured against the first.
pub const LANGUAGES: [(&str, &str); 4] =
    [("cpp", ""), ("rust", "bot.rs"), ("javascript", "bot.js"), ("python", "bot.py")];
pub const SCRIPTS: [&str; 2] = ["javascript", "python"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An ordinary kernel that the multiple is fitted to.
    Fitted,
    /// An ordinary kernel that only tests the multiple.
    HeldOut,
    /// It leans on built-ins, which are compiled code in every language.
    BuiltIn,
}

pub const KERNELS: [(&str, Role); 24] = [
    ("minimax", Role::Fitted),
    ("flood", Role::Fitted),
    ("tour", Role::Fitted),
    ("sieve", Role::Fitted),
    ("knapsack", Role::Fitted),
    ("edits", Role::Fitted),
    ("pairs", Role::Fitted),
    ("table", Role::Fitted),
    ("cards", Role::Fitted),
    ("playouts", Role::Fitted),
    ("bodies", Role::Fitted),
    ("matrix", Role::Fitted),
    ("words", Role::Fitted),
    ("runs", Role::Fitted),
    ("queens", Role::HeldOut),
    ("rising", Role::HeldOut),
    ("trigrams", Role::HeldOut),
    ("race", Role::HeldOut),
    ("logistic", Role::HeldOut),
    ("palindromes", Role::HeldOut),
    ("sort", Role::BuiltIn),
    ("factorial", Role::BuiltIn),
    ("find", Role::BuiltIn),
    ("inserts", Role::BuiltIn),
];

/// The kernels' bots, ready to play.
pub struct Suite(Workdir);

/// Fuel by language and kernel.
pub struct Costs(BTreeMap<(&'static str, String), f64>);

impl Suite {
    /// `None` if a toolchain is missing.
    pub fn build() -> Option<Suite> {
        let dir = Workdir::new();
        let mut compiled = LANGUAGES.iter().filter(|(language, _)| !SCRIPTS.contains(language));
        let is_built = compiled.all(|&(language, main)| {
            dir.build(&source(language, main), &format!("{language}.wasm"))
        });
        is_built.then_some(Suite(dir))
    }

    /// It panics unless every language gets the same answers, which shows that they did the same.
    pub fn costs(&self, terms: &str) -> Costs {
        let (mut costs, mut answers) = (BTreeMap::new(), BTreeMap::new());
        for (language, main) in LANGUAGES {
            let bot = match SCRIPTS.contains(&language) {
                true => source(language, main),
                false => format!("{language}.wasm"),
            };
            let record = self.0.json(&format!(
                "play {bot} --game combo --set turns={} --fuel 100B --terms {terms} --seed 1",
                KERNELS.len()
            ));
            assert!(record["players"][0]["fault"].is_null(), "{}", record["players"][0]);
            for line in log_of(&record, 0) {
                let [kernel, answer, fuel] = line.split(' ').collect::<Vec<_>>()[..] else {
                    panic!("{language} logged {line:?}");
                };
                let first = answers.entry(kernel.to_owned()).or_insert(answer.to_owned());
                assert_eq!(first, answer, "{kernel} in {language}");
                costs.insert((language, kernel.to_owned()), fuel.parse().unwrap());
            }
        }
        Costs(costs)
    }
}

impl Costs {
    /// As a multiple of what C++ pays.
    pub fn ratio(&self, language: &'static str, kernel: &str) -> f64 {
        let fuel = |language| self.0[&(language, kernel.to_owned())];
        fuel(language) / fuel(LANGUAGES[0].0)
    }

    pub fn ratios(&self, language: &'static str, roles: &[Role]) -> Vec<f64> {
        let kernels = KERNELS.iter().filter(|(_, role)| roles.contains(role));
        kernels.map(|(kernel, _)| self.ratio(language, kernel)).collect()
    }

    /// From costs under `equal-fuel`: the multiple that leaves scripts level with C++ on the whole.
    pub fn fitted_multiple(&self) -> f64 {
        geometric_mean(&SCRIPTS.map(|script| geometric_mean(&self.ratios(script, &[Role::Fitted]))))
    }
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

fn source(language: &str, main: &str) -> String {
    repo(&format!("benches/kernels/{language}/{main}"))
}
