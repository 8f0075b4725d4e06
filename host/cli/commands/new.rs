//! `new`: a starter bot.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use sutda_rules::{Catalogue, GameInfo};
use sutda_sandbox::FileKind;
use sutda_toolchains::{LANGUAGES, Language};

use crate::names;
use crate::output::{self, quoted};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write it in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language: js, ts, rust, c, cpp or python
    #[arg(long, default_value = "js", value_parser = language)]
    lang: &'static Language,
    /// The game: sutda, numfield or combo
    #[arg(long, default_value = "sutda", value_parser = crate::flags::game)]
    game: Arc<GameInfo>,
}

fn language(name: &str) -> Result<&'static Language> {
    let names: Vec<_> = LANGUAGES.iter().map(|language| language.name).collect();
    Language::named(name).with_context(|| format!("the languages are {}", names.join(", ")))
}

pub fn run(Args { folder, lang, game }: &Args) -> Result<()> {
    let main_file = sutda_toolchains::write_starter(folder, lang, game)?;
    let mut bot = quoted(&main_file.to_string_lossy());
    let game_flag = if game == Catalogue::built_in().default_game() {
        String::new()
    } else {
        format!(" --game {}", game.name)
    };
    output::print(|out| {
        writeln!(out, "Wrote a {} bot in {}. Edit {bot}, then:\n", game.title, lang.title)?;
        if FileKind::of(&main_file).is_none() {
            bot = quoted(&(names::in_folder(&main_file) + ".wasm"));
            writeln!(out, "  sutda-host build {} -o {bot}", quoted(&folder.to_string_lossy()))?;
        }
        writeln!(out, "  sutda-host play {bot}{game_flag}")?;
        writeln!(out, "  sutda-host match {bot} {}{game_flag}", game.sparring_partners[1])
    })
}
