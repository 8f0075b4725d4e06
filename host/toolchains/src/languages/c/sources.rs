//! Which of an author's C and C++ files make the bot.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{C, CPP, NATIVE_FOLDER};
use crate::tree::{
    after_word, files_in, files_under, folder_of, has_call_of, is_set_aside, is_test, rough_text,
};
use crate::{Source, ToolchainError, game_named_in};

const HEADER_EXTENSIONS: [&str; 5] = ["h", "hpp", "hh", "hxx", "inl"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// At the top of the folder, or beside the main file.
    Needed,
    /// In another subfolder. It is left out if it does not compile or fit with the rest.
    Likely,
    /// A test or an old version, it seems. It is linked only if something calls it.
    Spare,
}

pub(super) struct Sources {
    pub files: Vec<(PathBuf, Role)>,
    /// Where an `#include` is looked for when all else fails.
    pub header_folders: BTreeSet<PathBuf>,
}

impl Sources {
    pub fn of(source: &Source) -> Result<Sources, ToolchainError> {
        let Some(folder) = &source.folder else {
            let files = vec![(source.main_file.clone(), Role::Needed)];
            return Ok(Sources { files, header_folders: BTreeSet::new() });
        };
        let is_source = |file: &PathBuf| {
            (C.owns(file) || CPP.owns(file))
                && (*file == source.main_file || !is_only_for_tests(file))
        };
        let mut needed = BTreeSet::from_iter(files_in(folder)?);
        needed.extend(files_in(folder_of(&source.main_file))?);
        let all: Vec<_> = files_under(folder).collect();
        let others = all.iter().filter(|file| is_source(file) && !needed.contains(*file));
        let mut files: Vec<_> =
            needed.iter().filter(|it| is_source(it)).map(|it| (it.clone(), Role::Needed)).collect();
        files.extend(others.map(|file| (file.clone(), role_in_subfolder(file, folder))));

        let headers = all.iter().filter(|file| is_header(file));
        let above = headers.flat_map(|header| header.ancestors().skip(1));
        let header_folders =
            above.filter(|it| it.starts_with(folder)).map(Path::to_owned).collect();
        Ok(Sources { files, header_folders })
    }

    pub fn has_cpp(&self) -> bool {
        self.files.iter().any(|(file, _)| CPP.owns(file))
    }

    /// Whether the author wrote a `catch`, for which exceptions must unwind.
    pub fn catches(&self) -> bool {
        self.cpp_texts().any(|text| has_call_of(&text, "catch"))
    }

    /// Whether `using namespace host` could set `host::param` against a `param` of the author's.
    pub fn may_clash_with_param(&self) -> bool {
        let opens_host = |text: String| {
            let mut used = after_word(&text, "using").filter_map(|it| it.strip_prefix("namespace"));
            used.any(|name| name.trim_start().trim_start_matches(':').starts_with("host"))
        };
        self.cpp_texts().any(opens_host)
    }

    fn cpp_texts(&self) -> impl Iterator<Item = String> {
        let sources = self.files.iter().map(|(file, _)| file.clone()).filter(|file| CPP.owns(file));
        let all = with_includes(sources.collect(), &self.header_folders);
        all.into_iter().map(|file| rough_text(&file))
    }
}

/// The author's own headers that a file includes, directly or not.
pub(super) fn included_by(file: &Path) -> Vec<PathBuf> {
    let usual = folder_of(file).ancestors().take(2).map(|folder| folder.join("include"));
    with_includes(vec![file.to_owned()], &usual.collect()).into_iter().skip(1).collect()
}

fn with_includes(mut waiting: Vec<PathBuf>, folders: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(file) = waiting.pop() {
        if !file.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        for rest in after_word(&rough_text(&file), "include") {
            let name =
                rest.strip_prefix(['"', '<']).and_then(|it| it.split(['"', '>', '\n']).next());
            let Some(name) = name else { continue };
            let places = [folder_of(&file)].into_iter().chain(folders.iter().map(PathBuf::as_path));
            waiting.extend(places.map(|folder| folder.join(name)).find(|header| header.is_file()));
        }
        found.push(file);
    }
    found
}

fn role_in_subfolder(file: &Path, top: &Path) -> Role {
    let text = rough_text(file);
    let stands_alone = has_call_of(&text, "main") || game_named_in(text.as_bytes()).is_some();
    if is_set_aside(file, top) || stands_alone { Role::Spare } else { Role::Likely }
}

/// A test that has a header, or a part under `#if`, may also hold functions that the bot calls.
fn is_only_for_tests(file: &Path) -> bool {
    let has_header = || HEADER_EXTENSIONS.iter().any(|end| file.with_extension(end).is_file());
    is_test(file) && !has_header() && !rough_text(file).contains("#if")
        || folder_of(file).ends_with(NATIVE_FOLDER)
}

fn is_header(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    HEADER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
