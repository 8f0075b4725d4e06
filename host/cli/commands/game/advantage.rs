//! Whether a seat wins more than its share, when one bot has all the seats.

use std::fmt::{self, Write};

use serde::Serialize;
use sutda_rules::{GameResult, ranks};

use crate::output::{self, BOLD, DIM};

/// Many seats and bots are looked at, and at two standard errors some would stand out by luck.
const STANDARD_ERRORS: f64 = 3.0;

#[derive(Serialize)]
pub struct Advantage {
    bot: String,
    games: usize,
    /// By seat: its share of the first places, of which a shared one counts in part.
    shares: Vec<f64>,
    /// The seats with more than luck would give them.
    favoured: Vec<usize>,
    /// Neither the game nor the bot has any chance in it, so this was one game many times.
    is_one_game: bool,
}

impl Advantage {
    pub fn of(bot: &str, results: &[GameResult], is_one_game: bool) -> Advantage {
        let seats = results[0].scores.len();
        let mut wins = vec![0.0; seats];
        for ranks in results.iter().map(|result| ranks(&result.scores)) {
            let firsts = ranks.iter().filter(|&&rank| rank == 1).count() as f64;
            (0..seats).filter(|&seat| ranks[seat] == 1).for_each(|seat| wins[seat] += 1.0 / firsts);
        }
        let (games, fair) = (results.len() as f64, 1.0 / seats as f64);
        let shares: Vec<_> = wins.iter().map(|wins| wins / games).collect();
        let most = fair + STANDARD_ERRORS * (fair * (1.0 - fair) / games).sqrt();
        let favoured = (0..seats).filter(|&seat| shares[seat] > most).collect();
        Advantage { bot: bot.to_owned(), games: results.len(), shares, favoured, is_one_game }
    }

    fn row(&self) -> Vec<String> {
        let shares = self.shares.iter().map(|share| format!("{:.0}%", share * 100.0));
        let seats = Vec::from_iter(self.favoured.iter().map(|seat| format!("seat {seat}")));
        let favoured = if seats.is_empty() { "none shown".to_owned() } else { seats.join(", ") };
        let remark = if self.is_one_game { ", in the one game that it ever plays" } else { "" };
        vec![
            self.bot.clone(),
            self.shares.len().to_string(),
            Vec::from_iter(shares).join(" "),
            favoured + remark,
        ]
    }
}

pub fn show(out: &mut String, all: &[Advantage]) -> fmt::Result {
    let Some(first) = all.first() else { return Ok(()) };
    writeln!(out, "{BOLD}Seats,{BOLD:#} with one bot in all of them for {} games\n", first.games)?;
    let header = ["Bot", "Seats", "First places, from seat 0", "Advantage"];
    writeln!(out, "{}\n", output::table(&header, 4, all.iter().map(Advantage::row)))?;
    if all.iter().any(|it| !it.favoured.is_empty()) {
        writeln!(
            out,
            "{DIM}Matches and tournaments rotate the seats, so ratings stay fair.{DIM:#}\n"
        )?;
    }
    Ok(())
}
