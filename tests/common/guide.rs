//! Does what a guide says.

use super::{Workdir, assert_has};

/// A `js` or `csv` block whose first line is a comment, and a `toml` block, are files. In a `console`
/// block each `$` line is run, and each other line must be in what it prints. Returns how many were run.
pub fn follow(dir: &Workdir, guide: &str) -> usize {
    let mut commands = 0;
    for block in guide.split("```").skip(1).step_by(2) {
        if let Some(code) = block.strip_prefix("js\n// ") {
            dir.write(code.lines().next().unwrap(), format!("// {code}"));
        } else if let Some((name, rows)) =
            block.strip_prefix("csv\n# ").and_then(|it| it.split_once('\n'))
        {
            dir.write(name, rows);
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
