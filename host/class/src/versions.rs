//! What a file's name says about which version of a bot it is.

use sutda_toolchains::is_set_aside;

/// Words in the names of files that are not the current bot.
const OLD_WORDS: [&str; 13] = [
    "old",
    "backup",
    "bak",
    "copy",
    "draft",
    "example",
    "sample",
    "opponent",
    "spar",
    "level",
    "solver",
    "champion",
    "복사본",
];
const FINAL_WORDS: [&str; 4] = ["final", "fixed", "최종", "수정"];
const VERSION_WORDS: [&str; 4] = ["v", "ver", "version", "new"];
const USUAL_STEMS: [&str; 4] = ["bot", "main", "lib", "index"];

/// Whether a file is named like an old version, an example or a sparring partner.
pub fn is_old(path: &str) -> bool {
    is_set_aside(path.as_ref(), "".as_ref())
        || words(path)
            .iter()
            .any(|word| OLD_WORDS.contains(&word.strip_suffix('s').unwrap_or(word)))
}

/// Korean joins such a word to the next.
pub(crate) fn is_final(path: &str) -> bool {
    let is_it = |word: &String| {
        FINAL_WORDS.iter().any(|it| word == it || !it.is_ascii() && word.contains(it))
    };
    words(path).iter().any(is_it)
}

/// With or without a version, as in `bot_v2.js`.
pub(crate) fn has_usual_name(path: &str) -> bool {
    let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    matches!(&without_version(&stem)[..], [only] if USUAL_STEMS.contains(&only.as_str()))
}

/// The same for `bot.js`, `bot (1).js` and `bot_v2.js`.
pub(crate) fn without_version(path: &str) -> Vec<String> {
    let mut words = words(path);
    words.retain(|word| !VERSION_WORDS.contains(&word.as_str()) && !is_final(word));
    words
}

/// So that `v10` comes after `v9`, and `bot2` after `bot`.
pub(crate) fn in_natural_order(path: &str) -> Vec<u8> {
    let path = path.replace('.', "\0");
    let runs =
        path.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let padded = |run: &[u8]| {
        let zeroes = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
        [&vec![b'0'; zeroes], run].concat()
    };
    runs.flat_map(padded).collect()
}

/// In lower case. A capital starts one, as in `BotFinal`.
fn words(path: &str) -> Vec<String> {
    let letters: Vec<_> = path.chars().collect();
    let goes_on = |one: &char, next: &char| {
        one.is_alphabetic() && next.is_alphabetic() && !(one.is_lowercase() && next.is_uppercase())
    };
    let runs = letters.chunk_by(goes_on).filter(|run| run[0].is_alphabetic());
    runs.map(|run| String::from_iter(run).to_lowercase()).collect()
}
