//! Builds strangers' source where it can reach nothing. docs/isolated-builds.md says what is promised.
//!
//! This program starts itself again under bubblewrap, and that child does all of the build, so not even
//! the search for included files runs outside. The files go in as a tar archive on stdin, and the
//! component comes out on stdout. No folder of the machine is writable in there.

mod bubblewrap;
mod child;
#[cfg_attr(target_os = "linux", path = "kernel/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "kernel/other.rs")]
mod kernel;
mod toolchain;
mod usage;
mod watch;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use sutda_rules::{Catalogue, GameInfo};
use sutda_sandbox::{BuildCache, MAX_WASM_BYTES, sha256};

pub use self::bubblewrap::NoIsolation;
pub use self::child::{ISOLATED_COMMAND, isolated_main};
pub(crate) use self::kernel::link;
pub(crate) use self::toolchain::Toolchain;

use self::bubblewrap::Bubblewrap;
use self::child::Task;
use self::watch::{Ending, Finished};
use crate::starter::starter_files;
use crate::{LANGUAGES, Language, ToolchainError, at, tool};

/// The only folder that a build can write to. It is in memory, and gone afterwards.
const SCRATCH: &str = "/tmp";
const SOURCE: &str = "/tmp/bot";
/// A build's own copy of what its toolchain fetches or compiles once.
pub(crate) const CACHE: &str = "/tmp/cache";
const DISK_BYTES: u64 = 1 << 30;
const MAX_THREADS: u64 = 400;
/// What cargo and Go say when they would have to fetch something.
const FETCH_FAILURES: [&str; 4] = [
    "no matching package named",
    "offline mode",
    "missing go.sum entry",
    "no required module provides",
];

/// What one build may use, over all its processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildLimits {
    /// CPU time, and any time in which it only waits. Waiting for a busy machine does not count.
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

impl Default for BuildLimits {
    fn default() -> BuildLimits {
        BuildLimits { time: Duration::from_secs(180), memory: 2 << 30 }
    }
}

/// One bot's source.
#[derive(Clone, Copy)]
pub struct BuildJob<'a> {
    /// The game that it plays.
    pub game: &'a GameInfo,
    /// The path of the file with the hooks. Its extension gives the language.
    pub main_file: &'a str,
    /// All that the build may read, by relative paths with `/` between the parts.
    pub files: &'a BTreeMap<String, Vec<u8>>,
}

/// How a build ended. All of it is a stranger's text and bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Built {
    /// What the tools printed, or the start of it.
    pub messages: String,
    /// A file that has yet to be admitted, or why there is none.
    pub component: Result<Vec<u8>, String>,
}

/// Builds in isolation, on any number of threads.
pub struct Isolation {
    bubblewrap: Bubblewrap,
    limits: BuildLimits,
    cache: BuildCache,
    /// Tells this program's file from another release's, whose SDKs may differ.
    release: String,
    /// In the order of [`LANGUAGES`].
    toolchains: [OnceLock<Result<Ready, ToolchainError>>; LANGUAGES.len()],
}

/// A toolchain that was found.
struct Ready {
    toolchain: Toolchain,
    /// A tar archive of [`CACHE`], made when a build first needs it.
    cache: OnceLock<Result<Vec<u8>, ToolchainError>>,
    /// Whether it builds the starter, which is tried when it first refuses anything.
    works: OnceLock<Result<(), ToolchainError>>,
}

/// Why this machine could not give a source a fair try.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CannotBuild(String);

impl From<&ToolchainError> for CannotBuild {
    fn from(error: &ToolchainError) -> CannotBuild {
        CannotBuild(error.to_string())
    }
}

impl BuildJob<'_> {
    /// The same for the same game and files, on any machine.
    pub fn fingerprint(&self) -> String {
        let files: Vec<_> = self.files.iter().map(|(path, bytes)| (path, sha256(bytes))).collect();
        let all = serde_json::to_vec(&(&self.game.interface, self.main_file, files));
        sha256(&all.expect("text makes JSON"))
    }
}

impl Isolation {
    /// `program` must call [`isolated_main`] when its first argument is [`ISOLATED_COMMAND`].
    ///
    /// # Errors
    /// If this is not Linux, bubblewrap is missing, or this machine does not let it work.
    pub fn find(program: PathBuf, limits: BuildLimits) -> Result<Isolation, NoIsolation> {
        let file = fs::metadata(&program).ok().map(|file| (file.len(), file.modified().ok()));
        Ok(Isolation {
            bubblewrap: Bubblewrap::find(program)?,
            limits,
            cache: BuildCache::open(),
            release: format!("{file:?}"),
            toolchains: Default::default(),
        })
    }

    /// Looks for the toolchain of a compiled language.
    ///
    /// # Errors
    /// If this machine lacks it.
    pub fn check_toolchain(&self, language: &Language) -> Result<(), CannotBuild> {
        Ok(self.ready(language).map(drop)?)
    }

    /// A build that fails or passes a limit is a result.
    ///
    /// # Errors
    /// If this machine is to blame.
    ///
    /// # Panics
    /// If the main file is not in a compiled language.
    pub fn build(&self, job: BuildJob) -> Result<Built, CannotBuild> {
        let language = Language::of_file(job.main_file.as_ref()).expect("the file is source");
        let ready = self.ready(language)?;
        let (release, limits, version) = (&self.release, self.limits, &ready.toolchain.version);
        let name = format!("{} {release} {limits:?} {version}", job.fingerprint());
        if let Some(built) = self.cache.get(&name).and_then(|it| postcard::from_bytes(&it).ok()) {
            return Ok(built);
        }
        let cache = ready.cache.get_or_init(|| self.first_cache(language, &ready.toolchain));
        let cache = cache.as_ref()?;
        let kills = usage::kills_for_memory();
        let finished = self.run(Task::Build, job, &ready.toolchain, cache);
        let is_refused = matches!(finished.ending, Ending::Refused);
        let is_lost = matches!(finished.ending, Ending::Lost(_));
        let mut built = finished.into_built();
        if let Some(why) = built.component.as_ref().err().filter(|_| is_lost) {
            return Err(CannotBuild(why.clone()));
        }
        if is_refused && !ready.toolchain.gains_from_warm_up {
            // A toolchain that cannot build the starter has not judged this source.
            let try_starter = || self.run_starter(Task::Check, language, &ready.toolchain, cache);
            ready.works.get_or_init(|| try_starter().map(drop)).as_ref()?;
        }
        if FETCH_FAILURES.iter().any(|failure| built.messages.contains(failure)) {
            built.messages += "note: an isolated build has no network, so a bot can use only the \
                               standard library, the SDK and its own files\n";
        }
        if !is_refused || usage::kills_for_memory() == kills {
            self.cache.put(&name, &postcard::to_stdvec(&built).expect("a Vec takes any bytes"));
        }
        Ok(built)
    }

    fn ready(&self, language: &Language) -> Result<&Ready, &ToolchainError> {
        let place = LANGUAGES.iter().position(|it| it.name == language.name);
        let find = || {
            let compiler = language.compiler.as_ref().expect("the language is compiled");
            Ok(Ready {
                toolchain: (compiler.toolchain)()?,
                cache: OnceLock::new(),
                works: OnceLock::new(),
            })
        };
        self.toolchains[place.expect("all languages are listed")].get_or_init(find).as_ref()
    }

    /// What each build's cache starts as. Only our own files go into it, so no build can affect another.
    fn first_cache(
        &self,
        language: &'static Language,
        toolchain: &Toolchain,
    ) -> Result<Vec<u8>, ToolchainError> {
        let fetched = || {
            let folder = crate::files::Files::default().write_to_scratch()?;
            toolchain.add_to_cache.map_or(Ok(()), |add| add(folder.path()))?;
            archive_of_cache(folder.path(), Vec::new()).map_err(at(folder.path()))
        };
        if !toolchain.gains_from_warm_up {
            return fetched();
        }
        let mut version = DefaultHasher::new();
        starter_files(language, Catalogue::built_in().default_game()).hash(&mut version);
        let name = format!("warm {:016x} {}", version.finish(), toolchain.version);
        if let Some(cache) = self.cache.get(&name) {
            return Ok(cache);
        }
        let title = language.title;
        tool::say(&format!("note: preparing isolated {title} builds, which is needed only once\n"));
        let cache = self.run_starter(Task::WarmUp, language, toolchain, &fetched()?)?;
        self.cache.put(&name, &cache);
        Ok(cache)
    }

    fn run_starter(
        &self,
        task: Task,
        language: &'static Language,
        toolchain: &Toolchain,
        cache: &[u8],
    ) -> Result<Vec<u8>, ToolchainError> {
        let game = Catalogue::built_in().default_game();
        let files = &language.starter_files(game).collect();
        let job = BuildJob { game, main_file: language.main_file, files };
        let Built { messages, component } = self.run(task, job, toolchain, cache).into_built();
        component.map_err(|why| ToolchainError::NotIsolated {
            language: language.title,
            why: format!("{messages}{why}"),
        })
    }

    fn run(&self, task: Task, job: BuildJob, toolchain: &Toolchain, cache: &[u8]) -> Finished {
        let mut command = self.bubblewrap.command(toolchain, task);
        command.args([job.game.interface, job.main_file]);
        let (limits, max_output) = match task {
            Task::Build => (self.limits, MAX_WASM_BYTES),
            Task::Probe | Task::Check | Task::WarmUp => {
                (BuildLimits::default(), DISK_BYTES as usize)
            }
        };
        let is_wanted = |path: &str| toolchain.ignored_file != Some(path);
        let feed = |input: &mut dyn io::Write| {
            input.write_all(cache)?;
            let mut archive = tar::Builder::new(input);
            for (path, bytes) in job.files.iter().filter(|(path, _)| is_wanted(path)) {
                archive.append_data(
                    &mut header_of(bytes),
                    in_scratch(SOURCE).join(path),
                    &**bytes,
                )?;
            }
            archive.finish()
        };
        watch::run(&mut command, limits, max_output, feed)
            .unwrap_or_else(|it| Finished::not_started(&it))
    }
}

/// Dated now, and so later than all in the cache, or cargo would take the starter's build for this one's.
fn header_of(file: &[u8]) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.set_size(file.len() as u64);
    header.set_mode(0o644);
    header.set_mtime(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
    header
}

/// It follows links, and gives all files one date long ago.
fn archive_of_cache<Out: io::Write>(folder: &Path, out: Out) -> io::Result<Out> {
    let mut archive = tar::Builder::new(out);
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(in_scratch(CACHE), folder)?;
    archive.into_inner()
}

fn in_scratch(folder: &str) -> &Path {
    Path::new(folder).strip_prefix(SCRATCH).expect("a build writes nowhere else")
}
