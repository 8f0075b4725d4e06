//! A script as words, strings and marks, without its comments.
//!
//! It knows no grammar, so a regular expression with a quote in it can hide the rest of its line.

use std::path::Path;

/// A longer one names no file and no hook.
const LONGEST_WORD: usize = 255;

/// A family of scripts that are read alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// JavaScript and TypeScript.
    JavaScript,
    /// Python.
    Python,
}

impl Syntax {
    /// By the extension, in any letter case. Type declarations are no script.
    pub fn of(file: impl AsRef<Path>) -> Option<Syntax> {
        let name = file.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.rsplit_once('.')? {
            (stem, "ts" | "mts" | "cts") if stem.ends_with(".d") => None,
            (_, "js" | "mjs" | "cjs" | "ts" | "mts" | "cts") => Some(Syntax::JavaScript),
            (_, "py") => Some(Syntax::Python),
            _ => None,
        }
    }

    /// How this language spells a hook, given its name in JavaScript.
    pub fn hook_name(self, hook: &str) -> String {
        let snake = |c: char| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase());
        match self {
            Syntax::JavaScript => hook.to_owned(),
            Syntax::Python => hook.chars().flat_map(snake).collect(),
        }
    }
}

/// A piece of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token<'a> {
    /// A name, a keyword or a run of digits.
    Word(&'a str),
    /// What stands between the quotes, as it is written.
    Text(&'a str),
    /// Only Python has `\n`, and only at the end of a statement.
    Mark(char),
}

/// [`Syntax::JavaScript`] serves for any language with the comments and strings of C.
pub fn tokens(syntax: Syntax, source: &str) -> Vec<Token<'_>> {
    let is_python = syntax == Syntax::Python;
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut found, mut rest, mut depth) = (Vec::new(), source, 0_usize);
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let line = || rest.find('\n').unwrap_or(rest.len());
        let length = match first {
            '#' if is_python => line(),
            '/' if !is_python && rest.starts_with("//") => line(),
            '/' if !is_python && rest.starts_with("/*") => through("*/"),
            '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
            '"' | '\'' | '`' => {
                let is_triple = is_python && rest.starts_with(&rest[..1].repeat(3));
                let quote = &rest[..if is_triple { 3 } else { 1 }];
                let text = quoted(&rest[quote.len()..], quote, is_triple || first == '`');
                found.push(Token::Text(text));
                let end = quote.len() + text.len();
                end + if rest[end..].starts_with(quote) { quote.len() } else { 0 }
            }
            _ if is_letter(first) => {
                let word = rest.split(|c| !is_letter(c)).next().unwrap_or(rest);
                found.push(if word.len() <= LONGEST_WORD {
                    Token::Word(word)
                } else {
                    Token::Mark(first)
                });
                word.len()
            }
            _ => {
                depth += usize::from("([{".contains(first));
                depth -= usize::from(")]}".contains(first) && depth > 0);
                if !first.is_whitespace() || first == '\n' && is_python && depth == 0 {
                    found.push(Token::Mark(first));
                }
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    found
}

fn quoted<'a>(rest: &'a str, quote: &str, spans_lines: bool) -> &'a str {
    let mut characters = rest.char_indices();
    while let Some((at, c)) = characters.next() {
        if rest[at..].starts_with(quote) || c == '\n' && !spans_lines {
            return &rest[..at];
        }
        if c == '\\' {
            characters.next();
        }
    }
    rest
}
