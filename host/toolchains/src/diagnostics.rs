//! Finds the lines that a compiler's messages blame.

use serde::Serialize;
use sutda_rules::text;

const MAX_ERRORS: usize = 20;
const MAX_MESSAGE_BYTES: usize = 300;

/// One of a compiler's errors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineError {
    /// From 1.
    pub line: u32,
    /// The error's first line.
    pub message: String,
}

/// The errors in `file`, from what clang, rustc, Go or javac printed. One that arose inside a template
/// or a macro of another file is placed where `file` used that.
pub fn errors_in(messages: &str, file: &str) -> Vec<LineError> {
    let mut errors = Vec::new();
    // The latest error, until a place in `file` is given for it.
    let mut unplaced = None;
    for line in messages.lines() {
        let place = place_in(line.trim_start().strip_prefix("--> ").unwrap_or(line));
        let said = place.map_or(line, |(_, _, said)| said);
        if let Some(message) = error_in(said) {
            unplaced = Some(message);
        } else if said.starts_with("warning") {
            unplaced = None;
        } else if place.is_some_and(|(path, ..)| path.ends_with(".go")) {
            // Go marks an error only by its place.
            unplaced = Some(said);
        }
        if let Some((_, line, _)) = place.filter(|(path, ..)| path.trim_start_matches("./") == file)
            && let Some(message) = unplaced.take()
        {
            errors.push(LineError {
                line,
                message: text::shortened(message, MAX_MESSAGE_BYTES).into_owned(),
            });
        }
    }
    errors.dedup();
    errors.truncate(MAX_ERRORS);
    errors
}

/// The path, the line and the rest of `PATH:LINE[:COLUMN][: REST]`.
fn place_in(text: &str) -> Option<(&str, u32, &str)> {
    let (place, rest) = text.split_once(": ").unwrap_or((text, ""));
    let mut parts = place.split(':');
    let path = parts.next().filter(|path| !path.starts_with(char::is_whitespace))?;
    Some((path, parts.next()?.parse().ok().filter(|&line| line > 0)?, rest))
}

/// What follows `error:`, `fatal error:` or `error[E0308]:`.
fn error_in(text: &str) -> Option<&str> {
    let (label, message) = text.split_once(": ")?;
    (["error", "fatal error"].contains(&label) || label.starts_with("error[")).then_some(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(messages: &str, file: &str) -> Vec<String> {
        errors_in(messages, file).iter().map(|it| format!("{} {}", it.line, it.message)).collect()
    }

    #[test]
    fn each_compilers_errors_are_found_and_its_warnings_are_not() {
        let clang = "./my bot.cpp:2:5: warning: unused\n./my bot.cpp:13:32: error: no 'x'\n   13 | a:1: error: b\n\
                     ./my bot.cpp:4:1: note: declared here\n./other.h:9:1: error: elsewhere\n";
        assert_eq!(found(clang, "my bot.cpp"), ["13 no 'x'"]);
        let rustc = "warning: unused\n --> mine.rs:3:1\nerror[E0308]: mismatched types\n  --> mine.rs:55:16\n\
                     note: defined here\n  --> mine.rs:7:4\nerror: could not compile `bot`";
        assert_eq!(found(rustc, "mine.rs"), ["55 mismatched types"]);
        assert_eq!(
            found("# bot\n./mine.go:20:10: undefined: oops", "mine.go"),
            ["20 undefined: oops"]
        );
        assert_eq!(
            found("./Bot.java:16: error: cannot find symbol", "Bot.java"),
            ["16 cannot find symbol"]
        );
    }

    #[test]
    fn an_error_in_a_template_is_placed_where_the_bot_used_it() {
        let messages = "In file included from ./mine.cpp:2:\n/usr/include/sort.h:40:3: error: no operator<\n\
                        /usr/include/sort.h:70:1: note: in instantiation\n./mine.cpp:11:9: note: requested here";
        assert_eq!(found(messages, "mine.cpp"), ["11 no operator<"]);
    }
}
