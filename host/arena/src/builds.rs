//! Builds visitors' source in isolation, on threads of its own. Only the server does: what is stored,
//! and what workers play, is the component.

use std::sync::Arc;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use sutda_class::{SentSource, Starters, choose, explain};
use sutda_project::{MAX_PROJECT_BYTES, Problem, Project, Unpacked, Unpacker, marked_main};
use sutda_rules::{GameInfo, quantity, text};
use sutda_sandbox::{FileKind, Refusal, sha256};
use sutda_toolchains::{Built, Isolation, LANGUAGES, Language, errors_in};

use crate::error::{BuildFailure, Error, Result};
use crate::pool::{Claim, Pool, PoolLoad};
use crate::visitor::Visitor;

/// Of the latest components, so that playing a draft again does not wait behind others' builds.
const MAX_RECENT_BYTES: u64 = 64 << 20;
const MAX_SHOWN_MESSAGE_BYTES: usize = 8000;
const MAX_SHOWN_WARNING_BYTES: usize = 2000;

/// How an arena builds source.
pub struct BuildOptions {
    /// Where builds run, and their limits.
    pub isolation: Isolation,
    /// How many at once.
    pub jobs: usize,
}

/// A file that a visitor sent.
#[derive(Clone)]
pub struct SentFile {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
}

/// What a source became.
pub struct Component {
    pub bytes: Vec<u8>,
    /// What its author should know, such as the compiler's warnings.
    pub notes: Vec<String>,
}

pub struct Builder {
    /// Those whose toolchains this machine has.
    pub languages: Vec<&'static Language>,
    isolation: Isolation,
    starters: Starters,
    pool: Pool,
    /// By interface, file name and the file's hash.
    recent: Cache<[String; 3], Arc<Component>>,
}

impl SentFile {
    pub fn is_zip(&self) -> bool {
        FileKind::of(&self.name) == Some(FileKind::Zip)
    }

    fn unpacked(&self) -> Result<Unpacked, Problem> {
        let mut unpacker = Unpacker::with_limit(MAX_PROJECT_BYTES as u64);
        unpacker.add_bytes(&self.name, &self.bytes)?;
        unpacker.finish()
    }

    fn refusal(&self, problem: Problem) -> Error {
        Error::Refused(Refusal::of_project(&self.name, problem))
    }
}

impl Builder {
    /// It fails if no language can be built.
    pub fn new(BuildOptions { isolation, jobs }: BuildOptions) -> Result<Builder> {
        let has_toolchain = |language: &&Language| {
            let found = isolation.check_toolchain(language);
            found
                .inspect_err(|why| tracing::warn!("{} will not be built: {why}", language.title))
                .is_ok()
        };
        let languages: Vec<_> =
            LANGUAGES.iter().filter(|it| it.is_compiled()).filter(has_toolchain).collect();
        if languages.is_empty() {
            return Err(Error::internal(
                "--build-source needs a compiler, and this machine has none",
            ));
        }
        let recent = Cache::builder()
            .max_capacity(MAX_RECENT_BYTES)
            .weigher(|_, built: &Arc<Component>| built.bytes.len() as u32)
            .eviction_policy(EvictionPolicy::lru());
        Ok(Builder {
            languages,
            isolation,
            starters: Starters::built_in(),
            pool: Pool::for_builds(jobs)?,
            recent: recent.build(),
        })
    }

    pub fn load(&self) -> PoolLoad {
        self.pool.load()
    }

    /// Whether a file that is no zip needs a compiler. It refuses a text of no known kind, since
    /// admission would advise compiling it elsewhere.
    pub fn is_source_file(&self, file: &SentFile) -> Result<bool> {
        let is_packed = [&b"\0asm"[..], b"PK"].iter().any(|start| file.bytes.starts_with(start));
        if is_packed || file.bytes.is_empty() || FileKind::of(&file.name).is_some() {
            return Ok(false);
        }
        if Language::of_file(file.name.as_ref()).is_some() {
            let limit = quantity::size(MAX_PROJECT_BYTES as u64);
            let too_large = || Error::TooLarge(format!("a source has a limit of {limit}"));
            return (file.bytes.len() <= MAX_PROJECT_BYTES).then_some(true).ok_or_else(too_large);
        }
        let cure = "Its name must end in .js, .ts, .py, .c, .cpp, .rs, .go, .java, .wasm or .zip, with nothing after that.";
        Err(file.refusal(Problem::new("its name does not say what kind of bot it is", cure)))
    }

    /// Whether the bot in a zip is compiled source. It unpacks the zip, so it is for a game thread.
    pub fn is_source_project(&self, zip: &SentFile, game: &GameInfo) -> Result<bool> {
        match self.source_in(zip, game) {
            // A zip of scripts has limits and refusals of its own.
            Err(_) if Project::from_zip(&zip.bytes, game).is_ok() => Ok(false),
            other => Ok(other?.is_some()),
        }
    }

    /// `file` is compiled source, or a zip of it.
    pub async fn build(
        self: &Arc<Self>,
        visitor: Visitor,
        game: &Arc<GameInfo>,
        file: &SentFile,
    ) -> Result<Arc<Component>> {
        let key = [game.interface.to_owned(), file.name.clone(), sha256(&file.bytes)];
        if let Some(component) = self.recent.get(&key) {
            return Ok(component);
        }
        let (builder, game, file) = (Arc::clone(self), Arc::clone(game), file.clone());
        let job = move |_: &_| {
            let component = Arc::new(builder.build_now(&game, &file)?);
            builder.recent.insert(key, Arc::clone(&component));
            // Otherwise nothing is evicted until some later call.
            builder.recent.run_pending_tasks();
            Ok(component)
        };
        self.pool.run(Claim::Submission(visitor), job).await
    }

    /// With notes on how it was chosen. `None` if the bot needs no building.
    fn source_in(
        &self,
        file: &SentFile,
        game: &GameInfo,
    ) -> Result<Option<(SentSource, Vec<String>)>> {
        let sent = file.unpacked().map_err(|problem| file.refusal(problem))?;
        let is_compiled =
            |path: &String| Language::of_file(path.as_ref()).is_some_and(Language::is_compiled);
        if !sent.files.keys().any(is_compiled) {
            return Ok(None);
        }
        let marked = marked_main(&file.bytes).map(|main| format!("{}/{main}", file.name));
        let marked = marked.filter(|main| sent.files.contains_key(main));
        let choice = choose(&sent, game, &self.starters, marked.as_deref())
            .map_err(|it| file.refusal(it))?;
        let source = SentSource::of(&sent, &choice.file, &choice.rivals, &self.starters);
        let was_chosen = file.is_zip() && marked.is_none();
        let notes =
            if was_chosen { [explain(&sent, &choice), sent.notes].concat() } else { Vec::new() };
        Ok(source.map(|source| (source, notes)))
    }

    fn build_now(&self, game: &GameInfo, file: &SentFile) -> Result<Component> {
        let no_source =
            || file.refusal(Problem::new("its name is that of a hidden file", "Rename it."));
        let (source, mut notes) = self.source_in(file, game)?.ok_or_else(no_source)?;
        let language =
            Language::of_file(source.main_file.as_ref()).expect("it was chosen as source");
        if self.languages.iter().all(|known| known.name != language.name) {
            let cause = format!("this arena has no compiler for {}", language.title);
            let cure = "Compile it on your own computer, and upload the .wasm.";
            return Err(file.refusal(Problem::new(cause, cure)));
        }
        let (Built { messages, component }, left_out) =
            source.build(game, |job| self.isolation.build(job)).map_err(Error::internal)?;
        notes.extend(left_out);
        if messages.contains("warning") {
            notes.push(text::shortened(messages.trim(), MAX_SHOWN_WARNING_BYTES).into_owned());
        }
        let failure = |why: String| {
            let errors =
                if file.is_zip() { Vec::new() } else { errors_in(&messages, &source.main_file) };
            let why = match source.game().filter(|meant| meant.interface != game.interface) {
                Some(meant) => {
                    format!("it seems to be a {} bot, but the game is {}", meant.title, game.title)
                }
                // The first error is among the messages already.
                None if why.starts_with("the build failed") => "it does not compile".to_owned(),
                None => why,
            };
            let messages = text::shortened(messages.trim_end(), MAX_SHOWN_MESSAGE_BYTES);
            let text = format!("{}: {why}\n{messages}", file.name).trim_end().to_owned();
            Error::NotBuilt(BuildFailure { text, errors })
        };
        Ok(Component { bytes: component.map_err(failure)?, notes })
    }
}
