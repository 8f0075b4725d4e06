//! A class's grades, and all that its teacher should check.

use std::fmt::{self, Write};

use sutda_class::{Change, Grade, Grades, Status};
use sutda_rules::quantity::{count, counted};
use sutda_rules::text;

use super::summary::signed;
use crate::output::{self, BOLD, DIM};

/// One late fix moves many ranks by one.
const MAX_MOVED_BY_OTHERS: usize = 10;

pub fn grades(out: &mut String, grades: &Grades, changes: &[Change]) -> fmt::Result {
    let Grades { students, conditions, .. } = grades;
    let with = |status| students.iter().filter(move |grade| grade.status == status);
    let [played, failed, missing] = [Status::Played, Status::Failed, Status::Missing].map(with);
    writeln!(
        out,
        "{BOLD}{}: {} played, {} failed, {} missing{BOLD:#}\n{DIM}{} of {}, {}, {}{DIM:#}",
        counted(students.len() as u64, "student"),
        played.clone().count(),
        failed.clone().count(),
        missing.clone().count(),
        counted(grades.games, "game"),
        conditions.game,
        conditions.settings,
        conditions.terms
    )?;
    standings(out, played.collect(), &grades.baselines)?;

    let said_of = |grade: &Grade, what: &str| format!("{}: {what}", grade.name);
    list(out, "Failed", failed.map(|it| said_of(it, it.reason.as_deref().unwrap_or_default())))?;
    list(out, "Missing", missing.map(|grade| grade.name.clone()))?;
    let unmatched = grades.unmatched.iter().map(|it| format!("{}: {}", it.path, it.reason));
    list(out, "Submissions that match nobody, and were not graded", unmatched)?;
    if !grades.unmatched.is_empty() {
        let cure =
            "copy its name into the student's row of the roster, in a column headed Submission";
        writeln!(out, "  {DIM}To claim one, {cure}.{DIM:#}")?;
    }
    let notes = students.iter().flat_map(|it| it.notes.iter().map(|note| said_of(it, note)));
    list(out, "Choices and notes", notes)?;
    if students.iter().any(|grade| !grade.notes.is_empty()) {
        let cure = "name another in the student's row of the roster, under Submission or File";
        writeln!(out, "  {DIM}To overrule a choice, {cure}.{DIM:#}")?;
    }
    list(out, "Passed over", grades.passed_over.iter().map(|it| it.path.clone()))?;
    let similar = grades.similar.iter().map(|group| {
        let (students, likeness) = (group.students.join(" · "), group.likeness.in_words());
        let share = group.phrases.map(|phrases| {
            format!(" ({:.0}% of one's own code, {phrases} phrases)", group.share * 100.0)
        });
        format!("{students}: {likeness}{}", share.unwrap_or_default())
    });
    list(out, "Alike, for you alone: read them before you judge", similar)?;

    let own = changes.iter().filter(|change| change.is_own).count();
    let (shown, rest) = changes.split_at(changes.len().min(own + MAX_MOVED_BY_OTHERS));
    let more = (!rest.is_empty()).then(|| format!("and the ranks of {} more", rest.len()));
    let shown = shown.iter().map(|it| format!("{}: {}", it.name, it.change));
    list(out, "Changed since the last grading", shown.chain(more))?;
    grades.notes.iter().try_for_each(|note| writeln!(out, "\n{}", text::indented(note, "  ")))
}

fn standings(out: &mut String, mut played: Vec<&Grade>, baselines: &[String]) -> fmt::Result {
    played.sort_by_key(|grade| grade.place.map_or(u32::MAX, |place| place.rank));
    let row = |grade: &&Grade| {
        let [rank, elo, interval] = grade.place.map_or_else(Default::default, |place| {
            let [low, high] = place.elo_ci.map(signed);
            [place.rank.to_string(), signed(place.elo), format!("{low} to {high}")]
        });
        let language = grade.language.clone().unwrap_or_default();
        let mut row = vec![rank, grade.name.clone(), language, elo, interval, count(grade.faults)];
        let rate =
            |name: &String| grade.against(name).map(|it| format!("{:.0}%", it.win_rate * 100.0));
        row.extend(baselines.iter().map(|name| rate(name).unwrap_or_default()));
        row
    };
    let against: Vec<_> = baselines.iter().map(|it| format!("vs {}", text::one_line(it))).collect();
    let mut header = vec!["Rank", "Student", "Language", "Elo", "95% interval", "Faults"];
    header.extend(against.iter().map(String::as_str));
    match played.is_empty() {
        true => Ok(()),
        false => writeln!(out, "\n{}", output::table(&header, 3, played.iter().map(row))),
    }
}

fn list(out: &mut String, title: &str, lines: impl Iterator<Item = String>) -> fmt::Result {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {}", text::one_line(&line)))
}
