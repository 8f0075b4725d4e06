//! One or two bots' results against each of many.

use std::collections::HashMap;
use std::fmt::{self, Write};

use sutda_league::stats::{Score, Verdict};
use sutda_league::{FieldResult, Measure, Pairing, Summary};
use sutda_rules::text;

use super::summary::sprt_verdict;
use crate::output::{self, BOLD};

/// The opponents come from the hardest down.
pub fn gauntlet(out: &mut String, summary: &Summary, subject: &str) -> fmt::Result {
    let results = results_of(summary, subject);
    let met = summary.players.iter().filter_map(|it| Some((&it.name, *results.get(&*it.name)?)));
    let mut met: Vec<_> = met.collect();
    met.sort_by(|(_, one), (_, other)| share(*one).total_cmp(&share(*other)));
    let rows = met.into_iter().map(|(name, score)| [vec![name.clone()], cells(score)].concat());
    writeln!(
        out,
        "{BOLD}{} against each,{BOLD:#} from the hardest down\n",
        text::one_line(subject)
    )?;
    writeln!(out, "{}", output::table(&["Opponent", "Won-drawn-lost", "Points"], 1, rows))
}

/// The first two players against the others.
pub fn comparison(out: &mut String, summary: &Summary) -> fmt::Result {
    let Some(field) = &summary.field else { return Ok(()) };
    let (rivals, opponents) = summary.players.split_at(2);
    let [first, second] = [0, 1].map(|rival| text::one_line(&rivals[rival].name));
    let results = [0, 1].map(|rival| results_of(summary, &rivals[rival].name));
    let rows = opponents.iter().map(|opponent| {
        let scores =
            results.iter().map(|all| all.get(&*opponent.name).copied().unwrap_or_default());
        [opponent.name.clone()].into_iter().chain(scores.flat_map(cells)).collect()
    });
    let header = ["Opponent", &first, "Points", &second, "Points"];
    writeln!(out, "{}\n", output::table(&header, 1, rows))?;
    match (&summary.sprt, field.shown) {
        (Some(sprt), _) => sprt_verdict(out, rivals, sprt)?,
        (None, Verdict::Stronger) => {
            writeln!(out, "{BOLD}{first} does better than {second}.{BOLD:#}")?
        }
        (None, Verdict::Weaker) => {
            writeln!(out, "{BOLD}{first} does worse than {second}.{BOLD:#}")?
        }
        (None, Verdict::Undecided) => writeln!(
            out,
            "{BOLD}Too close to call.{BOLD:#} Play more --games, or let --sprt decide how many."
        )?,
    }
    writeln!(out, "{}", gain(field, [&first, &second]))
}

/// One sentence with both means and their difference.
pub fn gain(field: &FieldResult, [first, second]: [&str; 2]) -> String {
    let FieldResult { measure, means, gain, gain_ci, .. } = *field;
    let signed = |gap: f64| match measure {
        Measure::Points => format!("{:+.1}", gap * 100.0),
        Measure::Score => format!("{gap:+.1}"),
    };
    let interval = gain_ci.map(|ends| ends.map(signed));
    let interval = interval.map(|[low, high]| format!(" (95% interval: {low} to {high})"));
    let [ours, theirs] = means.map(|mean| measure.show(mean));
    format!(
        "The {} is {ours} for {first} and {theirs} for {second}: {}{}.",
        measure.name(),
        signed(gain),
        interval.unwrap_or_default()
    )
}

/// By the opponent's name.
fn results_of<'a>(summary: &'a Summary, name: &str) -> HashMap<&'a str, Score> {
    let result = |pairing: &'a Pairing| {
        let us = pairing.players.iter().position(|player| player == name)?;
        let (wins, losses) = (pairing.wins[us], pairing.wins[1 - us]);
        Some((&*pairing.players[1 - us], Score { wins, draws: pairing.draws, losses }))
    };
    summary.pairings.iter().filter_map(result).collect()
}

fn share(score: Score) -> f64 {
    score.points() / score.games().max(1) as f64
}

fn cells(score: Score) -> Vec<String> {
    let Score { wins, draws, losses } = score;
    vec![format!("{wins}-{draws}-{losses}"), Measure::Points.show(share(score))]
}
