//! The side of a build that is shut in.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use sutda_rules::{Catalogue, GameInfo};

use super::{CACHE, MAX_THREADS, SCRATCH, SOURCE, archive_of_cache, kernel};
use crate::starter::starter_files;
use crate::{Language, Source, ToolchainError, at};

/// The first argument of a program that is to call [`isolated_main`].
pub const ISOLATED_COMMAND: &str = "--isolated-build";
/// The exit code of a build whose source is to blame.
pub(super) const REFUSED: u8 = 3;
const SDK_FOLDER: &str = "sdk";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Only shows that isolation works.
    Probe,
    /// Gives the component.
    Build,
    /// The same for our own source, which the user's limits do not bind.
    Check,
    /// Gives the cache, as a build has left it.
    WarmUp,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Task::Probe => "probe",
            Task::Build | Task::Check => "build",
            Task::WarmUp => "warm-up",
        }
    }
}

/// Does one task for an [`super::Isolation`].
pub fn isolated_main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let (code, why) = match serve(&arguments) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(ToolchainError::Refused(_))) => (REFUSED, String::new()),
        Ok(Err(error)) => (REFUSED, error.to_string()),
        Err(error) => (1, error.to_string()),
    };
    let _ = write!(io::stdout(), "{why}");
    code.into()
}

/// The outer error is the machine's, and the inner one the source's.
fn serve(arguments: &[String]) -> Result<Result<(), ToolchainError>, Box<dyn Error>> {
    let [user, task, rest @ ..] = arguments else { return Err("it was given no task".into()) };
    if let Ok(user) = user.parse() {
        let mut again = Command::new(env::current_exe()?);
        again.args([ISOLATED_COMMAND, "same", task]).args(rest);
        return Err(kernel::run_as(user, &mut again).into());
    }
    // The watch stops a build at fewer threads, but looks only now and then.
    kernel::restrict(2 * MAX_THREADS)?;
    let [game, main_file] = rest else {
        return Ok(Ok(Command::new("true").status().map(drop)?));
    };

    let mut input = tar::Archive::new(io::stdin().lock());
    // The cache and the source are an archive each.
    input.set_ignore_zeros(true);
    input.unpack(SCRATCH)?;
    env::set_current_dir(SOURCE)?;
    let game = Catalogue::with_interface(game).ok_or("it was given an unknown game")?;
    let component = match build(game, main_file.as_ref()) {
        Ok(component) => component,
        Err(error) => return Ok(Err(error)),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match task == Task::WarmUp.name() {
        true => drop(archive_of_cache(CACHE.as_ref(), &mut out)?),
        false => out.write_all(&component)?,
    }
    Ok(Ok(out.flush()?))
}

fn build(game: &GameInfo, main_file: &Path) -> Result<Vec<u8>, ToolchainError> {
    let language = Language::of_file(main_file).expect("the parent has checked it");
    let here = PathBuf::from(".");
    // Authors often hand in their own files alone, with a manifest that still names the SDK's folder.
    if language.manifest().is_some_and(|it| here.join(it).exists())
        && !here.join(SDK_FOLDER).exists()
    {
        let starter = starter_files(language, game);
        for (path, bytes) in starter.iter().filter(|(path, _)| path.starts_with(SDK_FOLDER)) {
            fs::create_dir_all(path.parent().unwrap_or(&here)).map_err(at(path))?;
            fs::write(path, bytes).map_err(at(path))?;
        }
    }
    Source { language, main_file: here.join(main_file), folder: Some(here) }.build(game)
}
