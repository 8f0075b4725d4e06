//! Does what a guide says.

use super::{Workdir, assert_has};

/// A `js` block whose first line is a comment is that file, a `csv` block is the file named just before
/// it, and a `toml` block is the contest's. In a `console` block each `$` line is run, and each other
/// line must be in what it prints. Returns how many were run.
pub fn follow(dir: &Workdir, guide: &str) -> usize {
    let mut commands = 0;
    let parts: Vec<_> = guide.split("```").collect();
    for [before, block] in parts.as_chunks().0 {
        if let Some(code) = block.strip_prefix("js\n// ") {
            dir.write(code.lines().next().unwrap(), format!("// {code}"));
        } else if let Some(rows) = block.strip_prefix("csv\n") {
            dir.write(before.rsplit('`').nth(1).unwrap(), rows);
        } else if let Some(conditions) = block.strip_prefix("toml\n") {
            dir.write("contest.toml", conditions);
        }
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
