//! Numfield: 2 to 16 players bet at the same time and share the pot by how their bets compare.

mod moves;
mod play;
mod pot;

pub use pot::{Split, split};
use serde::{Deserialize, Serialize};

use crate::{
    Allowed, GameInfo, Played, RecordedPlayer, Referee, RoundError, Seat, Seed, Setting, Settings,
    Stop, Void, record,
};

/// The score of a player who has faulted.
pub const FAULT_SCORE: i32 = -1000;

/// What each player starts with.
pub const SCORE: Setting = Setting {
    name: "score",
    about: "what each player starts with",
    allowed: Allowed::Number { least: 1, most: 1_000_000, default: 100 },
};

/// The most turns in a game.
pub const TURNS: Setting = Setting {
    name: "turns",
    about: "the most turns in a game",
    allowed: Allowed::Number { least: 1, most: 100_000, default: 200 },
};

/// The highest legal bet. Its range keeps every honest loss above [`FAULT_SCORE`].
pub const MAX_BET: Setting = Setting {
    name: "max-bet",
    about: "the highest legal bet",
    allowed: Allowed::Number { least: 1, most: 1000, default: 99 },
};

/// What the bank adds to every pot.
pub const BONUS: Setting = Setting {
    name: "bonus",
    about: "what the bank adds to every pot",
    allowed: Allowed::Number { least: 0, most: 10_000, default: 1 },
};

/// Numfield as data.
pub static INFO: GameInfo = GameInfo {
    name: "numfield",
    title: "Numfield",
    about: "Everyone bets at once, and higher bets take more shares of the pot.",
    seats: 2..=16,
    settings: &[SCORE, TURNS, MAX_BET, BONUS],
    hooks: &["priv_init", "initial_turn", "turn", "destroy"],
    move_hooks: &["initial_turn", "turn"],
    sparring_partners: &["const1", "const2", "strat23", "random11", "nihilist", "shark5", "shark6"],
    check_rounds: record::check_rounds::<Numfield>,
};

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
    type Player = dyn Player;
    type Round = Round;

    fn info() -> &'static GameInfo {
        &INFO
    }

    fn play(
        settings: &Settings,
        _seed: &Seed,
        players: &mut [&mut Self::Player],
    ) -> Result<Played<Round>, Void> {
        assert!(INFO.seats.contains(&players.len()), "Numfield is for 2 to 16");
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
