//! One self-contained page with two plots for each parameter.

use askama::Template;
use sutda_rules::quantity;

use super::{Found, Range, Stop, Sweep, Task};
use crate::Measure;

/// More would not show, and a long search has very many.
const MAX_PATH_POINTS: usize = 600;

#[derive(Template)]
#[template(path = "tuning.html")]
struct Page<'a> {
    task: &'a Task,
    verdict: &'a [String],
    measure: Measure,
    games: String,
    searched_games: String,
    scale: [String; 2],
    plots: Vec<Plots<'a>>,
}

/// Coordinates go from 0 to 100, from the left and from the top.
struct Plots<'a> {
    range: &'a Range,
    best: String,
    best_at: f64,
    path: String,
    has_effect: bool,
    dots: Vec<Dot>,
}

struct Dot {
    x: String,
    /// The bottom of its error bar, itself, and the top.
    y: [String; 3],
    about: String,
}

/// `verdict` is what the confirming match showed, in sentences.
pub fn plot(task: &Task, found: &Found, measure: Measure, verdict: &[String]) -> String {
    let searched = found.path.last().map_or(0, |step| step.games);
    let [low, high] = Sweep::scale(&found.sweeps);
    let height = |mean: f64| if high > low { 100.0 * (high - mean) / (high - low) } else { 50.0 };
    let plots = |(index, range): (usize, _)| {
        let every = found.path.len().div_ceil(MAX_PATH_POINTS).max(1);
        let path = found.path.iter().rev().step_by(every).map(|step| {
            let x = 100.0 * step.games as f64 / searched as f64;
            format!("{x:.2},{:.2} ", 100.0 * (1.0 - step.point[index]))
        });
        let dot = |&Stop { position, mean, reach }: &Stop| Dot {
            x: format!("{:.2}%", 100.0 * position),
            y: [mean - reach, mean, mean + reach].map(|mean| format!("{:.2}%", height(mean))),
            about: format!("{}: {}", Range::text_at(range, position), measure.show(mean)),
        };
        let sweep = found.sweeps.get(index);
        Plots {
            range,
            best: range.text_at(found.best[index]),
            best_at: 100.0 * found.best[index],
            path: path.collect(),
            has_effect: sweep.is_none_or(|sweep| sweep.has_effect),
            dots: sweep.iter().flat_map(|sweep| &sweep.stops).map(dot).collect(),
        }
    };
    let page = Page {
        task,
        verdict,
        measure,
        games: quantity::count(found.games),
        searched_games: quantity::count(searched),
        scale: [low, high].map(|mean| measure.show(mean)),
        plots: task.ranges.iter().enumerate().map(plots).collect(),
    };
    page.render().expect("a String takes any page")
}
