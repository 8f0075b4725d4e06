//! Arguments that a person typed, and commands that are printed to be pasted: into a POSIX shell, or on
//! Windows into PowerShell.

use std::ffi::OsString;

use crate::os;

/// One value for each system, such as the command that installs a tool.
#[derive(Clone, Copy, Debug)]
pub struct PerSystem<T = &'static str> {
    /// Package names are Debian's and Ubuntu's.
    pub linux: T,
    /// With Homebrew.
    pub macos: T,
    /// With WinGet.
    pub windows: T,
}

impl<T: Copy> PerSystem<T> {
    /// The one for this system.
    pub const fn here(self) -> T {
        if cfg!(windows) {
            self.windows
        } else if cfg!(target_os = "macos") {
            self.macos
        } else {
            self.linux
        }
    }
}

/// This program's name and arguments. No shell of Windows expands `*`, `?` and `~`, so there this does.
pub fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().flat_map(os::expanded)
}

/// Whether a path was probably typed as `"my bot\"`, which Windows reads as a name with a quote in it.
pub fn has_swallowed_quote() -> bool {
    cfg!(windows) && std::env::args_os().any(|it| it.to_string_lossy().matches('"').count() == 1)
}

/// One word for this system's shell.
pub fn quoted(word: &str) -> String {
    if cfg!(windows) { for_windows(word) } else { for_posix(word) }
}

fn for_posix(word: &str) -> String {
    match has_only(word, "-_./=:,+@") {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Double quotes work in `cmd` too, but PowerShell expands what stands between them.
fn for_windows(word: &str) -> String {
    // PowerShell takes curly quotes for straight ones.
    let is_single_quote = |character| "'‘’‚‛".contains(character);
    if has_only(word, r"-_./\=:+@") && !word.starts_with('@') {
        word.to_owned()
    } else if !word.contains(['$', '`', '"', '“', '”', '„']) {
        // A backslash before the closing quote would escape it, and a folder does not need one.
        format!("\"{}\"", word.trim_end_matches('\\'))
    } else {
        let doubled = |it| std::iter::repeat_n(it, 1 + usize::from(is_single_quote(it)));
        format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
    }
}

fn has_only(word: &str, marks: &str) -> bool {
    !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || marks.contains(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_one_word_and_runs_nothing() {
        let words = [
            ("봇/bot.js@a=1", "봇/bot.js@a=1", "봇/bot.js@a=1"),
            (r"C:\bots\a.js", r"'C:\bots\a.js'", r"C:\bots\a.js"),
            (r"my bots\", r"'my bots\'", "\"my bots\""),
            ("a.js@a=1,b=2", "a.js@a=1,b=2", "\"a.js@a=1,b=2\""),
            ("@all", "@all", "\"@all\""),
            ("Al's $(x)’", r"'Al'\''s $(x)’'", "'Al''s $(x)’’'"),
            ("", "''", "\"\""),
        ];
        for (word, posix, windows) in words {
            assert_eq!([for_posix(word), for_windows(word)], [posix, windows]);
        }
    }
}
