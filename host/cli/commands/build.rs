//! `build`: one's own source to a component.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use sutda_rules::{Catalogue, GameInfo, Purpose, quantity};
use sutda_sandbox::Sandbox;
use sutda_toolchains::{Build, Source};

use crate::bots::BotFile;
use crate::output::{self, note};
use crate::{flags, names};

#[derive(clap::Args)]
pub struct Args {
    /// A source file, or a folder that `new` wrote. A compiler can run code, so build only your own
    path: PathBuf,
    /// Where to write the component [default: NAME.wasm]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The game [default: the one whose hooks the source has]
    #[arg(long, value_parser = crate::flags::game)]
    game: Option<Arc<GameInfo>>,
}

pub fn run(args: &Args) -> Result<()> {
    let source = Source::find(&args.path)?;
    let game = args
        .game
        .as_ref()
        .or_else(|| source.game())
        .unwrap_or(Catalogue::built_in().default_game());
    let name = if args.path.is_dir() {
        names::in_folder(&source.main_file)
    } else {
        names::stem(&args.path)
    };
    let path = args.output.clone().unwrap_or_else(|| format!("{name}.wasm").into());
    output::check_not_source(&path, "--output")?;

    let sandbox = Sandbox::new(flags::default_options()?);
    let conditions = sandbox.parts().default_conditions(game, Purpose::Practice);
    let component = match source.build(game)? {
        Build::Component(component) => component,
        Build::Script => {
            let script = BotFile::read(name, &source.main_file)?.admit(&sandbox, &conditions)?;
            sandbox.standalone(&script).context("the file is already WebAssembly")??
        }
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
