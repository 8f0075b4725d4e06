//! `replay --with`: feeds one seat of a record to a local bot, up to where it moves otherwise.

use std::fmt::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use sutda_rules::quantity::counted;
use sutda_rules::{
    Conditions, Difference, EngineName, Fault, GameInfo, LogEntry, MoveFuel, PRICES_PART, Params,
    PlayerRecord, RULES_PART, Record, Retrace, text,
};
use sutda_sandbox::{FileKind, built_ins, sha256};

use crate::bot_params::Code;
use crate::bots::BotFile;
use crate::conditions::LimitFlags;
use crate::engine_parts;
use crate::output::{self, BAD, BOLD, DIM, GOOD, note, usage};
use crate::views::{self, ShowFlags};

#[derive(clap::Args)]
pub struct WithFlags {
    /// With --with: the seat that the bot takes, counting from 0 [default: the one that was yours]
    #[arg(long, value_name = "N", requires = "with")]
    seat: Option<usize>,
    /// With --with: give the bot only the parameters that you type, and none of the recorded ones
    #[arg(long, requires = "with")]
    own_params: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    name: String,
    seat: usize,
    /// Who had that seat.
    recorded_player: &'a str,
    /// Whether the bot did all that the record has.
    same: bool,
    difference: Option<Difference>,
    /// These three end at the difference.
    log: Vec<LogEntry>,
    move_fuel: Vec<MoveFuel>,
    fault: Option<Fault>,
}

pub fn retrace(
    record: &Record,
    recorded: Conditions,
    bot: &Path,
    flags: &WithFlags,
    limits: &LimitFlags,
    show: &ShowFlags,
) -> Result<()> {
    let mut conditions = conditions(recorded, limits);
    let game = &Arc::clone(&conditions.game);
    let recorded = Retrace::of(game, record).context("the record cannot be followed")?;
    let mut file = BotFile::find(game, bot)?;
    let seat = choose_seat(game, record, &file, flags.seat)?;
    let player = &record.players[seat];
    if !flags.own_params {
        inherit_params(game, &mut file, player);
    }
    show.check_round(record)?;

    if sha256(&file.bytes) != player.sha256 && needs_todays_runtime(&conditions, &file) {
        note("the record's runtime had no parameters, so the bot runs on today's, at other fuel");
        let parts = conditions.engine.parts().into_iter();
        let kept = parts.filter(|(part, _)| [RULES_PART, PRICES_PART].contains(part));
        conditions = Conditions { engine: EngineName::of(kept), ..conditions.clone() };
    }

    let (sandbox, conditions) = (limits.time.sandbox(1)?, &conditions);
    let file = file.for_engine(&sandbox, conditions);
    let bot = file.admit(&sandbox, conditions)?;
    let again = sandbox.retrace(conditions, &recorded, seat, &bot);
    let mut again = again.map_err(|void| anyhow!("{} made the game {void}", file.label))?;
    let difference = recorded.first_difference(&again, seat);
    let now = again.players.swap_remove(seat);

    let end = difference.as_ref().map(|at| (at.round, at.step.unwrap_or(u32::MAX)));
    let is_reached = |round, step| end.is_none_or(|end| (round, step) <= end);
    let report = Report {
        format: 1,
        name: file.player_name(),
        seat,
        recorded_player: &player.name,
        same: difference.is_none(),
        log: now.log.into_iter().filter(|it| is_reached(it.round, it.step.unwrap_or(0))).collect(),
        move_fuel: now.move_fuel.into_iter().filter(|it| is_reached(it.round, it.step)).collect(),
        fault: now.fault.filter(|_| difference.as_ref().is_none_or(|at| at.is_fault)),
        difference,
    };
    if show.json {
        return output::print_json(&report);
    }
    let round = views::one_round(record, report.difference.as_ref().map_or(0, |at| at.round))?;
    output::print(|out| report.show(out, record, &round, show))
}

/// The record's own, so that the bot's clock and random numbers are as they were, but for any limit
/// that a flag has changed.
fn conditions(recorded: Conditions, flags: &LimitFlags) -> Conditions {
    Conditions {
        engine: engine_parts().nearest(&recorded.game, &recorded.engine),
        limits: flags.limits_over(recorded.limits),
        terms: flags.terms.unwrap_or(recorded.terms),
        ..recorded
    }
}

/// Adds the recorded parameters that the bot may read and was not given.
fn inherit_params(game: &GameInfo, file: &mut BotFile, player: &PlayerRecord) {
    let (code, is_same) = (Code::of(file, game), sha256(&file.bytes) == player.sha256);
    let read = player.params.iter().filter(|(name, _)| is_same || code.may_read(name));
    let all =
        read.chain(file.params.iter()).map(|(name, value)| (name.to_owned(), value.to_owned()));
    let params = Params::default().with(all);
    if params != file.params {
        note(format_args!("with the recorded parameters, {} gets {params}", file.label));
        file.params = params;
    }
}

fn needs_todays_runtime(Conditions { game, engine, .. }: &Conditions, file: &BotFile) -> bool {
    let lacks_params = |(name, bytes): (&String, &Vec<u8>)| {
        FileKind::of(name).is_some_and(|kind| !engine_parts().gives_params(game, engine, kind))
            && (!file.params.is_empty() || memchr::memmem::find(bytes, b"param(").is_some())
    };
    file.files(game).iter().any(lacks_params)
}

/// Without `--seat`: the only one that had this very player, else this file, else a file of this
/// name, else no built-in.
fn choose_seat(
    game: &GameInfo,
    record: &Record,
    file: &BotFile,
    typed: Option<usize>,
) -> Result<usize> {
    let players = &record.players;
    let hash = sha256(&file.bytes);
    let built_in: Vec<_> = built_ins(game).map(|bot| sha256(bot.bytes)).collect();
    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|seat| players[seat].sha256 == hash && players[seat].params == file.params,
        &|seat| players[seat].sha256 == hash,
        // An arena calls a bot OWNER/NAME.
        &|seat| {
            players[seat].name.split('@').next().and_then(|it| it.rsplit('/').next())
                == Some(&file.name)
        },
        &|seat| !built_in.contains(&players[seat].sha256),
    ];
    let only = |test: &dyn Fn(usize) -> bool| {
        let mut seats = (0..players.len()).filter(|&seat| test(seat));
        seats.next().filter(|_| seats.next().is_none())
    };
    let seat = typed.or_else(|| tests.into_iter().find_map(only));
    seat.filter(|&seat| seat < players.len()).ok_or_else(|| {
        let seats = players.iter().enumerate().map(|(seat, it)| format!("{seat} was {}", it.name));
        let seats = Vec::from_iter(seats).join(", ");
        usage(format_args!("say which seat {} takes with --seat N: {seats}", file.label))
    })
}

impl Report<'_> {
    fn show(
        &self,
        out: &mut String,
        record: &Record,
        round: &str,
        flags: &ShowFlags,
    ) -> fmt::Result {
        let name = text::one_line(&self.name);
        let title = format!("{name} in seat {}, where {} sat", self.seat, self.recorded_player);
        views::heading(out, &title, &record.settings, record.conditions().terms, &record.seed)?;
        let is_shown =
            |entry: &&LogEntry| !flags.quiet && flags.round.is_none_or(|only| only == entry.round);
        for LogEntry { round, text, .. } in self.log.iter().filter(is_shown) {
            let prefix = format!("  {DIM}{} |{DIM:#} ", when(*round));
            writeln!(out, "{prefix}{}", text::indented(text, &prefix))?;
        }
        if self.log.iter().any(|entry| is_shown(&entry)) {
            writeln!(out)?;
        }

        let Some(Difference { round: number, same_moves, recorded, played, .. }) = &self.difference
        else {
            if let Some(fault) = &self.fault {
                let described = text::indented(&fault.describe(&name), "  | ");
                writeln!(out, "{BAD}Fault ({}), as recorded:{BAD:#} {described}\n", fault.kind)?;
            }
            let moves = counted(self.move_fuel.len() as u64, "move");
            return writeln!(out, "{GOOD}No difference{GOOD:#} in {moves}.");
        };
        let same = counted(*same_moves as u64, "move");
        writeln!(
            out,
            "{BOLD}The first difference is {},{BOLD:#} after {same} that agreed.",
            when(*number)
        )?;
        writeln!(out, "  Recorded: {}", text::indented(recorded, "    | "))?;
        writeln!(out, "  Now:      {}", text::indented(played, "    | "))?;
        if round.is_empty() { Ok(()) } else { write!(out, "\nThat round, as recorded:\n{round}") }
    }
}

fn when(round: u32) -> String {
    if round == 0 { "before round 1".to_owned() } else { format!("in round {round}") }
}
