//! The tables of `champion` and the exploiter against the methods that make them.

use sutda_cards::Hand;
use sutda_solver::champion::model::cfr::Cfr;
use sutda_solver::champion::model::matchup::Matchup;
use sutda_solver::champion::model::outlook::{Outlook, ROW_BYTES, ROWS, STAKE, decisive_lead};
use sutda_solver::champion::model::per_hand::PerHand;
use sutda_solver::champion::model::spot::Spot;
use sutda_solver::champion::model::tree::{End, Next, Tree};
use sutda_solver::exploiter::model::chances::ROUNDS;
use sutda_solver::{BettingTree, Node, champion, exploiter, solve};

const CHAMPIONS: &[u8] = include_bytes!("../../../bots/sutda/built-in/champion.table");
const EXPLOITERS: &[u8] = include_bytes!("../../../bots/sutda/exploiter/chances.table");

/// The same betting for the general method, which tells all 18 hidden cards apart.
fn with_every_card(tree: &Tree, open: [u8; 2]) -> BettingTree {
    fn add(tree: &Tree, next: &Next, player: usize, nodes: &mut Vec<Node>) -> usize {
        let node = match next {
            Next::End(End::Payoff(payoff)) => Node::End([f64::from(*payoff); 2]),
            Next::End(End::Showdown([won, lost])) => Node::End([*lost, *won].map(f64::from)),
            Next::Choice(choice) => {
                let branches = tree.branches[choice.clone()].iter();
                let children = branches.map(|branch| add(tree, &branch.next, 1 - player, nodes));
                Node::Decision { player, children: children.collect() }
            }
        };
        nodes.push(node);
        nodes.len() - 1
    }
    let mut nodes = Vec::new();
    add(tree, &Next::Choice(tree.root.clone()), 0, &mut nodes);
    let hidden = || (1..=20).filter(|card| !open.contains(card));
    let hand = |seat: usize, card| Hand::from_numbers(open[seat], card).unwrap();
    let row = |a| hidden().map(|b| (a != b).then(|| hand(0, a).beats(hand(1, b)))).collect();
    BettingTree { nodes, first_wins: hidden().map(row).collect() }
}

#[test]
fn the_champions_method_finds_the_value_that_the_general_one_does() {
    for (rounds_left, stacks) in [(150, [100, 100]), (60, [70, 130]), (5, [103, 97])] {
        let outlook = Outlook::new(CHAMPIONS, STAKE, rounds_left);
        let tree = Tree::new(Spot::opening(stacks), None, &outlook);
        let lead = Spot::opening(stacks).lead(0, 0);
        let coin = outlook.openers_chance(lead + 1) - outlook.openers_chance(lead);
        for open in [[1, 12], [3, 8], [4, 14], [19, 6], [10, 8]] {
            let matchup = Matchup::new(open);
            let mut cfr = Cfr::new(&tree, &matchup, [PerHand::all(1.0); 2], Vec::new());
            (0..1000).for_each(|_| cfr.step());
            let game = with_every_card(&tree, open);
            let (found, exact) = (f64::from(cfr.movers_gain()), game.value(&solve(&game, 1000)));
            assert!((found - exact).abs() < 0.02 * coin, "{open:?}: {found} {exact}");
        }
    }
}

#[test]
fn a_coin_never_lowers_the_chance_of_winning_in_a_game_of_any_size() {
    for stake in [1, 2, 7, 99, 100, 101, 1000, 1_000_000] {
        for rounds_left in [0, 1, 6, 98, 99, 100, 199, 200, 5000, 99_999] {
            let outlook = Outlook::new(CHAMPIONS, stake, rounds_left);
            let decisive = decisive_lead(stake, rounds_left) as i32;
            let chances =
                Vec::from_iter((-decisive..=decisive).map(|lead| outlook.openers_chance(lead)));
            assert!(chances.is_sorted(), "{stake} {rounds_left}");
            assert!((outlook.openers_chance(0) - 0.5).abs() < 0.05, "{stake} {rounds_left}");
        }
    }
}

// A whole table takes a minute, so the next two check rows from its start, middle and end.

#[test]
fn solving_again_gives_the_champions_rows() {
    assert_eq!(CHAMPIONS.len(), ROWS as usize * ROW_BYTES);
    for rounds_left in [0, 1, 2, 30, ROWS - 1] {
        let (before, rest) = CHAMPIONS.split_at(rounds_left as usize * ROW_BYTES);
        let row = champion::row(before, rounds_left);
        assert!(rest.starts_with(&row), "run `cargo xtask solve champion`");
    }
}

#[test]
fn solving_again_gives_the_exploiters_rows() {
    for rounds_left in [0, 30, ROUNDS] {
        let bytes = EXPLOITERS.len() / (ROUNDS as usize + 1);
        let (before, rest) = EXPLOITERS.split_at(rounds_left as usize * bytes);
        let rows = exploiter::rows(before, rounds_left);
        assert!(rest[..bytes] == rows, "run `cargo xtask solve exploiter`");
    }
}
