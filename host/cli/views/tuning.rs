//! What a tuning found, and whether fresh deals bear it out.

use std::fmt::{self, Write};

use sutda_league::stats::Verdict;
use sutda_league::tuning::{Found, Sweep, Task};
use sutda_league::{FieldResult, Measure, Summary};
use sutda_rules::quantity::counted;
use sutda_rules::text;

use super::{field, heading};
use crate::output::{self, BOLD};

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

    let scale = Sweep::scale(&found.sweeps);
    let rows = task.ranges.iter().zip(&found.best).enumerate().map(|(index, (range, &best))| {
        let kind = if range.is_whole { ", whole" } else { "" };
        let ends = format!("{} to {}{kind}", range.low, range.high);
        let sweep = found.sweeps.get(index).map(|sweep| bars(sweep, scale, field.measure));
        vec![
            range.name.clone(),
            range.text_at(best),
            ends,
            sweep.unwrap_or_else(|| "too few --games to show".to_owned()),
        ]
    });
    let across = format!("The {} across it", field.measure.name());
    let header = ["Parameter", "Best", "Range", &across];
    writeln!(out, "{}\n", output::table(&header, header.len(), rows))?;
    writeln!(out, "{BOLD}{}{BOLD:#}", text::one_line(&verdict[0]))?;
    verdict[1..].iter().try_for_each(|sentence| writeln!(out, "{}", text::one_line(sentence)))
}

fn bars(sweep: &Sweep, [low, high]: [f64; 2], measure: Measure) -> String {
    if !sweep.has_effect {
        return "no effect was seen".to_owned();
    }
    let means = || sweep.stops.iter().map(|stop| stop.mean);
    let bar = |mean: f64| {
        let height = if high > low { (mean - low) / (high - low) } else { 0.0 };
        BARS[(height * (BARS.len() - 1) as f64).round() as usize]
    };
    let [least, most] =
        [f64::min, f64::max].map(|pick| measure.show(means().reduce(pick).unwrap_or(0.0)));
    format!("{}  {least} to {most}", String::from_iter(means().map(bar)))
}
