//! `new`: a starter bot.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sutda_project::{CONTEST_FILE, RULES_FILE};
use sutda_rules::{Catalogue, GameInfo};
use sutda_sandbox::FileKind;
use sutda_toolchains::{LANGUAGES, Language};

use crate::conditions::{self, Config, ConfigFlags};
use crate::output::{self, quoted, usage};
use crate::{bots, names};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write it in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language: js, ts, rust, c, cpp, python, java or go
    #[arg(long, default_value = "js", value_parser = language)]
    lang: &'static Language,
    /// The game: sutda, numfield, combo, or the folder of a plug-in game [default: the contest's, or sutda]
    #[arg(long, value_name = "NAME_OR_PATH", value_parser = crate::flags::game)]
    game: Option<Arc<GameInfo>>,
    #[command(flatten)]
    config: ConfigFlags,
}

fn language(name: &str) -> Result<&'static Language> {
    let names: Vec<_> = LANGUAGES.iter().map(|language| language.name).collect();
    Language::named(name).with_context(|| format!("the languages are {}", names.join(", ")))
}

pub fn run(Args { folder, lang, game, config }: &Args) -> Result<()> {
    let file = config.read()?;
    let game = &conditions::game_of(game.as_ref(), file.as_ref());
    if let Some(other) = file.as_ref().filter(|config| config.file.game != *game) {
        let (path, theirs) = (other.path.display(), &other.file.game.name);
        return Err(usage(format_args!(
            "{path} is for {theirs}, not {}; leave out --game, or use --no-config in place of the file",
            game.name
        )));
    }
    let copy = folder.join(CONTEST_FILE);
    let is_elsewhere = |file: &&Config| copy.canonicalize().ok() != file.path.canonicalize().ok();
    let contest = file.as_ref().filter(is_elsewhere).map(|it| it.file.portable_text());
    let package = sutda_plugin::package_name(&game.name);
    let mut extra = Vec::from_iter(contest.as_ref().map(|text| (CONTEST_FILE, text.as_bytes())));
    if let Some(plugin) = &game.plugin {
        extra.push((RULES_FILE, plugin.rules.as_bytes()));
        extra.extend(contest.is_some().then_some((&*package, &*plugin.package)));
    }
    let main_file = sutda_toolchains::write_starter(folder, lang, game, &extra)?;
    let mut bot = quoted(&main_file.to_string_lossy());
    let mut flags = String::new();
    if file.is_some() {
        write!(flags, " --config {}", quoted(&copy.to_string_lossy()))?;
    } else if Path::new(CONTEST_FILE).exists() {
        flags += " --no-config";
    }
    if file.is_none() && game != Catalogue::built_in().default_game() {
        write!(flags, " --game {}", quoted(game.typed()))?;
    }
    output::print(|out| {
        writeln!(out, "Wrote a {} bot in {}. Edit {bot}, then:\n", game.title, lang.title)?;
        if FileKind::of(&main_file).is_none() {
            bot = quoted(&(names::in_folder(&main_file) + ".wasm"));
            writeln!(out, "  sutda-host build {} -o {bot}", quoted(&folder.to_string_lossy()))?;
        }
        writeln!(out, "  sutda-host play {bot}{flags}")?;
        let opponent = bots::usual_opponent(game, bot.as_ref());
        writeln!(out, "  sutda-host match {bot} {}{flags}", opponent.display())?;
        if game.plugin.is_some() {
            writeln!(out, "\nThe rules are in {}.", folder.join(RULES_FILE).display())?;
        }
        if let Some(test) = lang.example_test_for(game) {
            let folder = quoted(&folder.to_string_lossy());
            writeln!(out, "\nTo run its unit test, in {folder}:\n\n  {}", test.command)?;
        }
        Ok(())
    })
}
