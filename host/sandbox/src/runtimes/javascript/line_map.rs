//! Where each part of a generated script came from in its author's file.

use serde::{Deserialize, Serialize};

/// Earlier runtimes read one number for each line.
const FIRST_RUNTIME_WITH_COLUMNS: u32 = 2;

/// For each generated line, in order of column: where another of the author's lines begins.
/// It is empty if the script is the author's own text.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct LineMap(Vec<Vec<Stretch>>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stretch {
    /// In bytes from 1, as QuickJS counts.
    column: usize,
    author_line: u32,
}

/// One entry of a source map. All count from 0, and the column in UTF-16 units.
pub(super) struct Mapping {
    pub line: usize,
    pub column: usize,
    pub author_line: u32,
}

impl LineMap {
    /// `mappings` must be in the order of `code`.
    pub fn new(code: &str, mappings: impl Iterator<Item = Mapping>) -> LineMap {
        let mut mappings = mappings.peekable();
        let mut latest = 1;
        let line = |(number, text): (usize, &str)| {
            let mut stretches: Vec<Stretch> = Vec::new();
            let mut rest = text.chars();
            let mut units = 0;
            while let Some(mapping) = mappings.next_if(|mapping| mapping.line <= number) {
                while units < mapping.column {
                    units += rest.next().map_or(mapping.column, char::len_utf16);
                }
                let column = text.len() - rest.as_str().len() + 1;
                let author_line = mapping.author_line + 1;
                if stretches.last().is_none_or(|last| last.author_line != author_line) {
                    stretches.push(Stretch { column, author_line });
                }
            }
            match stretches.first() {
                Some(first) => latest = first.author_line,
                None => stretches.push(Stretch { column: 1, author_line: latest }),
            }
            stretches
        };
        LineMap(code.lines().enumerate().map(line).collect())
    }

    /// The author's line at the start of a generated one. Both count from 1, and 0 is unknown.
    pub fn author_line(&self, line: u32) -> Option<u32> {
        let stretches = self.0.get(line.checked_sub(1)? as usize);
        Some(stretches.map_or(line, |stretches| stretches[0].author_line))
    }

    /// As guest-sdk/js/wit/script.wit describes it.
    pub fn for_runtime(&self, revision: u32) -> String {
        let line = |stretches: &Vec<Stretch>| {
            let mut text = stretches[0].author_line.to_string();
            if revision >= FIRST_RUNTIME_WITH_COLUMNS {
                let later = stretches[1..].iter();
                text.extend(later.map(|next| format!(" {}:{}", next.column, next.author_line)));
            }
            text
        };
        self.0.iter().map(line).collect::<Vec<_>>().join(",")
    }
}
