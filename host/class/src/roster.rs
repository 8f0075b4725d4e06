//! The list of a class's students, as a spreadsheet or a platform saves it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use icu_normalizer::ComposingNormalizerBorrowed;
use sutda_rules::{quantity, text};

use crate::error::{ClassError, at};
use crate::person_names::key;
use crate::platforms::{Platform, is_number};

const MAX_BYTES: u64 = 8 << 20;
const MAX_STUDENTS: usize = 5000;
const MAX_NAME_BYTES: usize = 200;
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the header is looked for.
const MAX_TITLE_ROWS: usize = 30;

const NAME: [&str; 10] = [
    "name",
    "student name",
    "full name",
    "student",
    "names",
    "students",
    "이름",
    "성명",
    "학생",
    "학생 이름",
];
const GIVEN_NAME: [&str; 4] = ["first name", "given name", "forename", "first"];
const SURNAME: [&str; 5] = ["last name", "surname", "family name", "last", "성"];
/// The first that has a value is the one that the grades show.
const IDS: [&str; 21] = [
    "student id",
    "student number",
    "student no",
    "학번",
    "id number",
    "sis user id",
    "id",
    "identifier",
    "roster identifier",
    "user id",
    "sis login id",
    "username",
    "login",
    "아이디",
    "github username",
    "github",
    "email",
    "email address",
    "이메일",
    "이메일 주소",
    "student",
];
/// Only a roster from Canvas has these, and then its `ID` is the number in the files' names.
const CANVAS_COLUMNS: [&str; 2] = ["sis user id", "sis login id"];
/// Only one from GitHub Classroom has this. Its `name` is whatever the student told GitHub.
const CLASSROOM_COLUMN: &str = "github id";
/// Rows that Canvas or a spreadsheet adds.
const NOBODY: [&str; 7] =
    ["points possible", "student, test", "test student", "total", "average", "합계", "평균"];

/// Who is to get a grade.
#[derive(Debug, PartialEq, Eq)]
pub struct Roster {
    pub(crate) people: Vec<Person>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Person {
    pub name: String,
    /// Student numbers, user names and addresses, the best first.
    pub ids: Vec<String>,
    /// The number that Moodle or Canvas puts in the names of their files.
    pub sender: Option<(Platform, String)>,
    /// What the teacher has said is theirs.
    pub submission: Option<String>,
    /// What the teacher has said is their bot.
    pub file: Option<String>,
}

type Row = Vec<String>;

/// Where each thing stands in a row.
#[derive(Default)]
struct Columns {
    /// The whole name, or its parts.
    name: Vec<usize>,
    ids: Vec<usize>,
    canvas_id: Option<usize>,
    submission: Option<usize>,
    file: Option<usize>,
}

impl Roster {
    /// # Errors
    /// If it is no CSV file, or it is not clear where the names are.
    pub fn read(path: &Path) -> Result<Roster, ClassError> {
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(at(path))?;
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(at(path))?;
        if bytes.len() as u64 > MAX_BYTES {
            let limit = quantity::size(MAX_BYTES);
            return Err(at(path)(format!("it is larger than {limit}, the limit for a roster")));
        }
        let (text, _) = sutda_project::decode(&bytes)
            .map_err(|_| at(path)("it is not a CSV file; in the spreadsheet, save it as CSV"))?;
        Roster::parse(&ComposingNormalizerBorrowed::new_nfc().normalize(&text)).map_err(at(path))
    }

    fn parse(text: &str) -> Result<Roster, String> {
        let mut tables = DELIMITERS.map(|delimiter| rows_of(text, delimiter)).into_iter();
        let headers = tables.as_slice().iter().enumerate().flat_map(|(table, rows)| {
            let top = rows.iter().take(MAX_TITLE_ROWS).enumerate();
            top.filter_map(move |(row, cells)| Some((table, row, Columns::named_in(cells)?)))
        });
        // A title such as "Students" has fewer of the known words than the header below it.
        let header = headers.min_by_key(|(table, row, columns)| {
            let width = tables.as_slice()[*table][*row].len();
            (std::cmp::Reverse((columns.name.len() + columns.ids.len(), width)), *row)
        });
        let (rows, columns) = match header {
            Some((table, row, columns)) => {
                let mut rows = tables.nth(table).unwrap_or_default().split_off(row);
                // A long list may have the header again on each page.
                let header = rows.remove(0);
                rows.retain(|row| *row != header);
                if header.len() == 1 && table == 0 {
                    rows.iter_mut().for_each(|row| *row = vec![row.join(", ")]);
                }
                (rows, columns)
            }
            None => without_header(tables.collect(), text.contains(", "))?,
        };

        let mut people: Vec<Person> = Vec::new();
        for person in rows.iter().filter_map(|row| columns.person_in(row)) {
            if people.len() == MAX_STUDENTS {
                return Err(format!("it has more than {MAX_STUDENTS} students, the limit"));
            }
            if person.name.len() > MAX_NAME_BYTES {
                let start = text::shortened(&person.name, 60);
                return Err(format!("\"{start}\" is too long for a name. Is a quote left open?"));
            }
            if let Some(id) = person.ids.iter().find(|id| is_rounded(id)) {
                return Err(format!(
                    "the id of {} is {id}, which a spreadsheet has rounded. Format that column as \
                     text, and save it again",
                    person.name
                ));
            }
            // Someone in two sections is listed twice. Without an id they may be two people.
            if person.ids.is_empty() || !people.contains(&person) {
                people.push(person);
            }
        }
        match people.is_empty() {
            true => Err("it lists no student".to_owned()),
            false => Ok(Roster { people }),
        }
    }
}

/// Without empty rows, and with each cell as it was meant.
fn rows_of(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = rows.map(|row| row.iter().map(cleaned).collect::<Row>());
    let is_setting = |row: &Row| {
        row[0].starts_with("sep=") || row[0].starts_with("# ") || row[0].starts_with("```")
    };
    rows.filter(|row| {
        row.iter().any(|cell| cell.contains(char::is_alphanumeric)) && !is_setting(row)
    })
    .collect()
}

/// Spreadsheets keep a number as text by `="007"` or `'007`, and may add `.0` to one.
fn cleaned(cell: &str) -> String {
    let cell = cell.replace(['\u{feff}', '\u{200b}'], "");
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let in_quotes =
        cell.trim_start_matches('=').strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let marked = cell.strip_prefix('\'').filter(|it| text::for_spreadsheet(it) == cell);
    let whole = cell.strip_suffix(".0").filter(|it| is_number(it));
    in_quotes.or(marked).or(whole).unwrap_or(&cell).to_owned()
}

/// As in `2.027E+07`.
fn is_rounded(id: &str) -> bool {
    id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok()
}

/// Without the separators of `20,270,001`.
fn ungrouped(id: String) -> String {
    let groups: Vec<_> = id.split([',', '.', ' ']).collect();
    let is_grouped = groups.iter().all(|group| is_number(group))
        && groups[0].len() <= 3
        && groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { groups.concat() } else { id }
}

/// A plain list of names, or rows whose first has a number or an address and so is no header. A space
/// after a comma shows a name such as `Ahn, Mina`.
fn without_header(
    tables: Vec<Vec<Row>>,
    has_spaced_comma: bool,
) -> Result<(Vec<Row>, Columns), String> {
    let filled = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).count();
    let narrowest = |rows: &Vec<Row>| rows.iter().map(filled).min();
    let rows = tables.into_iter().rev().max_by_key(narrowest).unwrap_or_default();
    let first = rows.first().ok_or("it is empty")?;
    let is_id = |cell: &str| cell.contains(|it: char| it.is_ascii_digit() || it == '@');
    let used = (0..first.len()).filter(|&column| !first[column].is_empty());
    let (ids, name): (Vec<_>, Vec<_>) = used.partition(|&column| is_id(&first[column]));
    let is_one_column = rows.iter().all(|row| filled(row) == 1);
    match (&name[..], &ids[..]) {
        _ if is_one_column => {
            let name = [name, ids].concat();
            Ok((rows, Columns { name, ..Columns::default() }))
        }
        ([whole, ..], [_, ..]) if name.len() == 1 || key(&first[name[1]]) == "student" => {
            Ok((rows, Columns { name: vec![*whole], ids, ..Columns::default() }))
        }
        ([], [whole, ids @ ..]) => {
            Ok((rows, Columns { name: vec![*whole], ids: ids.to_vec(), ..Columns::default() }))
        }
        (&[surname, given], []) if has_spaced_comma => {
            Ok((rows, Columns { name: vec![given, surname], ..Columns::default() }))
        }
        _ => Err(format!(
            "no column is headed as the students' names; its first row is \"{}\". Head one \"Name\", \
             or two \"First name\" and \"Last name\"",
            text::shortened(&first.join(", "), 100)
        )),
    }
}

impl Columns {
    /// `None` if the row is no header.
    fn named_in(row: &Row) -> Option<Columns> {
        // As in "Name (English)".
        let titles: Vec<_> = row.iter().map(|it| key(it.split('(').next().unwrap_or(it))).collect();
        let column = |title: &&str| titles.iter().position(|it| *it == key(title));
        let first_of = |known: &[&str]| known.iter().find_map(column);
        let name = match (first_of(&NAME), first_of(&GIVEN_NAME), first_of(&SURNAME)) {
            _ if let Some(own) = column(&CLASSROOM_COLUMN).and(column(&"identifier")) => vec![own],
            // In Korean, 이름 beside 성 is the given name.
            (Some(given), None, Some(surname)) if titles[given] == key("이름") => {
                vec![surname, given]
            }
            (Some(given), None, Some(surname)) if titles[given] == "name" => vec![given, surname],
            (Some(surname), Some(given), None) if titles[surname] == "name" => vec![given, surname],
            (Some(whole), ..) => vec![whole],
            (None, given, surname) => given.into_iter().chain(surname).collect(),
        };
        let ids: Vec<_> = IDS.iter().filter_map(column).filter(|it| !name.contains(it)).collect();
        let canvas_id = first_of(&CANVAS_COLUMNS).and(column(&"id"));
        let (submission, file) = (first_of(&["submission", "folder"]), column(&"file"));
        // "Student" may also be somebody's role, in a row of a list that has no header.
        let is_role = ids.is_empty()
            && name.iter().all(|&it| it > 0 && titles[it] == "student")
            && row.iter().any(|cell| is_number(cell) || cell.contains('@'));
        let is_header = (!name.is_empty() || !ids.is_empty()) && !is_role;
        is_header.then_some(Columns { name, ids, canvas_id, submission, file })
    }

    fn person_in(&self, row: &Row) -> Option<Person> {
        let cells = |columns: &[usize]| -> Vec<String> {
            let cells = columns.iter().filter_map(|&column| row.get(column));
            cells.filter(|cell| !cell.is_empty()).cloned().collect()
        };
        let parts = cells(&self.name);
        let ids: Vec<_> = cells(&self.ids).into_iter().map(ungrouped).collect();
        let is_hangul = |part: &String| part.chars().all(|it| ('가'..='힣').contains(&it));
        let name = match &parts[..] {
            [] => ids.first()?.clone(),
            // A Korean name has its surname first, which is the shorter part, and no space.
            [one, other] if is_hangul(one) && is_hangul(other) && one.len() != other.len() => {
                if one.len() < other.len() {
                    format!("{one}{other}")
                } else {
                    format!("{other}{one}")
                }
            }
            _ => parts.join(" "),
        };
        // Moodle's worksheet says "Participant 101".
        let participant = ids.iter().find_map(|id| {
            let number = id.strip_prefix("Participant").or(id.strip_prefix("참가자"))?.trim();
            is_number(number).then(|| number.to_owned())
        });
        let cell = |column: Option<usize>| cells(column.as_slice()).pop();
        let in_canvas = cell(self.canvas_id).map(|id| (Platform::Canvas, id));
        let sender = participant.map(|id| (Platform::Moodle, id)).or(in_canvas);
        let is_nobody = |cell: &String| NOBODY.iter().any(|it| cell.eq_ignore_ascii_case(it));
        let (submission, file) = (cell(self.submission), cell(self.file));
        let is_somebody = !is_nobody(&name) && !is_nobody(&row[0]);
        is_somebody.then_some(Person { name, ids, sender, submission, file })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let roster = Roster::read(file.path()).map_err(|error| error.to_string())?;
        let row = |it: Person| format!("{}/{}", it.name, it.ids.first().map_or("", String::as_str));
        Ok(roster.people.into_iter().map(row).collect())
    }

    #[test]
    fn it_is_the_same_however_a_spreadsheet_saves_it() {
        let utf16 = "\u{feff}Name\tID\r\nMina Ahn\t1001\r\n김하나\t1002\r\n".encode_utf16();
        let korean =
            b"\xc0\xcc\xb8\xa7,\xc7\xd0\xb9\xf8\nMina Ahn,1001\n\xb1\xe8\xc7\xcf\xb3\xaa,1002\n";
        let texts = [
            "sep=;\nStudents\n\nID;Name;\n1001;Mina Ahn;\n;;\n1002;김하나;\n2003;Total;\n",
            "Name,ID\n\u{a0}Mina  Ahn ,\"1,001\"\nName,ID\n김하나,1002.0\n김하나,1002\n",
            "Last name,First name,ID number\nAhn,Mina,'1001\n\u{1100}\u{1175}\u{11b7},하나,=\"1002\"\n",
            "1001,Mina Ahn\n1002,김하나",
        ];
        let others = [utf16.flat_map(u16::to_le_bytes).collect(), korean.to_vec()];
        for bytes in texts.map(Vec::from).into_iter().chain(others) {
            assert_eq!(read(bytes).unwrap(), ["Mina Ahn/1001", "김하나/1002"]);
        }
    }

    #[test]
    fn a_plain_list_and_github_classrooms_are_rosters() {
        assert_eq!(read("Mina Ahn\nLeo Bae\n").unwrap(), ["Mina Ahn/", "Leo Bae/"]);
        assert_eq!(read("Name\nAhn, Mina\nLeo\n").unwrap(), ["Ahn, Mina/", "Leo/"]);
        assert_eq!(read("Ahn, Mina\nBae, Leo\n").unwrap(), ["Mina Ahn/", "Leo Bae/"]);
        assert_eq!(read("s01,1001\n").unwrap(), ["s01/1001"]);
        assert_eq!(read("Mina Ahn,1001,Student\n").unwrap(), ["Mina Ahn/1001"]);
        assert_eq!(read("Student,Name\ns01,Mina Ahn\n").unwrap(), ["Mina Ahn/s01"]);
        let classroom = "identifier,github_username,github_id,name\nMina Ahn,mahn,5,mimi\n";
        assert_eq!(read(classroom).unwrap(), ["Mina Ahn/mahn"]);
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        assert!(read("Name,ID\nMina,2.027E+11\n").unwrap_err().contains("Mina is 2.027E+11"));
        let unclosed = format!("Name,ID\n\"Mina,1\n{}", "Leo Bae,2\n".repeat(30));
        assert!(read(unclosed).unwrap_err().contains("Is a quote left open?"));
        assert!(read("Name,ID\n").unwrap_err().contains("lists no student"));
    }
}
