//! The result of a match or a tournament.

use std::fmt::{self, Write};

use sutda_league::stats::{Score, Sprt, SprtResult, Verdict};
use sutda_league::{FaultExample, LeftOut, MeanScore, Schedule, Standing, Summary};
use sutda_rules::quantity::{count, counted};
use sutda_rules::text;

use super::{field, heading};
use crate::output::{self, BAD, BOLD, DIM};

/// A wider cross table would wrap.
const MAX_COLUMNS: usize = 10;

pub fn summary(
    out: &mut String,
    summary: &Summary,
    schedule: Schedule,
    subject: Option<&str>,
    replay: &dyn Fn(&FaultExample) -> String,
) -> fmt::Result {
    let (players, conditions) = (&summary.players, &summary.conditions);
    let who = match schedule {
        Schedule::Match(_) => format!("{} against {}", players[0].name, players[1].name),
        Schedule::Field(..) => {
            format!("{} and {} against a field", players[0].name, players[1].name)
        }
        _ if summary.seats > 2 => format!("{} bots, {} at a table", players.len(), summary.seats),
        _ => format!("{} bots", players.len()),
    };
    let title = format!("{who}: {} of {}", counted(summary.games, "game"), conditions.game);
    heading(out, &title, &conditions.settings, conditions.terms, &summary.seed)?;
    if summary.field.is_none() {
        standings(out, summary)?;
        mean_scores(out, summary)?;
    }
    match (schedule, &summary.sprt) {
        (Schedule::Field(..), _) => field::comparison(out, summary)?,
        (_, Some(sprt)) => sprt_verdict(out, players, sprt)?,
        (Schedule::Match(_), None) => match_verdict(out, players)?,
        (Schedule::Gauntlet(_), _) => field::gauntlet(out, summary, subject.unwrap_or_default())?,
        (Schedule::RoundRobin | Schedule::Sample(_), _) => cross_table(out, summary)?,
    }
    remarks(out, summary, replay)
}

/// The notes, the faults, and all that took no part.
pub fn remarks(
    out: &mut String,
    summary: &Summary,
    replay: &dyn Fn(&FaultExample) -> String,
) -> fmt::Result {
    summary.notes.iter().try_for_each(|note| writeln!(out, "\n{}", text::one_line(note)))?;
    for example in &summary.fault_examples {
        let (name, games) = (text::one_line(&example.name), counted(example.count, "game"));
        writeln!(
            out,
            "\n{BAD}Fault ({}){BAD:#} by {name} in {games}, the first:",
            example.fault.kind
        )?;
        writeln!(out, "  {}", text::indented(&example.fault.describe(&name), "  | "))?;
        writeln!(out, "  Replay it: {}", replay(example))?;
    }
    let void = |game: &sutda_league::VoidGame| {
        LeftOut::new(game.name.clone(), game.void.to_string(), "void")
    };
    list(
        out,
        "Void games, which count for nobody",
        &summary.voids.iter().map(void).collect::<Vec<_>>(),
    )?;
    list(out, "Rejected", &summary.rejected)?;
    list(out, "Passed over", &summary.passed_over)
}

fn standings(out: &mut String, summary: &Summary) -> fmt::Result {
    let row = |player: &Standing| {
        let ([low, high], [least, most]) =
            (player.elo_ci.map(signed), player.win_rate_ci.map(|rate| rate * 100.0));
        let mut row = vec![
            player.group.map_or(player.rank.to_string(), |group| {
                format!("{} in group {group}", player.rank)
            }),
            player.name.clone(),
            signed(player.elo),
            format!("{low} to {high}"),
        ];
        row.extend([player.wins, player.draws, player.losses, player.faults].map(count));
        row.extend([
            format!("{:.1}%", player.win_rate * 100.0),
            format!("{least:.1} to {most:.1}%"),
        ]);
        row
    };
    let header = [
        "Rank",
        "Bot",
        "Elo",
        "95% interval",
        "Won",
        "Drawn",
        "Lost",
        "Faults",
        "Win rate",
        "95% interval",
    ];
    writeln!(out, "{}\n", output::table(&header, 2, summary.players.iter().map(row)))?;
    if summary.has_groups() {
        writeln!(
            out,
            "Some bots never met the rest, even through others, so ranks and ratings hold only within each group.\n"
        )?;
    }
    if summary.seats > 2 {
        writeln!(
            out,
            "{DIM}A win is sole first place and a draw is shared first place. Elo counts every two at a table.{DIM:#}\n"
        )?;
    }
    Ok(())
}

/// A table of its own, since more columns would make the standings wrap.
fn mean_scores(out: &mut String, summary: &Summary) -> fmt::Result {
    if !summary.has_mean_scores() {
        return Ok(());
    }
    let row = |player: &Standing| {
        let MeanScore { mean_score, mean_score_ci } = player.mean?;
        let interval = mean_score_ci
            .map_or("too few games".to_owned(), |[low, high]| format!("{low:.1} to {high:.1}"));
        Some(vec![player.name.clone(), format!("{mean_score:.1}"), interval])
    };
    let rows = summary.players.iter().filter_map(row);
    writeln!(out, "{}\n", output::table(&["Bot", "Mean score", "95% interval"], 1, rows))
}

pub(super) fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

fn match_verdict(out: &mut String, players: &[Standing]) -> fmt::Result {
    match players.iter().find(|player| player.elo_ci[0] > 0.0) {
        Some(leader) => {
            let [low, high] = leader.elo_ci.map(|elo| 2.0 * elo);
            let (name, lead) = (text::one_line(&leader.name), 2.0 * leader.elo);
            writeln!(
                out,
                "{BOLD}{name} is stronger,{BOLD:#} by {lead:.0} Elo ({low:.0} to {high:.0})."
            )
        }
        None => writeln!(
            out,
            "{BOLD}Too close to call.{BOLD:#} Play more --games, or let --sprt decide how many."
        ),
    }
}

/// The test only rules out the hypothesis that it rejects, so that bound is all that it claims.
pub(super) fn sprt_verdict(
    out: &mut String,
    players: &[Standing],
    sprt: &SprtResult,
) -> fmt::Result {
    let [first, second] = [0, 1].map(|seat| text::one_line(&players[seat].name));
    let Sprt { elo0, elo1 } = sprt.test;
    let direction = match sprt.shown {
        Verdict::Stronger => format!("{first} is stronger than {second}."),
        Verdict::Weaker => format!("{first} is weaker than {second}."),
        Verdict::Undecided if sprt.verdict != Verdict::Undecided && elo0 < 0.0 && elo1 > 0.0 => {
            let favourite = if sprt.verdict == Verdict::Stronger { &first } else { &second };
            format!("The games lean towards {favourite}, but the two may be equal.")
        }
        Verdict::Undecided => "Neither bot is shown to be better.".to_owned(),
    };
    let lead = format!("The lead of {first} over {second}");
    let finding = match (sprt.verdict, sprt.shown) {
        // The bound would say less than the direction has.
        (Verdict::Stronger, Verdict::Stronger) if elo0 <= 0.0 => String::new(),
        (Verdict::Weaker, Verdict::Weaker) if elo1 >= 0.0 => String::new(),
        (Verdict::Stronger, _) => format!("{lead} is above {elo0} Elo. "),
        (Verdict::Weaker, _) => format!("{lead} is below {elo1} Elo. "),
        (Verdict::Undecided, _) if sprt.pairs.is_all_level() => {
            "Undecided: every pair of games was level. ".to_owned()
        }
        (Verdict::Undecided, _) => "Undecided when the games ran out. ".to_owned(),
    };
    let (llr, bound) = (sprt.llr, Sprt::bound());
    writeln!(
        out,
        "{BOLD}{direction}{BOLD:#}\n{finding}SPRT of {elo0} against {elo1} Elo: LLR {llr:.2}, bounds ±{bound:.2}."
    )
}

fn cross_table(out: &mut String, summary: &Summary) -> fmt::Result {
    let shown = summary.players.len().min(MAX_COLUMNS);
    writeln!(
        out,
        "{BOLD}Head to head:{BOLD:#} what the row's bot won-drew-lost against the column's\n"
    )?;
    let against = summary.players[..shown]
        .iter()
        .map(|player| format!("vs {}", text::one_line(&player.name)));
    let header: Vec<_> = [String::new()].into_iter().chain(against).collect();
    let cell = |score: &Option<Score>| {
        score.map_or(".".to_owned(), |s| format!("{}-{}-{}", s.wins, s.draws, s.losses))
    };
    let rows = summary.players.iter().zip(summary.cross_table()).map(|(player, scores)| {
        [player.name.clone()].into_iter().chain(scores[..shown].iter().map(cell)).collect()
    });
    writeln!(
        out,
        "{}",
        output::table(&header.iter().map(String::as_str).collect::<Vec<_>>(), 1, rows)
    )?;
    if shown < summary.players.len() {
        writeln!(
            out,
            "\n{DIM}The columns are the top {shown}. --json and the report of --out have all.{DIM:#}"
        )?;
    }
    Ok(())
}

fn list(out: &mut String, title: &str, items: &[LeftOut]) -> fmt::Result {
    if !items.is_empty() {
        writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    }
    items.iter().try_for_each(|left| {
        let reason = text::indented(&left.reason, "  | ");
        writeln!(out, "  {}: {reason}", text::one_line(&left.name))
    })
}
