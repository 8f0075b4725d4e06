//! Display names for bots' files.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use sutda_rules::text;
use sutda_system::files::DECOMPOSES_NAMES;

const MAX_NAME_LENGTH: usize = 60;
/// Stems and folders that say nothing about whose bot it is.
const ANONYMOUS: [&str; 15] = [
    "app",
    "bot",
    "bot.bundle",
    "build",
    "dist",
    "index",
    "lib",
    "main",
    "out",
    "player",
    "release",
    "solution",
    "src",
    "strategy",
    "submission",
];

fn is_anonymous(name: &str) -> bool {
    ANONYMOUS.iter().any(|anonymous| name.eq_ignore_ascii_case(anonymous))
}

/// Whether it has a name such as `bot.js` or `main.py`.
pub fn is_named_as_main(path: &Path) -> bool {
    is_anonymous(&stem(path))
}

pub fn stem(path: &Path) -> String {
    as_typed(path.file_stem().unwrap_or(path.as_os_str()))
}

/// Names go into a tournament's seeds, so a Mac must read the ones that other systems do.
fn as_typed(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    if DECOMPOSES_NAMES { sutda_project::composed(&name) } else { name.into_owned() }
}

/// The nearest folder whose name means something.
fn owner(path: &Path) -> Option<String> {
    let folders = path.ancestors().skip(1).map_while(|folder| folder.file_name());
    folders.map(as_typed).find(|name| !is_anonymous(name))
}

/// For a file found in a folder, given its path within it: `alice/bot.js` is alice.
pub fn in_folder(path: &Path) -> String {
    Some(stem(path))
        .filter(|stem| !is_anonymous(stem))
        .or_else(|| owner(path))
        .unwrap_or_else(|| stem(path))
}

/// For the main file of a compiled bot's folder. Subfolders such as `src/main/java` do not name it.
pub fn of_sources(folder: &Path, main_file: &Path) -> String {
    match main_file.parent() == Some(folder) {
        true => in_folder(main_file),
        false => owner(&folder.join("bot")).unwrap_or_else(|| stem(main_file)),
    }
}

/// Makes each name unique, by its file's folder, else its extension, else a number.
pub fn tell_apart(bots: &[(String, &Path)]) -> Vec<String> {
    let by_folder = |name: &str, path: &Path| match owner(path) {
        Some(owner) if is_anonymous(name) => owner,
        Some(owner) if owner != name => format!("{owner}/{name}"),
        Some(owner) => format!("{owner}/{}", stem(path)),
        None => name.to_owned(),
    };
    let by_extension = |name: &str, path: &Path| match path.extension() {
        Some(extension) => format!("{name}.{}", extension.to_string_lossy()),
        None => name.to_owned(),
    };
    let mut names: Vec<String> = bots.iter().map(|(name, _)| name.clone()).collect();
    for refine in [&by_folder as &dyn Fn(&str, &Path) -> String, &by_extension] {
        let mut groups = HashMap::<String, Vec<usize>>::new();
        names
            .iter()
            .enumerate()
            .for_each(|(at, name)| groups.entry(name.clone()).or_default().push(at));
        for (name, group) in groups {
            let refined: Vec<_> = group.iter().map(|&at| refine(&name, bots[at].1)).collect();
            if refined.iter().any(|other| *other != refined[0]) {
                group.into_iter().zip(refined).for_each(|(at, refined)| names[at] = refined);
            }
        }
    }
    let names = shortened(&names);
    let mut taken = HashSet::new();
    let numbered = |name: String| {
        let mut choices =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}#{number}")));
        choices.find(|choice| taken.insert(choice.clone())).expect("numbers do not run out")
    };
    names.into_iter().map(numbered).collect()
}

/// Long names that start alike lose that start, and any other its end.
fn shortened(names: &[String]) -> Vec<String> {
    let mut by_start = HashMap::<&str, Vec<&str>>::new();
    for name in names.iter().filter(|name| name.len() > MAX_NAME_LENGTH) {
        by_start.entry(text::cut(name, MAX_NAME_LENGTH)).or_default().push(name);
    }
    let shared_words = |alike: &Vec<&str>| {
        let (first, last) = (alike.iter().min()?, alike.iter().max()?);
        let shared =
            first.bytes().zip(last.bytes()).take_while(|(one, other)| one == other).count();
        let start = text::cut(first, shared).trim_end_matches(char::is_alphanumeric);
        (first != last)
            .then_some(if start.is_empty() { text::cut(first, shared) } else { start }.len())
    };
    let cuts: HashMap<_, _> =
        by_start.iter().map(|(start, it)| (*start, shared_words(it))).collect();
    let short = |name: &String| match cuts.get(text::cut(name, MAX_NAME_LENGTH)) {
        Some(&Some(cut)) if name.len() > MAX_NAME_LENGTH => {
            format!("…{}", text::shortened(&name[cut..], MAX_NAME_LENGTH))
        }
        _ => text::shortened(name, MAX_NAME_LENGTH).into_owned(),
    };
    names.iter().map(short).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: fn(&Path) -> String, paths: &[&str]) -> Vec<String> {
        tell_apart(&paths.iter().map(Path::new).map(|path| (name(path), path)).collect::<Vec<_>>())
    }

    #[test]
    fn equal_stems_are_told_apart_by_what_differs() {
        assert_eq!(named(stem, &["a/bot.js", "level1"]), ["bot", "level1"]);
        assert_eq!(named(stem, &["a/bot.js", "b/src/bot.js"]), ["a", "b"]);
        assert_eq!(named(stem, &["old/mine.js", "mine.js"]), ["old/mine", "mine"]);
        assert_eq!(named(stem, &["x/mine.js", "x/mine.wasm"]), ["mine.js", "mine.wasm"]);
        assert_eq!(named(stem, &["m.js", "m.js", "m#2.js"]), ["m", "m#2", "m#2#2"]);
    }

    #[test]
    fn a_submission_is_named_after_its_folder() {
        let paths = ["alice/bot.js", "class/bob/dist/index.js", "carol/shark.js", "bot.js"];
        assert_eq!(named(in_folder, &paths), ["alice", "bob", "shark", "bot"]);
        assert_eq!(named(in_folder, &["al/bot.js", "al/main.js"]), ["al/bot", "al/main"]);
    }
}
