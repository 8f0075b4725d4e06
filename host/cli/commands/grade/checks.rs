//! The teacher's slips that would give a result which looks right and is not.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use sutda_class::{Grade, Grades, Student, Unclaimed};

use super::Args;
use crate::bots::NamedBot;
use crate::output::{note, usage, warn};

pub fn check_flags(args: &Args) -> Result<()> {
    if args.out.canonicalize().is_ok_and(|out| args.download.canonicalize().ok() == Some(out)) {
        return Err(usage("--out cannot be the download itself"));
    }
    if args.game.seed.is_some() {
        warn("a bot that knows or guesses --seed knows every card; leave it out for real grades");
    }
    Ok(())
}

/// A result without anyone's work would only push the real one into the history.
pub fn check_for_work(args: &Args, students: &[Student], unmatched: &[Unclaimed]) -> Result<()> {
    let download = args.download.display();
    let senders = students.iter().filter(|student| !student.submissions.is_empty()).count();
    match (senders, unmatched) {
        (0, []) => bail!("{download} holds no submission: no folder, archive or source file"),
        (0, [first, ..]) => bail!(
            "no submission in {download} is that of anyone on the roster. The first is {}, and the \
             roster starts with {}. Give the roster a column headed Submission, with the name that \
             each student's work has: {}",
            first.path,
            students[0].name,
            first.name
        ),
        (1, []) => note(format_args!(
            "{download} holds only one submission. If that folder or zip holds the whole class, grade it instead"
        )),
        _ => {}
    }
    Ok(())
}

/// Refuses another class's download, and warns of a flag that was forgotten.
pub fn check_same_class(
    args: &Args,
    earlier: &Grades,
    students: &[Student],
    baselines: &[NamedBot],
) -> Result<()> {
    // A roster may change every name, and unpacking the download every path's start.
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    let senders = students.iter().filter(|student| !student.submissions.is_empty());
    let paths =
        senders.clone().flat_map(|student| &student.submissions).map(|it| file_name(&it.path));
    let known: HashSet<_> = senders.map(|student| student.name.clone()).chain(paths).collect();
    let is_here = |grade: &Grade| {
        let path = grade.submission.as_deref()?;
        Some(known.contains(&grade.name) || known.contains(&file_name(path)))
    };
    let found: Vec<_> = earlier.students.iter().filter_map(is_here).collect();
    let gone = found.iter().filter(|is_here| !**is_here).count();
    ensure!(
        gone < 2 || 2 * gone <= found.len(),
        "{gone} of the {} submissions that {} has graded are not in {}. A late fix goes beside the \
         others' work, and another class needs another --out",
        found.len(),
        args.out.display(),
        args.download.display()
    );
    if earlier.has_roster && args.roster.is_none() {
        warn("the last grading had a --roster, and this one has none");
    }
    for name in &earlier.baselines {
        if !baselines.iter().any(|it| it.name == name.trim_end_matches(" (baseline)")) {
            warn(format_args!("the last grading had the --baseline {name}, and this one has not"));
        }
    }
    Ok(())
}
