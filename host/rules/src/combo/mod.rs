//! Combo: each player searches for the best nine-letter word that one turn's fuel can find.

mod moves;
mod scoring;
mod word;

use std::ops::RangeInclusive;

pub use scoring::ScoreTable;
use serde::{Deserialize, Serialize};
pub use word::{NotAWord, Word};

use crate::game::owned;
use crate::seats::{Seats, illegal};
use crate::{
    GameInfo, Played, RecordedPlayer, Referee, RoundError, Seat, Seed, Setting, Settings, Stop,
    Void, record, retrace, stored,
};

/// The value of `--game`.
pub const NAME: &str = "combo";
const SEATS: RangeInclusive<usize> = 1..=16;

/// The setting for how many words each player finds.
pub const TURNS: &str = "turns";

/// The setting for whether the table is the known one.
pub const TABLE: &str = "table";

/// What a player is told at the start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnStart {
    /// Counts from 1.
    pub turn: u32,
    /// Whether the table is drawn anew for each turn.
    pub hidden: bool,
}

/// One seat at a Combo table.
pub trait Player: Seat {
    /// Chooses a word. `table` is for answering a bot's `score` calls and must not be shown to it.
    fn find_word(&mut self, data: TurnStart, table: &ScoreTable) -> Result<String, Stop>;
}

/// One turn as it stands in a record, by seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// What words were worth.
    pub table: ScoreTable,
    /// `None` for a player who has faulted.
    pub words: Vec<Option<Word>>,
    /// What each word scored.
    pub points: Vec<u32>,
}

/// The rules of Combo.
pub struct Combo;

impl Referee for Combo {
    const NAME: &str = NAME;
    type Player = dyn Player;
    type Round = Round;

    fn info() -> GameInfo {
        GameInfo {
            name: NAME.to_owned(),
            interface: NAME,
            title: "Combo".to_owned(),
            about: "Search for the best nine-letter word before the turn's fuel runs out."
                .to_owned(),
            rules_revision: 1,
            seats: SEATS,
            has_own_scores: true,
            settings: vec![
                Setting::number(TURNS, "how many words each player finds", 1..=1000, 10),
                Setting::choice(
                    TABLE,
                    "hidden draws a secret scoring table for each turn",
                    &["classic", "hidden"],
                    "classic",
                ),
            ],
            hooks: owned(&["findWord"]),
            move_hooks: owned(&["findWord"]),
            sparring_partners: owned(&["montecarlo", "annealing"]),
            plugin: None,
            check_rounds: record::check_rounds::<Combo>,
            rebuild: Some(stored::rebuild::<Combo>),
            moves_in: retrace::moves_in::<Combo>,
            move_in_words: |numbers| moves::in_words(numbers[0]),
        }
    }

    fn play(
        settings: &Settings,
        seed: &Seed,
        players: &mut [&mut Self::Player],
    ) -> Result<Played<Round>, Void> {
        assert!(SEATS.contains(&players.len()), "Combo is for 1 to 16");
        let hidden = settings.is(TABLE, "hidden");
        let mut dice = seed.deals();
        let mut seats = Seats::open(players)?;
        let mut rounds = Vec::new();
        for turn in 1..=settings.number(TURNS) {
            if (0..seats.count()).all(|seat| seats.has_faulted(seat)) {
                break;
            }
            let scoring = if hidden { ScoreTable::draw(&mut dice) } else { ScoreTable::classic() };
            rounds.push(round(&mut seats, TurnStart { turn, hidden }, scoring)?);
        }
        // Every word scores at least 9, so a fault's 0 ranks last.
        let total = |seat: usize| match seats.has_faulted(seat) {
            true => 0,
            false => rounds.iter().map(|round| i64::from(round.points[seat])).sum(),
        };
        let scores = (0..seats.count()).map(total).collect();
        Ok(seats.finish(scores, rounds))
    }

    fn moves_of(rounds: &[Round], seat: usize) -> Vec<u64> {
        moves::of(rounds, seat)
    }

    fn recorded_player(recorded: &mut RecordedPlayer) -> &mut Self::Player {
        recorded
    }

    fn check_round(round: &Round, seats: usize) -> Result<(), RoundError> {
        if round.words.len() == seats && round.points.len() == seats {
            Ok(())
        } else {
            Err(RoundError::NotOneForEachSeat("one word and its points"))
        }
    }
}

fn round(
    seats: &mut Seats<dyn Player>,
    data: TurnStart,
    scoring: ScoreTable,
) -> Result<Round, Void> {
    seats.enter_round(data.turn);
    let mut words = vec![None; seats.count()];
    seats.tell_all("findWord", |seat, player| {
        words[seat] = Some(player.find_word(data, &scoring)?.parse().map_err(illegal)?);
        Ok(())
    })?;
    let points = words.iter().map(|word| word.map_or(0, |word| scoring.score(word))).collect();
    Ok(Round { table: scoring, words, points })
}
