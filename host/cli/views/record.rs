//! What the story of every game has: the heading, the bots' output, faults and the result.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use anyhow::Result;
use sutda_rules::{Catalogue, Record, RecordError, quantity, text};

use super::{heading, narrator_of};
use crate::output::{self, BAD, BOLD, DIM, usage};

/// Puts each round of a record in words. The names are safe to print.
pub(super) type Narrator = fn(&Record, names: &[String]) -> Result<Vec<RoundText>, RecordError>;

/// A round's heading, and the lines that follow the bots' output.
pub(super) struct RoundText {
    pub title: String,
    pub lines: Vec<String>,
}

#[derive(clap::Args)]
pub struct ShowFlags {
    /// Print the record as JSON
    #[arg(long)]
    pub json: bool,
    /// Show only this round, with the fuel of each move
    #[arg(long, value_name = "N", conflicts_with = "json")]
    pub round: Option<u32>,
    /// Show only faults and the result
    #[arg(long, short, conflicts_with_all = ["json", "round"])]
    pub quiet: bool,
}

fn names_in(record: &Record) -> Vec<String> {
    record.players.iter().map(|player| text::one_line(&player.name).into_owned()).collect()
}

/// One round as the record has it, on lines that are indented and safe to print.
pub fn one_round(record: &Record, round: u32) -> Result<String> {
    let rounds = narrator_of(record)(record, &names_in(record))?;
    let told = round.checked_sub(1).and_then(|index| rounds.get(index as usize));
    let lines = told.into_iter().flat_map(|told| [&told.title].into_iter().chain(&told.lines));
    Ok(lines.filter(|line| !line.is_empty()).map(|line| format!("  {line}\n")).collect())
}

impl ShowFlags {
    pub fn check_round(&self, record: &Record) -> Result<()> {
        let rounds = record.rounds.len();
        match self.round.filter(|&round| round == 0 || round as usize > rounds) {
            Some(round) => {
                Err(usage(format_args!("there is no round {round}: the game had {rounds}")))
            }
            None => Ok(()),
        }
    }

    pub fn print(&self, record: &Record) -> Result<()> {
        if self.json {
            return output::print_json(record);
        }
        self.check_round(record)?;
        let title = match &record.game_title {
            Some(title) => title,
            None => &Catalogue::built_in().named(&record.game)?.title,
        };
        let names = names_in(record);
        let rounds = narrator_of(record)(record, &names)?;
        output::print(|out| {
            let separator = if names.len() == 2 { " against " } else { ", " };
            heading(
                out,
                &format!("{title}: {}", names.join(separator)),
                &record.settings,
                record.terms.unwrap_or_default(),
                &record.seed,
            )?;
            if !self.quiet {
                self.rounds(out, record, &names, &rounds)?;
            }
            result(out, record, &names)
        })
    }

    fn rounds(
        &self,
        out: &mut String,
        record: &Record,
        names: &[String],
        rounds: &[RoundText],
    ) -> fmt::Result {
        let mut logs = BTreeMap::<u32, String>::new();
        for (player, name) in record.players.iter().zip(names) {
            let prefix = format!("  {DIM}{name} |{DIM:#} ");
            for entry in &player.log {
                writeln!(
                    logs.entry(entry.round).or_default(),
                    "{prefix}{}",
                    text::indented(&entry.text, &prefix)
                )?;
            }
        }
        if let (None, Some(before)) = (self.round, logs.get(&0)) {
            writeln!(out, "{BOLD}Before the game{BOLD:#}\n{before}")?;
        }
        for (number, round) in
            (1..).zip(rounds).filter(|(number, _)| self.round.is_none_or(|only| only == *number))
        {
            writeln!(
                out,
                "{}",
                format!("{BOLD}Round {number}{BOLD:#}  {}", round.title).trim_end()
            )?;
            out.push_str(logs.get(&number).map_or("", String::as_str));
            round.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            if self.round.is_some() {
                move_fuel(out, record, names, number)?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn move_fuel(out: &mut String, record: &Record, names: &[String], round: u32) -> fmt::Result {
    for (player, name) in record.players.iter().zip(names) {
        let moves = player.move_fuel.iter().filter(|spent| spent.round == round);
        let fuel: Vec<_> = moves.map(|spent| quantity::count(spent.fuel)).collect();
        if !fuel.is_empty() {
            writeln!(out, "  {DIM}{name} spent {} fuel{DIM:#}", fuel.join(", then "))?;
        }
    }
    Ok(())
}

fn result(out: &mut String, record: &Record, names: &[String]) -> fmt::Result {
    for player in &record.players {
        if let Some(fault) = &player.fault {
            let described = text::indented(&fault.describe(&text::one_line(&player.name)), "  | ");
            writeln!(out, "{BAD}Fault ({}):{BAD:#} {described}\n", fault.kind)?;
        }
    }
    let rounds = quantity::counted(record.rounds.len() as u64, "round");
    let seats = || record.players.iter().zip(names);
    let forfeited = |player: &sutda_rules::PlayerRecord| {
        player.fault.as_ref().is_some_and(|fault| fault.forfeit)
    };
    let winners: Vec<_> =
        seats().filter(|(player, _)| player.rank == 1).map(|(_, name)| &**name).collect();
    let by_forfeit =
        seats().filter(|(player, _)| player.rank > 1).all(|(player, _)| forfeited(player));
    let verdict = match &winners[..] {
        _ if record.players.iter().all(forfeited) => "Nobody finishes".to_owned(),
        [only] if names.len() == 1 => format!("{only} finishes"),
        [winner] if by_forfeit => format!("{winner} wins by forfeit"),
        [winner] => format!("{winner} wins"),
        [others @ .., last] => format!("{} and {last} draw", others.join(", ")),
        [] => "Nobody wins".to_owned(),
    };
    writeln!(out, "{BOLD}{verdict} after {rounds}.{BOLD:#}")?;
    let mut players: Vec<_> = record.players.iter().collect();
    players.sort_by_key(|player| player.rank);
    let rows = players.into_iter().map(|player| {
        let name = if forfeited(player) {
            format!("{} (forfeit)", player.name)
        } else {
            player.name.clone()
        };
        let at_least = if player.fuel_is_partial { "at least " } else { "" };
        let fuel = format!("{at_least}{}", quantity::count(player.fuel));
        vec![player.rank.to_string(), name, player.score.to_string(), fuel]
    });
    writeln!(out, "{}", output::table(&["Rank", "Bot", "Score", "Fuel"], 2, rows))
}
