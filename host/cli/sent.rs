//! From the file that was chosen among a stranger's to something that can be built or admitted.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use sutda_project::{Syntax, Unpacked, Unpacker, readable_name};
use sutda_rules::GameInfo;
use sutda_toolchains::{BuildJob, Built, Language, game_named_in, is_test_text};

use crate::bots::BotFile;
use crate::names;

/// What the linker and Go say of two bots in one folder.
const CLASHES: [&str; 2] = ["duplicate symbol", "redeclared in this block"];

/// The project of a compiled bot.
pub struct SentSource {
    pub project: Unpacked,
    /// This and the next are paths in the project.
    pub main_file: String,
    /// Its other files with hooks, which may be pieces of it or other bots.
    rivals: Vec<String>,
}

/// A file alone, or all of a folder or an archive.
pub fn read_sent(path: &Path) -> Result<Unpacked> {
    let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default();
    path.metadata()?;
    let mut unpacker = Unpacker::default();
    unpacker.add_from_disk(&readable_name(name.as_encoded_bytes()), path)?;
    Ok(unpacker.finish()?)
}

/// A script with the files that it uses, or a `.wasm` file.
pub fn script_in(sent: &Unpacked, file: &str, is_only_bot: bool) -> BotFile {
    let (project, main) = sent.around(file, None);
    let bot =
        BotFile::of_bytes(names::stem(main.as_ref()), main.as_ref(), sent.files[file].clone());
    if bot.is_script() { bot.in_project(project.project_of(main, is_only_bot)) } else { bot }
}

/// Whether a build of `file` takes in `other` too. In Java each class is a bot of its own.
pub fn is_piece_of(file: &str, other: &str) -> bool {
    let [file, other] = [file, other].map(Path::new);
    let family = |path| match Language::of_file(path).filter(|it| it.is_compiled())?.name {
        "java" => None,
        "cpp" => Some("c"),
        name => Some(name),
    };
    family(file).is_some() && family(file) == family(other) && file.parent() == other.parent()
}

impl SentSource {
    /// `None` if the file needs no building.
    pub fn of(sent: &Unpacked, file: &str, rivals: &[String]) -> Option<SentSource> {
        let language = Language::of_file(file.as_ref()).filter(|it| it.is_compiled())?;
        let (mut project, main_file) = sent.around(file, language.manifest());
        // A new report or a new build beside the source makes no new bot.
        project.files.retain(|path, _| !is_no_input(path));
        let top = &file[..file.len() - main_file.len()];
        let pieces = rivals.iter().filter(|rival| is_piece_of(file, rival));
        let rivals = pieces.filter_map(|rival| Some(rival.strip_prefix(top)?.to_owned())).collect();
        Some(SentSource { project, main_file: main_file.to_owned(), rivals })
    }

    pub fn game(&self) -> Option<&'static Arc<GameInfo>> {
        game_named_in(&self.project.files[&self.main_file])
    }

    /// Without the SDK's files, tests and scripts.
    pub fn own_sources(&self) -> Vec<String> {
        let is_of_the_bot = |path: &String| {
            let text = String::from_utf8_lossy(&self.project.files[path]);
            Syntax::of(path).is_none() && !is_test_text(path.as_ref(), &text)
        };
        self.project.own_files().into_iter().flatten().filter(is_of_the_bot).collect()
    }

    /// If its files clash, it is built again without the other bots, with a note that says so.
    pub fn build<Error>(
        &self,
        game: &GameInfo,
        build: impl Fn(BuildJob) -> Result<Built, Error>,
    ) -> Result<(Built, Option<String>), Error> {
        let job = BuildJob { game, main_file: &self.main_file, files: &self.project.files };
        let whole = build(job)?;
        let has_clash = CLASHES.iter().any(|clash| whole.messages.contains(clash));
        if whole.component.is_ok() || !has_clash || self.rivals.is_empty() {
            return Ok((whole, None));
        }
        let mut files = self.project.files.clone();
        files.retain(|path, _| !self.rivals.contains(path));
        let note = format!(
            "{} was built without {}, which seems to be another bot",
            self.main_file,
            self.rivals.join(" and ")
        );
        Ok((build(BuildJob { files: &files, ..job })?, Some(note)))
    }
}

fn is_no_input(path: &str) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    let endings = ["wasm", "pdf", "docx", "pptx", "hwp", "hwpx", "exe", "o", "class"];
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}
