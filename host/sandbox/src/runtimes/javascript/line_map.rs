//! Where each part of a generated script came from in its author's files.

use oxc_sourcemap::SourceMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::FIRST_RUNTIME_WITH_PROJECTS;
use super::linker::{LONE_NAME, Unit};

/// Earlier runtimes read one number for each line.
const FIRST_RUNTIME_WITH_COLUMNS: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct LineMap {
    /// For each generated line, in order of column: where another of the author's lines begins.
    /// It is empty if the script is the author's own text.
    lines: Vec<Vec<Stretch>>,
    /// A bundle's sources. It is empty if the lines are those of the script's own file.
    files: Vec<String>,
    /// No author wrote the script, so no fault names it.
    is_hidden: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stretch {
    /// In bytes from 1, as QuickJS counts.
    column: usize,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Place {
    line: u32,
    file: u32,
}

impl LineMap {
    /// A source map counts from 0, and its columns in UTF-16 units.
    pub fn new(code: &str, map: &SourceMap) -> LineMap {
        let mut tokens = map.get_tokens().filter(|it| it.get_source_id().is_some()).peekable();
        let mut latest = Place { line: 1, file: 0 };
        let line = |(number, text): (u32, &str)| {
            let mut stretches: Vec<Stretch> = Vec::new();
            let mut rest = text.chars();
            let mut units = 0;
            while let Some(token) = tokens.next_if(|token| token.get_dst_line() <= number) {
                let wanted = token.get_dst_col() as usize;
                while units < wanted {
                    units += rest.next().map_or(wanted, char::len_utf16);
                }
                let column = text.len() - rest.as_str().len() + 1;
                let file = token.get_source_id().unwrap_or_default();
                let place = Place { line: token.get_src_line().saturating_add(1), file };
                if stretches.last().is_none_or(|last| last.place != place) {
                    stretches.push(Stretch { column, place });
                }
            }
            match stretches.first() {
                Some(first) => latest = first.place,
                None => stretches.push(Stretch { column: 1, place: latest }),
            }
            stretches
        };
        LineMap { lines: (0..).zip(code.lines()).map(line).collect(), ..LineMap::default() }
    }

    pub fn with_files(self, files: Vec<String>) -> LineMap {
        LineMap { files, ..self }
    }

    pub fn hidden() -> LineMap {
        LineMap { is_hidden: true, ..LineMap::default() }
    }

    /// The line of the file that was given, for a generated one. Both count from 1, and 0 is unknown.
    pub fn own_line(&self, line: u32) -> Option<u32> {
        let stretches = self.lines.get(line.checked_sub(1)? as usize);
        Some(stretches.filter(|_| self.files.is_empty()).map_or(line, |it| it[0].place.line))
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// The author's line for a place in the generated script, and the file if it is a bundle's.
    pub fn author_place(&self, line: u32, column: u32) -> (Option<&str>, u32) {
        let stretches = line.checked_sub(1).and_then(|index| self.lines.get(index as usize));
        let place = stretches.map_or(Place { line, file: 0 }, |stretches| {
            let reached = stretches.partition_point(|next| next.column <= column as usize);
            stretches[reached.saturating_sub(1)].place
        });
        (self.files.get(place.file as usize).map(String::as_str), place.line)
    }

    /// The author's place for each compiled line, separated by commas. Where a compiled line joins
    /// several, ` COLUMN:PLACE` follows for each later one. A place is `LINE` or `LINE@FILE`.
    fn to_text(&self, revision: u32) -> String {
        let place = |Place { line, file }| match file {
            0 => line.to_string(),
            _ => format!("{line}@{file}"),
        };
        let line = |stretches: &Vec<Stretch>| {
            let mut text = place(stretches[0].place);
            if revision >= FIRST_RUNTIME_WITH_COLUMNS {
                let later = stretches[1..].iter();
                text.extend(later.map(|next| format!(" {}:{}", next.column, place(next.place))));
            }
            text
        };
        self.lines.iter().map(line).collect::<Vec<_>>().join(",")
    }
}

/// JSON with the files and the lines of each unit, by its name. No files stands for the one that
/// `file-name` gives. A runtime from before projects reads the lines alone.
pub(super) fn for_runtime(revision: u32, units: &[Unit]) -> String {
    if revision < FIRST_RUNTIME_WITH_PROJECTS {
        return units[0].lines.to_text(revision);
    }
    let entry = |Unit { name, path, lines, .. }: &Unit| {
        let own = lines.files.is_empty() && name != LONE_NAME;
        let files = if own { std::slice::from_ref(path) } else { &lines.files };
        (name.clone(), json!({"files": files, "lines": lines.to_text(revision)}))
    };
    serde_json::Value::from_iter(units.iter().filter(|it| !it.lines.is_hidden).map(entry))
        .to_string()
}
