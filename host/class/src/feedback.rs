//! One student's page. It says nothing of classmates but their shown names and their moves.

use askama::Template;
use sutda_coach::{Report, Row};
use sutda_rules::{Conditions, quantity, text};

use crate::{FaultCount, Grade, Status};

/// All that the page shows.
#[derive(Template)]
#[template(path = "feedback.html")]
pub struct Feedback<'a> {
    /// The student's row.
    pub grade: &'a Grade,
    /// How many students have a rank.
    pub ranked: usize,
    /// What the games were played under.
    pub conditions: &'a Conditions,
    /// What the compiler printed.
    pub messages: &'a str,
    /// The bot's faults.
    pub faults: Vec<&'a FaultCount>,
    /// Where it loses money.
    pub leaks: Option<&'a Report>,
    /// Games to watch.
    pub games: Vec<ShownGame>,
    /// The HTML that those need in the page's head.
    pub viewer_head: &'a str,
}

/// A game on the page.
pub struct ShownGame {
    /// Why it is there.
    pub title: String,
    /// Whom it was against, and its number.
    pub caption: String,
    /// The HTML that plays it.
    pub viewer: String,
}

impl Feedback<'_> {
    /// One file that loads nothing.
    pub fn to_html(&self) -> String {
        self.render().expect("a String takes any page")
    }

    fn limits(&self) -> String {
        let limits = self.conditions.limits;
        let (fuel, memory) = (quantity::count(limits.fuel), quantity::size(limits.memory));
        format!("{fuel} fuel for a move, {memory} of memory")
    }

    fn breakdowns<'a>(&self, report: &'a Report) -> [(&'static str, Vec<&'a Row>); 2] {
        let played = |rows: &'a [Row]| rows.iter().filter(|row| row.rounds > 0).collect();
        [
            ("Hands beaten, of 17", played(&report.by_strength)),
            ("Largest bet faced", played(&report.by_bet)),
        ]
    }
}

/// Control characters and direction marks would garble what stands around them.
fn inert(text: &str) -> String {
    text::indented(text, "")
}

fn percent(share: &f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn share(part: &u64, whole: &u64) -> String {
    percent(&(*part as f64 / *whole as f64))
}

fn signed(elo: &f64) -> String {
    format!("{:+}", elo.round() as i64)
}

fn games(count: &u64) -> String {
    quantity::counted(*count, "game")
}
