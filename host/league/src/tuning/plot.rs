//! One self-contained page with two plots for each parameter.

use askama::Template;
use sutda_rules::quantity;

use super::{Found, Landscape, Range, Task};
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
    plots: Vec<Plots<'a>>,
}

/// Coordinates go from 0 to 100, from the left and from the top.
struct Plots<'a> {
    range: &'a Range,
    best: String,
    best_at: f64,
    path: String,
    dots: Vec<Dot>,
    scale: [String; 2],
}

struct Dot {
    x: f64,
    y: f64,
    radius: f64,
    about: String,
}

/// `verdict` is what the confirming match showed, in sentences.
pub fn plot(task: &Task, found: &Found, measure: Measure, verdict: &[String]) -> String {
    let plots = |(index, (range, landscape)): (usize, (_, &Landscape))| {
        let every = found.path.len().div_ceil(MAX_PATH_POINTS);
        let path = found.path.iter().rev().step_by(every).map(|step| {
            let x = 100.0 * step.games as f64 / found.games as f64;
            format!("{x:.2},{:.2} ", 100.0 * (1.0 - step.point[index]))
        });
        Plots {
            range,
            best: Range::text_at(range, found.best[index]),
            best_at: 100.0 * found.best[index],
            path: path.collect(),
            dots: dots(range, landscape, measure),
            scale: landscape.extremes().map(|mean| measure.show(mean)),
        }
    };
    let plots = task.ranges.iter().zip(&found.landscapes).enumerate().map(plots).collect();
    let page = Page { task, verdict, measure, games: quantity::count(found.games), plots };
    page.render().expect("a String takes any page")
}

fn dots(range: &Range, landscape: &Landscape, measure: Measure) -> Vec<Dot> {
    let ([low, high], bands) = (landscape.extremes(), &landscape.bands);
    let most = bands.iter().map(|band| band.games).max().unwrap_or(1);
    let dots = bands.iter().enumerate().filter_map(|(number, band)| {
        let (mean, middle) = (band.mean()?, (number as f64 + 0.5) / bands.len() as f64);
        let games = quantity::counted(band.games, "game");
        Some(Dot {
            x: 100.0 * middle,
            y: if high > low { 100.0 * (high - mean) / (high - low) } else { 50.0 },
            radius: 3.0 + 6.0 * (band.games as f64 / most as f64).sqrt(),
            about: format!("near {}: {} in {games}", range.text_at(middle), measure.show(mean)),
        })
    });
    dots.collect()
}
