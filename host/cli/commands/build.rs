//! `build`: source to a component.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use sutda_class::{SentSource, Starters, choose, explain};
use sutda_project::{Folder, Project, Syntax};
use sutda_rules::{Catalogue, Conditions, GameInfo, Purpose, plugin, quantity, text};
use sutda_sandbox::{FileKind, Sandbox};
use sutda_toolchains::{Built, Source};

use crate::bots::BotFile;
use crate::isolation::BuildFlags;
use crate::output::{self, note, usage, warn};
use crate::sent::{read_sent, script_in};
use crate::{flags, names};

#[derive(clap::Args)]
pub struct Args {
    /// A source file, a folder, or a zip of scripts. A compiler can run code, so for a stranger's add --isolated
    path: PathBuf,
    /// Where to write the component [default: NAME.wasm]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The game, or the folder of a plug-in game [default: the one whose hooks the source has]
    #[arg(long, value_name = "NAME_OR_PATH", value_parser = crate::flags::game)]
    game: Option<Arc<GameInfo>>,
    /// Build where the source can reach no network and no other file, within limits. It takes any zip
    #[arg(long)]
    isolated: bool,
    #[command(flatten)]
    limits: BuildFlags,
}

enum Input {
    /// It is gathered as for a game, and built into a copy of its runtime.
    Script(BotFile),
    Compiled(Source),
    Isolated(SentSource),
}

pub fn run(args: &Args) -> Result<()> {
    if !args.isolated && args.limits != BuildFlags::default() {
        return Err(usage("--build-time and --build-memory are for --isolated"));
    }
    let default_game = Catalogue::built_in().default_game();
    let read = if args.isolated { Input::of_stranger } else { Input::find };
    let input = match &args.game {
        Some(game) => read(&args.path, game)?,
        None => read(&args.path, default_game)
            .or_else(|error| read(&args.path, plugin::any_game()).or(Err(error)))?,
    };
    let (main_file, found) = match &input {
        Input::Script(file) => (file.path.clone(), file.game_named(default_game)),
        Input::Compiled(source) => (source.main_file.clone(), source.game()),
        Input::Isolated(source) => (args.path.join(&source.main_file), source.game()),
    };
    let game = args.game.as_ref().or(found).unwrap_or(default_game);
    let name = match input {
        _ if !args.path.is_dir() => names::stem(&args.path),
        Input::Script(_) if !args.isolated => names::in_folder(&main_file),
        _ => names::of_sources(&args.path, &main_file),
    };
    let path = args.output.clone().unwrap_or_else(|| format!("{name}.wasm").into());
    output::check_not_source(&path, "--output")?;

    let sandbox = Sandbox::new(flags::default_options()?);
    let conditions = sandbox.parts().default_conditions(game, Purpose::Practice);
    let component = match &input {
        Input::Script(file) => standalone(&sandbox, &conditions, file)?,
        Input::Compiled(source) => source.build(game)?,
        Input::Isolated(source) => in_isolation(source, game, args.limits)?,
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
    /// Nothing but `path` is read, and its bot is chosen as `grade` would.
    fn of_stranger(path: &Path, game: &GameInfo) -> Result<Input> {
        let shown = || path.display().to_string();
        let sent = read_sent(path).with_context(shown)?;
        sent.notes.iter().for_each(note);
        let given = &Starters::built_in();
        let choice = choose(&sent, game, given, None).with_context(shown)?;
        let source = SentSource::of(&sent, &choice.file, &choice.rivals, given);
        explain(&sent, &choice).iter().for_each(note);
        Ok(match source {
            Some(source) => Input::Isolated(source),
            None => Input::Script(script_in(&sent, &choice.file, choice.is_only_bot)),
        })
    }

    fn find(path: &Path, game: &GameInfo) -> Result<Input> {
        let has_script_bots = || {
            let roles = Folder::open(path).and_then(|folder| folder.roles(game));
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

fn in_isolation(source: &SentSource, game: &GameInfo, limits: BuildFlags) -> Result<Vec<u8>> {
    let isolation = limits.isolation()?;
    let (Built { messages, component }, left_out) =
        source.build(game, |job| isolation.build(job))?;
    let _ = io::stderr().write_all(text::indented(&messages, "").as_bytes());
    left_out.iter().for_each(note);
    component.map_err(|why| anyhow!(why))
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
