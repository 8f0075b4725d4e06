//! Which of a student's files is the bot, and why.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use sutda_project::{BUNDLE, Problem, Roles, Syntax, Unpacked, is_test};
use sutda_rules::GameInfo;
use sutda_toolchains::{Language, STRATEGY, game_named_in, is_set_aside, is_test_text};

use crate::Starters;

const BUILD_FOLDERS: [&str; 4] = ["dist", "build", "out", "bin"];
/// Words in the names of files that are not the current bot.
const OLD_WORDS: [&str; 9] =
    ["old", "backup", "bak", "copy", "draft", "example", "sample", "opponent", "복사본"];
const USUAL_STEMS: [&str; 4] = ["bot", "main", "lib", "index"];
const MAX_LISTED: usize = 5;

/// The file that is graded.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its path in the submission.
    pub file: String,
    /// The other files that could be a bot, the likeliest first.
    pub rivals: Vec<String>,
    /// What a tool seems to have made of it, which can play if the file itself cannot.
    pub stand_in: Option<String>,
    /// What set it apart from each rival.
    reasons: Vec<&'static str>,
}

struct Candidate<'a> {
    path: &'a str,
    is_for_the_game: bool,
    is_starter: bool,
    is_made_by_a_tool: bool,
}

/// A reason to prefer a file, and how much it holds of one.
type Merit = (&'static str, fn(&Candidate) -> i64);

/// The weightiest first.
const MERITS: [Merit; 8] = [
    ("it has this game's hooks", |it| it.is_for_the_game.into()),
    ("the other is an unchanged starter", |it| (!it.is_starter).into()),
    ("the other is named like an old version or an example", |it| (!is_old(it.path)).into()),
    ("it is the bundle", |it| (name_of(it.path) == BUNDLE).into()),
    ("it is source, and the other was made by a tool", |it| (!it.is_made_by_a_tool).into()),
    ("it is named as final", |it| {
        ["final", "최종"].iter().any(|word| it.path.to_lowercase().contains(word)).into()
    }),
    ("it lies nearer the top", |it| {
        -(it.path.split('/').filter(|part| *part != "src").count() as i64)
    }),
    ("it has the usual name", |it| has_usual_name(it.path).into()),
];
const LAST_RESORT: &str = "its name comes last, as that of the latest version would";

/// # Errors
/// If no file could be a bot.
pub fn choose(sent: &Unpacked, game: &GameInfo, given: &Starters) -> Result<Choice, Problem> {
    let own = sent.own_files()?;
    let roles = sent.roles();
    let mut paths = with_hooks(sent, &own, roles.as_ref().unwrap_or(&Roles::default()));
    // With a misspelt hook, the student's own file must not lose to a starter that was left beside it.
    if paths.iter().all(|path| given.has(path, &sent.files[*path])) {
        let is_own_bot = |path: &&str| {
            let is_helper = roles.as_ref().is_ok_and(|roles| roles.helpers.contains(*path));
            Language::of_file(path.as_ref()).is_some()
                && !is_helper
                && !is_tooling(path, &sent.files[*path])
                && (paths.is_empty() || has_usual_name(path) && !paths.contains(path))
        };
        let others: Vec<_> = own.iter().map(String::as_str).filter(is_own_bot).collect();
        paths.extend(others);
    }
    if let Err(problem) = roles.as_ref()
        && paths.iter().all(|path| Syntax::of(path).is_some())
    {
        return Err(problem.clone());
    }

    let candidate = |path| {
        let bytes = &sent.files[path];
        let named = Language::of_file(Path::new(path)).and_then(|_| game_named_in(bytes));
        Candidate {
            path,
            is_for_the_game: named.is_none_or(|named| **named == *game),
            is_starter: given.has(path, bytes),
            is_made_by_a_tool: is_made_by_a_tool(path, sent),
        }
    };
    let mut candidates: Vec<_> = paths.into_iter().map(candidate).collect();
    let merits = |candidate: &Candidate| MERITS.map(|(_, merit)| merit(candidate));
    candidates.sort_by_cached_key(|it| Reverse((merits(it), in_natural_order(it.path))));
    let (best, rivals) = candidates.split_first().ok_or_else(|| no_bot(&own))?;
    let reason = |rival| {
        let deciding = MERITS.iter().find(|(_, merit)| merit(best) != merit(rival));
        deciding.map_or(LAST_RESORT, |(reason, _)| reason)
    };
    let is_its_build = |rival: &&Candidate| {
        rival.is_made_by_a_tool
            && !best.is_made_by_a_tool
            && !rival.is_starter
            && !is_old(rival.path)
    };
    Ok(Choice {
        file: best.path.to_owned(),
        rivals: rivals.iter().map(|rival| rival.path.to_owned()).collect(),
        stand_in: rivals.iter().find(is_its_build).map(|rival| rival.path.to_owned()),
        reasons: rivals.iter().map(reason).collect(),
    })
}

impl Choice {
    /// A sentence for each of the likeliest rivals that `is_apart` from the bot, and not a piece of it.
    pub fn explained(&self, is_apart: impl Fn(&str) -> bool) -> Vec<String> {
        let rivals = self.rivals.iter().zip(&self.reasons).filter(|(rival, _)| is_apart(rival));
        let sentence = |(rival, why)| format!("{} was chosen over {rival}: {why}", self.file);
        rivals.take(MAX_LISTED).map(sentence).collect()
    }
}

fn with_hooks<'a>(sent: &Unpacked, own: &'a [String], roles: &Roles) -> Vec<&'a str> {
    let is_compiled =
        |path: &str| Language::of_file(path.as_ref()).is_some_and(Language::is_compiled);
    let is_bot = |path: &&String| match is_compiled(path) {
        true => {
            game_named_in(&sent.files[*path]).is_some() && !is_tooling(path, &sent.files[*path])
        }
        false => {
            is_wasm(path)
                || roles.bots.contains(path)
                || roles.bots.is_empty() && roles.possible_bots.contains(*path)
        }
    };
    let mut found: Vec<_> = own.iter().filter(is_bot).map(String::as_str).collect();

    // A Java class takes the place of the one that it has its hooks from.
    let parent_of = |path: &'a String| {
        let text = String::from_utf8_lossy(&sent.files[path]);
        let (_, rest) = text.split_once(" extends ")?;
        let parent = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
        let beside = Path::new(path).with_file_name(format!("{parent}.java"));
        Some((path.as_str(), beside.to_str()?.to_owned())).filter(|(heir, parent)| heir != parent)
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
    found.retain(|path| !heirs.iter().any(|(_, parent)| parent == path));
    found
}

/// A test, a tool's settings or a part of the SDK.
fn is_tooling(path: &str, bytes: &[u8]) -> bool {
    let name = name_of(path);
    match Syntax::of(path) {
        Some(_) => is_test(path) || name.contains(".config."),
        None => {
            [STRATEGY, "build.rs"].contains(&name)
                || name.ends_with(".d.ts")
                || is_test_text(path.as_ref(), &String::from_utf8_lossy(bytes))
        }
    }
}

fn is_made_by_a_tool(path: &str, sent: &Unpacked) -> bool {
    let has_typescript = |stem| sent.files.contains_key(&format!("{stem}.ts"));
    is_wasm(path)
        || path.ends_with(".min.js")
        || path.strip_suffix(".js").is_some_and(has_typescript)
        || path.rsplit('/').skip(1).any(|folder| BUILD_FOLDERS.contains(&folder))
}

fn is_old(path: &str) -> bool {
    let lower = path.to_lowercase();
    is_set_aside(path.as_ref(), "".as_ref())
        || lower
            .split(|it: char| !it.is_alphabetic())
            .any(|word| OLD_WORDS.contains(&word.trim_end_matches('s')))
}

fn has_usual_name(path: &str) -> bool {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    USUAL_STEMS.iter().any(|usual| stem.eq_ignore_ascii_case(usual))
}

fn is_wasm(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".wasm")
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// So that `v10` comes after `v9`, and `bot2` after `bot`.
fn in_natural_order(path: &str) -> Vec<u8> {
    let path = path.replace('.', "\0");
    let runs =
        path.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let padded = |run: &[u8]| {
        let zeroes = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
        [&vec![b'0'; zeroes], run].concat()
    };
    runs.flat_map(padded).collect()
}

fn no_bot(own: &[String]) -> Problem {
    let more = if own.len() > MAX_LISTED { ", …" } else { "" };
    let cause = match &own[..own.len().min(MAX_LISTED)] {
        [] => "it holds no file that could be used".to_owned(),
        first => format!("it holds no bot, only {}{more}", first.join(", ")),
    };
    Problem::new(cause, "Hand in the bot's source, or a zip of its folder.")
}
