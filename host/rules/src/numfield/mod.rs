//! Numfield: 2 to 16 players bet at the same time and share the pot by how their bets compare.

mod moves;
mod play;
mod pot;

use std::ops::RangeInclusive;

pub use pot::{Split, split};
use serde::{Deserialize, Serialize};

use crate::game::owned;
use crate::{
    GameInfo, Played, RecordedPlayer, Referee, RoundError, Seat, Seed, Setting, Settings, Stop,
    Void, record, retrace, stored,
};

/// The value of `--game`.
pub const NAME: &str = "numfield";
const SEATS: RangeInclusive<usize> = 2..=16;

/// The score of a player who has faulted.
pub const FAULT_SCORE: i32 = -1000;

/// The setting for what each player starts with.
pub const SCORE: &str = "score";

/// The setting for the most turns in a game.
pub const TURNS: &str = "turns";

/// The setting for the highest legal bet. Its range keeps every honest loss above [`FAULT_SCORE`].
pub const MAX_BET: &str = "max-bet";

/// The setting for what the bank adds to every pot.
pub const BONUS: &str = "bonus";

/// What a player learns before its first bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// See [`TURNS`].
    pub max_steps: u32,
    /// See [`MAX_BET`].
    pub max_playable_number: i32,
    /// See [`BONUS`].
    pub step_bonus: i32,
    /// The number of players, this one included.
    pub opponents: u32,
}

/// One seat at a Numfield table. wit/numfield.wit documents the hooks.
pub trait Player: Seat {
    /// Hears the settings.
    fn priv_init(&mut self, _setup: Setup) -> Result<(), Stop> {
        Ok(())
    }

    /// Chooses the first bet.
    fn initial_turn(&mut self) -> Result<i32, Stop>;

    /// Chooses a later bet. Index 0 of both lists is this player.
    fn turn(
        &mut self,
        last_turns: &[i32],
        scores: &[i32],
        carry_over: i32,
        turn_no: u32,
    ) -> Result<i32, Stop>;

    /// Hears that the game is over.
    fn destroy(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

/// One turn as it stands in a record, by seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// 0 for a player who was dead or who faulted.
    pub bets: Vec<i32>,
    /// After the turn.
    pub scores: Vec<i32>,
    /// What is left for the next pot.
    pub carry: i32,
}

/// The rules of Numfield.
pub struct Numfield;

impl Referee for Numfield {
    const NAME: &str = NAME;
    type Player = dyn Player;
    type Round = Round;

    fn info() -> GameInfo {
        GameInfo {
            name: NAME.to_owned(),
            interface: NAME,
            title: "Numfield".to_owned(),
            about: "Everyone bets at once, and higher bets take more shares of the pot.".to_owned(),
            rules_revision: 1,
            seats: SEATS,
            has_own_scores: false,
            settings: vec![
                Setting::number(SCORE, "what each player starts with", 1..=1_000_000, 100),
                Setting::number(TURNS, "the most turns in a game", 1..=100_000, 200),
                Setting::number(MAX_BET, "the highest legal bet", 1..=1000, 99),
                Setting::number(BONUS, "what the bank adds to every pot", 0..=10_000, 1),
            ],
            hooks: owned(&["priv_init", "initial_turn", "turn", "destroy"]),
            move_hooks: owned(&["initial_turn", "turn"]),
            sparring_partners: owned(&[
                "const1", "const2", "strat23", "random11", "nihilist", "shark5", "shark6",
            ]),
            plugin: None,
            check_rounds: record::check_rounds::<Numfield>,
            rebuild: Some(stored::rebuild::<Numfield>),
            moves_in: retrace::moves_in::<Numfield>,
            move_in_words: |numbers| moves::in_words(numbers[0]),
        }
    }

    fn play(
        settings: &Settings,
        _seed: &Seed,
        players: &mut [&mut Self::Player],
    ) -> Result<Played<Round>, Void> {
        assert!(SEATS.contains(&players.len()), "Numfield is for 2 to 16");
        play::game(settings, players)
    }

    fn moves_of(rounds: &[Round], seat: usize) -> Vec<u64> {
        moves::of(rounds, seat)
    }

    fn recorded_player(recorded: &mut RecordedPlayer) -> &mut Self::Player {
        recorded
    }

    fn check_round(round: &Round, seats: usize) -> Result<(), RoundError> {
        if round.bets.len() == seats && round.scores.len() == seats {
            Ok(())
        } else {
            Err(RoundError::NotOneForEachSeat("one bet and one score"))
        }
    }
}
