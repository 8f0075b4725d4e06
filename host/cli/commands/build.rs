//! `build`: one's own source to a component.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sutda_project::{Folder, Project, Syntax};
use sutda_rules::{Catalogue, Conditions, GameInfo, Purpose, quantity};
use sutda_sandbox::{FileKind, Sandbox};
use sutda_toolchains::{Source, game_named_in};

use crate::bots::BotFile;
use crate::output::{self, note, warn};
use crate::{flags, names};

#[derive(clap::Args)]
pub struct Args {
    /// A source file, a folder, or a zip of scripts. A compiler can run code, so build only your own
    path: PathBuf,
    /// Where to write the component [default: NAME.wasm]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The game [default: the one whose hooks the source has]
    #[arg(long, value_parser = crate::flags::game)]
    game: Option<Arc<GameInfo>>,
}

enum Input {
    /// It is gathered as for a game, and built into a copy of its runtime.
    Script(BotFile),
    Compiled(Source),
}

pub fn run(args: &Args) -> Result<()> {
    let default_game = Catalogue::built_in().default_game();
    let input = Input::find(&args.path, args.game.as_ref().unwrap_or(default_game))?;
    let (main_file, found) = match &input {
        Input::Script(file) => (&file.path, game_of_script(file, default_game)),
        Input::Compiled(source) => (&source.main_file, source.game()),
    };
    let game = args.game.as_ref().or(found).unwrap_or(default_game);
    let name = match input {
        _ if !args.path.is_dir() => names::stem(&args.path),
        Input::Script(_) => names::in_folder(main_file),
        Input::Compiled(_) => names::of_sources(&args.path, main_file),
    };
    let path = args.output.clone().unwrap_or_else(|| format!("{name}.wasm").into());
    output::check_not_source(&path, "--output")?;

    let sandbox = Sandbox::new(flags::default_options()?);
    let conditions = sandbox.parts().default_conditions(game, Purpose::Practice);
    let component = match &input {
        Input::Script(file) => standalone(&sandbox, &conditions, file)?,
        Input::Compiled(source) => source.build(game)?,
    };
    // It also leaves the bot in the cache, so that its first game starts at once.
    sandbox
        .admit(&conditions, &path.to_string_lossy(), &component)
        .context("what was built cannot play")?;
    output::write_file(&path, &component)?;
    note(format_args!(
        "wrote {}, a {} bot of {}",
        path.display(),
        game.title,
        quantity::size(component.len() as u64)
    ));
    Ok(())
}

impl Input {
    fn find(path: &Path, game: &GameInfo) -> Result<Input> {
        let has_script_bots = || {
            let roles = Folder::open(path).and_then(|folder| folder.roles());
            path.is_dir() && roles.is_ok_and(|roles| !roles.bots.is_empty())
        };
        match Source::find(path) {
            Ok(source) if Syntax::of(&source.main_file).is_none() => Ok(Input::Compiled(source)),
            Err(error) if FileKind::of(path) != Some(FileKind::Zip) && !has_script_bots() => {
                Err(error.into())
            }
            _ => Ok(Input::Script(BotFile::find(game, path)?)),
        }
    }
}

/// The hooks may be in a file that the main one imports.
fn game_of_script(file: &BotFile, guess: &GameInfo) -> Option<&'static Arc<GameInfo>> {
    let Ok(Project { main, files, .. }) = Project::from_zip(&file.bytes, guess) else {
        return game_named_in(&file.bytes);
    };
    let scripts = files.iter().filter(|(path, _)| Syntax::of(path).is_some()).map(|(_, it)| it);
    [&files[&main]].into_iter().chain(scripts).find_map(|script| game_named_in(script))
}

fn standalone(sandbox: &Sandbox, conditions: &Conditions, file: &BotFile) -> Result<Vec<u8>> {
    let script = file.admit(sandbox, conditions)?;
    if let Err(failure) = sandbox.check_start_up(&script, conditions, &file.label) {
        warn(failure);
    }
    if let Ok(project) = Project::from_zip(&file.bytes, &conditions.game) {
        // Whoever is given the file gets these too.
        let data: Vec<_> =
            project.files.into_keys().filter(|it| Syntax::of(it).is_none()).collect();
        if !data.is_empty() {
            note(format_args!("its data files go into it: {}", data.join(", ")));
        }
    }
    Ok(sandbox.standalone(&script).context("the file is already WebAssembly")??)
}
