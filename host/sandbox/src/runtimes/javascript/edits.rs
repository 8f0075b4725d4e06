//! Changes to a script's text that leave every line where it was.

use oxc::span::Span;

#[derive(Default)]
pub(super) struct Edits(Vec<(Span, String)>);

impl Edits {
    /// `text` must be one line, and no two spans may overlap.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    pub fn between(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.replace(Span::new(start, end), text);
    }

    /// Several at one place keep their order.
    pub fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.between(at, at, text);
    }

    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut done) = (String::with_capacity(source.len()), 0);
        for (span, text) in self.0 {
            edited += &source[done..span.start as usize];
            edited.extend(span.source_text(source).matches('\n'));
            edited += &text;
            done = span.end as usize;
        }
        edited + &source[done..]
    }
}
