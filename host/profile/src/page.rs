//! One self-contained page: the flame graph, and the costliest functions and lines.

use askama::Template;
use sutda_rules::quantity;

use crate::flame::{Bar, bars};
use crate::{Function, FunctionCost, LineCost, Profile};

const MAX_ROWS: usize = 100;

/// What a profile's page says besides the profile.
pub struct Page<'a> {
    /// The bot's name.
    pub name: &'a str,
    /// Which games were played, in a few sentences.
    pub about: &'a [String],
    /// The text of a line of a file, if it can be had.
    pub source: &'a dyn Fn(&LineCost) -> Option<String>,
}

#[derive(Template)]
#[template(path = "profile.html")]
struct Filled<'a> {
    page: &'a Page<'a>,
    fuel: u64,
    bars: Vec<Bar<'a>>,
    functions: Vec<FunctionCost>,
    lines: Vec<(LineCost, String)>,
}

impl Page<'_> {
    /// It loads nothing, and an author's text is only ever text in it.
    pub fn html(&self, profile: &Profile) -> String {
        let with_source = |cost: LineCost| {
            let text = (self.source)(&cost).unwrap_or_default();
            (cost, text)
        };
        let filled = Filled {
            page: self,
            fuel: profile.fuel(),
            bars: bars(profile),
            functions: profile.functions().into_iter().take(MAX_ROWS).collect(),
            lines: profile.lines().into_iter().take(MAX_ROWS).map(with_source).collect(),
        };
        filled.render().expect("a String takes any page")
    }
}

impl Filled<'_> {
    fn rows(&self) -> usize {
        self.bars.iter().map(|bar| bar.depth + 1).max().unwrap_or(0)
    }

    fn share(&self, fuel: &u64) -> f64 {
        *fuel as f64 / self.fuel as f64
    }

    fn percent(&self, fuel: &u64) -> String {
        format!("{:.1}%", 100.0 * self.share(fuel))
    }

    fn count(&self, fuel: &u64) -> String {
        quantity::count(*fuel)
    }

    /// From red to yellow, and the same wherever a function appears.
    fn hue(&self, function: &Function) -> u32 {
        function.name.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 53)
    }
}
