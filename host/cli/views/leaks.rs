//! The coach's report.

use std::fmt::{self, Write};

use sutda_coach::{Earnings, Example, Report, Row};
use sutda_rules::quantity::{count, counted};
use sutda_rules::text;

use crate::output::{self, BOLD, DIM};

pub fn leaks(
    out: &mut String,
    report: &Report,
    replay: &dyn Fn(&Example) -> String,
) -> fmt::Result {
    let result = |name: &str, o: &Earnings| {
        let coins = [o.coins_per_game, o.play_per_game, o.luck_per_game, o.forfeits_per_game];
        let cells = [o.wins, o.draws, o.losses]
            .map(count)
            .into_iter()
            .chain(coins.map(|c| format!("{c:+.1}")));
        [name.to_owned()].into_iter().chain(cells).collect()
    };
    let mut rows: Vec<_> =
        report.opponents.iter().map(|opponent| result(&opponent.name, &opponent.outcome)).collect();
    if rows.len() > 1 {
        rows.push(result("all", &report.outcome));
    }
    let header =
        ["Against", "Won", "Drawn", "Lost", "Coins a game", "= play", "+ luck", "+ forfeits"];
    writeln!(out, "{}", output::table(&header, 1, rows))?;
    writeln!(
        out,
        "  {DIM}Luck is an estimate of what better or worse cards than average were worth.{DIM:#}\n"
    )?;
    breakdown(out, "Hands beaten, of 17", &report.by_strength)?;
    breakdown(out, "Largest bet faced", &report.by_bet)?;

    if report.leaks.is_empty() {
        return writeln!(out, "{BOLD}No leaks found{BOLD:#} against these opponents.");
    }
    writeln!(out, "{BOLD}Leaks, costliest first{BOLD:#}")?;
    for (place, leak) in (1..).zip(&report.leaks) {
        let (id, rounds) = (leak.id.id(), counted(leak.rounds, "round"));
        let certainty = if leak.exact { "exact" } else { "estimate" };
        writeln!(
            out,
            "\n{place}. {BOLD}{id}: {:.1} coins a game{BOLD:#} ({certainty}, {rounds})",
            leak.coins_per_game
        )?;
        writeln!(out, "   {}. {}\n   {DIM}Cost: {}{DIM:#}", leak.title, leak.advice, leak.method)?;
        writeln!(
            out,
            "   In round {}: {}",
            leak.example.round,
            text::indented(&leak.example.text, "   | ")
        )?;
        writeln!(out, "   Replay it: {}", replay(&leak.example))?;
    }
    Ok(())
}

fn breakdown(out: &mut String, by: &str, rows: &[Row]) -> fmt::Result {
    let cells = |row: &Row| {
        let share = |part: u64| format!("{:.0}%", 100.0 * part as f64 / row.rounds as f64);
        let (round, game) =
            (format!("{:+.2}", row.coins_per_round), format!("{:+.1}", row.coins_per_game));
        vec![row.label.clone(), count(row.rounds), share(row.won), share(row.died), round, game]
    };
    let header = [by, "Rounds", "Won", "Died", "Coins a round", "Coins a game"];
    writeln!(
        out,
        "{}\n",
        output::table(&header, 1, rows.iter().filter(|row| row.rounds > 0).map(cells))
    )
}
