//! The grades, and the work that is alike, for a spreadsheet.

use sutda_league::stats::rounded;
use sutda_rules::text;

use crate::platforms::is_number;
use crate::{Grade, Grades, Place};

/// A spreadsheet shows a longer number as 1.2E+11.
const MAX_PLAIN_DIGITS: usize = 11;

type Column<'a> = (String, Box<dyn Fn(&Grade) -> Option<String> + 'a>);

impl Grades {
    /// One row for each student.
    pub fn to_csv(&self) -> String {
        let columns = self.columns();
        let header = columns.iter().map(|(title, _)| title.clone()).collect();
        let row = |grade| columns.iter().map(|(_, cell)| cell(grade).unwrap_or_default()).collect();
        csv_of([header].into_iter().chain(self.students.iter().map(row)))
    }

    /// One row for each student of each group.
    pub fn similar_csv(&self) -> String {
        let header =
            ["group", "likeness", "share", "name", "submission", "file"].map(str::to_owned);
        let mut rows = vec![header.to_vec()];
        for (group, number) in self.similar.iter().zip(1..) {
            for grade in self.students.iter().filter(|grade| group.students.contains(&grade.name)) {
                let figures = [
                    format!("{number}"),
                    group.likeness.in_words().into(),
                    group.share.to_string(),
                ];
                let texts = [Some(&grade.name), grade.submission.as_ref(), grade.file.as_ref()];
                let texts = texts.map(|it| text::for_spreadsheet(it.map_or("", String::as_str)));
                rows.push([figures, texts].concat());
            }
        }
        csv_of(rows)
    }

    /// One row for each submission that was not graded.
    pub fn unmatched_csv(&self) -> String {
        let rows = self.unmatched.iter().map(|it| [&*it.name, &it.path, &it.reason]);
        let rows = [["name", "submission", "reason"]].into_iter().chain(rows);
        csv_of(rows.map(|row| row.map(text::for_spreadsheet).to_vec()))
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let of_text = |title: &str, cell: fn(&Grade) -> Option<String>| -> Column {
            let cell = move |grade: &Grade| cell(grade).map(|it| text::for_spreadsheet(&it));
            (title.to_owned(), Box::new(cell))
        };
        let of_place = |title: &str, cell: fn(Place) -> Option<f64>| -> Column {
            (title.to_owned(), Box::new(move |grade| Some(cell(grade.place?)?.to_string())))
        };
        let mut columns = vec![
            of_text("name", |it| Some(it.name.clone())),
            ("id".to_owned(), Box::new(|it: &Grade| it.id.as_deref().map(id_cell))),
            of_text("status", |it| Some(it.status.name().to_owned())),
            of_place("rank", |it| Some(it.rank.into())),
            of_place("elo", |it| Some(it.elo)),
            of_place("elo_low", |it| Some(it.elo_ci[0])),
            of_place("elo_high", |it| Some(it.elo_ci[1])),
            of_place("wins", |it| Some(it.wins as f64)),
            of_place("draws", |it| Some(it.draws as f64)),
            of_place("losses", |it| Some(it.losses as f64)),
        ];
        if self.students.iter().any(|it| it.place.is_some_and(|it| it.mean_score.is_some())) {
            columns.push(of_place("mean_score", |it| it.mean_score));
        }
        for baseline in &self.baselines {
            for (figure, ending) in ["", "_low", "_high"].into_iter().enumerate() {
                let cell = move |grade: &Grade| {
                    let result = grade.against(baseline)?;
                    let [low, high] = result.win_rate_ci;
                    Some(rounded([result.win_rate, low, high][figure], 4).to_string())
                };
                let title = format!("win_rate_vs_{}{ending}", text::one_line(baseline));
                columns.push((title, Box::new(cell)));
            }
        }
        let faults = |it: &Grade| it.reason.is_none().then(|| it.faults.to_string());
        columns.push(("faults".to_owned(), Box::new(faults)));
        if self.students.iter().any(|grade| grade.alias.is_some()) {
            columns.push(of_text("alias", |it| it.alias.clone()));
        }
        columns.extend([
            of_text("reason", |it| it.reason.clone()),
            of_text("language", |it| it.language.clone()),
            of_text("starter", |it| it.is_starter.then(|| "unchanged".to_owned())),
            of_text("submission", |it| it.submission.clone()),
            of_text("file", |it| it.file.clone()),
            of_text("notes", |it| Some(it.notes.join("; "))),
            of_text("feedback", |it| Some(it.feedback.clone())),
        ]);
        columns
    }
}

/// A number that a spreadsheet would leave as it is stays one, so that a gradebook can look it up.
fn id_cell(id: &str) -> String {
    match is_number(id) && !id.starts_with('0') && id.len() <= MAX_PLAIN_DIGITS {
        true => id.to_owned(),
        false => text::for_spreadsheet(id),
    }
}

/// With a byte order mark, without which Excel misreads Korean names.
fn csv_of(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut csv = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    rows.into_iter().for_each(|row| csv.write_record(row).expect("a Vec takes any row"));
    String::from_utf8(csv.into_inner().expect("a Vec takes any row")).expect("the rows are text")
}
