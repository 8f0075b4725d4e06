//! Does what a guide says.

use super::{Workdir, assert_has};

/// A block of code whose first line is a comment is that file, a `csv` or `markdown` block is the file
/// named just before it, and any other `toml` block is the contest's. In a `console` block each `$` line is run, and each other
/// line must be in what it prints. Returns how many were run.
pub fn follow(dir: &Workdir, guide: &str) -> usize {
    let mut commands = 0;
    let parts: Vec<_> = guide.split("```").collect();
    for [before, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let comment = text.strip_prefix("// ").or(text.strip_prefix("# "));
        let file = match (language, comment) {
            ("js" | "python" | "toml", Some(comment)) => comment.lines().next(),
            ("csv" | "markdown", _) => before.rsplit('`').nth(1),
            ("toml", None) => Some("contest.toml"),
            _ => None,
        };
        file.inspect(|file| _ = dir.write(file, text));
        let session = block.strip_prefix("console").unwrap_or_default();
        for step in session.split("\n$ sutda-host ").skip(1) {
            let mut lines = step.lines();
            let ran = dir.run(lines.next().unwrap());
            let shown: Vec<_> = lines.filter(|line| *line != "...").collect();
            assert_has(&format!("{}{}", ran.ok(), ran.stderr), &shown);
            commands += 1;
        }
    }
    commands
}
