//! The command that plays one game again.

use std::path::Path;

use sutda_project::CONTEST_FILE;
use sutda_rules::{Catalogue, Conditions, Limits, Purpose, Seed, Settings, Terms};

use crate::output::quoted;

/// It spells out every condition that is not the default, so it outlasts a change to any file.
pub fn play_command(conditions: &Conditions, seed: &Seed, bots: &[String]) -> String {
    let Conditions { game, settings, limits, terms, .. } = conditions;
    let mut words = vec!["sutda-host".to_owned(), "play".to_owned()];
    words.extend(
        bots.iter().map(|bot| if bot.starts_with('-') { format!("./{bot}") } else { bot.clone() }),
    );
    words.extend(Path::new(CONTEST_FILE).exists().then(|| "--no-config".to_owned()));
    let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
    if game != Catalogue::built_in().default_game() {
        flag("--game", game.typed().to_owned());
    }
    let usual = Settings::defaults(game, Purpose::Practice);
    for (changed, _) in settings.iter().zip(usual.iter()).filter(|(set, usual)| set != usual) {
        flag("--set", format!("{}={}", changed.0, changed.1));
    }
    if *terms != Terms::default() {
        flag("--terms", terms.to_string());
    }
    let usual = Limits::default().flags();
    for (name, value) in limits.flags().into_iter().filter(|limit| !usual.contains(limit)) {
        flag(name, value.to_string());
    }
    flag("--seed", seed.to_string());
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}
