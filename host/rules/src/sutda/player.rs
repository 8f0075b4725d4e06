//! The five hooks and all that they show a player. `op` is the opponent.
#![allow(missing_docs, reason = "these mirror wit/sutda.wit, which documents each field")]

use sutda_cards::{Card, Hand};

use super::{Rules, Turn};
use crate::{Seat, Stop};

/// One seat at a Sutda table.
pub trait Player: Seat {
    fn on_game_start(&mut self, _data: GameStart) -> Result<(), Stop> {
        Ok(())
    }

    fn on_round_start(&mut self, _data: RoundStart) -> Result<(), Stop> {
        Ok(())
    }

    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop>;

    fn on_round_end(&mut self, _data: RoundEnd) -> Result<(), Stop> {
        Ok(())
    }

    fn on_game_end(&mut self, _data: GameEnd) -> Result<(), Stop> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Me,
    Op,
}

impl Who {
    pub(super) fn of(seat: usize, viewer: usize) -> Who {
        if seat == viewer { Who::Me } else { Who::Op }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameStart {
    pub my_money: u32,
    pub op_money: u32,
    pub rounds: u32,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundStart {
    pub round: u32,
    pub my_money: u32,
    pub op_money: u32,
    pub my_cards: Hand,
    pub op_card: Card,
    pub who_first: Who,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnStart {
    pub my_cards: Hand,
    pub op_card: Card,
    pub op_turn_result: Option<Turn>,
    pub my_money: u32,
    pub op_money: u32,
    pub pot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundEnd {
    pub won: bool,
    pub last_turn_result: Turn,
    pub who_last: Who,
    pub my_money: u32,
    pub op_money: u32,
    pub my_cards: Hand,
    pub op_card: Card,
    /// Shown only after a call.
    pub op_hidden_card: Option<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnd {
    /// The player's money compared with the opponent's.
    pub result: std::cmp::Ordering,
    pub my_money: u32,
    pub op_money: u32,
}
