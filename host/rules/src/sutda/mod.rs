//! Sutda: two players bet on hands of two cards, of which each shows one.

mod betting;
mod moves;
mod play;
mod player;
mod round;

pub use betting::{Action, Betting, IllegalMove, Rules, Turn};
pub use player::{GameEnd, GameStart, Player, RoundEnd, RoundStart, TurnStart, Who};
pub use round::{ImpossibleRound, Round, SeatTurn, Turns};

use crate::{
    Allowed, GameInfo, Played, RecordedPlayer, Referee, RoundError, Seed, Setting, Settings, Void,
    record,
};

/// What each player starts with.
pub const MONEY: Setting = Setting {
    name: "money",
    about: "what each player starts with",
    allowed: Allowed::Number { least: 1, most: 1_000_000, default: 100 },
};

/// The most rounds in a game.
pub const ROUNDS: Setting = Setting {
    name: "rounds",
    about: "the most rounds in a game",
    allowed: Allowed::Number { least: 1, most: 100_000, default: 200 },
};

/// See [`Rules`].
pub const RULES: Setting = Setting {
    name: "rules",
    about: "table-stakes cuts a raise down to what the opponent holds",
    allowed: Allowed::Choice {
        names: &["classic", "table-stakes"],
        contest_default: "table-stakes",
    },
};

/// Sutda as data.
pub static INFO: GameInfo = GameInfo {
    name: "sutda",
    title: "Sutda",
    about: "A Korean betting game: two cards each, one of them open.",
    seats: 2..=2,
    settings: &[MONEY, ROUNDS, RULES],
    hooks: &["onGameStart", "onRoundStart", "onTurnStart", "onRoundEnd", "onGameEnd"],
    move_hooks: &["onTurnStart"],
    sparring_partners: &["level1", "level2", "level3"],
    check_rounds: record::check_rounds::<Sutda>,
};

/// The rules of Sutda.
pub struct Sutda;

impl Referee for Sutda {
    type Player = dyn Player;
    type Round = Round;

    fn info() -> &'static GameInfo {
        &INFO
    }

    fn play(
        settings: &Settings,
        seed: &Seed,
        players: &mut [&mut Self::Player],
    ) -> Result<Played<Round>, Void> {
        assert_eq!(players.len(), 2, "Sutda is for two");
        play::game(settings, seed, players)
    }

    fn moves_of(rounds: &[Round], seat: usize) -> Vec<u64> {
        moves::of(rounds, seat)
    }

    fn recorded_player(recorded: &mut RecordedPlayer) -> &mut Self::Player {
        recorded
    }

    fn check_round(round: &Round, _seats: usize) -> Result<(), RoundError> {
        round.check()
    }
}
