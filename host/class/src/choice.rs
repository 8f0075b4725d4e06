//! Which of a student's files is the bot, and why.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use sutda_project::{BUNDLE, Problem, Roles, Syntax, Unpacked, is_test, is_wasm};
use sutda_rules::{GameInfo, text};
use sutda_toolchains::{Language, STRATEGY, game_named_in, is_test_text, plugin_named_in};

use crate::Starters;
use crate::versions::{has_usual_name, in_natural_order, is_final, is_old, without_version};

const BUILD_FOLDERS: [&str; 4] = ["dist", "build", "out", "bin"];
const MAX_LISTED: usize = 5;
/// Past this many, a submission is a heap of files, and only the roster can say which is the bot.
const MAX_CANDIDATES: usize = 200;

/// The file that is graded.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its path in the submission.
    pub file: String,
    /// Whether it is a starter's, unchanged.
    pub is_starter: bool,
    /// The other files that could be a bot, the likeliest first.
    pub rivals: Vec<String>,
    /// What a tool seems to have made of it, which can play if the file itself cannot.
    pub stand_in: Option<String>,
    /// Whether no other bot shares the submission's data files.
    pub is_only_bot: bool,
    /// What set it apart from each rival.
    reasons: Vec<&'static str>,
    /// The student's own source, if a starter plays in spite of it.
    ignored: Vec<String>,
}

struct Candidate<'a> {
    path: &'a str,
    is_named_by_teacher: bool,
    is_for_the_game: bool,
    is_starter: bool,
    /// Whether another candidate imports or extends it.
    is_base: bool,
    /// Whether it was made from another candidate.
    is_build: bool,
    is_latest_version: bool,
    source_bytes: usize,
}

/// A reason to prefer a file, and how much it holds of one.
type Merit = (&'static str, fn(&Candidate) -> i64);

/// The weightiest first.
const MERITS: [Merit; 12] = [
    ("the roster names it", |it| it.is_named_by_teacher.into()),
    ("it has this game's hooks", |it| it.is_for_the_game.into()),
    ("the other is an unchanged starter", |it| (!it.is_starter).into()),
    ("the other is named like an old version or an example", |it| (!is_old(it.path)).into()),
    ("it imports or extends the other", |it| (!it.is_base).into()),
    ("it is the bundle", |it| (name_of(it.path) == BUNDLE).into()),
    ("it is source, and the other was made by a tool", |it| (!it.is_build).into()),
    ("it is named as final", |it| is_final(it.path).into()),
    ("it is named as the later version", |it| it.is_latest_version.into()),
    ("it lies nearer the top", |it| -(it.path.split('/').filter(|it| *it != "src").count() as i64)),
    ("it has the usual name", |it| has_usual_name(it.path).into()),
    ("it is the longer source, so this is a guess", |it| it.source_bytes as i64),
];
const LAST_RESORT: &str = "nothing tells them apart, so this is a guess";

/// `named` is the path, or the end of the path, of the file that the teacher wants.
///
/// # Errors
/// If no file could be a bot, or too many could, or there is none of that name.
pub fn choose(
    sent: &Unpacked,
    game: &GameInfo,
    given: &Starters,
    named: Option<&str>,
) -> Result<Choice, Problem> {
    let all = sent.own_files()?;
    let sdks = given.sdk_files_among(with_bytes(all.iter().map(String::as_str), sent));
    let own: Vec<_> = all.iter().filter(|path| !sdks.contains(path.as_str())).cloned().collect();
    let starters = given.unchanged_among(with_bytes(own.iter().map(String::as_str), sent));
    let named = named.map(|name| file_called(name, sent)).transpose()?;
    let (roles, too_large) = match sent.roles(game) {
        Ok(roles) => (roles, None),
        Err(problem) => (Roles::default(), Some(problem)),
    };
    let (mut paths, bases) = with_hooks(sent, &own, &roles, game);
    let mut ignored = Vec::new();
    if paths.iter().all(|path| starters.contains(path)) {
        // A misspelt hook must get its refusal, and not lose to a starter that was left beside it.
        let is_other_source = |path: &&str| {
            Language::of_file(path.as_ref()).is_some()
                && !paths.contains(path)
                && !roles.helpers.contains(*path)
                && !is_tooling(path, &sent.files[*path])
        };
        let is_meant = |path: &&str| {
            paths.is_empty() || has_usual_name(path) || nearly_has_hook(&sent.files[*path], game)
        };
        let meant: Vec<_>;
        (meant, ignored) =
            own.iter().map(String::as_str).filter(is_other_source).partition(is_meant);
        paths.extend(meant);
    }
    if let Some(problem) = too_large.filter(|_| paths.iter().all(|it| Syntax::of(it).is_some())) {
        return Err(problem);
    }
    if paths.len() > MAX_CANDIDATES && named.is_none() {
        let cause = format!(
            "{} of its files could be the bot, and {MAX_CANDIDATES} is the limit",
            paths.len()
        );
        return Err(Problem::new(cause, "Leave out the old versions."));
    }
    paths.truncate(MAX_CANDIDATES);
    paths.extend(named.filter(|named| !paths.contains(named)));

    let mut candidates = weigh(&paths, &bases, sent, game, &starters, named);
    let merits = |candidate: &Candidate| MERITS.map(|(_, merit)| merit(candidate));
    candidates.sort_by_cached_key(|it| (Reverse(merits(it)), it.path));
    let (best, rivals) = candidates.split_first().ok_or_else(|| no_bot(&own))?;
    let reason = |rival| {
        let deciding = MERITS.iter().find(|(_, merit)| merit(best) != merit(rival));
        deciding.map_or(LAST_RESORT, |(reason, _)| reason)
    };
    let can_stand_in = |rival: &&Candidate| {
        named.is_none()
            && is_build_of(rival.path, best.path)
            && !rival.is_starter
            && !is_old(rival.path)
    };
    Ok(Choice {
        file: best.path.to_owned(),
        is_starter: best.is_starter,
        rivals: rivals.iter().map(|rival| rival.path.to_owned()).collect(),
        stand_in: rivals.iter().find(can_stand_in).map(|rival| rival.path.to_owned()),
        is_only_bot: rivals.iter().all(|it| it.is_base || is_build_of(it.path, best.path)),
        reasons: rivals.iter().map(reason).collect(),
        ignored: ignored.into_iter().filter(|_| best.is_starter).map(str::to_owned).collect(),
    })
}

impl Choice {
    /// Sentences that say why. `is_apart` tells a rival bot from a file of the same program, which gets none.
    pub fn explained(&self, is_apart: impl Fn(&str) -> bool) -> Vec<String> {
        let rivals = self.rivals.iter().zip(&self.reasons).filter(|(rival, _)| is_apart(rival));
        let chosen = |(rival, why)| format!("{} was chosen over {rival}: {why}", self.file);
        let starter = self.is_starter.then(|| format!("{} is the starter, unchanged", self.file));
        let ignored =
            self.ignored.iter().map(|it| format!("{it} has no hooks, so it is not the bot"));
        rivals.take(MAX_LISTED).map(chosen).chain(starter).chain(ignored.take(MAX_LISTED)).collect()
    }
}

fn weigh<'a>(
    paths: &[&'a str],
    bases: &HashSet<String>,
    sent: &Unpacked,
    game: &GameInfo,
    starters: &HashSet<&str>,
    named: Option<&str>,
) -> Vec<Candidate<'a>> {
    let mut in_order = paths.to_vec();
    in_order.sort_by_cached_key(|path| in_natural_order(path));
    let latest: HashMap<_, _> = in_order.into_iter().map(|it| (without_version(it), it)).collect();
    let candidate = |&path: &&'a str| {
        let bytes = &sent.files[path];
        let source: &[u8] = if is_wasm(path) { &[] } else { bytes };
        Candidate {
            path,
            is_named_by_teacher: named == Some(path),
            is_for_the_game: interface_in(source, game).is_none_or(|it| it == game.interface),
            is_starter: starters.contains(path),
            is_base: bases.contains(path),
            is_build: paths.iter().any(|source| is_build_of(path, source)),
            is_latest_version: latest[&without_version(path)] == path,
            source_bytes: source.len(),
        }
    };
    paths.iter().map(candidate).collect()
}

fn with_bytes<'a>(
    paths: impl Iterator<Item = &'a str>,
    sent: &'a Unpacked,
) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    paths.map(|path| (path, &*sent.files[path]))
}

fn file_called<'a>(name: &str, sent: &'a Unpacked) -> Result<&'a str, Problem> {
    let name = name.replace('\\', "/");
    let found = sent.files.keys().filter(|path| Path::new(path).ends_with(&name));
    found.min_by_key(|path| path.len()).map(String::as_str).ok_or_else(|| {
        Problem::new(
            format!("it has no {name}, the file that the roster names"),
            "Mend the roster.",
        )
    })
}

fn nearly_has_hook(source: &[u8], game: &GameInfo) -> bool {
    let source = String::from_utf8_lossy(source).replace(['_', '\0'], "");
    let hook = &game.move_hooks[0];
    let words = source.split(|it: char| !it.is_ascii_alphanumeric());
    text::closest(hook, words.filter(|word| word.len().abs_diff(hook.len()) <= 2)).is_some()
}

/// That of the hooks which a source names, where `game` is the one being played.
fn interface_in(source: &[u8], game: &GameInfo) -> Option<&'static str> {
    let plugin = game.has_plugin_hooks().then(|| plugin_named_in(source)).flatten();
    plugin.or_else(|| game_named_in(source)).map(|named| named.interface)
}

/// The files with hooks, and those of them that another builds on.
fn with_hooks<'a>(
    sent: &Unpacked,
    own: &'a [String],
    roles: &Roles,
    game: &GameInfo,
) -> (Vec<&'a str>, HashSet<String>) {
    let is_compiled =
        |path: &str| Language::of_file(path.as_ref()).is_some_and(Language::is_compiled);
    let is_bot = |path: &&String| match is_compiled(path) {
        true => {
            interface_in(&sent.files[*path], game).is_some()
                && !is_tooling(path, &sent.files[*path])
        }
        false => {
            is_wasm(path)
                || roles.bots.contains(path)
                || roles.outranked.contains(path)
                || roles.bots.is_empty() && roles.possible_bots.contains(*path)
        }
    };
    let mut found: Vec<_> = own.iter().filter(is_bot).map(String::as_str).collect();

    // A Java class may have its hooks from the one that it extends.
    let parent_of = |path: &'a String| {
        let text = String::from_utf8_lossy(&sent.files[path]);
        let (_, rest) = text.split_once(" extends ")?;
        let parent = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
        let beside = Path::new(path).with_file_name(format!("{parent}.java"));
        Some((path.as_str(), sutda_system::files::with_slashes(&beside)))
            .filter(|(heir, parent)| heir != parent)
    };
    let classes =
        own.iter().filter(|it| it.ends_with(".java") && !is_tooling(it, &sent.files[*it]));
    let heirs: Vec<_> = classes.filter_map(parent_of).collect();
    let (mut known, mut next) = (HashSet::<&str>::from_iter(found.clone()), 0);
    while let Some(&parent) = found.get(next) {
        let own_heirs = heirs.iter().filter(|(_, it)| it == parent).map(|(heir, _)| *heir);
        found.extend(own_heirs.filter(|heir| known.insert(heir)));
        next += 1;
    }
    let parents = heirs.into_iter().map(|(_, parent)| parent);
    (found, parents.chain(roles.outranked.iter().cloned()).collect())
}

/// A test, a tool's settings or a part of the SDK.
fn is_tooling(path: &str, bytes: &[u8]) -> bool {
    let name = name_of(path);
    match Syntax::of(path) {
        Some(_) => is_test(path) || name.contains(".config."),
        None => {
            let is_base_class =
                name == STRATEGY && !String::from_utf8_lossy(bytes).contains(" implements ");
            is_base_class
                || name == "build.rs"
                || name.ends_with(".d.ts")
                || is_test_text(path.as_ref(), &String::from_utf8_lossy(bytes))
        }
    }
}

/// It goes by their names. A `.wasm` file of any name may come from compiled source, since `build` names it
/// after the source's folder.
fn is_build_of(made: &str, source: &str) -> bool {
    let is_in_build_folder =
        |path: &str| path.rsplit('/').skip(1).any(|it| BUILD_FOLDERS.contains(&it));
    let stem = |path| name_of(path).split('.').next();
    let language = Language::of_file(source.as_ref());
    if is_wasm(made) {
        return language.is_some_and(|it| it.is_compiled() || stem(made) == stem(source));
    }
    let is_javascript = |path| Syntax::of(path) == Some(Syntax::JavaScript);
    let is_compiled_beside = made.strip_suffix(".js").is_some_and(|start| {
        source == format!("{start}.ts")
            || start.strip_suffix(".min").is_some_and(|it| source == format!("{it}.js"))
    });
    let is_copy = is_in_build_folder(made) && !is_in_build_folder(source);
    is_compiled_beside
        || is_copy
            && (is_javascript(made) && is_javascript(source) || name_of(made) == name_of(source))
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn no_bot(own: &[String]) -> Problem {
    let more = if own.len() > MAX_LISTED { ", …" } else { "" };
    let cause = match &own[..own.len().min(MAX_LISTED)] {
        [] => "it holds no file that could be used".to_owned(),
        first => format!("it holds no bot, only {}{more}", first.join(", ")),
    };
    Problem::new(
        cause,
        "Hand in the source as plain text, with a name such as bot.py, or a zip of its folder.",
    )
}

#[cfg(test)]
mod tests {
    use sutda_rules::Catalogue;

    use super::*;

    #[test]
    fn a_heap_of_bots_is_refused_unless_the_roster_names_one() {
        let bot = |number| (format!("v{number}.js"), b"function onTurnStart() {}".to_vec());
        let sent = Unpacked { files: (0..=MAX_CANDIDATES).map(bot).collect(), notes: Vec::new() };
        let choice = |named| {
            choose(&sent, Catalogue::built_in().default_game(), &Starters::default(), named)
        };
        assert!(choice(None).unwrap_err().cause.contains("201 of its files"));
        assert_eq!(choice(Some("v99.js")).unwrap().file, "v99.js");
    }
}
