//! What a tuning found, and whether fresh deals bear it out.

use std::fmt::{self, Write};

use sutda_league::stats::Verdict;
use sutda_league::tuning::{Found, Landscape, Task};
use sutda_league::{FieldResult, Summary};
use sutda_rules::quantity::counted;
use sutda_rules::text;

use super::{field, heading};
use crate::output::{self, BOLD, DIM};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The first sentence is the verdict. `typed` is the bot with the values that were found.
pub fn tuning_verdict(confirmation: &Summary, field: &FieldResult, typed: &str) -> Vec<String> {
    let is_inert = field.means[0] == field.means[1]
        && confirmation.players[0].wins == confirmation.players[1].wins;
    let verdict = match field.shown {
        Verdict::Stronger => format!("Confirmed: {typed} does better than the defaults."),
        Verdict::Weaker => "No gain: the defaults do better, so keep them.".to_owned(),
        Verdict::Undecided if is_inert => {
            "No gain: these values did exactly as well as the defaults, so keep those.".to_owned()
        }
        Verdict::Undecided => {
            "No gain is shown, so keep the defaults, or try more --confirm-games.".to_owned()
        }
    };
    let games = counted(confirmation.games, "game");
    let gain = field::gain(field, ["the tuned bot", "the defaults"]);
    vec![verdict, format!("Both played on fresh deals, {games} in all. {gain}")]
}

pub fn tuning(
    out: &mut String,
    task: &Task,
    found: &Found,
    field: &FieldResult,
    verdict: &[String],
) -> fmt::Result {
    let opponents: Vec<_> = task.opponents.iter().map(|opponent| &*opponent.name).collect();
    let (name, games) = (&task.bot.name, counted(found.games, "game"));
    let title = format!("Tuning {name} against {}: {games}", opponents.join(", "));
    heading(out, &title, &task.conditions.settings, task.conditions.terms, &task.seed)?;

    let ranges = task.ranges.iter().zip(&found.best).zip(&found.landscapes);
    let rows = ranges.map(|((range, &best), landscape)| {
        let kind = if range.is_whole { ", whole" } else { "" };
        let [worst, most] = landscape.extremes().map(|mean| field.measure.show(mean));
        vec![
            range.name.clone(),
            range.text_at(best),
            format!("{} to {}{kind}", range.low, range.high),
            format!("{}  {worst} to {most}", bars(landscape)),
        ]
    });
    let header = ["Parameter", "Best", "Range", "Across the range"];
    writeln!(out, "{}", output::table(&header, header.len(), rows))?;
    let measure = field.measure.name();
    writeln!(out, "  {DIM}The bars show the {measure} in the search's own games.{DIM:#}\n")?;
    writeln!(out, "{BOLD}{}{BOLD:#}", text::one_line(&verdict[0]))?;
    verdict[1..].iter().try_for_each(|sentence| writeln!(out, "{}", text::one_line(sentence)))
}

fn bars(landscape: &Landscape) -> String {
    let [low, high] = landscape.extremes();
    let bar = |mean: f64| {
        let height = if high > low { (mean - low) / (high - low) } else { 0.0 };
        BARS[(height * (BARS.len() - 1) as f64).round() as usize]
    };
    landscape.bands.iter().map(|band| band.mean().map_or(' ', bar)).collect()
}
