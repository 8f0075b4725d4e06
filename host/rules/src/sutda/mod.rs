//! Sutda: two players bet on hands of two cards, of which each shows one.

mod betting;
mod moves;
mod play;
mod player;
mod round;

pub use betting::{Action, Betting, IllegalMove, Rules, Turn};
pub use moves::player_so_far;
pub use player::{GameEnd, GameStart, Player, RoundEnd, RoundStart, TurnStart, Who};
pub use round::{ImpossibleRound, Round, SeatTurn, Turns};

use crate::game::owned;
use crate::{
    GameInfo, Played, RecordedPlayer, Referee, RoundError, Seed, Setting, Settings, Void, record,
    retrace, stored,
};

/// The value of `--game`.
pub const NAME: &str = "sutda";

/// The setting for what each player starts with.
pub const MONEY: &str = "money";

/// The setting for the most rounds in a game.
pub const ROUNDS: &str = "rounds";

/// The setting that chooses the [`Rules`].
pub const RULES: &str = "rules";

/// The rules of Sutda.
pub struct Sutda;

impl Referee for Sutda {
    const NAME: &str = NAME;
    type Player = dyn Player;
    type Round = Round;

    fn info() -> GameInfo {
        GameInfo {
            name: NAME.to_owned(),
            interface: NAME,
            title: "Sutda".to_owned(),
            about: "A Korean betting game: two cards each, one of them open.".to_owned(),
            rules_revision: 1,
            seats: 2..=2,
            has_own_scores: false,
            settings: vec![
                Setting::number(MONEY, "what each player starts with", 1..=1_000_000, 100),
                Setting::number(ROUNDS, "the most rounds in a game", 1..=100_000, 200),
                Setting::choice(
                    RULES,
                    "table-stakes cuts a raise down to what the opponent holds",
                    &["classic", "table-stakes"],
                    "table-stakes",
                ),
            ],
            hooks: owned(&[
                "onGameStart",
                "onRoundStart",
                "onTurnStart",
                "onRoundEnd",
                "onGameEnd",
            ]),
            move_hooks: owned(&["onTurnStart"]),
            sparring_partners: owned(&["level1", "level2", "level3"]),
            plugin: None,
            check_rounds: record::check_rounds::<Sutda>,
            rebuild: Some(stored::rebuild::<Sutda>),
            moves_in: retrace::moves_in::<Sutda>,
            move_in_words: |numbers| moves::in_words(numbers[0]),
        }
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
