//! A Sutda round as 380 small games, one for each two open cards, and their strategies as bytes.

use rayon::prelude::*;
use sutda_cards::Hand;

use crate::layout::{self, CERTAIN, Choice, History, SIZES};
use crate::{BettingTree, Node, Strategy, solve};

const ITERATIONS: u32 = 1500;

/// How a table fares, in coins a round.
pub struct Quality {
    /// When both seats follow it.
    pub openers_value: f64,
    /// What an exact best response with the same sizes gains, on average over the two seats.
    pub exploitability: f64,
}

struct Round {
    open: [u8; 2],
    game: BettingTree,
    /// The node of each history.
    decisions: Vec<(History, usize)>,
}

/// The solved table.
pub fn table() -> Vec<u8> {
    let solved: Vec<_> = rounds().map(|round| (solve(&round.game, ITERATIONS), round)).collect();
    let mut table = Vec::new();
    for (strategy, round) in solved {
        for (node, hand, place) in round.cells() {
            table.resize(table.len().max(place.end), 0);
            let mut total = 0.0;
            for (byte, chances) in table[place].iter_mut().zip(&strategy[node]) {
                total += chances[hand];
                *byte = (total * f64::from(CERTAIN)).round() as u8;
            }
        }
    }
    table
}

/// Judges the bytes themselves, rounding and all.
pub fn quality(table: &[u8]) -> Quality {
    let judge = |round: Round| {
        let strategy = round.strategy_in(table);
        [round.game.value(&strategy), round.game.exploitability(&strategy)]
    };
    let all: Vec<_> = rounds().map(judge).collect();
    let mean =
        |part: usize| all.iter().map(|figures| figures[part]).sum::<f64>() / all.len() as f64;
    Quality { openers_value: mean(0), exploitability: mean(1) }
}

fn rounds() -> impl ParallelIterator<Item = Round> {
    let pairs = (1..=20).flat_map(|first| (1..=20).map(move |second| [first, second]));
    pairs
        .filter(|[first, second]| first != second)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(Round::new)
}

fn hidden_cards(open: [u8; 2]) -> impl Iterator<Item = u8> {
    (1..=20).filter(move |card| !open.contains(card))
}

impl Round {
    fn new(open: [u8; 2]) -> Round {
        let hand =
            |seat: usize, hidden| Hand::from_numbers(open[seat], hidden).expect("they differ");
        let row = |a| {
            hidden_cards(open).map(|b| (a != b).then(|| hand(0, a).beats(hand(1, b)))).collect()
        };
        let game =
            BettingTree { nodes: Vec::new(), first_wins: hidden_cards(open).map(row).collect() };
        let mut round = Round { open, game, decisions: Vec::new() };
        round.add_decision(History::default(), 0, [0; 2], 0);
        round
    }

    /// The winner gains all that the loser paid, and each turn is paid in full.
    fn add_decision(
        &mut self,
        history: History,
        player: usize,
        paid: [u32; 2],
        standing: u32,
    ) -> usize {
        let after = |coins| [0, 1].map(|seat| paid[seat] + if seat == player { coins } else { 0 });
        let payoffs = |[first, second]: [u32; 2]| [-f64::from(first), f64::from(second)];
        let child = |choice| match choice {
            Choice::Die => self.add(Node::End([payoffs(after(1))[player]; 2])),
            Choice::Call => self.add(Node::End(payoffs(after(standing)))),
            Choice::Raise(size) => {
                self.add_decision(history.then(size), 1 - player, after(SIZES[size]), SIZES[size])
            }
        };
        let children = history.choices().map(child).collect();
        let node = self.add(Node::Decision { player, children });
        self.decisions.push((history, node));
        node
    }

    fn add(&mut self, node: Node) -> usize {
        self.game.nodes.push(node);
        self.game.root()
    }

    /// Each decision's node and hand, and its place in the table.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, std::ops::Range<usize>)> {
        self.decisions.iter().flat_map(move |&(history, node)| {
            let hands = hidden_cards(self.open).enumerate();
            hands.map(move |(hand, hidden)| (node, hand, layout::place(self.open, history, hidden)))
        })
    }

    fn strategy_in(&self, table: &[u8]) -> Strategy {
        let mut strategy = self.game.uniform();
        for (node, hand, place) in self.cells() {
            let mut before = 0;
            for (chances, &total) in
                strategy[node].iter_mut().zip(table[place].iter().chain([&CERTAIN]))
            {
                chances[hand] =
                    f64::from(total - std::mem::replace(&mut before, total)) / f64::from(CERTAIN);
            }
        }
        strategy
    }
}
