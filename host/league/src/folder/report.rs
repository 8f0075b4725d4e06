//! One self-contained page: a ratings chart, a head-to-head heat map and the faults.
//!
//! It is for publishing, so it has no seed and no text that came from an entrant's file.

use askama::Template;
use sutda_rules::quantity;

use crate::stats::Score;
use crate::{Standing, Summary};

/// Above this many players a cell is too small for its figure.
const MAX_LABELLED: usize = 24;
/// The heat map grows with the square of this.
const MAX_COMPARED: usize = 200;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: &'a Summary,
    games: String,
    limits: String,
    rows: Vec<Row<'a>>,
    zero: f64,
    is_dense: bool,
    compared: usize,
}

struct Row<'a> {
    player: &'a Standing,
    /// The interval's start, the rating and the interval's end, in percent of the chart's width.
    marks: [f64; 3],
    cells: Vec<Option<Cell<'a>>>,
}

struct Cell<'a> {
    opponent: &'a str,
    score: Score,
    percent: f64,
}

impl Cell<'_> {
    /// Blue and orange, which colour-blind readers tell apart.
    fn colour(&self) -> String {
        let rgb = if self.percent >= 50.0 { "56,132,244" } else { "240,126,32" };
        format!("rgba({rgb},{:.2})", (self.percent - 50.0).abs() / 62.5)
    }
}

/// The standings as a page that is safe to publish.
pub fn standings_html(summary: &Summary) -> String {
    let limits = summary.conditions.limits;
    let ends = || summary.players.iter().flat_map(|player| player.elo_ci);
    let (low, high) = (ends().fold(-1.0, f64::min), ends().fold(1.0, f64::max));
    let position = |elo: f64| 100.0 * (elo - low) / (high - low);
    let rows = summary.players.iter().zip(summary.cross_table()).map(|(player, scores)| {
        let cells = summary.players.iter().zip(scores).map(|(opponent, score)| {
            let score = score?;
            let percent = 100.0 * score.points() / score.games() as f64;
            Some(Cell { opponent: &opponent.name, score, percent })
        });
        let marks = [player.elo_ci[0], player.elo, player.elo_ci[1]].map(position);
        Row { player, marks, cells: cells.take(MAX_COMPARED).collect() }
    });
    let page = Page {
        summary,
        limits: format!(
            "{} fuel for a move, {}",
            quantity::count(limits.fuel),
            quantity::size(limits.memory)
        ),
        games: quantity::counted(summary.games, "game"),
        rows: rows.collect(),
        zero: position(0.0),
        is_dense: summary.players.len() > MAX_LABELLED,
        compared: MAX_COMPARED,
    };
    page.render().expect("a String takes any page")
}
