//! The rest of a round as a small betting tree, whose payoffs are chances of winning the game.

use std::ops::Range;

use super::outlook::Outlook;
use super::spot::{Move, Spot};

/// How a round ends. Payoffs are the opener's, measured from [`Tree::par`].
#[derive(Clone, Copy)]
pub enum End {
    /// A player died.
    Payoff(f32),
    /// The payoff for each seat that may have the better hand.
    Showdown([f32; 2]),
}

/// Where a move leads.
pub enum Next {
    /// The round is over.
    End(End),
    /// The other seat chooses among these of [`Tree::branches`].
    Choice(Range<usize>),
}

/// A move and where it leads.
pub struct Branch {
    /// What the mover does.
    pub play: Move,
    /// What follows.
    pub next: Next,
}

/// The moves that are considered from one spot on.
pub struct Tree {
    /// All of them, with those of one choice side by side.
    pub branches: Vec<Branch>,
    /// The first choice.
    pub root: Range<usize>,
    /// The seat that makes it.
    pub mover: usize,
    /// The opener's chance if no money moved. Payoffs are too small beside it to share an `f32`.
    pub par: f64,
}

/// The raises at a tree's first choice, at the next, and at the last, in pots above the least raise.
/// With one move's fuel, more sizes solved less well play worse.
const POTS: [&[u32]; 3] = [&[0, 3, 20], &[0, 20], &[]];

/// The raises at `depth`, of which none risks more than it takes to decide the game.
fn sizes(spot: Spot, depth: usize, outlook: &Outlook) -> Vec<u32> {
    let least = spot.standing + 1;
    let to_decide = outlook.decisive_lead() - spot.lead(spot.mover, spot.mover);
    let most = u32::try_from(to_decide).unwrap_or(0).max(least).min(spot.cap());
    // Dying costs 1, so even an empty pot has that much at stake.
    let pot = spot.paid[0] + spot.paid[1] + 1;
    let sizes = POTS[depth].iter().map(|pots| most.min(least + pots * pot));
    sizes.filter(|&size| size >= least).collect()
}

impl Tree {
    /// `made` is a raise that was really made at `spot`, and is considered whatever its size.
    pub fn new(spot: Spot, made: Option<u32>, outlook: &Outlook) -> Tree {
        let par = outlook.openers_chance(Spot::opening(spot.stacks).lead(0, 0));
        let mut tree = Tree { branches: Vec::new(), root: 0..0, mover: spot.mover, par };
        tree.root = tree.add_choice(spot, 0, made, outlook);
        tree
    }

    /// The branch of a raise at the root, and the choice that answers it.
    pub fn after_raise(&self, coins: u32) -> Option<(usize, Range<usize>)> {
        self.root.clone().find_map(|at| match &self.branches[at] {
            Branch { play, next: Next::Choice(answers) } if *play == Move::Raise(coins) => {
                Some((at, answers.clone()))
            }
            _ => None,
        })
    }

    fn add_choice(
        &mut self,
        spot: Spot,
        depth: usize,
        made: Option<u32>,
        outlook: &Outlook,
    ) -> Range<usize> {
        let payoff = |coins, winner| {
            (outlook.openers_chance(spot.after(coins).lead(0, winner)) - self.par) as f32
        };
        let mut choice = Vec::new();
        // Calling a bet of 1 costs what dying does, and may win.
        if spot.standing != 1 {
            let end = End::Payoff(payoff(1, 1 - spot.mover));
            choice.push(Branch { play: Move::Die, next: Next::End(end) });
        }
        if spot.standing != 0 {
            let end = End::Showdown([0, 1].map(|winner| payoff(spot.standing, winner)));
            choice.push(Branch { play: Move::Call, next: Next::End(end) });
        }

        let mut sizes = sizes(spot, depth, outlook);
        if let Some(made) = made {
            // It stands in for a size that is near it.
            sizes.retain(|&size| size == 1 || size.max(made) > 2 * size.min(made));
            sizes.push(made);
            sizes.sort_unstable();
        }
        sizes.dedup();
        for coins in sizes {
            // The real raise needs the best answer, and an opening of 1 is only a check.
            let depth = if made == Some(coins) || coins == 1 { depth } else { depth + 1 };
            let next = Next::Choice(self.add_choice(spot.after(coins), depth, None, outlook));
            choice.push(Branch { play: Move::Raise(coins), next });
        }

        let start = self.branches.len();
        self.branches.extend(choice);
        start..self.branches.len()
    }
}
