//! Showing a game that a run or an arena has stored.
//!
//! Only playing it again gives back what the bots printed, so that is tried first and checked against
//! what was stored. Otherwise its rounds are rebuilt from its moves, which needs no bot and no engine.

use crate::{
    Conditions, DamagedMoves, GameResult, Moves, Params, Played, PlayerRecord, RULES_PART, Record,
    RecordedPlayer, Referee, RoundJson, SeatMoves, Seed, Settings, ranks,
};

/// All that is kept of one game, besides its bots' files.
#[derive(Clone, Debug)]
pub struct StoredGame {
    /// What it was played under.
    pub conditions: Conditions,
    /// The game's own seed.
    pub seed: Seed,
    /// In seat order.
    pub players: Vec<StoredPlayer>,
    /// How it ended. A fault's message may have been cut short with an ellipsis.
    pub result: GameResult,
}

/// Who had a seat.
#[derive(Clone, Debug)]
pub struct StoredPlayer {
    /// The bot's display name.
    pub name: String,
    /// The hash of its file.
    pub sha256: String,
    /// What it was given as its environment.
    pub params: Params,
}

/// Why a stored game cannot be shown.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotReproducible {
    /// It could only have been shown by playing it again.
    #[error("it was stored without its moves")]
    NoMoves,
    /// The moves were altered, or they do not lead to the stored result.
    #[error(transparent)]
    Damaged(#[from] DamagedMoves),
    /// The same moves could give other rounds here.
    #[error("it was played under rules that this release does not have")]
    OtherRules,
    /// A plug-in's referee could not be run, or failed.
    #[error("its referee cannot play it again: {0}")]
    Referee(String),
}

/// Playing a stored game again gave another game.
#[derive(Debug, thiserror::Error)]
#[error("it goes differently when it is played again")]
pub struct PlaysDifferently;

impl StoredGame {
    /// The game's record. `again` is what playing it again gave, if that could be done. It is used
    /// only if it is the same game, and otherwise the record is marked [`Record::from_moves`].
    ///
    /// # Errors
    /// If neither way gives the game that was played.
    pub fn record(&self, again: Option<Record>) -> Result<Record, NotReproducible> {
        self.record_with(again, &|_| Err("there is no sandbox to run it in".to_owned()))
    }

    /// Like [`StoredGame::record`], with a way to rebuild a plug-in's game.
    pub fn record_with(
        &self,
        again: Option<Record>,
        referee: &PlayRecorded,
    ) -> Result<Record, NotReproducible> {
        let rebuilt = self.rebuilt(referee);
        let is_same = |again: &Record| {
            let hashes = again.players.iter().map(|player| &player.sha256);
            hashes.eq(self.players.iter().map(|player| &player.sha256))
                && self.conditions.engine.includes(&again.engine)
                && self.ends_like(&again.result())
                && match &rebuilt {
                    Ok(rebuilt) => has_same_course(rebuilt, again),
                    Err(why) => *why == NotReproducible::NoMoves,
                }
        };
        again.filter(is_same).map_or(rebuilt, |again| Ok(self.in_stored_words(again)))
    }

    /// False if its moves were never stored, or are damaged.
    pub fn has_moves(&self) -> bool {
        let GameResult { moves, faults, .. } = &self.result;
        moves.as_ref().is_some_and(|moves| moves.unpack(&self.seed, faults).is_ok())
    }

    /// The moves to add to a game that lacks them, from playing it again on its engine.
    ///
    /// # Errors
    /// If `again` is another game, or has no moves.
    pub fn moves_from(&self, again: GameResult) -> Result<Moves, PlaysDifferently> {
        let is_same = self.ends_like(&again);
        again.moves.filter(|_| is_same).ok_or(PlaysDifferently)
    }

    /// Whether `other` has the stored scores and faults.
    fn ends_like(&self, other: &GameResult) -> bool {
        let mut pairs = self.result.faults.iter().zip(&other.faults);
        self.result.scores == other.scores
            && self.result.faults.len() == other.faults.len()
            && pairs.all(|(then, now)| then.0 == now.0 && now.1.repeats(&then.1))
    }

    fn rebuilt(&self, referee: &PlayRecorded) -> Result<Record, NotReproducible> {
        let Conditions { game, engine, settings, .. } = &self.conditions;
        let seats = self
            .result
            .moves
            .as_ref()
            .ok_or(NotReproducible::NoMoves)?
            .unpack(&self.seed, &self.result.faults)?;
        if engine.revision_of(RULES_PART).is_some_and(|revision| revision != game.rules_revision) {
            return Err(NotReproducible::OtherRules);
        }
        if seats.len() != self.players.len() || game.check_seats(seats.len()).is_err() {
            return Err(DamagedMoves.into());
        }
        let Played { scores, faults, rounds, .. } = match game.rebuild {
            Some(rebuild) => rebuild(settings, &self.seed, &seats, &self.result)?,
            None => {
                referee(recorded_players(&seats, &self.result)).map_err(NotReproducible::Referee)?
            }
        };
        if !self.ends_like(&GameResult::new(scores.clone(), faults.clone())) {
            return Err(DamagedMoves.into());
        }
        let ranks = ranks(&scores);
        let players = self.players.iter().zip(faults).enumerate();
        let players = players.map(|(seat, (player, fault))| PlayerRecord {
            name: player.name.clone(),
            sha256: player.sha256.clone(),
            params: player.params.clone(),
            score: scores[seat],
            rank: ranks[seat],
            fuel: seats[seat].fuel,
            fuel_is_partial: seats[seat].is_fuel_partial,
            move_fuel: Vec::new(),
            log: Vec::new(),
            fault,
        });
        Ok(Record {
            from_moves: true,
            players: players.collect(),
            rounds,
            ..Record::begun(&self.conditions, &self.seed, seats.len())
        })
    }

    /// Keeps the engine's name and each fault as they were stored, but for messages that were cut.
    fn in_stored_words(&self, mut record: Record) -> Record {
        if self.conditions.engine.is_hashed() {
            record.engine = self.conditions.engine.clone();
        }
        for (seat, stored) in &self.result.faults {
            let fault = &mut record.players[*seat].fault;
            let start = stored.message.strip_suffix('…');
            if !fault.as_ref().zip(start).is_some_and(|(now, start)| now.message.starts_with(start))
            {
                *fault = Some(stored.clone());
            }
        }
        record
    }
}

/// Fuel counts too: with other fuel, a bot may have printed other things.
fn has_same_course(one: &Record, other: &Record) -> bool {
    let fuel = |player: &PlayerRecord| player.fuel;
    one.rounds == other.rounds && one.players.iter().map(fuel).eq(other.players.iter().map(fuel))
}

/// Has a plug-in's referee play a stored game between these players, or says why it cannot.
type PlayRecorded<'a> = dyn Fn(Vec<RecordedPlayer>) -> Result<Played<RoundJson>, String> + 'a;

/// See [`rebuild`].
pub(crate) type Rebuild =
    fn(&Settings, &Seed, &[SeatMoves], &GameResult) -> Result<Played<RoundJson>, DamagedMoves>;

/// Has the referee play a game between players who repeat these moves and faults.
pub(crate) fn rebuild<R: Referee>(
    settings: &Settings,
    seed: &Seed,
    seats: &[SeatMoves],
    result: &GameResult,
) -> Result<Played<RoundJson>, DamagedMoves> {
    let mut recorded = recorded_players(seats, result);
    let mut players: Vec<_> = recorded.iter_mut().map(R::recorded_player).collect();
    let Played { scores, faults, fault_steps, rounds } =
        R::play(settings, seed, &mut players).expect("a recorded player makes no game void");
    let mut stored = seats.iter().enumerate();
    if stored.any(|(seat, stored)| R::moves_of(&rounds, seat) != stored.moves) {
        return Err(DamagedMoves);
    }
    Ok(Played { scores, faults, fault_steps, rounds: rounds.iter().map(RoundJson::of).collect() })
}

fn recorded_players(seats: &[SeatMoves], result: &GameResult) -> Vec<RecordedPlayer> {
    let recorded = |(seat, stored): (usize, &SeatMoves)| {
        RecordedPlayer::new(stored.moves.clone(), result.fault_of(seat).cloned())
    };
    seats.iter().enumerate().map(recorded).collect()
}
