//! One table-stakes round, solved again before each move.
//!
//! An answer is solved from the opponent's choice on, with its real raise beside those that it
//! might have made. So what a bet says about a hand comes out of the solution, whatever its size.

use sutda_sdk::Random;
use sutda_sdk::sutda::TurnStart;

use crate::budget::Budget;
use crate::model::cfr::Cfr;
use crate::model::matchup::Matchup;
use crate::model::outlook::Outlook;
use crate::model::per_hand::PerHand;
use crate::model::spot::{Move, Spot};
use crate::model::tree::Tree;
use crate::rule_of_thumb;

/// The least share of a range that each hand keeps, since an opponent may play in any way.
const DOUBT: f32 = 0.002;

pub struct Round {
    seat: usize,
    /// The opening, or else the spot after the bot's last raise.
    spot: Spot,
    /// Each seat's at `spot`.
    ranges: [PerHand; 2],
}

impl Round {
    /// Seat 0 is the opener, here and in `stacks`.
    pub fn new(seat: usize, stacks: [u32; 2]) -> Round {
        Round { seat, spot: Spot::opening(stacks), ranges: [PerHand::all(1.0); 2] }
    }

    pub fn choose(&mut self, data: &TurnStart, outlook: &Outlook, random: &mut Random) -> Move {
        let now = data.standing_bet().map_or(self.spot, |bet| self.spot.after(bet));
        let play = if now.after(1).lead(self.seat, 1 - self.seat) >= outlook.decisive_lead() {
            // The game is won if nothing more is risked.
            if now.standing == 1 { Move::Call } else { Move::Die }
        } else if let Some(budget) = Budget::measure() {
            self.solve(data, outlook, budget, random.fraction() as f32)
        } else {
            let rival = 1 - self.seat;
            let is_last_chance = now.after(1).lead(rival, rival) >= outlook.decisive_lead();
            rule_of_thumb::choose(data, now, is_last_chance)
        };
        if let Move::Raise(coins) = play {
            self.spot = now.after(coins);
        }
        play
    }

    /// Picks a move by `roll`, from 0 to 1, and narrows the ranges to the spot after it.
    fn solve(&mut self, data: &TurnStart, outlook: &Outlook, budget: Budget, roll: f32) -> Move {
        let (open, hidden) = data.my_cards;
        let matchup =
            Matchup::new(if self.seat == 0 { [open, data.op_card] } else { [data.op_card, open] });
        let tree = Tree::new(self.spot, data.standing_bet(), outlook);
        let (faced, choice) = data.standing_bet().and_then(|bet| tree.after_raise(bet)).unzip();
        let choice = choice.unwrap_or(tree.root.clone());

        let averaged = choice.clone().chain(faced).collect();
        let mut cfr = Cfr::new(&tree, &matchup, self.ranges, averaged);
        budget.spend(|| cfr.step());

        let (hand, mut total) = (matchup.hand_of(hidden), 0.0);
        let passes_roll = |&branch: &usize| {
            total += cfr.chances(branch).0[hand];
            total > roll
        };
        // Rounding may leave the total short of the roll, and the first move risks least.
        let picked = choice.clone().find(passes_roll).unwrap_or(choice.start);

        for (seat, branch) in [(self.seat, Some(picked)), (1 - self.seat, faced)] {
            if let Some(branch) = branch {
                let range = self.ranges[seat] * cfr.chances(branch);
                self.ranges[seat] = (range * matchup.cards_in(range).recip()).at_least(DOUBT);
            }
        }
        tree.branches[picked].play
    }
}
