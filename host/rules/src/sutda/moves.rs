//! Sutda's moves as numbers: 0 dies, 1 calls, and any other raises with one less than itself.

use super::{Action, GameEnd, GameStart, Player, Round, RoundEnd, RoundStart, Turn, TurnStart};
use crate::{RecordedPlayer, Stop};

pub(super) fn of(rounds: &[Round], seat: usize) -> Vec<u64> {
    let turns = rounds.iter().flat_map(|round| &round.turns).filter(|turn| turn.seat == seat);
    turns.map(|turn| number_of(turn.turn())).collect()
}

/// A player that makes these moves, and forfeits if it is asked for another. It lets a game be played
/// up to where a person must choose.
pub fn player_so_far(turns: &[Turn]) -> RecordedPlayer {
    RecordedPlayer::unfinished(turns.iter().copied().map(number_of).collect())
}

fn number_of(turn: Turn) -> u64 {
    match turn.action {
        Action::Die => 0,
        Action::Call => 1,
        Action::Raise => u64::from(turn.money) + 1,
    }
}

pub(super) fn in_words(number: u64) -> String {
    match number {
        0 => "dies".to_owned(),
        1 => "calls".to_owned(),
        _ => format!("raises {}", number - 1),
    }
}

impl Player for RecordedPlayer {
    fn on_game_start(&mut self, _: GameStart) -> Result<(), Stop> {
        self.hear("onGameStart")
    }

    fn on_round_start(&mut self, _: RoundStart) -> Result<(), Stop> {
        self.hear("onRoundStart")
    }

    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop> {
        Ok(match self.next_move("onTurnStart")? {
            0 => Turn::DIE,
            1 => Turn::call(data.op_turn_result.map_or(0, |standing| standing.money)),
            number => Turn::raise(u32::try_from(number - 1).unwrap_or(u32::MAX)),
        })
    }

    fn on_round_end(&mut self, _: RoundEnd) -> Result<(), Stop> {
        self.hear("onRoundEnd")
    }

    fn on_game_end(&mut self, _: GameEnd) -> Result<(), Stop> {
        self.hear("onGameEnd")
    }
}
