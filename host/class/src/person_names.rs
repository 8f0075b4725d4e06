//! Names and ids in the forms in which two spellings of one person's are equal.

use icu_normalizer::DecomposingNormalizerBorrowed;

use crate::platforms::is_number;

/// More words than this are no name, and would make too many runs.
const MAX_WORDS: usize = 16;
/// A student number such as `2027-12345` may be written without its dash.
const MIN_SPLIT_ID_DIGITS: usize = 7;

/// In lower case, without accents or punctuation. A number beside letters is a word of its own.
fn words(name: &str) -> Vec<String> {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let plain = DecomposingNormalizerBorrowed::new_nfkd().normalize(name).to_lowercase();
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in plain.chars().filter(|letter| !is_accent(letter)) {
        let goes_on = last.is_alphanumeric() && last.is_ascii_digit() == letter.is_ascii_digit();
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.push(letter),
            _ => words.push(letter.into()),
        }
        last = letter;
    }
    words
}

/// For a name or an id as it stands.
pub(crate) fn key(text: &str) -> String {
    joined(&words(text))
}

/// Short numbers stay apart, so that `student1 (1)` is not `student11`. A spreadsheet drops the zeroes
/// at the start of a number.
fn joined(words: &[String]) -> String {
    let runs = words.chunk_by(|one, next| is_number(one) && is_number(next));
    let is_one_id = |run: &[String]| run.concat().len() >= MIN_SPLIT_ID_DIGITS;
    let key: String = runs.map(|run| run.join(if is_one_id(run) { "" } else { "-" })).collect();
    if is_number(&key) { format!("{:0>1}", key.trim_start_matches('0')) } else { key }
}

/// With the surname first or last, as in `Ahn, Mina`, `Mina Ahn` and Canvas's `ahnmina`.
pub(crate) fn keys_in_any_order(name: &str) -> Vec<String> {
    let mut words = words(name);
    let turns = words.len().min(MAX_WORDS);
    let turned = |_| {
        words.rotate_left(1);
        joined(&words)
    };
    (0..turns).map(turned).collect()
}

/// For each run of its words, as `hw3 Mina Ahn final` has `minaahn`.
pub(crate) fn keys_of_parts(name: &str) -> Vec<String> {
    let words = words(name);
    let runs = (1..=MAX_WORDS).flat_map(|length| words.windows(length));
    runs.map(joined).collect()
}
