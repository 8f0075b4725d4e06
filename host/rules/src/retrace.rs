//! Following one seat of a record with another bot, up to where the two part ways.

use serde::Serialize;

use crate::{
    Fault, GameInfo, MoveFuel, Played, Record, RecordError, RecordedPlayer, Referee, SeatMoves,
    plugin,
};

/// A record whose rounds follow from its seed and its moves, so that it can be played again without
/// its bots.
pub struct Retrace<'a> {
    game: &'a GameInfo,
    record: &'a Record,
    /// Both by seat.
    moves: Vec<Vec<u64>>,
    fault_steps: Vec<u32>,
}

/// Why a record cannot be followed.
#[derive(Debug, thiserror::Error)]
pub enum RetraceError {
    /// Its rounds cannot be read.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// It was edited, or played under other rules.
    #[error("its rounds do not follow from its seed, settings and moves")]
    Altered,
}

/// The first hook in which a bot did otherwise than the record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// Counts from 1; 0 is before the first round.
    pub round: u32,
    /// See [`crate::LogEntry::step`]. It is `None` for a new fault outside a move.
    pub step: Option<u32>,
    /// How many of the seat's moves came before it.
    pub same_moves: usize,
    /// What the record has there, in words.
    pub recorded: String,
    /// What the bot did, in words.
    pub played: String,
    /// Whether that was a fault.
    #[serde(skip)]
    pub is_fault: bool,
}

/// What came of asking a seat for a move.
enum Answer<'a> {
    Move(&'a [u64]),
    Fault(&'a Fault),
}

impl<'a> Retrace<'a> {
    /// # Errors
    /// If the rules would not give the record's rounds.
    pub fn of(game: &'a GameInfo, record: &'a Record) -> Result<Retrace<'a>, RetraceError> {
        let moves = (game.moves_in)(record)?;
        // A plug-in's rounds can only be checked by its referee, as they are followed.
        let Some(rebuild) = game.rebuild else {
            return Ok(Retrace { game, record, fault_steps: vec![0; moves.len()], moves });
        };
        let seat = |moves: &Vec<u64>| SeatMoves { moves: moves.clone(), ..SeatMoves::default() };
        let seats: Vec<_> = moves.iter().map(seat).collect();
        match rebuild(&record.settings, &record.seed, &seats, &record.result()) {
            Ok(Played { rounds, fault_steps, .. }) if rounds == record.rounds => {
                Ok(Retrace { game, record, moves, fault_steps })
            }
            _ => Err(RetraceError::Altered),
        }
    }

    /// The record that it follows.
    pub fn record(&self) -> &Record {
        self.record
    }

    /// A player that does what `seat` did.
    pub fn player(&self, seat: usize) -> RecordedPlayer {
        RecordedPlayer::new(self.moves[seat].clone(), self.record.players[seat].fault.clone())
    }

    /// `again` is the game with a bot in `seat` and a [`Retrace::player`] in each other. All of it
    /// that comes after the difference means nothing.
    pub fn first_difference(&self, again: &Record, seat: usize) -> Option<Difference> {
        let moves = (self.game.moves_in)(again).expect("it has just been played");
        let (then, now) = (&self.record.players[seat], &again.players[seat]);
        let (moves_then, moves_now) = (self.each(&self.moves[seat]), self.each(&moves[seat]));
        let mut same_moves = 0;
        for (number, &MoveFuel { round, step, .. }) in now.move_fuel.iter().enumerate() {
            let recorded = answer(&moves_then, then.fault.as_ref(), number, round);
            let played = answer(&moves_now, now.fault.as_ref(), number, round);
            match (&recorded, &played) {
                (Answer::Move(one), Answer::Move(other)) if one == other => same_moves += 1,
                (Answer::Fault(one), Answer::Fault(other)) if other.repeats(one) => return None,
                (Answer::Fault(fault), _) if !self.game.move_hooks.contains(&fault.hook) => break,
                _ => {
                    let (step, is_fault) = (Some(step), matches!(played, Answer::Fault(_)));
                    let (recorded, played) = (self.in_words(&recorded), self.in_words(&played));
                    return Some(Difference {
                        round,
                        step,
                        same_moves,
                        recorded,
                        played,
                        is_fault,
                    });
                }
            }
        }
        let first = match (&then.fault, &now.fault) {
            (Some(one), Some(other)) if other.repeats(one) => return None,
            (one, other) => one.iter().chain(other).min_by_key(|fault| self.moment(fault))?,
        };
        let is_there = |fault: &&Fault| self.moment(fault) == self.moment(first);
        let [then, now] = [then, now].map(|player| player.fault.as_ref().filter(is_there));
        let in_words = |fault: Option<&Fault>| {
            fault.map_or_else(|| format!("gets through {}", first.hook), fault_in_words)
        };
        Some(Difference {
            round: first.round,
            step: then.map(|_| self.fault_steps[seat]),
            same_moves,
            recorded: in_words(then),
            played: in_words(now),
            is_fault: now.is_some(),
        })
    }

    /// A move of the release's games is one number, and a plug-in's is many.
    fn each<'m>(&self, numbers: &'m [u64]) -> Vec<&'m [u64]> {
        let is_end =
            |&number: &u64| !self.game.has_plugin_hooks() || plugin::is_end_of_move(number);
        numbers.split_inclusive(is_end).collect()
    }

    /// Start-up is in no list of hooks, and so comes before them all.
    fn moment(&self, fault: &Fault) -> (u32, Option<usize>) {
        (fault.round, self.game.hooks.iter().position(|hook| *hook == fault.hook))
    }

    fn in_words(&self, answer: &Answer) -> String {
        match *answer {
            Answer::Move(number) => (self.game.move_in_words)(number),
            Answer::Fault(fault) => fault_in_words(fault),
        }
    }
}

/// A seat's answer when it is asked for move `number` in `round`. See [`RecordedPlayer`].
fn answer<'a>(
    moves: &[&'a [u64]],
    fault: Option<&'a Fault>,
    number: usize,
    round: u32,
) -> Answer<'a> {
    match (moves.get(number), fault) {
        (None, Some(fault)) if fault.forfeit && fault.round <= round => Answer::Fault(fault),
        (number, _) => Answer::Move(number.copied().unwrap_or(&[0])),
    }
}

fn fault_in_words(fault: &Fault) -> String {
    format!("faults ({}) in {}: {}", fault.kind, fault.hook, fault.message)
}

/// Each seat's moves, numbered by [`Referee::moves_of`].
pub(crate) fn moves_in<G: Referee>(record: &Record) -> Result<Vec<Vec<u64>>, RecordError> {
    let rounds = record.rounds_of::<G>()?;
    Ok((0..record.players.len()).map(|seat| G::moves_of(&rounds, seat)).collect())
}
