//! The flags that choose among games that were played.

use std::cmp::Ordering;

use sutda_rules::GameResult;

#[derive(clap::Args, Default, PartialEq)]
pub struct GameFilter {
    /// Only games against this player
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<String>,
    /// Only games that the bot won
    #[arg(long)]
    won: bool,
    /// Only games that the bot drew; with --won or --lost, those too
    #[arg(long)]
    drawn: bool,
    /// Only games that the bot lost
    #[arg(long)]
    lost: bool,
    /// Only games in which it faulted; if there is no such bot, in which anyone did
    #[arg(long)]
    faulted: bool,
}

impl GameFilter {
    pub fn has_results(&self) -> bool {
        self.won || self.drawn || self.lost
    }

    /// `seat` is the bot's, if there is one, and `opponent` is the exact name that the flag meant.
    pub fn passes(
        &self,
        players: &[&str],
        result: &GameResult,
        seat: Option<usize>,
        opponent: Option<&str>,
    ) -> bool {
        if opponent.is_some_and(|name| !players.contains(&name)) {
            return false;
        }
        let Some(seat) = seat else { return !self.faulted || !result.faults.is_empty() };
        let is_wanted = match result.against_best(seat) {
            Ordering::Greater => self.won,
            Ordering::Equal => self.drawn,
            Ordering::Less => self.lost,
        };
        (is_wanted || !self.has_results()) && (!self.faulted || result.fault_of(seat).is_some())
    }
}
