//! From the file that was chosen among a stranger's to something that can be built.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use sutda_project::{Syntax, Unpacked, decode};
use sutda_rules::GameInfo;
use sutda_system::files::with_slashes;
use sutda_toolchains::{BuildJob, Built, Language, game_named_in, is_test_text, plugin_named_in};

use crate::choice::name_of;
use crate::versions::is_old;
use crate::wording::{family_of, is_source};
use crate::{Choice, Starters};

/// What the linker and Go say of two bots in one folder.
const CLASHES: [&str; 2] = ["duplicate symbol", "redeclared in this block"];

const MANIFESTS: [&str; 4] = ["Cargo.toml", "go.mod", "go.sum", "modules.txt"];

/// The project of a compiled bot.
pub struct SentSource {
    /// All that its build may read.
    pub project: Unpacked,
    /// The path in the project of the file with the hooks.
    pub main_file: String,
    /// Other bots and old versions, which its build would take in.
    leftovers: Vec<String>,
}

/// The sentences on a choice, without those on rivals that are pieces of the same program.
pub fn explain(sent: &Unpacked, choice: &Choice) -> Vec<String> {
    let is_piece = pieces_of(sent, &choice.file);
    choice.explained(|rival| !is_piece(rival))
}

/// Tells whether a build of `file` takes in another too. In Java each class is a bot of its own.
fn pieces_of<'a>(sent: &Unpacked, file: &'a str) -> impl Fn(&str) -> bool + use<'a> {
    let language_of = |path: &str| Language::of_file(path.as_ref()).map(|it| it.name);
    let text = String::from_utf8_lossy(&sent.files[file]);
    let declared = text.split("mod ").skip(1).filter_map(|rest| rest.split_once(';'));
    let modules: HashSet<_> = declared.map(|(name, _)| name.to_owned()).collect();
    move |other| match (language_of(file), language_of(other)) {
        (Some("c" | "cpp"), Some("c" | "cpp")) | (Some("go"), Some("go")) => {
            Path::new(file).parent() == Path::new(other).parent()
        }
        (Some("rust"), Some("rust")) => modules.contains(&stem_of(other)),
        _ => false,
    }
}

impl SentSource {
    /// `None` if the file needs no building.
    pub fn of(
        sent: &Unpacked,
        file: &str,
        rivals: &[String],
        given: &Starters,
    ) -> Option<SentSource> {
        let language = Language::of_file(file.as_ref()).filter(|it| it.is_compiled())?;
        let (mut project, main_file) = sent.around(file, language.manifest());
        let top = &file[..file.len() - main_file.len()];
        // The build has its own SDK, with which a copy among the bot's files would clash.
        let is_in_the_way = |path: &str| {
            Path::new(path).parent() == Path::new(main_file).parent() || language.name == "java"
        };
        let files = project.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes));
        let copies = given.sdk_files_among(files.filter(|(path, _)| is_in_the_way(path)));
        let copies: HashSet<String> = copies.into_iter().map(str::to_owned).collect();
        project
            .files
            .retain(|path, _| path == main_file || !(is_no_input(path) || copies.contains(path)));
        let is_piece = pieces_of(sent, file);
        let is_leftover = |path: &&String| {
            let whole = format!("{top}{path}");
            *path != main_file && is_piece(&whole) && (rivals.contains(&whole) || is_old(path))
        };
        let leftovers = project.files.keys().filter(is_leftover).cloned().collect();
        let mut source = SentSource { project, main_file: main_file.to_owned(), leftovers };
        source.undo_handing_in(language);
        Some(source)
    }

    /// Mends what uploading, renaming and Notepad do to a sound project.
    fn undo_handing_in(&mut self, language: &Language) {
        let files = &mut self.project.files;
        for (_, bytes) in files.iter_mut().filter(|(path, _)| is_source(path)) {
            if let ([0xff, 0xfe, ..] | [0xfe, 0xff, ..], Ok((text, _))) =
                (&bytes[..], decode(bytes))
            {
                *bytes = text.into_bytes();
            }
        }
        let text_of =
            |path: &str| files.get(path).map(|it| String::from_utf8_lossy(it).into_owned());
        match language.name {
            "rust" if self.main_file != language.main_file => {
                // Cargo would build another file, or look for one that the upload has moved.
                let path = Path::new(&self.main_file);
                let module = path.iter().nth(1).map(stem_of);
                let module = format!("mod {};", module.unwrap_or_default());
                let is_reached = text_of(language.main_file).is_some_and(|it| it.contains(&module))
                    || text_of("Cargo.toml")
                        .is_some_and(|it| it.contains(&format!("\"{}\"", self.main_file)));
                if !is_reached {
                    files.remove("Cargo.toml");
                }
            }
            "java" => {
                let source = text_of(&self.main_file).unwrap_or_default();
                let wanted = public_class_in(&source).map(|class| {
                    with_slashes(
                        &Path::new(&self.main_file).with_file_name(format!("{class}.java")),
                    )
                });
                if let Some(wanted) = wanted.filter(|wanted| !files.contains_key(wanted)) {
                    let bytes = files.remove(&self.main_file).unwrap_or_default();
                    files.insert(wanted.clone(), bytes);
                    self.main_file = wanted;
                }
            }
            _ => {}
        }
    }

    /// The game whose hooks it has.
    pub fn game(&self) -> Option<&'static Arc<GameInfo>> {
        let source = &self.project.files[&self.main_file];
        game_named_in(source).or_else(|| plugin_named_in(source))
    }

    /// Without the SDK's files, tests and scripts.
    pub fn own_sources(&self) -> Vec<String> {
        let is_of_the_bot = |path: &String| {
            let text = String::from_utf8_lossy(&self.project.files[path]);
            Syntax::of(path).is_none() && !is_test_text(path.as_ref(), &text)
        };
        self.project.own_files().into_iter().flatten().filter(is_of_the_bot).collect()
    }

    /// Leaves only source in the bot's language, manifests and the files that those name. The SDK's
    /// copy goes too, since a build has its own.
    pub fn keep_only_what_is_used(&mut self) {
        let own = self.project.own_files().unwrap_or_default();
        let is_code = |path: &&String| {
            is_source(path) && family_of(path) == family_of(&self.main_file)
                || MANIFESTS.contains(&name_of(path))
        };
        let (mut used, mut others): (Vec<_>, Vec<_>) = own.iter().partition(is_code);
        let mut read = 0;
        while let Some(path) = used.get(read) {
            let text = String::from_utf8_lossy(&self.project.files[*path]);
            let is_named = named_in(&text);
            used.extend(others.extract_if(.., |other| is_named(other)));
            read += 1;
        }
        let used: HashSet<_> = used.into_iter().collect();
        self.project.files.retain(|path, _| used.contains(path) || *path == self.main_file);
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
        if whole.component.is_ok() || !has_clash || self.leftovers.is_empty() {
            return Ok((whole, None));
        }
        let mut files = self.project.files.clone();
        files.retain(|path, _| !self.leftovers.contains(path));
        let note = format!(
            "{} was built without {}, which seems to be another bot or an old version",
            self.main_file,
            self.leftovers.join(" and ")
        );
        Ok((build(BuildJob { files: &files, ..job })?, Some(note)))
    }
}

/// Tells whether `source` names a file: in quotes, in an include's brackets, or in a pattern of Go's.
fn named_in(source: &str) -> impl Fn(&str) -> bool {
    let names: HashSet<_> = source.split(['"', '<', '>']).map(name_of).collect();
    let embedded = source.lines().filter_map(|line| line.strip_prefix("//go:embed "));
    let patterns: Vec<_> = embedded.flat_map(str::split_whitespace).collect();
    move |path| {
        let fits = |pattern: &&str| {
            let (start, end) = pattern.split_once('*').unwrap_or((pattern, ""));
            path.contains(start.trim_start_matches("all:")) && path.ends_with(end)
        };
        names.contains(name_of(path)) || patterns.iter().any(fits)
    }
}

/// Only one at the top level, and so at the start of a line, must have a file of its name.
fn public_class_in(source: &str) -> Option<&str> {
    let declared = source.lines().find_map(|line| {
        line.strip_prefix("public class ").or(line.strip_prefix("public final class "))
    });
    declared?.split(|it: char| !it.is_alphanumeric() && it != '_').next()
}

/// A new report or a new build beside the source must not make a new bot.
fn is_no_input(path: &str) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    let endings = ["wasm", "pdf", "docx", "pptx", "hwp", "hwpx", "exe", "o", "class"];
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

fn stem_of(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(files: &[(&str, &str)]) -> Vec<String> {
        let main_file = files[0].0;
        let files = files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()));
        let sent = Unpacked { files: files.collect(), notes: Vec::new() };
        let mut source = SentSource::of(&sent, main_file, &[], &Starters::default()).unwrap();
        source.keep_only_what_is_used();
        source.project.files.into_keys().collect()
    }

    #[test]
    fn what_a_build_would_read_is_kept_and_no_other_file() {
        let c = [
            ("bot.c", "#include \"tables/a.inc\"\nint data;"),
            ("tables/a.inc", "#include <b.inc>"),
            ("b.inc", ""),
            ("odds.h", ""),
            ("data", ""),
            ("Other.java", ""),
            ("sdk/sutda.h", ""),
        ];
        assert_eq!(kept(&c), ["b.inc", "bot.c", "odds.h", "tables/a.inc"]);
        let go = [
            ("bot.go", "//go:embed tables/*.csv"),
            ("go.mod", ""),
            ("tables/1.csv", ""),
            ("grades.csv", ""),
        ];
        assert_eq!(kept(&go), ["bot.go", "go.mod", "tables/1.csv"]);
    }
}
