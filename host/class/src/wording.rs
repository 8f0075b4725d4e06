//! A bot's source, boiled down to what stays the same when it is copied and disguised.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use sutda_project::{Syntax, Token, Unpacked, decode, is_wasm, tokens};
use sutda_rules::{Catalogue, GameInfo};
use sutda_toolchains::{LANGUAGES, Language};

/// How many tokens in a row make a phrase: about one statement.
const PHRASE_TOKENS: usize = 10;
/// Of a larger program, those with the lowest hashes are kept, which are the same in its copy.
const MAX_PHRASES: usize = 20_000;
/// How much of a submission is read word by word. Other files are only compared whole.
const MAX_READ_BYTES: usize = 1 << 20;
const SDK_FOLDERS: [&str; 3] = ["sdk", "sutda_host", "sutdahost"];
const HEADERS: [&str; 3] = [".h", ".hpp", ".hh"];
/// Those of any language. A copier cannot rename them.
const KEYWORDS: [&str; 36] = [
    "and", "break", "case", "catch", "class", "continue", "def", "do", "elif", "else", "except",
    "False", "false", "fn", "for", "func", "function", "if", "import", "in", "lambda", "loop",
    "match", "new", "None", "not", "null", "or", "return", "struct", "switch", "throw", "True",
    "true", "try", "while",
];
/// What a formatter or a linter may add, remove or swap.
const STYLE_WORDS: [&str; 4] = ["const", "let", "var", "final"];
const STYLE_MARKS: [char; 5] = [';', '{', '}', '\n', ','];
/// What a bot uses most of its SDK, in lower case and without underscores.
const SDK_MEMBERS: [&str; 16] = [
    "action",
    "call",
    "die",
    "money",
    "mycards",
    "mymoney",
    "odds",
    "opcard",
    "opcards",
    "opmoney",
    "opturnresult",
    "pot",
    "raise",
    "raiseto",
    "win",
    "wins",
];
/// C's SDK has no namespace but these.
const SDK_PREFIXES: [&str; 5] = ["sutda_", "numfield_", "combo_", "json_", "host_"];

/// A path and its bytes.
type File<'a> = (&'a str, &'a [u8]);

/// The marks by which two submissions are compared. They mean nothing outside this process.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    /// Each file's text.
    pub(crate) texts: BTreeSet<u64>,
    /// Each file without its comments, its layout and the names that its author chose.
    pub(crate) structures: BTreeSet<u64>,
    /// Runs of tokens, without those names and without numbers and strings.
    pub(crate) phrases: BTreeSet<u64>,
}

/// The code that every student was given, which is nobody's own.
#[derive(Default)]
pub struct Starters {
    spellings: HashSet<u64>,
    structures: HashSet<u64>,
    phrases: HashSet<u64>,
    /// The spellings of the SDKs' files and of the starters' tests.
    sdk_files: HashSet<u64>,
}

impl Starters {
    /// What `new` writes, for every game and language.
    pub fn built_in() -> Starters {
        let mut starters = Starters::default();
        let games = Catalogue::interfaces();
        for (game, language) in games.flat_map(|game| LANGUAGES.iter().map(move |it| (game, it))) {
            for (path, bytes) in language.starter_files(game) {
                match path == language.main_file {
                    true => starters.add_file(&path, &bytes),
                    false => starters.sdk_files.extend(spelling_of(&path, &bytes)),
                }
            }
        }
        starters
    }

    /// Those, and the starters that a plug-in game brings.
    pub fn of_game(game: &GameInfo) -> Starters {
        let mut starters = Starters::built_in();
        for language in &LANGUAGES {
            if let Some(text) = language.games_own_starter(game) {
                starters.add_file(language.main_file, text.as_bytes());
            }
        }
        starters
    }

    /// The files that are of an SDK, wherever the student has put them.
    pub(crate) fn sdk_files_among<'a>(
        &self,
        files: impl IntoIterator<Item = File<'a>>,
    ) -> HashSet<&'a str> {
        let is_in_sdk =
            |(path, _): &File| path.rsplit('/').skip(1).any(|it| SDK_FOLDERS.contains(&it));
        let (in_sdk, elsewhere): (Vec<_>, Vec<_>) = files.into_iter().partition(is_in_sdk);
        let mut found = spelt_as(&self.sdk_files, elsewhere);
        found.extend(in_sdk.into_iter().map(|(path, _)| path));
        found
    }

    /// Adds what a teacher handed out. False if there is no source in it.
    pub fn add(&mut self, handout: &Unpacked) -> bool {
        let sources = Vec::from_iter(handout.files.iter().filter(|(path, _)| is_source(path)));
        sources.iter().for_each(|(path, bytes)| self.add_file(path, bytes));
        !sources.is_empty()
    }

    /// The files that are a starter's, but for comments and layout.
    pub(crate) fn unchanged_among<'a>(
        &self,
        files: impl IntoIterator<Item = File<'a>>,
    ) -> HashSet<&'a str> {
        spelt_as(&self.spellings, files)
    }

    fn add_file(&mut self, path: &str, bytes: &[u8]) {
        let Wording { structures, phrases, .. } = Wording::of_file(path, bytes);
        self.spellings.extend(spelling_of(path, bytes));
        self.structures.extend(structures);
        self.phrases.extend(phrases);
    }
}

impl Wording {
    /// Of those files that are source and no starter's, or that are compiled.
    pub fn of<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
        given: &Starters,
    ) -> Wording {
        let mut all = Wording::default();
        let mut allowance = MAX_READ_BYTES;
        let files = Vec::from_iter(files);
        let sdks = given.sdk_files_among(files.iter().copied());
        let is_own = |(path, _): &File| is_wasm(path) || is_source(path) && !sdks.contains(path);
        for (path, bytes) in files.into_iter().filter(is_own) {
            let left = allowance.checked_sub(bytes.len());
            let file =
                left.map_or_else(|| Wording::of_whole(bytes), |_| Wording::of_file(path, bytes));
            allowance = left.unwrap_or(allowance);
            if file.structures.iter().any(|it| !given.structures.contains(it)) {
                all.texts.extend(file.texts);
                all.structures.extend(file.structures);
                all.phrases.extend(file.phrases.iter().filter(|it| !given.phrases.contains(it)));
            }
        }
        all.phrases = all.phrases.into_iter().take(MAX_PHRASES).collect();
        all
    }

    fn of_whole(bytes: &[u8]) -> Wording {
        let whole = BTreeSet::from([hash(bytes)]);
        Wording { texts: whole.clone(), structures: whole, phrases: BTreeSet::new() }
    }

    fn of_file(path: &str, bytes: &[u8]) -> Wording {
        let Some(text) = text_of(path, bytes) else { return Wording::of_whole(bytes) };
        let tokens = tokens_of(path, &text);
        let (mut structure, mut shapes) = (DefaultHasher::new(), Vec::new());
        let mut own_names = HashMap::new();
        for (at, &token) in tokens.iter().enumerate() {
            let before = &tokens[..at];
            let shape = match token {
                Token::Mark(mark) if STYLE_MARKS.contains(&mark) => continue,
                Token::Word(word) if STYLE_WORDS.contains(&word) => continue,
                Token::Word(word) if word.starts_with(|it: char| it.is_ascii_digit()) => {
                    token.hash(&mut structure);
                    // The parts of 0.75 count as one number.
                    if before.ends_with(&[Token::Mark('.')]) {
                        shapes.pop();
                        continue;
                    }
                    Token::Word("0")
                }
                Token::Word(word) if is_own_name(word, before) => {
                    let next = own_names.len();
                    own_names.entry(word).or_insert(next).hash(&mut structure);
                    Token::Word("")
                }
                Token::Text(_) => {
                    token.hash(&mut structure);
                    Token::Text("")
                }
                _ => {
                    token.hash(&mut structure);
                    token
                }
            };
            shapes.push(shape);
        }
        let family = family_of(path);
        Wording {
            texts: [hash(&text)].into(),
            structures: [structure.finish()].into(),
            phrases: shapes.windows(PHRASE_TOKENS).map(|it| hash((family, it))).collect(),
        }
    }
}

fn text_of(path: &str, bytes: &[u8]) -> Option<String> {
    (is_source(path) && bytes.len() <= MAX_READ_BYTES)
        .then(|| decode(bytes).ok())
        .flatten()
        .map(|(text, _)| text)
}

fn tokens_of<'a>(path: &str, text: &'a str) -> Vec<Token<'a>> {
    tokens(Syntax::of(path).unwrap_or(Syntax::JavaScript), text)
}

/// Two languages share a line by chance, unless one is nearly the other.
pub(crate) fn family_of(path: &str) -> &'static str {
    match Language::of_file(path.as_ref()).map(|language| language.name) {
        Some("ts") => "js",
        Some("cpp") | None => "c",
        Some(name) => name,
    }
}

/// What was given out is small, so the smallest files are read first, and the rest pass for own work.
fn spelt_as<'a>(
    known: &HashSet<u64>,
    files: impl IntoIterator<Item = File<'a>>,
) -> HashSet<&'a str> {
    let mut sources: Vec<_> = files.into_iter().filter(|(path, _)| is_source(path)).collect();
    sources.sort_by_key(|(_, bytes)| bytes.len());
    let mut read = 0;
    let within_allowance = sources.into_iter().take_while(|(_, bytes)| {
        read += bytes.len();
        read <= MAX_READ_BYTES
    });
    let is_known =
        |(path, bytes): &File| spelling_of(path, bytes).is_some_and(|it| known.contains(&it));
    within_allowance.filter(is_known).map(|(path, _)| path).collect()
}

fn spelling_of(path: &str, bytes: &[u8]) -> Option<u64> {
    let text = text_of(path, bytes)?;
    let mut tokens = tokens_of(path, &text);
    tokens.retain(|token| *token != Token::Mark('\n'));
    Some(hash(tokens))
}

/// Any name but a keyword or the SDK's, as in `data.pot`, `Action::Call` and `sutda_die`.
fn is_own_name(word: &str, before: &[Token]) -> bool {
    let owner = match before {
        [rest @ .., Token::Mark('.')]
        | [rest @ .., Token::Mark(':'), Token::Mark(':')]
        | [rest @ .., Token::Mark('-'), Token::Mark('>')] => rest.last(),
        _ => None,
    };
    let is_member = owner.is_some_and(|it| !matches!(it, Token::Word("self" | "this")))
        && SDK_MEMBERS.contains(&&*word.replace('_', "").to_lowercase());
    let is_sdks =
        |prefix: &&str| word.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
    !is_member && !KEYWORDS.contains(&word) && !SDK_PREFIXES.iter().any(is_sdks)
}

/// Whether a file of this name is source or a header, in any language.
pub fn is_source(path: &str) -> bool {
    Language::of_file(path.as_ref()).is_some() || HEADERS.iter().any(|end| path.ends_with(end))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_spelt_out_under_one_allowance_and_the_smallest_first() {
        let padded = format!("int x;{}", " ".repeat(MAX_READ_BYTES / 2));
        let known = HashSet::from_iter(spelling_of("given.h", b"int x;"));
        let files = [("a.h", padded.as_bytes()), ("b.h", padded.as_bytes()), ("c.h", b"int  x;")];
        assert_eq!(spelt_as(&known, files), HashSet::from(["a.h", "c.h"]));
    }
}
