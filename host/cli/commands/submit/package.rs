//! From a BOT on the command line to the one file that an arena takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sutda_class::{SentSource, Starters, choose};
use sutda_project::Project;
use sutda_rules::{Catalogue, GameInfo, quantity};
use sutda_toolchains::Source;

use crate::bots::BotFile;
use crate::names;
use crate::output::{note, usage};
use crate::sent::read_sent;

pub struct Package {
    pub game: Arc<GameInfo>,
    pub bot_name: String,
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// What may help if the arena refuses it.
    pub hint: Option<&'static str>,
}

impl Package {
    /// Source is compiled here, unless its language is among those that the arena `builds`.
    pub fn of(path: &Path, game: Option<&Arc<GameInfo>>, builds: &[String]) -> Result<Package> {
        let default_game = Catalogue::built_in().default_game();
        let Some(source) = Source::find(path).ok().filter(|it| it.language.is_compiled()) else {
            return Package::of_playable(path, game);
        };
        let game = Arc::clone(game.or(source.game()).unwrap_or(default_game));
        let main_file = in_real_folder(&source.main_file);
        let bot_name = match path.is_dir() {
            true => names::of_sources(&path.canonicalize()?, &main_file),
            false => names::in_folder(&main_file),
        };
        let (file_name, bytes, hint) = if !builds.iter().any(|name| name == source.language.name) {
            note(format_args!(
                "compiling the {} here, and sending the .wasm",
                source.language.title
            ));
            ("bot.wasm".to_owned(), source.build(&game)?, None)
        } else if path.is_dir() {
            let hint = "the arena has only the standard library and the SDK; --build-here uses your own compiler";
            ("source.zip".to_owned(), zip_of_source(path, &source, &game)?, Some(hint))
        } else {
            let hint = "only that one file was sent; if the bot has more, name its folder";
            let file = BotFile::read(String::new(), path)?;
            (file.file_name(), file.bytes, Some(hint))
        };
        Ok(Package { game, bot_name, file_name, bytes, hint })
    }

    fn of_playable(path: &Path, game: Option<&Arc<GameInfo>>) -> Result<Package> {
        let default_game = Catalogue::built_in().default_game();
        let named = || Source::find(path).ok()?.game();
        let guess = game.or_else(named).unwrap_or(default_game);
        let file = BotFile::find(guess, path)?;
        ensure!(
            file.params.is_empty(),
            usage("an arena takes no parameters; make them the bot's defaults")
        );
        if let Some(problem) = file.problem() {
            bail!("{}: {problem}", file.label);
        }
        let game = Arc::clone(game.or_else(|| file.game_named(guess)).unwrap_or(guess));
        let paths: Vec<_> = file.files(&game).into_keys().collect();
        if paths.len() > 1 {
            mention_files(&paths);
        }
        Ok(Package {
            bot_name: names::in_folder(&in_real_folder(&file.path)),
            file_name: file.file_name(),
            bytes: file.bytes,
            game,
            hint: None,
        })
    }
}

fn zip_of_source(folder: &Path, source: &Source, game: &GameInfo) -> Result<Vec<u8>> {
    let shown = || folder.display().to_string();
    let sent = read_sent(folder).with_context(shown)?;
    sent.notes.iter().for_each(note);
    let given = &Starters::built_in();
    let main_file = source.main_file.strip_prefix(folder).unwrap_or(&source.main_file);
    let main_file = sutda_system::files::with_slashes(main_file);
    let choice = choose(&sent, game, given, Some(&main_file)).with_context(shown)?;
    let mut source =
        SentSource::of(&sent, &choice.file, &choice.rivals, given).with_context(shown)?;
    source.keep_only_what_is_used();
    mention_files(&Vec::from_iter(source.project.files.keys().cloned()));
    Ok(Project { main: source.main_file, files: source.project.files, notes: Vec::new() }.to_zip())
}

/// A stock name such as `bot.js` gives way to its folder's, however the path was typed.
fn in_real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(file)).canonicalize();
    let found = folder.ok().filter(|_| file.is_file()).zip(file.file_name());
    found.map_or_else(|| file.to_owned(), |(folder, name)| folder.join(name))
}

/// They leave the machine, so their author should see which they are.
fn mention_files(paths: &[String]) {
    let names: Vec<_> = paths.iter().map(String::as_str).collect();
    let count = quantity::counted(names.len() as u64, "file");
    note(format_args!("sending {count}: {}", crate::record_files::listed(&names)));
}
